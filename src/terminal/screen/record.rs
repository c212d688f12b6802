//! The screen that shows the player's record.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::{style::Style, text::Line};

use super::{
    canvas::Canvas,
    input::Input,
    page::{Button, wrapped},
    popup::Popup,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    board::Day,
    storage::{Home, Record},
    terminal::{
        record_lines,
        requests::{Request, Screen, requested},
    },
};

const WIDTH: u16 = 58;

#[derive(Resource)]
struct RecordPage {
    lines: Vec<Line<'static>>,
    /// The first line in view.
    first: usize,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = || resource_equals(Screen::Record);
    app.add_systems(Update, open.run_if(requested(Request::Open(Screen::Record))).in_set(ScreenSystems::Open))
        .add_systems(Update, listen.run_if(is_open()).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, draw.run_if(is_open()).in_set(ScreenSystems::DrawPopup));
}

fn open(home: Res<Home>, mut commands: Commands) {
    let record = Record::read(&home);
    let faults = record.faults.iter().flat_map(|fault| wrapped(fault, WIDTH, Style::new().bold()));
    let lines = faults.chain(record_lines(&record.standing(Day::today())).into_iter().map(Line::raw)).collect();
    commands.insert_resource(RecordPage { lines, first: 0 });
}

fn listen(mut input: ResMut<Input>, mut page: ResMut<RecordPage>, mut screen: ResMut<Screen>) {
    match input.take().plain_key() {
        Some(KeyCode::Up) => page.first = page.first.saturating_sub(1),
        Some(KeyCode::Down) => page.first += 1,
        Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q')) => *screen = Screen::Board,
        _ => {}
    }
}

fn draw(mut page: ResMut<RecordPage>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let height = page.lines.len().min(canvas.area().height.into()) as u16;
    let more = Button::new(theme.pick("↓", "j"), "more", Input::key(KeyCode::Down));
    let buttons = if height + 4 > canvas.area().height { vec![more] } else { Vec::new() };
    let room = Popup { title: "Your record", width: WIDTH, height, buttons }.draw(&mut canvas, *theme);
    page.first = page.first.min(page.lines.len().saturating_sub(room.height.into()));
    for (row, line) in room.rows().zip(&page.lines[page.first..]) {
        canvas.line(row, line);
    }
}
