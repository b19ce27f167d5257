//! The greedy rule of each row: add the condition of the row that leaves the least uncertainty, until little enough
//! is left (Moshkov and Zielosko, *Combinatorial Machine Learning*, 2011).
//!
//! Rows that have made the same choices so far face the same subtable, so they go on together and share its counts.

use std::rc::Rc;

use super::rowset::{RowSet, fast};
use super::sample::Aim;
use crate::control::{Halt, Meter};
use crate::table::{Attribute, Code, Row, Value, with_codes};

const UNKNOWN: u64 = u64::MAX;

/// Rows that have chosen one more condition, and the subtable that they faced when they chose it.
struct Branch {
    rows: Vec<Row>,
    attribute: Attribute,
    before: Rc<RowSet>,
    depth: usize,
}

/// Calls `found` with the attributes of each different rule in the order of their choice, the rows whose rule it is,
/// and the rows that it matches.
pub(super) fn rules(
    aim: &Aim,
    rows: &[Row],
    meter: &mut Meter,
    mut found: impl FnMut(&[Attribute], Vec<Row>, &RowSet) -> Halt,
) -> Halt {
    let (sample, mut chosen, mut pending, mut known) = (aim.sample, Vec::new(), Vec::new(), Vec::new());
    let (mut rows, mut set) = (rows.to_vec(), sample.all.clone());
    loop {
        let choices = fast(
            sample.watch.vector(),
            #[inline(always)]
            || choose(aim, &rows, &set, &mut known, meter),
        );
        if let Some(mut choices) = choices? {
            choices.sort_unstable_by_key(|choice| (choice.attribute, choice.value, choice.row));
            let (before, depth) = (Rc::new(set), chosen.len());
            pending.extend(choices.chunk_by(|a, b| (a.attribute, a.value) == (b.attribute, b.value)).map(|same| {
                let rows = same.iter().map(|choice| choice.row).collect();
                Branch { rows, attribute: same[0].attribute, before: before.clone(), depth }
            }));
        } else {
            found(&chosen, rows, &set)?;
        }
        let Some(branch) = pending.pop() else { return Ok(()) };
        chosen.truncate(branch.depth);
        chosen.push(branch.attribute);
        set = fast(
            sample.watch.vector(),
            #[inline(always)]
            || sample.agreeing(&branch.before, branch.rows[0], branch.attribute),
        );
        rows = branch.rows;
        meter.spend(branch.before.words().len() + 100)?;
    }
}

/// The best next condition of a row, and the uncertainty that it leaves.
struct Choice {
    row: Row,
    attribute: Attribute,
    value: Value,
    left: u64,
}

/// The choice of each row in a subtable; `None` if that needs no more conditions. `known` is working space.
#[inline(always)]
fn choose(aim: &Aim, rows: &[Row], set: &RowSet, known: &mut Vec<u64>, meter: &mut Meter) -> Halt<Option<Vec<Choice>>> {
    if aim.left(set) <= aim.allowed {
        return Ok(None);
    }
    let (bitmaps, wrong) = (&aim.sample.bitmaps, aim.answer.as_ref().map(|(_, wrong)| set.within(wrong)));
    let unchosen = |&row| Choice { row, attribute: Attribute(0), value: Value(0), left: UNKNOWN };
    let (mut choices, mut seen): (Vec<_>, _) = (rows.iter().map(unchosen).collect(), Vec::new());
    let counted = wrong.as_ref().unwrap_or(set);
    let mut values = Vec::with_capacity(rows.len());
    for attribute in bitmaps.coded.attributes() {
        known.resize(known.len().max(bitmaps.coded.values(attribute)), UNKNOWN);
        values.clear();
        with_codes!(&bitmaps.coded[attribute], |cells| {
            values.extend(rows.iter().map(|row| Value::new(cells[row.index()].index())));
        });
        for (choice, &value) in choices.iter_mut().zip(&values) {
            let left = &mut known[value.index()];
            if *left == UNKNOWN {
                *left = match bitmaps.lookup(attribute, value) {
                    Ok(column) if wrong.is_some() => counted.count_within(column) as u64,
                    _ => aim.left(&bitmaps.narrow(counted, attribute, value)),
                };
                seen.push(value);
            }
            if *left < choice.left {
                (choice.attribute, choice.value, choice.left) = (attribute, value, *left);
            }
        }
        meter.spend(seen.len() * counted.words().len() + 3 * rows.len() + 10)?;
        seen.drain(..).for_each(|value| known[value.index()] = UNKNOWN);
    }
    Ok(Some(choices))
}
