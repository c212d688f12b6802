//! The items of a rule's value, such as the `b2:d4` and the `c1:d4` of `keys=b2:d4,c1:d4`. This is
//! the one place where a value is taken apart.

use bevy_ecs::{prelude::*, system::SystemParam};
use itertools::Itertools;

use crate::game::{Grid, Occupancy, Position, Size, Square};

/// One thing that a rule places: a key with its door, a wall, an arrow with its direction.
///
/// It is written as its squares and then its word, with colons between them: `b2:d4`, `c3:up`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item<S = Square> {
    /// As many squares as the rule's [`Shape`] has. None is a hole.
    pub squares: Vec<S>,
    /// What follows the squares. It is empty unless the shape has a word.
    pub word: String,
}

/// What each of a rule's items is made of. The editor's brush follows from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) squares: usize,
    /// What the two squares of a pair are called.
    pub(crate) roles: Option<[&'static str; 2]>,
    /// The words to choose from, if an item has a word. With none listed, the author types it.
    pub(crate) words: Option<Vec<&'static str>>,
    pub(crate) is_numbered: bool,
    pub(crate) is_edge: bool,
}

impl Shape {
    /// One square, as an exit has.
    pub fn square() -> Self {
        Self { squares: 1, roles: None, words: None, is_numbered: false, is_edge: false }
    }

    /// One square, which is numbered by its place in the value, as a waypoint is.
    pub fn sequence() -> Self {
        Self { is_numbered: true, ..Self::square() }
    }

    /// Two squares, each with its name for the editor: `Shape::pair("a key", "its door")`.
    pub fn pair(first: &'static str, second: &'static str) -> Self {
        Self { squares: 2, roles: Some([first, second]), ..Self::square() }
    }

    /// Something between two squares, as a wall is.
    pub fn edge() -> Self {
        Self { squares: 2, is_edge: true, ..Self::square() }
    }

    /// Has a word follow the squares. The editor offers these `words` in turn, or with none has the
    /// author type it. The rule's system must still check the word.
    pub fn with_word(self, words: impl IntoIterator<Item = &'static str>) -> Self {
        Self { words: Some(words.into_iter().unique().collect()), ..self }
    }

    /// The shape of the first item of `example`, for a rule that declares none.
    pub(super) fn of_example(example: &str) -> Self {
        let any = Self { squares: usize::MAX, ..Self::square() };
        let first = any.items(example, Size::LARGEST_PLAYED).into_iter().next();
        let Item { squares, word } = first.unwrap_or(Item::new(Vec::new(), ""));
        let words = (!word.is_empty()).then(Vec::new);
        Self { squares: squares.len().max(1), words, ..Self::square() }
    }

    /// The items of `value` on a board of `size`. Text that does not fit the shape is kept as an
    /// item's word, so that nothing is lost.
    pub(crate) fn items(&self, value: &str, size: Size) -> Vec<Item<Position>> {
        let mut texts: Vec<String> = Vec::new();
        for part in value.split(',') {
            // A word may have commas too, as the legs in `c3:1,3` do.
            let is_more_of_word =
                self.words.is_some() && part.starts_with(char::is_numeric) && !part.contains(':');
            match texts.last_mut().filter(|_| is_more_of_word) {
                Some(text) => *text += &format!(",{part}"),
                None => texts.push(part.into()),
            }
        }
        texts.iter().map(|text| self.item(text, size)).collect()
    }

    pub(super) fn item(&self, text: &str, size: Size) -> Item<Position> {
        let most = if self.words.is_some() { self.squares } else { usize::MAX };
        let squares = text.split(':').take(most).map_while(|part| size.parse_square(part).ok());
        let squares = squares.collect_vec();
        let word = text.split(':').skip(squares.len()).join(":");
        Item::new(squares, word.trim())
    }

    /// `item` with its squares' entities, unless it does not fit the shape or the board.
    fn placed(&self, item: Item<Position>, board: &NamedSquares) -> Result<Item, String> {
        let size = board.grid.size();
        let text = item.text(size);
        if item.squares.len() < self.squares && !item.word.is_empty() {
            return Err(no_square(item.word.split(':').next().unwrap_or_default(), size));
        } else if item.squares.len() != self.squares || item.word.is_empty() == self.words.is_some()
        {
            let parts = self.squares + usize::from(self.words.is_some());
            return Err(match parts {
                1 => no_square(&text, size),
                _ if !text.contains(':') => format!("{text:?} has no colon"),
                _ => format!("{text:?} is not {parts} parts with colons between them"),
            });
        }
        let squares = item.squares.into_iter().map(|position| board.get(&size.name(position)));
        Ok(Item { squares: squares.try_collect()?, word: item.word })
    }
}

impl Item<Position> {
    pub(crate) fn new(squares: Vec<Position>, word: &str) -> Self {
        Self { squares, word: word.into() }
    }

    pub(crate) fn text(&self, size: Size) -> String {
        let word = Some(self.word.clone()).filter(|word| !word.is_empty());
        self.squares.iter().map(|&square| size.name(square)).chain(word).join(":")
    }
}

/// What the system of a [placed](super::Rule::placed_by) rule may take as its input: `Vec<Item>`,
/// or the value's own text as a `String`.
pub trait RuleValue: Sized + Send + Sync + 'static {
    #[doc(hidden)]
    fn read(value: &str, shape: &Shape, board: &NamedSquares) -> Result<Self, String>;
}

impl RuleValue for Vec<Item> {
    fn read(value: &str, shape: &Shape, board: &NamedSquares) -> Result<Self, String> {
        let items = shape.items(value, board.grid.size());
        items.into_iter().map(|item| shape.placed(item, board)).collect()
    }
}

impl RuleValue for String {
    fn read(value: &str, _: &Shape, _: &NamedSquares) -> Result<Self, String> {
        Ok(value.into())
    }
}

/// Finds squares by their chess names, and gives those names.
#[derive(SystemParam)]
pub struct NamedSquares<'w, 's> {
    grid: Res<'w, Grid>,
    occupancies: Query<'w, 's, &'static Occupancy>,
}

impl NamedSquares<'_, '_> {
    /// The square with this chess name, or why there is none: it is no name, off the board, or a
    /// hole.
    pub fn get(&self, name: &str) -> Result<Square, String> {
        let size = self.grid.size();
        let position = size.parse_square(name).ok();
        let square = position
            .and_then(|position| Some(Square { entity: self.grid.entity(position)?, position }));
        match square {
            Some(square) if self.occupancies.get(square.entity) != Ok(&Occupancy::Hole) => {
                Ok(square)
            }
            Some(square) => Err(format!("{} is a hole", self.name(square))),
            None => Err(no_square(name, size)),
        }
    }

    /// The square before the colon of an `item` like `c3:up`, and what follows the colon.
    pub fn split<'a>(&self, item: &'a str) -> Result<(Square, &'a str), String> {
        let (name, rest) = item.split_once(':').ok_or_else(|| format!("{item:?} has no colon"))?;
        Ok((self.get(name)?, rest.trim()))
    }

    /// The chess name of `square`.
    pub fn name(&self, square: Square) -> String {
        self.grid.size().name(square.position)
    }
}

fn no_square(name: &str, size: Size) -> String {
    format!("{name:?} is not a square of the board, a1 to {}", size.far_corner())
}
