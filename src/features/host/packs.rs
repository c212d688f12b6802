//! Reads a pack from the disk, and finds the level that a game is played for.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use itertools::Itertools;

use super::Host;
use crate::features::{
    levels::{About, JourneyLevel, Level, LevelFile, LevelOrDaily, Pack, PackFile, PackWords},
    saves::SavedGame,
    storage::files::{naming, read_small},
};

impl Host {
    /// The pack that the map shows.
    pub fn journey(&self) -> Pack {
        self.pack.clone().unwrap_or_else(Pack::stock)
    }

    /// Reads a pack from a folder of level files, or from one such file. The pack is named after
    /// that folder or file.
    pub fn open_pack(&self, path: &Path) -> Result<Pack, String> {
        let whole = path.canonicalize().map_err(|error| naming("read", path)(error).to_string())?;
        let name = whole.file_name().unwrap_or("pack".as_ref()).to_string_lossy();
        let files = files_in(&whole).map_err(|error| error.to_string())?;
        let pack = Pack::read(&name, Some(whole.to_string_lossy().into()), files, &self.rulebook);
        pack.map_err(
            |fault| if whole.is_dir() { format!("{}: {fault}", path.display()) } else { fault },
        )
    }

    /// The level that a saved game belongs to. If its pack lacks it or is missing, the level is
    /// rebuilt from the save's own description.
    pub(super) fn level_of(&self, game: &SavedGame) -> Option<JourneyLevel> {
        let LevelOrDaily::Journey { key, pack: path } = game.save.level_or_daily.as_ref()? else {
            return None;
        };
        let find = |pack: Pack| {
            pack.levels().find(|level| level.has_key(key) && level.is_played_on(game.variant()))
        };
        if !key.contains('/') {
            return find(Pack::stock());
        }
        let described = || {
            let (number, about) = game.save.level.clone()?;
            let about = About { key: key.clone(), ..about };
            Some(Pack::of_one(number, Level { variant: game.variant().clone(), about }))
        };
        find(self.journey())
            .or_else(|| find(self.open_pack(path.as_ref()?.as_ref()).ok()?))
            .or_else(described)
    }
}

fn files_in(path: &Path) -> io::Result<Vec<PackFile>> {
    let mut paths = vec![path.to_path_buf()];
    if path.is_dir() {
        let entries = path.read_dir().map_err(naming("read", path))?;
        paths = entries.map_ok(|entry| entry.path()).try_collect()?;
    }
    let mut files = Vec::new();
    for path in paths.iter().filter(|path| !path.is_dir()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if Pack::is_stray(&name) {
            continue;
        } else if path.is_file() && (Pack::should_be_level(&name) || begins_as_level(path)) {
            files.push((name.into(), read_small(path)?));
        } else if Pack::should_be_level(&name) {
            let cause = "it is a link to nothing, or no ordinary file";
            return Err(naming("read", path)(io::Error::other(cause)));
        }
    }
    Ok(files)
}

/// Whether the file begins as a level or a pack file. Only its start is read, as it may be large.
fn begins_as_level(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && (LevelFile::is_level(&start) || PackWords::is_pack_file(&start))
}
