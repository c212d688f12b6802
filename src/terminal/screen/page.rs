//! The layout that the game and the solver's watch share: a board, a panel beside it, and popups.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Block, Clear, Padding, Paragraph, Widget},
};

use super::{board_view::BoardView, canvas::Canvas, theme::Theme};
use crate::notation::printable;

const PANEL_WIDTH: u16 = 34;

/// The text beside the board. Where there is no room for that, the message goes under the board.
pub(super) struct Sidebar<'a> {
    pub title: String,
    pub status: Vec<String>,
    pub message: &'a str,
    pub keys: Vec<(String, &'a str)>,
}

/// The board's room, and the panel's.
pub(super) fn split(screen: Rect) -> [Rect; 2] {
    if screen.width >= 2 * PANEL_WIDTH - 4 && screen.height >= 16 {
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]).spacing(1).areas(screen)
    } else {
        Layout::vertical([Constraint::Fill(1), Constraint::Length((screen.height / 4).min(5))]).areas(screen)
    }
}

fn wrapped(text: &str, width: u16, style: Style) -> impl Iterator<Item = Line<'_>> {
    textwrap::wrap(text, usize::from(width).max(1)).into_iter().map(move |line| Line::styled(printable(&line), style))
}

impl Sidebar<'_> {
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, board: &BoardView) {
        let message = |width| wrapped(self.message, width, Style::new().bold());
        if area.x == 0 {
            let status = format!("{}  ? help", self.status.first().map_or("", String::as_str));
            let lines: Vec<_> = message(area.width).chain([Line::raw(status)]).collect();
            return Paragraph::new(lines).render(area, &mut canvas.buffer);
        }
        // In a large window the panel stays beside the board.
        area.x = area.x.min(board.outline().right() + 3);
        area = area.centered_vertically(Constraint::Length(board.outline().height.max(23)));
        let width = area.width - 1;
        let mut lines = vec![Line::from(self.title.as_str().bold()), Line::default()];
        let mut status: Vec<_> = self.status.iter().flat_map(|text| wrapped(text, width, Style::new())).collect();
        // The message matters most, then the status, then the keys.
        status.truncate(usize::from(area.height).saturating_sub(message(width).count() + 3));
        lines.extend(status.into_iter().chain([Line::default()]).chain(message(width)));
        let keys: Vec<_> = self
            .keys
            .chunks(2)
            .map(|pair| Line::from_iter(pair.iter().flat_map(|key| key_spans((&key.0, key.1), 17))))
            .collect();
        let spare = usize::from(area.height).saturating_sub(lines.len() + 1);
        lines.resize(lines.len() + 1 + spare.saturating_sub(keys.len()), Line::default());
        lines.extend_from_slice(&keys[keys.len().saturating_sub(spare)..]);
        Paragraph::new(lines).render(area, &mut canvas.buffer);
    }
}

fn key_spans<'a>((key, action): (&'a str, &'a str), width: usize) -> [Span<'a>; 2] {
    [key.bold(), Span::raw(format!(" {action:0$}", width.saturating_sub(key.len() + 1)))]
}

/// Draws `lines` in a box over the screen, from line `scroll` on. Gives the most that `scroll` can be.
pub(super) fn popup(
    canvas: &mut Canvas,
    theme: Theme,
    title: &str,
    lines: &[String],
    scroll: u16,
    selected: Option<usize>,
) -> u16 {
    let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).min(74) as u16;
    let width = (widest + 4).min(canvas.area().width);
    let style = |index| if selected == Some(index) { Style::new().reversed() } else { Style::new() };
    let lines: Vec<_> = lines
        .iter()
        .enumerate()
        .flat_map(|(index, line)| wrapped(line, width.saturating_sub(4), style(index)))
        .collect();
    let area = canvas.area().centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 2));
    let most = (lines.len() as u16 + 2).saturating_sub(area.height);
    let mut block =
        Block::bordered().border_set(theme.border()).title(format!(" {title} ").bold()).padding(Padding::horizontal(1));
    if scroll < most {
        block = block.title_bottom(" more below ");
    }
    Clear.render(area, &mut canvas.buffer);
    Paragraph::new(lines).block(block).scroll((scroll.min(most), 0)).render(area, &mut canvas.buffer);
    most
}
