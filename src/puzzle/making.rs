//! Makes a puzzle: digs holes, finds a tour, and takes clues away for as long as the level allows.
//!
//! Work is measured in nodes and done on one thread, so the seed alone decides the result.

use std::{collections::BTreeSet, sync::Arc};

use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Level, Order, Puzzle, PuzzleError, player::makes_more_wrong_moves};
use crate::{
    board::{Position, Setup, Size},
    rules::{Compiled, Variant},
    solver::{Answer, Clued, Control, Halt, Monitor, Solver, seeded},
};

const ATTEMPTS: usize = 5000;
/// The nodes that one search may take. A board that needs more is dropped for another.
const PATIENCE: u64 = 400;

pub(super) fn make(Order { size, level, seed }: Order, monitor: Arc<Monitor>) -> Result<Setup, PuzzleError> {
    if size.longest_side() > Puzzle::LONGEST_SIDE {
        return Err(PuzzleError::TooBig(size));
    }
    if let Ok(Answer::Impossible(reason)) = Solver::new().tour(&Variant::new(Setup::new(size))) {
        return Err(PuzzleError::NoTour(reason));
    }
    let (mut random, control) = (seeded(seed), Control::new(monitor, None));
    // With one stream for all levels, an easy puzzle would give away the hard one of its seed.
    random.set_stream(level as u64);
    let mut attempts = (0..ATTEMPTS).take_while(|_| control.check(0).is_ok());
    attempts.find_map(|_| attempt(size, level, &mut random, &control)).ok_or(PuzzleError::NotFound(size, level))
}

fn attempt(size: Size, level: Level, random: &mut ChaCha8Rng, control: &Control) -> Option<Setup> {
    let mut setup = Setup { holes: dig_holes(size, level, random), ..Setup::new(size) };
    let graph = Variant::new(setup.clone()).build(|_| {}).ok()?.world().resource::<Compiled>().0.clone();
    let start = random.random_range(0..graph.len() as u32) as usize;
    let mut clued = Clued::find(&graph, start, random.random(), PATIENCE)?;
    let is_of_level = match level {
        Level::Easy => thin_for_easy(&mut clued, random),
        Level::Medium => thin_for_medium(&mut clued, random),
        Level::Hard => thin_for_hard(&mut clued, random, control) == Ok(true),
    };
    setup.clues = clued.clues().map(|(vertex, step)| (graph.positions[vertex], step as u32)).collect();
    is_of_level.then_some(setup)
}

/// A symmetric pattern. With no spare clue, a large board needs many holes to stay within human reach.
fn dig_holes(size: Size, level: Level, random: &mut ChaCha8Rng) -> BTreeSet<Position> {
    const SYMMETRIES: [&[u8]; 3] = [&[0, 2], &[0, 3], &[0, 1, 2, 3]];
    let area = size.area() as u32;
    let fewest = if level == Level::Hard { area.saturating_sub(36) / 3 } else { 0 };
    let wanted = random.random_range(fewest..=fewest + area / 6) as usize;
    let turns = SYMMETRIES[random.random_range(0..SYMMETRIES.len() as u32) as usize];
    let mut squares: Vec<Position> = size.positions().collect();
    squares.shuffle(random);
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
fn thin(clued: &mut Clued, random: &mut ChaCha8Rng, is_still_fair: impl Fn(&Clued) -> bool) {
    let mut indices: Vec<usize> = (1..clued.tour.len() - 1).collect();
    indices.shuffle(random);
    for index in indices {
        clued.is_given[index] = false;
        clued.is_given[index] = !is_still_fair(clued);
    }
}

fn thin_for_easy(clued: &mut Clued, random: &mut ChaCha8Rng) -> bool {
    thin(clued, random, |clued| longest_gap(clued) <= 4 && !makes_more_wrong_moves(clued, 0));
    clued.is_given.contains(&false) && clued.is_deduced()
}

fn thin_for_medium(clued: &mut Clued, random: &mut ChaCha8Rng) -> bool {
    let squares = clued.tour.len();
    thin(clued, random, |clued| {
        longest_gap(clued) <= 5 && !makes_more_wrong_moves(clued, squares / 2) && clued.is_deduced()
    });
    makes_more_wrong_moves(clued, squares / 8)
}

/// Tries every clue once. One that is needed now is needed all the more once others have gone.
fn thin_for_hard(clued: &mut Clued, random: &mut ChaCha8Rng, control: &Control) -> Result<bool, Halt> {
    let mut indices: Vec<usize> = (1..clued.tour.len()).collect();
    indices.shuffle(random);
    let is_needed = |clued: &mut Clued, index: usize| {
        clued.is_given[index] = false;
        clued.is_given[index] = clued.has_rival_at(index, PATIENCE, control)?;
        Ok(clued.is_given[index])
    };
    // Crowded clues go first, which leaves the rest well spread.
    while let Some(place) = (0..indices.len()).min_by_key(|&place| room_around(clued, indices[place]) / 6) {
        is_needed(clued, indices.remove(place))?;
    }
    // A player moves in order, and so wants the start to be one of the clues that are needed.
    Ok(longest_gap(clued) <= 16 && is_needed(clued, 0)? && !clued.is_deduced() && clued.is_deduced_with_look_ahead())
}
