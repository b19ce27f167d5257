//! A first look at a table.

use crate::control::{Control, Watch};
use crate::error::Result;
use crate::frame::{Frame, Series};
use crate::table::{Column, Distinct, Field, Kind, Row, Table, Value};

fn type_name(field: &Field, column: &Column) -> &'static str {
    match column.domain().kind() {
        Kind::Whole if field.ordered || field.domain.kind() == Kind::Intervals => "ordered whole numbers",
        Kind::Whole => "whole numbers",
        Kind::Fractional if field.ordered => "numbers",
        _ if field.ordered => "ordered symbols",
        _ => "symbols",
    }
}

impl Table {
    /// A record that describes the table. Rows are compared as most methods see them: after cuts and imputation, and
    /// with a missing cell as a value of its own.
    ///
    /// | Field | Meaning |
    /// |---|---|
    /// | `rows`, `attributes` | the size |
    /// | `distinct_rows` | rows that differ in some attribute |
    /// | `duplicates` | rows that repeat an earlier one, decision and all |
    /// | `conflicts`, `conflicting_rows` | groups of equal rows with different decisions, and the rows in them |
    /// | `consistent`, `gamma` | whether there is no conflict, and the share of rows that are in none |
    /// | `identifiers` | attributes in which most rows have a value of their own, which discerns them and says nothing |
    /// | `columns` | for each attribute: `name`, `type`, `values`, `missing` cells and the first few `examples` |
    /// | `classes` | for each decision: `decision` and `rows` |
    /// | `decision`, `missing`, `cuts` | as in every result |
    pub fn describe(&self, control: &Control) -> Result<Frame> {
        let (schema, decisions, watch) = (self.schema(), self.decisions(), Watch::new(control));
        let distinct = Distinct::of(self.discrete(), &watch)?;
        let (mut different, mut conflicts, mut conflicting_rows, mut labels) = (0, 0, 0, Vec::new());
        for rows in distinct.copies.iter() {
            labels.clear();
            labels.extend(rows.iter().map(|row| decisions.labels[row.index()]));
            labels.sort_unstable();
            labels.dedup();
            different += labels.len();
            if labels.len() > 1 {
                (conflicts, conflicting_rows) = (conflicts + 1, conflicting_rows + rows.len());
            }
        }

        let columns: Vec<&Column> = schema.names().filter_map(|name| self.columns().get(name)).collect();
        let count_missing = |(): &mut (), index: usize| {
            let (codes, domain) = (&columns[index].codes, columns[index].domain());
            Ok(domain.missing().map_or(0, |missing| codes.counts(domain.size())[missing.index()]))
        };
        let missing = watch.map(columns.len(), columns.len() * self.rows() / 4, || (), count_missing)?;
        let identifiers = columns.iter().filter(|column| column.is_identifier());
        let examples = columns
            .iter()
            .map(|column| Value::all(column.domain().known().min(5)).filter_map(|v| column.domain().label(v)));
        let by_column = Frame::table()
            .with("name", Series::texts(schema.names().map(Some)))
            .with("type", Series::texts(schema.fields.iter().zip(&columns).map(|(f, c)| Some(type_name(f, c)))))
            .with("values", Series::sizes(columns.iter().map(|column| column.domain().known())))
            .with("missing", Series::sizes(missing.iter().copied()))
            .with("examples", Series::lists(examples));
        let classes = Frame::table()
            .with(
                "decision",
                Series::texts(Value::all(schema.decisions.size()).map(|value| schema.decisions.label(value))),
            )
            .with("rows", Series::sizes(decisions.counts(schema.decisions.size(), Row::all(self.rows()))));
        Ok(Frame::record()
            .with("rows", self.rows())
            .with("attributes", columns.len())
            .with("distinct_rows", distinct.len())
            .with("duplicates", self.rows() - different)
            .with("conflicts", conflicts)
            .with("conflicting_rows", conflicting_rows)
            .with("consistent", conflicts == 0)
            .with("gamma", (self.rows() - conflicting_rows) as f64 / self.rows() as f64)
            .with("identifiers", Series::lists([identifiers.map(|column| column.name())]))
            .with("columns", by_column)
            .with("classes", classes)
            .and(schema.record()))
    }
}
