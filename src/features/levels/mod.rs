//! A level, the ways to write one, and packs of levels. The stock pack is the files in `levels`.

mod file;
mod id;
mod id_digits;
mod pack;
mod pack_file;
mod pack_level;
pub(crate) mod puzzle_id;
mod writing;

use std::ops::Deref;

use bevy_ecs::prelude::*;

use crate::{notation::Daily, rules::Variant};
pub(crate) use file::{Fault, LevelFile, OPTIONS};

pub(crate) use pack::{COURSE, Pack, PackFile};
pub(crate) use pack_file::PackWords;
pub(crate) use pack_level::{JourneyLevel, PackLevel};

/// A variant and its texts, as a level file, an ID, a daily or the editor's draft holds them. It
/// dereferences to its `About`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Level {
    /// All that decides a win.
    pub variant: Variant,
    pub about: About,
}

/// A level's title, lesson and other details that are not part of its variant. A text that is not
/// given is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct About {
    /// The name by which saves and the record know the level, wherever it is in its pack.
    pub key: String,
    pub chapter: String,
    pub title: String,
    pub lesson: String,
    /// The key of the level after which the map suggests this one.
    pub after: String,
    /// The author's own note. In a stock level, its words say how the course teaches it.
    pub method: String,
    /// Whether a move that loses is pointed out at once.
    pub warns: bool,
}

impl From<Variant> for Level {
    fn from(variant: Variant) -> Self {
        Self { variant, about: About::default() }
    }
}

impl Deref for Level {
    type Target = About;

    fn deref(&self) -> &About {
        &self.about
    }
}

/// In the world of a game that is this level of a pack.
#[derive(Resource, Clone)]
pub(crate) struct Journey(pub JourneyLevel);

/// The indices of the pack's levels that have all their stars, which "next" passes over.
#[derive(Resource, Default)]
pub(crate) struct Mastered(pub Vec<usize>);

/// Which level or daily a game is, if it is more than a board.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub(crate) enum LevelOrDaily {
    /// The level with this key, and the path of its pack unless that is built in.
    Journey {
        key: String,
        pack: Option<String>,
    },
    Daily(Daily),
}
