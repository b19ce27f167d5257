//! A table as the methods see it: its distinct rows, sorted by class, with their columns of bits.
//!
//! The rows of a class are neighbours, so counting the classes of a set takes a step for each word, not for each row.
//! Within a class they are sorted by their cells, which keeps the rows that meet a condition in few words.

use std::ops::Range;

use super::RulesConfig;
use super::bitmaps::Bitmaps;
use super::collect::{Measure, is_true};
use super::rowset::{RowSet, fast, insert};
use crate::control::{Halt, Lease, Watch, try_vec};
use crate::fraction::Fraction;
use crate::table::{
    Attribute, Code, Coded, Condition, Decisions, Distinct, Goal, Groups, Row, Tallies, Test, Verdict, with_codes,
};

/// The distinct rows of a table. A [`Row`] here is a position among them.
pub(crate) struct Sample<'a> {
    pub bitmaps: Bitmaps<'a>,
    pub goal: Goal,
    pub all: RowSet,
    pub watch: &'a Watch,
    pub decisions: &'a Decisions,
    /// The number that each row has in `copies`.
    order: Vec<Row>,
    copies: Groups,
    class_ends: Vec<u32>,
    /// The classes that have each answer.
    classes_with: Vec<Vec<u32>>,
    /// The rows that have copies, or a set of decisions.
    irregular: Vec<u64>,
    /// The one label that the other rows of each class have.
    regular_labels: Vec<u32>,
    /// The labels of each row's copies, and how many have each.
    tallies: Tallies,
    _lease: Lease<'a>,
}

/// The rows by class, and then by as many of their cells as fit in a word.
fn sorted(coded: &Coded, classes: &[u32], watch: &Watch) -> Halt<Vec<Row>> {
    let mut keys = try_vec(classes.iter().map(|&class| u64::from(class)).zip(Row::all(coded.rows)))?;
    let mut bound = classes.iter().max().map_or(1, |&class| u64::from(class) + 1);
    for attribute in coded.attributes().take(64) {
        let values = coded.values(attribute) as u64;
        let Some(more) = bound.checked_mul(values) else { break };
        bound = more;
        with_codes!(&coded[attribute], |cells| {
            keys.iter_mut().zip(cells).for_each(|((key, _), cell)| *key = *key * values + cell.index() as u64);
        });
        watch.check()?;
    }
    watch.sort(&mut keys, Ord::cmp)?;
    Ok(try_vec(keys.into_iter().map(|(_, row)| row))?)
}

fn span(ends: &[u32], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before]) as usize..ends[index] as usize
}

impl<'a> Sample<'a> {
    /// Ordered attributes are treated as symbols unless `thresholds` is set.
    pub fn new(
        distinct: Distinct,
        mut goal: Goal,
        decisions: &'a Decisions,
        thresholds: bool,
        watch: &'a Watch,
    ) -> Halt<Self> {
        let (rows, mut lease, mut meter) = (distinct.len(), watch.lease(), watch.meter());
        lease.charge(rows.saturating_mul(distinct.coded.width() + 40))?;
        let order = sorted(&distinct.coded, &goal.classes, watch)?;
        goal.classes = try_vec(order.iter().map(|row| goal.classes[row.index()]))?;
        let bitmaps = Bitmaps::new(distinct.coded.gather(&order, watch)?, thresholds, watch)?;
        let class_ends = (0..goal.sets.len() as u32).map(|class| goal.classes.partition_point(|&c| c <= class) as u32);
        let mut classes_with = vec![Vec::new(); goal.verdicts.len()];
        for (answers, class) in goal.sets.iter().zip(0..) {
            answers.iter().for_each(|&answer| classes_with[answer as usize].push(class));
        }
        let (mut irregular, mut regular_labels) = (vec![0; bitmaps.words], vec![0; goal.sets.len()]);
        let tallies = Tallies::of(order.iter().map(|row| distinct.copies.get(row.index())), decisions, watch)?;
        lease.charge(tallies.bytes())?;
        for row in Row::all(rows) {
            match *tallies.get(row) {
                [(label, 1)] if decisions.set(label).len() == 1 => {
                    regular_labels[goal.classes[row.index()] as usize] = label
                }
                _ => insert(&mut irregular, row),
            }
            meter.spend(8)?;
        }
        Ok(Self {
            class_ends: class_ends.collect(),
            all: RowSet::all(rows),
            copies: distinct.copies,
            _lease: lease,
            bitmaps,
            goal,
            watch,
            decisions,
            order,
            classes_with,
            irregular,
            regular_labels,
            tallies,
        })
    }

    /// The number of distinct rows.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The rows of the table that equal a row.
    pub fn copies(&self, row: Row) -> &[Row] {
        self.copies.get(self.order[row.index()].index())
    }

    /// The labels of a row's copies, and how many have each.
    #[inline]
    pub fn tally(&self, row: Row) -> &[(u32, u32)] {
        self.tallies.get(row)
    }

    /// The rows for which an answer is right, as ascending runs.
    pub fn runs_with(&self, answer: u32) -> impl Iterator<Item = Range<usize>> {
        self.classes_with[answer as usize].iter().map(|&class| span(&self.class_ends, class as usize))
    }

    /// The rows for which an answer is right, ascending.
    pub fn rows_with(&self, answer: u32) -> impl Iterator<Item = Row> {
        self.runs_with(answer).flatten().map(Row::new)
    }

