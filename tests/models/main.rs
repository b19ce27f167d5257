//! Classifiers: fitting, predicting, validating and saving.

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod awkward;
mod eager;
mod lazy;
mod saving;
mod validation;
mod verbs;
mod weighted;

use reducta::learn::{Answers, Details, Model, ModelConfig, ModelKind};
use reducta::table::{Columns, Row};
use reducta::{Control, Table};

const EVERYTHING: Details = Details { probabilities: true, reasons: true };

fn kind(kind: ModelKind) -> ModelConfig {
    ModelConfig { kind, ..ModelConfig::default() }
}

fn fit(table: &Table, config: &ModelConfig) -> Model {
    table.fit(config, &Control::default()).unwrap()
}

fn predict(model: &Model, rows: &Columns) -> Answers {
    model.predict(rows, EVERYTHING, &Control::default()).unwrap()
}

/// The predicted decision of a row, as a number, and whether it is a fallback.
fn answer(answers: &Answers, row: usize) -> (i64, bool) {
    let predictions = answers.predictions();
    (predictions.label(Row::new(row)).unwrap().parse().unwrap(), predictions.fallbacks()[row])
}

/// The least of the most common items.
fn most_common(items: impl IntoIterator<Item = i64>) -> Option<i64> {
    let items: Vec<_> = items.into_iter().collect();
    items.iter().copied().max_by_key(|&item| (items.iter().filter(|&&other| other == item).count(), -item))
}

/// A row's cells and its decision.
type Labelled = (Vec<i64>, i64);

/// The distinct rows of a table, each with the most common decision of its copies.
fn merged(plain: &common::Plain) -> Vec<Labelled> {
    let rows: std::collections::BTreeSet<_> = plain.rows.iter().collect();
    let copies = |row| plain.rows.iter().zip(&plain.decisions).filter(move |(other, _)| *other == row);
    rows.into_iter().map(|row| (row.clone(), most_common(copies(row).map(|(_, set)| set[0])).unwrap())).collect()
}

/// The pairs of rows with different decisions.
fn pairs(rows: &[Labelled]) -> usize {
    rows.iter().map(|a| rows.iter().filter(|b| a.1 < b.1).count()).sum()
}

/// Whether cells meet conditions like `a0 = 1 AND a2 <= 0.5`.
fn meets(cells: &[i64], conditions: &str) -> bool {
    conditions.split(" AND ").filter(|&condition| condition != "TRUE").all(|condition| {
        let [name, op, value] = condition.split(' ').collect::<Vec<_>>()[..] else { panic!("{condition}") };
        let (cell, value) =
            (cells[name[1..].parse::<usize>().unwrap()], value.parse().unwrap_or(common::MISSING as f64));
        match op {
            "=" => cell as f64 == value,
            "!=" => cell as f64 != value,
            "<=" => cell != common::MISSING && cell as f64 <= value,
            _ => cell != common::MISSING && cell as f64 > value,
        }
    })
}

/// One rule of a model, as its table gives it.
#[derive(serde::Deserialize, Debug)]
struct Listed {
    conditions: String,
    decision: String,
    weight: f64,
    matched: usize,
    support: usize,
}

/// The rules of a model, whose figures must be those of the table.
fn listed(model: &Model, plain: &common::Plain) -> Vec<Listed> {
    let rules: Vec<Listed> = serde_json::from_value(serde_json::to_value(model.rules()).unwrap()).unwrap();
    for rule in &rules {
        let matched = plain.rows.iter().zip(&plain.decisions).filter(|(row, _)| meets(row, &rule.conditions));
        let support = matched.clone().filter(|(_, set)| set[0].to_string() == rule.decision).count();
        assert_eq!((rule.matched, rule.support), (matched.count(), support), "{rule:?}");
    }
    rules
}
