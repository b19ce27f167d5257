//! The apostrophe that keeps a label of a CSV file as text.
//!
//! A spreadsheet would run `=1+1`, and a reader would take `NA` for a missing cell. Such a label is written in quotes
//! after an apostrophe, as `"'=1+1"`, and read back without it.

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "only the test of formulas serves without files"))]

use super::label::{Numeral, truth_word};

/// The labels that mean a missing cell of a CSV file, as an empty one does.
pub(crate) const MISSING_LABELS: [&str; 2] = ["?", "NA"];

/// Whether a spreadsheet would take the text for a formula. A number with a sign is none.
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) && Numeral::parse(text).is_none()
}

/// Whether the text, written as it is, would be run or would be read back as something else in any column.
pub(crate) fn needs_mark(text: &str) -> bool {
    text.is_empty()
        || text.trim() != text
        || MISSING_LABELS.contains(&text)
        || is_formula(text)
        || unmarked(text).is_some()
}

/// The text after a mark. An apostrophe before text that never needs one, as in `'tis`, is no mark.
pub(crate) fn unmarked(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('\'')?;
    let core = rest.trim_start_matches('\'');
    let is_figure = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’+-−eE".contains(c);
    let is_number =
        core.parse::<f64>().is_ok() || (core.contains(|c: char| c.is_ascii_digit()) && core.chars().all(is_figure));
    let is_special = is_number || truth_word(core).is_some();
    (is_special || needs_mark(core)).then_some(rest)
}
