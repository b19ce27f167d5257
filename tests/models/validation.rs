//! Validation against fitting each fold by hand.

use std::collections::BTreeMap;

use reducta::choice::Choice;
use reducta::learn::{ModelConfig, ModelKind, Partitioning};
use reducta::table::{Column, Columns, Missing, Row, TableConfig};
use reducta::{Control, Table};

use crate::common::Plain;
use crate::{answer, fit, kind, predict};

/// A table with measurements and gaps, so that cuts and imputed values depend on the rows, and with one lone class.
fn columns(seed: u64) -> (Columns, Vec<i64>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let classes: Vec<_> = (0..70).map(|row| if row == 0 { 0 } else { rng.i64(1..4) }).collect();
    let mut measure = |name| {
        let cells: Vec<_> = classes
            .iter()
            .map(|&class| if rng.u8(..8) == 0 { f64::NAN } else { class as f64 + 2.0 * rng.f64() })
            .collect();
        Column::from_doubles(name, cells.into_iter()).unwrap()
    };
    let decision = Column::from_integers("d", classes.iter().copied().map(Some)).unwrap();
    (Columns::new([measure("x"), measure("y"), decision]).unwrap(), classes)
}

#[test]
fn each_fold_is_a_model_of_the_other_rows_alone() {
    let (roles, control) = (TableConfig { missing: Missing::Impute, ..TableConfig::default() }, Control::default());
    for (&each, seed) in ModelKind::ALL.iter().zip(0..) {
        let ((columns, classes), config) = (columns(seed), ModelConfig { seed, ..kind(each) });
        let table = Table::new(columns.clone(), &roles, &control).unwrap();
        let found = table.validate(&config, Partitioning::Folds(4), &control).unwrap();
        let (mut confusion, mut covered, mut size) = (BTreeMap::new(), 0, 0);
        for fold in 0..4 {
            let (test, train): (Vec<_>, Vec<_>) = Row::all(70).partition(|&row| found.tested(row).unwrap().0 == fold);
            let model = fit(&Table::new(columns.select(&train).unwrap(), &roles, &control).unwrap(), &config);
            let answers = predict(&model, &columns.select(&test).unwrap());
            for (place, row) in test.iter().enumerate() {
                *confusion.entry((classes[row.index()], answer(&answers, place).0)).or_insert(0) += 1;
                covered += usize::from(!answer(&answers, place).1);
            }
            size += model.size();
            for class in 0..4 {
                let [tested, all] = [&test, &[test.clone(), train.clone()].concat()]
                    .map(|rows| rows.iter().filter(|row| classes[row.index()] == class).count());
                assert!((all / 4..=all.div_ceil(4)).contains(&tested));
            }
        }
        let cells = found.confusion().map(|(actual, predicted, rows)| ((actual.0.into(), predicted.0.into()), rows));
        assert_eq!(cells.collect::<BTreeMap<_, _>>(), confusion, "{each:?}");
        let right = |class: i64| confusion.get(&(class, class)).map_or(0.0, |&rows| rows as f64);
        let recall = |class: i64| right(class) / classes.iter().filter(|&&other| other == class).count() as f64;
        let figures = [
            (0..4).map(right).sum::<f64>() / 70.0,
            (0..4).map(recall).sum::<f64>() / 4.0,
            covered as f64 / 70.0,
            size as f64 / 4.0,
        ];
        assert_eq!([found.accuracy(), found.balanced_accuracy(), found.coverage(), found.size()], figures);
    }
}

#[test]
fn a_hold_out_is_one_seeded_fold() {
    let table = Plain::random(&mut fastrand::Rng::with_seed(1), 100, 3, 3, 2).table();
    let tested = |seed| {
        let (config, share) =
            (ModelConfig { seed, ..kind(ModelKind::Neighbours) }, Partitioning::HoldOut("0.3".parse().unwrap()));
        let found = table.validate(&config, share, &Control::default()).unwrap();
        Row::all(100).filter(|&row| found.tested(row).is_some()).collect::<Vec<_>>()
    };
    assert_eq!((tested(1).len(), tested(1) == tested(1), tested(1) == tested(2)), (30, true, false));
}

#[test]
fn folds_that_cannot_be_are_refused() {
    let table = Plain::parse("0:0 1:1 2:1").table();
    let refusal = |how| table.validate(&ModelConfig::default(), how, &Control::default()).unwrap_err().to_string();
    assert!(refusal(Partitioning::Folds(4)).contains("from 2 to the table's 3 rows"));
    assert!(
        ["0.1", "1"].iter().all(|share| refusal(Partitioning::HoldOut(share.parse().unwrap())).contains("`hold-out`"))
    );
}
