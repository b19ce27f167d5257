//! Searches in pieces, for more than one machine. A shard is a pure call: the same table, options and [`Shard`] give
//! the same text. Merging needs the texts alone, in any order.
//!
//! ```
//! use reducta::reducts::shards::Shard;
//! use reducta::reducts::{Method, Reducts, ReductsConfig};
//! use reducta::{Control, Table};
//!
//! let table = Table::from_discernibility_matrix(&["a", "b", "c"], &[true, true, false, false, true, true])?;
//! let (config, control) = (ReductsConfig { method: Method::All, ..ReductsConfig::default() }, Control::default());
//! let shard = |number| table.reducts_shard(&config, Shard::new(number, 3)?, &control);
//! let merged = Reducts::merge(&[shard(2)?, shard(3)?, shard(1)?], &control)?;
//! assert_eq!(merged.len(), 2);
//! # Ok::<(), reducta::Error>(())
//! ```

pub(super) mod text;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use text::{Numbers, Parts, Writer, damaged};

use super::result::Origin;
use super::search::default_clauses;
use super::{Method, Reducts, ReductsConfig};
use crate::choice::choice;
use crate::control::{Control, Watch};
use crate::cover::costs::Weights;
use crate::cover::{Found, Keep, Tally};
pub use crate::cover::{MAX_SHARDS, Shard};
use crate::error::{Error, Result};
use crate::table::Table;

choice! {
    /// The jobs that can be split.
    pub enum Job {
        /// All reducts, or all shortest ones, for [`Reducts::merge`].
        Reducts = "reducts",
        /// Dynamic reducts and cores, for [`Dynamic::merge`](super::dynamic::Dynamic::merge).
        Dynamic = "dynamic",
    }
}

impl Job {
    /// The job that a shard belongs to. It is an error if the text is no whole shard.
    pub fn of(shard: &str) -> Result<Self> {
        text::job_of(shard)
    }
}

/// What a shard of reducts says besides its list.
#[derive(Serialize, Deserialize)]
struct Summary {
    method: Method,
    max_length: Option<usize>,
    listed: bool,
    lower_bound: usize,
    /// The tally, in decimal.
    sizes: Vec<String>,
    holding: Vec<String>,
}

impl Summary {
    fn tally(&self, universe: usize) -> Result<Tally> {
        let parse = |counts: &[String]| counts.iter().map(|count| count.parse().ok()).collect::<Option<Vec<_>>>();
        let counts = parse(&self.sizes).zip(parse(&self.holding)).filter(|(_, holding)| holding.len() == universe);
        counts.map(|(sizes, holding)| Tally { sizes, holding }).ok_or_else(|| damaged("its counts are wrong"))
    }

    fn shortest(&self) -> Option<usize> {
        self.sizes.iter().position(|count| count != "0")
    }
}

impl Table {
    /// One shard of a search for [all](Method::All) reducts or [all shortest](Method::AllShortest) ones. A shard is
    /// whole, so reaching a limit is an error.
    ///
    /// A shard that has none of the shortest reducts cannot know it, and looks on up to the length of the greedy
    /// reduct. `max_length` spares that.
    pub fn reducts_shard(&self, config: &ReductsConfig, shard: Shard, control: &Control) -> Result<String> {
        if !matches!(config.method, Method::All | Method::AllShortest) {
            return Err(Error::Option("`shard` needs `method` = `all` or `all-shortest`".to_owned()));
        }
        if config.costs.is_some() || config.max_count.is_some() {
            return Err(Error::Option("`shard` goes with neither `costs` nor `max-count`".to_owned()));
        }
        // Every shard must see the same clauses, whatever memory it has.
        let width = self.schema().fields.len();
        let max_clauses = Some(config.max_clauses.unwrap_or_else(|| default_clauses(width, None)));
        let (config, mut found) = (ReductsConfig { max_clauses, ..config.clone() }, Found::nothing(width));
        let origin = self.discern(&config.test, control, |discerner, watch| {
            let keep = if config.count { Keep::Count } else { Keep::List };
            found = discerner.cheap_reducts(&config, &Weights::EVEN, Some(shard), keep, watch)?.0;
            found.outcome
        })?;
        origin.ending.whole()?;
        let decimal = |counts: &[BigUint]| counts.iter().map(BigUint::to_string).collect();
        let summary = Summary {
            method: config.method,
            max_length: config.max_length,
            listed: !config.count,
            lower_bound: found.lower_bound,
            sizes: decimal(&found.tally.sizes),
            holding: decimal(&found.tally.holding),
        };
        let config = ReductsConfig { test: origin.test, ..config };
        let mut writer = Writer::new(Job::Reducts, self, (origin.test, &config), shard, &summary);
        found.sets.iter().try_for_each(|set| writer.set(set))?;
        writer.finish()
    }
}

impl Reducts {
    /// Puts together what [`Table::reducts_shard`] gave. It is an error if a shard is missing, repeated, damaged, or of
    /// another job, and if a limit is reached.
    pub fn merge<S: AsRef<str>>(shards: &[S], control: &Control) -> Result<Self> {
        let watch = Watch::new(control);
        let Parts { schema, test, mut parts } = Parts::<Summary>::read(Job::Reducts, shards, &watch)?;
        let (universe, &Summary { method, max_length, listed, .. }) = (schema.fields.len(), &parts[0].0);
        let shortest = parts.iter().filter_map(|(summary, _)| summary.shortest()).min();
        let lower_bound = shortest.or(parts.iter().map(|(summary, _)| summary.lower_bound).max());
        parts.retain(|(summary, _)| method == Method::All || summary.shortest() == shortest);
        let (mut sets, mut tally) = (None, Tally::empty(universe));
        if listed {
            let found = gather(parts.into_iter().map(|(_, numbers)| numbers), universe, &watch)?;
            (sets, tally) = (Some(found.sets), found.tally);
        } else {
            parts.iter().try_for_each(|(summary, _)| summary.tally(universe).map(|more| tally.absorb(&more)))?;
        }
        let origin = Origin { schema, test, ending: watch.finish(Ok(()))? };
        Ok(Self { sets, tally, method: Some(method), lower_bound, price: None, limits: (max_length, None), origin })
    }
}

/// The sets of all shards, in order.
fn gather<'a>(lists: impl Iterator<Item = Numbers<'a>>, universe: usize, watch: &Watch) -> Result<Found> {
    let mut fault = None;
    let sets = lists.flat_map(|mut numbers| {
        std::iter::from_fn(move || {
            let mut set = Vec::new();
            (!numbers.is_empty()).then(|| numbers.set(universe, &mut set).map(|()| set))
        })
    });
    let sets = sets.map_while(|set| set.map_err(|error| fault = Some(error)).ok());
    let found = Found::of(universe, sets, Keep::List, None, watch);
    fault.map_or(Ok(()), Err)?;
    found.outcome?;
    Ok(found)
}
