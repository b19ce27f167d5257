//! Bounds, proof-trees, characteristic functions and set covers.

use libc::c_char;

use super::boundary::{array, borrow, produce};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use crate::bounds::{Characteristic, ProofTree};
use crate::error::Result;
use crate::reducts::SetCover;

/// Finds the parameters of a table, under the options of the call "bounds". The result is a record of `N`, `n`, `k`,
/// `D`, `P`, `B`, `K`, `S`, `L`, `M`, `h` and `R`, of the greedy results, and of two tables: the `intervals` that were
/// proved, and the `inequalities`. A figure that a limit cut short is missing from the record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_bounds(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["bounds"])?;
        let bounds = labelled(table)?.bounds(&options.bounds_config()?, &control)?;
        Ok((bounds.frame().into(), bounds.ending))
    })
}

/// Looks for a proof-tree which shows that every decision tree has at least some depth, under the options of the call
/// "proof". The result is a record of the `depth`, whether a proof `exists`, and a table of its `edges`. Rendered as
/// "json", it is what `reducta_verify_proof` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_proof(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["proof"])?;
        Ok((labelled(table)?.proof(options.proof_depth()?, &options.bounds_config()?, &control)?.frame().into(), ()))
    })
}

/// Checks a proof-tree, given as `length` bytes of JSON, under the options of the call "verify". The result is a record
/// of whether it is `valid`, the `depth` that it claims, and its `fault`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_verify_proof(
    table: *const reducta_table,
    json: *const c_char,
    length: usize,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["verify"])?);
        let proof = ProofTree::from_json(array(json.cast::<u8>(), length, "json")?, table)?;
        Ok((table.verify(&proof, &options.bounds_config()?, &control)?.frame().into(), ()))
    })
}

/// Describes the characteristic function of a table, or of a table and a `row`, under the options of the call
/// "characteristic". The result is a record of two tables of `attributes`: the `lower_units`, which are the minimal
/// sets that it is true of, and the `upper_zeros`, which are the maximal sets that it is false of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_characteristic(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["characteristic"])?);
        let (frame, ending) = table.extreme_points(&options.characteristic_config(table)?, &control)?;
        Ok((frame.into(), ending))
    })
}

unsafe fn characteristic(table: *const reducta_table, options: *const reducta_options) -> Result<Characteristic> {
    let (table, (options, control)) = (labelled(table)?, settings(options, &["characteristic"])?);
    table.characteristic(&options.characteristic_config(table)?, &control)
}

/// Makes the canonical form of a table, or of a table and a `row`, under the options of the call "characteristic": a
/// row of zeros with the decision 1, and each minimal clause with the decision 2. It is an ordinary table with the same
/// function, so `reducta_check_attributes` on it evaluates that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_canonical_form(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((characteristic(table, options)?.canonical_form()?.into(), ())))
}

/// The cells of `reducta_canonical_form`, as a frame of whole numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_canonical_frame(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((characteristic(table, options)?.canonical_frame()?.into(), ())))
}

/// Solves a set cover, under the options of the call "cover". `subsets` is a table, best made `unlabelled`, with a
/// column of 0 and 1 for each subset and a row for each element. The result is a record of the `cover`, as names, its
/// `size` and `cost`, a `lower_bound` on the cost of any cover, and how many of the `elements` are `covered`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_set_cover(
    subsets: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["cover"])?;
        let problem = SetCover::from_columns(borrow(subsets, "subsets")?.sure_columns()?)?;
        let cover = problem.solve(&options.cover_config()?, &control)?;
        Ok((cover.frame().into(), cover.ending))
    })
}
