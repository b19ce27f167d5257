//! Dynamic reducts and cores, with the stabilities that they follow from.

use super::candidates::Packed;
use super::{Quality, Sampling};
use crate::control::Ending;
use crate::fraction::Fraction;
use crate::frame::{Frame, Series};
use crate::reducts::Reduct;
use crate::reducts::result::Origin;
use crate::table::{Attribute, Schema};

/// A set of attributes, and the number of subtables that have it as a reduct.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub place: usize,
    pub count: u32,
    /// Whether it is a reduct of the whole table.
    pub own: bool,
}

/// A reduct of the table or of enough subtables.
#[derive(Clone, Copy, Debug)]
pub struct Stable<'a> {
    /// The attributes.
    pub reduct: Reduct<'a>,
    /// The share of the subtables that have it as a reduct.
    pub stability: f64,
    /// Whether it is a reduct of the whole table.
    pub is_static: bool,
}

/// The dynamic reducts and cores of a table. Reducts come by falling stability, and in a complete result then by length
/// and attributes.
#[derive(Clone, Debug)]
pub struct Dynamic {
    pub(super) origin: Origin,
    pub(super) lambda: Fraction,
    pub(super) sampling: Option<Sampling>,
    pub(super) max_length: Option<usize>,
    /// The fewest subtables that make something stable.
    pub(super) quorum: usize,
    pub(super) static_core: Vec<Attribute>,
    /// For each attribute, the subtables that have it in their core.
    pub(super) cores: Vec<u32>,
    pub(super) reducts: Option<(Packed, Vec<Entry>)>,
    pub(super) quality: Quality,
}

impl Dynamic {
    /// The number of subtables that were counted.
    pub fn samples(&self) -> usize {
        self.quality.sizes.len()
    }

    /// The share of the subtables that have this attribute in their core.
    pub fn stability(&self, attribute: Attribute) -> f64 {
        f64::from(self.cores[attribute.index()]) / self.samples() as f64
    }

    /// The attributes whose stability is at least lambda, ascending.
    pub fn generalized_core(&self) -> Vec<Attribute> {
        self.schema().attributes().filter(|attribute| self.cores[attribute.index()] as usize >= self.quorum).collect()
    }

    /// Those of them that are in the core of the whole table.
    pub fn core(&self) -> Vec<Attribute> {
        self.generalized_core().into_iter().filter(|&attribute| self.is_in_static_core(attribute)).collect()
    }

    fn is_in_static_core(&self, attribute: Attribute) -> bool {
        self.static_core.binary_search(&attribute).is_ok()
    }

    /// Whether reducts were searched for.
    pub fn has_reducts(&self) -> bool {
        self.reducts.is_some()
    }

