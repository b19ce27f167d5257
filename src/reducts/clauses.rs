//! The minimal clauses of a table, without comparing all pairs of rows.
//!
//! A new minimal clause contains no known one, so its rows agree on some attribute of every known clause. The search
//! therefore takes a known clause and splits the rows by each of its attributes in turn, until the groups are small
//! enough to compare directly. An attribute that has had its turn is *done*: rows that agree on it have been seen.

use std::ops::Range;

use super::notion::{Demand, Discerner};
use super::planes::Planes;
use super::split::GroupStack;
use crate::bits::{Isa, Mask, with_isa, with_mask};
use crate::control::{Halt, Lease, Meter, Watch};
use crate::cover::{Family, Sample, SubsetIndex, size};
use crate::table::{Attribute, Code, Row, with_codes};

/// The pages of the smallest known clauses that a new one is tried against at once.
const FRONT_PAGES: usize = 4;
/// The clauses that are made at a time, before any is looked up.
const BATCH: usize = 256;
/// Once the clauses are too many, the search goes on for this many words of comparisons, to improve the sample.
const SAMPLING_WORK: u64 = 1 << 25;

impl Discerner {
    /// The clauses, smallest first, or the smallest that were seen if there are more than `most`. Few of them contain
    /// another.
    pub(super) fn clauses(&self, most: usize, watch: &Watch) -> Halt<Sample> {
        watch.phase("building clauses");
        let family = Family::new(self.coded.width());
        if matches!(self.demand, Demand::PairsInAll(_)) {
            return Ok(Sample { clauses: family, complete: false });
        }
        let known = Known {
            front: SubsetIndex::new(&family),
            absorbed: 0,
            most,
            too_large: usize::MAX,
            family,
            lease: watch.lease(),
            watch,
        };
        let (planes, stack) = (Planes::new(self, watch)?, GroupStack::new(self, watch.lease())?);
        let mut builder = Builder {
            discerner: self,
            planes,
            stack,
            known,
            gathered: Vec::new(),
            batch: Vec::new(),
            work: 0,
            meter: watch.meter(),
        };
        with_isa!(watch.vector(), |isa| with_mask!(builder.planes.width, |M| builder.run::<M>(isa)))?;
        builder.known.absorb()?;
        Ok(Sample { complete: builder.known.is_complete(), clauses: builder.known.family })
    }
}

/// The clauses so far: those that have been through absorption, smallest first, and then the newer ones.
struct Known<'a> {
    family: Family,
    absorbed: usize,
    front: SubsetIndex,
    most: usize,
    /// Once clauses have been dropped for lack of room, the size from which new ones are not kept.
    too_large: usize,
    lease: Lease<'a>,
    watch: &'a Watch,
}

impl Known<'_> {
    fn is_complete(&self) -> bool {
        self.too_large == usize::MAX
    }

    #[inline(always)]
    fn offer(&mut self, clause: &[u64]) -> Halt {
        if self.front.absorbs(clause) { Ok(()) } else { self.add(clause) }
    }

    #[inline(never)]
    fn add(&mut self, clause: &[u64]) -> Halt {
        if (1..self.too_large).contains(&size(clause)) {
            self.lease.reserve(&mut self.family.words, clause.len())?;
            self.family.words.extend_from_slice(clause);
        }
        let due = (2 * self.absorbed).min(self.most) + self.absorbed + 256;
        if self.family.words.len() >= due * clause.len() { self.absorb() } else { Ok(()) }
    }

    fn absorb(&mut self) -> Halt {
        let (width, len) = (self.family.width(), self.family.len());
        if len == self.absorbed {
            return Ok(());
        }
        // In a long family few clauses contain another, and looking for them costs more than it saves.
        self.front = self.family.absorb(if len * width > 1 << 18 { 2048 } else { 16_384 }, self.watch)?;
        self.front.truncate(FRONT_PAGES);
        if self.family.len() > self.most {
            self.family.words.truncate((self.most / 4).max(1) * width);
            self.too_large = self.family.clauses().next_back().map_or(0, size);
        }
        self.absorbed = self.family.len();
        self.lease = self.watch.lease();
        self.lease.charge(8 * self.family.words.capacity())
    }
}

/// A group of rows on the stack, with several classes.
struct Group<M> {
    rows: Range<usize>,
    /// The height of the stack when the group was made.
    top: usize,
    /// Attributes on which its rows agree.
    agreed: M,
    done: M,
    /// The attributes that it is still to be split by, once they have been chosen.
    turns: Option<M>,
}

