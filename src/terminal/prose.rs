//! The sentences that both front ends say about a game.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    board::{Mark, Piece, Wrap},
    game::{History, Outcome},
    notation::{counted, legend},
    rules::{ClueSquares, Ending, Panel, Path, PieceName, ScoreByLength, Variant, Vocabulary},
};

/// The game as it stands, to be put into words.
#[derive(SystemParam)]
pub(super) struct Prose<'w, 's> {
    pub variant: Res<'w, Variant>,
    pub vocabulary: Res<'w, Vocabulary>,
    pub path: Res<'w, Path>,
    pub clues: Res<'w, ClueSquares>,
    pub history: Res<'w, History>,
    pub outcome: Res<'w, Outcome>,
    pub panel: Res<'w, Panel>,
    ending: Res<'w, Ending>,
    piece: Res<'w, Piece>,
    piece_name: Option<Res<'w, PieceName>>,
    score_by_length: Option<Res<'w, ScoreByLength>>,
    marks: Query<'w, 's, &'static Mark>,
}

impl Prose<'_, '_> {
    /// What the player is to do, and each rule that bears on it.
    pub fn goal(&self) -> Vec<String> {
        let mut lines = vec![match self.score_by_length {
            Some(_) => "Make the longest path that you can.".into(),
            None => "Land on every square once.".into(),
        }];
        if let Some(closure) = self.ending.closure {
            lines.push(format!("The tour must be {}.", closure.spelled_out()));
        }
        if let Some(end) = self.ending.square {
            lines.push(format!("The tour must end on {}.", self.vocabulary.square(end)));
        }
        if self.clues.is_puzzle() {
            lines.push("Reach each [clue] on the step that it shows.".into());
        }
        match self.variant.setup.wrap {
            Some(Wrap::Cylinder) => lines.push("The left and right edges are joined.".into()),
            Some(Wrap::Torus) => lines.push("Opposite edges are joined.".into()),
            None => {}
        }
        lines.extend(self.variant.rules.iter().map(|rule| rule.summary()));
        lines
    }

    /// A piece that a rule has named may move in any way, which only the rule can tell.
    pub fn how_it_moves(&self) -> Option<String> {
        self.piece_name.is_none().then(|| how_it_moves(*self.piece))
    }

    /// What the rules' marks mean.
    pub fn legend(&self) -> Vec<String> {
        legend(self.marks)
    }

    /// The next clue that the path has yet to reach.
    pub fn next_clue(&self) -> Option<String> {
        let steps = self.path.len();
        let (index, square) = self.clues.0.iter().enumerate().skip(steps).find_map(|(i, at)| Some((i, (*at)?)))?;
        let square = self.vocabulary.square(square);
        Some(format!("Next clue: step {} on {square}, in {}.", index + 1, counted(index + 1 - steps, "move")))
    }

    pub fn score(&self) -> String {
        let steps = self.path.len();
        let moves = counted(steps.saturating_sub(1), "successful move");
        format!("You made {moves} and visited {steps} of {}.", counted(self.clues.steps(), "square"))
    }

    /// Whether the board holds a solution that the player only asked for.
    pub fn is_solution_shown(&self) -> bool {
        self.outcome.is_win() && self.history.was_replaced()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<String> {
        let (steps, score) = (self.path.len(), self.score());
        Some(match &*self.outcome {
            Outcome::Placing | Outcome::Playing => return None,
            Outcome::Won(closure) if self.is_solution_shown() => {
                format!("Here is a solution. The tour is {}.", closure.spelled_out())
            }
            Outcome::Won(closure) => {
                let squares = counted(steps, "square");
                format!("Congratulations! You visited all {squares}. The tour is {}.", closure.spelled_out())
            }
            Outcome::Stuck if self.score_by_length.is_some() => {
                format!("No move is left. Your path scores {}, its length. {score}", steps.saturating_sub(1))
            }
            Outcome::Stuck => format!("No move is left. {score}"),
            Outcome::MissedGoal(reason) => {
                format!("The board is full, but the game is lost: {}. {score}", reason.trim_end_matches('.'))
            }
            Outcome::Verdict { words, .. } => words.clone(),
        })
    }
}

pub(super) fn how_it_moves(piece: Piece) -> String {
    let long = counted(piece.long_leg(), "square");
    match piece.short_leg() {
        0 => format!("The {piece} moves {long} along a row or column."),
        short => format!("The {piece} leaps {long} one way and {short} to the side."),
    }
}
