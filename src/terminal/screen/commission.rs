//! A puzzle that is being made on another thread, so that the screen still answers.

use std::sync::{Arc, OnceLock, mpsc::Sender};

use super::tty::Wake;
use crate::{
    puzzle::{Order, Puzzle, PuzzleError},
    solver::Monitor,
};

/// Dropping it cancels the work.
pub(super) struct Commission {
    monitor: Arc<Monitor>,
    result: Arc<OnceLock<Result<Puzzle, PuzzleError>>>,
}

impl Commission {
    pub fn start(order: Order, waker: Sender<Wake>) -> Self {
        let commission = Self { monitor: Arc::default(), result: Arc::default() };
        let (monitor, result) = (commission.monitor.clone(), commission.result.clone());
        std::thread::spawn(move || {
            result.get_or_init(|| order.make(monitor));
            drop(waker.send(Wake::Refresh));
        });
        commission
    }

    pub fn result(&self) -> Option<&Result<Puzzle, PuzzleError>> {
        self.result.get()
    }
}

impl Drop for Commission {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
