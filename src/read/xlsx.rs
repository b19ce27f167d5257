//! Excel workbooks. A sheet is spelled out as CSV, a line for each row, so that it is read by the same rules.

use std::fmt::{Display, Write};
use std::io::{Cursor, Read};

use calamine::{CellErrorType, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::records::{Dialect, Records};
use super::{Decimal, Job, Quote, at_line, csv, over_limit, shown, source};
use crate::control::Lease;
use crate::error::{Error, Result, suggestion};
use crate::table::label::spell;
use crate::table::{Columns, MAX_LABEL_BYTES};

/// A workbook may unpack to this many times its size. Real sheets stay below a third of it.
const MOST_INFLATION: u64 = 100;
/// Any workbook may unpack to this many bytes.
const ALWAYS_UNPACKED: u64 = 16 << 20;
/// Excel's own limits.
const SHEET_ROWS: u32 = 1 << 20;
const SHEET_COLUMNS: u32 = 1 << 14;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable(cause: impl Display) -> Error {
    Error::Data(format!("not a readable xlsx workbook ({cause}); save it as xlsx or CSV, and unpack a zip archive"))
}

pub(super) fn read(bytes: &[u8], job: Job) -> Result<Columns> {
    let allowance = ALWAYS_UNPACKED.max(MOST_INFLATION * bytes.len() as u64);
    let mut lease = job.watch.lease();
    check_unpacked(bytes, allowance, &mut lease, job)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut text = String::new();
    for sheet in sheets(&book, job.config.sheet.as_deref())? {
        let (spelled, is_wide) = spell_sheet(&mut book, &sheet, allowance, &mut lease, job)?;
        // A single column is more likely a cover sheet, and is taken only for want of a wider one.
        if is_wide || text.is_empty() {
            text = spelled;
        }
        if is_wide {
            break;
        }
    }
    drop(book);
    let start = csv::after_lines(&text, 0);
    let mut records = Records::new(&text, Dialect::new(b',', Quote::Double), start);
    records.is_sheet = true;
    let mut bounds = Vec::new();
    while records.place.line as usize <= job.config.skip.unwrap_or(0) && records.next(&mut bounds)?.is_some() {
        bounds.clear();
    }
    csv::table(records, job)
}

fn inflates(allowance: u64) -> Error {
    let limit = format!("the limit of {MOST_INFLATION} times its size");
    Error::TooLarge(format!("the workbook unpacks to more than {allowance} bytes, beyond {limit}; save it as CSV"))
}

/// Unpacks the archive without keeping it, since the sizes that it states may be false.
fn check_unpacked(bytes: &[u8], allowance: u64, lease: &mut Lease, job: Job) -> Result<()> {
    const STRETCH: u64 = 1 << 20;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.decompressed_size().is_some_and(|stated| stated > u128::from(allowance)) {
        return Err(inflates(allowance));
    }
    let mut total = 0;
    for index in 0..archive.len() {
        let (mut part, before) = (archive.by_index(index).map_err(unreadable)?, total);
        loop {
            job.watch.check()?;
            let size = std::io::copy(&mut part.by_ref().take(STRETCH), &mut std::io::sink()).map_err(unreadable)?;
            total += size;
            source::check_size(total)?;
            if total > allowance {
                return Err(inflates(allowance));
            }
            if size < STRETCH {
                break;
            }
        }
        // Sheets are streamed, but the other parts are held in memory.
        if !part.name_raw().starts_with(b"xl/worksheets/") {
            lease.charge(2 * (total - before) as usize)?;
        }
    }
    Ok(())
}

/// The sheets that may hold the table, in order.
fn sheets(book: &Workbook, wanted: Option<&str>) -> Result<Vec<String>> {
    let all = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = wanted else {
        return Ok(all
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect());
    };
    let names = all.map(|sheet| sheet.name.as_str());
    if names.clone().all(|name| name != wanted) {
        let nearest = suggestion(wanted, names);
        return Err(Error::Option(format!("`sheet` names `{}`, but there is no such sheet{nearest}", shown(wanted))));
    }
    Ok(vec![wanted.to_owned()])
}

/// The sheet as CSV, and whether any row has two cells.
fn spell_sheet(
    book: &mut Workbook,
    sheet: &str,
    allowance: u64,
    lease: &mut Lease,
    job: Job,
) -> Result<(String, bool)> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (mut text, mut meter) = (String::new(), job.watch.meter());
    // The row and the column of the last cell.
    let (mut last, mut is_wide) = (None, false);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        meter.spend(300)?;
        let Some(value) = spell_cell(cell.get_value(), job.config.decimal) else { continue };
        let (row, column) = cell.get_position();
        if row >= SHEET_ROWS || column >= SHEET_COLUMNS || last.is_some_and(|last| last >= (row, column)) {
            return Err(at_line(row.saturating_add(1), "a cell is out of order, or outside the sheet"));
        }
        if value.len() > 2 * MAX_LABEL_BYTES + 2 {
            return Err(over_limit(row + 1, MAX_LABEL_BYTES, "bytes in a cell"));
        }
        is_wide |= last.is_some_and(|(before, _)| before == row);
        let (from_row, from_column) = last.replace((row, column)).unwrap_or((0, 0));
        let (lines, commas) = (row - from_row, if row == from_row { column - from_column } else { column });
        let size = (lines + commas) as usize + value.len();
        // One shared string may fill any number of cells.
        if (text.len() + size) as u64 > allowance.min(super::MAX_FILE_BYTES as u64) {
            return Err(inflates(allowance));
        }
        lease.charge(size)?;
        text.try_reserve(size)?;
        text.extend(std::iter::repeat_n('\n', lines as usize).chain(std::iter::repeat_n(',', commas as usize)));
        text.push_str(&value);
    }
    source::refuse_nul(&text)?;
    Ok((text, is_wide))
}

/// A cell as CSV; `None` if it is empty. A number gets the decimal mark that it will be read with.
fn spell_cell(value: &DataRef, decimal: Decimal) -> Option<String> {
    let in_quotes = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let spell = |number: f64| match spell(number) {
        text if decimal == Decimal::Comma && text.contains('.') => in_quotes(&text.replace('.', ",")),
        text => text,
    };
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        // Excel shows and compares 15 digits, so 0.1 + 0.2 is 0.3.
        DataRef::Float(number) if number.fract() != 0.0 => spell(format!("{number:.14e}").parse().unwrap_or(*number)),
        DataRef::Float(number) => spell(*number),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::SharedString(text) => in_quotes(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => in_quotes(text),
        DataRef::DateTime(time) if time.is_duration() || !(0.0..3e6).contains(&time.as_f64()) => spell(time.as_f64()),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let mut text = if time.as_f64() < 1.0 { String::new() } else { format!("{year:04}-{month:02}-{day:02} ") };
            if text.is_empty() || (hour, minute, second, milli) != (0, 0, 0, 0) {
                let _ = write!(text, "{hour:02}:{minute:02}:{second:02}.{milli:03}");
            }
            text.trim_end().trim_end_matches(".000").to_owned()
        }
        DataRef::Error(CellErrorType::NA) => String::new(),
        DataRef::Error(error) => in_quotes(&error.to_string()),
    })
}
