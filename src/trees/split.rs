//! The ways in which one attribute divides some rows.

use super::Branch;
use crate::control::{Halt, try_filled, try_vec};
use crate::table::{Attribute, Code, Coded, Row, Test, Value, with_codes};

/// How the values of an attribute go to branches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Each has a branch of its own.
    Each,
    /// This one against the others.
    One(Value),
    /// The known ones up to `last` against those after it. Missing cells join the low side or the high one.
    UpTo { last: Value, missing_low: bool },
}

/// A question about one attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Split {
    pub attribute: Attribute,
    pub shape: Shape,
}

/// A branch that leads nowhere yet, and the rows that take it, in their old order.
pub(super) type Part = (Branch, Vec<Row>);

impl Split {
    /// Divides rows that do not all take the same branch.
    pub fn divide(self, coded: &Coded, rows: &[Row]) -> Halt<Vec<Part>> {
        let Self { attribute, shape } = self;
        let domain = &coded.schema[attribute].domain;
        let values = with_codes!(&coded[attribute], |cells| {
            try_vec(rows.iter().map(|row| Value::new(cells[row.index()].index())))
        })?;
        let branch = |test| Branch::new(attribute, test, 0);
        let (last, missing_low) = match shape {
            Shape::Each => {
                let parts = by_value(rows, &values, domain.size())?.into_iter();
                return Ok(parts.map(|(value, rows)| (branch(Test::Is(value)), rows)).collect());
            }
            Shape::One(one) => {
                let [equal, others] = in_two(rows, &values, |value| value == one)?;
                return Ok(vec![(branch(Test::Is(one)), equal), (branch(Test::IsNot(one)), others)]);
            }
            Shape::UpTo { last, missing_low } => (last, missing_low),
        };
        // The threshold lies midway between the values that these rows have, whatever others the table has there.
        let missing = Value::new(domain.known());
        let near = |(below, above): (u32, u32), &Value(value): &Value| {
            // These are distances from the threshold. That of a value on the other side wraps around, and is larger.
            (below.min(last.0.wrapping_sub(value)), above.min(value.wrapping_sub(last.0 + 1)))
        };
        let (below, above) = values.iter().fold((u32::MAX, u32::MAX), near);
        let below = last.0.checked_sub(below).map(Value);
        let above = above.checked_add(last.0 + 1).map(Value).filter(|&above| above < missing);
        let Some(threshold) = below.zip(above).and_then(|(below, above)| domain.threshold(below, above)) else {
            return Self { attribute, shape: Shape::One(missing) }.divide(coded, rows);
        };
        let [low, high] = in_two(rows, &values, |value| (value <= last) | (missing_low & (value == missing)))?;
        let missing_low =
            if domain.missing().is_some() && values.contains(&missing) { missing_low } else { low.len() >= high.len() };
        let side = |test, taken: bool| Branch { takes_missing: taken && domain.missing().is_some(), ..branch(test) };
        Ok(vec![(side(Test::AtMost(threshold), missing_low), low), (side(Test::Above(threshold), !missing_low), high)])
    }
}

/// The rows whose value passes, and the others.
fn in_two(rows: &[Row], values: &[Value], passes: impl Fn(Value) -> bool) -> Halt<[Vec<Row>; 2]> {
    let passing = values.iter().filter(|&&value| passes(value)).count();
    // Each row is written to both sides and kept by one, which needs no branch but a spare place.
    let (mut yes, mut no) = (try_filled(Row::new(0), passing + 1)?, try_filled(Row::new(0), rows.len() - passing + 1)?);
    let mut passed = 0;
    for (index, &row) in rows.iter().enumerate() {
        (yes[passed], no[index - passed]) = (row, row);
        passed += usize::from(passes(values[index]));
    }
    yes.pop();
    no.pop();
    Ok([yes, no])
}

/// The rows of each value that occurs, by ascending value. The values are below `size`.
fn by_value(rows: &[Row], values: &[Value], size: usize) -> Halt<Vec<(Value, Vec<Row>)>> {
    let mut parts = Vec::new();
    if size > rows.len() {
        let mut pairs = try_vec(values.iter().copied().zip(rows.iter().copied()))?;
        pairs.sort_by_key(|&(value, _)| value);
        for equal in pairs.chunk_by(|a, b| a.0 == b.0) {
            parts.push((equal[0].0, try_vec(equal.iter().map(|&(_, row)| row))?));
        }
        return Ok(parts);
    }
    // Each entry is first its value's number of rows, and then its place among the parts.
    let mut entries = vec![0; size];
    values.iter().for_each(|value| entries[value.index()] += 1);
    for (value, entry) in Value::all(size).zip(&mut entries).filter(|(_, count)| **count > 0) {
        let mut part = Vec::new();
        part.try_reserve_exact(std::mem::replace(entry, parts.len()))?;
        parts.push((value, part));
    }
    rows.iter().zip(values).for_each(|(&row, value)| parts[entries[value.index()]].1.push(row));
    Ok(parts)
}
