//! The Boolean function of a gate, and the classes of a basis of them.

use std::fmt;

use crate::choice::choice;

/// The most inputs whose truth table is one word.
pub(super) const WORD_INPUTS: usize = 6;
/// The truth table of each of those inputs. The first is the lowest bit of a position.
const VARIABLES: [u64; WORD_INPUTS] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// What a gate computes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    And,
    Nand,
    Or,
    Nor,
    Xor,
    Xnor,
    Not,
    Buffer,
    Constant(bool),
    /// A truth table, with a bit for each combination of the inputs.
    Table(u64),
}

/// The names in a `.bench` file. The first of a function is the one that is written.
pub(super) const NAMES: &[(&str, Function)] = &[
    ("AND", Function::And),
    ("NAND", Function::Nand),
    ("OR", Function::Or),
    ("NOR", Function::Nor),
    ("XOR", Function::Xor),
    ("XNOR", Function::Xnor),
    ("NOT", Function::Not),
    ("INV", Function::Not),
    ("BUFF", Function::Buffer),
    ("BUF", Function::Buffer),
    ("GND", Function::Constant(false)),
    ("VDD", Function::Constant(true)),
];

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(bits) => write!(f, "LUT {bits:#x}"),
            _ => f.write_str(NAMES.iter().find(|(_, function)| function == self).map_or("", |(name, _)| name)),
        }
    }
}

impl Function {
    /// Computes the gate's output on 64 patterns in each word.
    #[inline]
    pub fn evaluate<'a>(self, inputs: impl Iterator<Item = &'a [u64]> + Clone, out: &mut [u64]) {
        let all = inputs.clone();
        match self {
            Self::And | Self::Nand => fold(out, u64::MAX, all, |a, b| a & b),
            Self::Or | Self::Nor | Self::Not | Self::Buffer => fold(out, 0, all, |a, b| a | b),
            Self::Xor | Self::Xnor => fold(out, 0, all, |a, b| a ^ b),
            Self::Constant(value) => out.fill(if value { u64::MAX } else { 0 }),
            Self::Table(bits) => {
                for (index, word) in out.iter_mut().enumerate() {
                    let minterm = |position: usize| {
                        let literal =
                            |(pin, input): (usize, &[u64])| input[index] ^ (position as u64 >> pin & 1).wrapping_sub(1);
                        inputs.clone().enumerate().map(literal).fold(u64::MAX, |a, b| a & b)
                    };
                    *word = crate::bits::ones([bits]).map(minterm).fold(0, |a, b| a | b);
                }
            }
        }
        if matches!(self, Self::Nand | Self::Nor | Self::Xnor | Self::Not) {
            out.iter_mut().for_each(|word| *word = !*word);
        }
    }

    /// The truth table of a gate of up to [`WORD_INPUTS`] inputs, of which some may be stuck.
    pub fn truth_table(self, stuck: &[Option<bool>]) -> u64 {
        let input =
            |(stuck, variable): (&Option<bool>, u64)| [stuck.map_or(variable, |one| u64::from(!one).wrapping_sub(1))];
        let (inputs, mut out): (Vec<_>, _) = (stuck.iter().zip(VARIABLES).map(input).collect(), [0]);
        self.evaluate(inputs.iter().map(|input| &input[..]), &mut out);
        out[0]
    }
}

#[inline(always)]
fn fold<'a>(out: &mut [u64], unit: u64, inputs: impl Iterator<Item = &'a [u64]>, join: impl Fn(u64, u64) -> u64) {
    out.fill(unit);
    inputs.for_each(|input| out.iter_mut().zip(input).for_each(|(word, &other)| *word = join(*word, other)));
}

choice! {
    /// The narrowest class that the functions of a circuit's gates lie in. Constants are allowed in each.
    pub enum Basis {
        /// Only constants.
        Degenerate = "degenerate",
        /// All disjunctions, all conjunctions, or all linear. Diagnosis takes a number of queries linear in the gates.
        Primitive = "primitive",
        /// All monotone after negating some variables. The same holds for iteration-free circuits with one output.
        Quasiprimitive = "quasiprimitive",
        /// None of these. Even iteration-free circuits may take exponentially many queries.
        General = "general",
    }
}

impl Basis {
    /// The class of some functions, each with its number of inputs. A wider gate is in the class of one of six.
    pub(super) fn of(gates: impl Iterator<Item = (Function, usize)>) -> Self {
        let tables =
            gates.map(|(function, inputs)| function.truth_table(&[None; WORD_INPUTS][..inputs.min(WORD_INPUTS)]));
        let tables: foldhash::HashSet<u64> = tables.filter(|&table| table != 0 && table != u64::MAX).collect();
        // For each variable, where raising it raises the function, and where it lowers it.
        let slopes = |table: u64| {
            VARIABLES.into_iter().enumerate().map(move |(index, variable)| {
                let (low, high) = (table & !variable, (table & variable) >> (1 << index));
                (variable, high & !low, low & !high)
            })
        };
        let joined = |table: u64, join: fn(u64, u64) -> u64| {
            slopes(table).filter(|&(_, up, down)| up | down != 0).map(|(variable, ..)| variable).reduce(join)
        };
        let all = |holds: &dyn Fn(u64) -> bool| tables.iter().all(|&table| holds(table));
        if tables.is_empty() {
            Self::Degenerate
        } else if all(&|table| joined(table, |a, b| a | b) == Some(table))
            || all(&|table| joined(table, |a, b| a & b) == Some(table))
            || all(&|table| joined(table, |a, b| a ^ b).is_some_and(|sum| sum == table || sum == !table))
        {
            Self::Primitive
        } else if all(&|table| slopes(table).all(|(_, up, down)| up == 0 || down == 0)) {
            Self::Quasiprimitive
        } else {
            Self::General
        }
    }
}
