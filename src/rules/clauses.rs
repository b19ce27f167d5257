//! The minimal clauses of one row. Each row for which the rule's answer is wrong gives a clause, the attributes on which
//! the two differ, and the true rules of the row are the sets that hit them all.
//!
//! The nearest row that is left always gives a minimal clause, and that clause strikes out, 64 at a time, the rows whose
//! clauses contain it. So the cost follows the number of minimal clauses, which is usually far below that of the rows.

use std::borrow::Cow;

use super::bitmaps::{Literal, Relation};
use super::rowset::{fast, holds};
use super::sample::Sample;
use crate::control::{Halt, Lease, Meter};
use crate::cover::Family;
use crate::table::Row;

/// The minimal clauses of a row, by ascending size.
pub(crate) struct Clauses<'a> {
    pub family: Family,
    lease: Lease<'a>,
}

impl<'a> Clauses<'a> {
    /// The minimal clauses that a row has with those in the column `wrong`.
    pub fn of(sample: &Sample<'a>, row: Row, wrong: &[u64], meter: &mut Meter) -> Halt<Self> {
        let (bitmaps, coded) = (&sample.bitmaps, &sample.bitmaps.coded);
        let mut clauses = Self { family: Family::new(coded.width()), lease: sample.watch.lease() };
        let literal = |attribute| Literal { attribute, relation: Relation::Is, value: coded[attribute].get(row) };
        let agreeing: Vec<_> = coded.attributes().map(|attribute| bitmaps.column(literal(attribute))).collect();
        fast(
            sample.watch.vector(),
            #[inline(always)]
            || clauses.absorb(&agreeing, wrong, meter),
        )?;
        Ok(clauses)
    }

    #[inline(always)]
    fn absorb(&mut self, agreeing: &[Cow<[u64]>], wrong: &[u64], meter: &mut Meter) -> Halt {
        let words = wrong.len();
        let (mut left, mut nearest, mut spared) = (wrong.to_vec(), vec![0; words], vec![0; words]);
        // Plane `p` holds bit `p` of the number of attributes on which each row agrees.
        let mut planes = vec![0; words * (agreeing.len() | 1).ilog2() as usize + words];
        for (column, count) in agreeing.iter().zip(1usize..) {
            let carries = &mut spared;
            carries.copy_from_slice(column);
            for plane in planes.chunks_exact_mut(words).take(count.ilog2() as usize + 1) {
                for (bit, carry) in plane.iter_mut().zip(carries.iter_mut()) {
                    (*bit, *carry) = (*bit ^ *carry, *bit & *carry);
                }
            }
            meter.spend(2 * words)?;
        }
        while left.iter().any(|&word| word != 0) {
            nearest.copy_from_slice(&left);
            for plane in planes.chunks_exact(words).rev() {
                if nearest.iter().zip(plane).fold(0, |any, (word, bit)| any | (word & bit)) != 0 {
                    nearest.iter_mut().zip(plane).for_each(|(word, bit)| *word &= bit);
                }
            }
            for place in 0..words {
                while nearest[place] & left[place] != 0 {
                    let other = Row::new(64 * place + (nearest[place] & left[place]).trailing_zeros() as usize);
                    let (start, width) = (self.family.words.len(), self.family.width());
                    self.lease.reserve(&mut self.family.words, width)?;
                    self.family.words.resize(start + width, 0);
                    spared.fill(0);
                    for (attribute, column) in agreeing.iter().enumerate().filter(|(_, column)| !holds(column, other)) {
                        self.family.words[start + attribute / 64] |= 1 << (attribute % 64);
                        spared.iter_mut().zip(column.iter()).for_each(|(word, agrees)| *word |= agrees);
                    }
                    left.iter_mut().zip(&spared).for_each(|(word, spared)| *word &= spared);
                    meter.spend(agreeing.len() * (words / 8 + 2))?;
                }
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.family.len()
    }

    #[inline(always)]
    pub fn get(&self, clause: usize) -> &[u64] {
        &self.family.words[clause * self.family.width()..][..self.family.width()]
    }

    /// How many of the `free` attributes it takes at least to hit these clauses: the number of those that are disjoint
    /// from all before them.
    #[inline(always)]
    pub fn packing(&self, clauses: impl Iterator<Item = usize>, free: &[u64]) -> usize {
        let (mut taken, mut count) = (vec![0; self.family.width()], 0);
        for clause in clauses.map(|clause| self.get(clause)) {
            if clause.iter().zip(&taken).all(|(word, taken)| word & taken == 0) {
                taken.iter_mut().zip(clause).zip(free).for_each(|((taken, word), free)| *taken |= word & free);
                count += 1;
            }
        }
        count
    }
}
