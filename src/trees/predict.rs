//! Sending new rows down a tree.
//!
//! The tree is first compiled against the new columns, so that each node compares one small key. Rows then go down in
//! large blocks, which each node divides among its children in a loop without jumps.

use std::ops::Range;
use std::sync::Arc;

use super::{Node, Query, Tree};
use crate::control::{Control, Halt, Meter, Watch, try_filled, try_vec};
use crate::error::{Error, Result};
use crate::table::{Attribute, Cell, Code, Codes, Columns, Matched, Predictions, Row, Schema, Test, Value, with_codes};

/// The most rows that go down together.
const BLOCK: usize = 1 << 16;
/// In a target, marks the node at which the row stays.
const STAYS: u32 = 1 << 31;
/// The keys of a cell that means nothing to the tree, of a missing cell under a threshold, and of the first value.
const UNKNOWN: u32 = 0;
const MISSING: u32 = 1;
const FIRST: u32 = 2;
/// The only target of a node that is followed by its conditions. It is the first of all targets.
const BY_HAND: u32 = u32::MAX;

const UNKNOWN_CELL: Cell = Cell { value: None, position: f64::NAN, missing: false };

/// One column of the new rows, as keys that follow either the attribute's values or its order.
struct Feature {
    codes: Arc<Codes>,
    /// The key of each code. Empty for numbers, whose codes are in order already: they end at `missing`.
    keys: Vec<u32>,
    missing: u32,
    /// Whether some key is below [`FIRST`].
    gaps: bool,
}

impl Feature {
    fn keyed(codes: &Arc<Codes>, keys: Vec<u32>) -> Self {
        Self { codes: codes.clone(), gaps: keys.iter().any(|&key| key < FIRST), keys, missing: 0 }
    }

    /// Moves to the front the rows whose key is from `first` to `last`, and counts them. Both sides keep their order.
    fn divide(&self, rows: &mut [u32], spare: &mut [u32], (first, last): (u32, u32)) -> usize {
        with_codes!(&*self.codes, |codes| {
            if self.keys.is_empty() {
                let key = |code: u32| if code == self.missing { MISSING } else { code + FIRST };
                divide(rows, spare, |row| key(codes[row as usize].index() as u32).wrapping_sub(first) <= last - first)
            } else {
                divide(rows, spare, |row| self.keys[codes[row as usize].index()].wrapping_sub(first) <= last - first)
            }
        })
    }
}

#[inline(always)]
fn divide(rows: &mut [u32], spare: &mut [u32], passes: impl Fn(u32) -> bool) -> usize {
    let mut front = 0;
    for at in 0..rows.len() {
        let row = rows[at];
        (rows[front], spare[at - front]) = (row, row);
        front += usize::from(passes(row));
    }
    let back = &mut rows[front..];
    back.copy_from_slice(&spare[..back.len()]);
    front
}

/// A working node. Its targets are those of an unknown cell, of a missing one, of the keys up to `low`, of the next
/// `span - 1` keys, and of the rest.
#[derive(Clone, Copy, Default)]
struct Step {
    feature: u32,
    low: u32,
    span: u32,
    targets: u32,
}

/// Some rows of a block at one node, and the first and last of its targets that they may take.
struct Crowd {
    places: Range<usize>,
    target: u32,
    slots: (u32, u32),
}

/// A tree compiled against some columns.
struct Router<'a> {
    watch: &'a Watch,
    tree: &'a Tree,
    columns: &'a Columns,
    steps: Vec<Step>,
    targets: Vec<u32>,
    features: Vec<Feature>,
    /// The feature of an attribute's values, and that of its order with the position of each key.
    by_value: foldhash::HashMap<Attribute, u32>,
    by_order: foldhash::HashMap<Attribute, (u32, std::borrow::Cow<'a, [f64]>)>,
    matched: Vec<Option<Matched>>,
}

impl<'a> Router<'a> {
    fn new(tree: &'a Tree, columns: &'a Columns, watch: &'a Watch) -> Result<Self> {
        let mut router = Self {
            watch,
            tree,
            columns,
            steps: Vec::new(),
            targets: vec![BY_HAND],
            features: Vec::new(),
            by_value: foldhash::HashMap::default(),
            by_order: foldhash::HashMap::default(),
            matched: tree.schema.attributes().map(|_| None).collect(),
        };
        router.steps = (0..tree.require_nodes()?.len()).map(|node| router.compile(node)).collect::<Result<_>>()?;
        Ok(router)
    }

