//! Reducts with costs, and set covers.

use std::time::Duration;

use reducta::Control;
use reducta::control::Stop;
use reducta::fraction::Fraction;
use reducta::reducts::{Costs, CoverConfig, CoverMethod, Method, Reducts, ReductsConfig, SetCover, TestConfig};
use reducta::table::{Attribute, Missing, TableConfig};

use crate::common::{Plain, controls};
use crate::{EXAMPLE, fraction, mask, members};

/// Costs in tenths, whose sums as doubles would not tie when they should.
fn tenths(rng: &mut fastrand::Rng, count: usize) -> (Vec<u64>, Costs) {
    let most = [1, 3, 30][rng.usize(..3)];
    let tenths: Vec<_> = (0..count).map(|_| rng.u64(1..=most)).collect();
    let costs = Costs::Each(tenths.iter().map(|&tenths| tenths as f64 / 10.0).collect());
    (tenths, costs)
}

fn sets(reducts: &Reducts) -> Vec<Vec<u32>> {
    reducts.iter().map(|reduct| reduct.indices().to_vec()).collect()
}

#[test]
fn the_cheapest_reducts_are_the_cheapest_of_all_reducts() {
    for seed in 0..600 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // A few tables need several words for a set of attributes.
        let plain = if seed % 50 < 5 { Plain::random(&mut rng, 4, 70, 3, 3) } else { Plain::small(seed, 30, 11) };
        let alpha = TestConfig { alpha: fraction(1, 20), partial: seed % 5 == 2, ..TestConfig::default() };
        let any = TableConfig { missing: Missing::Any, ..TableConfig::default() };
        let (table, test) = match seed % 5 {
            0 => (plain.table(), TestConfig::default()),
            1 | 2 => (plain.table(), alpha),
            3 => (plain.clone().many_valued(seed).table(), TestConfig::default()),
            _ => (plain.clone().with_missing(seed, 7).table_with(&any), TestConfig::default()),
        };
        let ((tenths, costs), control) = (tenths(&mut rng, plain.width), &controls()[seed as usize % 2]);
        let price = |set: &Vec<u32>| set.iter().map(|&a| tenths[a as usize]).sum::<u64>() as f64 / 10.0;
        let all =
            sets(&table.reducts(&ReductsConfig { method: Method::All, test, ..Default::default() }, control).unwrap());
        let least = all.iter().map(price).fold(f64::INFINITY, f64::min);
        let cheapest: Vec<_> = all.iter().filter(|set| price(set) == least).cloned().collect();
        let config =
            ReductsConfig { test, costs: Some(costs), max_clauses: (seed % 3 == 0).then_some(2), ..Default::default() };
        let find = |method, count| table.reducts(&ReductsConfig { method, count, ..config.clone() }, control).unwrap();

        let (greedy, one, counted) =
            (find(Method::Greedy, false), find(Method::Shortest, false), find(Method::AllShortest, true));
        assert!(all.contains(&sets(&greedy)[0]) && greedy.cost() == Some(price(&sets(&greedy)[0])), "seed {seed}");
        assert!(
            greedy.cost_lower_bound().unwrap() <= least && greedy.lower_bound().unwrap() <= all[0].len(),
            "seed {seed}"
        );
        assert!(one.len() == 1 && cheapest.contains(&sets(&one)[0]), "seed {seed}");
        assert_eq!((one.cost(), one.cost_lower_bound()), (Some(least), Some(least)), "seed {seed}");
        assert_eq!(sets(&find(Method::AllShortest, false)), cheapest, "seed {seed}");
        assert_eq!((counted.count(), counted.cost()), (cheapest.len().into(), Some(least)), "seed {seed}");
    }
}

#[test]
fn a_greedy_reduct_goes_by_gain_for_cost() {
    let config =
        |cost| ReductsConfig { costs: Some(Costs::Named(vec![("a0".to_owned(), cost)])), ..Default::default() };
    let table = Plain::parse("000:0 101:1 210:2 311:3").table();
    let find = |cost| sets(&table.reducts(&config(cost), &Control::default()).unwrap());
    assert_eq!((find(1.4), find(1.6)), (vec![vec![0]], vec![vec![1, 2]]));
}

