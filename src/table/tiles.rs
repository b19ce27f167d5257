//! Attributes of few values, copied row by row so that one vector comparison serves 32 of them.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]

use super::{Attribute, Coded, Codes};
use crate::bits::counts::{BLOCK, Block};
use crate::control::{Halt, Lease, Meter, Watch, try_filled};

/// Up to [`BLOCK`] attributes, each in a lane of its own. Spare lanes hold zeros.
pub(crate) struct Tile {
    pub members: Vec<Attribute>,
    pub rows: Vec<Block<u8>>,
    /// The most values of a member.
    pub values: usize,
}

impl Tile {
    /// The most values of an attribute in a tile.
    pub const MOST_VALUES: usize = 20;
    /// Fewer attributes than this are faster by themselves.
    const FEWEST_MEMBERS: usize = 6;

    /// Tiles for those of the attributes that gain by them. There are none if the lease has no room.
    pub fn all(
        coded: &Coded,
        attributes: impl Iterator<Item = Attribute>,
        lease: &mut Lease,
        watch: &Watch,
    ) -> Halt<Vec<Self>> {
        const STRETCH: usize = 512;
        let narrow = |attribute: Attribute| match &coded[attribute] {
            Codes::U8(cells) if (2..=Self::MOST_VALUES).contains(&coded.values(attribute)) => Some((attribute, cells)),
            _ => None,
        };
        let mut few: Vec<_> = attributes.filter_map(narrow).collect();
        few.sort_by_key(|&(attribute, _)| coded.values(attribute));
        let groups: Vec<_> = few.chunks(BLOCK).filter(|group| group.len() >= Self::FEWEST_MEMBERS).collect();
        if lease.charge(groups.len() * coded.rows * BLOCK).is_err() {
            return Ok(Vec::new());
        }
        let fill = |meter: &mut Meter, index: usize| {
            let (group, mut rows) = (groups[index], try_filled(Block::default(), coded.rows)?);
            for (stretch, rows) in rows.chunks_mut(STRETCH).enumerate() {
                meter.spend(STRETCH * BLOCK)?;
                for (lane, (_, cells)) in group.iter().enumerate() {
                    let cells = &cells[STRETCH * stretch..][..rows.len()];
                    for row in 0..rows.len() {
                        rows[row].0[lane % BLOCK] = cells[row];
                    }
                }
            }
            let members = group.iter().map(|&(attribute, _)| attribute).collect();
            Ok(Self { members, rows, values: coded.values(group[group.len() - 1].0) })
        };
        watch.map(groups.len(), groups.len() * coded.rows * BLOCK / 2, || watch.meter(), fill)
    }
}
