//! Decides whether a game is a puzzle: a board with clues, or one that its rules and its ends
//! decide. A puzzle is filled in, in any order.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::grade;
use crate::{
    engines::Monitor,
    game::Size,
    rules::{
        BoardBuilt, BoardGraph, ClueSquares, Ending, LineGame, RuleSystems, Variant, has_early_wins,
    },
};

/// In the world of a game that is a puzzle.
#[derive(Resource)]
pub(crate) struct Filling {
    /// Whether its steps are shown as numbers. Otherwise the player draws a line.
    pub has_numbers: bool,
    /// Whether its moves go one way, so that a square is joined to one that it points at.
    pub is_directed: bool,
    /// The name of its kind, such as `zip`, if it has one.
    pub name: Option<String>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|_: On<BoardBuilt>, world: &World, mut commands: Commands| {
        if let Some(filling) = Filling::of(world) {
            commands.insert_resource(filling);
        }
    });
}

impl Filling {
    fn of(world: &World) -> Option<Self> {
        // A game that can be won before the board is full is no puzzle, since not every square gets
        // a step.
        if has_early_wins(world) {
            return None;
        }
        let (clues, variant) = (world.resource::<ClueSquares>(), world.resource::<Variant>());
        let is_line = world.contains_resource::<LineGame>();
        let could_be_drawn = is_line
            && clues.0[0].and(world.resource::<Ending>().square).is_some()
            && variant.setup.size.longest_side() <= Size::LONGEST_PUZZLE_SIDE
            && !variant.rules.is_empty()
            && world.resource::<RuleSystems>().vetoes == 0;
        let kind = variant.kind_of_puzzle();
        let is_puzzle = kind.is_some()
            || clues.go_past_start()
            || (could_be_drawn && grade(variant, Monitor::default()).is_some());

        // A named kind of puzzle ignores clues on its two ends here, since a line needs no numbers
        // there.
        let has_clues_between = match &clues.0[..] {
            [_, between @ .., _] if kind.is_some() => between.iter().any(Option::is_some),
            _ => clues.go_past_start(),
        };
        let has_numbers = has_clues_between || !is_line;
        // A line through numbered waypoints is a Zip, whichever rule numbers them.
        let is_zip = !has_numbers && variant.rules.iter().any(|rule| rule.shape().is_numbered);
        is_puzzle.then(|| Self {
            has_numbers,
            is_directed: kind.is_some() && !world.resource::<BoardGraph>().0.is_mutual(),
            name: kind.map(|rule| rule.name()).or(is_zip.then_some("zip")).map(String::from),
        })
    }
}
