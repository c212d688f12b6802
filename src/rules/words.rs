//! How the game, the coach and any rule speak to the player. Words are made last, from values.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display};

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    game::{GameSystems, Piece, Position, Refusal, Refused, Size},
    notation::{Colour, Mark},
};

/// Adds the systems that put a game into words.
pub(super) fn plugin(app: &mut App) {
    let explain = explain_refusals.after(GameSystems::Movement).before(GameSystems::Labelling);
    let rename = rename_piece.after(GameSystems::Labelling).before(GameSystems::Outcome);
    app.add_systems(Update, (explain, rename).run_if(resource_exists::<Vocabulary>));
}

fn explain_refusals(
    mut refused: MessageReader<Refused>,
    vocabulary: Res<Vocabulary>,
    mut say: MessageWriter<Say>,
) {
    for Refused(refusal) in refused.read() {
        say.write(Say::new(refusal.sentence(&vocabulary)));
    }
}

fn rename_piece(
    piece: Res<Piece>,
    name: Option<Res<PieceName>>,
    mut vocabulary: ResMut<Vocabulary>,
) {
    vocabulary.piece = Vocabulary::new(vocabulary.size, *piece, name.as_deref()).piece;
}

/// A sentence for the player, shown once. The game words its refusals this way, and the coach its
/// answers. A rule writes one from a system in `Update`.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Say(String);

impl Say {
    /// Says `sentence`.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self(sentence.into())
    }

    /// The sentence.
    pub fn text(&self) -> &str {
        &self.0
    }
}

/// A question for the coach. It answers with a [`Say`], and with an
/// [`Intent`](crate::Intent) where it moves the piece. A move that comes first cancels the
/// question.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Name a move that still wins, and mark its square as [`Hinted`](crate::Hinted). In a puzzle,
    /// ask three times: for where to look, for the reason, and for the entry.
    Hint,
    /// Name the step after which no win remained, and the reason.
    Why,
    /// Go back to just before that step.
    Rewind,
    /// Finish the tour, from as much of the path as can be kept.
    Solve,
    /// On a board with one solution, name the entries that it contradicts.
    Mistakes,
}

/// Named values, such as a score, that stay beside the board until a rule changes them.
#[derive(Resource, Debug, Default)]
pub struct Panel(BTreeMap<String, String>);

impl Panel {
    /// Shows the line "*name*: *value*", in place of any other of that name. An empty value takes
    /// the line away. A line named `Goal` takes the place of the stock one.
    pub fn show(&mut self, name: impl Into<String>, value: impl Display) {
        self.0.insert(name.into(), value.to_string());
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| !value.is_empty())
    }

    /// The lines, in order of name.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("{name}: {value}"))
    }
}

/// What a rule calls its piece. Insert it as a resource, at any time. The game then leaves it to
/// the rule's description to say how the piece moves.
#[derive(Resource, Clone, Debug)]
pub struct PieceName(Cow<'static, str>, Option<Mark>);

impl PieceName {
    /// A name that fits "Place the ...", such as `"dragon"`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into(), None)
    }

    /// Draws the piece with the text, the glyph and the pictures of `look`.
    pub fn drawn_as(self, look: Mark) -> Self {
        Self(self.0, Some(look))
    }

    /// How the piece is drawn, if a rule says so.
    pub(crate) fn own_look(name: Option<&Self>) -> Option<Mark> {
        name?.1.clone()
    }
}

/// How the full screen draws the free squares, such as ice. Insert it as a resource. Unlike a
/// [`Mark`], it is only decoration, and line mode leaves it out.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Ground {
    pub(crate) colour: Colour,
    pub(crate) pattern: &'static str,
}

impl Ground {
    /// Tints the free squares, and writes `pattern`, of up to three characters, on those that are blank.
    pub fn new(colour: Colour, pattern: &'static str) -> Self {
        Self { colour, pattern }
    }
}

/// How squares are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    /// `b6`
    Chess,
    /// `2,1`
    Numbers,
    /// `b6 (2 1)`, for a reader who may think in either.
    Both,
}

/// What messages call the piece and the squares.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Vocabulary {
    pub size: Size,
    pub piece: String,
    /// What the piece was called when the game began.
    pub first_piece: String,
    pub naming: Naming,
    /// Whether the player is shown the numbers that label the moves.
    pub has_labels: bool,
}

impl Vocabulary {
    pub fn new(size: Size, piece: Piece, name: Option<&PieceName>) -> Self {
        let piece = name.map_or_else(|| piece.to_string(), |name| name.0.to_string());
        Self { size, first_piece: piece.clone(), piece, naming: Naming::Both, has_labels: true }
    }

    pub fn square(&self, position: Position) -> String {
        match self.naming {
            Naming::Chess => self.size.name(position),
            Naming::Numbers => format!("{},{}", position.row, position.col),
            Naming::Both => self.size.spell(position),
        }
    }
}

impl Refusal {
    /// The sentence that a player reads, in the game that refused.
    pub fn words(&self, world: &World) -> String {
        self.sentence(world.resource())
    }

    pub(crate) fn sentence(&self, vocabulary: &Vocabulary) -> String {
        let Vocabulary { size, piece, .. } = vocabulary;
        let spell = |square: &Position| vocabulary.square(*square);
        match self {
            Self::OffBoard(square) => format!("{square} is off the board: {}.", size.extent()),
            Self::Hole(square) => format!("{} is a hole.", spell(square)),
            Self::Visited(square) => format!("{} has already been visited.", spell(square)),
            Self::NotALeap(square) => format!("{} is not a {piece}'s move away.", spell(square)),
            Self::StartsOn(start) => format!("Step 1 must be {}.", spell(start)),
            Self::Vetoed { square, reason } => {
                format!("{} is not allowed: {}.", spell(square), reason.trim_end_matches('.'))
            }
            Self::NoSuchLabel(label) => format!("No move is labelled {label}."),
            Self::NoSuchStep(step) => format!("Step {step} was never made."),
            Self::GameOver => "The game is over: undo or restart to play on.".into(),
            Self::NothingToUndo => "There is nothing to undo.".into(),
            Self::NothingToRedo => "There is nothing to redo.".into(),
            Self::Other(sentence) => sentence.clone(),
        }
    }
}
