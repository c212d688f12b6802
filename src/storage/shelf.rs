//! The autosaved games that are there to be continued.

use std::{
    fs::{self, File},
    io,
    path::{Path as FilePath, PathBuf},
    time::SystemTime,
};

use super::{Home, SavedGame, files};
use crate::{
    board::{Closure, Day, Occasion, Symmetry, Wrap},
    game::Worksheet,
    journey::Stage,
    notation::{Save, decode, plain},
    rules::{ClueSquares, Rule, Rulebook, Variant, Vocabulary},
};

/// The files of a program's games, the latest played first.
pub(crate) struct Shelf<'a> {
    files: Vec<(SystemTime, PathBuf)>,
    /// Those that other games have open.
    pub open_elsewhere: Vec<PathBuf>,
    rulebook: &'a Rulebook,
}

/// A save that opens.
#[derive(Clone)]
pub(crate) struct Shelved {
    pub game: SavedGame,
    pub file: PathBuf,
    pub played: SystemTime,
    /// Such as `6x6 knight, closed`.
    pub kind: String,
    /// Such as `3 of 36`.
    pub progress: String,
}

impl Shelved {
    pub fn delete(self) -> io::Result<()> {
        let failed = files::naming("delete", &self.file);
        if is_running(&self.file) {
            return Err(failed(io::Error::other("another game has it open")));
        }
        fs::remove_file(&self.file).map_err(failed)
    }
}

impl<'a> Shelf<'a> {
    pub fn of(home: &Home, rulebook: &'a Rulebook) -> Self {
        let mut files = saves_in(home.directory.as_deref());
        let former = saves_in(home.former.as_deref());
        files.extend(former.into_iter().filter(|(_, file)| could_be_own(file, rulebook)));
        let open_elsewhere = files.extract_if(.., |(_, file)| is_running(file)).map(|(_, file)| file).collect();
        files.sort();
        files.reverse();
        Self { files, open_elsewhere, rulebook }
    }

    /// Each game, or why its file does not open. Such a file is left as it is.
    pub fn games(&self) -> impl Iterator<Item = io::Result<Shelved>> {
        self.files.iter().map(|(played, file)| {
            let (game, replay) = SavedGame::read(file, self.rulebook)?;
            let (clues, vocabulary) =
                (replay.world().resource::<ClueSquares>(), replay.world().resource::<Vocabulary>());
            let kind = title_of(game.variant()).unwrap_or_else(|| kind_of(game.variant(), clues, vocabulary));
            let progress = format!("{} of {}", replay.world().resource::<Worksheet>().filled(), clues.steps());
            Ok(Shelved { game, file: file.clone(), played: *played, kind, progress })
        })
    }

    /// Whether another game has that day's puzzle open.
    pub fn is_open_elsewhere(&self, day: Day) -> bool {
        let is_daily = |file: &PathBuf| parse(file).is_some_and(|save| save.occasion == Some(Occasion::Daily(day)));
        self.open_elsewhere.iter().any(is_daily)
    }

    /// The latest game that opens, and the faults of any later ones.
    pub fn latest(&self) -> (Option<Shelved>, Vec<io::Error>) {
        let mut passed_over = Vec::new();
        for game in self.games() {
            match game {
                Ok(game) => return (Some(game), passed_over),
                Err(error) => passed_over.push(error),
            }
        }
        (None, passed_over)
    }

    /// Removes what killed games left behind: their drafts, and their locks.
    pub fn tidy(home: &Home) {
        let Some(directory) = &home.directory else { return };
        files::remove_abandoned_drafts(directory, "");
        for lock in files_in(directory, "lock") {
            files::remove_unless_locked(&lock);
        }
    }
}

/// Such as `6x6 knight, closed`.
pub(crate) fn kind_of(variant: &Variant, clues: &ClueSquares, vocabulary: &Vocabulary) -> String {
    let Variant { setup, rules, .. } = variant;
    let mut kind = vec![match (vocabulary.piece.as_str(), clues.is_puzzle()) {
        ("knight", true) => format!("{} puzzle", setup.size),
        (piece, true) => format!("{} {piece} puzzle", setup.size),
        (piece, false) => format!("{} {piece}", setup.size),
    }];
    let holes = (!setup.holes.is_empty() && !clues.is_puzzle()).then_some("holes");
    let words =
        [holes, setup.closure.map(Closure::word), setup.wrap.map(Wrap::word), setup.symmetry.map(Symmetry::word)];
    kind.extend(words.into_iter().flatten().map(String::from).chain(rules.iter().map(Rule::option)));
    kind.join(", ")
}

/// The name of a level of the journey, or of a daily puzzle.
pub(crate) fn title_of(variant: &Variant) -> Option<String> {
    let level = Stage::of(variant).map(|stage| format!("Level {}: {}", stage.number, stage.title));
    level.or_else(|| variant.day().map(|day| format!("Daily {day}, {}", day.level().word())))
}

fn files_in(directory: &FilePath, extension: &str) -> Vec<PathBuf> {
    let paths = directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension) && path.is_file()).collect()
}

fn saves_in(directory: Option<&FilePath>) -> Vec<(SystemTime, PathBuf)> {
    let files = directory.map(|directory| files_in(directory, "txt")).unwrap_or_default();
    files.into_iter().filter_map(|file| Some((fs::metadata(&file).ok()?.modified().ok()?, file))).collect()
}

fn parse(file: &FilePath) -> Option<Save> {
    Save::parse(&plain(&decode(&files::read_small(file).ok()?))).ok()
}

/// Saves of format 1 are from when all programs shared one directory, and do not say whose they are.
fn could_be_own(file: &FilePath, rulebook: &Rulebook) -> bool {
    parse(file).is_some_and(|save| save.is_first_format) && SavedGame::read(file, rulebook).is_ok()
}

fn is_running(save: &FilePath) -> bool {
    File::open(save.with_extension("lock"))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}
