//! Counting boundary subtables: rows with no common answer, although any fewer of them have one.
//!
//! Such rows all have different sets of answers. So the families of sets are listed once, and B is the sum over them
//! of the product of their numbers of rows.

use crate::control::{Halt, Watch};
use crate::cover::{self, Family, Keep, Request, Wanted};

/// The minimal families of some sets that share no member.
#[derive(Default)]
pub(crate) struct Boundaries {
    members: Vec<u32>,
    ends: Vec<usize>,
}

impl Boundaries {
    /// The families of ascending sets, which all together share no member.
    pub fn of(sets: &[&[u32]], watch: &Watch) -> Halt<Self> {
        let mut answers = sets.concat();
        answers.sort_unstable();
        answers.dedup();
        // A family shares no member if it holds, for each answer, a set that lacks it.
        let (mut family, mut meter) = (Family::new(sets.len()), watch.meter());
        for answer in &answers {
            meter.spend(8 * sets.len())?;
            family.push((0..sets.len()).filter(|&set| sets[set].binary_search(answer).is_err()))?;
        }
        let found = cover::search(&family, Request::new(Wanted::Minimal), Keep::List, watch);
        found.outcome?;
        let (mut boundaries, mut lease) = (Self::default(), watch.lease());
        for family in found.sets.iter() {
            lease.reserve(&mut boundaries.members, family.len())?;
            lease.reserve(&mut boundaries.ends, 1)?;
            boundaries.members.extend(family);
            boundaries.ends.push(boundaries.members.len());
        }
        Ok(boundaries)
    }

    /// The steps that [`count`](Self::count) takes.
    pub fn work(&self) -> usize {
        self.members.len()
    }

    /// The sets of each family, as positions among those given.
    pub fn families(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.members[std::mem::replace(start, end)..end]))
    }

    /// B, given the number of rows with each set.
    pub fn count(&self, rows: &[u32]) -> f64 {
        let product = |family: &[u32]| {
            family.iter().fold(1.0, |product, &set| f64::min(product * f64::from(rows[set as usize]), 1e290))
        };
        self.families().map(product).sum()
    }
}
