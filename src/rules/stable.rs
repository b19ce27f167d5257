//! Rules from the reducts that stay when the rows are sampled.

use super::collect::{Collector, Measure};
use super::{Method, Rules, RulesConfig, given};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::reducts::dynamic::DynamicConfig;
use crate::table::{Conflicts, Table, Value, Verdict};
use crate::trees::{Subject, TreeConfig};

impl Table {
    /// The rules of every dynamic reduct, or of every `generalized` one, with their figures on the whole table. A
    /// partial result has the rules of the most stable reducts.
    pub fn dynamic_rules(&self, config: &DynamicConfig, generalized: bool, control: &Control) -> Result<Rules> {
        self.require_known_cells("the rules of a reduct")?;
        if config.cores_only {
            return Err(Error::Option("rules come from reducts, so they do not go with `cores-only`".to_owned()));
        }
        let watch = Watch::new(control);
        let dynamic = self.dynamic_within(config, &watch)?;
        dynamic.ending().whole()?;
        let mut stable = dynamic.generalized_reducts().filter(|stable| generalized || stable.is_static).peekable();
        if stable.peek().is_none() {
            return Err(Error::Data(format!(
                "no reduct has a stability of {}, so there are no rules; the most stable of the table has {}. Lower \
                 `lambda`, or raise `sizes`",
                config.lambda.to_f64(),
                dynamic.stabilities().find(|stable| stable.is_static).map_or(0.0, |stable| stable.stability)
            )));
        }

        watch.phase("making rules");
        let conflicts = Some(Conflicts::or_default(None, self));
        let settings = RulesConfig { method: Method::Reduct, conflicts, ..RulesConfig::default() };
        let subject = Subject::new(self, self.discrete(), &TreeConfig::default(), &watch)?;
        let verdicts: Vec<_> = Value::all(self.schema().decisions.size()).map(Verdict::Is).collect();
        let (mut collector, mut outcome) = (Collector::new(verdicts.clone(), &settings, &watch), Ok(()));
        for stable in stable {
            let attributes: Vec<_> = stable.reduct.attributes().collect();
            let rules = match given::of_reduct(&subject, &attributes, settings.clone(), &watch) {
                Err(Error::Stopped(stop)) => Err(stop),
                rules => Ok(rules?),
            };
            outcome = rules.and_then(|rules| {
                let mut meter = watch.meter();
                for rule in rules.iter() {
                    let measure =
                        Measure { matched: rule.matched as u32, support: rule.support as u32, doubtful: false };
                    let answer = verdicts.partition_point(|other| other < rule.verdict);
                    collector.add(rule.conditions, answer as u32, || measure)?;
                    meter.spend(100 + 20 * attributes.len())?;
                }
                rules.ending().stop.map_or_else(|| watch.check(), Err)
            });
            if outcome.is_err() {
                break;
            }
        }
        collector.finish(self, self.schema(), settings, outcome)
    }
}
