//! The trade-off between two costs.

use num_bigint::BigUint;

use super::{Cost, Tree};
use crate::control::Ending;
use crate::frame::{Frame, Series};

/// One point of a [`Front`].
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// Its two costs.
    pub costs: [BigUint; 2],
    /// A tree that has them.
    pub tree: Tree,
}

/// A Pareto front: the pairs of costs that no tree improves in one without worsening the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Front {
    /// The two costs.
    pub axes: [Cost; 2],
    /// The points, by ascending first cost and so by descending second.
    pub points: Vec<Point>,
    /// Whether a limit cut the work short. A partial front may lack points, or hold some that other trees beat.
    pub ending: Ending,
}

impl Front {
    /// A table with a row for each point, and a column named after each cost.
    pub fn frame(&self) -> Frame {
        let column = |axis: usize| Series::Counts(self.points.iter().map(|point| point.costs[axis].clone()).collect());
        Frame::table().with(self.axes[0].name(), column(0)).with(self.axes[1].name(), column(1))
    }
}
