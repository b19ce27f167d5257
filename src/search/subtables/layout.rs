//! A table laid out for the search: its cells by rows, their signatures, and the answers of its classes.

use super::{STRETCH, Tally, size};
use crate::control::{Halt, Lease, Watch};
use crate::error::Stop;
use crate::fraction::Fraction;
use crate::search::space::{Shape, Size};
use crate::table::{Code, Coded, Goal, Row, with_codes};

/// The subtables of a table of distinct rows. Its *conditions* are the values of all attributes, numbered in
/// order.
pub(crate) struct Subtables<'a> {
    pub(super) coded: &'a Coded,
    pub(super) goal: &'a Goal,
    pub(super) width: usize,
    /// The conditions that each row meets, row after row.
    pub(super) cells: Vec<u32>,
    /// The first condition of each attribute, and then their number.
    pub(super) firsts: Vec<u32>,
    pub(super) signatures: Vec<u64>,
    pub(super) words: usize,
    /// The answers of each class as a bit set of `answer_words` words; none if every row has one answer.
    pub(super) answers: Vec<u64>,
    pub(super) answer_words: usize,
    /// A subtable with at most this many pairs is a leaf.
    pub(super) tolerance: u64,
    pub(super) by_class: Vec<Row>,
    pub(super) outline: (Size, Shape),
    _lease: Lease<'a>,
}

impl<'a> Subtables<'a> {
    /// A subtable is a leaf if its rows share an answer, or have at most the share `alpha` of the table's pairs.
    pub fn new(coded: &'a Coded, goal: &'a Goal, alpha: Fraction, watch: &'a Watch) -> Halt<Self> {
        let (rows, width, mut lease, mut meter) = (coded.rows, coded.width(), watch.lease(), watch.meter());
        let bits = |attribute| coded.values(attribute).next_power_of_two().ilog2();
        // The word and the shift of each attribute in a signature; none straddles two words.
        let (mut fields, mut firsts, mut end) = (Vec::new(), vec![0u32], 0usize);
        for attribute in coded.attributes() {
            let length = 2 * bits(attribute) as usize;
            end = if end % 64 + length > 64 { end.next_multiple_of(64) } else { end };
            fields.push(if length == 0 { (0, 0) } else { (end / 64, end % 64) });
            end += length;
            firsts.push(firsts[attribute.index()].checked_add(coded.values(attribute) as u32).ok_or(Stop::Memory)?);
        }
        let words = end.min(rows).div_ceil(64).max(1);
        let by_row = rows <= 64 * words;
        let mut cells = lease.filled_large(0, rows.saturating_mul(width))?;
        let mut signatures = lease.filled_large(0u64, rows.saturating_mul(words))?;
        // A block of rows stays in the processor's cache while its columns are filled in.
        let block = (STRETCH / 8 / width.max(1)).max(16);
        for start in (0..rows).step_by(block) {
            meter.spend(2 * block * width)?;
            for (attribute, &(word, shift)) in coded.attributes().zip(&fields) {
                let (first, bits) = (firsts[attribute.index()], bits(attribute));
                with_codes!(&coded[attribute], |codes| {
                    for (row, code) in (start..rows.min(start + block)).zip(&codes[start..]) {
                        let code = code.index() as u64;
                        cells[row * width + attribute.index()] = first + code as u32;
                        if !by_row {
                            signatures[row * words + word] |= (code << bits | (code ^ ((1 << bits) - 1))) << shift;
                        }
                    }
                });
            }
        }
        (0..rows).filter(|_| by_row).for_each(|row| signatures[row * words + row / 64] = 1 << (row % 64));

        let answer_words = if goal.is_one_valued() { 0 } else { goal.verdicts.len().div_ceil(64) };
        let mut answers = lease.filled(0u64, goal.sets.len().saturating_mul(answer_words))?;
        for (set, words) in goal.sets.iter().zip(answers.chunks_mut(answer_words.max(1))) {
            set.iter().for_each(|&answer| words[answer as usize / 64] |= 1 << (answer % 64));
        }
        let (mut places, mut whole) = (lease.filled(0u32, goal.sets.len())?, Tally::default());
        goal.classes.iter().for_each(|&class| places[class as usize] += 1);
        for (place, set) in places.iter_mut().zip(&goal.sets) {
            let size = std::mem::replace(place, whole.rows);
            whole.add_class(size, set.len() == 1);
        }
        let mut by_class = lease.filled(Row(0), rows)?;
        for (row, &class) in Row::all(rows).zip(&goal.classes) {
            by_class[places[class as usize] as usize] = row;
            places[class as usize] += 1;
        }
        let shape = Shape { width, arity: coded.attributes().map(|a| coded.values(a)).max().unwrap_or(0) };
        let tolerance = alpha.of(whole.pairs());
        let outline = (size(whole, goal.common(&by_class).is_some(), tolerance), shape);
        Ok(Self {
            coded,
            goal,
            width,
            cells,
            firsts,
            signatures,
            words,
            answers,
            answer_words,
            tolerance,
            by_class,
            outline,
            _lease: lease,
        })
    }
}
