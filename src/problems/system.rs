//! A table's attributes as a finite information system: how hard the problems are that can be posed with them.
//!
//! The hardest problem on some attributes gives each of their value tuples a decision of its own. An attribute that is a
//! function of the others adds no row to that problem and can only help, so only *irredundant* sets are visited. Every
//! subset of one is irredundant too. So are independent sets, and the attributes of uncancellable systems.

use super::measure::Gauge;
use super::size::figure;
use crate::control::{Control, Ending, Halt, Lease, Watch, try_vec};
use crate::error::{Error, Result};
use crate::frame::{Frame, Series};
use crate::table::{Attribute, Coded, Column, Columns, Distinct, Row, Table};

/// The most sets of attributes that may have to be visited.
pub const MAX_SETS: usize = 1 << 24;

/// The worst h and L over the problems with up to some number of attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shannon {
    /// The least depth of a tree that asks only the problem's own attributes.
    pub local_depth: usize,
    /// The length of such rules.
    pub local_rule: usize,
    /// The least depth of a tree that may ask any attribute of the system.
    pub global_depth: usize,
    /// The length of such rules.
    pub global_rule: usize,
}

/// What is known of a finite information system. In a partial result each figure is a lower bound.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// The number of different rows.
    pub rows: usize,
    /// A largest set of attributes, none constant, whose values occur in all combinations.
    pub independent: Vec<String>,
    /// A largest set in which no attribute is constant or a function of the others.
    pub irredundant: Vec<String>,
    /// A largest solvable system of equations `attribute=value` that gains solutions when any is dropped.
    pub uncancellable: Vec<String>,
    /// The Shannon functions at 1, 2, ... up to the size of `irredundant`, from where they are constant.
    pub shannon: Vec<Shannon>,
    /// How the search ended.
    pub ending: Ending,
}

impl System {
    /// A record of `N`, the sizes `I`, `ir` and `un`, the three sets, and a table of the `shannon` functions.
    pub fn frame(&self) -> Frame {
        let column = |figure: fn(&Shannon) -> usize| Series::sizes(self.shannon.iter().map(figure));
        let shannon = Frame::table()
            .with("n", Series::sizes(1..=self.shannon.len()))
            .with("local_h", column(|at| at.local_depth))
            .with("local_L", column(|at| at.local_rule))
            .with("global_h", column(|at| at.global_depth))
            .with("global_L", column(|at| at.global_rule));
        Frame::record()
            .with("N", self.rows)
            .with("I", self.independent.len())
            .with("ir", self.irredundant.len())
            .with("un", self.uncancellable.len())
            .with("independent", Series::lists([&self.independent]))
            .with("irredundant", Series::lists([&self.irredundant]))
            .with("uncancellable", Series::lists([&self.uncancellable]))
            .with("shannon", shannon)
            .and(self.ending.record())
    }
}

/// A partition of the rows.
#[derive(Clone)]
struct Classes {
    /// The class of each row, and the number of rows in each class.
    of: Vec<u32>,
    sizes: Vec<u32>,
}

impl Classes {
    fn by(keys: impl ExactSizeIterator<Item = (u32, u32)>) -> Halt<Self> {
        let (mut numbers, mut sizes) = (foldhash::HashMap::default(), Vec::new());
        numbers.try_reserve(keys.len())?;
        let of = try_vec(keys.map(|key| {
            let class = *numbers.entry(key).or_insert(sizes.len() as u32);
            sizes.resize(numbers.len(), 0);
            sizes[class as usize] += 1;
            class
        }))?;
        Ok(Self { of, sizes })
    }

    fn and(&self, other: &Self, watch: &Watch) -> Halt<Self> {
        watch.check()?;
        Self::by(self.of.iter().copied().zip(other.of.iter().copied()))
    }

    fn size_at(&self, row: usize) -> u32 {
        self.sizes[self.of[row] as usize]
    }

    fn column(&self, name: usize) -> Result<Column> {
        Column::from_integers(&name.to_string(), self.of.iter().map(|&class| Some(i64::from(class))))
    }
}

struct Search<'a> {
    coded: &'a Coded,
    gauge: &'a Gauge,
    /// The attributes that vary, with their partitions and their columns.
    attributes: Vec<(Attribute, Classes, Column)>,
    /// The present set, as indices of those, and the partition by each of its beginnings.
    set: Vec<usize>,
    prefixes: Vec<Classes>,
    system: System,
}

impl Table {
    /// Studies the attributes as a finite information system. The decision plays no part.
    pub fn system(&self, control: &Control) -> Result<System> {
        self.require_known_cells("information systems")?;
        let gauge = &Gauge::new(control);
        let (distinct, mut lease) = (Distinct::of(self.discrete(), &gauge.watch)?, gauge.watch.lease());
        let mut search = Search::new(&distinct.coded, gauge, &mut lease)?;
        gauge.watch.phase("visiting irredundant sets");
        let ending = gauge.finish(search.extend(0))?;
        let mut system = System { ending, ..search.system };
        for (at, size) in system.shannon.iter_mut().zip(1..) {
            at.local_rule = system.uncancellable.len().min(size);
        }
        Ok(system)
    }
}

