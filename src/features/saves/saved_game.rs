//! Turns a running game into a save, and a save into intents.

use std::{fmt, io, path::Path as FilePath};

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Change, Checkpoint, Effort, Pause, Save};
use crate::{
    features::{
        levels::{About, Journey, JourneyLevel, LevelOrDaily, Pack},
        notes::NotesHistory,
        storage::files::{Replacement, naming, read_small},
    },
    game::{Edit, History, Intent, SetupError},
    notation::{decode, plain},
    rules::{Origin, Rule, Rulebook, TakenActions, Variant},
};

/// A game's variant and its whole history. It displays as the text that `--load` reads.
///
/// ```
/// use knights_tour::prelude::*;
///
/// let mut game = Script::new(&Variant::default())?;
/// let text = SavedGame::of(game.play("a1 b3")?.world()).to_string();
///
/// let saved = SavedGame::parse(&text, &[])?;
/// let mut app = App::new();
/// app.add_plugins(KnightsTourPlugins::new(saved.variant().clone()));
/// app.world_mut().write_message_batch(saved.intents());
/// app.update();
/// assert_eq!(app.world().resource::<Path>().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SavedGame {
    variant: Variant,
    pub(crate) save: Save,
}

/// The number by which the record knows a game, however often it is saved and loaded.
#[derive(Resource, Clone, Copy)]
pub(crate) struct GameNumber(pub u64);

/// The level that a save names but whose pack was not found. The game is played as an ordinary one,
/// and its saves go on naming the level, in case the pack comes back.
#[derive(Resource)]
pub(crate) struct LostLevel(pub LevelOrDaily);

impl SavedGame {
    /// The game in `world`, as it stands.
    pub fn of(world: &World) -> Self {
        let mut game = Self::with_path_of_pack(world);
        // Leaves out the pack's path, because people share saves and a path reveals their folders.
        if let Some(LevelOrDaily::Journey { pack, .. }) = &mut game.save.level_or_daily {
            *pack = None;
        }
        game
    }

    /// The game in `world` with its pack's path, for an autosave, which stays on the player's
    /// machine.
    pub(crate) fn with_path_of_pack(world: &World) -> Self {
        let notes = world.resource::<NotesHistory>();
        let change = |(index, edit): (usize, &Edit)| match edit.intent {
            Intent::Move(square) => Change::Move(square),
            Intent::Note(note) => Change::Note(note),
            Intent::Restart if notes.has_changes_at(index) => Change::Restart,
            _ => Change::Replace {
                kept: edit.kept,
                added: edit.added.iter().map(|square| square.position).collect(),
            },
        };
        let history = world.resource::<History>();
        let mut game = match (world.get_resource(), world.get_resource()) {
            (Some(Journey(level)), _) => Self::of_level(level, world.resource()),
            (_, Some(LostLevel(level))) => Self::new(world.resource(), Some(level.clone())),
            _ => Self::new(world.resource(), world.get_resource().cloned()),
        };
        game.save.changes = history.edits.iter().enumerate().map(change).collect();
        game.save.actions = world.resource::<TakenActions>().needed().to_vec();
        game.save.undone = history.edits.len() - history.applied;
        game.save.checkpoint = world.resource::<Checkpoint>().0;
        game.save.sight = Some(*world.resource());
        game.save.is_paused = world.resource::<Pause>().0;
        game.save.used = world.resource::<Effort>().counts();
        game.save.game = world.get_resource().map(|&GameNumber(number)| number);
        game
    }

    /// Reads a save. The shipped rules are known, and so are these `rules`.
    pub fn parse(text: &str, rules: &[Rule]) -> Result<Self, SetupError> {
        let rulebook = Rulebook::with(rules);
        let mut save = Save::parse(&plain(text)).map_err(SetupError::new)?;
        // A save with no sight is lit. A game keeps its sight, so that a best counts for the right
        // one.
        save.sight.get_or_insert_default();
        let variant = Variant {
            origin: Origin::Save,
            ..rulebook.variant_with(save.setup.clone(), &save.rules)?
        };
        let mut game = Self { variant, save };
        // The save of a stock level or a daily leaves its target out.
        let named = match (&game.save.level_or_daily, game.stock_key()) {
            (Some(LevelOrDaily::Daily(daily)), _) => Some(daily.variant()),
            (_, Some(key)) => Pack::stock()
                .levels()
                .find(|level| level.has_key(key))
                .map(|level| level.variant.clone()),
            _ => None,
        };
        if let Some(named) =
            named.filter(|named| named.setup.target.is_some() && named.is_like(&game.variant))
        {
            game.take_target_of(&named);
        }
        Ok(game)
    }

    /// The key of the stock level that the save names, if it names one.
    pub(crate) fn stock_key(&self) -> Option<&str> {
        match &self.save.level_or_daily {
            Some(LevelOrDaily::Journey { key, .. }) if !key.contains('/') => Some(key),
            _ => None,
        }
    }

    pub(crate) fn take_target_of(&mut self, level: &Variant) {
        self.variant.setup.target = level.setup.target;
        self.save.setup.target = level.setup.target;
    }

    /// What the game is played on.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// What to send to a new game of the variant, to bring it to where this one was.
    pub fn intents(&self) -> Vec<Intent> {
        let changes = self.save.changes.iter().map(|change| match change {
            Change::Move(square) => Intent::Move(*square),
            Change::Restart => Intent::Restart,
            Change::Note(note) => Intent::Note(*note),
            Change::Replace { kept, added } => Intent::Keep(*kept, added.clone()),
        });
        // Caps the undos of a damaged save. One too many is enough to be refused.
        let undos =
            std::iter::repeat_n(Intent::Undo, self.save.undone.min(self.save.changes.len() + 1));
        let actions =
            self.save.actions.iter().map(|(before, word)| (*before, Intent::Action(word.clone())));
        let in_order = actions.merge_by(changes.enumerate(), |action, change| action.0 <= change.0);
        in_order.map(|(_, intent)| intent).chain(undos).collect()
    }

    /// A game that has not begun.
    pub(crate) fn new(variant: &Variant, level_or_daily: Option<LevelOrDaily>) -> Self {
        let rules = variant.named_rules();
        // Adds a blank level if there is a target, because the format writes one only with a level.
        let level = (variant.setup.target.is_some() && level_or_daily.is_none())
            .then(|| (1, About::default()));
        let save =
            Save { setup: variant.setup.clone(), rules, level_or_daily, level, ..Save::default() };
        Self { variant: variant.clone(), save }
    }

    /// A game of `level` on `variant` that has not begun.
    pub(crate) fn of_level(level: &JourneyLevel, variant: &Variant) -> Self {
        let mut game = Self::new(variant, Some(level.level_or_daily()));
        game.save.level = level.content.map(|_| (level.number, level.about.clone()));
        game
    }

    /// Saves to a file that the player named. It replaces only a save or an empty file, in case the
    /// name was mistyped.
    pub(crate) fn write(&self, path: &FilePath) -> io::Result<()> {
        let may_replace = |text: &str| text.is_empty() || Save::is_save(&plain(text));
        if path.is_file() && !may_replace(&decode(&read_small(path)?)) {
            return Err(naming("write", path)(io::Error::other(
                "it exists, and is not a saved game",
            )));
        }
        Replacement::write_whole(path, &self.to_string())
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.save.fmt(f)
    }
}
