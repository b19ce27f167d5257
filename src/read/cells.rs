//! The cells of a file as they arrive: for each column, its different raw texts and a code for each row.

use super::cache::{self, Cache};
use super::records::cell;
use super::{Job, MAX_CELLS, Ragged, at_cell, over_limit, shown};
use crate::control::{Halt, Lease};
use crate::error::{Error, Result};
use crate::table::{Code, Codes, Interner, MAX_COLUMNS, MAX_LABEL_BYTES, MAX_ROWS, with_codes};

/// What a different text costs beside its own bytes, while it is read and sorted.
const TEXT_OVERHEAD: usize = 32;
/// A column with this many different texts, most of them in one row only, is no longer searched for repeats.
const MANY_TEXTS: usize = 1 << 16;

/// What a file says of a column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declared {
    /// Its cells tell.
    Nothing,
    Numbers,
    /// It holds symbols, but their spelling is not laid down.
    Symbols,
    /// It holds symbols, each spelled in one way.
    Labels,
}

/// One column, before its texts are given a meaning.
pub(super) struct Cells {
    pub name: String,
    pub declared: Declared,
    /// The line that names the column.
    pub line: u32,
    pub codes: Codes,
    /// The raw texts. In a column of many, they may repeat.
    interner: Interner,
    short: Cache<1>,
    /// Takes over from `short` once the column has a text of more than eight bytes.
    long: Option<Cache<3>>,
}

impl Cells {
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.interner.labels.iter()
    }

    /// Whether every row has a text of its own.
    pub fn is_key(&self) -> bool {
        self.interner.labels.len() == self.codes.len()
    }

    /// The first row whose code passes the test.
    pub fn first_row(&self, test: &dyn Fn(usize) -> bool) -> Option<usize> {
        with_codes!(&self.codes, |cells| cells.iter().position(|cell| test(cell.index())))
    }

    /// The code of a text. A new one is charged for.
    fn code(&mut self, raw: &str, line: u32, account: &mut Account) -> Result<u32> {
        // Quotes and escapes may double a label.
        if raw.len() > 2 * MAX_LABEL_BYTES + 16 {
            return Err(too_long(line, &self.name));
        }
        let known = self.interner.labels.len();
        let code = if known >= MANY_TEXTS && 4 * known > 3 * self.codes.len() {
            self.interner.labels.push(raw)?;
            known
        } else {
            self.interner.code(raw)?
        };
        if code == known {
            account.charge(raw.len() + TEXT_OVERHEAD)?;
        }
        Ok(code as u32)
    }

    /// Finds the codes of a batch of cells, whose bounds are `stride` apart.
    #[inline(never)]
    fn code_all(
        &mut self,
        text: &str,
        cells: (&[u32], usize),
        lines: &[u32],
        codes: &mut [u32],
        account: &mut Account,
    ) -> Result<()> {
        let (bytes, (bounds, stride), mut row) = (text.as_bytes(), cells, 0);
        loop {
            row = match &self.long {
                None => self.short.run(|at, length| cache::short(bytes, at, length), cells, codes, row),
                Some(long) => long.run(|at, length| cache::long(bytes, at, length), cells, codes, row),
            };
            let Some(code) = codes.get_mut(row) else { return Ok(()) };
            let (at, raw) = (bounds[row * stride] as usize, cell(text, bounds[row * stride], bounds[row * stride + 1]));
            *code = self.code(raw, lines[row], account)?;
            if raw.len() > 8 || self.long.is_some() {
                let long = self.long.get_or_insert_default();
                cache::long(bytes, at, raw.len()).map_or(Ok(()), |key| long.remember(key, *code))?;
            } else if let Some(key) = cache::short(bytes, at, raw.len()) {
                self.short.remember(key, *code)?;
            }
            row += 1;
        }
    }
}

/// A lease that is charged for many small things at a time.
struct Account<'a> {
    lease: Lease<'a>,
    owed: usize,
}

impl Account<'_> {
    #[inline]
    fn charge(&mut self, bytes: usize) -> Halt {
        self.owed += bytes;
        if self.owed < 1 << 16 { Ok(()) } else { self.lease.charge(std::mem::take(&mut self.owed)) }
    }
}

pub(super) fn too_long(line: u32, column: &str) -> Error {
    let problem = format!("a cell of more than {MAX_LABEL_BYTES} bytes, which is the limit");
    Error::TooLarge(format!("line {line}, column `{}`: {problem}", shown(column)))
}

