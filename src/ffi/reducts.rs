//! Cores, reducts and clauses, and the handle of a list of attribute sets.

use std::ops::ControlFlow;
use std::ptr;

use libc::{c_char, c_int, c_void};

use super::boundary::{CTexts, borrow, free, guard, in_range, output, produce, produce_text, render, texts};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use crate::control::Ending;
use crate::error::Error;
use crate::reducts::Reducts;

/// Reducts of a table, or its minimal clauses: sets of attribute indices, each ascending. A complete list is in order
/// of length, and then of attributes. Immutable; free it with `reducta_reducts_free`.
pub struct reducta_reducts {
    pub(super) reducts: Reducts,
    names: CTexts,
}

impl reducta_reducts {
    pub(super) fn new(reducts: Reducts) -> (Self, Ending) {
        let (names, ending) = (CTexts::new(reducts.schema().names()), reducts.ending().clone());
        (Self { reducts, names }, ending)
    }
}

/// Gets one reduct, on the calling thread; the array is valid during the callback alone. It returns 0 to go on, and
/// anything else to stop the search. It must not throw or `longjmp`.
pub type reducta_reduct_callback =
    Option<unsafe extern "C" fn(attributes: *const u32, length: usize, context: *mut c_void) -> c_int>;

/// Describes a table, in a record of `rows`, `attributes`, `distinct_rows`, `duplicates`, `conflicts`,
/// `conflicting_rows`, `consistent`, `gamma`, the attributes that look like `identifiers`, and tables of its
/// `columns`, `classes` and `cuts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_describe(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((labelled(table)?.describe(&settings(options, &["describe"])?.1)?.into(), ())))
}

/// Finds the attributes that every reduct has, under the options of the call "core". The result is a record whose
/// field `core` lists their names; if it is partial, they are those that were proven in time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_core(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["core"])?);
        let core = table.core(&options.test_config(table)?, &control)?;
        Ok((core.frame().into(), core.ending().clone()))
    })
}

/// Judges a set of attributes, given by name, under the options of the call "check". The result is a record of whether
/// it is a `test` and a `reduct`, and of the `superfluous` attributes, which could each be left out of a test.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_check_attributes(
    table: *const reducta_table,
    names: *const *const c_char,
    count: usize,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["check"])?);
        let attributes = table.schema().named(texts(names, count, "names")?)?;
        Ok((table.check(&attributes, &options.test_config(table)?, &control)?.frame().into(), ()))
    })
}

/// Finds reducts, under the options of the call "reducts": by default one greedy reduct. If a limit stops a search for
/// the shortest, the result holds the shortest that is known, and its info the proven `lower_bound`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_reducts(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_reducts,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["reducts"])?);
        Ok(reducta_reducts::new(table.reducts(&options.reducts_config(table)?, &control)?))
    })
}

/// Like `reducta_find_reducts`, but hands each reduct to `callback`, in any order, and keeps only their counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_stream_reducts(
    table: *const reducta_table,
    options: *const reducta_options,
    callback: reducta_reduct_callback,
    context: *mut c_void,
    out: *mut *mut reducta_reducts,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let callback = callback.ok_or_else(|| Error::Argument("`callback` is NULL".to_owned()))?;
        let (table, (options, control)) = (labelled(table)?, settings(options, &["reducts"])?);
        let streamed = table.stream_reducts(&options.reducts_config(table)?, &control, |reduct| {
            match callback(reduct.indices().as_ptr(), reduct.indices().len(), context) {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })?;
        Ok(reducta_reducts::new(streamed))
    })
}

/// Finds the minimal clauses, which are the rows of the simplified discernibility matrix, under the options of the call
/// "clauses". They are read like reducts; as "csv" they are the binary matrix.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_clauses(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_reducts,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["clauses"])?);
        Ok(reducta_reducts::new(table.clauses(&options.test_config(table)?, &control)?))
    })
}

/// The number of reducts that were found, listed or not; `SIZE_MAX` if it is more, and then the info has it as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_count(reducts: *const reducta_reducts) -> usize {
    reducts.as_ref().map_or(0, |handle| handle.reducts.count().try_into().unwrap_or(usize::MAX))
}

/// The number of reducts that can be read: all, or none if they were only counted or streamed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_listed(reducts: *const reducta_reducts) -> usize {
    reducts.as_ref().map_or(0, |handle| handle.reducts.len())
}

/// The number of attributes of the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_attributes(reducts: *const reducta_reducts) -> usize {
    reducts.as_ref().map_or(0, |handle| handle.names.as_slice().len())
}

/// The name of each attribute of the table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_names(reducts: *const reducta_reducts) -> *const *const c_char {
    reducts.as_ref().map_or(ptr::null(), |handle| handle.names.as_ptr())
}

/// Points `attributes` at the `length` attribute indices of the reduct at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_get(
    reducts: *const reducta_reducts,
    index: usize,
    attributes: *mut *const u32,
    length: *mut usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (attributes, length) = (output(attributes, ptr::null(), "attributes"), output(length, 0, "length"));
        let reducts = &borrow(reducts, "reducts")?.reducts;
        let indices =
            reducts.get(in_range(index, reducts.len(), "listed reduct")?).map_or(&[][..], |set| set.indices());
        let (attributes, length) = (attributes?, length?);
        (*attributes, *length) = (indices.as_ptr(), indices.len());
        Ok(())
    })
}

/// Points `attributes` at all listed reducts of one length, as a matrix of `count` rows and `length` columns, row after
/// row. Taking each length in turn from 0 gives the whole list in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_of_length(
    reducts: *const reducta_reducts,
    length: usize,
    attributes: *mut *const u32,
    count: *mut usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        let (attributes, count) = (output(attributes, ptr::null(), "attributes"), output(count, 0, "count"));
        let (rows, matrix) = borrow(reducts, "reducts")?.reducts.of_length(length);
        let (attributes, count) = (attributes?, count?);
        (*attributes, *count) = (matrix.as_ptr(), rows);
        Ok(())
    })
}

/// A record of the `count`, the `lengths` (a table of `length` and `count`), the `frequency` (a table of `attribute`
/// and `count`), the `lower_bound` and `upper_bound` on the length of a shortest reduct, whether the result is
/// `complete` or what made it `stop`, and the method, notion, limits and cuts that it was made with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_info(
    reducts: *const reducta_reducts,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(reducts, "reducts")?.reducts.info().into(), ())))
}

/// The reducts as "text", "json" or "csv". Free the text with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_render(
    reducts: *const reducta_reducts,
    format: *const c_char,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || render(&borrow(reducts, "reducts")?.reducts, format))
}

/// Frees reducts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_reducts_free(reducts: *mut reducta_reducts) {
    free(reducts);
}
