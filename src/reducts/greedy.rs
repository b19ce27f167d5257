//! The greedy test: take the attribute that tells most pairs apart for its cost, again and again. Pairs are counted
//! group by group, never listed.

use std::cmp::Reverse;

use super::gains::Gains;
use super::necessary::Superfluous;
use super::notion::{Demand, Discerner};
use super::oracle::TableOracle;
use crate::control::{Halt, Watch};
use crate::cover::costs::Weights;
use crate::cover::{Oracle, elements};
use crate::table::{Attribute, Partition};

/// A test that the greedy algorithm chose.
#[derive(Default)]
pub(crate) struct Greedy {
    pub attributes: Vec<Attribute>,
    /// What the run proves of the size of any test.
    pub lower_bound: usize,
    /// The same of its weight.
    pub least_weight: u64,
}

impl Discerner {
    /// A greedy test without its superfluous attributes, ascending.
    pub fn greedy_reduct(&self, watch: &Watch) -> Halt<Greedy> {
        self.cheap_reduct(&Weights::EVEN, watch)
    }

    /// A greedy test, in the order of choice.
    pub fn greedy_test(&self, watch: &Watch) -> Halt<Greedy> {
        self.cheap_test(&Weights::EVEN, watch)
    }

    /// [`greedy_reduct`](Self::greedy_reduct) by gain for weight. The heaviest superfluous attributes go first.
    pub(super) fn cheap_reduct(&self, weights: &Weights, watch: &Watch) -> Halt<Greedy> {
        let (mut test, mut attributes) = (self.cheap_test(weights, watch)?, Vec::new());
        test.attributes.sort_by_key(|attribute| Reverse(weights.of(attribute.index())));
        self.necessary(&test.attributes, Superfluous::Goes, &mut attributes, watch)?;
        attributes.sort_unstable();
        Ok(Greedy { attributes, ..test })
    }

    fn cheap_test(&self, weights: &Weights, watch: &Watch) -> Halt<Greedy> {
        watch.phase("choosing a greedy reduct");
        if matches!(self.demand, Demand::KnownCells) {
            return self.greedy_on_samples(weights, watch);
        }
        let mut partition = Partition::whole(self.rows_by_class()?.into_iter())?;
        self.drop_settled(&mut partition)?;
        // An attribute's gain only falls, so the last one measured bounds it.
        let mut gains: Vec<_> = self.coded.attributes().map(|attribute| (attribute, u64::MAX)).collect();
        let (counter, mut test) = (Gains::new(self, watch)?, Greedy::default());
        while !self.passes(&partition)? {
            let (places, pairs) = counter.places(partition.groups()?)?;
            // The pairs that would be enough, and whether a test is bound to tell that many apart.
            let (wanted, binding) = match self.demand {
                Demand::OneClass => (pairs, true),
                Demand::PairsInAll(allowed) => (pairs - allowed, true),
                _ => (pairs, false),
            };
            let rank = |&(attribute, gain): &(Attribute, u64)| weights.rank(attribute.index(), gain, wanted);
            gains.sort_unstable_by_key(|entry| Reverse(rank(entry)));
            let leaders = gains.len().min(2);
            counter.measure(&mut gains[..leaders], &places, watch)?;
            let to_beat = gains[..leaders].iter().map(rank).max();
            let rivals = gains[leaders..].partition_point(|entry| Some(rank(entry)) > to_beat);
            counter.measure(&mut gains[leaders..leaders + rivals], &places, watch)?;
            drop(places);
            gains.retain(|&(_, gain)| gain > 0);
            let best = gains.iter().map(rank).max().expect("some attribute splits a group that is not settled");
            let (length, weight) = if binding {
                let most = gains.iter().fold(1, |most, &(_, gain)| gain.max(most));
                (wanted.div_ceil(most) as usize, best.floor(wanted))
            } else {
                (1, gains.iter().map(|(attribute, _)| weights.of(attribute.index())).min().unwrap_or(0))
            };
            (test.lower_bound, test.least_weight) = (test.lower_bound.max(length), test.least_weight.max(weight));
            let attribute = Attribute::new(best.element);
            gains.retain(|&(other, _)| other != attribute);
            test.attributes.push(attribute);
            self.refine(&mut partition, &[attribute], watch)?;
        }
        Ok(test)
    }

    /// Without groups, pairs cannot be counted, so each attribute is chosen on a sample of those that are left.
    fn greedy_on_samples(&self, weights: &Weights, watch: &Watch) -> Halt<Greedy> {
        let (oracle, mut chosen, mut test) = (TableOracle::new(self, watch)?, Vec::new(), Greedy::default());
        loop {
            let missed = oracle.missed(&chosen, (1 << 22) / self.coded.width().max(64), watch)?.clauses;
            let mut counts = vec![0; self.coded.width()];
            missed.clauses().flat_map(elements).for_each(|attribute| counts[attribute] += 1);
            let useful = (0..counts.len()).filter(|&attribute| counts[attribute] > 0);
            let ranks = useful.clone().map(|attribute| weights.rank(attribute, counts[attribute], u64::MAX));
            let Some(best) = ranks.max() else { return Ok(test) };
            let lightest = useful.map(|attribute| weights.of(attribute)).min().unwrap_or(0);
            (test.lower_bound, test.least_weight) = (1, test.least_weight.max(lightest));
            chosen.push(best.element);
            test.attributes.push(Attribute::new(best.element));
        }
    }
}
