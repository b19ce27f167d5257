//! Greedy trees: each node asks the query whose answers leave the least uncertainty.
//!
//! By pairs and the worst answer this is the algorithm of Moshkov and Zielosko, *Combinatorial Machine Learning*,
//! whose depth is at most M ln P + 1. By the Gini index with binary splits it is CART.

pub(super) mod boundary;
mod sample;
mod scan;
mod screen;
mod tally;

use std::rc::Rc;

use super::grow::{self, Chooser, Grown, Plan, Question};
use super::split::Split;
use super::{Subject, TreeConfig};
use crate::control::{Halt, Meter, Watch};
use crate::table::{Attribute, Row, Value};
use sample::Sample;
use scan::{Finding, Rules, Scanner, TIE, TOGETHER, is_better};
use screen::Screen;
use tally::Scale;

/// A node of fewer cells than this is scanned by one thread.
const LARGE_NODE: usize = 1 << 20;

/// Grows the greedy tree. A limit leaves some leaves unfinished.
pub(crate) fn grow(subject: &Subject, config: &TreeConfig, watch: &Watch) -> Halt<Grown> {
    watch.phase("greedy tree");
    let scale = Scale::new(config.criterion.unwrap_or_default(), subject.table.rows())?;
    let sample = Sample::new(subject, config, &scale)?;
    let screen = Screen::new(&sample, config, watch);
    let screened: foldhash::HashSet<_> = screen.attributes().collect();
    let greedy = Greedy {
        subject,
        config,
        watch,
        meter: watch.meter(),
        sample,
        screen,
        scanner: Scanner::default(),
        unscreened: subject.distinct.coded.attributes().filter(|attribute| !screened.contains(attribute)).collect(),
        bounds: Vec::new(),
        findings: Vec::new(),
    };
    grow::grow(subject, config, greedy, watch)
}

struct Greedy<'a> {
    subject: &'a Subject,
    config: &'a TreeConfig,
    watch: &'a Watch,
    meter: Meter<'a>,
    sample: Sample<'a>,
    scanner: Scanner,
    screen: Screen<'a>,
    unscreened: Rc<[Attribute]>,
    bounds: Vec<(f64, Attribute)>,
    findings: Vec<Finding>,
}

impl Chooser for Greedy<'_> {
    /// The attributes outside the screen that were not constant.
    type Note = Rc<[Attribute]>;

    fn choose(&mut self, rows: &[Row], parent: Option<&Self::Note>, branches: usize) -> Halt<Option<Plan<Self::Note>>> {
        let attributes = parent.unwrap_or(&self.unscreened).clone();
        self.sample.load(rows, self.watch)?;
        let rules = Rules { config: self.config, judge: self.config.judge(), branches };
        let mut findings = std::mem::take(&mut self.findings);
        findings.clear();
        self.scan(&attributes, rules, &mut findings)?;
        let varying = || findings.iter().map(|finding| finding.attribute).collect();
        let note = if findings.len() == attributes.len() { attributes } else { varying() };
        self.scan_screened(rules, &mut findings)?;
        let mut best: Option<(f64, Question)> = None;
        for finding in findings.iter().filter(|_| self.config.queries.asks_attributes()) {
            if let Some((score, shape)) = finding.best.filter(|(score, _)| is_better(*score, &best)) {
                best = Some((score, Question::Split(Split { attribute: finding.attribute, shape })));
            }
        }
        if self.config.queries.asks_hypotheses() {
            let (score, values) = self.hypothesis(rows, &findings);
            if is_better(score, &best) {
                best = Some((score, Question::Hypothesis(values)));
            }
        }
        let before = if self.config.max_leaves.is_some() { self.scanner.whole(&self.sample) } else { 0.0 };
        self.findings = findings;
        Ok(best.map(|(score, question)| Plan { question, gain: before - score, note }))
    }
}

impl Greedy<'_> {
    /// Appends the findings of some attributes, in order.
    fn scan(&mut self, attributes: &[Attribute], rules: Rules, findings: &mut Vec<Finding>) -> Halt {
        let (sample, watch) = (&self.sample, self.watch);
        let (mut groups, cells) = (attributes.chunks(TOGETHER), attributes.len() * sample.rows.len());
        if cells < LARGE_NODE || watch.threads() == 1 {
            return groups.try_for_each(|group| self.scanner.scan(sample, group, rules, &mut self.meter, findings));
        }
        let groups: Vec<_> = groups.collect();
        let scan = |(scanner, meter): &mut (Scanner, Meter), index: usize| {
            let mut findings = Vec::new();
            scanner.scan(sample, groups[index], rules, meter, &mut findings).map(|()| findings)
        };
        let scratch = || (Scanner::default(), watch.meter());
        findings.extend(watch.map(groups.len(), 2 * cells, scratch, scan)?.into_iter().flatten());
        Ok(())
    }

    /// Merges in the findings of the screened attributes that could change the choice.
    fn scan_screened(&mut self, rules: Rules, findings: &mut Vec<Finding>) -> Halt {
        self.screen.bound(&self.sample, rules, &mut self.meter, &mut self.bounds)?;
        let lower =
            |a: (f64, Attribute), b: (f64, Attribute)| if b.0 <= a.0 && (b.0 < a.0 || b.1 < a.1) { b } else { a };
        let Some((_, favourite)) = self.bounds.iter().copied().reduce(lower) else { return Ok(()) };
        self.scan(&[favourite], rules, findings)?;
        let found = findings.last().filter(|finding| finding.attribute == favourite).and_then(|finding| finding.best);
        let score = found.map_or(f64::INFINITY, |(score, _)| score);
        // A later attribute must beat that score. An earlier one wins a tie, and ties can chain through all of them.
        let chain = TIE * self.subject.distinct.coded.width() as f64;
        let is_rival = |&&(bound, attribute): &&(f64, Attribute)| {
            (bound <= score + chain) & ((attribute < favourite) | ((attribute > favourite) & (bound < score)))
        };
        let rivals: Vec<_> = self.bounds.iter().filter(is_rival).map(|&(_, attribute)| attribute).collect();
        self.scan(&rivals, rules, findings)?;
        findings.sort_unstable_by_key(|finding| finding.attribute);
        Ok(())
    }

    /// The hypothesis whose worst counterexample is least uncertain, and that uncertainty.
    fn hypothesis(&self, rows: &[Row], findings: &[Finding]) -> (f64, Box<[Value]>) {
        let coded = &self.subject.distinct.coded;
        let values_of = |row: Row| coded.attributes().map(|attribute| coded[attribute].get(row)).collect::<Box<_>>();
        if !self.config.queries.is_proper() {
            let mut values = values_of(rows[0]);
            findings.iter().for_each(|finding| values[finding.attribute.index()] = finding.hardest);
            return (findings.iter().map(|finding| finding.worst[1]).fold(0.0, f64::max), values);
        }
        let mut scores = vec![0.0f64; rows.len()];
        for Finding { attribute, hardest, worst, .. } in findings {
            for (score, &row) in scores.iter_mut().zip(rows) {
                *score = score.max(worst[usize::from(coded[*attribute].get(row) == *hardest)]);
            }
        }
        let mut best = None;
        for (&score, &row) in scores.iter().zip(rows) {
            best = if is_better(score, &best) { Some((score, row)) } else { best };
        }
        let (score, row) = best.expect("a node has rows");
        (score, values_of(row))
    }
}
