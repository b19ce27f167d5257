//! The values of one column, in order, and what they stand for.

use std::borrow::Cow;

use super::Value;
use super::label::{Strings, midpoint, spell};
use crate::control::try_filled;

/// What the values of a [`Domain`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Labels with no order of their own. Those that spell numbers come first, by value; then text, by its bytes.
    Symbols,
    /// Labels in a declared order. Some of them may occur in no row.
    Ranks,
    /// Whole numbers, ascending.
    Whole,
    /// Numbers of which some have a fraction, ascending.
    Fractional,
    /// The intervals between ascending cuts, each closed above. Some of them may hold no row.
    Intervals,
}

/// The values of a column. If it has missing cells, they are its last value.
#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    kind: Kind,
    /// The spelling of each known value. Empty for intervals, and for numbers that were never text.
    texts: Strings,
    /// The numbers, or the cuts between intervals.
    numbers: Vec<f64>,
    has_missing: bool,
}

impl Domain {
    /// Symbols or ranks, already in their order.
    pub(crate) fn labels(kind: Kind, texts: Strings, has_missing: bool) -> Self {
        Self { kind, texts, numbers: Vec::new(), has_missing }
    }

    /// Ascending numbers, with all their spellings or none.
    pub(crate) fn numeric(numbers: Vec<f64>, texts: Strings, has_missing: bool) -> Self {
        let whole = numbers.iter().all(|number| number.fract() == 0.0);
        Self { kind: if whole { Kind::Whole } else { Kind::Fractional }, texts, numbers, has_missing }
    }

    /// The intervals between ascending cuts.
    pub(crate) fn intervals(cuts: Vec<f64>, has_missing: bool) -> Self {
        Self { kind: Kind::Intervals, texts: Strings::default(), numbers: cuts, has_missing }
    }

    /// The same known values, and no missing one.
    pub(crate) fn without_missing(&self) -> Self {
        Self { has_missing: false, ..self.clone() }
    }

    /// The values of a numeric domain that are `present`, and the new code of each of those.
    pub(crate) fn numbers_among(&self, present: &[bool]) -> crate::Result<(Self, Vec<u32>)> {
        let (mut numbers, mut texts, mut codes) = (Vec::new(), Strings::default(), try_filled(0, self.size())?);
        numbers.try_reserve_exact(present.iter().filter(|&&kept| kept).count())?;
        for value in (0..self.size()).filter(|&value| present[value]) {
            codes[value] = numbers.len() as u32;
            numbers.extend(self.numbers.get(value));
            if value < self.texts.len() {
                texts.push(self.texts.get(value))?;
            }
        }
        Ok((Self::numeric(numbers, texts, self.missing().is_some_and(|value| present[value.index()])), codes))
    }

    /// What the values are.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether the values are told apart by their text: they are neither numbers nor intervals.
    pub(crate) fn has_labels(&self) -> bool {
        matches!(self.kind(), Kind::Symbols | Kind::Ranks)
    }

    /// Whether the values are single numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Whole | Kind::Fractional)
    }

    /// The number of values, not counting the missing one.
    pub fn known(&self) -> usize {
        match self.kind {
            Kind::Symbols | Kind::Ranks => self.texts.len(),
            Kind::Whole | Kind::Fractional => self.numbers.len(),
            Kind::Intervals => self.numbers.len() + 1,
        }
    }

    /// The number of values, the missing one included.
    pub fn size(&self) -> usize {
        self.known() + usize::from(self.has_missing)
    }

    /// The value of missing cells, if the column has any.
    pub fn missing(&self) -> Option<Value> {
        self.has_missing.then(|| Value::new(self.known()))
    }

    /// The labels of symbols or ranks, or the spellings of numbers that were text.
    #[cfg(feature = "files")]
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter()
    }

    /// The numbers of a numeric domain, or the cuts between intervals.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// A value as its source spelled it; `None` for the missing one. An interval reads like `(2.45, 4.75]`.
    pub fn label(&self, value: Value) -> Option<Cow<'_, str>> {
        (value.index() < self.known()).then(|| match self.interval(value) {
            Some((low, high)) => {
                let high = high.map_or("inf)".to_owned(), |cut| spell(cut) + "]");
                format!("({}, {high}", low.map_or("-inf".to_owned(), spell)).into()
            }
            None if self.texts.len() == 0 => spell(self.numbers[value.index()]).into(),
            None => self.texts.get(value.index()).into(),
        })
    }

    /// The cut that an interval lies above and the one that it reaches; `None` for any other value.
    pub fn interval(&self, value: Value) -> Option<(Option<f64>, Option<f64>)> {
        let index = value.index();
        (self.kind == Kind::Intervals && index < self.known())
            .then(|| (index.checked_sub(1).map(|below| self.numbers[below]), self.numbers.get(index).copied()))
    }

    /// What a threshold is compared with: a number itself, a label's rank, or an interval's upper end. NaN for the
    /// missing value.
    #[inline]
    pub fn position(&self, value: Value) -> f64 {
        match self.kind {
            _ if value.index() >= self.known() => f64::NAN,
            Kind::Symbols | Kind::Ranks => f64::from(value.0),
            _ => self.numbers.get(value.index()).copied().unwrap_or(f64::INFINITY),
        }
    }

    /// The threshold that puts `low` on one side and the later value `high` on the other. Whole numbers above 2^53 may
    /// share a position, and then there is none.
    pub fn threshold(&self, low: Value, high: Value) -> Option<f64> {
        let (low, high) = (self.position(low), self.position(high));
        (low < high).then(|| if self.is_numeric() { midpoint(low, high) } else { low })
    }
}
