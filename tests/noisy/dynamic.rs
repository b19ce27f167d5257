//! Dynamic reducts and cores, against the static ones of copied subtables.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use reducta::choice::Choice;
use reducta::control::{Progress, Stop};
use reducta::reducts::dynamic::{Dynamic, DynamicConfig, Sampling, Stable, Subtables};
use reducta::reducts::{Method, Notion, ReductsConfig, TestConfig};
use reducta::rules::{self, Rules, RulesConfig};
use reducta::table::{Attribute, Missing, Row, TableConfig};
use reducta::{Control, Table};

use crate::common::{Plain, controls};
use crate::{assert_close, assert_refused, attributes, fraction};

type Sets = BTreeSet<Vec<Attribute>>;

fn sets<'a>(stable: impl Iterator<Item = Stable<'a>>) -> Sets {
    stable.map(|stable| stable.reduct.attributes().collect()).collect()
}

fn given(lists: &[&[u32]]) -> Subtables {
    Subtables::Given(lists.iter().map(|rows| rows.iter().map(|row| Row(row - 1)).collect()).collect())
}

fn drawn(samples: usize, seed: u64) -> Subtables {
    let sizes = ["0.9", "0.6"].map(fraction).into();
    Subtables::Drawn(Sampling { samples, sizes, stratified: seed.is_multiple_of(2), seed })
}

fn config(subtables: &Subtables, lambda: &str) -> DynamicConfig {
    DynamicConfig { subtables: subtables.clone(), lambda: fraction(lambda), ..DynamicConfig::default() }
}

fn find(table: &Table, subtables: &Subtables, lambda: &str) -> Dynamic {
    table.dynamic(&config(subtables, lambda), &Control::default()).unwrap()
}

fn all_rows(table: &Table, subtables: &Subtables) -> Vec<Vec<Row>> {
    (0..subtables.count()).map(|index| subtables.rows(table, index).unwrap()).collect()
}

fn static_answers(table: &Table, test: TestConfig, max_length: Option<usize>) -> (Sets, Vec<Attribute>) {
    let (all, control) =
        (ReductsConfig { test, method: Method::All, max_length, ..Default::default() }, Control::default());
    let reducts = table.reducts(&all, &control).unwrap().iter().map(|reduct| reduct.attributes().collect()).collect();
    (reducts, table.core(&test, &control).unwrap().attributes().to_vec())
}

fn within(small: &[Attribute], large: &[Attribute]) -> bool {
    small.iter().all(|attribute| large.contains(attribute))
}

/// Seeded tables, each with a family.
fn cases() -> impl Iterator<Item = (Table, Subtables)> {
    (0..120).map(|seed| (Plain::small(seed, 16, 6).table(), drawn(1 + seed as usize % 9, seed)))
}

#[test]
fn three_subtables_of_five_rows_give_the_worked_answers() {
    let table = Plain::parse("111:1 010:2 110:2 001:3 100:3").table();
    let family = given(&[&[1, 2, 3, 4], &[1, 3, 4, 5], &[1, 2, 3]]);
    let (strict, loose) = (find(&table, &family, "1"), find(&table, &family, "2/3"));
    assert_eq!((sets(strict.reducts()), sets(loose.reducts())), (Sets::new(), Sets::from([attributes(&[1, 2])])));
    assert_eq!([strict.core(), loose.core()], [attributes(&[2]), attributes(&[2])]);
    let quality = strict.quality();
    assert_close([quality.entire_sampling_rate(), quality.entire_balanced_degree()], [1.0, 0.4]);
    assert_eq!(quality.partial_sampling_rates().collect::<Vec<_>>(), [0.8, 0.8, 0.6]);
    assert_eq!(quality.partial_balanced_degrees().collect::<Vec<_>>(), [0.5, 0.5, 2.0 / 3.0]);
    assert_eq!(quality.verdict(), "good");
    assert_eq!(find(&table, &given(&[&[1], &[2]]), "1").quality().verdict(), "covers too little");
    assert_eq!(find(&table, &given(&[&[1, 2, 3], &[1, 2]]), "1").quality().verdict(), "too repetitive");
}

