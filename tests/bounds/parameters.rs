//! The parameters against their definitions, and the inequalities between them.

use std::assert_matches;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use reducta::Control;
use reducta::bounds::Quantity::{self, *};
use reducta::bounds::{Bounds, BoundsConfig};
use reducta::choice::Choice;
use reducta::control::Stop;
use reducta::fraction::Fraction;
use reducta::table::{Conflicts, Missing, TableConfig};

use crate::common::{Plain, controls};
use crate::oracle::Oracle;
use crate::{EXAMPLE, case, fraction};

const CHAIN: [Quantity; 4] = [RuleLength, TupleLength, Depth, ReductLength];

fn exact(bounds: &Bounds, quantity: Quantity) -> usize {
    bounds.get(quantity).unwrap().value().unwrap()
}

fn approximate(bounds: &Bounds, quantity: Quantity) -> usize {
    bounds.approximate(quantity).unwrap().value().unwrap()
}

#[test]
fn the_worked_example_has_its_known_parameters() {
    let config = BoundsConfig { alpha: fraction(1, 4), ..BoundsConfig::default() };
    let bounds = Plain::parse(EXAMPLE).table().bounds(&config, &Control::default()).unwrap();
    assert_eq!((bounds.rows, bounds.decisions, bounds.pairs, bounds.lacking), (5, 3, Some(8), 4));
    assert_eq!(CHAIN.map(|quantity| exact(&bounds, quantity)), [2; 4]);
    assert_eq!((exact(&bounds, GreedyTest), approximate(&bounds, Depth)), (2, 1));
}

#[test]
fn three_sets_that_meet_in_pairs_are_one_boundary_subtable() {
    let bounds =
        Plain::parse("00:12 01:13 10:23").table().bounds(&BoundsConfig::default(), &Control::default()).unwrap();
    assert_eq!((bounds.pairs, &bounds.boundaries, exact(&bounds, Representatives)), (None, &Some(1u8.into()), 2));
}

#[test]
fn a_tuple_that_is_no_row_may_need_more_conditions_than_any_row() {
    let table = Plain::parse("1000:1 0100:2 0010:3 0001:4").table();
    let bounds = table.bounds(&BoundsConfig::default(), &Control::default()).unwrap();
    assert_eq!(CHAIN.map(|quantity| exact(&bounds, quantity)), [1, 3, 3, 3]);
}

/// Checks every figure and every inequality, and returns L, M, h and R.
fn check(plain: &Plain, config: &BoundsConfig, control: &Control) -> [usize; 4] {
    let bounds = plain.table().bounds(config, control).unwrap();
    let oracle = Oracle::new(plain, config.conflicts.unwrap(), Fraction::ZERO);
    let (decisions, parameters) = (oracle.decisions(), oracle.parameters());
    let lacking = decisions.iter().map(|&d| oracle.lacking(d).count_ones() as usize).max().unwrap();
    let pairs = oracle.answers.iter().all(|set| set.len() == 1).then(|| oracle.pairs(oracle.all()));
    assert_eq!(
        (bounds.rows, bounds.values, bounds.decisions, bounds.lacking, bounds.pairs, bounds.ending.stop),
        (oracle.rows.len(), oracle.most_values(), decisions.len(), lacking, pairs, None),
        "{plain:?}"
    );
    assert_eq!(bounds.boundaries, Some(oracle.boundaries(0, 0).into()), "{plain:?}");
    assert_eq!(exact(&bounds, Representatives), oracle.representatives(), "{plain:?}");
    assert_eq!(CHAIN.map(|quantity| exact(&bounds, quantity)), parameters, "{plain:?}");
    if config.alpha > Fraction::ZERO {
        let expected = Oracle::new(plain, config.conflicts.unwrap(), config.alpha).parameters();
        assert_eq!(CHAIN.map(|quantity| approximate(&bounds, quantity)), expected, "{plain:?} {config:?}");
    }
    let mut values = BTreeMap::new();
    for &quantity in Quantity::ALL {
        values.insert(quantity.name().to_owned(), exact(&bounds, quantity));
        values
            .extend(bounds.approximate(quantity).map(|at| (format!("{}_alpha", quantity.name()), at.value().unwrap())));
    }
    let inequalities = bounds.inequalities();
    assert!(inequalities.len() >= 22);
    for one in inequalities {
        let room = one.bound - values[&one.quantity()] as f64;
        assert!(if one.is_upper { room > -1e-9 } else { room < 1e-9 }, "{one:?} {plain:?} {config:?}");
    }
    parameters
}

