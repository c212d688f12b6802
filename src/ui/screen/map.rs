//! The journey's map: each chapter as a road through pictures of its boards, with their stars.

use super::prelude::*;
use crate::{
    features::{
        levels::{JourneyLevel, Pack},
        record::MOST_STARS,
        status::NextGame,
    },
    game::{Position, Size},
    notation::printable,
    rules::Variant,
    ui::requests::PlayerProgress,
};
use std::{ops::Range, sync::OnceLock};

#[derive(Component)]
struct Map {
    pack: Pack,
    /// Chapter by chapter.
    stops: Vec<Stop>,
    selected: usize,
    /// The stop to play next.
    next: Option<usize>,
    /// The stops of each row, as they were last laid out. A long chapter has several.
    rows: Vec<Range<usize>>,
    first_row: usize,
}

struct Stop {
    level: JourneyLevel,
    /// Its place in its chapter, from 1.
    place: usize,
    stars: u8,
    /// It is made when it first comes into view.
    thumbnail: OnceLock<Thumbnail>,
}

const STOP_WIDTH: u16 = Thumbnail::WIDTH + 4;
/// The chapter's name, the pictures, the road, and a gap.
const ROW_HEIGHT: u16 = Thumbnail::HEIGHT / 2 + 3;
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
    let stop = |(place, level): (usize, JourneyLevel)| Stop {
        stars: record.stars(&level),
        level,
        place,
        thumbnail: OnceLock::new(),
    };
    let stops =
        Vec::from_iter(pack.chapters().into_iter().flat_map(|own| (1..).zip(own)).map(stop));
    let find = |level: &JourneyLevel| stops.iter().position(|stop| stop.level.index == level.index);
    let next = record.next_level(&pack).as_ref().and_then(find);
    let selected = progress.level().and_then(find).or(next).unwrap_or(0);
    let map = Map { pack, stops, selected, next, rows: Vec::new(), first_row: 0 };
    commands.spawn((map, DespawnOnExit(Screen::Journey)));
}

fn listen(input: Res<Input>, mut map: Single<&mut Map>, mut commands: Commands) {
    if let Input::Item(index, _) = *input {
        map.selected = index;
    }
    let count = map.stops.len();
    match input.code() {
        KeyCode::Right | KeyCode::Tab => map.selected = (map.selected + 1) % count,
        KeyCode::Left | KeyCode::BackTab => map.selected = (map.selected + count - 1) % count,
        KeyCode::Down => map.go_down(1),
        KeyCode::Up => map.go_down(-1),
        KeyCode::Char('N' | 'n') => map.selected = map.next.unwrap_or(map.selected),
        KeyCode::Enter => commands.trigger(NextGame::Level(map.stops[map.selected].level.clone())),
        _ => {}
    }
}

impl Map {
    fn selected_row(&self) -> usize {
        self.rows.iter().position(|row| row.contains(&self.selected)).unwrap_or(0)
    }

    fn go_down(&mut self, rows: isize) {
        let now = self.selected_row();
        if let Some(row) = self.rows.get(now.wrapping_add_signed(rows)) {
            self.selected = (row.start + self.selected - self.rows[now].start).min(row.end - 1);
        }
    }

    fn lay_out(&mut self, in_a_row: usize, in_view: usize) {
        self.rows.clear();
        for (index, stop) in self.stops.iter().enumerate() {
            match self.rows.last_mut() {
                Some(row) if (stop.place - 1) % in_a_row > 0 => row.end += 1,
                _ => self.rows.push(index..index + 1),
            }
        }
        let selected = self.selected_row();
        self.first_row = self.first_row.clamp((selected + 1).saturating_sub(in_view), selected);
    }
}

fn star_count(stops: &[Stop]) -> String {
    let earned: usize = stops.iter().map(|stop| usize::from(stop.stars)).sum();
    format!("{earned} of {} stars", usize::from(MOST_STARS) * stops.len())
}

fn draw(mut map: Single<&mut Map>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let title = format!("{}: {}", map.pack.title(), star_count(&map.stops));
    let mut buttons = vec![Button::key(KeyCode::Enter, "play").main()];
    buttons.extend(map.next.map(|_| Button::key(KeyCode::Char('N'), "to the next")));
    buttons.push(Button::new(theme.pick("↓", "j"), "later", Input::key(KeyCode::Down)));
    buttons.push(Button::new(theme.pick("↑", "k"), "earlier", Input::key(KeyCode::Up)));
    let width = Popup::inner_width(&canvas, 5 * STOP_WIDTH + 2);
    let mut about = wrapped(&map.pack.words().about, width, Style::new().dim());
    about.truncate(if map.pack.words().about.is_empty() { 0 } else { 4 });
    let texts = LESSON_HEIGHT + about.len() as u16;
    let in_view = (canvas.area().height.saturating_sub(texts + 4) / ROW_HEIGHT).max(1);
    map.lay_out((width / STOP_WIDTH).max(1).into(), in_view.into());
    let in_view = in_view.min(map.rows.len() as u16);
    let height = in_view * ROW_HEIGHT + texts;
    let room = Popup { title: &title, width, height, buttons }.draw(&mut canvas, *theme);
    canvas.lines(room.rows(), &about);
    let tops = (room.y + about.len() as u16..).step_by(ROW_HEIGHT.into());
    for (y, row) in tops.zip(map.rows.iter().skip(map.first_row).take(in_view.into())) {
        let area = Rect { y, height: ROW_HEIGHT, ..room }.intersection(room);
        draw_row(&mut canvas, *theme, &map, row.clone(), area);
    }
    let level = &map.stops[map.selected].level;
    let mut lines =
        wrapped(&format!("{}: {}", level.place(), level.title), width, Style::new().bold());
    lines.extend(wrapped(&level.lesson, width, Style::new()));
    canvas.lines(room.rows().skip((height - LESSON_HEIGHT).into()), &lines);
}

