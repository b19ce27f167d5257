//! Columns from a matrix of numbers, all in one call.

use super::{Column, Columns};
use crate::control::{Control, Halt, Watch, try_vec};
use crate::error::{Error, Result};

/// A matrix that is given by rows is turned in tiles of this many rows and columns, so that each line of the cache is
/// fetched about once.
const TILE: (usize, usize) = (512, 8);

/// How the cells of a matrix follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Row after row, as in C.
    Rows,
    /// Column after column, as in R.
    Columns,
}

/// What a matrix may hold. Every whole number stands for itself, and NaN is a missing cell.
pub trait Number: Copy + Sync {
    /// The column of these cells.
    fn column(name: &str, cells: &[Self], limits: &Limits) -> Result<Column>;
}

/// The limits of the call that reads a matrix.
pub struct Limits(Watch);

impl Number for i32 {
    fn column(name: &str, cells: &[Self], limits: &Limits) -> Result<Column> {
        Column::of_array(name, cells, None, &limits.0)
    }
}

impl Number for i64 {
    fn column(name: &str, cells: &[Self], limits: &Limits) -> Result<Column> {
        Column::of_array(name, cells, None, &limits.0)
    }
}

impl Number for f64 {
    fn column(name: &str, cells: &[Self], limits: &Limits) -> Result<Column> {
        Column::of_doubles(name, cells.iter().copied(), &limits.0)
    }
}

/// The symbols `false` and `true`.
impl Number for bool {
    fn column(name: &str, cells: &[Self], _: &Limits) -> Result<Column> {
        Column::from_codes(name, cells.iter().map(|&cell| Some(cell.into())), &[Some("false"), Some("true")], false)
    }
}

macro_rules! widened {
    ($($narrow:ty => $wide:ty),*) => {$(
        impl Number for $narrow {
            fn column(name: &str, cells: &[Self], limits: &Limits) -> Result<Column> {
                <$wide>::column(name, &try_vec(cells.iter().map(|&cell| cell.into()))?, limits)
            }
        }
    )*};
}
widened!(i8 => i32, u8 => i32, i16 => i32, u16 => i32, u32 => i64, f32 => f64);

impl Columns {
    /// The columns of a matrix, one for each name.
    pub fn from_matrix<T: Number>(names: &[&str], cells: &[T], order: Order, control: &Control) -> Result<Self> {
        Self::new(columns_of(names, cells, order, control)?)
    }
}

/// [`Columns::from_matrix`] for a caller that has other columns.
pub(crate) fn columns_of<T: Number>(
    names: &[&str],
    cells: &[T],
    order: Order,
    control: &Control,
) -> Result<Vec<Column>> {
    let (width, limits) = (names.len(), Limits(Watch::new(control)));
    if !cells.len().is_multiple_of(width) {
        return Err(Error::Argument(format!("{} cells do not make rows of {width} columns", cells.len())));
    }
    let rows = cells.len() / width.max(1);
    let band_width = if order == Order::Rows { TILE.1 } else { 1 };
    let band = |band: usize, columns: &mut Vec<Column>| {
        let (start, end) = (band * band_width, width.min((band + 1) * band_width));
        let turned = if order == Order::Rows { turn(cells, width, start..end, &limits.0)? } else { Vec::new() };
        for index in start..end {
            let cells = turned.get(index - start).map_or(&cells[index * rows..][..rows], Vec::as_slice);
            columns.push(T::column(names[index], cells, &limits)?);
        }
        Ok(())
    };
    in_bands(width.div_ceil(band_width), cells.len(), &band, &limits.0)
}

/// The columns that all bands make. It is apart from the type of the cells, so that it is compiled once.
fn in_bands(
    bands: usize,
    cells: usize,
    band: &(dyn Fn(usize, &mut Vec<Column>) -> Result<()> + Sync),
    watch: &Watch,
) -> Result<Vec<Column>> {
    // A job has enough cells to be worth its own list.
    let step = (bands * (1 << 14) / cells.max(1)).max(1);
    let job = |(): &mut (), job: usize| {
        let mut columns = Vec::new();
        Ok((job * step..bands.min((job + 1) * step)).try_for_each(|index| band(index, &mut columns)).map(|()| columns))
    };
    let mut all = Vec::new();
    for columns in watch.map(bands.div_ceil(step), cells.saturating_mul(4), || (), job)? {
        all.extend(columns?);
    }
    Ok(all)
}

/// Some columns of a matrix that is given by rows.
fn turn<T: Copy>(cells: &[T], width: usize, band: std::ops::Range<usize>, watch: &Watch) -> Halt<Vec<Vec<T>>> {
    let (mut columns, mut meter) = (vec![Vec::new(); band.len()], watch.meter());
    columns.iter_mut().try_for_each(|column| column.try_reserve_exact(cells.len() / width))?;
    for tile in cells.chunks(TILE.0 * width) {
        meter.spend(4 * TILE.0 * TILE.1)?;
        for (column, index) in columns.iter_mut().zip(band.clone()) {
            column.extend(tile.chunks_exact(width).map(|row| row[index]));
        }
    }
    Ok(columns)
}
