//! Cuts by Boolean reasoning: the heuristic of maximal discernibility (Nguyen and Skowron, 1995).
//!
//! Rows that nothing discerns yet form groups, and the rows of one class in a group form a *cell*. A cut is worth the
//! pairs of rows that it parts within a group and across cells. As a sweep moves a row below the cut, that worth changes
//! by the rows of the group's other cells above the cut less those below it, so one pass scores every cut of a column.

use super::{STRETCH, sorted};
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::table::{Attribute, Coded, Decisions, Domain, Partition, Row, Value};

/// The cell of a row whose group needs no more cuts.
const SETTLED: u32 = u32::MAX;

/// A cut between two values of one of the chosen columns.
#[derive(Clone, Copy, Default)]
struct Cut {
    pairs: i64,
    column: u32,
    low: Value,
    high: Value,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    group: u32,
    rows: i32,
}

/// The groups that hold more than one class.
struct Groups {
    /// Their rows, in ascending order.
    rows: Vec<Row>,
    /// For each row of the table, its cell or [`SETTLED`].
    cell_of: Vec<u32>,
    cells: Vec<Cell>,
    sizes: Vec<i32>,
}

impl Groups {
    fn new(before: &Coded, decisions: &Decisions, watch: &Watch) -> Halt<Self> {
        let mut partition = Partition::whole(Row::all(before.rows))?;
        partition.refine(before, &before.attributes().collect::<Vec<_>>(), watch)?;
        let (mut numbers, mut cells, mut meter) = (foldhash::HashMap::default(), Vec::new(), watch.meter());
        let mut cell_of = try_filled(0, before.rows)?;
        for ((cell, &group), &label) in cell_of.iter_mut().zip(partition.group_numbers()).zip(&decisions.labels) {
            meter.spend(16)?;
            numbers.try_reserve(1)?;
            cells.try_reserve(1)?;
            *cell = *numbers.entry((group, label)).or_insert_with(|| {
                cells.push(Cell { group, rows: 0 });
                cells.len() as u32 - 1
            });
        }
        let mut groups =
            Self { rows: try_vec(Row::all(before.rows))?, cell_of, cells, sizes: try_filled(0, partition.count())? };
        groups.split(&|_, _| Some(false), watch)?;
        Ok(groups)
    }

    /// Splits each group by the side of its rows, and drops those with no side and those of one class.
    fn split(&mut self, side: &dyn Fn(Row, usize) -> Option<bool>, watch: &Watch) -> Halt {
        let mut meter = watch.meter();
        let (mut cells, mut sizes) =
            (try_filled(Cell::default(), 2 * self.cells.len())?, try_filled(0, 2 * self.sizes.len())?);
        for &row in &self.rows {
            meter.spend(10)?;
            let cell = &mut self.cell_of[row.index()];
            let group = self.cells[*cell as usize].group;
            let Some(side) = side(row, group as usize).map(u32::from) else {
                *cell = SETTLED;
                continue;
            };
            *cell = 2 * *cell + side;
            let half = &mut cells[*cell as usize];
            (half.group, half.rows) = (2 * group + side, half.rows + 1);
            sizes[half.group as usize] += 1;
        }
        let (mut group_numbers, mut cell_numbers) =
            (try_filled(SETTLED, sizes.len())?, try_filled(SETTLED, cells.len())?);
        (self.cells, self.sizes) = (Vec::new(), Vec::new());
        self.cells.try_reserve(cells.len())?;
        self.sizes.try_reserve(sizes.len())?;
        for (&Cell { group, rows }, number) in cells.iter().zip(&mut cell_numbers) {
            meter.spend(4)?;
            let (size, group) = (sizes[group as usize], &mut group_numbers[group as usize]);
            if 0 < rows && rows < size {
                if *group == SETTLED {
                    *group = self.sizes.len() as u32;
                    self.sizes.push(size);
                }
                *number = self.cells.len() as u32;
                self.cells.push(Cell { group: *group, rows });
            }
        }
        self.rows.retain(|row| {
            let cell = &mut self.cell_of[row.index()];
            *cell = cell_numbers.get(*cell as usize).copied().unwrap_or(SETTLED);
            *cell != SETTLED
        });
        Ok(())
    }

