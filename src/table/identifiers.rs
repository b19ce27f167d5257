//! Columns that name their rows, and so say nothing of any other row.

use super::{Column, Kind, Table};
use crate::control::{Halt, Watch};

/// With fewer rows than this, a column without repeats may well be chance.
const ENOUGH_ROWS: usize = 10;
/// A value of this many rows, and of a hundredth of them, may say something of other rows, as `none` among messages does.
const COMMON_ROWS: usize = 5;
/// The last words of a name that say that its numbers are no amounts.
const SERIAL_WORDS: [&str; 3] = ["id", "nr", "serial"];

impl Column {
    /// Whether most rows have a value that no other row has: over half for symbols, and 95% for whole numbers, which
    /// may well be amounts. Ranks and numbers with fractions are expected to. No value may be common, nor may gaps.
    pub(crate) fn is_identifier(&self) -> bool {
        let fewest = match self.domain.kind() {
            Kind::Symbols => self.rows() / 2 + 1,
            Kind::Whole => self.rows() - self.rows() / 20,
            _ => return false,
        };
        let fewest = fewest.max(ENOUGH_ROWS);
        if self.domain.known() < fewest {
            return false;
        }
        let counts = self.codes.counts(self.domain.size());
        let lone = counts[..self.domain.known()].iter().filter(|&&rows| rows == 1).count();
        lone >= fewest && counts.iter().all(|&rows| rows < COMMON_ROWS.max(self.rows() / 100))
    }

    /// Whether its name is like `id`, `PassengerId` or `customer_id`. One like `Order no.` may as well count votes, so
    /// its numbers must nearly follow each other.
    fn is_serial(&self) -> bool {
        let word = self.name.rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default();
        let mut humps = word.rmatch_indices(char::is_lowercase).map(|(at, letter)| &word[at + letter.len()..]);
        let (last, numbers) =
            (humps.find(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(word), self.domain.numbers());
        let span = numbers.last().zip(numbers.first()).map_or(0.0, |(last, first)| last - first);
        SERIAL_WORDS.iter().any(|serial| serial.eq_ignore_ascii_case(last))
            || (last.eq_ignore_ascii_case("no") && span <= 2.0 * self.rows() as f64)
    }
}

impl Table {
    /// The attributes that a model could only learn by heart. Whole numbers take thresholds there, so they count only
    /// if they are `nominal`, or are named as serial numbers and were given neither an order nor cuts.
    pub(crate) fn identifiers(&self, watch: &Watch) -> Halt<Vec<String>> {
        let (config, mut found, mut meter) = (&self.config, Vec::new(), watch.meter());
        let nominal = foldhash::HashSet::from_iter(&config.nominal);
        let ordered =
            foldhash::HashSet::from_iter(config.cuts.given.iter().map(|(name, _)| name).chain(&config.ordered));
        for column in self.schema().names().filter_map(|name| self.columns.get(name)) {
            meter.spend(4 * column.domain.known())?;
            let name = &column.name;
            let is_label = || column.domain.has_labels() || column.is_serial() || nominal.contains(name);
            if column.is_identifier() && is_label() && !ordered.contains(name) {
                found.push(name.clone());
            }
        }
        Ok(found)
    }
}
