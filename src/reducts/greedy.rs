//! The greedy test: take the attribute that tells most pairs apart, again and again. Pairs are counted group by
//! group, never listed.

use super::necessary::Superfluous;
use super::notion::{Demand, Discerner};
use super::oracle::TableOracle;
use crate::control::{Halt, Watch, try_vec};
use crate::cover::{Oracle, elements};
use crate::table::{Attribute, Code, Groups, Partition, Row, with_codes};

/// A test that the greedy algorithm chose.
pub(crate) struct Greedy {
    pub attributes: Vec<Attribute>,
    /// What the run proves of the size of any test.
    pub lower_bound: usize,
}

/// A row of an unsettled group, with where its group and its run of rows of one class begin.
#[derive(Clone, Copy)]
struct Place {
    row: Row,
    group: u32,
    run: u32,
}

/// The pairs within a group that differ both in class and in a column.
///
/// For each value, `marks` holds a group's start plus the rows of that group so far that have the value, and the same
/// for a run. Their difference is then the earlier rows of other classes that lack the value. A mark left by an
/// earlier group is below the present start, so nothing is ever cleared.
fn pairs_told_apart<C: Code>(cells: &[C], places: &[Place], marks: &mut [[u32; 2]]) -> u64 {
    let gain = |place: &Place| {
        let mark = &mut marks[cells[place.row.index()].index()];
        let (in_group, in_run) = (mark[0].max(place.group), mark[1].max(place.run));
        *mark = [in_group + 1, in_run + 1];
        u64::from(in_run - in_group)
    };
    places.iter().map(gain).sum()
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
        let mut test = Greedy { attributes: Vec::new(), lower_bound: 0 };
        while !self.passes(&partition)? {
            let (places, pairs) = self.places(partition.groups()?)?;
            let leaders = gains.len().min(2);
            self.measure(&mut gains[..leaders], &places, watch)?;
            let to_beat = gains[..leaders].iter().map(|&(_, gain)| gain).max().unwrap_or(0);
            let rivals = gains[leaders..].partition_point(|&(_, bound)| bound >= to_beat);
            self.measure(&mut gains[leaders..leaders + rivals], &places, watch)?;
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

    /// The places of groups whose rows are in order of class, and the pairs of different classes in them.
    fn places(&self, groups: Groups) -> Halt<(Vec<Place>, u64)> {
        let (mut ends, mut last) =
            (groups.ends.iter().copied().peekable(), Place { row: groups.rows[0], group: 0, run: 0 });
        let places = try_vec(groups.rows.iter().enumerate().map(|(index, &row)| {
            let (index, new_group) = (index as u32, ends.next_if_eq(&(index as u32)).is_some());
            let group = if new_group { index } else { last.group };
            let run = if new_group || self.class(row) != self.class(last.row) { index } else { last.run };
            last = Place { row, group, run };
            last
        }))?;
        let pairs = places.iter().map(|place| u64::from(place.run - place.group)).sum();
        Ok((places, pairs))
    }

    /// Sets each gain to the number of pairs that its attribute tells apart.
    fn measure(&self, gains: &mut [(Attribute, u64)], places: &[Place], watch: &Watch) -> Halt {
        let gain = |marks: &mut Vec<[u32; 2]>, index: usize| {
            let attribute = gains[index].0;
            marks.clear();
            marks.try_reserve(self.coded.values(attribute))?;
            marks.resize(self.coded.values(attribute), [0; 2]);
            Ok(with_codes!(&self.coded[attribute], |cells| pairs_told_apart(cells, places, marks)))
        };
        let measured = watch.map(gains.len(), gains.len() * (places.len() + 16), Vec::new, gain)?;
        gains.iter_mut().zip(measured).for_each(|((_, gain), measured)| *gain = measured);
        Ok(())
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
