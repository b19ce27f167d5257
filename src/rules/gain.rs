//! Chooses the next condition of a rule: the one of the greatest gain (Quinlan, *Learning Logical Definitions from
//! Relations*, 1990).

use std::f32::consts::{FRAC_1_SQRT_2, LN_2};
use std::iter::repeat;

use super::bitmaps::{Bitmaps, Literal, Relation};
use super::grow::{Counted, Ground, Grower};
use super::rowset::{RowSet, fast, holds};
use super::tally::PADDING as LANES;
use crate::control::{Halt, Meter};
use crate::table::{Attribute, Code, Row, Value, with_codes};

/// Among this many rows or fewer, thresholds that have no column are tried too.
const FEW_ROWS: usize = 256;
/// Among more friends than this, only the rare values of the first few are tried. Such a value makes a rule for a
/// handful of rows, so trying all for each rule would take quadratic time.
const MANY_FRIENDS: usize = 512;

/// The natural logarithm of a positive number, to about seven digits. Unlike `f32::ln` it vectorises, and it is the same
/// on every system.
#[inline(always)]
fn ln(number: f32) -> f32 {
    let exponent = number.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let near_one = f32::from_bits(number.to_bits().wrapping_sub((exponent << 23) as u32));
    let x = (near_one - 1.0) / (near_one + 1.0);
    exponent as f32 * LN_2 + x * (2.0 + x * x * (2.0 / 3.0 + x * x * (2.0 / 5.0 + x * x * (2.0 / 7.0))))
}

/// The logarithm of the friends' share. Every pair here is a number of friends and one of enemies.
#[inline(always)]
fn purity([friends, enemies]: [u32; 2]) -> f32 {
    ln(friends as i32 as f32 / (friends + enemies) as i32 as f32)
}

/// For each stored column, whether a rule may take its condition, and whether it may take the opposite. Padding
/// fills the last vector.
pub(super) fn usable(bitmaps: &Bitmaps, negations: bool, any: bool) -> [Vec<bool>; 2] {
    let sides = |(slot, &Literal { attribute, relation, .. }): (usize, &Literal)| {
        // A missing cell meets `!=`, which it must not if it may be any value.
        let unsure = bitmaps.layouts[attribute.index()].missing.filter(|_| any);
        let negatable = negations && bitmaps.coded.values(attribute) > 2 && unsure.is_none();
        (unsure != Some(slot), relation == Relation::AtMost || negatable)
    };
    let padded = bitmaps.stored.iter().enumerate().map(sides).chain(repeat((false, false)));
    let (own, opposite) = padded.take(bitmaps.stored.len().next_multiple_of(LANES)).unzip();
    [own, opposite]
}

/// The best condition so far for some friends and enemies.
#[derive(Clone, Copy)]
struct Choice {
    all: [u32; 2],
    /// Their purity.
    before: f32,
    /// Whether a missing cell is any value.
    any: bool,
    gain: f32,
    literal: Option<Literal>,
}

impl Choice {
    /// Whether a condition that keeps this many friends would be the best so far, if it left no enemy.
    #[inline(always)]
    fn might_take(&self, friends: u32) -> bool {
        friends > 0 && friends as f32 * -self.before > self.gain
    }

    /// What an `Is` or `AtMost` condition keeps, and what its opposite does, from the rows that meet it and those that
    /// meet neither, because their cell is missing.
    #[inline(always)]
    fn sides(&self, met: [u32; 2], missing: [u32; 2]) -> [[u32; 2]; 2] {
        let unsure = if self.any { missing[1] } else { 0 };
        // The missing enemies may be an estimate.
        let unmet = [self.all[0] - met[0] - missing[0], (self.all[1] - met[1]).saturating_sub(missing[1]) + unsure];
        [[met[0], met[1] + unsure], unmet]
    }

    #[inline(always)]
    fn gain(&self, [friends, enemies]: [u32; 2], usable: bool) -> f32 {
        let gain = friends as i32 as f32 * (purity([friends, enemies]) - self.before);
        if usable & (friends > 0) & (enemies < self.all[1]) { gain } else { f32::NEG_INFINITY }
    }

