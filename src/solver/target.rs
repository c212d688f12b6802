//! One win under a par or a reach.
//!
//! A walk would have to try every path and have the judge turn most down. The search for the best
//! score heads straight for a win, and its proof that none is better shows that there is no win.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{
    Best, NoTour, Solver, best::find_best_until, longest::find_longest_until, walk::tour_on,
};
use crate::{
    engines::{Control, Halt, Reason, Tour},
    game::{Board, Closure, Outcome, Path, Position, SetupError},
    notation::Target,
    rules::{ClueSquares, Ending, Score, Variant, has_early_wins},
};

/// A win from the world's path, or why there is none. It gives `None` where the walk must decide.
pub(super) fn find_win(
    world: &mut World,
    solver: &Solver,
    control: &Control,
) -> Option<Result<Tour, NoTour>> {
    let target = *world.get_resource::<Target>()?;
    let made = world.resource::<Path>().positions();
    let solver = solver.clone().threads(1);
    let (best, is_short): (Best, bool) = match target {
        // The walk to an exit goes no further than the par allows.
        Target::Par(_) if has_early_wins(world) => return None,
        Target::Par(par) => {
            let score = world.get_resource::<Score>()?.clone();
            match find_best_until(world, &solver, control.apart(), score.cost(par)) {
                Ok(best) => {
                    let is_short = score.cost(best.score) > score.cost(par);
                    (best, is_short)
                }
                Err(no_tour) => return Some(Err(no_tour)),
            }
        }
        Target::Reach(moves) => {
            let longest =
                find_longest_until(world, &solver, control.apart(), moves.saturating_add(1));
            let is_short = longest.path.steps() <= moves;
            (longest.into(), is_short)
        }
    };
    if is_short {
        return Some(Err(out_of_reach(&best, world.get_resource().cloned(), Some(target))));
    }
    let mut board = Board::new(world);
    _ = board.follow(&Vec::from_iter(best.path.positions()));
    while let Some(&next) = board.legal_moves().first() {
        board.step(next);
    }
    // A rule's own goal may still object.
    let win = board.has_won().then(|| tour_on(&mut board));
    _ = board.follow(&made);
    win.map(Ok)
}

/// Why there is no win to show, when `best` misses the target.
pub(super) fn out_of_reach(best: &Best, score: Option<Score>, target: Option<Target>) -> NoTour {
    let (score, target) = match target {
        _ if !best.is_proved => return NoTour::Halted(Halt::TimeLimit),
        Some(par @ Target::Par(_)) => (score.unwrap_or_else(Score::length), par),
        Some(reach) => (Score::length(), reach),
        None => return NoTour::Impossible(Reason::Exhausted),
    };
    let words = format!("{}, as the best is {}", target.out_of_reach(), score.words(best.score));
    NoTour::Impossible(Reason::MissedGoal(words))
}

impl Variant {
    /// Whether `wins` are one solution. With no step given, the numberings of one diagram are.
    pub(crate) fn is_one_solution(&self, wins: &[Vec<Position>]) -> bool {
        let Ok(app) = self.build() else { return false };
        let is_loop = app.world().resource::<Ending>().closure == Some(Closure::Closed);
        let diagram = |win: &Vec<Position>| {
            let leaps = win.iter().zip(win.iter().skip(1).chain(win.first().filter(|_| is_loop)));
            (
                BTreeSet::from_iter(win.clone()),
                BTreeSet::from_iter(leaps.map(|(&from, &to)| (from.min(to), from.max(to)))),
            )
        };
        let has_no_step = app.world().resource::<ClueSquares>().0.iter().all(Option::is_none);
        wins.len() == 1 || (has_no_step && wins.iter().map(diagram).all_equal_value().is_ok())
    }

    /// What the judge makes of `path`, unless that has not ended.
    pub(crate) fn outcome_of(&self, path: &Tour) -> Result<Option<Outcome>, SetupError> {
        let mut app = self.build()?;
        let mut board = Board::new(app.world_mut());
        Ok(board.follow(&Vec::from_iter(path.positions())).ok().and_then(|()| board.judge()))
    }
}
