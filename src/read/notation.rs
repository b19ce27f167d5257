//! Numbers as people write them: with a decimal point or comma, and perhaps with their thousands grouped.

use std::borrow::Cow;

use super::Decimal;
use crate::table::label::Numeral;

/// Spaces of three widths, and the Swiss apostrophe.
const GROUPERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The number that a label spells with this decimal mark, respelled as [`Numeral`] reads it.
pub(crate) fn plain(label: &str, decimal: Decimal) -> Option<Cow<'_, str>> {
    let (mark, other) = if decimal == Decimal::Comma { (',', '.') } else { ('.', ',') };
    let is_digits = (1..16).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits || (Numeral::parse(label).is_some() && (mark == '.' || !label.contains('.'))) {
        return Some(label.into());
    }
    let unsigned = label.strip_prefix(['-', '+', '−']).unwrap_or(label);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == mark) {
        return None;
    }
    let (whole, fraction) = unsigned.split_once(mark).map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
    let groups = || whole.split(|c| c == other || GROUPERS.contains(&c));
    let is_group = |(index, group): (usize, &str)| {
        let fits =
            if index == 0 { (1..=3).contains(&group.len()) && !group.starts_with('0') } else { group.len() == 3 };
        fits && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    if groups().nth(1).is_some() && !groups().enumerate().all(is_group) {
        return None;
    }
    let sign = if label.starts_with(['-', '−']) { "-" } else { "" };
    let text: String = [sign].into_iter().chain(groups()).chain(fraction.into_iter().flat_map(|f| [".", f])).collect();
    Numeral::parse(&text).is_some().then_some(text.into())
}

/// What a label shows of the decimal mark.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shows {
    /// It is a word, or the same number with either mark.
    Nothing,
    /// It is a number with this mark only.
    Mark(Decimal),
    /// It is one number with a decimal point and another with a decimal comma, like `1,234`.
    Doubt,
}

pub(super) fn shows(label: &str) -> Shows {
    if !label.bytes().any(|byte| byte == b'.' || byte == b',') {
        return Shows::Nothing;
    }
    match (plain(label, Decimal::Point), plain(label, Decimal::Comma)) {
        (Some(_), Some(_)) => Shows::Doubt,
        (Some(_), None) => Shows::Mark(Decimal::Point),
        (None, Some(_)) => Shows::Mark(Decimal::Comma),
        (None, None) => Shows::Nothing,
    }
}

/// Whether a label is `inf` or `infinity`, in any letter case and perhaps with a sign.
pub(super) fn is_infinity(label: &str) -> bool {
    label.ends_with(char::is_alphabetic) && label.parse().is_ok_and(f64::is_infinite)
}
