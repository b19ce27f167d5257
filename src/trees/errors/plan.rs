//! A tree as bare splits: how it is read off the search, and given its nodes.

use super::cache::Room;
use super::data::UNLIMITED;
use super::roots::{Choice, Probe};
use super::search::Searcher;
use super::subtable::Subtable;
use crate::control::Halt;
use crate::table::{Coded, Field, Row, Schema, Test, Value};
use crate::trees::split::{Shape, Split};
use crate::trees::{Branch, Census, Node, Query};

/// A split and the plans of its branches, or a leaf. No plan is deeper than [`MOST_DEPTH`](super::MOST_DEPTH).
#[derive(Clone, Default)]
pub(super) struct Plan(pub Option<(Split, Vec<Plan>)>);

impl Plan {
    /// The plan of a greedy tree.
    pub fn of(nodes: &[Node], index: usize, schema: &Schema) -> Self {
        let Node { query: Some(Query::Attribute(attribute)), branches, .. } = &nodes[index] else { return Self(None) };
        let Field { domain, ordered, .. } = &schema[*attribute];
        let shape = match branches[1].condition.map(|condition| condition.test) {
            Some(Test::IsNot(value)) if !ordered || Some(value) == domain.missing() => Shape::One(value),
            Some(Test::Above(threshold)) => {
                let below = if domain.numbers().is_empty() {
                    threshold as usize + 1
                } else {
                    domain.numbers().partition_point(|&number| number <= threshold)
                };
                Shape::UpTo { last: Value::new(below - 1), missing_low: branches[0].takes_missing }
            }
            // The search has no split for large numbers that only their labels tell apart.
            _ if *ordered => return Self(None),
            _ => Shape::Each,
        };
        let below = branches.iter().map(|branch| Self::of(nodes, branch.node, schema)).collect();
        Self(Some((Split { attribute: *attribute, shape }, below)))
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        1 + self.0.iter().flat_map(|(_, below)| below).map(Self::size).sum::<usize>()
    }

    /// Appends the nodes of the plan for some rows, and returns their errors. A split that saves none is left out.
    pub fn build(&self, rows: &[Row], coded: &Coded, census: &mut Census, nodes: &mut Vec<Node>) -> Halt<usize> {
        let index = nodes.len();
        nodes.try_reserve(1)?;
        nodes.push(census.leaf(rows));
        let Some((split, below)) = &self.0 else { return Ok(nodes[index].errors()) };
        let (mut parts, mut branches, mut errors) = (split.divide(coded, rows)?, Vec::new(), 0);
        // A threshold beyond every known cell becomes a test for missing ones, whose branch comes first.
        let is_value = parts[0].0.condition.is_some_and(|condition| matches!(condition.test, Test::Is(_)));
        if is_value && matches!(split.shape, Shape::UpTo { missing_low: false, .. }) {
            parts.reverse();
        }
        for ((branch, rows), plan) in parts.into_iter().zip(below) {
            branches.push(Branch { node: nodes.len(), ..branch });
            errors += plan.build(&rows, coded, census, nodes)?;
        }
        if errors < nodes[index].errors() {
            nodes[index].ask(Query::Attribute(split.attribute), branches);
            return Ok(errors);
        }
        nodes.truncate(index + 1);
        Ok(nodes[index].errors())
    }
}

impl Searcher<'_, '_> {
    /// The tree below a root that is known to have these errors.
    pub fn plan_below(&mut self, subtable: &Subtable, room: Room, errors: u32, choice: &Choice) -> Halt<Plan> {
        let parts = self.divide(subtable, choice.split)?;
        let mut budgets = choice.budgets.clone();
        if budgets.is_empty() && room.budget != UNLIMITED {
            budgets = self.solve_parts(subtable, &parts, room, errors + 1, &mut Probe::default())?.1;
        }
        let mut below = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let room = self.problem.room(room.depth - 1, budgets.get(index).copied().unwrap_or(UNLIMITED));
            let known = self.bound(part, room);
            let limit = if known.size.is_some() { known.errors } else { errors } + 1;
            let found =
                if known.errors < part.leaf { Some(self.search(part, part, room, limit, known.errors)?) } else { None };
            below.push(match found {
                Some((known, Some(choice))) => self.plan_below(part, room, known.errors, &choice)?,
                _ => Plan::default(),
            });
        }
        Ok(Plan(Some((choice.split, below))))
    }

    /// The errors and the size of a plan.
    pub fn measure(&mut self, plan: &Plan, subtable: &Subtable) -> Halt<(u32, u32)> {
        let Some((split, below)) = &plan.0 else { return Ok((subtable.leaf, 0)) };
        let mut total = (0, self.problem.data.size_of_split(below.len()));
        for (plan, part) in below.iter().zip(self.divide(subtable, *split)?) {
            let (errors, size) = self.measure(plan, &part)?;
            total = (total.0 + errors, total.1 + size);
        }
        Ok(total)
    }
}
