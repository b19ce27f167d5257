//! Answers for many rows, which are made in blocks and written from what repeats.

use reducta::learn::ModelKind;
use reducta::render::{Format, Render};
use reducta::table::{Column, Columns, Row};
use reducta::{Control, Table};
use serde_json::{Value, json};

use crate::{EVERYTHING, fit, kind, predict};

#[test]
fn many_rows_get_the_answers_of_single_ones_in_every_form() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut column = |name| Column::from_labels(name, (0..9000).map(|_| random.choice(["a\"", "b\n", "é"]))).unwrap();
    let columns = Columns::new(["p", "q", "r", "s", "d"].map(&mut column)).unwrap();
    let some = |rows: std::ops::Range<usize>| columns.select(&rows.map(Row::new).collect::<Vec<_>>()).unwrap();
    let table = Table::new(some(0..60), &Default::default(), &Control::default()).unwrap();
    for model in [ModelKind::Rules, ModelKind::LazyTree, ModelKind::Neighbours].map(|each| fit(&table, &kind(each))) {
        let on = |threads| model.predict(&columns, EVERYTHING, &Control { threads, ..Control::default() }).unwrap();
        let (answers, frame) = (on(1), on(2).frame());
        assert_eq!(answers.frame(), frame);
        let written: Value = serde_json::from_str(&answers.render(Format::Json).unwrap()).unwrap();
        for (name, series) in frame.columns() {
            assert_eq!(written[name.replace("prediction", "predictions")], json!(series));
        }
        for row in (0..9000).step_by(499) {
            let alone = predict(&model, &some(row..row + 1));
            assert_eq!(written["reason"][row], json!(alone.reason(Row::new(0)).unwrap().collect::<Vec<_>>()));
            assert_eq!(written["probability_é"][row], json!(alone.probabilities(Row::new(0)).unwrap()[2]));
        }
    }
}
