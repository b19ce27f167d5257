//! What can go wrong. A message says what is wrong, where, and what to do about it.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::fmt;

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is null, out of range or malformed.
    #[error("{0}")]
    Argument(String),
    /// An option is unknown, has a bad value, or does not go with the call or with another option.
    #[error("{0}")]
    Option(String),
    /// The data is malformed or ambiguous, or is not a decision table.
    #[error("{0}")]
    Data(String),
    /// The system could not read or write a file.
    #[error("{path}: {source}")]
    Io {
        /// The file.
        path: String,
        /// The system's reason.
        source: std::io::Error,
    },
    /// The input is larger than a documented limit.
    #[error("{0}")]
    TooLarge(String),
    /// The job does not fit in the memory budget.
    #[error(
        "the job needs more memory than its budget: ask for less (`count`, `max-count`, `max-length`, `max-depth`, \
         `time-limit`), or set `memory-limit` to raise the budget and keep what is found within it"
    )]
    Memory,
    /// The process can map only this many more kilobytes, which is too few to start a call safely.
    #[error(
        "the process has only {0} KB of address space left, and a call needs 8 MB; see `ulimit -v` and `ulimit -d`"
    )]
    AddressSpace(usize),
    /// A limit was reached before there was anything to return.
    #[error("stopped by the {0} before there was a result")]
    Stopped(Stop),
}

/// The limit that ended a call early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// The time limit ran out.
    Time,
    /// As many results as were asked for have been found.
    Count,
    /// The memory limit was reached.
    Memory,
    /// The cancel token was set, or a callback asked to stop.
    Cancelled,
}

impl Stop {
    /// The reason as results report it: `time`, `count`, `memory` or `cancelled`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Count => "count",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("caller"),
            limit => write!(f, "{} limit", limit.name()),
        }
    }
}

impl Error {
    /// Names the file in a message about its contents.
    pub(crate) fn within(self, file: &str) -> Self {
        match self {
            Self::Data(message) => Self::Data(format!("{file}: {message}")),
            Self::TooLarge(message) => Self::TooLarge(format!("{file}: {message}")),
            other => other,
        }
    }

    /// Sets a stop by a limit apart from the errors that leave no result.
    pub(crate) fn halt(outcome: Result<()>) -> Result<std::result::Result<(), Stop>> {
        match outcome {
            Err(Self::Stopped(stop)) => Ok(Err(stop)),
            Err(Self::Memory) => Ok(Err(Stop::Memory)),
            other => other.map(Ok),
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Memory { Self::Memory } else { Self::Stopped(stop) }
    }
}

impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

/// A user's text as a message quotes it: short, and without control characters.
pub(crate) fn shown(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    if text.len() <= LONGEST && !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let more = text.chars().nth(LONGEST).map(|_| "...".to_owned());
    text.chars().take(LONGEST).map(spell).chain(more).collect()
}

/// The end of a message about an unknown name: "; did you mean `x`?", or nothing if there are no names.
pub(crate) fn suggestion<'a>(unknown: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes time with the product of the lengths, so long names are cut short.
    let unknown = shown(unknown).to_lowercase();
    let distance = |name: &&str| 1.0 - strsim::jaro_winkler(&unknown, &shown(name).to_lowercase());
    let nearest = names.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map_or_else(String::new, |name| format!("; did you mean `{}`?", shown(name)))
}