#[test]
fn a_stopped_search_keeps_a_reduct_and_a_bound() {
    let mut rng = fastrand::Rng::with_seed(5);
    let table = Plain::random(&mut rng, 200, 150, 2, 2).table();
    let costs = Some(Costs::Each((0..150).map(|_| f64::from(rng.u32(20..25))).collect()));
    let control = Control { time_limit: Some(Duration::from_secs(1)), ..Control::default() };
    let found =
        table.reducts(&ReductsConfig { method: Method::Shortest, costs, ..Default::default() }, &control).unwrap();
    assert_eq!(found.ending().stop, Some(Stop::Time));
    for reduct in found.iter() {
        let set: Vec<Attribute> = reduct.attributes().collect();
        assert!(table.check(&set, &TestConfig::default(), &Control::default()).unwrap().is_reduct());
        assert!(found.cost_lower_bound() > Some(20.0) && found.cost_lower_bound() < found.cost());
    }
}

#[test]
fn bad_costs_are_refused_with_the_reason() {
    let named = |names: &[&str]| Costs::Named(names.iter().map(|&name| (name.to_owned(), 2.0)).collect());
    for (method, costs, words) in [
        (Method::Greedy, Costs::Each(vec![1.0]), "one for each"),
        (Method::Greedy, Costs::Each(vec![1.0, 0.0, 1.0]), "positive"),
        (Method::Greedy, Costs::Each(vec![1.0, f64::NAN, 1.0]), "positive"),
        (Method::Greedy, Costs::Each(vec![1e20, 1.0, 1.0]), "vanishes"),
        (Method::Greedy, named(&["a11"]), "did you mean `a1`"),
        (Method::Greedy, named(&["a1", "a1"]), "twice"),
        (Method::All, named(&[]), "`method` = `all`"),
    ] {
        let config = ReductsConfig { method, costs: Some(costs), ..Default::default() };
        let message = Plain::parse(EXAMPLE).table().reducts(&config, &Control::default()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn covers_are_least_or_greedy_and_keep_their_guarantees() {
    for seed in 0..500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let subsets: Vec<_> = (0..rng.usize(0..=10)).map(|_| mask((0..24).filter(|_| rng.u8(..4) == 0))).collect();
        let named = subsets
            .iter()
            .enumerate()
            .map(|(index, &set)| (format!("s{index}"), members(set).map(|e| 7 * e as u32).collect()));
        let problem = SetCover::new(named).unwrap();
        let (tenths, costs) = if seed % 2 == 0 {
            (vec![10; subsets.len()], Costs::Named(Vec::new()))
        } else {
            tenths(&mut rng, subsets.len())
        };
        let covered = |chosen: usize| u64::from(members(chosen).fold(0, |union, at| union | subsets[at]).count_ones());
        let price = |chosen: usize| members(chosen).map(|at| tenths[at]).sum::<u64>() as f64 / 10.0;
        let (all, alpha) = (covered((1 << subsets.len()) - 1), fraction(seed / 2 % 3, 7));
        let least = |needed| {
            (0..1 << subsets.len()).filter(|&set| covered(set) >= needed).map(price).fold(f64::INFINITY, f64::min)
        };
        let needed = all - alpha.of(all);
        let solve =
            |method| problem.solve(&CoverConfig { method, alpha, costs: Some(costs.clone()) }, &controls()[1]).unwrap();

        let (greedy, exact) = (solve(CoverMethod::Greedy), solve(CoverMethod::Exact));
        for cover in [&greedy, &exact] {
            let chosen = mask(cover.subsets.iter().copied());
            assert_eq!(
                (cover.covered as u64, cover.elements as u64, cover.cost),
                (covered(chosen), all, price(chosen))
            );
            assert!(covered(chosen) >= needed && cover.lower_bound <= least(needed), "seed {seed}");
        }
        assert_eq!((exact.cost, exact.lower_bound), (least(needed), least(needed)), "seed {seed}");
        if seed % 2 == 0 && needed >= 2 {
            let (mut chosen, mut floor) = (0, 0);
            for &subset in &greedy.subsets {
                assert_eq!((0..subsets.len()).rev().max_by_key(|at| covered(chosen | 1 << at)), Some(subset));
                floor = floor.max((needed - covered(chosen)).div_ceil(covered(chosen | 1 << subset) - covered(chosen)));
                chosen |= 1 << subset;
            }
            let (q, factor) = (needed as f64, if alpha > Fraction::ZERO { 1.0 / alpha.to_f64() } else { all as f64 });
            assert_eq!(greedy.lower_bound, floor as f64);
            assert!(
                greedy.cost <= least(all) * factor.ln() + 1.0
                    && greedy.cost < exact.cost * (q.ln() - q.ln().ln() + 0.78)
            );
        }
    }
}
