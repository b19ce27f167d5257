//! Gathers rules from the threads that find them, keeps each once, and puts them in one order.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::system::{Entry, Origin};
use super::{Optimum, Rules, RulesConfig};
use crate::control::{Ending, Halt, Lease, Meter, Watch};
use crate::error::{Result, Stop};
use crate::table::{Attribute, Condition, Row, Schema, Table, Test, Value, Verdict};

/// A call that was stopped leaves more rules than this unsorted, so as to return at once.
const SORTED_AT_ONCE: usize = 100_000;

/// The rows of the table that a rule matches, and those among them that support it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Measure {
    pub matched: u32,
    pub support: u32,
    /// Whether a row that does not support the rule would match it, if its missing cells held the right values.
    pub doubtful: bool,
}

impl Measure {
    /// The figures of a rule that matches these rows of the table.
    pub fn of(table: &Table, rows: impl IntoIterator<Item = Row>, verdict: &Verdict) -> Self {
        let mut measure = Self::default();
        rows.into_iter().for_each(|row| measure.add(1, is_true(verdict, table.decisions_of(row))));
        measure
    }

    #[inline]
    pub fn add(&mut self, rows: u32, supporting: bool) {
        self.matched += rows;
        self.support += rows * u32::from(supporting);
    }
}

/// Whether a verdict is true of a row with this set of decisions.
#[inline]
pub(super) fn is_true(verdict: &Verdict, decisions: &[Value]) -> bool {
    match verdict {
        Verdict::Not(value) => !decisions.contains(value),
        _ => decisions.iter().any(|&decision| verdict.admits(decision)),
    }
}

/// A condition as its attribute, its kind of test, and a number that rises with its value or threshold.
pub(super) fn key(condition: Condition) -> (Attribute, u8, u64) {
    let rising = |threshold: f64| if threshold < 0.0 { !threshold.to_bits() } else { threshold.to_bits() | 1 << 63 };
    match condition.test {
        Test::Is(value) => (condition.attribute, 0, value.0.into()),
        Test::IsNot(value) => (condition.attribute, 1, value.0.into()),
        Test::Above(threshold) => (condition.attribute, 2, rising(threshold)),
        Test::AtMost(threshold) => (condition.attribute, 3, rising(threshold)),
    }
}

fn keys(conditions: &[Condition]) -> impl Iterator<Item = (Attribute, u8, u64)> {
    conditions.iter().copied().map(key)
}

/// The order of premises in which those that begin alike are neighbours.
pub(crate) fn compare(a: &[Condition], b: &[Condition]) -> std::cmp::Ordering {
    keys(a).cmp(keys(b))
}

/// Runs `job` for each index below `count`, and hands what the jobs send to `receive` on this thread, in any order.
/// What a job has sent arrives even if a limit then stops it. `work` estimates the steps of all jobs together.
pub(super) fn share<M: Send>(
    watch: &Watch,
    count: usize,
    work: usize,
    job: impl Fn(usize, &mut Meter, &mut dyn FnMut(M) -> Halt) -> Halt + Sync,
    mut receive: impl FnMut(M) -> Halt,
) -> Halt {
    const BATCH: usize = 64;
    let next = AtomicUsize::new(0);
    let worker = |send: &mut dyn FnMut(Vec<M>) -> Halt| {
        let (mut batch, mut meter) = (Vec::new(), watch.meter());
        let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < count);
        let outcome = indices.try_for_each(|index| {
            if index.is_multiple_of(count / 256 + 1) {
                watch.report(|progress| progress.fraction = Some(index as f64 / count as f64));
            }
            job(index, &mut meter, &mut |message| {
                batch.push(message);
                if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
            })
        });
        outcome.and(send(batch))
    };
    let workers = if work < 1 << 21 { 1 } else { watch.threads().min(count) };
    watch.spread(workers, worker, |batch| batch.into_iter().try_for_each(&mut receive))
}

/// The rules found so far.
pub(super) struct Collector<'a> {
    watch: &'a Watch,
    lease: Lease<'a>,
    /// What rules may conclude. A rule's *answer* is an index into them.
    verdicts: Vec<Verdict>,
    entries: Vec<Entry>,
    conditions: Vec<Condition>,
    /// The rules by their hashes, which do not depend on the order of the conditions.
    known: hashbrown::HashTable<(u64, u32)>,
    max_count: usize,
    pub optima: Vec<Optimum>,
}

impl<'a> Collector<'a> {
    pub fn new(verdicts: Vec<Verdict>, config: &RulesConfig, watch: &'a Watch) -> Self {
        let (entries, conditions, known, optima) = Default::default();
        let max_count = config.max_count.unwrap_or(usize::MAX).min(u32::MAX as usize);
        Self { watch, lease: watch.lease(), verdicts, entries, conditions, known, max_count, optima }
    }

