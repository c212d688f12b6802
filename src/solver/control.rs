//! How a long search is watched and stopped.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Why a search stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Whoever asked has what they wanted.
    Enough,
    /// It used the work that it was allowed, and another method takes a turn.
    Stalled,
    TimeLimit,
    Cancelled,
    /// A count's tables would outgrow their memory.
    Memory,
    /// A count's frontier is too wide to hold.
    TooWide,
}

/// What a search shares with the thread that waits for it.
#[derive(Debug, Default)]
pub(crate) struct Monitor {
    pub cancelled: Arc<AtomicBool>,
    /// Positions examined so far.
    pub nodes: AtomicU64,
    /// Work done, out of `total`, where a search knows that.
    pub done: AtomicU64,
    pub total: AtomicU64,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

/// A running search's limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    pub monitor: Arc<Monitor>,
    deadline: Option<Instant>,
    /// Why one of the search's threads stopped, so that the others do too.
    halted: Arc<OnceLock<Halt>>,
}

impl Control {
    pub fn new(monitor: Arc<Monitor>, time_limit: Option<Duration>) -> Self {
        Self {
            monitor,
            halted: Arc::default(),
            deadline: time_limit.and_then(|limit| Instant::now().checked_add(limit)),
        }
    }

    /// The limits of a search within this one, that may also take no more than `time`.
    pub fn within(&self, time: Duration) -> Self {
        let own = Self::new(self.monitor.clone(), Some(time));
        Self { deadline: own.deadline.into_iter().chain(self.deadline).min(), ..own }
    }

    /// Reports `nodes` more positions examined, and says whether to stop.
    pub fn check(&self, nodes: u64) -> Result<(), Halt> {
        self.monitor.nodes.fetch_add(nodes, Relaxed);
        if self.monitor.cancelled.load(Relaxed) {
            Err(Halt::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Halt::TimeLimit)
        } else {
            self.halted.get().copied().map_or(Ok(()), Err)
        }
    }

    /// Passes on a thread's result. If that is a halt, every other thread halts for the same reason.
    pub fn stop_others_on(&self, result: Result<(), Halt>) -> Result<(), Halt> {
        result.map_err(|halt| *self.halted.get_or_init(|| halt))
    }
}

/// A generator whose stream is the same on every machine.
pub(crate) fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Folds `value` into a hash. Shards are defined by it, so it must never change.
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let spread = (hash ^ value).wrapping_add(0x9E37_79B9_7F4A_7C15).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (spread ^ spread >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)
}

/// Runs `work` on `threads` threads, this one included. A panic in any of them is passed on.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        // Workers share one queue, so a thread that cannot start is only missed in the speed.
        let spawn = |index| std::thread::Builder::new().spawn_scoped(scope, move || work(index)).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = work(0);
        let joined = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
        std::iter::once(own).chain(joined).collect()
    })
}
