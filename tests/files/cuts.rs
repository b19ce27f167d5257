//! Each way to cut numbers, against a plain one that tries every cut.

use std::collections::BTreeMap;

use reducta::options::Options;
use reducta::table::cuts::{CutsConfig, Discretize};
use reducta::table::{Attribute, Column, Columns, Kind, Missing, Row, TableConfig};
use reducta::{Control, Result, Table, read};

use crate::common::{MISSING, Plain, controls};

fn by(method: Discretize) -> TableConfig {
    TableConfig { cuts: CutsConfig { method: Some(method), ..CutsConfig::default() }, ..TableConfig::default() }
}

fn cuts_of(table: &Table) -> Vec<Vec<f64>> {
    table.schema().fields.iter().map(|field| field.domain.numbers().to_vec()).collect()
}

fn from_text(text: &str, config: &TableConfig) -> Result<Table> {
    read::table_from_bytes(text.as_bytes(), &Default::default(), config, &Control::default())
}

/// Numbers with ties and gaps, and classes that follow the first column more or less.
fn sample(seed: u64, most_rows: usize) -> Plain {
    let mut rng = fastrand::Rng::with_seed(seed);
    let shape = (rng.usize(1..=most_rows), rng.usize(1..=3), rng.i64(2..40), rng.i64(2..5));
    let mut plain = Plain::random(&mut rng, shape.0, shape.1, shape.2, shape.3);
    let (noise, band) = (rng.u32(1..30), rng.i64(1..12));
    for (row, decision) in plain.rows.iter().zip(&mut plain.decisions).filter(|_| rng.u32(..noise) > 0) {
        decision[0] = row[0] / band % shape.3;
    }
    if seed.is_multiple_of(3) { plain.with_missing(seed, 8) } else { plain }
}

/// The midpoints between the known numbers that these rows have in a column.
fn midpoints(plain: &Plain, rows: &[usize], column: usize) -> Vec<f64> {
    let mut numbers: Vec<_> = rows.iter().map(|&row| plain.rows[row][column]).filter(|&n| n != MISSING).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers.windows(2).map(|pair| (pair[0] + pair[1]) as f64 / 2.0).collect()
}

fn halves(plain: &Plain, rows: &[usize], column: usize, cut: f64) -> [Vec<usize>; 2] {
    rows.iter().partition(|&&row| plain.rows[row][column] as f64 <= cut).into()
}

fn entropy_cuts(plain: &Plain, rows: &[usize], column: usize) -> Vec<f64> {
    // The rows, their classes and their entropy.
    let measure = |rows: &[usize]| {
        let mut counts = BTreeMap::new();
        rows.iter().for_each(|&row| *counts.entry(&plain.decisions[row]).or_insert(0.0) += 1.0);
        let n = rows.len() as f64;
        (n, counts.len() as f64, counts.values().map(|count: &f64| -count / n * (count / n).log2()).sum::<f64>())
    };
    let bits =
        |cut| halves(plain, rows, column, cut).iter().map(|half| measure(half)).map(|(n, _, e)| n * e).sum::<f64>();
    let lower = |best, cut| if bits(cut) < bits(best) - 1e-7 { cut } else { best };
    let Some(cut) = midpoints(plain, rows, column).into_iter().reduce(lower) else { return Vec::new() };
    let [below, above] = halves(plain, rows, column, cut);
    let ((n, k, e), (_, k1, e1), (_, k2, e2)) = (measure(rows), measure(&below), measure(&above));
    if n * e - bits(cut) <= (n - 1.0).log2() + (3f64.powf(k) - 2.0).log2() - (k * e - k1 * e1 - k2 * e2) {
        return Vec::new();
    }
    [entropy_cuts(plain, &below, column), vec![cut], entropy_cuts(plain, &above, column)].concat()
}

#[test]
fn entropy_cuts_are_those_of_the_definition() {
    let mut made = 0;
    for seed in 0..300 {
        let plain = sample(seed, 150);
        let known =
            |column: usize| (0..plain.rows.len()).filter(|&r| plain.rows[r][column] != MISSING).collect::<Vec<_>>();
        let expected: Vec<_> = (0..plain.width).map(|column| entropy_cuts(&plain, &known(column), column)).collect();
        assert_eq!(cuts_of(&plain.table_with(&by(Discretize::Entropy))), expected, "seed {seed}");
        made += expected.concat().len();
    }
    assert!(made > 300);
}

