//! Finds the rules that match new rows, a block of rows at a time.
//!
//! Rules lie in a trie, with the conditions that most of them share nearest to its root. A walk carries the rows of the
//! block that still match as bits, and leaves a branch as soon as there are none.

use std::cmp::Reverse;
use std::ops::Range;

use super::Rules;
use super::collect::key;
use crate::control::{Halt, Meter, Watch, try_vec};
use crate::error::Result;
use crate::table::{Cell, Code, Columns, Condition, Matched, Schema, Test, with_codes};

const WORDS: usize = 4;
/// The rows that are matched together.
pub(crate) const BLOCK: usize = 64 * WORDS;
/// Some rows of a block.
pub(crate) type Mask = [u64; WORDS];

/// A trie of rules.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    /// The different conditions, by attribute, then by kind of test, then by value or threshold.
    conditions: Vec<Condition>,
    /// In preorder, without the root.
    nodes: Vec<Node>,
    /// The positions of the rules, in the order of the nodes at which they end.
    rules: Vec<u32>,
    /// How many of them end at the root.
    unconditional: usize,
    depth: usize,
}

#[derive(Clone, Debug)]
struct Node {
    condition: u32,
    /// The number of nodes above it.
    depth: u32,
    /// The first node that is not below it.
    skip: u32,
    /// Its part of [`Index::rules`].
    rules: Range<u32>,
}

impl Index {
    pub fn new(rules: &Rules, watch: &Watch) -> Halt<Self> {
        let mut meter = watch.meter();
        watch.lease().charge(rules.conditions.len() * size_of::<Node>() + rules.len() * 8)?;
        let mut uses = foldhash::HashMap::default();
        for &condition in &rules.conditions {
            uses.entry(key(condition)).or_insert((condition, 0usize)).1 += 1;
            meter.spend(10)?;
        }
        let mut sorted: Vec<_> = uses.values().copied().collect();
        sorted.sort_unstable_by_key(|&(condition, _)| key(condition));
        uses.extend(sorted.iter().enumerate().map(|(id, &(condition, _))| (key(condition), (condition, id))));
        let mut ids = try_vec(rules.conditions.iter().map(|&condition| uses[&key(condition)].1 as u32))?;
        let span = |rule: u32| {
            let entry = &rules.entries[rule as usize];
            entry.start..entry.start + entry.length as usize
        };
        let mut order = try_vec(0..rules.len() as u32)?;
        for &rule in &order {
            ids[span(rule)].sort_unstable_by_key(|&id| (Reverse(sorted[id as usize].1), id));
            meter.spend(100)?;
        }
        order.sort_unstable_by_key(|&rule| &ids[span(rule)]);

        let (mut nodes, mut path, mut depth) = (Vec::<Node>::new(), Vec::<usize>::new(), 0);
        for (&rule, at) in order.iter().zip(0..) {
            let ids = &ids[span(rule)];
            let shared = path.iter().zip(ids).take_while(|&(&node, &id)| nodes[node].condition == id).count();
            let next = nodes.len() as u32;
            path.drain(shared..).for_each(|node| nodes[node].skip = next);
            nodes.try_reserve(ids.len())?;
            for &condition in &ids[shared..] {
                nodes.push(Node { condition, depth: path.len() as u32, skip: u32::MAX, rules: at..at });
                path.push(nodes.len() - 1);
            }
            path.last().into_iter().for_each(|&node| nodes[node].rules.end = at + 1);
            depth = depth.max(path.len());
            meter.spend(50)?;
        }
        let unconditional = order.partition_point(|&rule| span(rule).is_empty());
        let conditions = sorted.into_iter().map(|(condition, _)| condition).collect();
        Ok(Self { conditions, nodes, rules: order, unconditional, depth })
    }

    /// The steps that one block takes at most.
    pub fn work(&self) -> usize {
        self.nodes.len() + self.conditions.len() + BLOCK
    }

    /// Finds the columns that the rules use.
    pub fn bind(&self, schema: &Schema, columns: &Columns, watch: &Watch) -> Result<Matcher<'_>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for conditions in self.conditions.chunk_by(|a, b| a.attribute == b.attribute) {
            let column = Matched::new(schema, conditions[0].attribute, columns, watch)?;
            for run in conditions.chunk_by(|&a, &b| key(a).1 == key(b).1) {
                let slots = try_vec(column.cells.iter().map(|&cell| slot(run, cell) as u32))?;
                runs.push(Run { codes: column.codes.clone(), slots, conditions: start..start + run.len() });
                start += run.len();
            }
        }
        Ok(Matcher { index: self, runs })
    }
}

