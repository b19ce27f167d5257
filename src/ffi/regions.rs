//! The handle of a probabilistic decision table, or of a hierarchy of them.

use super::boundary::{borrow, free, produce};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use crate::control::Ending;
use crate::regions::Regions;

/// Elementary sets with their probabilities and regions, in layers that are numbered from 0. Only a hierarchy has more
/// than one layer. Immutable; free it with `reducta_regions_free`.
pub struct reducta_regions(Regions);

fn with_ending(regions: Regions) -> (reducta_regions, Ending) {
    let ending = regions.ending().clone();
    (reducta_regions(regions), ending)
}

/// Finds the elementary sets of some attributes, their regions, and how far they determine the decision or its
/// `target`, under the options of the call "regions".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_regions(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_regions,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["regions"])?);
        Ok(with_ending(table.regions(&options.regions_config(table)?, &control)?))
    })
}

/// Builds a hierarchy, in which each layer divides the boundary of the one above, under the options of the call
/// "hierarchy". It needs a `target`. A partial result has the layers that were finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_build_hierarchy(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_regions,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["hierarchy"])?);
        Ok(with_ending(table.hierarchy(&options.hierarchy_config(table)?, &control)?))
    })
}

/// A record of `gamma`, `accuracy`, `definable`, `gamma_lu`, `expected_gain` and `lambda`; the probability of the
/// `positive`, `negative` and `boundary` region; a table of the `classes`; the `significance` of each attribute, if it
/// was asked for; a hierarchy's `layers` and the reason for its `bottom`; and the settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_info(
    regions: *const reducta_regions,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(regions, "regions")?.0.info().into(), ())))
}

/// The probabilistic decision table of a layer. Each elementary set has its value in each attribute, and its `rows`,
/// `probability` and `region`; with a target also its `target_probability` and `gain`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_sets(
    regions: *const reducta_regions,
    layer: usize,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(regions, "regions")?.0.sets(layer)?.into(), ())))
}

/// The classification table of a layer. Each atom has its value in each attribute, and its `decision`, `set` and
/// `probability`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_atoms(
    regions: *const reducta_regions,
    layer: usize,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(regions, "regions")?.0.atoms(layer)?.into(), ())))
}

/// For each row of the table: its `region`, and the `layer`, `set` and `target_probability` that it ends with. The
/// lower approximation is the rows that are positive, and the upper those that are not negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_members(
    regions: *const reducta_regions,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((borrow(regions, "regions")?.0.members().into(), ())))
}

/// Classifies the rows of `table`, whose columns match by name. Each gets a `prediction` of "positive", "negative" or
/// "undecided", and the `layer`, `set` and `target_probability` of the last set that it met, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_predict(
    regions: *const reducta_regions,
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let ((_, control), regions) = (settings(options, &["predict"])?, &borrow(regions, "regions")?.0);
        let predict = |rows: &_, control: &_| regions.classify(rows, control);
        Ok((borrow(table, "table")?.classify(regions.schema(), &control, predict)?.frame().into(), ()))
    })
}

/// Frees regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_regions_free(regions: *mut reducta_regions) {
    free(regions);
}
