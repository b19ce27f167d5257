//! Dynamic reducts and cores as text, JSON and CSV.

use std::io::{self, Write};

use serde::ser::{SerializeMap, Serializer};

use super::reducts::{notion, write_cuts, write_set};
use super::{Render, plain};
use crate::reducts::dynamic::{Dynamic, Stable, stable_table};

/// The reducts that the text shows beyond the stable ones.
const RUNNERS_UP: usize = 10;

/// Sets of attributes as lists of names.
struct Names<I>(I);

impl<'a, I: Iterator<Item = Stable<'a>> + Clone> serde::Serialize for Names<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone().map(|stable| stable.reduct.names().collect::<Vec<_>>()))
    }
}

impl Render for Dynamic {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (info, quality, schema) = (self.summary(), self.quality(), self.schema());
        let seed = serde_json::to_value(&info)?["seed"].as_u64().map(|seed| format!(", seed {seed}"));
        let (samples, lambda) = (self.samples(), self.lambda().to_f64());
        writeln!(out, "Subtables: {samples} (lambda {lambda}, {}{})", notion(&info), seed.unwrap_or_default())?;
        if let Some(stop) = self.ending().stop {
            writeln!(out, "PARTIAL: stopped by the {stop}. Only the subtables that were finished count.")?;
        }
        let (rate, degree) = (quality.entire_sampling_rate(), quality.entire_balanced_degree());
        writeln!(out, "Family: {} (sampling rate {rate:.3}, balanced degree {degree:.3})", quality.verdict())?;
        for (title, core) in [("Dynamic core", self.core()), ("Generalized dynamic core", self.generalized_core())] {
            write!(out, "{title}: ")?;
            write_set(core.iter().map(|&attribute| plain(&schema[attribute].name)), out)?;
        }
        if self.has_reducts() {
            let stable = self.generalized_reducts().count();
            writeln!(out, "Dynamic reducts: {}\nGeneralized dynamic reducts: {stable}", self.reducts().count())?;
            writeln!(out, "\nThe most stable reducts (static: of the whole table too):")?;
            stable_table(self.stabilities().take(stable + RUNNERS_UP)).write_text(out)?;
        }
        writeln!(out, "\nThe share of the cores that hold each attribute:")?;
        self.attribute_table().write_text(out)?;
        write_cuts(&info, out)
    }

    /// The record, but with `reducts` and `generalized_reducts` as lists of lists of names.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (fields, mut serializer) = (serde_json::to_value(self.summary())?, serde_json::Serializer::new(out));
        let mut object = serializer.serialize_map(None)?;
        fields.as_object().into_iter().flatten().try_for_each(|(name, field)| object.serialize_entry(name, field))?;
        if self.has_reducts() {
            object.serialize_entry("reducts", &Names(self.reducts()))?;
            object.serialize_entry("generalized_reducts", &Names(self.generalized_reducts()))?;
            object.serialize_entry("stabilities", &stable_table(self.stabilities()))?;
        }
        Ok(object.end()?)
    }

    /// The stability of each reduct, or with the cores alone of each attribute.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_reducts() { stable_table(self.stabilities()) } else { self.attribute_table() }.write_csv(out)
    }
}
