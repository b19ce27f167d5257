//! Limits, and settings that do not go together.

use std::assert_matches;
use std::time::Duration;

use reducta::Control;
use reducta::control::{CancelToken, Stop};
use reducta::fraction::Fraction;
use reducta::rules::{Certainty, Cost, Method, RulesConfig};
use reducta::table::{Attribute, Row};

use crate::common::Plain;
use crate::oracle::check_figures;
use crate::{by, find, refusal};

/// A table whose rows have more irreducible rules than could ever be listed.
fn endless() -> Plain {
    Plain::random(&mut fastrand::Rng::with_seed(1), 400, 200, 2, 2)
}

#[test]
fn a_count_limit_gives_that_many_true_rules_and_says_so() {
    let (plain, config) = (endless(), RulesConfig { max_count: Some(10), ..by(Method::Irreducible) });
    let rules = plain.table().rules(&config, &Control::default()).unwrap();
    assert_eq!((rules.len(), rules.ending().stop), (10, Some(Stop::Count)));
    assert!(rules.iter().all(|rule| rule.certain));
    check_figures(&plain, &rules);
    let exactly = RulesConfig { max_count: Some(2), ..config };
    assert_eq!(find(&Plain::parse("0:0 1:1").table(), &exactly).len(), 2);
}

#[test]
fn a_time_limit_ends_an_endless_search_with_true_rules() {
    let (table, control) =
        (endless().table(), Control { time_limit: Some(Duration::from_millis(300)), ..Control::default() });
    let counting = RulesConfig { cost: Some(Cost::Coverage), count: true, ..by(Method::Optimal) };
    for config in [by(Method::Irreducible), counting] {
        let rules = table.rules(&config, &control).unwrap();
        assert!(rules.ending().stop == Some(Stop::Time) && rules.iter().all(|rule| rule.certain));
    }
}

#[test]
fn a_memory_limit_keeps_what_fits() {
    let control = Control { memory_limit: Some(1 << 20), ..Control::default() };
    let rules = endless().table().rules(&by(Method::Irreducible), &control).unwrap();
    assert!(rules.ending().stop == Some(Stop::Memory) && !rules.is_empty());
}

#[test]
fn a_cancelled_call_never_passes_for_a_complete_one() {
    let (table, token) = (endless().table(), CancelToken::default());
    token.cancel();
    for method in [Method::Covering, Method::Greedy, Method::Tree] {
        match table.rules(&by(method), &Control { cancel: Some(token.clone()), ..Control::default() }) {
            Ok(rules) => assert_eq!(rules.ending().stop, Some(Stop::Cancelled)),
            Err(error) => assert_matches!(error, reducta::Error::Stopped(Stop::Cancelled)),
        }
    }
}

#[test]
fn settings_with_no_meaning_are_refused_by_name() {
    let (table, half) = (Plain::parse("0:01 1:1").table(), Fraction::new(1, 2).unwrap());
    let cases = [
        (RulesConfig { row: Some(Row(0)), ..by(Method::Covering) }, "set `method` to `greedy`"),
        (RulesConfig { row: Some(Row(2)), ..by(Method::Greedy) }, "no `row` 3"),
        (RulesConfig { alpha: half, ..by(Method::Greedy) }, "`alpha` needs one right answer"),
        (RulesConfig { partial: half, ..by(Method::Greedy) }, "`partial` needs one right answer"),
        (RulesConfig { alpha: half, partial: half, ..by(Method::Greedy) }, "set one of them"),
        (RulesConfig { alpha: Fraction::ONE, ..by(Method::Greedy) }, "less than 1"),
        (RulesConfig { count: true, ..by(Method::Shortest) }, "`method` = `optimal`"),
        (RulesConfig { certainty: Some(Certainty::Certain), ..by(Method::Greedy) }, "`method` = `covering`"),
        (RulesConfig { attributes: Some(vec![Attribute(1)]), ..by(Method::Reduct) }, "no attribute 1"),
        (by(Method::Reduct), "`attributes` go together"),
    ];
    for (config, words) in cases {
        let message = refusal(&table, config);
        assert!(message.contains(words), "{message}");
    }
}
