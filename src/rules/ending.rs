//! `--end`, `--closed`, `--open` and `--symmetry`: how the tour must finish.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::{Path, Vocabulary};
use crate::board::{BoardTurns, Closure, Geometry, GeometrySystems, Position, Setup, Size, Symmetry};

/// How the tour must finish. It is a goal and forbids no move; it is plain data rather than a
/// [`Goal`](super::Goal) system, so that the fast engines can read it. A rule may set it in
/// [`Geometry`].
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The square on which it must end.
    pub square: Option<Position>,
    /// Whether it must be closed, or open.
    pub closure: Option<Closure>,
    /// What must leave its diagram unchanged.
    pub symmetry: Option<Symmetry>,
}

impl Ending {
    /// Whether a full tour that ends on `last` meets this goal.
    pub(crate) fn is_met(self, last: Position, closure: Closure) -> bool {
        self.square.is_none_or(|end| end == last) && self.closure.is_none_or(|wanted| wanted == closure)
    }

    /// Why it does not.
    pub(crate) fn missed_by(self, last: Position, closure: Closure, vocabulary: &Vocabulary) -> Option<String> {
        if let Some(end) = self.square.filter(|&end| end != last) {
            return Some(format!("the tour had to end on {}, not {}", vocabulary.square(end), vocabulary.square(last)));
        }
        let wanted = self.closure.filter(|&wanted| wanted != closure)?;
        Some(format!("the tour had to be {}, and it is {}", wanted.word(), closure.spelled_out()))
    }

    /// Why a full tour lacks the symmetry, if it does.
    pub(crate) fn missed_symmetry(self, size: Size, path: &Path) -> Option<String> {
        let (symmetry, squares) = (self.symmetry?, path.positions());
        let is_loop = self.closure == Some(Closure::Closed);
        let has_it = BoardTurns::of_diagram(size, &squares, is_loop).has(symmetry);
        (!has_it).then(|| format!("the tour's diagram had to be unchanged by {}", symmetry.spelled_out()))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ending>().add_systems(Geometry, set_ending.in_set(GeometrySystems::Options));
}

fn set_ending(setup: Res<Setup>, mut ending: ResMut<Ending>) {
    ending.square = setup.end.or(ending.square);
    ending.symmetry = setup.symmetry.or(ending.symmetry);
    ending.closure = setup.closure.or(ending.closure);
}
