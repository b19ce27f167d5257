//! The memory budget. A failed allocation would abort the host, and Linux lends memory that it does not have, so
//! whatever grows with the input or the search is both counted and allocated fallibly.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering;

use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Halt, Watch};
use crate::error::{Error, Stop};

/// Below this many bytes a call does not ask the system how much memory there is.
const ALWAYS_AVAILABLE: usize = 4 << 20;

/// What the process may still map under its limits on address space and on data, if it has any. Past that every
/// allocation fails, also the small ones that cannot be made fallible.
#[cfg(unix)]
pub(super) fn address_space_left() -> Option<usize> {
    let left = |(resource, field): (rlimit::Resource, &str)| {
        let limit = resource.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY)?;
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let used = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
        usize::try_from(limit.saturating_sub(used.map_or(0, |kilobytes: u64| kilobytes << 10))).ok()
    };
    [(rlimit::Resource::AS, "VmSize:"), (rlimit::Resource::DATA, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(unix))]
pub(super) fn address_space_left() -> Option<usize> {
    None
}

/// What the control group of this process leaves. A scheduler such as Slurm puts its limit there, and not on the root.
fn group_left(system: &mut System) -> Option<u64> {
    let own = Pid::from_u32(std::process::id());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    system.process(own)?.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss))
}

/// The least of the free memory, and of what the control group and the limit on address space leave.
fn available() -> usize {
    let free = System::new().map(|mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        [Some(system.available_memory()).filter(|&bytes| bytes > 0), group_left(&mut system)]
    });
    let known = free.unwrap_or_default().into_iter().flatten();
    known.filter_map(|bytes| usize::try_from(bytes).ok()).chain(address_space_left()).min().unwrap_or(usize::MAX)
}

/// Fails unless this many bytes are free, for work that allocates without a [`Lease`].
pub(crate) fn require_room(bytes: usize) -> Halt {
    if bytes <= ALWAYS_AVAILABLE || bytes <= available() { Ok(()) } else { Err(Stop::Memory) }
}

/// Fails if so little can still be mapped that a call might not get the small blocks which it takes unchecked.
pub(crate) fn require_address_space() -> Result<(), Error> {
    match address_space_left().filter(|&left| left < 2 * ALWAYS_AVAILABLE) {
        Some(left) => Err(Error::AddressSpace(left >> 10)),
        None => Ok(()),
    }
}

impl Watch {
    /// The bytes that the call may hold at once. A caller's limit cannot raise it past what can be mapped.
    pub fn budget(&self) -> usize {
        let half = |bytes: usize| (bytes / 2).max(ALWAYS_AVAILABLE);
        *self.budget.get_or_init(|| match self.control.memory_limit {
            Some(limit) => address_space_left().map_or(limit, |left| limit.min(half(left))),
            None => half(available()),
        })
    }

    /// The memory limit, if the caller set one.
    pub fn memory_limit(&self) -> Option<usize> {
        self.control.memory_limit
    }

    /// An account with nothing charged to it yet.
    pub fn lease(&self) -> Lease<'_> {
        Lease { watch: self, bytes: 0 }
    }
}

/// Bytes counted against the budget until the lease is dropped. A refusal does not stop the call: the holder may go
/// on in less memory, or pass the [`Stop`] up.
pub(crate) struct Lease<'a> {
    watch: &'a Watch,
    bytes: usize,
}

impl Lease<'_> {
    /// Counts more bytes, if the budget has room for them.
    pub fn charge(&mut self, bytes: usize) -> Halt {
        let fits = |total: &usize| {
            (*total <= ALWAYS_AVAILABLE && self.watch.memory_limit().is_none()) || *total <= self.watch.budget()
        };
        let add = |used: usize| used.checked_add(bytes).filter(fits);
        self.watch.used.try_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| Stop::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Gives back bytes that were charged.
    pub fn release(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.bytes -= bytes;
        self.watch.used.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// Makes room for `more` items, as `Vec::reserve` does, and charges the growth.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Halt {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Halt {
        let capacity = items.len().saturating_add(more).max(items.capacity() + items.capacity() / 2).max(4);
        self.charge((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        Ok(items.try_reserve_exact(capacity - items.len())?)
    }

    /// A charged vector of `len` copies of `item`.
    pub fn filled<T: Clone>(&mut self, item: T, len: usize) -> Halt<Vec<T>> {
        self.charge(len.saturating_mul(size_of::<T>()))?;
        Ok(try_filled(item, len)?)
    }

    /// The same for a vector that may be as large as a table. Its pages take long to fault in, so a limit can stop it.
    pub fn filled_large<T: Clone>(&mut self, item: T, len: usize) -> Halt<Vec<T>> {
        self.charge(len.saturating_mul(size_of::<T>()))?;
        let (mut items, step) = (Vec::new(), ALWAYS_AVAILABLE / size_of::<T>());
        items.try_reserve_exact(len)?;
        while len - items.len() > step {
            items.resize(items.len() + step, item.clone());
            self.watch.check()?;
        }
        items.resize(len, item);
        Ok(items)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.release(self.bytes);
    }
}

/// `vec![item; len]` that fails instead of aborting.
pub(crate) fn try_filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    try_vec(std::iter::repeat_n(item, len))
}

/// `collect` that fails instead of aborting.
pub(crate) fn try_vec<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, TryReserveError> {
    let mut collected = Vec::new();
    collected.try_reserve_exact(items.len())?;
    collected.extend(items);
    Ok(collected)
}
