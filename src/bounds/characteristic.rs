//! The characteristic function, which tells the tests of a table from the other sets of attributes, and the canonical
//! form, which is the plainest table with the same function. The minimal clauses determine both.

use super::BoundsConfig;
use super::ground::{first_against_others, table_of_row};
use crate::control::{Control, Ending, Watch};
use crate::error::{Error, Result, suggestion};
use crate::fraction::Fraction;
use crate::frame::{Frame, Series};
use crate::reducts::{Method, Reduct, Reducts, ReductsConfig, TestConfig};
use crate::table::{Attribute, Column, Conflicts, Row, Table};

/// A call that was stopped copies only this many lower units into its frame, so as to return at once.
const UNITS_AFTER_A_STOP: usize = 250_000;

/// Which sets of attributes the function is true of.
#[derive(Clone, Debug, Default)]
pub struct CharacteristicConfig {
    /// Which sets are tests. With a `row` it has no notion, and an alpha must be `partial`, which gives partial rules.
    pub test: TestConfig,
    /// Makes it the function of the table and this row: true of the sets on which the row has a true rule.
    pub row: Option<Row>,
    /// The decision that the row's rules conclude. It may be left out if the row has only one.
    pub conclusion: Option<String>,
    /// The right answers of the row and of the others, where equal rows have different decisions.
    pub conflicts: Option<Conflicts>,
}

/// A monotone function of sets of attributes.
#[derive(Clone, Debug)]
pub struct Characteristic {
    clauses: Reducts,
}

impl Table {
    /// The characteristic function of the table, or of the table and a row. A limit gives an error.
    pub fn characteristic(&self, config: &CharacteristicConfig, control: &Control) -> Result<Characteristic> {
        let CharacteristicConfig { test, row, conclusion, conflicts } = config;
        let fault = match row {
            None if conclusion.is_some() || conflicts.is_some() => {
                "`conclusion` and `conflicts` speak of a `row`; the function of the whole table takes a `notion`"
            }
            None => return Ok(Characteristic { clauses: self.clauses(test, control)? }),
            Some(_) if test.notion.is_some() => "`notion` speaks of the whole table; a `row` takes `conflicts`",
            Some(_) if test.alpha > Fraction::ZERO && !test.partial => {
                "with a `row`, `alpha` is the share of wrong rows that a partial rule may match; set `partial` too"
            }
            &Some(row) => {
                let watch = Watch::new(control);
                let table = self.against_row(row, config, &watch)?;
                return Ok(Characteristic { clauses: table.clauses(test, &watch.rest())? });
            }
        };
        Err(Error::Option(fault.to_owned()))
    }

    fn against_row(&self, row: Row, config: &CharacteristicConfig, watch: &Watch) -> Result<Table> {
        let subject = BoundsConfig { conflicts: config.conflicts, ..BoundsConfig::default() }.subject(self, watch)?;
        let number = row.index() + 1;
        let Some(row) = subject.distinct.copies.iter().position(|copies| copies.contains(&row)).map(Row::new) else {
            return Err(Error::Option(format!(
                "there is no `row` {number}: the table has {}, counted from 1",
                self.rows()
            )));
        };
        let answers = subject.goal.answers(row);
        let label = |&answer: &u32| subject.goal.verdicts[answer as usize].label(self.schema()).unwrap_or("?".into());
        let labels: Vec<_> = answers.iter().map(label).collect();
        let place = match &config.conclusion {
            Some(wanted) => labels.iter().position(|label| label == wanted).ok_or_else(|| {
                let nearest = suggestion(wanted, labels.iter().map(|label| &**label));
                format!("the `conclusion` `{wanted}` is not right for row {number}{nearest}")
            }),
            None if labels.len() == 1 => Ok(0),
            None => Err(format!("row {number} has the decisions {}; name one as the `conclusion`", labels.join(", "))),
        };
        table_of_row(&subject, row, answers[place.map_err(Error::Option)?], watch)
    }

