//! Columns from Arrow record batches. The batches are held until the last has come, and then each column is coded on
//! its own, straight from their buffers.

mod labels;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type,
    UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, OffsetSizeTrait, RecordBatchReader};
use arrow_schema::{ArrowError, DataType};
use labels::Labels;

use super::{Column, Columns, MAX_ROWS, Reading, Row};
use crate::control::{Control, Watch, try_vec};
use crate::error::{Error, Result};

impl Columns {
    /// The columns of all the batches. Strings, string views, booleans and dictionaries are symbols, and an ordered
    /// dictionary gives ranks. Integers and floats are numbers, and lists are sets of decisions. Nulls and NaN are
    /// missing. Any other type is an error, unless its column is among the `ignored`, whose cells are not read.
    pub fn from_arrow(batches: impl RecordBatchReader, ignored: &[String], control: &Control) -> Result<Self> {
        let (schema, watch) = (batches.schema(), Watch::new(control));
        let fields = schema.fields();
        if let Some(field) = fields.iter().find(|f| !is_supported(f.data_type()) && !ignored.contains(f.name())) {
            return Err(Error::Data(format!(
                "column `{}` has the Arrow type {}, which is not supported; cast it to text or numbers, or `ignore` it",
                field.name(),
                field.data_type()
            )));
        }
        watch.phase("reading");
        let (mut chunks, mut rows) = (vec![Vec::new(); fields.len()], 0);
        for batch in batches {
            watch.check()?;
            let batch = batch.map_err(stream_failed)?;
            rows += batch.num_rows();
            if rows > MAX_ROWS {
                return Err(Error::TooLarge(format!("the stream has more than {MAX_ROWS} rows, which is the limit")));
            }
            let types = batch.columns().iter().map(|array| array.data_type());
            if !types.eq(fields.iter().map(|field| field.data_type())) {
                return Err(Error::Data("a batch of the Arrow stream does not have its schema".to_owned()));
            }
            chunks.iter_mut().zip(batch.columns()).for_each(|(chunks, array)| chunks.push(array.clone()));
        }
        let convert = |(): &mut (), index: usize| {
            let (field, chunks) = (&fields[index], &chunks[index]);
            Ok(if is_supported(field.data_type()) {
                column(field.name(), field.data_type(), chunks, field.dict_is_ordered() == Some(true))
            } else {
                Column::from_labels(field.name(), std::iter::repeat_n(None::<&str>, rows))
            })
        };
        let columns = watch.map(fields.len(), rows.saturating_mul(4 * fields.len()), || (), convert)?;
        Self::new(columns.into_iter().collect::<Result<Vec<_>>>()?)
    }
}

/// The error for a stream whose producer failed.
pub(crate) fn stream_failed(error: ArrowError) -> Error {
    Error::Data(format!("the Arrow stream failed: {error}"))
}

fn is_plain(kind: &DataType) -> bool {
    use DataType::{Boolean, LargeUtf8, Null, Utf8, Utf8View};
    kind.is_integer() || kind.is_floating() || matches!(kind, Null | Boolean | Utf8 | LargeUtf8 | Utf8View)
}

fn is_single(kind: &DataType) -> bool {
    is_plain(if let DataType::Dictionary(_, values) = kind { values } else { kind })
}

fn is_supported(kind: &DataType) -> bool {
    is_single(if let DataType::List(item) | DataType::LargeList(item) = kind { item.data_type() } else { kind })
}

/// The column of some chunks of a supported type.
fn column(name: &str, kind: &DataType, chunks: &[ArrayRef], ordered: bool) -> Result<Column> {
    let reals = |mut cells: Vec<f64>| {
        nulls(chunks).for_each(|row| cells[row] = f64::NAN);
        Column::from_doubles(name, cells.iter().copied())
    };
    // The usual numbers need no copy.
    let whole = if let [chunk] = chunks { Some(chunk).filter(|chunk| chunk.null_count() == 0) } else { None };
    if let Some(cells) = whole.and_then(|chunk| chunk.as_primitive_opt::<Int32Type>()) {
        return Column::of_array(name, cells.values(), None, &Watch::unlimited());
    }
    if let Some(cells) = whole.and_then(|chunk| chunk.as_primitive_opt::<Int64Type>()) {
        return Column::of_array(name, cells.values(), None, &Watch::unlimited());
    }
    if let Some(cells) = whole.and_then(|chunk| chunk.as_primitive_opt::<Float64Type>()) {
        return Column::from_doubles(name, cells.values().iter().copied());
    }
    match kind {
        DataType::Int8 => integers(name, widen::<Int8Type, _>(chunks, i64::from)?, chunks),
        DataType::Int16 => integers(name, widen::<Int16Type, _>(chunks, i64::from)?, chunks),
        DataType::Int32 => integers(name, widen::<Int32Type, _>(chunks, i64::from)?, chunks),
        DataType::Int64 => integers(name, widen::<Int64Type, _>(chunks, i64::from)?, chunks),
        DataType::UInt8 => integers(name, widen::<UInt8Type, _>(chunks, i64::from)?, chunks),
        DataType::UInt16 => integers(name, widen::<UInt16Type, _>(chunks, i64::from)?, chunks),
        DataType::UInt32 => integers(name, widen::<UInt32Type, _>(chunks, i64::from)?, chunks),
        DataType::UInt64 => match widen::<UInt64Type, _>(chunks, u64::cast_signed)? {
            cells if cells.iter().all(|&cell| cell >= 0) => integers(name, cells, chunks),
            _ => {
                let cells = chunks.iter().flat_map(|chunk| chunk.as_primitive::<UInt64Type>());
                let spelled = Column::from_labels(name, cells.map(|cell| cell.map(|number| number.to_string())))?;
                spelled.reread(&spelled.codes, Reading::Numbers)
            }
        },
        DataType::Float16 => reals(widen::<Float16Type, _>(chunks, f64::from)?),
        DataType::Float32 => reals(widen::<Float32Type, _>(chunks, f64::from)?),
        DataType::Float64 => reals(widen::<Float64Type, _>(chunks, f64::from)?),
        DataType::List(_) => sets::<i32>(name, chunks),
        DataType::LargeList(_) => sets::<i64>(name, chunks),
        _ => {
            let mut labels = Labels::new(name);
            chunks.iter().try_for_each(|chunk| labels.append(chunk))?;
            labels.finish(if ordered { Reading::Ranks } else { Reading::Symbols })
        }
    }
}