#[test]
fn stabilities_count_the_static_answers_of_the_subtables() {
    for seed in 0..180 {
        let (plain, notion) = (Plain::small(seed, 20, 6).with_missing(seed, 10), Notion::ALL[seed as usize % 5]);
        let missing = if notion == Notion::AllPairs && seed % 2 == 0 { Missing::Any } else { Missing::Value };
        let (roles, test) =
            (TableConfig { missing, ..Default::default() }, TestConfig { notion: Some(notion), ..Default::default() });
        let (table, family, max_length) = (plain.table_with(&roles), drawn(7, seed), (seed % 3 == 0).then_some(2));
        let (mut counts, mut in_cores) = (BTreeMap::<_, usize>::new(), vec![0; plain.width]);
        for rows in all_rows(&table, &family) {
            let copy = Table::new(table.columns().select(&rows).unwrap(), &roles, &Control::default()).unwrap();
            let (reducts, core) = static_answers(&copy, test, max_length);
            reducts.into_iter().for_each(|reduct| *counts.entry(reduct).or_default() += 1);
            core.iter().for_each(|attribute| in_cores[attribute.index()] += 1);
        }
        let ((reducts, core), quorum) = (static_answers(&table, test, max_length), 4 + seed as usize % 4);
        let config = DynamicConfig { test, max_length, ..config(&family, &format!("{quorum}/7")) };
        let found = table.dynamic(&config, &Control::default()).unwrap();

        let stable: Sets = counts.iter().filter(|(_, count)| **count >= quorum).map(|(set, _)| set.clone()).collect();
        assert_eq!((sets(found.reducts()), sets(found.stabilities())), (&stable & &reducts, &stable | &reducts));
        assert_eq!(sets(found.generalized_reducts()), stable);
        for each in found.stabilities() {
            let count = counts.get(&each.reduct.attributes().collect::<Vec<_>>()).unwrap_or(&0);
            assert_eq!(each.stability, *count as f64 / 7.0);
        }
        let alone = DynamicConfig { cores_only: true, max_length: None, ..config };
        for found in [found, table.dynamic(&alone, &Control::default()).unwrap()] {
            let all = || table.schema().attributes();
            assert!(all().all(|a| found.stability(a) == in_cores[a.index()] as f64 / 7.0));
            assert!(all().filter(|a| in_cores[a.index()] >= quorum).eq(found.generalized_core()));
            assert!(core.iter().copied().filter(|a| in_cores[a.index()] >= quorum).eq(found.core()));
        }
    }
}

#[test]
fn all_four_shrink_as_lambda_grows() {
    for (table, family) in cases() {
        let found = ["0.51", "0.75", "1"].map(|lambda| find(&table, &family, lambda));
        for (low, high) in found.iter().zip(&found[1..]) {
            assert!(sets(high.reducts()).is_subset(&sets(low.reducts())) && within(&high.core(), &low.core()));
            assert!(sets(high.generalized_reducts()).is_subset(&sets(low.generalized_reducts())));
            assert!(within(&high.generalized_core(), &low.generalized_core()));
        }
    }
}

#[test]
fn the_plain_versions_lie_within_the_generalized() {
    for found in cases().map(|(table, family)| find(&table, &family, "0.6")) {
        assert!(sets(found.reducts()).is_subset(&sets(found.generalized_reducts())));
        assert!(within(&found.core(), &found.generalized_core()));
    }
}

#[test]
fn every_stable_reduct_contains_the_core_of_its_kind() {
    for found in cases().map(|(table, family)| find(&table, &family, "0.51")) {
        assert!(sets(found.reducts()).iter().all(|reduct| within(&found.core(), reduct)));
        assert!(sets(found.generalized_reducts()).iter().all(|reduct| within(&found.generalized_core(), reduct)));
    }
}

