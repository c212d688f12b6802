//! A level as the editor holds it. Unlike a level that is played, it need not make sense yet.

use itertools::Itertools;

use crate::{
    features::levels::{About, Fault, Level, LevelFile, OPTIONS},
    game::{Piece, Position, Size},
    notation::{HoleMarks, Setup, key_and_value, plain},
    rules::{Origin, Rule, Rulebook, Variant},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    /// The level. A rule that has no marks yet is left out of its rules.
    pub level: Level,
    /// The header's lines and the comments, as the author wrote them.
    lines: Vec<String>,
    /// A path that the author has drawn, to have a puzzle made around it.
    pub path: Vec<Position>,
}

/// The comment in which an autosaved draft keeps its path.
const PATH_COMMENT: &str = "# drawn path:";

impl Draft {
    pub fn blank() -> Self {
        Self::of(&Variant::new(Setup::new(Size::new(5, 5).unwrap_or_default())).into())
    }

    /// A copy of a level, with its title and lesson but not its place in a pack.
    pub fn of(level: &Level) -> Self {
        let About { title, lesson, .. } = level.about.clone();
        let lines = [("title", &title), ("lesson", &lesson)]
            .into_iter()
            .filter(|(_, value)| !value.is_empty());
        let lines = lines.map(|(key, value)| format!("{key} {value}")).collect();
        let variant = Variant { origin: Origin::Options, ..level.variant.clone() };
        let level = Level { variant, about: About { title, lesson, ..About::default() } };
        Self { level, lines, path: Vec::new() }
    }

    /// Reads a level file or a board file. `options` name further rules.
    pub fn read(bytes: &[u8], options: &[String], rulebook: &Rulebook) -> Result<Self, Fault> {
        let LevelFile { mut level, written, .. } =
            LevelFile::read_with(bytes, rulebook, &HoleMarks::default(), options)?;
        level.variant.check_for_play()?;
        for rule in rulebook.find_options(options)? {
            if !level.variant.has_rule(rule.name()) {
                level.variant = level.variant.with_rule(rule);
            }
        }
        level.variant.rules.retain(|rule| !matches!(rule.value(), Some("" | Rule::NO_ITEMS)));

        let (drawn, lines): (Vec<_>, _) =
            written.into_iter().partition(|line| line.starts_with(PATH_COMMENT));
        let path = drawn.iter().flat_map(|line| line.split(' '));
        let path =
            path.filter_map(|name| level.variant.setup.size.parse_square(name).ok()).collect();
        Ok(Self { level, lines, path })
    }

    pub fn setup(&self) -> &Setup {
        &self.level.variant.setup
    }

    /// The variant that would be played. An installed rule that has no marks yet is left empty, and
    /// does not place any itself.
    pub fn variant(&self, rulebook: &Rulebook) -> Variant {
        let own = self.level.variant.rules.iter().cloned();
        let mut variant = own.fold(rulebook.variant(self.setup().clone()), Variant::with_rule);
        variant.rules.retain(|rule| !rule.is_unplaced() || !rule.is_puzzle());
        for rule in variant.rules.iter_mut().filter(|rule| rule.is_unplaced()) {
            *rule = rule.without_items();
        }
        variant
    }

    /// The draft, unless its file would not open again.
    pub fn checked(self, rulebook: &Rulebook) -> Result<Self, String> {
        self.variant(rulebook).undrawn_file(rulebook).map(|_| self)
    }

    /// The text of the draft's level file. The author's header lines keep their wording and order,
    /// unless they no longer match the level.
    pub fn text(&self, rulebook: &Rulebook) -> String {
        let file = self.variant(rulebook).level_file_for(rulebook);
        let (header, picture) = file.split_once("\n\n").unwrap_or_default();
        let mut options = header.lines().map(String::from).collect_vec();
        let mut lines = vec![options.remove(0)];
        for line in &self.lines {
            if let Some(same) = options.iter().position(|option| *option == line.replace('"', "")) {
                options.remove(same);
            } else if is_option(key_and_value(&plain(line)).0) {
                continue;
            }
            lines.push(line.clone());
        }
        format!("{}\n\n{picture}", lines.into_iter().chain(options).join("\n"))
    }

    /// The level file with the drawn path as a comment. The path gives the solution away.
    pub fn text_with_path(&self, rulebook: &Rulebook) -> String {
        let mut draft = self.clone();
        let names = self.path.iter().map(|&square| self.setup().size.name(square)).join(" ");
        draft.lines.extend((!names.is_empty()).then(|| format!("{PATH_COMMENT} {names}")));
        draft.text(rulebook)
    }

