//! Regions and dependencies, against their definitions.

use std::collections::{BTreeMap, BTreeSet};

use reducta::reducts::{Method, Notion, ReductsConfig, TestConfig};
use reducta::regions::{Limits, Region, Regions, RegionsConfig};
use reducta::table::{Column, Columns, Missing, Row, TableConfig, Value};
use reducta::{Control, Table};

use crate::common::Plain;
use crate::{assert_close, assert_refused, attributes, fraction};

pub const EXAMPLE: &str = "00:1 00:1 00:1 01:1 01:0 10:1 10:1 11:0 11:0 20:0 21:0 21:0";

/// The regions of the decision with index 1.
pub fn between(lower: &str, upper: &str) -> RegionsConfig {
    let limits = Limits::Precision { lower: fraction(lower), upper: fraction(upper) };
    RegionsConfig { target: Some(Value(1)), limits, ..RegionsConfig::default() }
}

fn on(table: &Table, set: &[usize], config: &RegionsConfig) -> Regions {
    table.regions(&RegionsConfig { attributes: Some(attributes(set)), ..config.clone() }, &Control::default()).unwrap()
}

/// The elementary sets of some rows.
pub fn split(plain: &Plain, rows: &[usize], set: &[usize]) -> Vec<Vec<usize>> {
    let mut sets = BTreeMap::<Vec<i64>, Vec<usize>>::new();
    rows.iter().for_each(|&row| sets.entry(set.iter().map(|&a| plain.rows[row][a]).collect()).or_default().push(row));
    sets.into_values().collect()
}

/// The probability of a decision among some rows.
pub fn share(plain: &Plain, rows: &[usize], decision: i64) -> f64 {
    rows.iter().filter(|&&row| plain.decisions[row][0] == decision).count() as f64 / rows.len() as f64
}

fn figures(regions: &Regions) -> [f64; 5] {
    let gamma_lu = regions.gamma_lu().unwrap_or(f64::NAN);
    [regions.gamma(), regions.accuracy(), gamma_lu, regions.expected_gain(), regions.lambda()]
}

#[test]
fn twelve_rows_give_the_worked_answers() {
    let (table, config) = (Plain::parse(EXAMPLE).table(), between("1/5", "0.8"));
    let [a, b, both] = [&[0][..], &[1], &[0, 1]].map(|set| on(&table, set, &config));
    let sets: Vec<_> = a.layers()[0].sets().map(|set| (set.target_probability.unwrap(), set.region)).collect();
    assert_eq!(sets, [(0.8, Region::Positive), (0.5, Region::Boundary), (0.0, Region::Negative)]);
    assert_close(figures(&a), [0.25, 0.0, 2.0 / 3.0, 0.25, 0.5]);
    assert_close([on(&table, &[0], &RegionsConfig::default()).accuracy()], [1.0 / 7.0]);
    assert_close([b.gamma_lu().unwrap(), b.lambda()], [1.0, 2.0 / 3.0]);
    assert_close([both.gamma_lu().unwrap(), both.lambda()], [5.0 / 6.0; 2]);
    assert_eq!(lambda_reducts(&table, None), [["a0", "a1"]]);
}

fn lambda_reducts(table: &Table, weights: Option<usize>) -> Vec<Vec<String>> {
    let test = TestConfig { notion: Some(Notion::Lambda), weights, ..TestConfig::default() };
    let found = table.reducts(&ReductsConfig { test, method: Method::All, ..Default::default() }, &Control::default());
    found.unwrap().iter().map(|reduct| reduct.names().map(str::to_owned).collect()).collect()
}

