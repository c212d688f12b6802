//! The journey's map: a row for each chapter, and the stars of its levels.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    input::Input,
    menu::Wanted,
    page::{Button, wrapped},
    popup::Popup,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    journey::{MOST_STARS, Stage},
    rules::{Rulebook, Say},
    storage::{Home, Record},
    terminal::requests::{Request, Screen, requested},
};

#[derive(Resource)]
struct Map {
    /// For each level, in order.
    stars: Vec<u8>,
    selected: usize,
}

pub(super) fn plugin(app: &mut App) {
    let is_open = || resource_equals(Screen::Journey);
    app.add_systems(Update, open.run_if(requested(Request::Open(Screen::Journey))).in_set(ScreenSystems::Open))
        .add_systems(Update, listen.run_if(is_open()).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, draw.run_if(is_open()).in_set(ScreenSystems::DrawPopup));
}

/// It opens on the first level with no star, or else on the first that could have more.
fn open(home: Res<Home>, rulebook: Res<Rulebook>, mut screen: ResMut<Screen>, mut commands: Commands) {
    if let Err(fault) = rulebook.admit_journey() {
        commands.write_message(Say::new(format!("There is no journey here: {fault}.")));
        *screen = Screen::Board;
    }
    let record = Record::read(&home);
    let stars: Vec<u8> = Stage::all().iter().map(|stage| record.stars(stage)).collect();
    let first_below = |most| stars.iter().position(|&stars| stars < most);
    let selected = first_below(1).or(first_below(MOST_STARS)).unwrap_or(0);
    commands.insert_resource(Map { stars, selected });
}

fn listen(mut input: ResMut<Input>, mut map: ResMut<Map>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let key = match input.take() {
        Input::Item(index, key) => {
            map.selected = index;
            Some(key)
        }
        other => other.plain_key(),
    };
    let (stage, count) = (&Stage::all()[map.selected], map.stars.len());
    let in_chapter = Stage::chapters().find(|chapter| chapter[0].chapter == stage.chapter).map_or(1, <[Stage]>::len);
    match key {
        Some(KeyCode::Right | KeyCode::Tab) => map.selected = (map.selected + 1) % count,
        Some(KeyCode::Left | KeyCode::BackTab) => map.selected = (map.selected + count - 1) % count,
        Some(KeyCode::Down) => map.selected = (map.selected + in_chapter) % count,
        Some(KeyCode::Up) => map.selected = (map.selected + count - in_chapter) % count,
        Some(KeyCode::Enter) => {
            commands.write_message(Wanted::Tour(stage.variant.clone()));
        }
        Some(KeyCode::Esc | KeyCode::Char('q')) => *screen = Screen::Board,
        _ => {}
    }
}

fn draw(map: Res<Map>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    const NAME_WIDTH: u16 = 20;
    const CELL_WIDTH: u16 = 8;
    let earned: usize = map.stars.iter().map(|&stars| usize::from(stars)).sum();
    let title = format!("The journey: {earned} of {} stars", usize::from(MOST_STARS) * map.stars.len());
    let buttons = vec![Button::new("Enter", "play", Input::key(KeyCode::Enter)).main()];
    let width = NAME_WIDTH + CELL_WIDTH * Stage::chapters().map(<[Stage]>::len).max().unwrap_or(0) as u16;
    let popup = Popup { title: &title, width, height: Stage::chapters().count() as u16 + 4, buttons };
    let room = popup.draw(&mut canvas, *theme);
    let mut rows = room.rows();
    for (chapter, row) in Stage::chapters().zip(&mut rows) {
        canvas.line(row, &Line::raw(chapter[0].chapter));
        for (x, stage) in (row.x + NAME_WIDTH..).step_by(CELL_WIDTH.into()).zip(chapter) {
            let (cell, index) = (Rect { x, width: CELL_WIDTH, ..row }.intersection(row), stage.number - 1);
            let is_selected = index == map.selected;
            canvas.line(cell, &level_line(stage, map.stars[index], is_selected, *theme));
            // One click shows a level's lesson, and another plays it.
            canvas.on_click(cell, Input::Item(index, if is_selected { KeyCode::Enter } else { KeyCode::Null }));
        }
    }
    let stage = &Stage::all()[map.selected];
    let mut lines =
        vec![Line::default(), Line::styled(format!("{}. {}", stage.number, stage.title), Style::new().bold())];
    lines.extend(wrapped(stage.lesson, room.width, Style::new()));
    for (row, line) in rows.zip(&lines) {
        canvas.line(row, line);
    }
}

fn level_line(stage: &Stage, stars: u8, is_selected: bool, theme: Theme) -> Line<'static> {
    let number = format!(" {:>2} ", stage.number);
    let earned = theme.pick("★", "*").repeat(stars.into());
    let missing = theme.pick("·", ".").repeat((MOST_STARS - stars).into());
    if is_selected {
        return Line::from(Span::styled(format!("{number}{earned}{missing} "), theme.chosen()));
    }
    let along = stage.number as f32 / Stage::all().len() as f32;
    Line::from_iter([
        Span::raw(number),
        Span::styled(earned, theme.line(along, 1.0)),
        Span::styled(missing, Style::new().dim()),
    ])
}
