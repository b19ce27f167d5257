//! ARFF, KEEL and RSES files.

use reducta::read::{Format, Ragged, ReadConfig};
use reducta::table::Kind;

use crate::{assert_refused, outcome, outcome_with, read_with};

const ARFF: &str = include_str!("samples/arff/plants.arff");
const KEEL: &str = include_str!("samples/arff/keel.dat");
const RSES: &str = include_str!("samples/rses/plants.tab");

#[test]
fn arff_rows_may_be_dense_or_sparse() {
    let expected = "leaf size|shape|note|seen|kind / 1.5|round|it's 50% off|2024-01-02 10:00|A / <>|long, thin|?|<>|a / \
                    2|round|5%|2024-01-03 11:00|A / 0|long, thin|0|0|a / 1.5|round|x y|<>|A";
    assert_eq!(outcome(ARFF), expected);
    assert_eq!(outcome(ARFF.replace('\n', "\r\n")), expected);
}

#[test]
fn declared_types_hold_whatever_the_cells_look_like() {
    let columns =
        read_with("@attribute a {1,1.0}\n@attribute b real\n@data\n1,1\n1.0,'1.0'", &ReadConfig::default()).unwrap();
    let kinds: Vec<_> =
        columns.as_slice().iter().map(|column| (column.domain().kind(), column.domain().size())).collect();
    assert_eq!(kinds, [(Kind::Symbols, 2), (Kind::Whole, 1)]);
}

#[test]
fn keel_declares_its_inputs_and_its_output() {
    assert_eq!(outcome(KEEL), "Class|Age|Id|Mass / yes|3|1|0.5 / no|<>|2|1.25");
    let columns = read_with(KEEL, &ReadConfig::default()).unwrap();
    assert_eq!((columns.decision.as_deref(), &columns.ignored[..]), (Some("Class"), &["Id".to_owned()][..]));
}

#[test]
fn malformed_arff_is_located() {
    let with_row = |row: &str| format!("@relation r\n@attribute n numeric\n@attribute d {{x,y}}\n@data\n1,x\n{row}\n");
    let rows = [
        ("2,z", "column `d`: `z` is not declared"),
        ("two,x", "column `n`: `two` is not a number"),
        ("2", "`ragged`"),
        ("2,x,3", "`ragged`"),
        ("2,'x", "quote is not closed"),
        ("2,x,{3}", "weight"),
        ("{2 x}", "not an index from 0 to 1"),
        ("{1 x, 1 y}", "exactly one value"),
        ("{1 x", "no closing"),
    ];
    for (row, part) in rows {
        assert_refused(with_row(row), &["line 6", part]);
    }
    assert_eq!(outcome(with_row("2\ty")), "n|d / 1|x / 2|y");
    assert_eq!(
        outcome_with(with_row("2"), &ReadConfig { ragged: Ragged::Pad, ..ReadConfig::default() }),
        "n|d / 1|x / 2|<>"
    );
    assert_refused("@relation r\n@attribute bag relational\n", &["line 2, column `bag`", "`relational`"]);
    assert_refused("@relation r\n@attribute a real\n", &["no `@data`"]);
    assert_refused("@attribute a real\n@attribute a real\n@data\n", &["line 2", "`repeated-names`"]);
    assert_refused("@attribute age real\n@outputs ages\n@data\n", &["line 2", "did you mean `age`"]);
}

#[test]
fn rses_has_three_words_for_a_missing_cell() {
    assert_eq!(outcome(RSES), "leaf size|shape|kind / 1.50|round|1 / <>|long thin|2 / 1.50|<>|1 / <>|NULL|2");
}

#[test]
fn malformed_rses_is_located() {
    assert_refused(RSES.replace("OBJECTS 4", "OBJECTS 5"), &["line 7", "announces 5 rows, but 4 follow"]);
    assert_refused(RSES.replace("ATTRIBUTES 3", "ATTRIBUTES 4"), &["line 7", "line 3 announces 4"]);
    assert_refused(RSES.replace("ATTRIBUTES 3", "ATTRIBUTES 2"), &["line 6", "`OBJECTS`"]);
    assert_refused(RSES.replace("round 1", "round"), &["line 8, column `kind`", "`ragged`"]);
    assert_refused(RSES.replace("1.50", "big"), &["line 8, column `leaf size`", "`big`"]);
}

#[test]
fn damaged_files_are_refused_or_read_but_never_panic() {
    let csv = "Title\n\na;\"b\"\"\";d\r\n1,5;\"x\ny\";é\n2;?;z\n";
    let mut refused = 0;
    for (text, format) in [(ARFF, Format::Arff), (KEEL, Format::Arff), (RSES, Format::Rses), (csv, Format::Csv)] {
        for seed in 0..1500 {
            let (mut rng, mut bytes) = (fastrand::Rng::with_seed(seed), text.as_bytes().to_vec());
            for _ in 0..rng.usize(1..4) {
                let (at, other) = (rng.usize(..bytes.len()), bytes[rng.usize(..bytes.len())]);
                bytes.splice(at..=at, std::iter::repeat_n(other, rng.usize(..3)));
            }
            refused += usize::from(read_with(bytes, &ReadConfig { format, ..ReadConfig::default() }).is_err());
        }
    }
    assert!((1000..5000).contains(&refused), "{refused}");
}
