//! Growing a tree from the root down, one query at a time. A [`Chooser`] says what each node asks.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::order::Order;
use super::split::{Part, Shape, Split};
use super::{Branch, Cost, Leaves, Measures, Node, Query, Subject, TreeConfig};
use crate::control::{Halt, Lease, Watch, try_vec};
use crate::error::Stop;
use crate::table::{Attribute, Condition, Row, Test, Value};

/// What a node is to ask.
pub(super) enum Question {
    Split(Split),
    Hypothesis(Box<[Value]>),
}

/// A chooser's answer for one node.
pub(super) struct Plan<Note> {
    pub question: Question,
    /// How much it helps, which decides what is split first when leaves are limited.
    pub gain: f64,
    /// What the chooser wants to know when it comes to the node's children.
    pub note: Note,
}

/// A way to choose queries.
pub(super) trait Chooser {
    type Note: Clone;

    /// What to ask of distinct rows that are not settled, with at most `branches` answers; `None` makes them a leaf.
    /// The query must leave fewer rows on each branch.
    fn choose(&mut self, rows: &[Row], parent: Option<&Self::Note>, branches: usize) -> Halt<Option<Plan<Self::Note>>>;
}

/// A tree as it was grown.
pub(crate) struct Grown {
    /// Root first, and each before its children.
    pub nodes: Vec<Node>,
    /// In the measure that the configuration names.
    pub cost: BigUint,
    /// The limit, if one left some leaves unfinished.
    pub outcome: Halt,
}

/// A leaf that is still to be split.
struct Bud<Note> {
    rows: Vec<Row>,
    depth: usize,
    plan: Plan<Note>,
}

/// The node of each subtable.
#[derive(Default)]
struct Known {
    rows: Vec<Row>,
    /// The hash of a subtable, its part of `rows`, and its node.
    nodes: HashTable<(u64, Range<usize>, usize)>,
}

impl Known {
    /// The node that these rows have. If they have none, they get `new`.
    fn node(&mut self, rows: &[Row], new: usize, lease: &mut Lease) -> Halt<usize> {
        let hash = foldhash::fast::FixedState::default().hash_one(rows);
        if let Some(known) = self.nodes.find(hash, |known| known.0 == hash && self.rows[known.1.clone()] == *rows) {
            return Ok(known.2);
        }
        lease.reserve(&mut self.rows, rows.len())?;
        self.nodes.try_reserve(1, |known| known.0).map_err(|_| Stop::Memory)?;
        self.nodes.insert_unique(hash, (hash, self.rows.len()..self.rows.len() + rows.len(), new), |known| known.0);
        self.rows.extend_from_slice(rows);
        Ok(new)
    }
}

struct Grower<'a, C: Chooser> {
    subject: &'a Subject,
    config: &'a TreeConfig,
    watch: &'a Watch,
    lease: Lease<'a>,
    chooser: C,
    leaves: Leaves<'a>,
    /// A node with at most this many pairs of rows with different decisions is a leaf.
    settled: u64,
    one_valued: bool,
    nodes: Vec<Node>,
    /// How many of the nodes the root reaches.
    attached: usize,
    /// Only the answers to hypotheses overlap, so without them it stays empty.
    known: Known,
    /// Kept about in the order of their making, in which a stop frees them several times faster than in any other.
    buds: Vec<Option<Bud<C::Note>>>,
    vacant: Vec<usize>,
    /// The urgency, the node and the place of each bud.
    queue: BinaryHeap<(u64, std::cmp::Reverse<usize>, usize)>,
    spare_leaves: usize,
    path_length: u128,
    /// The depth of the tree, unless nodes are shared.
    depth: usize,
}

/// Grows the tree of a chooser. It fails only if there is no memory for the root.
pub(super) fn grow<C: Chooser>(subject: &Subject, config: &TreeConfig, chooser: C, watch: &Watch) -> Halt<Grown> {
    let rows = try_vec(Row::all(subject.distinct.len()))?;
    let mut leaves = subject.leaves();
    let mut grower = Grower {
        subject,
        config,
        watch,
        lease: watch.lease(),
        chooser,
        settled: subject.settled(config.alpha),
        one_valued: subject.goal.is_one_valued(),
        nodes: vec![leaves.of(&rows)],
        attached: 1,
        leaves,
        known: Known::default(),
        buds: Vec::new(),
        vacant: Vec::new(),
        queue: BinaryHeap::new(),
        spare_leaves: config.max_leaves.unwrap_or(usize::MAX) - 1,
        path_length: 0,
        depth: 0,
    };
    let outcome = grower.run(rows);
    // A shared node may be older than a parent, and a stop leaves the newest nodes with none.
    let in_order = !config.queries.asks_hypotheses();
    grower.nodes.truncate(grower.attached);
    let nodes = if in_order { grower.nodes } else { Order::by_rows(&grower.nodes).arrange(grower.nodes) };
    let cost = match config.cost {
        Cost::Depth if in_order => grower.depth.into(),
        Cost::Depth => Measures::depth_of(&nodes).into(),
        Cost::Nodes => Measures::of(&nodes).nodes,
        Cost::Leaves => Measures::of(&nodes).leaves,
        Cost::WorkingNodes => Measures::of(&nodes).working_nodes,
        Cost::PathLength => grower.path_length.into(),
        Cost::Errors => nodes.iter().filter(|node| node.is_leaf()).map(Node::errors).sum::<usize>().into(),
    };
    Ok(Grown { nodes, cost, outcome })
}

