//! From columns to a table: roles, decisions, missing cells and cuts.

use std::sync::Arc;

use super::cuts::{self, CutsConfig};
use super::{
    Code, Coded, Column, Columns, Decisions, Domain, Field, Kind, Reading, Row, Schema, Table, Value, with_codes,
};
use crate::choice::choice;
use crate::control::{Control, Watch, try_vec};
use crate::error::{Error, Result};

choice! {
    /// What a missing cell of an attribute means.
    pub enum Missing {
        /// It is a value of its own.
        Value = "value",
        /// It may be any value, so it discerns nothing.
        Any = "any",
        /// It is filled with the column's most common value, or its median if the column is ordered.
        Impute = "impute",
    }
}

choice! {
    /// What to do with a row whose decision is missing.
    pub enum MissingDecision {
        /// Refuse the table.
        Error = "error",
        /// Leave the row out.
        Drop = "drop",
        /// Treat "missing" as one more decision.
        Keep = "keep",
    }
}

/// How [`Columns`] become a [`Table`].
#[derive(Clone, Debug, Default)]
pub struct TableConfig {
    /// The decision column. By default it is the one that the source declares, or else the last.
    pub decision: Option<String>,
    /// Splits each decision at this text into a set of decisions, any of which is right.
    pub decision_separator: Option<String>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// Columns whose values are symbols, whatever they look like.
    pub nominal: Vec<String>,
    /// Columns that thresholds apply to, and that are not cut beforehand.
    pub ordered: Vec<String>,
    /// What a missing cell of an attribute means.
    pub missing: Missing,
    /// What to do with a row whose decision is missing.
    pub missing_decision: MissingDecision,
    /// How numbers are cut into intervals.
    pub cuts: CutsConfig,
}

/// What the caller said of one column.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Default,
    Ignored,
    Nominal,
    Ordered,
}

impl Table {
    /// Makes a table with the default settings: the last column is the decision.
    pub fn from_columns(columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        Self::new(Columns::new(columns)?, &TableConfig::default(), &Control::default())
    }

    /// Gives the columns their roles, and makes the cuts.
    pub fn new(columns: Columns, config: &TableConfig, control: &Control) -> Result<Self> {
        Self::build(Arc::new(columns), config, false, &Watch::new(control))
    }

    /// With `counts`, whole numbers are ordered unless they are declared nominal.
    pub(crate) fn build(mut columns: Arc<Columns>, config: &TableConfig, counts: bool, watch: &Watch) -> Result<Self> {
        let (decision, roles) = roles(&columns, config)?;
        let mut target = decision_column(&columns.as_slice()[decision], config)?;
        if let Some(missing) = target.domain.missing().filter(|_| config.missing_decision != MissingDecision::Keep) {
            let (unknown, known): (Vec<_>, Vec<_>) = Row::all(target.rows()).partition(|&r| target.value(r) == missing);
            if config.missing_decision == MissingDecision::Error {
                return Err(Error::Data(format!(
                    "{}, column `{}`: the decision is missing ({} of {} rows); set `missing-decision` to `drop` or \
                     `keep`, or name another column as the `decision`",
                    columns.locate(unknown[0]),
                    target.name,
                    unknown.len(),
                    target.rows()
                )));
            }
            (columns, target) = (Arc::new(columns.select(&known)?), target.gather(&known)?);
        }
        if columns.rows() == 0 {
            return Err(Error::Data("the table has no rows".to_owned()));
        }

        let attributes = columns.as_slice().iter().zip(roles).filter(|(_, role)| *role != Role::Ignored);
        let (mut fields, mut codes, mut cuttable) = (Vec::new(), Vec::new(), Vec::new());
        for (column, role) in attributes {
            let default_order =
                column.domain.kind() != Kind::Symbols && (counts || column.domain.kind() != Kind::Whole);
            let ordered = role == Role::Ordered || (role == Role::Default && default_order);
            let (column, fill) =
                if config.missing == Missing::Impute { impute(column, ordered)? } else { (column.clone(), None) };
            cuttable.push(role == Role::Default && column.domain.is_numeric());
            fields.push(Field { name: column.name, domain: column.domain, ordered, fill });
            codes.push(column.codes);
        }
        let (domain, decisions) = decisions(&target)?;
        let (missing, spelling) = (config.missing, columns.spelling.clone());
        let schema = Schema { fields, decision: target.name, decisions: domain, missing, spelling };
        let uncut = Coded { schema: Arc::new(schema), codes: codes.into(), rows: columns.rows() };
        let (discrete, numeric) = cuts::views(uncut, &cuttable, &decisions, &config.cuts, watch)?;
        let config = Arc::new(config.clone());
        Ok(Self { columns, config, discrete, numeric, decisions: Arc::new(decisions) })
    }