struct Builder<'a> {
    discerner: &'a Discerner,
    planes: Planes<'a>,
    stack: GroupStack<'a>,
    known: Known<'a>,
    /// The planes of the group that is being compared.
    gathered: Vec<u64>,
    batch: Vec<u64>,
    /// The words of clauses made so far.
    work: u64,
    meter: Meter<'a>,
}

impl Builder<'_> {
    fn has_enough(&self) -> bool {
        !self.known.is_complete() && self.work >= SAMPLING_WORK.min(64 * self.known.most as u64)
    }

    fn run<M: Mask<Word = u64>>(&mut self, isa: impl Isa) -> Halt {
        let (discerner, empty) = (self.discerner, M::empty(self.planes.width));
        let (everything, mut counter, mut parts) = (0..discerner.rows(), discerner.counter(), Vec::new());
        if discerner.is_settled(&self.stack.rows, &mut counter) {
            return Ok(());
        }
        if self.stack.pairs(everything.clone()) > 64 * everything.len() as u64
            && !matches!(discerner.demand, Demand::PairsInEach(_))
        {
            self.seed(empty.clone())?;
        }
        let mut groups =
            vec![Group { top: everything.end, rows: everything, agreed: empty.clone(), done: empty, turns: None }];
        while let Some(mut group) = groups.pop().filter(|_| !self.has_enough()) {
            self.stack.rows.truncate(group.top);
            self.meter.spend(64 + 8 * group.rows.len())?;
            let turns = group.turns.take();
            let Some(mut turns) = turns.map_or_else(
                || {
                    isa.run(
                        #[inline(always)]
                        || self.choose(&mut group, isa),
                    )
                },
                |turns| Ok(Some(turns)),
            )?
            else {
                continue;
            };
            let Some(attribute) = turns.pop() else { continue };
            if !self.stack.split(group.rows.clone(), Attribute::new(attribute), |part| parts.push(part))? {
                self.compare(group.rows, &group.done, isa)?;
                continue;
            }
            let (agreed, done, top) = (group.agreed.with(attribute), group.done.clone(), self.stack.rows.len());
            if !turns.is_empty() {
                groups.push(Group { done: done.with(attribute), turns: Some(turns), ..group });
            }
            let unsettled =
                parts.drain(..).filter(|part| !discerner.is_settled(&self.stack.rows[part.clone()], &mut counter));
            groups.extend(unsettled.map(|rows| Group {
                rows,
                top,
                agreed: agreed.clone(),
                done: done.clone(),
                turns: None,
            }));
        }
        Ok(())
    }

    /// Offers the clauses of rows that are neighbours by their first attributes, or by their last: these are short.
    fn seed<M: Mask<Word = u64>>(&mut self, mut clause: M) -> Halt {
        let (discerner, coded) = (self.discerner, &self.discerner.coded);
        let step = discerner.rows().div_ceil(1 << 17);
        for backwards in [false, true] {
            let mut keyed: Vec<_> = Row::all(discerner.rows()).step_by(step).map(|row| (0u64, row)).collect();
            let mut room = u64::MAX;
            for index in 0..coded.width().min(256) {
                let attribute = Attribute::new(if backwards { coded.width() - 1 - index } else { index });
                let values = coded.values(attribute) as u64;
                room /= values;
                if room == 0 {
                    break;
                }
                with_codes!(&coded[attribute], |cells| {
                    keyed.iter_mut().for_each(|(key, row)| *key = *key * values + cells[row.index()].index() as u64);
                });
            }
            // The first rows in the order have neighbours as near as any, and a few of them teach nearly as much as all.
            let first = (keyed.len() / 16).max(1024);
            if first < keyed.len() {
                keyed.select_nth_unstable(first);
                keyed.truncate(first);
            }
            keyed.sort_unstable_by_key(|&(key, _)| key);
            for (index, &(_, a)) in keyed.iter().enumerate() {
                self.meter.spend(512 + 8 * self.planes.stride)?;
                for &(_, b) in keyed[index + 1..].iter().take(4) {
                    if discerner.class(a) != discerner.class(b) && discerner.conflict(a, b) {
                        self.planes.differ(self.planes.row(a), self.planes.row(b), &mut clause);
                        self.known.offer(clause.words())?;
                    }
                }
            }
        }
        self.known.absorb()
    }

    /// The attributes to split a new group by, unless it is dealt with here.
    #[inline(always)]
    fn choose<M: Mask<Word = u64>>(&mut self, group: &mut Group<M>, isa: impl Isa) -> Halt<Option<M>> {
        let (rows, planes) = (&self.stack.rows[group.rows.clone()], &self.planes);
        let (pairs, direct) = (self.stack.pairs(group.rows.clone()), self.discerner.pairs_suffice(rows));
        let (len, mut clause) = (rows.len() as u64, M::empty(planes.width));
        if direct && pairs <= 4 * len + 32 {
            return self.compare(group.rows.clone(), &group.done, isa).map(|()| None);
        }
        // The attributes that vary in an unsettled group are a clause, and are the only ones worth splitting by.
        let mut varying = M::full(planes.width);
        let grouped = !matches!(self.discerner.demand, Demand::KnownCells);
        if grouped {
            varying = M::empty(planes.width);
            for &row in rows {
                planes.differ(planes.row(rows[0]), planes.row(row), &mut clause);
                varying.unite(clause.words());
            }
            if !group.done.is_within(varying.words()) {
                return Ok(None);
            }
            self.work += planes.width as u64;
            self.known.offer(varying.words())?;
        }
        varying.subtract(group.agreed.words());
        let mut turns = varying.clone();
        turns.subtract(group.done.words());
        let (open, mut fewest) = (turns.clone(), if grouped { turns.count() } else { usize::MAX });
        for known in open.each(&self.known.family.words).take(16 * rows.len()) {
            let count = if varying.count_in(known) == size(known) { open.count_in(known) } else { usize::MAX };
            if count < fewest {
                (fewest, turns) = (count, open.intersection(known));
                if fewest <= 1 {
                    break;
                }
            }
        }
        if direct && fewest > 1 {
            // A pair lands in one part for each of these attributes that it agrees on.
            let class = |index: usize| self.discerner.class(rows[index]);
            let middle = class(rows.len() / 2).max(class(0) + 1);
            let cut = rows.partition_point(|&row| self.discerner.class(row) < middle);
            let agreements: usize = (0..16)
                .map(|sample| {
                    let (a, b) = (sample * cut / 16, cut + (sample * 7 % 16) * (rows.len() - cut) / 16);
                    planes.differ(planes.row(rows[a]), planes.row(rows[b]), &mut clause);
                    turns.count() - turns.count_in(clause.words())
                })
                .sum();
            let growth = agreements as f64 / 16.0;
            // Splitting costs a pass over the rows for each attribute. If it multiplies the pairs too, it pays only
            // through what later splits strike out.
            let price = if growth < 1.0 { 2.0 } else { 10.0 * growth };
            if (pairs as f64) < price * fewest as f64 * len as f64 {
                return self.compare(group.rows.clone(), &group.done, isa).map(|()| None);
            }
        }
        Ok(Some(turns))
    }

    /// Offers the clause of every conflicting pair in a group, except those that agree on an attribute that is done.
    #[inline(never)]
    fn compare<M: Mask<Word = u64>>(&mut self, group: Range<usize>, done: &M, isa: impl Isa) -> Halt {
        let (discerner, stride) = (self.discerner, self.planes.stride);
        self.gathered.clear();
        self.gathered.try_reserve(group.len() * stride)?;
        self.stack.rows[group.clone()].iter().for_each(|&row| self.gathered.extend_from_slice(self.planes.row(row)));
        let (rows, mut clause, mut end) = (&self.stack.rows[group], done.clone(), 0);
        let every = matches!(discerner.demand, Demand::OneClass | Demand::KnownCells);
        self.batch.resize(BATCH * done.width(), 0);
        for (a, mine) in self.gathered.chunks_exact(stride).enumerate() {
            if a == end {
                end += rows[a..].partition_point(|&row| discerner.class(row) == discerner.class(rows[a]));
            }
            for (others, theirs) in rows[end..].chunks(BATCH).zip(self.gathered[end * stride..].chunks(BATCH * stride))
            {
                if self.has_enough() {
                    return Ok(());
                }
                self.work += (others.len() * done.width()) as u64;
                self.meter.spend(8 * theirs.len())?;
                let (planes, known, batch) = (&self.planes, &mut self.known, &mut self.batch[..]);
                isa.run(
                    #[inline(always)]
                    || {
                        let mut len = 0;
                        for (theirs, &other) in theirs.chunks_exact(stride).zip(others) {
                            planes.differ(mine, theirs, &mut clause);
                            batch[len..][..done.width()].copy_from_slice(clause.words());
                            let wanted = done.is_within(clause.words()) & (every || discerner.conflict(rows[a], other));
                            len += usize::from(wanted) * done.width();
                        }
                        for clause in done.each(&batch[..len]) {
                            known.offer(clause)?;
                        }
                        Halt::Ok(())
                    },
                )?;
            }
        }
        Ok(())
    }
}
