//! `--end`, `--closed` and `--open`: how the tour must finish.

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Closure, Geometry, GeometrySystems, Position, Setup, Size};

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
}

impl Ending {
    /// Why a full tour that ends on `last` misses this goal, if it does.
    pub(crate) fn missed_by(self, size: Size, last: Position, closure: Closure) -> Option<String> {
        if let Some(end) = self.square.filter(|&end| end != last) {
            return Some(format!("the tour had to end on {}, not {}", size.spell(end), size.spell(last)));
        }
        let wanted = self.closure.filter(|&wanted| wanted != closure)?;
        Some(format!("the tour had to be {}, and it is {}", wanted.word(), closure.spelled_out()))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ending>().add_systems(Geometry, set_ending.in_set(GeometrySystems::Options));
}

fn set_ending(setup: Res<Setup>, mut ending: ResMut<Ending>) {
    ending.square = setup.end.or(ending.square);
    ending.closure = setup.closure.or(ending.closure);
}
