//! The hitting sets of least weight, by branch and bound.
//!
//! The bound lets each open clause pay what the least of its elements has left, and takes that from them all. An
//! element with more left than the gap to the best set is in no better one.

use std::cmp::Reverse;

use super::collect::Collector;
use super::costs::Weights;
use super::{Family, Found, Keep, Oracle, Request, Wanted, elements};
use crate::bits::{BitSet, ones};
use crate::control::{Halt, Lease, Meter, Watch, try_vec};

/// The most clauses that an oracle is asked for at once.
const FETCH: usize = 256;

/// [`super::search`] for the lightest sets instead of the shortest, with what their weight is proven to be at least.
/// Unless the weights are even, the request must have a `known` set and no `longest`.
pub(crate) fn search(family: &Family, weights: &Weights, request: Request, keep: Keep, watch: &Watch) -> (Found, u64) {
    let Some(known) = request.known.filter(|_| !weights.are_even()) else {
        let found = super::search(family, request, keep, watch);
        let floor = found.lower_bound as u64;
        return (found, floor);
    };
    watch.phase("searching");
    let (mut best, mut collector) = (known.to_vec(), Collector::new(family.universe(), keep, request.most, watch));
    let (pool, oracle) = (family.clone(), request.oracle);
    let mut search = Search { pool, oracle, weights, floor: 0, watch, lease: watch.lease(), meter: watch.meter() };
    let mut outcome = search.run(weights.sum(known), &mut |search, set| {
        best = search.without_superfluous(set)?;
        Ok(weights.sum(&best))
    });
    let least = weights.sum(&best);
    let floor = if outcome.is_ok() { least } else { search.floor.min(least) };
    if outcome.is_ok() && request.wanted == Wanted::AllShortest {
        // Weights are positive, so every set of the least weight is minimal.
        outcome = search.run(least + 1, &mut |_, set| collector.take(&set).map(|()| least + 1));
    }
    if collector.is_empty() {
        outcome = outcome.and(collector.take(&best));
    }
    let (sets, tally, outcome) = collector.finish(outcome);
    (Found { sets, tally, outcome, ..Found::nothing(family.universe()) }, floor)
}

struct Search<'a> {
    /// The clauses that are known. Those from the oracle are appended.
    pool: Family,
    oracle: Option<&'a dyn Oracle>,
    weights: &'a Weights,
    /// The bound at the root.
    floor: u64,
    watch: &'a Watch,
    lease: Lease<'a>,
    meter: Meter<'a>,
}

/// A set that misses some clause.
struct Node<'a> {
    /// The clauses that it misses, among the first `seen` of the pool.
    open: Vec<u32>,
    seen: usize,
    /// The elements that may still join it.
    free: Vec<u64>,
    /// The elements of one open clause, each with the least weight of a set that has it. The last is tried first.
    steps: Vec<(u64, usize)>,
    _lease: Lease<'a>,
}

impl<'a> Search<'a> {
    fn clause(&self, index: u32) -> &[u64] {
        &self.pool.words[index as usize * self.pool.width()..][..self.pool.width()]
    }

    fn misses(&self, set: &[u32], clause: u32) -> bool {
        let clause = self.clause(clause);
        set.iter().all(|&element| clause[element as usize / 64] >> (element % 64) & 1 == 0)
    }

    /// Whether a set that meets the whole pool passes. If not, the pool gets clauses that it misses.
    fn passes(&mut self, set: &[u32]) -> Halt<bool> {
        let Some(oracle) = self.oracle else { return Ok(true) };
        self.watch.check()?;
        let set: Vec<_> = set.iter().map(|&element| element as usize).collect();
        let missed = oracle.missed(&set, FETCH, self.watch)?.clauses;
        self.lease.reserve(&mut self.pool.words, missed.words.len())?;
        self.pool.words.extend_from_slice(&missed.words);
        Ok(missed.is_empty())
    }

    /// A minimal hitting set within one, ascending. The heaviest elements go first.
    fn without_superfluous(&mut self, mut set: Vec<u32>) -> Halt<Vec<u32>> {
        let mut order = set.clone();
        order.sort_by_key(|&element| Reverse(self.weights.of(element as usize)));
        for element in order {
            self.meter.spend(4 * self.pool.len())?;
            let others: Vec<_> = set.iter().copied().filter(|&other| other != element).collect();
            if !(0..self.pool.len() as u32).any(|clause| self.misses(&others, clause)) && self.passes(&others)? {
                set = others;
            }
        }
        Ok(set)
    }