#[test]
fn every_parameter_is_as_defined_and_every_inequality_holds() {
    for seed in 0..360 {
        let (plain, config) = case(seed);
        check(&plain, &config, &controls()[(seed / 4 % 2) as usize]);
    }
}

#[test]
fn the_search_for_m_is_right_where_l_and_h_do_not_settle_it() {
    let (mut above, mut below) = (0, 0);
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut plain = Plain::random(&mut rng, 10 + seed as usize % 12, 6, 2, 2 + seed as i64 % 9);
        if seed % 2 == 0 {
            // Each sparse row is soon told from the others, but a tuple of zeros is not.
            plain.rows =
                (0..7).map(|row| (0..6).map(|a| i64::from(a == row % 6 || rng.u8(..7) == 0)).collect()).collect();
            plain.decisions = (0..7).map(|row| vec![row]).collect();
        }
        let config = BoundsConfig { conflicts: Some(Conflicts::MostCommon), alpha: fraction(seed % 3, 50) };
        let [l, m, h, _] = check(&plain, &config, &Control::default());
        (above, below) = (above + usize::from(l < m), below + usize::from(m < h));
    }
    assert!(above > 5 && below > 5, "{above} {below}");
}

fn hard() -> Plain {
    Plain::random(&mut fastrand::Rng::with_seed(1), 300, 120, 2, 2)
}

#[test]
fn a_time_limit_leaves_intervals_and_is_shared() {
    let control = Control { time_limit: Some(Duration::from_secs(2)), threads: 1, ..Control::default() };
    let bounds = hard().table().bounds(&BoundsConfig::default(), &control).unwrap();
    assert_eq!(bounds.ending.stop, Some(Stop::Time));
    let chain = CHAIN.map(|quantity| bounds.get(quantity).unwrap());
    assert!(chain.iter().all(|interval| 1 <= interval.lower && interval.lower <= interval.upper));
    assert!(chain.is_sorted_by_key(|interval| interval.lower) && chain.is_sorted_by_key(|interval| interval.upper));
    assert_eq!(chain[3].value(), None);
    assert!(bounds.get(GreedyReduct).is_none_or(|greedy| chain[3].upper <= greedy.upper));
}

#[test]
fn whatever_a_limit_cuts_short_the_intervals_hold_the_truth() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(3), 60, 11, 2, 3);
    let (table, config) = (plain.table(), BoundsConfig { alpha: fraction(1, 100), ..BoundsConfig::default() });
    let whole = table.bounds(&config, &Control::default()).unwrap();
    let by_time =
        (6..16).map(|power| Control { time_limit: Some(Duration::from_micros(1 << power)), ..Control::default() });
    let by_memory = (6..18).map(|power| Control { memory_limit: Some(1 << power), ..Control::default() });
    let mut partial = 0;
    for bounds in by_time.chain(by_memory).filter_map(|control| table.bounds(&config, &control).ok()) {
        partial += usize::from(bounds.ending.stop.is_some());
        for get in [Bounds::get, Bounds::approximate] {
            for (part, truth) in Quantity::ALL.iter().filter_map(|&one| get(&bounds, one).zip(get(&whole, one))) {
                assert!(part.lower <= truth.lower && truth.upper <= part.upper, "{part:?} {truth:?}");
                assert!(bounds.ending.stop.is_some() || part == truth);
            }
        }
    }
    assert!(partial > 0);
}

#[test]
fn a_progress_callback_stops_every_step() {
    let control = Control { progress: Some(Arc::new(|_| ControlFlow::Break(()))), ..Control::default() };
    match hard().table().bounds(&BoundsConfig::default(), &control) {
        Ok(bounds) => assert_eq!(bounds.ending.stop, Some(Stop::Cancelled)),
        Err(error) => assert_matches!(error, reducta::Error::Stopped(Stop::Cancelled)),
    }
}

#[test]
fn settings_without_a_meaning_are_refused() {
    let refusal = |table: reducta::Table, alpha| {
        table.bounds(&BoundsConfig { alpha, conflicts: None }, &Control::default()).unwrap_err().to_string()
    };
    let any = TableConfig { missing: Missing::Any, ..TableConfig::default() };
    assert!(refusal(Plain::parse("0:12 1:3").table(), fraction(1, 2)).contains("one right answer"));
    assert!(refusal(Plain::parse(EXAMPLE).table(), Fraction::ONE).contains("less than 1"));
    assert!(refusal(Plain::parse("?:1 1:2").table_with(&any), Fraction::ZERO).contains("`missing`"));
}
