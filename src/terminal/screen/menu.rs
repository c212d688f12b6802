//! The new-game menu, and the list of saved games.

use crossterm::event::KeyCode;

use super::view::{Next, Rulebook};
use crate::{
    board::{Closure, Piece, Setup, Size},
    notation::printable,
    rules::{Compiled, Path, Rule, Variant},
    terminal::{autosave::saved_games, saved_game::SavedGame},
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

pub(super) struct Menu {
    pub selected: usize,
    size: Choice<Size>,
    piece: Choice<Piece>,
    goal: Choice<Option<Closure>>,
    rule: Choice<Option<String>>,
}

impl Menu {
    const ROWS: usize = 4;

    pub fn new(current: &Variant, rulebook: &Rulebook) -> Self {
        let optional = |rules: &[Rule]| -> Vec<String> {
            let names = rules.iter().map(|rule| rule.name().to_owned());
            names.filter(|name| rulebook.installed.iter().all(|rule| rule.name() != name)).collect()
        };
        let sizes = [5, 6, 7, 8, 9, 10, 12, 16, 20, 26].into_iter().filter_map(|side| Size::new(side, side).ok());
        Self {
            selected: 0,
            size: Choice::new(sizes, current.setup.size),
            piece: Choice::new(Piece::NAMED.map(|(_, piece)| piece), current.setup.piece),
            goal: Choice::new([None, Some(Closure::Closed), Some(Closure::Open)], current.setup.closure),
            rule: Choice::new(
                [None].into_iter().chain(optional(&rulebook.known).into_iter().map(Some)),
                optional(&current.rules).pop(),
            ),
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        match (key, self.selected, key == KeyCode::Right) {
            (KeyCode::Up, ..) => self.selected = (self.selected + Self::ROWS - 1) % Self::ROWS,
            (KeyCode::Down | KeyCode::Tab, ..) => self.selected = (self.selected + 1) % Self::ROWS,
            (KeyCode::Left | KeyCode::Right, 0, is_forward) => self.size.turn(is_forward),
            (KeyCode::Left | KeyCode::Right, 1, is_forward) => self.piece.turn(is_forward),
            (KeyCode::Left | KeyCode::Right, 2, is_forward) => self.goal.turn(is_forward),
            (KeyCode::Left | KeyCode::Right, 3, is_forward) => self.rule.turn(is_forward),
            _ => {}
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let rows: [_; Self::ROWS] = [
            ("Size", self.size.value().to_string()),
            ("Piece", self.piece.value().to_string()),
            ("Goal", format!("{} tour", self.goal.value().map_or("any", Closure::word))),
            ("Rule", printable(self.rule.value().as_deref().unwrap_or("none"))),
        ];
        let rows = rows.into_iter().map(|(name, value)| format!("{name:<8}< {value:^20} >"));
        rows.chain([String::new(), "arrows choose, Enter starts, Esc cancels".into()]).collect()
    }

    pub fn game(&self, rulebook: &Rulebook) -> Next {
        let mut setup = Setup::new(*self.size.value());
        (setup.piece, setup.closure) = (*self.piece.value(), *self.goal.value());
        let chosen = rulebook.known.iter().filter(|rule| Some(rule.name()) == self.rule.value().as_deref());
        let variant = rulebook.installed.iter().chain(chosen).cloned().fold(Variant::new(setup), Variant::with_rule);
        Next { game: SavedGame::new(variant), autosave: None }
    }
}

/// The autosaved games, latest first, each with a line that describes it; or why it cannot be had.
pub(super) fn unfinished_games(rulebook: &Rulebook) -> impl Iterator<Item = std::io::Result<(String, Next)>> {
    saved_games().into_iter().map(|path| {
        let (game, app) = SavedGame::read(&path, &rulebook.known)?;
        let (setup, world) = (game.variant.setup(), app.world());
        let kind = if setup.clues.is_empty() { setup.piece.to_string() } else { "puzzle".into() };
        let line = format!(
            "{} {kind}, {} of {} squares",
            setup.size,
            world.resource::<Path>().len(),
            world.resource::<Compiled>().0.len()
        );
        Ok((line, Next { game, autosave: Some(path) }))
    })
}
