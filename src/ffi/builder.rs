//! The handle that collects the columns of a table.

use std::borrow::Cow;
use std::sync::Arc;

use libc::{c_char, c_void};

use super::boundary::{array, borrow, borrow_mut, free, guard, hand_out, optional_text, produce, text, texts};
use super::error::{reducta_error, reducta_status};
use super::options::{reducta_options, settings};
use super::table::reducta_table;
use crate::control::{Control, Watch, try_vec};
use crate::error::{Error, Result};
use crate::table::factors::{Factors, Levels};
use crate::table::matrix::columns_of;
use crate::table::{Column, Columns, MAX_COLUMNS, MAX_ROWS, Number, Order};

/// Collects the columns of a table, one at a time. Each call copies what it is given, takes labels exactly as they
/// are, and on failure leaves the builder as it was. One thread at a time may use it.
pub struct reducta_builder {
    columns: Arc<Columns>,
    factors: Factors,
}

impl reducta_builder {
    /// The columns, to add to. They are copied first if a table shares them.
    pub(super) fn columns(&mut self) -> &mut Columns {
        Arc::make_mut(&mut self.columns)
    }
}

/// The body of every call that adds a column of `rows` cells.
unsafe fn add<T>(
    builder: *mut reducta_builder,
    name: *const c_char,
    (cells, rows): (*const T, usize),
    error: *mut *mut reducta_error,
    column: impl FnOnce(&str, &[T], &mut Factors) -> Result<Column>,
) -> reducta_status {
    guard(error, || {
        let (builder, name) = (borrow_mut(builder, "builder")?, text(name, "name")?);
        if rows > MAX_ROWS {
            return Err(Error::TooLarge(format!("column `{name}` has {rows} rows, and the limit is {MAX_ROWS}")));
        }
        let column = column(name, array(cells, rows, "cells")?, &mut builder.factors)?;
        builder.columns().push(column)
    })
}

/// A new builder, with no columns. Free it with `reducta_builder_free`.
#[unsafe(no_mangle)]
pub extern "C" fn reducta_builder_new() -> *mut reducta_builder {
    hand_out(reducta_builder { columns: Arc::default(), factors: Factors::default() })
}

/// Adds a column of symbols. A NULL cell is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_strings(
    builder: *mut reducta_builder,
    name: *const c_char,
    cells: *const *const c_char,
    rows: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (cells, rows), error, |name, cells, _| {
        let mut failure = None;
        let label = |(row, &cell)| {
            let invalid = |error| Error::Argument(format!("column `{name}`, row {}: {error}", row + 1usize));
            optional_text(cell, "cells").map_err(|error| failure = Some(invalid(error))).ok()
        };
        let column = Column::from_labels(name, cells.iter().enumerate().map_while(label));
        failure.map_or(column, Err)
    })
}

/// Adds a column of codes, as in a factor: the cell `first_code + i` means `labels[i]`. A negative cell, or one whose
/// label is NULL, is missing. With `ordered`, thresholds follow the order of `labels`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_codes(
    builder: *mut reducta_builder,
    name: *const c_char,
    cells: *const i32,
    rows: usize,
    labels: *const *const c_char,
    label_count: usize,
    first_code: u32,
    ordered: bool,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (cells, rows), error, |name, cells, factors| {
        factors.column(
            name,
            cells,
            Levels { labels: &optional_texts(labels, label_count)?, first: first_code, ordered },
        )
    })
}

/// Adds every column of a matrix of codes, given column after column: the cell `i` means `labels[i]`, and the rest is
/// as in `reducta_builder_add_codes`. `names` has a name for each column, or is NULL for "a1", "a2", ... It takes the
/// options of the call "table", for their limits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_code_matrix(
    builder: *mut reducta_builder,
    names: *const *const c_char,
    cells: *const i32,
    rows: usize,
    columns: usize,
    labels: *const *const c_char,
    label_count: usize,
    ordered: bool,
    options: *const reducta_options,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (builder, watch) = (borrow_mut(builder, "builder")?, Watch::new(&settings(options, &["table"])?.1));
        let matrix = Matrix::new(cells.cast(), rows, columns, names)?;
        let (cells, mut meter) = (matrix.cells::<i32>()?, watch.meter());
        let levels = Levels { labels: &optional_texts(labels, label_count)?, first: 0, ordered };
        let column = |(index, name): (usize, &Cow<str>)| {
            meter.spend(500 + 4 * rows + 100 * if ordered { label_count } else { label_count.min(rows) })?;
            builder.factors.column(name, &cells[index * rows..][..rows], levels)
        };
        let added = matrix.names.iter().enumerate().map(column).collect::<Result<Vec<_>>>()?;
        builder.columns().extend(added)
    })
}

