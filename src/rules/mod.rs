//! Naming and registering a rule, building a board under its rules, and the kinds of rule data.
//!
//! Clues, keys, tides and the rest join the game as a stranger's rule would: each is a component, a
//! veto that enforces it, and a translation for the engines.

mod action;
mod building;
mod changing;
mod clues;
mod consistency;
mod data;
mod ending;
mod faults;
mod items;
mod options;
mod parts;
mod rule;
mod rulebook;
mod score;
mod shipped;
mod sight;
mod target;
mod variant;
mod words;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::game::GameSystems;
pub use action::{Action, AppExtRules};
pub(crate) use action::{ComponentValues, RuleActions, TakenActions};
pub use building::Prune;
pub(crate) use building::{
    BoardBuilt, BoardPlugin, BuiltBoard, LineGame, RuleSystems, RulesPlugin, drop_vetoes_and_goals,
    has_early_wins, has_vetoes_or_goals, in_sandbox, rule_schedules,
};
pub(crate) use changing::free_leaps;
pub use clues::Clue;
pub(crate) use clues::ClueSquares;
pub use data::{BlockedLeaps, Exit, OpenOnSteps, OpensAfter};
pub(crate) use data::{BoardDemands, BoardGraph};
pub use ending::Ending;
pub(crate) use faults::{has_own_verdict, note_failure, take_failure};
pub use items::{Item, NamedSquares, RuleValue, Shape};
pub(crate) use parts::parts_of;
pub(crate) use rule::PluginFn;
pub use rule::Rule;
pub(crate) use rulebook::Rulebook;
pub use score::{BendPoints, LeapPoints, Points, Score, ScoreByLength, Scoring};
pub(crate) use score::{PointsTable, score_of_path};
pub(crate) use shipped::{NAMES_IN_IDS, NoCrossing, level_of_signpost_id, published_length};
pub use sight::Sight;
pub(crate) use target::{length_beside_reach, without_target};
pub(crate) use variant::Origin;
pub use variant::Variant;
pub use words::{Ground, Panel, PieceName, Question, Say};
pub(crate) use words::{Naming, Vocabulary};

/// Adds what the rules do in a game but not in a search: their words, actions and marks.
pub(crate) fn play_plugin(app: &mut App) {
    use GameSystems::*;
    // No game runs on a board that could not be built.
    let frame = (Input, Movement, Labelling, Outcome, Drawing);
    app.configure_sets(Update, frame.run_if(resource_exists::<BoardGraph>)).add_plugins((
        words::plugin,
        action::plugin,
        data::plugin,
    ));
}
