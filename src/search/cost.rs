//! Costs of trees, and what can be said of a state's least cost before searching it.

use super::space::{Part, Shape, Size};

/// Above every cost. Sums stop here, and two costs can be added without overflow.
pub(crate) const UNKNOWN: u128 = u128::MAX >> 1;

#[inline]
pub(super) fn add(a: u128, b: u128) -> u128 {
    (a + b).min(UNKNOWN)
}

/// A cost of trees: a value at a leaf, a value of a working node, and a way to join it with those of its children.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Depth,
    Nodes,
    Leaves,
    WorkingNodes,
    PathLength,
}

impl Measure {
    #[inline]
    pub(super) fn leaf(self) -> u128 {
        u128::from(matches!(self, Self::Nodes | Self::Leaves))
    }

    /// What a working node with this many rows adds to its joined children.
    #[inline]
    pub(super) fn own(self, rows: u32) -> u128 {
        match self {
            Self::Leaves => 0,
            Self::PathLength => rows.into(),
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn join(self, a: u128, b: u128) -> u128 {
        if self == Self::Depth { a.max(b) } else { add(a, b) }
    }

    /// The cost of a working node.
    #[inline]
    pub(super) fn node(self, rows: u32, children: impl IntoIterator<Item = u128>) -> u128 {
        add(self.own(rows), children.into_iter().fold(0, |joined, child| self.join(joined, child)))
    }

    /// Ranks the splits of a state; the least is the one that a greedy tree takes.
    #[inline]
    pub(super) fn rank(self, parts: &[Part]) -> (u64, u64) {
        let pairs = || parts.iter().map(|part| part.size.pairs);
        let (worst, total) = (pairs().max().unwrap_or(0), pairs().sum());
        match self {
            Self::Depth => (worst, total),
            Self::PathLength => (total, worst),
            // The Gini index. The bits of a positive float have its order.
            _ => {
                let gini = parts.iter().map(|part| part.size.pairs as i64 as f32 / part.size.rows as f32);
                (gini.sum::<f32>().to_bits().into(), worst)
            }
        }
    }
}

/// The hypotheses that a node may ask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hypotheses {
    None,
    Any,
    /// Only rows of the table.
    Proper,
}

/// What to minimise, and with which queries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub measure: Measure,
    pub attributes: bool,
    pub hypotheses: Hypotheses,
}

/// An interval that holds a least cost. Some tree costs no more than `upper`, unless that is [`UNKNOWN`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    pub lower: u128,
    pub upper: u128,
}

impl Bounds {
    #[inline]
    pub fn exactly(cost: u128) -> Self {
        Self { lower: cost, upper: cost }
    }

    #[inline]
    pub fn tighten(&mut self, other: Self) {
        *self = Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) };
    }
}

impl Task {
    #[inline]
    pub(super) fn is_depth(self) -> bool {
        self.measure == Measure::Depth
    }

    /// Whether no part of a state costs more than the state. Deleting rows also deletes proper hypotheses.
    #[inline]
    pub(super) fn is_monotone(self) -> bool {
        self.hypotheses != Hypotheses::Proper
    }

    /// Whether the bounds tell all that a parent with this budget needs. Any depth within the budget serves it, but a
    /// term of a sum must be exact.
    #[inline]
    pub(super) fn settles(self, bounds: Bounds, budget: u128) -> bool {
        bounds.lower > budget || bounds.upper <= if self.is_depth() { budget } else { bounds.lower }
    }

    /// The bounds that follow from a state's size and shape alone.
    #[inline]
    pub(super) fn prior(self, size: Size, shape: Shape) -> Bounds {
        if size.is_leaf() {
            return Bounds::exactly(self.measure.leaf());
        }
        let (rows, leaves) = (u64::from(size.rows), u64::from(size.decisions));
        // A hypothesis may have any number of answers.
        let arity = if self.hypotheses == Hypotheses::None { shape.arity as u64 } else { leaves };
        let working = || if leaves <= arity { 1 } else { (leaves - 1).div_ceil(arity - 1) };
        // The depth of the lowest tree with that many leaves, and how many it has room for.
        let lowest = || {
            let (mut depth, mut room) = (1, arity);
            while room < leaves {
                (depth, room) = (depth + 1, room * arity);
            }
            (depth, room)
        };
        // Every answer fixes an attribute and rules out a row.
        let deepest = (shape.width as u64).min(rows - 1);
        let (lower, upper) = match self.measure {
            Measure::Depth => (lowest().0, deepest),
            Measure::Nodes => (leaves + working(), 2 * rows - 1),
            Measure::Leaves => (leaves, rows),
            Measure::WorkingNodes => (working(), rows - 1),
            Measure::PathLength => {
                let (depth, room) = lowest();
                (leaves * depth - (room - leaves) / (arity - 1) + (rows - leaves), rows * deepest)
            }
        };
        Bounds { lower: lower.into(), upper: if self.attributes || self.is_depth() { upper.into() } else { UNKNOWN } }
    }
}
