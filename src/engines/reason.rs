//! Why no tour exists, or why a path cannot be finished.

use std::cell::RefCell;

use itertools::Itertools;

use super::Symmetry;
use crate::game::{Closure, Position, Size};

/// Why there is no tour. All but `Exhausted` can be verified by a person who looks at the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Exhausted,
    /// No diagram of this kind can have the symmetry.
    NoFold {
        symmetry: Symmetry,
        is_loop: bool,
    },
    /// The leaps so far and their images meet on this square.
    ThreeImages(Position),
    TooNarrow {
        width: u16,
    },
    OddAndClosed(Size),
    Schwenk(Size),
    /// An end of a tour of an odd rectangle is off the corners' colour.
    EndColour {
        end: End,
        square: Position,
        area: usize,
    },
    InnerLine {
        end: End,
        square: Position,
        is_row: bool,
    },
    TwoCorners(Position),
    EndTooSoon(Position),
    StartShutOut(Position),
    /// The two ends are a move apart and must not be, or the reverse.
    EndsMismatch {
        start: Position,
        end: Position,
        wanted: Closure,
    },
    Disconnected {
        from: Position,
        to: Position,
    },
    CutOff(Position),
    Unbalanced(ColourCounts),
    UnbalancedLoop(ColourCounts),
    StepColour {
        square: Position,
        step: usize,
        colours: ColourCounts,
    },
    Trap(Position),
    Stranded(Position),
    ThreeDeadEnds {
        squares: [Position; 3],
        is_placed: bool,
    },
    BothLast([Position; 2]),
    BothNext {
        squares: [Position; 2],
        is_placed: bool,
    },
    ClueTooFar {
        clue: Position,
        step: usize,
    },
    CluesApart {
        clues: [Position; 2],
        steps: [usize; 2],
    },
    /// Each opens only after the next, and the last only after the first.
    OwnKey(Vec<Position>),
    NeverOpen(Position),
    KeyTooLate {
        key: Position,
        door: Position,
    },
    /// Every leap that is left at this square goes out of it, or every one into it.
    OneWayOnly {
        square: Position,
        lacks_way_in: bool,
    },
    /// These squares have two ways each, and one of those is `hub`, which cannot serve them all.
    Overbooked {
        hub: Position,
        squares: Vec<Position>,
    },
    /// On a board four wide, these squares are in the other half, and no leap between the halves is
    /// to spare.
    OtherHalf {
        squares: Vec<Position>,
        outer: usize,
    },
    NoMove,
    /// The board is full, and a goal says this of it.
    MissedGoal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    First,
    Last,
}

/// How many squares have the commoner colour, and how many the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColourCounts {
    pub more: usize,
    pub fewer: usize,
}

impl Reason {
    /// A clause, with each square in both spellings.
    pub fn on(&self, size: Size) -> String {
        self.words(&|square| size.spell(square))
    }

