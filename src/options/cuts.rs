//! The options of cuts.

use super::{Options, options};
use crate::error::Result;
use crate::table::cuts::CutsConfig;

options! {}

impl Options {
    /// How numbers are cut into intervals.
    pub fn cuts_config(&self) -> Result<CutsConfig> {
        Ok(CutsConfig::default())
    }
}
