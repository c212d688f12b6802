//! The board in line mode: as a picture, or in short sentences for a screen reader.

use std::mem;

use bevy_ecs::prelude::*;

use super::{Console, Narration};
use crate::{
    features::{drills::NextLeg, puzzles::filling::Filling, status::Status},
    game::{Grid, MoveLabel, Occupancy, Outcome, Path, Square},
    notation::{BoardMarks, counted, listed},
    rules::{ClueSquares, Sight, Vocabulary},
    ui::picture,
    ui::{puzzle_text::PuzzleText, requests::path_as_tour},
};

/// The board with the path on it, and the next clue.
pub(super) fn path_lines(world: &World) -> Vec<String> {
    let console = world.resource::<Console>();
    let is_hidden = *world.resource::<Sight>() == Sight::Blind
        && !console.is_looking
        && !world.resource::<Outcome>().is_over();
    let mut lines = match console.narration {
        _ if world.contains_resource::<NextLeg>() => Vec::new(),
        _ if is_hidden => describe(world, false),
        Narration::Picture => picture_lines(world),
        Narration::Sentences => describe(world, console.wants_board),
    };
    lines.extend(next_clue(world));
    lines
}

/// The board and its legend. A win is shown as the numbered tour.
fn picture_lines(world: &World) -> Vec<String> {
    let board = match world.resource() {
        Outcome::Won(_) => path_as_tour(world).to_string(),
        _ => picture(world),
    };
    let mut lines = vec![String::new()];
    lines.extend(board.lines().map(String::from));
    lines.extend(world.resource::<Status>().marks.legend(true));
    lines
}

/// Says where the piece is and can go. `in_full` adds the path, the holes, the clues and the marks.
fn describe(world: &World, in_full: bool) -> Vec<String> {
    let grid = world.resource::<Grid>();
    let path = world.resource::<Path>();
    let clues = world.resource::<ClueSquares>();
    let size = grid.size();
    let name = |square: Square| size.name(square.position);

    let mut lines = Vec::new();
    if in_full {
        let rows = counted(size.rows(), "row");
        let cols = counted(size.cols(), "column");
        lines.push(format!("The board has {rows} and {cols}. a1 is at the bottom left."));
        let holes =
            grid.squares().filter(|square| world.get(square.entity) == Some(&Occupancy::Hole));
        lines.extend(listed("Holes", holes.map(name)));
        let due = clues
            .0
            .iter()
            .zip(1..)
            .filter_map(|(at, step)| Some(format!("step {step} on {}", size.name((*at)?))));
        lines.extend(listed("Clues", due).filter(|_| clues.go_past_start()));
        lines.extend(BoardMarks::of(world).listed(size));
    }
    if in_full || matches!(world.resource(), Outcome::Won(_)) {
        lines.extend(listed("Path", path.iter().copied().map(name)));
    }
    if let Some(&here) = path.last() {
        let piece = &world.resource::<Vocabulary>().piece;
        lines.push(format!(
            "The {piece} is on {}. {} of {} visited.",
            name(here),
            path.len(),
            clues.steps()
        ));
    }
    let label = |square: Square| {
        world
            .get::<MoveLabel>(square.entity)?
            .0
            .filter(|_| *world.resource::<Sight>() == Sight::Lit)
    };
    lines.extend(listed(
        "Moves",
        grid.squares().filter_map(|at| Some(format!("{} is {}", label(at)?, name(at)))),
    ));
    lines
}

/// The next clue that the path has yet to reach.
fn next_clue(world: &World) -> Option<String> {
    let steps = world.resource::<Path>().len();
    let mut ahead = world.resource::<ClueSquares>().0[steps..].iter().zip(1..);
    let (square, moves) = ahead.find_map(|(square, moves)| Some(((*square)?, moves)))?;
    let square = world.resource::<Vocabulary>().square(square);
    Some(format!("Next clue: step {} on {square}, in {}.", steps + moves, counted(moves, "move")))
}

/// Lists the marks again when they change, because a screen reader's user cannot see that.
pub(super) fn tell_changed_marks(
    status: Res<Status>,
    vocabulary: Res<Vocabulary>,
    mut known: Local<Option<String>>,
    mut console: ResMut<Console>,
) {
    if console.narration == Narration::Sentences {
        let now = status.marks.listed(vocabulary.size).unwrap_or("No square is marked.".into());
        // The first frame prints nothing, because the board's description lists the marks.
        if known.replace(now.clone()).is_some_and(|before| before != now) {
            console.lines([now]);
        }
    }
}

/// Shows a puzzle's entries: as `picture`, or as the sentences that tell what has changed.
pub(super) fn tell_notes(
    In(picture): In<String>,
    text: PuzzleText,
    outcome: Res<Outcome>,
    path: Res<Path>,
    filling: Option<Res<Filling>>,
    mut contents: Local<Vec<String>>,
    mut bans: Local<usize>,
    mut console: ResMut<Console>,
) {
    let is_picture = console.narration == Narration::Picture;
    let changes = text.changes(&mut contents);
    let old_bans = mem::replace(&mut *bans, text.worksheet.bans.len());
    if old_bans > *bans {
        console.lines([format!("{} lifted.", counted(old_bans - *bans, "ban"))]);
    }
    if !text.worksheet.has_notes() || outcome.is_win() {
        if console.wants_board && !is_picture && filling.is_some() {
            console.lines([text.gaps()]);
        }
        return;
    }
    if is_picture {
        console.lines([""].into_iter().chain(picture.lines()));
        console.lines(text.status.marks.legend(true));
    } else if console.wants_board {
        console.lines(text.in_full().iter().flatten());
    } else {
        console.lines(changes);
    }
    if console.wants_board || is_picture || *bans > old_bans {
        console.lines(text.open_pairs().iter().flatten());
    }
    if let Some(here) = path.last() {
        let square = text.vocabulary.square(here.position);
        console.lines([format!("A move goes on from {square}, step {}.", path.len())]);
    }
    console.lines(text.conflicts());
    console.lines([format!("{}.", text.status.progress)]);
}
