//! The exact feasibility test: the double description method of Motzkin, Raiffa, Thompson and Thrall, on whole numbers.
//!
//! A cell is the inside of a cone, which is kept as the lines and the extreme rays that generate it. A form takes a sign
//! in the cell if it does on a generator, so nothing is solved anew for each test, and nothing is rounded.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::form::sign;
use crate::control::{Lease, Meter, Stop};

/// Whole numbers that never wrap around.
pub(super) trait Exact: Clone + Integer + Signed + Into<BigInt> {
    /// The steps that an operation takes, and the bytes of a number.
    const STEPS: usize;
    const BYTES: usize;

    fn of(number: &BigInt) -> Outcome<Self>;
    /// `self + a * b`.
    fn plus(self, a: &Self, b: &Self) -> Outcome<Self>;
}

/// Why the work on some numbers was given up.
pub(super) enum Failure {
    Overflow,
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) type Outcome<T> = Result<T, Failure>;

/// The least value is left out, so that every number can be negated.
impl Exact for i64 {
    const STEPS: usize = 4;
    const BYTES: usize = 8;

    fn of(number: &BigInt) -> Outcome<Self> {
        number.try_into().ok().filter(|&number| number != Self::MIN).ok_or(Failure::Overflow)
    }

    #[inline]
    fn plus(self, a: &Self, b: &Self) -> Outcome<Self> {
        a.checked_mul(*b)
            .and_then(|product| self.checked_add(product))
            .filter(|&sum| sum != Self::MIN)
            .ok_or(Failure::Overflow)
    }
}

impl Exact for BigInt {
    const STEPS: usize = 2000;
    const BYTES: usize = 128;

    fn of(number: &BigInt) -> Outcome<Self> {
        Ok(number.clone())
    }

    fn plus(self, a: &Self, b: &Self) -> Outcome<Self> {
        Ok(self + a * b)
    }
}

/// What a form does in a cell.
pub(super) enum Division<T> {
    Sign(i8),
    /// The cells in which it is negative, zero and positive.
    Split(Box<[Cone<T>; 3]>),
}

/// All sums of any multiples of the lines and positive multiples of the rays.
#[derive(Clone)]
pub(super) struct Cone<T> {
    dimension: usize,
    lines: Vec<T>,
    rays: Vec<T>,
    /// The number of forms that have split it.
    walls: usize,
    /// For each ray, a bit for each wall that it lies on.
    contacts: Vec<u64>,
}

fn dot<T: Exact>(form: &[T], vector: &[T]) -> Outcome<T> {
    form.iter().zip(vector).try_fold(T::zero(), |sum, (a, b)| sum.plus(a, b))
}

/// Appends the point at which a form is zero on the way from `u`, where it is `positive`, to `v`, where it is `other`.
fn meet<T: Exact>((u, positive): (&[T], &T), (v, other): (&[T], &T), out: &mut Vec<T>) -> Outcome<()> {
    let (start, opposite, mut divisor) = (out.len(), -other.clone(), T::zero());
    for (u, v) in u.iter().zip(v) {
        let term = T::zero().plus(positive, v)?.plus(&opposite, u)?;
        if !divisor.is_one() {
            divisor = divisor.gcd(&term);
        }
        out.push(term);
    }
    if divisor > T::one() {
        out[start..].iter_mut().for_each(|term| *term = term.div_floor(&divisor));
    }
    Ok(())
}

