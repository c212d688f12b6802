//! A level's file: a header, an empty line, and a board file. docs/journey.md describes it.

use std::error::Error;

use super::level::JourneyLevel;
use crate::{
    notation::{BoardFile, HoleMarks, Save},
    rules::Rulebook,
};

pub(super) fn read(number: usize, text: &'static str) -> Result<JourneyLevel, Box<dyn Error>> {
    let header = text.lines().take_while(|line| !line.is_empty());
    let board = text.lines().skip(header.clone().count()).collect::<Vec<_>>().join("\n");
    let mut options =
        Save { setup: BoardFile::read(board.as_bytes(), &HoleMarks::default())?.setup, ..Save::default() };
    let mut level = JourneyLevel { number, ..JourneyLevel::default() };
    for line in header {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("key", key) => level.key = key,
            ("chapter", chapter) => level.chapter = chapter,
            ("title", title) => level.title = title,
            ("lesson", lesson) => level.lesson = lesson,
            ("method", method) => level.method = method,
            ("warn", "") => level.warns = true,
            ("reach", moves) => level.reach = Some(moves.parse()?),
            (option, value) => options.read(option, value)?,
        }
    }
    if [level.key, level.chapter, level.title, level.lesson, level.method].contains(&"") {
        return Err("it needs a key, a chapter, a title, a lesson and a method".into());
    }
    let rulebook = Rulebook::new();
    level.variant = rulebook.variant(options.setup);
    for (name, value) in &options.rules {
        level.variant = level.variant.with_rule(rulebook.find(name, value.as_deref())?);
    }
    Ok(level)
}
