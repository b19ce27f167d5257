//! Dynamic reducts and cores, and their rules.

use super::boundary::produce;
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::room::Bulky;
use super::rules::{reducta_rules, with_ending};
use super::table::{labelled, reducta_table};

/// Finds the reducts and cores that stay when the rows are sampled, under the options of the call "dynamic". The result
/// is a record of the `core` and `generalized_core`, as names; of the `reducts`, the `generalized_reducts` and the
/// `stabilities` of all reducts, each a table of `attributes`, `stability` and `static`, unless `cores-only` is set; of
/// the stability of the `attributes`; and of the `verdict` on the family, with its measures and `subtables`. A partial
/// result is exactly that of the `samples` subtables that were finished. As text, the record is abridged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_dynamic(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["dynamic"])?);
        let dynamic = table.dynamic(&options.dynamic_config(table)?, &control)?;
        let ending = dynamic.ending().clone();
        Ok((reducta_frame::abridged(dynamic.with_room()?.frame(), dynamic), ending))
    })
}

/// Finds the rules of all dynamic reducts, under the options of the call "dynamic-rules". It is an error if no reduct
/// is stable enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_dynamic_rules(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_rules,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        Ok(with_ending(settings(options, &["dynamic-rules"])?.0.find_dynamic_rules(labelled(table)?)?))
    })
}
