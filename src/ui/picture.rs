//! The board as line mode and scripts show it.

use bevy_ecs::prelude::*;

use crate::{
    game::{Grid, MoveLabel, Occupancy, Position, Size},
    notation::BoardMarks,
    rules::{Clue, Ending, PieceName, Sight},
};

pub(crate) fn picture(world: &World) -> String {
    let grid = world.resource::<Grid>();
    let marks = BoardMarks::of(world);
    let end = world.resource::<Ending>().square;
    let piece =
        PieceName::own_look(world.get_resource()).map_or("K".into(), |look| look.text(true));
    let has_labels = *world.resource::<Sight>() == Sight::Lit;
    let cells: Vec<String> = grid
        .squares()
        .map(|at| cell(world.entity(at.entity), at.position, end, &piece, has_labels, &marks))
        .collect();
    // Visited clues count too, so that the columns keep their width all game.
    let clues = grid
        .squares()
        .filter_map(|square| world.get::<Clue>(square.entity))
        .filter(|clue| clue.0 > 1);
    table(
        grid.size(),
        &cells,
        clues.map(|clue| clue_cell(clue).len() + 1).max().unwrap_or(0),
        &marks,
    )
}

/// Lays out `cells` as a table with row and column numbers, and a line on each marked edge. No line
/// ends in a space.
pub(crate) fn table(
    size: Size,
    cells: &[String],
    least_width: usize,
    marks: &BoardMarks,
) -> String {
    let digits = |count: u16| (count - 1).to_string().len();
    let [beside_rows, under_cols] = marks.labels(true);
    let texts = cells.iter().chain(under_cols.values().map(|(label, _)| label));
    let width = texts.map(String::len).fold(least_width.max(digits(size.cols())), usize::max);
    let margin = digits(size.rows());
    let edges = marks.edges();
    let line = |label: &str, cells: String| {
        format!("{label:>margin$}{cells}").trim_end().to_owned() + "\n"
    };
    let mut text = line("", (0..size.cols()).map(|col| format!(" {col:>width$}")).collect());
    for row in 0..size.rows() {
        let mut inside = String::new();
        let mut under = String::new();
        for square in (0..size.cols()).map(|col| Position::new(row, col)) {
            let has_left =
                square.col > 0 && edges.contains(&[Position::new(row, square.col - 1), square]);
            let has_below = edges.contains(&[square, Position::new(row + 1, square.col)]);
            inside += &format!(
                "{}{:>width$}",
                if has_left { '|' } else { ' ' },
                cells[size.index(square)]
            );
            under += &format!(" {}", if has_below { "-" } else { " " }.repeat(width));
        }
        inside.extend(beside_rows.get(&row).map(|(label, _)| format!("  = {label}")));
        text += &line(&row.to_string(), inside);
        if under.contains('-') {
            text += &line("", under);
        }
    }
    if !under_cols.is_empty() {
        let label =
            |col| format!(" {:>width$}", under_cols.get(&col).map_or("", |(label, _)| label));
        text += &line("=", (0..size.cols()).map(label).collect());
    }
    text
}

fn cell(
    square: EntityRef,
    position: Position,
    end: Option<Position>,
    piece: &str,
    has_labels: bool,
    marks: &BoardMarks,
) -> String {
    let text = match (square.get(), square.get(), square.get::<Clue>()) {
        (Some(Occupancy::Visited(_)), ..) => return "*".into(),
        (Some(Occupancy::Hole), ..) => return "#".into(),
        (Some(Occupancy::Knight(_)), ..) => return marks.after(piece, position),
        (_, Some(MoveLabel(Some(label))), clue) if has_labels => {
            label.to_string() + &clue.map(clue_cell).unwrap_or_default()
        }
        (_, _, Some(clue)) => return marks.after(&clue_cell(clue), position),
        _ => String::new(),
    };
    marks.after(&(text + if end == Some(position) { "E" } else { "" }), position)
}

/// A clue in brackets, so that it cannot be taken for a move's label.
fn clue_cell(clue: &Clue) -> String {
    format!("[{}]", clue.0)
}
