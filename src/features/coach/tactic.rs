//! The rules of thumb by which a person finds a tour. Hints quote them, and lessons teach them.

use crate::{
    game::{Board, Closure, Leaps, Occupancy, Position, Size, Square},
    notation::counted,
    rules::{Ending, Vocabulary},
};

/// A way to choose moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tactic {
    /// The square with the fewest leaps on the empty board: corners first, and then the rim.
    Rim,
    /// The fewest exits, which is Warnsdorff's rule.
    Exits,
    /// The fewest exits, with a tie going to the square further from the centre.
    #[default]
    Ties,
    /// Roget's diamonds and squares, on the chessboard.
    Systems,
}

/// One thing that a tactic prefers. An earlier one decides before a later one.
#[derive(Clone, Copy, PartialEq)]
enum Preference {
    KeepWayHome,
    StayInSystem,
    EndsSystemLast,
    FewestWays,
    FewestExits,
    OutOfEndsQuarter,
    FarFromCentre,
}
use Preference::*;

/// Which of the chessboard's four systems a square is in. 0 and 3 are the diamonds.
pub(crate) fn system_of(square: Position) -> usize {
    [[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]][usize::from(square.row % 4)]
        [usize::from(square.col % 4)]
}

pub(crate) fn is_diamond(square: Position) -> bool {
    system_of(square).is_multiple_of(3)
}

/// A legal move, with what a person can see of it.
#[derive(Clone)]
pub(crate) struct Choice {
    pub to: Position,
    /// The legal moves that would follow it.
    pub exits: Vec<Position>,
    /// Whether its only exit is also the only other way in, so that the path must take it now or end there.
    is_urgent: bool,
    /// The move's rank under each of the tactic's preferences. Lower is better.
    ranks: Vec<i32>,
}

/// The legal moves of a position, as a tactic sees them.
pub(crate) struct Choices {
    preferences: &'static [Preference],
    /// The square that the path must end on, or lead back to.
    home: Option<Position>,
    /// The moves, best first. Equal ones are in reading order.
    pub moves: Vec<Choice>,
}

impl Tactic {
    fn preferences(self) -> &'static [Preference] {
        match self {
            Self::Rim => &[KeepWayHome, FewestWays],
            Self::Exits => &[KeepWayHome, FewestExits],
            Self::Ties => &[KeepWayHome, FewestExits, FarFromCentre],
            Self::Systems => &[
                KeepWayHome,
                StayInSystem,
                EndsSystemLast,
                FewestExits,
                OutOfEndsQuarter,
                FarFromCentre,
            ],
        }
    }

    pub fn choices(self, board: &mut Board) -> Choices {
        let (ending, size) = board
            .with_world(|world| (*world.resource::<Ending>(), world.resource::<Vocabulary>().size));
        let end = ending.square;
        let here = board.path().last().map(|here| here.position);
        let start = board.path().first().map(|start| start.position);
        let home = end.or(start.filter(|_| ending.closure == Some(Closure::Closed)));
        let ways_home = home.map(|home| free_squares_that_lead_to(board, home)).unwrap_or_default();

        let mut moves = Vec::new();
        for square in board.legal_moves() {
            let to = square.position;
            let exits = exits_after(board, square);
            let is_urgent = exits.len() == 1 && free_squares_that_lead_to(board, to) == exits;
            let leaves_system = here.is_some_and(|here| system_of(here) != system_of(to));
            let quarter = |square: Position| (square.row / 4, square.col / 4);
            let rank = |preference: &Preference| match preference {
                KeepWayHome => i32::from(end == Some(to) || ways_home == [to]),
                StayInSystem => i32::from(leaves_system),
                EndsSystemLast => {
                    i32::from(leaves_system && end.map(system_of) == Some(system_of(to)))
                }
                FewestWays => ways_of(board, square),
                FewestExits if exits.is_empty() => i32::MAX,
                FewestExits => exits.len() as i32,
                OutOfEndsQuarter => i32::from(end.map(quarter) == Some(quarter(to))),
                FarFromCentre => -distance_from_centre(to, size),
            };
            let ranks = self.preferences().iter().map(rank).collect();
            moves.push(Choice { to, exits, is_urgent, ranks });
        }
        moves.sort_by(|one, other| one.ranks.cmp(&other.ranks));
        Choices { preferences: self.preferences(), home, moves }
    }
}

/// What `look` finds after the move to `to` and any steps that a rule then forces. They are all taken
/// back.
pub(crate) fn after_move<T>(board: &mut Board, to: Square, look: impl Fn(&mut Board) -> T) -> T {
    let steps = board.path().len();
    board.step(to);
    while let Some(forced) = board.forced_step() {
        board.step(forced);
    }
    let found = look(board);
    board.step_back_to(steps);
    found
}

