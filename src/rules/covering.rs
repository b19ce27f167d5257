//! A compact system by sequential covering, in the spirit of LEM2 (Grzymała-Busse, 1992): for each decision, grow a
//! rule for the rows that have none yet, until all have one; then drop the rules that the others make needless.

use super::bitmaps::{Literal, Relation};
use super::collect::{Collector, Measure, share};
use super::generalize::Grown;
use super::grow::{Ground, Grower};
use super::rowset::RowSet;
use super::sample::Sample;
use super::{Certainty, RulesConfig};
use crate::control::{Halt, Meter};
use crate::table::{Condition, Missing, Row, Value, Verdict};

/// The rules of one conclusion.
struct Concept {
    answer: u32,
    /// The rows that must get a rule.
    targets: RowSet,
    /// The rows that a rule may match.
    allowed: RowSet,
    /// The rows that it may match and still be certain.
    pure: RowSet,
}

/// What the rules of [`cover`] may conclude.
pub(super) fn verdicts(sample: &Sample, config: &RulesConfig) -> Vec<Verdict> {
    match config.conflicts {
        Some(_) => sample.goal.verdicts.clone(),
        None => Value::all(sample.bitmaps.coded.schema.decisions.size()).map(Verdict::Is).collect(),
    }
}

/// Covers the rows with their right answers if `conflicts` is set, and otherwise with certain and possible rules.
pub(super) fn cover(sample: &Sample, config: &RulesConfig, collector: &mut Collector) -> Halt {
    let (watch, verdicts) = (sample.watch, verdicts(sample, config));
    watch.phase("covering");
    let ground = Ground::new(&sample.bitmaps, config.negations, watch)?;
    let mut concepts = match config.conflicts {
        Some(_) => by_answer(sample, config.inhibitory)?,
        None => by_approximation(sample, &ground, config.certainty.unwrap_or_default())?,
    };
    concepts.retain(|concept| !concept.targets.is_empty());
    concepts.sort_by_key(|concept| std::cmp::Reverse(concept.targets.len()));
    let job = |index: usize, meter: &mut Meter, send: &mut dyn FnMut((u32, Rule)) -> Halt| {
        let (concept, mut rules) = (&concepts[index], Vec::new());
        let outcome = grow_all(sample, &ground, concept, &verdicts[concept.answer as usize], &mut rules, meter);
        if outcome.is_ok() && rules.len() > 1 {
            drop_needless(&mut rules, sample.len());
        }
        rules.into_iter().try_for_each(|rule| send((concept.answer, rule))).and(outcome)
    };
    let work = sample.len().saturating_mul(20 * sample.bitmaps.coded.width());
    share(watch, concepts.len(), work, job, |(answer, rule)| {
        collector.add(&rule.conditions, answer, || rule.measure).map(drop)
    })
}

/// A row with several right answers needs a rule for the one that most rows share. With `every`, it needs one for each,
/// as inhibitory rules do to leave one decision standing.
fn by_answer(sample: &Sample, every: bool) -> Halt<Vec<Concept>> {
    let (goal, mut meter, mut lease) = (&sample.goal, sample.watch.meter(), sample.watch.lease());
    let sizes: Vec<usize> =
        (0..goal.verdicts.len() as u32).map(|a| sample.runs_with(a).map(|run| run.len()).sum()).collect();
    let favourite = |answers: &[u32]| answers.iter().rev().copied().max_by_key(|&answer| sizes[answer as usize]);
    let favourites: Vec<_> = goal.sets.iter().map(|answers| favourite(answers)).collect();
    let concept = |answer: u32| {
        let mut allowed: RowSet = sample.rows_with(answer).collect();
        lease.charge(3 * allowed.shrink())?;
        meter.spend(5 * allowed.len())?;
        let needs = |row: &Row| every || favourites[goal.classes[row.index()] as usize] == Some(answer);
        Ok(Concept { answer, targets: allowed.rows().filter(needs).collect(), pure: allowed.clone(), allowed })
    };
    (0..goal.verdicts.len() as u32).map(concept).collect()
}

/// The rows in each relation to one decision.
#[derive(Clone, Default)]
struct Regions {
    /// Some copy has it.
    having: RowSet,
    /// Every copy has it.
    pure: RowSet,
    /// Every row that cannot be told from it has it.
    lower: RowSet,
    /// Some such row has it.
    upper: RowSet,
    /// Some copy has it, and the row is in no lower approximation.
    boundary: RowSet,
}

/// The decisions that all rows with these labels have, and those that any has.
fn pool(sample: &Sample, rows: impl Iterator<Item = Row>, [all, any]: &mut [Vec<Value>; 2]) {
    all.clear();
    any.clear();
    let mut last = None;
    for &(label, _) in rows.flat_map(|row| sample.tally(row)) {
        let set = sample.decisions.set(label);
        match last.replace(label) {
            Some(last) if last == label => continue,
            Some(_) => all.retain(|decision| set.contains(decision)),
            None => all.extend(set),
        }
        any.extend(set);
    }
    any.sort_unstable();
    any.dedup();
}

