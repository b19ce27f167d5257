//! Rules that are read off something else: the groups of a reduct, or the paths of a tree.

use std::rc::Rc;

use super::collect::{Collector, Measure, key};
use super::{Method, Rules, RulesConfig};
use crate::control::{Control, Halt, Watch, try_vec};
use crate::error::{Error, Result};
use crate::table::{Attribute, Condition, Conflicts, Matched, Partition, Row, Table, Test, Value, Verdict};
use crate::trees::{Node, Query, Subject, Tree};

/// A rule for each group of rows that agree on the attributes. If those are no test, a group with no common answer
/// concludes the answer of most of its rows, or its generalized decision; it gives no inhibitory rule.
pub(super) fn of_reduct(
    subject: &Subject,
    attributes: &[Attribute],
    config: RulesConfig,
    watch: &Watch,
) -> Result<Rules> {
    let (Subject { table, distinct, goal, .. }, mut meter) = (subject, watch.meter());
    let mut attributes = attributes.to_vec();
    attributes.sort_unstable();
    attributes.dedup();
    let mut partition = Partition::whole(Row::all(distinct.len()))?;
    partition.refine(&distinct.coded, &attributes, watch)?;
    let (groups, mut leaves) = (partition.groups()?, subject.leaves());
    let mut concluded = Vec::new();
    concluded.try_reserve_exact(groups.ends.len())?;
    for rows in groups.iter() {
        meter.spend(20 * rows.len() + 100)?;
        let verdict = match goal.common(rows) {
            Some(answer) => goal.verdicts[answer as usize].clone(),
            None if config.inhibitory => continue,
            None if config.conflicts == Some(Conflicts::Generalized) => {
                Verdict::OneOf(leaves.of(rows).counts.iter().map(|&(decision, _)| decision).collect())
            }
            None => leaves.of(rows).verdict,
        };
        concluded.push((rows, verdict));
    }
    let verdicts = ascending(concluded.iter().map(|(_, verdict)| verdict));
    let mut collector = Collector::new(verdicts.clone(), &config, watch);
    let outcome = concluded.iter().try_for_each(|(rows, verdict)| {
        let condition = |&attribute| Condition { attribute, test: Test::Is(distinct.coded[attribute].get(rows[0])) };
        let conditions: Vec<_> = attributes.iter().map(condition).collect();
        let copies = rows.iter().flat_map(|row| distinct.copies.get(row.index())).copied();
        let answer = verdicts.partition_point(|other| other < verdict) as u32;
        collector.add(&conditions, answer, || Measure::of(table, copies, verdict))?;
        meter.spend(20 * (attributes.len() + rows.len()))
    });
    collector.finish(table, &distinct.coded.schema, config, outcome)
}

fn ascending<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Vec<Verdict> {
    let mut different = std::collections::BTreeSet::new();
    // Collecting would first sort them all.
    different.extend(verdicts);
    different.into_iter().cloned().collect()
}

impl Tree {
    /// A rule for each path that some row of `table` takes, with its figures counted on that table. It must have the
    /// decisions of the table that the tree was built from, and usually is that table.
    ///
    /// A missing cell meets no threshold of a rule, so the rows that take a threshold's branch with one get rules of
    /// their own.
    pub fn rules(&self, table: &Table, control: &Control) -> Result<Rules> {
        of_tree(self, table, &Watch::new(control))
    }
}

pub(super) fn of_tree(tree: &Tree, table: &Table, watch: &Watch) -> Result<Rules> {
    let (schema, built) = (tree.schema(), tree.config());
    if tree.nodes().is_empty() {
        return Err(Error::Argument(
            "the tree has no nodes, and so no paths; build it without `value-only`".to_owned(),
        ));
    }
    let (ours, theirs) = (&schema.decisions, &table.schema().decisions);
    if ours.size() != theirs.size() || Value::all(ours.size()).any(|d| ours.label(d) != theirs.label(d)) {
        return Err(Error::Argument(
            "the table has other decisions than the one that the tree was built from".to_owned(),
        ));
    }
    let mut columns: Vec<_> = schema.attributes().map(|_| None).collect();
    let asked = |node: &Node| match node.query {
        Some(Query::Attribute(attribute)) => attribute.index()..attribute.index() + 1,
        Some(Query::Hypothesis(_)) => 0..schema.fields.len(),
        None => 0..0,
    };
    let mut meter = watch.meter();
    for attribute in tree.nodes().iter().flat_map(asked) {
        meter.spend(20)?;
        if columns[attribute].is_none() {
            columns[attribute] = Some(Matched::new(schema, Attribute::new(attribute), table.columns(), watch)?);
        }
    }
    let config = RulesConfig {
        method: Method::Tree,
        conflicts: Some(Conflicts::or_default(built.conflicts, table)),
        alpha: built.alpha,
        inhibitory: built.inhibitory,
        ..RulesConfig::default()
    };
    let verdicts = ascending(tree.nodes().iter().filter(|node| node.is_leaf()).map(|node| &node.verdict));
    let mut collector = Collector::new(verdicts.clone(), &config, watch);
    let outcome = walk(tree, &columns, table.rows(), watch, |conditions, rows, verdict| {
        let answer = verdicts.partition_point(|other| other < verdict) as u32;
        collector.add(conditions, answer, || Measure::of(table, rows.iter().copied(), verdict)).map(drop)
    });
    collector.finish(table, schema, config, tree.ending().stop.map_or(outcome, Err))
}