/// The numbers of all chunks, with anything in place of the nulls.
fn widen<T: ArrowPrimitiveType, N>(chunks: &[ArrayRef], convert: impl Fn(T::Native) -> N) -> Result<Vec<N>> {
    let mut cells = Vec::new();
    cells.try_reserve_exact(chunks.iter().map(|chunk| chunk.len()).sum())?;
    chunks.iter().for_each(|chunk| cells.extend(chunk.as_primitive::<T>().values().iter().map(|&c| convert(c))));
    Ok(cells)
}

/// The rows that are null, ascending.
fn nulls(chunks: &[ArrayRef]) -> impl Iterator<Item = usize> {
    let starts = chunks.iter().scan(0, |start, chunk| Some(std::mem::replace(start, *start + chunk.len())));
    chunks.iter().zip(starts).filter(|(chunk, _)| chunk.null_count() > 0).flat_map(|(chunk, start)| {
        let validity = Validity::of(chunk);
        (0..chunk.len()).filter(move |&row| !validity.holds(row)).map(move |row| start + row)
    })
}

/// Which cells of an array are not null.
#[derive(Clone, Copy)]
struct Validity<'a>(Option<(&'a [u8], usize)>);

impl<'a> Validity<'a> {
    fn of(array: &'a ArrayRef) -> Self {
        Self(array.nulls().filter(|nulls| nulls.null_count() > 0).map(|nulls| (nulls.validity(), nulls.offset())))
    }

    #[inline]
    fn holds(self, row: usize) -> bool {
        self.0.is_none_or(|(bytes, offset)| bit(bytes, offset + row))
    }
}

#[inline]
fn bit(bytes: &[u8], index: usize) -> bool {
    bytes[index / 8] >> (index % 8) & 1 == 1
}

fn integers(name: &str, cells: Vec<i64>, chunks: &[ArrayRef]) -> Result<Column> {
    if chunks.iter().all(|chunk| chunk.null_count() == 0) {
        return Column::of_array(name, &cells, None, &Watch::unlimited());
    }
    let mut known = try_vec(cells.iter().map(|_| true))?;
    nulls(chunks).for_each(|row| known[row] = false);
    Column::from_integers(name, cells.iter().zip(&known).map(|(&cell, &known)| known.then_some(cell)))
}

/// A column of lists, each a set of decisions.
fn sets<O: OffsetSizeTrait>(name: &str, chunks: &[ArrayRef]) -> Result<Column> {
    let (mut items, mut ranges, mut start) = (Vec::new(), Vec::new(), 0);
    for chunk in chunks.iter().filter(|chunk| !chunk.is_empty()) {
        let (lists, validity) = (chunk.as_list::<O>(), Validity::of(chunk));
        let offsets = try_vec(lists.value_offsets().iter().map(|offset| offset.as_usize()))?;
        let (first, last) = (offsets[0], offsets[chunk.len()]);
        if !offsets.is_sorted() || last > lists.values().len() {
            return Err(malformed(name, "its offsets are out of range"));
        }
        ranges.try_reserve(chunk.len())?;
        let range = |row: usize| start + offsets[row] - first..start + offsets[row + 1] - first;
        ranges.extend((0..chunk.len()).map(|row| if validity.holds(row) { range(row) } else { 0..0 }));
        items.push(lists.values().slice(first, last - first));
        start += last - first;
    }
    let items = column(name, items.first().map_or(&DataType::Null, |items| items.data_type()), &items, false)?;
    let label = |item: usize| items.domain.label(items.value(Row::new(item)));
    Column::from_sets(name, ranges.into_iter().map(|range| range.filter_map(label)))
}

fn malformed(name: &str, fault: &str) -> Error {
    Error::Data(format!("column `{name}` is not valid Arrow data: {fault}"))
}
