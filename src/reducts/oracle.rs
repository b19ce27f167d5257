//! The clauses that a set of attributes misses, found from the table when they are needed. This is the route for
//! tables whose clauses are too many to keep.

use super::notion::{Demand, Discerner};
use super::planes::Planes;
use super::split::GroupStack;
use crate::bits::{Mask, Wide};
use crate::control::{Halt, Meter, Watch};
use crate::cover::{Family, Oracle, Sample};
use crate::table::{Attribute, Groups, Partition, Row};

/// The clauses that stand in for a set of them that is too large.
const SAMPLE: usize = 1024;

pub(super) struct TableOracle<'a> {
    discerner: &'a Discerner,
    planes: Planes<'a>,
}

impl Oracle for TableOracle<'_> {
    fn missed(&self, set: &[usize], most: usize, watch: &Watch) -> Halt<Sample> {
        let (discerner, set) = (self.discerner, set.iter().copied().map(Attribute::new).collect::<Vec<_>>());
        if matches!(discerner.demand, Demand::KnownCells) {
            return self.missed_by_known_cells(&set, most, watch);
        }
        let partition = discerner.partition(&set, watch)?;
        let mut sample = Sample { clauses: Family::new(discerner.coded.width()), complete: true };
        if discerner.passes(&partition)? {
            return Ok(sample);
        }
        let mut groups = partition.groups()?;
        sample.complete = groups.iter().all(|rows| discerner.pairs_suffice(rows))
            && discerner.counter().pairs_within(groups.iter()) <= most as u64;
        if sample.complete {
            let (mut rest, mut meter) = (&mut groups.rows[..], watch.meter());
            for size in std::iter::once(&0).chain(&groups.ends).zip(&groups.ends).map(|(start, end)| end - start) {
                let rows = rest.split_off_mut(..size as usize).expect("the sizes add up");
                rows.sort_by_key(|&row| discerner.class(row));
                self.compare(rows, &[], usize::MAX, &mut sample.clauses, &mut meter)?;
            }
        } else if !matches!(discerner.demand, Demand::PairsInEach(_) | Demand::PairsInAll(_)) {
            self.neighbours(&groups, most.min(SAMPLE), &mut sample.clauses)?;
        }
        if sample.clauses.is_empty() {
            sample.clauses.push(self.minimal_clause(partition, watch)?)?;
        }
        Ok(sample)
    }
}

impl<'a> TableOracle<'a> {
    pub fn new(discerner: &'a Discerner, watch: &'a Watch) -> Halt<Self> {
        Ok(Self { discerner, planes: Planes::new(discerner, watch)? })
    }

    pub fn is_test(&self, attributes: &[Attribute], watch: &Watch) -> Halt<bool> {
        Ok(self
            .missed(&attributes.iter().map(|attribute| attribute.index()).collect::<Vec<_>>(), 1, watch)?
            .clauses
            .is_empty())
    }

    /// Adds the clause of each conflicting pair, among rows in order of class, that `set` does not tell apart. It
    /// ends once there are more than `most` clauses.
    fn compare(&self, rows: &[Row], set: &[Attribute], most: usize, clauses: &mut Family, meter: &mut Meter) -> Halt {
        let (discerner, planes) = (self.discerner, &self.planes);
        let (mut clause, set) = (Wide::empty(planes.width), Wide::of(planes.width, set.iter().map(|a| a.index())));
        let mut later = rows;
        for run in rows.chunk_by(|&a, &b| discerner.class(a) == discerner.class(b)) {
            later = &later[run.len()..];
            for &a in run {
                meter.spend(4 * later.len() * planes.stride)?;
                for &b in later.iter().filter(|&&b| discerner.conflict(a, b)) {
                    planes.differ(planes.row(a), planes.row(b), &mut clause);
                    if !clause.meets(set.words()) && !clause.is_empty() {
                        clauses.extend(clause.words())?;
                        if clauses.len() > most {
                            return Ok(());
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the clauses of up to `most` conflicting rows that follow each other in a group.
    fn neighbours(&self, groups: &Groups, most: usize, clauses: &mut Family) -> Halt {
        let (discerner, planes, mut clause) = (self.discerner, &self.planes, Wide::empty(self.planes.width));
        let pairs = groups.iter().flat_map(|rows| rows.array_windows()).map(|&[a, b]| (a, b));
        for (a, b) in
            pairs.filter(|&(a, b)| discerner.class(a) != discerner.class(b) && discerner.conflict(a, b)).take(most)
        {
            planes.differ(planes.row(a), planes.row(b), &mut clause);
            clauses.extend(clause.words())?;
        }
        Ok(())
    }

    /// For any notion: adds attributes to those that made a failing partition as long as it still fails. The ones that
    /// could not be added are a minimal clause.
    fn minimal_clause(&self, mut partition: Partition, watch: &Watch) -> Halt<Vec<usize>> {
        let mut clause = Vec::new();
        for attribute in self.discerner.coded.attributes() {
            let mut finer = partition.try_clone()?;
            self.discerner.refine(&mut finer, &[attribute], watch)?;
            if self.discerner.passes(&finer)? { clause.push(attribute.index()) } else { partition = finer }
        }
        Ok(clause)
    }

    /// Where a missing cell agrees with everything, the groups overlap, so they are searched one at a time.
    fn missed_by_known_cells(&self, set: &[Attribute], most: usize, watch: &Watch) -> Halt<Sample> {
        let (mut stack, mut meter) = (GroupStack::new(self.discerner, watch.lease())?, watch.meter());
        let (mut clauses, mut parts) = (Family::new(self.discerner.coded.width()), Vec::new());
        let mut groups = vec![(0..stack.rows.len(), stack.rows.len(), set)];
        while let Some((rows, top, left)) = groups.pop().filter(|_| clauses.len() <= most) {
            stack.rows.truncate(top);
            meter.spend(256 + 8 * rows.len())?;
            match left.split_first().filter(|_| rows.len() > 12) {
                None => self.compare(&stack.rows[rows], set, most, &mut clauses, &mut meter)?,
                Some((&attribute, left)) => {
                    if !stack.split(rows.clone(), attribute, |part| parts.push(part))? {
                        parts.push(rows);
                    }
                    groups.extend(parts.drain(..).map(|part| (part, stack.rows.len(), left)));
                }
            }
        }
        Ok(Sample { complete: clauses.len() <= most, clauses })
    }
}