/// Where a cell belongs among conditions of one attribute and kind: at the one that names its value, or at the tightest
/// threshold that it meets. Failing that it comes just after them, or after that if it meets no `!=` either.
fn slot(run: &[Condition], cell: Cell) -> usize {
    match (run[0].test, cell.value) {
        (Test::AtMost(_), _) => run.partition_point(|condition| !condition.test.accepts(cell)),
        (Test::Above(_), _) => {
            run.partition_point(|condition| condition.test.accepts(cell)).checked_sub(1).unwrap_or(run.len())
        }
        (_, Some(value)) => run.binary_search_by_key(&u64::from(value.0), |&named| key(named).2).unwrap_or(run.len()),
        (_, None) => run.len() + 1,
    }
}

/// The conditions of one attribute and kind, with the column that they test.
struct Run {
    codes: std::sync::Arc<crate::table::Codes>,
    /// The [`slot`] of each code.
    slots: Vec<u32>,
    conditions: Range<usize>,
}

/// An [`Index`] and the rows to match against it.
pub(crate) struct Matcher<'a> {
    index: &'a Index,
    runs: Vec<Run>,
}

fn combine(a: Mask, b: Mask, operator: impl Fn(u64, u64) -> u64) -> Mask {
    std::array::from_fn(|word| operator(a[word], b[word]))
}

impl Matcher<'_> {
    /// Calls `hit` with each rule that matches some of the rows, at most a [`BLOCK`] of them, and with those that it
    /// matches. `masks` is working space.
    pub fn visit(
        &self,
        rows: Range<usize>,
        masks: &mut Vec<Mask>,
        meter: &mut Meter,
        mut hit: impl FnMut(u32, Mask),
    ) -> Halt {
        let Index { conditions, nodes, rules, unconditional, depth } = self.index;
        masks.resize(conditions.len() + 2 + depth, Mask::default());
        self.runs.iter().for_each(|run| self.evaluate(run, rows.clone(), masks));
        let (met, path) = masks.split_at_mut(conditions.len());
        path[0] = Mask::default();
        (0..rows.len()).for_each(|row| path[0][row / 64] |= 1 << (row % 64));
        rules[..*unconditional].iter().for_each(|&rule| hit(rule, path[0]));
        let (mut next, mut steps) = (0, conditions.len() + self.runs.len() * BLOCK);
        while let Some(node) = nodes.get(next) {
            let mask = combine(path[node.depth as usize], met[node.condition as usize], |a, b| a & b);
            steps += 4;
            if mask.iter().fold(0, |any, word| any | word) == 0 {
                next = node.skip as usize;
                continue;
            }
            (path[node.depth as usize + 1], next) = (mask, next + 1);
            node.rules.clone().for_each(|at| hit(rules[at as usize], mask));
        }
        meter.spend(steps)
    }

    /// Finds the rows that meet each condition of a run, in one pass over the rows. It overwrites the two masks after
    /// the run's own.
    fn evaluate(&self, run: &Run, rows: Range<usize>, masks: &mut [Mask]) {
        let (count, or) = (run.conditions.len(), |a, b| combine(a, b, |a, b| a | b));
        let masks = &mut masks[run.conditions.start..][..count + 2];
        masks.fill(Mask::default());
        with_codes!(&*run.codes, |cells| {
            for (row, cell) in cells[rows].iter().enumerate() {
                masks[run.slots[cell.index()] as usize][row / 64] |= 1 << (row % 64);
            }
        });
        match self.index.conditions[run.conditions.start].test {
            Test::Is(_) => {}
            Test::IsNot(_) => {
                let unseen = masks[count + 1];
                masks[..count].iter_mut().for_each(|mask| *mask = or(*mask, unseen).map(|word| !word));
            }
            Test::AtMost(_) => (1..count).for_each(|at| masks[at] = or(masks[at], masks[at - 1])),
            Test::Above(_) => (1..count).rev().for_each(|at| masks[at - 1] = or(masks[at - 1], masks[at])),
        }
    }
}