    fn matched(&mut self, attribute: Attribute) -> Result<&Matched> {
        Ok(match &mut self.matched[attribute.index()] {
            Some(matched) => matched,
            empty => empty.insert(Matched::new(&self.tree.schema, attribute, self.columns, self.watch)?),
        })
    }

    fn add(&mut self, feature: Feature) -> u32 {
        self.features.push(feature);
        self.features.len() as u32 - 1
    }

    fn values_of(&mut self, attribute: Attribute) -> Result<u32> {
        if !self.by_value.contains_key(&attribute) {
            let Matched { codes, cells } = self.matched(attribute)?;
            let keys = try_vec(cells.iter().map(|cell| cell.value.map_or(UNKNOWN, |value| value.0 + FIRST)))?;
            let feature = Feature::keyed(codes, keys);
            let feature = self.add(feature);
            self.by_value.insert(attribute, feature);
        }
        Ok(self.by_value[&attribute])
    }

    /// The feature of an attribute's order, and the last key that is at most the threshold.
    fn order_of(&mut self, attribute: Attribute, threshold: f64) -> Result<(u32, u32)> {
        if !self.by_order.contains_key(&attribute) {
            let field = &self.tree.schema[attribute];
            // A number that stands for a missing cell is out of order.
            let is_plain = field.domain.is_numeric() && self.tree.schema.spelling.missing_labels.is_none();
            let numbers = self.columns.get(&field.name).filter(|new| is_plain && new.domain.is_numeric());
            let (feature, positions) = if let Some(column) = numbers {
                let (missing, gaps) = (column.domain.known() as u32, column.domain.missing().is_some());
                (
                    Feature { codes: column.codes.clone(), keys: Vec::new(), missing, gaps },
                    column.domain.numbers().into(),
                )
            } else {
                let Matched { codes, cells } = self.matched(attribute)?;
                let mut positions: Vec<_> = cells.iter().map(|cell| cell.position).filter(|p| !p.is_nan()).collect();
                positions.sort_unstable_by(f64::total_cmp);
                let key = |cell: &Cell| match cell.position.is_nan() {
                    true if cell.missing => MISSING,
                    true => UNKNOWN,
                    false => FIRST + positions.partition_point(|&position| position < cell.position) as u32,
                };
                (Feature::keyed(codes, try_vec(cells.iter().map(key))?), positions.into())
            };
            let feature = self.add(feature);
            self.by_order.insert(attribute, (feature, positions));
        }
        let (feature, positions) = &self.by_order[&attribute];
        Ok((*feature, FIRST - 1 + positions.partition_point(|&position| position <= threshold) as u32))
    }

    fn compile(&mut self, index: usize) -> Result<Step> {
        let (tree, by_hand) = (self.tree, Step::default());
        let node = &tree.nodes[index];
        let attribute = match node.query {
            None => return Ok(by_hand),
            Some(Query::Attribute(attribute)) => attribute,
            Some(Query::Hypothesis(_)) => {
                tree.schema.attributes().try_for_each(|attribute| self.matched(attribute).map(drop))?;
                return Ok(by_hand);
            }
        };
        let field = &tree.schema[attribute];
        let missing = field.fill.map_or(Cell { missing: true, ..UNKNOWN_CELL }, |fill| Cell::of(&field.domain, fill));
        let at = |position| Cell { position, ..UNKNOWN_CELL };
        let holding = |value: u32| Cell { value: Some(Value(value)), ..UNKNOWN_CELL };
        let test = |branch: usize| node.branches[branch].condition.map(|condition| condition.test);
        let ((feature, low), cells): (_, Vec<_>) = match (test(0), test(node.branches.len() - 1)) {
            (Some(Test::AtMost(threshold)), _) => {
                (self.order_of(attribute, threshold)?, vec![at(threshold), at(f64::INFINITY)])
            }
            _ if node.asks_if_missing(&tree.schema) => (self.order_of(attribute, 0.0)?, vec![at(0.0)]),
            (Some(Test::Is(Value(first))), Some(Test::Is(Value(last)) | Test::IsNot(Value(last))))
                if ((last - first) as usize) < 4 * node.branches.len() + 16 =>
            {
                let cells = (first..=last).map(holding);
                let cells = [holding(u32::MAX)].into_iter().chain(cells).chain([holding(u32::MAX)]);
                ((self.values_of(attribute)?, FIRST - 1 + first), cells.collect())
            }
            _ => return self.matched(attribute).map(|_| by_hand),
        };
        let step = Step { feature, low, span: cells.len() as u32 - 1, targets: self.targets.len() as u32 };
        let target = |cell| tree.target(index, node.follow(&tree.schema, |_| cell));
        self.targets.extend([UNKNOWN_CELL, missing].into_iter().chain(cells).map(target));
        Ok(step)
    }

