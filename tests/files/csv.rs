//! CSV as people and spreadsheets save it.

use reducta::read::{Quote, Ragged, ReadConfig, RepeatedNames};

use crate::{assert_refused, cells, outcome, outcome_with, read_with};

#[test]
fn every_way_of_saving_a_table_reads_alike() {
    let ways = [
        "a,b,d\n1.5,x,p\n2,?,q\n",
        "a,b,d\r\n1.5,x,p\r\n2,NA,q",
        "a,b,d\r1.5,x,p\r2,,q\r",
        "\u{feff}a;b;d\n1,5;x;p\n2;;q\n",
        "a\tb\td\n1.5\tx\tp\n2\t\tq\n",
        "a|b|d\n1.5|x|p\n2|?|q\n",
        "a   b d\n 1.5 x\tp \n2   ? q\n",
        "\"a\",\"b\",\"d\"\r\n\"1.5\",\"x\",\"p\"\r\n\"2\",\"?\",\"q\"",
        "a , b , d \n 1.5 , \"x\" , p\n2, ?, q\n",
        "a,b,d\n\"1,5\",x,p\n2,?,q\n",
        "\n\na,b,d\n\n1.5,x,p\n  \n,,\n2,?,q\n,,\n\n",
        "a,b,d,\n1.5,x,p,\n2,?,q,\n",
        ",a,b,d\n,1.5,x,p\n,2,?,q\n",
        "sep=;\na;b;d\n1.5;x;p\n2;?;q\n",
        "Results\na,b,d\n1.5,x,p\n2,?,q\n",
        "Results,,\n,,\na,b,d\n1.5,x,p\n2,?,q\n",
        "Results, May\na;b;d\n1,5;x;p\n2;?;q\n",
        "Exported,today\nBy,me\n\na,b,d\n1.5,x,p\n2,?,q\n",
        "# one, two, three, four\na,b,d\n1.5,x,p\n2,?,q\n",
    ];
    for way in ways {
        assert_eq!(outcome(way), "a|b|d / 1.5|x|p / 2|<>|q", "{way:?}");
    }
}

#[test]
fn text_is_decoded() {
    let text = "größe,d\nsehr groß,schön\nübermäßig,häßlich\n";
    let expected = "größe|d / sehr groß|schön / übermäßig|häßlich";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    assert_eq!(outcome(text.chars().map(|c| c as u8).collect::<Vec<_>>()), expected);
    assert_eq!(outcome(utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)), expected);
    assert_eq!(outcome(utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)), expected);

    let named = |name: &str| ReadConfig { encoding: Some(name.to_owned()), ..ReadConfig::default() };
    assert_refused(utf16(text, u16::to_le_bytes), &["line 1", "`encoding`"]);
    assert_eq!(outcome_with(utf16(text, u16::to_le_bytes), &named("utf-16le")), expected);
    assert_eq!(outcome_with(b"a,d\n\xb3,x\n", &named("windows-1250")), "a|d / ł|x");
    assert!(outcome_with(b"a,d\n\xb3,x\n", &named("utf-8")).contains("line 2: the text is not valid UTF-8"));
    assert!(outcome_with(text, &named("klingon")).contains("`encoding` is `klingon`"));
}

#[test]
fn cells_are_those_that_the_csv_crate_wrote() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (width, rows) = (rng.usize(1..6), rng.usize(1..if seed % 50 == 0 { 9000 } else { 30 }));
        let separator = b",;\t|"[rng.usize(..4)];
        let mut cell = || {
            let inner: String = (0..rng.usize(..9))
                .map(|_| rng.choice("ab\"',;\t|\n\r é".chars().collect::<Vec<_>>()).unwrap())
                .collect();
            if inner.is_empty() { "x".to_owned() } else { format!("x{inner}y") }
        };
        let mut table = vec![(0..width).map(|index| format!("c{index}")).collect::<Vec<_>>()];
        table.extend((0..rows).map(|_| (0..width).map(|_| cell()).collect()));
        let ending = if seed % 2 == 0 { ::csv::Terminator::CRLF } else { ::csv::Terminator::Any(b'\n') };
        let mut writer = ::csv::WriterBuilder::new().delimiter(separator).terminator(ending).from_writer(Vec::new());
        table.iter().for_each(|row| writer.write_record(row).unwrap());
        let config = ReadConfig { separator: Some(separator), ..ReadConfig::default() };
        assert_eq!(cells(&read_with(writer.into_inner().unwrap(), &config).unwrap()), table, "seed {seed}");
    }
}

#[test]
fn a_separator_inside_cells_does_not_mislead() {
    assert_eq!(outcome("a,d\nx;y,p|q\nz;w,r|s\n"), "a|d / x;y|p|q / z;w|r|s");
    assert_eq!(outcome("size, cm;d\n1,5;x\n2,5;y\n3,5;y\n"), "size, cm|d / 1.5|x / 2.5|y / 3.5|y");
    assert_eq!(outcome("a,d\n'tis,x\nO'Neil's,y\n5\",z\n"), "a|d / 'tis|x / O'Neil's|y / 5\"|z");
    let single = ReadConfig { quote: Quote::Single, ..ReadConfig::default() };
    assert_eq!(outcome_with("a,d\n'x, y',p\n", &single), "a|d / x, y|p");
}

