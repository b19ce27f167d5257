//! What the calls of this module return.

use super::build::Space;
use super::dependency::Dependency;
use super::{Bottom, Layer, Limits, Region};
use crate::control::Ending;
use crate::table::{Attribute, Coded, Row, Schema, Value};

/// What leaving one attribute out costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Significance {
    /// The attribute.
    pub attribute: Attribute,
    /// How much lower gamma is without it.
    pub gamma: f64,
    /// How much lower lambda is.
    pub lambda: f64,
}

/// A probabilistic decision table, or a hierarchy of them. It is immutable, and outlives its table.
///
/// The figures of a hierarchy are those of its partition: the positive and negative sets of every layer, and the
/// boundary sets of the last.
#[derive(Clone, Debug)]
pub struct Regions {
    pub(super) coded: Coded,
    pub(super) limits: Limits,
    /// The name of the column of weights.
    pub(super) weights: Option<String>,
    pub(super) layers: Vec<Layer>,
    pub(super) dependency: Dependency,
    pub(super) significance: Option<Vec<Significance>>,
    /// For a hierarchy, why it ends, unless it was stopped.
    pub(super) bottom: Option<Option<Bottom>>,
    pub(super) ending: Ending,
}

/// The layer and the number of each set that no lower layer divides.
pub(super) fn final_sets(layers: &[Layer]) -> impl Iterator<Item = (usize, usize)> {
    layers.iter().enumerate().flat_map(move |(depth, layer)| {
        let stays = move |&set: &usize| depth + 1 == layers.len() || layer.regions[set] != Region::Boundary;
        (0..layer.regions.len()).filter(stays).map(move |set| (depth, set))
    })
}

impl Regions {
    pub(super) fn new(space: &Space, dependency: Dependency, layers: Vec<Layer>, ending: Ending) -> Self {
        let Space { table, config, .. } = space;
        let weights = config.weights.map(|position| table.columns().as_slice()[position].name().to_owned());
        let (coded, limits) = (table.discrete().clone(), config.limits);
        Self { coded, limits, weights, layers, dependency, significance: None, bottom: None, ending }
    }

    /// The attributes and decisions of the table.
    pub fn schema(&self) -> &Schema {
        &self.coded.schema
    }

    /// The decision that is approximated.
    pub fn target(&self) -> Option<Value> {
        self.layers[0].target
    }

    /// The decision tables from the top, of which there is at least one.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Why a complete hierarchy has no further layer.
    pub fn bottom(&self) -> Option<Bottom> {
        self.bottom.flatten()
    }

    /// How the call ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The probability of the sets that have one decision, whatever the target and the limits.
    pub fn gamma(&self) -> f64 {
        self.dependency.share(self.dependency.certain())
    }

    /// The probability of the target's positive and negative regions. Of a hierarchy, this is what is called its gamma.
    pub fn gamma_lu(&self) -> Option<f64> {
        self.target().map(|_| self.dependency.share(self.layers.iter().map(Layer::decided).sum()))
    }

    /// The probability of the classical lower approximation over that of the upper, for the target or summed over all
    /// decisions.
    pub fn accuracy(&self) -> f64 {
        self.dependency.accuracy(self.target())
    }

    /// Whether the two classical approximations of the target, or of every decision, are the same.
    pub fn is_definable(&self) -> bool {
        self.dependency.is_definable(self.target())
    }

    /// How far knowing a row's set moves the probability of the target on average, or the mean of that over the
    /// decisions.
    pub fn expected_gain(&self) -> f64 {
        self.dependency.expected_gain(self.target())
    }

    /// The expected gain as a share of that of perfect knowledge. It is NaN if all rows have one decision.
    pub fn lambda(&self) -> f64 {
        self.dependency.lambda(self.target())
    }

    /// The probability of a region.
    pub fn probability(&self, region: Region) -> f64 {
        let first = if region == Region::Boundary { self.layers.len() - 1 } else { 0 };
        self.dependency.share(self.layers[first..].iter().map(|layer| layer.weight(region)).sum())
    }

    /// What leaving out each attribute costs, if that was asked for.
    pub fn significance(&self) -> Option<&[Significance]> {
        self.significance.as_deref()
    }

    /// The rows of a region, ascending. The positive region is the lower approximation.
    pub fn rows_in(&self, region: Region) -> impl Iterator<Item = Row> + use<> {
        self.rows_where(&|each| each == region).into_iter()
    }

    /// The rows of the positive region and the boundary, ascending.
    pub fn upper_approximation(&self) -> impl Iterator<Item = Row> + use<> {
        self.rows_where(&|each| each != Region::Negative).into_iter()
    }

    fn rows_where(&self, wanted: &dyn Fn(Region) -> bool) -> Vec<Row> {
        let holds = |&(layer, set): &(u32, u32)| wanted(self.layers[layer as usize].regions[set as usize]);
        let places = Row::all(self.coded.rows).zip(self.places());
        places.filter(|(_, place)| place.as_ref().is_some_and(holds)).map(|(row, _)| row).collect()
    }

    /// For each row of the table that has some weight, the layer and the set in which it ends.
    pub(super) fn places(&self) -> Vec<Option<(u32, u32)>> {
        let mut places = vec![None; self.coded.rows];
        for (layer, set) in final_sets(&self.layers) {
            let place = Some((layer as u32, set as u32));
            self.layers[layer].groups.get(set).iter().for_each(|row| places[row.index()] = place);
        }
        places
    }
}
