//! The player's choices that last from game to game, and from run to run.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use termprofile::TermProfile;

use super::{choices::Choices, prelude::*, theme::PALETTES};
use crate::{
    features::storage::{Home, settings},
    rules::{Naming, Say, Vocabulary},
    ui::requests::Toggle,
};

/// The fields of the settings file. One that is missing there has its default.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Preferences {
    /// A palette's name. Without one, the terminal decides.
    pub theme: Option<String>,
    /// Squares are named by row and column instead of as in chess.
    pub numbered_edges: bool,
    pub step_numbers: bool,
    pub trail: TrailMode,
    pub no_animation: bool,
    pub outlooks: bool,
    pub exits: bool,
    pub no_trouble: bool,
    pub clock: bool,
    pub menu: Choices,
    /// The player's own key for a word, such as `"undo": "z"`.
    pub keys: BTreeMap<String, Value>,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (apply, rebind_keys.run_if(resource_added::<Preferences>), store)
        .chain()
        .run_if(resource_changed::<Preferences>);
    app.add_observer(toggle).add_systems(Update, systems.in_set(ScreenSystems::Adjust));
}

fn toggle(
    request: On<Request>,
    mut preferences: ResMut<Preferences>,
    theme: Res<Theme>,
    mut say: MessageWriter<Say>,
) {
    let Request::Toggle(toggle) = *request else { return };
    match toggle {
        Toggle::ChessNames => preferences.numbered_edges ^= true,
        Toggle::StepNumbers => preferences.step_numbers ^= true,
        Toggle::Outlooks => preferences.outlooks ^= true,
        Toggle::Trouble => preferences.no_trouble ^= true,
        Toggle::Clock => preferences.clock ^= true,
        Toggle::Exits => preferences.exits ^= true,
        Toggle::Animation => {
            preferences.no_animation ^= true;
            say.write(Say::new(if preferences.no_animation {
                "Animation is off."
            } else {
                "Animation is on."
            }));
        }
        Toggle::Trail => {
            let (mode, words) = match preferences.trail {
                TrailMode::Tail => (TrailMode::Whole, "the whole path"),
                TrailMode::Whole => (TrailMode::None, "nothing"),
                TrailMode::None => (TrailMode::Tail, "the last few leaps"),
            };
            preferences.trail = mode;
            say.write(Say::new(format!("The line shows {words}.")));
        }
        Toggle::Theme if theme.colours < TermProfile::Ansi256 => {
            say.write(Say::new("Themes need a terminal with 256 colours."));
        }
        Toggle::Theme => {
            let next = PALETTES
                .iter()
                .skip_while(|&palette| palette != theme.palette)
                .nth(1)
                .unwrap_or(&PALETTES[0]);
            preferences.theme = Some(next.name.into());
            say.write(Say::new(format!("Theme: {}, {}.", next.name, next.purpose)));
        }
    }
}

fn apply(
    preferences: Res<Preferences>,
    mut theme: ResMut<Theme>,
    mut vocabulary: ResMut<Vocabulary>,
) {
    let chosen = PALETTES.iter().find(|palette| Some(palette.name) == preferences.theme.as_deref());
    theme.palette = chosen.unwrap_or(theme.palette);
    vocabulary.naming = if preferences.numbered_edges { Naming::Numbers } else { Naming::Chess };
}

fn rebind_keys(
    preferences: Res<Preferences>,
    mut actions: ResMut<Actions>,
    mut say: MessageWriter<Say>,
) {
    for (word, key) in &preferences.keys {
        let fault = match key.as_str().and_then(|key| key.chars().exactly_one().ok()) {
            Some(key) if !key.is_control() && actions.rebind(word, key) => continue,
            Some(key) if !key.is_control() => "the game has no such word",
            _ => "a key is one character, in quotes",
        };
        say.write(Say::new(format!("settings.json gives {word:?} the key {key}, but {fault}.")));
    }
}

fn store(
    preferences: Res<Preferences>,
    home: Res<Home>,
    mut stored: Local<Option<Preferences>>,
    mut say: MessageWriter<Say>,
) {
    let result = match &*stored {
        Some(old) if !preferences.is_added() => settings::store(&home, old, &*preferences),
        _ => settings::read(&home).map(drop),
    };
    if result.is_ok() || stored.is_none() {
        *stored = Some(preferences.clone());
    }
    if let Err(error) = result {
        say.write(Say::new(format!("The settings are not being saved: {error}.")));
    }
}
