//! The two halves of a rule, which are also the edges and the leaves of a tree: conditions and verdicts.

use std::borrow::Cow;

use super::{Attribute, Cell, Kind, Schema, Value};

/// What a [`Condition`] asks of a cell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// It holds this value, which may be an interval or the missing one.
    Is(Value),
    /// It holds another value of the table that the condition was made from.
    IsNot(Value),
    /// Its [position](super::Domain::position) is at most this. A missing cell fails.
    AtMost(f64),
    /// Its [position](super::Domain::position) is above this. A missing cell fails.
    Above(f64),
}

impl Test {
    #[inline]
    pub(crate) fn accepts(self, cell: Cell) -> bool {
        match self {
            Self::Is(value) => cell.value == Some(value),
            Self::IsNot(value) => cell.value.is_some_and(|held| held != value),
            Self::AtMost(threshold) => cell.position <= threshold,
            Self::Above(threshold) => cell.position > threshold,
        }
    }
}

/// A test of one attribute.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Condition {
    /// The attribute whose cell is tested.
    pub attribute: Attribute,
    /// What is asked of it.
    pub test: Test,
}

/// What a [`Comparison`] compares a cell with.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand<'a> {
    /// A missing cell.
    Missing,
    /// A value, as its source spelled it.
    Label(Cow<'a, str>),
    /// A threshold.
    Number(f64),
}

/// A condition, or one end of an interval, in the user's own terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison<'a> {
    /// The name of the attribute.
    pub attribute: &'a str,
    /// `=`, `!=`, `<=` or `>`.
    pub op: &'static str,
    /// What its cell is compared with.
    pub operand: Operand<'a>,
}

impl<'a> Operand<'a> {
    /// The operand as text, unless it is a missing cell.
    pub fn spelling(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Missing => None,
            Self::Label(label) => Some(label),
            Self::Number(number) => Some(super::label::spell(number).into()),
        }
    }
}

/// Like `size <= 2.5`. A missing cell is `?`.
impl std::fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.attribute, self.op, self.operand.clone().spelling().unwrap_or("?".into()))
    }
}

impl Condition {
    /// The condition as one text, like `size > 1 AND size <= 2.5`.
    pub fn text(self, schema: &Schema) -> String {
        self.comparisons(schema).iter().map(ToString::to_string).collect::<Vec<_>>().join(" AND ")
    }

    /// The condition as comparisons of raw cells, all of which must hold. There is one, except that an interval
    /// between two cuts gives `>` and then `<=`.
    pub fn comparisons(self, schema: &Schema) -> Vec<Comparison<'_>> {
        let (first, last) = self.ends(schema);
        first.into_iter().chain([last]).collect()
    }

    /// The last of the [`comparisons`](Self::comparisons), and before it any other.
    pub(crate) fn ends(self, schema: &Schema) -> (Option<Comparison<'_>>, Comparison<'_>) {
        let field = &schema[self.attribute];
        let compare = |op, operand| Comparison { attribute: &field.name, op, operand };
        let label = |value| field.domain.label(value).map_or(Operand::Missing, Operand::Label);
        let threshold = |position: f64| match field.domain.kind() {
            Kind::Symbols | Kind::Ranks => label(Value(position as u32)),
            _ => Operand::Number(position),
        };
        let last = match self.test {
            Test::Is(value) => match field.domain.interval(value) {
                None => compare("=", label(value)),
                Some((None, None)) => compare("!=", Operand::Missing),
                Some((Some(low), None)) => compare(">", Operand::Number(low)),
                Some((low, Some(high))) => {
                    return (low.map(|low| compare(">", Operand::Number(low))), compare("<=", Operand::Number(high)));
                }
            },
            Test::IsNot(value) => compare("!=", label(value)),
            Test::AtMost(position) => compare("<=", threshold(position)),
            Test::Above(position) => compare(">", threshold(position)),
        };
        (None, last)
    }
}

/// What a rule or a leaf concludes, in values of [`Schema::decisions`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// This decision.
    Is(Value),
    /// One of several decisions, which the attributes cannot tell apart: a generalized decision.
    OneOf(Box<[Value]>),
    /// Any decision but this one.
    Not(Value),
}

impl Verdict {
    /// Whether the verdict is true of a row with this decision.
    pub fn admits(&self, decision: Value) -> bool {
        match self {
            Self::Is(value) => *value == decision,
            Self::OneOf(values) => values.contains(&decision),
            Self::Not(value) => *value != decision,
        }
    }

    /// The verdict as one label: `a`, `a|b` or `not a`. `None` is the missing decision.
    pub fn label<'a>(&self, schema: &'a Schema) -> Option<Cow<'a, str>> {
        let spell = |value: &Value| schema.decisions.label(*value).unwrap_or(Cow::Borrowed("?"));
        match self {
            Self::Is(value) => schema.decisions.label(*value),
            Self::OneOf(values) => Some(values.iter().map(spell).collect::<Vec<_>>().join("|").into()),
            Self::Not(value) => Some(format!("not {}", spell(value)).into()),
        }
    }
}
