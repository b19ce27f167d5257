//! The sign vectors that some forms take, found by extending a partial one form after form.
//!
//! The constant of a form is the coefficient of one more variable, which is kept positive, so that every cell is a cone.
//! The work is done on machine words, and begins again on large numbers if those overflow.

use std::iter::repeat;

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rand_pcg::Pcg64Dxsm;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::cone::{Cone, Division, Exact, Failure, Outcome};
use super::form::{Attributes, BigRational, Form, lowest};
use crate::control::{Halt, Lease, Watch};
use crate::error::{Error, Result};
use crate::problems::size::{admit, figure};
use crate::table::MAX_ROWS;

/// The cells of one dimension that an estimate follows, and the estimate at which it ends.
const SAMPLE: usize = 32;
const HOPELESS: f64 = 1e10;

/// The cells, in ascending order of their signs.
pub(super) struct Cells<'a> {
    pub count: usize,
    /// The sign of each form, cell after cell.
    pub signs: Vec<i8>,
    /// A point of each cell, if they were asked for.
    pub witnesses: Vec<Vec<BigRational>>,
    _lease: Lease<'a>,
}

/// Forms over no more variables than their rank.
pub(super) struct Arrangement {
    /// The forms that must be positive, and then the attributes.
    forms: Vec<Form>,
    given: usize,
    /// The positions in a form that were kept. The other variables are 0.
    axes: Vec<usize>,
    variables: usize,
    /// Whether adding the same to every variable changes no form, so that any cell has positive points.
    slides: bool,
}

impl Arrangement {
    /// With `positive`, only the points count whose coordinates all are.
    pub fn new(attributes: &Attributes, positive: bool, watch: &Watch) -> Halt<Self> {
        let variables = attributes.variables.len();
        let slides = attributes.forms.iter().all(|form| form[1..].iter().sum::<BigInt>().is_zero());
        let given = 1 + if positive && !slides { variables } else { 0 };
        let unit = |axis: usize| (0..=variables).map(|other| BigInt::from(u8::from(other == axis))).collect();
        let forms: Vec<Form> = (0..given).map(unit).chain(attributes.forms.iter().cloned()).collect();
        let axes = pivots(&forms, watch)?;
        let forms = forms.iter().map(|form| axes.iter().map(|&axis| form[axis].clone()).collect()).collect();
        Ok(Self { forms, given, axes, variables, slides })
    }

