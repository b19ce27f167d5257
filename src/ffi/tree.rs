//! The handle of a tree.

use std::ffi::CString;

use libc::c_char;

use super::boundary::{
    array, borrow, c_string, free, guard, optional_text, output, produce, produce_text, render, text,
};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::room::Bulky;
use super::table::{labelled, reducta_table};
use crate::error::Result;
use crate::frame::Frame;
use crate::trees::{Tree, Walk};

/// A decision tree. Its nodes are numbered from the root, 0, and each comes before its children; branches may share a
/// node. Immutable; free it with `reducta_tree_free`.
pub struct reducta_tree {
    pub(super) tree: Tree,
    cost: CString,
}

impl From<Tree> for reducta_tree {
    fn from(tree: Tree) -> Self {
        Self { cost: c_string(tree.cost().to_string()), tree }
    }
}

unsafe fn frame(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
    make: impl FnOnce(&Tree) -> Result<Frame>,
) -> reducta_status {
    produce(out, error, || Ok((make(&borrow(tree, "tree")?.tree)?.into(), ())))
}

unsafe fn step(
    tree: *const reducta_tree,
    node: usize,
    next: *mut usize,
    error: *mut *mut reducta_error,
    reply: impl FnOnce(&mut Walk) -> Result<()>,
) -> reducta_status {
    guard(error, || {
        let next = output(next, 0, "next")?;
        let mut walk = borrow(tree, "tree")?.tree.walk_from(node)?;
        reply(&mut walk)?;
        *next = walk.index();
        Ok(())
    })
}

/// Builds a tree, with the options of `tree`. With none it is the greedy tree. A partial optimal tree is the best one
/// found; a partial greedy one has unfinished leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_build_tree(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["tree"])?;
        let tree = labelled(table)?.tree(&options.tree_config()?, &control)?;
        let ending = tree.ending().clone();
        Ok((tree.into(), ending))
    })
}

/// The number of stored nodes. It is 0 under `value-only`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_size(tree: *const reducta_tree) -> usize {
    tree.as_ref().map_or(0, |tree| tree.tree.nodes().len())
}

/// The tree's cost, in the measure that the option `cost` named, as decimal text: it may pass 64 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_cost(tree: *const reducta_tree) -> *const c_char {
    tree.as_ref().map_or(std::ptr::null(), |tree| tree.cost.as_ptr())
}

/// A record of `cost`, its `measure`, the settings, and `complete` and `stop`. An optimal tree also has `lower_bound`,
/// and one with nodes has `depth`, `realizable_nodes`, `leaves` and `working_nodes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_info(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.info()))
}

/// A table of the nodes: `node`, `query` (`leaf`, `attribute` or `hypothesis`), `attribute`, `decision`, `rows` and
/// `errors`. The decision of a working node answers for a row that finds no branch there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_nodes(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.with_room()?.node_frame()))
}

/// A table of the branches, by ascending `from`: `from`, `to`, `attribute`, `op` (`=`, `!=`, `<=`, `>` or
/// `confirmed`), `value` (a label), `threshold` (a number), `above` (the lower end of an interval) and
/// `takes_missing`. With neither a value nor a threshold, the cell is compared with a missing one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_branches(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.with_room()?.branch_frame()))
}

/// A table of `node`, `decision` and `count`: how many rows of each decision reach each node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_counts(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.with_room()?.count_frame()))
}

/// A table of each `attribute` that classifying reads. New rows need no other column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_used_attributes(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.schema().frame_of(tree.used_attributes())))
}

/// Classifies the rows of a table, as a table of `prediction` and `fallback`. Columns match by name and values by
/// label. A fallback is the answer for a row that found no branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_predict(
    tree: *const reducta_tree,
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| {
        let (_, control) = settings(options, &["predict"])?;
        let predict = |rows: &_, control: &_| tree.predict(rows, control);
        Ok(borrow(table, "table")?.classify(tree.schema(), &control, predict)?.into_frame())
    })
}

/// What a node asks, as a record of `node`, `query`, `attribute`, `decision`, `hypothesis` (a table of `attribute` and
/// `value`) and `branches`. To walk a tree, start at node 0 and go on with `reducta_tree_answer`,
/// `reducta_tree_confirm` or `reducta_tree_counterexample` until `query` is `leaf`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_query(
    tree: *const reducta_tree,
    node: usize,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, |tree| Ok(tree.walk_from(node)?.record()))
}

/// The node that follows when the attribute that `node` asks has this value: a label, a number as text, or NULL for a
/// missing cell. A value that has no branch is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_answer(
    tree: *const reducta_tree,
    node: usize,
    value: *const c_char,
    next: *mut usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    step(tree, node, next, error, |walk| walk.answer(optional_text(value, "value")?))
}

/// The node that follows when the hypothesis of `node` is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_confirm(
    tree: *const reducta_tree,
    node: usize,
    next: *mut usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    step(tree, node, next, error, |walk| walk.confirm())
}

/// The node that follows when the hypothesis of `node` is false, because the named attribute has this other value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_counterexample(
    tree: *const reducta_tree,
    node: usize,
    attribute: *const c_char,
    value: *const c_char,
    next: *mut usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    step(tree, node, next, error, |walk| {
        walk.counterexample(text(attribute, "attribute")?, optional_text(value, "value")?)
    })
}

/// The tree's picture as shapes, for a program that draws it itself. It is a record of `width`, `height`, `font_size`
/// and `shapes`, a table of `shape`, `x0`, `y0`, `x1`, `y1`, `colour` (like `#0072b2`) and `text`. A shape is a `line`,
/// a filled `box`, or a `text` or `bold` text that has the room from `x0` to `x1` and its middle at `y0`. `y` grows
/// downwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_layout(
    tree: *const reducta_tree,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    frame(tree, out, error, Tree::layout)
}

/// The tree as `text` or `json`, its nodes as `csv`, or its picture as `svg` or `dot`. Free the result with
/// `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_render(
    tree: *const reducta_tree,
    format: *const c_char,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || render(&borrow(tree, "tree")?.tree, format))
}

/// The tree as text that `reducta_tree_load` reads back. Free it with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_save(
    tree: *const reducta_tree,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || Ok(borrow(tree, "tree")?.tree.with_room()?.to_bytes()))
}

/// Reads the `length` bytes of a saved tree. Damaged bytes are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_load(
    bytes: *const c_char,
    length: usize,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((Tree::from_bytes(array(bytes.cast(), length, "bytes")?)?.into(), ())))
}

/// Frees a tree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_free(tree: *mut reducta_tree) {
    free(tree);
}
