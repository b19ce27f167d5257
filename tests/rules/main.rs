//! Rules against brute force, and as users meet them.

#[path = "../common/mod.rs"]
mod common;

mod covering;
mod given;
mod limits;
mod oracle;
mod rowwise;
mod system;
#[cfg(feature = "cli")]
mod verb;

use reducta::rules::{Method, Rules, RulesConfig};
use reducta::{Control, Table};

fn by(method: Method) -> RulesConfig {
    RulesConfig { method, ..RulesConfig::default() }
}

/// The rules, which must be complete, and the same under every control.
fn find(table: &Table, config: &RulesConfig) -> Rules {
    let [first, second] = common::controls().map(|control| table.rules(config, &control).unwrap());
    assert_eq!(first.ending().stop, None);
    assert!(first == second, "the controls changed the result");
    first
}

/// Each rule as `conditions -> decision`.
fn spelled(rules: &Rules) -> Vec<String> {
    let spell = |rule| format!("{} -> {}", rules.premise(rule), rule.verdict.label(rules.schema()).unwrap());
    rules.iter().map(spell).collect()
}

fn refusal(table: &Table, config: RulesConfig) -> String {
    table.rules(&config, &Control::default()).unwrap_err().to_string()
}
