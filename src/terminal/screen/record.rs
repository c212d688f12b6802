//! The screen that shows the player's record.

use super::kit::*;
use crate::{
    notation::Day,
    terminal::{record_text::record_lines, ways_in::Whereabouts},
};

const WIDTH: u16 = 58;

#[derive(Component)]
struct RecordPage {
    lines: Vec<Line<'static>>,
    /// The first line in view.
    first: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Record), open)
        .add_systems(Update, listen.in_set(Screen::Record))
        .add_systems(PostUpdate, draw.in_set(Screen::Record));
}

/// Brackets in the record's text mark the dailies that were solved.
fn styled(line: String, theme: Theme) -> Line<'static> {
    let mut spans = Vec::new();
    for part in line.split_inclusive([']', ')']) {
        let (plain, marked) =
            part.split_at(part.rfind(['[', '(']).filter(|_| !line.contains([',', '.'])).unwrap_or(part.len()));
        let style = if marked.starts_with('[') { theme.chosen() } else { theme.key() };
        spans.extend([Span::raw(plain.to_owned()), Span::styled(marked.to_owned(), style)]);
    }
    Line::from(spans)
}

fn open(whereabouts: Whereabouts, theme: Res<Theme>, mut commands: Commands) {
    let record = whereabouts.record();
    let faults = record.faults.iter().flat_map(|fault| wrapped(fault, WIDTH, Style::new().bold()));
    let lines = faults
        .chain(
            record_lines(&record.standing(Day::today(), &whereabouts.pack()))
                .into_iter()
                .map(|line| styled(line, *theme)),
        )
        .collect();
    commands.spawn((RecordPage { lines, first: 0 }, DespawnOnExit(Screen::Record)));
}

fn listen(mut input: ResMut<Input>, mut page: Single<&mut RecordPage>, mut screen: ResMut<NextState<Screen>>) {
    match input.take().plain_key() {
        Some(KeyCode::Up) => page.first = page.first.saturating_sub(1),
        Some(KeyCode::Down) => page.first += 1,
        Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q')) => screen.set(Screen::Board),
        _ => {}
    }
}

fn draw(mut page: Single<&mut RecordPage>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let height = page.lines.len().min(canvas.area().height.into()) as u16;
    let more = Button::new(theme.pick("↓", "j"), "more", Input::key(KeyCode::Down));
    let buttons = if height + 4 > canvas.area().height { vec![more] } else { Vec::new() };
    let room = Popup { title: "Your record", width: WIDTH, height, buttons }.draw(&mut canvas, *theme);
    page.first = page.first.min(page.lines.len().saturating_sub(room.height.into()));
    for (row, line) in room.rows().zip(&page.lines[page.first..]) {
        canvas.line(row, line);
    }
}