    /// Finds the cells, unless an estimate shows that there are too many for a table.
    pub fn cells<'a>(&self, witnesses: bool, watch: &'a Watch) -> Result<Cells<'a>> {
        let row_bytes = 2 * (self.forms.len() - self.given) + 100 + if witnesses { 300 * self.variables } else { 0 };
        watch.phase("estimating the cells");
        let estimate = exactly(self.estimate::<i64>(watch), || self.estimate::<BigInt>(watch))?;
        if estimate >= HOPELESS {
            let rows = figure(HOPELESS);
            return Err(Error::TooLarge(format!(
                "the problem has an estimated {rows} rows or more; the limit is {MAX_ROWS}"
            )));
        }
        let rounded = format!("{estimate:.1e}").parse().unwrap_or(estimate);
        admit("the problem has an estimated", "table", rounded, row_bytes as f64, watch)?;
        watch.phase("finding the cells");
        let wide = || self.list::<BigInt>(witnesses, row_bytes, watch);
        Ok(exactly(self.list::<i64>(witnesses, row_bytes, watch), wide)?)
    }

    /// The attributes, and the cone of all inputs.
    fn begin<T: Exact>(&self, watch: &Watch) -> Outcome<(Vec<Vec<T>>, Cone<T>)> {
        let mut forms =
            self.forms.iter().map(|form| form.iter().map(T::of).collect()).collect::<Outcome<Vec<Vec<T>>>>()?;
        let mut cone = Cone::space(self.axes.len());
        for form in forms.drain(..self.given) {
            watch.check()?;
            if let Division::Split(parts) = cone.divide(&form, &mut watch.meter(), &mut watch.lease())? {
                [_, _, cone] = *parts;
            }
        }
        Ok((forms, cone))
    }

    /// Chen's stratified sampling of a search tree: the cells of each dimension are divided form after form, and whenever
    /// they are many, a few stand in for them all.
    fn estimate<T: Exact>(&self, watch: &Watch) -> Outcome<f64> {
        let ((forms, whole), mut meter) = (self.begin::<T>(watch)?, watch.meter());
        let (mut generator, mut total) = (Pcg64Dxsm::seed_from_u64(0), 1.0);
        // The cells that lie on no wall, on one, and so on, each with the number that it stands for.
        let mut strata = vec![vec![(whole, 1.0)]];
        for form in &forms {
            let (mut next, mut lease) = (vec![Vec::new(); strata.len() + 1], watch.lease());
            for (walls, (cone, weight)) in strata.into_iter().enumerate().flat_map(|(w, cells)| repeat(w).zip(cells)) {
                lease.charge(3 * cone.bytes())?;
                match cone.divide(form, &mut meter, &mut lease)? {
                    Division::Sign(_) => next[walls].push((cone, weight)),
                    Division::Split(parts) => {
                        let [negative, zero, positive] = *parts;
                        next[walls].extend([(negative, weight), (positive, weight)]);
                        next[walls + 1].push((zero, weight));
                        total += 2.0 * weight;
                    }
                }
            }
            if total >= HOPELESS {
                break;
            }
            next.retain(|cells| !cells.is_empty());
            next.iter_mut().for_each(|cells| thin(cells, f64::from(generator.next_u32()) / 32f64.exp2()));
            strata = next;
        }
        Ok(total)
    }

    fn list<'a, T: Exact>(&self, witnesses: bool, row_bytes: usize, watch: &'a Watch) -> Outcome<Cells<'a>> {
        let ((forms, whole), mut meter, mut lease) = (self.begin::<T>(watch)?, watch.meter(), watch.lease());
        let (mut count, mut signs, mut points) = (0, Vec::new(), Vec::new());
        // Each cell that is yet to be divided, with the number of signs before its last, and its last.
        let (mut open, mut row) = (vec![(whole, 0, None)], Vec::new());
        while let Some((mut cone, before, last)) = open.pop() {
            lease.release(if last.is_some() { cone.bytes() } else { 0 });
            row.truncate(before);
            row.extend(last);
            while let Some(form) = forms.get(row.len()) {
                match cone.divide(form, &mut meter, &mut watch.lease())? {
                    Division::Sign(sign) => row.push(sign),
                    Division::Split(parts) => {
                        let [negative, zero, positive] = *parts;
                        lease.charge(zero.bytes() + positive.bytes())?;
                        open.extend([(positive, row.len(), Some(1)), (zero, row.len(), Some(0))]);
                        cone = negative;
                        row.push(-1);
                    }
                }
            }
            lease.charge(row_bytes - row.len())?;
            lease.reserve(&mut signs, row.len())?;
            signs.extend_from_slice(&row);
            if witnesses {
                meter.spend(1000 * self.variables)?;
                lease.reserve(&mut points, 1)?;
                points.push(self.point(&cone.inside()));
            }
            count += 1;
            if count % 4096 == 0 {
                watch.report(|progress| progress.found = count as u64);
            }
        }
        Ok(Cells { count, signs, witnesses: points, _lease: lease })
    }

    /// The input that a point of a cone stands for.
    fn point(&self, inside: &[BigInt]) -> Vec<BigRational> {
        let mut point = vec![BigRational::zero(); self.variables];
        for (&axis, coordinate) in self.axes.iter().zip(inside).skip(1) {
            point[axis - 1] = BigRational::new(coordinate.clone(), inside[0].clone());
        }
        if let Some(shift) = point.iter().min().filter(|_| self.slides).map(|least| BigRational::one() - least) {
            point.iter_mut().for_each(|coordinate| *coordinate += &shift);
        }
        point
    }
}

/// Keeps at most [`SAMPLE`] items, with the same total weight: those at even steps along the weights. `offset` is
/// random, from 0 to 1.
fn thin<T>(items: &mut Vec<(T, f64)>, mut offset: f64) {
    if items.len() > SAMPLE {
        let step = items.iter().map(|(_, weight)| weight).sum::<f64>() / SAMPLE as f64;
        items.retain_mut(|(_, weight)| {
            offset += *weight / step;
            (*weight, offset) = (step * offset.floor(), offset.fract());
            *weight > 0.0
        });
    }
}

/// The result on machine words, or else the one on large numbers.
fn exactly<T>(narrow: Outcome<T>, wide: impl FnOnce() -> Outcome<T>) -> Halt<T> {
    match if matches!(narrow, Err(Failure::Overflow)) { wide() } else { narrow } {
        Ok(result) => Ok(result),
        Err(Failure::Stopped(stop)) => Err(stop),
        Err(Failure::Overflow) => unreachable!("large numbers do not overflow"),
    }
}

/// Ascending positions whose coefficients are independent, and span those of all others.
fn pivots(forms: &[Form], watch: &Watch) -> Halt<Vec<usize>> {
    let (mut basis, mut meter) = (Vec::<(usize, Form)>::new(), watch.meter());
    for form in forms {
        if basis.len() == form.len() {
            break;
        }
        let mut rest = form.clone();
        for (pivot, row) in &basis {
            if !rest[*pivot].is_zero() {
                meter.spend(rest.len() * (200 + 20 * row[*pivot].bits() as usize))?;
                rest = lowest(
                    rest.iter().zip(row).map(|(own, other)| own * &row[*pivot] - other * &rest[*pivot]).collect(),
                );
            }
        }
        basis.extend(rest.iter().position(|term| !term.is_zero()).map(|pivot| (pivot, rest)));
    }
    let mut pivots: Vec<_> = basis.into_iter().map(|(pivot, _)| pivot).collect();
    pivots.sort_unstable();
    Ok(pivots)
}
