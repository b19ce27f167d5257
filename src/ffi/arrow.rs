//! Columns from an Arrow C stream.

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};

use super::boundary::{borrow_mut, guard};
use super::builder::reducta_builder;
use super::error::{reducta_error, reducta_status};
use super::options::{reducta_options, settings};
use crate::table::Columns;
use crate::table::arrow::stream_failed;

/// The stream of Arrow's C stream interface, which Arrow's own header defines.
pub struct ArrowArrayStream;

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
        let stream = FFI_ArrowArrayStream::from_raw(borrow_mut(stream.cast(), "stream")?);
        let (builder, (options, control)) = (borrow_mut(builder, "builder")?, settings(options, &["table"])?);
        let batches = RecordBatchStreamReader::try_new(stream).map_err(stream_failed)?;
        let added = Columns::from_arrow(batches, &options.table_config()?.ignore, &control)?;
        builder.0 = Columns::new(builder.0.as_slice().iter().chain(added.as_slice()).cloned())?;
        Ok(())
    })
}
