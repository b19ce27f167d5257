//! Chooses the next condition of a rule: the one of the greatest gain (Quinlan, *Learning Logical Definitions from
//! Relations*, 1990).

use super::bitmaps::{Bitmaps, Literal, Relation};
use super::grow::{Counted, Ground, Grower};
use super::rowset::{RowSet, holds};
use crate::control::{Halt, Meter};
use crate::table::{Attribute, Code, Row, Value, with_codes};

/// Among this many rows or fewer, thresholds that have no column are tried too.
const FEW_ROWS: usize = 256;
/// Among more friends than this, only the rare values of the first few are tried. Such a value makes a rule for a
/// handful of rows, so trying all for each rule would take quadratic time.
const MANY_FRIENDS: usize = 512;

/// The best condition so far for some friends and enemies.
struct Choice<'a> {
    ground: &'a Ground<'a>,
    /// The numbers of friends and of enemies, as in every pair here.
    all: [u32; 2],
    /// The logarithm of the friends' share.
    before: f32,
    gain: f32,
    literal: Option<Literal>,
}

impl Choice<'_> {
    /// Whether a condition that keeps this many friends would be the best so far, if it left no enemy.
    #[inline(always)]
    fn might_take(&self, friends: u32) -> bool {
        friends > 0 && friends as f32 * -self.before > self.gain
    }

    #[inline(always)]
    fn weigh(&mut self, literal: Literal, [friends, enemies]: [u32; 2]) {
        if !self.might_take(friends) {
            return;
        }
        let logs = &self.ground.logs;
        let gain = friends as f32 * (logs[friends as usize] - logs[(friends + enemies) as usize] - self.before);
        if gain > self.gain && enemies < self.all[1] {
            (self.gain, self.literal) = (gain, Some(literal));
        }
    }

    /// Weighs an `Is` or `AtMost` condition and its opposite, from the rows that meet it and those whose cell is missing.
    #[inline(always)]
    fn weigh_both(&mut self, literal: Literal, met: [u32; 2], missing: [u32; 2], negatable: bool) {
        let (unmet, unsure) = ([self.all[0] - met[0], self.all[1] - met[1]], missing[1] * u32::from(self.ground.any));
        self.weigh(literal, [met[0], met[1] + unsure]);
        if literal.relation == Relation::AtMost {
            // The missing enemies may be an estimate.
            let above = [unmet[0] - missing[0], unmet[1].saturating_sub(missing[1]) + unsure];
            self.weigh(Literal { relation: Relation::Above, ..literal }, above);
        } else if negatable {
            self.weigh(Literal { relation: Relation::IsNot, ..literal }, unmet);
        }
    }
}

impl Grower<'_> {
    /// The best condition at a stage that has friends and enemies.
    pub(super) fn choose(&mut self, at: usize, meter: &mut Meter) -> Halt<Literal> {
        let (ground, bitmaps) = (self.ground, self.ground.bitmaps);
        let (Counted { set: friends, counts, .. }, enemies) = (&self.stages[at].friends, &self.stages[at].enemies);
        let (all, rows) = ([friends.len() as u32, enemies.set.len() as u32], friends.len() + enemies.set.len());
        let before = ground.logs[friends.len()] - ground.logs[rows];
        let mut choice = Choice { ground, all, before, gain: f32::NEG_INFINITY, literal: None };
        let met = |slot: usize| [counts[slot], enemies.counts[slot]];
        // A missing cell meets `!=`, which it must not if it may be any value.
        let unsure = |attribute| ground.any && bitmaps.missing(attribute).is_some();
        let negatable = |attribute| ground.negations && bitmaps.coded.values(attribute) > 2 && !unsure(attribute);
        for (layout, attribute) in bitmaps.layouts.iter().zip(bitmaps.coded.attributes()) {
            let (missing, negatable) = (layout.missing.map_or([0; 2], met), negatable(attribute));
            for slot in layout.stored.clone().filter(|&slot| !ground.any || Some(slot) != layout.missing) {
                choice.weigh_both(bitmaps.stored[slot], met(slot), missing, negatable);
            }
        }
        for (layout, attribute) in bitmaps.layouts.iter().zip(bitmaps.coded.attributes()) {
            let Some(most) = layout.most_unstored else { continue };
            let missing = layout.missing.map_or([0; 2], met);
            if layout.ordered && (rows <= FEW_ROWS || choice.literal.is_none()) {
                let mut values = count_values(bitmaps, attribute, [friends, &enemies.set], &mut self.histogram);
                values.sort_unstable();
                let (known, mut below) = (bitmaps.coded.schema[attribute].domain.known(), [0; 2]);
                for (value, holding) in values.into_iter().filter(|(value, _)| value.index() + 1 < known) {
                    below = [below[0] + holding[0], below[1] + holding[1]];
                    choice.weigh_both(Literal { attribute, relation: Relation::AtMost, value }, below, missing, false);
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
                        choice.weigh_both(Literal { attribute, relation: Relation::Is, value }, met, missing, false);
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