    /// Weighs such a condition and its opposite, each if it is usable.
    #[inline(always)]
    fn weigh(&mut self, literal: Literal, met: [u32; 2], missing: [u32; 2], usable: [bool; 2]) {
        let opposite = if literal.relation == Relation::AtMost { Relation::Above } else { Relation::IsNot };
        let sides = self.sides(met, missing);
        for (side, relation) in [literal.relation, opposite].into_iter().enumerate() {
            if self.might_take(sides[side][0])
                && let gain = self.gain(sides[side], usable[side])
                && gain > self.gain
            {
                (self.gain, self.literal) = (gain, Some(Literal { relation, ..literal }));
            }
        }
    }

    /// Weighs all stored columns, [`LANES`] at a time.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "plain loops over lanes are what the compiler vectorises")]
    fn weigh_stored(&mut self, ground: &Ground, met: [&[u32]; 2], missing: [&[u32]; 2]) {
        let (choice, mut best, mut best_at) = (*self, [f32::NEG_INFINITY; LANES], [0u32; LANES]);
        for (side, usable) in ground.usable.iter().enumerate() {
            for (at, usable) in usable.as_chunks::<LANES>().0.iter().enumerate() {
                if *usable == [false; LANES] {
                    continue;
                }
                let lanes = |counts: &[u32]| counts.as_chunks::<LANES>().0[at];
                let (met, missing) = ([lanes(met[0]), lanes(met[1])], [lanes(missing[0]), lanes(missing[1])]);
                let (mut friends, mut enemies) = ([0; LANES], [0; LANES]);
                for lane in 0..LANES {
                    let sides = choice.sides([met[0][lane], met[1][lane]], [missing[0][lane], missing[1][lane]]);
                    [friends[lane], enemies[lane]] = if side == 0 { sides[0] } else { sides[1] };
                }
                for lane in 0..LANES {
                    let gain = choice.gain([friends[lane], enemies[lane]], usable[lane]);
                    let better = gain > best[lane];
                    best[lane] = if better { gain } else { best[lane] };
                    best_at[lane] = if better { (LANES * at + lane) as u32 } else { best_at[lane] };
                }
            }
        }
        let (mut most, mut slot) = (f32::NEG_INFINITY, u32::MAX);
        for gain in best {
            most = if gain > most { gain } else { most };
        }
        for lane in 0..LANES {
            slot = slot.min(if best[lane] == most { best_at[lane] } else { u32::MAX });
        }
        if most > f32::NEG_INFINITY {
            let slot = slot as usize;
            let (usable, of) = (ground.usable.each_ref().map(|usable| usable[slot]), |counts: &[u32]| counts[slot]);
            self.weigh(ground.bitmaps.stored[slot], met.map(of), missing.map(of), usable);
        }
    }
}