impl<T: Exact> Cone<T> {
    /// The whole space.
    pub fn space(dimension: usize) -> Self {
        let lines = (0..dimension * dimension).map(|at| if at % (dimension + 1) == 0 { T::one() } else { T::zero() });
        Self { dimension, lines: lines.collect(), rays: Vec::new(), walls: 0, contacts: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        (self.lines.len() + self.rays.len()) * T::BYTES + 8 * self.contacts.len()
    }

    /// A point of the cell: the sum of the rays.
    pub fn inside(&self) -> Vec<BigInt> {
        let coordinate = |axis: usize| self.rays.chunks(self.dimension).map(|ray| ray[axis].clone().into()).sum();
        (0..self.dimension).map(coordinate).collect()
    }

    /// Which signs a form takes in the cell. `lease` is charged for the rays that this makes.
    pub fn divide(&self, form: &[T], meter: &mut Meter, lease: &mut Lease) -> Outcome<Division<T>> {
        meter.spend(10 + T::STEPS * (self.lines.len() + self.rays.len()))?;
        for (index, line) in self.lines.chunks(self.dimension).enumerate() {
            if !dot(form, line)?.is_zero() {
                return self.split_line(index, form);
            }
        }
        let mut taken = 0;
        for ray in self.rays.chunks(self.dimension) {
            match sign(&dot(form, ray)?) {
                opposite if opposite * taken < 0 => return self.split_rays(form, meter, lease),
                0 => {}
                own => taken = own,
            }
        }
        Ok(Division::Sign(taken))
    }

    /// The words of a ray's contacts. They have room for the next wall.
    fn words(&self) -> usize {
        self.walls / 64 + 1
    }

    fn contacts_of(&self, ray: usize) -> &[u64] {
        &self.contacts[ray * self.words()..][..self.words()]
    }

    /// The cone with one more wall, and no generators yet.
    fn walled(&self) -> Self {
        Self {
            dimension: self.dimension,
            lines: Vec::new(),
            rays: Vec::new(),
            walls: self.walls + 1,
            contacts: Vec::new(),
        }
    }

    /// Notes the contacts of a new ray: those with the earlier walls, and whether it lies on the last.
    fn touch(&mut self, earlier: &[u64], on_last: bool) {
        let (start, last) = (self.contacts.len(), self.walls - 1);
        self.contacts.extend_from_slice(earlier);
        self.contacts.resize(start + self.words(), 0);
        self.contacts[start + last / 64] |= u64::from(on_last) << (last % 64);
    }

    /// Every other generator slides along the line on to the wall, and the line's halves become rays.
    fn split_line(&self, index: usize, form: &[T]) -> Outcome<Division<T>> {
        let mut line = self.lines[index * self.dimension..][..self.dimension].to_vec();
        let mut reversed: Vec<T> = line.iter().map(|term| -term.clone()).collect();
        if dot(form, &line)?.is_negative() {
            std::mem::swap(&mut line, &mut reversed);
        }
        let (slope, mut wall) = (dot(form, &line)?, self.walled());
        for (_, other) in self.lines.chunks(self.dimension).enumerate().filter(|&(other, _)| other != index) {
            meet((&line, &slope), (other, &dot(form, other)?), &mut wall.lines)?;
        }
        for (index, ray) in self.rays.chunks(self.dimension).enumerate() {
            meet((&line, &slope), (ray, &dot(form, ray)?), &mut wall.rays)?;
            wall.touch(self.contacts_of(index), true);
        }
        let mut earlier = vec![u64::MAX; self.words()];
        earlier[self.walls / 64] = (1 << (self.walls % 64)) - 1;
        let [negative, positive] = [reversed, line].map(|ray| {
            let mut side = wall.clone();
            side.rays.extend(ray);
            side.touch(&earlier, false);
            side
        });
        Ok(Division::Split(Box::new([negative, wall, positive])))
    }

    /// Each edge that crosses the wall gives a new ray. Two rays span an edge if no third lies on all their walls.
    fn split_rays(&self, form: &[T], meter: &mut Meter, lease: &mut Lease) -> Outcome<Division<T>> {
        let ray = |index: usize| &self.rays[index * self.dimension..][..self.dimension];
        let values = self.rays.chunks(self.dimension).map(|ray| dot(form, ray)).collect::<Outcome<Vec<T>>>()?;
        let having = |wanted: i8| (0..values.len()).filter(|&index| sign(&values[index]) == wanted).collect::<Vec<_>>();
        let (below, above, mut wall) = (having(-1), having(1), Self { lines: self.lines.clone(), ..self.walled() });
        for index in having(0) {
            wall.rays.extend_from_slice(ray(index));
            wall.touch(self.contacts_of(index), true);
        }
        let fewest = (self.dimension - self.lines.len() / self.dimension).saturating_sub(2);
        let mut shared = vec![0; self.words()];
        for (&u, &v) in above.iter().flat_map(|u| below.iter().map(move |v| (u, v))) {
            meter.spend(4 * shared.len())?;
            shared
                .iter_mut()
                .zip(self.contacts_of(u))
                .zip(self.contacts_of(v))
                .for_each(|((word, a), b)| *word = a & b);
            if shared.iter().map(|word| word.count_ones() as usize).sum::<usize>() < fewest {
                continue;
            }
            meter.spend(2 * self.contacts.len() + 4 * T::STEPS * self.dimension)?;
            let covers = |other: &&[u64]| shared.iter().zip(*other).all(|(word, own)| word & !own == 0);
            if self.contacts.chunks(shared.len()).filter(covers).nth(2).is_none() {
                lease.charge(6 * (T::BYTES * self.dimension + 8 * shared.len()))?;
                meet((ray(u), &values[u]), (ray(v), &values[v]), &mut wall.rays)?;
                wall.touch(&shared, true);
            }
        }
        let [negative, positive] = [below, above].map(|indices| {
            let mut side = wall.clone();
            for index in indices {
                side.rays.extend_from_slice(ray(index));
                side.touch(self.contacts_of(index), false);
            }
            side
        });
        Ok(Division::Split(Box::new([negative, wall, positive])))
    }
}
