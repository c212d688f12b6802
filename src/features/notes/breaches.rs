//! Marks the notes that visibly break a rule, and says why.

use bevy_ecs::prelude::*;

use super::{InConflict, Worksheet};
use crate::{
    engines::{Breach, Demands, Fit, Vertex},
    game::{Grid, Position, Refusal},
    rules::{BoardDemands, BoardGraph, ClueSquares, Say, Variant, in_sandbox},
};

pub(super) fn could_break_a_rule(worksheet: Res<Worksheet>, variant: Res<Variant>) -> bool {
    worksheet.has_notes() && !variant.rules.is_empty()
}

/// Marks the squares whose entries break a rule, and says each new reason once.
pub(super) fn mark_breaches(world: &mut World, mut known: Local<Vec<Refusal>>) {
    let graph = world.resource::<BoardGraph>().0.clone();
    let worksheet = world.resource::<Worksheet>();
    let mut squares = vec![None; graph.len() + 1];
    for (square, &step) in worksheet.steps.iter().enumerate() {
        squares[step as usize] = Some(square);
    }
    let mut refusals = Vec::new();
    for Breach { square, reason, .. } in
        of_data(worksheet, &squares[1..], &world.resource::<BoardDemands>().0)
    {
        refusals
            .push(Refusal::Vetoed { square: graph.positions[square], reason: reason.to_string() });
    }
    // Checks vetoes only on the unbroken run from step 1, since a veto needs the whole path so far.
    let opening = worksheet.opening(&graph);
    let vetoed = in_sandbox(world, |board| board.follow(&opening).err());
    // A clue that is broken shows as a conflict already.
    let is_by_rule = |refusal: &Refusal| !matches!(refusal, Refusal::Vetoed { square, .. } if breaks_clue(world, &opening, *square));
    refusals.extend(vetoed.filter(|vetoed| is_by_rule(vetoed) && !refusals.contains(vetoed)));

    for refusal in &refusals {
        let Refusal::Vetoed { square, .. } = refusal else { continue };
        if let Some(square) = world.resource::<Grid>().entity(*square) {
            world.entity_mut(square).insert(InConflict);
        }
        // The refusal of a full board has been said already.
        if !known.contains(refusal) && opening.len() < graph.len() {
            world.write_message(Say::new(refusal.words(world)));
        }
    }
    *known = refusals;
}

/// The entries' breaches of the rules' `demands`. `squares` holds each step's square.
fn of_data(worksheet: &Worksheet, squares: &[Option<Vertex>], demands: &Demands) -> Vec<Breach> {
    let steps = &worksheet.steps;
    let mut breaches = Vec::new();
    for run in squares.split(Option::is_none).filter(|run| !run.is_empty()) {
        let run: Vec<Vertex> = run.iter().flatten().copied().collect();
        breaches.extend(demands.breach(&run, Some(steps[run[0]]), steps));
    }
    for chain in worksheet.chains.iter().filter(|chain| chain.fit != Fit::Numbered) {
        let backwards: Vec<Vertex> = chain.squares.iter().rev().copied().collect();
        breaches.extend(demands.breach(&backwards, None, steps).and(demands.breach(
            &chain.squares,
            None,
            steps,
        )));
    }
    breaches
}

/// Whether a clue gives another square the step that `square` has in `opening`.
fn breaks_clue(world: &World, opening: &[Position], square: Position) -> bool {
    let mut steps = opening.iter().zip(world.resource::<ClueSquares>().0.iter());
    steps.any(|(&entered, due)| entered == square && due.is_some_and(|due| due != square))
}
