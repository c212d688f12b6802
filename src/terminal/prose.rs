//! The sentences that both front ends say about a game.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    board::{Closure, Mark, Piece, Wrap},
    coach::BestLength,
    game::{Cause, History, Outcome, Worksheet},
    journey::Stage,
    notation::{counted, legend},
    rules::{ClueSquares, Ending, LONGEST_PATH, Panel, Path, PieceName, ScoreByLength, Variant, Vocabulary},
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
    pub worksheet: Res<'w, Worksheet>,
    pub panel: Res<'w, Panel>,
    ending: Res<'w, Ending>,
    piece: Res<'w, Piece>,
    piece_name: Option<Res<'w, PieceName>>,
    score_by_length: Option<Res<'w, ScoreByLength>>,
    best_length: Option<Res<'w, BestLength>>,
    marks: Query<'w, 's, &'static Mark>,
}

impl Prose<'_, '_> {
    /// The journey's level, if the game is one.
    pub fn stage(&self) -> Option<&'static Stage> {
        Stage::of(&self.variant)
    }

    /// The moves that win, on a level whose goal is a length.
    pub fn reach(&self) -> Option<usize> {
        self.stage()?.reach
    }

    /// What the player is to do, and each rule that bears on it.
    pub fn goal(&self) -> Vec<String> {
        let mut lines = match self.score_by_length {
            _ if self.panel.has("Goal") => Vec::new(),
            _ if let Some(reach) = self.reach() => vec![format!("Make at least {reach} moves before you are stuck.")],
            Some(_) => vec!["Make the longest path that you can.".into()],
            None => vec!["Land on every square once.".into()],
        };
        if self.clues.is_puzzle() {
            lines.push("Reach each [clue] on the step that it shows.".into());
        }
        lines.extend(self.demands());
        lines
    }

    /// What the options and the rules add to the goal.
    pub fn demands(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(symmetry) = self.ending.symmetry {
            lines.push(format!(
                "The leaps must be the same after {} of the board, so each leap needs its image too.",
                symmetry.spelled_out()
            ));
        }
        if let Some(closure) = self.ending.closure {
            lines.push(format!("The tour must be {}.", closure.spelled_out()));
        }
        if let Some(end) = self.ending.square {
            lines.push(format!("The tour must end on {}.", self.vocabulary.square(end)));
        }
        match self.variant.setup.wrap {
            Some(Wrap::Cylinder) => lines.push("The left and right edges are joined.".into()),
            Some(Wrap::Torus) => lines.push("Opposite edges are joined.".into()),
            None => {}
        }
        lines.extend(self.variant.rules.iter().filter(|rule| rule.name() != LONGEST_PATH).map(|rule| rule.summary()));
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
        if self.history.edits.iter().any(|edit| matches!(edit.cause, Cause::Note(_))) {
            return format!(
                "You numbered {} of {} squares.",
                self.clues.steps() - self.worksheet.missing().len(),
                self.clues.steps()
            );
        }
        let steps = self.path.len();
        let moves = counted(steps.saturating_sub(1), "successful move");
        format!("You made {moves} and visited {steps} of {}.", counted(self.clues.steps(), "square"))
    }

    /// How far the game has come: in a few words, and as a share of the way.
    pub fn standing(&self) -> (String, f32) {
        let (steps, squares) = (self.worksheet.filled(), self.clues.steps());
        let moves = steps.saturating_sub(1);
        match (self.best_moves(), &self.score_by_length) {
            _ if let Some(reach) = self.reach() => (format!("{moves} of {reach} moves"), moves as f32 / reach as f32),
            (Some(best), _) => {
                (format!("{}; best known: {best}", counted(moves, "move")), moves as f32 / best.max(1) as f32)
            }
            (None, Some(_)) => (counted(moves, "move"), steps as f32 / squares as f32),
            (None, None) => (format!("{steps} of {squares} squares"), steps as f32 / squares as f32),
        }
    }

    /// The player's own path is known too.
    fn best_moves(&self) -> Option<usize> {
        Some(self.best_length.as_ref()?.moves.max(self.path.len().saturating_sub(1)))
    }

    /// Whether the player has made a path that is proved to be the longest, where that is the goal.
    pub fn has_best_length(&self) -> bool {
        let is_best = self.best_length.as_ref().is_some_and(|best| best.is_proved && best.moves + 1 == self.path.len());
        is_best && *self.outcome == Outcome::Stuck && !self.history.was_replaced()
    }

    pub fn outlook_legend(&self) -> &'static str {
        if self.score_by_length.is_some() { "+ furthest   x short   ? unknown" } else { "+ wins   x loses   ? unknown" }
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
                let loop_or_not = match closure {
                    Closure::Closed => " The tour is closed: one more leap, and you are back where you began.",
                    Closure::Open => "",
                };
                format!("Congratulations! You visited all {}.{loop_or_not}", counted(steps, "square"))
            }
            Outcome::Stuck if self.score_by_length.is_some() => {
                let best = match self.best_moves() {
                    _ if self.has_best_length() => " No path is longer!".into(),
                    Some(best) => format!(" The best known is {best}."),
                    None => String::new(),
                };
                format!("No move is left. Your path scores {}, its length.{best} {score}", steps.saturating_sub(1))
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
    let leap = |(short, long)| match (short, counted(long, "square")) {
        (0, long_words) => format!("moves {long_words} along a row or column"),
        (_, long_words) if short == long => format!("moves {long_words} diagonally"),
        (_, long_words) => format!("leaps {long_words} one way and {short} to the side"),
    };
    format!("The {piece} {}.", piece.leaps().map(leap).collect::<Vec<_>>().join(", or "))
}
