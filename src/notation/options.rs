//! The board options, the rules and the notes as text: single words, and the lines of saves and
//! level files.

use std::{error::Error, str::FromStr};

use itertools::Itertools;
use serde_json::Value;

use super::{Setup, Target, Wrap, parse_squares, printable_json, quote, squares::is_digits};
use crate::{
    engines::Symmetry,
    game::{Closure, Note, Piece, Position, SetupError, Size},
};

/// Reads a number. One too large to hold is as good as the largest: both are past every limit.
fn saturating(text: &str) -> Option<u16> {
    is_digits(text.trim()).then(|| text.trim().parse().unwrap_or(u16::MAX))
}

/// Reads `N` or `ROWSxCOLS`.
impl FromStr for Size {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = saturating(rows).zip(saturating(cols));
        let (rows, cols) =
            sides.ok_or_else(|| SetupError::new("a size is N or ROWSxCOLS, like 8 or 5x6"))?;
        Self::new(rows, cols)
    }
}

/// Reads a piece's name, or its legs as `A,B` or `A,B+C,D`.
impl FromStr for Piece {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let legs = |leap: &str| {
            leap.split_once(',').and_then(|(one, other)| saturating(one).zip(saturating(other)))
        };
        if let Some(leaps) = text.split('+').map(legs).collect::<Option<Vec<_>>>() {
            return Self::with_leaps(&leaps);
        }
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        named.map(|&(_, piece)| piece).ok_or_else(|| {
            let known = Self::NAMED.map(|(name, _)| name).join(", ");
            SetupError::new(format!(
                "unknown piece {}; the known pieces are {known}, or any legs A,B or A,B+C,D",
                quote(text)
            ))
        })
    }
}

/// Reads a note as it is typed and saved: `set c3 17`, `link c3 e4`, `ban c3 e4` or `erase c3`.
/// `text` is what follows the first `word`.
pub(crate) fn parse_note(word: &str, text: &str, size: Size) -> Option<Note> {
    if word == "set" {
        let (square, step) = text.trim().rsplit_once([' ', '\t', '='])?;
        return Some(Note::Set(
            size.parse_square(square.trim_end_matches([' ', '='])).ok()?,
            step.parse().ok()?,
        ));
    }
    match (word, &parse_squares(text, size).ok()?[..]) {
        ("link", &[one, other]) => Some(Note::Link(one, other)),
        ("ban", &[one, other]) => Some(Note::Ban(one, other)),
        ("erase", &[square]) => Some(Note::Erase(square)),
        _ => None,
    }
}

pub(crate) fn write_note(note: Note, size: Size) -> String {
    match note {
        Note::Set(square, step) => format!("set {} {step}", size.name(square)),
        Note::Link(one, other) => format!("link {} {}", size.name(one), size.name(other)),
        Note::Ban(one, other) => format!("ban {} {}", size.name(one), size.name(other)),
        Note::Erase(square) => format!("erase {}", size.name(square)),
    }
}

/// A rule's name, and its value.
pub(crate) type NamedRule = (String, Option<String>);

pub(crate) fn unknown(text: &str) -> String {
    format!("{} is not understood", quote(text))
}

pub(crate) fn newer_format(found: u32, known: u32) -> String {
    format!("it is from a newer release: its format is {found}, and this one reads {known}")
}

/// Splits a line into its first word and the rest.
pub(crate) fn key_and_value(line: &str) -> (&str, &str) {
    let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (key, value.trim())
}

/// Reads the line of one option or rule.
pub(crate) fn read_option(
    setup: &mut Setup,
    rules: &mut Vec<NamedRule>,
    key: &str,
    value: &str,
) -> Result<(), Box<dyn Error>> {
    let size = setup.size;
    match key {
        "size" => setup.size = value.parse()?,
        "piece" => setup.piece = value.parse()?,
        "holes" => setup.holes.extend(parse_squares(value, size)?),
        "clues" => {
            for clue in value.split_whitespace() {
                let (square, step) = clue.split_once('=').ok_or_else(|| unknown(clue))?;
                setup.clues.insert(size.parse_square(square)?, step.parse()?);
            }
        }
        "wrap" => setup.wrap = Some(Wrap::from_word(value).ok_or_else(|| unknown(value))?),
        "symmetry" => {
            setup.symmetry = Some(Symmetry::from_word(value).ok_or_else(|| unknown(value))?)
        }
        "start" => setup.start = Some(size.parse_square(value)?),
        "end" => setup.end = Some(size.parse_square(value)?),
        "closed" | "open" if value.is_empty() => setup.closure = Some(Closure::of(key == "closed")),
        "rule" => rules.push(read_rule(value)?),
        _ if Target::KEYS.contains(&key) => setup.target = Some(Target::read(key, value)?),
        _ => return Err(unknown(key).into()),
    }
    Ok(())
}

/// Reads one or two JSON strings or, as a person would type it, what `--rule` takes.
pub(crate) fn read_rule(text: &str) -> Result<NamedRule, Box<dyn Error>> {
    let words: Vec<String> = if text.starts_with('"') {
        serde_json::Deserializer::from_str(text).into_iter().try_collect()?
    } else {
        let words = text.splitn(2, ['=', ' ']);
        words.map(|word| word.trim_start_matches(['=', ' ']).into()).collect()
    };
    match &words[..] {
        [name] | [name, _] => Ok((name.clone(), words.get(1).cloned())),
        _ => Err(unknown(text).into()),
    }
}

/// Writes a line for each rule, and for each option but the size, the piece and the target.
pub(crate) fn option_lines(setup: &Setup, rules: &[NamedRule]) -> String {
    let Setup { size, piece: _, holes, clues, wrap, start, end, closure, symmetry, target: _ } =
        setup;
    let name = |square: &Position| size.name(*square);
    let clues = clues.iter().map(|(square, step)| format!("{}={step}", name(square))).join(" ");
    let options = [
        ("holes", holes.iter().map(name).join(" ")),
        ("clues", clues),
        ("wrap", wrap.map_or("", Wrap::word).into()),
        ("symmetry", symmetry.map_or("", Symmetry::word).into()),
        ("start", start.iter().map(name).collect()),
        ("end", end.iter().map(name).collect()),
    ];
    let mut text = String::new();
    for (key, value) in options {
        if !value.is_empty() {
            text += &format!("{key} {value}\n");
        }
    }
    if let Some(closure) = closure {
        text += &format!("{}\n", closure.word());
    }
    for (name, value) in rules {
        let strings = [name].into_iter().chain(value).cloned().map(Value::String).join(" ");
        text += &format!("rule {}\n", printable_json(&strings));
    }
    text
}
