//! The course that teaches the knight's tour. Its lessons are stock levels, and the words of their
//! `method` line say what each adds to the game. None of that decides a win.

#[cfg(test)]
mod tests;

use bevy_app::{App, PostStartup};
use bevy_ecs::prelude::*;

use crate::{
    engines::Dice,
    features::{
        coach::{Aids, Coaching, Nudges, Tactic, is_diamond, system_of},
        levels::JourneyLevel,
    },
    game::{Grid, Position},
    notation::{Colour, Mark},
    rules::{Sight, Variant},
};

/// Adds what `level` teaches with to a game that has a coach.
pub(crate) fn add_lesson(app: &mut App, level: &JourneyLevel) {
    let tactics = [
        ("rim", Tactic::Rim),
        ("exits", Tactic::Exits),
        ("ties", Tactic::Ties),
        ("systems", Tactic::Systems),
    ];
    if let Some((_, tactic)) = tactics.into_iter().find(|(word, _)| level.has_method(word)) {
        app.insert_resource(Nudges).world_mut().resource_mut::<Coaching>().tactic = tactic;
    }
    if level.has_method("systems") {
        let side = if level.has_method("quarter") { 4 } else { 8 };
        app.add_systems(PostStartup, paint_systems.with_input(side));
    }
    if level.has_method("counted") {
        app.insert_resource(Aids::ExitsShown);
    }
    if level.has_method("blind") {
        app.insert_resource(Sight::Blind);
    }
    if level.has_method("test") {
        app.insert_resource(Aids::Withheld);
    }
}

/// Paints the first `side` rows and columns.
fn paint_systems(InMut(side): InMut<u16>, grid: Res<Grid>, mut commands: Commands) {
    use Colour::*;
    let systems = [
        ('r', "diamonds", Red),
        ('b', "boxes", Blue),
        ('g', "boxes", Green),
        ('y', "diamonds", Yellow),
    ];
    for square in
        grid.squares().filter(|square| square.position.row.max(square.position.col) < *side)
    {
        let (letter, meaning, colour) = systems[system_of(square.position)];
        commands.entity(square.entity).with_child(Mark::new(letter, meaning).tinted(colour));
    }
}

/// The variant on which `level` is played this time. Some levels draw their start and end by lot.
pub(crate) fn deal(level: &JourneyLevel, dice: &mut Dice) -> Variant {
    let mut variant = level.variant.clone();
    if level.has_method("lot") {
        let size = variant.setup.size;
        let mut squares = Vec::from_iter(size.positions());
        dice.shuffle(&mut squares);
        let start = squares[0];
        // The systems' method is sure only where the two ends differ in shape.
        let suits = |end: &Position| {
            size.is_dark(*end) != size.is_dark(start) && is_diamond(*end) != is_diamond(start)
        };
        variant.setup.start = Some(start);
        variant.setup.end = variant.setup.end.and(squares.into_iter().find(suits));
    }
    variant
}
