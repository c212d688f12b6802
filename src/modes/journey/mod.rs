//! The journey: levels that each teach one idea. They are the files in `levels`, in order of name.

pub(super) mod level;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use include_dir::{Dir, include_dir};

use super::status::{ModeSystems, NextGame, Status};
use crate::{
    coach::Warnings,
    game::{GameSystems, Outcome, Worksheet},
    notation::counted,
    rules::Path,
};

pub(crate) use level::JourneyLevel;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/modes/journey/levels");

static LEVELS: LazyLock<Vec<JourneyLevel>> = LazyLock::new(|| {
    let mut files: Vec<_> = FILES.files().collect();
    files.sort_by_key(|file| file.path());
    let read = |(number, file): (usize, &'static include_dir::File)| {
        level::read(number, file.contents())
            .unwrap_or_else(|fault| panic!("the built-in level {} is wrong: {fault}", file.path().display()))
    };
    (1..).zip(files).map(read).collect()
});

impl JourneyLevel {
    pub fn all() -> &'static [Self] {
        &LEVELS
    }

    pub fn chapters() -> impl Iterator<Item = &'static [Self]> {
        LEVELS.chunk_by(|one, next| one.chapter == next.chapter)
    }

    pub fn numbered(number: usize) -> Option<&'static Self> {
        LEVELS.get(number.checked_sub(1)?)
    }

    pub fn by_key(key: &str) -> Option<&'static Self> {
        LEVELS.iter().find(|level| level.key == key)
    }
}

/// The mode of a game that is this level.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Journey(pub &'static JourneyLevel);

impl Plugin for Journey {
    fn build(&self, app: &mut App) {
        app.insert_resource(*self)
            .add_systems(Update, judge_length.in_set(GameSystems::Verdict))
            .add_systems(Update, describe.in_set(ModeSystems::Occasion).run_if(resource_exists::<Status>));
        if self.0.warns {
            app.insert_resource(Warnings);
        }
    }
}

fn judge_length(journey: Res<Journey>, path: Res<Path>, mut outcome: ResMut<Outcome>) {
    let Some(reach) = journey.0.reach else { return };
    let moves = path.len().saturating_sub(1);
    let length = format!("Your path has {}, and the goal was {reach}.", counted(moves, "move"));
    *outcome = if moves >= reach {
        Outcome::win(format!("Congratulations! {length}"))
    } else {
        Outcome::loss(format!("No move is left. {length}"))
    };
}

fn describe(journey: Res<Journey>, worksheet: Res<Worksheet>, outcome: Res<Outcome>, mut status: ResMut<Status>) {
    let level = journey.0;
    status.name = Some(format!("Level {}: {}", level.number, level.title));
    status.short_name = format!("level {}", level.number);
    status.kind = "journey".into();
    status.advice = Some(&level.lesson);
    status.is_on_map = true;
    if let Some(reach) = level.reach {
        let moves = worksheet.filled().saturating_sub(1);
        status.goal = vec![format!("Make at least {reach} moves before you are stuck.")];
        status.progress = format!("{moves} of {reach} moves");
        status.share = moves as f32 / reach as f32;
        if status.length >= Some(reach) {
            status.advice = Some("That is long enough to win. Play on until no move is left.");
        }
    }
    status.sequel = if status.is_own_win {
        JourneyLevel::numbered(level.number + 1).map(|next| (format!("next: {}", next.title), NextGame::Level(next)))
    } else {
        outcome.is_over().then(|| ("try afresh".into(), NextGame::Level(level)))
    };
}