#[test]
fn every_figure_and_region_agrees_with_its_definition() {
    for seed in 0..300 {
        let plain = Plain::small(seed, 40, 4).with_missing(seed, 10);
        let (table, all) = (plain.table(), (0..plain.rows.len()).collect::<Vec<_>>());
        let set: Vec<_> = (0..plain.width).filter(|a| seed >> a & 1 == 1).collect();
        let (sets, decisions) = (split(&plain, &all, &set), BTreeSet::from_iter(plain.decisions.concat()));
        let mean = |d: i64, of: &dyn Fn(f64) -> f64| {
            sets.iter().map(|e| e.len() as f64 / all.len() as f64 * of(share(&plain, e, d))).sum::<f64>()
        };
        let (lower, upper) = (|d| mean(d, &|p| f64::from(p == 1.0)), |d| mean(d, &|p| f64::from(p > 0.0)));
        let prior = |d| share(&plain, &all, d);
        let gain = |d| mean(d, &|p| (p - prior(d)).abs());
        let total = |of: &dyn Fn(i64) -> f64| decisions.iter().map(|&d| of(d)).sum::<f64>();
        let (gamma, egain) = (total(&lower), total(&|d| prior(d) * gain(d)));
        let perfect = 2.0 * total(&|d| prior(d).powi(2) * (1.0 - prior(d)));
        let whole = on(&table, &set, &RegionsConfig::default());
        assert_close(figures(&whole), [gamma, gamma / total(&upper), f64::NAN, egain, egain / perfect]);
        assert_close([whole.probability(Region::Positive)], [gamma]);

        let Some(&d) = decisions.iter().nth(1) else { continue };
        let p = prior(d);
        let bayesian = RegionsConfig { limits: Limits::Bayesian, ..between("0", "1") };
        let models = [
            (between("0", "1"), 0.0, 1.0),
            (between("0.2", "2/3"), 0.2, 2.0 / 3.0),
            (bayesian, p.next_down(), p.next_up()),
        ];
        for (config, l, u) in models.into_iter().filter(|&(_, l, u)| l < p && p < u) {
            let (found, gamma_lu) = (on(&table, &set, &config), mean(d, &|p| f64::from(p <= l || p >= u)));
            let lambda = gain(d) / (2.0 * p * (1.0 - p));
            assert_close(figures(&found), [gamma, lower(d) / upper(d), gamma_lu, gain(d), lambda]);
            let rows = |wanted: &dyn Fn(f64) -> bool| {
                BTreeSet::from_iter(
                    sets.iter().filter(|e| wanted(share(&plain, e, d))).flatten().copied().map(Row::new),
                )
            };
            assert!(found.rows_in(Region::Positive).eq(rows(&|p| p >= u)));
            assert!(found.rows_in(Region::Negative).eq(rows(&|p| p <= l)));
            assert!(found.rows_in(Region::Boundary).eq(rows(&|p| l < p && p < u)));
            assert!(found.upper_approximation().eq(rows(&|p| p > l)));
        }
    }
}

#[test]
fn significance_is_the_loss_without_an_attribute_and_never_negative() {
    for seed in 0..100 {
        let table = Plain::random(&mut fastrand::Rng::with_seed(seed), 30, seed as usize % 7 + 1, 3, 3).table();
        let all: Vec<_> = (0..table.schema().fields.len()).collect();
        let whole = on(&table, &all, &RegionsConfig { significance: true, ..RegionsConfig::default() });
        assert_eq!(whole.significance().unwrap().len(), all.len());
        for (a, loss) in whole.significance().unwrap().iter().enumerate() {
            let rest = on(&table, &[&all[..a], &all[a + 1..]].concat(), &RegionsConfig::default());
            assert_close([loss.gamma, loss.lambda], [whole.gamma() - rest.gamma(), whole.lambda() - rest.lambda()]);
            assert!(loss.gamma >= 0.0 && loss.lambda >= 0.0 && loss.attribute.index() == a);
        }
    }
}

/// The table with a column of weights before the others.
fn weighted(plain: &Plain, weights: &[f64]) -> Table {
    let first = Column::from_doubles("w", weights.iter().copied()).unwrap();
    Table::from_columns([&[first], plain.columns().as_slice()].concat()).unwrap()
}

