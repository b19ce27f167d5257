//! The regions of one set of attributes, and the significance of each of them.

use super::dependency::Dependency;
use super::{Atoms, Layer, Limits, Regions, RegionsConfig, Significance, Weights};
use crate::control::{Control, Halt, Watch};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Attribute, Partition, Row, Table};

/// A table with its weights, as one call sees it.
pub(super) struct Space<'a> {
    pub table: &'a Table,
    pub config: &'a RegionsConfig,
    pub watch: &'a Watch,
    weights: Weights,
}

impl<'a> Space<'a> {
    /// For settings that have been checked.
    pub fn new(table: &'a Table, config: &'a RegionsConfig, watch: &'a Watch) -> Halt<Self> {
        Ok(Self { table, config, watch, weights: Weights::new(table, config.weights, watch)? })
    }

    /// The rows that have some weight, as one group.
    pub fn universe(&self) -> Halt<Partition> {
        if self.config.weights.is_none() {
            return Partition::whole(Row::all(self.table.rows()));
        }
        self.rows_where(&|row| self.weights.of(row) > 0)
    }

    /// Some rows, ascending, as one group.
    pub fn rows_where(&self, wanted: &dyn Fn(Row) -> bool) -> Halt<Partition> {
        let mut rows = Vec::new();
        rows.try_reserve_exact(self.table.rows())?;
        rows.extend(Row::all(self.table.rows()).filter(|&row| wanted(row)));
        Partition::whole(rows.into_iter())
    }

    pub fn refined(&self, mut partition: Partition, attributes: &[Attribute]) -> Halt<Partition> {
        partition.refine(self.table.discrete(), attributes, self.watch)?;
        Ok(partition)
    }

    /// The decision table of a partition that these attributes have made.
    pub fn layer(&self, partition: &Partition, attributes: Vec<Attribute>) -> Halt<Layer> {
        let groups = partition.groups()?;
        let atoms = Atoms::of(&groups, self.table, &self.weights, self.watch)?;
        Layer::new(attributes, groups, atoms, self.config, self.watch)
    }

    /// Checks that the limits lie on either side of the target's probability in the top layer.
    pub fn check_limits(&self, top: &Layer) -> Result<()> {
        let Some(target) = self.config.target else { return Ok(()) };
        let prior = Fraction::new(top.atoms.totals[target.index()], top.atoms.total)?;
        let label = self.table.schema().decisions.label(target).unwrap_or("?".into());
        let shown = format!("P({label}) = {}/{} = {:.4}", prior.numerator(), prior.denominator(), prior.to_f64());
        let fault = match self.config.limits {
            _ if prior == Fraction::ZERO || prior == Fraction::ONE => {
                format!("{shown}, so there is nothing to tell apart; the `target` must hold for some rows but not all")
            }
            Limits::Precision { lower, upper } if lower >= prior || upper <= prior => format!(
                "the limits must satisfy `lower` < P(X) < `upper`, but they are {} and {}, and {shown}",
                lower.to_f64(),
                upper.to_f64()
            ),
            _ => return Ok(()),
        };
        Err(Error::Option(fault))
    }

    /// Measures `partition` refined by all of `tried` but one, for each in turn. Halving shares the refining, so that
    /// each attribute is used about log n times.
    fn leave_out(
        &self,
        partition: Partition,
        tried: &[Attribute],
        each: &mut dyn FnMut(Attribute, Dependency),
    ) -> Halt {
        self.watch.check()?;
        if tried.len() < 2 || partition.count() == partition.rows().len() {
            let dependency = self.layer(&partition, Vec::new())?.dependency;
            tried.iter().for_each(|&attribute| each(attribute, dependency.clone()));
            return Ok(());
        }
        let (first, second) = tried.split_at(tried.len() / 2);
        self.leave_out(self.refined(partition.try_clone()?, second)?, first, each)?;
        self.leave_out(self.refined(partition, first)?, second, each)
    }

    fn significance(&self, layer: &Layer) -> Halt<Vec<Significance>> {
        self.watch.phase("leaving out each attribute");
        let (whole, mut losses) = (&layer.dependency, Vec::new());
        self.leave_out(self.universe()?, layer.attributes(), &mut |attribute, rest| {
            let gamma = whole.share(whole.certain() - rest.certain());
            losses.push(Significance { attribute, gamma, lambda: layer.lambda() - rest.lambda(layer.target) });
        })?;
        Ok(losses)
    }
}

impl Table {
    /// The probabilistic decision table of a set of attributes, with its regions and dependencies. It takes time
    /// linear in the cells. A limit gives an error, since no figure is known before all rows have been seen.
    pub fn regions(&self, config: &RegionsConfig, control: &Control) -> Result<Regions> {
        let (attributes, watch) = (config.settle(self)?, Watch::new(control));
        watch.phase("finding elementary sets");
        let space = Space::new(self, config, &watch)?;
        let layer = space.layer(&space.refined(space.universe()?, &attributes)?, attributes)?;
        space.check_limits(&layer)?;
        let significance = config.significance.then(|| space.significance(&layer)).transpose()?;
        let regions = Regions::new(&space, layer.dependency.clone(), vec![layer], watch.finish(Ok(()))?);
        Ok(Regions { significance, ..regions })
    }
}
