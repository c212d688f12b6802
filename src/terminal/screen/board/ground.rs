//! The board's lowest layer: the names on its edges, and the squares' colours or ruled lines.

use bevy_ecs::prelude::*;
use ratatui::{layout::Rect, style::Style};

use super::{
    layout::{BoardLayout, MARGIN},
    scene::Face,
};
use crate::{
    board::{Position, file_name},
    rules::{Naming, Vocabulary},
    terminal::screen::{canvas::Canvas, input::Input, theme::Theme},
};

pub(super) fn draw_edges(layout: Res<BoardLayout>, vocabulary: Res<Vocabulary>, mut canvas: ResMut<Canvas>) {
    let (size, is_chess, style) = (layout.size, vocabulary.naming == Naming::Chess, Style::new().dim());
    for (square, cell) in size.positions().filter_map(|square| Some((square, layout.cell(square)?))) {
        if cell.x <= layout.area.x + 1 {
            let name = if is_chess { size.rows() - square.row } else { square.row };
            canvas.put(layout.area.x - MARGIN, layout.text_row(cell), &format!("{name:>2}"), style);
        }
        if cell.y <= layout.area.y + u16::from(layout.is_ruled) {
            let name = if is_chess { file_name(square.col) } else { square.col.to_string() };
            canvas.put(cell.x, layout.area.y - 1, &format!("{name:^0$}", usize::from(cell.width)), style);
        }
    }
}

pub(super) fn draw_squares(
    faces: Query<(&Position, &Face)>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    for (&position, face) in &faces {
        let Some(cell) = layout.cell(position) else { continue };
        let is_dark = layout.size.is_dark(position);
        canvas.fill(cell, theme.square(face.tone, is_dark).not_bold());
        canvas.on_click(cell, Input::Square(position));
        if layout.is_ruled {
            rule(&mut canvas, layout.area, *theme, cell);
        } else if is_dark && !theme.has_colour() {
            canvas.put(cell.x + cell.width / 2, cell.y, theme.pick("·", "."), Style::new());
        }
    }
}

/// Draws the four lines around a cell, which it shares with its neighbours.
fn rule(canvas: &mut Canvas, board: Rect, theme: Theme, cell: Rect) {
    const CORNERS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let (across, style) = (theme.pick("─", "-").repeat(cell.width.into()), Style::new().dim());
    let place = |at: u16, first: u16, last: u16| usize::from(at > first) + usize::from(at == last);
    for x in [cell.x - 1, cell.right()] {
        for y in cell.y..cell.bottom() {
            canvas.put(x, y, theme.pick("│", "|"), style);
        }
        for y in [cell.y - 1, cell.bottom()] {
            let corner = CORNERS[place(y, board.y, board.bottom())][place(x, board.x, board.right())];
            canvas.put(x, y, theme.pick(corner, "+"), style);
            canvas.put(cell.x, y, &across, style);
        }
    }
}