fn by_approximation(sample: &Sample, ground: &Ground, certainty: Certainty) -> Halt<Vec<Concept>> {
    let (coded, mut meter) = (&sample.bitmaps.coded, sample.watch.meter());
    let has_gaps = coded.attributes().any(|attribute| sample.bitmaps.missing(attribute).is_some());
    let tolerant = coded.schema.missing == Missing::Any && has_gaps;
    let mut regions = vec![Regions::default(); coded.schema.decisions.size()];
    let (mut own, mut pooled) = <([Vec<Value>; 2], [Vec<Value>; 2])>::default();
    for row in Row::all(sample.len()) {
        pool(sample, [row].into_iter(), &mut own);
        if tolerant {
            pool(sample, indiscernible(sample, ground, row, &mut meter)?.rows(), &mut pooled);
        }
        let [sure, possible] = if tolerant { &pooled } else { &own };
        own[0].iter().for_each(|d| regions[d.index()].pure.push(row));
        own[1].iter().for_each(|d| regions[d.index()].having.push(row));
        own[1].iter().filter(|_| sure.is_empty()).for_each(|d| regions[d.index()].boundary.push(row));
        sure.iter().for_each(|d| regions[d.index()].lower.push(row));
        possible.iter().for_each(|d| regions[d.index()].upper.push(row));
        meter.spend(50 * possible.len())?;
    }
    let concepts =
        regions.into_iter().zip(0..).flat_map(|(Regions { having, pure, lower, upper, boundary }, answer)| {
            let concept = |targets, allowed| Some(Concept { answer, targets, allowed, pure: pure.clone() });
            match certainty {
                Certainty::Both => [concept(lower, pure.clone()), concept(boundary, upper)],
                Certainty::Certain => [concept(lower, pure.clone()), None],
                Certainty::Possible => [None, concept(having, upper)],
            }
        });
    Ok(concepts.flatten().collect())
}

/// The rows that agree with a row wherever both cells are known.
fn indiscernible(sample: &Sample, ground: &Ground, row: Row, meter: &mut Meter) -> Halt<RowSet> {
    let (bitmaps, screens, mut set) = (&sample.bitmaps, &ground.screens, sample.all.clone());
    for attribute in bitmaps.coded.attributes() {
        let (codes, domain) = (&bitmaps.coded[attribute], &bitmaps.coded.schema[attribute].domain);
        let (value, known) = (codes.get(row), domain.known());
        let mut narrow =
            |relation, value| set = screens.narrow(&set, &screens.reach(Literal { attribute, relation, value }));
        if value.index() == known {
            continue;
        } else if bitmaps.layouts[attribute.index()].ordered {
            (value.index() + 1 < known).then(|| narrow(Relation::AtMost, value));
            (value.0 > 0).then(|| narrow(Relation::Above, Value(value.0 - 1)));
        } else {
            narrow(Relation::Is, value);
        }
        meter.spend(bitmaps.words + 50)?;
        if set.len() == 1 {
            break;
        }
    }
    meter.spend(5 * set.len())?;
    Ok(set)
}

struct Rule {
    conditions: Vec<Condition>,
    measure: Measure,
    /// The targets that it matches.
    covers: RowSet,
}

fn grow_all(
    sample: &Sample,
    ground: &Ground,
    concept: &Concept,
    verdict: &Verdict,
    rules: &mut Vec<Rule>,
    meter: &mut Meter,
) -> Halt {
    let (words, mut lease) = (sample.bitmaps.words, sample.watch.lease());
    let mut grower = Grower::new(ground, concept.targets.clone(), &concept.allowed, meter)?;
    let (targets, pure) = (concept.targets.column(words), concept.pure.column(words));
    while let Some(Grown { conditions, matched, reach }) = grower.grow(meter)? {
        let reach = reach.as_ref().unwrap_or(&matched);
        let doubtful = reach.count_within(&pure) < reach.len();
        let mut covers = matched.within(&targets);
        lease.charge(covers.shrink() + size_of_val(&conditions[..]))?;
        lease.reserve(rules, 1)?;
        let measure = Measure { doubtful, ..sample.measure(&matched, verdict) };
        rules.push(Rule { conditions, measure, covers });
        meter.spend(10 * matched.len())?;
    }
    Ok(())
}

/// Drops each rule whose targets all have another, the narrowest first.
fn drop_needless(rules: &mut Vec<Rule>, rows: usize) {
    let mut covering = vec![0u32; rows];
    rules.iter().for_each(|rule| rule.covers.rows().for_each(|row| covering[row.index()] += 1));
    rules.sort_by_key(|rule| rule.covers.len());
    rules.retain(|rule| {
        let needed = rule.covers.rows().any(|row| covering[row.index()] == 1);
        if !needed {
            rule.covers.rows().for_each(|row| covering[row.index()] -= 1);
        }
        needed
    });
}
