//! Trees and rules that are cut short where few pairs of rows with different decisions are left (Moshkov and Zielosko,
//! *Combinatorial Machine Learning*, 2011). How few is *alpha*, which rows that were set aside choose.

use std::sync::Arc;

use super::answers::Form;
use super::fit::{self, tree_config};
use super::folds::Deck;
use super::tree::parents;
use super::voting::Voters;
use super::{Details, ModelConfig};
use crate::control::{Halt, Watch, try_filled, try_vec};
use crate::error::{Error, Result, Stop};
use crate::fraction::Fraction;
use crate::rules::{Assembly, Draft, Method, Rules};
use crate::table::{Cell, Condition, Row, Table, Value};
use crate::trees::{Branch, Subject, Tree, TreeConfig, most_common};

/// How the validation errors change as alpha rises to each of some values.
type Steps = Vec<(f64, i64)>;

/// Sets the greatest alpha of the fewest errors, unless the caller has. `trial` learns from one table and tests on the
/// other. If a limit stops that, there is no alpha.
fn choose(
    table: &Table,
    config: &mut ModelConfig,
    watch: &Watch,
    trial: impl Fn(&Table, &Table) -> Result<Steps>,
) -> Result<Halt> {
    if config.alpha.is_some() {
        return Ok(Ok(()));
    }
    let search = || {
        let mut steps = vec![(0.0, 0)];
        for split in Deck::new(table, config.seed, watch)?.inner() {
            let split = split?;
            watch.phase("pruning");
            steps.extend(trial(&table.part(&split.train, watch)?, &table.part(&split.test, watch)?)?);
            watch.check()?;
        }
        steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut errors, mut best) = (0, (i64::MAX, 0.0));
        for equal in steps.chunk_by(|a, b| a.0 == b.0) {
            errors += equal.iter().map(|step| step.1).sum::<i64>();
            best = if errors <= best.0 { (errors, equal[0].0) } else { best };
        }
        Fraction::from_f64(best.1)
    };
    Error::halt(search().map(|alpha| config.alpha = Some(alpha)))
}

/// Only the root has every pair, and an alpha must be less than 1.
const HIGHEST: f64 = 0.999_999;

pub(super) fn tree(table: &Table, config: &mut ModelConfig, watch: &Watch) -> Result<Tree> {
    let grow = |table: &Table, config: &TreeConfig| table.tree(config, &watch.rest()).map(Tree::by_majority);
    // The whole tree comes first, so that there is a model if a limit stops the validation.
    let settings = tree_config(config);
    let whole = grow(table, &settings)?;
    if whole.ending().stop.is_some() {
        return Ok(whole);
    }
    let chosen = choose(table, config, watch, |train, test| {
        let tree = grow(train, &settings)?;
        tree.ending().whole()?;
        let parents = parents(&tree)?;
        let ratios = ratios(&tree, &parents, train, watch)?;
        let (mut steps, mut meter) = (try_vec(ratios.iter().map(|&ratio| (ratio, 0)))?, watch.meter());
        for (row, last) in Row::all(test.rows()).zip(tree.reach(test.columns(), &watch.rest())?) {
            let wrong = |node: usize| i64::from(!tree.nodes()[node].verdict.admits(test.decisions_of(row)[0]));
            let mut node = last as usize;
            while let Some((parent, _)) = parents[node] {
                steps[parent].1 += wrong(parent) - wrong(node);
                node = parent;
                meter.spend(30)?;
            }
        }
        steps.retain(|&(ratio, _)| ratio < HIGHEST);
        Ok(steps)
    })?;
    let pruned = match chosen {
        Ok(()) if tree_config(config) == settings => return Ok(whole),
        Ok(()) => grow(table, &tree_config(config))?,
        Err(stop) => return Ok(whole.stopped(stop)),
    };
    Ok(pruned.ending().stop.map_or(pruned, |stop| whole.stopped(stop)))
}

/// For each node, its share of the table's pairs of distinct rows with different decisions.
fn ratios(tree: &Tree, parents: &[Option<(usize, Branch)>], table: &Table, watch: &Watch) -> Result<Vec<f64>> {
    let (subject, mut meter) = (Subject::new(table, table.numeric(), &TreeConfig::default(), watch)?, watch.meter());
    let reached = tree.reach(table.columns(), &watch.rest())?;
    let (mut rows, mut pairs) = (try_filled(Vec::new(), parents.len())?, try_filled(0.0, parents.len())?);
    for (row, copies) in Row::all(subject.distinct.len()).zip(subject.distinct.copies.iter()) {
        rows[reached[copies[0].index()] as usize].push(row);
    }
    for node in (0..parents.len()).rev() {
        let own = std::mem::take(&mut rows[node]);
        meter.spend(30 * own.len() + 50)?;
        pairs[node] = subject.pairs(&own) as f64;
        parents[node].into_iter().for_each(|(parent, _)| rows[parent].extend(&own));
    }
    let all = pairs[0].max(1.0);
    pairs.iter_mut().for_each(|pairs| *pairs /= all);
    Ok(pairs)
}

/// The rows that meet the first conditions of a rule.
#[derive(Clone, Copy)]
struct Prefix {
    /// Their share of the pairs.
    ratio: f64,
    decision: Value,
    matched: usize,
    support: usize,
}

