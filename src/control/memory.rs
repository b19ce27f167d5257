//! The memory budget. A failed allocation would abort the host, and Linux lends memory that it does not have, so
//! whatever grows with the input or the search is both counted and allocated fallibly.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering;

use super::{Halt, Watch};
use crate::error::Stop;

/// Below this many bytes a call does not ask the system how much memory there is.
const ALWAYS_AVAILABLE: usize = 16 << 20;

/// The least of the free memory, the control group's limit and the limit on address space.
fn available() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let group = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    #[cfg(unix)]
    let address_space = rlimit::Resource::AS.get_soft().ok();
    #[cfg(not(unix))]
    let address_space = None;
    let limits = [Some(system.available_memory()), group, address_space];
    let least = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min();
    least.and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX)
}

impl Watch {
    /// The bytes that the call may hold at once.
    pub fn budget(&self) -> usize {
        *self
            .budget
            .get_or_init(|| self.control.memory_limit.unwrap_or_else(|| (available() / 2).max(ALWAYS_AVAILABLE)))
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
        self.watch.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| Stop::Memory)?;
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
