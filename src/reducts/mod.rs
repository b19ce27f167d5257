//! Tests, reducts and the core.
//!
//! A *test* is a set of attributes that tells apart whatever must be told apart, a *reduct* is a minimal test, and the
//! *core* is what all reducts share. The core and a greedy reduct come from partitions of the rows. The exact methods
//! turn the table into *clauses*, of which a test must meet every one, and search for hitting sets.
//!
//! ```
//! use reducta::reducts::{Method, ReductsConfig};
//! use reducta::table::Column;
//! use reducta::{Control, Table};
//!
//! let column = |name, cells: [&str; 3]| Column::from_labels(name, cells.map(Some));
//! let table = Table::from_columns([
//!     column("sky", ["sun", "rain", "rain"])?,
//!     column("wind", ["calm", "calm", "gale"])?,
//!     column("waves", ["low", "low", "high"])?,
//!     column("sail", ["yes", "yes", "no"])?,
//! ])?;
//! let config = ReductsConfig { method: Method::All, ..ReductsConfig::default() };
//! let reducts = table.reducts(&config, &Control::default())?;
//! let names: Vec<Vec<&str>> = reducts.iter().map(|reduct| reduct.names().collect()).collect();
//! assert_eq!(names, [["wind"], ["waves"]]);
//! # Ok::<(), reducta::Error>(())
//! ```

mod clauses;
pub mod dynamic;
mod gains;
mod greedy;
mod necessary;
mod notion;
mod oracle;
mod planes;
mod result;
mod search;
mod setcover;
pub mod shards;
mod split;

use std::ops::ControlFlow;

use necessary::Superfluous;
pub(crate) use notion::Discerner;
pub use notion::{Notion, TestConfig};
pub use result::{Check, Core, Reduct, Reducts};
use result::{Origin, Price};
pub use setcover::{Cover, CoverConfig, CoverMethod, SetCover};

use crate::choice::choice;
use crate::control::{Control, Halt, Watch};
pub use crate::cover::costs::Costs;
use crate::cover::costs::Weights;
use crate::cover::{Found, Keep};
use crate::error::{Error, Result};
use crate::table::{Attribute, Row, Table};

choice! {
    /// Which reducts to find.
    pub enum Method {
        /// One, quickly, that is short but maybe not the shortest.
        Greedy = "greedy",
        /// All of them.
        All = "all",
        /// One of the fewest attributes, or of the least cost.
        Shortest = "shortest",
        /// All those of the fewest attributes, or of the least cost.
        AllShortest = "all-shortest",
    }
}

/// Which reducts to find, and what to keep of them.
#[derive(Clone, Debug, Default)]
pub struct ReductsConfig {
    /// Which sets of attributes are tests.
    pub test: TestConfig,
    /// Which reducts to find.
    pub method: Method,
    /// What each attribute costs. The greedy method then goes by gain for cost, and the shortest reducts are the
    /// cheapest. It goes with neither [`Method::All`] nor `max_length`.
    pub costs: Option<Costs>,
    /// Leaves out reducts of more attributes. It does not go with [`Method::Greedy`].
    pub max_length: Option<usize>,
    /// Stops, with a partial result, on finding more reducts than this.
    pub max_count: Option<u64>,
    /// Only counts the reducts, in constant memory.
    pub count: bool,
    /// The most clauses to keep. Past it the search works on a sample of them, and consults the rows. The result does
    /// not depend on it, except in which reduct [`Method::Shortest`] picks. By default it is as many as take 32 MB.
    pub max_clauses: Option<usize>,
}

impl Table {
    /// The core.
    pub fn core(&self, config: &TestConfig, control: &Control) -> Result<Core> {
        let mut attributes = Vec::new();
        let origin = self.discern(config, control, |discerner, watch| discerner.core(&mut attributes, watch))?;
        Ok(Core { attributes, origin })
    }

