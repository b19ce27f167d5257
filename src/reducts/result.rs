//! What the calls of this module return.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{Method, TestConfig};
use crate::control::Ending;
use crate::cover::costs::Weights;
use crate::cover::{Sets, Tally};
use crate::frame::{Frame, Series};
use crate::table::{Attribute, Schema};

/// What a result was made from and with.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub schema: Arc<Schema>,
    /// Its notion is the one that was used.
    pub test: TestConfig,
    pub ending: Ending,
}

impl Origin {
    pub fn record(&self) -> Frame {
        Frame::record()
            .with("notion", self.test.notion.map(|notion| notion.name()))
            .with("alpha", self.test.alpha.to_f64())
            .with("partial_tests", self.test.partial)
            .with("target", Series::texts([self.test.target.and_then(|target| self.schema.decisions.label(target))]))
            .with("weighted", self.test.weights.is_some())
            .and(self.ending.record())
            .and(self.schema.record())
    }

    /// A cell that lists attributes by name.
    pub fn names(&self, attributes: &[Attribute]) -> Series {
        Series::lists([attributes.iter().map(|&attribute| &self.schema[attribute].name)])
    }
}

/// The attributes that every reduct has. If the call was stopped, they are those that had been proven so far.
#[derive(Clone, Debug)]
pub struct Core {
    pub(super) attributes: Vec<Attribute>,
    pub(super) origin: Origin,
}

impl Core {
    /// The attributes, ascending.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// Their names.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.attributes.iter().map(|&attribute| self.origin.schema[attribute].name.as_str())
    }

    /// How the call ended.
    pub fn ending(&self) -> &Ending {
        &self.origin.ending
    }

    /// A record of the `core`, as names, and of how it was made.
    pub fn frame(&self) -> Frame {
        Frame::record().with("core", self.origin.names(&self.attributes)).and(self.origin.record())
    }
}

/// Whether a set of attributes is a test, and whether it is a reduct.
#[derive(Clone, Debug)]
pub struct Check {
    /// Whether the set is a test.
    pub is_test: bool,
    /// If it is a test, the attributes of it that could each be left out, ascending.
    pub superfluous: Vec<Attribute>,
    pub(super) origin: Origin,
}

impl Check {
    /// Whether the set is a test from which nothing can be left out.
    pub fn is_reduct(&self) -> bool {
        self.is_test && self.superfluous.is_empty()
    }

    /// A record of `test`, `reduct` and `superfluous`, and of how they were judged.
    pub fn frame(&self) -> Frame {
        Frame::record()
            .with("test", self.is_test)
            .with("reduct", self.is_reduct())
            .with("superfluous", self.origin.names(&self.superfluous))
            .and(self.origin.record())
    }
}

/// One set of attributes, in ascending order.
#[derive(Clone, Copy, Debug)]
pub struct Reduct<'a> {
    pub(super) indices: &'a [u32],
    pub(super) schema: &'a Schema,
}

impl<'a> Reduct<'a> {
    /// The attributes.
    pub fn attributes(self) -> impl ExactSizeIterator<Item = Attribute> + Clone + use<'a> {
        self.indices.iter().copied().map(Attribute)
    }

    /// The attributes as plain numbers.
    pub fn indices(self) -> &'a [u32] {
        self.indices
    }

    /// Their names.
    pub fn names(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.attributes().map(move |attribute| self.schema[attribute].name.as_str())
    }
}

/// What reducts cost, if their attributes were given costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Price {
    /// Of each reduct that was found, if any was.
    cost: Option<f64>,
    lower_bound: f64,
}

impl Price {
    /// The reducts of a tally all weigh the same, so their weight is its mean, whether or not they were listed.
    pub fn of(tally: &Tally, weights: &Weights, least: u64) -> Self {
        let all: BigUint = tally.holding.iter().enumerate().map(|(index, count)| count * weights.of(index)).sum();
        let each = Some(tally.total()).filter(|count| !count.is_zero()).and_then(|count| (all / count).to_u64());
        Self { cost: each.map(|weight| weights.cost(weight)), lower_bound: weights.cost(least) }
    }
}