/// The cuts of maximal discernibility for these groups together, or for each by itself.
fn boolean_cuts(plain: &Plain, mut groups: Vec<Vec<usize>>, is_local: bool, found: &mut [Vec<f64>]) {
    groups.retain(|rows| rows.iter().any(|&row| plain.decisions[row] != plain.decisions[rows[0]]));
    if is_local && groups.len() > 1 {
        return groups.into_iter().for_each(|rows| boolean_cuts(plain, vec![rows], true, found));
    }
    let pairs = |(column, cut): (usize, f64)| -> usize {
        let differing = |[below, above]: [Vec<usize>; 2]| {
            below
                .iter()
                .map(|&a| above.iter().filter(|&&b| plain.decisions[a] != plain.decisions[b]).count())
                .sum::<usize>()
        };
        groups.iter().map(|rows| differing(halves(plain, rows, column, cut))).sum()
    };
    let all = (0..plain.width).flat_map(|c| midpoints(plain, &groups.concat(), c).into_iter().map(move |cut| (c, cut)));
    if let Some((column, cut)) = all.rev().max_by_key(|&cut| pairs(cut)).filter(|&cut| pairs(cut) > 0) {
        found[column].push(cut);
        boolean_cuts(plain, groups.iter().flat_map(|rows| halves(plain, rows, column, cut)).collect(), is_local, found);
    }
}

#[test]
fn boolean_cuts_discern_the_most_pairs_and_keep_consistency() {
    for (seed, method) in (0..200).flat_map(|seed| [(seed, Discretize::Global), (seed, Discretize::Local)]) {
        let plain = sample(seed, 40);
        let mut groups = BTreeMap::<Vec<bool>, Vec<usize>>::new();
        for (index, row) in plain.rows.iter().enumerate() {
            groups.entry(row.iter().map(|&cell| cell == MISSING).collect()).or_default().push(index);
        }
        let mut expected = vec![Vec::new(); plain.width];
        boolean_cuts(&plain, groups.into_values().collect(), method == Discretize::Local, &mut expected);
        for cuts in &mut expected {
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
        }
        let table = plain.table_with(&by(method));
        assert_eq!(cuts_of(&table), expected, "seed {seed}, {method:?}");

        let cut = |row| table.schema().attributes().map(|a| table.value(Row::new(row), a)).collect::<Vec<_>>();
        for (a, b) in (0..plain.rows.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert!(plain.decisions[a] == plain.decisions[b] || plain.rows[a] == plain.rows[b] || cut(a) != cut(b));
        }
    }
}

#[test]
fn boolean_cuts_count_what_the_symbols_discern() {
    let table = from_text("s,x,d\np,1,a\np,2,a\nq,3,b\nq,4,b\nq,9,c\n", &by(Discretize::Global)).unwrap();
    assert_eq!(cuts_of(&table)[1], [6.5]);
}

#[test]
fn even_cuts_divide_the_span_or_the_rows() {
    for seed in 0..200 {
        let (plain, bins) = (sample(seed, 60), seed as usize % 7 + 1);
        let with_bins = |method| {
            let mut config = by(method);
            config.cuts.bins = Some(bins);
            cuts_of(&plain.table_with(&config)).remove(0)
        };
        let known: Vec<_> = plain.rows.iter().map(|row| row[0] as f64).filter(|&n| n >= 0.0).collect();
        let candidates = midpoints(&plain, &(0..plain.rows.len()).collect::<Vec<_>>(), 0);
        let miss =
            |cut: f64, part: usize| (known.iter().filter(|&&n| n <= cut).count() * bins).abs_diff(part * known.len());
        let mut expected: Vec<_> =
            (1..bins).filter_map(|part| candidates.iter().copied().min_by_key(|&cut| miss(cut, part))).collect();
        expected.dedup();
        assert_eq!(with_bins(Discretize::Frequency), expected, "seed {seed}");

        let (low, high) = known.iter().fold((f64::MAX, f64::MIN), |(low, high), &n| (low.min(n), high.max(n)));
        let cuts = with_bins(Discretize::Width);
        assert_eq!(cuts.len(), if low < high { bins - 1 } else { 0 });
        assert!(
            cuts.iter()
                .zip(1..)
                .all(|(cut, part)| (cut - low - (high - low) * f64::from(part) / bins as f64).abs() < 1e-9)
        );
    }
    let mut thirds = by(Discretize::Width);
    thirds.cuts.bins = Some(3);
    assert_eq!(cuts_of(&from_text("x,d\n-0.1,a\n0.2,b\ninf,b\n", &thirds).unwrap()), [[0.0, 0.1]]);
}

#[test]
fn cuts_depend_neither_on_threads_nor_on_how_the_numbers_came() {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows: Vec<[f64; 4]> = (0..20_000).map(|_| [(); 4].map(|()| f64::from(rng.i32(-9000..9000)) / 100.0)).collect();
    let class = |row: &[f64; 4]| i64::from(row[0] > 3.0) + i64::from(row[1] + row[2] > 10.0);
    let line = |row: &[f64; 4]| format!("{:.3},{:e},{},{},{}\n", row[0], row[1], row[2], row[3], class(row));
    let text = "a,b,c,e,d\n".to_owned() + &rows.iter().map(line).collect::<String>();
    let numbers = ["a", "b", "c", "e"]
        .iter()
        .zip(0..)
        .map(|(name, c)| Column::from_doubles(name, rows.iter().map(move |row| row[c])));
    let columns = numbers.chain([Column::from_integers("d", rows.iter().map(|row| Some(class(row))))]);
    let columns = Columns::new(columns.map(Result::unwrap)).unwrap();
    for method in [Discretize::Entropy, Discretize::Global, Discretize::Local, Discretize::Width, Discretize::Frequency]
    {
        let expected = cuts_of(&from_text(&text, &by(method)).unwrap());
        assert!(!expected[0].is_empty());
        for control in controls() {
            assert_eq!(cuts_of(&Table::new(columns.clone(), &by(method), &control).unwrap()), expected, "{method:?}");
        }
    }
}

