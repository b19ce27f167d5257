//! Grows one general rule that matches some *friends* and no *enemy*.
//!
//! It adds the condition of the greatest gain (Quinlan, *Learning Logical Definitions from Relations*, 1990) until no
//! enemy is left. Where a missing cell is any value, an enemy is shut out only by a cell that it is known to have.

use std::borrow::Cow;

use super::bitmaps::{Bitmaps, Literal, Relation};
use super::generalize::Grown;
use super::rowset::{RowSet, fast, holds};
use super::tally::Tally;
use crate::control::{Halt, Lease, Meter, Watch, try_vec};
use crate::table::{Attribute, Code, Missing, Row, Value, with_codes};

/// Among this many rows or fewer, thresholds that have no column are tried too.
const FEW_ROWS: usize = 256;
/// Among more friends than this, only the rare values of the first few are tried. Such a value makes a rule for a
/// handful of rows, so trying all for each rule would take quadratic time.
const MANY_FRIENDS: usize = 512;
/// The bytes of stages that are remembered from one rule to the next.
const REMEMBERED: usize = 16 << 20;
/// A stage with fewer enemies is seldom reached again, and is quickly made.
const MANY_ENEMIES: usize = 512;

/// What all growers on the same rows share.
pub(crate) struct Ground<'a> {
    pub(super) bitmaps: &'a Bitmaps<'a>,
    tally: Tally<'a>,
    /// The logarithm of each number of rows.
    logs: Vec<f32>,
    /// The column of every row.
    pub(super) everything: Vec<u64>,
    negations: bool,
    /// Whether a missing cell is any value.
    pub(super) any: bool,
    watch: &'a Watch,
}

impl<'a> Ground<'a> {
    pub fn new(bitmaps: &'a Bitmaps<'a>, negations: bool, watch: &'a Watch) -> Halt<Self> {
        let logs = try_vec((0..bitmaps.coded.rows + 1).map(|rows| (rows as f64).ln() as f32))?;
        let any = bitmaps.coded.schema.missing == Missing::Any;
        let everything = RowSet::all(bitmaps.coded.rows).column(bitmaps.words);
        Ok(Self { bitmaps, tally: Tally::new(bitmaps, watch)?, logs, everything, negations, any, watch })
    }

    /// The rows that meet a condition, or might.
    pub fn reach(&self, literal: Literal) -> Cow<'a, [u64]> {
        let column = self.bitmaps.column(literal);
        match self.bitmaps.missing(literal.attribute).filter(|_| self.any) {
            Some(missing) => column.iter().zip(missing).map(|(word, missing)| word | missing).collect(),
            None => column,
        }
    }

    fn narrow(&self, set: &RowSet, column: &[u64]) -> RowSet {
        fast(
            self.watch.vector(),
            #[inline(always)]
            || set.within(column),
        )
    }
}

/// Some rows, and how many of them each stored column holds.
struct Counted {
    set: RowSet,
    counts: Vec<u32>,
}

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
        // Without friends the gain is NaN, which beats nothing.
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
            let above = [unmet[0] - missing[0], unmet[1] - missing[1] + unsure];
            self.weigh(Literal { relation: Relation::Above, ..literal }, above);
        } else if negatable {
            self.weigh(Literal { relation: Relation::IsNot, ..literal }, unmet);
        }
    }
}

/// The rows that a run of conditions leaves.
struct Stage {
    /// It may still hold some that have got a rule since.
    friends: Counted,
    enemies: Counted,
}

/// Grows rules until each friend has one. Every friend must differ from every enemy.
pub(crate) struct Grower<'a> {
    ground: &'a Ground<'a>,
    enemies: Vec<u64>,
    /// The column of the rows that need no rule, or have one.
    covered: Vec<u64>,
    /// The empty run of conditions, and others that were tried. Many rules begin alike.
    stages: Vec<Stage>,
    next: foldhash::HashMap<(usize, Literal), usize>,
    held: usize,
    lease: Lease<'a>,
    /// For each value of one attribute, its friends and enemies; zeros between uses.
    histogram: Vec<[u32; 2]>,
}

