//! Keeping users' text as text wherever it is shown.

use std::borrow::Cow;

use crate::table::marks::is_formula;

/// A label as it is printed: with line breaks and other control characters escaped, so that it stays on its line and
/// cannot steer a terminal.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().collect() } else { String::from(c) }).collect()
}

/// A cell that a spreadsheet will not run as a formula: an apostrophe goes before what would start one. Numbers stay.
pub(crate) fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}
