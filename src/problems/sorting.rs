//! Sorting by comparisons: a row for each permutation, in lexicographic order, and an attribute for each pair.

use std::sync::Arc;

use super::size::{admit, factorial};
use super::{advance, bits, letter};
use crate::control::{Halt, Watch};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::search::Orders;
use crate::table::label::Strings;
use crate::table::{Codes, Column, Columns, Domain, Field, Kind, Missing, Schema};
use crate::trees::{Method, Tree, TreeConfig, optimal};

const DECISION: &str = "order";

/// The number of rows.
fn row_count(elements: usize) -> Result<f64> {
    if elements < 2 {
        return Err(Error::Argument(format!("`sorting:{elements}` has nothing to compare: the size starts at 2")));
    }
    Ok(factorial(elements))
}

fn comparison((i, j): (usize, usize)) -> String {
    format!("{}<{}", letter(i), letter(j))
}

/// Calls `each` with every permutation, and returns them all as the values of the decision.
fn permutations(elements: usize, watch: &Watch, mut each: impl FnMut(&[usize])) -> Halt<Domain> {
    let (mut order, mut label) = ((0..elements).collect::<Vec<_>>(), String::new());
    let (mut labels, mut meter) = (Strings::default(), watch.meter());
    loop {
        meter.spend(2 * elements * elements)?;
        each(&order);
        label.clear();
        label.extend(order.iter().flat_map(|&element| ['<', letter(element)]).skip(1));
        labels.push(&label)?;
        if !advance(&mut order) {
            return Ok(Domain::labels(Kind::Symbols, labels, false));
        }
    }
}

pub(super) fn columns(elements: usize, watch: &Watch) -> Result<Columns> {
    let (rows, size) = (row_count(elements)?, elements as f64);
    let mut lease =
        admit(&format!("`sorting:{elements}` has"), "table", rows, size * (size + 7.0) / 2.0 + 80.0, watch)?;
    // The cells are charged as they are allocated.
    lease.release(usize::MAX);
    let (rows, pairs) = (rows as usize, Orders::pairs(elements).collect::<Vec<_>>());
    let mut cells = pairs.iter().map(|_| lease.filled(0, rows)).collect::<Halt<Vec<_>>>()?;
    let (mut row, mut places) = (0, vec![0; elements]);
    let orders = permutations(elements, watch, |order| {
        order.iter().enumerate().for_each(|(place, &element)| places[element] = place);
        cells.iter_mut().zip(&pairs).for_each(|(cells, &(i, j))| cells[row] = u8::from(places[i] < places[j]));
        row += 1;
    })?;
    let attributes =
        pairs.iter().zip(cells).map(|(&pair, cells)| Column::new(&comparison(pair), bits(), Codes::U8(cells)));
    let decision = Column::new(DECISION, orders, Codes::collect(rows, 0..rows)?);
    Columns::new(attributes.chain([decision]).collect::<Result<Vec<_>>>()?)
}

/// Whether the tree can be found among partial orders.
pub(super) fn has_shortcut(config: &TreeConfig) -> bool {
    let exact = config.alpha == Fraction::ZERO && !config.inhibitory;
    config.method == Method::Optimal && !config.minimises_errors() && exact
}

pub(super) fn tree(elements: usize, config: &TreeConfig, watch: &Watch) -> Result<Tree> {
    let rows = row_count(elements)?;
    if elements > Orders::MOST {
        return Err(Error::TooLarge(format!(
            "`sorting:{elements}` has {}{:.1e} rows; optimal trees can be searched for up to `sorting:{}`",
            if rows.is_finite() { "" } else { "over " },
            rows.min(f64::MAX),
            Orders::MOST
        )));
    }
    let orders = if config.value_only {
        Domain::labels(Kind::Symbols, Strings::default(), false)
    } else {
        // A leaf for each row, and about as many working nodes.
        admit(&format!("`sorting:{elements}` has"), "tree, unless `value-only` is set,", rows, 400.0, watch)?;
        permutations(elements, watch, |_| ())?
    };
    let domain = Arc::new(bits());
    let field = |pair| Field { name: comparison(pair), domain: domain.clone(), ordered: false, fill: None };
    let fields = Orders::pairs(elements).map(field).collect();
    let schema = Schema {
        fields,
        decision: DECISION.to_owned(),
        decisions: Arc::new(orders),
        missing: Missing::Value,
        spelling: Default::default(),
    };
    optimal::sorting::build(elements, &Arc::new(schema), config, watch)
}
