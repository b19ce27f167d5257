//! The options of reading and writing files.

use super::{Options, Type, options};
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::read::{Case, Decimal, Format, Quote, Ragged, ReadConfig, RepeatedNames, StrayWords};
use crate::render::{TableFormat, WriteConfig};

const READ: &[&str] = &["read"];
const WRITE: &[&str] = &["write"];

options! {
    /// The format of the file that is read.
    INPUT_FORMAT = "input-format", Type::Choice(Format::NAMES), default "auto: told from the contents", for READ;
    /// The encoding of text that has no byte order mark, such as `windows-1250` or `utf-16le`.
    ENCODING = "encoding", Type::Text, default "detected", for READ;
    /// What stands between cells: an ASCII character, or `comma`, `semicolon`, `tab`, or `space` for any run of blanks.
    SEPARATOR = "separator", Type::Text, default "detected", for READ;
    /// The quotes around a cell that holds the separator or a line break.
    QUOTE = "quote", Type::Choice(Quote::NAMES), default "double", for READ;
    /// The mark before the fraction of a number. The other one may group thousands.
    DECIMAL = "decimal", Type::Choice(Decimal::NAMES), default "auto: whichever the cells leave possible", for READ;
    /// Whether the first row names the columns. Without one they are `a1`, `a2`, and so on.
    HEADER = "header", Type::Flag, default "true, and an error if it looks like data", for READ;
    /// The number of lines above the table.
    SKIP = "skip", Type::COUNT, default "a title is recognised", for READ;
    /// The name of the workbook's sheet.
    SHEET = "sheet", Type::Text, default "the first visible one with more than one column", for READ;
    /// The labels that mean a missing cell, as an empty cell does.
    MISSING_LABELS = "missing-labels", Type::NAMES, default "`?` and `NA`, or the format's own", for READ;
    /// What to do with labels of one column that differ only in letter case: stop with an `error`, `fold` them into
    /// one value, or `keep` them apart.
    CASE = "case", Type::Choice(Case::NAMES), default "error", for READ;
    /// What to do with a row that has too few or too many cells: stop with an `error`, `pad` a short row with missing
    /// cells, or `drop` the row.
    RAGGED = "ragged", Type::Choice(Ragged::NAMES), default "error", for READ;
    /// What to do with columns of one name: stop with an `error`, or `number` them as `x`, `x.2`, `x.3`.
    REPEATED_NAMES = "repeated-names", Type::Choice(RepeatedNames::NAMES), default "error", for READ;
    /// What to do with a few words in a column of measurements: stop with an `error`, take them as `missing`, or `keep`
    /// them, which makes it a column of symbols.
    STRAY_WORDS = "stray-words", Type::Choice(StrayWords::NAMES), default "error", for READ;
    /// The format of the file that is written.
    OUTPUT_FORMAT = "output-format", Type::Choice(TableFormat::NAMES), default "by the extension, else csv", for WRITE;
    /// The attributes to write before the decision, such as those of a reduct.
    ATTRIBUTES = "attributes", Type::NAMES, default "all", for WRITE;
    /// Write the intervals of attributes that were cut, in place of their numbers.
    INTERVALS = "intervals", Type::Flag, default "false", for WRITE;
    /// Write CSV cells as they are, although a spreadsheet may run them as formulas.
    VERBATIM = "verbatim", Type::Flag, default "false", for WRITE;
}

impl Options {
    /// How a file is read.
    pub fn read_config(&self) -> Result<ReadConfig> {
        Ok(ReadConfig {
            format: self.choice(&INPUT_FORMAT)?.unwrap_or_default(),
            encoding: self.get(&ENCODING)?,
            separator: self.get::<String>(&SEPARATOR)?.as_deref().map(separator).transpose()?,
            quote: self.choice(&QUOTE)?.unwrap_or_default(),
            decimal: self.choice(&DECIMAL)?.unwrap_or_default(),
            header: self.get(&HEADER)?,
            skip: self.get(&SKIP)?,
            sheet: self.get(&SHEET)?,
            missing_labels: self.list_if_set(&MISSING_LABELS)?,
            case: self.choice(&CASE)?.unwrap_or_default(),
            ragged: self.choice(&RAGGED)?.unwrap_or_default(),
            repeated_names: self.choice(&REPEATED_NAMES)?.unwrap_or_default(),
            stray_words: self.choice(&STRAY_WORDS)?.unwrap_or_default(),
        })
    }

    /// How a table is written.
    pub fn write_config(&self) -> Result<WriteConfig> {
        Ok(WriteConfig {
            format: self.choice(&OUTPUT_FORMAT)?,
            attributes: self.list_if_set(&ATTRIBUTES)?,
            intervals: self.flag(&INTERVALS)?,
            verbatim: self.flag(&VERBATIM)?,
        })
    }
}

fn separator(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[character] => Ok(character),
        _ => Err(Error::Option(format!(
            "`separator` cannot be `{text}`: it is one ASCII character, or one of comma, semicolon, tab, space"
        ))),
    }
}
