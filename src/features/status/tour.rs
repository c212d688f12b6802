//! The words of a plain tour.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{GameName, NextGame, Status};
use crate::{
    engines::{Symmetry, theorem_against},
    features::{
        notes::Worksheet,
        puzzles::{Difficulty, PuzzleSpec},
    },
    game::{Closure, History, Intent, IsSquare, Occupancy, Outcome, Path, Piece, Size},
    notation::{BoardMarks, Setup, Wrap, counted},
    rules::{BoardDemands, Ending, Panel, PieceName, Rule, RuleSystems, Variant, Vocabulary},
};

/// Says whether a path can win before the board is full.
#[derive(SystemParam)]
pub(crate) struct EarlyWins<'w> {
    systems: Res<'w, RuleSystems>,
    demands: Res<'w, BoardDemands>,
}

impl EarlyWins<'_> {
    pub fn exist(&self) -> bool {
        self.systems.early_wins > 0 || self.has_exits()
    }

    fn has_exits(&self) -> bool {
        !self.demands.0.exits.is_empty()
    }
}

pub(super) fn describe_board(
    In(marks): In<BoardMarks>,
    variant: Res<Variant>,
    vocabulary: Res<Vocabulary>,
    ending: Res<Ending>,
    piece: Res<Piece>,
    piece_name: Option<Res<PieceName>>,
    panel: Res<Panel>,
    name: Option<Res<GameName>>,
    wins: EarlyWins,
    mut status: ResMut<Status>,
) {
    let name = name.as_ref().map_or("Knight's tour", |name| &name.0);
    let goal = match (wins.has_exits(), wins.exist()) {
        (true, _) => stock_goal("Reach the exit.", &panel),
        // States no goal, since only the rule's own words can say what wins.
        (_, true) => Vec::new(),
        _ => stock_goal("Land on every square once.", &panel),
    };
    let size = vocabulary.size;
    *status = Status {
        title: format!("{name}, {size}{}", unless_knight(", ", &vocabulary.piece)),
        how_it_moves: piece_name.is_none().then(|| how_it_moves(*piece)),
        goal,
        demands: demands(&variant, *ending, &vocabulary),
        rule_words: told_rules(&variant).map(Rule::summary).collect(),
        reminders: told_rules(&variant).map(Rule::reminder).collect(),
        marks,
        ..Status::default()
    };
}

/// The piece's name after `separator`, or nothing for the knight, which goes without saying.
pub(crate) fn unless_knight(separator: &str, piece: &str) -> String {
    if piece == Piece::KNIGHT.to_string() { String::new() } else { format!("{separator}{piece}") }
}

/// The `goal`, unless a rule shows one of its own in the panel.
pub(crate) fn stock_goal(goal: &str, panel: &Panel) -> Vec<String> {
    if panel.has("Goal") { Vec::new() } else { vec![goal.into()] }
}

/// The rules that the player is told of. The longest path is not: it is the goal itself.
pub(crate) fn told_rules(variant: &Variant) -> impl Iterator<Item = &Rule> {
    variant.rules.iter().filter(|rule| !rule.is_length_goal())
}

fn demands(variant: &Variant, ending: Ending, vocabulary: &Vocabulary) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(turn) = ending.symmetry.map(Symmetry::spelled_out) {
        lines.push(format!(
            "The leaps must be the same after {turn} of the board, \
             so each leap needs its image too."
        ));
    }
    if let Some(closure) = ending.closure {
        lines.push(format!("The tour must be {}.", closure.spelled_out()));
    }
    if let Some(end) = ending.square {
        lines.push(format!("The tour must end on {}.", vocabulary.square(end)));
    }
    match variant.setup.wrap {
        Some(Wrap::Cylinder) => lines.push("The left and right edges are joined.".into()),
        Some(Wrap::Torus) => lines.push("Opposite edges are joined.".into()),
        None => {}
    }
    lines
}