#[test]
fn the_table_as_its_own_family_gives_the_static_answers() {
    for (table, _) in cases() {
        let found = find(&table, &Subtables::Given(vec![Row::all(table.rows()).collect()]), "1");
        assert_eq!((sets(found.reducts()), found.core()), static_answers(&table, TestConfig::default(), None));
    }
}

#[test]
fn with_the_table_in_the_family_both_kinds_coincide_at_one_but_not_below() {
    let mut differ_below = false;
    for (table, family) in cases() {
        let family = Subtables::Given([all_rows(&table, &family), vec![Row::all(table.rows()).collect()]].concat());
        let (strict, loose) = (find(&table, &family, "1"), find(&table, &family, "0.51"));
        assert_eq!(
            (sets(strict.reducts()), strict.core()),
            (sets(strict.generalized_reducts()), strict.generalized_core())
        );
        differ_below |= sets(loose.reducts()) != sets(loose.generalized_reducts());
    }
    assert!(differ_below);
}

#[test]
fn a_consistent_table_has_one_dynamic_core() {
    let consistent = |table: &Table| table.regions(&Default::default(), &Control::default()).unwrap().is_definable();
    let found: Vec<_> = cases().filter(|(table, _)| consistent(table)).map(|(t, f)| find(&t, &f, "0.51")).collect();
    assert!(found.iter().all(|found| found.core() == found.generalized_core()));
    assert!(found.iter().any(|found| !found.core().is_empty()));
}

#[test]
fn the_size_of_a_family_follows_from_error_and_confidence() {
    let sizes = [(0.05, 0.9), (0.05, 0.95), (0.01, 0.99)].map(|(e, c)| Sampling::samples_for(e, c).unwrap());
    assert_eq!(sizes, [271, 385, 16_588]);
    assert_refused(Sampling::samples_for(0.0, 0.9), "strictly between");
}

#[test]
fn subtables_have_their_sizes_and_are_even_and_independent() {
    let table = Plain::parse(&("0:0 ".repeat(30) + &"0:1 ".repeat(10))).table();
    let (stratified, plain) = (all_rows(&table, &drawn(4, 0)), all_rows(&table, &drawn(2000, 1)));
    let strata: Vec<_> = stratified.iter().map(|rows| (rows.len(), rows.partition_point(|row| row.0 < 30))).collect();
    assert_eq!(strata, [(36, 27), (24, 18), (36, 27), (24, 18)]);
    assert_eq!(all_rows(&table, &drawn(5, 1)), plain[..5]);
    assert_ne!(all_rows(&table, &drawn(5, 3)), plain[..5]);
    for row in Row::all(40) {
        let in_both = plain.chunks(2).filter(|pair| pair.iter().all(|rows| rows.contains(&row))).count();
        assert!(in_both.abs_diff(540) < 70, "{row:?} is in {in_both} pairs");
    }
}

#[test]
fn a_seed_always_draws_the_same_rows() {
    let rows = all_rows(&Plain::parse(&"0:0 ".repeat(10)).table(), &drawn(2, 7));
    assert_eq!(rows[1], [1, 2, 5, 7, 8, 9].map(Row));
}

fn large() -> Table {
    Plain::random(&mut fastrand::Rng::with_seed(5), 150, 13, 3, 2).table()
}

#[test]
fn threads_change_nothing() {
    let (table, config) = (large(), config(&drawn(60, 1), "0.51"));
    let [one, many] =
        controls().map(|control| serde_json::to_string(&table.dynamic(&config, &control).unwrap().frame()));
    assert_eq!(one.unwrap(), many.unwrap());
}

