//! Files that claim or hold too much. A small memory limit shows that each is refused before it is stored.

use std::assert_matches;

use reducta::control::{CancelToken, Stop};
use reducta::read::{self, MAX_FILE_BYTES, ReadConfig};
use reducta::table::{MAX_COLUMNS, MAX_LABEL_BYTES};
use reducta::{Control, Error};

use crate::workbook::workbook;

fn within(megabytes: usize) -> Control {
    Control { memory_limit: Some(megabytes << 20), ..Control::default() }
}

#[track_caller]
fn assert_too_large(bytes: impl AsRef<[u8]>, part: &str) {
    match read::columns_from_bytes(bytes.as_ref(), &ReadConfig::default(), &within(24)) {
        Err(Error::TooLarge(message)) => assert!(message.contains(part), "{message}"),
        other => panic!("{:?}", other.map(|columns| columns.rows())),
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    assert_too_large("TABLE t\nATTRIBUTES 1\nd symbolic\nOBJECTS 1000000000\nx\n", "line 4: more than 200000000 rows");
    assert_too_large("TABLE t\nATTRIBUTES 99999999999999999999999\n", "line 2: more than 1048576 columns");
}

#[test]
fn sparse_rows_cannot_stand_for_too_many_cells() {
    let header: String = (0..20_000).map(|index| format!("@attribute a{index} real\n")).collect();
    assert_too_large(header + "@data\n" + &"{}\n".repeat(100_001), "more than 2000000000 cells");
}

#[test]
fn a_row_or_a_cell_that_is_too_long_is_refused() {
    assert_too_large("a,".repeat(MAX_COLUMNS) + "d\n", "line 1: more than 1048576 columns");
    let with_cell = |length| format!("a,d\n1,x\n2,{}\n", "y".repeat(length));
    assert_too_large(with_cell(MAX_LABEL_BYTES + 1), "line 3, column `d`");
    assert_too_large(with_cell(3 * MAX_LABEL_BYTES), "line 3, column `d`");
    assert!(
        read::columns_from_bytes(with_cell(MAX_LABEL_BYTES).as_bytes(), &ReadConfig::default(), &within(24)).is_ok()
    );
}

#[test]
fn a_workbook_that_inflates_is_refused() {
    let mut book = workbook(&[("Data", "")], &"x".repeat(17 << 20));
    assert_too_large(&book, "unpacks to more than");

    let cell = r#"<row><c t="s"><v>0</v></c></row>"#;
    assert_too_large(workbook(&[("Data", &cell.repeat(1000))], &"x".repeat(30_000)), "unpacks to more than");

    // The same archive, stating a false size.
    let stated = (((17 << 20) + "<sst><si><t></t></si></sst>".len()) as u32).to_le_bytes();
    while let Some(at) = book.windows(4).position(|bytes| bytes == stated) {
        book[at..at + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    let refusal = read::columns_from_bytes(&book, &ReadConfig::default(), &within(1));
    assert_matches!(refusal, Err(Error::TooLarge(_) | Error::Data(_)));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_too_large_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_matches!(read::columns(file.path(), &ReadConfig::default(), &within(1)), Err(Error::TooLarge(_)));
}

#[test]
fn reading_obeys_the_memory_limit_and_the_cancel_token() {
    let text = "a,d\n".to_owned() + &"1,x\n".repeat(500_000);
    let read = |control| read::columns_from_bytes(text.as_bytes(), &ReadConfig::default(), &control);
    assert_matches!(read(within(1)), Err(Error::Memory));
    let cancel = CancelToken::default();
    cancel.cancel();
    assert_matches!(read(Control { cancel: Some(cancel), ..Control::default() }), Err(Error::Stopped(Stop::Cancelled)));
}
