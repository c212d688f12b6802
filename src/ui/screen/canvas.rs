//! What the screens draw on. The runner copies it to the terminal, and a test reads it.

use bevy_ecs::prelude::*;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::{Color, Modifier, Style},
    text::Line,
};

use super::{input::Input, theme::Theme};

/// The picture of a frame, and what a click on each part of it means.
#[derive(Resource, Default)]
pub(super) struct Canvas {
    pub buffer: Buffer,
    /// Where the terminal's own cursor shows, if anywhere.
    pub caret: Option<Position>,
    /// What a click means in each area. Later ones lie on top.
    clickable: Vec<(Rect, Input)>,
    /// The part of each square that a drag must touch.
    pub drag_targets: Vec<Rect>,
}

impl Canvas {
    pub fn text(&self) -> String {
        let rows = self.buffer.content.chunks(self.area().width.max(1).into());
        rows.map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Writes as much of `text` as is on the screen.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.area().contains((x, y).into()) {
            self.buffer.set_string(x, y, text, style);
        }
    }

    /// Writes `line` at the top of `area`, as far as there is room.
    pub fn line(&mut self, area: Rect, line: &Line) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, line, area.width);
        }
    }

    /// Writes one of `lines` on each of `rows`, until either runs out.
    pub fn lines(&mut self, rows: impl Iterator<Item = Rect>, lines: &[Line]) {
        for (row, line) in rows.zip(lines) {
            self.line(row, line);
        }
    }

    /// Makes `area` blank, in this style alone.
    pub fn fill(&mut self, area: Rect, style: Style) {
        for place in area.intersection(self.area()).positions() {
            self.buffer[place].reset();
            self.buffer[place].set_style(style);
        }
    }

    /// Colours one pixel, which is half a character high. `y` counts in pixels.
    pub fn pixel(&mut self, x: u16, y: u16, colour: Color) {
        let Some(cell) = self.buffer.cell_mut((x, y / 2)) else { return };
        let [own, other] = if y.is_multiple_of(2) { ["▀", "▄"] } else { ["▄", "▀"] };
        let other_half = if [other, "█"].contains(&cell.symbol()) { cell.fg } else { cell.bg };
        if other_half == colour {
            cell.set_symbol("█").set_fg(colour);
        } else {
            cell.set_symbol(own).set_fg(colour).set_bg(other_half);
        }
        cell.modifier.remove(Modifier::DIM | Modifier::BOLD);
    }

    pub fn on_click(&mut self, area: Rect, input: Input) {
        self.clickable.push((area, input));
    }

    /// Writes `line` at the left of `row`, and makes a click on it mean `input`. Returns the column
    /// after its end.
    pub fn clickable_line(&mut self, row: Rect, line: &Line, input: Input) -> u16 {
        let area = Rect { width: row.width.min(line.width() as u16), ..row };
        self.line(area, line);
        self.on_click(area, input);
        area.right()
    }

    pub fn click(&self, x: u16, y: u16) -> Input {
        let topmost = self.clickable.iter().rev().find(|(area, _)| area.contains((x, y).into()));
        topmost.map(|(_, input)| input.clone()).unwrap_or_default()
    }

    pub fn right_click(&self, x: u16, y: u16) -> Input {
        if let Input::Square(square) = self.click(x, y) {
            Input::RightClick(square)
        } else {
            Input::None
        }
    }

    pub fn hover(&self, x: u16, y: u16) -> Input {
        if let Input::Square(square) = self.click(x, y) {
            Input::Hover(square)
        } else {
            Input::None
        }
    }

    pub fn drag(&self, x: u16, y: u16) -> Input {
        match self.click(x, y) {
            Input::Square(square)
                if self.drag_targets.iter().any(|area| area.contains((x, y).into())) =>
            {
                Input::Drag(square)
            }
            _ => Input::None,
        }
    }
}

pub(super) fn clear(mut canvas: ResMut<Canvas>) {
    canvas.buffer.reset();
    canvas.caret = None;
    canvas.clickable.clear();
    canvas.drag_targets.clear();
}

/// On an ASCII terminal, replaces every other character with `?`. Rules and players can supply any
/// text.
pub(super) fn finish(mut canvas: ResMut<Canvas>, theme: Res<Theme>) {
    if theme.is_ascii {
        for cell in canvas.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}
