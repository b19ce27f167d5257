//! From `kind:argument` and its options to a problem.

use std::str::FromStr;

use super::text::quoted;
use super::{Circuit, Diagnosis, Faults, Linear, Patterns, Problem, Source};
use crate::choice::{Choice, choice};
use crate::control::Control;
use crate::error::{Error, Result, suggestion};

choice! {
    enum Kind {
        Sorting = "sorting",
        Monotone = "monotone",
        Circuit = "circuit",
        Words = "words",
        Source = "source",
        Linear = "linear",
        PostOffice = "post-office",
        Salesman = "salesman",
        Knapsack = "knapsack",
        Stones = "stones",
        Partition = "partition",
        Assignment = "assignment",
        Program = "program",
    }
}

/// What completes the text of a problem. Setting what its kind does not take is an error.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProblemConfig {
    /// The faults that a circuit may have.
    pub faults: Option<Faults>,
    /// The input vectors that may be applied to it.
    pub patterns: Option<Patterns>,
    /// Only whether it is sound or faulty is wanted.
    pub detect: bool,
    /// [Splits its inputs](Circuit::split_inputs) first.
    pub split_inputs: bool,
    /// The length of a language's words.
    pub word_length: Option<usize>,
    /// The inputs of a problem with linear attributes are all above zero.
    pub positive_inputs: bool,
}

impl ProblemConfig {
    fn check(&self, kind: Kind) -> Result<()> {
        let circuits = (kind == Kind::Circuit, "circuits");
        let words = (matches!(kind, Kind::Words | Kind::Source), "languages");
        let linear = (!(circuits.0 || words.0 || matches!(kind, Kind::Sorting | Kind::Monotone)), "linear attributes");
        let options = [
            ("faults", self.faults.is_some(), circuits),
            ("patterns", matches!(self.patterns, Some(Patterns::All | Patterns::Given(_))), circuits),
            ("random-patterns", self.patterns.is_some(), circuits),
            ("detect", self.detect, circuits),
            ("split-inputs", self.split_inputs, circuits),
            ("word-length", self.word_length.is_some(), words),
            ("positive-inputs", self.positive_inputs, linear),
        ];
        options.into_iter().find(|&(_, is_set, (applies, _))| is_set && !applies).map_or(
            Ok(()),
            |(name, _, (_, owner))| {
                Err(Error::Option(format!("`{name}` is for problems of {owner}, not for `{}`", kind.name())))
            },
        )
    }
}

impl Problem {
    /// Reads a problem such as `sorting:7`, `circuit:adder.bench` or `words:0*1*`.
    pub fn parse(text: &str, config: &ProblemConfig, control: &Control) -> Result<Self> {
        let (name, argument) = text.split_once(':').unwrap_or((text, ""));
        let kind = Kind::named(name).ok_or_else(|| {
            let nearest = suggestion(name, Kind::NAMES.iter().copied());
            Error::Argument(format!("there is no problem {}{nearest}", quoted(name)))
        })?;
        config.check(kind)?;
        let wanted = |what: &str, example: &str| {
            let given = if argument.is_empty() { String::new() } else { format!(", not {}", quoted(argument)) };
            Error::Argument(format!("the problem `{name}` needs {what}, as in `{name}:{example}`{given}"))
        };
        let size = || argument.trim().parse().map_err(|_| wanted("a size", "4"));
        let given = |what, example| Some(argument).filter(|text| !text.is_empty()).ok_or_else(|| wanted(what, example));
        let linear = |linear: Linear| Self::Linear(if config.positive_inputs { linear.positive() } else { linear });
        Ok(match kind {
            Kind::Sorting => Self::Sorting(size()?),
            Kind::Monotone => Self::Monotone(size()?),
            Kind::Circuit => {
                let circuit = Circuit::load(given("a file", "adder.bench")?, control)?;
                let (faults, patterns) =
                    (config.faults.clone().unwrap_or_default(), config.patterns.clone().unwrap_or_default());
                let diagnosis = Diagnosis { faults, patterns, detect: config.detect };
                Self::Circuit(if config.split_inputs { circuit.split_inputs()? } else { circuit }, diagnosis)
            }
            #[cfg(feature = "regex")]
            Kind::Words => {
                Self::Words(Source::from_expression(given("an expression", "0*1*")?, control)?, config.word_length)
            }
            #[cfg(not(feature = "regex"))]
            Kind::Words => {
                return Err(Error::Argument(
                    "`words` needs a library built with the feature `regex`; use `source`".to_owned(),
                ));
            }
            Kind::Source => Self::Words(Source::load(given("a file", "words.source")?, control)?, config.word_length),
            Kind::Linear => linear(Linear::of_expressions(given("expressions", "x-y,x+y-1")?, control)?),
            Kind::PostOffice => linear(Linear::post_office(given("points", "0 0,4 0,0 3")?, control)?),
            Kind::Salesman => linear(Linear::salesman(size()?)?),
            Kind::Knapsack => linear(Linear::knapsack(size()?)?),
            Kind::Stones => linear(Linear::stones(size()?)?),
            Kind::Partition => linear(Linear::partition(size()?)?),
            Kind::Assignment => linear(Linear::assignment(size()?)?),
            Kind::Program => linear(Linear::program(given("a file", "median.program")?, control)?),
        })
    }
}

/// [`Problem::parse`] with the default settings.
impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &ProblemConfig::default(), &Control::default())
    }
}
