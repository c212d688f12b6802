//! The longest legal path, for boards with no tour.
//!
//! The linked walk, cut off wherever a bound shows that it cannot beat the best path so far, proves
//! a length. On a board too large for that, it would spend all its time on one opening, so between
//! a short walk and a long one comes a [`learning`] search that finds long paths without proof.

mod bound;
mod learning;

use std::{
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy_ecs::prelude::*;

use super::{
    Answer, Solver,
    control::{Control, Halt},
    problem::tour_of,
    solve,
    walk::{Observer, on_worlds, walk},
};
use crate::{
    board::{Graph, Position, Tour},
    rules::{Compiled, Ending, Referee, ScoreByLength, has_vetoes_or_goals},
};
use bound::Bound;

/// The result of [`Solver::longest`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path that was found.
    pub path: Tour,
    /// Whether no path is longer. Otherwise it is the best found in the time.
    pub is_proved: bool,
}

/// A proof is rarely in reach, so this search has a time limit even when none is given.
const USUAL_TIME: Duration = Duration::from_secs(60);

/// The longest path so far, shared by all threads.
struct Record<'a> {
    steps: AtomicUsize,
    path: Mutex<(Vec<Position>, bool)>,
    /// No path can have more steps.
    ceiling: usize,
    control: &'a Control,
}

impl Record<'_> {
    fn offer(&self, referee: &Referee) -> Result<(), Halt> {
        let steps = referee.path().len();
        if steps > self.steps.load(Relaxed) {
            let mut best = self.path.lock().expect("no holder of the record panics");
            if steps > best.0.len() {
                *best = (referee.positions(), referee.is_closed());
                self.steps.store(steps, Relaxed);
                self.control.monitor.done.store(steps as u64, Relaxed);
            }
        }
        if self.steps.load(Relaxed) >= self.ceiling { Err(Halt::Enough) } else { Ok(()) }
    }
}

pub(super) fn find_longest(In(solver): In<Solver>, world: &mut World) -> Longest {
    let time = solver.time_limit.unwrap_or(USUAL_TIME);
    let within = |share: u32| Control::new(solver.monitor.clone(), Some(time / share));
    let control = within(1);
    let answer = match world.contains_resource::<ScoreByLength>() {
        true => Answer::GaveUp,
        false => solve(In(solver.clone().time_limit(time / 8)), world),
    };
    let graph = world.resource::<Compiled>().0.clone();
    let has_goal = has_vetoes_or_goals(world) || *world.resource::<Ending>() != Ending::default();
    let most = match answer {
        Answer::Found(path) => return Longest { path, is_proved: true },
        Answer::Impossible(_) if !has_goal => graph.len() - 1,
        _ => graph.len(),
    };
    let ceiling = Bound::ceiling(&graph, &Referee::new(world).moves()).min(most);
    let record = Record { steps: AtomicUsize::new(0), path: Mutex::default(), ceiling, control: &control };
    let threads = solver.thread_count();
    let mut result = exhaust(world, &graph, &record, threads, &within(16));
    if result == Err(Halt::TimeLimit) {
        let learning = within(4);
        let seed = solver.seed.unwrap_or(0);
        on_worlds(world, threads, |world, index| {
            learning::improve(world, &graph, &record, seed ^ (index as u64) << 32, &learning)
        });
        result = exhaust(world, &graph, &record, threads, &control);
    }
    let (path, closed) = record.path.into_inner().expect("no holder of the record panics");
    Longest { is_proved: result.is_ok() || path.len() >= ceiling, path: tour_of(&graph, path, closed) }
}

/// Walks every path that could beat the record. Threads share out the starts.
fn exhaust(world: &mut World, graph: &Graph, record: &Record, threads: usize, control: &Control) -> Result<(), Halt> {
    let claimed = AtomicUsize::new(0);
    let work = |world: &mut World, _| {
        // Vetoes end paths long before the graph does, and then the bound is all cost.
        let mut guide = Bound::new(graph, (!has_vetoes_or_goals(world)).then_some(&record.steps));
        let mut observer = Contender { record, claimed: &claimed, starts: 0 };
        walk(&mut Referee::new(world), &mut guide, &mut observer, control)
    };
    on_worlds(world, threads, work).into_iter().collect()
}

struct Contender<'a> {
    record: &'a Record<'a>,
    claimed: &'a AtomicUsize,
    starts: usize,
}

impl Observer for Contender<'_> {
    fn arrived(&mut self, referee: &Referee) -> Result<bool, Halt> {
        if referee.path().len() == 1 {
            self.starts += 1;
            if self.claimed.fetch_max(self.starts, Relaxed) >= self.starts {
                return Ok(false);
            }
        }
        self.record.offer(referee).map(|()| true)
    }

    fn toured(&mut self, _: &Referee) -> Result<(), Halt> {
        Ok(())
    }
}
