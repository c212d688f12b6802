//! The program that runs the games.

use std::fmt;

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::plugins::coaching_plugin;
use crate::{
    features::{
        coach::Warnings,
        course::add_lesson,
        levels::{Journey, LevelOrDaily, Pack},
        puzzles::is_about_tours,
        saves::{LostLevel, SavedGame},
        status::{self, GameName},
        storage::{AutosaveFiles, Home},
    },
    notation::Setup,
    rules::{PluginFn, Rule, Rulebook, Sight, Variant},
};

/// The program's settings, which every game shares.
#[derive(Resource, Clone)]
pub(crate) struct Host {
    pub rulebook: Rulebook,
    pub home: Home,
    pub plugins: Vec<PluginFn>,
    /// A pack that replaces the stock journey.
    pub pack: Option<Pack>,
    /// What a program with a name of its own calls its game.
    pub name: Option<GameName>,
    /// Whether it has a name and a pack of its own, and so is no knight's tour at all.
    pub is_own_game: bool,
    /// The sight that the player has asked for, for every new game.
    pub sight: Option<Sight>,
}

impl Host {
    pub fn new(home: Home) -> Self {
        Self {
            rulebook: Rulebook::new(),
            home,
            plugins: Vec::new(),
            pack: None,
            name: None,
            is_own_game: false,
            sight: None,
        }
    }

    /// Whether the program offers the dailies, which are made only for the game with no added
    /// rules.
    pub fn has_dailies(&self) -> bool {
        !self.is_own_game && self.rulebook.installed.is_empty()
    }

    pub fn admit_dailies(&self) -> Result<(), String> {
        self.rulebook.admit("the dailies are made", &Variant::default())?;
        if self.is_own_game { Err("this game has no dailies".into()) } else { Ok(()) }
    }

    /// Whether a game can start on a bare board, which it cannot if a rule has to be placed by hand.
    pub fn has_bare_games(&self) -> bool {
        !self.rulebook.installed.iter().any(Rule::needs_value)
    }

    pub fn has_puzzles(&self) -> bool {
        let bare = self.rulebook.variant(Setup::default()).before_placing();
        self.rulebook.installed.is_empty()
            || bare.build().is_ok_and(|app| is_about_tours(app.world()).is_ok())
    }

    /// Adds the coach and the game's words, and says which level or daily it is.
    pub(super) fn add_modes(&self, app: &mut App, game: &SavedGame) {
        app.insert_resource(self.rulebook.clone()).add_plugins((coaching_plugin, status::plugin));
        if let Some(name) = &self.name {
            app.insert_resource(name.clone());
        }
        app.insert_resource(game.save.sight.or(self.sight).unwrap_or_default());
        let Some(named) = game.save.level_or_daily.clone() else { return };
        if let LevelOrDaily::Daily(_) = named {
            app.insert_resource(named);
        } else if let Some(level) = self.level_of(game) {
            if level.warns {
                app.insert_resource(Warnings);
            }
            add_lesson(app, &level);
            app.insert_resource(level.level_or_daily()).insert_resource(Journey(level));
        } else {
            app.insert_resource(LostLevel(named));
        }
    }

    /// Removes the temporary files and locks that killed games left behind.
    pub fn tidy(&self) {
        AutosaveFiles(self.home.directory.as_deref()).tidy();
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("rulebook", &self.rulebook).finish_non_exhaustive()
    }
}
