//! The fewest errors at bounded depth, against a search that tries every tree.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use reducta::Control;
use reducta::control::Stop;
use reducta::trees::{Cost, Criterion, Method, Splits, Tree, TreeConfig};

use crate::check::{check, splits, table};
use crate::common::{Plain, controls};

/// The fewest errors for each number of leaves and of nodes.
type Sizes = BTreeMap<(usize, usize), usize>;

struct Oracle<'a> {
    plain: &'a Plain,
    config: &'a TreeConfig,
    ordered: bool,
    known: HashMap<(Vec<usize>, usize), Sizes>,
}

impl Oracle<'_> {
    fn sizes(&mut self, rows: &[usize], depth: usize) -> Sizes {
        if let Some(known) = self.known.get(&(rows.to_vec(), depth)) {
            return known.clone();
        }
        let mut votes = BTreeMap::<i64, usize>::new();
        rows.iter().flat_map(|&row| &self.plain.decisions[row]).for_each(|&d| *votes.entry(d).or_default() += 1);
        let mut sizes = Sizes::from([((1, 1), rows.len() - votes.values().max().unwrap())]);
        let keep = |sizes: &mut Sizes, size, errors: usize| {
            sizes.entry(size).and_modify(|known| *known = errors.min(*known)).or_insert(errors);
        };
        for a in (0..self.plain.width).filter(|_| depth > 0) {
            for parts in splits(self.plain, rows, a, self.ordered, self.config.splits == Splits::Binary) {
                if parts.iter().any(|part| part.len() < self.config.min_leaf.unwrap_or(1)) {
                    continue;
                }
                let mut so_far = Sizes::from([((0, 1), 0)]);
                for part in parts {
                    let (before, own) = (std::mem::take(&mut so_far), self.sizes(&part, depth - 1));
                    for ((a, x), (b, y)) in before.iter().flat_map(|old| own.iter().map(move |new| (old, new))) {
                        keep(&mut so_far, (a.0 + b.0, a.1 + b.1), x + y);
                    }
                }
                so_far.into_iter().for_each(|(size, errors)| keep(&mut sizes, size, errors));
            }
        }
        sizes.retain(|(leaves, _), _| *leaves <= self.config.max_leaves.unwrap_or(usize::MAX));
        self.known.insert((rows.to_vec(), depth), sizes.clone());
        sizes
    }
}

fn sizes(plain: &Plain, ordered: bool, config: &TreeConfig) -> Sizes {
    let rows: Vec<_> = (0..plain.rows.len()).collect();
    Oracle { plain, config, ordered, known: HashMap::new() }.sizes(&rows, config.max_depth.unwrap())
}

fn fewest(depth: usize, splits: Splits) -> TreeConfig {
    TreeConfig { method: Method::Optimal, cost: Cost::Errors, splits, max_depth: Some(depth), ..TreeConfig::default() }
}

/// A table, whether its even attributes are ordered, and limits.
fn case(seed: u64) -> (Plain, bool, TreeConfig) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let shape = (rng.usize(1..45), rng.usize(1..5), rng.i64(2..6), rng.i64(2..7));
    let mut plain = Plain::random(&mut rng, shape.0, shape.1, shape.2, shape.3);
    if seed.is_multiple_of(3) {
        plain = plain.with_missing(seed, 6);
    }
    if seed.is_multiple_of(5) {
        plain = plain.many_valued(seed);
    }
    let mut config = fewest(rng.usize(..5), if rng.bool() { Splits::Binary } else { Splits::Multiway });
    config.max_leaves = rng.bool().then(|| rng.usize(1..12));
    config.min_leaf = (rng.u8(..3) == 0).then(|| rng.usize(2..5));
    (plain, rng.bool(), config)
}

/// The tree, once it is seen to be sound and the same under every control.
fn build(plain: &Plain, ordered: bool, config: &TreeConfig, memory_limit: Option<usize>) -> Tree {
    let table = table(plain, ordered);
    let [tree, same] = controls().map(|control| table.tree(config, &Control { memory_limit, ..control }).unwrap());
    assert_eq!((&tree, tree.ending().stop, tree.lower_bound()), (&same, None, Some(tree.cost())));
    check(&tree, plain, &table);
    tree
}

/// Too little memory to count pairs or to keep much in the cache, and enough for the rest.
const TIGHT: Option<usize> = Some(60_000);

#[test]
fn the_errors_are_the_fewest_of_any_tree_within_the_limits() {
    for seed in 0..700 {
        let (plain, ordered, config) = case(seed);
        let least = sizes(&plain, ordered, &config).into_values().min().unwrap();
        for memory in [None, TIGHT] {
            assert_eq!(*build(&plain, ordered, &config, memory).cost(), least.into(), "seed {seed}, {memory:?}");
        }
    }
}

#[test]
fn columns_with_many_values_get_their_best_thresholds() {
    for seed in 0..6 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (rows, depth) = [(24, 3), (90, 2), (900, 1)][seed as usize % 3];
        let plain = Plain::random(&mut rng, rows, 3, 1 << 20, 3).with_missing(seed, 20);
        let config = fewest(depth, Splits::Binary);
        let least = sizes(&plain, true, &config).into_values().min().unwrap();
        for memory in [None, Some(200_000)] {
            assert_eq!(*build(&plain, true, &config, memory).cost(), least.into());
        }
    }
}

