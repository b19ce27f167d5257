//! A search that is cut short says so, and what it returns is true.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use reducta::control::{CancelToken, Stop};
use reducta::reducts::{Method, Reducts, ReductsConfig, TestConfig};
use reducta::{Control, Table};

use crate::common::Plain;
use crate::config;

/// Its exact searches would take years.
fn hard() -> Table {
    Plain::random(&mut fastrand::Rng::with_seed(1), 300, 200, 2, 2).table()
}

fn assert_true_but_partial(table: &Table, found: &Reducts, stop: Stop) {
    assert_eq!(found.ending().stop, Some(stop));
    for reduct in found.iter().take(3) {
        let attributes: Vec<_> = reduct.attributes().collect();
        assert!(table.check(&attributes, &TestConfig::default(), &Control::default()).unwrap().is_reduct());
        assert!(found.lower_bound().unwrap() <= attributes.len());
    }
}

#[test]
fn a_time_limit_gives_what_was_found() {
    let table = hard();
    for method in [Method::All, Method::Shortest, Method::AllShortest] {
        for max_clauses in [None, Some(100)] {
            let control = Control { time_limit: Some(Duration::from_millis(100)), ..Control::default() };
            let found = table.reducts(&ReductsConfig { max_clauses, ..config(method) }, &control).unwrap();
            assert_true_but_partial(&table, &found, Stop::Time);
        }
    }
}

#[test]
fn a_stopped_search_for_the_shortest_gives_the_best_known_reduct_and_a_bound() {
    let table = hard();
    let progress = |progress: &reducta::control::Progress| {
        if progress.lower_bound >= Some(4.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let found =
        table.reducts(&config(Method::Shortest), &Control { progress: Some(Arc::new(progress)), ..Control::default() });
    let found = found.unwrap();
    assert_true_but_partial(&table, &found, Stop::Cancelled);
    assert!(found.len() == 1 && found.lower_bound() >= Some(4));
}

#[test]
fn a_count_limit_is_partial_only_if_there_are_more() {
    let (table, control) = (hard(), Control::default());
    for max_clauses in [None, Some(100)] {
        let found = table
            .reducts(&ReductsConfig { max_count: Some(50), max_clauses, ..config(Method::All) }, &control)
            .unwrap();
        assert_eq!(found.len(), 50);
        assert_true_but_partial(&table, &found, Stop::Count);
    }
    let two = Plain::parse("00:0 11:1").table();
    let found = two.reducts(&ReductsConfig { max_count: Some(2), ..config(Method::All) }, &control).unwrap();
    assert_eq!((found.len(), found.ending().stop), (2, None));
}

#[test]
fn a_memory_limit_gives_what_fits() {
    let table = Plain::random(&mut fastrand::Rng::with_seed(1), 40, 100, 2, 2).table();
    let found =
        table.reducts(&config(Method::All), &Control { memory_limit: Some(4 << 20), ..Control::default() }).unwrap();
    assert!((1000..1 << 20).contains(&found.len()));
    assert_true_but_partial(&table, &found, Stop::Memory);
}

#[test]
fn a_token_or_a_callback_cancels() {
    let (table, token) = (hard(), CancelToken::default());
    let control = Control { cancel: Some(token.clone()), ..Control::default() };
    let mut seen = 0;
    let stopped = table.stream_reducts(&config(Method::All), &control, |_| {
        seen += 1;
        if seen == 7 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((stopped.unwrap().ending().stop, seen), (Some(Stop::Cancelled), 7));
    let cancelled = table.stream_reducts(&config(Method::All), &control, |_| {
        token.cancel();
        ControlFlow::Continue(())
    });
    assert_eq!(cancelled.unwrap().ending().stop, Some(Stop::Cancelled));
    assert_eq!(table.core(&TestConfig::default(), &control).unwrap().ending().stop, Some(Stop::Cancelled));
}
