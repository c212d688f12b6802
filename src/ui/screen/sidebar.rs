//! Lays out and draws the panel beside the board, for the game and for the solver's watch.

use ratatui::layout::{Constraint, Layout};

use super::{
    basics::*,
    board::{BoardLayout, split},
    widgets::{Button, cut_to, wrapped},
};
use crate::notation::{missing_runs, printable};

/// The latest thing that was said. It stays on the screen until the next move.
#[derive(Resource, Default)]
pub(super) struct Notice(pub Option<String>);

/// What goes beside the board. When there is too little room, the details go first, then the end of
/// the message. The score and the buttons stay.
#[derive(Resource, Default)]
pub(super) struct Sidebar {
    pub title: String,
    /// A line above the title, such as a level's chapter.
    pub place: String,
    /// How the game stands, in a few words.
    pub score: String,
    pub scoreboard: Option<String>,
    /// From 0 to 1.
    pub progress: f32,
    pub details: Vec<String>,
    /// A puzzle's missing steps.
    pub missing: Vec<u32>,
    /// A step in the range of missing steps that is expanded into single steps.
    pub open_gap: Option<u32>,
    pub time: String,
    pub headline: Option<(&'static str, Tone)>,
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
    let area = split(canvas.area())[1];
    if area.x == 0 {
        sidebar.draw_under_board(&mut canvas, *theme, area);
    } else {
        sidebar.draw_beside_board(&mut canvas, *theme, area, layout.outline());
    }
}

impl Sidebar {
    fn draw_beside_board(&self, canvas: &mut Canvas, theme: Theme, mut area: Rect, board: Rect) {
        // Moves the panel up to the board, so that a wide window leaves no gap between them.
        area.x = area.x.min(board.right() + 3);
        area.width -= 1;
        area = area.centered_vertically(Constraint::Length(board.height.saturating_sub(2).max(22)));
        let button_rows = self.buttons.len().div_ceil(2) as u16;
        let [head, body, foot] = Layout::vertical([
            Constraint::Length(3 + u16::from(!self.place.is_empty())),
            Constraint::Fill(1),
            Constraint::Length(button_rows),
        ])
        .areas(area);

        let head_lines = [
            Line::styled(printable(&self.place), Style::new().dim()),
            Line::styled(printable(&self.title), Style::new().bold()),
            self.bar(theme, area.width),
            Line::raw(&self.score),
        ];
        canvas.lines(head.rows(), &head_lines[usize::from(self.place.is_empty())..]);
        let used = self.draw_body(canvas, theme, body);
        self.draw_missing(
            canvas,
            theme,
            Rect { y: body.y + used, height: body.height.saturating_sub(used), ..body },
        );
        Button::draw_in_pairs(&self.buttons, canvas, theme, foot);
    }

    /// Draws the details, the message and the offers, and gives the number of lines that it used.
    fn draw_body(&self, canvas: &mut Canvas, theme: Theme, body: Rect) -> u16 {
        let mut message = vec![Line::default()];
        if let Some(scoreboard) = &self.scoreboard {
            message.extend(wrapped(scoreboard, body.width, Style::new().bold()));
        }
        if let Some((headline, tone)) = self.headline {
            message.push(Line::styled(format!(" {headline} "), theme.square(tone, false)));
        }
        message.extend(wrapped(&self.message, body.width, Style::new()));
        let room = usize::from(body.height).saturating_sub(self.offers.len());
        cut_to(&mut message, room);
        if !self.offers.is_empty() && message.len() + 1 < room {
            message.push(Line::default());
        }

        let mut lines: Vec<_> = self
            .details
            .iter()
            .flat_map(|text| wrapped(text, body.width, Style::new().dim()))
            .collect();
        let room_for_details = (room - message.len()).saturating_sub(1);
        if lines.len() > room_for_details {
            lines.truncate(room_for_details);
            if let [_, .., last] = &mut lines[..] {
                *last = Line::styled("... more under help", Style::new().dim());
            }
        }
        lines.extend(message);
        canvas.lines(body.rows(), &lines);
        for (offer, row) in self.offers.iter().zip(body.rows().skip(lines.len())) {
            offer.draw(canvas, theme, row);
        }
        (lines.len() + self.offers.len()) as u16
    }

    /// Draws the missing steps at the bottom of `room`, as ranges. A click on one lists its steps,
    /// and a click on a step enters it.
    fn draw_missing(&self, canvas: &mut Canvas, theme: Theme, room: Rect) {
        let mut items = vec![("Missing:".to_owned(), Input::None)];
        for (first, last) in missing_runs(&self.missing) {
            if first == last || self.open_gap.is_some_and(|step| (first..=last).contains(&step)) {
                items.extend((first..=last).map(|step| (step.to_string(), Input::Step(step))));
            } else {
                items.push((format!("{first}-{last}"), Input::Gap(first)));
            }
        }
        let mut placed = Vec::new();
        let mut x = 0;
        let mut y = 0;
        for (text, input) in items {
            let width = text.len() as u16;
            if x + width > room.width {
                x = 0;
                y += 1;
            }
            let style =
                if input == Input::None { Style::new().dim() } else { theme.key().not_bold() };
            placed.push((x, y, Line::styled(text, style), input));
            x += width + 1;
        }
        if self.missing.is_empty() || y >= room.height {
            return;
        }
        let top = room.bottom().saturating_sub(y + 2).max(room.y);
        for (x, y, line, input) in placed {
            canvas.clickable_line(Rect::new(room.x + x, top + y, room.width - x, 1), &line, input);
        }
    }

    /// The bar that shows the progress, with the time after it.
    fn bar(&self, theme: Theme, width: u16) -> Line<'static> {
        let time = if self.time.is_empty() { String::new() } else { format!(" {}", self.time) };
        let width = width.saturating_sub(time.len() as u16);
        let piece = |place: u16| match (f32::from(place) + 0.5) / f32::from(width) {
            along if along <= self.progress => {
                Span::styled(theme.pick("━", "#"), theme.line(along, 1.0))
            }
            _ => Span::styled(theme.pick("─", "."), Style::new().dim()),
        };
        (0..width).map(piece).chain([Span::raw(time)]).collect()
    }

    fn draw_under_board(&self, canvas: &mut Canvas, theme: Theme, area: Rect) {
        let mut rows = area.rows();
        if let Some(row) = rows.next_back() {
            // The buttons are reversed, so that help and quit, which are last, fit in a narrow row.
            Button::draw_row(
                self.offers.iter().chain(self.buttons.iter().rev()),
                canvas,
                theme,
                row,
            );
        }
        let mut lines = vec![Line::styled(&self.score, Style::new().bold())];
        lines.extend(wrapped(&self.message, area.width, Style::new()));
        canvas.lines(rows, &lines);
    }
}
