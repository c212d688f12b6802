//! Finds where the piece can leap by following the links, not by arithmetic. So a rule that changes
//! a link, to join two edges of the board for example, changes the leaps with it.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Down, Geometry, GeometrySystems, Grid, Leaps, Left, Occupancy, Piece, Position, Right, Up,
};

/// [`Geometry`] is a schedule that runs once, at startup, to shape the board.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Piece>()
        .add_systems(Geometry, derive_leaps.in_set(GeometrySystems::DeriveLeaps))
        .add_systems(Geometry, tidy_leaps.after(GeometrySystems::EditLeaps));
}

/// Fills in each square's [`Leaps`]. It runs once, as the board is built.
fn derive_leaps(finder: LeapFinder, piece: Res<Piece>, mut squares: Query<(Entity, &mut Leaps)>) {
    for (square, mut leaps) in &mut squares {
        for target in finder.leaps_from(square, *piece) {
            if !leaps.0.contains(&target) {
                leaps.0.push(target);
            }
        }
    }
}

/// Finds where any piece could leap. A `SystemParam` is several system parameters under one name.
/// Bevy asks for these lifetimes, but `&'static Up` is borrowed only while the system runs.
#[derive(SystemParam)]
pub struct LeapFinder<'w, 's> {
    grid: Res<'w, Grid>,
    ups: Query<'w, 's, &'static Up>,
    downs: Query<'w, 's, &'static Down>,
    lefts: Query<'w, 's, &'static Left>,
    rights: Query<'w, 's, &'static Right>,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl LeapFinder<'_, '_> {
    /// Each square, with those that `piece` reaches from it.
    pub fn leaps_of(&self, piece: Piece) -> Vec<(Entity, Vec<Entity>)> {
        let squares = self.grid.squares().map(|square| square.entity);
        squares.map(|square| (square, self.leaps_from(square, piece))).collect()
    }

    /// The squares that `piece` reaches from `square`. A leap is an L of two legs, and either leg
    /// may come first: where a rule has cut a link, only one of the two routes may be left.
    fn leaps_from(&self, square: Entity, piece: Piece) -> Vec<Entity> {
        let mut targets = Vec::new();
        for (rows, cols) in piece.leaps().flat_map(|(short, long)| [(short, long), (long, short)]) {
            for vertical in [(Direction::Up, rows), (Direction::Down, rows)] {
                for horizontal in [(Direction::Left, cols), (Direction::Right, cols)] {
                    for legs in [[vertical, horizontal], [horizontal, vertical]] {
                        if let Some(target) = self.follow(square, legs)
                            && !targets.contains(&target)
                        {
                            targets.push(target);
                        }
                    }
                }
            }
        }
        targets
    }

    /// Where the two legs lead from `square`, unless a link is missing on the way.
    fn follow(&self, mut square: Entity, legs: [(Direction, u16); 2]) -> Option<Entity> {
        for (direction, length) in legs {
            for _ in 0..length {
                square = match direction {
                    Direction::Up => self.ups.get(square).ok()?.0,
                    Direction::Down => self.downs.get(square).ok()?.0,
                    Direction::Left => self.lefts.get(square).ok()?.0,
                    Direction::Right => self.rights.get(square).ok()?.0,
                };
            }
        }
        Some(square)
    }
}

/// Puts each square's leaps in reading order, and drops those that repeat, stay on the spot, or
/// start or end in a hole. It runs after the rules have edited them.
pub(crate) fn tidy_leaps(
    mut all_leaps: Query<(Entity, &mut Leaps)>,
    squares: Query<(&Position, &Occupancy)>,
) {
    let playable_position = |square| match squares.get(square) {
        Ok((_, Occupancy::Hole)) | Err(_) => None,
        Ok((&position, _)) => Some(position),
    };
    for (from, mut leaps) in &mut all_leaps {
        if playable_position(from).is_none() {
            leaps.0.clear();
        }
        leaps.0.retain(|&to| to != from && playable_position(to).is_some());
        leaps.0.sort_by_cached_key(|&to| playable_position(to));
        leaps.0.dedup();
    }
}
