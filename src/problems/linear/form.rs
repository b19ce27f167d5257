//! Affine forms with whole coefficients, and the attributes that are their signs.

use std::fmt::Write;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, Signed, Zero};

use crate::error::{Error, Result};
use crate::problems::size::figure;

/// The most linear attributes of a problem.
pub const MAX_FORMS: usize = 4096;
/// The most numbers in its input.
pub const MAX_VARIABLES: usize = 256;

/// An exact fraction.
pub(super) type BigRational = Ratio<BigInt>;

/// The constant, and then the coefficient of each variable.
pub(super) type Form = Vec<BigInt>;

/// The least positive multiple of a rational form that is whole. It has the same sign everywhere.
pub(super) fn whole(form: &[BigRational]) -> Form {
    let multiple = form.iter().fold(BigInt::one(), |multiple, term| multiple.lcm(term.denom()));
    lowest(form.iter().map(|term| term.numer() * (&multiple / term.denom())).collect())
}

/// Divides by the greatest common divisor.
pub(super) fn lowest(mut form: Form) -> Form {
    let divisor = form.iter().fold(BigInt::zero(), |divisor, term| divisor.gcd(term));
    if divisor > BigInt::one() {
        form.iter_mut().for_each(|term| *term /= &divisor);
    }
    form
}

pub(super) fn combine(a: &[BigInt], b: &[BigInt], subtract: bool) -> Form {
    a.iter().zip(b).map(|(a, b)| if subtract { a - b } else { a + b }).collect()
}

pub(super) fn sign(number: &impl Signed) -> i8 {
    i8::from(number.is_positive()) - i8::from(number.is_negative())
}

/// Refuses a problem with too many attributes or variables.
pub(super) fn check_size(forms: f64, variables: f64) -> Result<()> {
    if forms <= MAX_FORMS as f64 && variables <= MAX_VARIABLES as f64 {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "the problem has at least {} linear attributes of {} numbers; the limits are {MAX_FORMS} and {MAX_VARIABLES}",
        figure(forms),
        figure(variables)
    )))
}

/// How the sign of a form is read from a row: it is `factor` times that of the attribute, if there is one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    attribute: Option<usize>,
    factor: i8,
}

impl Probe {
    pub const fn constant(factor: i8) -> Self {
        Self { attribute: None, factor }
    }

    pub fn negated(self) -> Self {
        Self { factor: -self.factor, ..self }
    }

    #[inline]
    pub fn sign(self, row: &[i8]) -> i8 {
        self.factor * self.attribute.map_or(1, |attribute| row[attribute])
    }
}

/// Linear attributes over named variables.
#[derive(Clone, Debug)]
pub(super) struct Attributes {
    pub variables: Vec<String>,
    pub names: Vec<String>,
    pub forms: Vec<Form>,
    /// The attributes that [`probe`](Self::probe) made.
    known: foldhash::HashMap<Form, usize>,
}

impl Attributes {
    pub fn over(variables: impl IntoIterator<Item = String>) -> Self {
        Self {
            variables: variables.into_iter().collect(),
            names: Vec::new(),
            forms: Vec::new(),
            known: Default::default(),
        }
    }

    /// The sum of some variables, each with its coefficient.
    pub fn form(&self, terms: impl IntoIterator<Item = (usize, i8)>) -> Form {
        let mut form = vec![BigInt::zero(); 1 + self.variables.len()];
        terms.into_iter().for_each(|(variable, coefficient)| form[1 + variable] += coefficient);
        form
    }

    /// Adds an attribute.
    pub fn push(&mut self, name: String, form: Form) -> Result<Probe> {
        check_size(self.forms.len() as f64 + 1.0, self.variables.len() as f64)?;
        self.names.push(name);
        self.forms.push(form);
        Ok(Probe { attribute: Some(self.forms.len() - 1), factor: 1 })
    }

    /// Adds an attribute that is named like `x-2*y+1`, unless the form is constant or a multiple of one that was.
    pub fn probe(&mut self, form: &[BigInt]) -> Result<Probe> {
        let Some(factor) = form[1..].iter().map(sign).find(|&sign| sign != 0) else {
            return Ok(Probe::constant(sign(&form[0])));
        };
        let form = lowest(form.iter().map(|term| term * factor).collect());
        if !self.known.contains_key(&form) {
            self.push(self.spell(&form), form.clone())?;
            self.known.insert(form.clone(), self.forms.len() - 1);
        }
        Ok(Probe { attribute: Some(self.known[&form]), factor })
    }

    fn spell(&self, form: &[BigInt]) -> String {
        let mut text = String::new();
        for (coefficient, variable) in form[1..].iter().zip(&self.variables).filter(|(term, _)| !term.is_zero()) {
            let _ = match coefficient.magnitude().is_one() {
                true => write!(text, "{}{variable}", if coefficient.is_negative() { '-' } else { '+' }),
                false => write!(text, "{coefficient:+}*{variable}"),
            };
        }
        if !form[0].is_zero() {
            let _ = write!(text, "{:+}", form[0]);
        }
        text.trim_start_matches('+').to_owned()
    }
}
