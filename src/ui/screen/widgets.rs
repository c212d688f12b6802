//! The parts that screens are made of: wrapped text, buttons, popups and scrolling.

use ratatui::{
    layout::Constraint,
    style::Stylize,
    widgets::{Block, Clear, Padding, Widget},
};

use super::basics::*;
use crate::{notation::printable, ui::actions::ActionRow};

/// Wraps `text` into lines of at most `width`. Control characters are escaped, because the text may
/// come from a file or the player.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    textwrap::wrap(&text, usize::from(width).max(1))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Keeps as many of `lines` as there is `room` for, and says so if any are left out.
pub(super) fn cut_to(lines: &mut Vec<Line>, room: usize) {
    if lines.len() > room {
        lines.truncate(room.saturating_sub(1));
        lines.extend((room > 0).then(|| Line::styled("... cut off here", Style::new().dim())));
    }
}

/// The part of `row` from the column `x` on.
pub(super) fn rest_of(row: Rect, x: u16) -> Rect {
    Rect { x, width: row.right().saturating_sub(x), ..row }
}

/// A key and its caption, which can be clicked.
#[derive(Clone)]
pub(super) struct Button {
    key: String,
    caption: String,
    pub input: Input,
    /// Whether it is the likeliest choice, and drawn to stand out.
    is_main: bool,
}

impl Button {
    pub fn new(key: &str, caption: &str, input: Input) -> Self {
        Self { key: printable(key), caption: printable(caption), input, is_main: false }
    }

    /// A button that stands for a key, and is named after it.
    pub fn key(code: KeyCode, caption: &str) -> Self {
        let name = match code {
            KeyCode::PageDown => "PgDn".into(),
            KeyCode::PageUp => "PgUp".into(),
            KeyCode::Char(' ') => "space".into(),
            KeyCode::Char(character) => character.into(),
            named => format!("{named:?}"),
        };
        Self::new(&name, caption, Input::key(code))
    }

    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    /// The button of an action that has a key.
    pub fn of(action: &ActionRow) -> Option<Self> {
        let button = Self::key(KeyCode::Char(action.key?), &action.caption);
        Some(Self { input: Input::Button(action.request.clone()?), ..button })
    }

    /// A button for `request`, if that has a key.
    pub fn offer(actions: &Actions, request: Request, caption: &str) -> Option<Self> {
        let row = actions.rows.iter().find(|row| row.request.as_ref() == Some(&request))?;
        Some(Self { caption: printable(caption), ..Self::of(row)? })
    }

    pub fn line(&self, theme: Theme) -> Line<'static> {
        let key = Span::styled(
            format!(" {} ", self.key),
            if self.is_main { theme.chosen() } else { theme.key() },
        );
        Line::from_iter([key, Span::raw(format!(" {}", self.caption))])
    }

    /// Draws it at the left of `row`.
    pub fn draw(&self, canvas: &mut Canvas, theme: Theme, row: Rect) {
        canvas.clickable_line(row, &self.line(theme), self.input.clone());
    }

    /// Draws them in two columns.
    pub fn draw_in_pairs(buttons: &[Self], canvas: &mut Canvas, theme: Theme, area: Rect) {
        for (row, pair) in area.rows().zip(buttons.chunks(2)) {
            let middle = row.x + row.width.div_ceil(2);
            let halves =
                [Rect { width: (middle - row.x).saturating_sub(1), ..row }, rest_of(row, middle)];
            for (button, half) in pair.iter().zip(halves) {
                button.draw(canvas, theme, half);
            }
        }
    }

    /// Draws as many as fit into one row.
    pub fn draw_row<'a>(
        buttons: impl IntoIterator<Item = &'a Self>,
        canvas: &mut Canvas,
        theme: Theme,
        mut row: Rect,
    ) {
        for button in buttons {
            let line = button.line(theme);
            if line.width() <= row.width.into() {
                row = rest_of(row, canvas.clickable_line(row, &line, button.input.clone()) + 2);
            }
        }
    }
}

