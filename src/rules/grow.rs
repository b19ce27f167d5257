//! Grows general rules, each of which matches some *friends* and no *enemy*.
//!
//! A rule takes one condition after another until no enemy is left. Where a missing cell is any value, an enemy is shut
//! out only by a cell that it is known to have.
//!
//! A condition also begins the next rules, until a share of its friends have got one. So the rules share their work
//! much as the paths of a tree do.

use super::bitmaps::{Bitmaps, Literal, Relation};
use super::gain::usable;
use super::generalize::Grown;
use super::rowset::RowSet;
use super::screen::{Blocks, Screen, Screens};
use super::tally::Tally;
use crate::control::{Halt, Lease, Meter, Watch};
use crate::table::{Missing, Value};

/// A condition is chosen afresh when one in this many of its friends may have got a rule.
const WEAR: usize = 12;
/// A sample of the enemies is as good as all if it has this many, and this many for each friend.
const SAMPLE: (usize, usize) = (512, 8);

/// What all growers on the same rows share.
pub(crate) struct Ground<'a> {
    pub(super) bitmaps: &'a Bitmaps<'a>,
    pub(super) screens: Screens<'a>,
    tally: Tally<'a>,
    all: Counted,
    pub(super) usable: [Vec<bool>; 2],
    /// Whether a missing cell is any value.
    pub(super) any: bool,
    pub(super) watch: &'a Watch,
}

/// Some rows, and how many of them each stored column holds.
pub(super) struct Counted {
    pub set: RowSet,
    pub counts: Vec<u32>,
    /// Whether the counts are not those of a sample, scaled up.
    exact: bool,
}

impl<'a> Ground<'a> {
    pub fn new(bitmaps: &'a Bitmaps<'a>, negations: bool, watch: &'a Watch) -> Halt<Self> {
        let any = bitmaps.coded.schema.missing == Missing::Any;
        let (tally, set) = (Tally::new(bitmaps, watch)?, RowSet::all(bitmaps.coded.rows));
        let all = Counted { counts: tally.count(&set), set, exact: true };
        let usable = usable(bitmaps, negations, any);
        Ok(Self { bitmaps, screens: Screens::new(bitmaps, watch)?, tally, all, usable, any, watch })
    }

    /// Counts a part of some rows. If it is most of them, and a `column` holds just that part, the others are counted
    /// and taken away. Otherwise a sample of about `enough` rows will do.
    fn count(&self, set: RowSet, whole: &Counted, column: Option<&[u64]>, enough: usize) -> Counted {
        let (rest, thinning) = (whole.set.len() - set.len() + whole.set.words().len(), set.len() / enough);
        if let Some(column) = column.filter(|_| whole.exact && rest < set.len().min(enough.saturating_mul(2))) {
            let mut counts = self.tally.count_outside(&whole.set, column);
            counts.iter_mut().zip(&whole.counts).for_each(|(count, all)| *count = all - *count);
            return Counted { set, counts, exact: true };
        }
        match (thinning > 1).then(|| set.thinned(thinning)).filter(|sample| !sample.is_empty()) {
            Some(sample) => {
                // Rounded up, so that the whole sample stands for the whole set.
                let scale = ((set.len() as u64) << 32).div_ceil(sample.len() as u64);
                let scaled = |count: u32| ((u64::from(count) * scale) >> 32) as u32;
                Counted { counts: self.tally.count(&sample).into_iter().map(scaled).collect(), set, exact: false }
            }
            None => Counted { counts: self.tally.count(&set), set, exact: true },
        }
    }
}

/// The rows that a run of conditions leaves.
pub(super) struct Stage {
    /// The last condition, unless there is none.
    literal: Option<Literal>,
    /// It may still hold some that have got a rule since.
    pub friends: Counted,
    pub enemies: Counted,
    /// How much of [`Grower::log`] has been taken out of the friends.
    seen: usize,
    /// The condition is chosen afresh when this many rows have a rule.
    expires: usize,
    bytes: usize,
}

/// Grows rules until each friend has one. Every friend must differ from every enemy.
pub(crate) struct Grower<'a> {
    pub(super) ground: &'a Ground<'a>,
    allowed: Blocks,
    pub(super) enemies: Blocks,
    /// The column of the rows that need no rule, or have one.
    pub(super) covered: Vec<u64>,
    /// The places of its words, as they gained rows.
    log: Vec<u32>,
    /// The number of those rows.
    done: usize,
    /// The empty run of conditions, and each longer one that the last rule began with.
    pub(super) stages: Vec<Stage>,
    lease: Lease<'a>,
    /// For each value of one attribute, its friends and enemies; zeros between uses.
    pub(super) histogram: Vec<[u32; 2]>,
    /// For each stored column, the friends and the enemies that meet neither it nor its opposite.
    pub(super) missing: [Vec<u32>; 2],
}

