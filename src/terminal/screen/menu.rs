//! The new-game menu, and the list of saved games.

use crossterm::event::KeyCode;

use super::view::Next;
use crate::{
    board::{Closure, Piece, Setup, Size},
    notation::printable,
    puzzle::{Level, Order, Puzzle},
    rules::{Compiled, Path, Rule, Variant},
    terminal::{Rulebook, autosave::saved_games, saved_game::SavedGame},
};

/// A row of the menu: one of some values.
struct Choice<T> {
    values: Vec<T>,
    index: usize,
}

impl<T: PartialEq> Choice<T> {
    /// The `usual` values, set to `current`, which is added if it is not among them.
    fn new(usual: impl IntoIterator<Item = T>, current: T) -> Self {
        let mut values: Vec<T> = usual.into_iter().collect();
        let index = values.iter().position(|value| *value == current).unwrap_or(values.len());
        values.extend((index == values.len()).then_some(current));
        Self { values, index }
    }

    fn value(&self) -> &T {
        &self.values[self.index]
    }

    fn turn(&mut self, is_forward: bool) {
        self.index = (self.index + if is_forward { 1 } else { self.values.len() - 1 }) % self.values.len();
    }
}

/// What the menu starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Tour,
    Puzzle(Level),
    Daily,
}

#[derive(Clone, Copy)]
enum Row {
    Kind,
    Size,
    PuzzleSize,
    Piece,
    Goal,
    Rule,
}

pub(super) struct Menu {
    pub selected: usize,
    kind: Choice<Kind>,
    size: Choice<Size>,
    puzzle_size: Choice<Size>,
    piece: Choice<Piece>,
    goal: Choice<Option<Closure>>,
    rule: Choice<Option<String>>,
}

impl Menu {
    pub fn new(kind: Kind, current: &Variant, rulebook: &Rulebook) -> Self {
        let optional = |rules: &[Rule]| -> Vec<String> {
            let names = rules.iter().map(|rule| rule.name().to_owned());
            names.filter(|name| rulebook.installed.iter().all(|rule| rule.name() != name)).collect()
        };
        let sizes = || [5, 6, 7, 8, 9, 10, 12, 16, 20, 26].into_iter().filter_map(|side| Size::new(side, side).ok());
        let suits_a_puzzle = |size: &Size| size.longest_side() <= Puzzle::LONGEST_SIDE;
        let size = current.setup.size;
        let puzzles = Level::ALL.map(Kind::Puzzle).into_iter().chain([Kind::Daily]);
        let kinds = [Kind::Tour].into_iter().chain(puzzles.filter(|_| rulebook.admit_puzzles().is_ok()));
        Self {
            selected: 0,
            kind: Choice::new(kinds, kind),
            size: Choice::new(sizes(), size),
            puzzle_size: Choice::new(
                sizes().filter(suits_a_puzzle),
                Some(size).filter(suits_a_puzzle).unwrap_or_default(),
            ),
            piece: Choice::new(Piece::NAMED.map(|(_, piece)| piece), current.setup.piece),
            goal: Choice::new([None, Some(Closure::Closed), Some(Closure::Open)], current.setup.closure),
            rule: Choice::new(
                [None].into_iter().chain(optional(&rulebook.known).into_iter().map(Some)),
                optional(&current.rules).pop(),
            ),
        }
    }

    pub fn kind(&self) -> Kind {
        *self.kind.value()
    }

    fn rows(&self) -> &'static [Row] {
        match self.kind() {
            Kind::Tour => &[Row::Kind, Row::Size, Row::Piece, Row::Goal, Row::Rule],
            Kind::Puzzle(_) => &[Row::Kind, Row::PuzzleSize],
            Kind::Daily => &[Row::Kind],
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let (rows, is_forward) = (self.rows(), key == KeyCode::Right);
        match key {
            KeyCode::Up => self.selected = (self.selected + rows.len() - 1) % rows.len(),
            KeyCode::Down | KeyCode::Tab => self.selected = (self.selected + 1) % rows.len(),
            KeyCode::Left | KeyCode::Right => match rows[self.selected] {
                Row::Kind => self.kind.turn(is_forward),
                Row::Size => self.size.turn(is_forward),
                Row::PuzzleSize => self.puzzle_size.turn(is_forward),
                Row::Piece => self.piece.turn(is_forward),
                Row::Goal => self.goal.turn(is_forward),
                Row::Rule => self.rule.turn(is_forward),
            },
            _ => {}
        }
    }

    pub fn lines(&self) -> Vec<String> {
        const HEIGHT: usize = 6;
        let (kind, remark) = match self.kind() {
            Kind::Tour => ("free tour", ""),
            Kind::Puzzle(Level::Easy) => ("easy puzzle", "The numbers lead you move by move."),
            Kind::Puzzle(Level::Medium) => ("medium puzzle", "Think ahead, but never guess."),
            Kind::Puzzle(Level::Hard) => ("hard puzzle", "No clue is spare. Try, and undo."),
            Kind::Daily => ("daily puzzle", "The same for everyone today."),
        };
        let line = |row: &Row| {
            let (name, value) = match row {
                Row::Kind => ("Game", kind.into()),
                Row::Size => ("Size", self.size.value().to_string()),
                Row::PuzzleSize => ("Size", self.puzzle_size.value().to_string()),
                Row::Piece => ("Piece", self.piece.value().to_string()),
                Row::Goal => ("Goal", format!("{} tour", self.goal.value().map_or("any", Closure::word))),
                Row::Rule => ("Rule", printable(self.rule.value().as_deref().unwrap_or("none"))),
            };
            format!("{name:<8}< {value:^20} >")
        };
        // One height for every kind, so that the top row stays put.
        let mut lines: Vec<String> = self.rows().iter().map(line).chain([String::new(), remark.into()]).collect();
        lines.resize(HEIGHT, String::new());
        lines.push("arrows choose, Enter starts, Esc cancels".into());
        lines
    }

    /// The puzzle to make, if the choice is one.
    pub fn order(&self) -> Option<Order> {
        match self.kind() {
            Kind::Tour => None,
            Kind::Puzzle(level) => Some(Order { size: *self.puzzle_size.value(), level, seed: rand::random() }),
            Kind::Daily => Some(Order::daily()),
        }
    }

    pub fn tour(&self, rulebook: &Rulebook) -> Variant {
        let mut setup = Setup::new(*self.size.value());
        (setup.piece, setup.closure) = (*self.piece.value(), *self.goal.value());
        let chosen = rulebook.known.iter().filter(|rule| Some(rule.name()) == self.rule.value().as_deref());
        rulebook.installed.iter().chain(chosen).cloned().fold(Variant::new(setup), Variant::with_rule)
    }
}

/// The autosaved games, latest first, each with a line that describes it; or why it cannot be had.
pub(super) fn unfinished_games(rulebook: &Rulebook) -> impl Iterator<Item = std::io::Result<(String, Next)>> {
    saved_games().into_iter().map(|path| {
        let (game, app) = SavedGame::read(&path, rulebook)?;
        let (setup, world) = (game.variant.setup(), app.world());
        let kind = if setup.clues.is_empty() { setup.piece.to_string() } else { "puzzle".into() };
        let line = format!(
            "{} {kind}, {} of {} squares",
            setup.size,
            world.resource::<Path>().len(),
            world.resource::<Compiled>().0.len()
        );
        Ok((line, Next::continuing(game, Some(path))))
    })
}
