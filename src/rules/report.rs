//! Rules as frames: one of the rules, one of their conditions, and a record of how they were found.

use super::{Method, Rule, Rules};
use crate::frame::{Frame, NO_INTEGER, Series};
use crate::table::{Attribute, Comparison, Conflicts, Operand};

impl Rules {
    /// The conditions of one of these rules, in the user's own terms.
    pub fn comparisons<'a>(&'a self, rule: Rule<'a>) -> impl Iterator<Item = Comparison<'a>> {
        rule.conditions.iter().flat_map(|condition| condition.comparisons(&self.schema))
    }

    /// The conditions of one of these rules as one text, like `colour = red AND size <= 2.5`. It is `TRUE` if there are
    /// none.
    pub fn premise(&self, rule: Rule) -> String {
        let parts: Vec<_> = self.comparisons(rule).map(|comparison| comparison.to_string()).collect();
        if parts.is_empty() { "TRUE".to_owned() } else { parts.join(" AND ") }
    }

    /// A table with a row for each rule: `conditions`, `decision`, `length`, `matched`, `support`, `confidence`,
    /// `coverage`, `lift` and `certain`.
    pub fn frame(&self) -> Frame {
        let reals = |figure: fn(Rule) -> f64| Series::Reals(self.iter().map(figure).collect());
        Frame::table()
            .with("conditions", Series::texts(self.iter().map(|rule| Some(self.premise(rule)))))
            .with("decision", Series::texts(self.iter().map(|rule| rule.verdict.label(&self.schema))))
            .with("length", Series::sizes(self.iter().map(|rule| rule.conditions.len())))
            .with("matched", Series::sizes(self.iter().map(|rule| rule.matched)))
            .with("support", Series::sizes(self.iter().map(|rule| rule.support)))
            .with("confidence", reals(|rule| rule.confidence()))
            .with("coverage", reals(|rule| rule.coverage()))
            .with("lift", reals(|rule| rule.lift()))
            .with("certain", Series::Flags(self.iter().map(|rule| rule.certain).collect()))
    }

    /// The attributes that classifying reads, in order.
    pub fn used_attributes(&self) -> Vec<Attribute> {
        self.schema().among(self.iter().flat_map(|rule| rule.conditions).map(|condition| condition.attribute))
    }

    /// A table with a row for each comparison: the position of its `rule`, counted from 0, its `attribute`, `op` and
    /// `value` as text, and its `threshold` if that is a number.
    pub fn conditions_frame(&self) -> Frame {
        let all = || self.iter().enumerate().flat_map(|(at, rule)| self.comparisons(rule).map(move |each| (at, each)));
        let number = |operand| if let Operand::Number(number) = operand { number } else { f64::NAN };
        Frame::table()
            .with("rule", Series::sizes(all().map(|(rule, _)| rule)))
            .with("attribute", Series::texts(all().map(|(_, each)| Some(each.attribute))))
            .with("op", Series::texts(all().map(|(_, each)| Some(each.op))))
            .with("value", Series::texts(all().map(|(_, each)| each.operand.spelling())))
            .with("threshold", Series::Reals(all().map(|(_, each)| number(each.operand)).collect()))
    }

    /// A record of the `count` of rules, the settings and limits that they were found with, the `fallback` decision
    /// and the table's cuts. Optimal rules add `optima`, a table of `row` (from 1), `length`, `support` and `count`.
    pub fn info(&self) -> Frame {
        let config = self.config();
        let (optimal, covering) = (config.method == Method::Optimal, config.method == Method::Covering);
        let certainty = (covering && config.conflicts.is_none()).then(|| config.certainty.unwrap_or_default().name());
        let mut record = Frame::record()
            .with("count", self.len())
            .with("method", config.method.name())
            .with("rows", self.origin.rows)
            .with("row", config.row.map(|row| row.index() + 1))
            .with("cost", optimal.then(|| config.cost.unwrap_or_default().name()))
            .with("conflicts", config.conflicts.map(Conflicts::name))
            .with("certainty", certainty)
            .with("alpha", config.alpha.to_f64())
            .with("partial", config.partial.to_f64())
            .with("inhibitory", config.inhibitory)
            .with("max_length", config.max_length)
            .with("max_count", config.max_count)
            .with("fallback", self.schema.decisions.label(self.fallback()).as_deref());
        if let Some(attributes) = &config.attributes {
            record = record.with("attributes", Series::lists([attributes.iter().map(|&a| &self.schema[a].name)]));
        }
        let record = record.and(self.ending().record()).and(self.schema.record());
        if optimal { record.with("optima", self.optima_frame()) } else { record }
    }

    pub(crate) fn optima_frame(&self) -> Frame {
        let optima = self.optima().iter();
        let counts = optima.clone().map(|optimum| optimum.count.map_or(NO_INTEGER, |count| count as i64));
        let frame = Frame::table()
            .with("row", Series::sizes(optima.clone().map(|optimum| optimum.row.index() + 1)))
            .with("length", Series::sizes(optima.clone().map(|optimum| optimum.length)))
            .with("support", Series::sizes(optima.map(|optimum| optimum.support)));
        if self.config().count { frame.with("count", Series::Integers(counts.collect())) } else { frame }
    }
}
