//! Exact thresholds. A double stands for the simplest fraction that rounds to it, so 5 rows of 6 meet `5.0 / 6.0`.

use std::cmp::Ordering;
use std::str::FromStr;

use crate::error::{Error, Result};

/// A fraction from 0 to 1, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Fraction {
    numerator: u64,
    denominator: u64,
}

impl Fraction {
    /// 0.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// 1.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// The share that `part` is of `whole`.
    pub fn new(part: u64, whole: u64) -> Result<Self> {
        if whole == 0 || part > whole {
            return Err(Error::Argument(format!("{part}/{whole} is not a fraction from 0 to 1")));
        }
        let divisor = num_integer::gcd(part, whole);
        Ok(Self { numerator: part / divisor, denominator: whole / divisor })
    }

    /// The fraction with the least denominator that rounds to `number`. Denominators end at 2^53, so a number that is
    /// nearer than that to no fraction gets the one just below it.
    pub fn from_f64(number: f64) -> Result<Self> {
        const LARGEST: u64 = 1 << 53;
        if !(0.0..=1.0).contains(&number) {
            return Err(Error::Argument(format!("{number} is not a fraction from 0 to 1")));
        }
        // Descends the Stern-Brocot tree, in which the first fraction met inside an interval is its simplest.
        let side = |(numerator, denominator): (u64, u64)| (numerator as f64 / denominator as f64).total_cmp(&number);
        let (mut below, mut above) = ((0, 1), (1, 1));
        if number == 0.0 || number == 1.0 {
            return Self::new(number as u64, 1);
        }
        loop {
            let mediant = (below.0 + above.0, below.1 + above.1);
            let (near, far) = match side(mediant) {
                _ if mediant.1 > LARGEST => return Self::new(below.0, below.1),
                Ordering::Equal => return Self::new(mediant.0, mediant.1),
                Ordering::Less => (&mut below, above),
                Ordering::Greater => (&mut above, below),
            };
            // Takes at once many of the steps that go the same way.
            let after = |steps: u64| (near.0 + steps * far.0, near.1 + steps * far.1);
            let mut steps = 1;
            while after(2 * steps).1 <= LARGEST && side(after(2 * steps)) == side(mediant) {
                steps *= 2;
            }
            *near = after(steps);
        }
    }

    /// The number above the line.
    pub fn numerator(self) -> u64 {
        self.numerator
    }

    /// The number below the line.
    pub fn denominator(self) -> u64 {
        self.denominator
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// This share of `count`, rounded down.
    pub fn of(self, count: u64) -> u64 {
        (u128::from(count) * u128::from(self.numerator) / u128::from(self.denominator)) as u64
    }

    /// How `part` of `whole` compares with this fraction.
    pub fn share_cmp(self, part: u64, whole: u64) -> Ordering {
        (u128::from(part) * u128::from(self.denominator)).cmp(&(u128::from(self.numerator) * u128::from(whole)))
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        other.share_cmp(self.numerator, self.denominator)
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Fraction> for f64 {
    fn from(fraction: Fraction) -> Self {
        fraction.to_f64()
    }
}

impl TryFrom<f64> for Fraction {
    type Error = Error;

    fn try_from(number: f64) -> Result<Self> {
        Self::from_f64(number)
    }
}

/// Reads `0.8` or `4/5`.
impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = match text.split_once('/') {
            Some((part, whole)) => {
                part.trim().parse().ok().zip(whole.trim().parse().ok()).map(|(p, w)| Self::new(p, w))
            }
            None => text.trim().parse().ok().map(Self::from_f64),
        };
        parsed.unwrap_or_else(|| Err(Error::Argument(format!("`{text}` is not a fraction such as 0.8 or 4/5"))))
    }
}
