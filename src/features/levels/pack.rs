//! A pack: level files that are played as a journey. The stock levels are one.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use itertools::Itertools;

use super::{About, Fault, JourneyLevel, Level, LevelFile, PackLevel, PackWords};
use crate::{
    notation::{printable, quote},
    rules::Rulebook,
};

#[derive(Clone, Debug)]
pub(crate) struct Pack(pub(super) Arc<Contents>);

#[derive(Debug)]
pub(super) struct Contents {
    /// The pack's name, which prefixes its levels' keys so that the record keeps packs apart. The
    /// stock pack's is empty.
    name: String,
    /// Where it was read from, unless it is built in.
    pub path: Option<String>,
    words: PackWords,
    pub levels: Vec<PackLevel>,
    /// The levels' indices, in the order that the map suggests.
    route: Vec<usize>,
}

/// The stock route is cut into roads. Each has a title, and begins at the level with this key.
const STOCK_ROADS: [(&str, &str); 3] =
    [("The journey", "ring"), ("The course", "rim"), ("The extras", "halves")];
/// The stock road that teaches the knight's tour.
pub(crate) const COURSE: usize = 1;

/// A file's name and its bytes.
pub(crate) type PackFile = (String, Vec<u8>);

static STOCK: LazyLock<Pack> = LazyLock::new(|| {
    let files = include!(concat!(env!("OUT_DIR"), "/levels.rs"))
        .map(|(name, bytes)| (name.into(), bytes.into()));
    Pack::read("", None, files.into(), &Rulebook::new())
        .unwrap_or_else(|fault| panic!("a built-in level is wrong: {fault}"))
});

impl Pack {
    pub fn stock() -> Self {
        STOCK.clone()
    }

    /// Whether this is the name of a hidden, backup or temporary file, which a pack ignores.
    pub fn is_stray(name: &str) -> bool {
        let extension =
            Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with(['.', '#'])
            || name.ends_with('~')
            || ["bak", "orig", "rej", "save", "swo", "swp", "tmp"].contains(&&*extension)
    }

    /// Reads a pack from its files. Each fault begins with the name of its file.
    pub fn read(
        name: &str,
        path: Option<String>,
        mut files: Vec<PackFile>,
        rulebook: &Rulebook,
    ) -> Result<Self, String> {
        files.retain(|(name, _)| !Self::is_stray(name));
        files.sort_by(|one, other| alphanumeric_sort::compare_str(&one.0, &other.0));
        let titles = files.extract_if(.., |(_, bytes)| PackWords::is_pack_file(bytes));
        let words = match &titles.collect_vec()[..] {
            [] => PackWords::default(),
            [(name, bytes)] => {
                PackWords::read(bytes).map_err(|fault| format!("{name}: {fault}"))?
            }
            [(one, _), (other, _), ..] => {
                return Err(format!("{other}: {one} describes the pack already"));
            }
        };
        files.retain(|(name, bytes)| LevelFile::is_level(bytes) || Self::should_be_level(name));
        let mut levels: Vec<PackLevel> = Vec::new();
        let mut after_lines = Vec::new();
        for (file_name, bytes) in &files {
            let in_file = |fault: Fault| format!("{file_name}: {fault}");
            let file = read_file(bytes, rulebook).map_err(in_file)?;
            let about = completed(&file.level, name, file_name, levels.last()).map_err(in_file)?;
            if let Some(twin) = levels.iter().position(|level| level.key == about.key) {
                let twin = &files[twin].0;
                let cause = format!("{twin} has the same key, so give one of them another");
                return Err(in_file(Fault::at(file.line_of_key("key"), cause)));
            }
            let variant = file.level.variant.clone();
            // Checks that the level builds. Stock levels are left to a test, so that startup stays
            // quick.
            if !name.is_empty() {
                variant
                    .check_for_play()
                    .and_then(|()| variant.graph())
                    .map_err(|error| in_file(file.blame(error)))?;
            }
            after_lines.push(file.line_of_key("after"));
            let former_key = file.level.key.is_empty().then(|| former_key(name, file_name));
            levels.push(PackLevel {
                former_key,
                ..PackLevel::new(levels.len() + 1, Level { variant, about })
            });
        }
        let contents = levels.iter().map(|level| level.content).counts();
        for level in &mut levels {
            level.has_twin = contents[&level.content] > 1;
        }
        if levels.is_empty() {
            return Err("it has no level file".into());
        }
        let route = route(&levels);
        if let Some(lost) = (0..levels.len()).find(|index| !route.contains(index)) {
            return Err(format!(
                "{}: line {}: no other level has that key, or the levels follow each other in a \
                 circle",
                files[lost].0, after_lines[lost]
            ));
        }
        Ok(Self(Arc::new(Contents { name: printable(name), path, words, levels, route })))
    }

    /// Makes a pack of just `level`, for play without the rest of its pack. The pack's name comes
    /// from the level's key.
    pub fn of_one(number: usize, level: Level) -> JourneyLevel {
        let name = level.key.split('/').next().unwrap_or_default().into();
        let levels = vec![PackLevel::new(number, level)];
        let words = PackWords::default();
        let pack = Self(Arc::new(Contents { name, path: None, words, levels, route: vec![0] }));
        JourneyLevel { pack, index: 0 }
    }

    /// The level of one file, as a pack of that name.
    pub fn of_file(name: &str, level: Level) -> Result<JourneyLevel, String> {
        let about = completed(&level, name, name, None).map_err(|fault| fault.cause)?;
        Ok(Self::of_one(1, Level { about, ..level }))
    }

