//! Writes a variant as a level file. Rules are drawn in the picture where they can be read back.

use itertools::Itertools;

use super::file::{FIRST_WORDS, LevelFile, VERSION};
use crate::{
    game::Piece,
    notation::{BoardMarks, NamedRule, Setup, Target, option_lines, write_board_file},
    rules::{Origin, Rule, Rulebook, Variant},
};

impl Variant {
    /// The variant as a level file. A rule is drawn in the picture if it reads back from there, and
    /// is otherwise a line of the header.
    pub fn level_file(&self) -> String {
        let foreign = self.rules.iter().filter(|rule| rule.is_foreign).cloned().collect_vec();
        self.level_file_for(&Rulebook::with(&foreign))
    }

    /// The level file for a program with this `rulebook`, whose other rules may claim the same
    /// marks.
    pub(crate) fn level_file_for(&self, rulebook: &Rulebook) -> String {
        let reads_back = |text: &String| {
            let file = LevelFile::read(text.as_bytes(), rulebook);
            file.is_ok_and(|file| {
                file.level.variant.without_target().has_same_board(&self.without_target())
            })
        };
        let drawable = self.rules.iter().filter(|rule| rule.can_be_drawn()).collect_vec();
        let choices = (drawable.len().saturating_sub(2)..=drawable.len()).rev();
        let choices = choices.flat_map(|count| drawable.iter().copied().combinations(count));
        let mut texts = choices.filter_map(|drawn| self.drawing(&drawn));
        texts
            .find(reads_back)
            .unwrap_or_else(|| self.undrawn_file(rulebook).unwrap_or_else(|_| self.undrawn(true)))
    }

    /// A level file with no rule's marks in its picture, or why none would read back. It builds no
    /// board, so it is quick, and serves a level that is not finished too.
    pub(crate) fn undrawn_file(&self, rulebook: &Rulebook) -> Result<String, String> {
        let read =
            |text: &str| LevelFile::read(text.as_bytes(), rulebook).map_err(|fault| fault.cause);
        let text = self.undrawn(true);
        if read(&text).is_ok_and(|file| file.level.variant.setup == self.setup) {
            return Ok(text);
        }
        // Lists the clues in the header instead, because a rule read the drawn ones as its own
        // marks.
        let text = self.undrawn(false);
        read(&text).map(|_| text)
    }

    fn undrawn(&self, draws_clues: bool) -> String {
        let mut listed = Setup { holes: Default::default(), ..self.setup.clone() };
        let mut drawn = Setup { holes: self.setup.holes.clone(), ..Setup::new(self.setup.size) };
        if draws_clues {
            drawn.clues = std::mem::take(&mut listed.clues);
        }
        self.header(&listed, &[]) + &write_board_file(&drawn, &BoardMarks::default(), true)
    }

    /// A level file whose picture has the start, the end, and the marks of the `drawn` rules.
    fn drawing(&self, drawn: &[&Rule]) -> Option<String> {
        let rules = drawn.iter().map(|&rule| rule.clone()).collect();
        let marked = Self { rules, origin: Origin::Save, ..self.without_target() }.build().ok()?;
        let unpictured = Setup {
            start: None,
            end: None,
            holes: Default::default(),
            clues: Default::default(),
            ..self.setup.clone()
        };
        let is_ascii = !drawn.iter().any(|rule| rule.is_puzzle());
        let picture = write_board_file(&self.setup, &BoardMarks::of(marked.world()), is_ascii);
        Some(self.header(&unpictured, drawn) + &picture)
    }

    /// The first line, a header with the options of `setup`, and the empty line that ends them. The size
    /// and the marks of the `drawn` rules are left to the picture.
    fn header(&self, setup: &Setup, drawn: &[&Rule]) -> String {
        let mut text = format!("{FIRST_WORDS} {VERSION}\n");
        text.extend(setup.target.map(|target| format!("{target}\n")));
        match Piece::NAMED.iter().find(|(_, piece)| *piece == setup.piece) {
            Some((_, Piece::KNIGHT)) => {}
            Some((name, _)) => text += &format!("piece {name}\n"),
            None => text += &format!("piece {}\n", setup.piece.option()),
        }
        text += &option_lines(setup, &[]);

        for rule in &self.rules {
            let is_drawn = drawn.contains(&rule);
            let is_implied = (is_drawn && !rule.is_puzzle() && !rule.is_foreign)
                || (rule.is_length_goal() && matches!(setup.target, Some(Target::Reach(_))));
            let line: NamedRule =
                (rule.name().into(), rule.value().filter(|_| !is_drawn).map(String::from));
            match line {
                _ if is_implied => {}
                (name, None) if name.chars().all(|c| c.is_alphanumeric() || c == '-') => {
                    text += &format!("rule {name}\n")
                }
                line => text += &option_lines(&Setup::default(), &[line]),
            }
        }
        text + "\n"
    }
}
