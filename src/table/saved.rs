//! Results as bytes: versioned JSON that holds a [`Schema`] and a body. `docs/saved-format.md` describes it.
//!
//! Saved bytes come from outside, so everything is checked on the way in: a body that loads must be safe to use.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::label::{Numeral, Strings};
use super::{Condition, Domain, Field, Kind, Missing, Schema, Spelling, Test, Value, Verdict};
use crate::error::{Error, Result, shown};

const FORMAT: &str = "reducta";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    kind: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<Body> {
    format: String,
    version: u32,
    kind: String,
    attributes: Vec<SavedField>,
    decision: SavedField,
    missing: Missing,
    #[serde(default, skip_serializing_if = "Spelling::is_default")]
    spelling: Spelling,
    body: Body,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedField {
    name: String,
    kind: Kind,
    /// The known values; for intervals, the cuts between them.
    values: Vec<String>,
    has_missing: bool,
    ordered: bool,
    fill: Option<Value>,
}

impl SavedField {
    fn whole(field: &Field) -> Self {
        let domain = &field.domain;
        let values = match domain.kind() {
            Kind::Intervals => domain.numbers().iter().copied().map(super::label::spell).collect(),
            _ => Value::all(domain.known()).filter_map(|value| domain.label(value)).map(Into::into).collect(),
        };
        let (name, has_missing) = (field.name.clone(), domain.missing().is_some());
        Self { name, kind: domain.kind(), values, has_missing, ordered: field.ordered, fill: field.fill }
    }

    /// The field with no value but the one that fills missing cells.
    fn trimmed(field: &Field) -> Self {
        let values: Vec<_> = field.fill.and_then(|fill| field.domain.label(fill)).map(Into::into).into_iter().collect();
        let (name, kind, fill) = (field.name.clone(), field.domain.kind(), field.fill.map(|_| Value(0)));
        Self { name, kind, values, has_missing: false, ordered: field.ordered, fill }
    }

    fn load(self) -> Result<Field> {
        let fault = |what: &str| damaged(format_args!("`{}` has {what}", shown(&self.name)));
        if self.values.iter().chain([&self.name]).any(|text| text.contains('\0')) {
            return Err(fault("a NUL character"));
        }
        let mut texts = Strings::default();
        self.values.iter().try_for_each(|text| texts.push(text))?;
        let numbers = || {
            let numbers = texts.iter().map(|text| text.parse::<f64>().ok()).collect::<Option<Vec<_>>>();
            let ascending = numbers.filter(|numbers| numbers.is_sorted() && !numbers.iter().any(|n| n.is_nan()));
            ascending.ok_or_else(|| fault("values that are not ascending numbers"))
        };
        let domain = match self.kind {
            Kind::Symbols | Kind::Ranks => Domain::labels(self.kind, texts, self.has_missing),
            Kind::Intervals if texts.iter().any(|text| Numeral::parse(text).is_none()) => {
                return Err(fault("a bad cut"));
            }
            Kind::Intervals => Domain::intervals(numbers()?, self.has_missing),
            Kind::Whole | Kind::Fractional => Domain::numeric(numbers()?, texts, self.has_missing),
        };
        if self.fill.is_some_and(|fill| fill.index() >= domain.known()) {
            return Err(fault("a fill that is none of its values"));
        }
        Ok(Field { name: self.name, domain: Arc::new(domain), ordered: self.ordered, fill: self.fill })
    }
}

/// The error for saved bytes that cannot be used.
pub(crate) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Data(format!("the saved result is damaged: {cause}"))
}

/// Saves a body of some `kind` with its schema. Values that none of the body's `conditions` can need are left out, so
/// that a column of a million measurements or identifiers costs nothing.
pub(crate) fn to_bytes(
    kind: &str,
    schema: &Schema,
    conditions: impl IntoIterator<Item = Condition>,
    body: &impl Serialize,
) -> Vec<u8> {
    let mut needed: Vec<_> = schema.fields.iter().map(|field| field.domain.kind() == Kind::Intervals).collect();
    for Condition { attribute, test } in conditions {
        needed[attribute.index()] |=
            matches!(test, Test::Is(_) | Test::IsNot(_)) || !schema[attribute].domain.is_numeric();
    }
    let save = |(field, needed)| if needed { SavedField::whole(field) } else { SavedField::trimmed(field) };
    let decision =
        Field { name: schema.decision.clone(), domain: schema.decisions.clone(), ordered: false, fill: None };
    let document = Document {
        format: FORMAT.to_owned(),
        version: VERSION,
        kind: kind.to_owned(),
        attributes: schema.fields.iter().zip(needed).map(save).collect(),
        decision: SavedField::whole(&decision),
        missing: schema.missing,
        spelling: schema.spelling.clone(),
        body,
    };
    serde_json::to_vec(&document).expect("a body has only text as keys")
}

/// What [`to_bytes`] saved. The caller must still check the body against the schema.
pub(crate) fn from_bytes<Body: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<(Arc<Schema>, Body)> {
    let header: Header = serde_json::from_slice(bytes).map_err(damaged)?;
    if header.format != FORMAT || header.kind != kind {
        let Header { format, kind: found, .. } = header;
        return Err(Error::Data(format!("expected a saved {FORMAT} {kind}, but this is {format:?}, kind {found:?}")));
    }
    if header.version != VERSION {
        let found = header.version;
        return Err(Error::Data(format!(
            "saved in format version {found}, but this Reducta reads {VERSION}; upgrade it"
        )));
    }
    let document: Document<Body> = serde_json::from_slice(bytes).map_err(damaged)?;
    let fields = document.attributes.into_iter().map(SavedField::load).collect::<Result<_>>()?;
    let decision = document.decision.load()?;
    let (missing, spelling) = (document.missing, document.spelling);
    let schema = Schema { fields, decision: decision.name, decisions: decision.domain, missing, spelling };
    Ok((Arc::new(schema), document.body))
}

/// Checks that a loaded condition speaks of the schema's attributes and values.
pub(crate) fn check_condition(schema: &Schema, condition: Condition) -> Result<()> {
    let sound = schema.fields.get(condition.attribute.index()).is_some_and(|field| match condition.test {
        Test::Is(value) | Test::IsNot(value) => value.index() < field.domain.size(),
        Test::AtMost(position) | Test::Above(position) => position.is_finite(),
    });
    if sound { Ok(()) } else { Err(damaged("a condition names an attribute or a value that does not exist")) }
}

/// Checks that a loaded verdict speaks of the schema's decisions.
pub(crate) fn check_verdict(schema: &Schema, verdict: &Verdict) -> Result<()> {
    let values = match verdict {
        Verdict::Is(value) | Verdict::Not(value) => std::slice::from_ref(value),
        Verdict::OneOf(values) => values,
    };
    let sound = !values.is_empty() && values.iter().all(|value| value.index() < schema.decisions.size());
    if sound { Ok(()) } else { Err(damaged("a conclusion names a decision that does not exist")) }
}
