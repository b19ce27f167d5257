//! How many pairs of rows each attribute tells apart, among the pairs of different classes within some groups.
//!
//! Attributes of few values are copied into *tiles*, 32 to a row, so that one vector comparison serves them all. Any
//! other attribute is counted by itself in one pass over its column.

#![allow(clippy::needless_range_loop, reason = "plain loops over lanes are what the compiler vectorises")]

use super::notion::Discerner;
use crate::bits::counts::BLOCK as LANES;
use crate::bits::{Isa, with_isa};
use crate::control::{Halt, Lease, Watch, try_vec};
use crate::table::{Attribute, Code, Groups, Row, Tile, with_codes};

const FEW: usize = Tile::MOST_VALUES;
/// A tile is worth a pass for this many of its attributes.
const WORTHWHILE: usize = 3;

/// A row of an unsettled group, with where its group and its run of rows of one class begin.
#[derive(Clone, Copy)]
pub(super) struct Place {
    row: Row,
    group: u32,
    run: u32,
}

/// Counts for one table.
pub(super) struct Gains<'a> {
    discerner: &'a Discerner,
    tiles: Vec<Tile>,
    /// For each attribute, its tile and its lane there.
    homes: Vec<Option<(usize, usize)>>,
    _lease: Lease<'a>,
}

impl<'a> Gains<'a> {
    /// Without room for the tiles it does without them.
    pub fn new(discerner: &'a Discerner, watch: &'a Watch) -> Halt<Self> {
        let (coded, mut lease) = (&discerner.coded, watch.lease());
        let tiles = Tile::all(coded, coded.attributes(), &mut lease, watch)?;
        let mut homes = vec![None; coded.width()];
        for (index, tile) in tiles.iter().enumerate() {
            tile.members.iter().enumerate().for_each(|(lane, member)| homes[member.index()] = Some((index, lane)));
        }
        Ok(Self { discerner, tiles, homes, _lease: lease })
    }

    /// The places of groups whose rows are in order of class, and the pairs of different classes in them.
    pub fn places(&self, groups: Groups) -> Halt<(Vec<Place>, u64)> {
        let (mut next, mut last) = (0, Place { row: groups.rows[0], group: 0, run: 0 });
        let places = try_vec(groups.rows.iter().enumerate().map(|(index, &row)| {
            let (index, new_group) = (index as u32, groups.ends[next] == index as u32);
            let new_run = new_group | (self.discerner.class(row) != self.discerner.class(last.row));
            next += usize::from(new_group);
            last = Place {
                row,
                group: if new_group { index } else { last.group },
                run: if new_run { index } else { last.run },
            };
            last
        }))?;
        let pairs = places.iter().map(|place| u64::from(place.run - place.group)).sum();
        Ok((places, pairs))
    }

    /// Sets each gain to the number of pairs that its attribute tells apart.
    pub fn measure(&self, gains: &mut [(Attribute, u64)], places: &[Place], watch: &Watch) -> Halt {
        let coded = &self.discerner.coded;
        let mut asked = vec![Vec::new(); self.tiles.len()];
        let mut alone = Vec::new();
        for (index, &(attribute, _)) in gains.iter().enumerate() {
            match self.homes[attribute.index()] {
                Some((tile, lane)) => asked[tile].push((index, lane)),
                None => alone.push((index, attribute)),
            }
        }
        let (tiled, sparse): (Vec<_>, Vec<_>) =
            self.tiles.iter().zip(asked).partition(|(_, asked)| asked.len() >= WORTHWHILE);
        alone.extend(sparse.iter().flat_map(|(_, asked)| asked).map(|&(index, _)| (index, gains[index].0)));

        let by_tile = |(): &mut (), index: usize| {
            with_isa!(watch.vector(), |isa| isa.run(
                #[inline(always)]
                || tiled[index].0.pairs_told_apart(places, watch)
            ))
        };
        watch.for_each(
            tiled.len(),
            8 * tiled.len() * places.len(),
            || (),
            by_tile,
            |tile, lanes| {
                tiled[tile].1.iter().for_each(|&(index, lane)| gains[index].1 = lanes[lane]);
                Ok(())
            },
        )?;
        let by_column = |marks: &mut Vec<[u32; 2]>, index: usize| {
            let attribute = alone[index].1;
            marks.clear();
            marks.try_reserve(coded.values(attribute))?;
            marks.resize(coded.values(attribute), [0; 2]);
            places.chunks(1 << 20).try_fold(0, |gain, places| {
                let more = with_codes!(&coded[attribute], |cells| pairs_told_apart(cells, places, marks));
                if places.len() == 1 << 20 { watch.check() } else { Ok(()) }.map(|()| gain + more)
            })
        };
        watch.for_each(alone.len(), 2 * alone.len() * (places.len() + 16), Vec::new, by_column, |index, gain| {
            gains[alone[index].0].1 = gain;
            Ok(())
        })
    }
}

