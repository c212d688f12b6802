//! `--end`, `--closed`, `--open` and `--symmetry`: how the tour must finish.

use bevy_ecs::prelude::*;

use super::Vocabulary;
use crate::{
    engines::{BoardTurns, Symmetry},
    game::{Closure, EndCause, Goal, Objections, Path, Position, Refusal},
};

/// How the tour must finish. It is a goal and forbids no move. It is data, so that the fast
/// engines can read it. A rule may set it in
/// [`Geometry`](crate::Geometry).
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

/// Has the game enforce the ending of a built board.
pub(super) fn enforce(world: &mut World) {
    if *world.resource::<Ending>() != Ending::default() {
        world.resource_mut::<Schedules>().add_systems(Goal, object_to_ending);
    }
}

fn object_to_ending(
    ending: Res<Ending>,
    path: Res<Path>,
    end: Res<EndCause>,
    vocabulary: Res<Vocabulary>,
    mut objections: ResMut<Objections>,
) {
    // An ending is asked of a tour. A claimed win, such as an exit, is no tour.
    let EndCause::FullBoard { closing_leap } = &*end else { return };
    if let (Err(Refusal::Vetoed { reason, .. }), Some(Closure::Closed)) =
        (closing_leap, ending.closure)
    {
        objections.raise(format!("the leap that would close the tour is not allowed: {reason}"));
    } else if let Some(miss) =
        ending.miss(&path.positions(), Closure::of(closing_leap.is_ok()), &vocabulary)
    {
        objections.raise(miss);
    }
}

impl Ending {
    /// Why a full tour, which is this closed or open, does not finish as it must.
    pub(crate) fn miss(
        self,
        tour: &[Position],
        closure: Closure,
        vocabulary: &Vocabulary,
    ) -> Option<String> {
        if let Some((end, &last)) = self.square.zip(tour.last())
            && end != last
        {
            let [end, last] = [end, last].map(|square| vocabulary.square(square));
            return Some(format!("the tour had to end on {end}, not {last}"));
        }
        if let Some(wanted) = self.closure.filter(|&wanted| wanted != closure) {
            return Some(format!(
                "the tour had to be {}, and it is {}",
                wanted.word(),
                closure.spelled_out()
            ));
        }
        let symmetry = self.symmetry?;
        let is_loop = self.closure == Some(Closure::Closed);
        let is_symmetric = BoardTurns::of_diagram(vocabulary.size, tour, is_loop).has(symmetry);
        let turn = symmetry.spelled_out();
        (!is_symmetric).then(|| format!("the tour's diagram had to be unchanged by {turn}"))
    }
}