const MIXED: &str = "x,n,s,d\n0.5,1,p,a\n1.5,2,p,a\n?,3,q,a\n1.5,4,q,a\n4.5,5,q,b\n5.5,6,q,b\n6.5,7,q,b\n";

#[test]
fn by_default_only_fractions_are_cut() {
    let kinds = |config: &TableConfig| {
        from_text(MIXED, config).unwrap().schema().fields.iter().map(|field| field.domain.kind()).collect::<Vec<_>>()
    };
    assert_eq!(kinds(&TableConfig::default()), [Kind::Intervals, Kind::Whole, Kind::Symbols]);
    assert_eq!(kinds(&by(Discretize::Entropy)), [Kind::Intervals, Kind::Intervals, Kind::Symbols]);
    assert_eq!(kinds(&by(Discretize::None)), [Kind::Fractional, Kind::Whole, Kind::Symbols]);
    let spared = TableConfig { ordered: vec!["x".into()], nominal: vec!["n".into()], ..by(Discretize::Width) };
    assert_eq!(kinds(&spared), [Kind::Fractional, Kind::Symbols, Kind::Symbols]);
}

#[test]
fn a_missing_cell_stays_missing_or_takes_the_interval_of_the_median() {
    let label = |missing| {
        let table = from_text(MIXED, &TableConfig { missing, ..TableConfig::default() }).unwrap();
        let field = &table.schema()[Attribute(0)];
        (field.domain.label(table.value(Row(2), Attribute(0))).map(String::from), field.fill.map(|fill| fill.0))
    };
    assert_eq!(label(Missing::Value), (None, None));
    assert_eq!(label(Missing::Impute), (Some("(-inf, 3]".to_owned()), Some(0)));
}

#[test]
fn whole_numbers_that_share_a_double_are_not_cut_apart() {
    let text = "x,d\n".to_owned() + &"1,a\n9007199254740992,b\n9007199254740993,c\n".repeat(9);
    for method in [Discretize::Entropy, Discretize::Global, Discretize::Local, Discretize::Frequency] {
        let table = from_text(&text, &by(method)).unwrap();
        assert_eq!(table.value(Row(1), Attribute(0)), table.value(Row(2), Attribute(0)));
        assert_eq!(cuts_of(&table)[0].len(), 1, "{method:?}");
    }
}

fn with_options(text: &str, settings: &[(&str, &str)]) -> Result<Table> {
    let mut options = Options::default();
    settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
    from_text(text, &options.table_config()?)
}

#[test]
fn given_cuts_close_their_intervals_above() {
    let table = with_options(MIXED, &[("cuts", "n=5 2,x=,n=2")]).unwrap();
    assert_eq!(cuts_of(&table), [vec![], vec![2.0, 5.0], vec![]]);
    assert_eq!(Row::all(7).map(|row| table.value(row, Attribute(1)).0).collect::<Vec<_>>(), [0, 0, 1, 1, 1, 2, 2]);
}

#[test]
fn the_cuts_of_one_table_go_to_another() {
    let first = from_text("\"x, y\",\"a=\"\"b\",d\n0.5,0.1,p\n1.5,0.1,q\n", &TableConfig::default()).unwrap();
    let other = "\"x, y\",\"a=\"\"b\",d\n0.7,3,p\n0.8,4,q\n";
    let typed = from_text(other, &TableConfig { cuts: CutsConfig::like(first.schema()), ..TableConfig::default() });
    let spelled = with_options(other, &[("cuts", &Options::spell_cuts(first.schema()))]);
    for table in [typed, spelled] {
        assert_eq!(cuts_of(&table.unwrap()), [vec![1.0], vec![]]);
    }
}

#[test]
fn settings_without_a_meaning_are_refused() {
    let cases: [(&[_], _); 6] = [
        (&[("cuts", "xx=1")], "did you mean `x`"),
        (&[("cuts", "s=1")], "holds symbols"),
        (&[("cuts", "x=one")], "each is like"),
        (&[("cuts", "x=inf")], "not a finite number"),
        (&[("bins", "3")], "`bins` goes with"),
        (&[("discretize", "global"), ("missing", "any")], "does not go with"),
    ];
    for (settings, part) in cases {
        let message = with_options(MIXED, settings).unwrap_err().to_string();
        assert!(message.contains(part), "{message}");
    }
}