impl<C: Chooser> Grower<'_, C> {
    fn run(&mut self, rows: Vec<Row>) -> Halt {
        let mut meter = self.watch.meter();
        self.watch.check()?;
        self.consider(0, rows, 0, None)?;
        while let Some((_, std::cmp::Reverse(node), place)) = self.queue.pop() {
            let Bud { rows, depth, plan } = self.buds[place].take().expect("each node in the queue has a bud");
            self.vacant.push(place);
            let (query, parts) = self.parts(plan.question, &rows)?;
            if self.config.max_leaves.is_some() {
                let Some(spare) = self.spare_leaves.checked_sub(parts.len() - 1) else {
                    self.consider(node, rows, depth, None)?;
                    continue;
                };
                self.spare_leaves = spare;
            }
            let mut branches = Vec::with_capacity(parts.len());
            for (branch, part) in parts {
                meter.spend(200 + 10 * part.len())?;
                branches.push(Branch { node: self.child(part, depth + 1, &plan.note)?, ..branch });
            }
            self.lease.charge(size_of_val(&*branches))?;
            self.nodes[node].ask(query, branches);
            self.attached = self.nodes.len();
            self.depth = self.depth.max(depth + 1);
            self.path_length += rows.len() as u128;
        }
        Ok(())
    }

    fn parts(&self, question: Question, rows: &[Row]) -> Halt<(Query, Vec<Part>)> {
        let coded = &self.subject.distinct.coded;
        let values = match question {
            Question::Split(split) => return Ok((Query::Attribute(split.attribute), split.divide(coded, rows)?)),
            Question::Hypothesis(values) => values,
        };
        let mut meter = self.watch.meter();
        let (mut parts, mut equal) = (Vec::new(), rows.to_vec());
        for (attribute, &value) in Attribute::all(values.len()).zip(&values) {
            meter.spend(10 * rows.len())?;
            let named = Some(Condition { attribute, test: Test::Is(value) });
            let answers = Split { attribute, shape: Shape::Each }.divide(coded, rows)?;
            parts.extend(answers.into_iter().filter(|(branch, _)| branch.condition != named));
            equal.retain(|&row| coded[attribute].get(row) == value);
        }
        if !equal.is_empty() {
            parts.insert(0, (Branch::confirmed(0), equal));
        }
        Ok((Query::Hypothesis(values), parts))
    }

    /// The node of some rows, which is made unless they have one.
    fn child(&mut self, rows: Vec<Row>, depth: usize, parent: &C::Note) -> Halt<usize> {
        let node = self.nodes.len();
        if self.config.queries.asks_hypotheses() {
            let known = self.known.node(&rows, node, &mut self.lease)?;
            if known != node {
                return Ok(known);
            }
            self.lease.charge(
                size_of_val(&*rows) + 2 * size_of::<Bud<C::Note>>() + 4 * self.subject.distinct.coded.width(),
            )?;
        }
        let leaf = self.leaves.of(&rows);
        self.lease.charge(leaf.heap_bytes())?;
        self.lease.reserve(&mut self.nodes, 1)?;
        self.nodes.push(leaf);
        self.consider(node, rows, depth, Some(parent))?;
        Ok(node)
    }

    fn has_common_answer(&self, rows: &[Row]) -> bool {
        let goal = &self.subject.goal;
        let alike = rows.iter().all(|row| goal.classes[row.index()] == goal.classes[rows[0].index()]);
        alike || (!self.one_valued && goal.common(rows).is_some())
    }

    /// Queues a leaf if it is to be split.
    fn consider(&mut self, node: usize, rows: Vec<Row>, depth: usize, parent: Option<&C::Note>) -> Halt {
        if self.spare_leaves == 0
            || self.config.max_depth.is_some_and(|most| depth >= most)
            || self.has_common_answer(&rows)
            || (self.settled > 0 && self.subject.pairs(&rows) <= self.settled)
        {
            return Ok(());
        }
        let Some(plan) = self.chooser.choose(&rows, parent, self.spare_leaves + 1)? else { return Ok(()) };
        // Large nodes go first, so that a time limit leaves an even tree. Small ones go depth first, which keeps their
        // cells in the processor's cache.
        let urgency = match self.config.max_leaves {
            Some(_) => plan.gain.max(0.0).to_bits(),
            None if rows.len() > self.subject.distinct.len() / 64 => (1 << 32) + rows.len() as u64,
            None => depth as u64,
        };
        self.queue.try_reserve(1)?;
        self.buds.try_reserve(1)?;
        let place = self.vacant.pop().unwrap_or(self.buds.len());
        self.buds.resize_with(self.buds.len().max(place + 1), || None);
        self.buds[place] = Some(Bud { rows, depth, plan });
        self.queue.push((urgency, std::cmp::Reverse(node), place));
        Ok(())
    }
}