#[test]
fn repeating_every_row_multiplies_the_errors_at_each_width_of_counter() {
    for (seed, copies, depth) in [(1, 9, 4), (2, 150, 4), (3, 150, 3), (4, 2300, 3)] {
        let plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 30, 4, 3, 3);
        let config = fewest(depth, if seed == 3 { Splits::Multiway } else { Splits::Binary });
        let least = sizes(&plain, seed == 2, &config).into_values().min().unwrap();
        let repeat = |rows: &[Vec<i64>]| rows.iter().cycle().take(30 * copies).cloned().collect();
        let large = Plain { rows: repeat(&plain.rows), decisions: repeat(&plain.decisions), ..plain };
        let tree = table(&large, seed == 2).tree(&config, &Control::default()).unwrap();
        assert_eq!(*tree.cost(), (least * copies).into());
    }
}

#[test]
fn pairs_and_sweeps_agree_on_wide_tables_and_threads_change_nothing() {
    for (seed, width, splits) in [(1, 14, Splits::Binary), (2, 41, Splits::Multiway), (3, 24, Splits::Multiway)] {
        let plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 70, width, 3 + seed as i64 % 2, 3);
        let config = TreeConfig { min_leaf: Some(1 + seed as usize / 2), ..fewest(2 + seed as usize % 2, splits) };
        let [by_pairs, by_sweeps] = [None, Some(250_000)].map(|memory| build(&plain, seed == 3, &config, memory));
        assert_eq!(by_pairs.cost(), by_sweeps.cost());
    }
    build(&Plain::random(&mut fastrand::Rng::with_seed(4), 700, 13, 3, 2), false, &fewest(4, Splits::Binary), None);
}

#[test]
fn a_time_limit_leaves_a_tree_no_worse_than_the_greedy_one_and_a_bound() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(1), 400, 40, 4, 100);
    let (table, config) = (plain.table(), fewest(6, Splits::Binary));
    let control = Control { time_limit: Some(Duration::from_millis(400)), ..Control::default() };
    let tree = table.tree(&config, &control).unwrap();
    check(&tree, &plain, &table);
    let greedy = TreeConfig { method: Method::Greedy, criterion: Some(Criterion::Gini), ..config };
    assert_eq!(tree.ending().stop, Some(Stop::Time));
    assert!(tree.lower_bound().unwrap() < tree.cost() && tree.cost() <= table.tree(&greedy, &control).unwrap().cost());
}

#[test]
fn a_generous_depth_needs_no_search_if_the_greedy_tree_makes_no_avoidable_error() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(1), 500, 60, 3, 3);
    assert_eq!(*build(&plain, false, &fewest(1000, Splits::Binary), None).cost(), 0u8.into());
    let config = TreeConfig { min_leaf: Some(3), ..fewest(1000, Splits::Binary) };
    assert!(plain.table().tree(&config, &Control::default()).unwrap_err().to_string().contains("lower `max-depth`"));
}

#[test]
fn the_front_holds_the_fewest_errors_of_each_size_that_beats_the_smaller_ones() {
    for seed in 1000..1300 {
        let (plain, ordered, mut config) = case(seed);
        config.max_leaves = config.max_leaves.filter(|_| config.splits == Splits::Binary);
        let mut wanted: Vec<_> =
            sizes(&plain, ordered, &config).into_iter().map(|((_, nodes), errors)| [nodes, errors]).collect();
        wanted.sort_unstable();
        wanted.dedup_by(|later, kept| later[1] >= kept[1]);
        let (table, memory_limit) = (table(&plain, ordered), TIGHT.filter(|_| seed % 2 == 0));
        let [front, same] = controls().map(|control| {
            table.tree_front([Cost::Nodes, Cost::Errors], &config, &Control { memory_limit, ..control }).unwrap()
        });
        assert_eq!((&front, front.points.len()), (&same, wanted.len()), "seed {seed}");
        for (point, costs) in front.points.iter().zip(wanted) {
            assert_eq!((&point.costs, point.tree.nodes().len()), (&costs.map(Into::into), costs[0]), "seed {seed}");
            check(&point.tree, &plain, &table);
        }
    }
}

#[test]
fn a_thread_that_runs_out_of_memory_never_passes_its_tree_off_as_the_best() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(5), 300, 12, 3, 4);
    let (table, config) = (plain.table(), fewest(4, Splits::Binary));
    let best = table.tree(&config, &Control { threads: 1, ..Control::default() }).unwrap();
    let mut endings = std::collections::BTreeSet::new();
    for kilobytes in [60, 100, 150, 200, 300, 450, 700, 1000, 4000] {
        let control = Control { threads: 8, memory_limit: Some(kilobytes << 10), ..Control::default() };
        let tree = table.tree(&config, &control).unwrap();
        check(&tree, &plain, &table);
        assert!(tree.lower_bound() <= Some(best.cost()) && best.cost() <= tree.cost(), "{kilobytes}");
        assert!(tree.ending().stop == Some(Stop::Memory) || tree.cost() == best.cost(), "{kilobytes}");
        endings.insert(tree.ending().stop.is_some());
    }
    assert_eq!(endings.len(), 2);
}
