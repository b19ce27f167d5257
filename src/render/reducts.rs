//! Cores and reducts as text, JSON and CSV.

use std::io::{self, Write};

use super::{Render, plain, spreadsheet_safe};
use crate::frame::{Frame, Series};
use crate::reducts::{Core, Reducts};

/// A set of attributes, as `{a, b}`.
pub(super) fn write_set<S: AsRef<str>>(names: impl Iterator<Item = S>, out: &mut dyn Write) -> io::Result<()> {
    let mut line = String::from("{");
    for (index, name) in names.enumerate() {
        line.extend([if index == 0 { "" } else { ", " }, name.as_ref()]);
    }
    line.push_str("}\n");
    out.write_all(line.as_bytes())
}

/// The cuts that the sets hold for, if there are any.
pub(super) fn write_cuts(info: &Frame, out: &mut dyn Write) -> io::Result<()> {
    if let Some(Series::Frames(cuts)) = info.column("cuts")
        && cuts[0].rows() > 0
    {
        writeln!(out, "\nNumbers were cut into intervals (? for no cut):")?;
        cuts[0].write_text(out)?;
        if matches!(cuts[0].column("cut"), Some(Series::Reals(cuts)) if cuts.iter().any(|cut| cut.is_nan())) {
            writeln!(out, "An attribute with no cut tells no rows apart. To use it, set `cuts` or `discretize`.")?;
        }
    }
    Ok(())
}

pub(super) fn notion(info: &Frame) -> &str {
    info.column("notion").and_then(|series| series.texts_at(0).next()).unwrap_or_default()
}

impl Render for Core {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let info = self.frame();
        let partial = self.ending().stop.map(|stop| format!("; PARTIAL, stopped by the {stop}")).unwrap_or_default();
        write!(out, "Core ({}{partial}): ", notion(&info))?;
        write_set(self.names().map(plain), out)?;
        write_cuts(&info, out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.frame().write_json(out)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        Frame::table().with("attribute", Series::texts(self.names().map(Some))).write_csv(out)
    }
}

impl Reducts {
    fn noun(&self) -> &'static str {
        if self.are_clauses() { "clause" } else { "reduct" }
    }
}

impl Render for Reducts {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (info, count) = (self.info(), self.count());
        let method = info.column("method").and_then(|series| series.texts_at(0).next()).unwrap_or_default();
        let method = if self.are_clauses() { String::new() } else { format!("{method}, ") };
        writeln!(
            out,
            "{count} {}{} ({method}{})",
            self.noun(),
            if count == 1u8.into() { "" } else { "s" },
            notion(&info)
        )?;
        if let Some(stop) = self.ending().stop {
            let bound = self.lower_bound().unwrap_or(0);
            writeln!(out, "PARTIAL: stopped by the {stop}. No reduct is shorter than {bound}.")?;
        }
        if let Some((cost, bound)) = self.cost().zip(self.cost_lower_bound()) {
            writeln!(out, "Cost {cost}. No reduct costs less than {bound}.")?;
        }
        let names: Vec<_> = self.schema().names().map(plain).collect();
        self.iter().try_for_each(|set| write_set(set.attributes().map(|attribute| &names[attribute.index()]), out))?;
        for name in ["lengths", "frequency"].into_iter().filter(|_| !self.is_listed()) {
            if let Some(Series::Frames(table)) = info.column(name) {
                writeln!(out)?;
                table[0].write_text(out)?;
            }
        }
        write_cuts(&info, out)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut fields = serde_json::to_value(self.info())?;
        for (field, key) in [("lengths", "length"), ("frequency", "attribute")] {
            let entry = |row: &serde_json::Value| {
                (row[key].as_str().map_or_else(|| row[key].to_string(), str::to_owned), row["count"].clone())
            };
            fields[field] =
                fields[field].as_array().into_iter().flatten().map(entry).collect::<serde_json::Map<_, _>>().into();
        }
        let head = fields.to_string();
        if !self.is_listed() {
            return out.write_all(head.as_bytes());
        }
        // The list may be millions long, so it is written as it goes, from names that are quoted once.
        write!(out, "{},\"{}s\":[", &head[..head.len() - 1], self.noun())?;
        let names = self.schema().names().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        let mut line = String::new();
        for (index, set) in self.iter().enumerate() {
            line.clear();
            line.push_str(if index == 0 { "[" } else { ",[" });
            for (place, attribute) in set.attributes().enumerate() {
                line.extend([if place == 0 { "" } else { "," }, &names[attribute.index()]]);
            }
            line.push(']');
            out.write_all(line.as_bytes())?;
        }
        out.write_all(b"]}")
    }

    /// A binary matrix with a column for each attribute, or each attribute's count if nothing is listed.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(Series::Frames(frequency)) = self.info().column("frequency").filter(|_| !self.is_listed()) {
            return frequency[0].write_csv(out);
        }
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.schema().names().map(|name| spreadsheet_safe(name).into_owned()))?;
        let mut cells = vec!["0"; self.schema().fields.len()];
        for set in self.iter() {
            cells.fill("0");
            set.attributes().for_each(|attribute| cells[attribute.index()] = "1");
            writer.write_record(&cells)?;
        }
        writer.flush()
    }
}
