//! The coach: exact verdicts on the game, as answers to questions and as marks on the squares.

mod answering;
mod checker;
mod finder;
mod judge;
mod length;
mod marks;
mod overlays;
pub(crate) mod prospects;
mod reader;
mod reply;
mod thinking;
mod tutor;
mod warning;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{game::GameSystems, rules::BoardGraph};
pub(crate) use checker::{Checker, Findings};
pub(crate) use finder::{Finder, Found};
pub(crate) use judge::Diagnosis;
pub(crate) use length::BestLength;
pub use marks::Hinted;
pub(crate) use marks::{Blamed, Cited, Exits, Mistaken, Outlook};
pub(crate) use overlays::{Overlays, exits_of_moves};
pub(crate) use prospects::Unwinnable;
pub(crate) use reader::{Candidate, Reader, Unreadable, VariantFor};
pub use reply::Question;
pub(crate) use thinking::Thinking;
use thinking::{CoachSystems, KnownWin};
pub(crate) use tutor::{Lesson, sheet_of};
pub(crate) use warning::{Unasked, Warned, Warnings};

pub(crate) fn plugin(app: &mut App) {
    let before_moving = CoachSystems::Answer.after(GameSystems::Input).before(GameSystems::Movement);
    let after_moving = (CoachSystems::Prospect, CoachSystems::Forget, CoachSystems::Overlay, CoachSystems::Warn)
        .chain()
        .after(GameSystems::Outcome)
        .before(GameSystems::Drawing);
    app.init_resource::<KnownWin>()
        .configure_sets(Update, (before_moving, after_moving).run_if(resource_exists::<BoardGraph>))
        .add_plugins((answering::plugin, overlays::plugin, warning::plugin));
}
