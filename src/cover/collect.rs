//! From the sets of the parts to the caller's: every choice of one set for each part and one twin for each column.

use super::parts::Part;
use super::{Keep, Sets, Tally, elements};
use crate::control::{Halt, Lease, Meter, Stop, Watch};

/// Takes hitting sets one at a time.
pub(super) struct Collector<'a, 'k> {
    keep: Keep<'k>,
    /// How many more sets may be taken.
    room: u64,
    sets: Sets,
    sizes: Vec<u64>,
    holding: Vec<u64>,
    watch: &'a Watch,
    lease: Lease<'a>,
    meter: Meter<'a>,
}

impl<'a, 'k> Collector<'a, 'k> {
    pub fn new(universe: usize, keep: Keep<'k>, most: Option<u64>, watch: &'a Watch) -> Self {
        let (sets, sizes, holding) = (Sets::default(), vec![0; universe + 1], vec![0; universe]);
        Self {
            keep,
            room: most.unwrap_or(u64::MAX),
            sets,
            sizes,
            holding,
            watch,
            lease: watch.lease(),
            meter: watch.meter(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sizes.iter().all(|&count| count == 0)
    }

    /// Takes one set, which is ascending.
    #[inline]
    pub fn take(&mut self, set: &[u32]) -> Halt {
        self.room = self.room.checked_sub(1).ok_or(Stop::Count)?;
        let kept = match &mut self.keep {
            Keep::List => Ok(self.sets.push(set, &mut self.lease)?),
            Keep::Count => Ok(()),
            Keep::Stream(callback) => callback(set).is_continue().then_some(()).ok_or(Stop::Cancelled),
        };
        self.sizes[set.len()] += 1;
        set.iter().for_each(|&element| self.holding[element as usize] += 1);
        kept
    }

    /// Takes all that a batch of sets of the `last` part stands for, with the forced elements and each choice among
    /// the sets of the `earlier` parts.
    pub fn take_all(&mut self, forced: &[u32], earlier: &[(&Part, Vec<u64>)], last: &Part, batch: &[u64]) -> Halt {
        let (mut columns, mut twin, mut set) = (Vec::<&[u32]>::new(), Vec::new(), Vec::new());
        let (mut choice, mut bits) = (vec![0; earlier.len()], vec![0u64; self.holding.len().div_ceil(64)]);
        let work = if matches!(self.keep, Keep::Stream(_)) { 1 << 14 } else { 64 + bits.len() };
        let before = self.room;
        for own in batch.chunks_exact(last.family.width()) {
            loop {
                columns.clear();
                elements(own).for_each(|column| columns.push(&last.twins[column]));
                for ((part, sets), &index) in earlier.iter().zip(&choice) {
                    let width = part.family.width();
                    columns.extend(elements(&sets[index * width..][..width]).map(|column| &part.twins[column][..]));
                }
                twin.clear();
                twin.resize(columns.len(), 0);
                loop {
                    // Going through bits puts the elements in order.
                    bits.fill(0);
                    let members = columns.iter().zip(&twin).map(|(twins, &index)| &twins[index]).chain(forced);
                    members.for_each(|&element| bits[element as usize / 64] |= 1 << (element % 64));
                    set.clear();
                    elements(&bits).for_each(|element| set.push(element as u32));
                    self.take(&set)?;
                    self.meter.spend(work)?;
                    if !advance(&mut twin, |place| columns[place].len()) {
                        break;
                    }
                }
                if !advance(&mut choice, |place| earlier[place].1.len() / earlier[place].0.family.width()) {
                    break;
                }
            }
        }
        self.watch.report(|progress| progress.found += before - self.room);
        Ok(())
    }

    /// The sets and their tally. After a complete search the sets are put in order, which a limit may yet stop.
    pub fn finish(mut self, outcome: Halt) -> (Sets, Tally, Halt) {
        let mut tally = Tally::empty(self.holding.len());
        tally.add(&self.sizes, &self.holding);
        self.watch.phase("sorting");
        let outcome = outcome.and_then(|()| self.sets.sort(self.holding.len(), self.watch));
        (self.sets, tally, outcome)
    }
}

/// Steps to the next choice of an index below each limit. After the last it returns false, with the first again.
#[inline]
fn advance(indices: &mut [usize], limit: impl Fn(usize) -> usize) -> bool {
    indices.iter_mut().enumerate().any(|(place, index)| {
        *index = if *index + 1 < limit(place) { *index + 1 } else { 0 };
        *index > 0
    })
}