    /// Hands `found` hitting sets that weigh less than `limit`, each once and ascending; it returns the next limit.
    /// Every minimal set below the last limit is among them.
    fn run(&mut self, mut limit: u64, found: &mut dyn FnMut(&mut Self, Vec<u32>) -> Halt<u64>) -> Halt {
        let (mut chosen, mut path) = (Vec::new(), Vec::<Node>::new());
        let everything = BitSet::of(64 * self.pool.width(), 0..self.pool.universe()).words().to_vec();
        let mut next = (limit > 0).then_some((Vec::new(), 0, everything));
        loop {
            if let Some((mut open, seen, free)) = next.take() {
                self.meter.spend(4 * (self.pool.len() - seen) + 100)?;
                open.extend((seen as u32..self.pool.len() as u32).filter(|&clause| self.misses(&chosen, clause)));
                let seen = self.pool.len();
                if open.is_empty() && self.passes(&chosen)? {
                    let mut set = chosen.clone();
                    set.sort_unstable();
                    limit = found(self, set)?;
                    let bounds = (Some(self.weights.cost(self.floor)), Some(self.weights.cost(limit)));
                    self.watch.report(|progress| (progress.lower_bound, progress.upper_bound) = bounds);
                } else {
                    open.extend(seen as u32..self.pool.len() as u32);
                    path.push(self.branch(open, free, self.weights.sum(&chosen), limit)?);
                }
            }
            let depth = path.len();
            let Some(node) = path.last_mut() else { return Ok(()) };
            let Some((_, element)) = node.steps.pop().filter(|&(bound, _)| bound < limit) else {
                path.pop();
                continue;
            };
            node.free[element / 64] &= !(1 << (element % 64));
            chosen.truncate(depth - 1);
            chosen.push(element as u32);
            self.meter.spend(2 * node.open.len())?;
            let mut open = try_vec(node.open.iter().copied())?;
            open.retain(|&clause| self.misses(&[element as u32], clause));
            // What the element has paid for clauses is in the bound, so the set is still below the limit.
            next = Some((open, node.seen, node.free.clone()));
        }
    }

    /// The node of a set that weighs `bound`. It has no steps if no set below the limit extends it.
    fn branch(&mut self, open: Vec<u32>, mut free: Vec<u64>, mut bound: u64, limit: u64) -> Halt<Node<'a>> {
        let mut lease = self.watch.lease();
        lease.charge(4 * open.capacity() + 8 * free.len())?;
        let mut left = try_vec((0..self.pool.universe()).map(|element| self.weights.of(element)))?;
        let (is_root, mut spent) = (bound == 0, vec![0u64; free.len()]);
        self.meter.spend(2 * left.len())?;
        for &index in &open {
            self.meter.spend(8 * free.len())?;
            let clause = self.clause(index);
            if clause.iter().zip(&spent).any(|(a, b)| a & b != 0) {
                continue;
            }
            let members = || ones(clause.iter().zip(&free).map(|(a, b)| a & b));
            let paid = members().map(|element| left[element]).min().unwrap_or(limit);
            bound += paid;
            if bound >= limit {
                break;
            }
            for element in members() {
                left[element] -= paid;
                spent[element / 64] |= u64::from(left[element] == 0) << (element % 64);
            }
        }
        if is_root {
            self.floor = self.floor.max(bound);
        }
        for element in elements(&free.clone()).filter(|&element| bound + left[element] >= limit) {
            free[element / 64] &= !(1 << (element % 64));
        }
        let size = |clause: &&[u64]| clause.iter().zip(&free).map(|(a, b)| (a & b).count_ones()).sum::<u32>();
        let smallest = open.iter().map(|&index| self.clause(index)).min_by_key(size).unwrap_or_default();
        let members = ones(smallest.iter().zip(&free).map(|(a, b)| a & b));
        let mut steps: Vec<_> = members.map(|element| (bound + left[element], element)).collect();
        steps.sort_unstable_by_key(|&step| Reverse(step));
        Ok(Node { open, seen: self.pool.len(), free, steps, _lease: lease })
    }
}
