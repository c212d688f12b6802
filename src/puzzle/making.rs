//! Makes a puzzle: digs holes, finds a tour, and takes clues away for as long as the level allows.
//!
//! Work is measured in nodes and done on one thread, so the seed alone decides the result.

use std::collections::BTreeSet;

use super::{Level, Puzzle, PuzzleError, PuzzleSpec, player::makes_more_wrong_moves};
use crate::{
    board::{Position, Setup, Size},
    engines::{Clued, Control, Halt, Monitor, Random},
    rules::Variant,
    solver::{Answer, Solver},
};

const ATTEMPTS: usize = 5000;
/// The nodes that one search may take. A board that needs more is dropped for another.
const NODE_BUDGET: u64 = 400;

pub(super) fn make(PuzzleSpec { size, level, seed }: PuzzleSpec, monitor: Monitor) -> Result<Setup, PuzzleError> {
    if size.longest_side() > Puzzle::LONGEST_SIDE {
        return Err(PuzzleError::TooBig(size));
    }
    if let Ok(Answer::Impossible(reason)) = Solver::new().tour(&Variant::new(Setup::new(size))) {
        return Err(PuzzleError::NoTour(reason));
    }
    // With one stream for all levels, an easy puzzle would give away the hard one of its seed.
    let (mut random, control) = (Random::new(seed, level as u64), Control::new(monitor, None));
    let mut attempts = (0..ATTEMPTS).take_while(|_| control.check().is_ok());
    attempts.find_map(|_| attempt(size, level, &mut random, &control)).ok_or(PuzzleError::NotFound(size, level))
}

fn attempt(size: Size, level: Level, random: &mut Random, control: &Control) -> Option<Setup> {
    let mut setup = Setup { holes: dig_holes(size, level, random), ..Setup::new(size) };
    let graph = Variant::new(setup.clone()).graph().ok()?;
    let start = random.below(graph.len());
    let mut clued = Clued::find(&graph, start, random.word(), NODE_BUDGET)?;
    let is_of_level = match level {
        Level::Easy => thin_for_easy(&mut clued, random),
        Level::Medium => thin_for_medium(&mut clued, random),
        Level::Hard => thin_for_hard(&mut clued, random, control) == Ok(true),
    };
    setup.clues = clued.clues().map(|(vertex, step)| (graph.positions[vertex], step as u32)).collect();
    is_of_level.then_some(setup)
}

/// A symmetric pattern. With no spare clue, a large board needs many holes to stay within human reach.
fn dig_holes(size: Size, level: Level, random: &mut Random) -> BTreeSet<Position> {
    const SYMMETRIES: [&[u8]; 3] = [&[0, 2], &[0, 3], &[0, 1, 2, 3]];
    let area = size.area();
    let fewest = if level == Level::Hard { area.saturating_sub(36) / 3 } else { 0 };
    let wanted = fewest + random.below(area / 6 + 1);
    let turns = SYMMETRIES[random.below(SYMMETRIES.len())];
    let mut squares: Vec<Position> = size.positions().collect();
    random.shuffle(&mut squares);
    let mut holes = BTreeSet::new();
    for square in squares {
        if holes.len() + 1 < wanted {
            holes.extend(turns.iter().map(|&turn| size.turned(square, turn)));
        }
    }
    holes
}

/// The most moves from one clue to the next, or to just past the end.
fn longest_gap(clued: &Clued) -> usize {
    clued.is_given.split(|&is_given| is_given).map(|unknown| unknown.len() + 1).max().unwrap_or(0)
}

/// How many steps beside the clue at `index` have none.
fn room_around(clued: &Clued, index: usize) -> usize {
    let is_unknown = |is_given: &&bool| !**is_given;
    let (before, after) = (clued.is_given[..index].iter().rev(), clued.is_given[index + 1..].iter());
    before.take_while(is_unknown).count() + after.take_while(is_unknown).count()
}

/// Takes away each clue but the first and the last, in random order, unless `is_still_fair` objects.
fn thin(clued: &mut Clued, random: &mut Random, is_still_fair: impl Fn(&Clued) -> bool) {
    let mut indices: Vec<usize> = (1..clued.tour.len() - 1).collect();
    random.shuffle(&mut indices);
    for index in indices {
        clued.is_given[index] = false;
        clued.is_given[index] = !is_still_fair(clued);
    }
}

fn thin_for_easy(clued: &mut Clued, random: &mut Random) -> bool {
    thin(clued, random, |clued| longest_gap(clued) <= 4 && !makes_more_wrong_moves(clued, 0));
    clued.is_given.contains(&false) && clued.is_deduced()
}

fn thin_for_medium(clued: &mut Clued, random: &mut Random) -> bool {
    let squares = clued.tour.len();
    thin(clued, random, |clued| {
        longest_gap(clued) <= 5 && !makes_more_wrong_moves(clued, squares / 2) && clued.is_deduced()
    });
    makes_more_wrong_moves(clued, squares / 8)
}

/// Tries every clue once. One that is needed now is needed all the more once others have gone.
fn thin_for_hard(clued: &mut Clued, random: &mut Random, control: &Control) -> Result<bool, Halt> {
    let mut indices: Vec<usize> = (1..clued.tour.len()).collect();
    random.shuffle(&mut indices);
    let is_needed = |clued: &mut Clued, index: usize| {
        clued.is_given[index] = false;
        clued.is_given[index] = clued.has_rival_at(index, NODE_BUDGET, control)?;
        Ok(clued.is_given[index])
    };
    // Crowded clues go first, which leaves the rest well spread.
    while let Some(place) = (0..indices.len()).min_by_key(|&place| room_around(clued, indices[place]) / 6) {
        is_needed(clued, indices.remove(place))?;
    }
    // A player moves in order, and so wants the start to be one of the clues that are needed.
    Ok(longest_gap(clued) <= 16 && is_needed(clued, 0)? && !clued.is_deduced() && clued.is_deduced_with_look_ahead())
}
