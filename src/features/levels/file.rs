//! The level file: a first line, a header, an empty line, and a board file. docs/levels.md
//! describes it.

use std::{error::Error, fmt};

use itertools::Itertools;

use super::{About, Level};
use crate::{
    game::SetupError,
    notation::{
        BoardFile, EMPTY_CELLS, HoleMarks, NamedRule, Setup, Target, decode, key_and_value,
        newer_format, plain, quote, read_option, read_rule, unix_line_ends,
    },
    rules::{Rulebook, Variant, level_of_signpost_id},
};

pub(super) const FIRST_WORDS: &str = "knights-tour level";
/// The latest format. Format 2 adds comments, and marks and walls in the picture. One reader serves
/// both formats.
pub(super) const VERSION: u32 = 2;
/// The first words of the header's lines that change the game.
pub(crate) const OPTIONS: [&str; 12] = [
    "rule", "piece", "start", "end", "closed", "open", "wrap", "symmetry", "holes", "clues",
    "reach", "par",
];

/// A level, with what is known of the file that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct LevelFile {
    pub level: Level,
    /// The picture. Its setup has the header's options too.
    pub board: BoardFile,
    /// The rules that the file names or draws.
    pub rules: Vec<NamedRule>,
    /// The header's lines, with their numbers.
    lines: Vec<(usize, String)>,
    /// The header and the comments, as they are written.
    pub written: Vec<String>,
}

