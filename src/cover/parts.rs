//! What is taken out of a family before any search: forced elements, unused ones, twins, and independent parts.

use std::sync::Arc;

use super::{Family, elements, size};
use crate::bits::BitSet;
use crate::control::{Halt, Watch};

/// A family in smaller pieces. Its minimal hitting sets are the forced elements, with a minimal hitting set of each
/// part, in which each column is replaced by any one of its twins.
pub(super) struct Parts {
    /// The elements that are a clause by themselves.
    pub forced: Vec<u32>,
    /// The smallest comes first.
    pub parts: Vec<Part>,
}

/// Clauses over columns of their own.
pub(super) struct Part {
    pub family: Arc<Family>,
    /// For each column, the elements that it stands for, ascending. They lie in exactly the same clauses.
    pub twins: Vec<Vec<u32>>,
}

impl Part {
    /// A family as it is.
    pub fn whole(family: Family) -> Self {
        Self { twins: (0..family.universe() as u32).map(|element| vec![element]).collect(), family: Arc::new(family) }
    }

    /// The part without the columns whose clauses all hold some other column. Some shortest hitting set is left.
    pub fn without_dominated(self, watch: &Watch) -> Halt<Self> {
        // In a long family no column is dominated, and finding that out would take a while.
        if self.family.len() > 4096 {
            return Ok(self);
        }
        let mut complements = Family::new(self.family.len());
        let (width, every) = (complements.width(), BitSet::of(64 * complements.width(), 0..self.family.len()));
        self.twins.iter().try_for_each(|_| complements.extend(every.words()))?;
        for (index, clause) in self.family.clauses().enumerate() {
            elements(clause).for_each(|column| complements.words[column * width + index / 64] ^= 1 << (index % 64));
        }
        let mut minimal = complements.clone();
        minimal.absorb(4096, watch)?;
        let minimal: foldhash::HashSet<_> = minimal.clauses().collect();
        let kept: Vec<_> =
            (0..).zip(complements.clauses()).filter(|(_, clauses)| minimal.contains(clauses)).map(|(c, _)| c).collect();
        let mut places = vec![None; self.twins.len()];
        kept.iter().enumerate().for_each(|(place, &column): (_, &usize)| places[column] = Some(place));
        let mut family = Family::new(kept.len());
        self.family
            .clauses()
            .try_for_each(|clause| family.push(elements(clause).filter_map(|column| places[column])))?;
        family.absorb(4096, watch)?;
        Ok(Self {
            family: Arc::new(family),
            twins: kept.into_iter().map(|column| self.twins[column].clone()).collect(),
        })
    }
}

#[inline]
fn holds(clause: &[u64], element: usize) -> bool {
    clause[element / 64] >> (element % 64) & 1 == 1
}

impl Parts {
    /// Takes a family apart. Unless `separate`, what is not forced stays one part.
    pub fn of(family: &Family, separate: bool, watch: &Watch) -> Halt<Self> {
        let (universe, mut meter) = (family.universe(), watch.meter());
        let forced =
            BitSet::of(64 * family.width(), family.clauses().filter(|clause| size(clause) == 1).flat_map(elements));
        let open = || family.clauses().filter(|clause| clause.iter().zip(forced.words()).all(|(a, b)| a & b == 0));

        let (mut counts, mut leaders) = (vec![0usize; universe], Leaders((0..universe).collect()));
        let mut anchor = None;
        for clause in open() {
            meter.spend(4 * size(clause) + clause.len())?;
            let first = elements(clause).next().expect("no clause is empty");
            let leader = leaders.find(if separate { first } else { *anchor.get_or_insert(first) });
            for element in elements(clause) {
                counts[element] += 1;
                leaders.join(element, leader);
            }
        }

        // Twins are as frequent as each other; those that are get split by one clause after another.
        let mut used: Vec<usize> = (0..universe).filter(|&element| counts[element] > 0).collect();
        used.sort_by_key(|&element| counts[element]);
        let (mut settled, mut alike): (Vec<Vec<_>>, Vec<Vec<_>>) =
            used.chunk_by(|&a, &b| counts[a] == counts[b]).map(<[_]>::to_vec).partition(|equal| equal.len() == 1);
        for clause in open() {
            if alike.is_empty() {
                break;
            }
            for index in (0..alike.len()).rev() {
                meter.spend(2 * alike[index].len())?;
                let side = holds(clause, alike[index][0]);
                if alike[index].iter().any(|&element| holds(clause, element) != side) {
                    let halves: (Vec<_>, Vec<_>) =
                        alike.swap_remove(index).into_iter().partition(|&e| holds(clause, e));
                    for half in <[_; 2]>::from(halves) {
                        if half.len() == 1 { settled.push(half) } else { alike.push(half) }
                    }
                }
            }
        }
        settled.append(&mut alike);

        // Within a part the rarest column comes first, which is the order that the searches branch in.
        let mut columns: Vec<_> =
            settled.into_iter().map(|twins| (leaders.find(twins[0]), counts[twins[0]], twins)).collect();
        columns.sort_unstable();
        let (mut places, mut part_of, mut parts) = (vec![None; universe], vec![0; universe], Vec::new());
        for members in columns.chunk_by(|a, b| a.0 == b.0) {
            members.iter().enumerate().for_each(|(place, (_, _, twins))| places[twins[0]] = Some(place));
            members.iter().flat_map(|(_, _, twins)| twins).for_each(|&element| part_of[element] = parts.len());
            let twins = members.iter().map(|(_, _, twins)| twins.iter().map(|&element| element as u32).collect());
            parts.push((Family::new(members.len()), twins.collect()));
        }
        for clause in open() {
            meter.spend(2 * size(clause) + clause.len())?;
            let part = elements(clause).next().map_or(0, |element| part_of[element]);
            parts[part].0.push(elements(clause).filter_map(|element| places[element]))?;
        }
        let mut parts: Vec<_> =
            parts.into_iter().map(|(family, twins)| Part { family: Arc::new(family), twins }).collect();
        parts.sort_by_key(|part| part.twins.len());
        Ok(Self { forced: forced.iter().map(|element| element as u32).collect(), parts })
    }
}

/// Disjoint sets of elements, each known by its leader.
struct Leaders(Vec<usize>);

impl Leaders {
    #[inline]
    fn find(&mut self, mut element: usize) -> usize {
        while self.0[element] != element {
            self.0[element] = self.0[self.0[element]];
            element = self.0[element];
        }
        element
    }

    #[inline]
    fn join(&mut self, element: usize, leader: usize) {
        if self.0[element] != leader {
            let own = self.find(element);
            self.0[own] = leader;
        }
    }
}
