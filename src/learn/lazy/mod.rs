//! Lazy classifiers, which keep the rows and build only what one new row needs. None makes a table of pairs.

mod paths;
mod votes;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::answers::{Form, Sheet};
use super::{Answers, ModelConfig, ModelKind};
use crate::control::{Watch, try_vec};
use crate::cover::Family;
use crate::error::Result;
use crate::reducts::{Notion, TestConfig};
use crate::table::saved::damaged;
use crate::table::{Attribute, Coded, Codes, Columns, Matched, Row, Schema, Table, Value};
use crate::trees::{Subject, TreeConfig};

/// The distinct rows of a table, each with the most common decision of its copies, in the order of those decisions.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub coded: Coded,
    decisions: Vec<Value>,
    /// The row of the table that each stands for.
    origins: Vec<Row>,
    /// How many rows of the table each stands for.
    copies: Vec<u32>,
    /// Their minimal clauses, if the model needs them.
    clauses: Vec<Vec<Attribute>>,
}

/// A [`Memory`] without its schema.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedMemory {
    columns: Vec<Vec<u32>>,
    decisions: Vec<Value>,
    origins: Vec<Row>,
    copies: Vec<u32>,
    clauses: Vec<Vec<Attribute>>,
}

/// New rows, in the values of a [`Memory`].
struct Queries(Vec<Matched>);

impl Queries {
    /// `None` for a value that the table does not have.
    fn value(&self, row: usize, attribute: Attribute) -> Option<Value> {
        self.0[attribute.index()].cell(Row::new(row)).value
    }
}

impl Memory {
    pub fn of(table: &Table, with_clauses: bool, watch: &Watch) -> Result<Self> {
        let Subject { distinct, goal, .. } = Subject::new(table, table.discrete(), &TreeConfig::default(), watch)?;
        let decision = |row: Row| table.decisions_of(row)[0];
        let typical = |(row, copies): (Row, &[Row])| {
            let verdict = &goal.verdicts[goal.answers(row)[0] as usize];
            (
                copies.iter().copied().find(|&copy| verdict.admits(decision(copy))).unwrap_or(copies[0]),
                copies.len() as u32,
            )
        };
        let mut kept = try_vec(Row::all(distinct.len()).zip(distinct.copies.iter()).map(typical))?;
        kept.sort_by_key(|&(row, _)| decision(row));
        let (origins, copies) = (try_vec(kept.iter().map(|each| each.0))?, try_vec(kept.iter().map(|each| each.1))?);
        let mut clauses = Vec::new();
        if with_clauses {
            let test = TestConfig { notion: Some(Notion::AllPairs), ..TestConfig::default() };
            let found = table.part(&origins, watch)?.clauses(&test, &watch.rest())?;
            clauses.extend(found.iter().map(|clause| clause.attributes().collect()));
        }
        let (coded, decisions) =
            (table.discrete().gather(&origins, watch)?, try_vec(origins.iter().map(|&row| decision(row)))?);
        Ok(Self { coded, decisions, origins, copies, clauses })
    }

    pub fn saved(&self) -> SavedMemory {
        let column = |attribute| Row::all(self.coded.rows).map(|row| self.coded[attribute].get(row).0).collect();
        let (decisions, origins, clauses) = (self.decisions.clone(), self.origins.clone(), self.clauses.clone());
        SavedMemory {
            columns: self.coded.attributes().map(column).collect(),
            decisions,
            origins,
            copies: self.copies.clone(),
            clauses,
        }
    }

    pub fn predict(&self, config: &ModelConfig, columns: &Columns, form: Form, watch: &Watch) -> Result<Answers> {
        watch.phase("predicting");
        let (schema, rows, _lease) = (&self.coded.schema, columns.rows(), form.lease(columns.rows(), watch)?);
        let queries =
            Queries(schema.attributes().map(|each| Matched::new(schema, each, columns, watch)).collect::<Result<_>>()?);
        let mut clauses = Family::new(self.coded.width());
        self.clauses.iter().try_for_each(|clause| clauses.push(clause.iter().map(|attribute| attribute.index())))?;
        let index = clauses.absorb(usize::MAX, watch)?;
        let by_path = matches!(config.kind, ModelKind::LazyTree | ModelKind::LazyRule);
        // Rows share the start of their paths, so those go in large blocks.
        let size = if by_path { rows.div_ceil(watch.threads()).max(1) } else { 16 };
        let (block, mut sheet) = (|index: usize| index * size..rows.min((index + 1) * size), Sheet::new(form, rows)?);
        let judge = |(): &mut (), at: usize| match config.kind {
            kind if by_path => paths::follow(self, &queries, block(at), kind == ModelKind::LazyTree, form, watch),
            _ => votes::Poll { memory: self, config, clauses: &clauses, index: &index, watch }.take(
                &queries,
                block(at),
                form,
            ),
        };
        let work =
            rows.saturating_mul(self.coded.rows).saturating_mul(if by_path { 1 } else { 10 + self.coded.width() });
        watch.for_each(
            rows.div_ceil(size),
            work,
            || (),
            judge,
            |at, part| {
                sheet.paste(block(at).start, part);
                Ok(())
            },
        )?;
        Ok(sheet.finish(schema))
    }
}

impl SavedMemory {
    /// Checks the rows against a schema.
    pub fn load(self, schema: Arc<Schema>) -> Result<Memory> {
        let Self { columns, decisions, origins, copies, clauses } = self;
        let (rows, sizes) = (decisions.len(), schema.fields.iter().map(|field| field.domain.size()));
        let fits =
            |(cells, size): (&Vec<u32>, usize)| cells.len() == rows && cells.iter().all(|&cell| (cell as usize) < size);
        let sound = (columns.len(), origins.len(), copies.len()) == (schema.fields.len(), rows, rows)
            && columns.iter().zip(sizes.clone()).all(fits)
            && decisions.is_sorted()
            && decisions.last().is_some_and(|last| last.index() < schema.decisions.size())
            && clauses.iter().all(|clause| !clause.is_empty() && schema.check(clause).is_ok());
        if !sound {
            return Err(damaged("its rows do not fit its attributes and decisions"));
        }
        let codes = |(cells, size): (Vec<u32>, usize)| {
            Codes::collect(size, cells.iter().map(|&cell| cell as usize)).map(Arc::new)
        };
        let codes = columns.into_iter().zip(sizes).map(codes).collect::<std::result::Result<_, _>>()?;
        Ok(Memory { coded: Coded { schema, codes, rows }, decisions, origins, copies, clauses })
    }
}
