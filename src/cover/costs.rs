//! What each element of a hitting set costs, and how a greedy choice weighs a gain against that.

use std::cmp::Ordering;

use crate::error::{Error, Result, suggestion};

/// Costs are whole multiples of a unit this many decimal places below the first digit of the largest, so that
/// 0.1 + 0.2 ties with 0.3, and 2^20 of them add up within a word.
const PLACES: i32 = 11;

/// The cost of each attribute, or of each subset of a set cover. Costs are positive, and count to twelve significant
/// digits of the largest.
#[derive(Clone, Debug, PartialEq)]
pub enum Costs {
    /// One for each, in order.
    Each(Vec<f64>),
    /// By name. Whatever is not named costs 1.
    Named(Vec<(String, f64)>),
}

impl Costs {
    fn in_order(&self, names: &[&str]) -> Result<Vec<f64>> {
        let named = match self {
            Self::Each(costs) if costs.len() == names.len() => return Ok(costs.clone()),
            Self::Each(costs) => {
                return Err(Error::Option(format!(
                    "`costs` has {} numbers, and there are {} things to choose from; give one for each, or name them \
                     as in `a=2.5`",
                    costs.len(),
                    names.len()
                )));
            }
            Self::Named(named) => named,
        };
        let places: foldhash::HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let mut costs = vec![None; names.len()];
        for (name, cost) in named {
            let Some(&place) = places.get(name.as_str()) else {
                let nearest = suggestion(name, names.iter().copied());
                return Err(Error::Option(format!("`costs` names `{name}`, which is not there to choose{nearest}")));
            };
            if costs[place].replace(*cost).is_some() {
                return Err(Error::Option(format!("`costs` names `{name}` twice")));
            }
        }
        Ok(costs.into_iter().map(|cost| cost.unwrap_or(1.0)).collect())
    }
}

/// Costs as whole numbers of a unit.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// Empty if each element weighs one.
    units: Vec<u64>,
    /// The unit is `multiple` times ten to this power.
    power: i32,
    multiple: u64,
}

impl Weights {
    /// Each element costs 1.
    pub const EVEN: Self = Self { units: Vec::new(), power: 0, multiple: 1 };

    /// The weights of the elements that have these names, of which there are at most 2^20.
    pub fn new<'a>(costs: Option<&Costs>, names: impl Iterator<Item = &'a str>) -> Result<Self> {
        let Some(costs) = costs else { return Ok(Self::EVEN) };
        let names: Vec<_> = names.collect();
        let costs = costs.in_order(&names)?;
        let fault = |place: usize, why: &str| {
            Err(Error::Option(format!("`costs` gives `{}` the cost {:e}, {why}", names[place], costs[place])))
        };
        if let Some(place) = costs.iter().position(|cost| !(1e-100..=1e100).contains(cost)) {
            return fault(place, "but a cost is a positive number from 1e-100 to 1e100");
        }
        let power = costs.iter().fold(1e-100, |most, &cost| f64::max(most, cost)).log10().floor() as i32 - PLACES;
        let mut units: Vec<u64> = costs.iter().map(|&cost| shift(cost, -power).round() as u64).collect();
        if let Some(place) = units.iter().position(|&units| units == 0) {
            return fault(
                place,
                "which vanishes beside the largest; keep the costs within twelve digits of each other",
            );
        }
        let multiple = units.iter().fold(0, |divisor, &units| num_integer::gcd(divisor, units)).max(1);
        units.iter_mut().for_each(|units| *units /= multiple);
        if units.iter().all(|&units| units == 1) {
            units.clear();
        }
        Ok(Self { units, power, multiple })
    }

    /// Whether all elements weigh the same.
    pub fn are_even(&self) -> bool {
        self.units.is_empty()
    }

    #[inline]
    pub fn of(&self, element: usize) -> u64 {
        self.units.get(element).copied().unwrap_or(1)
    }

    pub fn sum(&self, set: &[u32]) -> u64 {
        set.iter().map(|&element| self.of(element as usize)).sum()
    }

    /// A weight in the caller's own terms.
    pub fn cost(&self, weight: u64) -> f64 {
        shift((weight * self.multiple) as f64, self.power)
    }

    /// How good it is to choose an element that covers `gain` things, when `wanted` more are enough.
    pub fn rank(&self, element: usize, gain: u64, wanted: u64) -> Rank {
        Rank { element, gain, useful: gain.min(wanted), weight: self.of(element) }
    }
}

/// `number` times a power of ten. A negative power has no exact double, so it divides.
fn shift(number: f64, power: i32) -> f64 {
    let factor = 10f64.powi(power.abs());
    if power < 0 { number / factor } else { number * factor }
}

/// A greedy choice. The greatest has the most useful gain for its weight, then the most gain, then the first element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rank {
    pub element: usize,
    pub gain: u64,
    useful: u64,
    weight: u64,
}

impl Rank {
    /// If no choice is better, the least weight that covers `wanted` more things.
    pub fn floor(&self, wanted: u64) -> u64 {
        (u128::from(wanted) * u128::from(self.weight)).div_ceil(u128::from(self.useful)) as u64
    }
}

impl Ord for Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |a: &Self, b: &Self| (u128::from(a.useful) * u128::from(b.weight), a.gain, b.element);
        key(self, other).cmp(&key(other, self))
    }
}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
