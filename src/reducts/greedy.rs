//! The greedy test: take the attribute that tells most pairs apart, again and again. Pairs are counted group by
//! group, never listed.

use super::gains::Gains;
use super::necessary::Superfluous;
use super::notion::{Demand, Discerner};
use super::oracle::TableOracle;
use crate::control::{Halt, Watch};
use crate::cover::{Oracle, elements};
use crate::table::{Attribute, Partition};

/// A test that the greedy algorithm chose.
pub(crate) struct Greedy {
    pub attributes: Vec<Attribute>,
    /// What the run proves of the size of any test.
    pub lower_bound: usize,
}

impl Discerner {
    /// A greedy test without its superfluous attributes, ascending.
    pub fn greedy_reduct(&self, watch: &Watch) -> Halt<Greedy> {
        let (test, mut attributes) = (self.greedy_test(watch)?, Vec::new());
        self.necessary(&test.attributes, Superfluous::Goes, &mut attributes, watch)?;
        attributes.sort_unstable();
        Ok(Greedy { attributes, ..test })
    }

    /// A greedy test, in the order of choice.
    pub fn greedy_test(&self, watch: &Watch) -> Halt<Greedy> {
        watch.phase("choosing a greedy reduct");
        if matches!(self.demand, Demand::KnownCells) {
            return self.greedy_on_samples(watch);
        }
        let mut partition = Partition::whole(self.rows_by_class()?.into_iter())?;
        self.drop_settled(&mut partition)?;
        // An attribute's gain only falls, so the last one measured bounds it.
        let mut gains: Vec<_> = self.coded.attributes().map(|attribute| (attribute, u64::MAX)).collect();
        let counter = Gains::new(self, watch)?;
        let mut test = Greedy { attributes: Vec::new(), lower_bound: 0 };
        while !self.passes(&partition)? {
            let (places, pairs) = counter.places(partition.groups()?)?;
            let leaders = gains.len().min(2);
            counter.measure(&mut gains[..leaders], &places, watch)?;
            let to_beat = gains[..leaders].iter().map(|&(_, gain)| gain).max().unwrap_or(0);
            let rivals = gains[leaders..].partition_point(|&(_, bound)| bound >= to_beat);
            counter.measure(&mut gains[leaders..leaders + rivals], &places, watch)?;
            drop(places);
            gains.retain(|&(_, gain)| gain > 0);
            gains.sort_unstable_by_key(|&(attribute, gain)| (std::cmp::Reverse(gain), attribute));
            let (attribute, gain) = gains.remove(0);
            let to_cover = match self.demand {
                Demand::OneClass => pairs,
                Demand::PairsInAll(allowed) => pairs - allowed,
                _ => 1,
            };
            test.lower_bound = test.lower_bound.max(to_cover.div_ceil(gain) as usize);
            test.attributes.push(attribute);
            self.refine(&mut partition, &[attribute], watch)?;
        }
        Ok(test)
    }

    /// Without groups, pairs cannot be counted, so each attribute is chosen on a sample of those that are left.
    fn greedy_on_samples(&self, watch: &Watch) -> Halt<Greedy> {
        let (oracle, mut chosen) = (TableOracle::new(self, watch)?, Vec::new());
        loop {
            let missed = oracle.missed(&chosen, (1 << 22) / self.coded.width().max(64), watch)?.clauses;
            let mut counts = vec![0usize; self.coded.width()];
            missed.clauses().flat_map(elements).for_each(|attribute| counts[attribute] += 1);
            match (0..counts.len()).rev().max_by_key(|&attribute| counts[attribute]) {
                Some(best) if !missed.is_empty() => chosen.push(best),
                _ => {
                    return Ok(Greedy {
                        lower_bound: chosen.len().min(1),
                        attributes: chosen.into_iter().map(Attribute::new).collect(),
                    });
                }
            }
        }
    }
}
