//! Rules as text, JSON and CSV.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Render, json, plain};
use crate::frame::Frame;
use crate::rules::{Rule, Rules};
use crate::table::{Operand, Value, Verdict};

/// A share to three places, without trailing zeros.
fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

/// One rule of a set.
struct Item<'a>(&'a Rules, Rule<'a>);

impl Item<'_> {
    fn conclusion(&self) -> String {
        let schema = self.0.schema();
        let label = |value: &Value| schema.decisions.label(*value).unwrap_or("?".into());
        match self.1.verdict {
            Verdict::Is(value) => format!("{} = {}", schema.decision, label(value)),
            Verdict::Not(value) => format!("{} != {}", schema.decision, label(value)),
            Verdict::OneOf(values) => {
                format!("{} = {}", schema.decision, values.iter().map(label).collect::<Vec<_>>().join(" OR "))
            }
        }
    }
}

#[derive(serde::Serialize)]
struct Compared<'a> {
    attribute: &'a str,
    op: &'a str,
    value: serde_json::Value,
}

impl Serialize for Item<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(rules, rule) = self;
        let conditions = rules.comparisons(rule).map(|comparison| {
            let value = match comparison.operand {
                Operand::Missing => serde_json::Value::Null,
                Operand::Label(label) => label.into(),
                Operand::Number(number) => number.into(),
            };
            Compared { attribute: comparison.attribute, op: comparison.op, value }
        });
        let label = |value: &Value| rules.schema().decisions.label(*value);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("conditions", &conditions.collect::<Vec<_>>())?;
        map.serialize_entry("decision", &rule.verdict.label(rules.schema()))?;
        match rule.verdict {
            Verdict::Is(_) => {}
            Verdict::Not(value) => map.serialize_entry("not", &label(value))?,
            Verdict::OneOf(values) => map.serialize_entry("one_of", &values.iter().map(label).collect::<Vec<_>>())?,
        }
        map.serialize_entry("matched", &rule.matched)?;
        map.serialize_entry("support", &rule.support)?;
        map.serialize_entry("confidence", &rule.confidence())?;
        map.serialize_entry("coverage", &rule.coverage())?;
        map.serialize_entry("lift", &rule.lift())?;
        map.serialize_entry("certain", &rule.certain)?;
        map.end()
    }
}

fn items<S: Serializer>(rules: &&Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rules.iter().map(|rule| Item(rules, rule)))
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    info: Frame,
    #[serde(serialize_with = "items")]
    rules: &'a Rules,
}

impl Render for Rules {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (count, method) = (self.len(), self.config().method.name());
        write!(out, "{count} {} ({method})", if count == 1 { "rule" } else { "rules" })?;
        self.ending().stop.map_or(Ok(()), |stop| write!(out, ", partial: stopped by the {stop}"))?;
        writeln!(out)?;
        for rule in self.iter() {
            let (premise, conclusion) = (self.premise(rule), Item(self, rule).conclusion());
            let [confidence, coverage, lift] = [rule.confidence(), rule.coverage(), rule.lift()].map(rounded);
            writeln!(
                out,
                "IF {} THEN {}{}  [support {}, confidence {confidence}, coverage {coverage}, lift {lift}]",
                plain(&premise),
                if rule.certain { "" } else { "possibly " },
                plain(&conclusion),
                rule.support,
            )?;
        }
        let fallback = self.schema().decisions.label(self.fallback()).unwrap_or("?".into());
        writeln!(out, "OTHERWISE {} = {}", plain(&self.schema().decision), plain(&fallback))?;
        for (name, frame) in [("cuts", self.schema().cuts()), ("optima", self.optima_frame())] {
            if frame.rows() > 0 {
                writeln!(out, "\n{name}:")?;
                frame.write_text(out)?;
            }
        }
        Ok(())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(out, &Report { info: self.info(), rules: self })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.frame().write_csv(out)
    }
}
