//! The separator of a CSV file.
//!
//! Usually only one of the common separators occurs throughout the file, and there is nothing to guess. Otherwise
//! `csv_nose` chooses. A wrong choice leaves rows of different lengths, which the reader refuses. The sniffer is not
//! asked first, since it takes longer to start than a small file to read, knows no runs of blanks, and may take a
//! decimal comma for the separator.

use super::records::{Dialect, Place, Records, split_line};
use super::{Quote, at_line};
use crate::error::Result;
use crate::table::label::Numeral;

/// From the least likely inside a cell to the most likely.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_RECORDS: usize = 40;
const SNIFFED_BYTES: usize = 32 << 10;

/// The separator that a first line like `sep=;` names, as Excel reads it.
pub(super) fn declared(text: &str) -> Option<u8> {
    match split_line(text).0.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

/// The separator of the text from `start` on.
pub(super) fn separator(text: &str, start: Place, quote: Quote) -> Result<u8> {
    let widths = |separator| widths(Records::new(text, Dialect::new(separator, quote), start));
    let is_even = |widths: &[usize]| widths.iter().all(|&width| width > 1 && width == widths[0]);
    let sample = sample(&text[start.at..]);
    let (mut any, mut usual, mut even) = (None, Vec::new(), Vec::new());
    let step = if quote == Quote::Double { 2 } else { 1 };
    let is_outside_quotes =
        |separator: &u8| sample.split('"').step_by(step).any(|part| part.as_bytes().contains(separator));
    for separator in SEPARATORS.into_iter().filter(is_outside_quotes) {
        let widths = widths(separator);
        let split = widths.iter().filter(|&&width| width > 1).count();
        if split > 0 {
            any = any.or(Some(separator));
            usual.extend((2 * split >= widths.len()).then_some(separator));
            even.extend(is_even(&widths).then_some(separator));
        }
    }
    let mut candidates = if even.is_empty() { usual } else { even.clone() };
    if candidates.len() > 1 && has_decimal_commas(split_line(sample).1) {
        candidates.retain(|&separator| separator != b',');
    }
    let doubt = |one: char, other: char| {
        at_line(start.line, format!("cells could be separated by {one:?} or by {other:?}; set `separator`"))
    };
    match candidates[..] {
        [only] => Ok(only),
        [first, ..] => match sniff(sample).filter(|guess| candidates.contains(guess)).unwrap_or(first) {
            // No ragged row would show this guess to be wrong.
            guess if guess != first && !even.is_empty() => Err(doubt(first.into(), guess.into())),
            guess => Ok(guess),
        },
        [] => match widths(b' ') {
            widths if widths.len() < 2 || !is_even(&widths) => Ok(any.unwrap_or(b',')),
            widths if widths[0] > 2 => Ok(b' '),
            _ if sample.split_whitespace().skip(2).all(|word| Numeral::parse(word).is_some()) => Ok(b' '),
            _ => Err(doubt(' ', ',')),
        },
    }
}

/// Whether every comma stands between digits.
fn has_decimal_commas(text: &str) -> bool {
    text.as_bytes().array_windows().all(|&[a, b, c]| b != b',' || (a.is_ascii_digit() && c.is_ascii_digit()))
}

/// The first lines, whole.
fn sample(text: &str) -> &str {
    let rest = (0..SAMPLE_RECORDS).fold(text, |rest, _| split_line(rest.trim_start()).1);
    &text[..text.len() - rest.len()]
}

/// The number of cells in each of the first records that are not blank, up to the first that is malformed.
fn widths(mut records: Records) -> Vec<usize> {
    let (mut widths, mut bounds) = (Vec::new(), Vec::new());
    while widths.len() < SAMPLE_RECORDS && matches!(records.next(&mut bounds), Ok(Some(_))) {
        let record = super::records::cell(records.text, bounds[0], bounds[bounds.len() - 1]);
        widths.extend((!record.trim().is_empty()).then_some(bounds.len() - 1));
        bounds.clear();
    }
    widths
}

fn sniff(sample: &str) -> Option<u8> {
    let sample = &sample.as_bytes()[..sample.len().min(SNIFFED_BYTES)];
    let guess = || csv_nose::Sniffer::new().sniff_bytes(sample).ok().map(|found| found.dialect.delimiter);
    // Left to itself the sniffer would start rayon's global pool, which hangs in a forked child.
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(1);
    pool.build_scoped(|thread| thread.run(), |pool| pool.install(guess)).ok()?
}
