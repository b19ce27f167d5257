//! All the trees that are optimal by one cost after another: counted, and numbered.

use num_bigint::BigUint;

use super::plans;
use crate::control::{Control, Ending, Watch};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::search::{Graph, Measure};
use crate::table::{Conflicts, Table};
use crate::trees::{Cost, Outcome, Subject, Tree, TreeConfig};

/// Which trees belong to a [`Family`]. The default is all irreducible trees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FamilyConfig {
    /// The costs to minimise, each among the trees that are optimal by those before it.
    pub costs: Vec<Cost>,
    /// Keeps only the trees whose every subtree is optimal. That changes nothing for the costs that are sums, but
    /// drops some trees of least depth, and with them perhaps the best by the next cost.
    pub sequential: bool,
    /// What a tree is: `conflicts`, `alpha` and `inhibitory`. Its `max_depth` leaves out the deeper trees before any
    /// cost applies. Its `method` and `cost` are not read.
    pub tree: TreeConfig,
}

/// A set of irreducible trees for one table, numbered from 0. It is immutable.
#[derive(Clone, Debug)]
pub struct Family {
    config: FamilyConfig,
    subject: Subject,
    /// `None` if no tree is within the depth.
    graph: Option<Graph>,
    counts: Vec<BigUint>,
    least: Vec<u64>,
    ending: Ending,
}

impl Table {
    /// Finds all optimal trees, or all irreducible ones. A limit that is reached first is an error.
    ///
    /// ```
    /// use reducta::Control;
    /// use reducta::problems::Problem;
    /// use reducta::trees::{Cost, FamilyConfig};
    ///
    /// let table = Problem::Sorting(3).table(&Control::default())?;
    /// let config = FamilyConfig { costs: vec![Cost::Depth], ..FamilyConfig::default() };
    /// let family = table.tree_family(&config, &Control::default())?;
    /// assert_eq!(family.count(), &12u8.into());
    /// assert!(family.iter().all(|tree| tree.cost() == &3u8.into()));
    /// # Ok::<(), reducta::Error>(())
    /// ```
    pub fn tree_family(&self, config: &FamilyConfig, control: &Control) -> Result<Family> {
        let (measures, watch) = (plans::measures(&config.costs, "costs")?, &Watch::new(control));
        let (mut lease, mut least, mut counts) = (watch.lease(), Vec::new(), vec![BigUint::ZERO]);
        let (subject, mut graph) = plans::graph(self, &config.tree, &mut lease, watch)?;
        if let Some(graph) = &mut graph {
            for measure in measures {
                if measure == Measure::Depth && !config.sequential {
                    let depth = graph.least_depth(watch)?;
                    graph.keep_within(depth, &mut lease, watch)?;
                    least.push(depth);
                } else {
                    least.push(graph.keep_least(measure, &mut lease, watch)?);
                }
            }
            watch.phase("counting");
            counts = graph.counts(&mut lease, watch)?;
        }
        let ending = watch.finish(Ok(()))?;
        Ok(Family { config: config.clone(), subject, graph, counts, least, ending })
    }
}

impl Family {
    /// The number of trees. Trees that differ only in what their leaves say count as one.
    pub fn count(&self) -> &BigUint {
        self.counts.last().expect("the root has a count")
    }

    /// What every tree costs, for each of [`FamilyConfig::costs`]; nothing if there are no trees.
    pub fn costs(&self) -> &[u64] {
        &self.least
    }

    /// The tree with this number. It reports the first of the costs, or else its depth.
    pub fn tree(&self, number: &BigUint) -> Result<Tree> {
        let graph = self.graph.as_ref().filter(|_| number < self.count()).ok_or_else(|| {
            Error::Argument(format!("there is no tree {number}: there are {}, counted from 0", self.count()))
        })?;
        let config = plans::tree_config(&self.config.tree, self.config.costs.first().copied().unwrap_or_default());
        let (nodes, cost) = plans::nodes(&self.subject, &graph.plan(&self.counts, number.clone()), config.cost);
        // Within a depth, the least cost may be above that of all trees.
        let least = self.least.first().filter(|_| self.config.tree.max_depth.is_none());
        let lower_bound = least.map(|&least| least.into());
        let outcome = Outcome { cost: cost.into(), lower_bound, ending: self.ending.clone() };
        Ok(Tree::new(self.subject.table.schema().clone(), &config, nodes, 0, outcome))
    }

    /// Reads the number of a tree from decimal text.
    pub fn parse_number(text: &str) -> Result<BigUint> {
        text.parse().map_err(|_| Error::Argument(format!("`{text}` is not the number of a tree, such as 0")))
    }

    /// The trees in order of their numbers, each made when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Tree> {
        let numbers = std::iter::successors(Some(BigUint::ZERO), |number| Some(number + 1u8));
        numbers.map_while(|number| self.tree(&number).ok())
    }

    /// A record of `count`, of `costs`, a table of each `measure` and its least `cost`, and of the settings.
    pub fn info(&self) -> Frame {
        let FamilyConfig { costs, sequential, tree } = &self.config;
        let costs = Frame::table()
            .with("measure", Series::texts(costs.iter().take(self.least.len()).map(|cost| Some(cost.name()))))
            .with("cost", Series::Counts(self.least.iter().map(|&cost| cost.into()).collect()));
        Frame::record()
            .with("count", self.count().clone())
            .with("costs", costs)
            .with("sequential", *sequential)
            .with("max_depth", tree.max_depth)
            .with("conflicts", tree.conflicts.map(Conflicts::name))
            .with("alpha", tree.alpha.to_f64())
            .with("inhibitory", tree.inhibitory)
            .and(self.ending.record())
            .and(self.subject.table.schema().record())
    }
}
