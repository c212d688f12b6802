//! Makes a puzzle: digs holes, finds a tour, and takes clues away for as long as the level's
//! deductions still solve it.
//!
//! Work is measured in nodes and done on one thread, so the seed alone decides the result.

use std::collections::BTreeSet;

use super::{
    Difficulty, PuzzleError,
    clued_tour::CluedTour,
    taste::{random_symmetry, varied},
};
use crate::{
    engines::{
        BoardTurn, Control, Dice, Graph, Halt, Monitor,
        circuit::Circuit,
        deduction::{Sheet, Technique},
        search,
    },
    game::{Piece, Position, Size},
    notation::Setup,
    rules::Variant,
    solver::{Answer, Solver},
};

/// How many boards are tried, and how many of their tours are thinned.
const BOARDS: usize = 5000;
const TOURS: usize = 200;
/// The nodes that the search for a tour may take. A board that needs more is dropped for another.
pub(super) const NODE_BUDGET: u64 = 400;

/// All that decides which puzzle is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleSpec {
    pub size: Size,
    pub piece: Piece,
    pub level: Difficulty,
    pub seed: u64,
}

pub(super) fn make(
    PuzzleSpec { size, piece, level, seed }: PuzzleSpec,
    monitor: Monitor,
) -> Result<Setup, PuzzleError> {
    if size.longest_side() > Size::LONGEST_PUZZLE_SIDE {
        return Err(PuzzleError::TooBig(size));
    }
    let blank = Setup { piece, ..Setup::new(size) };
    if let Ok(Answer::Impossible(reason)) =
        Solver::new().monitored(monitor.clone()).tour(&Variant::new(blank.clone()))
    {
        return Err(PuzzleError::NoTour(reason));
    }
    // Gives each difficulty its own stream, so that an easy puzzle does not give away the hard one
    // of the same seed.
    let mut dice = Dice::on_stream(seed, level as u64);
    let control = Control::new(monitor, None);
    let boards = (0..BOARDS).take_while(|_| control.check().is_ok());
    let mut trivial = None;
    for (needed, setup) in
        boards.filter_map(|_| attempt(&blank, level, &mut dice, &control).ok()?).take(TOURS)
    {
        if Difficulty::of(needed) == level && needed > Technique::OnlySquare {
            return Ok(setup);
        } else if Difficulty::of(needed) == level {
            trivial.get_or_insert(setup);
        }
    }
    // Falls back on a puzzle that needs only the simplest technique, as the smallest boards have no
    // other.
    trivial.filter(|_| control.check().is_ok()).ok_or(PuzzleError::NotFound(size, level))
}

/// A puzzle that the level's techniques solve, with the hardest one that it needs.
fn attempt(
    blank: &Setup,
    level: Difficulty,
    dice: &mut Dice,
    control: &Control,
) -> Result<Option<(Technique, Setup)>, Halt> {
    let symmetry = random_symmetry(dice);
    let mut setup = Setup { holes: dig_holes(blank.size, level, symmetry, dice), ..blank.clone() };
    let squares = blank.size.positions().filter(|square| !setup.holes.contains(square)).collect();
    let graph = Graph::of_leaper(blank.size, squares, blank.piece);
    let start = dice.below(graph.len());
    let circuit = Circuit::paths(&graph, |square| square == start, |square| square != start);
    let Some(tour) = search::find(&circuit, dice.word(), NODE_BUDGET, control)? else {
        return Ok(None);
    };

    let Some(blank) = Sheet::new(&graph, vec![0; graph.len()], &[], &[]) else { return Ok(None) };
    let tour = varied(&graph, tour, dice);
    let is_given = vec![true; tour.len()];
    let mut draft = CluedTour { blank, fixed: Vec::new(), is_given, tour, symmetry, control };
    match level {
        Difficulty::Easy => _ = draft.thin(Technique::TwoWays, 6, true, dice)?,
        Difficulty::Medium => _ = draft.thin(Technique::NoFit, 8, true, dice)?,
        Difficulty::Hard => {
            // The quick techniques take most clues away, and leave the rest well spread.
            draft.thin(Technique::NoFit, 7, true, dice)?;
            while draft.thin(Technique::Trial, usize::MAX, true, dice)? {}
        }
    }
    setup.clues = draft.clues().map(|(square, step)| (graph.positions[square], step)).collect();
    Ok(draft
        .needed(Technique::Trial)?
        .filter(|_| draft.is_given.contains(&false))
        .map(|needed| (needed, setup)))
}

/// Chooses a symmetric pattern of holes. A large, hard puzzle gets more, so that a person can solve
/// it from few clues.
fn dig_holes(
    size: Size,
    level: Difficulty,
    symmetry: BoardTurn,
    dice: &mut Dice,
) -> BTreeSet<Position> {
    let all =
        [BoardTurn::NONE, BoardTurn::TOP_TO_BOTTOM, BoardTurn::LEFT_TO_RIGHT, BoardTurn::HALF];
    let turns = if dice.below(3) == 0 { &all[..] } else { &[BoardTurn::NONE, symmetry] };
    let fewest = if level == Difficulty::Hard { size.area().saturating_sub(36) / 4 } else { 0 };
    let wanted = fewest + dice.below(size.area() / 6 + 1);
    let mut squares: Vec<Position> = size.positions().collect();
    dice.shuffle(&mut squares);
    let mut holes = BTreeSet::new();
    for square in squares {
        if holes.len() + 1 < wanted {
            holes.extend(turns.iter().map(|&turn| turn.apply(size, square)));
        }
    }
    holes
}
