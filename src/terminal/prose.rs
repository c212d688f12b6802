//! The sentences that both front ends say about a game.

use bevy_ecs::prelude::*;

use crate::{
    board::{Grid, Piece, Setup, Wrap},
    game::{History, Outcome},
    notation::{counted, printable},
    rules::{Ending, Itinerary, Path, ScoreByLength, Variant},
};

/// What the player is to do, and each rule that has a say in it.
pub(super) fn goal(world: &World) -> Vec<String> {
    let (setup, ending) = (world.resource::<Setup>(), world.resource::<Ending>());
    let mut lines = vec![match world.contains_resource::<ScoreByLength>() {
        true => "Make the longest path that you can.".into(),
        false => "Land on every square once.".into(),
    }];
    lines.extend(ending.closure.map(|closure| format!("The tour must be {}.", closure.spelled_out())));
    lines.extend(ending.square.map(|end| format!("The tour must end on {}.", setup.size.spell(end))));
    if world.resource::<Itinerary>().0.iter().skip(1).any(Option::is_some) {
        lines.push("Reach each [clue] on the step that it shows.".into());
    }
    lines.extend(setup.wrap.map(|wrap| match wrap {
        Wrap::Cylinder => "The left and right edges are joined.".into(),
        Wrap::Torus => "Opposite edges are joined.".into(),
    }));
    lines.extend(world.resource::<Variant>().rules.iter().map(|rule| printable(&rule.summary())));
    lines
}

pub(super) fn how_it_moves(piece: Piece) -> String {
    let long = counted(piece.long_leg(), "square");
    match piece.short_leg() {
        0 => format!("The {piece} moves {long} along a row or column."),
        short => format!("The {piece} leaps {long} one way and {short} to the side."),
    }
}

/// The next clue that the path has yet to reach.
pub(super) fn next_clue(world: &World) -> Option<String> {
    let steps = world.resource::<Path>().len();
    let (index, square) =
        world.resource::<Itinerary>().0.iter().enumerate().skip(steps).find_map(|(i, at)| Some((i, (*at)?)))?;
    let square = world.resource::<Grid>().size().spell(square);
    Some(format!("Next clue: step {} on {square}, in {}.", index + 1, counted(index + 1 - steps, "move")))
}

pub(super) fn score(world: &World) -> String {
    let steps = world.resource::<Path>().len();
    let moves = counted(steps.saturating_sub(1), "successful move");
    format!("You made {moves} and visited {steps} of {}.", counted(world.resource::<Itinerary>().0.len(), "square"))
}

/// How the game ended, if it has.
pub(super) fn ending(world: &World) -> Option<String> {
    let steps = world.resource::<Path>().len();
    Some(match world.resource::<Outcome>() {
        Outcome::Placing | Outcome::Playing => return None,
        Outcome::Won(closure) if world.resource::<History>().was_replaced() => {
            format!("Here is a solution. The tour is {}.", closure.spelled_out())
        }
        Outcome::Won(closure) => {
            format!(
                "Congratulations! You visited all {}. The tour is {}.",
                counted(steps, "square"),
                closure.spelled_out()
            )
        }
        Outcome::Stuck if world.contains_resource::<ScoreByLength>() => {
            format!("No move is left. Your path scores {}, its length. {}", steps.saturating_sub(1), score(world))
        }
        Outcome::Stuck => format!("No move is left. {}", score(world)),
        Outcome::MissedGoal(reason) => {
            format!(
                "The board is full, but the game is lost: {}. {}",
                printable(reason.trim_end_matches('.')),
                score(world)
            )
        }
    })
}