fn draw_row(canvas: &mut Canvas, theme: Theme, map: &Map, stops: Range<usize>, area: Rect) {
    let chapter =
        Span::styled(printable(&map.stops[stops.start].level.chapter), Style::new().bold());
    let stars =
        Span::styled(format!("  {}", star_count(&map.stops[stops.clone()])), Style::new().dim());
    canvas.line(area, &Line::from_iter([chapter, stars]));
    for (x, index) in (area.x..).step_by(STOP_WIDTH.into()).zip(stops.clone()) {
        let Stop { level, thumbnail, .. } = &map.stops[index];
        let picture = Rect::new(x + 1, area.y + 1, Thumbnail::WIDTH, Thumbnail::HEIGHT / 2);
        let thumbnail = thumbnail.get_or_init(|| Thumbnail::of(&level.variant));
        thumbnail.draw(canvas, theme, picture.intersection(area));
        let road = Rect::new(x, picture.bottom(), STOP_WIDTH, 1);
        canvas.line(road.intersection(area), &signpost(map, index, index + 1 < stops.end, theme));
        // One click shows a level's lesson, and another plays it.
        let key = if index == map.selected { KeyCode::Enter } else { KeyCode::Null };
        canvas.on_click(picture.union(road).intersection(area), Input::Item(index, key));
    }
}

/// A level's place and stars, and the road on from it, which is lit once the level is won.
fn signpost(map: &Map, index: usize, leads_on: bool, theme: Theme) -> Line<'static> {
    let Stop { place, stars, .. } = map.stops[index];
    let earned = theme.pick("★", "*").repeat(stars.into());
    let missing = theme.pick("☆", ".").repeat((MOST_STARS - stars).into());
    let sign = match map.next {
        Some(next) if next == index && stars == 0 => format!(" {place:>2} next  "),
        _ => format!("  {place:>2} {earned}{missing}  "),
    };
    let lit = Style::new().fg(theme.line(index as f32 / map.stops.len() as f32, 1.0));
    let style = match stars {
        _ if index == map.selected => theme.chosen(),
        _ if map.next == Some(index) => theme.square(Tone::Legal, false),
        0 => Style::new(),
        _ => lit,
    };
    let road = if stars > 0 {
        Span::styled(theme.pick("━━━", "==="), lit)
    } else {
        Span::styled(theme.pick("┄┄┄", "---"), Style::new().dim())
    };
    Line::from_iter(
        [Span::raw(" "), Span::styled(sign, style)].into_iter().chain(leads_on.then_some(road)),
    )
}

/// A small picture of a board, in pixels that are half a character high.
struct Thumbnail {
    size: Size,
    /// In reading order.
    tones: Vec<Tone>,
}

impl Thumbnail {
    /// In pixels.
    const WIDTH: u16 = 10;
    const HEIGHT: u16 = 10;

    fn of(variant: &Variant) -> Self {
        let setup = &variant.setup;
        let marks = variant.first_marks();
        let tone = |square: Position| match setup.clues.get(&square) {
            _ if setup.holes.contains(&square) => Tone::Hole,
            Some(1) => Tone::Piece,
            _ if setup.start == Some(square) => Tone::Piece,
            Some(_) => Tone::Clue,
            None if !marks.signs(square, true).is_empty() || setup.end == Some(square) => Tone::Lit,
            None => Tone::Free,
        };
        Self { size: setup.size, tones: setup.size.positions().map(tone).collect() }
    }

    /// A pixel's tone, and whether its square is dark. A square is one pixel, so that a larger board
    /// looks larger, unless the board is too large for that. The board stands on the road.
    fn pixel(&self, x: u16, y: u16) -> Option<(Tone, bool)> {
        let squares_a_pixel = self.size.longest_side().div_ceil(Self::WIDTH);
        let [rows, cols] =
            [self.size.rows(), self.size.cols()].map(|side| side.div_ceil(squares_a_pixel));
        let row = y.checked_sub(Self::HEIGHT - rows)?;
        let col = x.checked_sub((Self::WIDTH - cols) / 2)?;
        let square = Position::new(row * squares_a_pixel, col * squares_a_pixel);
        let tone = self.size.contains(square).then(|| self.tones[self.size.index(square)])?;
        (tone != Tone::Hole).then_some((tone, (row + col) % 2 == 1))
    }

    fn draw(&self, canvas: &mut Canvas, theme: Theme, area: Rect) {
        for place in area.positions() {
            let [upper, lower] =
                [0, 1].map(|half| self.pixel(place.x - area.x, 2 * (place.y - area.y) + half));
            let colour = |(tone, is_dark)| theme.square(tone, is_dark).bg.unwrap_or_default();
            let (symbol, style) = match (upper.map(colour), lower.map(colour)) {
                (None, None) => continue,
                (Some(upper), Some(lower)) if theme.has_colour() && !theme.is_ascii => {
                    ("▀", Style::new().fg(upper).bg(lower))
                }
                (Some(upper), Some(_)) => (theme.pick("█", ":"), Style::new().fg(upper)),
                (Some(upper), None) => (theme.pick("▀", "'"), Style::new().fg(upper)),
                (None, Some(lower)) => (theme.pick("▄", "."), Style::new().fg(lower)),
            };
            canvas.put(place.x, place.y, symbol, style);
        }
    }
}