/// A box over the board, for the screens that lie on top of it.
pub(super) struct Popup<'a> {
    pub title: &'a str,
    /// The preferred size of the content.
    pub width: u16,
    pub height: u16,
    /// The popup's buttons. `draw` adds one for Esc, which closes it.
    pub buttons: Vec<Button>,
}

impl Popup<'_> {
    const FRAME_WIDTH: u16 = 6;

    /// The width that content gets: `width`, or less if the screen is too narrow.
    pub fn inner_width(canvas: &Canvas, width: u16) -> u16 {
        width.min(canvas.area().width.saturating_sub(Self::FRAME_WIDTH))
    }

    /// Draws a box with as many of `lines` as fit, and a button to scroll to the others.
    pub fn draw_page(
        title: &str,
        width: u16,
        lines: &[(Line, Input)],
        button: Option<Button>,
        scroll: &mut Scroll,
        canvas: &mut Canvas,
        theme: Theme,
    ) {
        let screen = canvas.area();
        let more = scroll.button(lines.len(), screen.height.saturating_sub(4));
        let buttons = more.into_iter().chain(button).collect();
        let height = lines.len().min(screen.height.into()) as u16;
        let room = Popup { title, width, height, buttons }.draw(canvas, theme);
        for (row, (line, input)) in room.rows().zip(scroll.view(lines, room.height)) {
            canvas.clickable_line(row, line, input.clone());
        }
    }

    /// Draws the box and its buttons, and gives the room inside. A click outside closes it.
    pub fn draw(mut self, canvas: &mut Canvas, theme: Theme) -> Rect {
        let screen = canvas.area();
        let area = screen.centered(
            Constraint::Length(self.width + Self::FRAME_WIDTH),
            Constraint::Length(self.height + 5),
        );
        canvas.buffer.set_style(screen, Style::new().dim());
        canvas.on_click(screen, Input::key(KeyCode::Esc));
        canvas.on_click(area, Input::None);

        let padding = Padding::new(2, 2, u16::from(area.height == self.height + 5), 0);
        let block = Block::bordered()
            .border_set(theme.border())
            .title(format!(" {} ", self.title).bold())
            .padding(padding);
        let inside = block.inner(area);
        Clear.render(area, &mut canvas.buffer);
        block.render(area, &mut canvas.buffer);
        self.buttons.push(Button::key(KeyCode::Esc, "back"));
        if let Some(row) = inside.rows().next_back() {
            Button::draw_row(&self.buttons, canvas, theme, row);
        }
        Rect { height: inside.height.saturating_sub(2), ..inside }
    }
}

/// The scroll position of a page: the index of its first line in view.
#[derive(Component, Default)]
pub(super) struct Scroll(usize);

impl Scroll {
    /// Scrolls by `key`, and says whether it is one that scrolls.
    pub fn follow(&mut self, key: KeyCode) -> bool {
        self.0 = self.0.saturating_add_signed(match key {
            KeyCode::Down => 1,
            KeyCode::Up => -1,
            KeyCode::PageDown => 10,
            KeyCode::PageUp => -10,
            _ => return false,
        });
        true
    }

    /// The lines that are in view, if there is `room` for so many.
    pub fn view<'a, T>(&mut self, lines: &'a [T], room: u16) -> &'a [T] {
        self.0 = self.0.min(lines.len().saturating_sub(room.into()));
        &lines[self.0..lines.len().min(self.0 + usize::from(room))]
    }

    /// A button that scrolls down, or up once the end is in view. It is `None` if all lines fit.
    pub fn button(&self, lines: usize, room: u16) -> Option<Button> {
        if self.0 + usize::from(room) < lines {
            Some(Button::key(KeyCode::PageDown, "more"))
        } else {
            (lines > room.into()).then(|| Button::key(KeyCode::PageUp, "up"))
        }
    }
}
