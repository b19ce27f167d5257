//! One probabilistic decision table: elementary sets, each with its probabilities and its region.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::atoms::{Atom, Atoms, inside, weight};
use super::dependency::Dependency;
use super::{Limits, RegionsConfig};
use crate::choice::choice;
use crate::control::{Halt, Watch, try_vec};
use crate::table::{Attribute, Groups, Row, Value};

choice! {
    /// What an elementary set says of the target.
    pub enum Region {
        /// It is likely enough.
        Positive = "positive",
        /// It is unlikely enough.
        Negative = "negative",
        /// Neither.
        Boundary = "boundary",
    }
}

/// A probabilistic decision table, on a whole table or on the boundary of the layer above.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(super) attributes: Vec<Attribute>,
    pub(super) target: Option<Value>,
    pub(super) groups: Groups,
    pub(super) atoms: Atoms,
    pub(super) regions: Vec<Region>,
    pub(super) dependency: Dependency,
    /// The weight of each region.
    weights: [u64; 3],
    /// The sets by their values. It is built when rows are first classified.
    pub(super) index: OnceLock<hashbrown::HashTable<u32>>,
}

/// Rows that agree on the attributes of a [`Layer`]. Its probabilities are conditional on the rows of that layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ElementarySet<'a> {
    /// The rows, ascending.
    pub rows: &'a [Row],
    /// P(E).
    pub probability: f64,
    /// P(X|E), if there is a target X.
    pub target_probability: Option<f64>,
    /// How far that is from P(X).
    pub gain: Option<f64>,
    /// The region that it lies in.
    pub region: Region,
}

fn region(set: &[Atom], atoms: &Atoms, config: &RegionsConfig) -> Region {
    let Some(target) = config.target else {
        return if set.len() == 1 { Region::Positive } else { Region::Boundary };
    };
    let (inside, weight) = (inside(set, target), weight(set));
    match config.limits {
        Limits::Precision { upper, .. } if upper.share_cmp(inside, weight).is_ge() => Region::Positive,
        Limits::Precision { lower, .. } if lower.share_cmp(inside, weight).is_le() => Region::Negative,
        Limits::Precision { .. } => Region::Boundary,
        Limits::Bayesian => match atoms.excess(target, inside, weight).cmp(&0) {
            Ordering::Greater => Region::Positive,
            Ordering::Less => Region::Negative,
            Ordering::Equal => Region::Boundary,
        },
    }
}

impl Layer {
    pub(super) fn new(
        attributes: Vec<Attribute>,
        groups: Groups,
        atoms: Atoms,
        config: &RegionsConfig,
        watch: &Watch,
    ) -> Halt<Self> {
        let (dependency, mut weights) = (Dependency::of(&atoms, watch)?, [0; 3]);
        let regions = try_vec(atoms.sets().map(|set| {
            let region = region(set, &atoms, config);
            weights[region as usize] += weight(set);
            region
        }))?;
        let (target, index) = (config.target, OnceLock::new());
        Ok(Self { attributes, target, groups, atoms, regions, dependency, weights, index })
    }

    /// The attributes, ascending.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The number of rows that it was built on. Rows of weight 0 are in no layer.
    pub fn rows(&self) -> usize {
        self.groups.rows.len()
    }

    /// The elementary sets, in the order of their first rows.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = ElementarySet<'_>> + Clone {
        (0..self.regions.len()).map(|set| self.set(set))
    }

    pub(super) fn set(&self, set: usize) -> ElementarySet<'_> {
        let (atoms, weight) = (self.atoms.set(set), weight(self.atoms.set(set)));
        let target_probability = self.target.map(|target| inside(atoms, target) as f64 / weight as f64);
        ElementarySet {
            rows: self.groups.get(set),
            probability: self.dependency.share(weight),
            target_probability,
            gain: target_probability.zip(self.prior()).map(|(given, prior)| (given - prior).abs()),
            region: self.regions[set],
        }
    }

    /// The probability of the target among the layer's rows.
    pub fn prior(&self) -> Option<f64> {
        self.target.map(|target| self.dependency.share(self.atoms.totals[target.index()]))
    }

    /// The probability of the positive and negative regions among the layer's rows.
    pub fn gamma_lu(&self) -> f64 {
        self.dependency.share(self.decided())
    }

    /// Lambda among the layer's rows.
    pub fn lambda(&self) -> f64 {
        self.dependency.lambda(self.target)
    }

    pub(super) fn weight(&self, region: Region) -> u64 {
        self.weights[region as usize]
    }

    /// The weight outside the boundary.
    pub(super) fn decided(&self) -> u64 {
        self.weight(Region::Positive) + self.weight(Region::Negative)
    }
}
