//! The front of two costs, with a tree for each point.

use super::plans;
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::search::Fronts;
use crate::table::Table;
use crate::trees::{Cost, Front, Node, Outcome, Point, Tree, TreeConfig, errors};

impl Front {
    /// A record of the [`points`](Self::frame), and of how the call ended.
    pub fn info(&self) -> Frame {
        Frame::record().with("points", self.frame()).and(self.ending.record())
    }
}

impl Table {
    /// Finds the Pareto front of two costs. The `method` and the `cost` of the configuration are not read.
    ///
    /// The front of nodes and errors is over all trees within `max_depth`, which it needs. Any other is over the
    /// irreducible trees, within `max_depth` if that is set; a limit that is reached before it is known is an error.
    pub fn tree_front(&self, axes: [Cost; 2], config: &TreeConfig, control: &Control) -> Result<Front> {
        let watch = &Watch::new(control);
        if axes[0] == axes[1] {
            return Err(Error::Option("`axes` must be two different costs, such as `depth,nodes`".to_owned()));
        }
        if axes == [Cost::Nodes, Cost::Errors] {
            self.require_known_cells("trees")?;
            return errors::front(self, config, watch);
        }
        let (measures, mut lease, mut points) = (plans::measures(&axes, "axes")?, watch.lease(), Vec::new());
        let (subject, graph) = plans::graph(self, config, &mut lease, watch)?;
        let (config, ending) = (plans::tree_config(config, axes[1]), watch.finish(Ok(()))?);
        if let Some(graph) = &graph {
            let mut fronts = Fronts::of(graph, [measures[0], measures[1]], watch)?;
            for costs in fronts.points().to_vec() {
                watch.check()?;
                let nodes = if config.value_only {
                    Vec::new()
                } else {
                    plans::nodes(&subject, &fronts.plan(costs)?, axes[1]).0
                };
                lease.charge(size_of_val(&*nodes) + nodes.iter().map(Node::heap_bytes).sum::<usize>())?;
                let outcome = Outcome { cost: costs[1].into(), lower_bound: None, ending: ending.clone() };
                let tree = Tree::new(self.schema().clone(), &config, nodes, 0, outcome);
                points.push(Point { costs: costs.map(Into::into), tree });
            }
        }
        Ok(Front { axes, points, ending })
    }
}
