//! `--rule no-crossing`: the path, drawn from centre to centre, may not cross itself.

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::{
    engines::{doubles_back, leaps_cross, meet},
    game::{Candidates, ClosingVeto, Geometry, GeometrySystems, Objections, Path, Piece, Veto},
    notation::Setup,
    rules::{Rule, ScoreByLength, Variant},
};

/// Tells the solver that one of the vetoes is this one, for which it has an engine.
#[derive(Resource)]
pub(crate) struct NoCrossing;

pub(super) const NAME: &str = "no-crossing";
const REASON: &str = "the path may not cross itself";

pub(super) fn rule() -> Rule {
    Rule::new(NAME, plugin).describe("The path may not cross itself.")
}

fn plugin(app: &mut App) {
    app.insert_resource(NoCrossing)
        .add_systems(Geometry, check_board.in_set(GeometrySystems::EditLeaps))
        .add_systems(Veto, forbid_crossing)
        .add_systems(ClosingVeto, forbid_closing_across);
}

fn check_board(
    setup: Res<Setup>,
    piece: Res<Piece>,
    mut objections: ResMut<Objections>,
    mut commands: Commands,
) {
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
    candidates.strike(REASON, |to| {
        let leap = [here.position, to.position];
        // Recent leaps are the likeliest to be crossed.
        earlier.windows(2).rev().any(|old| meet(leap, [old[0].position, old[1].position]))
            || earlier.last().is_some_and(|before| doubles_back(before.position, leap))
    });
}

fn forbid_closing_across(path: Res<Path>, mut candidates: ResMut<Candidates>) {
    let closing = [path[path.len() - 1].position, path[0].position];
    candidates.strike(REASON, |_| {
        path.windows(2).any(|old| leaps_cross(closing, [old[0].position, old[1].position]))
    });
}

/// The moves of the knight's longest uncrossed path on a square board, from OEIS A003192. They are a
/// mark for the player to aim at; the solver never reads them.
pub(crate) fn published_length(variant: &Variant) -> Option<i64> {
    const FROM_3X3: [i64; 12] = [2, 5, 10, 17, 24, 35, 47, 61, 76, 94, 113, 135];
    let size = variant.setup.size;
    let rules = variant.rules.iter().filter(|rule| !rule.is_length_goal());
    let is_classic = variant.without_target().setup == Setup::new(size)
        && size.rows() == size.cols()
        && rules.map(Rule::name).eq([NAME]);
    FROM_3X3.get(usize::from(size.rows()).checked_sub(3)?).copied().filter(|_| is_classic)
}
