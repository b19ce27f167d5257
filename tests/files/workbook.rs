//! Excel workbooks, made here from their parts.

use std::io::{Cursor, Write};

use reducta::read::ReadConfig;
use zip::write::SimpleFileOptions;

use crate::{assert_refused, outcome, outcome_with};

/// A workbook of named sheets, each given as the XML of its rows. Style 1 is a date.
pub fn workbook(sheets: &[(&str, &str)], shared: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut part = |name: &str, xml: String| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        part(&format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &format!(r#"<Relationship Id="r{id}" Type="{TYPES}/worksheet" Target="worksheets/{id}.xml"/>"#);
    }
    let root = format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    part("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    part("xl/workbook.xml", format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{names}</sheets></workbook>"#));
    part("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    part("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>"));
    part(
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into(),
    );
    archive.finish().unwrap().into_inner()
}

/// Rows from column B on. A cell is a number, or text, or `t:v` for a value of a type, or `date:v`.
fn rows(rows: &[&[&str]]) -> String {
    let row = |(cells, row): (&&[&str], usize)| {
        let cell = |(cell, column): (&&str, char)| match cell.split_once(':') {
            _ if cell.is_empty() => String::new(),
            Some(("date", value)) => format!(r#"<c r="{column}{row}" s="1"><v>{value}</v></c>"#),
            Some((kind, value)) => format!(r#"<c r="{column}{row}" t="{kind}"><v>{value}</v></c>"#),
            None if cell.parse::<f64>().is_ok() => format!(r#"<c r="{column}{row}"><v>{cell}</v></c>"#),
            None => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
        };
        format!(r#"<row r="{row}">{}</row>"#, cells.iter().zip('B'..).map(cell).collect::<String>())
    };
    rows.iter().zip(1..).map(row).collect()
}

#[test]
fn a_sheet_is_read_as_it_shows() {
    let sheet = rows(&[
        &["Plants"],
        &[],
        &["size", "seen", "note", "d"],
        &["0.30000000000000004", "date:45293", "s:0", "b:1"],
        &["str:0.3", "date:45293.5", "e:#N/A", "b:0"],
        &[],
        &["7"],
    ]);
    assert_eq!(
        outcome(workbook(&[("Empty", ""), ("Cover", &rows(&[&["About"], &["Plants"]])), ("Data", &sheet)], "a, \"b\"")),
        "size|seen|note|d / 0.3|2024-01-02|a, \"b\"|TRUE / 0.3|2024-01-02 12:00:00|<>|FALSE / 7|<>|<>|<>"
    );
}

#[test]
fn a_decimal_comma_is_for_text_and_leaves_number_cells_their_values() {
    let sheet = rows(&[&["a", "b", "d"], &["1.234", "1,5", "x"], &["2.5", "1.000,25", "y"], &["3", "0.125", "y"]]);
    let config = ReadConfig { decimal: reducta::read::Decimal::Comma, ..ReadConfig::default() };
    assert_eq!(
        outcome_with(workbook(&[("Data", &sheet)], ""), &config),
        "a|b|d / 1.234|1.5|x / 2.5|1000.25|y / 3|0.125|y"
    );
}

#[test]
fn a_sheet_is_chosen_by_name() {
    let book = workbook(&[("First", &rows(&[&["a"], &["1"]])), ("Second", &rows(&[&["b"], &["2"]]))], "");
    let named = |name: &str| outcome_with(&book, &ReadConfig { sheet: Some(name.into()), ..ReadConfig::default() });
    assert_eq!(named("Second"), "b / 2");
    assert!(named("second").contains("did you mean `Second`"));
}

#[test]
fn messages_count_the_rows_of_the_sheet() {
    let sheet = rows(&[&["a", "d"], &["two\nlines", "x"], &[], &["1", "X"]]);
    assert_refused(workbook(&[("Data", &sheet)], ""), &["line 4, column `d`", "`case`"]);
}

#[test]
fn a_damaged_workbook_is_refused() {
    let book = workbook(&[("Data", &rows(&[&["a"], &["1"]]))], "");
    assert_refused(&book[..book.len() / 2], &["not a readable xlsx workbook"]);
    assert_refused(workbook(&[("Data", &rows(&[&["a"], &["s:7"]]))], ""), &["not a readable xlsx workbook"]);
}