impl Grower<'_> {
    /// The best condition at a stage that has friends and enemies.
    pub(super) fn choose(&mut self, at: usize, meter: &mut Meter) -> Halt<Literal> {
        let (ground, bitmaps) = (self.ground, self.ground.bitmaps);
        let (Counted { set: friends, counts, .. }, enemies) = (&self.stages[at].friends, &self.stages[at].enemies);
        let (all, rows) = ([friends.len() as u32, enemies.set.len() as u32], friends.len() + enemies.set.len());
        let mut choice = Choice { all, before: purity(all), any: ground.any, gain: f32::NEG_INFINITY, literal: None };
        let met = |slot: usize| [counts[slot], enemies.counts[slot]];
        for layout in bitmaps.layouts.iter().filter(|layout| layout.ordered || ground.any) {
            // The column of the missing value is the last.
            if let Some(last) = layout.missing {
                let sides = self.missing.iter_mut().zip(met(last));
                sides.for_each(|(missing, count)| missing[layout.stored.start..last].fill(count));
            }
        }
        fast(
            ground.watch.vector(),
            #[inline(always)]
            || choice.weigh_stored(ground, [counts, &enemies.counts], [&self.missing[0], &self.missing[1]]),
        );
        for (layout, attribute) in bitmaps.layouts.iter().zip(bitmaps.coded.attributes()) {
            let Some(most) = layout.most_unstored else { continue };
            let missing = layout.missing.map_or([0; 2], met);
            if layout.ordered && (rows <= FEW_ROWS || choice.literal.is_none()) {
                let mut values = count_values(bitmaps, attribute, [friends, &enemies.set], &mut self.histogram);
                values.sort_unstable();
                let (known, mut below) = (bitmaps.coded.schema[attribute].domain.known(), [0; 2]);
                for (value, holding) in values.into_iter().filter(|(value, _)| value.index() + 1 < known) {
                    below = [below[0] + holding[0], below[1] + holding[1]];
                    choice.weigh(Literal { attribute, relation: Relation::AtMost, value }, below, missing, [true; 2]);
                }
                meter.spend(20 * rows)?;
            } else if !layout.ordered
                && choice.might_take(most.min(all[0] - counts[layout.stored.clone()].iter().sum::<u32>()))
            {
                let values = match friends.len() {
                    0..=MANY_FRIENDS => {
                        count_values(bitmaps, attribute, [friends, &RowSet::default()], &mut self.histogram)
                    }
                    _ if at == 0 => first_rare_values(bitmaps, attribute, friends, |row| !holds(&self.covered, row)),
                    _ => first_rare_values(bitmaps, attribute, friends, |row| friends.contains(row)),
                };
                for (value, [holding, _]) in values {
                    if choice.might_take(holding)
                        && let Err(holders) = bitmaps.lookup(attribute, value)
                    {
                        // The whole columns answer faster than a search among the words of a set.
                        let against = match at {
                            0 => holders.iter().filter(|&&row| holds(self.enemies.column(), row)).count(),
                            _ => bitmaps.narrow(&enemies.set, attribute, value).len(),
                        };
                        let met = [holding, against as u32];
                        choice.weigh(Literal { attribute, relation: Relation::Is, value }, met, missing, [true, false]);
                        meter.spend(10 * holders.len())?;
                    }
                }
                meter.spend(5 * friends.len().min(MANY_FRIENDS))?;
            }
        }
        meter.spend(4 * counts.len())?;
        Ok(choice.literal.expect("a friend differs from an enemy, so some condition parts them"))
    }
}

/// The values without a column that the first rows of a set hold, each with its number of rows in the whole set.
fn first_rare_values(
    bitmaps: &Bitmaps,
    attribute: Attribute,
    set: &RowSet,
    contains: impl Fn(Row) -> bool,
) -> Vec<(Value, [u32; 2])> {
    let (mut values, mut work) = (Vec::new(), 0);
    for value in set.rows().map(|row| bitmaps.coded[attribute].get(row)) {
        if let Err(holders) = bitmaps.lookup(attribute, value) {
            values.push((value, [holders.iter().filter(|&&row| contains(row)).count() as u32, 0]));
            work += holders.len();
        }
        work += 1;
        if work > MANY_FRIENDS / 4 {
            break;
        }
    }
    values
}

/// The values that two sets hold, each with its number of rows in either.
fn count_values(
    bitmaps: &Bitmaps,
    attribute: Attribute,
    sets: [&RowSet; 2],
    histogram: &mut Vec<[u32; 2]>,
) -> Vec<(Value, [u32; 2])> {
    histogram.resize(histogram.len().max(bitmaps.coded.values(attribute)), [0; 2]);
    let mut values = Vec::new();
    with_codes!(&bitmaps.coded[attribute], |cells| {
        for (side, set) in sets.into_iter().enumerate() {
            set.rows().map(|row| cells[row.index()].index()).for_each(|value| {
                if histogram[value] == [0; 2] {
                    values.push((Value::new(value), [0; 2]));
                }
                histogram[value][side] += 1;
            });
        }
    });
    values.iter_mut().for_each(|(value, counts)| *counts = std::mem::take(&mut histogram[value.index()]));
    values
}