/// Rules with every prefix of each, from the empty one on.
struct Prefixes<'a> {
    table: &'a Table,
    rules: &'a Rules,
    chains: Vec<(&'a [Condition], Vec<Prefix>)>,
}

impl<'a> Prefixes<'a> {
    fn new(table: &'a Table, rules: &'a Rules, watch: &Watch) -> Result<Self> {
        let view = if Arc::ptr_eq(rules.schema(), table.schema()) { table.discrete() } else { table.numeric() };
        let (subject, mut meter, mut lease) =
            (Subject::new(table, view, &TreeConfig::default(), watch)?, watch.meter(), watch.lease());
        let (coded, all, mut leaves) =
            (&subject.distinct.coded, try_vec(Row::all(subject.distinct.len()))?, subject.leaves());
        let pairs = subject.pairs(&all).max(1) as f64;
        let mut measured = |rows: Vec<Row>| {
            let node = leaves.of(&rows);
            let (decision, support) = (most_common(&node.counts), node.counts.iter().map(|count| count.1).max());
            let (ratio, support) = (subject.pairs(&rows) as f64 / pairs, support.unwrap_or(0) as usize);
            (rows, Prefix { ratio, decision, matched: node.rows, support })
        };
        // Rules that begin alike are neighbours in this order, and share the rows of their common part.
        let mut chains = try_vec(rules.iter().map(|rule| (rule.conditions, Vec::new())))?;
        chains.sort_by(|a, b| crate::rules::compare(a.0, b.0));
        let (mut path, mut last) = (vec![measured(all)], &[][..]);
        for (conditions, chain) in &mut chains {
            path.truncate(1 + conditions.iter().zip(last).take_while(|(a, b)| a == b).count());
            for &Condition { attribute, test } in &conditions[path.len() - 1..] {
                let (rows, domain) = (&path[path.len() - 1].0, &coded.schema[attribute].domain);
                meter.spend(30 * rows.len() + 100)?;
                let meets = |row: &Row| test.accepts(Cell::of(domain, coded[attribute].get(*row)));
                path.push(measured(rows.iter().copied().filter(meets).collect()));
            }
            lease.reserve(chain, path.len())?;
            chain.extend(path.iter().map(|(_, prefix)| *prefix));
            last = conditions;
        }
        Ok(Self { table, rules, chains })
    }

    /// The shortest subrule of each rule that leaves at most this share of the pairs.
    fn pruned(&self, alpha: f64, watch: &Watch) -> Result<Voters> {
        let (mut assembly, mut meter) = (Assembly::new(self.rules.schema(), watch), watch.meter());
        for (conditions, chain) in &self.chains {
            let length = chain.iter().position(|prefix| prefix.ratio <= alpha).unwrap_or(conditions.len());
            let Prefix { decision, matched, support, .. } = chain[length];
            assembly.add(&Draft { conditions: &conditions[..length], decision, matched, support }, 1.0)?;
            meter.spend(100 + 20 * length)?;
        }
        Ok(Voters::equal(assembly.finish(self.table, self.rules.schema(), self.rules.ending().clone()).0)?)
    }

    /// Zero, and the ratios that occur, thinned to steps of a factor of two.
    fn candidates(&self) -> Vec<f64> {
        let mut highest = std::collections::BTreeMap::from([(i32::MIN, 0f64)]);
        let ratios = self.chains.iter().flat_map(|(_, chain)| chain).map(|prefix| prefix.ratio);
        for ratio in ratios.filter(|ratio| (f64::MIN_POSITIVE..HIGHEST).contains(ratio)) {
            let kept = highest.entry(ratio.log2().floor() as i32).or_default();
            *kept = kept.max(ratio);
        }
        highest.into_values().collect()
    }
}

pub(super) fn rules(table: &Table, config: &mut ModelConfig, watch: &Watch) -> Result<Voters> {
    let method = config.method.unwrap_or(Method::Greedy);
    let whole = fit::rules(table, method, watch)?;
    let stopped = |rules: Rules, stop: Stop| Ok(Voters::equal(rules.stopped(stop))?);
    if let Some(stop) = whole.ending().stop {
        return stopped(whole, stop);
    }
    let chosen = choose(table, config, watch, |train, test| {
        let rules = fit::rules(train, method, watch)?;
        rules.ending().whole()?;
        let (prefixes, classes, mut before) = (Prefixes::new(train, &rules, watch)?, fit::classes(train), 0);
        let step = |alpha: f64| {
            let form = Form { classes: &classes, details: Details::default() };
            let answers = prefixes.pruned(alpha, watch)?.predict(test.columns(), form, watch)?.predictions.answers;
            let errors = answers.iter().zip(&test.decisions().labels).filter(|(a, b)| a != b).count() as i64;
            Ok((alpha, errors - std::mem::replace(&mut before, errors)))
        };
        prefixes.candidates().into_iter().map(step).collect()
    })?;
    let alpha = config.alpha.unwrap_or_default().to_f64();
    match chosen.map_err(Error::from).and_then(|()| Prefixes::new(table, &whole, watch)?.pruned(alpha, watch)) {
        Err(Error::Stopped(stop)) => stopped(whole, stop),
        pruned => pruned,
    }
}
