//! The journey: levels that each teach one idea. They are the files in `levels`, in order of name.

mod level_file;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use include_dir::{Dir, include_dir};

use crate::{
    board::Occasion,
    game::{Effort, GameSystems, Outcome},
    notation::counted,
    rules::{Path, Variant},
};

pub(crate) use stage::Stage;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/journey/levels");

static STAGES: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let mut files: Vec<_> = FILES.files().collect();
    files.sort_by_key(|file| file.path());
    let read = |(number, file): (usize, &'static include_dir::File)| {
        level_file::read(number, file.contents_utf8().unwrap_or_default())
            .unwrap_or_else(|fault| panic!("the built-in level {} is wrong: {fault}", file.path().display()))
    };
    (1..).zip(files).map(read).collect()
});

impl Stage {
    pub fn all() -> &'static [Self] {
        &STAGES
    }

    pub fn chapters() -> impl Iterator<Item = &'static [Self]> {
        STAGES.chunk_by(|one, next| one.chapter == next.chapter)
    }

    pub fn numbered(number: usize) -> Option<&'static Self> {
        STAGES.get(number.checked_sub(1)?)
    }

    /// The level that a game is. A save of a level that has since changed is an ordinary game.
    pub fn of(variant: &Variant) -> Option<&'static Self> {
        let Some(Occasion::Journey(key)) = &variant.occasion else { return None };
        STAGES.iter().find(|stage| stage.key == key && stage.variant.setup == variant.setup)
    }
}

pub(crate) const MOST_STARS: u8 = 3;

/// What a win earns.
pub(crate) fn stars(effort: Effort) -> u8 {
    match effort {
        Effort { solutions: 1.., .. } => 0,
        Effort { hints: 1.., .. } => 1,
        Effort { undos: 1.., .. } => 2,
        _ => MOST_STARS,
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, judge_length.in_set(GameSystems::Verdict));
}

fn judge_length(variant: Res<Variant>, path: Res<Path>, mut outcome: ResMut<Outcome>) {
    let Some(reach) = Stage::of(&variant).and_then(|stage| stage.reach) else { return };
    let moves = path.len().saturating_sub(1);
    let length = format!("Your path has {}, and the goal was {reach}.", counted(moves, "move"));
    *outcome = if moves >= reach {
        Outcome::win(format!("Congratulations! {length}"))
    } else {
        Outcome::loss(format!("No move is left. {length}"))
    };
}