unsafe fn optional_texts<'a>(labels: *const *const c_char, count: usize) -> Result<Vec<Option<&'a str>>> {
    array(labels, count, "labels")?.iter().map(|&label| optional_text(label, "labels")).collect()
}

/// Adds a column of whole numbers. `INT32_MIN` is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_int32(
    builder: *mut reducta_builder,
    name: *const c_char,
    cells: *const i32,
    rows: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (cells, rows), error, |name, cells, _| {
        Column::of_array(name, cells, Some(i32::MIN), &Watch::unlimited())
    })
}

/// Adds a column of whole numbers, each exact. `INT64_MIN` is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_int64(
    builder: *mut reducta_builder,
    name: *const c_char,
    cells: *const i64,
    rows: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (cells, rows), error, |name, cells, _| {
        Column::of_array(name, cells, Some(i64::MIN), &Watch::unlimited())
    })
}

/// Adds a column of numbers. NaN is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_doubles(
    builder: *mut reducta_builder,
    name: *const c_char,
    cells: *const f64,
    rows: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (cells, rows), error, |name, cells, _| Column::from_doubles(name, cells.iter().copied()))
}

/// Adds a decision column with a set of decisions in each row, any of which is right. The set of row `r` is `labels`
/// from `ends[r - 1]`, or 0, up to `ends[r]`. An empty set is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_sets(
    builder: *mut reducta_builder,
    name: *const c_char,
    ends: *const usize,
    rows: usize,
    labels: *const *const c_char,
    label_count: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    add(builder, name, (ends, rows), error, |name, ends, _| {
        let labels = texts(labels, label_count, "labels")?;
        if !ends.is_sorted() || ends.last().is_some_and(|&end| end > label_count) {
            return Err(Error::Argument(format!("column `{name}`: `ends` must ascend, to at most {label_count}")));
        }
        Column::from_sets(name, std::iter::once(&0).chain(ends).zip(ends).map(|(&start, &end)| &labels[start..end]))
    })
}

/// Adds every column of a matrix, given column after column, or with `by_rows` row after row. The `kind` of its cells is
/// "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "float32", "float64", or "bool", whose bytes are the
/// symbols `false` and `true`. Every whole number stands for itself, and NaN is missing. `names` has a name for each
/// column, or is NULL for "a1", "a2", ... It takes the options of the call "table", for their limits and threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_matrix(
    builder: *mut reducta_builder,
    names: *const *const c_char,
    kind: *const c_char,
    cells: *const c_void,
    rows: usize,
    columns: usize,
    by_rows: bool,
    options: *const reducta_options,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (builder, control) = (borrow_mut(builder, "builder")?, settings(options, &["table"])?.1);
        let matrix = Matrix::new(cells, rows, columns, names)?;
        let order = if by_rows { Order::Rows } else { Order::Columns };
        let added = match text(kind, "kind")? {
            "int8" => matrix.columns::<i8>(order, &control),
            "uint8" => matrix.columns::<u8>(order, &control),
            "int16" => matrix.columns::<i16>(order, &control),
            "uint16" => matrix.columns::<u16>(order, &control),
            "int32" => matrix.columns::<i32>(order, &control),
            "uint32" => matrix.columns::<u32>(order, &control),
            "int64" => matrix.columns::<i64>(order, &control),
            "float32" => matrix.columns::<f32>(order, &control),
            "float64" => matrix.columns::<f64>(order, &control),
            "bool" => matrix.check_bits().and_then(|()| matrix.columns::<bool>(order, &control)),
            other => Err(Error::Argument(format!("`kind` cannot be `{other}`: it is a type such as int32 or float64"))),
        };
        builder.columns().extend(added?)
    })
}

