//! The controls of a puzzle, which is filled in, in any order.

mod faces;
mod keys;
mod panel;
mod selection;

use super::{help::Basics, kit::*, pointer::FollowPiece};
use crate::{game::Outcome, puzzle::grading, terminal::actions::FrontEnd};
use selection::Selection;

const BASICS: &str = "\
Type a step on any square, or click one of the missing steps. Or choose a square (click, or Enter), and then one of \
its partners (click, or Tab and Enter): from a number that goes on counting, and otherwise it links them. Choose the \
square again, or press Esc, to let go of it.
[9] a clue  9 your entry  9! a conflict  9x a mistake  o a partner
a, a+1 a chain of links  9±2 two links before or after step 9";

pub(super) fn plugin(app: &mut App) {
    let actions = Actions::new(FrontEnd::Puzzle, app.world().resource());
    let dress = (faces::dress_squares, faces::draw_entries).chain();
    grading::plugin(app);
    app.insert_resource(actions)
        .insert_resource(Basics(BASICS))
        .init_resource::<Selection>()
        // The pointer is the player's own, until the end.
        .configure_sets(Update, FollowPiece.run_if(run_once.or_eager(not(is_unsolved))))
        .add_systems(Update, keys::listen.run_if(is_unsolved).in_set(BoardKeys::Mode))
        .add_systems(PostUpdate, dress.run_if(is_unsolved).in_set(ScreenSystems::DressMode))
        .add_systems(PostUpdate, panel::guide.run_if(is_unsolved).in_set(ScreenSystems::WriteMode));
}

fn is_unsolved(outcome: Res<Outcome>) -> bool {
    !outcome.is_win()
}