    /// A clause, with each square spelled by `name`.
    pub fn words(&self, name: &dyn Fn(Position) -> String) -> String {
        const ALTERNATE: &str = "every move changes colour";
        let verb = |end| if end == End::First { "start" } else { "end" };
        let next = |is_placed| if is_placed { "next" } else { "first" };
        let all = |squares: &[Position]| joined(squares.iter().copied().map(name), "and");
        let census = |ColourCounts { more, fewer }| {
            format!(
                "{ALTERNATE}, and the board has {more} squares of one colour and {fewer} of \
                 the other"
            )
        };
        match *self {
            Self::ThreeImages(square) => {
                format!(
                    "the symmetry needs the image of each leap so far, and with those {} would \
                     have three",
                    name(square)
                )
            }
            Self::NoFold { symmetry: Symmetry::Quarter, is_loop: false } => {
                "a quarter turn cannot keep a path's two ends, so only a tour that must be \
                 closed can have that symmetry"
                    .into()
            }
            Self::NoFold { symmetry, is_loop: false } => format!(
                "{} would reverse the path about a middle square or leap that it keeps, and \
                 the board has none that fits; a tour that must be closed needs none",
                symmetry.spelled_out()
            ),
            Self::NoFold { symmetry, is_loop: true } => format!(
                "{} can neither reverse a loop of this board nor move it along itself, given \
                 its squares and their colours",
                symmetry.spelled_out()
            ),
            Self::Exhausted => "an exhaustive search finds none".into(),
            Self::TooNarrow { width } => {
                format!("on a board {width} wide, a knight cannot reach every square")
            }
            Self::OddAndClosed(size) => {
                format!(
                    "{ALTERNATE}, so a closed tour needs an even number of squares, and {size} \
                     has {}",
                    size.area()
                )
            }
            Self::Schwenk(size) => {
                format!("by Schwenk's theorem, a {size} board has no closed tour")
            }
            Self::EndColour { end, square, area } => {
                let share =
                    format!("{} of the {area} squares have the corners' colour", area / 2 + 1);
                format!(
                    "{ALTERNATE} and {share}, so a tour must {} on that colour, not on {}",
                    verb(end),
                    name(square)
                )
            }
            Self::InnerLine { end, square, is_row } => {
                let verb = verb(end);
                let lines = if is_row { "rows" } else { "columns" };
                let square = name(square);
                format!(
                    "on a board four wide no tour can {verb} in the two inner {lines}, where \
                     {square} is"
                )
            }
            Self::TwoCorners(square) => {
                let square = name(square);
                format!(
                    "two corners need {square}, so one of them must be the tour's other end, and \
                     that closes it"
                )
            }
            Self::EndTooSoon(end) => {
                format!("the tour must end on {}, which was visited too soon", name(end))
            }
            Self::StartShutOut(start) => {
                format!(
                    "no free square is one move from the start, {}, so the tour cannot close",
                    name(start)
                )
            }
            Self::EndsMismatch { start, end, wanted } => {
                let is = if wanted == Closure::Closed { "is not" } else { "is" };
                format!(
                    "{} {is} one move from {}, so the tour cannot be {}",
                    name(end),
                    name(start),
                    wanted.word()
                )
            }
            Self::Disconnected { from, to } => {
                format!("no series of moves leads from {} to {}", name(from), name(to))
            }
            Self::CutOff(square) => format!("{} can no longer be reached", name(square)),
            Self::Unbalanced(colours) => census(colours),
            Self::UnbalancedLoop(colours) => {
                format!("{}, so no tour can be closed", census(colours))
            }
            Self::StepColour { square, step, colours } => {
                let square = name(square);
                if colours.more == colours.fewer {
                    format!("{ALTERNATE}, and {square} has the wrong colour for step {step}")
                } else if step == 1 {
                    let more = colours.more;
                    format!(
                        "{}, so a tour must start on one of the {more}, and {square} is not one",
                        census(colours)
                    )
                } else {
                    format!("{}, so {square} has the wrong colour for step {step}", census(colours))
                }
            }
            Self::Trap(square) => {
                format!(
                    "{} can now only be the very next square, and it has no way out",
                    name(square)
                )
            }
            Self::Stranded(square) => {
                format!("{} is a dead end, and the tour cannot end there", name(square))
            }
            Self::ThreeDeadEnds { squares, is_placed } => {
                let [one, two, three] = squares.map(name);
                let next = next(is_placed);
                format!(
                    "{one}, {two} and {three} each have one free square in reach, and only the \
                     {next} square and the last can do with that"
                )
            }
            Self::BothLast(squares) => {
                format!("{} are both dead ends, and only one square can be the last", all(&squares))
            }
            Self::BothNext { squares, is_placed } => {
                format!("{} would both have to be the {} square", all(&squares), next(is_placed))
            }
            Self::ClueTooFar { clue, step } => {
                format!("{} is too far away to be reached on step {step}", name(clue))
            }
            Self::CluesApart { clues, steps: [step, later] } => {
                let [from, to] = clues.map(name);
                format!(
                    "no free squares lead from step {step} on {from} to step {later} on {to} in \
                     time"
                )
            }
            Self::OwnKey(ref doors) if doors.len() == 1 => {
                format!("{} waits for itself or for a hole, so it never opens", name(doors[0]))
            }
            Self::OwnKey(ref doors) => {
                let keys = doors[1..]
                    .iter()
                    .chain(&doors[..1])
                    .map(|&key| name(key))
                    .join(", and that only after ");
                format!("{} opens only after {keys}, so it is its own key", name(doors[0]))
            }
            Self::NeverOpen(square) => {
                format!("{} cannot be reached on a step on which it is open", name(square))
            }
            Self::KeyTooLate { key, door } => {
                format!(
                    "{} opens only after {}, which cannot be visited soon enough",
                    name(door),
                    name(key)
                )
            }
            Self::OneWayOnly { square, lacks_way_in: true } => {
                format!("no move that is left leads to {}", name(square))
            }
            Self::OneWayOnly { square, .. } => {
                format!("no move is left from {}, and the tour cannot end there", name(square))
            }
            Self::Overbooked { hub, ref squares } => {
                format!(
                    "{} have no way in or out to spare, and all need {}, which cannot serve so \
                     many",
                    all(squares),
                    name(hub)
                )
            }
            Self::OtherHalf { ref squares, outer } => format!(
                "only a leap between the middle lines changes halves, and none is to spare: \
                 the {outer} outer squares that are left each need a middle one before them. \
                 So the {} squares left in the other half, such as {}, are cut off",
                squares.len(),
                name(squares[0])
            ),
            Self::NoMove => "no move is left".into(),
            Self::MissedGoal(ref words) => words.clone(),
        }
    }