/// The columns of a file, and the line of each row.
pub(super) struct Grid<'a> {
    pub columns: Vec<Cells>,
    pub lines: Vec<u32>,
    pub job: Job<'a>,
    account: Account<'a>,
    codes: Vec<u32>,
}

impl<'a> Grid<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self {
            columns: Vec::new(),
            lines: Vec::new(),
            job,
            account: Account { lease: job.watch.lease(), owed: 0 },
            codes: Vec::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn add_column(&mut self, name: &str, declared: Declared, line: u32) -> Result<()> {
        if self.columns.len() == MAX_COLUMNS {
            return Err(over_limit(line, MAX_COLUMNS, "columns"));
        }
        if name.len() > MAX_LABEL_BYTES {
            return Err(too_long(line, name));
        }
        self.account.lease.reserve(&mut self.columns, 1)?;
        let (name, codes, interner) = (name.to_owned(), Codes::default(), Interner::default());
        self.columns.push(Cells { name, declared, line, codes, interner, short: Cache::default(), long: None });
        Ok(())
    }

    /// Refuses this many rows if they are beyond a limit.
    pub fn check_rows(&self, rows: usize, line: u32) -> Result<()> {
        if rows > MAX_ROWS {
            return Err(over_limit(line, MAX_ROWS, "rows"));
        }
        if rows.saturating_mul(self.columns.len()) > MAX_CELLS {
            return Err(over_limit(line, MAX_CELLS, "cells"));
        }
        Ok(())
    }

    /// Notes a row of this many cells, which are still to come. Returns false if it is ragged and to be left out.
    #[inline]
    pub fn start_row(&mut self, line: u32, cells: usize) -> Result<bool> {
        match self.job.config.ragged {
            _ if cells == self.columns.len() => {}
            Ragged::Pad if cells < self.columns.len() => {}
            Ragged::Drop => return Ok(false),
            _ => return Err(self.ragged(line, cells)),
        }
        self.check_rows(self.rows() + 1, line)?;
        if self.lines.len() == self.lines.capacity() {
            let before = self.lines.capacity();
            self.account.lease.reserve(&mut self.lines, 1)?;
            // A byte for each cell as it is read, and one for its final code.
            self.account.lease.charge((self.lines.capacity() - before).saturating_mul(2 * self.columns.len()))?;
        }
        self.lines.push(line);
        Ok(true)
    }

    #[cold]
    fn ragged(&self, line: u32, cells: usize) -> Error {
        let width = self.columns.len();
        let problem = if cells < width {
            format!("the row ends after {cells} of {width} cells; set `ragged` to `pad` or `drop`")
        } else {
            format!(
                "the row has more than {width} cells; quote a cell that holds the separator, or set `ragged` to `drop`"
            )
        };
        let is_near_top = self.rows() < 2 && self.columns[0].declared == Declared::Nothing;
        let top = format!("; if line {} is not the header, set `skip` or `separator`", self.columns[0].line);
        at_cell(line, &self.columns[cells.min(width - 1)].name, problem + if is_near_top { &top } else { "" })
    }

    /// The code of a raw text in a column, for [`add_code`](Self::add_code).
    pub fn code(&mut self, column: usize, raw: &str) -> Result<u32> {
        let line = self.lines.last().copied().unwrap_or(self.columns[column].line);
        self.columns[column].code(raw, line, &mut self.account)
    }

    /// Appends one cell.
    #[inline]
    pub fn add_code(&mut self, column: usize, code: u32) -> Result<()> {
        Ok(self.columns[column].codes.push(code as usize)?)
    }

    /// Appends the cells of the latest rows. Each has a bound for each column, and one more.
    pub fn add_batch(&mut self, text: &str, bounds: &[u32]) -> Result<()> {
        let stride = self.columns.len() + 1;
        let lines = &self.lines[self.lines.len() - bounds.len() / stride..];
        self.codes.resize(lines.len(), 0);
        for (index, column) in self.columns.iter_mut().enumerate().filter(|_| !lines.is_empty()) {
            column.code_all(text, (&bounds[index..], stride), lines, &mut self.codes, &mut self.account)?;
            column.codes.extend(&self.codes, column.interner.labels.len())?;
        }
        Ok(())
    }
}
