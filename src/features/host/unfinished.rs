//! The autosaved games that are there to be continued.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::Host;
use crate::{
    features::{
        levels::{Journey, LevelOrDaily},
        notes::Worksheet,
        record::GameKind,
        saves::{Effort, Save, SavedGame},
        status::Status,
        storage::{AutosaveFiles, files},
    },
    notation::{Day, decode, plain},
    rules::{ClueSquares, Rulebook},
};

/// The files of a program's games, the latest played first.
pub(crate) struct Unfinished<'a> {
    files: Vec<(SystemTime, PathBuf)>,
    /// The save files that other running games have open.
    pub open_elsewhere: Vec<PathBuf>,
    host: &'a Host,
}

/// A save that opens.
#[derive(Clone)]
pub(crate) struct UnfinishedGame {
    pub game: SavedGame,
    pub file: PathBuf,
    pub played: SystemTime,
    /// The kind of game, such as `6x6 knight, closed`.
    pub kind: String,
    /// A name such as `6x6`, or a level's title.
    pub short_name: String,
    /// How far it has come, such as `3 of 36`.
    pub progress: String,
}

impl UnfinishedGame {
    pub fn delete(self) -> io::Result<()> {
        let failed = files::naming("delete", &self.file);
        if AutosaveFiles::is_running(&self.file) {
            return Err(failed(io::Error::other("another game has it open")));
        }
        // Keeps a recent daily that had hints, since it could otherwise be played again as unaided.
        if let Some(LevelOrDaily::Daily(daily)) = self.game.save.level_or_daily
            && daily.day() >= Day::today().earlier_by(1)
            && Effort::from_counts(self.game.save.used).hints > 0
        {
            return Err(io::Error::other("a daily that had help is kept for as long as it counts"));
        }
        fs::remove_file(&self.file).map_err(failed)
    }
}

impl<'a> Unfinished<'a> {
    pub fn of(host: &'a Host) -> Self {
        let mut files = AutosaveFiles(host.home.directory.as_deref()).list("txt");
        let former = AutosaveFiles(host.home.former.as_deref()).list("txt");
        files.extend(former.into_iter().filter(|(_, file)| could_be_own(file, &host.rulebook)));
        let running = files.extract_if(.., |(_, file)| AutosaveFiles::is_running(file));
        let open_elsewhere = running.map(|(_, file)| file).collect();
        files.sort();
        files.reverse();
        Self { files, open_elsewhere, host }
    }

    /// Each game, or why its file does not open. Such a file is left as it is.
    pub fn games(&self) -> impl Iterator<Item = io::Result<UnfinishedGame>> {
        self.files.iter().map(|(played, file)| {
            let game = SavedGame::read(file, &self.host.rulebook)?;
            let replay =
                game.replay(|app| self.host.add_modes(app.init_resource::<Status>(), &game));
            let mut replay = replay.map_err(io::Error::other)?;
            let kind = replay.world_mut().run_system_cached(|kind: GameKind| kind.key());
            let world = replay.world();
            let status = world.resource::<Status>();
            let short_name = match (world.get_resource(), &game.save.level_or_daily) {
                (Some(Journey(level)), _) => level.title.clone(),
                (_, Some(LevelOrDaily::Daily(daily))) => format!("the {}", daily.noun()),
                _ => game.save.setup.size.to_string(),
            };
            let kind = match world.get_resource() {
                Some(Journey(level)) => format!("{}: {}", level.place(), level.title),
                None if world.contains_resource::<LevelOrDaily>() => status.title.clone(),
                None => kind.unwrap_or_default(),
            };
            Ok(UnfinishedGame {
                game,
                file: file.clone(),
                played: *played,
                kind,
                short_name,
                progress: format!(
                    "{} of {}",
                    world.resource::<Worksheet>().filled(),
                    world.resource::<ClueSquares>().steps()
                ),
            })
        })
    }

    /// The latest game that opens, of those that say that they are for `level_or_daily`.
    pub fn latest_for(&self, level_or_daily: &LevelOrDaily) -> Option<(SavedGame, PathBuf)> {
        let mut files = self.files.iter().filter(|(_, file)| is_for(file, level_or_daily));
        files.find_map(|(_, file)| {
            Some((SavedGame::read(file, &self.host.rulebook).ok()?, file.clone()))
        })
    }

    pub fn is_open_elsewhere(&self, level_or_daily: &LevelOrDaily) -> bool {
        self.open_elsewhere.iter().any(|file| is_for(file, level_or_daily))
    }

    /// The latest game that opens, and the faults of any later ones.
    pub fn latest(&self) -> (Option<UnfinishedGame>, Vec<io::Error>) {
        let mut passed_over = Vec::new();
        for game in self.games() {
            match game {
                Ok(game) => return (Some(game), passed_over),
                Err(error) => passed_over.push(error),
            }
        }
        (None, passed_over)
    }
}

fn is_for(file: &Path, level_or_daily: &LevelOrDaily) -> bool {
    parse(file).is_some_and(|save| save.level_or_daily.as_ref() == Some(level_or_daily))
}

fn parse(file: &Path) -> Option<Save> {
    Save::parse(&plain(&decode(&files::read_small(file).ok()?))).ok()
}

/// Whether a save in the stock directory may be this program's. Saves of format 1 are from when all
/// programs shared that directory, and do not say whose they are.
fn could_be_own(file: &Path, rulebook: &Rulebook) -> bool {
    parse(file).is_some_and(|save| save.is_first_format) && SavedGame::read(file, rulebook).is_ok()
}