/// Why a file is no level.
#[derive(Debug)]
pub(crate) struct Fault {
    line: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl LevelFile {
    pub fn is_level(bytes: &[u8]) -> bool {
        plain(&decode(bytes)).trim_start().starts_with(FIRST_WORDS)
    }

    /// Reads a level file, or a board file as a level with no header.
    pub fn read(bytes: &[u8], rulebook: &Rulebook) -> Result<Self, Fault> {
        Self::read_with(bytes, rulebook, &HoleMarks::default(), &[])
    }

    /// Reads as `read` does, with `holes` as the marks for holes. `options` name further rules that
    /// may have marks in the picture.
    pub fn read_with(
        bytes: &[u8],
        rulebook: &Rulebook,
        holes: &HoleMarks,
        options: &[String],
    ) -> Result<Self, Fault> {
        let text = unix_line_ends(&decode(bytes));
        if let Some(level) = level_of_signpost_id(&plain(&text)) {
            return Self::read_with(level?.as_bytes(), rulebook, holes, options);
        }
        let (header, picture) =
            if Self::is_level(bytes) { split(&text)? } else { (no_header(&text)?, String::new()) };

        // Reads the rules' names first, since they decide what the picture's marks mean. The
        // picture comes next, since the other lines' squares depend on its size.
        let in_header = header.iter().filter_map(|(_, line)| rule_name(&plain(line))).collect_vec();
        let in_options = options.iter().filter_map(|option| option.split('=').next());
        let named = in_options.chain(in_header.iter().map(String::as_str)).collect_vec();
        let picture = if picture.is_empty() { bytes } else { picture.as_bytes() };
        let board = BoardFile::read(picture, holes, &|picture| {
            rulebook.claim_marks(picture, &named, holes.0.is_none())
        })?;

        let rules = board.rules.clone();
        let mut file =
            Self { level: Level::default(), board, rules, lines: Vec::new(), written: Vec::new() };
        for (number, line) in header {
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            file.written.push(line.into());
            if !line.starts_with('#') {
                file.read_line(line, rulebook).map_err(|fault| Fault::at(number, fault))?;
                file.lines.push((number, plain(line)));
            }
        }
        // A line that only names a drawn rule adds nothing to its marks.
        let is_drawn = |name: &String| file.board.rules.iter().any(|(drawn, _)| drawn == name);
        file.rules.retain(|(name, value)| value.is_some() || !is_drawn(name));
        file.level.variant = rulebook.variant_with(file.board.setup.clone(), &file.rules)?;

        if let Setup { target: Some(Target::Reach(_)), end, closure, symmetry, .. } =
            file.board.setup
        {
            if (end, closure, symmetry) != (None, None, None) {
                let cause = "reach is won by a path's length alone, so it does not go with end, closed, open or symmetry";
                return Err(Fault::at(file.line_of_key("reach"), cause));
            }
            file.level.variant = file.level.variant.with_rule_of_reach();
        }
        Ok(file)
    }

    /// The last line of the header that begins with `key`, or else the file's first.
    pub fn line_of_key(&self, key: &str) -> usize {
        self.lines.iter().rfind(|(_, line)| line.starts_with(key)).map_or(1, |&(number, _)| number)
    }

    /// Adds the line that is to blame, if one is, to an `error` in building the level. That is the line
    /// of the square at fault, or else one without which the error would not be the same.
    pub fn blame(&self, error: SetupError) -> Fault {
        let variant = &self.level.variant;
        let names_square = |line: &str| match key_and_value(line) {
            ("start" | "end", name) => error
                .square()
                .is_some_and(|square| variant.setup.size.parse_square(name).ok() == Some(square)),
            _ => false,
        };
        let has_error = |variant: &Variant| variant.build().is_err_and(|own| own == error);
        let is_needed = |line: &str| match rule_name(line) {
            Some(name) => variant
                .rules
                .iter()
                .any(|rule| rule.name() == name && !has_error(&variant.without(rule))),
            None => {
                Target::KEYS.contains(&key_and_value(line).0)
                    && !has_error(&variant.without_target())
            }
        };
        let first = |is_it: &dyn Fn(&str) -> bool| {
            self.lines.iter().find(|(_, line)| is_it(line)).map(|&(number, _)| number)
        };
        let line = first(&names_square)
            .or(self.board.line_of(&error))
            .or_else(|| first(&is_needed).filter(|_| has_error(variant)));
        Fault { line, cause: error.into() }
    }

    fn read_line(&mut self, line: &str, rulebook: &Rulebook) -> Result<(), Box<dyn Error>> {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            return Err("it has bytes that are not UTF-8: save the file as UTF-8".into());
        }
        // Takes the words before `plain` is applied, so that text for the player keeps its dashes
        // and spaces.
        let words = line.split_once(char::is_whitespace).map_or("", |(_, words)| words.trim());
        let line = plain(line);
        let (key, value) = key_and_value(&line);
        if let Some(about) = subject(&line)
            && let Some((number, old)) =
                self.lines.iter().rfind(|old| subject(&old.1) == Some(about))
            && *old != line
        {
            return Err(format!("line {number} says otherwise, so remove one of the two").into());
        }
        let header: &mut About = &mut self.level.about;
        let setup = &mut self.board.setup;
        match key {
            "key" => header.key = value.into(),
            "chapter" => header.chapter = words.into(),
            "title" => header.title = words.into(),
            "lesson" => header.lesson = format!("{} {words}", header.lesson).trim_start().into(),
            "after" => header.after = value.into(),
            "method" => header.method = value.into(),
            "warn" if value.is_empty() => header.warns = true,
            _ if Target::KEYS.contains(&key)
                && setup.target.is_some()
                && self.lines.iter().all(|old| old.1 != line) =>
            {
                return Err("a level has a reach or a par, not both".into());
            }
            "rule" => {
                let (name, value) = read_rule(value)?;
                rulebook.find(&name, value.as_deref())?;
                self.rules.push((name, value));
            }
            "size" if value.parse() != Ok(setup.size) => {
                return Err(format!("the board below is {}", setup.size).into());
            }
            "start" | "end"
                if let Some(drawn) = if key == "start" { setup.start } else { setup.end }
                    && setup.size.parse_square(value).ok() != Some(drawn) =>
            {
                return Err(
                    format!("the picture has the {key} on {}", setup.size.name(drawn)).into()
                );
            }
            _ => read_option(setup, &mut self.rules, key, value)?,
        }
        Ok(())
    }
}

