//! What ARFF and RSES files share: lines with `%` comments, and words that may be in quotes with backslash escapes.

use std::borrow::Cow;

use super::at_line;
use super::records::split_line;
use crate::error::Result;

/// The lines that are neither blank nor comments.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// The number of the last line that was looked at.
    pub number: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Words<'a>;

    fn next(&mut self) -> Option<Words<'a>> {
        while !self.rest.is_empty() {
            let line;
            (line, self.rest) = split_line(self.rest);
            self.number += 1;
            let mut words = Words { rest: line, line: self.number };
            if !words.is_done() {
                return Some(words);
            }
        }
        None
    }
}

/// What is left of one line.
pub(super) struct Words<'a> {
    pub rest: &'a str,
    pub line: u32,
}

impl<'a> Words<'a> {
    /// Passes over blanks, and tells whether at most a comment is left.
    pub fn is_done(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty() || self.rest.starts_with('%')
    }

    /// Takes this character, if it comes next.
    pub fn take(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// Takes this keyword in any letter case, if it comes next.
    pub fn keyword(&mut self, wanted: &str) -> bool {
        let found = self.rest.trim_start().split_at_checked(wanted.len());
        let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
        let found = found.filter(|(word, rest)| word.eq_ignore_ascii_case(wanted) && is_whole(rest));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// Takes a word in quotes, with them, or else the text before an ASCII byte that `ends` it. It may be empty.
    pub fn raw(&mut self, mut ends: impl FnMut(u8) -> bool) -> Result<&'a str> {
        let text = self.rest.trim_start();
        let length = match text.as_bytes() {
            [quote @ (b'"' | b'\''), rest @ ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    let is_plain = !escaped;
                    escaped = is_plain && byte == b'\\';
                    is_plain && byte == *quote
                };
                2 + rest.iter().position(closes).ok_or_else(|| at_line(self.line, "a quote is not closed"))?
            }
            bytes => bytes.iter().position(|&byte| ends(byte) && byte.is_ascii()).unwrap_or(bytes.len()),
        };
        let word;
        (word, self.rest) = text.split_at(length);
        Ok(word.trim_end())
    }
}

/// The text inside a raw word's quotes, if it has them.
pub(super) fn quoted(raw: &str) -> Option<Cow<'_, str>> {
    let quote = raw.chars().next().filter(|first| ['"', '\''].contains(first))?;
    let inner = raw[1..].strip_suffix(quote)?;
    if !inner.contains('\\') {
        return Some(inner.into());
    }
    let (mut text, mut chars) = (String::new(), inner.chars());
    while let Some(next) = chars.next() {
        match if next == '\\' { chars.next() } else { None } {
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('t') => text.push('\t'),
            Some(escaped @ ('\\' | '\'' | '"' | '%')) => text.push(escaped),
            other => text.extend([next].into_iter().chain(other)),
        }
    }
    Some(text.into())
}

/// A raw word without its quotes.
pub(super) fn bare(raw: &str) -> Cow<'_, str> {
    quoted(raw).unwrap_or(raw.into())
}
