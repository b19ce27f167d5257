//! Seeded, stratified ways to set some rows aside.

use rand_pcg::Pcg64Dxsm;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::fraction::Fraction;
use crate::table::{Row, Table};

/// The rows by decision, and at random within each. Any even selection from this order is stratified.
pub(super) struct Deck(Vec<Row>);

/// The rows to learn from and those to test on, both ascending.
pub(super) struct Split {
    pub train: Vec<Row>,
    pub test: Vec<Row>,
}

impl Deck {
    pub fn new(table: &Table, seed: u64, watch: &Watch) -> Halt<Self> {
        let (labels, mut meter) = (&table.decisions().labels, watch.meter());
        let mut next = table.decisions().counts(table.schema().decisions.size(), Row::all(table.rows()));
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let (starts, mut random) = (try_vec(next.iter().copied())?, Pcg64Dxsm::seed_from_u64(seed));
        let mut rows = try_filled(Row(0), table.rows())?;
        for (row, &class) in Row::all(table.rows()).zip(labels) {
            let (start, end) = (starts[class as usize], &mut next[class as usize]);
            rows[*end] = row;
            rows.swap(*end, start + ((u128::from(random.next_u64()) * (*end - start + 1) as u128) >> 64) as usize);
            *end += 1;
            meter.spend(30)?;
        }
        Ok(Self(rows))
    }

    fn split(&self, tested: impl Fn(u64) -> bool) -> Halt<Split> {
        let mut marks = try_filled(false, self.0.len())?;
        self.0.iter().zip(0..).for_each(|(row, place)| marks[row.index()] = tested(place));
        let mut split = Split { train: Vec::new(), test: Vec::new() };
        for (row, tested) in Row::all(marks.len()).zip(marks) {
            let side = if tested { &mut split.test } else { &mut split.train };
            side.try_reserve(1)?;
            side.push(row);
        }
        Ok(split)
    }

    /// Sets aside one of several folds.
    pub fn fold(&self, fold: usize, folds: usize) -> Halt<Split> {
        self.split(|place| place % folds as u64 == fold as u64)
    }

    /// Sets aside a share of the rows, rounded down.
    pub fn hold_out(&self, share: Fraction) -> Halt<Split> {
        self.split(|place| share.of(place + 1) > share.of(place))
    }

    /// The splits by which a model chooses its own settings: five folds, of which a large table needs only some. A
    /// tiny table has none, since setting rows aside would only show that they are needed.
    pub fn inner(&self) -> impl Iterator<Item = Halt<Split>> {
        let used = if self.0.len() < 30 { 0 } else { (20_000 / self.0.len()).clamp(1, 5) };
        (0..used).map(|fold| self.fold(fold, 5))
    }
}
