//! Finds the rows that meet several conditions, without a pass over every row for each of them.
//!
//! The rows are sorted, so most blocks of rows hold none that meets a condition on an early attribute. Each column
//! knows its busy blocks, and only those that are busy in all are read.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::bitmaps::{Bitmaps, Literal, Relation};
use super::rowset::{RowSet, fast, holds};
use crate::bits::ones;
use crate::control::{Halt, Lease, Watch, try_vec};
use crate::table::{Missing, Row};

/// The words of a block.
const BLOCK: usize = 4;

/// A column in blocks.
#[derive(Clone)]
pub(super) struct Blocks {
    blocks: Vec<[u64; BLOCK]>,
    /// A bit for each block that holds a row.
    busy: Vec<u64>,
}

impl Blocks {
    pub fn new(column: &[u64]) -> Self {
        let mut blocks = vec![[0; BLOCK]; column.len().div_ceil(BLOCK)];
        blocks.as_flattened_mut()[..column.len()].copy_from_slice(column);
        let busy =
            |run: &[[u64; BLOCK]]| run.iter().rfold(0, |busy, block| busy << 1 | u64::from(*block != [0; BLOCK]));
        Self { busy: blocks.chunks(64).map(busy).collect(), blocks }
    }

    #[inline(always)]
    pub fn column(&self) -> &[u64] {
        self.blocks.as_flattened()
    }
}

/// Lets through the rows that meet one condition.
pub(super) struct Screen<'a> {
    pub literal: Literal,
    /// Whether a missing cell passes too.
    lenient: bool,
    /// Holds every row that passes.
    coarse: Cow<'a, Blocks>,
    /// Whether it holds no other.
    exact: bool,
    /// The rows that pass, if they are so few as to have no column.
    holders: Option<&'a [Row]>,
}

impl Screen<'_> {
    /// The rows that pass, if they have a column.
    pub fn column(&self) -> Option<&[u64]> {
        self.exact.then(|| self.coarse.column())
    }
}

/// Makes and applies the screens of some rows.
pub(super) struct Screens<'a> {
    bitmaps: &'a Bitmaps<'a>,
    /// For each stored column, those made so far of: it and its opposite, each without and with the missing cells.
    made: Vec<[[OnceLock<Box<Blocks>>; 2]; 2]>,
    /// Every row.
    pub everything: Blocks,
    vector: bool,
    _lease: Lease<'a>,
}

impl<'a> Screens<'a> {
    pub fn new(bitmaps: &'a Bitmaps<'a>, watch: &'a Watch) -> Halt<Self> {
        let (mut lease, columns) = (watch.lease(), bitmaps.stored.len());
        lease.charge(2 * columns * (8 * bitmaps.words + 32))?;
        let made = try_vec((0..columns).map(|_| Default::default()))?;
        let everything = Blocks::new(&RowSet::all(bitmaps.coded.rows).column(bitmaps.words));
        Ok(Self { bitmaps, made, everything, vector: watch.vector(), _lease: lease })
    }

