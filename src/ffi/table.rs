//! The handle of a table.

use libc::c_char;

use super::boundary::{CTexts, borrow, free};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::table::{Columns, Table};

/// A decision table, or rows to classify. It is immutable, so any number of threads may use it at once, and every
/// result stays valid after it is freed. Free it with `reducta_table_free`.
pub struct reducta_table {
    content: Content,
    names: CTexts,
}

enum Content {
    Labelled(Table),
    Unlabelled(Columns),
}

impl From<Table> for reducta_table {
    fn from(table: Table) -> Self {
        Self { names: CTexts::new(table.schema().names()), content: Content::Labelled(table) }
    }
}

impl reducta_table {
    pub(super) fn new(columns: Columns, options: &Options, control: &Control) -> Result<Self> {
        if options.unlabelled()? {
            let names = CTexts::new(columns.as_slice().iter().map(|column| column.name()));
            return Ok(Self { names, content: Content::Unlabelled(columns) });
        }
        Ok(Table::new(columns, &options.table_config()?, control)?.into())
    }

    /// Every column, to classify or to write.
    pub(super) fn columns(&self) -> &Columns {
        match &self.content {
            Content::Labelled(table) => table.columns(),
            Content::Unlabelled(columns) => columns,
        }
    }
}

/// The decision table behind a handle.
pub(super) unsafe fn labelled<'a>(table: *const reducta_table) -> Result<&'a Table> {
    match &borrow(table, "table")?.content {
        Content::Labelled(table) => Ok(table),
        Content::Unlabelled(_) => {
            Err(Error::Argument("the table has no decision, since it was made `unlabelled`".to_owned()))
        }
    }
}

/// The number of rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_rows(table: *const reducta_table) -> usize {
    table.as_ref().map_or(0, |table| table.columns().rows())
}

/// The number of condition attributes. The decision and ignored columns are not among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_attributes(table: *const reducta_table) -> usize {
    table.as_ref().map_or(0, |table| table.names.as_slice().len())
}

/// The name of each condition attribute. An attribute's index, in every call, is its position here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_names(table: *const reducta_table) -> *const *const c_char {
    table.as_ref().map_or(std::ptr::null(), |table| table.names.as_ptr())
}

/// Frees a table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_free(table: *mut reducta_table) {
    free(table);
}