    /// The rows at these places, which are to follow a target.
    fn arriving(&self, places: Range<usize>, target: u32) -> Crowd {
        let step = self.steps[(target & !STAYS) as usize];
        let gaps = self.features.get(step.feature as usize).is_some_and(|feature| feature.gaps);
        Crowd { places, target, slots: (if gaps { UNKNOWN } else { FIRST }, FIRST + step.span) }
    }

    /// The node at which each row of one block ends.
    fn send(&self, block: Range<usize>, meter: &mut Meter) -> Halt<Vec<u32>> {
        let (mut rows, mut spare) = (try_vec(block.start as u32..block.end as u32)?, try_filled(0, block.len())?);
        let (mut reached, mut pending) =
            (try_filled(0, block.len())?, vec![self.arriving(0..block.len(), self.tree.target(0, Some(0)))]);
        while let Some(Crowd { places, target, slots: (first, last) }) = pending.pop() {
            meter.spend(2 * places.len() + 20)?;
            if target & STAYS != 0 {
                rows[places].iter().for_each(|&row| reached[row as usize - block.start] = target & !STAYS);
                continue;
            }
            let Step { feature, low, span, targets } = self.steps[target as usize];
            let targets = &self.targets[targets as usize..];
            if targets[0] == BY_HAND {
                let next =
                    |place: usize| self.arriving(place..place + 1, self.by_hand(target as usize, Row(rows[place])));
                pending.extend(places.map(next));
                continue;
            }
            // The keys that go to the front, their slots, and the slots of the others.
            let (keys, front, back) = match (first, span) {
                (UNKNOWN, _) if last > MISSING => ((UNKNOWN, MISSING), (UNKNOWN, MISSING), (FIRST, last)),
                (UNKNOWN, _) => ((UNKNOWN, UNKNOWN), (UNKNOWN, UNKNOWN), (MISSING, MISSING)),
                (_, 2) if last - first == 2 && targets[first as usize] == targets[last as usize] => {
                    ((low + 1, low + 1), (first + 1, first + 1), (last, last))
                }
                _ => {
                    let middle = (first + last.max(first + 1) - 1) / 2;
                    let highest = if first == last { u32::MAX } else { low + middle - FIRST };
                    ((UNKNOWN, highest), (first, middle), (middle + 1, last))
                }
            };
            let border =
                places.start + self.features[feature as usize].divide(&mut rows[places.clone()], &mut spare, keys);
            for (places, slots) in [(border..places.end, back), (places.start..border, front)] {
                match slots {
                    _ if places.is_empty() => {}
                    (slot, same) if slot == same => pending.push(self.arriving(places, targets[slot as usize])),
                    _ => pending.push(Crowd { places, target, slots }),
                }
            }
        }
        Ok(reached)
    }

    #[inline(never)]
    fn by_hand(&self, node: usize, row: Row) -> u32 {
        let cell =
            |attribute: Attribute| self.matched[attribute.index()].as_ref().map_or(UNKNOWN_CELL, |m| m.cell(row));
        self.tree.target(node, self.tree.nodes[node].follow(&self.tree.schema, cell))
    }
}

impl Node {
    /// Whether the node sets the missing cells of an ordered attribute against all others, seen before or not.
    fn asks_if_missing(&self, schema: &Schema) -> bool {
        self.branches.last().and_then(|branch| branch.condition).is_some_and(|condition| {
            let field = &schema[condition.attribute];
            field.ordered && field.domain.missing().is_some_and(|missing| condition.test == Test::IsNot(missing))
        })
    }

