//! Judges a path that somebody else made.

use std::{mem, sync::Arc};

use crate::{
    engines::{Monitor, Tour, leaps_by_arithmetic},
    game::{Board, ChangingBoard, Closure, Outcome, Piece, Position, Refusal, SetupError, Size},
    notation::{BoardMarks, Setup},
    rules::{
        BoardGraph, Ending, RuleSystems, Score, ScoreByLength, Variant, Vocabulary,
        has_own_verdict, score_of_path,
    },
    solver::{Analyst, Diagnosis, Winnability, missed_goal, tour_on},
};

pub(crate) enum Checker {
    /// Judges on a world that is built from the variant, under all its rules.
    Linked(Box<Analyst>),
    /// Judges by arithmetic, for a plain rectangle that is too large for entities.
    Arithmetic(Setup),
}

/// The result of checking a path against the rules.
pub(crate) struct Findings {
    /// The part that is legal.
    pub legal: Tour,
    /// Why the first illegal step was refused. It is `None` if every step is legal, or if that step
    /// has no square.
    pub refusal: Option<Refusal>,
    /// Why a full board is no win.
    pub missed_goal: Option<String>,
    /// A rule's words, if it says that the legal part has won.
    pub early_win: Option<String>,
    /// The legal part's score, if the rules have one, as a number and in words.
    pub score: Option<(i64, String)>,
}

impl Checker {
    pub fn new(variant: &Variant) -> Result<Self, SetupError> {
        let size = variant.setup.size;
        if size.longest_side() <= Size::LONGEST_LINKED_SIDE || !variant.is_plain() {
            return Ok(Self::Linked(Box::new(Analyst::new(variant, Monitor::default())?)));
        }
        if size.area() > 2000 * 2000 {
            return Err(SetupError::new(format!(
                "a board of {size} is past the limit of 2,000x2,000 squares"
            )));
        }
        Ok(Self::Arithmetic(variant.setup.clone()))
    }

    pub fn vocabulary(&self) -> Vocabulary {
        match self {
            Self::Linked(analyst) => analyst.vocabulary().clone(),
            Self::Arithmetic(setup) => Vocabulary::new(setup.size, setup.piece, None),
        }
    }

    /// The marks that the rules put on the board. A board with no rules is not searched for any.
    pub fn marks(&self) -> BoardMarks {
        match self {
            Self::Linked(analyst)
                if !analyst.app.world().resource::<Variant>().rules.is_empty() =>
            {
                BoardMarks::of(analyst.app.world())
            }
            _ => BoardMarks::default(),
        }
    }

    /// Gives a test of whether two squares are a leap apart, whatever the path. On a board that
    /// changes during play, every pair passes.
    pub fn leaps(&self) -> impl Fn(Position, Position) -> bool {
        let is_changing = matches!(self, Self::Linked(analyst) if analyst.app.world().contains_resource::<ChangingBoard>());
        let graph = if let Self::Linked(analyst) = self {
            Some(&analyst.app.world().resource::<BoardGraph>().0)
        } else {
            None
        };
        move |from, to| match graph {
            _ if is_changing => true,
            Some(graph) => graph
                .vertex(from)
                .zip(graph.vertex(to))
                .is_some_and(|(from, to)| graph.adjacent(from, to)),
            None => is_knights_move(from, to),
        }
    }

    /// `path` with the forced steps that it leaves out, if it is then legal.
    pub fn with_forced_steps(&mut self, path: &[Position]) -> Option<Vec<Position>> {
        let Self::Linked(analyst) = self else { return None };
        if analyst.app.world().resource::<RuleSystems>().vetoes == 0 {
            return None;
        }
        let mut board = Board::new(analyst.app.world_mut());
        board.step_back_to(0);
        let mut named = path.iter().copied().peekable();
        loop {
            if let Some(forced) = board.forced_step() {
                named.next_if_eq(&forced.position);
                board.step(forced);
            } else if let Some(to) = named.next() {
                board.try_step(to).ok()?;
            } else {
                return Some(board.path().positions());
            }
        }
    }

