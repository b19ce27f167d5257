//! The one place that chooses how rules are found.

use super::collect::Collector;
use super::rowwise::System;
use super::sample::Sample;
use super::{Method, Rules, RulesConfig, covering, given};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::table::{Conflicts, Missing, Row, Table};
use crate::trees::{Subject, TreeConfig};

impl Table {
    /// Finds decision rules. They come by decision, and then by falling support.
    ///
    /// ```
    /// use reducta::rules::RulesConfig;
    /// use reducta::table::Column;
    /// use reducta::{Control, Table};
    ///
    /// let table = Table::from_columns([
    ///     Column::from_labels("sky", ["sun", "sun", "rain"].map(Some))?,
    ///     Column::from_labels("play", ["yes", "yes", "no"].map(Some))?,
    /// ])?;
    /// let rules = table.rules(&RulesConfig::default(), &Control::default())?;
    /// let premises: Vec<_> = rules.iter().map(|rule| rules.premise(rule)).collect();
    /// assert_eq!(premises, ["sky = rain", "sky = sun"]);
    /// # Ok::<(), reducta::Error>(())
    /// ```
    pub fn rules(&self, config: &RulesConfig, control: &Control) -> Result<Rules> {
        let (config, watch) = (self.settle(config)?, Watch::new(control));
        let covering = config.method == Method::Covering;
        let as_tree = TreeConfig {
            conflicts: config.conflicts.or(Some(Conflicts::Generalized)),
            inhibitory: config.inhibitory,
            alpha: config.alpha,
            ..TreeConfig::default()
        };
        if config.method == Method::Tree {
            // Half of the time is kept for reading the rules off the tree.
            return given::of_tree(&self.tree(&as_tree, &watch.share(2))?, self, &watch);
        }
        let view = if covering { self.numeric() } else { self.discrete() };
        let subject = Subject::new(self, view, &as_tree, &watch)?;
        if config.is_approximate() && !subject.goal.is_one_valued() {
            return Err(Error::Option(
                "`partial` needs one right answer for each row; set `conflicts` to `most-common` or `generalized`"
                    .into(),
            ));
        }
        if let Some(attributes) = config.attributes.clone() {
            return given::of_reduct(&subject, &attributes, config, &watch);
        }
        let sample = Sample::new(subject.distinct, subject.goal, self.decisions(), covering, &watch)?;
        let mut collector = Collector::new(covering::verdicts(&sample, &config), &config, &watch);
        let wanted = |row: &Row| config.row.is_none_or(|asked| sample.copies(*row).contains(&asked));
        let rows = Row::all(sample.len()).filter(wanted).collect();
        let mut system = System { sample: &sample, config: &config, rows, collector: &mut collector };
        let outcome = match config.method {
            Method::Greedy | Method::Shortest => system.one_for_each_row(config.method == Method::Shortest),
            Method::Irreducible => system.irreducible(),
            Method::Optimal => system.optimal(),
            _ => covering::cover(&sample, &config, &mut collector),
        };
        collector.finish(self, &view.schema, config.clone(), outcome)
    }

    /// Checks the settings against the table, and fills in `conflicts` unless there will be possible rules instead.
    fn settle(&self, config: &RulesConfig) -> Result<RulesConfig> {
        config.check()?;
        self.schema().check(config.attributes.as_deref().unwrap_or_default())?;
        if let Some(row) = config.row.filter(|row| row.index() >= self.rows()) {
            let (row, rows) = (row.index() + 1, self.rows());
            return Err(Error::Option(format!("there is no `row` {row}: the table has {rows}, counted from 1")));
        }
        let by_sets = self.is_many_valued() && config.certainty.is_none() && self.schema().missing != Missing::Any;
        if config.method == Method::Covering && config.conflicts.is_none() && !config.inhibitory && !by_sets {
            return Ok(config.clone());
        }
        self.require_known_cells("rules other than the certain and possible ones of a covering system")?;
        let default = if config.inhibitory { Conflicts::ManyValued } else { Conflicts::or_default(None, self) };
        Ok(RulesConfig { conflicts: Some(config.conflicts.unwrap_or(default)), ..config.clone() })
    }
}
