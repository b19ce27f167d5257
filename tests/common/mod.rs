//! Small tables as plain vectors, for the brute-force oracles to work on.

#![allow(dead_code, reason = "each test program uses its own part")]

#[cfg(feature = "cli")]
pub mod command;

use reducta::table::{Column, Columns, TableConfig};
use reducta::{Control, Table};

/// The cell that stands for a missing one.
pub const MISSING: i64 = -1;

/// A table in its plainest form. Attributes are named `a0`, `a1`, ..., and the decision `d`.
#[derive(Clone, Debug)]
pub struct Plain {
    pub width: usize,
    pub rows: Vec<Vec<i64>>,
    /// One decision for each row, or several.
    pub decisions: Vec<Vec<i64>>,
}

impl Plain {
    /// Reads rows like `010:2`, or `0?1:12` for a missing cell and the decisions 1 and 2.
    pub fn parse(text: &str) -> Self {
        let digits = |text: &str| text.chars().map(|c| c.to_digit(10).map_or(MISSING, i64::from)).collect::<Vec<_>>();
        let rows = text.split_whitespace().map(|row| row.split_once(':').unwrap());
        let (rows, decisions): (Vec<_>, _) = rows.map(|(cells, decisions)| (digits(cells), digits(decisions))).unzip();
        Self { width: rows[0].len(), rows, decisions }
    }

    /// Uniform cells below `values` and decisions below `classes`. Few columns give duplicates and conflicts.
    pub fn random(rng: &mut fastrand::Rng, rows: usize, width: usize, values: i64, classes: i64) -> Self {
        Self {
            width,
            rows: (0..rows).map(|_| (0..width).map(|_| rng.i64(0..values)).collect()).collect(),
            decisions: (0..rows).map(|_| vec![rng.i64(0..classes)]).collect(),
        }
    }

    /// A table of random shape, with at most this many rows and attributes.
    pub fn small(seed: u64, rows: usize, width: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let shape = (rng.usize(1..=rows), rng.usize(1..=width), rng.i64(2..=4), rng.i64(2..=4));
        Self::random(&mut rng, shape.0, shape.1, shape.2, shape.3)
    }

    /// Gives about half of the rows a second decision.
    pub fn many_valued(mut self, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(!seed);
        for set in &mut self.decisions {
            set.extend(rng.bool().then(|| rng.i64(0..4)));
            set.sort_unstable();
            set.dedup();
        }
        self
    }

    /// Blanks about one cell in `one_in`.
    pub fn with_missing(mut self, seed: u64, one_in: u32) -> Self {
        let mut rng = fastrand::Rng::with_seed(!seed);
        self.rows.iter_mut().flatten().filter(|_| rng.u32(0..one_in) == 0).for_each(|cell| *cell = MISSING);
        self
    }

    pub fn columns(&self) -> Columns {
        let attribute = |a: usize| {
            Column::from_integers(&format!("a{a}"), self.rows.iter().map(|row| Some(row[a]).filter(|&c| c != MISSING)))
        };
        let decision = if self.decisions.iter().all(|set| set.len() == 1) {
            Column::from_integers("d", self.decisions.iter().map(|set| Some(set[0])))
        } else {
            Column::from_sets("d", self.decisions.iter().map(|set| set.iter().map(i64::to_string)))
        };
        Columns::new((0..self.width).map(attribute).chain([decision]).map(Result::unwrap)).unwrap()
    }

    pub fn table(&self) -> Table {
        self.table_with(&TableConfig::default())
    }

    pub fn table_with(&self, config: &TableConfig) -> Table {
        Table::new(self.columns(), config, &Control::default()).unwrap()
    }
}

/// The settings that must not change a complete result: one thread or several, with vector instructions or without.
pub fn controls() -> [Control; 2] {
    [Control { threads: 1, vector: false, ..Control::default() }, Control { threads: 3, ..Control::default() }]
}
