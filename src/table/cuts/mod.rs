//! Cuts, which turn numbers into intervals.

use super::{Coded, Decisions};
use crate::control::Watch;
use crate::error::Result;

/// How numbers are cut into intervals.
#[derive(Clone, Debug, Default)]
pub struct CutsConfig {}

/// The discrete and the numeric view of a table. `cuttable` marks the numeric attributes that the caller declared
/// neither nominal nor ordered.
pub(super) fn views(
    uncut: Coded,
    _cuttable: &[bool],
    _decisions: &Decisions,
    _config: &CutsConfig,
    _watch: &Watch,
) -> Result<(Coded, Coded)> {
    Ok((uncut.clone(), uncut))
}
