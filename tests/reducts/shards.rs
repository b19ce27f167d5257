//! Merged shards are the result of one search.

use std::assert_matches;

use reducta::fraction::Fraction;
use reducta::reducts::dynamic::{Dynamic, DynamicConfig, Sampling, Subtables};
use reducta::reducts::shards::Shard;
use reducta::reducts::{Method, Notion, Reducts, ReductsConfig, TestConfig};
use reducta::render::{Format, Render};
use reducta::{Control, Error, Table};

use crate::common::{Plain, controls};
use crate::oracle::Oracle;
use crate::{config, sets};

/// All shards, last first, made in turn with each kind of control.
fn shards(count: usize, shard: impl Fn(Shard, &Control) -> reducta::Result<String>) -> Vec<String> {
    (1..=count)
        .rev()
        .map(|number| shard(Shard::new(number, count).unwrap(), &controls()[number % 2]).unwrap())
        .collect()
}

fn shards_of(table: &Table, config: &ReductsConfig, count: usize) -> Vec<String> {
    shards(count, |shard, control| table.reducts_shard(config, shard, control))
}

fn merged(table: &Table, config: &ReductsConfig, count: usize) -> Reducts {
    Reducts::merge(&shards_of(table, config, count), &Control::default()).unwrap()
}

fn json(result: &impl Render) -> String {
    result.render(Format::Json).unwrap()
}

fn assert_same(table: &Table, base: &ReductsConfig, shards: usize) {
    for (method, count) in [Method::All, Method::AllShortest].into_iter().flat_map(|m| [(m, false), (m, true)]) {
        let config = ReductsConfig { method, count, ..base.clone() };
        let whole = table.reducts(&config, &Control::default()).unwrap();
        assert!(json(&merged(table, &config, shards)) == json(&whole), "{shards} shards of {config:?}");
    }
}

fn random(seed: u64, rows: usize, width: usize) -> Table {
    Plain::random(&mut fastrand::Rng::with_seed(seed), rows, width, 2, 2).table()
}

#[test]
fn shards_of_small_tables_give_the_reducts_of_the_definition() {
    for seed in 0..120 {
        let (plain, count) = (Plain::small(seed, 25, 9), 1 + seed as usize % 5);
        let test = TestConfig { notion: Some(Notion::GeneralizedDecision), ..TestConfig::default() };
        let wanted = Oracle { plain: &plain, config: test, any: false }.reducts();
        let (table, max_clauses) = (plain.table(), (seed % 3 == 0).then_some(1));
        assert_eq!(sets(&merged(&table, &ReductsConfig { max_clauses, ..config(Method::All) }, count)), wanted);
        let max_length = (seed % 2 == 0).then_some(seed as usize / 2 % 5);
        assert_same(&table, &ReductsConfig { max_length, max_clauses, ..ReductsConfig::default() }, count);
    }
}

#[test]
fn shards_of_deep_searches_add_up() {
    for (seed, rows, width, count) in [(1, 40, 22, 2), (2, 60, 20, 7), (3, 30, 24, 40), (4, 14, 40, 5), (5, 9, 70, 3)] {
        let table = random(seed, rows, width);
        assert_same(&table, &ReductsConfig::default(), count);
        assert_same(&table, &ReductsConfig { max_length: Some(6), ..ReductsConfig::default() }, count);
    }
    assert_same(&random(6, 300, 18), &ReductsConfig { max_clauses: Some(20), ..ReductsConfig::default() }, 6);
    assert_same(&random(7, 8, 140), &ReductsConfig { max_length: Some(3), ..ReductsConfig::default() }, 4);
}

#[test]
fn independent_parts_and_twins_are_counted_once() {
    let (mut rng, width) = (fastrand::Rng::with_seed(1), 28);
    let mut cells = vec![false; 47 * width];
    for (index, clause) in cells.chunks_mut(width).enumerate() {
        let (part, ones) = if index < 6 { (&mut clause[..6], 3) } else { (&mut clause[6..26], 5) };
        part[..ones].fill(index < 46);
        rng.shuffle(part);
        (clause[26], clause[27]) = (clause[7], index == 46);
    }
    let names: Vec<_> = (0..width).map(|index| format!("a{index}")).collect();
    let table = Table::from_discernibility_matrix(&names.iter().map(String::as_str).collect::<Vec<_>>(), &cells);
    assert_same(&table.unwrap(), &ReductsConfig::default(), 9);
}

#[test]
fn shards_have_similar_shares_and_do_not_depend_on_the_machine() {
    let (table, config) = (random(1, 60, 26), ReductsConfig { count: true, ..config(Method::All) });
    let listing = ReductsConfig { count: false, ..config.clone() };
    let sizes: Vec<_> = shards_of(&table, &listing, 16).iter().map(String::len).collect();
    assert!(sizes.iter().max().unwrap() * 6 < sizes.iter().sum(), "{sizes:?}");
    for config in [config, listing] {
        let [plain, fast] = controls().map(|c| table.reducts_shard(&config, "2/3".parse().unwrap(), &c).unwrap());
        assert!(plain == fast);
    }
}