    fn with_count(&self, least: usize) -> impl Iterator<Item = Stable<'_>> + Clone {
        self.reducts.iter().flat_map(move |(sets, entries)| {
            entries.iter().take_while(move |entry| entry.count as usize >= least).map(move |entry| Stable {
                reduct: Reduct { indices: sets.at(entry.place), schema: self.schema() },
                stability: f64::from(entry.count) / self.samples() as f64,
                is_static: entry.own,
            })
        })
    }

    /// Every reduct of the whole table, stable or not, and every generalized dynamic reduct.
    pub fn stabilities(&self) -> impl Iterator<Item = Stable<'_>> + Clone {
        self.with_count(0)
    }

    /// The sets whose stability is at least lambda.
    pub fn generalized_reducts(&self) -> impl Iterator<Item = Stable<'_>> + Clone {
        self.with_count(self.quorum)
    }

    /// Those of them that are reducts of the whole table.
    pub fn reducts(&self) -> impl Iterator<Item = Stable<'_>> + Clone {
        self.generalized_reducts().filter(|stable| stable.is_static)
    }

    /// The least stability.
    pub fn lambda(&self) -> Fraction {
        self.lambda
    }

    /// How well the subtables represent the table.
    pub fn quality(&self) -> &Quality {
        &self.quality
    }

    /// The attributes of the table.
    pub fn schema(&self) -> &Schema {
        &self.origin.schema
    }

    /// How the call ended.
    pub fn ending(&self) -> &Ending {
        &self.origin.ending
    }

    /// A record of the whole result.
    ///
    /// | Field | Meaning |
    /// |---|---|
    /// | `core`, `generalized_core` | names |
    /// | `reducts`, `generalized_reducts`, `stabilities` | tables of `attributes`, `stability` and `static`, as the methods of these names list them; left out with the cores alone |
    /// | `attributes` | for each `attribute`: its `stability`, and whether it is in the `static` core |
    /// | `entire_sampling_rate`, `entire_balanced_degree`, `verdict` | the quality of the family |
    /// | `subtables` | for each `subtable`: its `rows`, `sampling_rate` and `balanced_degree` |
    /// | `samples`, `lambda`, `seed`, `sizes`, `stratified`, `max_length` | how it was made, with the fields of every core |
    pub fn frame(&self) -> Frame {
        let mut record = self.cores_record();
        if self.has_reducts() {
            record = record
                .with("reducts", stable_table(self.reducts()))
                .with("generalized_reducts", stable_table(self.generalized_reducts()))
                .with("stabilities", stable_table(self.stabilities()));
        }
        record.and(self.family_record())
    }

    fn cores_record(&self) -> Frame {
        Frame::record()
            .with("core", self.origin.names(&self.core()))
            .with("generalized_core", self.origin.names(&self.generalized_core()))
            .with("attributes", self.attribute_table())
    }

    /// The record without its three tables of reducts.
    pub(crate) fn summary(&self) -> Frame {
        self.cores_record().and(self.family_record())
    }

    pub(crate) fn attribute_table(&self) -> Frame {
        let attributes = self.schema().attributes();
        Frame::table()
            .with("attribute", Series::texts(self.schema().names().map(Some)))
            .with("stability", Series::Reals(attributes.clone().map(|attribute| self.stability(attribute)).collect()))
            .with("static", Series::Flags(attributes.map(|attribute| self.is_in_static_core(attribute)).collect()))
    }

    fn family_record(&self) -> Frame {
        let (quality, sampling) = (&self.quality, self.sampling.as_ref());
        let subtables = Frame::table()
            .with("subtable", Series::sizes(quality.sizes.iter().map(|&(index, _)| index)))
            .with("rows", Series::sizes(quality.sizes.iter().map(|&(_, rows)| rows)))
            .with("sampling_rate", Series::Reals(quality.partial_sampling_rates().collect()))
            .with("balanced_degree", Series::Reals(quality.partial_balanced_degrees().collect()));
        let sizes = sampling.into_iter().flat_map(|sampling| &sampling.sizes).map(|size| size.to_f64().to_string());
        Frame::record()
            .with("entire_sampling_rate", quality.entire_sampling_rate())
            .with("entire_balanced_degree", quality.entire_balanced_degree())
            .with("verdict", quality.verdict())
            .with("subtables", subtables)
            .with("samples", self.samples())
            .with("lambda", self.lambda.to_f64())
            .with("seed", sampling.map_or(None::<usize>.into(), |drawn| Series::Counts(vec![drawn.seed.into()])))
            .with("sizes", Series::lists([sizes]))
            .with("stratified", sampling.is_some_and(|sampling| sampling.stratified))
            .with("max_length", self.max_length)
            .and(self.origin.record())
    }
}

/// A table of `attributes`, `stability` and `static`.
pub(crate) fn stable_table<'a>(sets: impl Iterator<Item = Stable<'a>> + Clone) -> Frame {
    let (mut ends, mut codes) = (Vec::new(), Vec::new());
    for stable in sets.clone() {
        codes.extend_from_slice(stable.reduct.indices);
        ends.push(codes.len());
    }
    let labels = sets.clone().take(1).flat_map(|stable| stable.reduct.schema.names()).map(str::to_owned).collect();
    Frame::table()
        .with("attributes", Series::Lists { ends, codes, labels })
        .with("stability", Series::Reals(sets.clone().map(|stable| stable.stability).collect()))
        .with("static", Series::Flags(sets.map(|stable| stable.is_static).collect()))
}
