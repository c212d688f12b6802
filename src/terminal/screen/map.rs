//! The journey's map: a row for each chapter, and the stars of its levels.

use super::kit::*;
use crate::{
    modes::{NextGame, journey::JourneyLevel},
    rules::{Rulebook, Say},
    session::MOST_STARS,
    storage::{Home, Record},
};

#[derive(Component)]
struct Map {
    /// For each level, in order.
    stars: Vec<u8>,
    selected: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Journey), open)
        .add_systems(Update, listen.in_set(Screen::Journey))
        .add_systems(PostUpdate, draw.in_set(Screen::Journey));
}

/// It opens on the first level with no star, or else on the first that could have more.
fn open(home: Res<Home>, rulebook: Res<Rulebook>, mut screen: ResMut<NextState<Screen>>, mut commands: Commands) {
    if let Err(fault) = rulebook.admit_journey() {
        commands.write_message(Say::new(format!("There is no journey here: {fault}.")));
        return screen.set(Screen::Board);
    }
    let record = Record::read(&home);
    let stars: Vec<u8> = JourneyLevel::all().iter().map(|level| record.stars(&level.key)).collect();
    let first_below = |most| stars.iter().position(|&stars| stars < most);
    let selected = first_below(1).or(first_below(MOST_STARS)).unwrap_or(0);
    commands.spawn((Map { stars, selected }, DespawnOnExit(Screen::Journey)));
}

fn listen(
    mut input: ResMut<Input>,
    mut map: Single<&mut Map>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let key = match input.take() {
        Input::Item(index, key) => {
            map.selected = index;
            Some(key)
        }
        other => other.plain_key(),
    };
    let (level, count) = (&JourneyLevel::all()[map.selected], map.stars.len());
    let in_chapter =
        JourneyLevel::chapters().find(|chapter| chapter[0].chapter == level.chapter).map_or(1, <[JourneyLevel]>::len);
    match key {
        Some(KeyCode::Right | KeyCode::Tab) => map.selected = (map.selected + 1) % count,
        Some(KeyCode::Left | KeyCode::BackTab) => map.selected = (map.selected + count - 1) % count,
        Some(KeyCode::Down) => map.selected = (map.selected + in_chapter) % count,
        Some(KeyCode::Up) => map.selected = (map.selected + count - in_chapter) % count,
        Some(KeyCode::Enter) => commands.trigger(NextGame::Level(level)),
        Some(KeyCode::Esc | KeyCode::Char('q')) => screen.set(Screen::Board),
        _ => {}
    }
}

fn draw(map: Single<&Map>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    const NAME_WIDTH: u16 = 20;
    const CELL_WIDTH: u16 = 8;
    let earned: usize = map.stars.iter().map(|&stars| usize::from(stars)).sum();
    let title = format!("The journey: {earned} of {} stars", usize::from(MOST_STARS) * map.stars.len());
    let buttons = vec![Button::new("Enter", "play", Input::key(KeyCode::Enter)).main()];
    let width = NAME_WIDTH + CELL_WIDTH * JourneyLevel::chapters().map(<[JourneyLevel]>::len).max().unwrap_or(0) as u16;
    let popup = Popup { title: &title, width, height: JourneyLevel::chapters().count() as u16 + 4, buttons };
    let room = popup.draw(&mut canvas, *theme);
    let mut rows = room.rows();
    for (chapter, row) in JourneyLevel::chapters().zip(&mut rows) {
        canvas.line(row, &Line::raw(&chapter[0].chapter));
        for (x, level) in (row.x + NAME_WIDTH..).step_by(CELL_WIDTH.into()).zip(chapter) {
            let (cell, index) = (Rect { x, width: CELL_WIDTH, ..row }.intersection(row), level.number - 1);
            let is_selected = index == map.selected;
            canvas.line(cell, &level_line(level, map.stars[index], is_selected, *theme));
            // One click shows a level's lesson, and another plays it.
            canvas.on_click(cell, Input::Item(index, if is_selected { KeyCode::Enter } else { KeyCode::Null }));
        }
    }
    let level = &JourneyLevel::all()[map.selected];
    let mut lines =
        vec![Line::default(), Line::styled(format!("{}. {}", level.number, level.title), Style::new().bold())];
    lines.extend(wrapped(&level.lesson, room.width, Style::new()));
    for (row, line) in rows.zip(&lines) {
        canvas.line(row, line);
    }
}

fn level_line(level: &JourneyLevel, stars: u8, is_selected: bool, theme: Theme) -> Line<'static> {
    let number = format!(" {:>2} ", level.number);
    let earned = theme.pick("★", "*").repeat(stars.into());
    let missing = theme.pick("·", ".").repeat((MOST_STARS - stars).into());
    if is_selected {
        return Line::from(Span::styled(format!("{number}{earned}{missing} "), theme.chosen()));
    }
    let along = level.number as f32 / JourneyLevel::all().len() as f32;
    Line::from_iter([
        Span::raw(number),
        Span::styled(earned, theme.line(along, 1.0)),
        Span::styled(missing, Style::new().dim()),
    ])
}