    /// What the header's lines that begin with `key` say.
    pub fn value_of(&self, key: &str) -> String {
        let lines = self.lines.iter().map(|line| key_and_value(line));
        lines.filter(|(own, _)| *own == key).map(|(_, value)| value).join(" ")
    }

    /// The draft with `line` in its header, in place of any line on the same subject. A key with no
    /// value removes its line, or toggles a flag such as `warn`.
    pub fn with_line(&self, line: &str, rulebook: &Rulebook) -> Result<Self, String> {
        let line = line.trim();
        let (key, value) = key_and_value(line);
        if key == "size" {
            return self.resized(value.parse()?);
        }
        let text = self.text_with_path(rulebook);
        let (header, picture) = text.split_once("\n\n").unwrap_or_default();
        let mut lines = header.lines().collect_vec();
        let subject = |line: &str| key_and_value(line).0.replace("open", "closed");
        let is_replaced =
            |old: &&str| !["rule", "#"].contains(&key) && subject(old) == subject(line);
        let place = lines.iter().position(is_replaced).unwrap_or(lines.len());
        let is_flag = ["closed", "open", "warn"].contains(&key) && !lines.contains(&line);
        lines.retain(|old| !is_replaced(old));
        if !value.is_empty() || is_flag || (place == header.lines().count() && !is_known(key)) {
            lines.insert(place, line);
        }
        // Drops the fault's line number, which means nothing to an author who typed one line.
        Self::read(format!("{}\n\n{picture}", lines.join("\n")).as_bytes(), &[], rulebook)
            .map_err(|fault| fault.cause)
    }

    /// The draft on another board. The top left corner stays, and what falls off the board goes.
    pub fn resized(&self, size: Size) -> Result<Self, String> {
        Variant::new(Setup::new(size)).check_for_play()?;
        let old = self.setup().size;
        let mut draft = self.clone();
        for square in old.positions().filter(|&square| !size.contains(square)) {
            draft.erase(square);
        }
        // Squares are named from the bottom row, so each value is written anew.
        for rule in draft.level.variant.rules.iter_mut().filter(|rule| rule.is_placed()) {
            *rule = rule.with_items(&rule.items(old), size);
        }
        draft.level.variant.setup.size = size;
        Ok(draft)
    }

    /// Erases everything on `square`. Marks on its edges are erased only if it has nothing else.
    pub fn erase_top(&mut self, square: Position) {
        let before = self.clone();
        self.erase_under(square, |rule| !rule.shape().is_edge);
        if *self == before {
            self.erase(square);
        }
    }

    pub fn erase(&mut self, square: Position) {
        self.erase_under(square, |_| true);
    }

    /// Erases the hole, clue, start or end on `square`, the drawn path from there on, and the
    /// square's items of each rule for which `is_wanted` holds.
    fn erase_under(&mut self, square: Position, is_wanted: impl Fn(&Rule) -> bool) {
        let variant = &mut self.level.variant;
        let Setup { holes, clues, start, end, .. } = &mut variant.setup;
        holes.remove(&square);
        clues.remove(&square);
        start.take_if(|start| *start == square);
        end.take_if(|end| *end == square);
        self.path.truncate(self.path.iter().take_while(|&&step| step != square).count());
        for rule in variant.rules.clone().into_iter().filter(is_wanted) {
            let mut items = variant.items_of(&rule);
            if items.extract_if(.., |item| item.squares.contains(&square)).count() > 0 {
                *variant = variant.with_items(&rule, &items);
            }
        }
    }

    pub fn dig_hole(&mut self, square: Position) {
        self.erase(square);
        self.level.variant.setup.holes.insert(square);
    }

    pub fn take_next_piece(&mut self) {
        let pieces = [Piece::KNIGHT, Piece::WAZIR, Piece::KING];
        let piece = &mut self.level.variant.setup.piece;
        *piece = pieces.iter().skip_while(|&own| own != piece).nth(1).copied().unwrap_or_default();
    }
}

/// Whether a header line with this key is written from the draft's variant, not kept as typed.
fn is_option(key: &str) -> bool {
    key == "size" || OPTIONS.contains(&key)
}

fn is_known(key: &str) -> bool {
    is_option(key) || ["title", "lesson", "chapter", "key", "after", "method"].contains(&key)
}
