//! Finds out whether a rule changes the board as steps are taken. The solver's reasoning assumes a
//! fixed board, so on one that changes it must only walk.
//!
//! Bevy does not say what an observer touches. So some games are played on a spare board, and the
//! board is looked at after each step.

use bevy_ecs::prelude::*;

use super::{
    BendPoints, BlockedLeaps, Clue, Exit, LeapPoints, OpenOnSteps, OpensAfter, Variant,
    note_failure, take_failure,
};
use crate::{
    engines::Dice,
    game::{Board, ChangingBoard, Grid, Leaps, Occupancy, SetupError, Square},
    notation::{NamedRule, Setup},
};

/// How many steps the games take in all, at the least.
const STEPS: usize = 4000;
/// On a larger board, only the end of each game is looked at.
const MOST_SQUARES_FOR_EACH_STEP: usize = 1024;

/// A board with its rules, and whether those change it.
pub(super) type Finding = ((Setup, Vec<NamedRule>), bool);

impl Variant {
    /// Whether its rules change the board during a game. It fails if they change what must stay.
    pub(super) fn changes_board(&self) -> Result<bool, SetupError> {
        let key = (self.setup.clone(), self.named_rules());
        let memories = || {
            self.rules
                .iter()
                .filter(|rule| rule.is_foreign)
                .filter_map(|rule| rule.findings.lock().ok())
        };
        let known = memories()
            .map(|findings| findings.iter().find(|(own, _)| *own == key).map(|finding| finding.1));
        if let Some(Some(is_changing)) = known.reduce(|one, other| one.filter(|_| one == other)) {
            return Ok(is_changing);
        }

        // A command that fails here is reported by the search or the game that meets it.
        let earlier_failure = take_failure();
        let mut spare = self.start_up(|app| _ = app.insert_resource(ChangingBoard));
        let world = spare.world_mut();
        let can_change =
            Board::are_steps_observed(world) && !world.contains_resource::<SetupError>();
        let found = if can_change { watch_games(world) } else { Ok(false) };
        take_failure();
        if let Some(failure) = earlier_failure {
            note_failure(failure);
        }

        let is_changing = found.map_err(|fault| self.fault(fault))?;
        for mut findings in memories() {
            findings.truncate(15);
            findings.insert(0, (key.clone(), is_changing));
        }
        Ok(is_changing)
    }
}

/// Plays games that go to every square that they can, and says whether the board changed in any.
fn watch_games(world: &mut World) -> Result<bool, &'static str> {
    let size = world.resource::<Grid>().size();
    world.increment_change_tick();
    let first = Look::at(world);
    let mut board = Board::new(world);
    let mut dice = Dice::new(0);
    let mut visits = vec![0; size.area()];
    let mut has_changed = false;
    let mut steps = 0;
    for game in 0.. {
        board.step_back_to(0);
        let mut moves = board.legal_moves();
        while !moves.is_empty() {
            dice.shuffle(&mut moves);
            // Games take turns to be long, to go where few have been, and to be random.
            let dislike = |to: &Square| match game % 3 {
                0 => free_leaps(&mut board, *to),
                1 => visits[size.index(to.position)],
                _ => 0,
            };
            let next = moves.iter().copied().min_by_key(dislike).unwrap_or(moves[0]);
            visits[size.index(next.position)] += 1;
            board.step(next);
            steps += 1;
            moves = board.legal_moves();
            if moves.is_empty() || size.area() <= MOST_SQUARES_FOR_EACH_STEP {
                has_changed |= board.with_world(Look::at).differs_from(&first)?;
            }
        }
        if steps == 0 || (steps >= STEPS && game >= 2) {
            break;
        }
    }
    Ok(has_changed)
}

/// How many free squares are one leap from `square`, whatever the rules say.
pub(crate) fn free_leaps(board: &mut Board, square: Square) -> usize {
    board.with_world(|world| {
        let leaps = world.get::<Leaps>(square.entity).into_iter().flat_map(|leaps| &leaps.0);
        leaps.filter(|&&to| world.get(to) == Some(&Occupancy::Free)).count()
    })
}

/// Enough of a board to tell whether it has been written to.
struct Look {
    holes: Vec<Entity>,
    changeable: [u64; 5],
    fixed: [u64; 3],
}

impl Look {
    fn at(world: &mut World) -> Self {
        /// A number that changes when a `C` is inserted, removed or written.
        fn stamp<C: Component>(world: &mut World) -> u64 {
            let sum = |all: Query<Ref<C>>| {
                all.iter().map(|own| 1 + u64::from(own.last_changed().get())).sum::<u64>()
            };
            world.run_system_cached(sum).unwrap_or_default()
        }
        let holes = |squares: Query<(Entity, &Occupancy)>| {
            Vec::from_iter(
                squares
                    .iter()
                    .filter(|(_, own)| **own == Occupancy::Hole)
                    .map(|(square, _)| square),
            )
        };
        let mut holes = world.run_system_cached(holes).unwrap_or_default();
        holes.sort();
        Self {
            holes,
            changeable: [
                stamp::<Leaps>,
                stamp::<OpensAfter>,
                stamp::<OpenOnSteps>,
                stamp::<BlockedLeaps>,
                stamp::<Exit>,
            ]
            .map(|stamp| stamp(world)),
            fixed: [stamp::<Clue>, stamp::<LeapPoints>, stamp::<BendPoints>]
                .map(|stamp| stamp(world)),
        }
    }

    fn differs_from(&self, first: &Self) -> Result<bool, &'static str> {
        if first.holes.iter().any(|hole| self.holes.binary_search(hole).is_err()) {
            Err(
                "it fills a hole during a game; to open a square later, keep it shut with a Veto or OpensAfter",
            )
        } else if self.fixed != first.fixed {
            Err(
                "it changes a Clue or a square's points during a game; use a Veto, or a system in Scoring",
            )
        } else {
            Ok(self.holes != first.holes || self.changeable != first.changeable)
        }
    }
}
