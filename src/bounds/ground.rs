//! The distinct rows that the parameters speak of, and which of their subtables are settled.

use super::BoundsConfig;
use crate::control::{Halt, Watch, try_vec};
use crate::error::Result;
use crate::fraction::Fraction;
use crate::table::{Attribute, Code, Coded, Column, Row, Table, Value, with_codes};
use crate::trees::{Subject, TreeConfig};

/// That an attribute has a value.
pub(super) type Equation = (Attribute, Value);

impl BoundsConfig {
    /// The distinct rows of a table with their right answers, if the settings suit it.
    pub(super) fn subject(&self, table: &Table, watch: &Watch) -> Result<Subject> {
        let config = TreeConfig { conflicts: self.conflicts, alpha: self.alpha, ..TreeConfig::default() };
        config.check()?;
        table.require_known_cells("bounds, proof-trees and the function of a row")?;
        Subject::new(table, table.discrete(), &config, watch)
    }
}

/// Selects subtables, and tells which are settled.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    subject: &'a Subject,
    pub coded: &'a Coded,
    /// The most pairs of different decisions in a settled subtable.
    allowed: u64,
    /// Whether a subtable is settled just when it has one class.
    by_class: bool,
}

impl<'a> Ground<'a> {
    pub fn new(subject: &'a Subject, alpha: Fraction) -> Self {
        let allowed = subject.settled(alpha);
        Self {
            subject,
            coded: &subject.distinct.coded,
            allowed,
            by_class: allowed == 0 && subject.goal.is_one_valued(),
        }
    }

    pub fn all(&self) -> Halt<Vec<Row>> {
        Ok(try_vec(Row::all(self.coded.rows))?)
    }

    pub fn is_settled(&self, rows: &[Row]) -> bool {
        match self.allowed {
            _ if rows.is_empty() => true,
            0 => self.subject.goal.common(rows).is_some(),
            allowed => self.subject.pairs(rows) <= allowed,
        }
    }

    /// The rows that meet an equation.
    pub fn select(&self, rows: &[Row], (attribute, value): Equation) -> Halt<Vec<Row>> {
        let (mut selected, mut len) = (try_vec(rows.iter().copied())?, 0);
        with_codes!(&self.coded[attribute], |cells| {
            for &row in rows {
                selected[len] = row;
                len += usize::from(cells[row.index()].index() == value.index());
            }
        });
        selected.truncate(len);
        Ok(selected)
    }

    /// Whether the rows that meet an equation are settled. Most are not, and their first few show it.
    pub fn settles(&self, rows: &[Row], (attribute, value): Equation) -> Halt<bool> {
        if !self.by_class {
            return Ok(self.is_settled(&self.select(rows, (attribute, value))?));
        }
        let meeting = rows.iter().filter(|&&row| self.coded[attribute].get(row) == value);
        let mut classes = meeting.map(|row| self.subject.goal.classes[row.index()]);
        Ok(classes.next().is_none_or(|first| classes.all(|class| class == first)))
    }

    /// The values of an attribute among some rows, each with its number of rows, the most frequent first.
    pub fn values(&self, rows: &[Row], attribute: Attribute) -> Halt<Vec<(Value, usize)>> {
        let mut cells = try_vec(rows.iter().map(|&row| self.coded[attribute].get(row)))?;
        cells.sort_unstable();
        let mut values: Vec<_> = cells.chunk_by(Value::eq).map(|equal| (equal[0], equal.len())).collect();
        values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Ok(values)
    }

    /// The equations that all of some rows meet. They tell a subtable that equations select from every other.
    pub fn constants(&self, rows: &[Row]) -> Box<[Equation]> {
        let first = self.coded.attributes().map(|attribute| (attribute, self.coded[attribute].get(rows[0])));
        first.filter(|&(attribute, value)| rows.iter().all(|&row| self.coded[attribute].get(row) == value)).collect()
    }
}

/// The table of some rows under a new decision. Its attributes keep their names, and their cells are plain symbols.
pub(super) fn relabelled(coded: &Coded, rows: &[Row], decision: Column, watch: &Watch) -> Result<Table> {
    let column = |attribute: Attribute| {
        watch.check()?;
        let cells = rows.iter().map(|&row| Some(i64::from(coded[attribute].get(row).0)));
        Column::from_integers(&coded.schema[attribute].name, cells)
    };
    Table::from_columns(coded.attributes().map(column).chain([Ok(decision)]).collect::<Result<Vec<_>>>()?)
}

/// A distinct row, set against all for which an answer is wrong. The tests of this table are the row's rules.
pub(super) fn table_of_row(subject: &Subject, row: Row, answer: u32, watch: &Watch) -> Result<Table> {
    let coded = &subject.distinct.coded;
    let wrong = Row::all(coded.rows).filter(|&other| !subject.goal.answers(other).contains(&answer));
    let rows: Vec<_> = [row].into_iter().chain(wrong).collect();
    relabelled(coded, &rows, first_against_others(&coded.schema.decision, rows.len())?, watch)
}

/// The decision 1 for the first row, and 2 for the others.
pub(super) fn first_against_others(name: &str, rows: usize) -> Result<Column> {
    Column::from_integers(name, (0..rows).map(|row| Some(if row == 0 { 1 } else { 2 })))
}
