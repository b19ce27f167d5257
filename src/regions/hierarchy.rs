//! Hierarchies of decision tables: each layer is built on the boundary of the one above it (Ziarko, *Dependencies in
//! Structures of Decision Tables*, 2007).

use super::build::Space;
use super::dependency::Dependency;
use super::result::final_sets;
use super::{HierarchyConfig, Layer, Region, Regions};
use crate::choice::choice;
use crate::control::{Control, Halt, Watch, try_filled};
use crate::error::Result;
use crate::table::{Attribute, Partition, Table};

const DEFAULT_ATTRIBUTES: usize = 3;

choice! {
    /// Why a hierarchy has no further layer.
    pub enum Bottom {
        /// The boundary is empty.
        Decided = "decided",
        /// The boundary did not shrink, or no choice of attributes would shrink it.
        Stalled = "stalled",
        /// No attribute, or no given layer, is left.
        Attributes = "attributes",
        /// It has as many layers as it may.
        Layers = "max-layers",
        /// The boundary has too few rows.
        Support = "min-support",
        /// The next layer's lambda is too low.
        Dependency = "min-dependency",
    }
}

/// What makes one layer better than another on the same rows: deciding anything at all, and then its lambda.
fn merit(layer: &Layer) -> (bool, u128) {
    (layer.decided() > 0, layer.target.map_or(0, |target| layer.dependency.categories[target.index()].excess))
}

impl Space<'_> {
    /// Adds the best attribute, again and again, and keeps the shortest of the best sets on the way. It goes on past
    /// an attribute that gains nothing, since two may say together what neither says alone.
    fn choose(&self, universe: &Partition, unused: &[Attribute], most: usize) -> Halt<Layer> {
        let (mut partition, mut candidates) = (universe.try_clone()?, unused.to_vec());
        let (mut chosen, mut best) = (Vec::new(), self.layer(universe, Vec::new())?);
        while chosen.len() < most && !best.dependency.is_definable(best.target) {
            let judge = |(): &mut (), index: usize| {
                let finer = self.refined(partition.try_clone()?, &candidates[index..=index])?;
                (finer.count() > partition.count()).then(|| Ok(merit(&self.layer(&finer, Vec::new())?))).transpose()
            };
            let merits =
                self.watch.map(candidates.len(), 16 * candidates.len() * universe.rows().len(), || (), judge)?;
            let Some(index) = (0..merits.len()).rev().filter(|&at| merits[at].is_some()).max_by_key(|&at| merits[at])
            else {
                break;
            };
            partition = self.refined(partition, &candidates[index..=index])?;
            chosen.push(candidates.remove(index));
            chosen.sort_unstable();
            if merits[index] > Some(merit(&best)) {
                best = self.layer(&partition, chosen.clone())?;
            }
        }
        Ok(best)
    }

    fn boundary(&self, layer: &Layer) -> Halt<Partition> {
        let mut inside = try_filled(false, self.table.rows())?;
        let sets = layer.groups.iter().zip(&layer.regions).filter(|(_, region)| **region == Region::Boundary);
        sets.flat_map(|(rows, _)| rows).for_each(|row| inside[row.index()] = true);
        self.rows_where(&|row| inside[row.index()])
    }

    /// Adds layers to `layers` as long as it may. `unused` are the attributes to choose from.
    fn descend(&self, config: &HierarchyConfig, mut unused: Vec<Attribute>, layers: &mut Vec<Layer>) -> Halt<Bottom> {
        loop {
            self.watch.check()?;
            let universe = layers.last().map_or_else(|| self.universe(), |above| self.boundary(above))?;
            let given = config.layers.as_ref().map(|given| given.get(layers.len()));
            let ends = [
                (universe.is_empty(), Bottom::Decided),
                (layers.last().is_some_and(|above| above.decided() == 0), Bottom::Stalled),
                (given.map_or(unused.is_empty(), |next| next.is_none()), Bottom::Attributes),
                (config.max_layers.is_some_and(|most| layers.len() >= most), Bottom::Layers),
                (universe.rows().len() < config.min_support, Bottom::Support),
            ];
            if let Some(&(_, bottom)) = ends.iter().find(|(reached, _)| *reached) {
                return Ok(bottom);
            }
            let layer = match given.flatten() {
                Some(attributes) => self.layer(&self.refined(universe, attributes)?, attributes.clone())?,
                None => self.choose(&universe, &unused, config.max_attributes.unwrap_or(DEFAULT_ATTRIBUTES))?,
            };
            if given.is_none() && layer.decided() == 0 {
                return Ok(Bottom::Stalled);
            }
            if layer.target.is_some_and(|target| !layer.dependency.reaches(target, config.min_dependency)) {
                return Ok(Bottom::Dependency);
            }
            unused.retain(|attribute| !layer.attributes().contains(attribute));
            layers.push(layer);
            self.watch.report(|progress| progress.found = layers.len() as u64);
        }
    }
}

impl Table {
    /// A hierarchy of probabilistic decision tables. If no layer meets the limits of `config`, it has one without
    /// attributes, which decides nothing. If `control` stops it, it has the layers that were finished.
    pub fn hierarchy(&self, config: &HierarchyConfig, control: &Control) -> Result<Regions> {
        config.check()?;
        let (unused, watch, mut config) = (config.regions.settle(self)?, Watch::new(control), config.clone());
        for attributes in config.layers.iter_mut().flatten() {
            *attributes = config.regions.ascending(self, attributes)?;
        }
        watch.phase("building layers");
        let space = Space::new(self, &config.regions, &watch)?;
        let (root, mut layers) = (space.layer(&space.universe()?, Vec::new())?, Vec::new());
        space.check_limits(&root)?;
        let bottom = space.descend(&config, unused, &mut layers);
        let ending = watch.finish(bottom.map(drop))?;
        if layers.is_empty() {
            layers.push(root);
        }
        // The figures are due even after a limit, and take one pass over the sets.
        let mut sets = final_sets(&layers).map(|(layer, set)| layers[layer].atoms.set(set));
        let dependency = Dependency::of_sets(&layers[0].atoms, &mut sets, &Watch::unlimited())?;
        drop(sets);
        Ok(Regions { bottom: Some(bottom.ok()), ..Regions::new(&space, dependency, layers, ending) })
    }
}