    /// Its words if they are one short clause, and otherwise a clause that names its squares.
    pub fn in_a_clause(&self, name: &dyn Fn(Position) -> String) -> String {
        match self {
            Self::Overbooked { .. } | Self::OtherHalf { .. } | Self::ThreeDeadEnds { .. } => {
                let squares = self.squares().into_iter().unique().take(4).map(name);
                format!("no path gets through all of {}", joined(squares, "and"))
            }
            _ => self.words(name),
        }
    }

    /// A clause short enough for a beginner, and the squares at which to look.
    pub fn in_brief(&self, name: &dyn Fn(Position) -> String) -> (String, Vec<Position>) {
        const LONGEST: usize = 60;
        let squares = self.squares();
        let words = match *self {
            Self::Trap(square) => {
                format!("{} would have to come next, and has no way out", name(square))
            }
            Self::Stranded(square) => format!("{} is now a dead end", name(square)),
            Self::StepColour { step: 1, .. } | Self::EndColour { end: End::First, .. } => {
                "a tour must start on the colour that has more squares".into()
            }
            Self::BothLast(_) | Self::ThreeDeadEnds { .. } => "it leaves too many dead ends".into(),
            Self::StartShutOut(_) => "no way home is left".into(),
            Self::Exhausted => "every way on gets stuck".into(),
            _ if self.words(name).len() <= LONGEST => self.words(name),
            _ if squares.is_empty() => "every way on gets stuck".into(),
            _ => "you cannot get through all the marked squares now".into(),
        };
        (words, squares)
    }

    /// The squares that its words are about.
    pub fn squares(&self) -> Vec<Position> {
        if let Self::OtherHalf { squares, .. } = self {
            return squares.clone();
        }
        named_in(|name| self.words(name))
    }
}

/// The squares that `words` asks for the names of.
pub(super) fn named_in<T>(words: impl FnOnce(&dyn Fn(T) -> String) -> String) -> Vec<T> {
    let named = RefCell::new(Vec::new());
    words(&|square| {
        named.borrow_mut().push(square);
        String::new()
    });
    named.into_inner()
}

/// A list in a sentence, such as `a, b and c`.
pub(super) fn joined(words: impl Iterator<Item = String>, conjunction: &str) -> String {
    let words: Vec<String> = words.collect();
    match &words[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => words.concat(),
    }
}
