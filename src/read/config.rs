//! How a file is read. By default the file speaks for itself, and what it leaves ambiguous is an error.

use crate::choice::choice;
use crate::table::{Case, Spelling, StrayWords};

choice! {
    /// The format of a file.
    pub enum Format {
        /// Told from the file's first bytes.
        Auto = "auto",
        /// Text with a separator between cells.
        Csv = "csv",
        /// An Excel workbook.
        Xlsx = "xlsx",
        /// Weka's format, or KEEL's dialect of it.
        Arff = "arff",
        /// A table of the Rough Set Exploration System.
        Rses = "rses",
    }
}

choice! {
    /// The character that encloses a cell of a CSV file.
    pub enum Quote {
        /// `"`.
        Double = "double",
        /// `'`.
        Single = "single",
        /// Quotes are ordinary characters.
        None = "none",
    }
}

choice! {
    /// The mark before the fraction of a number. The other one may group thousands.
    pub enum Decimal {
        /// Whichever the cells leave possible.
        Auto = "auto",
        /// `1,234.5`.
        Point = "point",
        /// `1.234,5`.
        Comma = "comma",
    }
}

choice! {
    /// What to do with a row that has more or fewer cells than there are columns.
    pub enum Ragged {
        /// Refuse the file.
        Error = "error",
        /// Fill a short row with missing cells. A long row is still an error.
        Pad = "pad",
        /// Leave the row out.
        Drop = "drop",
    }
}

choice! {
    /// What to do with columns of the same name.
    pub enum RepeatedNames {
        /// Refuse the file.
        Error = "error",
        /// Call them `x`, `x.2`, `x.3`.
        Number = "number",
    }
}

/// How a file becomes [`Columns`](crate::table::Columns).
#[derive(Clone, Debug, Default)]
pub struct ReadConfig {
    /// The format of the file.
    pub format: Format,
    /// The encoding of text without a byte order mark, such as `windows-1250`. By default it is detected.
    pub encoding: Option<String>,
    /// The ASCII character between cells; a space stands for any run of blanks. By default it is detected.
    pub separator: Option<u8>,
    /// The character that encloses a cell.
    pub quote: Quote,
    /// The mark before the fraction of a number.
    pub decimal: Decimal,
    /// Whether the first row names the columns; without one they are `a1`, `a2`, and so on. By default it does, and
    /// a first row that looks like data is an error.
    pub header: Option<bool>,
    /// The number of lines above the table. By default a title is recognised.
    pub skip: Option<usize>,
    /// The sheet of a workbook. By default it is the first visible one with more than one column.
    pub sheet: Option<String>,
    /// The labels that mean a missing cell, as an empty one does. By default they are the format's own.
    pub missing_labels: Option<Vec<String>>,
    /// What to do with labels that differ only in letter case.
    pub case: Case,
    /// What to do with a row of another length.
    pub ragged: Ragged,
    /// What to do with columns of the same name.
    pub repeated_names: RepeatedNames,
    /// What to do with a few words in a column of measurements.
    pub stray_words: StrayWords,
}

impl ReadConfig {
    /// The settings that a classifier keeps.
    pub(super) fn spelling(&self) -> Spelling {
        Spelling { case: self.case, stray_words: self.stray_words, missing_labels: self.missing_labels.clone() }
    }
}
