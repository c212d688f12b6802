//! The saved game: its options and its history, as short text. docs/formats.md describes it.

use std::{
    fmt::{self, Display},
    num::NonZeroU32,
};

use itertools::Itertools;

use crate::{
    features::levels::{About, LevelOrDaily},
    game::{Note, Position},
    notation::{
        Daily, NamedRule, Setup, key_and_value, newer_format, option_lines, parse_note,
        parse_squares, printable, printable_json, read_option, unknown, write_note,
    },
    rules::Sight,
};

const HEADER: &str = "knights-tour save ";
/// The latest format. Each only adds lines to the last, so one reader serves all.
const VERSION: u32 = 5;
/// The last line, by which a file that was cut short is told from a shorter game.
const FOOTER: &str = "end of save";
const USED: [&str; 4] = ["seconds", "hints", "undos", "solutions"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Save {
    /// Whether it was read from format 1.
    pub is_first_format: bool,
    pub setup: Setup,
    pub rules: Vec<NamedRule>,
    /// The game's changes, oldest first, the undone ones included. A fixed start is not among them.
    pub changes: Vec<Change>,
    /// How many of the last changes are undone.
    pub undone: usize,
    /// How many of the changes lead to the position that the player has marked.
    pub checkpoint: Option<usize>,
    pub is_paused: bool,
    /// The game's sight, or `None` if the game has not begun.
    pub sight: Option<Sight>,
    /// The words of the rules' actions, each with the number of changes before it.
    pub actions: Vec<(usize, String)>,
    /// The seconds, hints, undos and solutions that the player has used.
    pub used: [u64; 4],
    pub level_or_daily: Option<LevelOrDaily>,
    /// For a level that is not a stock one: its number and its words. Only then is the target written.
    pub level: Option<(usize, About)>,
    /// The number by which the record knows the game.
    pub game: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Move(Position),
    /// The first `kept` steps stay and `added` follows them: a restart, a rewind or a solution.
    Replace {
        kept: usize,
        added: Vec<Position>,
    },
    /// A restart that clears notes.
    Restart,
    Note(Note),
}

impl Save {
    pub fn is_save(text: &str) -> bool {
        text.trim_start().starts_with(HEADER)
    }

    /// Forgets the last replacement that is in effect, and all that follows it.
    pub fn drop_last_replacement(&mut self) {
        let applied = &self.changes[..self.changes.len() - self.undone];
        if let Some(last) =
            applied.iter().rposition(|change| matches!(change, Change::Replace { .. }))
        {
            self.changes.truncate(last);
            self.undone = 0;
            self.checkpoint.take_if(|changes| *changes > last);
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let version = lines
            .next()
            .and_then(|(_, line)| line.strip_prefix(HEADER)?.trim().parse::<u32>().ok());
        match version {
            Some(1..=VERSION) => {}
            Some(newer @ 1..) => return Err(newer_format(newer, VERSION)),
            _ => return Err("it is not a saved game".into()),
        }
        let mut save = Self { is_first_format: version == Some(1), ..Self::default() };
        for (index, (number, line)) in lines.by_ref().enumerate() {
            if line == FOOTER {
                return lines.next().map_or(Ok(save), |(number, _)| {
                    Err(format!("it is damaged: line {number} follows its end"))
                });
            }
            let (key, value) = key_and_value(line);
            // Squares are named from the bottom row, so they mean nothing without the size.
            let read = if (key == "size") == (index == 0) {
                save.read(key, value)
            } else {
                Err("the size must come first".into())
            };
            read.map_err(|fault| format!("it is damaged: line {number}: {fault}"))?;
        }
        Err("it is damaged: its last line is missing".into())
    }

    /// Reads one line between the header and the footer.
    fn read(&mut self, key: &str, value: &str) -> Result<(), Box<dyn std::error::Error>> {
        let size = self.setup.size;
        match key {
            "journey" => {
                self.level_or_daily =
                    Some(LevelOrDaily::Journey { key: printable(value), pack: None })
            }
            "pack" if let Some(LevelOrDaily::Journey { pack, .. }) = &mut self.level_or_daily => {
                *pack = Some(serde_json::from_str(value)?)
            }
            "level" => {
                self.level = Some((value.parse::<NonZeroU32>()?.get() as usize, About::default()))
            }
            "title" | "lesson" | "warn" if let Some((_, level)) = &mut self.level => {
                let words = || serde_json::from_str(value).map(|words: String| printable(&words));
                match key {
                    "title" => level.title = words()?,
                    "lesson" => level.lesson = words()?,
                    _ => level.warns = true,
                }
            }
            "daily" => self.level_or_daily = Some(LevelOrDaily::Daily(Daily::Full(value.parse()?))),
            "quick" => {
                self.level_or_daily = Some(LevelOrDaily::Daily(Daily::Quick(value.parse()?)))
            }
            "game" => self.game = Some(value.parse()?),
            "moves" => {
                self.changes.extend(parse_squares(value, size)?.into_iter().map(Change::Move))
            }
            "restart" if value.is_empty() => self.changes.push(Change::Restart),
            "note" => {
                let (word, text) = key_and_value(value);
                let note = parse_note(word, text, size).ok_or_else(|| unknown(value))?;
                self.changes.push(Change::Note(note));
            }
            "keep" => {
                let (kept, added) = key_and_value(value);
                self.changes.push(Change::Replace {
                    kept: kept.parse()?,
                    added: parse_squares(added, size)?,
                });
            }
            _ if let Some(index) = USED.iter().position(|&word| word == key) => {
                self.used[index] = value.parse::<u32>()?.into()
            }
            "action" => {
                let (before, word) = key_and_value(value);
                self.actions.push((before.parse()?, serde_json::from_str(word)?));
            }
            "checkpoint" => self.checkpoint = Some(value.parse()?),
            "paused" if value.is_empty() => self.is_paused = true,
            "sight" => {
                self.sight = Some(Sight::from_word(value).ok_or("a sight is lit, unlit or blind")?)
            }
            "undone" => self.undone = value.parse()?,
            _ => read_option(&mut self.setup, &mut self.rules, key, value)?,
        }
        Ok(())
    }
}

impl Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = &self.setup.size;
        let name = |square: &Position| format!(" {}", size.name(*square));
        // Writes the oldest format that can hold the save, so that older releases read what they
        // can.
        let is_new = matches!(
            self.level_or_daily,
            Some(
                LevelOrDaily::Journey { pack: Some(_), .. } | LevelOrDaily::Daily(Daily::Quick(_))
            )
        );
        let version = match self.level {
            _ if !self.actions.is_empty()
                || self.sight.is_some_and(|sight| sight != Sight::Lit) =>
            {
                5
            }
            Some(_) => 4,
            None if self.checkpoint.is_some() || self.is_paused => 4,
            None if self.game.is_some() || is_new => 3,
            None => 2,
        };
        let json = |text: &str| printable_json(&serde_json::Value::from(text).to_string());
        writeln!(f, "{HEADER}{version}\nsize {size}\npiece {}", self.setup.piece.option())?;
        f.write_str(&option_lines(&self.setup, &self.rules))?;
        match &self.level_or_daily {
            Some(LevelOrDaily::Journey { key, pack }) => {
                writeln!(f, "journey {key}")?;
                if let Some(pack) = pack {
                    writeln!(f, "pack {}", json(pack))?;
                }
            }
            Some(LevelOrDaily::Daily(Daily::Full(day))) => writeln!(f, "daily {day}")?,
            Some(LevelOrDaily::Daily(Daily::Quick(day))) => writeln!(f, "quick {day}")?,
            None => {}
        }
        if let Some((number, level)) = &self.level {
            writeln!(f, "level {number}\ntitle {}", json(&level.title))?;
            let lines = [
                (!level.lesson.is_empty()).then(|| format!("lesson {}", json(&level.lesson))),
                level.warns.then(|| "warn".into()),
                self.setup.target.map(|target| target.to_string()),
            ];
            for line in lines.into_iter().flatten() {
                writeln!(f, "{line}")?;
            }
        }
        if let Some(game) = self.game {
            writeln!(f, "game {game}")?;
        }
        let mut changes = self.changes.iter().peekable();
        while let Some(change) = changes.next() {
            match change {
                Change::Move(square) => {
                    write!(f, "moves{}", name(square))?;
                    while let Some(Change::Move(square)) = changes.peek() {
                        f.write_str(&name(square))?;
                        changes.next();
                    }
                    writeln!(f)?;
                }
                Change::Restart => writeln!(f, "restart")?,
                Change::Note(note) => writeln!(f, "note {}", write_note(*note, *size))?,
                Change::Replace { kept, added } => {
                    writeln!(f, "keep {kept}{}", added.iter().map(name).join(""))?
                }
            }
        }
        for (before, word) in &self.actions {
            writeln!(f, "action {before} {}", json(word))?;
        }
        if self.undone > 0 {
            writeln!(f, "undone {}", self.undone)?;
        }
        if let Some(changes) = self.checkpoint {
            writeln!(f, "checkpoint {changes}")?;
        }
        if self.is_paused {
            writeln!(f, "paused")?;
        }
        if let Some(sight) = self.sight.filter(|&sight| sight != Sight::Lit) {
            writeln!(f, "sight {}", sight.word())?;
        }
        for (word, amount) in USED.into_iter().zip(self.used).filter(|&(_, amount)| amount > 0) {
            writeln!(f, "{word} {}", amount.min(u32::MAX.into()))?;
        }
        writeln!(f, "{FOOTER}")
    }
}