/// Makes a table of the columns so far, under the options of the call "table". The builder stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_finish(
    builder: *const reducta_builder,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["table"])?;
        Ok((reducta_table::new(borrow(builder, "builder")?.columns.clone(), &options, &control)?, ()))
    })
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_free(builder: *mut reducta_builder) {
    free(builder);
}

/// A caller's matrix, whose size is within the limits.
struct Matrix<'a> {
    cells: *const c_void,
    count: usize,
    /// Those that were given, or `a1`, `a2`, ...
    names: Vec<Cow<'a, str>>,
}

impl<'a> Matrix<'a> {
    unsafe fn new(cells: *const c_void, rows: usize, columns: usize, names: *const *const c_char) -> Result<Self> {
        if rows > MAX_ROWS || columns > MAX_COLUMNS {
            let limits = format!("{MAX_ROWS} rows and {MAX_COLUMNS} columns");
            return Err(Error::TooLarge(format!("a matrix of {rows} x {columns} is past the limits of {limits}")));
        }
        let names = if names.is_null() {
            (1..=columns).map(|column| format!("a{column}").into()).collect()
        } else {
            texts(names, columns, "names")?.into_iter().map(Cow::Borrowed).collect()
        };
        Ok(Self { cells, count: rows.saturating_mul(columns), names })
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(Cow::as_ref).collect()
    }

    unsafe fn cells<T>(&self) -> Result<&'a [T]> {
        if !self.cells.cast::<T>().is_aligned() {
            return Err(Error::Argument("`cells` is not aligned for its type".to_owned()));
        }
        array(self.cells.cast(), self.count, "cells")
    }

    unsafe fn columns<T: Number + 'a>(&self, order: Order, control: &Control) -> Result<Vec<Column>> {
        columns_of(&self.names(), self.cells::<T>()?, order, control)
    }

    /// Checks that the bytes are truth values.
    unsafe fn check_bits(&self) -> Result<()> {
        match self.cells::<u8>()?.iter().copied().max() {
            Some(byte @ 2..) => Err(Error::Data(format!("a cell of the type bool is {byte}, and neither 0 nor 1"))),
            _ => Ok(()),
        }
    }
}

/// Makes a table of a matrix of numbers, given row after row, under the options of the call "table". NaN is missing.
/// `names` has a name for each column, or is NULL for "a1", "a2", ...
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_from_matrix(
    cells: *const f64,
    rows: usize,
    columns: usize,
    names: *const *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (matrix, (options, control)) =
            (Matrix::new(cells.cast(), rows, columns, names)?, settings(options, &["table"])?);
        let watch = Watch::new(&control);
        let columns = Columns::new(matrix.columns::<f64>(Order::Rows, &control)?)?;
        Ok((reducta_table::new(columns, &options, &watch.rest())?, ()))
    })
}

/// Makes the table whose clauses are the rows of a binary discernibility matrix, given row after row with each cell 0
/// or 1. Its reducts are the matrix's minimal hitting sets; rows of zeros are left out. `names` has a name for each
/// column, or is NULL for "a1", "a2", ...
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_from_discernibility_matrix(
    cells: *const u8,
    rows: usize,
    columns: usize,
    names: *const *const c_char,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let matrix = Matrix::new(cells.cast(), rows, columns, names)?;
        let (cells, names) = (matrix.cells::<u8>()?, matrix.names());
        if let Some(index) = cells.iter().position(|&cell| cell > 1) {
            let (row, name) = (index / columns + 1, &names[index % columns]);
            return Err(Error::Data(format!("column `{name}`, row {row}: {} is neither 0 nor 1", cells[index])));
        }
        let cells = try_vec(cells.iter().map(|&cell| cell == 1))?;
        Ok((crate::Table::from_discernibility_matrix(&names, &cells)?.into(), ()))
    })
}
