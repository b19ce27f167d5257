//! From a table to the hitting-set search: the one place that chooses between all clauses and a sample of them.

use std::ops::ControlFlow;

use super::notion::Discerner;
use super::oracle::TableOracle;
use super::{Method, ReductsConfig};
use crate::control::{Halt, Watch};
use crate::cover::costs::Weights;
use crate::cover::{self, Family, Found, Keep, Oracle, Request, Shard, Wanted, cheapest};

/// The bytes of clauses past which a sample of them is faster.
const CLAUSE_BYTES: usize = 32 << 20;

/// The most clauses to keep, unless the caller says.
pub(super) fn default_clauses(universe: usize, memory_limit: Option<usize>) -> usize {
    // Absorbing takes a few times the memory of the clauses.
    memory_limit.map_or(CLAUSE_BYTES, |limit| CLAUSE_BYTES.min(limit / 16)) / 8 / Family::new(universe).width()
}

impl Discerner {
    pub fn reducts(&self, config: &ReductsConfig, keep: Keep, watch: &Watch) -> Halt<Found> {
        Ok(self.cheap_reducts(config, &Weights::EVEN, None, keep, watch)?.0)
    }

    /// The reducts, with "shortest" read as "lightest", and what the weight of any reduct is proven to be at least.
    pub(super) fn cheap_reducts(
        &self,
        config: &ReductsConfig,
        weights: &Weights,
        shard: Option<Shard>,
        keep: Keep,
        watch: &Watch,
    ) -> Halt<(Found, u64)> {
        let universe = self.coded.width();
        let greedy = (config.method != Method::All).then(|| self.cheap_reduct(weights, watch)).transpose()?;
        let known: Option<Vec<u32>> = greedy.as_ref().map(|greedy| greedy.attributes.iter().map(|a| a.0).collect());
        let (floor, least) = greedy.map_or((0, 0), |greedy| (greedy.lower_bound, greedy.least_weight));
        let wanted = match config.method {
            Method::Greedy => {
                return Ok((Found::of(universe, known, keep, config.max_count, watch).at_least(floor), least));
            }
            Method::All => Wanted::Minimal,
            Method::Shortest => Wanted::Shortest,
            Method::AllShortest => Wanted::AllShortest,
        };
        if wanted == Wanted::Shortest && known.as_ref().is_some_and(|set| weights.sum(set) == least) {
            let fitting = known.filter(|set| set.len() <= config.max_length.unwrap_or(usize::MAX));
            return Ok((Found::of(universe, fitting, keep, config.max_count, watch).at_least(floor), least));
        }

        let most = config.max_clauses.unwrap_or_else(|| default_clauses(universe, watch.memory_limit())).max(1);
        let prepared = self.clauses(most, watch).and_then(|mut sample| {
            if sample.complete {
                return Ok((sample.clauses, None));
            }
            let oracle = TableOracle::new(self, watch)?;
            sample.clauses.extend(&oracle.missed(&[], 1, watch)?.clauses.words)?;
            let needed = !sample.clauses.is_empty();
            Ok((sample.clauses, needed.then_some(oracle)))
        });
        let request = Request {
            longest: config.max_length,
            most: config.max_count,
            known: known.as_deref(),
            shard,
            ..Request::new(wanted)
        };
        let (found, proven) = match &prepared {
            Ok((family, oracle)) => {
                let request = Request { oracle: oracle.as_ref().map(|o| o as _), ..request };
                cheapest::search(family, weights, request, keep, watch)
            }
            &Err(stop) => {
                let fitting = request.known.filter(|set| set.len() <= config.max_length.unwrap_or(usize::MAX));
                (Found { outcome: Err(stop), ..Found::of(universe, fitting, keep, config.max_count, watch) }, 0)
            }
        };
        Ok((found.at_least(floor), least.max(proven)))
    }

    /// Exactly the minimal clauses, in order.
    pub fn minimal_clauses(&self, watch: &Watch) -> Halt<Found> {
        let cover::Sample { clauses: mut family, complete } = self.clauses(usize::MAX / 4, watch)?;
        if !complete {
            // The minimal clauses are the minimal hitting sets of the reducts.
            let mut added = Ok(());
            let mut add = |reduct: &[u32]| {
                added = family.push(reduct.iter().map(|&attribute| attribute as usize));
                if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let config = ReductsConfig { method: Method::All, ..ReductsConfig::default() };
            let outcome = self.reducts(&config, Keep::Stream(&mut add), watch)?.outcome;
            added.and(outcome)?;
            if family.clauses().any(|reduct| cover::size(reduct) == 0) {
                return Ok(Found::nothing(family.universe()));
            }
            return Ok(cover::search(&family, Request::new(Wanted::Minimal), Keep::List, watch));
        }
        family.absorb(usize::MAX, watch)?;
        let sets =
            family.clauses().map(|clause| cover::elements(clause).map(|element| element as u32).collect::<Vec<_>>());
        Ok(Found::of(family.universe(), sets, Keep::List, None, watch))
    }
}
