//! The graph of all separable subtables, whose ways to choose a bundle at each node are the irreducible trees.
//!
//! Optimising a cost gives another such graph, which has only the optimal trees; so costs can follow one another, and
//! whatever is left can be counted and numbered. See AbouEisha, Amin, Chikalov, Hussain and Moshkov, *Extensions of
//! Dynamic Programming for Combinatorial Optimization and Data Mining*, 2019.

use std::ops::Range;

use num_bigint::BigUint;

use super::cost::Measure;
use super::space::{Division, Space};
use super::store::Store;
use crate::control::{Halt, Lease, Watch};
use crate::error::Stop;
use crate::table::Attribute;

/// A tree: the attribute of each node, or none for a leaf. A node comes before its subtrees, which are in order of
/// value.
pub(crate) type Plan = Vec<Option<Attribute>>;

/// The node that stands for every leaf.
pub(super) const LEAF: usize = 0;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    rows: u32,
    /// Where its bundles end.
    end: u32,
}

/// An attribute and an edge for each of its values.
#[derive(Clone, Copy, Debug)]
struct Bundle {
    attribute: Attribute,
    /// Where its children end.
    end: u32,
}

/// Nodes come after their children, so the root is the last.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    nodes: Vec<Vertex>,
    bundles: Vec<Bundle>,
    children: Vec<u32>,
}

/// A state whose parts are being added.
#[derive(Default)]
struct Open<State> {
    state: State,
    rows: u32,
    division: Division,
    /// The node of each part of the splits begun so far; `None` if it has to be added.
    nodes: Vec<Option<u32>>,
    /// The parts before this one have their nodes.
    next: usize,
}

fn index(len: usize) -> Halt<u32> {
    u32::try_from(len).map_err(|_| Stop::Memory)
}

impl Graph {
    fn leaf() -> Self {
        let (nodes, bundles) = (vec![Vertex { rows: 0, end: 1 }], vec![Bundle { attribute: Attribute(0), end: 0 }]);
        Self { nodes, bundles, children: Vec::new() }
    }

    fn add_bundle(
        &mut self,
        attribute: Attribute,
        children: impl ExactSizeIterator<Item = u32>,
        lease: &mut Lease,
    ) -> Halt {
        lease.reserve(&mut self.children, children.len())?;
        lease.reserve(&mut self.bundles, 1)?;
        self.children.extend(children);
        self.bundles.push(Bundle { attribute, end: index(self.children.len())? });
        Ok(())
    }

    /// Adds a node with the bundles added since the last one.
    fn add_node(&mut self, rows: u32, lease: &mut Lease) -> Halt<u32> {
        lease.reserve(&mut self.nodes, 1)?;
        self.nodes.push(Vertex { rows, end: index(self.bundles.len())? });
        index(self.nodes.len() - 1)
    }

    /// The graph of all irreducible trees. Its memory is charged to `lease`.
    pub fn of<S: Space>(space: &S, lease: &mut Lease, watch: &Watch) -> Halt<Self> {
        let (mut graph, words, whole) = (Self::leaf(), space.words(), space.outline().0);
        if whole.is_leaf() {
            return Ok(graph);
        }
        let (known, mut meter, mut working) = (Store::new(words, 1, watch), watch.meter(), watch.lease());
        let (mut scratch, mut keys) = (space.scratch(&mut working)?, vec![0; words]);
        // The entries past `depth` only keep their buffers.
        let (mut path, mut depth) = (vec![Open::<S::State> { rows: whole.rows, ..Open::default() }], 0);
        space.whole(&mut path[0].state);
        let mut entered = true;
        loop {
            let grown = path.len() == depth + 1;
            path.extend(grown.then(Open::default));
            let [open, below, ..] = &mut path[depth..] else { unreachable!("there is a spare entry") };
            if std::mem::take(&mut entered) {
                space.divide(&mut open.state, &mut scratch, &mut open.division, Some(&mut meter))?;
                working.charge(if grown {
                    space.heap_bytes(&open.state) + 64 * open.division.parts.len()
                } else {
                    0
                })?;
                open.nodes.clear();
                open.next = 0;
            }
            let Open { state, division, nodes, next, .. } = open;
            while !entered && *next < division.parts.len() {
                if *next == nodes.len() {
                    let split = division.parts[*next].split as usize;
                    let parts = &division.parts[division.splits[split].parts.clone()];
                    keys.resize(parts.len() * words, 0);
                    space.keys(state, &mut scratch, division, split, &mut keys);
                    nodes.extend(parts.iter().zip(keys.chunks(words)).map(|(part, key)| match part.size.is_leaf() {
                        true => Some(LEAF as u32),
                        false => known.get(key, |node| node[0] as u32),
                    }));
                    meter.spend(2 * space.effort(state) + 50 * parts.len())?;
                }
                if nodes[*next].is_none() {
                    space.narrow(state, &mut scratch, division, *next, &mut below.state);
                    (below.rows, entered) = (division.parts[*next].size.rows, true);
                }
                *next += 1;
            }
            if entered {
                depth += 1;
                continue;
            }
            for split in &division.splits {
                let children = nodes[split.parts.clone()].iter().map(|node| node.expect("all parts are done"));
                graph.add_bundle(split.attribute, children, lease)?;
            }
            let node = graph.add_node(open.rows, lease)?;
            space.key(&open.state, &mut keys[..words]);
            known.update(&keys[..words], |value| value[0] = node.into())?;
            let Some(above) = depth.checked_sub(1) else { return Ok(graph) };
            let parent = &mut path[above];
            (parent.nodes[parent.next - 1], depth) = (Some(node), above);
        }
    }

