//! New rows in the terms of an old table: columns match by name, and values by label.
//!
//! Each different value of a new column is looked up once, so classifying a row compares no text.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::label::{Numeral, composed, folded, numbers_among, truth_word};
use super::{Attribute, Case, Codes, Columns, Domain, Field, Kind, Row, Schema, StrayWords, Value};
use crate::control::{Halt, Watch};
use crate::error::{Error, Result, suggestion};

/// What a condition needs to know of one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// Its value in the old table, if that had it.
    pub value: Option<Value>,
    /// What thresholds are compared with; NaN if the cell is missing, or has no place in the order.
    pub position: f64,
    pub missing: bool,
}

impl Cell {
    /// A cell that holds a value of the domain itself.
    #[inline]
    pub fn of(domain: &Domain, value: Value) -> Self {
        Self { value: Some(value), position: domain.position(value), missing: Some(value) == domain.missing() }
    }
}

/// One column of new rows, as an attribute of a [`Schema`].
pub(crate) struct Matched {
    pub codes: Arc<Codes>,
    /// What each code means.
    pub cells: Vec<Cell>,
}

impl Matched {
    /// Finds the attribute's column among `columns`.
    pub fn new(schema: &Schema, attribute: Attribute, columns: &Columns, watch: &Watch) -> Result<Self> {
        let field = &schema[attribute];
        let column = columns.get(&field.name).ok_or_else(|| {
            let known = foldhash::HashSet::from_iter(schema.names());
            let others = columns.as_slice().iter().map(|column| column.name()).filter(|name| !known.contains(name));
            let nearest = suggestion(&field.name, others);
            Error::Data(format!("the rows to classify have no column `{}`{nearest}", field.name))
        })?;
        let (labels, mut cells, mut meter) = (Lookup::new(field, schema, columns, watch)?, Vec::new(), watch.meter());
        cells.try_reserve_exact(column.domain.size())?;
        for value in Value::all(column.domain.size()) {
            meter.spend(60)?;
            cells.push(labels.cell(&column.domain, value)?);
        }
        Ok(Self { codes: column.codes.clone(), cells })
    }

    #[inline]
    pub fn cell(&self, row: Row) -> Cell {
        self.cells[self.codes.get(row).index()]
    }
}

/// Finds values of one attribute by label.
struct Lookup<'a> {
    field: &'a Field,
    /// For symbols and ranks, the value of each label.
    exact: foldhash::HashMap<String, Value>,
    /// The value of each [`meaning`], and a second one if two labels share it.
    loose: foldhash::HashMap<String, (Value, Option<Value>)>,
    /// If letter case is folded, the first value of each label in lower case.
    folded: foldhash::HashMap<String, Value>,
    /// The labels that were missing cells in training, unless a reader has dealt with those of the new rows.
    missing_labels: &'a [String],
    /// Those of them that are numbers.
    missing_numbers: Vec<f64>,
    words_are_missing: bool,
}

/// One spelling for the labels that mean the same number, truth word or accented text, such as `1.0` and `1`, or `TRUE`
/// and `true`.
fn meaning(label: &str) -> Option<String> {
    let exact = Numeral::parse(label).filter(|numeral| super::label::is_exact(numeral.value as i64));
    let word = || truth_word(label).map(str::to_owned).or_else(|| (!label.is_ascii()).then(|| composed(label).into()));
    exact.map(|numeral| numeral.value.to_string()).or_else(word)
}