/// Reducts of a table, or its minimal clauses. A complete list is in order of length, and then of attributes.
#[derive(Clone, Debug)]
pub struct Reducts {
    pub(crate) sets: Option<Sets>,
    pub(crate) tally: Tally,
    /// `None` for clauses.
    pub(super) method: Option<Method>,
    pub(super) lower_bound: Option<usize>,
    pub(super) price: Option<Price>,
    pub(super) limits: (Option<usize>, Option<u64>),
    pub(super) origin: Origin,
}

impl Reducts {
    /// The number that were found, listed or not.
    pub fn count(&self) -> BigUint {
        self.tally.total()
    }

    /// Whether they were kept, and not only counted or streamed.
    pub fn is_listed(&self) -> bool {
        self.sets.is_some()
    }

    /// Whether these are clauses, and not reducts.
    pub fn are_clauses(&self) -> bool {
        self.method.is_none()
    }

    /// The number that are listed.
    pub fn len(&self) -> usize {
        self.sets.as_ref().map_or(0, Sets::len)
    }

    /// Whether none is listed.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The one at a position in the list.
    pub fn get(&self, index: usize) -> Option<Reduct<'_>> {
        Some(Reduct { indices: self.sets.as_ref()?.get(index)?, schema: self.schema() })
    }

    /// The list.
    pub fn iter(&self) -> impl Iterator<Item = Reduct<'_>> + Clone {
        self.sets.iter().flat_map(Sets::iter).map(|indices| Reduct { indices, schema: self.schema() })
    }

    /// The number of listed ones of some length, and their attributes as a matrix with one in each row.
    pub fn of_length(&self, length: usize) -> (usize, &[u32]) {
        self.sets.as_ref().map_or((0, &[]), |sets| sets.of_size(length))
    }

    /// Each length that occurs, ascending, and how many have it.
    pub fn lengths(&self) -> impl Iterator<Item = (usize, &BigUint)> + Clone {
        self.tally.sizes.iter().enumerate().filter(|(_, count)| !count.is_zero())
    }

    /// How many hold this attribute.
    pub fn occurrences(&self, attribute: Attribute) -> &BigUint {
        &self.tally.holding[attribute.index()]
    }

    /// What the length of a shortest reduct is proven to be at least. `None` for clauses.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// What each of the reducts costs, if attributes were given costs.
    pub fn cost(&self) -> Option<f64> {
        self.price?.cost
    }

    /// What the cheapest reduct is proven to cost at least, if attributes were given costs.
    pub fn cost_lower_bound(&self) -> Option<f64> {
        Some(self.price?.lower_bound)
    }

    /// The attributes of the table.
    pub fn schema(&self) -> &Schema {
        &self.origin.schema
    }

    /// How the call ended.
    pub fn ending(&self) -> &Ending {
        &self.origin.ending
    }

    /// A record of the `count`, the `lengths` (a table of `length` and `count`), the `frequency` (a table of
    /// `attribute` and `count`), the bounds on the length of a shortest reduct, their `cost` and the
    /// `cost_lower_bound`, and how they were found.
    pub fn info(&self) -> Frame {
        let lengths = Frame::table()
            .with("length", Series::sizes(self.lengths().map(|(length, _)| length)))
            .with("count", Series::Counts(self.lengths().map(|(_, count)| count.clone()).collect()));
        let frequency = Frame::table()
            .with("attribute", Series::texts(self.schema().names().map(Some)))
            .with("count", Series::Counts(self.tally.holding.clone()));
        Frame::record()
            .with("count", self.count())
            .with("lengths", lengths)
            .with("frequency", frequency)
            .with("method", self.method.map_or("clauses", Method::name))
            .with("lower_bound", self.lower_bound)
            .with("upper_bound", self.method.and(self.lengths().next()).map(|(length, _)| length))
            .with("cost", self.cost())
            .with("cost_lower_bound", self.cost_lower_bound())
            .with("max_length", self.limits.0)
            .with("max_count", self.limits.1.map(|most| most as usize))
            .and(self.origin.record())
    }
}
