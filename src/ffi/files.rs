//! Tables from and to files.

use libc::c_char;

use super::boundary::{borrow, guard, produce, text};
use super::error::{reducta_error, reducta_status};
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use crate::read;

/// Reads a table from a CSV, TSV, xlsx, ARFF or RSES file; the path "-" is standard input. It takes the options of
/// "read" and "table". With `unlabelled`, the file holds rows to classify: the table keeps its bytes, and each
/// classifier reads them by its own attributes, so that a label such as `01` stays one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_read(
    path: *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["read", "table"])?;
        let (path, config) = (text(path, "path")?, options.read_config()?);
        if options.unlabelled()? {
            return Ok((read::Rows::read(path.as_ref(), config, options.table_config()?.ignore, &control)?.into(), ()));
        }
        Ok((read::table(path, &config, &options.table_config()?, &control)?.into(), ()))
    })
}

/// Writes a table's attributes and then its decision as CSV, TSV or ARFF; the path "-" is standard output. An existing
/// file is replaced only once the new one is whole. It takes the options of "write", of which `attributes` chooses some,
/// such as a reduct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_write(
    table: *const reducta_table,
    path: *const c_char,
    options: *const reducta_options,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (options, control) = settings(options, &["write"])?;
        let (columns, path, config) =
            (borrow(table, "table")?.sure_columns()?, text(path, "path")?, options.write_config()?);
        labelled(table)
            .map_or_else(|_| columns.save(path, &config, &control), |table| table.save(path, &config, &control))
    })
}
