//! The text of a circuit, a source, a program or an expression, read with the position of every word.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;

use crate::control::Watch;
use crate::error::{Error, Result, shown};

/// The longest text that describes a problem, in bytes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// What a byte of text may take once it is parsed.
const PARSED_BYTES: usize = 32;

/// Parses the file that `argument` names, or `argument` itself if it has a line break.
pub(super) fn load<T>(argument: &str, watch: &Watch, parse: fn(&str, &Watch) -> Result<T>) -> Result<T> {
    if argument.contains('\n') {
        return inline(argument, watch, parse);
    }
    let mut bytes = Vec::new();
    let read = File::open(argument).and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|source| Error::Io { path: argument.to_owned(), source })?;
    inline(&String::from_utf8_lossy(&bytes), watch, parse).map_err(|error| error.within(argument))
}

/// Parses text within the limits.
pub(super) fn inline<T>(text: &str, watch: &Watch, parse: fn(&str, &Watch) -> Result<T>) -> Result<T> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::TooLarge(format!("more than {MAX_TEXT_BYTES} bytes, which is the limit")));
    }
    if let Some((before, _)) = text.split_once('\0') {
        let line = before.split('\n').count();
        return Err(Error::Data(format!("line {line}: a NUL character, so this is not UTF-8 text; save it as UTF-8")));
    }
    let mut lease = watch.lease();
    lease.charge(text.len() * PARSED_BYTES)?;
    parse(text.trim_start_matches('\u{feff}'), watch)
}

/// Calls `each` for every line that holds more than a comment, which starts at `#`.
pub(super) fn for_lines<'a>(
    text: &'a str,
    watch: &Watch,
    mut each: impl FnMut(&mut Scanner<'a>) -> Result<()>,
) -> Result<()> {
    let mut meter = watch.meter();
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        meter.spend(50 + 20 * line.len())?;
        let rest = line.split_once('#').map_or(line, |(code, _)| code);
        let mut scanner = Scanner { rest, place: Place { line: number, column: 1 } };
        scanner.advance(0);
        if !scanner.is_done() {
            each(&mut scanner)?;
            if !scanner.is_done() {
                return Err(scanner.expected("the end of the line"));
            }
        }
    }
    Ok(())
}

/// A position in text, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, problem: impl Display) -> Error {
        Error::Data(format!("line {}, column {}: {problem}", self.line, self.column))
    }
}

/// A name or a number. It displays as a message quotes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl Word<'_> {
    /// An error that begins with the word.
    pub fn error(self, problem: impl Display) -> Error {
        self.place.error(format_args!("{} {problem}", quoted(self.text)))
    }

    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }
}

/// A user's text in a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shown(text))
}

/// What is left of a line. It never begins with a space.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub rest: &'a str,
    pub place: Place,
}

impl<'a> Scanner<'a> {
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Takes so many bytes, and passes the spaces after them.
    pub fn advance(&mut self, bytes: usize) -> Word<'a> {
        let (word, rest) = (Word { text: &self.rest[..bytes], place: self.place }, self.rest[bytes..].trim_start());
        self.place.column += self.rest[..self.rest.len() - rest.len()].chars().count();
        self.rest = rest;
        word
    }

    /// Takes the symbol, if it comes next.
    pub fn eat(&mut self, symbol: &str) -> bool {
        self.rest.starts_with(symbol).then(|| self.advance(symbol.len())).is_some()
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&quoted(symbol))) }
    }

    /// Takes a word that ends at a space or at one of the `stops`.
    pub fn word(&mut self, what: &str, stops: &str) -> Result<Word<'a>> {
        self.run(what, |c| !c.is_whitespace() && !c.is_control() && !stops.contains(c))
    }

    /// Takes a letter and the letters, digits and underscores after it.
    pub fn name(&mut self, what: &str) -> Result<Word<'a>> {
        let begins = self.rest.starts_with(char::is_alphabetic);
        self.run(what, |c| begins && (c.is_alphanumeric() || c == '_'))
    }

    fn run(&mut self, what: &str, belongs: impl Fn(char) -> bool) -> Result<Word<'a>> {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        if self.rest[..end].contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.place.error("the text is not valid UTF-8; save it as that"));
        }
        if end == 0 { Err(self.expected(what)) } else { Ok(self.advance(end)) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = if self.is_done() { "the end of the line".to_owned() } else { quoted(self.rest.trim_end()) };
        self.place.error(format_args!("expected {what}, but found {found}"))
    }
}
