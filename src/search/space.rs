//! What the search needs to know of a set of states.

use std::ops::Range;

use crate::control::{Halt, Lease, Meter};
use crate::table::{Attribute, Value};

/// How large and how mixed a state is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub rows: u32,
    /// A tree for the state has at least this many leaves.
    pub decisions: u32,
    /// Its pairs of rows with different answers, or 0 if it is a leaf.
    pub pairs: u64,
}

impl Size {
    #[inline]
    pub fn is_leaf(self) -> bool {
        self.pairs == 0
    }
}

/// How far a state can be divided, at most.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// The attributes that vary.
    pub width: usize,
    /// The values of one attribute.
    pub arity: usize,
}

/// The rows of a state that have one value of one attribute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// The index of its [`Split`].
    pub split: u32,
    pub value: Value,
    pub size: Size,
}

/// An attribute that varies in a state.
#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub attribute: Attribute,
    /// Its nonempty parts, by ascending value.
    pub parts: Range<usize>,
}

/// Every way to divide one state, by ascending attribute.
#[derive(Debug, Default)]
pub(crate) struct Division {
    pub splits: Vec<Split>,
    pub parts: Vec<Part>,
}

impl Division {
    pub fn clear(&mut self) {
        self.splits.clear();
        self.parts.clear();
    }

    /// Adds a part to the split that [`close`](Self::close) will end.
    #[inline]
    pub fn push(&mut self, value: Value, size: Size) {
        self.parts.push(Part { split: self.splits.len() as u32, value, size });
    }

    /// Ends the parts of an attribute. One with a single part divides nothing, and is dropped.
    #[inline]
    pub fn close(&mut self, attribute: Attribute) {
        let start = self.splits.last().map_or(0, |split| split.parts.end);
        if self.parts.len() - start > 1 {
            self.splits.push(Split { attribute, parts: start..self.parts.len() });
        } else {
            self.parts.truncate(start);
        }
    }

    /// The attribute and the value that select a part.
    #[inline]
    pub fn condition(&self, part: usize) -> (Attribute, Value) {
        (self.splits[self.parts[part].split as usize].attribute, self.parts[part].value)
    }

    /// The shape of any of the parts.
    pub fn shape_of_parts(&self) -> Shape {
        let arity = self.splits.iter().map(|split| split.parts.len()).max().unwrap_or(0);
        Shape { width: self.splits.len().saturating_sub(1), arity }
    }
}

/// The separable subtables of one decision table, however they are stored. The calls that take a [`Division`] need
/// the one that [`divide`](Self::divide) made of the same state.
pub(crate) trait Space: Sync {
    /// A subtable. Its buffers are used again and again.
    type State: Default;
    /// The working space of one thread.
    type Scratch;

    fn scratch(&self, lease: &mut Lease) -> Halt<Self::Scratch>;

    /// The size and the shape of the whole table.
    fn outline(&self) -> (Size, Shape);

    /// Makes `state` the whole table.
    fn whole(&self, state: &mut Self::State);

    /// The length of a key.
    fn words(&self) -> usize;

    /// Writes a key that the state shares only with states of the same costs.
    fn key(&self, state: &Self::State, key: &mut [u64]);

    /// Writes a key that the state shares with no other.
    fn identity(&self, state: &Self::State, key: &mut [u64]) {
        self.key(state, key);
    }

    /// Writes the [`key`](Self::key) of each part of one split. Those of leaves may be left out.
    fn keys(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
        division: &Division,
        split: usize,
        keys: &mut [u64],
    );

    /// Finds the splits and the parts of a state. The meter is for states that take long.
    fn divide(
        &self,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        division: &mut Division,
        meter: Option<&mut Meter>,
    ) -> Halt;

    /// Makes `child` one part of the state.
    fn narrow(
        &self,
        state: &mut Self::State,
        scratch: &mut Self::Scratch,
        division: &Division,
        part: usize,
        child: &mut Self::State,
    );

    /// Makes `child` the row that lies in the `named` part of every split. There must be one.
    fn single(&self, state: &Self::State, division: &Division, named: &[usize], child: &mut Self::State);

    /// Finds a row whose parts weigh the most together, and writes its part of each split.
    fn heaviest_row(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
        division: &Division,
        weights: &[u128],
        named: &mut [usize],
        meter: Option<&mut Meter>,
    ) -> Halt;

    /// The number of rows all of whose parts are allowed.
    fn count_rows(
        &self,
        state: &Self::State,
        scratch: &mut Self::Scratch,
        division: &Division,
        allowed: &[bool],
    ) -> u64;

    /// About how many steps it takes to handle one split of the state.
    fn effort(&self, state: &Self::State) -> usize;

    /// The memory that the state holds.
    fn heap_bytes(&self, state: &Self::State) -> usize;
}