#[test]
fn a_partial_result_is_that_of_the_finished_subtables() {
    let (table, family) = (Plain::random(&mut fastrand::Rng::with_seed(1), 40, 8, 3, 2).table(), drawn(1_000_000, 1));
    let stop =
        |now: &Progress| if now.fraction > Some(1e-5) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let control = Control { threads: 2, progress: Some(Arc::new(stop)), ..Control::default() };
    let partial = table.dynamic(&config(&family, "0.51"), &control).unwrap();
    assert_eq!(partial.ending().stop, Some(Stop::Cancelled));
    let finished = partial.quality().sizes.iter().map(|&(index, _)| family.rows(&table, index).unwrap());
    let whole = find(&table, &Subtables::Given(finished.collect()), "0.51");
    let listed =
        |found: &Dynamic| found.stabilities().map(|s| (s.reduct.indices().to_vec(), s.stability)).collect::<Vec<_>>();
    assert_eq!((listed(&partial), partial.core()), (listed(&whole), whole.core()));
}

#[test]
fn cores_need_no_room_for_reducts() {
    let table = Plain::random(&mut fastrand::Rng::with_seed(1), 40, 60, 2, 2).table();
    let (config, control) = (config(&drawn(5, 1), "1"), Control { memory_limit: Some(1 << 20), ..Control::default() });
    assert_refused(table.dynamic(&config, &control), "`cores-only`");
    assert_eq!(table.dynamic(&DynamicConfig { cores_only: true, ..config }, &control).unwrap().samples(), 5);
}

#[test]
fn dynamic_rules_are_those_of_the_stable_reducts() {
    let described = |rules: &Rules| rules.iter().map(|rule| format!("{rule:?}")).collect::<BTreeSet<_>>();
    for ((table, family), generalized) in cases().zip([false, true].into_iter().cycle()) {
        let (found, control) = (find(&table, &family, "0.6"), Control::default());
        let stable = if generalized { sets(found.generalized_reducts()) } else { sets(found.reducts()) };
        let all = table.dynamic_rules(&config(&family, "0.6"), generalized, &control);
        if stable.is_empty() {
            assert_refused(all, "Lower `lambda`");
            continue;
        }
        let of_one = |set| RulesConfig { method: rules::Method::Reduct, attributes: Some(set), ..Default::default() };
        let wanted = stable.into_iter().flat_map(|set| described(&table.rules(&of_one(set), &control).unwrap()));
        let all = all.unwrap();
        assert_eq!(described(&all), wanted.collect());
        assert_eq!(described(&Rules::from_bytes(&all.to_bytes()).unwrap()), described(&all));
    }
}

#[test]
fn bad_families_and_levels_are_refused() {
    let table = Plain::parse("0:0 1:1").table();
    for (family, lambda, words) in [
        (given(&[&[1]]), "1/2", "above 0.5"),
        (given(&[]), "1", "not 0"),
        (given(&[&[1], &[]]), "1", "subtable 2 has no rows"),
        (given(&[&[3]]), "1", "has row 3"),
        (Subtables::Drawn(Sampling { sizes: vec![fraction("0")], ..Sampling::default() }), "1", "`sizes`"),
    ] {
        assert_refused(table.dynamic(&config(&family, lambda), &Control::default()), words);
    }
}

#[test]
fn thousands_of_reducts_have_their_stabilities_on_either_side_of_64_attributes() {
    for width in [64, 65] {
        let (table, subtables) = (Plain::random(&mut fastrand::Rng::with_seed(1), 8, width, 2, 2).table(), drawn(6, 1));
        let mut counts = BTreeMap::<_, usize>::new();
        for rows in all_rows(&table, &subtables) {
            let columns = table.columns().select(&rows).unwrap();
            let subtable = Table::new(columns, &TableConfig::default(), &Control::default()).unwrap();
            static_answers(&subtable, TestConfig::default(), None)
                .0
                .into_iter()
                .for_each(|set| *counts.entry(set).or_default() += 1);
        }
        assert!(counts.len() > 5000);
        let stable: Sets = counts.into_iter().filter(|&(_, count)| count >= 4).map(|(set, _)| set).collect();
        assert!(!stable.is_empty());
        assert_eq!(sets(find(&table, &subtables, "2/3").generalized_reducts()), stable);
    }
}
