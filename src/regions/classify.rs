//! New rows down the layers: each takes the first positive or negative set that it meets.

use std::hash::BuildHasher;

use super::{ElementarySet, Layer, Region, Regions};
use crate::control::{Control, Halt, Watch, try_filled};
use crate::error::{Error, Result, Stop};
use crate::table::{Coded, Columns, Matched, Row, Value};

/// Where new rows end in some [`Regions`].
#[derive(Clone, Debug)]
pub struct Classified<'a> {
    pub(super) regions: &'a Regions,
    /// For each row, the layer and the number of the last set that it met.
    pub(super) places: Vec<Option<(u32, u32)>>,
}

impl Classified<'_> {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len()
    }

    /// The layer and the set that decided a row, or else the last that it met. `None` if no layer knows its values.
    pub fn set(&self, row: Row) -> Option<(usize, ElementarySet<'_>)> {
        let (layer, set) = self.places[row.index()]?;
        Some((layer as usize, self.regions.layers[layer as usize].set(set as usize)))
    }

    /// The verdict on a row, in which [`Region::Boundary`] means undecided.
    pub fn region(&self, row: Row) -> Region {
        self.known_region(row).unwrap_or(Region::Boundary)
    }

    pub(super) fn known_region(&self, row: Row) -> Option<Region> {
        self.places[row.index()].map(|(layer, set)| self.regions.layers[layer as usize].regions[set as usize])
    }
}

fn hash(values: impl Iterator<Item = Value>) -> u64 {
    let hasher = foldhash::fast::FixedState::default();
    values.fold(0, |so_far, value| hasher.hash_one((so_far, value)))
}

impl Layer {
    /// The value of each attribute in a set.
    fn values(&self, coded: &Coded, set: u32) -> impl Iterator<Item = Value> {
        let row = self.groups.get(set as usize)[0];
        self.attributes.iter().map(move |&attribute| coded[attribute].get(row))
    }

    fn indexed(&self, coded: &Coded, watch: &Watch) -> Halt<&hashbrown::HashTable<u32>> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let (mut index, mut meter) = (hashbrown::HashTable::new(), watch.meter());
        let hash_of = |set: &u32| hash(self.values(coded, *set));
        index.try_reserve(self.regions.len(), hash_of).map_err(|_| Stop::Memory)?;
        for set in 0..self.regions.len() as u32 {
            meter.spend(32 + 4 * self.attributes.len())?;
            index.insert_unique(hash_of(&set), set, hash_of);
        }
        Ok(self.index.get_or_init(|| index))
    }
}

impl Regions {
    /// Classifies rows as positive, negative or undecided. Columns match by name and values by label. A row whose
    /// values a layer has not seen goes on to the next.
    pub fn classify(&self, rows: &Columns, control: &Control) -> Result<Classified<'_>> {
        if self.target().is_none() {
            return Err(Error::Argument("these regions have no `target` to classify rows for; set one".to_owned()));
        }
        let watch = Watch::new(control);
        let (mut places, mut values, mut meter) = (try_filled(None, rows.rows())?, Vec::new(), watch.meter());
        let decided = |(layer, set): (u32, u32)| self.layers[layer as usize].regions[set as usize] != Region::Boundary;
        for (layer, depth) in self.layers.iter().zip(0..) {
            let columns =
                layer.attributes.iter().map(|&attribute| Matched::new(self.schema(), attribute, rows, &watch));
            let (columns, index) = (columns.collect::<Result<Vec<_>>>()?, layer.indexed(&self.coded, &watch)?);
            for (row, place) in Row::all(rows.rows()).zip(&mut places).filter(|(_, place)| !place.is_some_and(decided))
            {
                meter.spend(32 + 8 * columns.len())?;
                values.clear();
                values.extend(columns.iter().map_while(|column| column.cell(row).value));
                let same = |set: &u32| layer.values(&self.coded, *set).eq(values.iter().copied());
                *place = index.find(hash(values.iter().copied()), same).map(|&set| (depth, set)).or(*place);
            }
        }
        Ok(Classified { regions: self, places })
    }
}