    /// Whether a set of attributes is a test, and whether it is a reduct.
    pub fn check(&self, attributes: &[Attribute], config: &TestConfig, control: &Control) -> Result<Check> {
        self.schema().check(attributes)?;
        let (mut set, mut needed, mut is_test) = (attributes.to_vec(), Vec::new(), false);
        set.sort_unstable();
        set.dedup();
        let origin = self.discern(config, control, |discerner, watch| {
            is_test = discerner.is_test(&set, watch)?;
            if is_test { discerner.necessary(&set, Superfluous::Stays, &mut needed, watch) } else { Ok(()) }
        })?;
        origin.ending.whole()?;
        set.retain(|attribute| is_test && needed.binary_search(attribute).is_err());
        Ok(Check { is_test, superfluous: set, origin })
    }

    /// Finds reducts. If a limit stops a search for the shortest, the result holds the shortest that is known.
    pub fn reducts(&self, config: &ReductsConfig, control: &Control) -> Result<Reducts> {
        self.find_reducts(config, control, if config.count { Keep::Count } else { Keep::List })
    }

    /// Finds reducts and hands each to `each`, on this thread and in any order, until that asks to stop. The result
    /// has their counts.
    pub fn stream_reducts(
        &self,
        config: &ReductsConfig,
        control: &Control,
        mut each: impl FnMut(Reduct) -> ControlFlow<()>,
    ) -> Result<Reducts> {
        self.find_reducts(config, control, Keep::Stream(&mut |indices| each(Reduct { indices, schema: self.schema() })))
    }

    /// The minimal clauses, which are the rows of the simplified discernibility matrix. A limit gives an error, since
    /// a clause is not known to be minimal until all have been seen.
    pub fn clauses(&self, config: &TestConfig, control: &Control) -> Result<Reducts> {
        let mut found = Found::nothing(self.schema().fields.len());
        let origin = self.discern(config, control, |discerner, watch| {
            found = discerner.minimal_clauses(watch)?;
            found.outcome
        })?;
        origin.ending.whole()?;
        Ok(Reducts {
            sets: Some(found.sets),
            tally: found.tally,
            method: None,
            lower_bound: None,
            price: None,
            limits: (None, None),
            origin,
        })
    }

    fn find_reducts(&self, config: &ReductsConfig, control: &Control, keep: Keep) -> Result<Reducts> {
        if config.method == Method::Greedy && config.max_length.is_some() {
            let message = "`max-length` needs an exact `method`: a greedy reduct that is too long proves nothing";
            return Err(Error::Option(message.to_owned()));
        }
        if config.costs.is_some() && (config.method == Method::All || config.max_length.is_some()) {
            let message = "`costs` makes the cheapest reducts the best, so it goes with neither `max-length` nor \
                           `method` = `all`; use `greedy`, `shortest` or `all-shortest`";
            return Err(Error::Option(message.to_owned()));
        }
        let (weights, mut least) = (Weights::new(config.costs.as_ref(), self.schema().names())?, 0);
        let (listed, mut found) = (matches!(keep, Keep::List), Found::nothing(self.schema().fields.len()));
        let origin = self.discern(&config.test, control, |discerner, watch| {
            (found, least) = discerner.cheap_reducts(config, &weights, None, keep, watch)?;
            found.outcome
        })?;
        let Found { sets, tally, lower_bound, .. } = found;
        let price = config.costs.as_ref().map(|_| Price::of(&tally, &weights, least));
        let (method, limits) = (Some(config.method), (config.max_length, config.max_count));
        Ok(Reducts {
            sets: listed.then_some(sets),
            tally,
            method,
            lower_bound: Some(lower_bound),
            price,
            limits,
            origin,
        })
    }

    /// Runs one job on the whole table, and tells how it ended.
    pub(crate) fn discern(
        &self,
        config: &TestConfig,
        control: &Control,
        job: impl FnOnce(&Discerner, &Watch) -> Halt,
    ) -> Result<Origin> {
        let (notion, watch) = (config.notion_for(self)?, Watch::new(control));
        let outcome = Discerner::new(self, Row::all(self.rows()), notion, config, &watch).and_then(|d| job(&d, &watch));
        let test = TestConfig { notion: Some(notion), ..*config };
        Ok(Origin { schema: self.schema().clone(), test, ending: watch.finish(outcome)? })
    }
}
