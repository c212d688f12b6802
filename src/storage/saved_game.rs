//! Turns a running game into a save, and a save into intents.

use std::{
    fmt,
    io::{self, Write},
    path::Path as FilePath,
};

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::files::{Replacement, naming, read_small};
use crate::{
    board::{SetupError, Size},
    game::{self, Cause, Edit, Effort, History, Intent, Refused},
    notation::{Change, Save, decode, plain},
    rules::{Origin, Rule, Rulebook, Variant},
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

impl SavedGame {
    /// The game in `world`, as it stands.
    pub fn of(world: &World) -> Self {
        Self::with_history(world.resource(), world.resource(), world.get_resource().copied().unwrap_or_default())
    }

    /// Reads a save. The shipped rules are known, and so are these `rules`.
    pub fn parse(text: &str, rules: &[Rule]) -> Result<Self, SetupError> {
        let mut rulebook = Rulebook::new();
        for rule in rules {
            rulebook.register(rule.clone());
        }
        let save = Save::parse(&plain(text)).map_err(SetupError::new)?;
        let mut variant =
            Variant { origin: Origin::Save, occasion: save.occasion.clone(), ..Variant::new(save.setup.clone()) };
        for (name, value) in &save.rules {
            variant = variant.with_rule(rulebook.find(name, value.as_deref())?);
        }
        Ok(Self { variant, save })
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
        // One more undo than there are changes is refused as surely as any number.
        let undos = std::iter::repeat_n(Intent::Undo, self.save.undone.min(self.save.changes.len() + 1));
        changes.chain(undos).collect()
    }

    /// A game that has not begun.
    pub(crate) fn new(variant: &Variant) -> Self {
        Self::with_history(variant, &History::default(), Effort::default())
    }

    pub(crate) fn with_history(variant: &Variant, history: &History, effort: Effort) -> Self {
        // A completion follows from the entry before it, so it is not saved.
        let change = |edit: &Edit| match edit.cause {
            Cause::Completion => None,
            Cause::Move => Some(Change::Move(edit.added[0].position)),
            Cause::Note(note) => Some(Change::Note(note)),
            Cause::Restart if edit.notes.is_some() => Some(Change::Restart),
            Cause::Restart | Cause::Replacement => Some(Change::Replace {
                kept: edit.kept,
                added: edit.added.iter().map(|square| square.position).collect(),
            }),
        };
        let save = Save {
            setup: variant.setup.clone(),
            rules: variant.rules.iter().map(|rule| (rule.name().into(), rule.value().map(String::from))).collect(),
            changes: history.edits.iter().filter_map(change).collect(),
            undone: history.edits[history.applied..].iter().filter_map(change).count(),
            used: effort.counts(),
            occasion: variant.occasion.clone(),
            ..Save::default()
        };
        Self { variant: variant.clone(), save }
    }

    pub(crate) fn effort(&self) -> Effort {
        Effort::from_counts(self.save.used)
    }

    /// Reads a save for a program with this `rulebook`, and gives it with its [`replay`](Self::replay).
    pub(crate) fn open(text: &str, rulebook: &Rulebook) -> Result<(Self, App), String> {
        let saved = Self::parse(text, &rulebook.known).map_err(|error| error.to_string())?;
        rulebook.admit("it was played", &saved.variant)?;
        saved.replay().map(|app| (saved, app))
    }

    /// Opens a save's file, which is never changed.
    pub(crate) fn read(path: &FilePath, rulebook: &Rulebook) -> io::Result<(Self, App)> {
        let text = plain(&decode(&read_small(path)?));
        Self::open(&text, rulebook).map_err(|fault| naming("load", path)(io::Error::other(fault)))
    }

    /// Plays the history in a headless game, which shows whether the rules allow it.
    pub(crate) fn replay(&self) -> Result<App, String> {
        check_size(self.variant.setup.size)?;
        let mut app = self.variant.build(game::plugin).map_err(|error| error.to_string())?;
        app.update();
        // A rule's refusal of a fixed start is no fault of the save's.
        app.world_mut().resource_mut::<Messages<Refused>>().clear();
        app.world_mut().write_message_batch(self.intents());
        app.update();
        let first_refusal = app.world_mut().resource_mut::<Messages<Refused>>().drain().next();
        // Notes that number every square wrongly are refused each time, and are no damage.
        let replayed = Self::of(app.world()).save;
        match first_refusal.filter(|_| (&replayed.changes, replayed.undone) != (&self.save.changes, self.save.undone)) {
            Some(Refused(refusal)) => {
                Err(format!("it is damaged: {}", refusal.words(app.world()).trim_end_matches('.')))
            }
            None => Ok(app),
        }
    }

    /// The save, written beside `path` and ready to take its place.
    pub(super) fn draft(&self, path: &FilePath) -> io::Result<Replacement> {
        let mut file = Replacement::begin(path)?;
        file.write_all(self.to_string().as_bytes()).map(|()| file)
    }

    /// Saves to a file that the player named. A mistyped name must not cost them some other file.
    pub(crate) fn write(&self, path: &FilePath) -> io::Result<()> {
        let may_replace = |text: &str| text.is_empty() || Save::is_save(&plain(text));
        if path.is_file() && !may_replace(&decode(&read_small(path)?)) {
            return Err(naming("write", path)(io::Error::other("it exists, and is not a saved game")));
        }
        self.draft(path)?.commit()
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.save.fmt(f)
    }
}

pub(crate) fn check_size(size: Size) -> Result<(), String> {
    let most = Size::LONGEST_PLAYED_SIDE;
    if size.longest_side() > most {
        return Err(format!("a board of {size} is past the limit of {most}x{most} for the screen"));
    }
    Ok(())
}