pub(super) fn describe_game(
    path: Res<Path>,
    all: Query<&Occupancy, With<IsSquare>>,
    worksheet: Res<Worksheet>,
    history: Res<History>,
    vocabulary: Res<Vocabulary>,
    outcome: Res<Outcome>,
    name: Option<Res<GameName>>,
    wins: EarlyWins,
    mut status: ResMut<Status>,
) {
    let squares = path.len() + all.iter().filter(|&&square| square == Occupancy::Free).count();
    status.progress = format!("{} of {squares} squares", worksheet.filled());
    status.share = worksheet.filled() as f32 / squares as f32;
    status.summary = if history.edits.iter().any(|edit| matches!(edit.intent, Intent::Note(_))) {
        format!(
            "You numbered {} of {squares} squares.",
            worksheet.steps.len() - worksheet.missing().len()
        )
    } else {
        let moves = counted(path.len().saturating_sub(1), "successful move");
        format!("You made {moves} and visited {} of {}.", path.len(), counted(squares, "square"))
    };
    if wins.exist() {
        status.progress = counted(path.len().saturating_sub(1), "move");
        status.summary = format!("You made {}.", status.progress);
    }
    let is_shown = history.shows_solution(&outcome);
    status.is_own_win = outcome.is_win() && !is_shown;

    if matches!(*outcome, Outcome::Won(_)) {
        status.summary = format!("You visited all {}.", counted(squares, "square"));
    }
    let praise = format!("Congratulations! {}", status.summary);
    status.ending = Some(match &*outcome {
        Outcome::Placing | Outcome::Playing => return,
        Outcome::Won(closure) if is_shown => {
            format!("Here is a solution. The tour is {}.", closure.spelled_out())
        }
        Outcome::Won(Closure::Closed) => {
            status.headline = Some("A closed tour!");
            format!("{praise} The tour is closed: one more leap, and you are back where you began.")
        }
        Outcome::Won(Closure::Open) => {
            let is_knight = name.is_none() && unless_knight("", &vocabulary.piece).is_empty();
            status.headline = Some(if is_knight { "A knight's tour!" } else { "A tour!" });
            praise
        }
        Outcome::Stuck => format!("No move is left. {}", status.summary),
        Outcome::MissedGoal(reason) if path.len() < squares => {
            format!("That does not win: {}.", reason.trim_end_matches('.'))
        }
        Outcome::MissedGoal(reason) => {
            format!(
                "The board is full, but the game is lost: {}. {}",
                reason.trim_end_matches('.'),
                status.summary
            )
        }
        Outcome::Verdict { words, .. } => {
            status.headline = (status.is_own_win && wins.exist()).then_some("You win!");
            words.clone()
        }
    });
}

/// Offers a game that is one notch harder: the same board closed, a larger board, and at last a
/// puzzle.
pub(super) fn suggest_sequel(
    variant: Res<Variant>,
    outcome: Res<Outcome>,
    mut status: ResMut<Status>,
) {
    let Outcome::Won(closure) = *outcome else { return };
    let Setup { size, piece, .. } = variant.setup;
    let rules: Vec<Rule> = variant.rules.iter().cloned().map(Rule::for_another_board).collect();
    let is_plain = Variant::new(variant.setup.clone()).is_plain();
    let side = (size.longest_side() + 1).max(5);
    let setup = if !status.is_own_win {
        return;
    } else if closure == Closure::Open
        && is_plain
        && theorem_against(size, [None; 2], Some(Closure::Closed)).is_none()
    {
        Setup { closure: Some(Closure::Closed), ..Setup::new(size) }
    } else if side > 8 && piece == Piece::KNIGHT {
        let size = Size::new(6, 6).unwrap_or_default();
        let puzzle = PuzzleSpec { size, piece, level: Difficulty::Easy, seed: rand::random() };
        status.sequel = Some(NextGame::Puzzle(puzzle, rules));
        return;
    } else if side <= Size::LONGEST_PLAYED_SIDE
        && let Ok(larger) = Size::new(side, side)
    {
        Setup { piece, ..Setup::new(larger) }
    } else {
        return;
    };
    status.sequel = Some(NextGame::Tour(Variant { setup, rules, origin: variant.origin }));
}

pub(crate) fn how_it_moves(piece: Piece) -> String {
    let leap = |(short, long)| match (short, counted(long, "square")) {
        (0, long_words) => format!("moves {long_words} along a row or column"),
        (_, long_words) if short == long => format!("moves {long_words} diagonally"),
        (_, long_words) => format!("leaps {long_words} one way and {short} to the side"),
    };
    format!("The {piece} {}.", piece.leaps().map(leap).collect::<Vec<_>>().join(", or "))
}
