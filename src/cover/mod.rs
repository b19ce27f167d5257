//! Hitting sets of a family of clauses: the minimal ones, and the shortest. Nothing here knows of tables.
//!
//! [`search`] takes the family apart, runs one of the two searches on each part, and lists, streams or counts what
//! they find. A family too large to write down is given as a sample and an [`Oracle`].

mod absorb;
mod agenda;
pub(crate) mod cheapest;
mod collect;
pub(crate) mod costs;
mod family;
mod minimal;
mod parts;
mod sets;
mod shard;
mod shortest;
mod tally;
mod triples;
mod truth;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub(crate) use absorb::SubsetIndex;
use agenda::Sink;
use collect::Collector;
pub(crate) use family::{Family, Oracle, Sample, elements, size};
use minimal::Source;
use num_traits::Zero;
use parts::{Part, Parts};
pub(crate) use sets::Sets;
pub use shard::{MAX_SHARDS, Shard};
use tally::Counter;
pub(crate) use tally::Tally;

use crate::bits::{BitSet, Isa, with_isa};
use crate::control::{Halt, Watch};

/// Which hitting sets are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    Minimal,
    /// One of the fewest elements, the same on every run.
    Shortest,
    AllShortest,
}

/// What becomes of the sets that are found. They are counted in any case.
pub(crate) enum Keep<'a> {
    List,
    Count,
    /// They go to a callback on the calling thread, in any order. It may stop the search.
    Stream(&'a mut dyn FnMut(&[u32]) -> ControlFlow<()>),
}

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub wanted: Wanted,
    /// Sets of more elements are left out.
    pub longest: Option<usize>,
    /// The search stops on finding more sets than this.
    pub most: Option<u64>,
    /// Knows the other clauses, if the family is only a sample.
    pub oracle: Option<&'a dyn Oracle>,
    /// A minimal hitting set, ascending. It bounds the shortest, and is the answer if nothing better is found in time.
    pub known: Option<&'a [u32]>,
    /// Finds only this share of the sets. A share of the shortest that is empty may come back as longer sets, which need
    /// not be minimal; `known` bounds their size. It does not go with [`Wanted::Shortest`].
    pub shard: Option<Shard>,
}

impl Request<'_> {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, longest: None, most: None, oracle: None, known: None, shard: None }
    }
}

/// What a search found.
pub(crate) struct Found {
    /// The sets, if they were to be listed. After a complete search they are in order.
    pub sets: Sets,
    pub tally: Tally,
    /// No hitting set has fewer elements.
    pub lower_bound: usize,
    pub outcome: Halt,
}

impl Found {
    pub fn nothing(universe: usize) -> Self {
        Self { sets: Sets::default(), tally: Tally::empty(universe), lower_bound: 0, outcome: Ok(()) }
    }

    /// Sets that were found some other way, each ascending, kept as a search would keep them.
    pub fn of<S: AsRef<[u32]>>(
        universe: usize,
        sets: impl IntoIterator<Item = S>,
        keep: Keep,
        most: Option<u64>,
        watch: &Watch,
    ) -> Self {
        let (mut collector, mut meter) = (Collector::new(universe, keep, most, watch), watch.meter());
        let outcome = sets.into_iter().try_for_each(|set| collector.take(set.as_ref()).and_then(|()| meter.spend(256)));
        let (sets, tally, outcome) = collector.finish(outcome);
        Self { sets, tally, lower_bound: 0, outcome }
    }

    /// The same, with what else is known of the lower bound.
    pub fn at_least(self, lower_bound: usize) -> Self {
        Self { lower_bound: self.lower_bound.max(lower_bound), ..self }
    }
}

/// Finds hitting sets of a family that has no empty clause. The search is faster after [`Family::absorb`].
pub(crate) fn search(family: &Family, request: Request, keep: Keep, watch: &Watch) -> Found {
    let (universe, longest) = (family.universe(), request.longest.unwrap_or(usize::MAX));
    let counting = matches!(keep, Keep::Count) && request.most.is_none() && request.wanted != Wanted::Shortest;
    let mut job = Job { request, watch, lower_bound: 0, tallies: Vec::new() };
    let mut collector = Collector::new(universe, keep, request.most, watch);
    let mut tally = None;
    // Listing the minimal sets of one part while another is searched would not be in constant memory.
    let separate = request.wanted != Wanted::Minimal || (counting && request.longest.is_none());
    let outcome = job.take_apart(family, separate).and_then(|Parts { forced, parts }| {
        if parts.is_empty() && request.shard.is_some_and(|shard| shard.number() > 1) {
            return Ok(());
        }
        let outcome = job.solve(&forced, &parts, (!counting).then_some(&mut collector));
        if counting && job.tallies.len() == parts.len() && job.lower_bound <= longest {
            tally =
                Some(Tally::product(universe, &forced, &parts.iter().zip(job.tallies.drain(..)).collect::<Vec<_>>()));
        }
        outcome
    });
    tally = tally.filter(|tally| !tally.total().is_zero());
    if let Some(known) =
        request.known.filter(|set| outcome.is_err() && tally.is_none() && collector.is_empty() && set.len() <= longest)
    {
        // The search has stopped already, and for the reason that counts.
        let _ = collector.take(known);
    }
    let (sets, listed, outcome) = collector.finish(outcome);
    let tally = tally.unwrap_or(listed);
    // A complete search has met a shortest set, or has shown that all are too long.
    let least = || tally.sizes.iter().position(|count| !count.is_zero()).unwrap_or(longest.saturating_add(1));
    Found { lower_bound: job.lower_bound.max(if outcome.is_ok() { least() } else { 0 }), sets, tally, outcome }
}