/// Gives a board file's empty header, or fails if the file has an option line. A title may be
/// ignored, but an option would change the game.
fn no_header(text: &str) -> Result<Header<'_>, Fault> {
    for (number, line) in (1..).zip(plain(text).lines()) {
        if OPTIONS.contains(&key_and_value(line.trim()).0) {
            let line = quote(line.trim());
            let cause = format!(
                "{line} is a level's line, so the file must begin with the line \"{FIRST_WORDS} {VERSION}\""
            );
            return Err(Fault::at(number, cause));
        }
    }
    Ok(Vec::new())
}

/// A header's lines, with their numbers.
type Header<'a> = Vec<(usize, &'a str)>;

/// A level file's header, and its picture with each row on the line where it was.
fn split(text: &str) -> Result<(Header<'_>, String), Fault> {
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| is_blank(line));
    let (first, version) = lines.next().unwrap_or((1, ""));
    match plain(version).trim().strip_prefix(FIRST_WORDS).map(|version| version.trim().parse()) {
        Some(Ok(1..=VERSION)) => {}
        Some(Ok(newer @ 1..)) => {
            return Err(Fault::at(first, newer_format(newer, VERSION)));
        }
        _ => {
            return Err(Fault::at(
                first,
                format!("a level file begins with the line \"{FIRST_WORDS} {VERSION}\""),
            ));
        }
    }
    // The header is the first paragraph, and any later line that begins with a word.
    let mut header: Vec<_> = lines.by_ref().take_while(|(_, line)| !is_blank(line)).collect();
    let last = first + header.len();
    let mut picture = "\n".repeat(last + 1);
    let mut has_rows = false;
    for (number, line) in lines {
        if is_comment(line) || (!has_rows && begins_with_word(line)) {
            header.push((number, line));
            // Keeps the line count with a placeholder. Among the rows it is `+`, since an empty
            // line would be a row of holes.
            picture += if has_rows { "+\n" } else { "\n" };
        } else {
            has_rows |= !line.trim().is_empty();
            picture += &format!("{line}\n");
        }
    }
    if is_blank(&picture) {
        return Err(Fault::at(last, "an empty line and a board must follow the header"));
    }
    Ok((header, picture))
}

/// The name of the rule, if that is what the line gives.
fn rule_name(line: &str) -> Option<String> {
    Some(read_rule(line.trim().strip_prefix("rule")?.trim()).ok()?.0)
}

fn is_blank(line: &str) -> bool {
    plain(line).trim().is_empty()
}

/// Whether `text` is a word, which no cell of a picture is.
fn is_word(text: &str) -> bool {
    let letters = text.trim_matches(|c: char| c.is_ascii_punctuation() && c != '=');
    // A door, a key and an arrow may share a square, but a word has no capital after its first.
    letters.chars().all(char::is_alphabetic)
        && (letters.chars().skip(1).all(char::is_lowercase) || letters.len() > 3)
        && letters.chars().unique().count() > 2
        && !EMPTY_CELLS.contains(&letters)
}

fn begins_with_word(line: &str) -> bool {
    let line = plain(line);
    let first = line.split_whitespace().next().unwrap_or_default();
    // A three-letter word could be a cell's marks, so it counts only if the line has no empty cell.
    is_word(first) && (first.len() > 3 || !line.contains(" ."))
}

/// Whether the line is `#` and words, rather than a row that begins with a hole.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && line.split_whitespace().any(is_word)
}

/// The setting that a header line sets, or `None` for a key whose lines add up, such as `rule`.
fn subject(line: &str) -> Option<&str> {
    match key_and_value(line).0 {
        "lesson" | "method" | "rule" | "holes" | "clues" => None,
        "open" => Some("closed"),
        key => Some(key),
    }
}