impl<'a> Grower<'a> {
    pub fn new(ground: &'a Ground<'a>, friends: RowSet, enemies: RowSet, meter: &mut Meter) -> Halt<Self> {
        let (words, (next, held, histogram)) = (ground.bitmaps.words, Default::default());
        let mut counted =
            |set| meter.spend(ground.tally.work(&set)).map(|()| Counted { counts: ground.tally.count(&set), set });
        let (column, lease) = (enemies.column(words), ground.watch.lease());
        let covered = friends.column(words).into_iter().map(|word| !word).collect();
        let stages = vec![Stage { friends: counted(friends)?, enemies: counted(enemies)? }];
        Ok(Self { ground, enemies: column, covered, stages, next, held, lease, histogram })
    }

    /// A rule for some of the friends that have none, if any are left.
    pub fn grow(&mut self, meter: &mut Meter) -> Halt<Option<Grown>> {
        let ground = self.ground;
        if self.held > REMEMBERED {
            self.stages.truncate(1);
            self.next.clear();
            self.lease.release(std::mem::take(&mut self.held));
        }
        self.refresh(0);
        if self.stages[0].friends.set.is_empty() {
            return Ok(None);
        }
        let (mut literals, mut at) = (Vec::new(), 0);
        while !self.stages[at].enemies.set.is_empty() {
            let literal = self.choose(at, meter)?;
            at = self.follow(at, literal)?;
            literals.push(literal);
            let Stage { friends, enemies } = &self.stages[at];
            meter.spend(ground.tally.work(&friends.set) + ground.tally.work(&enemies.set) + ground.bitmaps.words)?;
        }
        let friends = &self.stages[at].friends.set;
        for literal in &mut literals {
            let values = friends.rows().map(|row| ground.bitmaps.coded[literal.attribute].get(row));
            literal.value = match literal.relation {
                Relation::AtMost => values.max(),
                Relation::Above => values.min().map(|least| Value(least.0 - 1)),
                _ => None,
            }
            .unwrap_or(literal.value);
        }
        self.stages.truncate(self.next.len() + 1);
        let grown = fast(
            ground.watch.vector(),
            #[inline(always)]
            || ground.generalize(literals, &self.enemies),
        );
        grown.matched.words().iter().for_each(|&(place, word)| self.covered[place as usize] |= word);
        Ok(Some(grown))
    }

    /// Takes the friends that have got a rule out of a stage.
    fn refresh(&mut self, at: usize) {
        let Counted { set, counts } = &mut self.stages[at].friends;
        let gone = set.take_out(&self.covered);
        if !gone.is_empty() {
            counts.iter_mut().zip(self.ground.tally.count(&gone)).for_each(|(count, gone)| *count -= gone);
        }
    }

    /// The stage that one more condition leads to.
    fn follow(&mut self, at: usize, literal: Literal) -> Halt<usize> {
        if let Some(&next) = self.next.get(&(at, literal)) {
            self.refresh(next);
            return Ok(next);
        }
        let (ground, before) = (self.ground, &self.stages[at]);
        let (met, reach) = (ground.bitmaps.column(literal), ground.reach(literal));
        let (friends, enemies) = (ground.narrow(&before.friends.set, &met), ground.narrow(&before.enemies.set, &reach));
        let (ends, remembered) = (enemies.is_empty(), enemies.len() >= MANY_ENEMIES);
        let counted = |set, whole: &Counted, column| Counted {
            counts: if ends { Vec::new() } else { ground.tally.count_part(&set, &whole.set, &whole.counts, column) },
            set,
        };
        let mut stage = Stage {
            friends: counted(friends, &before.friends, &met),
            enemies: counted(enemies, &before.enemies, &reach),
        };
        if remembered {
            let bytes =
                stage.friends.set.shrink() + stage.enemies.set.shrink() + 2 * size_of_val(&*stage.enemies.counts) + 256;
            self.lease.charge(bytes)?;
            self.held += bytes;
            self.next.insert((at, literal), self.stages.len());
        }
        self.stages.push(stage);
        Ok(self.stages.len() - 1)
    }

    fn choose(&mut self, at: usize, meter: &mut Meter) -> Halt<Literal> {
        let (ground, bitmaps) = (self.ground, self.ground.bitmaps);
        let Stage { friends: Counted { set: friends, counts }, enemies } = &self.stages[at];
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
                            0 => holders.iter().filter(|&&row| holds(&self.enemies, row)).count(),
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
