//! A level's file: a header, an empty line, and a board file. docs/journey.md describes it.

use std::error::Error;

use super::Stage;
use crate::{
    board::Occasion,
    notation::{BoardFile, HoleMarks, Save},
    rules::Rulebook,
};

pub(super) fn read(number: usize, text: &'static str) -> Result<Stage, Box<dyn Error>> {
    let header = text.lines().take_while(|line| !line.is_empty());
    let board = text.lines().skip(header.clone().count()).collect::<Vec<_>>().join("\n");
    let mut options =
        Save { setup: BoardFile::read(board.as_bytes(), &HoleMarks::default())?.setup, ..Save::default() };
    let mut stage = Stage { number, ..Stage::default() };
    for line in header {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("key", key) => stage.key = key,
            ("chapter", chapter) => stage.chapter = chapter,
            ("title", title) => stage.title = title,
            ("lesson", lesson) => stage.lesson = lesson,
            ("method", method) => stage.method = method,
            ("warn", "") => stage.warns = true,
            ("reach", moves) => stage.reach = Some(moves.parse()?),
            (option, value) => options.read(option, value)?,
        }
    }
    if [stage.key, stage.chapter, stage.title, stage.lesson, stage.method].contains(&"") {
        return Err("it needs a key, a chapter, a title, a lesson and a method".into());
    }
    let rulebook = Rulebook::new();
    stage.variant = rulebook.variant(options.setup);
    for (name, value) in &options.rules {
        stage.variant = stage.variant.with_rule(rulebook.find(name, value.as_deref())?);
    }
    stage.variant.occasion = Some(Occasion::Journey(stage.key.into()));
    Ok(stage)
}
