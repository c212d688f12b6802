//! Turns a running game into a save, and a save into a running game.

use std::{
    io::{self, Write},
    path::Path as FilePath,
};

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::{
    Rulebook,
    files::{Replacement, naming, read_small},
};
use crate::{
    board::{Piece, Size},
    game::{self, History, Intent},
    notation::{Change, Save, decode},
    rules::{Path, Rule, Variant},
};

/// A game to be played: its variant, and what has happened in it so far.
#[derive(Clone, Debug)]
pub(crate) struct SavedGame {
    pub variant: Variant,
    save: Save,
}

impl SavedGame {
    pub fn new(variant: Variant) -> Self {
        Self { variant, save: Save::default() }
    }

    pub fn parse(text: &str, known: &[Rule]) -> Result<Self, String> {
        let save = Save::parse(text)?;
        let mut rules = save.rules.iter().map(|name| Rule::find(known, name));
        let variant = rules
            .try_fold(Variant::new(save.setup.clone()), |variant, rule| rule.map(|rule| variant.with_rule(rule)))?;
        Ok(Self { variant, save })
    }

    /// Reads a save, and proves it by replaying it. The file is never changed.
    pub fn read(path: &FilePath, rulebook: &Rulebook) -> io::Result<(Self, App)> {
        let text = decode(&read_small(path)?).unwrap_or_default();
        let replayed = Self::parse(&text, &rulebook.known).and_then(|saved| {
            rulebook.admit("it was played", &saved.variant)?;
            saved.start(game::plugin).map(|app| (saved, app))
        });
        replayed.map_err(|fault| naming("load", path)(io::Error::other(fault)))
    }

    /// Builds the game with `plugin`, and sends it the saved history as intents.
    pub fn start(&self, plugin: impl FnOnce(&mut App)) -> Result<App, String> {
        check_size(self.variant.setup.size)?;
        let mut app = self.variant.build(plugin).map_err(|error| error.to_string())?;
        let world = app.world_mut();
        game::place_on_start(world);
        let apply = |world: &mut World, intent| {
            game::apply(world, intent).map_err(|refusal| {
                let sentence = refusal.sentence(self.variant.setup.size, *world.resource::<Piece>());
                format!("it is damaged: {}", sentence.trim_end_matches('.'))
            })
        };
        for change in &self.save.changes {
            let intent = match change {
                Change::Move(square) => Intent::Move(*square),
                Change::Replace { kept, added } => {
                    let kept = world
                        .resource::<Path>()
                        .get(..*kept)
                        .ok_or("it is damaged: it keeps steps that were never made")?;
                    Intent::Replace(kept.iter().map(|square| square.position).chain(added.iter().copied()).collect())
                }
            };
            apply(world, intent)?;
        }
        (0..self.save.undone).try_for_each(|_| apply(world, Intent::Undo))?;
        Ok(app)
    }
}

pub(crate) fn check_size(size: Size) -> Result<(), String> {
    let most = Size::LONGEST_PLAYED_SIDE;
    if size.longest_side() > most {
        Err(format!("a board of {size} is past the limit of {most}x{most} for the screen"))
    } else {
        Ok(())
    }
}

/// The game's save, written beside `path` and ready to take its place.
pub(super) fn draft(variant: &Variant, history: &History, path: &FilePath) -> io::Result<Replacement> {
    let changes = history.edits.iter().map(|edit| match edit.added[..] {
        [square] if edit.is_move => Change::Move(square.position),
        _ => Change::Replace { kept: edit.kept, added: edit.added.iter().map(|square| square.position).collect() },
    });
    let save = Save {
        setup: variant.setup.clone(),
        rules: variant.rules.iter().map(|rule| rule.name().into()).collect(),
        changes: changes.collect(),
        undone: history.edits.len() - history.applied,
    };
    let mut file = Replacement::begin(path)?;
    file.write_all(save.to_string().as_bytes()).map(|()| file)
}

/// A mistyped name must not cost the player some other file.
pub(super) fn check_replaceable(path: &FilePath) -> io::Result<()> {
    let is_other_file =
        path.is_file() && !decode(&read_small(path)?).is_some_and(|text| text.is_empty() || Save::is_save(&text));
    if is_other_file {
        Err(naming("write", path)(io::Error::other("it exists, and is not a saved game")))
    } else {
        Ok(())
    }
}
