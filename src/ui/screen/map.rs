//! The journey's map: a line for each chapter, with its levels' stars. It shows one road at a time.

use super::prelude::*;
use crate::{
    features::{
        levels::{JourneyLevel, Pack},
        record::MOST_STARS,
        status::NextGame,
    },
    notation::printable,
    ui::requests::PlayerProgress,
};

#[derive(Component)]
struct Map {
    pack: Pack,
    /// The stars of each level, by its index in the pack.
    stars: Vec<u8>,
    selected: JourneyLevel,
    next: Option<JourneyLevel>,
    first_row: usize,
}

const NAME_WIDTH: u16 = 18;
const STOP_WIDTH: u16 = 7;
const STOPS_IN_A_ROW: usize = 8;
const LESSON_HEIGHT: u16 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Journey), open)
        .add_systems(Update, listen.in_set(Screen::Journey))
        .add_systems(PostUpdate, draw.in_set(Screen::Journey));
}

/// Opens the map on the level that is being played, or else on the one to play next.
fn open(progress: PlayerProgress, mut commands: Commands) {
    let pack = progress.pack();
    let record = progress.record();
    let stars = pack.levels().map(|level| record.stars(&level)).collect();
    let next = record.next_level(&pack);
    let Some(selected) = progress.level().cloned().or(next.clone()).or(pack.route().next()) else {
        return;
    };
    commands
        .spawn((Map { pack, stars, selected, next, first_row: 0 }, DespawnOnExit(Screen::Journey)));
}

impl Map {
    /// The levels of the selected road, row by row. A long chapter has several rows.
    fn rows(&self) -> Vec<Vec<JourneyLevel>> {
        let chapters = self.pack.chapters();
        let chapters = chapters.iter().filter(|chapter| chapter[0].road() == self.selected.road());
        chapters.flat_map(|chapter| chapter.chunks(STOPS_IN_A_ROW)).map(Vec::from).collect()
    }

    /// The selected level's row, and its place in that row.
    fn place(&self, rows: &[Vec<JourneyLevel>]) -> (usize, usize) {
        let place_in = |row: &Vec<JourneyLevel>| {
            row.iter().position(|level| level.index == self.selected.index)
        };
        rows.iter()
            .enumerate()
            .find_map(|(index, row)| Some((index, place_in(row)?)))
            .unwrap_or_default()
    }

    /// The road that Tab turns to, if there is more than one.
    fn other_road(&self) -> Option<usize> {
        Some((self.selected.road() + 1) % self.pack.roads())
            .filter(|&road| road != self.selected.road())
    }
}

fn listen(input: Res<Input>, mut map: Single<&mut Map>, mut commands: Commands) {
    let rows = map.rows();
    let (row, place) = map.place(&rows);
    let in_row = |row: usize| rows.get(row).and_then(|row| row.get(place).or(row.last())).cloned();
    let along = rows.concat();
    let at = rows[..row].concat().len() + place;
    let selected = match (&*input, input.code()) {
        (&Input::Item(index, KeyCode::Null), _) => map.pack.levels().nth(index),
        (_, KeyCode::Right) => along.get((at + 1) % along.len()).cloned(),
        (_, KeyCode::Left) => along.get((at + along.len() - 1) % along.len()).cloned(),
        (_, KeyCode::Down) => in_row(row + 1),
        (_, KeyCode::Up) => in_row(row.wrapping_sub(1)),
        (_, KeyCode::Tab) => map.other_road().and_then(|road| map.pack.road(road).next()),
        (_, KeyCode::Char('N' | 'n')) => map.next.clone(),
        (_, KeyCode::Enter) => return commands.trigger(NextGame::Level(map.selected.clone())),
        _ => None,
    };
    if let Some(selected) = selected {
        map.selected = selected;
    }
}

fn draw(mut map: Single<&mut Map>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let rows = map.rows();
    let levels = rows.concat();
    let earned: usize = levels.iter().map(|level| usize::from(map.stars[level.index])).sum();
    let most = usize::from(MOST_STARS) * levels.len();
    let title = format!("{}: {earned} of {most} stars", map.pack.road_title(map.selected.road()));
    let mut buttons = vec![Button::key(KeyCode::Enter, "play").main()];
    buttons.extend(map.next.as_ref().map(|_| Button::key(KeyCode::Char('N'), "to the next")));
    buttons.extend(
        map.other_road()
            .map(|road| Button::key(KeyCode::Tab, &map.pack.road_title(road).to_lowercase())),
    );

    let width = Popup::inner_width(&canvas, NAME_WIDTH + STOPS_IN_A_ROW as u16 * STOP_WIDTH);
    let mut about = wrapped(&map.pack.words().about, width, Style::new().dim());
    about.truncate(if map.pack.words().about.is_empty() { 0 } else { 4 });
    let texts = LESSON_HEIGHT + 1 + about.len() as u16;
    let in_view = usize::from(canvas.area().height.saturating_sub(texts + 4)).clamp(1, rows.len());
    let (row, _) = map.place(&rows);
    map.first_row =
        map.first_row.min(rows.len() - in_view).clamp((row + 1).saturating_sub(in_view), row);

    let height = in_view as u16 + texts;
    let room = Popup { title: &title, width, height, buttons }.draw(&mut canvas, *theme);
    canvas.lines(room.rows(), &about);
    for (area, row) in room.rows().skip(about.len()).zip(&rows[map.first_row..][..in_view]) {
        draw_row(&mut canvas, *theme, &map, row, area);
    }
    let level = &map.selected;
    let more = if map.first_row + in_view < rows.len() { "..." } else { "" };
    let mut lines = vec![Line::raw(more)];
    lines.extend(wrapped(
        &format!("{}: {}", level.place(), level.title),
        width,
        Style::new().bold(),
    ));
    lines.extend(wrapped(&level.lesson, width, Style::new()));
    canvas.lines(room.rows().skip(about.len() + in_view), &lines);
}

/// Draws a chapter's name and its levels' stars. The line after a level is lit once it has a star.
fn draw_row(canvas: &mut Canvas, theme: Theme, map: &Map, levels: &[JourneyLevel], row: Rect) {
    canvas.line(
        Rect { width: row.width.min(NAME_WIDTH - 1), ..row },
        &Line::raw(printable(&levels[0].chapter)),
    );
    let lit = Style::new().fg(theme.accent(Tone::Piece));
    for (place, level) in levels.iter().enumerate() {
        let stars = map.stars[level.index];
        let is_next = map.next.as_ref().is_some_and(|next| next.index == level.index);
        let is_selected = level.index == map.selected.index;
        let sign = theme.pick("★", "*").repeat(stars.into())
            + &theme.pick("☆", ".").repeat((MOST_STARS - stars).into());
        let style = match stars {
            _ if is_selected => theme.chosen(),
            _ if is_next => theme.square(Tone::Legal, false),
            0 => Style::new().dim(),
            _ => lit,
        };
        let mut line = Line::from(Span::styled(
            if is_selected { format!(">{sign}<") } else { format!(" {sign} ") },
            style,
        ));
        if place + 1 < levels.len() {
            line.push_span(match stars {
                0 => Span::styled(theme.pick("┄┄", "--"), Style::new().dim()),
                _ => Span::styled(theme.pick("━━", "=="), lit),
            });
        }
        // One click shows a level's lesson, and another plays it.
        let key = if is_selected { KeyCode::Enter } else { KeyCode::Null };
        let area = super::widgets::rest_of(row, row.x + NAME_WIDTH + place as u16 * STOP_WIDTH);
        canvas.clickable_line(area, &line, Input::Item(level.index, key));
    }
}
