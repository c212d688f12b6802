//! Runs the solver's linked walk as a job that pauses after a given number of steps.

use std::sync::{
    Arc, Mutex, PoisonError,
    mpsc::{Sender, channel},
};

use bevy_ecs::prelude::*;

use crate::{
    engines::Halt,
    features::jobs::{Job, JobWaker},
    game::{Position, Square},
    rules::Variant,
    solver::{Listed, Solver, WalkEvent},
};

/// The walk's path and counts, at one moment.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    pub path: Vec<Position>,
    pub moves: u64,
    pub backtracks: u64,
    pub tours: u64,
    pub is_tour: bool,
    pub ending: Option<Listed>,
}

/// The running walk. It is recursive and cannot return between frames, so it runs on its own thread
/// and blocks there.
#[derive(Resource)]
pub(super) struct Walker {
    job: Job<Snapshot>,
    allowances: Sender<u32>,
    paused_at: Arc<Mutex<Option<Snapshot>>>,
    pub is_walking: bool,
}

impl Walker {
    pub fn start(solver: Solver, variant: Variant, waker: &JobWaker) -> Self {
        let (allowances, allowed) = channel();
        let paused_at = Arc::new(Mutex::new(None));
        let report = paused_at.clone();
        let on_pause = waker.clone();
        let job = Job::start(Some(waker), move |stop| {
            let mut now = Snapshot::default();
            let mut allowance = allowed.recv().unwrap_or(1);
            let mut watcher = |event: WalkEvent, path: &[Square]| {
                now.is_tour = event == WalkEvent::Toured;
                match event {
                    WalkEvent::Arrived => now.moves += 1,
                    WalkEvent::Retreated => now.backtracks += 1,
                    WalkEvent::Toured => now.tours += 1,
                }
                allowance -= 1;
                if allowance == 0 || now.is_tour {
                    let snapshot = Snapshot {
                        path: path.iter().map(|square| square.position).collect(),
                        ..now.clone()
                    };
                    *report.lock().unwrap_or_else(PoisonError::into_inner) = Some(snapshot);
                    on_pause.wake();
                    allowance = allowed.recv().map_err(|_| Halt::Cancelled)?;
                }
                Ok(())
            };
            let ending = solver.cancel_on(stop).watch(&variant, &mut watcher).ok();
            Snapshot { ending, ..now }
        });
        Self { job, allowances, paused_at, is_walking: false }
    }

    /// Lets the walk make or take back `changes` more steps, unless it is still running.
    pub fn allow(&mut self, changes: u32) {
        if !self.is_walking {
            self.is_walking = self.allowances.send(changes).is_ok();
        }
    }

    /// Where the walk has paused or ended, if it has since the last call.
    pub fn news(&mut self) -> Option<Snapshot> {
        let news = self.job.finish().or_else(|| self.paused_at.lock().ok()?.take())?;
        self.is_walking = false;
        Some(news)
    }
}
