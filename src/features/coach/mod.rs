//! The coach: exact verdicts on the game, as answers to questions and as marks on the squares.

mod answering;
mod marks;
mod overlays;
pub(crate) mod prospects;
mod reasons;
mod reply;
pub(crate) mod review;
mod tactic;
mod thinking;
mod tours;
mod tutor;
mod verdicts;
mod warning;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

pub(crate) use crate::rules::Question;
use crate::{game::GameSystems, rules::BoardGraph};
pub use marks::Hinted;
pub(crate) use marks::{Blamed, Cited, Exits, Mistaken, Outlook, ShownLeaps};
pub(crate) use overlays::{Aids, Overlays, exits_of_moves};
pub(crate) use prospects::Unwinnable;
pub(crate) use reply::{Reply, Survey};
pub(crate) use review::Review;
pub(crate) use tactic::{Tactic, after_move, is_diamond, system_of};
use thinking::KnownWin;
pub(crate) use thinking::{CoachSystems, Coaching, Helped, Thinking};
pub(crate) use tours::name_move;
pub(crate) use tutor::{PlayerEntries, sheet_of};
pub(crate) use warning::{Nudges, Unasked, Warned, Warnings};

pub(crate) fn plugin(app: &mut App) {
    let before_moving =
        CoachSystems::Answer.after(GameSystems::Input).before(GameSystems::Movement);
    let after_moving =
        (CoachSystems::Prospect, CoachSystems::Forget, CoachSystems::Overlay, CoachSystems::Warn)
            .chain()
            .after(GameSystems::Outcome)
            .before(GameSystems::Drawing);
    app.init_resource::<KnownWin>()
        .insert_resource(Coaching {
            advisers: vec![tutor::mark_entries],
            survey: tours::survey,
            tactic: Tactic::default(),
            par: None,
        })
        .configure_sets(Update, (before_moving, after_moving).run_if(resource_exists::<BoardGraph>))
        .add_plugins((thinking::plugin, answering::plugin, overlays::plugin, warning::plugin));
}
