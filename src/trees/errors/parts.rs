//! The fewest errors below one split: the sum over its parts, which share the budget if there is one.

use super::cache::{Known, Room};
use super::data::UNLIMITED;
use super::roots::Probe;
use super::search::Searcher;
use super::subtable::Subtable;
use crate::control::Halt;

/// Trees for the first few parts of a split.
#[derive(Clone, Default)]
struct Share {
    size: u32,
    errors: u32,
    /// The size of each.
    budgets: Vec<u32>,
}

/// Keeps the shares that have fewer errors than every smaller one, by ascending size.
fn undominated(mut shares: Vec<Share>) -> Vec<Share> {
    shares.sort_by(|a, b| (a.size, a.errors, &a.budgets).cmp(&(b.size, b.errors, &b.budgets)));
    shares.dedup_by(|later, kept| later.errors >= kept.errors);
    shares
}

impl Searcher<'_, '_> {
    /// Solves the tree whose root divides `parent` into these parts, and gives the budget of each if that is limited.
    /// For a binary split `probe` holds bounds on the two parts, and gets better ones.
    pub fn solve_parts(
        &mut self,
        parent: &Subtable,
        parts: &[Subtable],
        room: Room,
        limit: u32,
        probe: &mut Probe,
    ) -> Halt<(Known, Vec<u32>)> {
        let own = self.problem.data.size_of_split(parts.len());
        let Some(spare) = room.budget.checked_sub(if room.budget == UNLIMITED { 0 } else { own }) else {
            return Ok((Known::at_least(parent.leaf.max(limit)), Vec::new()));
        };
        let widest = self.problem.room(room.depth - 1, spare);
        let mut known: Vec<_> = parts.iter().map(|part| self.plain_bound(part, widest)).collect();
        known.iter_mut().zip(probe.sides).for_each(|(known, side)| known.errors = known.errors.max(side));
        let total = |known: &[Known]| known.iter().map(|known| known.errors).sum::<u32>();
        // The part with the most errors is the likeliest to reach the limit alone.
        let mut order: Vec<_> = (0..parts.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(parts[index].leaf));
        let mut sum = total(&known);
        for &index in &order {
            if sum < limit {
                sum -= known[index].errors;
                known[index] = self.recall(&parts[index], widest, known[index]);
                sum += known[index].errors;
            }
        }
        for &index in order.iter().filter(|_| spare == UNLIMITED) {
            if sum < limit {
                sum -= known[index].errors;
                known[index] = self.solve(parent, &parts[index], widest, limit - sum, known[index])?;
                sum += known[index].errors;
            }
        }
        probe.sides = [known[0].errors, known[1].errors];
        if spare != UNLIMITED && sum < limit {
            let share = self.share(parent, parts, Room { depth: room.depth - 1, budget: spare }, limit, &known)?;
            let found = |share: Share| (Known::exactly(share.errors, own + share.size), share.budgets);
            return Ok(share.map_or((Known::at_least(limit), Vec::new()), found));
        }
        let size = known.iter().map(|known| known.size).sum::<Option<u32>>().filter(|_| spare == UNLIMITED);
        Ok((Known { errors: sum, size: size.map(|size| own + size) }, Vec::new()))
    }

    /// Divides a budget among parts so that they have the fewest errors, if those are below the limit.
    fn share(
        &mut self,
        parent: &Subtable,
        parts: &[Subtable],
        room: Room,
        mut limit: u32,
        bounds: &[Known],
    ) -> Halt<Option<Share>> {
        let solve = |searcher: &mut Self, part: &Subtable, budget: u32, limit: u32| {
            searcher.meter.spend(200)?;
            let room = searcher.problem.room(room.depth, budget);
            let known = searcher.bound(part, room);
            let known = searcher.solve(parent, part, room, limit, known)?;
            Halt::Ok(known.size.filter(|_| known.errors < limit).map(|size| (size, known.errors)))
        };
        let mut later: u32 = bounds.iter().map(|bound| bound.errors).sum();
        let mut shares = vec![Share::default()];
        let (last, others) = parts.split_last().expect("a split has parts");
        for (part, bound) in others.iter().zip(bounds) {
            later -= bound.errors;
            let Some(best) = shares.last() else { return Ok(None) };
            let (allowed, mut next) = (limit.saturating_sub(best.errors + later), Vec::new());
            // Each tree that is found also answers for the budgets down to its own size.
            let mut budget = Some(room.budget - shares[0].size);
            while let Some((size, errors)) =
                budget.map(|budget| solve(self, part, budget, allowed)).transpose()?.flatten()
            {
                self.meter.spend(50 * shares.len())?;
                let fits = |share: &&Share| share.size + size <= room.budget && share.errors + errors + later < limit;
                next.extend(shares.iter().filter(fits).map(|share| Share {
                    size: share.size + size,
                    errors: share.errors + errors,
                    budgets: [&share.budgets[..], &[size]].concat(),
                }));
                budget = size.checked_sub(1);
            }
            shares = undominated(next);
        }
        let mut best = None;
        for mut share in shares {
            let budget = room.budget - share.size;
            if let Some((size, errors)) = solve(self, last, budget, limit.saturating_sub(share.errors))? {
                limit = share.errors + errors;
                share.budgets.push(budget);
                best = Some(Share { size: share.size + size, errors: limit, ..share });
            }
        }
        Ok(best)
    }
}
