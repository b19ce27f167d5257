//! The handles of a family of trees and of a front, and trees for problems.

use std::ffi::CString;

use libc::c_char;

use super::boundary::{borrow, c_string, free, in_range, produce, text};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use super::tree::reducta_tree;
use crate::trees::{Family, Front};

/// Builds a tree for a problem such as "sorting:9", with the options of "problem" and "tree". An optimal tree for
/// sorting is found without building the table, so its nodes have no class counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_problem_tree(
    problem: *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["problem", "tree"])?;
        let tree = options.problem(text(problem, "problem")?, &control)?.tree(&options.tree_config()?, &control)?;
        let ending = tree.ending().clone();
        Ok((tree.into(), ending))
    })
}

/// All optimal trees of a table, or all irreducible ones, numbered from 0. Immutable; free it with
/// `reducta_family_free`.
pub struct reducta_family {
    family: Family,
    count: CString,
}

/// Finds the trees that are optimal by one cost after another, with the options of "count". A count is never partial:
/// reaching a limit is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_family(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_family,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["count"])?;
        let family = labelled(table)?.tree_family(&options.family_config()?, &control)?;
        Ok((reducta_family { count: c_string(family.count().to_string()), family }, ()))
    })
}

/// The number of trees, as decimal text: it may have thousands of digits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_family_count(family: *const reducta_family) -> *const c_char {
    family.as_ref().map_or(std::ptr::null(), |family| family.count.as_ptr())
}

/// A record of `count`, of `costs`, a table of each `measure` and its least `cost`, and of the settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_family_info(
    family: *const reducta_family,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(family, "family")?.family.info().into(), ())))
}

/// Makes the tree with this number, which is decimal text. Ask for "0", "1", ... to go through them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_family_tree(
    family: *const reducta_family,
    number: *const c_char,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let number = Family::parse_number(text(number, "number")?)?;
        Ok((borrow(family, "family")?.family.tree(&number)?.into(), ()))
    })
}

/// Frees a family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_family_free(family: *mut reducta_family) {
    free(family);
}

/// The Pareto front of two costs, with a tree for each point. Immutable; free it with `reducta_front_free`.
pub struct reducta_front(Front);

/// Finds a front, with the options of "front". Only that of nodes and errors can be partial; for any other, reaching
/// a limit is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_front(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_front,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["front"])?;
        let front = labelled(table)?.tree_front(options.axes()?, &options.tree_config()?, &control)?;
        let ending = front.ending.clone();
        Ok((reducta_front(front), ending))
    })
}

/// The number of points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_front_size(front: *const reducta_front) -> usize {
    front.as_ref().map_or(0, |front| front.0.points.len())
}

/// A record of `points`, `complete` and `stop`. `points` is a table with a column named after each cost, by ascending
/// first cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_front_info(
    front: *const reducta_front,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(front, "front")?.0.info().into(), ())))
}

/// A tree with the costs of one point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_front_tree(
    front: *const reducta_front,
    point: usize,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let points = &borrow(front, "front")?.0.points;
        Ok((points[in_range(point, points.len(), "point")?].tree.clone().into(), ()))
    })
}

/// Frees a front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_front_free(front: *mut reducta_front) {
    free(front);
}