    /// Adds a rule unless it is there already, and gives its number. Of two orders of the same conditions the lesser
    /// stays, whichever thread was first.
    pub fn add(&mut self, conditions: &[Condition], answer: u32, measure: impl FnOnce() -> Measure) -> Halt<u32> {
        let hasher = foldhash::quality::FixedState::default();
        let hash = keys(conditions).fold(hasher.hash_one(answer), |sum, key| sum.wrapping_add(hasher.hash_one(key)));
        let same = |&(other_hash, number): &(u64, u32)| {
            let entry = &self.entries[number as usize];
            let other = entry.of(&self.conditions);
            (other_hash, entry.verdict, other.len()) == (hash, answer, conditions.len())
                && (other == conditions || conditions.iter().all(|condition| other.contains(condition)))
        };
        if let Some(&(_, number)) = self.known.find(hash, same) {
            let kept = &mut self.conditions[self.entries[number as usize].start..][..conditions.len()];
            if keys(conditions).lt(keys(kept)) {
                kept.copy_from_slice(conditions);
            }
            return Ok(number);
        }
        let number = self.entries.len();
        if number == self.max_count {
            return Err(Stop::Count);
        }
        self.lease.charge(3 * size_of::<(u64, u32)>())?;
        self.lease.reserve(&mut self.entries, 1)?;
        self.lease.reserve(&mut self.conditions, conditions.len())?;
        self.known.try_reserve(1, |&(hash, _)| hash).map_err(|_| Stop::Memory)?;
        self.known.insert_unique(hash, (hash, number as u32), |&(hash, _)| hash);
        let (Measure { matched, support, doubtful }, start) = (measure(), self.conditions.len());
        let certain = support == matched && !doubtful;
        self.entries.push(Entry { start, length: conditions.len() as u32, verdict: answer, matched, support, certain });
        self.conditions.extend_from_slice(conditions);
        self.watch.report(|progress| progress.found = number as u64 + 1);
        Ok(number as u32)
    }

    /// Keeps only the rules with these numbers. No rule may be added afterwards.
    pub fn retain(&mut self, numbers: impl Iterator<Item = u32>) {
        let mut kept = vec![false; self.entries.len()];
        numbers.for_each(|number| kept[number as usize] = true);
        let (mut kept, mut end) = (kept.into_iter(), 0);
        self.entries.retain(|_| kept.next() == Some(true));
        for entry in &mut self.entries {
            self.conditions.copy_within(entry.start..entry.start + entry.length as usize, end);
            (entry.start, end) = (end, end + entry.length as usize);
        }
        self.conditions.truncate(end);
    }

    /// The rules by decision, certain ones first, and then by falling support and rising length.
    pub fn finish(
        mut self,
        table: &Table,
        schema: &Arc<Schema>,
        config: RulesConfig,
        mut outcome: Halt,
    ) -> Result<Rules> {
        let Self { watch, entries, conditions, .. } = &mut self;
        if outcome.is_ok() || entries.len() <= SORTED_AT_ONCE {
            let rank = |entry: &Entry| (entry.verdict, !entry.certain, Reverse(entry.support), entry.length);
            let by_conditions = |a: &Entry, b: &Entry| compare(a.of(conditions), b.of(conditions));
            let sorter = if entries.len() <= SORTED_AT_ONCE { &Watch::unlimited() } else { *watch };
            outcome = outcome.and(sorter.sort(entries, |a, b| rank(a).cmp(&rank(b)).then_with(|| by_conditions(a, b))));
        }
        let ending = watch.finish(outcome)?;
        Ok(self.in_order(table, schema, config, ending))
    }

    /// The rules in the order in which they were added.
    pub fn in_order(self, table: &Table, schema: &Arc<Schema>, config: RulesConfig, ending: Ending) -> Rules {
        let Self { verdicts, entries, conditions, mut optima, .. } = self;
        optima.sort_unstable();
        let (rows, decisions) = (table.rows(), table.decisions());
        let counts = decisions.counts(schema.decisions.size(), Row::all(rows));
        let rows_of = |verdict: &Verdict| match verdict {
            Verdict::Is(value) => counts[value.index()],
            Verdict::Not(value) => rows - counts[value.index()],
            Verdict::OneOf(_) if table.is_many_valued() => Measure::of(table, Row::all(rows), verdict).support as usize,
            Verdict::OneOf(values) => values.iter().map(|value| counts[value.index()]).sum(),
        };
        let verdicts = verdicts.iter().map(|verdict| (verdict.clone(), rows_of(verdict))).collect();
        let fallback = Value::all(counts.len()).rev().max_by_key(|value| counts[value.index()]).unwrap_or_default();
        let origin = Origin { config, ending, rows, fallback, verdicts, optima };
        Rules::new(schema.clone(), Arc::new(origin), entries, conditions)
    }
}
