//! The course that teaches the knight's tour. Its lessons are stock levels, whose `method` line
//! chooses a tactic, aids, paint, a sight or a random start and end.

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

/// Adds the tactic, paint, aids and sight that the `method` line of `level` names. The app must
/// have a coach already.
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

/// Colours each square of the first `side` rows and columns by which of Roget's four systems it is
/// in.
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
        // Picks an end of the other colour and shape (diamond or box), because only then is the
        // method of systems sure to win.
        let suits = |end: &Position| {
            size.is_dark(*end) != size.is_dark(start) && is_diamond(*end) != is_diamond(start)
        };
        variant.setup.start = Some(start);
        variant.setup.end = variant.setup.end.and(squares.into_iter().find(suits));
    }
    variant
}
