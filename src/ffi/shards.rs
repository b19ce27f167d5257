//! Searches in pieces, and merging them.

use libc::c_char;

use super::boundary::{produce, produce_text, texts};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::reducts::reducta_reducts;
use super::room::Bulky;
use super::table::{labelled, reducta_table};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::reducts::Reducts;
use crate::reducts::dynamic::Dynamic;
use crate::reducts::shards::Shard;

fn shard(options: &Options) -> Result<Shard> {
    options.shard()?.ok_or_else(|| Error::Option("set `shard` to the part that is wanted, like `3/8`".to_owned()))
}

/// Does one part of `reducta_find_reducts`, for the method `all` or `all-shortest`. The option `shard`, like "3/8",
/// says which. The same table and options give the same text on any machine; free it with `reducta_text_free`. A shard
/// is never partial: reaching a limit is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_shard_reducts(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["reducts", "shard"])?);
        Ok(table.reducts_shard(&options.reducts_config(table)?, shard(&options)?, &control)?.into_bytes())
    })
}

/// Puts together the `count` texts of `reducta_shard_reducts`, in any order. It is an error if a shard is missing,
/// repeated or damaged, or comes from another table or other options. It takes only the options of every call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_merge_reducts(
    shards: *const *const c_char,
    count: usize,
    options: *const reducta_options,
    out: *mut *mut reducta_reducts,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        Ok(reducta_reducts::new(Reducts::merge(&texts(shards, count, "shards")?, &settings(options, &["merge"])?.1)?))
    })
}

/// Does one part of `reducta_find_dynamic`, as `reducta_shard_reducts` does of reducts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_shard_dynamic(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || {
        let (table, (options, control)) = (labelled(table)?, settings(options, &["dynamic", "shard"])?);
        Ok(table.dynamic_shard(&options.dynamic_config(table)?, shard(&options)?, &control)?.into_bytes())
    })
}

/// Puts together the `count` texts of `reducta_shard_dynamic`, as `reducta_merge_reducts` does those of reducts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_merge_dynamic(
    shards: *const *const c_char,
    count: usize,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let merged = Dynamic::merge(&texts(shards, count, "shards")?, &settings(options, &["merge"])?.1)?;
        Ok((reducta_frame::abridged(merged.with_room()?.frame(), merged), ()))
    })
}
