//! What one option is: its name, type, default, help, and the calls it applies to.

use crate::error::{Error, Result, suggestion};
use crate::fraction::Fraction;

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// `true` or `false`.
    Flag,
    /// A whole number in this range.
    Integer(u64, u64),
    /// A finite number that is not negative.
    Real,
    /// A number from 0 to 1, as a decimal or like `5/6`.
    Fraction,
    /// Any text.
    Text,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any number of values of one type.
    List(&'static Type),
}

impl Type {
    /// Any whole number that is not negative.
    pub const COUNT: Self = Self::Integer(0, i64::MAX as u64);
    /// Any whole number from 1.
    pub const POSITIVE: Self = Self::Integer(1, i64::MAX as u64);
    /// Names of columns.
    pub const NAMES: Self = Self::List(&Self::Text);

    /// The values, in words.
    pub fn describe(&self) -> String {
        match *self {
            Self::Flag => "true or false".to_owned(),
            Self::Integer(least, most) if most >= i64::MAX as u64 => format!("a whole number from {least}"),
            Self::Integer(least, most) => format!("a whole number from {least} to {most}"),
            Self::Real => "a number from 0".to_owned(),
            Self::Fraction => "a fraction from 0 to 1".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Choice(names) => format!("one of {}", names.join(", ")),
            Self::List(item) => format!("a list, each {}", item.describe()),
        }
    }

    fn accepts(&self, text: &str) -> bool {
        match *self {
            Self::Flag => bool::parse(text).is_some(),
            Self::Integer(least, most) => u64::parse(text).is_some_and(|number| (least..=most).contains(&number)),
            Self::Real => f64::parse(text).is_some_and(|number| number.is_finite() && number >= 0.0),
            Self::Fraction => Fraction::parse(text).is_some(),
            Self::Text => true,
            Self::Choice(names) => names.contains(&text),
            Self::List(item) => item.accepts(text),
        }
    }
}

/// One row of the table of options. Two rows may share a name if they apply to different calls.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// The name, in lower case with hyphens.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Type,
    /// What holds when it is not set, in words.
    pub default: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The calls that it applies to; none for an option of every call.
    pub calls: &'static [&'static str],
}

impl Spec {
    /// Whether the option applies to any of these calls.
    pub fn applies_to(&self, calls: &[&str]) -> bool {
        self.calls.is_empty() || self.calls.iter().any(|call| calls.contains(call))
    }

    pub(super) fn check(&self, items: &[String]) -> Result<()> {
        let (name, wanted) = (self.name, self.kind.describe());
        if items.len() != 1 && !matches!(self.kind, Type::List(_)) {
            return Err(Error::Option(format!("`{name}` takes one value, not {}: {wanted}", items.len())));
        }
        let Some(bad) = items.iter().find(|item| !self.kind.accepts(item)) else { return Ok(()) };
        let nearest = match self.kind {
            Type::Choice(names) | Type::List(&Type::Choice(names)) => suggestion(bad, names.iter().copied()),
            _ => String::new(),
        };
        Err(Error::Option(format!("`{name}` cannot be `{bad}`: it is {wanted}{nearest}")))
    }
}

/// A type that an option's text is read as.
pub(super) trait Parse: Sized {
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! parsers {
    ($($type:ty => |$text:ident| $parsed:expr,)*) => {
        $(impl Parse for $type {
            fn parse($text: &str) -> Option<Self> {
                $parsed
            }
        })*
    };
}

parsers! {
    bool => |text| text.to_lowercase().parse().ok().or_else(|| u64::parse(text).filter(|&n| n < 2).map(|n| n == 1)),
    // Languages whose numbers are all doubles write a million as 1e+06.
    u64 => |text| text.trim().parse().ok().or_else(|| f64::parse(text).filter(|n| *n == (*n as u64) as f64).map(|n| n as u64)),
    usize => |text| u64::parse(text).map(|number| usize::try_from(number).unwrap_or(usize::MAX)),
    f64 => |text| text.trim().parse().ok(),
    Fraction => |text| text.parse().ok(),
    String => |text| Some(text.to_owned()),
}

/// Declares rows of the table of options: a constant for each, and `OPTIONS` for them all. The doc comment is the help.
macro_rules! options {
    ($($(#[doc = $help:literal])+ $constant:ident = $name:literal, $kind:expr, default $default:expr, for $calls:expr;)*) => {
        $(const $constant: $crate::options::Spec = $crate::options::Spec {
            name: $name,
            kind: $kind,
            default: $default,
            help: concat!($($help),+).trim_ascii(),
            calls: $calls,
        };)*

        pub(super) const OPTIONS: &[$crate::options::Spec] = &[$($constant),*];
    };
}
pub(super) use options;
