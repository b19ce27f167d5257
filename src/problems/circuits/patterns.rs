//! The input vectors that a diagnosis may apply.

use std::collections::BTreeSet;

use rand_pcg::Pcg64Dxsm;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::spell;
use crate::control::{Halt, Watch};
use crate::error::{Error, Result};
use crate::problems::size::figure;
use crate::problems::text::quoted;
use crate::table::MAX_COLUMNS;

/// The input vectors that a diagnosis may apply. Each is an attribute of its table.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Patterns {
    /// Every one.
    #[default]
    All,
    /// These, written like `0110` with a digit for each input in order.
    Given(Vec<String>),
    /// Different ones drawn at random, or all if there are no more.
    Random {
        /// How many.
        count: usize,
        /// The same seed draws the same patterns, on every platform.
        seed: u64,
    },
}

impl Patterns {
    /// How many there are at most, once they are known to be valid and few enough.
    pub(super) fn count(&self, inputs: usize) -> Result<usize> {
        let all = (inputs as f64).exp2();
        let count = match self {
            Self::All => all,
            Self::Random { count, .. } => all.min(*count as f64),
            Self::Given(patterns) => {
                let is_bad = |text: &&String| text.len() != inputs || text.contains(|c| c != '0' && c != '1');
                if let Some(bad) = patterns.iter().find(is_bad) {
                    return Err(Error::Option(format!(
                        "`patterns` cannot hold {}: a pattern has a 0 or a 1 for each of the {inputs} inputs",
                        quoted(bad)
                    )));
                }
                patterns.len() as f64
            }
        };
        if count == 0.0 {
            return Err(Error::Option("a diagnosis needs at least one pattern".to_owned()));
        }
        if count >= MAX_COLUMNS as f64 {
            return Err(Error::TooLarge(format!(
                "the circuit's {inputs} inputs give {} patterns, each a column, and the limit is {}; choose fewer with \
                 `random-patterns` or `patterns`",
                figure(count),
                MAX_COLUMNS - 1
            )));
        }
        Ok(count as usize)
    }

    /// The different patterns, in ascending order unless they were given. `count` is what [`count`](Self::count) said.
    pub(super) fn list(&self, inputs: usize, count: usize, watch: &Watch) -> Halt<Vec<String>> {
        let (mut seen, mut meter) = (BTreeSet::new(), watch.meter());
        match *self {
            Self::Given(ref patterns) => {
                let mut seen = BTreeSet::new();
                Ok(patterns.iter().filter(|&pattern| seen.insert(pattern)).cloned().collect())
            }
            Self::Random { seed, .. } if (count as f64) < (inputs as f64).exp2() => {
                let mut generator = Pcg64Dxsm::seed_from_u64(seed);
                while seen.len() < count {
                    meter.spend(500 + 4 * inputs)?;
                    seen.insert(spell((0..inputs).map(|_| generator.next_u64() >> 63 == 1)));
                }
                Ok(seen.into_iter().collect())
            }
            _ => (0..count)
                .map(|number| meter.spend(100).map(|()| spell((0..inputs).rev().map(|bit| number >> bit & 1 == 1))))
                .collect(),
        }
    }
}
