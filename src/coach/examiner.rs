//! Judges a path that somebody else made.

use std::{collections::BTreeSet, sync::Arc};

use super::{Coach, Diagnosis};
use crate::{
    board::{Closure, Piece, Position, Setup, SetupError, Size, Tour, leaps_by_arithmetic},
    rules::{Compiled, Ending, Referee, Refusal, Variant},
    solver::tour_of,
};

pub(crate) enum Examiner {
    /// By the game's own legality, so every rule has its say.
    Linked(Box<Coach>),
    /// A plain rectangle too large for entities.
    Arithmetic(Setup),
}

/// What the rules make of a path.
pub(crate) struct Findings {
    /// The part that is legal.
    pub legal: Tour,
    /// Why the step after that is not, unless there is no such step or it has no square.
    pub refusal: Option<Refusal>,
    /// Why a full board is no win.
    pub missed_goal: Option<String>,
}

impl Examiner {
    pub fn new(variant: &Variant) -> Result<Self, SetupError> {
        let size = variant.setup.size;
        if size.longest_side() <= Size::LONGEST_LINKED_SIDE || !variant.is_plain() {
            return Ok(Self::Linked(Box::new(Coach::new(variant, Arc::default())?)));
        }
        if size.area() > 2000 * 2000 {
            return Err(SetupError::new(format!("a board of {size} is past the limit of 2,000x2,000 squares")));
        }
        Ok(Self::Arithmetic(variant.setup.clone()))
    }

    pub fn piece(&self) -> Piece {
        match self {
            Self::Linked(coach) => *coach.app.world().resource(),
            Self::Arithmetic(setup) => setup.piece,
        }
    }

    /// Says whether two squares are a leap apart, whatever the path.
    pub fn leaps(&self) -> impl Fn(Position, Position) -> bool {
        let graph =
            if let Self::Linked(coach) = self { Some(&coach.app.world().resource::<Compiled>().0) } else { None };
        move |from, to| match graph {
            Some(graph) => graph.vertex(from).zip(graph.vertex(to)).is_some_and(|(from, to)| graph.adjacent(from, to)),
            None => is_knights_move(from, to),
        }
    }

    pub fn examine(&mut self, path: &[Position]) -> Findings {
        let coach = match self {
            Self::Linked(coach) => coach,
            Self::Arithmetic(setup) => return by_arithmetic(setup, path),
        };
        let graph = coach.app.world().resource::<Compiled>().0.clone();
        let mut referee = Referee::new(coach.app.world_mut());
        let refusal = referee.follow(path).err();
        let missed_goal = referee.is_full().then(|| referee.missed_goal()).flatten();
        Findings { legal: tour_of(&graph, referee.positions(), referee.is_closed()), refusal, missed_goal }
    }

    /// Whether a legal path can still win.
    pub fn diagnose(&mut self, path: &[Position]) -> Diagnosis {
        match self {
            Self::Linked(coach) => coach.diagnose(path),
            Self::Arithmetic(_) => Diagnosis::Unknown,
        }
    }
}

fn is_knights_move(from: Position, to: Position) -> bool {
    leaps_by_arithmetic(Piece::KNIGHT, from).any(|square| square == to)
}

fn by_arithmetic(setup: &Setup, path: &[Position]) -> Findings {
    let mut is_visited = vec![false; setup.size.area()];
    let fault = path.iter().enumerate().find_map(|(index, &square)| {
        let refusal = match (index, setup.start) {
            _ if std::mem::replace(&mut is_visited[setup.size.index(square)], true) => Refusal::Visited(square),
            (0, Some(due)) if due != square => Refusal::ClueDue { square, step: 1, due },
            (1.., _) if !is_knights_move(path[index - 1], square) => Refusal::NotALeap(square),
            _ => return None,
        };
        Some((index, refusal))
    });
    let legal = &path[..fault.as_ref().map_or(path.len(), |(index, _)| *index)];
    let last = legal.last().filter(|_| legal.len() == setup.size.area());
    let is_closed = last.is_some_and(|&last| is_knights_move(last, legal[0]));
    let ending = Ending { square: setup.end, closure: setup.closure };
    Findings {
        missed_goal: last.and_then(|&last| ending.missed_by(setup.size, last, Closure::of(is_closed))),
        legal: Tour::new(setup.size, Arc::new(BTreeSet::new()), legal.to_vec(), is_closed),
        refusal: fault.map(|(_, refusal)| refusal),
    }
}
