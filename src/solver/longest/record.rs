//! The longest path so far, shared by all threads.

use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    board::Tour,
    engines::{Control, Halt},
    solver::cursor::Cursor,
};

pub(super) struct Record<'a> {
    pub steps: AtomicUsize,
    pub path: Mutex<Tour>,
    /// No path can have more steps.
    pub ceiling: usize,
    pub control: &'a Control,
}

impl Record<'_> {
    /// Keeps the cursor's path if it is the longest, and halts the search if none can be longer.
    pub fn offer(&self, cursor: &Cursor) -> Result<(), Halt> {
        let steps = cursor.path().len();
        if steps > self.steps.load(Relaxed) {
            let mut best = self.path.lock().expect("no holder of the record panics");
            if steps > best.steps() {
                *best = best.with_path(cursor.path().positions(), cursor.is_closed());
                self.steps.store(steps, Relaxed);
                self.control.monitor.progress.show_longest_path(&best);
            }
        }
        if self.steps.load(Relaxed) >= self.ceiling { Err(Halt::Enough) } else { Ok(()) }
    }
}
