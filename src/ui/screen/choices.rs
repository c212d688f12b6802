//! The values of the menu's rows, and the game that they describe.

use serde::{Deserialize, Serialize};

use crate::{
    features::{
        host::Host,
        puzzles::{Difficulty, PuzzleSpec},
        status::NextGame,
    },
    game::{Closure, Piece, Size},
    notation::{Daily, Day, Setup, Wrap},
    rules::{Rule, Rulebook, Sight, Variant},
};

/// A tab of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Tour,
    Puzzle,
    Daily,
    Edit,
}

impl Kind {
    /// The tabs, less those whose games the program would refuse.
    pub fn all(host: &Host) -> Vec<Self> {
        use Kind::*;
        let mut all = vec![Tour, Puzzle, Daily, Edit];
        all.retain(|kind| match kind {
            Tour => host.has_bare_games(),
            Puzzle => host.has_puzzles(),
            Daily => host.has_dailies(),
            _ => true,
        });
        all
    }

    pub fn title(self) -> String {
        format!("{self:?}")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MenuRow {
    Tabs,
    Size,
    Piece,
    Edges,
    Goal,
    Rule,
    Sight,
    Level,
    PuzzleSize,
    PuzzlePiece,
    PuzzleRule,
    Day,
    Length,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Goal {
    #[serde(rename = "any tour")]
    Any,
    #[serde(rename = "closed tour")]
    Closed,
    #[serde(rename = "open tour")]
    Open,
    #[serde(rename = "longest path")]
    LongestPath,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edges {
    Plain,
    Cylinder,
    Torus,
}

/// How the settings file spells a [`Difficulty`].
#[derive(Serialize, Deserialize)]
#[serde(remote = "Difficulty", rename_all = "lowercase")]
enum LevelName {
    Easy,
    Medium,
    Hard,
}

/// How the settings file spells a [`Piece`].
mod piece_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::game::Piece;

    pub fn serialize<S: Serializer>(piece: &Piece, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(piece)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Piece, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

/// The value of each row. These are fields of the settings file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Choices {
    pub kind: Kind,
    rows: u16,
    columns: u16,
    #[serde(with = "piece_name")]
    piece: Piece,
    edges: Edges,
    goal: Goal,
    /// A rule's name, or [`NO_RULE`].
    rule: String,
    pub sight: Sight,
    #[serde(with = "LevelName")]
    pub level: Difficulty,
    puzzle_side: u16,
    #[serde(with = "piece_name")]
    puzzle_piece: Piece,
    puzzle_rule: String,
    #[serde(skip)]
    pub days_ago: u16,
    is_quick: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            kind: Kind::Tour,
            rows: 8,
            columns: 8,
            piece: Piece::KNIGHT,
            edges: Edges::Plain,
            goal: Goal::Any,
            rule: NO_RULE.into(),
            sight: Sight::Lit,
            level: Difficulty::Easy,
            puzzle_side: 6,
            puzzle_piece: Piece::KNIGHT,
            puzzle_rule: NO_RULE.into(),
            days_ago: 0,
            is_quick: false,
        }
    }
}

const NO_RULE: &str = "none";

/// The names of the rules that the player may add. With `with_puzzles`, the kinds of puzzle are
/// included, and come first.
fn rule_names(with_puzzles: bool, rulebook: &Rulebook) -> Vec<String> {
    let is_optional = |rule: &&Rule| {
        !rule.is_length_goal()
            && !rule.needs_value()
            && if with_puzzles { !rule.seldom_leaves_a_tour() } else { !rule.is_puzzle() }
            && !rulebook.is_installed(rule)
    };
    let mut optional = Vec::from_iter(rulebook.known.iter().filter(is_optional));
    optional.sort_by_key(|rule| !rule.is_puzzle());
    [NO_RULE].into_iter().chain(optional.into_iter().map(Rule::name)).map(String::from).collect()
}

/// Moves `value` by `by` places through `values`, wrapping round at the ends.
fn turn<T: PartialEq>(value: &mut T, values: impl IntoIterator<Item = T>, by: isize) {
    let mut values = Vec::from_iter(values);
    let index = values.iter().position(|other| other == value).unwrap_or(0);
    *value = values.swap_remove((index + values.len()).wrapping_add_signed(by) % values.len());
}

/// The word that the settings file has for `value`.
fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().into()
}

impl Choices {
    /// The rows of the chosen tab.
    pub fn rows(&self) -> &'static [MenuRow] {
        use MenuRow::*;
        match self.kind {
            Kind::Tour => &[Tabs, Size, Piece, Edges, Goal, Sight, Rule],
            Kind::Puzzle => &[Tabs, Level, PuzzleSize, PuzzlePiece, PuzzleRule],
            Kind::Daily => &[Tabs, Day, Length],
            _ => &[Tabs],
        }
    }

    /// A row's name and its value.
    pub fn show(&self, row: MenuRow, rulebook: &Rulebook) -> (&'static str, String) {
        match row {
            MenuRow::Tabs => ("Game", self.kind.title()),
            MenuRow::Size | MenuRow::PuzzleSize => ("Size", self.size().to_string()),
            MenuRow::Piece | MenuRow::PuzzlePiece => {
                ("Piece", self.piece(rulebook).map_or("its own".into(), |piece| piece.to_string()))
            }
            MenuRow::Edges => ("Edges", word(self.edges)),
            MenuRow::Goal => ("Goal", word(self.goal)),
            MenuRow::Sight => ("Sight", self.sight.word().into()),
            MenuRow::Rule => ("Add rule", self.rule.clone()),
            MenuRow::PuzzleRule => ("Rule", self.puzzle_rule.clone()),
            MenuRow::Length => ("Puzzle", self.daily().noun().into()),
            MenuRow::Level => ("Level", self.level.word().into()),
            MenuRow::Day if self.days_ago == 0 => ("Day", "today".into()),
            MenuRow::Day => ("Day", self.daily().day().to_string()),
        }
    }

