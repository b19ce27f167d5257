//! Columns from an Arrow C stream.

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_schema::DataType;
use arrow_schema::ffi::FFI_ArrowSchema;

use super::boundary::{borrow_mut, guard};
use super::builder::reducta_builder;
use super::error::{reducta_error, reducta_status};
use super::options::{reducta_options, settings};
use crate::error::{Error, Result};
use crate::table::Columns;
use crate::table::arrow::stream_failed;

/// The stream of Arrow's C stream interface, which Arrow's own header defines.
pub struct ArrowArrayStream;

/// Names a column whose format is no Arrow type at all, which the reader would refuse without saying where it is.
unsafe fn check_formats(stream: &mut FFI_ArrowArrayStream) -> Result<()> {
    let (get_schema, mut schema) = (stream.release().and(stream.get_schema()), FFI_ArrowSchema::empty());
    if get_schema.is_none_or(|get_schema| get_schema(stream, &mut schema) != 0) {
        return Ok(());
    }
    schema.children().find(|field| DataType::try_from(*field).is_err()).map_or(Ok(()), |field| {
        let (name, format) = (field.name().unwrap_or_default(), field.format());
        Err(Error::Data(format!("column `{name}` has the unknown Arrow format `{format}`; cast it, or leave it out")))
    })
}

/// Adds every column of a stream of record batches, and releases the stream, also on failure. Strings, string views,
/// booleans and dictionaries are symbols, and thresholds follow an ordered dictionary. Integers and floats are numbers,
/// and lists are sets of decisions. Nulls and NaN are missing. It takes the options of the call "table": any other type
/// is an error, unless `ignore` names its column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_builder_add_arrow(
    builder: *mut reducta_builder,
    stream: *mut ArrowArrayStream,
    options: *const reducta_options,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let mut stream = FFI_ArrowArrayStream::from_raw(borrow_mut(stream.cast(), "stream")?);
        let (builder, (options, control)) = (borrow_mut(builder, "builder")?, settings(options, &["table"])?);
        check_formats(&mut stream)?;
        let batches = RecordBatchStreamReader::try_new(stream).map_err(stream_failed)?;
        let added = Columns::from_arrow(batches, &options.table_config()?.ignore, &control)?;
        builder.columns().extend(added.as_slice().iter().cloned())
    })
}
