//! Which moves are legal and what wins: the seam for rule plugins, and the shipped rules.

mod action;
mod building;
mod clues;
mod consistency;
mod ending;
mod holes;
mod legality;
mod longest_path;
mod no_crossing;
mod piece;
mod refusal;
mod rule;
mod rulebook;
mod seam;
mod variant;
mod vocabulary;
mod voice;
mod wrap;

pub(crate) use action::RuleActions;
pub use action::{Action, AppExtRules};
pub(crate) use building::{BoardGraph, BoardPlugin, RulesPlugin, use_one_thread};
pub(crate) use clues::ClueSquares;
pub use ending::Ending;
pub(crate) use legality::{NextStep, Target};
pub(crate) use longest_path::LONGEST_PATH;
pub use refusal::Refusal;
pub(crate) use rule::PluginFn;
pub use rule::Rule;
pub(crate) use rulebook::Rulebook;
pub use seam::{Candidates, Goal, Objections, Path, Prune, ScoreByLength, Veto};
pub(crate) use seam::{has_vetoes_or_goals, system_count};
pub(crate) use variant::Origin;
pub use variant::Variant;
pub use vocabulary::PieceName;
pub(crate) use vocabulary::{Naming, Vocabulary};
pub use voice::{Panel, Say};
