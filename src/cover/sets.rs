//! The hitting sets that a search lists, and their one order: by size, then by their elements.

use crate::control::{Halt, Lease, Watch, try_vec};

/// Runs of at most this many sets are sorted by comparing, which takes a few milliseconds.
const SHORT_RUN: usize = 1 << 15;

/// Sets of elements, each ascending, kept by size so that those of one size are a plain matrix.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sets {
    /// For each size, its sets end to end.
    by_size: Vec<Vec<u32>>,
    has_empty: bool,
}

impl Sets {
    #[inline]
    pub fn push(&mut self, set: &[u32], lease: &mut Lease) -> Halt {
        if self.by_size.len() <= set.len() {
            self.by_size.resize(set.len() + 1, Vec::new());
        }
        let same = &mut self.by_size[set.len()];
        lease.reserve(same, set.len())?;
        same.extend_from_slice(set);
        self.has_empty |= set.is_empty();
        Ok(())
    }

    /// The number of sets of one size, and their elements end to end.
    pub fn of_size(&self, size: usize) -> (usize, &[u32]) {
        let elements = self.by_size.get(size).map_or(&[][..], Vec::as_slice);
        (elements.len().checked_div(size).unwrap_or(usize::from(self.has_empty)), elements)
    }

    pub fn len(&self) -> usize {
        (0..self.by_size.len()).map(|size| self.of_size(size).0).sum()
    }

    pub fn get(&self, mut index: usize) -> Option<&[u32]> {
        (0..self.by_size.len()).find_map(|size| {
            let (count, elements) = self.of_size(size);
            let set = (index < count).then(|| &elements[index * size..][..size]);
            index = index.saturating_sub(count);
            set
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.by_size.len()).flat_map(|size| {
            let (count, elements) = self.of_size(size);
            (0..count).map(move |index| &elements[index * size..][..size])
        })
    }

    /// Puts the sets in order. If it is stopped, they are all still there.
    pub fn sort(&mut self, universe: usize, watch: &Watch) -> Halt {
        for (size, sets) in self.by_size.iter_mut().enumerate().filter(|(size, sets)| sets.len() > *size) {
            // Long runs are dealt out by one position at a time, so that no step takes long.
            let (mut long, mut short) = (vec![(&mut sets[..], 0)], Vec::new());
            while let Some((run, position)) = long.pop() {
                if run.len() <= SHORT_RUN * size {
                    short.push(std::sync::Mutex::new((run, position)));
                    continue;
                }
                let mut rest = run;
                for count in deal(rest, size, position, universe, watch)?.into_iter().filter(|&count| count > 0) {
                    long.push((rest.split_off_mut(..count * size).expect("the counts add up"), position + 1));
                }
            }
            let sort = |(): &mut (), index: usize| {
                let mut guard = short[index].lock().expect("each run is locked once");
                let (run, position) = &mut *guard;
                sort_short(run, size, *position, universe)
            };
            let work = short.iter().map(|run| run.lock().map_or(0, |run| 8 * run.0.len())).sum();
            watch.for_each(short.len(), work, || (), sort, |_, ()| Ok(()))?;
        }
        Ok(())
    }
}

/// Groups sets by their element at `position`, in place, and returns the size of each group.
fn deal(sets: &mut [u32], size: usize, position: usize, universe: usize, watch: &Watch) -> Halt<Vec<usize>> {
    let (mut counts, mut meter) = (vec![0; universe], watch.meter());
    for set in sets.chunks_exact(size) {
        meter.spend(4)?;
        counts[set[position] as usize] += 1;
    }
    let mut next: Vec<usize> =
        counts.iter().scan(0, |start, count| Some(std::mem::replace(start, *start + count))).collect();
    let mut end = 0;
    for (element, count) in counts.iter().enumerate() {
        end += count;
        while next[element] < end {
            meter.spend(2 * size)?;
            let from = next[element];
            let home = &mut next[sets[from * size + position] as usize];
            if *home != from {
                let (before, after) = sets.split_at_mut(*home * size);
                before[from * size..][..size].swap_with_slice(&mut after[..size]);
            }
            *home += 1;
        }
    }
    Ok(counts)
}

/// Sorts sets that agree before `position`, mostly by a word that holds their next elements.
fn sort_short(sets: &mut [u32], size: usize, position: usize, universe: usize) -> Halt {
    let bits = universe.max(2).next_power_of_two().trailing_zeros() as usize;
    let key = |set: &[u32]| {
        set[position..].iter().take(64 / bits).fold(0u64, |key, &element| key << bits | u64::from(element))
    };
    let copy = try_vec(sets.iter().copied())?;
    let mut order = try_vec(copy.chunks_exact(size).zip(0u32..u32::MAX).map(|(set, index)| (key(set), index)))?;
    let set = |index: u32| &copy[index as usize * size..][..size];
    order.sort_unstable_by_key(|&(key, _)| key);
    order.chunk_by_mut(|a, b| a.0 == b.0).for_each(|equal| equal.sort_unstable_by_key(|&(_, index)| set(index)));
    sets.chunks_exact_mut(size).zip(order).for_each(|(place, (_, index))| place.copy_from_slice(set(index)));
    Ok(())
}
