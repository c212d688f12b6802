//! The board as line mode and scripts show it.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use crate::board::{Clue, Grid, Mark, MoveLabel, Occupancy, Size};

pub(crate) fn picture(world: &World) -> String {
    let grid = world.resource::<Grid>();
    let cells: Vec<String> = grid.squares().map(|square| cell(world.entity(square.entity))).collect();
    // Visited clues count too, so that the columns keep their width all game.
    let clues = grid.squares().filter_map(|square| world.get::<Clue>(square.entity)).filter(|clue| clue.0 > 1);
    table(grid.size(), &cells, clues.map(|clue| clue_cell(clue).len()).max().unwrap_or(0))
}

/// The cells under a header of column numbers, each row led by its own. No line ends in a space.
pub(crate) fn table(size: Size, cells: &[String], least_width: usize) -> String {
    let (rows, cols) = (size.rows(), usize::from(size.cols()));
    let header: Vec<String> = (0..cols).map(|col| col.to_string()).collect();
    let width = header.iter().chain(cells).map(String::len).fold(least_width, usize::max);
    let margin = (rows - 1).to_string().len();
    let line = |label: String, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
        format!("{label:>margin$}{cells}").trim_end().to_owned() + "\n"
    };
    let body = cells.chunks(cols).enumerate().map(|(row, cells)| line(row.to_string(), cells));
    std::iter::once(line(String::new(), &header)).chain(body).collect()
}

fn cell(square: EntityRef) -> String {
    match (square.get(), square.get(), square.get::<Clue>(), square.get::<Mark>()) {
        (Some(Occupancy::Knight(_)), ..) => "K".into(),
        (Some(Occupancy::Visited(_)), ..) => "*".into(),
        (Some(Occupancy::Hole), ..) => "#".into(),
        (_, Some(MoveLabel(Some(label))), ..) => label.to_string(),
        (_, _, Some(clue), _) => clue_cell(clue),
        (_, _, _, Some(mark)) => mark.symbol().into(),
        _ => String::new(),
    }
}

/// Bracketed, so that it cannot be taken for a move's label.
fn clue_cell(clue: &Clue) -> String {
    format!("[{}]", clue.0)
}

/// One line for each kind of mark on the board.
pub(crate) fn legend<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Vec<String> {
    let kinds: BTreeSet<&Mark> = marks.into_iter().collect();
    kinds.into_iter().map(|mark| format!("{} {}", mark.symbol(), mark.meaning())).collect()
}
