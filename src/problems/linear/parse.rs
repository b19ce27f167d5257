//! Lists of linear expressions and of points, with exact numbers.

use num_bigint::BigInt;
use num_traits::{One, Pow, Zero};

use super::form::{Attributes, BigRational, check_size, whole};
use crate::control::Watch;
use crate::error::{Error, Result};
use crate::problems::text::{Scanner, Word, for_lines};

/// The most digits of a number, and its greatest exponent.
const MAX_DIGITS: usize = 100;
/// The most terms of an expression.
const MAX_TERMS: usize = 1000;

/// Reads items that are separated by commas, semicolons or line breaks.
fn list<'a, T>(text: &'a str, watch: &Watch, mut item: impl FnMut(&mut Scanner<'a>) -> Result<T>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for_lines(text, watch, |line| {
        loop {
            watch.check()?;
            items.push(item(line)?);
            check_size(items.len() as f64, 1.0)?;
            if !(line.eat(",") || line.eat(";")) || line.is_done() {
                return Ok(());
            }
        }
    })?;
    if items.is_empty() { Err(Error::Data("the list is empty".to_owned())) } else { Ok(items) }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Reads a number like `2`, `.5` or `1.5e-3`, if one comes next.
fn decimal(line: &mut Scanner) -> Result<Option<BigRational>> {
    let (text, before) = (line.rest, digits(line.rest));
    let fraction = text[before..].strip_prefix('.').map(|rest| &rest[..digits(rest)]);
    let (end, fraction) = (before + fraction.map_or(0, |digits| 1 + digits.len()), fraction.unwrap_or(""));
    if before + fraction.len() == 0 {
        return Ok(None);
    }
    let exponent = text[end..].strip_prefix(['e', 'E']).and_then(|rest| {
        let signs = usize::from(rest.starts_with(['+', '-']));
        Some(digits(&rest[signs..])).filter(|&digits| digits > 0).map(|digits| &rest[..signs + digits])
    });
    let word = line.advance(end + exponent.map_or(0, |exponent| 1 + exponent.len()));
    let power = exponent.unwrap_or("0").parse::<i32>().ok().filter(|power| power.unsigned_abs() as usize <= MAX_DIGITS);
    let Some(power) = power.filter(|_| before + fraction.len() <= MAX_DIGITS) else {
        return Err(word.error(format_args!("has more than {MAX_DIGITS} digits, or an exponent past that")));
    };
    let mantissa =
        text[..before].bytes().chain(fraction.bytes()).fold(BigInt::zero(), |sum, digit| sum * 10 + (digit - b'0'));
    Ok(Some(BigRational::from(BigInt::from(10)).pow(power - fraction.len() as i32) * mantissa))
}

/// Reads `/ NUMBER` if it comes next, and divides by it.
fn divided(number: BigRational, line: &mut Scanner) -> Result<BigRational> {
    if !line.eat("/") {
        return Ok(number);
    }
    let place = line.place;
    match decimal(line)? {
        Some(divisor) if divisor.is_zero() => Err(place.error("a division by zero")),
        Some(divisor) => Ok(number / divisor),
        None => Err(line.expected("a number to divide by")),
    }
}

/// Reads a sign, if one comes next.
fn signum(line: &mut Scanner) -> Option<BigRational> {
    if line.eat("-") || line.eat("\u{2212}") { Some(-BigRational::one()) } else { line.eat("+").then(One::one) }
}

/// Reads expressions like `2x - y/3 + 0.5`. The variables come in the order in which they first appear.
pub(super) fn expressions(text: &str, watch: &Watch) -> Result<Attributes> {
    let (mut variables, mut seen) = (Vec::<String>::new(), foldhash::HashSet::default());
    let parsed = list(text, watch, |line| {
        let (start, mut form) = (line.clone(), vec![BigRational::zero()]);
        let (mut factor, mut terms) = (signum(line).or(Some(One::one())), 0);
        while let Some(mut coefficient) = factor {
            let (number, mut index) = (decimal(line)?, 0);
            if let Some(number) = &number {
                coefficient *= divided(number.clone(), line)?;
            }
            if number.is_none() || line.eat("*") || line.rest.starts_with(char::is_alphabetic) {
                let name = line.name(if number.is_none() { "a number or a variable" } else { "a variable" })?.text;
                index = 1 + variables.iter().position(|known| known == name).unwrap_or(variables.len());
                variables.extend((index > variables.len()).then(|| name.to_owned()));
                coefficient = divided(coefficient, line)?;
            }
            check_size(1.0, variables.len() as f64)?;
            form.resize(form.len().max(index + 1), Zero::zero());
            form[index] += coefficient;
            watch.check()?;
            (factor, terms) = (signum(line), terms + 1);
            if terms > MAX_TERMS {
                return Err(start.place.error(format_args!("more than {MAX_TERMS} terms, which is the limit")));
            }
        }
        let word = Word { text: start.rest[..start.rest.len() - line.rest.len()].trim_end(), place: start.place };
        let name: String = word.text.split_whitespace().collect();
        if seen.insert(name.clone()) { Ok((name, form)) } else { Err(word.error("comes twice")) }
    })?;
    let mut attributes = Attributes::over(variables);
    for (name, mut form) in parsed {
        watch.check()?;
        form.resize(1 + attributes.variables.len(), Zero::zero());
        attributes.push(name, whole(&form))?;
    }
    Ok(attributes)
}

/// Reads points like `0 0, 4 1/2`, which are named `p1`, `p2`, ... unless they are written like `north = 0 3`.
pub(super) fn points(text: &str, watch: &Watch) -> Result<Vec<(String, Vec<BigRational>)>> {
    let (mut seen, mut dimension) = (foldhash::HashSet::default(), None);
    list(text, watch, |line| {
        let (place, mut name, mut point) = (line.place, format!("p{}", seen.len() + 1), Vec::new());
        if line.rest.starts_with(char::is_alphabetic) {
            line.name("a name")?.text.clone_into(&mut name);
            line.expect("=")?;
        }
        while point.is_empty() || !(line.is_done() || line.rest.starts_with([',', ';'])) {
            let factor = signum(line).unwrap_or_else(One::one);
            let number = decimal(line)?.ok_or_else(|| line.expected("a coordinate"))?;
            point.push(factor * divided(number, line)?);
            check_size(1.0, point.len() as f64)?;
        }
        match *dimension.get_or_insert(point.len()) {
            _ if !seen.insert(name.clone()) => Err(Word { text: &name, place }.error("names two points")),
            first if first == point.len() => Ok((name, point)),
            first => Err(place.error(format_args!("{} coordinates, but the first point has {first}", point.len()))),
        }
    })
}
