//! Where the records and cells of CSV text begin and end.
//!
//! Nothing is copied: a cell is a stretch of the text, with its padding and quotes. A line without quotes is split
//! without a branch, and `csv_core` finds the end of a quoted cell.

use std::borrow::Cow;

use csv_core::ReadFieldResult;

use super::{Quote, at_line, over_limit};
use crate::error::Result;
use crate::table::MAX_COLUMNS;

/// Lines up to this long are split in one go; they cannot have too many cells.
const SHORT_LINE: usize = MAX_COLUMNS - 1;

/// How cells are set apart.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// A space stands for any run of blanks.
    pub separator: u8,
    pub quote: Option<u8>,
}

impl Dialect {
    pub fn new(separator: u8, quote: Quote) -> Self {
        let quote = match quote {
            Quote::Double => Some(b'"'),
            Quote::Single => Some(b'\''),
            Quote::None => None,
        };
        Self { separator, quote }
    }

    /// What a cell holds inside its quotes, if it has them.
    pub fn quoted(self, raw: &str) -> Option<Cow<'_, str>> {
        let (quote, one, two) = if self.quote? == b'"' { ('"', "\"", "\"\"") } else { ('\'', "'", "''") };
        let inner = raw.trim().strip_prefix(quote)?.strip_suffix(quote)?;
        Some(if inner.contains(quote) { inner.replace(two, one).into() } else { inner.into() })
    }

    /// A cell without its quotes and padding.
    pub fn bare(self, raw: &str) -> Cow<'_, str> {
        match self.quoted(raw).unwrap_or(raw.into()) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }
}

/// The raw text of the cell between two bounds. Equal bounds make an empty cell.
#[inline]
pub(super) fn cell(text: &str, start: u32, next: u32) -> &str {
    text.get(start as usize..(next as usize).saturating_sub(1)).unwrap_or("")
}

/// The number of line ends: LF, CRLF or CR.
pub(super) fn line_ends(text: &str) -> u32 {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u32
}

/// The first line of some text, and the text after its end.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return (text, "") };
    (&text[..end], text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..]))
}

/// A place in CSV text.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub at: usize,
    pub line: u32,
}

/// Reads one record after another.
pub(super) struct Records<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub place: Place,
    /// In a sheet each record is one line, and the empty cells at its end are left out.
    pub is_sheet: bool,
    quoted: Option<Box<csv_core::Reader>>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, dialect: Dialect, place: Place) -> Self {
        Self { text, dialect, place, is_sheet: false, quoted: None }
    }

    /// Appends the start of each cell of the next record, and where one more would start. Returns the record's line.
    pub fn next(&mut self, bounds: &mut Vec<u32>) -> Result<Option<u32>> {
        let (Place { at, line }, Dialect { separator, quote }) = (self.place, self.dialect);
        let bytes = self.text.as_bytes();
        let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) else { return Ok(None) };
        let length = memchr::memchr3(b'\n', b'\r', quote.unwrap_or(b'\n'), rest).unwrap_or(rest.len());
        let is_plain = matches!(rest.get(length), None | Some(b'\n' | b'\r')) && separator != b' ';
        let end = if is_plain && length <= SHORT_LINE {
            split(&rest[..length], at as u32, separator, bounds);
            at + length
        } else {
            self.cell_by_cell(bounds)?
        };
        bounds.push(end as u32 + 1);
        let end = end + bytes[end..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        self.place.at = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.place.line += 1;
        Ok(Some(line))
    }

    /// Appends the starts of the cells of any record, and returns the end of the last.
    fn cell_by_cell(&mut self, bounds: &mut Vec<u32>) -> Result<usize> {
        let (Place { mut at, line }, Dialect { separator, quote }) = (self.place, self.dialect);
        let bytes = self.text.as_bytes();
        let other = if separator == b' ' { b'\t' } else { separator };
        let is_padding = |byte: &&u8| **byte == b' ' || (**byte == b'\t' && separator != b'\t');
        let after_padding = |at: usize| at + bytes[at..].iter().take_while(is_padding).count();
        let ends_line = |at: usize| matches!(bytes.get(at), None | Some(b'\n' | b'\r'));
        for _ in 0..MAX_COLUMNS {
            bounds.push(at as u32);
            at = after_padding(at);
            match quote.filter(|quote| bytes.get(at) == Some(quote)) {
                Some(quote) => at = self.end_of_quoted(at, quote)?,
                None => {
                    let is_inside = |&&byte: &&u8| ![separator, other, b'\n', b'\r'].contains(&byte);
                    at += bytes[at..].iter().take_while(is_inside).count();
                }
            }
            if ends_line(if separator == b' ' { after_padding(at) } else { at }) {
                return Ok(at);
            }
            at += 1;
        }
        Err(over_limit(line, MAX_COLUMNS, "columns"))
    }

    fn end_of_quoted(&mut self, start: usize, quote: u8) -> Result<usize> {
        let build = || csv_core::ReaderBuilder::new().delimiter(self.dialect.separator).quote(quote).build().into();
        let reader = self.quoted.get_or_insert_with(build);
        reader.reset();
        let (mut end, mut unused) = (start, [0; 128]);
        while end < self.text.len() {
            let (outcome, read, _) = reader.read_field(&self.text.as_bytes()[end..], &mut unused);
            end += read;
            if let ReadFieldResult::Field { .. } = outcome {
                end -= 1;
                break;
            }
        }
        // A stray quote would swallow the rows after it.
        let raw = self.text[start..end].trim_end().as_bytes();
        let breaks = line_ends(&self.text[start..end]);
        let is_closed = || raw.iter().filter(|&&byte| byte == quote).count() % 2 == 0 && raw.last() == Some(&quote);
        if (breaks > 0 || end == self.text.len()) && !is_closed() {
            let problem = "a quote opens a cell and none closes it; if it is part of the text, set `quote` to `none`";
            return Err(at_line(self.place.line, problem));
        }
        self.place.line += if self.is_sheet { 0 } else { breaks };
        Ok(end)
    }
}

/// Appends the start of each cell of a line that has no quotes.
#[inline]
fn split(line: &[u8], start: u32, separator: u8, bounds: &mut Vec<u32>) {
    const PIECE: usize = 255;
    bounds.push(start);
    let (mut found, mut next) = ([0; PIECE + 1], start);
    for piece in line.chunks(PIECE) {
        // Every byte writes a bound, and only a separator keeps it. A count of one byte needs no check of the index.
        let mut count = 0u8;
        for &byte in piece {
            next += 1;
            found[usize::from(count)] = next;
            count = count.wrapping_add(u8::from(byte == separator));
        }
        bounds.extend_from_slice(&found[..usize::from(count)]);
    }
}
