//! The options of generated problems.

use super::{Options, Type, options};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::problems::{Faults, MAX_WORD_LENGTH, Patterns, Problem, ProblemConfig};

const PROBLEM: &[&str] = &["problem"];

options! {
    /// The faults that a circuit may have: any `single` one, `all` tuples of them, or a list of tuples like
    /// `g:a/0 h:g/1`, in which input `a` of gate `g` is stuck at 0 and input `g` of `h` at 1.
    FAULTS = "faults", Type::List(&Type::Text), default "single", for PROBLEM;
    /// The input vectors that may be applied to a circuit, like `0110`.
    PATTERNS = "patterns", Type::List(&Type::Text), default "all", for PROBLEM;
    /// In place of `patterns`, draws this many different ones.
    RANDOM_PATTERNS = "random-patterns", Type::POSITIVE, default "none", for PROBLEM;
    /// The same seed draws the same patterns, on every platform.
    PATTERN_SEED = "pattern-seed", Type::Integer(0, u64::MAX), default "0", for PROBLEM;
    /// Asks only whether the circuit is sound or faulty.
    DETECT = "detect", Type::Flag, default "false", for PROBLEM;
    /// Gives each use of an input in a formula a copy of its own, which makes the circuit iteration-free.
    SPLIT_INPUTS = "split-inputs", Type::Flag, default "false", for PROBLEM;
    /// The length of a language's words. Its facts cover every length up to this.
    WORD_LENGTH = "word-length", Type::Integer(1, MAX_WORD_LENGTH as u64), default "none", for PROBLEM;
    /// With linear attributes, takes only the inputs whose numbers are all above zero.
    POSITIVE_INPUTS = "positive-inputs", Type::Flag, default "false", for PROBLEM;
    /// Lists for each row the faults or an input that give it.
    WITNESSES = "witnesses", Type::Flag, default "false", for &["facts"];
}

impl Options {
    /// The problem of this text, such as `circuit:adder.bench`.
    pub fn problem(&self, text: &str, control: &Control) -> Result<Problem> {
        let given = |name: &str| self.values.get(name);
        let faults = given(FAULTS.name).map(|items| match &items[..] {
            [only] if only == "single" => Faults::Single,
            [only] if only == "all" => Faults::All,
            tuples => Faults::Given(tuples.to_vec()),
        });
        let patterns = match (given(PATTERNS.name), self.get(&RANDOM_PATTERNS)?, self.get(&PATTERN_SEED)?) {
            (None, None, None) => None,
            (Some(items), None, None) if items == &["all"] => Some(Patterns::All),
            (Some(items), None, None) => Some(Patterns::Given(items.clone())),
            (None, Some(count), seed) => Some(Patterns::Random { count, seed: seed.unwrap_or(0) }),
            _ => {
                return Err(Error::Option(
                    "set either `patterns`, or `random-patterns` with any `pattern-seed`".to_owned(),
                ));
            }
        };
        let config = ProblemConfig {
            faults,
            patterns,
            detect: self.flag(&DETECT)?,
            split_inputs: self.flag(&SPLIT_INPUTS)?,
            word_length: self.get(&WORD_LENGTH)?,
            positive_inputs: self.flag(&POSITIVE_INPUTS)?,
        };
        Problem::parse(text, &config, control)
    }

    /// Whether the facts of a problem list a witness for each row.
    pub fn witnesses(&self) -> Result<bool> {
        self.flag(&WITNESSES)
    }
}
