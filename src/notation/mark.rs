//! A mark: how a rule shows itself on the board.

use std::borrow::Cow;

use bevy_ecs::prelude::*;

use super::sprites;
use crate::game::Position;

/// A sign that the front ends draw on a square and can explain, so that a player sees a rule before
/// it refuses. A mark decides nothing.
///
/// Every mark is a short ASCII text and a meaning, which serve line mode, a screen reader and the
/// plainest terminal. Its colour, glyph and pictures are used where the terminal can show them.
///
/// A square shows its own mark and those of its children, so `with_child(mark)` adds one that no
/// other rule can replace. While the board is built, `insert` keeps the mark that was there too.
#[derive(Component, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub(super) text: String,
    meaning: Cow<'static, str>,
    pub(crate) is_named: bool,
    glyph: Option<char>,
    pub(crate) colour: Option<Colour>,
    pub(crate) is_tint: bool,
    pub(crate) pictures: Vec<Cow<'static, str>>,
    pub(crate) caption: String,
    pub(super) when_shut: Option<Box<Mark>>,
    pub(crate) place: Place,
}

/// Where a mark is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Inside,
    /// On the edge that its square shares with this neighbour.
    Edge(Position),
    BesideRow,
    UnderColumn,
}

/// A mark's colour. Each theme has its own shade of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its name")]
pub enum Colour {
    Yellow,
    Cyan,
    Pink,
    Orange,
    Red,
    Green,
    Blue,
    White,
}

/// Numbers that are close get different colours, as a board's doors need.
impl From<u8> for Colour {
    fn from(group: u8) -> Self {
        use Colour::*;
        [Yellow, Cyan, Pink, Orange, Red, Green][usize::from(group % 6)]
    }
}

/// On a free square that a rule's data keeps shut for the next step.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Shut;

impl Mark {
    /// A mark drawn as `symbol`. Every terminal must show it in one cell, so anything but visible
    /// ASCII becomes `?`.
    pub fn new(symbol: char, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self { is_named: false, ..Self::named(&symbol.to_string(), meaning) }
    }

    /// One of several marks of a kind, such as the door `A`. It is drawn as its `name`, of up to
    /// seven visible ASCII characters, and spoken as its meaning and then its name.
    pub fn named(name: &str, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self {
            text: short_ascii(name, 7).replace(' ', "?"),
            meaning: meaning.into(),
            is_named: true,
            glyph: None,
            colour: None,
            is_tint: false,
            pictures: Vec::new(),
            caption: String::new(),
            when_shut: None,
            place: Place::Inside,
        }
    }

    /// The waypoint `@number`: a numbered disc, which is lit while its square is open.
    pub fn waypoint(number: usize) -> Self {
        let name = format!("@{number}");
        let disc = Self::named(&name, "waypoint").pictured(sprites::discs()).captioned(number);
        disc.clone().coloured(Colour::Yellow).when_shut(disc.coloured(Colour::White))
    }

    /// A line along the edge that the square shares with `neighbour`.
    pub fn on_edge(neighbour: Position, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self { place: Place::Edge(neighbour), ..Self::new('|', meaning) }
    }

    /// Makes it a label for its square's row, drawn to the right of the board.
    pub fn beside_row(self) -> Self {
        Self { place: Place::BesideRow, ..self }
    }

    /// Makes it a label for its square's column, drawn under the board.
    pub fn under_column(self) -> Self {
        Self { place: Place::UnderColumn, ..self }
    }

    /// Gives it a [`Colour`]. Given a number, marks with the same number share a colour.
    pub fn coloured(self, colour: impl Into<Colour>) -> Self {
        Self { colour: Some(colour.into()), ..self }
    }

    /// Has it colour its whole square. Its text is then drawn only where that cannot be seen.
    pub fn tinted(self, colour: Colour) -> Self {
        Self { is_tint: true, ..self.coloured(colour) }
    }

    /// Draws it as `glyph` where more than ASCII can be shown. The glyph should be one cell wide.
    /// An arrow, such as `↘`, comes with its pictures.
    pub fn drawn_as(self, glyph: char) -> Self {
        let mark = Self { glyph: Some(glyph).filter(|glyph| !glyph.is_control()), ..self };
        match sprites::arrows(glyph) {
            Some(arrows) => mark.pictured(arrows),
            None => mark,
        }
    }

    /// Draws it as the largest of these pictures that its square has room for, doubled if there is
    /// room for that. A square of a small board has about 9x10 pixels, and one of 8x8 has 5x4.
    ///
    /// A picture is rows of pixels, with spaces between the rows. `#` has the mark's colour, `o` is
    /// dark, `*` is light and `.` is the square itself. `@` is a `#` on which the caption stands.
    ///
    /// ```
    /// # use knights_tour::{Colour, Mark};
    /// let coin = Mark::new('$', "a coin").coloured(Colour::Yellow);
    /// coin.pictured([".###. ##@## ##### .###."]).captioned("5");
    /// ```
    pub fn pictured(
        self,
        pictures: impl IntoIterator<Item = impl Into<Cow<'static, str>>>,
    ) -> Self {
        Self { pictures: pictures.into_iter().map(Into::into).collect(), ..self }
    }

    /// Writes up to nine ASCII characters on its picture: at the `@`, or else under it.
    pub fn captioned(self, caption: impl ToString) -> Self {
        Self { caption: short_ascii(&caption.to_string(), 9), ..self }
    }

    /// Gives it the colour and the pictures of `look` while [`OpensAfter`](crate::OpensAfter) or
    /// [`OpenOnSteps`](crate::OpenOnSteps) keeps its square shut.
    pub fn when_shut(self, look: Self) -> Self {
        Self { when_shut: Some(Box::new(look)), ..self }
    }

    /// What is drawn on the square; for a named mark, its first character.
    pub fn symbol(&self) -> char {
        self.text.chars().next().unwrap_or('?')
    }

    /// What the legend says of it.
    pub fn meaning(&self) -> &str {
        &self.meaning
    }

    pub(crate) fn is_label(&self) -> bool {
        matches!(self.place, Place::BesideRow | Place::UnderColumn)
    }

    /// The same in the colour that it has while it is shut.
    pub(crate) fn as_if_shut(&self) -> Self {
        let colour = self.when_shut.as_ref().map_or(self.colour, |shut| shut.colour);
        Self { colour, ..self.clone() }
    }

    pub(crate) fn text(&self, is_ascii: bool) -> String {
        self.glyph.filter(|_| !is_ascii).map_or_else(|| self.text.clone(), String::from)
    }
}

fn short_ascii(text: &str, most: usize) -> String {
    text.chars()
        .take(most)
        .map(|symbol| if matches!(symbol, ' '..='~') { symbol } else { '?' })
        .collect()
}
