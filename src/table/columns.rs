//! Data as it arrives: named columns, before any of them is chosen as the decision.

use std::hash::BuildHasher;

use super::label::composed;
use super::{Column, MAX_COLUMNS, Row, Spelling};
use crate::control::Watch;
use crate::error::{Error, Result, suggestion};

/// Columns of one length with different names. A [`Table`](super::Table) is made from them, and rules and trees
/// classify their rows.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    columns: Vec<Column>,
    /// Indices into `columns`, by the hash of the name.
    positions: hashbrown::HashTable<u32>,
    hasher: foldhash::fast::RandomState,
    /// The name of the decision, if the source declares one.
    pub decision: Option<String>,
    /// The columns that the source declares to be neither attributes nor the decision.
    pub ignored: Vec<String>,
    /// The line of the file that each row came from, for messages. Empty for data from memory.
    pub(crate) lines: Vec<u32>,
    pub(crate) spelling: Spelling,
}

impl Columns {
    /// Collects columns.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        let mut all = Self::default();
        all.extend(columns)?;
        Ok(all)
    }

    /// Appends columns. On an error nothing has changed.
    pub fn extend(&mut self, columns: impl IntoIterator<Item = Column>) -> Result<()> {
        let (before, mut columns) = (self.columns.len(), columns.into_iter());
        self.reserve(columns.size_hint().0.min(MAX_COLUMNS))?;
        columns.try_for_each(|column| self.push(column)).inspect_err(|_| {
            self.columns.truncate(before);
            self.positions.retain(|position| (*position as usize) < before);
        })
    }

    fn reserve(&mut self, more: usize) -> Result<()> {
        let Self { columns, positions, hasher, .. } = self;
        columns.try_reserve(more)?;
        positions
            .try_reserve(more, |&at| hasher.hash_one(composed(columns[at as usize].name())))
            .map_err(|_| Error::Memory)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.find(name, |known| known == name)
    }

    /// The position of a column whose name differs at most in how its accents are encoded.
    fn position_of_like(&self, name: &str) -> Option<usize> {
        self.position(name).or_else(|| self.find(name, |known| composed(known) == composed(name)))
    }

    fn find(&self, name: &str, fits: impl Fn(&str) -> bool) -> Option<usize> {
        let is_named = |&at: &u32| fits(self.columns[at as usize].name());
        self.positions.find(self.hasher.hash_one(composed(name)), is_named).map(|&at| at as usize)
    }

    /// Appends a column. On an error nothing has changed.
    pub fn push(&mut self, column: Column) -> Result<()> {
        let name = column.name();
        if self.columns.len() == MAX_COLUMNS {
            return Err(Error::TooLarge(format!("more than {MAX_COLUMNS} columns, which is the limit")));
        }
        if self.position(name).is_some() {
            return Err(Error::Data(format!("two columns are named `{name}`")));
        }
        if let Some(first) = self.columns.first().filter(|first| first.rows() != column.rows()) {
            let (rows, first, wanted) = (column.rows(), first.name(), first.rows());
            return Err(Error::Data(format!("column `{name}` has {rows} rows, but column `{first}` has {wanted}")));
        }
        self.reserve(1)?;
        let Self { columns, positions, hasher, .. } = self;
        let rehash = |&at: &u32| hasher.hash_one(composed(columns[at as usize].name()));
        positions.insert_unique(hasher.hash_one(composed(name)), columns.len() as u32, rehash);
        columns.push(column);
        Ok(())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, Column::rows)
    }

    /// The columns, in order.
    pub fn as_slice(&self) -> &[Column] {
        &self.columns
    }

    /// The column of this name, however its accents are encoded.
    pub fn get(&self, name: &str) -> Option<&Column> {
        self.position_of_like(name).map(|position| &self.columns[position])
    }

    /// The position of the column that an option names.
    pub(crate) fn named_by(&self, option: &str, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| {
            let nearest = match self.get(name) {
                Some(like) => format!("; copy its name `{}`, whose accents are encoded in another way", like.name()),
                None => suggestion(name, self.columns.iter().map(Column::name)),
            };
            Error::Option(format!("`{option}` names `{name}`, but there is no such column{nearest}"))
        })
    }

    /// Where a row is, in words: its line in the file, or its position counted from 1.
    pub(crate) fn locate(&self, row: Row) -> String {
        self.lines.get(row.index()).map_or_else(|| format!("row {}", row.0 + 1), |line| format!("line {line}"))
    }

    /// All but the columns that `ignore` names.
    pub(crate) fn without(self, ignore: &[String]) -> Result<Self> {
        if ignore.is_empty() {
            return Ok(self);
        }
        let gone = ignore.iter().map(|name| self.named_by("ignore", name)).collect::<Result<foldhash::HashSet<_>>>()?;
        let kept = self.columns.into_iter().enumerate().filter(|(position, _)| !gone.contains(position));
        Ok(Self { lines: self.lines, spelling: self.spelling, ..Self::new(kept.map(|(_, column)| column))? })
    }

    /// The given rows, in that order.
    pub fn select(&self, rows: &[Row]) -> Result<Self> {
        self.select_within(rows, &Watch::unlimited())
    }

    pub(crate) fn select_within(&self, rows: &[Row], watch: &Watch) -> Result<Self> {
        let mut meter = watch.meter();
        let gather = |column: &Column| {
            meter.spend(10 * rows.len())?;
            column.gather(rows)
        };
        if let Some(row) = rows.iter().find(|row| row.index() >= self.rows()) {
            return Err(Error::Argument(format!("there is no row {}: the table has {}", row.0, self.rows())));
        }
        Ok(Self {
            columns: self.columns.iter().map(gather).collect::<Result<_>>()?,
            positions: self.positions.clone(),
            hasher: self.hasher.clone(),
            decision: self.decision.clone(),
            ignored: self.ignored.clone(),
            lines: rows.iter().filter_map(|row| self.lines.get(row.index()).copied()).collect(),
            spelling: self.spelling.clone(),
        })
    }
}
