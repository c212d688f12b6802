//! The file in which a pack gives its title and says what it is. docs/levels.md describes it.

use crate::notation::{
    decode, key_and_value, newer_format, plain, printable, unix_line_ends, unknown,
};

const FIRST_WORDS: &str = "knights-tour pack";
const VERSION: u32 = 1;

/// A pack's title and description. A text that is not given is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct PackWords {
    pub title: String,
    pub about: String,
}

impl PackWords {
    pub fn is_pack_file(bytes: &[u8]) -> bool {
        plain(&decode(bytes)).trim_start().starts_with(FIRST_WORDS)
    }

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = unix_line_ends(&decode(bytes));
        let mut words = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            words.read_line(line).map_err(|fault| format!("line {number}: {fault}"))?;
        }
        Ok(words)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            return Err("it has bytes that are not UTF-8: save the file as UTF-8".into());
        }
        // Takes the words before `plain` is applied, so that text for the player keeps its dashes
        // and spaces.
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        let own = printable(line.split_once(char::is_whitespace).map_or("", |(_, own)| own.trim()));
        let line = plain(line);
        match (key_and_value(&line).0, line.strip_prefix(FIRST_WORDS)) {
            (_, Some(version)) => match version.trim().parse() {
                Ok(VERSION) => {}
                Ok(newer @ 1..) => return Err(newer_format(newer, VERSION)),
                _ => return Err(format!("the first line is \"{FIRST_WORDS} {VERSION}\"")),
            },
            ("title", _) if self.title.is_empty() => self.title = own,
            ("title", _) => return Err("the pack has a title already".into()),
            ("about", _) => self.about = format!("{} {own}", self.about).trim().into(),
            (key, _) if key.is_empty() || key.starts_with('#') => {}
            (key, _) => return Err(unknown(key) + "; a line begins with title or about"),
        }
        Ok(())
    }
}