impl<'a> Lookup<'a> {
    fn new(field: &'a Field, schema: &'a Schema, columns: &Columns, watch: &Watch) -> Halt<Self> {
        let (spelling, mut meter) = (columns.spelling.or(&schema.spelling), watch.meter());
        let missing_labels = schema.spelling.missing_labels.as_deref();
        let missing_labels = missing_labels.filter(|_| columns.spelling.missing_labels.is_none()).unwrap_or_default();
        let missing_numbers = numbers_among(missing_labels);
        let (words_are_missing, (exact, loose, by_case)) =
            (spelling.stray_words == StrayWords::Missing, Default::default());
        let mut lookup =
            Self { field, exact, loose, folded: by_case, missing_labels, missing_numbers, words_are_missing };
        for value in Value::all(if field.domain.has_labels() { field.domain.known() } else { 0 }) {
            meter.spend(200)?;
            let label = field.domain.label(value).unwrap_or_default();
            match meaning(&label).map(|meaning| lookup.loose.entry(meaning)) {
                Some(Entry::Occupied(shared)) => shared.into_mut().1 = Some(value),
                Some(Entry::Vacant(new)) => drop(new.insert((value, None))),
                None => {}
            }
            if spelling.case == Case::Fold {
                lookup.folded.entry(folded(&label)).or_insert(value);
            }
            lookup.exact.insert(label.into_owned(), value);
        }
        Ok(lookup)
    }

    /// The meaning of a value of the new column, whose domain is `source`.
    fn cell(&self, source: &Domain, new: Value) -> Result<Cell> {
        if Some(new) == source.missing() {
            return Ok(self.missing());
        }
        if !self.field.domain.has_labels() {
            return Ok(self.number(source, new));
        }
        let label = source.label(new).unwrap_or_default();
        Ok(match self.symbol(&label, source.is_numeric())? {
            None if self.missing_labels.iter().any(|missing| *missing == label) => self.missing(),
            None => Cell { value: None, position: f64::NAN, missing: false },
            Some(value) => Cell::of(&self.field.domain, value),
        })
    }

    fn missing(&self) -> Cell {
        let (domain, unseen) = (&*self.field.domain, Cell { value: None, position: f64::NAN, missing: true });
        self.field.fill.or(domain.missing()).map_or(unseen, |value| Cell::of(domain, value))
    }

    /// The value of a label. One that comes as a number has lost its spelling, and must not need it.
    fn symbol(&self, label: &str, is_number: bool) -> Result<Option<Value>> {
        let exact = self.exact.get(label).copied();
        if exact.is_some() && !is_number {
            return Ok(exact);
        }
        Ok(match meaning(label).and_then(|meaning| self.loose.get(&meaning)) {
            Some(&(first, Some(second))) if is_number => {
                let [first, second] = [first, second].map(|value| self.field.domain.label(value).unwrap_or_default());
                return Err(Error::Data(format!(
                    "column `{}` of the rows to classify holds numbers, but `{first}` and `{second}` were different \
                     labels in training; give the column as text, or read its file as `unlabelled` rows",
                    self.field.name
                )));
            }
            Some(&(only, None)) => Some(only),
            _ if is_number => exact.or_else(|| self.exact.get(&label.replace('.', ",")).copied()),
            _ if self.folded.is_empty() => None,
            _ => self.folded.get(&folded(label)).copied(),
        })
    }

    /// The cell of an attribute of numbers or intervals.
    fn number(&self, source: &Domain, new: Value) -> Cell {
        let (domain, label) = (&*self.field.domain, || source.label(new).unwrap_or_default());
        let parsed = || label().parse().map_or(f64::NAN, |number: f64| number + 0.0);
        let position = if source.is_numeric() { source.position(new) } else { parsed() };
        let is_blank = || self.words_are_missing || self.missing_labels.iter().any(|missing| *missing == label());
        if self.missing_numbers.contains(&position) || (position.is_nan() && is_blank()) {
            return self.missing();
        }
        let first = domain.numbers().partition_point(|&number| number < position);
        let value = if domain.kind() == Kind::Intervals {
            (!position.is_nan()).then(|| Value::new(first))
        } else {
            // Large whole numbers may share a double, and then their digits decide.
            let same_digits = |&value: &Value| {
                let (old, new) = (domain.label(value).unwrap_or_default(), label());
                Numeral::parse(&old).zip(Numeral::parse(&new)).is_none_or(|(old, new)| old.compare(&new).is_eq())
            };
            let equal = (first..domain.known()).take_while(|&index| domain.numbers()[index] == position);
            equal.map(Value::new).find(|value| super::label::is_exact(position as i64) || same_digits(value))
        };
        Cell { value, position, missing: false }
    }
}