    /// The child for a cell of one attribute: the answer to an attribute, or a counterexample to a hypothesis.
    pub(super) fn answer(&self, schema: &Schema, attribute: Attribute, cell: Cell) -> Option<usize> {
        if self.asks_if_missing(schema) {
            return (cell.missing || !cell.position.is_nan()).then(|| self.branches[usize::from(!cell.missing)].node);
        }
        // Only a branch for each value makes many, and those are in order.
        let later = |value| {
            self.branches
                .partition_point(|branch| branch.rank() < Some((attribute, value)))
                .min(self.branches.len() - 1)
        };
        let candidates = match cell.value {
            Some(value) if self.branches.len() > 2 => std::slice::from_ref(&self.branches[later(value)]),
            _ => &self.branches[..self.branches.len().min(2)],
        };
        let taken = candidates.iter().find(|branch| {
            let passes = |test: Test| test.accepts(cell) || (branch.takes_missing && cell.missing);
            branch.condition.is_some_and(|condition| condition.attribute == attribute && passes(condition.test))
        });
        taken.map(|branch| branch.node)
    }

    /// The child that confirms the node's hypothesis.
    pub(super) fn confirmation(&self) -> Option<usize> {
        self.branches.first().filter(|branch| branch.condition.is_none()).map(|branch| branch.node)
    }

    /// The child for a row. It meets a hypothesis with its first counterexample that has a branch.
    fn follow(&self, schema: &Schema, cell: impl Fn(Attribute) -> Cell) -> Option<usize> {
        match self.query.as_ref()? {
            &Query::Attribute(attribute) => self.answer(schema, attribute, cell(attribute)),
            Query::Hypothesis(values) => {
                let mut differing =
                    schema.attributes().filter(|&a| cell(a).value != Some(values[a.index()])).peekable();
                if differing.peek().is_none() {
                    return self.confirmation();
                }
                differing.find_map(|attribute| self.answer(schema, attribute, cell(attribute)))
            }
        }
    }
}

impl Tree {
    pub(super) fn require_nodes(&self) -> Result<&[Node]> {
        let fault = || Error::Option("the tree was built with `value-only`, so it has no nodes to follow".to_owned());
        Some(&self.nodes[..]).filter(|nodes| !nodes.is_empty()).ok_or_else(fault)
    }

    /// Where a row goes from a node, given the child that it found.
    fn target(&self, node: usize, child: Option<usize>) -> u32 {
        match child {
            Some(child) if !self.nodes[child].is_leaf() => child as u32,
            _ => child.unwrap_or(node) as u32 | STAYS,
        }
    }

    /// For each row, the index of the node at which it ends: a leaf, or a working node with no branch for it. Columns
    /// match by name and values by label; only the columns that the tree asks about are needed.
    pub fn reach(&self, columns: &Columns, control: &Control) -> Result<Vec<u32>> {
        let (watch, rows) = (Watch::new(control), columns.rows());
        let router = Router::new(self, columns, &watch)?;
        let mut reached = try_filled(0, rows)?;
        let block = |index: usize| index * BLOCK..rows.min((index + 1) * BLOCK);
        let send = |meter: &mut Meter, index| router.send(block(index), meter);
        watch.for_each(
            rows.div_ceil(BLOCK),
            30 * rows,
            || watch.meter(),
            send,
            |index, nodes| {
                reached[block(index)].copy_from_slice(&nodes);
                Ok(())
            },
        )?;
        Ok(reached)
    }

    /// Classifies rows. One that finds no branch gets the verdict of the node where that happens, marked as a fallback.
    pub fn predict(&self, columns: &Columns, control: &Control) -> Result<Predictions> {
        self.predictions(self.reach(columns, control)?)
    }

    /// The answers for rows that have reached these nodes.
    pub(crate) fn predictions(&self, mut answers: Vec<u32>) -> Result<Predictions> {
        let (mut verdicts, mut numbers) = (Vec::new(), foldhash::HashMap::default());
        let ends = try_vec(self.nodes.iter().map(|node| {
            let number = numbers.entry(&node.verdict).or_insert_with(|| {
                verdicts.push(node.verdict.clone());
                verdicts.len() as u32 - 1
            });
            (*number, !node.is_leaf())
        }))?;
        let fallbacks = try_vec(answers.iter().map(|&node| ends[node as usize].1))?;
        answers.iter_mut().for_each(|node| *node = ends[*node as usize].0);
        Ok(Predictions { schema: self.schema.clone(), verdicts, answers, fallbacks })
    }
}
