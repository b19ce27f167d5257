//! Named, typed columns: the one shape in which tabular results leave the library.
//!
//! A binding converts a frame once and so gets every report. A *record* is a frame of one row; its cells may be
//! frames themselves, which is how a report holds both figures and tables.

use std::collections::TryReserveError;
use std::hash::{BuildHasher, Hash};

use num_bigint::BigUint;

/// The code of a missing cell in [`Series::Labels`].
pub const NO_LABEL: u32 = u32::MAX;
/// A missing cell in [`Series::Integers`].
pub const NO_INTEGER: i64 = i64::MIN;

/// One column of a [`Frame`].
#[derive(Clone, Debug, PartialEq)]
pub enum Series {
    /// Whole numbers, or [`NO_INTEGER`].
    Integers(Vec<i64>),
    /// Real numbers, or NaN.
    Reals(Vec<f64>),
    /// Truth values.
    Flags(Vec<bool>),
    /// Counts of any size.
    Counts(Vec<BigUint>),
    /// Text.
    Labels {
        /// For each row, an index into `labels`, or [`NO_LABEL`].
        codes: Vec<u32>,
        /// The different texts.
        labels: Vec<String>,
    },
    /// A list of texts in each row.
    Lists {
        /// For each row, where its part of `codes` ends.
        ends: Vec<usize>,
        /// Indices into `labels`.
        codes: Vec<u32>,
        /// The different texts.
        labels: Vec<String>,
    },
    /// A frame in each row.
    Frames(Vec<Frame>),
}

impl Series {
    /// A column of text, in which `None` is missing.
    pub fn texts<S: AsRef<str>>(cells: impl IntoIterator<Item = Option<S>>) -> Self {
        let mut texts = Texts::default();
        cells.into_iter().for_each(|cell| texts.push(cell.as_ref().map(S::as_ref)));
        texts.into()
    }

    /// The column of [`texts`](Self::texts) that some keys are spelled as. Each different key is spelled once.
    pub(crate) fn spelled<K: Copy + Eq + Hash, S: AsRef<str>>(
        keys: impl Iterator<Item = K>,
        spell: impl Fn(K) -> Option<S>,
    ) -> Self {
        let (mut labels, mut known) = (Dictionary::default(), foldhash::HashMap::default());
        let mut code = |key| spell(key).map_or(NO_LABEL, |text| labels.code(text.as_ref()));
        let codes = keys.map(|key| *known.entry(key).or_insert_with(|| code(key))).collect();
        Self::Labels { codes, labels: labels.texts }
    }

    /// A column with a list of texts in each row.
    pub fn lists<S: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = S>>) -> Self {
        let (mut labels, mut ends, mut codes) = (Dictionary::default(), Vec::new(), Vec::new());
        for row in rows {
            codes.extend(row.into_iter().map(|text| labels.code(text.as_ref())));
            ends.push(codes.len());
        }
        Self::Lists { ends, codes, labels: labels.texts }
    }

    /// A column with a set of `labels` in each row, given by their indices.
    pub(crate) fn sets<'a>(
        labels: impl Iterator<Item = &'a str>,
        rows: impl Iterator<Item = impl AsRef<[u32]>>,
    ) -> Result<Self, TryReserveError> {
        let (mut ends, mut codes) = (Vec::new(), Vec::new());
        for row in rows {
            codes.try_reserve(row.as_ref().len())?;
            ends.try_reserve(1)?;
            codes.extend_from_slice(row.as_ref());
            ends.push(codes.len());
        }
        Ok(Self::Lists { ends, codes, labels: labels.map(str::to_owned).collect() })
    }

    /// A column of sizes or counts that fit in a machine word.
    pub fn sizes(cells: impl IntoIterator<Item = usize>) -> Self {
        Self::Integers(cells.into_iter().map(|cell| cell as i64).collect())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Integers(cells) => cells.len(),
            Self::Reals(cells) => cells.len(),
            Self::Flags(cells) => cells.len(),
            Self::Counts(cells) => cells.len(),
            Self::Labels { codes, .. } => codes.len(),
            Self::Lists { ends, .. } => ends.len(),
            Self::Frames(cells) => cells.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The texts in one row: one or none for [`Series::Labels`], any number for [`Series::Lists`], otherwise none.
    pub fn texts_at(&self, row: usize) -> impl Iterator<Item = &str> {
        let labels =
            if let Self::Labels { labels, .. } | Self::Lists { labels, .. } = self { &labels[..] } else { &[] };
        self.codes_at(row).iter().filter_map(|&code| labels.get(code as usize).map(String::as_str))
    }

    /// The codes of [`texts_at`](Self::texts_at), or [`NO_LABEL`].
    #[inline]
    pub(crate) fn codes_at(&self, row: usize) -> &[u32] {
        match self {
            Self::Labels { codes, .. } => &codes[row..=row],
            Self::Lists { ends, codes, .. } => &codes[row.checked_sub(1).map_or(0, |r| ends[r])..ends[row]],
            _ => &[],
        }
    }

    /// For each row, itself or an earlier row with the same codes, which is given for itself. Only as many different
    /// rows are remembered as stay in the cache.
    pub(crate) fn repeats(&self) -> Result<Vec<usize>, TryReserveError> {
        let (hasher, mut repeats) = (foldhash::fast::FixedState::default(), Vec::new());
        let mut recent = vec![0; self.len().min(1 << 16).next_power_of_two()];
        let mask = recent.len() - 1;
        repeats.try_reserve_exact(self.len())?;
        repeats.extend((0..self.len()).map(|row| {
            let earlier = &mut recent[hasher.hash_one(self.codes_at(row)) as usize & mask];
            if self.codes_at(*earlier) != self.codes_at(row) {
                *earlier = row;
            }
            *earlier
        }));
        Ok(repeats)
    }
}

