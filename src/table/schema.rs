//! The names and values of a table without its rows: what a result keeps, so that it outlives the table.

use std::sync::Arc;

use super::{Attribute, Domain, Kind, Missing, Spelling, Value};
use crate::error::{Error, Result, suggestion};
use crate::frame::{Frame, Series};

/// One attribute of a [`Schema`].
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The column's name.
    pub name: String,
    /// Its values.
    pub domain: Arc<Domain>,
    /// Whether methods that know thresholds split it with `<=` and `>`.
    pub ordered: bool,
    /// The value that missing cells are filled with, under [`Missing::Impute`].
    pub fill: Option<Value>,
}

/// The attributes and the decision of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// The condition attributes.
    pub fields: Vec<Field>,
    /// The name of the decision.
    pub decision: String,
    /// The single decisions, in the order that breaks ties.
    pub decisions: Arc<Domain>,
    /// How missing cells are treated.
    pub missing: Missing,
    /// How the labels of the table's file were understood, and so how those of new rows are.
    pub spelling: Spelling,
}

impl std::ops::Index<Attribute> for Schema {
    type Output = Field;

    #[inline]
    fn index(&self, attribute: Attribute) -> &Field {
        &self.fields[attribute.index()]
    }
}

impl Schema {
    /// The condition attributes, in order.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = Attribute> + DoubleEndedIterator + Clone + use<> {
        Attribute::all(self.fields.len())
    }

    /// The names of the condition attributes, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// The attribute of this name.
    pub fn attribute(&self, name: &str) -> Result<Attribute> {
        self.names().position(|known| known == name).map(Attribute::new).ok_or_else(|| {
            Error::Option(format!("there is no condition attribute `{name}`{}", suggestion(name, self.names())))
        })
    }

    /// The attributes of these names, in their order. For many names it is faster than [`attribute`](Self::attribute).
    pub fn named(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Attribute>> {
        let known: foldhash::HashMap<_, _> = self.names().zip(self.attributes()).collect();
        let find = |name: &str| known.get(name).map_or_else(|| self.attribute(name), |&attribute| Ok(attribute));
        names.into_iter().map(|name| find(name.as_ref())).collect()
    }

    /// Checks that a caller's attributes exist.
    pub(crate) fn check(&self, attributes: &[Attribute]) -> Result<()> {
        let count = self.fields.len();
        attributes.iter().find(|attribute| attribute.index() >= count).map_or(Ok(()), |attribute| {
            Err(Error::Argument(format!(
                "there is no attribute {}: the table has {count}, counted from 0",
                attribute.0
            )))
        })
    }

    /// The cuts, as a table of `attribute` and `cut`. An attribute that was left in one piece has a missing cut.
    pub fn cuts(&self) -> Frame {
        let cut = self.fields.iter().filter(|field| field.domain.kind() == Kind::Intervals);
        let (names, cuts): (Vec<_>, Vec<_>) = cut
            .flat_map(|field| {
                let cuts = Some(field.domain.numbers()).filter(|cuts| !cuts.is_empty()).unwrap_or(&[f64::NAN]);
                cuts.iter().map(|&cut| (Some(&field.name), cut))
            })
            .unzip();
        Frame::table().with("attribute", Series::texts(names)).with("cut", Series::Reals(cuts))
    }

    /// Some attributes in order, each once.
    pub(crate) fn among(&self, attributes: impl Iterator<Item = Attribute>) -> Vec<Attribute> {
        let mut given = vec![false; self.fields.len()];
        attributes.for_each(|attribute| given[attribute.index()] = true);
        self.attributes().filter(|attribute| given[attribute.index()]).collect()
    }

    /// A table with the name of each `attribute`.
    pub(crate) fn frame_of(&self, attributes: Vec<Attribute>) -> Frame {
        Frame::table().with("attribute", Series::texts(attributes.into_iter().map(|each| Some(&self[each].name))))
    }

    /// The fields that every result reports about its table: `decision`, `missing` and `cuts`.
    pub fn record(&self) -> Frame {
        Frame::record()
            .with("decision", self.decision.as_str())
            .with("missing", self.missing.name())
            .with("cuts", self.cuts())
    }
}
