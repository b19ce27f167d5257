//! M: the most conditions that any tuple of values needs to select a settled subtable.
//!
//! The search looks for a tuple that needs more than the most so far, giving one attribute after another a value. It
//! drops a prefix as soon as few enough of its conditions settle the table. When every value of an attribute has
//! failed, it jumps back to the last attribute that had a part in that (Prosser's conflict-directed backjumping).

use std::collections::BTreeSet;

use super::Interval;
use super::ground::{Equation, Ground};
use crate::control::{Halt, Meter, Watch};
use crate::table::{Attribute, Row, Value};

/// One attribute of the tuple.
struct Level {
    attribute: Attribute,
    /// The most frequent come first, since they leave the most rows.
    values: Vec<(Value, usize)>,
    choice: usize,
    /// The earlier levels that made its earlier values fail.
    blamed: BTreeSet<usize>,
}

/// A subtable that is not settled.
struct Node {
    rows: Vec<Row>,
    /// The levels that no earlier branch has tried.
    free: Vec<usize>,
    /// Levels of which any that settle it must have one.
    steps: Vec<usize>,
}

struct Search<'a> {
    ground: Ground<'a>,
    all: Vec<Row>,
    levels: Vec<Level>,
    meter: Meter<'a>,
}

/// Narrows an interval that holds M, to a point unless a limit stops it. The table must not be settled.
pub(super) fn search(ground: Ground, known: &mut Interval, watch: &Watch) -> Halt {
    watch.phase("searching tuples");
    let (all, mut levels, mut lease) = (ground.all()?, Vec::new(), watch.lease());
    for attribute in ground.coded.attributes() {
        watch.check()?;
        let values = ground.values(&all, attribute)?;
        lease.charge(size_of_val(&values[..]))?;
        levels.extend((values.len() > 1).then(|| Level { attribute, values, choice: 0, blamed: BTreeSet::new() }));
    }
    lease.charge(size_of_val(&all[..]).saturating_mul(known.upper.min(32) + 3))?;
    // The attributes that leave the fewest rows make prefixes fail soonest.
    levels.sort_by_key(|level| level.values[0].1);
    let (mut search, mut at) = (Search { ground, all, levels, meter: watch.meter() }, 0);
    while known.lower < known.upper {
        if at == search.levels.len() {
            // What failed before still fails, and this tuple must be tried again with one more condition.
            (known.lower, at) = (known.lower + 1, 0);
            watch.report(|progress| progress.lower_bound = Some(known.lower as f64));
            continue;
        }
        let Some(others) = search.settling(at, known.lower - 1)? else {
            at += 1;
            continue;
        };
        match search.step(at, others.into_iter().collect()) {
            Some(level) => at = level,
            None => known.upper = known.lower,
        }
    }
    Ok(())
}

impl Search<'_> {
    fn equation(&self, level: usize) -> Equation {
        let Level { attribute, values, choice, .. } = &self.levels[level];
        (*attribute, values[*choice].0)
    }

    /// Moves past a value that failed, and returns the level that has changed; `None` if no tuple is left.
    fn step(&mut self, mut at: usize, mut blamed: BTreeSet<usize>) -> Option<usize> {
        loop {
            let level = &mut self.levels[at];
            level.blamed.append(&mut blamed);
            level.choice += 1;
            if level.choice < level.values.len() {
                break;
            }
            blamed = std::mem::take(&mut level.blamed);
            at = blamed.pop_last()?;
        }
        self.levels[at + 1..].iter_mut().for_each(|later| (later.choice, later.blamed) = (0, BTreeSet::new()));
        Some(at)
    }

    /// At most `most` earlier levels whose conditions settle the table together with that of `level`, if there are any.
    fn settling(&mut self, level: usize, most: usize) -> Halt<Option<Vec<usize>>> {
        self.meter.spend(4 * self.all.len() + 4 * self.levels.len())?;
        let rows = self.ground.select(&self.all, self.equation(level))?;
        if self.ground.is_settled(&rows) {
            return Ok(Some(Vec::new()));
        }
        let (mut chosen, mut path) = (Vec::new(), Vec::new());
        if most > 0 {
            path.push(self.branch(rows, (0..level).collect())?);
        }
        loop {
            let depth = path.len();
            let Some(node) = path.last_mut() else { return Ok(None) };
            let Some(step) = node.steps.pop() else {
                path.pop();
                continue;
            };
            node.free.retain(|&other| other != step);
            chosen.truncate(depth - 1);
            chosen.push(step);
            self.meter.spend(8 * node.rows.len() + node.free.len() + 50)?;
            if self.ground.settles(&node.rows, self.equation(step))? {
                return Ok(Some(chosen));
            }
            if depth < most {
                let (rows, free) = (self.ground.select(&node.rows, self.equation(step))?, node.free.clone());
                path.push(self.branch(rows, free)?);
            }
        }
    }

    /// Narrows the rows by every free condition that leaves them unsettled. The others are the steps.
    fn branch(&mut self, rows: Vec<Row>, free: Vec<usize>) -> Halt<Node> {
        let (mut narrowed, mut steps) = (None::<Vec<Row>>, Vec::new());
        for &level in free.iter().rev() {
            let (left, equation) = (narrowed.as_deref().unwrap_or(&rows), self.equation(level));
            self.meter.spend(8 * left.len() + 50)?;
            if self.ground.settles(left, equation)? {
                steps.push(level);
            } else {
                narrowed = Some(self.ground.select(left, equation)?);
            }
        }
        // The earliest level is tried first, which makes for the longest jumps.
        Ok(Node { rows, free, steps })
    }
}
