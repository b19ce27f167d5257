//! The classification table: the weight of each decision in each elementary set.

use super::Weights;
use crate::control::{Halt, Watch, try_filled};
use crate::table::{Groups, Table, Value};

/// The rows of one elementary set that have one decision. Their weight is not 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub decision: Value,
    pub weight: u64,
}

/// The atoms of some rows, set by set. Only those that occur are kept, so many decisions cost nothing.
#[derive(Clone, Debug)]
pub(crate) struct Atoms {
    /// Within a set they are in order of decision.
    atoms: Vec<Atom>,
    /// Where each set's atoms end.
    ends: Vec<u32>,
    /// The weight of each decision.
    pub(super) totals: Vec<u64>,
    pub(super) total: u64,
}

impl Atoms {
    /// Weighs the groups of rows of a table that is not many-valued.
    pub fn of(groups: &Groups, table: &Table, weights: &Weights, watch: &Watch) -> Halt<Self> {
        let (labels, mut meter) = (&table.decisions().labels, watch.meter());
        let mut totals = try_filled(0, table.schema().decisions.size())?;
        let (mut sums, mut atoms, mut ends) = (try_filled(0, totals.len())?, Vec::new(), Vec::new());
        ends.try_reserve_exact(groups.ends.len())?;
        atoms.try_reserve_exact(groups.ends.len())?;
        for rows in groups.iter() {
            let start = atoms.len();
            for &row in rows {
                meter.spend(8)?;
                let (decision, weight) = (Value(labels[row.index()]), weights.of(row));
                if sums[decision.index()] == 0 && weight > 0 {
                    atoms.try_reserve(1)?;
                    atoms.push(Atom { decision, weight: 0 });
                }
                sums[decision.index()] += weight;
            }
            atoms[start..].sort_unstable_by_key(|atom| atom.decision);
            for atom in &mut atoms[start..] {
                atom.weight = std::mem::take(&mut sums[atom.decision.index()]);
                totals[atom.decision.index()] += atom.weight;
            }
            ends.push(atoms.len() as u32);
        }
        Ok(Self { atoms, ends, total: totals.iter().sum(), totals })
    }

    #[inline]
    pub(super) fn set(&self, set: usize) -> &[Atom] {
        &self.atoms[set.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..self.ends[set] as usize]
    }

    pub(super) fn sets(&self) -> impl ExactSizeIterator<Item = &[Atom]> + Clone {
        (0..self.ends.len()).map(|set| self.set(set))
    }

    /// P(X and E) - P(X) P(E) times the square of the total, for a decision X that has `inside` of a set's `weight`.
    #[inline]
    pub(super) fn excess(&self, decision: Value, inside: u64, weight: u64) -> i128 {
        let product = |a: u64, b: u64| (u128::from(a) * u128::from(b)) as i128;
        product(inside, self.total) - product(self.totals[decision.index()], weight)
    }
}

/// The weight of an elementary set.
#[inline]
pub(super) fn weight(set: &[Atom]) -> u64 {
    set.iter().map(|atom| atom.weight).sum()
}

/// The weight of one decision in an elementary set.
#[inline]
pub(super) fn inside(set: &[Atom], decision: Value) -> u64 {
    set.iter().find(|atom| atom.decision == decision).map_or(0, |atom| atom.weight)
}