    pub fn examine(&mut self, path: &[Position]) -> Findings {
        let analyst = match self {
            Self::Linked(analyst) => analyst,
            Self::Arithmetic(setup) => return by_arithmetic(setup, path),
        };

        let score = analyst.app.world().get_resource::<Score>().cloned();
        let playable = analyst.app.world().resource::<BoardGraph>().0.len();
        let mut board = Board::new(analyst.app.world_mut());
        let refusal = board.follow(path).err();
        let points = board.with_world(score_of_path);
        let mut findings = Findings {
            legal: tour_on(&mut board),
            refusal,
            early_win: match board.judge() {
                Some(Outcome::Verdict { words, .. }) => Some(words),
                Some(Outcome::Won(_)) if board.path().len() < playable => {
                    Some("No free square is left.".into())
                }
                _ => None,
            },
            score: score.map(|score| (points, score.words(points))),
            missed_goal: missed_goal(&mut board),
        };
        drop(board);
        let world = analyst.app.world();
        if has_own_verdict(world)
            && let Ok(Outcome::Verdict { is_win, words }) =
                world.resource::<Variant>().outcome_in_play(&path[..findings.legal.steps()])
        {
            findings.early_win = Some(words.clone()).filter(|_| is_win);
            findings.missed_goal = Some(words.trim_end_matches('.').into()).filter(|_| !is_win);
        }
        findings
    }

    /// Whether a legal path can still win.
    pub fn diagnose(&mut self, path: &[Position]) -> Diagnosis {
        match self {
            Self::Linked(analyst) if has_own_verdict(analyst.app.world()) => Diagnosis::Unknown,
            // Where length is the goal no step is to blame for a missing tour, and looking for one
            // takes seconds.
            Self::Linked(analyst) if analyst.app.world().contains_resource::<ScoreByLength>() => {
                match analyst.winnability(path) {
                    Winnability::Winning(_) => Diagnosis::Winnable,
                    Winnability::Lost(_) => Diagnosis::LostSomewhere,
                    Winnability::Unknown => Diagnosis::Unknown,
                }
            }
            Self::Linked(analyst) => analyst.diagnose(path),
            Self::Arithmetic(_) => Diagnosis::Unknown,
        }
    }
}

fn is_knights_move(from: Position, to: Position) -> bool {
    leaps_by_arithmetic(Piece::KNIGHT, from).any(|square| square == to)
}

/// Judges a knight's path on a plain rectangle that is too large for entities.
fn by_arithmetic(setup: &Setup, path: &[Position]) -> Findings {
    let mut is_visited = vec![false; setup.size.area()];
    let mut refusal_at = |index: usize| {
        let square = path[index];
        if mem::replace(&mut is_visited[setup.size.index(square)], true) {
            Some(Refusal::Visited(square))
        } else if index == 0 {
            setup.start.filter(|&start| start != square).map(Refusal::StartsOn)
        } else {
            (!is_knights_move(path[index - 1], square)).then_some(Refusal::NotALeap(square))
        }
    };
    let fault = (0..path.len()).find_map(|index| Some((index, refusal_at(index)?)));
    let (steps, refusal) = fault.unzip();
    let legal = &path[..steps.unwrap_or(path.len())];
    let is_full = legal.len() == setup.size.area();
    let is_closed = is_full && is_knights_move(legal[legal.len() - 1], legal[0]);
    let ending = Ending { square: setup.end, closure: setup.closure, symmetry: None };
    let vocabulary = Vocabulary::new(setup.size, setup.piece, None);
    Findings {
        missed_goal: ending.miss(legal, Closure::of(is_closed), &vocabulary).filter(|_| is_full),
        legal: Tour::new(setup.size, Arc::default(), legal.to_vec(), is_closed),
        refusal,
        early_win: None,
        score: None,
    }
}