impl<'a> Search<'a> {
    fn new(coded: &'a Coded, gauge: &'a Gauge, lease: &mut Lease) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in coded.attributes() {
            gauge.watch.check()?;
            let classes = Classes::by(Row::all(coded.rows).map(|row| (coded[attribute].get(row).0, 0)))?;
            if classes.sizes.len() > 1 {
                lease.charge(coded.rows.saturating_mul(32))?;
                let column = classes.column(attribute.index())?;
                attributes.push((attribute, classes, column));
            }
        }
        // Each attribute of an irredundant set adds a class.
        let choose = |ways: &mut f64, size: usize| {
            *ways *= (attributes.len() - size) as f64 / (size + 1) as f64;
            Some(*ways)
        };
        let sets: f64 = (0..attributes.len().min(coded.rows - 1)).scan(1.0, choose).sum();
        if sets > MAX_SETS as f64 {
            return Err(Error::TooLarge(format!(
                "the system's {} attributes have up to {} sets to visit, and the limit is {MAX_SETS}; `ignore` some",
                attributes.len(),
                figure(sets)
            )));
        }
        let prefixes = vec![Classes::by((0..coded.rows).map(|_| (0, 0)))?];
        Ok(Self {
            coded,
            gauge,
            attributes,
            set: Vec::new(),
            prefixes,
            system: System { rows: coded.rows, ..System::default() },
        })
    }

    /// Visits the irredundant sets that add attributes from `first` on to the present one. Those are 24 at most.
    fn extend(&mut self, first: usize) -> Result<()> {
        for next in first..self.attributes.len() {
            self.prefixes.push(self.prefixes[self.set.len()].and(&self.attributes[next].1, &self.gauge.watch)?);
            self.set.push(next);
            if let Some(without) = self.without_each()? {
                self.note_sets(&without);
                self.note_depths()?;
                self.gauge.watch.report(|progress| progress.found += 1);
                self.extend(next + 1)?;
            }
            self.set.pop();
            self.prefixes.pop();
        }
        Ok(())
    }

    /// The partition by the present set without each of its members, if all of those are coarser than its own.
    fn without_each(&self) -> Halt<Option<Vec<Classes>>> {
        let (watch, mut later, mut all) = (&self.gauge.watch, self.prefixes[0].clone(), Vec::new());
        for (earlier, &member) in self.prefixes.iter().zip(&self.set).rev() {
            let without = earlier.and(&later, watch)?;
            if without.sizes.len() == self.prefixes[self.set.len()].sizes.len() {
                return Ok(None);
            }
            all.push(without);
            later = later.and(&self.attributes[member].1, watch)?;
        }
        Ok(Some(all))
    }

    fn note_sets(&mut self, without: &[Classes]) {
        let (system, size, classes) = (&mut self.system, self.set.len(), &self.prefixes[self.set.len()]);
        let members = self.set.iter().map(|&member| &self.attributes[member]);
        let field = |attribute: Attribute| &self.coded.schema[attribute];
        let names = || members.clone().map(|&(attribute, ..)| field(attribute).name.clone()).collect();
        if size > system.irredundant.len() {
            system.irredundant = names();
            system.shannon.push(system.shannon.last().copied().unwrap_or_default());
        }
        let combinations = members.clone().fold(1usize, |product, (_, own, _)| product.saturating_mul(own.sizes.len()));
        if size > system.independent.len() && classes.sizes.len() == combinations {
            system.independent = names();
        }
        let gains = |&row: &usize| without.iter().all(|coarser| coarser.size_at(row) > classes.size_at(row));
        if size > system.uncancellable.len()
            && let Some(row) = (0..self.coded.rows).find(gains)
        {
            let equation = |&(attribute, ..): &(Attribute, _, _)| {
                let value = field(attribute).domain.label(self.coded[attribute].get(Row::new(row)));
                format!("{}={}", field(attribute).name, value.as_deref().unwrap_or("?"))
            };
            system.uncancellable = members.clone().map(equation).collect();
        }
    }

    /// Local depth, global depth and global rule length descend in that order, so each bounds the next, and one that
    /// cannot beat the worst so far is not searched for.
    fn note_depths(&mut self) -> Result<()> {
        let (gauge, size) = (self.gauge, self.set.len());
        let (mut worst, mut bound) = (self.system.shannon[size - 1], size);
        let table = |members: &mut dyn Iterator<Item = usize>| {
            let decision = self.prefixes[size].column(self.coded.width())?;
            gauge.table(Columns::new(members.map(|member| self.attributes[member].2.clone()).chain([decision]))?)
        };
        if bound > worst.global_rule {
            bound = gauge.depth(&table(&mut self.set.iter().copied())?)?;
            worst.local_depth = worst.local_depth.max(bound);
        }
        if bound > worst.global_rule {
            let table = table(&mut (0..self.attributes.len()))?;
            if bound > worst.global_depth {
                bound = gauge.depth(&table)?;
                worst.global_depth = worst.global_depth.max(bound);
            }
            if bound > worst.global_rule {
                worst.global_rule = worst.global_rule.max(gauge.rule_length(&table)?);
            }
        }
        for at in &mut self.system.shannon[size - 1..] {
            at.local_depth = at.local_depth.max(worst.local_depth);
            at.global_depth = at.global_depth.max(worst.global_depth);
            at.global_rule = at.global_rule.max(worst.global_rule);
        }
        Ok(())
    }
}