    /// For the rows that are sure to meet a condition.
    pub fn sure(&self, literal: Literal) -> Screen<'_> {
        self.screen(literal, false)
    }

    /// For the rows that meet it or, if a missing cell is any value, might.
    pub fn reach(&self, literal: Literal) -> Screen<'_> {
        let any = self.bitmaps.coded.schema.missing == Missing::Any;
        self.screen(literal, any && self.bitmaps.missing(literal.attribute).is_some())
    }

    fn screen(&self, literal: Literal, lenient: bool) -> Screen<'_> {
        let bitmaps = self.bitmaps;
        let make = |literal: Literal| {
            let mut column = bitmaps.column(literal);
            if let Some(missing) = bitmaps.missing(literal.attribute).filter(|_| lenient) {
                column.to_mut().iter_mut().zip(missing).for_each(|(word, missing)| *word |= missing);
            }
            Blocks::new(&column)
        };
        let (coarse, exact, holders) = match (bitmaps.slot_around(literal), literal.relation) {
            (Some(slot), relation) => {
                let (value, opposite) = (bitmaps.stored[slot].value, relation != bitmaps.stored[slot].relation);
                let made = &self.made[slot][usize::from(opposite)][usize::from(lenient)];
                let blocks = made.get_or_init(|| Box::new(make(Literal { value, ..literal })));
                (Cow::Borrowed(&**blocks), value == literal.value, None)
            }
            (None, Relation::Is) if lenient => (Cow::Owned(make(literal)), true, None),
            (None, Relation::Is) => {
                (Cow::Borrowed(&self.everything), false, bitmaps.lookup(literal.attribute, literal.value).err())
            }
            (None, _) => (Cow::Borrowed(&self.everything), false, None),
        };
        Screen { literal, lenient, coarse, exact, holders }
    }

    #[inline(always)]
    fn passes(&self, screen: &Screen, row: Row) -> bool {
        if screen.exact {
            return holds(screen.coarse.column(), row);
        }
        let (Literal { attribute, relation, value }, coded) = (screen.literal, &self.bitmaps.coded);
        let cell = coded[attribute].get(row);
        match relation {
            Relation::Is => cell == value,
            Relation::IsNot => cell != value,
            _ if cell.index() == coded.schema[attribute].domain.known() => screen.lenient,
            Relation::Above => cell > value,
            Relation::AtMost => cell <= value,
        }
    }

    /// The rows of a set that pass a screen.
    pub fn narrow(&self, set: &RowSet, screen: &Screen) -> RowSet {
        fast(
            self.vector,
            #[inline(always)]
            || match screen.holders {
                Some(_) => self.bitmaps.narrow(set, screen.literal.attribute, screen.literal.value),
                None if screen.exact => set.within(screen.coarse.column()),
                None => set.within(screen.coarse.column()).rows().filter(|&row| self.passes(screen, row)).collect(),
            },
        )
    }

    /// The rows of a column that pass all the screens.
    pub fn select(&self, among: &Blocks, screens: &[Screen]) -> RowSet {
        let mut set = RowSet::default();
        self.any(among, screens, |place, word| {
            set.push_word(place, word);
            false
        });
        set
    }

    /// Whether there is such a row.
    pub fn finds(&self, among: &Blocks, screens: &[Screen]) -> bool {
        self.any(among, screens, |_, _| true)
    }

    /// Offers such rows in order, as bits of a word after its place, until one offer is taken.
    fn any(&self, among: &Blocks, screens: &[Screen], mut takes: impl FnMut(u32, u64) -> bool) -> bool {
        if let Some(holders) = screens.iter().filter_map(|screen| screen.holders).min_by_key(|rows| rows.len()) {
            let passes = |&&row: &&Row| holds(among.column(), row) && screens.iter().all(|each| self.passes(each, row));
            return holders.iter().filter(passes).any(|row| takes(row.0 / 64, 1 << (row.0 % 64)));
        }
        let columns: Vec<&[[u64; BLOCK]]> = screens.iter().map(|screen| &screen.coarse.blocks[..]).collect();
        let exact = screens.iter().all(|screen| screen.exact);
        let mut offer = |place: usize, mut word: u64| {
            if !exact {
                let fails = |&bit: &usize| screens.iter().any(|each| !self.passes(each, Row::new(64 * place + bit)));
                word = ones([word]).filter(fails).fold(word, |word, bit| word ^ 1 << bit);
            }
            word != 0 && takes(place as u32, word)
        };
        fast(
            self.vector,
            #[inline(always)]
            || {
                for (run, &busy) in among.busy.iter().enumerate().filter(|&(_, &busy)| busy != 0) {
                    let mut busy = screens.iter().fold(busy, |busy, screen| busy & screen.coarse.busy[run]);
                    while busy != 0 {
                        let at = 64 * run + busy.trailing_zeros() as usize;
                        busy &= busy - 1;
                        let mut block = among.blocks[at];
                        for column in &columns {
                            let other = &column[at];
                            block =
                                [block[0] & other[0], block[1] & other[1], block[2] & other[2], block[3] & other[3]];
                        }
                        if block != [0; BLOCK] && (0..BLOCK).any(|lane| offer(BLOCK * at + lane, block[lane])) {
                            return true;
                        }
                    }
                }
                false
            },
        )
    }
}