    /// Whether a file of this name is meant as a level. If such a file is not one, that is an
    /// error, so that no level is silently skipped.
    pub fn should_be_level(name: &str) -> bool {
        let name = name.to_lowercase();
        (name.ends_with(".txt") || name.ends_with(".level"))
            && !["readme", "licen", "copying"].iter().any(|word| name.starts_with(word))
    }

    pub fn words(&self) -> &PackWords {
        &self.0.words
    }

    pub fn title(&self) -> &str {
        [&*self.words().title, self.name()]
            .into_iter()
            .find(|title| !title.is_empty())
            .unwrap_or("The journey")
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn levels(&self) -> impl ExactSizeIterator<Item = JourneyLevel> {
        (0..self.0.levels.len()).map(|index| JourneyLevel { pack: self.clone(), index })
    }

    pub fn route(&self) -> impl Iterator<Item = JourneyLevel> {
        self.0.route.iter().map(|&index| JourneyLevel { pack: self.clone(), index })
    }

    /// How many roads the route has. Only the stock pack has more than one.
    pub fn roads(&self) -> usize {
        if self.name().is_empty() { STOCK_ROADS.len() } else { 1 }
    }

    pub fn road_title(&self, road: usize) -> &str {
        if self.roads() > 1 { STOCK_ROADS[road].0 } else { self.title() }
    }

    /// The levels of one road, in order. The main road is 0.
    pub fn road(&self, road: usize) -> impl Iterator<Item = JourneyLevel> {
        let begins = move |road: usize, level: &JourneyLevel| {
            self.roads() > 1 && STOCK_ROADS.get(road).is_some_and(|&(_, key)| level.key == key)
        };
        let onward = self.route().skip_while(move |level| road > 0 && !begins(road, level));
        onward.take_while(move |level| !begins(road + 1, level))
    }

    /// The levels of each chapter, all in the order that the map suggests.
    pub fn chapters(&self) -> Vec<Vec<JourneyLevel>> {
        let names = self.route().map(|level| level.chapter.clone()).unique();
        names.map(|name| self.route().filter(|level| level.chapter == name).collect()).collect()
    }

    /// The level that has this number, or else this key.
    pub fn find(&self, wanted: &str) -> Result<JourneyLevel, String> {
        let key = if self.name().is_empty() {
            wanted.into()
        } else {
            format!("{}/{wanted}", self.name())
        };
        match (wanted.parse::<i64>(), self.levels().find(|level| level.has_key(&key))) {
            (Ok(number), by_key) => {
                self.numbered(number.max(0) as usize).or_else(|fault| by_key.ok_or(fault))
            }
            (_, by_key) => by_key
                .ok_or_else(|| format!("no level of the journey has the key {}", quote(wanted))),
        }
    }

    pub fn numbered(&self, number: usize) -> Result<JourneyLevel, String> {
        let level = self.levels().nth(number.wrapping_sub(1));
        level.ok_or_else(|| format!("the journey's levels are 1 to {}", self.0.levels.len()))
    }
}

fn read_file(bytes: &[u8], rulebook: &Rulebook) -> Result<LevelFile, Fault> {
    if !LevelFile::is_level(bytes) {
        return Err(Fault::at(1, "a level file begins with the line \"knights-tour level 2\""));
    }
    LevelFile::read(bytes, rulebook)
}

fn stem(file_name: &str) -> &str {
    Path::new(file_name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// A file's name without its number, so that a level keeps its key when the files are numbered
/// anew.
fn bare_name(file_name: &str) -> &str {
    let stem = stem(file_name);
    let rest = stem.trim_start_matches(|c: char| c.is_ascii_digit());
    // In `4x4`, the number is part of the name.
    let is_size = rest.strip_prefix('x').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let bare = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
    if is_size || bare.is_empty() { stem } else { bare }
}

/// The key under which stars and saves of release 0.2.0 know the level in this file.
fn former_key(pack: &str, file_name: &str) -> String {
    let letters = stem(file_name).trim_start_matches(|c: char| !c.is_alphabetic());
    printable(&format!("{pack}/{}", if letters.is_empty() { stem(file_name) } else { letters }))
}

/// The header with a key, a chapter and a title, and with words that are safe to print.
fn completed(
    header: &About,
    pack: &str,
    file_name: &str,
    before: Option<&PackLevel>,
) -> Result<About, Fault> {
    let bare = bare_name(file_name);
    if header.title.is_empty() && bare.contains(char::REPLACEMENT_CHARACTER) {
        return Err("its name is not UTF-8: rename it, or give it a title".into());
    }
    let or = |text: &str, otherwise: &str| {
        printable(if text.is_empty() { otherwise } else { text }.trim())
    };
    let in_pack = |key: String| {
        if pack.is_empty() || key.is_empty() {
            key
        } else {
            format!("{}/{key}", printable(pack.trim()))
        }
    };
    Ok(About {
        key: in_pack(or(&header.key, bare)),
        after: in_pack(or(&header.after, "")),
        chapter: or(&header.chapter, before.map_or(pack, |before| &before.chapter)),
        title: or(&header.title, bare),
        lesson: printable(&header.lesson),
        ..header.clone()
    })
}

/// The order that the map suggests: by number, but for the levels that are to come after another.
/// A level is left out if what it follows is never reached.
fn route(levels: &[PackLevel]) -> Vec<usize> {
    // A level that is played by itself has no other to follow.
    if levels.len() == 1 {
        return vec![0];
    }
    let mut waiting = levels.iter().positions(|level| level.after.is_empty()).rev().collect_vec();
    let mut route = Vec::new();
    while let Some(index) = waiting.pop() {
        route.push(index);
        let follows = |level: &PackLevel| levels[index].has_key(&level.after);
        waiting.extend(levels.iter().positions(follows).rev().filter(|next| !route.contains(next)));
    }
    route
}