#[test]
fn one_column_stays_one_column() {
    assert_eq!(outcome("colour\ndark red\nblue\n"), "colour / dark red / blue");
    assert_eq!(outcome("day\n1/2/3\n4/5/6\n"), "day / 1/2/3 / 4/5/6");
    assert_eq!(outcome("name\n\"Doe, J\"\n\"Roe, R\"\n"), "name / Doe, J / Roe, R");
    assert_refused("name\nDoe, J\nRoe, R\nPoe, E\n", &["line 2", "`separator`"]);
    assert_refused("size\n1,5\n2,5\n3,5\n", &["line 2", "`separator`"]);
    assert_refused("hair colour\ndark red\nlight blue\n", &["`separator`"]);
}

#[test]
fn first_cells_that_recur_in_their_columns_are_data() {
    let parts = ["line 1", "occur again in their columns", "`header`"];
    assert_refused("ann,oslo,yes\nbob,rome,no\ncy,bern,yes\ndee,riga,yes\n", &parts);
    assert_refused("P1,x1,red,big\nP2,x2,red,small\nP3,x3,blue,big\n", &parts);
    assert_refused("?,red,big\n1,red,small\n2,blue,big\n", &parts);
    assert_refused("5,1;3,5;a\n4,9;3,0;a\n4,7;3,2;b\n", &["line 1", "`header`"]);
    for real in [
        "token,type\nint,type\nif,keyword\nfor,keyword\n",
        "kind,size,colour\nkind,big,red\nkind,big,red\nmean,big,red\nmean,small,blue\n",
        "who,town,milk,eggs\nann,oslo,milk,\nbob,rome,milk,eggs\ncy,bern,,eggs\n",
        "land,2023,2024\nno,1,2\nse,3,4\n",
        "NA,d\n1,x\n2,x\n",
    ] {
        assert!(!outcome(real).starts_with("refused"), "{}", outcome(real));
    }
}

#[test]
fn a_row_of_data_is_not_taken_for_the_header() {
    assert_refused("5.1,3.5,a\n4.9,3.0,a\n", &["line 1", "`header`"]);
    assert_refused("x,s,p\nx,y,e\nb,s,p\n", &["line 1", "`header`"]);
    assert_refused("a,b\n1,2,x\n3,4,x\n", &["line 2", "`skip`"]);
    assert_refused("a,b\n\n1,2,x\n3,4,x\n", &["line 3", "`skip`"]);
    let header = |header| ReadConfig { header: Some(header), ..ReadConfig::default() };
    assert_eq!(outcome_with("7,8\n1,2\n", &header(false)), "a1|a2 / 7|8 / 1|2");
    assert_eq!(outcome_with("7,8\n1,2\n", &header(true)), "7|8 / 1|2");
    assert_eq!(outcome("0,1,2,3\n5,6,7,8\n"), "0|1|2|3 / 5|6|7|8");
    assert_eq!(outcome("2023,2024,d\n1,2,3\n"), "2023|2024|d / 1|2|3");
    assert_eq!(outcome("colour,size\nred,big\n"), "colour|size / red|big");
}

#[test]
fn skip_passes_over_any_lines() {
    let config = ReadConfig { skip: Some(2), ..ReadConfig::default() };
    assert_eq!(outcome_with("\"x;y;z\nu,v\na,d\n1,2\n", &config), "a|d / 1|2");
}

#[test]
fn a_ragged_row_is_located_and_resolved() {
    let short = "a,b,d\n1,\"two\nlines\",x\n3,y\n4,z,y\n";
    assert_refused(short, &["line 4, column `d`", "`ragged`"]);
    assert_refused("a,b,d\n1,2,x\n3,4,y,5\n", &["line 3, column `d`", "`ragged`"]);
    let ragged = |ragged| ReadConfig { ragged, ..ReadConfig::default() };
    assert_eq!(outcome_with(short, &ragged(Ragged::Pad)), "a|b|d / 1|two\nlines|x / 3|y|<> / 4|z|y");
    assert_eq!(outcome_with(short, &ragged(Ragged::Drop)), "a|b|d / 1|two\nlines|x / 4|z|y");
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let text = "a,d\n1,\"x\n2,y\n3,\"z\" w\n";
    assert_refused(text, &["line 2", "`quote`"]);
    assert_refused("a,d\n1,x\n2,\"y\n", &["line 3", "`quote`"]);
    let config = ReadConfig { quote: Quote::None, ..ReadConfig::default() };
    assert_eq!(outcome_with(text, &config), "a|d / 1|\"x / 2|y / 3|\"z\" w");
}

#[test]
fn names_must_differ() {
    let text = "a,a,a.2,a\n1,2,3,4\n";
    assert_refused(text, &["line 1, column `a`", "columns 1 and 2", "`repeated-names`"]);
    let config = ReadConfig { repeated_names: RepeatedNames::Number, ..ReadConfig::default() };
    assert_eq!(outcome_with(text, &config), "a|a.3|a.2|a.4 / 1|2|3|4");
    assert_refused("a,,d\n1,2,3\n", &["line 1", "after `a` has no name"]);
}

#[test]
fn the_row_names_of_a_data_frame_are_no_attribute() {
    let columns = read_with(",a,d\n0,x,p\n1,x,q\n", &ReadConfig::default()).unwrap();
    assert_eq!(columns.ignored, ["row"]);
}

#[test]
fn other_files_are_refused() {
    assert_refused("", &["no table"]);
    assert_refused("a\td\nc\td\n\tclass\n1\tx\n", &["line 2", "Orange"]);
    assert_refused(b"\x1f\x8b\x08\0\0\0", &["not text"]);
}