    /// The conditions that a row meets on these attributes.
    pub fn conditions(&self, row: Row, attributes: &[Attribute]) -> impl Iterator<Item = Condition> {
        let condition =
            move |&attribute| Condition { attribute, test: Test::Is(self.bitmaps.coded[attribute].get(row)) };
        attributes.iter().map(condition)
    }

    /// The rows of a set that agree with a row on an attribute.
    #[inline(always)]
    pub fn agreeing(&self, set: &RowSet, row: Row, attribute: Attribute) -> RowSet {
        self.bitmaps.narrow(set, attribute, self.bitmaps.coded[attribute].get(row))
    }

    /// The rows that agree with a row on all these attributes.
    pub fn subtable(&self, row: Row, attributes: &[Attribute]) -> RowSet {
        fast(
            self.watch.vector(),
            #[inline(always)]
            || {
                let Some((&first, others)) = attributes.split_first() else { return self.all.clone() };
                let mut set = self.agreeing(&self.all, row, first);
                for &attribute in others {
                    set = self.agreeing(&set, row, attribute);
                }
                set
            },
        )
    }

    /// Calls `each` with every class that some words of a set hold, in order, and its number of rows in them.
    #[inline(always)]
    fn count_classes(&self, words: impl Iterator<Item = (u32, u64)>, mut each: impl FnMut(u32, u64)) {
        let (mut class, mut end, mut count) = (0, 0, 0);
        for (place, mut word) in words {
            while word != 0 {
                let first = 64 * place + word.trailing_zeros();
                if first >= end {
                    if count > 0 {
                        each(class, count);
                    }
                    class = self.goal.classes[first as usize];
                    (end, count) = (self.class_ends[class as usize], 0);
                }
                let later = word & u64::MAX.checked_shl(end - 64 * place).unwrap_or(0);
                count += u64::from((word ^ later).count_ones());
                word = later;
            }
        }
        if count > 0 {
            each(class, count);
        }
    }

    /// The pairs of rows in a set that have different classes.
    #[inline(always)]
    pub fn pairs(&self, set: &RowSet) -> u64 {
        let mut alike = 0;
        self.count_classes(set.words().iter().copied(), |_, count| alike += count * count);
        ((set.len() as u64).pow(2) - alike) / 2
    }

    /// The figures of a rule that matches a set, counted over the rows of the table.
    pub fn measure(&self, set: &RowSet, verdict: &Verdict) -> Measure {
        let mut measure = Measure::default();
        let mut add = |label, count| measure.add(count, is_true(verdict, self.decisions.set(label)));
        fast(
            self.watch.vector(),
            #[inline(always)]
            || {
                let regular = set.words().iter().map(|&(place, word)| (place, word & !self.irregular[place as usize]));
                self.count_classes(regular, |class, count| add(self.regular_labels[class as usize], count as u32));
                if set.count_within(&self.irregular) > 0 {
                    let irregular = set.within(&self.irregular);
                    irregular.rows().flat_map(|row| self.tally(row)).for_each(|&(label, count)| add(label, count));
                }
            },
        );
        measure
    }
}

/// What the rule of a row must achieve: to leave little enough uncertainty among the rows that it matches.
pub(super) struct Aim<'a> {
    pub sample: &'a Sample<'a>,
    /// The rule's conclusion, and the column of the rows for which that is wrong, which are its uncertainty. An
    /// alpha-rule has neither: its uncertainty is the pairs of rows with different decisions.
    pub answer: Option<(u32, Vec<u64>)>,
    /// The most uncertainty that it may leave.
    pub allowed: u64,
}

impl<'a> Aim<'a> {
    pub fn new(sample: &'a Sample<'a>, answer: u32, config: &RulesConfig) -> Self {
        if config.alpha > Fraction::ZERO {
            return Self { sample, answer: None, allowed: config.alpha.of(sample.pairs(&sample.all)) };
        }
        let (mut wrong, mut count) = (sample.all.column(sample.bitmaps.words), sample.len());
        for run in sample.runs_with(answer) {
            let from =
                |row: usize, place: usize| u64::MAX.checked_shl(row.saturating_sub(64 * place) as u32).unwrap_or(0);
            (run.start / 64..run.end.div_ceil(64)).for_each(|at| wrong[at] &= !from(run.start, at) | from(run.end, at));
            count -= run.len();
        }
        Self { sample, answer: Some((answer, wrong)), allowed: config.partial.of(count as u64) }
    }

    /// The uncertainty of a set.
    #[inline(always)]
    pub fn left(&self, set: &RowSet) -> u64 {
        match &self.answer {
            Some((_, wrong)) => set.count_within(wrong) as u64,
            None => self.sample.pairs(set),
        }
    }

    /// The answer and the figures of the rule that matches a set.
    pub fn conclude(&self, set: &RowSet) -> (u32, Measure) {
        let answer = self.answer.as_ref().map(|&(answer, _)| answer).unwrap_or_else(|| {
            let mut most = (0, 0);
            self.sample.count_classes(set.words().iter().copied(), |class, count| most = most.max((count, !class)));
            !most.1
        });
        (answer, self.sample.measure(set, &self.sample.goal.verdicts[answer as usize]))
    }
}
