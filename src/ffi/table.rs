//! The handle of a table.

use std::sync::Arc;

use libc::c_char;

use super::boundary::{CTexts, borrow, free};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::table::{Columns, Schema, Table};

/// A decision table, or rows to classify. It is immutable, so any number of threads may use it at once, and every
/// result stays valid after it is freed. Free it with `reducta_table_free`.
pub struct reducta_table {
    content: Content,
    names: CTexts,
}

enum Content {
    Labelled(Table),
    Unlabelled(Arc<Columns>),
    #[cfg(feature = "files")]
    File(Box<crate::read::Rows>),
}

impl From<Table> for reducta_table {
    fn from(table: Table) -> Self {
        Self { names: CTexts::new(table.schema().names()), content: Content::Labelled(table) }
    }
}

#[cfg(feature = "files")]
impl From<crate::read::Rows> for reducta_table {
    fn from(rows: crate::read::Rows) -> Self {
        Self { names: names_of(&rows.columns), content: Content::File(Box::new(rows)) }
    }
}

fn names_of(columns: &Columns) -> CTexts {
    CTexts::new(columns.as_slice().iter().map(|column| column.name()))
}

impl reducta_table {
    pub(super) fn new(columns: impl Into<Arc<Columns>>, options: &Options, control: &Control) -> Result<Self> {
        let (mut columns, config) = (columns.into(), options.table_config()?);
        if options.unlabelled()? {
            if !config.ignore.is_empty() {
                columns = Arc::new(Arc::unwrap_or_clone(columns).without(&config.ignore)?);
            }
            return Ok(Self { names: names_of(&columns), content: Content::Unlabelled(columns) });
        }
        Ok(Table::build(columns, &config, false, &Watch::new(control))?.into())
    }

    /// Gives the rows to a classifier that has this schema, with what is left of the limits.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "only a file is read by a schema"))]
    pub(super) fn classify<T>(
        &self,
        schema: &Schema,
        control: &Control,
        classifier: impl FnOnce(&Columns, &Control) -> Result<T>,
    ) -> Result<T> {
        #[cfg(feature = "files")]
        if let Content::File(rows) = &self.content {
            let watch = Watch::new(control);
            return classifier(&*rows.for_schema(schema, &watch)?, &watch.rest());
        }
        classifier(self.columns(), control)
    }

    /// Every column, for a call that has no classifier to confirm the header of a file.
    pub(super) fn sure_columns(&self) -> Result<&Columns> {
        #[cfg(feature = "files")]
        if let Content::File(rows) = &self.content {
            rows.require_header()?;
        }
        Ok(self.columns())
    }

    /// Every column.
    pub(super) fn columns(&self) -> &Columns {
        match &self.content {
            Content::Labelled(table) => table.columns(),
            Content::Unlabelled(columns) => columns,
            #[cfg(feature = "files")]
            Content::File(rows) => &rows.columns,
        }
    }
}

/// The decision table behind a handle.
pub(super) unsafe fn labelled<'a>(table: *const reducta_table) -> Result<&'a Table> {
    match &borrow(table, "table")?.content {
        Content::Labelled(table) => Ok(table),
        _ => Err(Error::Argument("the table has no decision, since it was made `unlabelled`".to_owned())),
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