struct Job<'a> {
    request: Request<'a>,
    watch: &'a Watch,
    lower_bound: usize,
    /// When only counting, the tally of each part so far.
    tallies: Vec<Tally>,
}

impl Job<'_> {
    fn take_apart(&self, family: &Family, separate: bool) -> Halt<Parts> {
        if self.request.oracle.is_some() {
            return Ok(Parts { forced: Vec::new(), parts: vec![Part::whole(family.clone())] });
        }
        let Parts { forced, mut parts } = Parts::of(family, separate, self.watch)?;
        if self.request.wanted == Wanted::Shortest {
            parts = parts.into_iter().map(|part| part.without_dominated(self.watch)).collect::<Halt<_>>()?;
        }
        Ok(Parts { forced, parts })
    }

    /// Searches part after part. The sets go to the collector, or without one into `tallies`.
    fn solve(&mut self, forced: &[u32], parts: &[Part], mut collector: Option<&mut Collector>) -> Halt {
        let (watch, one) = (self.watch, self.request.wanted == Wanted::Shortest);
        let floors: Vec<_> = parts.iter().map(|part| shortest::packing(&part.family).max(1)).collect();
        self.lower_bound = forced.len() + floors.iter().sum::<usize>();
        if self.lower_bound > self.request.longest.unwrap_or(usize::MAX) {
            return Ok(());
        }
        watch.phase("searching");
        let (mut earlier, mut lease) = (Vec::new(), watch.lease());
        for (index, (part, &floor)) in parts.iter().zip(&floors).enumerate() {
            // The result is a product over the parts, so it is enough to share out the largest.
            let shard = self.request.shard.filter(|_| index + 1 == parts.len());
            let Some(collector) = collector.as_deref_mut() else {
                let (counter, tally) = (Counter::new(part), Mutex::new(Tally::empty(part.twins.len())));
                let count = |sets: &[u64]| {
                    let counts = with_isa!(watch.vector(), |isa| isa.run(
                        #[inline(always)]
                        || counter.count(sets)
                    ));
                    counter.add(&counts, &mut tally.lock().unwrap_or_else(PoisonError::into_inner));
                    watch.report(|progress| progress.found += (sets.len() / part.family.width()) as u64);
                    Ok(())
                };
                let searched = self.search_part(part, floor, shard, Sink::Shared(&count));
                self.tallies.push(tally.into_inner().unwrap_or_else(PoisonError::into_inner));
                if searched? { continue } else { return Ok(()) }
            };
            let mut sets = Vec::new();
            let mut take = |batch: &[u64]| {
                if index + 1 == parts.len() && !one {
                    return collector.take_all(forced, &earlier, part, batch);
                }
                lease.reserve(&mut sets, batch.len())?;
                sets.extend_from_slice(batch);
                Ok(())
            };
            if !self.search_part(part, floor, shard, Sink::Caller(&mut take))? {
                return Ok(());
            }
            earlier.push((part, sets));
        }
        match collector {
            Some(collector) if parts.is_empty() || one => {
                let chosen = earlier.iter().flat_map(|(part, set)| elements(set).map(|column| part.twins[column][0]));
                let mut set: Vec<u32> = chosen.chain(forced.iter().copied()).collect();
                set.sort_unstable();
                collector.take(&set)
            }
            _ => Ok(()),
        }
    }

    /// Searches one part, of which [`lower_bound`](Self::lower_bound) counts `floor` elements so far. Returns false
    /// if it has no set within the limit on size.
    fn search_part(&mut self, part: &Part, floor: usize, shard: Option<Shard>, mut sink: Sink) -> Halt<bool> {
        let (Request { wanted, oracle, .. }, watch) = (self.request, self.watch);
        let longest = self.request.longest.unwrap_or(usize::MAX) - (self.lower_bound - floor);
        if wanted == Wanted::Minimal {
            let source = oracle.map_or_else(|| Source::Clauses(part.family.clone()), Source::Oracle);
            return minimal::minimal(source, part.twins.len(), longest, shard, watch, sink).map(|()| true);
        }
        let enough = shard.and_then(|_| self.known_within(part)).map_or(part.twins.len(), |set| size(&set));
        for size in floor..=longest.min(enough) {
            let upper_bound = self.request.known.map(|set| set.len() as f64);
            watch.report(|progress| {
                (progress.lower_bound, progress.upper_bound) = (Some(self.lower_bound as f64), upper_bound)
            });
            if wanted == Wanted::AllShortest {
                if sink.fills(|sink| shortest::of_size(&part.family, oracle, size, shard, watch, sink))? {
                    return Ok(true);
                }
            } else {
                let mut first = self.known_within(part).filter(|set| self::size(set) == size);
                if first.is_none() {
                    shortest::of_size(&part.family, oracle, size, None, watch, Sink::First(&mut first))?;
                }
                if let Some(set) = first {
                    return sink.take(&set).map(|()| true);
                }
            }
            self.lower_bound += 1;
        }
        Ok(false)
    }

    /// The columns of a part that the known set uses, if they meet its clauses.
    fn known_within(&self, part: &Part) -> Option<Vec<u64>> {
        let known = self.request.known?;
        let used = |&column: &usize| part.twins[column].iter().any(|element| known.binary_search(element).is_ok());
        let set = BitSet::of(64 * part.family.width(), (0..part.twins.len()).filter(used));
        let hits = |clause: &[u64]| clause.iter().zip(set.words()).any(|(a, b)| a & b != 0);
        part.family.clauses().all(hits).then(|| set.words().to_vec())
    }
}
