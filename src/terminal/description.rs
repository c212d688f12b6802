//! `--describe`: the board in short sentences, for screen readers.

use bevy_ecs::prelude::*;

use crate::{
    board::{Grid, Mark, MoveLabel, Occupancy, Square},
    game::Outcome,
    notation::counted,
    rules::{ClueSquares, Path, Vocabulary},
};

/// Where the piece is and can go. `in_full` adds the path, the holes, the clues and the marks.
pub(super) fn describe(world: &World, in_full: bool) -> Vec<String> {
    let (grid, path) = (world.resource::<Grid>(), world.resource::<Path>());
    let size = grid.size();
    let name = |square: &Square| size.name(square.position);
    let list = |title: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{title}: {}.", items.join(", ")));
    let each = |item: &dyn Fn(Square) -> Option<String>| grid.squares().filter_map(item).collect::<Vec<_>>();
    let mut lines = Vec::new();
    if in_full {
        let (rows, cols) = (counted(size.rows(), "row"), counted(size.cols(), "column"));
        lines.push(format!("The board has {rows} and {cols}. a1 is at the bottom left."));
        lines.extend(list("Holes", each(&|at| (world.get(at.entity) == Some(&Occupancy::Hole)).then(|| name(&at)))));
        let due = world.resource::<ClueSquares>().0.iter().zip(1..);
        lines.extend(list(
            "Clues",
            due.filter_map(|(at, step)| Some(format!("step {step} on {}", size.name((*at)?)))).collect(),
        ));
        lines.extend(list(
            "Marked",
            each(&|at| Some(format!("{} {}", name(&at), world.get::<Mark>(at.entity)?.meaning()))),
        ));
    }
    if in_full || matches!(world.resource(), Outcome::Won(_)) {
        lines.extend(list("Path", path.iter().map(name).collect()));
    }
    lines.extend(path.last().map(|here| {
        let squares = world.resource::<ClueSquares>().0.len();
        format!(
            "The {} is on {}. {} of {squares} visited.",
            world.resource::<Vocabulary>().piece,
            name(here),
            path.len()
        )
    }));
    lines
        .extend(list("Moves", each(&|at| Some(format!("{} is {}", world.get::<MoveLabel>(at.entity)?.0?, name(&at))))));
    lines
}
