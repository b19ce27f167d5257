//! Models and their answers as text, JSON and CSV, and models as files.

use std::io::{self, Write};
use std::path::Path;

use super::{Render, json, plain, replace_file};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::learn::{Answers, Model, ModelKind};
use crate::table::Value;

impl Model {
    /// Writes [`to_bytes`](Self::to_bytes) to a file. An existing one is replaced only once the new one is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let failed = |source| Error::Io { path: path.as_ref().display().to_string(), source };
        replace_file(path.as_ref(), |out| out.write_all(&self.to_bytes()).map_err(failed))
    }

    fn write_rules(&self, rules: &Frame, out: &mut dyn Write) -> io::Result<()> {
        use Series::{Integers, Reals};
        let [(_, premises), (_, classes), (_, Reals(weights)), (_, Integers(matched)), (_, Integers(support)), ..] =
            rules.columns()
        else {
            unreachable!("these are the columns of `Model::rules`")
        };
        let (decision, kind) = (plain(&self.schema().decision), self.config().kind);
        if kind == ModelKind::WeightedRules {
            let labels = Value::all(self.classes().len()).map(|class| self.schema().decisions.label(class));
            let odds =
                labels.zip(self.classes()).map(|(label, rows)| format!("{} {rows}", label.unwrap_or("?".into())));
            writeln!(out, "The odds start at {}.", plain(&odds.collect::<Vec<_>>().join(", ")))?;
        }
        for rule in 0..rules.rows() {
            let [premise, class] = [premises, classes].map(|texts| plain(texts.texts_at(rule).next().unwrap_or("?")));
            let (weight, right) = (weights[rule], format!("{} of {}", support[rule], matched[rule]));
            match kind {
                ModelKind::Hierarchy => {
                    writeln!(out, "IF {premise} THEN P({decision} = {class}) = {weight:.3}  [{right}]")
                }
                ModelKind::Rules | ModelKind::PrunedRules => {
                    writeln!(out, "IF {premise} THEN {decision} = {class}  [{right}]")
                }
                _ => writeln!(out, "IF {premise} THEN {decision} = {class}  [weight {weight}; {right}]"),
            }?;
        }
        writeln!(out, "OTHERWISE {decision} = {}", plain(self.fallback().as_deref().unwrap_or("?")))
    }
}

impl Render for Model {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let rules = self.rules();
        let [one, many] = match (&rules, self.tree()) {
            (Some(_), _) => ["rule", "rules"],
            (_, Some(_)) => ["leaf", "leaves"],
            _ => ["row", "rows"],
        };
        write!(out, "{} {} ({})", self.size(), if self.size() == 1 { one } else { many }, self.config().kind.name())?;
        self.ending().stop.map_or(Ok(()), |stop| write!(out, ", partial: stopped by the {stop}"))?;
        writeln!(out)?;
        if !self.identifiers().is_empty() {
            writeln!(out, "Left out as identifiers: {}", plain(&self.identifiers().join(", ")))?;
        }
        rules.map_or(Ok(()), |rules| self.write_rules(&rules, out))?;
        self.tree().map_or(Ok(()), |tree| tree.write_text(out))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Report {
            #[serde(flatten)]
            info: Frame,
            #[serde(skip_serializing_if = "Option::is_none")]
            rules: Option<Frame>,
        }
        json::write(out, &Report { info: self.info(), rules: self.rules() })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        match (self.rules(), self.tree()) {
            (Some(rules), _) => rules.write_csv(out),
            (_, Some(tree)) => tree.write_csv(out),
            _ => Err(io::Error::new(io::ErrorKind::Unsupported, "a lazy model has no rules: ask for `text` or `json`")),
        }
    }

    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(tree) = self.tree() { tree.write_svg(out) } else { self.info().write_svg(out) }
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(tree) = self.tree() { tree.write_dot(out) } else { self.info().write_dot(out) }
    }
}

impl Render for Answers {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.frame().write_text(out)?;
        writeln!(out, "\n{} of {} answers are fallbacks", self.fallbacks(), self.predictions().rows())
    }

    /// An object with a list for each column, of which `prediction` is called `predictions`, and the count of `fallbacks`.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{\"fallbacks\":{}", self.fallbacks())?;
        for (name, series) in self.frame().columns() {
            write!(out, ",{}:", serde_json::to_string(if name == "prediction" { "predictions" } else { name })?)?;
            json::write_repetitive(out, series)?;
        }
        write!(out, "}}")
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.frame().write_csv(out)
    }
}
