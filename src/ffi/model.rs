//! The handle of a model.

use libc::c_char;

use super::boundary::{array, borrow, free, guard, produce, produce_text, render, text};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::room::Bulky;
use super::table::{labelled, reducta_table};
use super::tree::reducta_tree;
use crate::error::Error;
use crate::learn::Model;

/// A classifier, with the names, labels and cuts that it needs to take raw rows. Immutable; free it with
/// `reducta_model_free`.
pub struct reducta_model(Model);

fn lacks(model: &Model, part: &str) -> Error {
    Error::Argument(format!("a model of the kind `{}` has no {part}", model.config().kind.name()))
}

/// Fits a model, with the options of `fit`. With none it is a system of weighted rules. Whole numbers count as ordered,
/// unless the table declares them `nominal`. Columns that name their rows are left out. A partial model has what was
/// learned by then, and predicts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_fit(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_model,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["fit"])?;
        let model = labelled(table)?.fit(&options.model_config()?, &control)?;
        let ending = model.ending().clone();
        Ok((reducta_model(model), ending))
    })
}

/// Fits and tests a model for each fold, with the options of `validate`. It gives a record of `accuracy`,
/// `balanced_accuracy`, `coverage` and the mean `size`, with the tables `folds` and `confusion` (`actual`, `predicted`,
/// `rows`). A partial one has the folds that were finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_validate(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (report, ending) = settings(options, &["validate"])?.0.validate(labelled(table)?)?;
        Ok((report.into(), ending))
    })
}

/// Classifies the rows of a table, with the options of `model-predict`, as a table of `prediction` and `fallback`. The
/// option `probabilities` adds `probability_LABEL` for each class in order, and `reasons` adds `reason`, a list of texts.
/// Columns match by name and values by label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_predict(
    model: *const reducta_model,
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let ((options, control), model) = (settings(options, &["model-predict"])?, &borrow(model, "model")?.0);
        let predict = |rows: &_, control: &_| model.predict(rows, options.details()?, control);
        Ok((borrow(table, "table")?.classify(model.schema(), &control, predict)?.into_frame().into(), ()))
    })
}

/// A record of the kind of `model`, its `size` in rules, leaves or kept rows, its `body` (`rules`, `tree` or `rows`), the
/// table `classes` (`class`, `rows`), the `attributes`, the `identifiers` that were left out, `seed`, `alpha`,
/// `complete`, `stop` and `cuts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_info(
    model: *const reducta_model,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(model, "model")?.0.info().into(), ())))
}

/// A table with a row for each rule: `conditions`, `decision`, `weight`, `matched`, `support` and `confidence`. It is an
/// error unless the model's `body` is `rules`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_rules(
    model: *const reducta_model,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let model = &borrow(model, "model")?.0;
        Ok((model.with_room()?.rules().ok_or_else(|| lacks(model, "rules"))?.into(), ()))
    })
}

/// A table of each `attribute` that classifying reads. New rows need no other column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_used_attributes(
    model: *const reducta_model,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let model = &borrow(model, "model")?.0;
        Ok((model.schema().frame_of(model.used_attributes()).into(), ()))
    })
}

/// A copy of the model's tree, to walk or to draw. It is an error unless the model's `body` is `tree`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_tree(
    model: *const reducta_model,
    out: *mut *mut reducta_tree,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let model = &borrow(model, "model")?.0;
        Ok((model.with_room()?.tree().ok_or_else(|| lacks(model, "tree"))?.clone().into(), ()))
    })
}

/// The model as `text`, `json` or `csv`, or its tree as `svg` or `dot`. Free the result with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_render(
    model: *const reducta_model,
    format: *const c_char,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || render(&borrow(model, "model")?.0, format))
}

/// The model as text that `reducta_model_load` reads back. Free it with `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_save(
    model: *const reducta_model,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || Ok(borrow(model, "model")?.0.with_room()?.to_bytes()))
}

/// Reads the `length` bytes of a saved model. Bytes that were cut short or edited, or are from a newer version, are an
/// error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_load(
    bytes: *const c_char,
    length: usize,
    out: *mut *mut reducta_model,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((reducta_model(Model::from_bytes(array(bytes.cast(), length, "bytes")?)?), ())))
}

/// Saves the model to a file. An existing one is replaced only once the new one is whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_write(
    model: *const reducta_model,
    path: *const c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || borrow(model, "model")?.0.with_room()?.save(text(path, "path")?))
}

/// Loads a model from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_read(
    path: *const c_char,
    out: *mut *mut reducta_model,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((reducta_model(Model::load(text(path, "path")?)?), ())))
}

/// Frees a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_model_free(model: *mut reducta_model) {
    free(model);
}
