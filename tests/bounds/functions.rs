//! Characteristic functions and canonical forms.

use reducta::Control;
use reducta::bounds::{Characteristic, CharacteristicConfig};
use reducta::fraction::Fraction;
use reducta::reducts::{Notion, TestConfig};
use reducta::render::{Format, Render};
use reducta::table::{Attribute, Conflicts, Row};

use crate::common::Plain;
use crate::oracle::Oracle;
use crate::{EXAMPLE, case, fraction, mask, members};

fn check(function: &Characteristic, width: usize, truth: impl Fn(usize) -> bool) {
    let (control, truth) = (Control::default(), (0..1 << width).map(truth).collect::<Vec<_>>());
    let extreme = |value: bool| -> Vec<usize> {
        let neighbours =
            |set: usize| (0..width).filter(move |a| (set >> a & 1 == 1) == value).map(move |a| set ^ 1 << a);
        (0..1 << width)
            .filter(|&set| truth[set] == value && neighbours(set).all(|other| truth[other] != value))
            .collect()
    };
    let form = function.canonical_form().unwrap();
    for (set, &expected) in truth.iter().enumerate() {
        let set: Vec<_> = members(set).map(Attribute::new).collect();
        assert_eq!(function.evaluate(&set).unwrap(), expected);
        assert_eq!(form.check(&set, &TestConfig::default(), &control).unwrap().is_test, expected);
    }
    let units = function.lower_units(&control).unwrap();
    let mut units: Vec<_> = units.iter().map(|set| mask(set.attributes().map(Attribute::index))).collect();
    let mut zeros: Vec<_> = function.upper_zeros().map(|set| mask(set.into_iter().map(Attribute::index))).collect();
    units.sort_unstable();
    zeros.sort_unstable();
    assert_eq!(form.rows(), zeros.len() + 1);
    assert_eq!((units, zeros), (extreme(true), extreme(false)));
    let again = form.characteristic(&CharacteristicConfig::default(), &control).unwrap();
    assert_eq!(again.canonical_frame().unwrap(), function.canonical_frame().unwrap());
}

#[test]
fn the_function_of_a_table_is_true_of_its_tests() {
    for seed in 0..150 {
        let (plain, settings) = case(seed);
        let many = settings.conflicts == Some(Conflicts::ManyValued);
        let (notion, conflicts) = if many {
            (Notion::ManyValued, Conflicts::ManyValued)
        } else {
            (Notion::GeneralizedDecision, Conflicts::Generalized)
        };
        let test = TestConfig { notion: Some(notion), alpha: settings.alpha, ..TestConfig::default() };
        let function =
            plain.table().characteristic(&CharacteristicConfig { test, ..Default::default() }, &Control::default());
        let oracle = Oracle::new(&plain, conflicts, settings.alpha);
        check(&function.unwrap(), plain.width, |set| oracle.is_test(set));
    }
}

#[test]
fn the_function_of_a_row_is_true_of_its_rules() {
    for seed in (0..200).filter(|seed| seed % 4 != 1) {
        let (plain, settings) = case(seed);
        let (oracle, row) =
            (Oracle::new(&plain, settings.conflicts.unwrap(), Fraction::ZERO), seed as usize % plain.rows.len());
        let alpha = fraction(seed / 4 % 2, 4);
        for &decision in &oracle.answers[oracle.rows.iter().position(|known| *known == plain.rows[row]).unwrap()] {
            let config = CharacteristicConfig {
                test: TestConfig { alpha, partial: true, ..TestConfig::default() },
                row: Some(Row::new(row)),
                conclusion: Some(decision.to_string()),
                conflicts: settings.conflicts,
            };
            let wrong =
                |set| u64::from((oracle.agreeing(&plain.rows[row], set) & oracle.lacking(decision)).count_ones());
            let function = plain.table().characteristic(&config, &Control::default()).unwrap();
            check(&function, plain.width, |set| wrong(set) <= alpha.of(wrong(0)));
        }
    }
}

#[test]
fn the_canonical_form_of_the_worked_example_has_its_two_clauses() {
    let function = Plain::parse(EXAMPLE).table().characteristic(&Default::default(), &Control::default()).unwrap();
    assert_eq!(
        function.canonical_frame().unwrap().render(Format::Csv).unwrap(),
        "a0,a1,a2,d\n0,0,0,1\n0,1,0,2\n0,0,1,2\n"
    );
    assert!(function.evaluate(&[Attribute(3)]).is_err());
}

#[test]
fn a_row_and_its_conclusion_must_be_clear() {
    let table = Plain::parse("0:12 1:3").table();
    for (row, conclusion, words) in [
        (Some(0), None, "name one"),
        (Some(0), Some("3"), "not right"),
        (Some(2), None, "no `row` 3"),
        (None, Some("1"), "of a `row`"),
    ] {
        let config =
            CharacteristicConfig { row: row.map(Row), conclusion: conclusion.map(str::to_owned), ..Default::default() };
        assert!(table.characteristic(&config, &Control::default()).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_stop_hands_over_only_so_many_lower_units() {
    let cells: Vec<_> = (0..20).flat_map(|clause| (0..40).map(move |a| a / 2 == clause)).collect();
    let names: Vec<_> = (0..40).map(|a| format!("a{a}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let table = reducta::Table::from_discernibility_matrix(&names, &cells).unwrap();
    let control = Control { memory_limit: Some(50 << 20), ..Control::default() };
    let (frame, ending) = table.extreme_points(&CharacteristicConfig::default(), &control).unwrap();
    let Some(reducta::frame::Series::Frames(units)) = frame.column("lower_units") else { panic!("{frame:?}") };
    assert_eq!((ending.stop, units[0].rows()), (Some(reducta::control::Stop::Memory), 250_000));
}
