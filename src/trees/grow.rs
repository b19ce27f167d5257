//! Growing a tree from the root down, one query at a time. A [`Chooser`] says what each node asks.

use std::collections::BinaryHeap;

use num_bigint::BigUint;

use super::split::{Part, Shape, Split};
use super::{Branch, Cost, Leaves, Measures, Node, Query, Subject, TreeConfig};
use crate::control::{Halt, Lease, Watch, try_vec};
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

struct Grower<'a, C: Chooser> {
    subject: &'a Subject<'a>,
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
    /// The node of each subtable. Only the answers to hypotheses overlap, so without them it stays empty.
    known: foldhash::HashMap<Vec<Row>, usize>,
    buds: foldhash::HashMap<usize, Bud<C::Note>>,
    /// The urgency and the node of each bud.
    queue: BinaryHeap<(u64, std::cmp::Reverse<usize>)>,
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
        known: foldhash::HashMap::default(),
        buds: foldhash::HashMap::default(),
        queue: BinaryHeap::new(),
        spare_leaves: config.max_leaves.unwrap_or(usize::MAX) - 1,
        path_length: 0,
        depth: 0,
    };
    let outcome = grower.run(rows);
    // A shared node may be older than a parent, and a stop leaves the newest nodes with none.
    let in_order = !config.queries.asks_hypotheses();
    grower.nodes.truncate(grower.attached);
    let nodes = if in_order { grower.nodes } else { super::tree::root_first(grower.nodes, 0) };
    let cost = match config.cost {
        Cost::Depth if in_order => grower.depth.into(),
        Cost::Depth => Measures::of(&nodes).depth.into(),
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
        while let Some((_, std::cmp::Reverse(node))) = self.queue.pop() {
            let Bud { rows, depth, plan } = self.buds.remove(&node).expect("each node in the queue has a bud");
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
            if let Some(&known) = self.known.get(&rows) {
                return Ok(known);
            }
            self.lease.charge(
                2 * size_of_val(&*rows) + size_of::<Bud<C::Note>>() + 4 * self.subject.distinct.coded.width(),
            )?;
            self.known.try_reserve(1)?;
            self.known.insert(try_vec(rows.iter().copied())?, node);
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
        self.queue.push((urgency, std::cmp::Reverse(node)));
        self.buds.insert(node, Bud { rows, depth, plan });
        Ok(())
    }
}
