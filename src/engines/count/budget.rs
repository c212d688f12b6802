//! Keeps the count's tables within their memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engines::control::Halt;

/// The bytes that are left.
pub(super) struct Budget(AtomicU64);

/// Bytes that go back to the budget when this is dropped.
pub(super) struct Lease<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self(bytes.into())
    }

    /// Room for `count` values of type `T`, to be taken before they are allocated.
    pub fn lease<T>(&self, count: usize) -> Result<Lease<'_>, Halt> {
        let bytes = (count * size_of::<T>()) as u64;
        let taken = self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes));
        taken.map(|_| Lease { budget: self, bytes }).map_err(|_| Halt::Memory)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.0.fetch_add(self.bytes, Relaxed);
    }
}
