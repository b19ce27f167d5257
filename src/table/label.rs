//! Labels as text and as numbers, and their one order: numbers by value, then text by its bytes.

use std::borrow::Cow;
use std::cmp::Ordering;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// From here on a double cannot tell neighbouring whole numbers apart.
const EXACT: f64 = (1u64 << 53) as f64;

/// One spelling for the texts that Unicode holds to be the same, such as `é` and `e` with a combining accent.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect::<String>().into() }
}

/// One spelling for the texts that are the same but for letter case.
pub(crate) fn folded(text: &str) -> String {
    composed(text).to_lowercase()
}

/// The values of those labels that spell a number.
pub(crate) fn numbers_among(labels: &[String]) -> Vec<f64> {
    labels.iter().filter_map(|label| Some(Numeral::parse(label)?.value)).collect()
}

/// Many strings in one allocation.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Strings {
    bytes: String,
    ends: Vec<usize>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn push(&mut self, text: &str) -> Result<(), std::collections::TryReserveError> {
        self.bytes.try_reserve(text.len())?;
        self.ends.try_reserve(1)?;
        self.bytes.push_str(text);
        self.ends.push(self.bytes.len());
        Ok(())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// A label that spells a finite number in decimal, such as `-3`, `.28` or `1e6`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    pub value: f64,
    pub text: &'a str,
}

impl<'a> Numeral<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
        // Adding zero turns -0 into 0.
        Some(Self { value: value + 0.0, text })
    }

    /// Orders by value, exactly even for whole numbers that round to the same double.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        self.value.total_cmp(&other.value).then_with(|| {
            if self.value.abs() < EXACT {
                return Ordering::Equal;
            }
            let (mine, theirs) = (self.digits(), other.digits());
            let by_size = (mine.len(), mine).cmp(&(theirs.len(), theirs));
            if self.value < 0.0 { by_size.reverse() } else { by_size }
        })
    }

    /// The digits of a large number's whole part: as spelled, or as the double has them after an exponent.
    fn digits(&self) -> String {
        if self.text.contains(['e', 'E']) {
            return format!("{:.0}", self.value.abs());
        }
        self.text.trim_start_matches(['+', '-', '0']).chars().take_while(char::is_ascii_digit).collect()
    }
}

/// Whether a double holds this whole number, and its neighbours, exactly.
pub(super) fn is_exact(number: i64) -> bool {
    (number as f64).abs() < EXACT
}

/// The shortest text that reads back as this number.
pub(crate) fn spell(number: f64) -> String {
    if number != 0.0 && f64::from(number as i32) == number {
        return (number as i32).to_string();
    }
    if number == 0.0 || (1e-6..1e21).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// A short number that is at least `low` and less than `high`: their midpoint without the noise of rounding.
pub(crate) fn midpoint(low: f64, high: f64) -> f64 {
    let low = low.max(f64::MIN);
    let middle = low / 2.0 + high / 2.0;
    let rounded = format!("{middle:.14e}").parse().unwrap_or(middle);
    [rounded, middle].into_iter().find(|&cut| low <= cut && cut < high).unwrap_or(low)
}

/// `yes`, `no`, `true` or `false`, if the label is one of them in any letter case.
pub(crate) fn truth_word(text: &str) -> Option<&'static str> {
    ["yes", "no", "true", "false"].into_iter().find(|word| word.eq_ignore_ascii_case(text))
}

/// A label with its number, if it spells one, ready to be sorted.
pub(super) struct SortKey<'a>(Option<Numeral<'a>>, &'a str);

impl<'a> SortKey<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(Numeral::parse(text), text)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let by_number = match (&self.0, &other.0) {
            (Some(mine), Some(theirs)) => mine.compare(theirs),
            (mine, theirs) => mine.is_none().cmp(&theirs.is_none()),
        };
        by_number.then_with(|| self.1.cmp(other.1))
    }
}
