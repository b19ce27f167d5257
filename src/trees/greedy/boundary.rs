//! Counting boundary subtables: rows with no common answer, although any fewer of them have one.
//!
//! Such rows all have different sets of answers. So the families of sets are listed once, and B is the sum over them
//! of the product of their numbers of rows.

use crate::control::{Halt, Watch};

/// The minimal families of some sets that share no member.
#[derive(Default)]
pub(super) struct Boundaries {
    members: Vec<u32>,
    ends: Vec<usize>,
}

impl Boundaries {
    pub fn of(sets: &[&[u32]], watch: &Watch) -> Halt<Self> {
        let (mut found, mut lease, mut meter) = (Self::default(), watch.lease(), watch.meter());
        let mut answers = sets.concat();
        answers.sort_unstable();
        answers.dedup();
        // The chosen sets; for each, the answers that it alone lacks, and last the answers that none lacks; and the
        // sets that may still be chosen.
        let mut pending = vec![(Vec::new(), vec![answers], (0..sets.len() as u32).collect::<Vec<_>>())];
        while let Some((chosen, parts, candidates)) = pending.pop() {
            let Some(wanted) = parts[chosen.len()].first() else {
                lease.reserve(&mut found.members, chosen.len())?;
                lease.reserve(&mut found.ends, 1)?;
                found.members.extend(chosen);
                found.ends.push(found.members.len());
                continue;
            };
            let (lacking, mut others): (Vec<u32>, Vec<u32>) =
                candidates.iter().partition(|&&set| !sets[set as usize].contains(wanted));
            for set in lacking {
                meter.spend(100 * parts.len() + others.len())?;
                let with = |part: &[u32], held: bool| -> Vec<u32> {
                    part.iter().copied().filter(|answer| sets[set as usize].contains(answer) == held).collect()
                };
                let mut next: Vec<_> = parts.iter().map(|part| with(part, true)).collect();
                next.insert(chosen.len(), with(&parts[chosen.len()], false));
                if next[..chosen.len()].iter().all(|private| !private.is_empty()) {
                    pending.push(([&chosen[..], &[set]].concat(), next, others.clone()));
                }
                others.push(set);
            }
        }
        Ok(found)
    }

    /// The steps that [`count`](Self::count) takes.
    pub fn work(&self) -> usize {
        self.members.len()
    }

    /// B, given the number of rows with each set.
    pub fn count(&self, rows: &[u32]) -> f64 {
        let mut start = 0;
        let product = |&end: &usize| {
            let family = &self.members[std::mem::replace(&mut start, end)..end];
            family.iter().fold(1.0, |product, &set| f64::min(product * f64::from(rows[set as usize]), 1e290))
        };
        self.ends.iter().map(product).sum()
    }
}
