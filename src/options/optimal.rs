//! The options of counting trees, and of fronts.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::trees::{Cost, FamilyConfig};

const COSTS_TYPE: Type = Type::List(&Type::Choice(Cost::NAMES));

options! {
    /// The costs to minimise, each among the trees that are optimal by those before it.
    COSTS = "costs", COSTS_TYPE, default "none, which keeps all irreducible trees", for &["count"];
    /// Keeps only the trees whose every subtree is optimal, which leaves out some trees of least depth.
    SEQUENTIAL = "sequential", Type::Flag, default "false", for &["count"];
    /// The two costs of a front. `nodes,errors` needs `max-depth`.
    AXES = "axes", COSTS_TYPE, default "depth,nodes", for &["front"];
}

impl Options {
    /// Which trees to count.
    pub fn family_config(&self) -> Result<FamilyConfig> {
        let (costs, sequential) = (self.items(&COSTS, Cost::named)?, self.flag(&SEQUENTIAL)?);
        Ok(FamilyConfig { costs, sequential, tree: self.tree_config()? })
    }

    /// The two costs of a front.
    pub fn axes(&self) -> Result<[Cost; 2]> {
        match self.items(&AXES, Cost::named)?[..] {
            [] => Ok([Cost::Depth, Cost::Nodes]),
            [first, second] => Ok([first, second]),
            _ => Err(Error::Option("`axes` must be two costs, such as `depth,nodes`".to_owned())),
        }
    }
}