    /// The extreme points of the [characteristic function](Self::characteristic): a record of two tables,
    /// `lower_units` and `upper_zeros`, each of `attributes`. A limit leaves the shortest of the lower units that were
    /// found, and may cut them to 250,000.
    pub fn extreme_points(&self, config: &CharacteristicConfig, control: &Control) -> Result<(Frame, Ending)> {
        let watch = Watch::new(control);
        let function = self.characteristic(config, control)?;
        let units = function.lower_units(&watch.rest())?;
        let (mut outcome, mut meter) = (units.ending().whole(), watch.meter());
        let in_time = |(index, set): &(usize, Reduct)| {
            outcome = outcome.and_then(|()| meter.spend(4 * set.indices().len()));
            outcome.is_ok() || *index < UNITS_AFTER_A_STOP
        };
        let (schema, table) = (self.schema(), |sets| Frame::table().with("attributes", sets));
        let zeros = function.upper_zeros().map(|set| set.into_iter().map(|attribute| attribute.0).collect::<Vec<_>>());
        let units = units.iter().enumerate().take_while(in_time).map(|(_, set)| set.indices());
        let (units, ending) = (Series::sets(schema.names(), units)?, watch.finish(outcome)?);
        let frame = Frame::record()
            .with("lower_units", table(units))
            .with("upper_zeros", table(Series::sets(schema.names(), zeros)?))
            .with("row", config.row.map(|row| row.index() + 1))
            .with("conclusion", config.conclusion.as_deref())
            .with("notion", config.row.is_none().then(|| config.test.notion_for(self)).transpose()?.map(|n| n.name()))
            .with("conflicts", config.row.map(|_| Conflicts::or_default(config.conflicts, self).name()))
            .with("alpha", config.test.alpha.to_f64())
            .with("partial_tests", config.test.partial);
        Ok((frame.and(ending.record()).and(schema.record()), ending))
    }
}

impl Characteristic {
    /// Whether the function is true of a set of attributes.
    pub fn evaluate(&self, attributes: &[Attribute]) -> Result<bool> {
        self.clauses.schema().check(attributes)?;
        let meets = |clause: &[u32]| attributes.iter().any(|attribute| clause.binary_search(&attribute.0).is_ok());
        Ok(self.clauses.iter().all(|clause| meets(clause.indices())))
    }

    /// The minimal sets that it is true of: the reducts of the table, or the irreducible rules of the row.
    pub fn lower_units(&self, control: &Control) -> Result<Reducts> {
        self.canonical_form()?.reducts(&ReductsConfig { method: Method::All, ..ReductsConfig::default() }, control)
    }

    /// The maximal sets that it is false of, largest first: the complements of the minimal clauses.
    pub fn upper_zeros(&self) -> impl Iterator<Item = Vec<Attribute>> {
        self.clauses.iter().map(|clause| {
            let outside = |attribute: &Attribute| clause.indices().binary_search(&attribute.0).is_err();
            self.clauses.schema().attributes().filter(outside).collect()
        })
    }

    /// The binary table of a row of zeros with the decision 1, and each minimal clause with the decision 2. The rows
    /// have one order, so two functions are equal just when their forms are.
    pub fn canonical_form(&self) -> Result<Table> {
        let schema = self.clauses.schema();
        let rows: Vec<&[u32]> =
            [&[][..]].into_iter().chain(self.clauses.iter().map(|clause| clause.indices())).collect();
        let column = |attribute: Attribute| {
            let cells = rows.iter().map(|row| Some(i64::from(row.binary_search(&attribute.0).is_ok())));
            Column::from_integers(&schema[attribute].name, cells)
        };
        let columns = schema.attributes().map(column).chain([first_against_others(&schema.decision, rows.len())]);
        Table::from_columns(columns.collect::<Result<Vec<_>>>()?)
    }

    /// The [canonical form](Self::canonical_form) as a frame of its columns.
    pub fn canonical_frame(&self) -> Result<Frame> {
        let table = self.canonical_form()?;
        Ok(table.columns().as_slice().iter().fold(Frame::table(), |frame, column| {
            let cells = Row::all(column.rows()).map(|row| column.domain().numbers()[column.value(row).index()] as i64);
            frame.with(column.name(), Series::Integers(cells.collect()))
        }))
    }
}