    /// The table whose clauses are the rows of a binary discernibility matrix, given row after row: a row of zeros
    /// with one decision, and the matrix with another. Rows of zeros in the matrix discern nothing, and are left out.
    pub fn from_discernibility_matrix(names: &[&str], cells: &[bool]) -> Result<Self> {
        if names.is_empty() || !cells.len().is_multiple_of(names.len()) {
            return Err(Error::Argument(format!("{} cells do not make rows of {} columns", cells.len(), names.len())));
        }
        let clauses: Vec<_> = cells.chunks(names.len()).filter(|clause| clause.contains(&true)).collect();
        // Past the last attribute comes the decision.
        let column = |(index, name): (usize, &str)| {
            let cell = |row: usize| i8::from(row > 0 && clauses[row - 1].get(index).is_none_or(|&cell| cell));
            Column::of_array(name, &try_vec((0..clauses.len() + 1).map(cell))?, None, &Watch::unlimited())
        };
        let mut decision = "decision".to_owned();
        while names.contains(&decision.as_str()) {
            decision.push('_');
        }
        let columns = names.iter().copied().chain([&*decision]).enumerate().map(column);
        Self::from_columns(columns.collect::<Result<Vec<_>>>()?)
    }
}

/// The position of the decision, and the role of each column. The decision counts as ignored.
fn roles(columns: &Columns, config: &TableConfig) -> Result<(usize, Vec<Role>)> {
    let mut roles = vec![Role::Default; columns.as_slice().len()];
    let named = [
        ("ignore", &columns.ignored, Role::Ignored),
        ("nominal", &config.nominal, Role::Nominal),
        ("ordered", &config.ordered, Role::Ordered),
        ("ignore", &config.ignore, Role::Ignored),
    ];
    for (option, names, role) in named {
        for name in names {
            let known = &mut roles[columns.named_by(option, name)?];
            if (*known, role) == (Role::Nominal, Role::Ordered) {
                return Err(Error::Option(format!("column `{name}` cannot be both `nominal` and `ordered`")));
            }
            *known = role;
        }
    }
    let declared = columns.decision.as_ref().filter(|name| !config.ignore.contains(name));
    let decision = match config.decision.as_ref().or(declared) {
        Some(name) if config.ignore.contains(name) => {
            return Err(Error::Option(format!("column `{name}` is the `decision`, so `ignore` cannot name it")));
        }
        Some(name) => columns.named_by("decision", name)?,
        None => roles
            .iter()
            .rposition(|&role| role != Role::Ignored)
            .ok_or_else(|| Error::Data("the table has no column that could be the decision".to_owned()))?,
    };
    roles[decision] = Role::Ignored;
    Ok((decision, roles))
}

/// The decision column with its labels in the order that breaks ties, and split into sets if that was asked for.
fn decision_column(column: &Column, config: &TableConfig) -> Result<Column> {
    match config.decision_separator.as_deref() {
        Some("") => Err(Error::Option("`decision-separator` is empty".to_owned())),
        Some(separator) if column.members.is_none() => {
            let labels: Vec<_> = Value::all(column.domain.size()).map(|value| column.domain.label(value)).collect();
            let members = |row| labels[column.value(row).index()].as_deref().unwrap_or("").split(separator);
            let sets = Row::all(column.rows()).map(|row| members(row).map(str::trim).filter(|label| !label.is_empty()));
            Column::from_sets(&column.name, sets)
        }
        _ if column.domain.kind() == Kind::Ranks => column.reread(&column.codes, Reading::Symbols),
        _ => Ok(column.clone()),
    }
}

/// The single decisions, and the set of them that each row has.
fn decisions(column: &Column) -> Result<(Arc<Domain>, Decisions)> {
    let labels = with_codes!(&*column.codes, |cells| try_vec(cells.iter().map(|cell| cell.index() as u32)))?;
    let Some(members) = &column.members else {
        let sets = Value::all(column.domain.size()).map(|value| Box::from([value])).collect();
        return Ok((column.domain.clone(), Decisions { labels, sets }));
    };
    if column.domain.missing().is_some() {
        let name = &column.name;
        return Err(Error::Option(format!("`missing-decision` = `keep` does not go with the sets of column `{name}`")));
    }
    Ok((members.domain.clone(), Decisions { labels, sets: members.sets.clone() }))
}

/// The column with its missing cells filled, and the value that fills them. A column with no known cell stays.
fn impute(column: &Column, ordered: bool) -> Result<(Column, Option<Value>)> {
    let (known, size) = (column.domain.known(), column.domain.size());
    let counts = &column.codes.counts(size)[..known];
    let total: usize = counts.iter().sum();
    let mut below = 0;
    let fill = if ordered {
        counts.iter().position(|count| {
            below += count;
            2 * below >= total
        })
    } else {
        (0..known).rev().max_by_key(|&value| counts[value])
    };
    let Some(fill) = fill.filter(|_| total > 0).map(Value::new) else { return Ok((column.clone(), None)) };
    if known == size {
        return Ok((column.clone(), Some(fill)));
    }
    let new: Vec<u32> = (0..known as u32).chain([fill.0]).collect();
    Ok((Column::new(&column.name, column.domain.without_missing(), column.codes.recode(&new, known)?)?, Some(fill)))
}
