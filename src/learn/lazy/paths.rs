//! The lazy tree and the lazy rule: each narrows the rows by one cell of the new row at a time.
//!
//! New rows that have made the same choices so far face the same subtable, so they go on together and share its counts.

use std::ops::Range;
use std::rc::Rc;

use super::{Memory, Queries};
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::learn::answers::{Form, Sheet};
use crate::table::{Attribute, Code, Condition, Row, Test, Value, with_codes};

/// The rows of a subtable that hold one value.
#[derive(Clone, Copy, Default)]
struct Holders {
    rows: u32,
    /// The latest decision among them, and its rows. Decisions come in order.
    last: (Value, u32),
    /// Their pairs with different decisions.
    pairs: u64,
}

/// New rows that have made one more choice, and the subtable that they faced when they made it.
struct Step {
    queries: Vec<usize>,
    choice: Option<(Attribute, Value)>,
    before: Rc<Vec<Row>>,
    depth: usize,
}

/// The pairs that a choice leaves, its attribute, and the new row's value if the subtable has it.
type Choice = Option<(u64, Attribute, Option<Value>)>;

/// With `tree`, all new rows at a node are asked the attribute whose worst answer leaves the fewest pairs. Otherwise each
/// takes its own cell that leaves the fewest, among those that some but not all of the rows have.
pub(super) fn follow<'a>(
    memory: &Memory,
    queries: &Queries,
    block: Range<usize>,
    tree: bool,
    form: Form<'a>,
    watch: &Watch,
) -> Halt<Sheet<'a>> {
    let (coded, mut sheet, mut meter) = (&memory.coded, Sheet::new(form, block.len())?, watch.meter());
    let mut holders =
        try_filled(Holders::default(), coded.attributes().map(|each| coded.values(each)).max().unwrap_or(0))?;
    let (mut path, mut seen, all) = (Vec::new(), Vec::new(), Rc::new(try_vec(Row::all(coded.rows))?));
    let mut pending = vec![Step { queries: try_vec(block.clone())?, choice: None, before: all, depth: 0 }];
    while let Some(Step { queries: group, choice, before: mut rows, depth }) = pending.pop() {
        path.truncate(depth);
        meter.spend(2 * rows.len() + form.classes.len() + 100)?;
        if let Some((attribute, value)) = choice {
            rows = Rc::new(rows.iter().copied().filter(|&row| coded[attribute].get(row) == value).collect());
            path.push(Condition { attribute, test: Test::Is(value) });
        }
        let settled = memory.decisions[rows[0].index()] == memory.decisions[rows[rows.len() - 1].index()];
        let mut choices = try_vec(group.iter().map(|&query| (Choice::None, query)))?;
        for attribute in coded.attributes().filter(|_| !settled) {
            with_codes!(&coded[attribute], |cells| {
                for &row in rows.iter() {
                    let (value, decision) = (cells[row.index()].index(), memory.decisions[row.index()]);
                    let held = &mut holders[value];
                    seen.extend((held.rows == 0).then_some(value));
                    let alike = if held.last.0 == decision { held.last.1 } else { 0 };
                    let pairs = held.pairs + u64::from(held.rows - alike);
                    *held = Holders { rows: held.rows + 1, last: (decision, alike + 1), pairs };
                }
            });
            let worst = seen.iter().map(|&value| holders[value].pairs).max();
            for (choice, query) in choices.iter_mut().filter(|_| seen.len() > 1) {
                let value = queries.value(*query, attribute).filter(|value| holders[value.index()].rows > 0);
                let left = if tree { worst } else { value.map(|value| holders[value.index()].pairs) };
                if let Some(left) = left.filter(|&left| choice.is_none_or(|(least, ..)| left < least)) {
                    *choice = Some((left, attribute, value));
                }
            }
            seen.drain(..).for_each(|value| holders[value] = Holders::default());
            meter.spend(4 * rows.len() + 8 * group.len())?;
        }
        let next = |(choice, _): &(Choice, usize)| choice.and_then(|(_, attribute, value)| Some((attribute, value?)));
        choices.sort_unstable_by_key(next);
        for alike in choices.chunk_by(|a, b| next(a) == next(b)) {
            let (queries, choice) = (alike.iter().map(|&(_, query)| query), next(&alike[0]));
            if choice.is_some() {
                pending.push(Step { queries: queries.collect(), choice, before: rows.clone(), depth: path.len() });
                continue;
            }
            let mut scores = vec![0.0; form.classes.len()];
            rows.iter().for_each(|row| scores[memory.decisions[row.index()].index()] += 1.0);
            for query in queries {
                sheet.score(query - block.start, &scores, !settled && (tree || path.is_empty()));
                sheet.explain(query - block.start, path.iter().map(|condition| condition.text(&coded.schema)));
                meter.spend(scores.len() + 20)?;
            }
        }
    }
    Ok(sheet)
}
