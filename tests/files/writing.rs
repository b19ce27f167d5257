//! Tables written out, and read back.

use std::fs;

use reducta::control::CancelToken;
use reducta::read::{self, Case, ReadConfig};
use reducta::render::{TableFormat, WriteConfig};
use reducta::table::{Column, TableConfig};
use reducta::{Control, Table};

use crate::{cells, read_with};

fn written(table: &Table, config: &WriteConfig) -> String {
    let mut bytes = Vec::new();
    table.write(&mut bytes, config, &Control::default()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn table_of(text: &str, config: &TableConfig) -> Table {
    read::table_from_bytes(text.as_bytes(), &ReadConfig::default(), config, &Control::default()).unwrap()
}

#[test]
fn what_is_written_reads_back_the_same() {
    const LABELS: [&str; 48] = [
        "1", "1.0", "-3", "+3", "01", "1,5", "1,234", "1 000", "nan", "inf", "-inf", "1e3", "yes", "Yes", "YES", "a",
        "A", "", " ", " a", "?", "NA", "<null>", "=1+1", "'=1+1", "''", "'", "'tis", "'1", "-", "@data", "%", "#",
        "a\"b", "\"", "a,b", "a;b", "a\tb", "a|b", "a b", "a\nb", "a\r\nb", "\\", "\\n", "{0 a}", "<b>", "żółć",
        "\u{feff}",
    ];
    for seed in 0..1500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (rows, width) = (rng.usize(1..6), rng.usize(1..4));
        let mut names = LABELS.map(|label| if label.is_empty() { "name" } else { label });
        rng.shuffle(&mut names);
        let column = |index: usize| {
            let (pool, is_last) = (rng.usize(1..=LABELS.len()), index + 1 == width);
            let mut gap = || !is_last && rng.u8(..6) == 0;
            let gaps: Vec<_> = (0..rows).map(|_| gap()).collect();
            if pool % 5 == 0 {
                let numbers = [-3.0, 0.1, 1e300, 1.234, f64::NEG_INFINITY, 7.0];
                let cells: Vec<_> =
                    gaps.iter().map(|&gap| if gap { f64::NAN } else { numbers[rng.usize(..6)] }).collect();
                return Column::from_doubles(names[index], cells.into_iter());
            }
            Column::from_labels(names[index], gaps.iter().map(|gap| (!gap).then(|| LABELS[rng.usize(..pool)])))
        };
        let table = Table::from_columns((0..width).map(column).map(Result::unwrap)).unwrap();
        for format in [TableFormat::Csv, TableFormat::Tsv, TableFormat::Arff] {
            let text = written(&table, &WriteConfig { format: Some(format), ..WriteConfig::default() });
            let config = ReadConfig { case: Case::Keep, header: Some(true), ..ReadConfig::default() };
            let back = read_with(&text, &config).unwrap_or_else(|error| panic!("{error} in {text:?}"));
            assert_eq!(cells(&back), cells(table.columns()), "{text:?}");
        }
    }
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    let table = table_of("=x,n,d\n=1+1,-3,@a\n-b,+4,-3\n", &TableConfig::default());
    assert_eq!(written(&table, &WriteConfig::default()), "\"'=x\",n,d\n\"'=1+1\",-3,\"'@a\"\n\"'-b\",+4,-3\n");
    let verbatim = WriteConfig { verbatim: true, ..WriteConfig::default() };
    assert_eq!(written(&table, &verbatim), "=x,n,d\n=1+1,-3,\"@a\"\n-b,+4,-3\n");
}

#[test]
fn a_projection_has_the_chosen_attributes_and_then_the_decision() {
    let roles = TableConfig { decision: Some("d".into()), ignore: vec!["id".into()], ..TableConfig::default() };
    let table = table_of("id,d,s,x\n1,p,a b,0.50\n2,q,?,1.5\n", &roles);
    let of = |names: &[&str]| WriteConfig {
        attributes: Some(names.iter().map(|&n| n.into()).collect()),
        ..WriteConfig::default()
    };
    assert_eq!(written(&table, &WriteConfig::default()), "s,x,d\na b,0.50,p\n?,1.5,q\n");
    assert_eq!(written(&table, &of(&[])), "d\np\nq\n");
    assert_eq!(
        written(&table, &WriteConfig { intervals: true, ..of(&["x"]) }),
        "x,d\n\"(-inf, 1]\",p\n\"(1, inf)\",q\n"
    );
    assert_eq!(
        written(&table, &WriteConfig { format: Some(TableFormat::Arff), ..of(&["x", "s"]) }),
        "@relation table\n\n@attribute x numeric\n@attribute s {'a b'}\n@attribute d {p,q}\n\n@data\n0.50,'a b',p\n1.5,?,q\n"
    );
    let refusal = |names| table.write(&mut Vec::new(), &of(names), &Control::default()).unwrap_err().to_string();
    assert!(refusal(&["xx"]).contains("did you mean `x`"));
    assert!(refusal(&["x", "x"]).contains("two columns are named `x`"));
}

#[test]
fn a_file_is_replaced_only_by_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.ARFF");
    fs::write(&path, "old").unwrap();
    let table =
        Table::from_columns([Column::from_integers("d", (0..50_000).map(|n: i32| Some((n % 9).into()))).unwrap()])
            .unwrap();
    let cancel = CancelToken::default();
    cancel.cancel();
    table.save(&path, &WriteConfig::default(), &Control { cancel: Some(cancel), ..Control::default() }).unwrap_err();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    table.save(&path, &WriteConfig::default(), &Control::default()).unwrap();
    assert!(fs::read_to_string(&path).unwrap().starts_with("@relation"));
    table.save(folder.path().join("table.xlsx"), &WriteConfig::default(), &Control::default()).unwrap_err();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("table.csv"), folder.path().join("link.csv"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    table_of("a,d\n1,x\n", &TableConfig::default()).save(&link, &WriteConfig::default(), &Control::default()).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "a,d\n1,x\n");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}
