//! Gamma, accuracy, expected gain and lambda of a partition.
//!
//! Over all sets, P(X and E) - P(X) P(E) adds up to 0. So the expected gain is twice the sum of the positive terms,
//! and those all belong to atoms that occur.

use num_bigint::BigUint;

use super::atoms::{Atom, Atoms, weight};
use crate::control::{Halt, Watch, try_vec};
use crate::fraction::Fraction;
use crate::table::Value;

/// The sums of one decision over the sets of a partition.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Category {
    pub weight: u64,
    /// The weights of its lower and upper approximation.
    pub lower: u64,
    pub upper: u64,
    /// The sum of the positive [excesses](Atoms::excess).
    pub excess: u128,
}

/// How far a partition determines each decision.
#[derive(Clone, Debug)]
pub(super) struct Dependency {
    pub categories: Vec<Category>,
    pub total: u64,
    pub sets: usize,
}

impl Dependency {
    /// Of the elementary sets that `atoms` has.
    pub fn of(atoms: &Atoms, watch: &Watch) -> Halt<Self> {
        Self::of_sets(atoms, &mut atoms.sets(), watch)
    }

    /// Of any sets into which the rows of `root` fall.
    pub fn of_sets(root: &Atoms, sets: &mut dyn Iterator<Item = &[Atom]>, watch: &Watch) -> Halt<Self> {
        let mut categories = try_vec(root.totals.iter().map(|&weight| Category { weight, ..Category::default() }))?;
        let (mut count, mut meter) = (0, watch.meter());
        for set in sets {
            meter.spend(8 * set.len())?;
            let weight = weight(set);
            for atom in set {
                let category = &mut categories[atom.decision.index()];
                category.lower += if set.len() == 1 { weight } else { 0 };
                category.upper += weight;
                category.excess += root.excess(atom.decision, atom.weight, weight).max(0) as u128;
            }
            count += 1;
        }
        Ok(Self { categories, total: root.total, sets: count })
    }

    pub fn share(&self, weight: u64) -> f64 {
        weight as f64 / self.total as f64
    }

    /// The weight of all lower approximations.
    pub fn certain(&self) -> u64 {
        self.categories.iter().map(|category| category.lower).sum()
    }

    /// The target, or all decisions.
    fn chosen(&self, target: Option<Value>) -> &[Category] {
        target.map_or(&self.categories, |target| &self.categories[target.index()..=target.index()])
    }

    pub fn is_definable(&self, target: Option<Value>) -> bool {
        self.chosen(target).iter().all(|category| category.lower == category.upper)
    }

    pub fn accuracy(&self, target: Option<Value>) -> f64 {
        let sum = |part: fn(&Category) -> u64| self.chosen(target).iter().map(|each| part(each) as f64).sum::<f64>();
        sum(|category| category.lower) / sum(|category| category.upper)
    }

    /// A figure of the target, or its mean over the decisions by their probabilities.
    fn mean(&self, target: Option<Value>, figure: impl Fn(&Category) -> u128) -> f64 {
        let factor = |category: &Category| if target.is_some() { 1.0 } else { self.share(category.weight) };
        self.chosen(target).iter().map(|category| factor(category) * figure(category) as f64).sum()
    }

    pub fn expected_gain(&self, target: Option<Value>) -> f64 {
        2.0 * self.mean(target, |category| category.excess) / (self.total as f64).powi(2)
    }

    /// Whether lambda is at least `least`, exactly.
    pub fn reaches(&self, target: Value, least: Fraction) -> bool {
        let category = &self.categories[target.index()];
        BigUint::from(category.excess) * least.denominator()
            >= BigUint::from(self.perfect(category)) * least.numerator()
    }

    /// The excess of a decision that is definable.
    fn perfect(&self, category: &Category) -> u128 {
        u128::from(category.weight) * u128::from(self.total - category.weight)
    }

    /// NaN if there is nothing to gain, because the rows have one decision.
    pub fn lambda(&self, target: Option<Value>) -> f64 {
        self.mean(target, |category| category.excess) / self.mean(target, |category| self.perfect(category))
    }
}
