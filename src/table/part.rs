//! Tables made of some rows or attributes of another.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Attribute, Coded, Codes, Decisions, Kind, Row, Table};
use crate::control::{Watch, try_filled, try_vec};
use crate::error::Result;

impl Table {
    /// The given rows under the same schema, so that its cuts, values and decisions keep their numbers.
    pub(crate) fn part(&self, rows: &[Row], watch: &Watch) -> Result<Self> {
        let (discrete, shared) = (self.discrete.gather(rows, watch)?, Arc::ptr_eq(self.schema(), &self.numeric.schema));
        let labels = try_vec(rows.iter().map(|row| self.decisions.labels[row.index()]))?;
        Ok(Self {
            columns: Arc::new(self.columns.select_within(rows, watch)?),
            config: self.config.clone(),
            numeric: if shared { discrete.clone() } else { self.numeric.gather(rows, watch)? },
            discrete,
            decisions: Arc::new(Decisions { labels, sets: self.decisions.sets.clone() }),
        })
    }

    /// The table in which every other attribute is constant, so that these keep their numbers. Only its view with
    /// intervals changes.
    pub(crate) fn confined(&self, attributes: &[Attribute]) -> Result<Self> {
        let constant = Arc::new(Codes::U8(try_filled(0, self.rows())?));
        let mut codes = vec![constant; self.discrete.width()];
        attributes.iter().for_each(|each| codes[each.index()] = self.discrete.codes[each.index()].clone());
        Ok(Self { discrete: Coded { codes: codes.into(), ..self.discrete.clone() }, ..self.clone() })
    }

    /// The table that a model learns from, in which whole numbers are ordered and the attributes `left_out` are
    /// ignored. If it has only some `rows`, then its values, cuts and imputed cells owe nothing to the others.
    pub(crate) fn training(&self, rows: Option<&[Row]>, left_out: &[String], watch: &Watch) -> Result<Cow<'_, Self>> {
        let has_counts = || self.schema().fields.iter().any(|field| field.domain.kind() == Kind::Whole);
        let columns = match rows {
            Some(rows) => Arc::new(self.columns.select_within(rows, watch)?),
            None if left_out.is_empty() && !has_counts() => return Ok(Cow::Borrowed(self)),
            None => self.columns.clone(),
        };
        let mut config = (*self.config).clone();
        config.ignore.extend_from_slice(left_out);
        Self::build(columns, &config, true, watch).map(Cow::Owned)
    }
}
