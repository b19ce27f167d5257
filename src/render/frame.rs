//! Frames as text, JSON and CSV.

use std::io::{self, Write};

use serde::ser::{Serialize, Serializer};

use super::{Render, json, plain, spreadsheet_safe};
use crate::frame::{Frame, NO_INTEGER, Series};
use crate::table::label::spell;

/// A record is an object, and a table a list of objects.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_record() {
            return Object(self, 0).serialize(serializer);
        }
        serializer.collect_seq((0..self.rows()).map(|row| Object(self, row)))
    }
}

/// A column is a list of its cells.
impl Serialize for Series {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.len()).map(|row| Cell(self, row)))
    }
}

struct Object<'a>(&'a Frame, usize);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.columns().iter().map(|(name, series)| (name, Cell(series, self.1))))
    }
}

struct Cell<'a>(&'a Series, usize);

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(series, row) = self;
        match series {
            Series::Integers(cells) => Some(cells[row]).filter(|&cell| cell != NO_INTEGER).serialize(serializer),
            Series::Reals(cells) => cells[row].serialize(serializer),
            Series::Flags(cells) => cells[row].serialize(serializer),
            Series::Counts(cells) => match u64::try_from(&cells[row]) {
                Ok(count) => count.serialize(serializer),
                Err(_) => serializer.collect_str(&cells[row]),
            },
            Series::Labels { .. } => series.texts_at(row).next().serialize(serializer),
            Series::Lists { .. } => serializer.collect_seq(series.texts_at(row)),
            Series::Frames(cells) => cells[row].serialize(serializer),
        }
    }
}

impl Cell<'_> {
    /// The cell in full; `None` if it is missing.
    fn exact(&self) -> Option<String> {
        let &Self(series, row) = self;
        match series {
            Series::Integers(cells) => (cells[row] != NO_INTEGER).then(|| cells[row].to_string()),
            Series::Reals(cells) => (!cells[row].is_nan()).then(|| spell(cells[row])),
            Series::Flags(cells) => Some(cells[row].to_string()),
            Series::Counts(cells) => Some(cells[row].to_string()),
            Series::Labels { .. } => series.texts_at(row).next().map(str::to_owned),
            Series::Lists { .. } => Some(series.texts_at(row).collect::<Vec<_>>().join(", ")),
            Series::Frames(cells) => serde_json::to_string(&cells[row]).ok(),
        }
    }

    /// The cell for people: a share that no short decimal spells is rounded to six places.
    fn readable(&self) -> Option<String> {
        let exact = self.exact()?;
        Some(match self.0 {
            Series::Reals(cells) if exact.len() > 15 && cells[self.1].abs() >= 1e-3 => format!("{:.6}", cells[self.1]),
            Series::Lists { .. } if exact.is_empty() => "(none)".to_owned(),
            _ => plain(&exact).into_owned(),
        })
    }
}

/// A field on each line, and then each nested frame under its name. What is missing or empty is left out.
fn write_record(record: &Frame, out: &mut dyn Write) -> io::Result<()> {
    let (nested, fields): (Vec<_>, Vec<_>) = record.columns().iter().partition(|(_, s)| matches!(s, Series::Frames(_)));
    let fields: Vec<_> = fields.iter().filter_map(|(name, series)| Some((name, Cell(series, 0).readable()?))).collect();
    let width = fields.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, text) in fields {
        writeln!(out, "{name:width$}  {text}")?;
    }
    for (name, series) in nested {
        if let Series::Frames(frames) = series
            && frames[0].rows() > 0
        {
            writeln!(out, "\n{name}:")?;
            frames[0].write_text(out)?;
        }
    }
    Ok(())
}

/// Aligned columns, with numbers to the right.
fn write_table(table: &Frame, out: &mut dyn Write) -> io::Result<()> {
    let text = |(name, series): &(String, Series), line: usize| match line.checked_sub(1) {
        None => plain(name).into_owned(),
        Some(row) => Cell(series, row).readable().unwrap_or_else(|| "?".to_owned()),
    };
    let width = |column| (0..=table.rows()).map(|line| text(column, line).chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = table.columns().iter().map(width).collect();
    for line in 0..=table.rows() {
        let cells = table.columns().iter().zip(&widths).map(|(column, &width)| match column.1 {
            Series::Integers(_) | Series::Reals(_) | Series::Counts(_) => format!("{:>width$}", text(column, line)),
            _ => format!("{:width$}", text(column, line)),
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

impl Render for Frame {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_record() { write_record(self, out) } else { write_table(self, out) }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(out, self)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.columns().iter().map(|(name, _)| spreadsheet_safe(name).into_owned()))?;
        for row in 0..self.rows() {
            let cells = self.columns().iter().map(|(_, series)| Cell(series, row).exact().unwrap_or_default());
            writer.write_record(cells.map(|text| spreadsheet_safe(&text).into_owned()))?;
        }
        writer.flush()
    }
}
