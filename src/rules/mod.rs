//! Which moves are legal and what wins: the seam for rule plugins, and the shipped rules.

mod clues;
mod consistency;
mod ending;
mod holes;
mod no_crossing;
mod piece;
mod referee;
mod refusal;
mod seam;
mod variant;
mod wrap;

use bevy_app::App;

pub(crate) use clues::Itinerary;
pub use ending::Ending;
pub(crate) use referee::{Referee, has_vetoes_or_goals};
pub use refusal::Refusal;
pub use seam::{Candidates, Goal, Objections, Path, ScoreByLength, Veto};
pub(crate) use variant::Compiled;
pub use variant::{Rule, Variant};

fn plugin(app: &mut App) {
    app.init_resource::<Path>()
        .init_resource::<Candidates>()
        .init_resource::<Objections>()
        // Striking and objecting give the same result in any order.
        .allow_ambiguous_resource::<Candidates>()
        .allow_ambiguous_resource::<Objections>()
        .add_plugins((piece::plugin, holes::plugin, wrap::plugin, clues::plugin, ending::plugin));
}
