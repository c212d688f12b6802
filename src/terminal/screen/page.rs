//! The layout that the game and the solver's watch share: a board, and a panel beside it.

use bevy_ecs::prelude::*;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{
    board::{BoardLayout, split},
    canvas::Canvas,
    input::Input,
    theme::Theme,
};
use crate::{
    notation::{missing_runs, printable},
    terminal::actions::ActionRow,
};

/// The words of a rule, a player or a file may be in `text`, so it is made printable.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    textwrap::wrap(&text, usize::from(width).max(1))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

#[derive(Clone)]
pub(super) struct Button {
    key: String,
    caption: String,
    input: Input,
    /// Whether it is the likeliest choice, and drawn to stand out.
    is_main: bool,
}

impl Button {
    pub fn new(key: &str, caption: &str, input: Input) -> Self {
        Self { key: key.into(), caption: printable(caption), input, is_main: false }
    }

    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    pub fn of(action: &ActionRow) -> Option<Self> {
        let key = if action.key? == ' ' { "space".into() } else { printable(&action.key?.to_string()) };
        Some(Self::new(&key, action.caption(), Input::Button(action.request()?)))
    }

    fn line(&self, theme: Theme) -> Line<'static> {
        let key = Span::styled(format!(" {} ", self.key), if self.is_main { theme.chosen() } else { theme.key() });
        Line::from_iter([key, Span::raw(format!(" {}", self.caption))])
    }

    /// Draws it, as far as `right`, and gives its width.
    pub fn draw(&self, canvas: &mut Canvas, theme: Theme, x: u16, y: u16, right: u16) -> u16 {
        let line = self.line(theme);
        let area = Rect::new(x, y, (line.width() as u16).min(right.saturating_sub(x)), 1);
        canvas.line(area, &line);
        canvas.on_click(area, self.input.clone());
        area.width
    }

    /// Draws as many as fit into one row.
    pub fn draw_row<'a>(buttons: impl IntoIterator<Item = &'a Self>, canvas: &mut Canvas, theme: Theme, row: Rect) {
        let mut x = row.x;
        for button in buttons {
            if x + button.line(theme).width() as u16 <= row.right() {
                x += button.draw(canvas, theme, x, row.y, row.right()) + 2;
            }
        }
    }
}

/// What goes beside the board. When there is too little room, the details go first, then the end of
/// the message. The score and the buttons stay.
#[derive(Resource, Default)]
pub(super) struct Sidebar {
    pub title: String,
    pub score: String,
    /// From 0 to 1.
    pub progress: f32,
    pub details: Vec<String>,
    /// A puzzle's missing steps.
    pub missing: Vec<u32>,
    pub headline: Option<&'static str>,
    pub message: String,
    /// Buttons for this moment alone, one to a line under the message.
    pub offers: Vec<Button>,
    pub buttons: Vec<Button>,
}

pub(super) fn draw_sidebar(
    sidebar: Res<Sidebar>,
    theme: Res<Theme>,
    layout: Res<BoardLayout>,
    mut canvas: ResMut<Canvas>,
) {
    sidebar.draw(&mut canvas, *theme, &layout);
}

impl Sidebar {
    fn draw(&self, canvas: &mut Canvas, theme: Theme, board: &BoardLayout) {
        let mut area = split(canvas.area())[1];
        if area.x == 0 {
            return self.draw_under_board(canvas, theme, area);
        }
        // In a large window the panel stays beside the board.
        area.x = area.x.min(board.outline().right() + 3);
        area.width -= 1;
        area = area.centered_vertically(Constraint::Length(board.outline().height.saturating_sub(2).max(22)));
        let button_rows = self.buttons.len().div_ceil(2) as u16;
        let [head, body, foot] =
            Layout::vertical([Constraint::Length(3), Constraint::Fill(1), Constraint::Length(button_rows)]).areas(area);

        let head_lines = [
            Line::styled(printable(&self.title), Style::new().bold()),
            self.bar(theme, area.width),
            Line::raw(&self.score),
        ];
        for (row, line) in head.rows().zip(&head_lines) {
            canvas.line(row, line);
        }
        let used = self.draw_body(canvas, theme, body);
        self.draw_missing(canvas, theme, Rect { y: body.y + used, height: body.height.saturating_sub(used), ..body });
        for (row, pair) in foot.rows().zip(self.buttons.chunks(2)) {
            let middle = row.x + row.width.div_ceil(2);
            pair[0].draw(canvas, theme, row.x, row.y, middle - 1);
            if let Some(second) = pair.get(1) {
                second.draw(canvas, theme, middle, row.y, row.right());
            }
        }
    }

