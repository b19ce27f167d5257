//! Absorption: a clause that contains another adds nothing, so only the minimal ones are kept.

use super::{Family, size};
use crate::bits::{Block, Isa, with_isa};
use crate::control::{Halt, Lease, Watch, try_vec};

const PAGE: usize = 256;

/// Tells whether a set contains any of the clauses put into it.
///
/// Clauses lie in pages of 256. For each four bits of a set and each value that they may have, a page holds a bit for
/// every clause that fits within that value there; a set contains the clauses whose bit survives all its lookups.
pub(crate) struct SubsetIndex {
    /// The groups of four bits in a clause, rounded up to a multiple of four.
    nibbles: usize,
    width: usize,
    len: usize,
    /// For each page and nibble, a block for each of the 16 values.
    tables: Vec<[Block; 16]>,
    /// For each page, the elements that all its clauses share. A set without them skips the page.
    shared: Vec<u64>,
}

impl SubsetIndex {
    pub fn new(family: &Family) -> Self {
        let nibbles = family.universe().div_ceil(16).max(1) * 4;
        Self { nibbles, width: family.width(), len: 0, tables: Vec::new(), shared: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes out the clauses of every page but the first few.
    pub fn truncate(&mut self, pages: usize) {
        self.len = self.len.min(pages * PAGE);
        self.tables.truncate(pages * self.nibbles);
        self.shared.truncate(pages * self.width);
    }

    fn push(&mut self, clause: &[u64], lease: &mut Lease) -> Halt {
        let (page, place) = (self.len / PAGE, self.len % PAGE);
        if place == 0 {
            lease.reserve(&mut self.tables, self.nibbles)?;
            // Empty places fit everywhere but in the first table, so a clause need not touch those of its zero nibbles.
            self.tables.push([Block::EMPTY; 16]);
            self.tables.resize((page + 1) * self.nibbles, [!Block::EMPTY; 16]);
            self.shared.extend_from_slice(clause);
        }
        self.shared[page * self.width..].iter_mut().zip(clause).for_each(|(shared, word)| *shared &= word);
        for (nibble, table) in self.tables[page * self.nibbles..].iter_mut().enumerate() {
            let held = (clause[nibble / 16] >> (nibble % 16 * 4) & 15) as usize;
            if held != 0 || nibble == 0 {
                for (value, block) in table.iter_mut().enumerate() {
                    block.0[place / 64] ^= u64::from((held & !value == 0) == (nibble == 0)) << (place % 64);
                }
            }
        }
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    fn page_absorbs(&self, page: usize, set: &[u64]) -> bool {
        if self.shared[page * set.len()..][..set.len()].iter().zip(set).any(|(shared, word)| shared & !word != 0) {
            return false;
        }
        let mut inside = !Block::EMPTY;
        for (&word, tables) in set.iter().zip(self.tables[page * self.nibbles..][..self.nibbles].chunks(16)) {
            for (tables, shift) in tables.as_chunks::<4>().0.iter().zip([0, 16, 32, 48]) {
                let look = |nibble: usize| tables[nibble][(word >> (shift + 4 * nibble) & 15) as usize];
                inside &= look(0) & look(1) & look(2) & look(3);
            }
            if inside.is_empty() {
                return false;
            }
        }
        true
    }

    /// Whether `set` contains one of the clauses.
    #[inline(always)]
    pub fn absorbs(&self, set: &[u64]) -> bool {
        for page in 0..self.len.div_ceil(PAGE) {
            if self.page_absorbs(page, set) {
                return true;
            }
        }
        false
    }

    /// Moves to the front the sets that contain no clause, and returns how many words they are. It goes page by page,
    /// so that each table is read from memory once.
    #[inline(always)]
    fn survivors(&self, sets: &mut [u64], width: usize, watch: &Watch) -> Halt<usize> {
        let (mut len, mut meter) = (sets.len(), watch.meter());
        for page in 0..self.len.div_ceil(PAGE) {
            meter.spend(4 * len)?;
            let mut kept = 0;
            for start in (0..len).step_by(width) {
                let absorbed = self.page_absorbs(page, &sets[start..start + width]);
                sets.copy_within(start..start + width, kept);
                kept += if absorbed { 0 } else { width };
            }
            len = kept;
        }
        Ok(len)
    }
}

/// Sorts sets of `width` words, which brings equal ones together and gives neighbours many elements in common.
fn sort(sets: &mut Vec<u64>, width: usize, watch: &Watch) -> Halt {
    if width == 1 {
        sets.sort_unstable();
        sets.dedup();
        return Ok(());
    }
    let mut order = try_vec(sets.chunks_exact(width))?;
    watch.sort(&mut order, Ord::cmp)?;
    order.dedup();
    let (mut sorted, mut meter) = (Vec::new(), watch.meter());
    sorted.try_reserve_exact(order.len() * width)?;
    order.into_iter().try_for_each(|set| meter.spend(4 * width).map(|()| sorted.extend_from_slice(set)))?;
    *sets = sorted;
    Ok(())
}

impl Family {
    /// Sorts the clauses by size, and drops repeats and those that contain another. Only the `reach` smallest clauses
    /// are tried as that other, which bounds the work and changes no hitting set. Returns the index of those.
    pub fn absorb(&mut self, reach: usize, watch: &Watch) -> Halt<SubsetIndex> {
        let (width, mut lease, mut meter) = (self.width(), watch.lease(), watch.meter());
        let mut by_size = std::collections::BTreeMap::<usize, Vec<u64>>::new();
        for clause in self.clauses() {
            meter.spend(16 + 4 * width)?;
            let same = by_size.entry(size(clause)).or_default();
            lease.reserve(same, width)?;
            same.extend_from_slice(clause);
        }
        let (mut index, mut kept) = (SubsetIndex::new(self), Family::new(self.universe()));
        for mut same in by_size.into_values() {
            meter.spend(16 * same.len())?;
            sort(&mut same, width, watch)?;
            let start = kept.words.len();
            for batch in same.chunks_mut(width * (4096 / width).max(16)) {
                meter.spend(batch.len() * (1 + index.len() / PAGE))?;
                let len = with_isa!(watch.vector(), |isa| isa.run(
                    #[inline(always)]
                    || if width == 1 { index.survivors(batch, 1, watch) } else { index.survivors(batch, width, watch) }
                ))?;
                kept.extend(&batch[..len])?;
            }
            for clause in kept.words[start..].chunks_exact(width).take(reach - index.len()) {
                meter.spend(256 * width)?;
                index.push(clause, &mut lease)?;
            }
        }
        *self = kept;
        Ok(index)
    }
}