    /// The number of nodes, the one for the leaves included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(super) fn rows(&self, node: usize) -> u32 {
        self.nodes[node].rows
    }

    /// The bundles of a node that is no leaf.
    pub(super) fn bundles(&self, node: usize) -> Range<usize> {
        self.nodes[node - 1].end as usize..self.nodes[node].end as usize
    }

    pub(super) fn attribute(&self, bundle: usize) -> Attribute {
        self.bundles[bundle].attribute
    }

    pub(super) fn children(&self, bundle: usize) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator {
        self.children[self.bundles[bundle - 1].end as usize..self.bundles[bundle].end as usize]
            .iter()
            .map(|&c| c as usize)
    }

    /// About the steps that it takes to read a node's bundles.
    fn effort(&self, node: usize) -> usize {
        let bundles = self.bundles(node);
        10 * (self.bundles[bundles.end - 1].end - self.bundles[bundles.start - 1].end) as usize
    }

    fn heap_bytes(&self) -> usize {
        8 * (self.nodes.capacity() + self.bundles.capacity()) + 4 * self.children.capacity()
    }

    fn bundle_cost(&self, node: usize, bundle: usize, measure: Measure, costs: &[u64]) -> u64 {
        measure.node(self.rows(node), self.children(bundle).map(|child| costs[child].into())) as u64
    }

    /// The least cost of each node, or with `u64::max` the greatest.
    fn costs(&self, measure: Measure, best: fn(u64, u64) -> u64, lease: &mut Lease, watch: &Watch) -> Halt<Vec<u64>> {
        let (mut costs, mut meter) = (lease.filled(measure.leaf() as u64, self.len())?, watch.meter());
        for node in 1..self.len() {
            let each = self.bundles(node).map(|bundle| self.bundle_cost(node, bundle, measure, &costs));
            costs[node] = each.reduce(best).expect("a node has a bundle");
            meter.spend(self.effort(node))?;
        }
        Ok(costs)
    }

    /// Keeps the trees all of whose subtrees have the least cost, and returns that of the root. Under any cost but
    /// depth these are all the optimal trees.
    pub fn keep_least(&mut self, measure: Measure, lease: &mut Lease, watch: &Watch) -> Halt<u64> {
        let mut working = watch.lease();
        let costs = self.costs(measure, u64::min, &mut working, watch)?;
        let keep = |node, bundle, _| self.bundle_cost(node, bundle, measure, &costs) == costs[node];
        let (kept, least) = (self.copy(0, keep, |_, _| 0, lease, watch)?, costs[self.root()]);
        lease.release(std::mem::replace(self, kept).heap_bytes());
        Ok(least)
    }

    /// The least depth of a tree.
    pub fn least_depth(&self, watch: &Watch) -> Halt<u64> {
        Ok(self.costs(Measure::Depth, u64::min, &mut watch.lease(), watch)?[self.root()])
    }

    /// Keeps the trees of at most this depth, of which there must be some. A node gets a copy for each depth that may
    /// be left on reaching it.
    pub fn keep_within(&mut self, depth: u64, lease: &mut Lease, watch: &Watch) -> Halt {
        let mut working = watch.lease();
        let least = self.costs(Measure::Depth, u64::min, &mut working, watch)?;
        let most = self.costs(Measure::Depth, u64::max, &mut working, watch)?;
        let keep = |node, bundle, left: u32| self.bundle_cost(node, bundle, Measure::Depth, &least) <= left.into();
        let below = |child: usize, left: u32| (left - 1).min(most[child] as u32);
        let kept = self.copy(depth.min(most[self.root()]) as u32, keep, below, lease, watch)?;
        lease.release(std::mem::replace(self, kept).heap_bytes());
        Ok(())
    }

    /// A graph of pairs of a node and a level, from the root at level `top`. A pair has the bundles that
    /// `keep(node, bundle, level)` admits, and their children are at `below(child, level)`. Both grow with the level.
    fn copy(
        &self,
        top: u32,
        keep: impl Fn(usize, usize, u32) -> bool,
        below: impl Fn(usize, u32) -> u32,
        lease: &mut Lease,
        watch: &Watch,
    ) -> Halt<Self> {
        let (mut working, mut meter) = (watch.lease(), watch.meter());
        // The lowest and the highest level at which each node is reached.
        let mut levels = working.filled((u32::MAX, 0), self.len())?;
        levels[self.root()] = (top, top);
        for node in (1..self.len()).rev() {
            for level in levels[node].0..=levels[node].1 {
                let kept = self.bundles(node).filter(|&bundle| keep(node, bundle, level));
                for child in kept.flat_map(|bundle| self.children(bundle)) {
                    let (reached, level) = (levels[child], below(child, level));
                    levels[child] = (reached.0.min(level), reached.1.max(level));
                }
                meter.spend(self.effort(node))?;
            }
        }
        let (mut copy, mut firsts) = (Self::leaf(), working.filled(0, self.len())?);
        for node in 1..self.len() {
            firsts[node] = index(copy.len())?;
            for level in levels[node].0..=levels[node].1 {
                for bundle in self.bundles(node).filter(|&bundle| keep(node, bundle, level)) {
                    let place = |child: usize| firsts[child] + (below(child, level) - levels[child].0);
                    copy.add_bundle(self.attribute(bundle), self.children(bundle).map(place), lease)?;
                }
                copy.add_node(self.rows(node), lease)?;
                meter.spend(self.effort(node))?;
            }
        }
        Ok(copy)
    }

    fn bundle_count(&self, bundle: usize, counts: &[BigUint]) -> BigUint {
        self.children(bundle).filter(|&child| child != LEAF).map(|child| &counts[child]).product()
    }

    /// The number of trees of each node.
    pub fn counts(&self, lease: &mut Lease, watch: &Watch) -> Halt<Vec<BigUint>> {
        let (mut counts, mut meter) = (lease.filled(BigUint::ZERO, self.len())?, watch.meter());
        counts[LEAF] = 1u8.into();
        for node in 1..self.len() {
            for bundle in self.bundles(node) {
                let count = self.bundle_count(bundle, &counts);
                meter.spend((40 + count.bits() as usize / 4) * self.children(bundle).len())?;
                counts[node] += count;
            }
            lease.charge(32 + counts[node].bits() as usize / 4)?;
        }
        Ok(counts)
    }

    /// The tree with this number, which must be below the last of the [`counts`](Self::counts).
    pub fn plan(&self, counts: &[BigUint], number: BigUint) -> Plan {
        let (mut plan, mut pending) = (Plan::new(), vec![(self.root(), number)]);
        while let Some((node, mut number)) = pending.pop() {
            let holds = |&bundle: &usize| {
                let count = self.bundle_count(bundle, counts);
                number < count || {
                    number -= count;
                    false
                }
            };
            let bundle = (node != LEAF).then(|| self.bundles(node).find(holds).expect("the number is in range"));
            plan.push(bundle.map(|bundle| self.attribute(bundle)));
            for child in bundle.into_iter().flat_map(|bundle| self.children(bundle).rev()) {
                let (rest, digit) = num_integer::Integer::div_rem(&number, &counts[child]);
                pending.push((child, digit));
                number = rest;
            }
        }
        plan
    }
}
