//! The `.bench` format of the ISCAS benchmarks, with the constants and truth tables that the program ABC adds to it.

use std::fmt;

use super::function::{Function, NAMES, WORD_INPUTS};
use super::{Circuit, Gate};
use crate::control::Watch;
use crate::error::{Error, Result, suggestion};
use crate::problems::text::{Scanner, Word, for_lines};

const STOPS: &str = "(),=;";

/// A gate as the file has it.
struct Definition<'a> {
    name: Word<'a>,
    function: Function,
    inputs: Vec<Word<'a>>,
}

pub(super) fn parse(text: &str, watch: &Watch) -> Result<Circuit> {
    let (mut inputs, mut outputs, mut gates) = (Vec::new(), Vec::new(), Vec::new());
    for_lines(text, watch, |line| {
        let first = line.word("`INPUT`, `OUTPUT` or the name of a gate", STOPS)?;
        if line.eat("=") {
            gates.push(definition(first, line)?);
        } else if first.is("INPUT") {
            inputs.extend(signals(line)?);
        } else if first.is("OUTPUT") {
            outputs.extend(signals(line)?);
        } else {
            return Err(first.error("is neither `INPUT` nor `OUTPUT`, and no `=` follows it"));
        }
        Ok(())
    })?;
    if outputs.is_empty() {
        return Err(Error::Data("the circuit has no `OUTPUT`".to_owned()));
    }
    let names: Vec<Word> = inputs.iter().copied().chain(gates.iter().map(|gate| gate.name)).collect();
    let mut numbers = foldhash::HashMap::default();
    for (number, name) in names.iter().enumerate() {
        if let Some(other) = numbers.insert(name.text, number) {
            return Err(name.error(format_args!("is also defined on line {}", names[other].place.line)));
        }
    }
    let resolve = |words: &[Word]| -> Result<Vec<usize>> {
        let unknown = |word: &Word| word.error("is neither an `INPUT` nor the name of a gate");
        words.iter().map(|word| numbers.get(word.text).copied().ok_or_else(|| unknown(word))).collect()
    };
    let mut feeds = vec![Vec::new(); inputs.len()];
    for gate in &gates {
        feeds.push(resolve(&gate.inputs)?);
    }
    let order =
        sorted(&feeds).map_err(|signal| names[signal].error("feeds itself, so the circuit is not combinational"))?;
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &signal)| places[signal] = place);
    let renumbered = |signals: &[usize]| signals.iter().map(|&signal| places[signal]).collect();
    let gate =
        |&signal: &usize| Gate { function: gates[signal - inputs.len()].function, inputs: renumbered(&feeds[signal]) };
    Ok(Circuit {
        names: order.iter().map(|&signal| names[signal].text.to_owned()).collect(),
        gates: order[inputs.len()..].iter().map(gate).collect(),
        outputs: renumbered(&resolve(&outputs)?),
    })
}

/// Reads `(a, b, c)`.
fn signals<'a>(line: &mut Scanner<'a>) -> Result<Vec<Word<'a>>> {
    line.expect("(")?;
    let mut signals = Vec::new();
    while signals.is_empty() || line.eat(",") {
        signals.push(line.word("the name of a signal", STOPS)?);
    }
    if line.eat(")") { Ok(signals) } else { Err(line.expected("`,` or `)`")) }
}

/// Reads what follows `name =`.
fn definition<'a>(name: Word<'a>, line: &mut Scanner<'a>) -> Result<Definition<'a>> {
    let kind = line.word("a function such as `AND`", STOPS)?;
    let function = match NAMES.iter().find(|(known, _)| kind.is(known)) {
        Some(&(_, function)) => function,
        None if kind.is("LUT") => {
            let bits = line.word("a truth table such as `0xe8`", STOPS)?;
            let parsed = bits.text.to_lowercase().strip_prefix("0x").and_then(|hex| u64::from_str_radix(hex, 16).ok());
            Function::Table(parsed.ok_or_else(|| bits.error("is not `0x` and up to 16 hexadecimal digits"))?)
        }
        None if kind.is("DFF") => {
            return Err(kind.error("is a flip-flop; make its output an `INPUT` and its input an `OUTPUT`"));
        }
        None => {
            let nearest = suggestion(kind.text, NAMES.iter().map(|&(known, _)| known));
            return Err(kind.error(format_args!("is not a function{nearest}")));
        }
    };
    let inputs = if matches!(function, Function::Constant(_)) { Vec::new() } else { signals(line)? };
    match (function, inputs.len()) {
        (Function::Not | Function::Buffer, count @ 2..) => Err(kind.error(format_args!("has one input, not {count}"))),
        (Function::Table(_), count) if count > WORD_INPUTS => {
            Err(kind.error(format_args!("has at most {WORD_INPUTS} inputs, not {count}")))
        }
        (Function::Table(bits), count) if u128::from(bits) >> (1 << count) != 0 => {
            Err(kind.error(format_args!("has more than the {} bits that its inputs select", 1 << count)))
        }
        _ => Ok(Definition { name, function, inputs }),
    }
}

/// The signals in their own order, except that each comes after those that feed it; or a signal on a loop.
fn sorted(feeds: &[Vec<usize>]) -> Result<Vec<usize>, usize> {
    let (mut order, mut seen, mut done) = (Vec::new(), vec![false; feeds.len()], vec![false; feeds.len()]);
    for root in 0..feeds.len() {
        let mut path = if seen[root] { Vec::new() } else { vec![(root, feeds[root].iter())] };
        while let Some((signal, rest)) = path.last_mut() {
            seen[*signal] = true;
            match rest.find(|&&feed| !done[feed]) {
                Some(&feed) if seen[feed] => return Err(feed),
                Some(&feed) => path.push((feed, feeds[feed].iter())),
                None => {
                    done[*signal] = true;
                    order.push(*signal);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}

/// The circuit in the `.bench` format.
impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inputs().iter().try_for_each(|name| writeln!(f, "INPUT({name})"))?;
        self.named(&self.outputs).try_for_each(|name| writeln!(f, "OUTPUT({name})"))?;
        self.gate_names().iter().zip(&self.gates).try_for_each(|(name, gate)| {
            match self.named(&gate.inputs).collect::<Vec<_>>().join(", ") {
                inputs if inputs.is_empty() => writeln!(f, "{name} = {}", gate.function),
                inputs => writeln!(f, "{name} = {}({inputs})", gate.function),
            }
        })
    }
}