    /// The best cut of one column for each group if `LOCAL`, and otherwise the best for all groups together.
    fn sweep<const LOCAL: bool>(
        &self,
        column: u32,
        entries: &[(Value, u32)],
        domain: &Domain,
        watch: &Watch,
    ) -> Halt<Vec<Cut>> {
        // Here `rows` and `sizes` count the rows above the cut less those below it.
        let (mut cells, mut sizes) = (try_vec(self.cells.iter().copied())?, try_vec(self.sizes.iter().copied())?);
        let scopes = if LOCAL { sizes.len() } else { 1 };
        // For each scope, its best cut, and the worth and the lower value of the cut that the sweep has reached.
        let mut states = try_filled((Cut::default(), 0, Value(0)), scopes)?;
        let (numbers, mut meter) = (domain.numbers(), watch.meter());
        let mut live = [(Value(0), 0); STRETCH];
        for stretch in entries.chunks(STRETCH) {
            meter.spend(16 * stretch.len())?;
            // Fetching the cells first lets their cache misses overlap, and leaves no branch on settled rows.
            let mut count = 0;
            for &(value, row) in stretch {
                live[count] = (value, self.cell_of[row as usize]);
                count += usize::from(live[count].1 != SETTLED);
            }
            for &(value, cell) in &live[..count] {
                let cell = &mut cells[cell as usize];
                let (best, pairs, low) = &mut states[if LOCAL { cell.group as usize } else { 0 }];
                if *pairs > best.pairs && *low != value && numbers[low.index()] < numbers[value.index()] {
                    *best = Cut { pairs: *pairs, column, low: *low, high: value };
                }
                let size = &mut sizes[cell.group as usize];
                (*pairs, *low) = (*pairs + i64::from(*size - cell.rows), value);
                (*size, cell.rows) = (*size - 2, cell.rows - 2);
            }
        }
        Ok(try_vec(states.into_iter().map(|(best, _, _)| best))?)
    }
}

/// The cuts of each chosen attribute. `before` is the table with those attributes in one piece.
pub(super) fn cuts(
    coded: &Coded,
    chosen: &[Attribute],
    before: &Coded,
    decisions: &Decisions,
    is_local: bool,
    watch: &Watch,
) -> Halt<Vec<Vec<f64>>> {
    let domain = |column: usize| &*coded.schema[chosen[column]].domain;
    let mut lease = watch.lease();
    // The sorted columns, the groups, and the counters of each thread's sweep.
    lease.charge(coded.rows.saturating_mul(8 * chosen.len() + 48 + 40 * watch.threads().min(chosen.len())))?;
    let sort = |(): &mut (), column| {
        sorted(&coded[chosen[column]], domain(column), |row| row as u32, &mut watch.lease(), watch)
    };
    let mut columns = watch.map(chosen.len(), 10 * chosen.len() * coded.rows, || (), sort)?;
    let mut groups = Groups::new(before, decisions, watch)?;
    // The groups of a single column are intervals, so no cut splits two of them, and all can be cut in one pass.
    let is_local = is_local || (chosen.len() == 1 && groups.sizes.len() == 1);

    let (mut found, mut listed) = (vec![Vec::new(); chosen.len()], coded.rows);
    while !groups.rows.is_empty() {
        watch.report(|progress| progress.fraction = Some(1.0 - groups.rows.len() as f64 / coded.rows as f64));
        if 2 * groups.rows.len() < listed {
            for entries in &mut columns {
                entries.retain(|&(_, row)| groups.cell_of[row as usize] != SETTLED);
                watch.check()?;
            }
            listed = groups.rows.len();
        }
        let mut best = try_filled(Cut::default(), if is_local { groups.sizes.len() } else { 1 })?;
        let sweep = if is_local { Groups::sweep::<true> } else { Groups::sweep::<false> };
        let job = |(): &mut (), column: usize| sweep(&groups, column as u32, &columns[column], domain(column), watch);
        watch.for_each(
            chosen.len(),
            8 * chosen.len() * listed,
            || (),
            job,
            |_, cuts| {
                for (best, cut) in best.iter_mut().zip(cuts) {
                    if (cut.pairs, best.column) > (best.pairs, cut.column) {
                        *best = cut;
                    }
                }
                Ok(())
            },
        )?;
        for cut in best.iter().filter(|cut| cut.pairs > 0) {
            let column = cut.column as usize;
            lease.reserve(&mut found[column], 1)?;
            found[column].extend(domain(column).threshold(cut.low, cut.high));
        }
        let side = |row, group| {
            let cut = best[if is_local { group } else { 0 }];
            (cut.pairs > 0).then(|| coded[chosen[cut.column as usize]].get(row) > cut.low)
        };
        groups.split(&side, watch)?;
    }
    Ok(found)
}