#[test]
fn shards_of_a_dynamic_family_add_up() {
    for seed in 0..60 {
        let (table, samples) = (Plain::small(seed, 30, 7).table(), 1 + seed as usize % 11);
        let sizes = vec![Fraction::new(9, 10).unwrap(), Fraction::new(2, 3).unwrap()];
        let config = DynamicConfig {
            subtables: Subtables::Drawn(Sampling { samples, sizes, seed, stratified: seed % 2 == 0 }),
            lambda: Fraction::new(3 + seed % 3, 5).unwrap(),
            cores_only: seed % 7 == 0,
            max_length: (seed % 7 == 1).then_some(3),
            ..DynamicConfig::default()
        };
        let whole = json(&table.dynamic(&config, &Control::default()).unwrap());
        for count in [1, 2, 5, 14] {
            let texts = shards(count, |shard, control| table.dynamic_shard(&config, shard, control));
            assert_eq!(json(&Dynamic::merge(&texts, &Control::default()).unwrap()), whole, "{count} of {config:?}");
        }
    }
}

#[test]
fn a_merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    let (table, all) = (random(1, 20, 14), config(Method::All));
    let [c, b, a] = &shards_of(&table, &all, 3)[..] else { unreachable!() };
    let refused = |texts: &[&String], words: &str| {
        let message = Reducts::merge(texts, &Control::default()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    };
    refused(&[], "no shards");
    refused(&[a, c], "shard 2/3 is missing");
    refused(&[b], "2 of 3 shards are missing: 1, 3");
    refused(&[a, b, b], "shard 2/3 is repeated");
    refused(&[a, b, c, a], "shard 1/3 is repeated");
    refused(&[a, b, &shards_of(&table, &all, 4)[1]], "different numbers of shards");
    refused(&[a, b, &shards_of(&random(2, 20, 14), &all, 3)[0]], "different tables");
    refused(&[a, b, &shards_of(&table, &ReductsConfig { count: true, ..all.clone() }, 3)[0]], "different options");
    let dynamic = table.dynamic_shard(&DynamicConfig::default(), "3/3".parse().unwrap(), &Control::default());
    refused(&[a, b, &dynamic.unwrap()], "is of `dynamic`");
    for place in (0..c.len() - 1).step_by(7) {
        refused(&[a, b, &c[..place].to_owned()], "number 3 of those given");
        refused(&[a, b, &format!("{}!{}", &c[..place], &c[place + 1..])], "damaged");
    }
}

#[test]
fn a_shard_is_whole_or_an_error() {
    let (table, shard) = (random(1, 60, 40), Shard::new(1, 2).unwrap());
    let hurried = Control { time_limit: Some(std::time::Duration::ZERO), ..Control::default() };
    assert_matches!(table.reducts_shard(&config(Method::All), shard, &hurried), Err(Error::Stopped(_)));
    assert_matches!(table.dynamic_shard(&DynamicConfig::default(), shard, &hurried), Err(Error::Stopped(_)));
    for config in [config(Method::Shortest), ReductsConfig { max_count: Some(1), ..config(Method::All) }] {
        assert_matches!(table.reducts_shard(&config, shard, &Control::default()), Err(Error::Option(_)));
    }
    for text in ["0/3", "4/3", "1", "1/0", "a/b", "1/2000000"] {
        assert!(text.parse::<Shard>().unwrap_err().to_string().contains(text));
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_command_line_merges_the_files_of_a_job_array() {
    let (folder, zoo) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/zoo.csv"));
    let run = |words: &[&[&str]]| crate::common::command::within(&folder, words.concat());
    for job in [["reducts", zoo, "--method", "all"], ["dynamic", zoo, "--lambda", "0.6"]] {
        for name in ["1", "2", "3"] {
            std::fs::write(folder.path().join(name), run(&[&job, &["--shard", &format!("{name}/3")]]).output).unwrap();
        }
        for format in [&["--json"][..], &[]] {
            let merged = run(&[&["merge", "3", "1", "2"], format]);
            assert!(merged.status == 0 && merged.output == run(&[&job, format]).output);
        }
    }
    let complaint = |words: &[&str]| run(&[words]).complaint;
    assert!(complaint(&["merge", "1", "3"]).contains("shard 2/3 is missing"));
    assert!(complaint(&["merge", "1", zoo]).contains("zoo.csv: a shard is damaged"));
    assert!(complaint(&["dynamic", zoo, "--shard", "1/2", "--json"]).contains("give `--json` to `merge`"));
}
