//! The handle of a set of rules.

use libc::c_char;

use super::boundary::{array, borrow, free, produce, produce_text, render};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::room::Bulky;
use super::table::{labelled, reducta_table};
use super::tree::reducta_tree;
use crate::control::Ending;
use crate::rules::Rules;

/// Decision rules, numbered from 0, with the decision for a row that none matches. A set with no rules still prints and
/// predicts. Immutable; free it with `reducta_rules_free`.
pub struct reducta_rules(Rules);

pub(super) fn with_ending(rules: Rules) -> (reducta_rules, Ending) {
    let ending = rules.ending().clone();
    (reducta_rules(rules), ending)
}

/// Finds rules, with the options of `rules`. With none it is the covering system. In a partial result some rows have
/// no rule, or one that is not yet the best.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_rules(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok(with_ending(settings(options, &["rules"])?.0.find_rules(labelled(table)?)?)))
}

/// A rule for each path of a tree that some row of `table` takes, with its figures counted on that table, which is
/// usually the tree's own. It takes the options of `filter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_tree_rules(
    tree: *const reducta_tree,
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["filter"])?;
        let rules = borrow(tree, "tree")?.tree.rules(labelled(table)?, &control)?;
        Ok(with_ending(rules.filter(&options.rules_filter()?)?))
    })
}

/// The number of rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_count(rules: *const reducta_rules) -> usize {
    rules.as_ref().map_or(0, |rules| rules.0.len())
}

/// A record of `count`, `method` and the other settings, the `fallback` decision, `complete`, `stop` and `cuts`.
/// Optimal rules add `optima`, a table of `row` (counted from 1), `length`, `support` and, if asked for, `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_info(
    rules: *const reducta_rules,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(rules, "rules")?.0.info().into(), ())))
}

/// A table with a row for each rule: `conditions` (as one text), `decision`, `length`, `matched`, `support`,
/// `confidence`, `coverage`, `lift` and `certain`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_frame(
    rules: *const reducta_rules,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(rules, "rules")?.0.with_room()?.frame().into(), ())))
}

/// A table of the conditions, by ascending `rule`: `rule`, `attribute`, `op` (`=`, `!=`, `<=` or `>`), `value` (as
/// text; missing for a missing cell) and `threshold` (the value, where it is a threshold on numbers). An interval between
/// two cuts takes two rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_conditions(
    rules: *const reducta_rules,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(rules, "rules")?.0.with_room()?.conditions_frame().into(), ())))
}

/// A table of each `attribute` that classifying reads. New rows need no other column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_used_attributes(
    rules: *const reducta_rules,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let rules = &borrow(rules, "rules")?.0;
        Ok((rules.schema().frame_of(rules.used_attributes()).into(), ()))
    })
}

/// A new set of the rules that pass the options of `filter`, sorted as they say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_filter(
    rules: *const reducta_rules,
    options: *const reducta_options,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let filter = settings(options, &["filter"])?.0.rules_filter()?;
        Ok((reducta_rules(borrow(rules, "rules")?.0.filter(&filter)?), ()))
    })
}

/// A new set of the rules at these `count` positions, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_select(
    rules: *const reducta_rules,
    positions: *const usize,
    count: usize,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        Ok((reducta_rules(borrow(rules, "rules")?.0.select(array(positions, count, "positions")?)?), ()))
    })
}

/// Classifies the rows of a table by the votes of the rules, as a table of `prediction` and `fallback`. Columns match
/// by name and values by label. A fallback is the answer for a row that no rule matches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_predict(
    rules: *const reducta_rules,
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let ((_, control), rules) = (settings(options, &["predict"])?, &borrow(rules, "rules")?.0);
        let predict = |rows: &_, control: &_| rules.predict(rows, control);
        Ok((borrow(table, "table")?.classify(rules.schema(), &control, predict)?.into_frame().into(), ()))
    })
}

/// The rules as IF-THEN `text`, as `json` or as `csv`. Free the result with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_render(
    rules: *const reducta_rules,
    format: *const c_char,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || render(&borrow(rules, "rules")?.0, format))
}

/// The rules as text that `reducta_rules_load` reads back. Free it with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_save(
    rules: *const reducta_rules,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || Ok(borrow(rules, "rules")?.0.with_room()?.to_bytes()))
}

/// Reads the `length` bytes of saved rules. Damaged bytes are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_load(
    bytes: *const c_char,
    length: usize,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((reducta_rules(Rules::from_bytes(array(bytes.cast(), length, "bytes")?)?), ())))
}

/// Frees rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_rules_free(rules: *mut reducta_rules) {
    free(rules);
}