/// The legal moves that would follow the move to `to`.
pub(super) fn exits_after(board: &mut Board, to: Square) -> Vec<Position> {
    after_move(board, to, |board| board.legal_moves().iter().map(|exit| exit.position).collect())
}

fn free_squares_that_lead_to(board: &mut Board, home: Position) -> Vec<Position> {
    board.with_world(|world| {
        let entity = world.resource::<crate::game::Grid>().entity(home);
        let mut squares = world.query::<(&Position, &Occupancy, &Leaps)>();
        let leads = |(&at, occupancy, leaps): (&Position, &Occupancy, &Leaps)| {
            (*occupancy == Occupancy::Free && leaps.0.contains(&entity?)).then_some(at)
        };
        squares.iter(world).filter_map(leads).collect()
    })
}

/// How many leaps a square has on the empty board.
fn ways_of(board: &mut Board, square: Square) -> i32 {
    board.with_world(|world| {
        world.get::<Leaps>(square.entity).map_or(0, |leaps| leaps.0.len() as i32)
    })
}

/// The squared distance from the board's centre, measured in half squares.
fn distance_from_centre(square: Position, size: Size) -> i32 {
    let along = |index: u16, side: u16| (2 * i32::from(index) + 1 - i32::from(side)).pow(2);
    along(square.row, size.rows()) + along(square.col, size.cols())
}

impl Choices {
    /// The moves that tie for first place.
    pub fn best(&self) -> &[Choice] {
        self.moves.chunk_by(|one, other| one.ranks == other.ranks).next().unwrap_or_default()
    }

    /// The first preference under which `worse` and the best move rank differently.
    fn deciding(&self, worse: &Choice) -> Option<Preference> {
        let differs =
            self.moves[0].ranks.iter().zip(&worse.ranks).position(|(best, own)| best != own)?;
        Some(self.preferences[differs])
    }

    /// Why the tactic prefers its best move, as the rest of a sentence that begins "It".
    pub fn reason(&self, vocabulary: &Vocabulary) -> String {
        let [best, second, ..] = &self.moves[..] else { return "is the only move".into() };
        let home = self.home.map(|home| vocabulary.square(home)).unwrap_or_default();
        let exits = best.exits.len();
        let reason = match self.deciding(second) {
            Some(KeepWayHome) => return format!("keeps a way to {home} free for the end"),
            Some(StayInSystem) => "stays in the same system".into(),
            Some(EndsSystemLast) => format!("leaves the system of {home} for last"),
            Some(FewestWays) => "has the fewest ways in".into(),
            Some(FewestExits) if best.is_urgent => "has one way in left, so take it now".into(),
            Some(FewestExits) => format!("leaves the fewest exits, {exits}"),
            Some(OutOfEndsQuarter) => format!(
                "ties for the fewest exits, {exits}, and keeps out of the quarter of {home}"
            ),
            Some(FarFromCentre) => {
                format!("ties for the fewest exits, {exits}, and is further from the centre")
            }
            None if self.preferences.contains(&FewestWays) => "ties for the fewest ways in".into(),
            None => format!("ties for the fewest exits, {exits}"),
        };
        // A move that was passed over for an earlier reason may have fewer exits.
        let passed_over = self.moves.iter().find(|other| other.exits.len() < exits);
        match passed_over
            .filter(|_| {
                self.deciding(second)
                    .is_none_or(|own| ![StayInSystem, EndsSystemLast, FewestWays].contains(&own))
            })
            .map(|other| (vocabulary.square(other.to), self.deciding(other)))
        {
            Some((other, Some(KeepWayHome))) => format!("{reason}, if {other} is kept for the end"),
            Some((_, Some(StayInSystem | EndsSystemLast))) => {
                format!("{reason}, among the moves that the systems allow")
            }
            Some((other, Some(FewestExits))) => format!("{reason}, and {other} is a dead end"),
            _ => reason,
        }
    }

    /// How the move to `to` departs from the tactic, if it does: a clause about the best move.
    pub fn departure(&self, to: Position, vocabulary: &Vocabulary) -> Option<String> {
        let made = self.moves.iter().find(|choice| choice.to == to)?;
        let best = vocabulary.square(self.moves[0].to);
        Some(match self.deciding(made)? {
            KeepWayHome => format!("{best} would have kept the way home free"),
            StayInSystem => format!("{best} would have stayed in the system"),
            EndsSystemLast => format!("{best} would have left the end's system for last"),
            FewestWays => format!("{best} had fewer ways in"),
            FewestExits if made.exits.is_empty() => format!("{best} was no dead end, as this is"),
            FewestExits => format!(
                "{best} had {}, and this had {}",
                counted(self.moves[0].exits.len(), "exit"),
                made.exits.len()
            ),
            OutOfEndsQuarter => {
                format!("{best} had as few exits, and was outside the end's quarter")
            }
            FarFromCentre => format!("{best} had as few exits, and was further from the centre"),
        })
    }
}
