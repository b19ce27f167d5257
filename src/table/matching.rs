//! New rows in the terms of an old table: columns match by name, and values by label.
//!
//! Each different value of a new column is looked up once, so classifying a row compares no text.

use std::sync::Arc;

use super::label::{Numeral, truth_word};
use super::{Attribute, Codes, Columns, Domain, Field, Kind, Row, Schema, Value};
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
            let others = columns.as_slice().iter().map(|column| column.name());
            let nearest = suggestion(&field.name, others.filter(|name| schema.names().all(|known| known != *name)));
            Error::Data(format!("the rows to classify have no column `{}`{nearest}", field.name))
        })?;
        let (labels, mut cells, mut meter) = (Lookup::new(field, watch)?, Vec::new(), watch.meter());
        cells.try_reserve_exact(column.domain.size())?;
        for value in Value::all(column.domain.size()) {
            meter.spend(60)?;
            cells.push(labels.cell(&column.domain, value));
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
    /// The value of each [`meaning`], or `None` where two labels share it.
    loose: foldhash::HashMap<String, Option<Value>>,
}

/// One spelling for the labels that mean the same number or truth word, such as `1.0` and `1`, or `TRUE` and `true`.
fn meaning(label: &str) -> Option<String> {
    let exact = Numeral::parse(label).filter(|numeral| super::label::is_exact(numeral.value as i64));
    exact.map(|numeral| numeral.value.to_string()).or_else(|| truth_word(label).map(str::to_owned))
}

impl<'a> Lookup<'a> {
    fn new(field: &'a Field, watch: &Watch) -> Halt<Self> {
        let mut meter = watch.meter();
        let mut lookup = Self { field, exact: foldhash::HashMap::default(), loose: foldhash::HashMap::default() };
        if field.domain.has_labels() {
            for value in Value::all(field.domain.known()) {
                meter.spend(200)?;
                let label = field.domain.label(value).unwrap_or_default();
                if let Some(meaning) = meaning(&label) {
                    lookup.loose.entry(meaning).and_modify(|shared| *shared = None).or_insert(Some(value));
                }
                lookup.exact.insert(label.into_owned(), value);
            }
        }
        Ok(lookup)
    }

    /// The meaning of a value of the new column, whose domain is `source`.
    fn cell(&self, source: &Domain, new: Value) -> Cell {
        let domain = &*self.field.domain;
        if Some(new) == source.missing() {
            let unseen = Cell { value: None, position: f64::NAN, missing: true };
            return self.field.fill.or(domain.missing()).map_or(unseen, |value| Cell::of(domain, value));
        }
        let label = || source.label(new).unwrap_or_default();
        if domain.has_labels() {
            let label = label();
            let value = self.exact.get(&*label).copied().or_else(|| *self.loose.get(&meaning(&label)?)?);
            return Cell { value, position: value.map_or(f64::NAN, |value| domain.position(value)), missing: false };
        }
        let parsed = || label().parse().map_or(f64::NAN, |number: f64| number + 0.0);
        let position = if source.is_numeric() { source.position(new) } else { parsed() };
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