    /// Turns a row on to its next value if `by` is 1, and back if it is -1.
    pub fn turn(&mut self, row: MenuRow, by: isize, tabs: &[Kind], rulebook: &Rulebook) {
        match row {
            MenuRow::Tabs => turn(&mut self.kind, tabs.iter().copied(), by),
            MenuRow::Size => {
                let small = [[3, 3], [3, 4], [4, 4], [4, 5], [5, 5], [5, 6]];
                let squares = (6..=Size::LONGEST_PLAYED_SIDE).map(|side| [side; 2]);
                let mut size = [self.rows, self.columns];
                turn(&mut size, small.into_iter().chain(squares), by);
                [self.rows, self.columns] = size;
            }
            MenuRow::Piece => turn(&mut self.piece, Piece::NAMED.map(|(_, piece)| piece), by),
            MenuRow::Edges => {
                turn(&mut self.edges, [Edges::Plain, Edges::Cylinder, Edges::Torus], by)
            }
            MenuRow::Goal => {
                turn(&mut self.goal, [Goal::Any, Goal::Closed, Goal::Open, Goal::LongestPath], by)
            }
            MenuRow::Rule => turn(&mut self.rule, rule_names(false, rulebook), by),
            MenuRow::Sight => turn(&mut self.sight, Sight::ALL, by),
            MenuRow::Level => turn(&mut self.level, Difficulty::ALL, by),
            MenuRow::PuzzleSize => turn(&mut self.puzzle_side, 5..=Size::LONGEST_PUZZLE_SIDE, by),
            MenuRow::PuzzlePiece => {
                turn(&mut self.puzzle_piece, [Piece::KNIGHT, Piece::KING, Piece::WAZIR], by)
            }
            MenuRow::PuzzleRule => turn(&mut self.puzzle_rule, rule_names(true, rulebook), by),
            MenuRow::Day => self.days_ago = self.days_ago.saturating_add_signed(-by as i16),
            MenuRow::Length => self.is_quick ^= true,
        }
    }

    pub fn daily(&self) -> Daily {
        let day = Day::today().earlier_by(self.days_ago);
        if self.is_quick { Daily::Quick(day) } else { Daily::Full(day) }
    }

    fn size(&self) -> Size {
        let size = match self.kind {
            Kind::Puzzle => Size::new(self.puzzle_side, self.puzzle_side),
            _ => Size::new(self.rows, self.columns),
        };
        size.unwrap_or_default()
    }

    /// The chosen rule, if it is a kind of puzzle.
    pub fn kind_of_puzzle(&self, rulebook: &Rulebook) -> Option<Rule> {
        rulebook
            .find(&self.puzzle_rule, None)
            .ok()
            .filter(|rule| rule.is_puzzle() && self.kind == Kind::Puzzle)
    }

    /// The chosen piece, or `None` if the tab or the kind of puzzle leaves no choice.
    pub fn piece(&self, rulebook: &Rulebook) -> Option<Piece> {
        match self.kind {
            Kind::Tour => Some(self.piece),
            Kind::Puzzle if self.kind_of_puzzle(rulebook).is_none() => Some(self.puzzle_piece),
            _ => None,
        }
    }

    pub fn puzzle(&self, rulebook: &Rulebook, current: &Variant) -> NextGame {
        let mut names = vec![&*self.puzzle_rule];
        names.extend(self.kind_of_puzzle(rulebook).and_then(|rule| rule.usual_companion()));
        let puzzle = PuzzleSpec {
            size: self.size(),
            piece: self.piece(rulebook).unwrap_or_default(),
            level: self.level,
            seed: rand::random(),
        };
        NextGame::Puzzle(puzzle, with_rules(rulebook, Setup::default(), &names, current).rules)
    }

    pub fn variant(&self, rulebook: &Rulebook, current: &Variant) -> Variant {
        let closure = match self.goal {
            Goal::Closed => Some(Closure::Closed),
            Goal::Open => Some(Closure::Open),
            _ => None,
        };
        let wrap = match self.edges {
            Edges::Plain => None,
            Edges::Cylinder => Some(Wrap::Cylinder),
            Edges::Torus => Some(Wrap::Torus),
        };
        let size = Size::new(self.rows, self.columns).unwrap_or_default();
        let setup = Setup { piece: self.piece, wrap, closure, ..Setup::new(size) };
        let variant = with_rules(rulebook, setup, &[&self.rule], current);
        if self.goal == Goal::LongestPath { variant.scored_by_length() } else { variant }
    }
}

/// `setup` with the rules of these `names`. A rule that the `current` game also has keeps its
/// parameter, unless it places itself on the board.
fn with_rules(rulebook: &Rulebook, setup: Setup, names: &[&str], current: &Variant) -> Variant {
    let named = names.iter().flat_map(|name| rulebook.find(name, None));
    let mut variant = named.fold(rulebook.variant(setup), Variant::with_rule);
    for rule in &current.rules {
        if variant.rules.iter().any(|own| own.name() == rule.name() && !own.places_itself()) {
            variant = variant.with_rule(rule.clone());
        }
    }
    variant
}
