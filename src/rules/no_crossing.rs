//! `--rule no-crossing`: the path, drawn from centre to centre, may not cross itself.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::seam::{Candidates, Objections, Path, ScoreByLength, Veto};
use crate::board::{Geometry, GeometrySystems, Piece, Setup, doubles_back, meet};

/// Tells the solver that one of the vetoes is this one, for which it has an engine.
#[derive(Resource)]
pub(crate) struct NoCrossing;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(NoCrossing);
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