/// The gain of one column.
///
/// For each value, `marks` holds a group's start plus the rows of that group so far that have the value, and the same
/// for a run. Their difference is then the earlier rows of other classes that lack the value. A mark left by an
/// earlier group is below the present start, so nothing is ever cleared.
fn pairs_told_apart<C: Code>(cells: &[C], places: &[Place], marks: &mut [[u32; 2]]) -> u64 {
    let gain = |place: &Place| {
        let mark = &mut marks[cells[place.row.index()].index()];
        let (in_group, in_run) = (mark[0].max(place.group), mark[1].max(place.run));
        *mark = [in_group + 1, in_run + 1];
        u64::from(in_run - in_group)
    };
    places.iter().map(gain).sum()
}

/// For each lane, how many of at most 255 rows equal `other` there.
#[inline(always)]
fn equal(rows: &[[u8; LANES]], other: [u8; LANES]) -> [u8; LANES] {
    let mut counts = [0u8; LANES];
    for row in rows {
        for lane in 0..LANES {
            counts[lane] = counts[lane].wrapping_add(u8::from(row[lane] == other[lane]));
        }
    }
    counts
}

impl Tile {
    /// The gain of each lane: all the pairs, less those that agree there.
    #[inline(always)]
    fn pairs_told_apart(&self, mut places: &[Place], watch: &Watch) -> Halt<[u64; LANES]> {
        const BATCH: usize = 255;
        let (mut pairs, mut agreeing, mut meter) = (0, [0u64; LANES], watch.meter());
        let (mut rows, mut small) = ([[0; LANES]; BATCH], [0u32; LANES]);
        let mut small_pairs = 0;
        while let Some(first) = places.first() {
            let len = places.iter().take_while(|place| place.group == first.group).count();
            let group = places.split_off(..len).expect("it was counted there");
            let own: u64 = group.iter().map(|place| u64::from(place.run - place.group)).sum();
            pairs += own;
            if len <= BATCH && own <= (self.values * (len + 48)) as u64 {
                // Each row is compared with those before its run.
                meter.spend(8 * len + own as usize)?;
                for index in 0..len {
                    rows[index] = self.rows[group[index].row.index()].0;
                }
                for (index, place) in group.iter().enumerate().filter(|(_, place)| place.run > place.group) {
                    let counts = equal(&rows[..(place.run - place.group) as usize], rows[index]);
                    for lane in 0..LANES {
                        small[lane] += u32::from(counts[lane]);
                    }
                }
                small_pairs += own;
            } else {
                // Each run's counts of the values are multiplied by those of the runs before it.
                let mut before = [[0u32; LANES]; FEW];
                for run in group.chunk_by(|a, b| a.run == b.run) {
                    let mut counts = [[0u32; LANES]; FEW];
                    for batch in run.chunks(BATCH) {
                        meter.spend(batch.len() * (8 + self.values))?;
                        for index in 0..batch.len() {
                            rows[index] = self.rows[batch[index].row.index()].0;
                        }
                        for (value, counts) in counts[..self.values].iter_mut().enumerate() {
                            let more = equal(&rows[..batch.len()], [value as u8; LANES]);
                            for lane in 0..LANES {
                                counts[lane] += u32::from(more[lane]);
                            }
                        }
                    }
                    for value in 0..self.values {
                        let (before, counts) = (&mut before[value], &counts[value]);
                        for lane in 0..LANES {
                            agreeing[lane] += u64::from(before[lane]) * u64::from(counts[lane]);
                        }
                        for lane in 0..LANES {
                            before[lane] += counts[lane];
                        }
                    }
                }
            }
            if small_pairs >= 1 << 31 || places.is_empty() {
                for lane in 0..LANES {
                    agreeing[lane] += u64::from(std::mem::take(&mut small[lane]));
                }
                small_pairs = 0;
            }
        }
        Ok(agreeing.map(|agreeing| pairs - agreeing))
    }
}
