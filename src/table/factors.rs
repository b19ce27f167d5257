//! Columns of codes, as hosts keep them. The columns of a wide table mostly have the same few labels, which are then
//! sorted and stored once.

use std::sync::Arc;

use super::column::check_text;
use super::{Codes, Column, Domain, Reading, Row};
use crate::control::{Watch, try_vec};
use crate::error::Result;

/// With at most this many labels, a byte holds each code, a missing cell and a code that is out of range.
const FEW_LABELS: usize = 254;
/// The most domains that are remembered.
const MOST_DOMAINS: usize = 256;

/// What the cells of a column mean: `first + i` is `labels[i]`, and a negative one is missing.
#[derive(Clone, Copy)]
pub(crate) struct Levels<'a> {
    pub labels: &'a [Option<&'a str>],
    pub first: u32,
    pub ordered: bool,
}

impl Levels<'_> {
    fn index(self, cell: i32) -> Option<usize> {
        (cell >= 0).then(|| cell.cast_unsigned().wrapping_sub(self.first) as usize)
    }

    fn plain_column(self, name: &str, cells: &[i32]) -> Result<Column> {
        Column::from_codes(name, cells.iter().map(|&cell| self.index(cell)), self.labels, self.ordered)
    }

    /// A column of symbols, in a time that does not depend on the number of labels.
    fn sparse_column(self, name: &str, cells: &[i32]) -> Result<Column> {
        let mut used = Vec::new();
        used.try_reserve_exact(cells.len())?;
        used.extend(cells.iter().filter_map(|&cell| self.index(cell)));
        used.sort_unstable();
        used.dedup();
        if used.last().is_some_and(|&last| last >= self.labels.len()) {
            return self.plain_column(name, cells);
        }
        let labels = try_vec(used.iter().map(|&index| self.labels[index]))?;
        let codes = cells.iter().map(|&cell| used.binary_search(&self.index(cell)?).ok());
        Column::from_codes(name, codes, &labels, false)
    }

    /// The domain of a column that has the `present` codes, of which the one after the labels is missing.
    fn coding(self, name: &str, present: &[bool]) -> Result<Coding> {
        let labels: Vec<_> = self.labels.iter().copied().chain([None]).collect();
        let codes = Codes::U8((0..labels.len() as u8).filter(|&code| present[usize::from(code)]).collect());
        let reading = if self.ordered { Reading::Ranks } else { Reading::Symbols };
        let sample = Column::from_present(name, &codes, &labels, present, reading, &Watch::unlimited())?;
        let mut values: [u8; 256] = std::array::from_fn(|code| code as u8);
        Row::all(codes.len()).for_each(|row| values[codes.get(row).index()] = sample.value(row).0 as u8);
        let changes = values.iter().enumerate().any(|(code, &value)| code != usize::from(value));
        Ok(Coding { domain: sample.domain, values: changes.then_some(values) })
    }
}

struct Coding {
    domain: Arc<Domain>,
    /// The value of each code, unless that is the code itself.
    values: Option<[u8; 256]>,
}

/// Makes what [`Column::from_codes`] does, and remembers the work on the last labels.
#[derive(Default)]
pub(crate) struct Factors {
    labels: Vec<Option<String>>,
    ordered: bool,
    /// By the codes that a column has.
    codings: foldhash::HashMap<Box<[bool]>, Coding>,
}

impl Factors {
    pub fn column(&mut self, name: &str, cells: &[i32], levels: Levels) -> Result<Column> {
        let missing = levels.labels.len();
        if missing > FEW_LABELS {
            let is_sparse = !levels.ordered && missing > 8 * cells.len();
            return if is_sparse { levels.sparse_column(name, cells) } else { levels.plain_column(name, cells) };
        }
        let code = |cell: i32| match cell.cast_unsigned().wrapping_sub(levels.first) {
            _ if cell < 0 => missing as u8,
            index if index < missing as u32 => index as u8,
            _ => u8::MAX,
        };
        let (mut codes, mut present) = (try_vec(cells.iter().map(|&cell| code(cell)))?, [false; 256]);
        codes.iter().for_each(|&code| present[usize::from(code)] = true);
        if present[usize::from(u8::MAX)] {
            return levels.plain_column(name, cells);
        }
        let Coding { domain, values } = self.coding(name, &present[..=missing], levels)?;
        if let Some(values) = values {
            codes.iter_mut().for_each(|code| *code = values[usize::from(*code)]);
        }
        check_text(name, name)?;
        Ok(Column { name: name.to_owned(), domain: domain.clone(), codes: Arc::new(Codes::U8(codes)), members: None })
    }

    fn coding(&mut self, name: &str, present: &[bool], levels: Levels) -> Result<&Coding> {
        let is_same = self.labels.iter().map(Option::as_deref).eq(levels.labels.iter().copied());
        if !is_same || self.ordered != levels.ordered || self.codings.len() == MOST_DOMAINS {
            self.codings.clear();
            self.labels = levels.labels.iter().map(|label| label.map(str::to_owned)).collect();
            self.ordered = levels.ordered;
        }
        if !self.codings.contains_key(present) {
            self.codings.insert(present.into(), levels.coding(name, present)?);
        }
        Ok(&self.codings[present])
    }
}