    /// Gives the lines that it used.
    fn draw_body(&self, canvas: &mut Canvas, theme: Theme, body: Rect) -> u16 {
        let mut message = vec![Line::default()];
        if let Some(headline) = &self.headline {
            message.push(Line::from(Span::styled(format!(" {headline} "), theme.chosen())));
        }
        message.extend(wrapped(&self.message, body.width, Style::new()));
        let room = usize::from(body.height).saturating_sub(self.offers.len());
        message.truncate(room);
        let has_gap = !self.offers.is_empty() && message.len() + 1 < room;
        message.resize(message.len() + usize::from(has_gap), Line::default());

        let mut lines: Vec<_> =
            self.details.iter().flat_map(|text| wrapped(text, body.width, Style::new().dim())).collect();
        let room_for_details = (room - message.len()).saturating_sub(1);
        if lines.len() > room_for_details {
            lines.truncate(room_for_details);
            if let [_, .., last] = &mut lines[..] {
                *last = Line::styled("... more under help", Style::new().dim());
            }
        }
        lines.extend(message);
        let mut rows = body.rows();
        for (line, row) in lines.iter().zip(&mut rows) {
            canvas.line(row, line);
        }
        for (offer, row) in self.offers.iter().zip(rows) {
            offer.draw(canvas, theme, row.x, row.y, row.right());
        }
        (lines.len() + self.offers.len()) as u16
    }

    /// At the bottom of `room`: each step on its own, to be clicked, or failing that as runs.
    fn draw_missing(&self, canvas: &mut Canvas, theme: Theme, room: Rect) {
        let Some(last) = self.missing.last() else { return };
        let pitch = last.to_string().len() as u16 + 1;
        let in_a_row = usize::from((room.width + 1) / pitch).max(1);
        let height = self.missing.len().div_ceil(in_a_row) as u16;
        if height + 1 > room.height {
            let run = |(first, last)| if first == last { format!("{first}") } else { format!("{first}-{last}") };
            let runs = missing_runs(&self.missing).into_iter().map(run).collect::<Vec<_>>().join(" ");
            for (row, line) in room.rows().zip(wrapped(&format!("Missing: {runs}"), room.width, Style::new().dim())) {
                canvas.line(row, &line);
            }
            return;
        }
        let top = (room.bottom() - height - 1).max(room.y + 1);
        canvas.put(room.x, top - 1, "Missing:", Style::new().dim());
        for (y, steps) in (top..).zip(self.missing.chunks(in_a_row)) {
            for (x, &step) in (room.x..).step_by(pitch.into()).zip(steps) {
                let style = theme.key().not_bold();
                canvas.put(x, y, &format!("{step:>0$}", usize::from(pitch) - 1), style);
                canvas.on_click(Rect::new(x, y, pitch - 1, 1), Input::Step(step));
            }
        }
    }

    fn bar(&self, theme: Theme, width: u16) -> Line<'static> {
        let piece = |place: u16| match (f32::from(place) + 0.5) / f32::from(width) {
            along if along <= self.progress => Span::styled(theme.pick("━", "#"), theme.line(along, 1.0)),
            _ => Span::styled(theme.pick("─", "."), Style::new().dim()),
        };
        (0..width).map(piece).collect()
    }

    fn draw_under_board(&self, canvas: &mut Canvas, theme: Theme, area: Rect) {
        let mut rows = area.rows();
        if let Some(row) = rows.next_back() {
            // Help and quit come last, and matter most here.
            Button::draw_row(self.offers.iter().chain(self.buttons.iter().rev()), canvas, theme, row);
        }
        let message = wrapped(&self.message, area.width, Style::new());
        for (row, line) in rows.zip([Line::styled(&self.score, Style::new().bold())].iter().chain(&message)) {
            canvas.line(row, line);
        }
    }
}
