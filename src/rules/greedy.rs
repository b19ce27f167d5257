//! The greedy rule of each row: add the condition of the row that leaves the least uncertainty, until little enough
//! is left (Moshkov and Zielosko, *Combinatorial Machine Learning*, 2011).
//!
//! Rows that have made the same choices so far face the same subtable, so they go on together and share its counts.

use std::rc::Rc;

use super::rowset::{RowSet, fast};
use super::sample::Aim;
use super::tally::Tally;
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
/// and the rows that it matches. A `tally` makes it faster.
pub(super) fn rules(
    aim: &Aim,
    tally: Option<&Tally>,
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
            || choose((aim, tally), &rows, &set, &mut known, meter),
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
fn choose(
    (aim, tally): (&Aim, Option<&Tally>),
    rows: &[Row],
    set: &RowSet,
    known: &mut Vec<u64>,
    meter: &mut Meter,
) -> Halt<Option<Vec<Choice>>> {
    if aim.left(set) <= aim.allowed {
        return Ok(None);
    }
    let (bitmaps, mut wrong) = (&aim.sample.bitmaps, None);
    if let Some((_, column)) = &aim.answer {
        wrong = Some(set.within(column));
    }
    let unchosen = |&row| Choice { row, attribute: Attribute(0), value: Value(0), left: UNKNOWN };
    let (mut choices, mut seen): (Vec<_>, _) = (rows.iter().map(unchosen).collect(), Vec::new());
    let (counted, mut values) = (wrong.as_ref().unwrap_or(set), Vec::with_capacity(rows.len()));
    let one_by_one = counted.words().len() * bitmaps.stored.len().min(rows.len() * bitmaps.coded.width());
    let tally = tally.filter(|tally| wrong.is_some() && tally.work(counted) < one_by_one);
    meter.spend(tally.map_or(0, |tally| tally.work(counted)))?;
    let counts = tally.map(|tally| tally.count(counted));
    for (attribute, layout) in bitmaps.coded.attributes().zip(&bitmaps.layouts) {
        known.resize(known.len().max(bitmaps.coded.values(attribute)), UNKNOWN);
        // One pass over the wrong rows may be less work than one over the holders of each rare value.
        let rare = layout.most_unstored.map_or(0, |most| rows.len().saturating_mul(4 * most as usize));
        let in_one_pass = wrong.is_some() && counted.len() <= rare;
        values.clear();
        with_codes!(&bitmaps.coded[attribute], |cells| {
            values.extend(rows.iter().map(|row| Value::new(cells[row.index()].index())));
            if in_one_pass {
                values.iter().for_each(|value| known[value.index()] = 0);
                for value in counted.rows().map(|row| cells[row.index()].index()) {
                    known[value] = known[value].saturating_add(1);
                }
                seen.extend_from_slice(&values);
            }
        });
        let mut work = 3 * rows.len() + 10 + if in_one_pass { 3 * counted.len() } else { 0 };
        let mut settled = true;
        for (choice, &value) in choices.iter_mut().zip(&values) {
            let left = &mut known[value.index()];
            if *left == UNKNOWN {
                *left = if let (Some(counts), Some(slot)) = (&counts, layout.slot(value)) {
                    counts[slot].into()
                } else {
                    work += counted.words().len();
                    match bitmaps.lookup(attribute, value) {
                        Ok(column) if wrong.is_some() => counted.count_within(column) as u64,
                        _ => aim.left(&bitmaps.narrow(counted, attribute, value)),
                    }
                };
                seen.push(value);
            }
            if *left < choice.left {
                (choice.attribute, choice.value, choice.left) = (attribute, value, *left);
            }
            settled &= choice.left == 0;
        }
        seen.drain(..).for_each(|value| known[value.index()] = UNKNOWN);
        meter.spend(work)?;
        if settled {
            break;
        }
    }
    Ok(Some(choices))
}
