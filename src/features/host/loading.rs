//! Opens a saved game, and checks that the rules allow its history.

use std::{io, path::Path};

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::plugins::game_plugin;
use crate::{
    features::{
        saves::SavedGame,
        storage::files::{naming, read_small},
    },
    game::Refused,
    notation::{decode, plain},
    rules::Rulebook,
};

impl SavedGame {
    /// Reads a save for a program with this `rulebook`.
    pub(crate) fn open(text: &str, rulebook: &Rulebook) -> Result<Self, String> {
        let saved = Self::parse(text, &rulebook.known).map_err(|error| error.to_string())?;
        saved.admit(rulebook)?;
        saved.replay(|_| {}).map(|_| saved)
    }

    /// Fails if the game lacks a rule that the program always has. A stock level is played as it was
    /// made, in any program.
    pub(crate) fn admit(&self, rulebook: &Rulebook) -> Result<(), String> {
        if self.stock_key().is_some() {
            Ok(())
        } else {
            rulebook.admit("it was played", self.variant())
        }
    }

    /// Opens a save's file, which is never changed.
    pub(crate) fn read(path: &Path, rulebook: &Rulebook) -> io::Result<Self> {
        let text = plain(&decode(&read_small(path)?));
        Self::open(&text, rulebook).map_err(|fault| naming("load", path)(io::Error::other(fault)))
    }

    /// Plays the history in a headless game with `plugin`, which shows whether the rules allow it.
    pub(crate) fn replay(&self, plugin: impl FnOnce(&mut App)) -> Result<App, String> {
        self.variant().check_for_play()?;
        let mut app = self.variant().build_with(|app| plugin(app.add_plugins(game_plugin)))?;
        app.update();
        // A rule's refusal of a fixed start is no fault of the save's.
        app.world_mut().resource_mut::<Messages<Refused>>().clear();
        app.world_mut().write_message_batch(self.intents());
        app.update();

        let first_refusal = app.world_mut().resource_mut::<Messages<Refused>>().drain().next();
        // A refusal counts as damage only if the replayed history differs, because a full board of
        // wrong notes is refused on every replay.
        let replayed = Self::of(app.world()).save;
        let is_same =
            (&replayed.changes, replayed.undone) == (&self.save.changes, self.save.undone);
        match first_refusal.filter(|_| !is_same) {
            Some(Refused(refusal)) => {
                Err(format!("it is damaged: {}", refusal.words(app.world()).trim_end_matches('.')))
            }
            None => Ok(app),
        }
    }
}