impl<'a> Grower<'a> {
    /// The enemies are the rows that are not `allowed`.
    pub fn new(ground: &'a Ground<'a>, friends: RowSet, allowed: &RowSet, meter: &mut Meter) -> Halt<Self> {
        let (words, (log, histogram)) = (ground.bitmaps.words, Default::default());
        meter.spend(ground.tally.work(&friends) + ground.tally.work(allowed) + 10 * words)?;
        let allowed = Blocks::new(&allowed.column(words));
        let set = ground.all.set.outside(allowed.column());
        let enemies = Blocks::new(&set.column(words));
        let covered = friends.column(words).into_iter().map(|word| !word).collect();
        let stages = vec![Stage {
            literal: None,
            friends: ground.count(friends, &ground.all, None, usize::MAX),
            enemies: ground.count(set, &ground.all, Some(enemies.column()), usize::MAX),
            seen: 0,
            expires: 0,
            bytes: 0,
        }];
        let (lease, missing) = (ground.watch.lease(), ground.usable.each_ref().map(|usable| vec![0; usable.len()]));
        Ok(Self { ground, allowed, enemies, covered, log, done: 0, stages, lease, histogram, missing })
    }

    /// A rule for some of the friends that have none, if any are left.
    pub fn grow(&mut self, meter: &mut Meter) -> Halt<Option<Grown>> {
        let (ground, mut at) = (self.ground, 0);
        loop {
            if self.stages.get(at + 1).is_none_or(|next| next.expires <= self.done) {
                self.refresh(at);
                if self.stages[at].friends.set.is_empty() {
                    return Ok(None);
                } else if self.stages[at].enemies.set.is_empty() {
                    break;
                }
                let literal = self.choose(at, meter)?;
                self.follow(at, literal, meter)?;
            }
            at += 1;
        }
        let tightened = |literal: Literal| {
            let values = self.stages[at].friends.set.rows().map(|row| ground.bitmaps.coded[literal.attribute].get(row));
            let value = match literal.relation {
                Relation::AtMost => values.max(),
                Relation::Above => values.min().map(|least| Value(least.0 - 1)),
                _ => None,
            };
            Literal { value: value.unwrap_or(literal.value), ..literal }
        };
        let literals = self.stages.iter().filter_map(|stage| stage.literal).map(tightened).collect();
        let grown = ground.generalize(literals, &self.allowed, &self.enemies);
        self.lease.reserve(&mut self.log, grown.matched.words().len())?;
        for &(place, word) in grown.matched.words() {
            let new = word & !self.covered[place as usize];
            self.covered[place as usize] |= new;
            self.done += new.count_ones() as usize;
            self.log.extend((new != 0).then_some(place));
        }
        meter.spend(at * (ground.bitmaps.words + 100))?;
        Ok(Some(grown))
    }

    /// Takes the friends that have got a rule out of a stage.
    fn refresh(&mut self, at: usize) {
        let Stage { friends: Counted { set, counts, .. }, seen, .. } = &mut self.stages[at];
        let gone = set.take_out(&self.covered, &self.log[std::mem::replace(seen, self.log.len())..]);
        if !gone.is_empty() {
            counts.iter_mut().zip(self.ground.tally.count(&gone)).for_each(|(count, gone)| *count -= gone);
        }
    }

    /// Makes the stage after this one that of a condition, unless it is already.
    fn follow(&mut self, at: usize, literal: Literal, meter: &mut Meter) -> Halt {
        if self.stages.get(at + 1).is_some_and(|next| next.literal == Some(literal)) {
            self.refresh(at + 1);
        } else {
            self.lease.release(self.stages.drain(at + 1..).map(|stage| stage.bytes).sum());
            let (ground, screens, before) = (self.ground, &self.ground.screens, &self.stages[at]);
            let (sure, reach) = (screens.sure(literal), screens.reach(literal));
            let friends = screens.narrow(&before.friends.set, &sure);
            let enemies = screens.narrow(&before.enemies.set, &reach);
            meter
                .spend(ground.tally.work(&friends) + ground.tally.work(&enemies) + before.enemies.set.words().len())?;
            let (ends, bytes) =
                (enemies.is_empty(), friends.bytes() + enemies.bytes() + 8 * before.friends.counts.len());
            let enough = if ground.any { usize::MAX } else { SAMPLE.0.max(SAMPLE.1 * friends.len()) };
            let counted = |set, whole, screen: &Screen, enough| match ends {
                true => Counted { set, counts: Vec::new(), exact: true },
                false => ground.count(set, whole, screen.column(), enough),
            };
            let friends = counted(friends, &before.friends, &sure, usize::MAX);
            let enemies = counted(enemies, &before.enemies, &reach, enough);
            self.lease.charge(bytes)?;
            self.stages.push(Stage {
                literal: Some(literal),
                friends,
                enemies,
                seen: self.log.len(),
                expires: 0,
                bytes,
            });
        }
        let next = &mut self.stages[at + 1];
        next.expires = self.done + next.friends.set.len().div_ceil(WEAR);
        Ok(())
    }
}