/// A column of text, while its cells arrive.
#[derive(Default)]
pub(crate) struct Texts {
    codes: Vec<u32>,
    labels: Dictionary,
}

impl Texts {
    pub fn push(&mut self, cell: Option<&str>) {
        // A cell is often the one before it again, which is quicker to compare than to look up.
        let last = self.codes.last().copied().unwrap_or(NO_LABEL);
        let is_last = self.labels.texts.get(last as usize).map(String::as_str) == cell;
        self.codes.push(if is_last { last } else { cell.map_or(NO_LABEL, |text| self.labels.code(text)) });
    }
}

impl From<Texts> for Series {
    fn from(texts: Texts) -> Self {
        Self::Labels { codes: texts.codes, labels: texts.labels.texts }
    }
}

/// Gives each different text the next code.
#[derive(Default)]
pub(crate) struct Dictionary {
    pub texts: Vec<String>,
    codes: hashbrown::HashTable<u32>,
    hasher: foldhash::fast::RandomState,
}

impl Dictionary {
    pub fn code(&mut self, text: &str) -> u32 {
        let Self { texts, codes, hasher } = self;
        let (is_text, rehash) = (|&c: &u32| texts[c as usize] == text, |&c: &u32| hasher.hash_one(&*texts[c as usize]));
        let code = *codes.entry(hasher.hash_one(text), is_text, rehash).or_insert(texts.len() as u32).get();
        if code as usize == texts.len() {
            texts.push(text.to_owned());
        }
        code
    }
}

/// A single value is a column of one row, as a record needs.
macro_rules! single_cell {
    ($($type:ty => |$cell:ident| $series:expr,)*) => {
        $(impl From<$type> for Series {
            fn from($cell: $type) -> Self {
                $series
            }
        })*
    };
}

single_cell! {
    usize => |cell| Self::sizes([cell]),
    Option<usize> => |cell| Self::Integers(vec![cell.map_or(NO_INTEGER, |size| size as i64)]),
    f64 => |cell| Self::Reals(vec![cell]),
    Option<f64> => |cell| Self::Reals(vec![cell.unwrap_or(f64::NAN)]),
    bool => |cell| Self::Flags(vec![cell]),
    BigUint => |cell| Self::Counts(vec![cell]),
    &str => |cell| Self::texts([Some(cell)]),
    Option<&str> => |cell| Self::texts([cell]),
    Frame => |cell| Self::Frames(vec![cell]),
}

/// Named, typed columns of one length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    columns: Vec<(String, Series)>,
    record: bool,
}

impl Frame {
    /// A table with no columns yet.
    pub fn table() -> Self {
        Self::default()
    }

    /// A record with no fields yet.
    pub fn record() -> Self {
        Self { columns: Vec::new(), record: true }
    }

    /// Adds a column.
    ///
    /// # Panics
    /// If its length differs from the frame's.
    #[must_use]
    pub fn with(mut self, name: &str, series: impl Into<Series>) -> Self {
        let series = series.into();
        assert!(self.columns.is_empty() && !self.record || series.len() == self.rows(), "`{name}` has another length");
        self.columns.push((name.to_owned(), series));
        self
    }

    /// Adds all columns of another frame of the same length.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        other.columns.into_iter().fold(self, |frame, (name, series)| frame.with(&name, series))
    }

    /// Whether this is a record: one row, whose columns are its fields.
    pub fn is_record(&self) -> bool {
        self.record
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(usize::from(self.record), |(_, series)| series.len())
    }

    /// The columns in order, with their names.
    pub fn columns(&self) -> &[(String, Series)] {
        &self.columns
    }

    /// The column of this name.
    pub fn column(&self, name: &str) -> Option<&Series> {
        self.columns.iter().find(|(known, _)| known == name).map(|(_, series)| series)
    }
}
