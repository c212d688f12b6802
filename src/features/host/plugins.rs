//! The plugins that make a game of a board.

use bevy_app::{App, PluginGroup, PluginGroupBuilder};

use crate::{
    features::{coach, notes, puzzles, saves, scores},
    game,
    rules::{self, BoardPlugin, RulesPlugin, Variant},
};

/// The game and its coach, with no front end, for an `App` of your own.
///
/// The board is built at startup. Send [`Intent`](crate::Intent) and [`Question`](crate::Question)
/// messages, read [`Say`](crate::Say), and draw the squares' components. If the variant cannot be
/// built, the [`SetupError`](crate::SetupError) is said and becomes a resource, and the app is told
/// to exit.
///
/// ```
/// use knights_tour::prelude::*;
///
/// let mut app = App::new();
/// app.add_plugins(KnightsTourPlugins::new(Variant::default()));
/// app.world_mut().write_message(Intent::Move(Position::new(0, 0)));
/// app.update();
/// assert_eq!(app.world().resource::<Outcome>(), &Outcome::Playing);
/// ```
#[derive(Clone, Debug)]
pub struct KnightsTourPlugins(Variant);

impl KnightsTourPlugins {
    /// A new game of `variant`. Give rules to the variant, not to the app: the coach builds worlds
    /// of its own from it.
    pub fn new(variant: Variant) -> Self {
        Self(variant)
    }
}

impl PluginGroup for KnightsTourPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(BoardPlugin(self.0))
            .add(game_plugin)
            .add(coaching_plugin)
            .add(RulesPlugin)
    }
}

/// Makes a game of a built board: turns, the rules' words and actions, notes, a count of undos,
/// and a checkpoint.
pub(super) fn game_plugin(app: &mut App) {
    app.add_plugins((game::play_plugin, rules::play_plugin, notes::plugin, saves::game_plugin));
}

/// Adds the coach, and what tells it that the game is a puzzle or has a score.
pub(super) fn coaching_plugin(app: &mut App) {
    app.add_plugins((coach::plugin, scores::plugin, puzzles::filling::plugin));
}
