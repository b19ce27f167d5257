//! The option that asks for one shard of a search.

use super::{Options, Type, options};
use crate::error::Result;
use crate::reducts::shards::Shard;

options! {
    /// Does one part of the search, like `3/8` for the third of eight, and gives what merging all the parts needs.
    SHARD = "shard", Type::Text, default "none", for &["shard"];
}

impl Options {
    /// The shard that is asked for, if any.
    pub fn shard(&self) -> Result<Option<Shard>> {
        self.get::<String>(&SHARD)?.map(|text| text.parse()).transpose()
    }
}