/// A path that is yet to be followed by one more step.
struct Step {
    node: usize,
    conditions: Vec<Condition>,
    /// The rows that took the path before the step, or exactly those that take it.
    rows: Rc<Vec<Row>>,
    depth: usize,
}

/// Calls `leaf` with the conditions, the rows and the verdict of each path that some row takes.
fn walk(
    tree: &Tree,
    columns: &[Option<Matched>],
    rows: usize,
    watch: &Watch,
    mut leaf: impl FnMut(&[Condition], &[Row], &Verdict) -> Halt,
) -> Halt {
    let (mut path, mut meter) = (Vec::new(), watch.meter());
    let mut pending = vec![Step { node: 0, conditions: Vec::new(), rows: Rc::new(try_vec(Row::all(rows))?), depth: 0 }];
    let cell = |attribute: Attribute, row| columns[attribute.index()].as_ref().map(|column| column.cell(row));
    while let Some(step) = pending.pop() {
        let meets = |row, &Condition { attribute, test }| cell(attribute, row).is_some_and(|cell| test.accepts(cell));
        let rows = step.rows.iter().copied().filter(|&row| step.conditions.iter().all(|each| meets(row, each)));
        let (mut rows, node) = (rows.collect::<Vec<_>>(), &tree.nodes()[step.node]);
        meter.spend(5 * step.rows.len() + 20 * (path.len() + node.branches.len()) + 50)?;
        path.truncate(step.depth);
        path.extend(step.conditions);
        if rows.is_empty() {
            continue;
        } else if node.is_leaf() {
            leaf(&simplified(&path), &rows, &node.verdict)?;
            continue;
        }
        // Sorting by value spares each of many branches a pass over all the rows.
        let sorted_by = match node.query {
            Some(Query::Attribute(attribute)) if node.branches.len() > 8 => Some(attribute),
            _ => None,
        };
        let value = |row: &Row| cell(sorted_by?, *row)?.value;
        if sorted_by.is_some() {
            watch.sort(&mut rows, |a, b| value(a).cmp(&value(b)))?;
        }
        let rows = Rc::new(rows);
        for branch in node.branches.iter() {
            let mut step =
                |conditions, rows| pending.push(Step { node: branch.node, conditions, rows, depth: path.len() });
            let is = |attribute, value| Condition { attribute, test: Test::Is(value) };
            match (branch.condition, &node.query) {
                (Some(condition @ Condition { test: Test::Is(held), .. }), _) if sorted_by.is_some() => {
                    let later = &rows[rows.partition_point(|row| value(row) < Some(held))..];
                    let own = later.iter().copied().take_while(|row| value(row) == Some(held));
                    step(vec![condition], Rc::new(own.collect()));
                }
                (Some(condition), _) => {
                    step(vec![condition], rows.clone());
                    let missing = tree.schema()[condition.attribute].domain.missing().filter(|_| branch.takes_missing);
                    missing.into_iter().for_each(|missing| step(vec![is(condition.attribute, missing)], rows.clone()));
                }
                (None, Some(Query::Hypothesis(values))) => {
                    step(
                        tree.schema().attributes().zip(values).map(|(a, &value)| is(a, value)).collect(),
                        rows.clone(),
                    );
                }
                (None, _) => {}
            }
        }
    }
    Ok(())
}

/// The conditions of a path that some row takes, by attribute and without those that others of them imply.
fn simplified(path: &[Condition]) -> Vec<Condition> {
    let mut conditions = path.to_vec();
    conditions.sort_unstable_by_key(|&condition| key(condition));
    conditions.dedup_by(|next, kept| match (kept.test, next.test) {
        _ if kept.attribute != next.attribute => false,
        (Test::Is(_), _) | (Test::AtMost(_), Test::AtMost(_)) => true,
        (Test::Above(_), Test::Above(_)) => {
            *kept = *next;
            true
        }
        _ => kept == next,
    });
    conditions
}
