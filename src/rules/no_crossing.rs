//! `--rule no-crossing`: the path, drawn from centre to centre, may not cross itself.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::seam::{Candidates, Objections, Path, ScoreByLength, Veto};
use crate::board::{Geometry, GeometrySystems, Piece, Position, Setup};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Geometry, check_board.in_set(GeometrySystems::EditLeaps)).add_systems(Veto, forbid_crossing);
}

fn check_board(setup: Res<Setup>, piece: Res<Piece>, mut objections: ResMut<Objections>, mut commands: Commands) {
    if setup.wrap.is_some() {
        objections.raise("the rule no-crossing does not go with --wrap: a move over a joined edge is no straight line");
    }
    // A piece that can step to the next square still has tours.
    if piece.leaps().all(|(_, long)| long > 1) {
        commands.insert_resource(ScoreByLength);
    }
}

fn forbid_crossing(path: Res<Path>, mut candidates: ResMut<Candidates>) {
    let Some((here, earlier)) = path.split_last() else { return };
    candidates.strike("the path may not cross itself", |to| {
        let leap = [here.position, to.position];
        // Recent leaps are the likeliest to be crossed.
        earlier.windows(2).rev().any(|old| meet(leap, [old[0].position, old[1].position]))
            || earlier.last().is_some_and(|before| doubles_back(before.position, leap))
    });
}

/// Whether `leap` runs back along the one from `before`, as only leaps of different lengths can.
fn doubles_back(before: Position, [here, to]: [Position; 2]) -> bool {
    let from_here = |at: Position| (i32::from(at.row) - i32::from(here.row), i32::from(at.col) - i32::from(here.col));
    let (back, on) = (from_here(before), from_here(to));
    back.0 * on.1 == back.1 * on.0 && back.0 * on.0 + back.1 * on.1 > 0
}

/// Whether two segments share a point.
fn meet(one: [Position; 2], other: [Position; 2]) -> bool {
    let overlap = |axis: fn(Position) -> u16| {
        let ([a, b], [c, d]) = (one.map(axis), other.map(axis));
        a.min(b).max(c.min(d)) <= a.max(b).min(c.max(d))
    };
    overlap(|at| at.row) & overlap(|at| at.col) && straddles(one, other) && straddles(other, one)
}

/// Whether the `ends` are not both strictly on one side of `line`.
fn straddles(line: [Position; 2], ends: [Position; 2]) -> bool {
    let from_origin =
        |at: Position| (i64::from(at.row) - i64::from(line[0].row), i64::from(at.col) - i64::from(line[0].col));
    let along = from_origin(line[1]);
    let [one, other] = ends.map(from_origin).map(|(rows, cols)| along.0 * cols - along.1 * rows);
    one * other <= 0
}
