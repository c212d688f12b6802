//! Sets a world's board and rules before the deductions.

use std::cell::RefCell;

use bevy_ecs::prelude::*;

use super::missed_goal;
use crate::{
    engines::{
        Breach, Control, Fault, Problem, Reason, Vertex,
        deduction::{Judge, Sheet, fill},
    },
    game::{Board, Position, Refusal},
    rules::{
        BoardDemands, BoardGraph, ClueSquares, Ending, Vocabulary, has_early_wins,
        has_vetoes_or_goals,
    },
};

/// Lends `work` a sheet with all that is given, unless the board is too large for deductions or a
/// win need not fill it. The world's path must be the caller's to change.
pub(crate) fn with_sheet<T>(world: &mut World, work: impl FnOnce(Sheet) -> T) -> Option<T> {
    if has_early_wins(world) {
        return None;
    }
    let graph = world.resource::<BoardGraph>().0.clone();
    let ending = *world.resource::<Ending>();
    let mut steps = vec![0; graph.len()];
    let clues = world.resource::<ClueSquares>().0.iter().copied().zip(1..);
    for (square, step) in clues.chain([(ending.square, graph.len() as u32)]) {
        if let Some(square) = square.and_then(|square| graph.vertex(square)) {
            steps[square] = step;
        }
    }
    let sheet = Sheet::new(&graph, steps, &[], &[])?;
    let demands = world.resource::<BoardDemands>().0.clone();
    if !has_vetoes_or_goals(world) && ending.closure.is_none() && ending.symmetry.is_none() {
        return Some(work(sheet.under(&demands, None)));
    }

    let vocabulary = world.resource::<Vocabulary>().clone();
    let board = RefCell::new(Board::new(world));
    let judge = |path: &[Vertex]| {
        let mut board = board.borrow_mut();
        let squares: Vec<Position> = path.iter().map(|&square| graph.positions[square]).collect();
        let reason = match board.follow(&squares) {
            Ok(()) => missed_goal(&mut board)?,
            Err(Refusal::Vetoed { reason, .. }) => reason,
            Err(other) => other.sentence(&vocabulary),
        };
        let square = path[board.path().len().min(path.len() - 1)];
        Some(Breach { square, fault: Fault::Unknown, reason: reason.trim_end_matches('.').into() })
    };
    let result = work(sheet.under(&demands, Some(&judge as Judge)));
    board.borrow_mut().step_back_to(0);
    Some(result)
}

/// A puzzle under keys or waypoints may have few numbers. The deductions then see what a search
/// would take minutes to.
pub(super) fn deduce_pins(mut problem: Problem, control: &Control) -> Result<Problem, Reason> {
    const LARGEST_PUZZLE: usize = 100;
    if problem.demands.orders.is_empty()
        || problem.start().and(problem.end()).is_none()
        || problem.len() > LARGEST_PUZZLE
    {
        return Ok(problem);
    }
    let graph = problem.graph.clone();
    let demands = problem.demands.clone();
    let mut steps = vec![0; graph.len()];
    for (index, square) in problem.pins() {
        steps[square] = index as u32 + 1;
    }
    let Some(sheet) = Sheet::new(&graph, steps, &[], &[]) else { return Ok(problem) };
    let mut sheet = sheet.under(&demands, None);
    if fill(&mut sheet, control).ok_or(Reason::Exhausted)? {
        problem.due = sheet.opening().into_iter().map(Some).collect();
    }
    Ok(problem)
}
