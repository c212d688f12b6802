//! The linked walk: a recursion from square entity to square entity.
//!
//! It numbers a square on arrival, tours each square that the referee lets it reach from there, and
//! clears the number on the way back. Since the referee decides every move and every win, the walk
//! honours rules that this crate has never seen. A [`Guide`] may reorder and drop moves, but it
//! knows only the unvetoed graph: a veto can only remove tours, so what it drops was never one.

mod guide;
mod listing;

use std::sync::Mutex;

use bevy_ecs::prelude::*;

use super::{
    Method, Solver,
    control::{Control, Halt, on_threads},
    problem::Problem,
};
use crate::{
    board::Square,
    rules::{Referee, Variant},
};
use guide::FewestExits;
pub(super) use listing::list;

/// Chooses which legal moves the walk tries, and in what order.
pub(crate) trait Guide {
    /// Reorders `moves[first..]`, and removes those that lead nowhere.
    fn choose(&mut self, _path: &[Square], _moves: &mut Vec<Square>, _first: usize) {}
    /// The last square of `path` has just been numbered.
    fn arrive(&mut self, _path: &[Square]) {}
    /// The last square of `path` is about to be cleared.
    fn retreat(&mut self, _path: &[Square]) {}
}

/// Every legal move, in reading order.
pub(crate) struct BruteForce;

impl Guide for BruteForce {}

/// Sees each node of the walk. It pauses the walk by blocking, and ends it with an error.
pub(crate) trait Observer {
    /// A square was numbered. `false` skips all that lies beyond it.
    fn arrived(&mut self, _referee: &Referee) -> Result<bool, Halt> {
        Ok(true)
    }
    /// A square was cleared.
    fn retreated(&mut self, _referee: &Referee) -> Result<(), Halt> {
        Ok(())
    }
    /// The board is full and wins.
    fn toured(&mut self, referee: &Referee) -> Result<(), Halt>;
    /// Called every thousand nodes or so.
    fn tick(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}

/// Walks every way to finish the referee's path, and leaves the squares as it found them.
pub(crate) fn walk(
    referee: &mut Referee,
    guide: &mut impl Guide,
    observer: &mut impl Observer,
    control: &Control,
) -> Result<(), Halt> {
    // Frames are under 400 bytes. The rest is for the rules' systems, which run on top of them.
    let stack = (1 << 20) + 1024 * referee.playable();
    let mut walk = Walk { referee, guide, observer, control, moves: Vec::new(), nodes: 0 };
    stacker::maybe_grow(stack, stack, || walk.tour_onward())
}

struct Walk<'a, 'w, G, O> {
    referee: &'a mut Referee<'w>,
    guide: &'a mut G,
    observer: &'a mut O,
    control: &'a Control,
    /// The moves of every node on the way down, so that no node allocates.
    moves: Vec<Square>,
    nodes: u64,
}

impl<G: Guide, O: Observer> Walk<'_, '_, G, O> {
    const TICK: u64 = 1024;

    /// Gives `square` the current step number, tours on from it, and resets it.
    fn tour(&mut self, square: Square) -> Result<(), Halt> {
        self.referee.arrive(square);
        self.guide.arrive(self.referee.path());
        let result = match self.observer.arrived(self.referee) {
            Ok(true) => self.tour_onward(),
            skipped => skipped.map(drop),
        };
        self.guide.retreat(self.referee.path());
        self.referee.retreat();
        result.and_then(|()| self.observer.retreated(self.referee))
    }

    #[inline]
    fn tour_onward(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::TICK) {
            self.control.check(Self::TICK)?;
            self.observer.tick()?;
        }
        if self.referee.is_full() {
            return if self.referee.missed_goal().is_none() { self.observer.toured(self.referee) } else { Ok(()) };
        }
        let first = self.moves.len();
        self.referee.legal_moves(&mut self.moves);
        self.guide.choose(self.referee.path(), &mut self.moves, first);
        let result = (first..self.moves.len()).try_for_each(|next| self.tour(self.moves[next]));
        self.moves.truncate(first);
        result
    }
}

/// Walks with the guide of the solver's method.
pub(crate) fn walk_by(
    solver: &Solver,
    world: &mut World,
    problem: &Problem,
    observer: &mut impl Observer,
    control: &Control,
) -> Result<(), Halt> {
    let mut referee = Referee::new(world);
    if solver.method == Method::Brute {
        return walk(&mut referee, &mut BruteForce, observer, control);
    }
    let mut guide = FewestExits::new(problem, referee.path(), solver.seed);
    walk(&mut referee, &mut guide, observer, control)
}

/// Runs `work` on this world and, on further threads, on new worlds of the same variant.
pub(crate) fn on_worlds<T: Send>(
    world: &mut World,
    threads: usize,
    work: impl Fn(&mut World, usize) -> T + Sync,
) -> Vec<T> {
    let variant = world.resource::<Variant>().clone();
    let own = Mutex::new(world);
    let results = on_threads(threads, |index| match index {
        0 => Some(work(*own.lock().ok()?, index)),
        _ => Some(work(variant.build(|_| {}).ok()?.world_mut(), index)),
    });
    results.into_iter().flatten().collect()
}

/// Where each loop is one tour, whether this node is part of the numbering that stands for it: the
/// one from the first square, in the direction whose second square reads before its last.
#[inline]
pub(crate) fn is_distinct(problem: &Problem, referee: &Referee) -> bool {
    let path = referee.path();
    if (path.len() > 1 && !referee.is_full()) || !problem.is_about_loops() {
        return true;
    }
    let can_reverse = |(from, to): (&Square, &Square)| referee.leaps_to(*to, *from);
    match path {
        [start] => start.position == problem.graph.positions[0],
        [_, second, .., last] if second.position > last.position => {
            !path.iter().zip(path.iter().cycle().skip(1)).all(can_reverse)
        }
        _ => true,
    }
}
