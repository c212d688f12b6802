//! Fits a board to an area, draws it, and finds the square under the mouse.

use bevy_ecs::prelude::*;
use ratatui::{
    buffer::Buffer,
    layout::{self, Rect},
    style::{Color, Style},
};

use super::{
    canvas::Canvas,
    input::Input,
    theme::{Theme, Tone},
};
use crate::board::{Position, Size, file_name};

/// How a square looks.
#[derive(Component, Clone, Default, PartialEq)]
pub(super) struct Face {
    pub text: String,
    pub tone: Tone,
    pub has_cursor: bool,
}

/// Where the squares are on the screen.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(super) struct BoardView {
    size: Size,
    /// The squares' own area, without the labels.
    area: Rect,
    cell: layout::Size,
    /// The first row and column in view, and how many of each.
    first: [u16; 2],
    shown: [u16; 2],
}

/// The width of the row labels.
const MARGIN: u16 = 3;

impl BoardView {
    /// The largest near-square cells that fit, at least `narrowest` wide. If none do, it scrolls from
    /// where it was as little as keeps `focus` and its moves in view.
    pub fn fit(self, size: Size, room: Rect, narrowest: u16, focus: Position) -> Self {
        // One line and one column are kept for the rule that closes the last cells.
        let (width, height) = (room.width.saturating_sub(MARGIN + 1), room.height.saturating_sub(2));
        let (widest, tallest) = (width / size.cols(), height / size.rows());
        let tall = tallest.min(widest / 2).max(1);
        let cell = layout::Size::new((2 * tall + 1).min(widest).max(narrowest), tall);
        let lines = room.height.saturating_sub(1 + u16::from(tall > 1));
        let shown = [(lines / cell.height).min(size.rows()), (width / cell.width).min(size.cols())];
        let first = [(0, focus.row, size.rows()), (1, focus.col, size.cols())].map(|(axis, focus, side)| {
            let margin = (shown[axis].saturating_sub(1) / 2).min(2);
            let lowest = (focus + margin + 1).saturating_sub(shown[axis]);
            self.first[axis].max(lowest).min(focus.saturating_sub(margin)).min(side - shown[axis])
        });
        let (wide, high) = (shown[1] * cell.width, shown[0] * cell.height);
        let area = Rect::new(room.x + MARGIN + (width - wide) / 2, room.y + 1 + (lines - high) / 2, wide, high);
        Self { size, area, cell, first, shown }
    }

    /// All that is drawn: the labels, the squares and the closing rule.
    pub fn outline(&self) -> Rect {
        let Rect { x, y, width, height } = self.area;
        Rect::new(x - MARGIN, y - 1, width + MARGIN + 1, height + 1 + u16::from(self.cell.height > 1))
    }

    pub fn is_scrolled(&self) -> bool {
        self.shown != [self.size.rows(), self.size.cols()]
    }

    pub fn draw(&self, canvas: &mut Canvas, theme: Theme, has_chess_names: bool, face: impl Fn(Position) -> Face) {
        let (width, height) = (self.cell.width, self.cell.height);
        let is_ruled = !theme.has_colour() && height > 1;
        let inset = u16::from(is_ruled);
        let text_line = height / 2;
        for row in 0..self.shown[0] {
            let (top, place) = (self.area.y + row * height, self.first[0] + row);
            let label = if has_chess_names { self.size.rows() - place } else { place };
            canvas.put(self.area.x - MARGIN, top + text_line, &format!("{label:>2}"), Style::new());
            for col in 0..self.shown[1] {
                let square = Position::new(place, self.first[1] + col);
                let cell = Rect::new(self.area.x + col * width, top, width, height);
                let inner = usize::from(width - inset);
                if row == 0 {
                    let label = if has_chess_names { file_name(square.col) } else { square.col.to_string() };
                    canvas.put(cell.x + inset, top - 1, &format!("{label:^inner$}"), Style::new());
                }
                canvas.on_click(cell, Input::Square(square));
                let is_dark = self.size.is_dark(square);
                let face = face(square);
                let mut style = theme.square(face.tone, is_dark);
                if is_ruled {
                    self.rule(canvas, theme, cell);
                } else {
                    fill(&mut canvas.buffer, cell, style.bg, !theme.is_ascii && height % 2 == 0);
                }
                let text = if face.text.is_empty() && is_dark && !theme.has_colour() {
                    theme.pick("·", ".")
                } else {
                    &face.text
                };
                let text = match face.has_cursor {
                    true if text.chars().count() + 2 <= inner => {
                        format!(">{text:^0$}<", (inner - 2).min(5).max(text.len()))
                    }
                    true => {
                        style = style.reversed().underlined();
                        text.into()
                    }
                    false => text.into(),
                };
                canvas.put(cell.x + inset, top + text_line, &format!("{text:^inner$.inner$}"), style);
            }
        }
    }

    /// Draws a cell's four edges, the lower and the right one shared with its neighbours.
    fn rule(&self, canvas: &mut Canvas, theme: Theme, cell: Rect) {
        let across = theme.pick("─", "-").repeat(usize::from(cell.width - 1));
        let place = |at: u16, first: u16, last: u16| usize::from(at > first) + usize::from(at == last);
        for x in [cell.x, cell.right()] {
            (cell.y + 1..cell.bottom()).for_each(|y| canvas.put(x, y, theme.pick("│", "|"), Style::new().dim()));
            for y in [cell.y, cell.bottom()] {
                let corners = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
                let corner =
                    corners[place(y, self.area.y, self.area.bottom())][place(x, self.area.x, self.area.right())];
                canvas.put(x, y, theme.pick(corner, "+"), Style::new().dim());
                canvas.put(cell.x + 1, y, &across, Style::new().dim());
            }
        }
    }
}

/// Colours a cell. One of even height has no middle line for its text, so it is `shifted` down by
/// half a line, with half blocks.
fn fill(buffer: &mut Buffer, cell: Rect, colour: Option<Color>, shifted: bool) {
    let Some(colour) = colour else { return };
    for x in cell.left()..cell.right() {
        for y in cell.top()..cell.bottom() + u16::from(shifted) {
            let Some(spot) = buffer.cell_mut((x, y)) else { continue };
            match spot.symbol() {
                _ if y == cell.bottom() => spot.set_symbol("▀").set_fg(colour),
                " " if y == cell.top() && shifted => spot.set_symbol("▄").set_fg(colour),
                _ => spot.set_bg(colour),
            };
        }
    }
}