#[test]
fn weighted_atoms_are_as_good_as_repeated_rows() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = Plain::random(&mut rng, 24, 4, 2, 2);
        let counts: Vec<_> = plain.rows.iter().map(|_| rng.usize(0..5)).collect();
        let repeat =
            |cells: &[Vec<i64>]| cells.iter().zip(&counts).flat_map(|(row, &n)| vec![row.clone(); n]).collect();
        let rows = Plain { rows: repeat(&plain.rows), decisions: repeat(&plain.decisions), ..plain }.table();
        let config = RegionsConfig { limits: Limits::Bayesian, ..between("0", "1") };
        let wanted = rows.regions(&config, &Control::default()).unwrap();
        for divisor in [1.0, rows.rows() as f64, 10.0, 3.0] {
            let atoms = weighted(&plain, &counts.iter().map(|&count| count as f64 / divisor).collect::<Vec<_>>());
            let found = atoms.regions(&RegionsConfig { weights: Some(0), ..config.clone() }, &Control::default());
            assert_close(figures(&found.unwrap()), figures(&wanted));
            assert_eq!(lambda_reducts(&atoms, Some(0)), lambda_reducts(&rows, None));
        }
    }
}

#[test]
fn weights_of_any_size_are_scaled() {
    let (plain, config) = (Plain::parse("0:0 0:1 1:1"), RegionsConfig { weights: Some(0), ..between("0", "1") });
    for unit in [1e-300, std::f64::consts::PI, 1e19, 5e307] {
        let table = weighted(&plain, &[unit, unit, 2.0 * unit]);
        assert_close([table.regions(&config, &Control::default()).unwrap().gamma()], [0.5]);
    }
    assert_refused(weighted(&plain, &[1.0, -1.0, 1.0]).regions(&config, &Control::default()), "row 2, column `w`");
    assert_refused(weighted(&plain, &[1.0, 1.0, f64::NAN]).regions(&config, &Control::default()), "row 3, column `w`");
    assert_refused(weighted(&plain, &[0.0; 3]).regions(&config, &Control::default()), "every weight is 0");
}

#[test]
fn new_rows_match_by_name_and_are_undecided_if_unknown() {
    let regions = on(&Plain::parse(EXAMPLE).table(), &[0], &between("0.2", "0.8"));
    let column = |name| Column::from_labels(name, [Some("2"), Some("0.0"), Some("1"), Some("7"), None]).unwrap();
    let found = regions.classify(&Columns::new([column("x"), column("a0")]).unwrap(), &Control::default()).unwrap();
    let verdicts: Vec<_> = Row::all(5).map(|row| (found.region(row).name(), found.set(row).is_some())).collect();
    let unknown = ("boundary", false);
    assert_eq!(verdicts, [("negative", true), ("positive", true), ("boundary", true), unknown, unknown]);
    assert_refused(regions.classify(&Columns::new([column("x")]).unwrap(), &Control::default()), "no column `a0`");
}

#[test]
fn what_has_no_meaning_is_refused() {
    let (plain, control) = (Plain::parse(EXAMPLE), Control::default());
    for config in [between("0.5", "0.8"), between("0.1", "0.5"), between("0.9", "0.1")] {
        assert_refused(plain.table().regions(&config, &control), "P(1) = 1/2");
    }
    let config = RegionsConfig { target: None, ..between("0.1", "0.9") };
    assert_refused(plain.table().regions(&config, &control), "`target`");
    let config = RegionsConfig { target: Some(Value(0)), ..RegionsConfig::default() };
    assert_refused(Plain::parse("0:1 1:1").table().regions(&config, &control), "nothing to tell apart");
    assert_refused(Plain::parse("0:12 1:1").table().regions(&config, &control), "one decision in each row");
    let any = plain.table_with(&TableConfig { missing: Missing::Any, ..TableConfig::default() });
    assert_refused(any.regions(&config, &control), "`missing` = `any`");
    assert_refused(
        plain.table().core(&TestConfig { target: config.target, ..Default::default() }, &control),
        "`lambda`",
    );
}
