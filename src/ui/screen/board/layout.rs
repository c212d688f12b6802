//! Fits a board to an area.

use bevy_ecs::prelude::*;
use ratatui::layout::{self, Constraint, Layout, Rect};

use crate::{
    game::{Position, Size},
    ui::screen::theme::Theme,
};

/// Where the squares are on the screen.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct BoardLayout {
    pub size: Size,
    /// The squares' own area, without the names on the edges.
    pub area: Rect,
    /// The distance from one square to the next, in characters.
    pitch: layout::Size,
    /// The inside of a square, without its ruled lines.
    pub inside: layout::Size,
    /// Whether lines are ruled between the squares, because the terminal has no colour.
    pub is_ruled: bool,
    /// Whether a square has room for a large number.
    pub is_large: bool,
    /// Whether all squares have one shade, as for a line game or a finished tour.
    pub is_flat: bool,
    /// The width that the rows' labels take, and the height of the columns'.
    labels: [u16; 2],
    /// The first row and column in view, and how many of each.
    first: [u16; 2],
    shown: [u16; 2],
}

/// The width of the rows' names.
pub(super) const MARGIN: u16 = 3;

impl BoardLayout {
    /// Lays the board out with the largest near-square cells that fit, at least `narrowest` wide. A
    /// board that does not fit is scrolled just enough to keep `focus` and its moves in view.
    pub fn fit(
        self,
        size: Size,
        room: Rect,
        labels: [u16; 2],
        narrowest: u16,
        focus: Position,
        theme: Theme,
    ) -> Self {
        const TALLEST: u16 = 8;
        let room = Rect {
            width: room.width.saturating_sub(labels[0]),
            height: room.height.saturating_sub(labels[1]),
            ..room
        };
        // Keeps room for the names, and for the ruled line after the last row and column.
        let width = room.width.saturating_sub(MARGIN + 1);
        let height = room.height.saturating_sub(2);
        let widest = width / size.cols();
        let tallest = height / size.rows();
        let tall = tallest.min(widest / 2).clamp(1, TALLEST);
        let is_ruled = !theme.has_colour() && tall > 1 && narrowest < widest;
        let pitch = layout::Size::new(
            (2 * tall + 1).min(widest).max(narrowest + u16::from(is_ruled)),
            tall,
        );
        let lines = room.height.saturating_sub(1 + u16::from(tall > 1));
        let shown =
            [(lines / pitch.height).min(size.rows()), (width / pitch.width).min(size.cols())];
        let first = [(0, focus.row, size.rows()), (1, focus.col, size.cols())].map(
            |(axis, focus, side)| {
                let margin = (shown[axis].saturating_sub(1) / 2).min(2);
                let lowest = (focus + margin + 1).saturating_sub(shown[axis]);
                self.first[axis]
                    .max(lowest)
                    .min(focus.saturating_sub(margin))
                    .min(side - shown[axis])
            },
        );
        let wide = shown[1] * pitch.width;
        let high = shown[0] * pitch.height;
        let area = Rect::new(
            room.x + MARGIN + (width - wide) / 2,
            room.y + 1 + (lines - high) / 2,
            wide,
            high,
        );

        let inside =
            layout::Size::new(pitch.width - u16::from(is_ruled), tall - u16::from(is_ruled));
        let is_large = !theme.is_ascii && inside.height >= 3;
        Self { size, area, pitch, inside, is_ruled, is_large, labels, first, shown, ..self }
    }

    pub fn is_dark(&self, square: Position) -> bool {
        !self.is_flat && self.size.is_dark(square)
    }

    /// The area of the whole board, with its names and its last ruled lines.
    pub fn outline(&self) -> Rect {
        let Rect { x, y, width, height } = self.area;
        Rect::new(
            x - MARGIN,
            y - 1,
            width + MARGIN + 1 + self.labels[0],
            height + 1 + u16::from(self.pitch.height > 1),
        )
    }

    pub fn is_scrolled(&self) -> bool {
        self.shown != [self.size.rows(), self.size.cols()]
    }

    /// A rectangle at the origin with the size of a square's inside.
    pub fn any_cell(&self) -> Rect {
        Rect::new(0, 0, self.inside.width, self.inside.height)
    }

    /// Whether a square has a second line, for a note.
    pub fn has_notes(&self) -> bool {
        self.inside.height >= 2
    }

    /// Whether a whole tour can be drawn as an unbroken line.
    pub fn has_room_for_tour(&self, theme: Theme) -> bool {
        !theme.is_ascii && theme.has_colour() && self.pitch.height >= 2
    }

    /// The inside of a square, if it is in view.
    pub fn cell(&self, square: Position) -> Option<Rect> {
        let row = square.row.checked_sub(self.first[0])?;
        let col = square.col.checked_sub(self.first[1])?;
        let inset = u16::from(self.is_ruled);
        (row < self.shown[0] && col < self.shown[1]).then(|| {
            let x = self.area.x + col * self.pitch.width + inset;
            let y = self.area.y + row * self.pitch.height + inset;
            Rect::new(x, y, self.inside.width, self.inside.height)
        })
    }

    /// A cell that is the `share` of the way from one square to another.
    pub fn between(&self, from: Position, to: Position, share: f32) -> Option<Rect> {
        let Some((from, to)) = self.cell(from).zip(self.cell(to)) else {
            return self.cell(from).or(self.cell(to));
        };
        let mix = |from: u16, to: u16| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u16
        };
        Some(Rect { x: mix(from.x, to.x), y: mix(from.y, to.y), ..from })
    }

    pub fn text_row(&self, cell: Rect) -> u16 {
        cell.y + (cell.height - 1) / 2
    }

    /// The middle of a square's text, in characters from the area's corner. It may be off the
    /// board.
    pub fn centre(&self, row: i32, col: i32) -> (f64, f64) {
        let along = |index: i32, first: u16, pitch: u16, inside: u16| {
            let middle = u16::from(self.is_ruled) + (inside - 1) / 2;
            f64::from((index - i32::from(first)) * i32::from(pitch) + i32::from(middle)) + 0.5
        };
        let x = along(col, self.first[1], self.pitch.width, self.inside.width);
        let y = along(row, self.first[0], self.pitch.height, self.inside.height);
        (x, y)
    }
}

/// The board's room, and the panel's. In a narrow window the panel goes under the board.
pub(crate) fn split(screen: Rect) -> [Rect; 2] {
    let width = if screen.width >= 130 { 42 } else { 34 };
    if screen.width >= 64 && screen.height >= 16 {
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)])
            .spacing(1)
            .areas(screen)
    } else {
        Layout::vertical([Constraint::Fill(1), Constraint::Length((screen.height / 3).min(6))])
            .areas(screen)
    }
}
