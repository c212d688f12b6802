//! The first screen: a tour that draws itself, and a few plain choices.

use std::time::Duration;

use super::{
    board::{Sprite, split},
    preferences::Preferences,
    prelude::*,
    prompt::Entered,
    sidebar::Notice,
};
use crate::{
    features::{
        host::{Host, Launch, Unfinished},
        record::Record,
        status::{GameName, NextGame},
    },
    game::{History, Position},
    notation::{Daily, Day, printable},
    rules::{Say, Variant},
    solver::{Answer, Solver},
};

const LOGO: &str = "#.#.#..#.###..##.#.#.###.#..## #.#.##.#..#..#...#.#..#..#.#.. \
    ##..#.##..#..#.#.###..#.....#. #.#.#..#..#..#.#.#.#..#......# #.#.#..#.###..##.#.#..#....##. . \
    ###..#..#.#.##. .#..#.#.#.#.#.# .#..#.#.#.#.##. .#..#.#.#.#.#.# .#...#..###.#.#";
const LEAP: Duration = Duration::from_millis(140);

/// In the world of a game that the title still stands in front of.
#[derive(Resource)]
pub(super) struct Title {
    choices: Vec<Choice>,
    selected: usize,
    /// The tour that draws itself. A game with a name of its own shows its board instead.
    tour: Vec<Position>,
}

struct Choice {
    key: char,
    caption: &'static str,
    remark: String,
    /// What it starts, unless that is the game behind the title.
    game: Option<Start>,
}

#[derive(Clone)]
enum Start {
    New(NextGame),
    Saved(Box<Launch>),
    Map,
}

pub(super) fn plugin(app: &mut App) {
    let draw_tour = draw_tour.run_if(in_state(Screen::Title)).in_set(ScreenSystems::ModeFaces);
    app.add_systems(OnEnter(Screen::Board), come_back.run_if(resource_exists::<Title>))
        .add_systems(Update, listen.in_set(Screen::Title))
        .add_systems(
            PostUpdate,
            (draw_tour.ambiguous_with(ScreenSystems::ModeFaces), draw.in_set(Screen::Title)),
        );
}

impl Title {
    pub fn of(host: &Host) -> Self {
        let mut choices = Vec::new();
        let mut offer =
            |key, caption, remark, game| choices.push(Choice { key, caption, remark, game });
        if let Some(saved) = Unfinished::of(host).latest().0 {
            let remark = format!("{}, {}", saved.short_name, saved.progress);
            offer(
                'c',
                "Continue",
                remark,
                Some(Start::Saved(Launch::resuming(saved, host).into())),
            );
        }
        let record = Record::read(&host.home);
        let pack = host.journey();
        let next = record.next_level(&pack);
        let place = next.as_ref().map_or("Every star is yours".into(), |level| level.place());
        if host.is_own_game {
            offer('1', "Play", place, None);
            offer('2', "The levels", format!("{} in all", pack.levels().len()), Some(Start::Map));
            return Self { choices, selected: 0, tour: Vec::new() };
        }
        offer('1', "The classic game", "Land on all 64 squares".into(), None);
        let journey = next.map_or(Start::Map, |level| Start::New(NextGame::Level(level)));
        offer('2', "The journey", place, Some(journey));
        let today = Day::today();
        let dailies = [Daily::Quick(today), Daily::Full(today)];
        let unsolved = dailies.into_iter().find(|&daily| record.solved(daily).is_none());
        let mut remark = match unsolved {
            Some(daily @ Daily::Quick(_)) => format!("A quick one first: {}", daily.flavour()),
            Some(daily) => format!("The long one is next: {}", daily.flavour()),
            None => "Both are solved".into(),
        };
        if let days @ 1.. = record.streak(today).days {
            remark += &format!("\nYour streak is {days}");
        }
        let daily = NextGame::Daily(unsolved.unwrap_or(Daily::Full(today)));
        offer('3', "Today's puzzles", remark, Some(Start::New(daily)));
        let tour = match Solver::new().seed(today.seed()).tour(&Variant::default()) {
            Ok(Answer::Found(tour)) => tour.positions().collect(),
            _ => Vec::new(),
        };
        Self { choices, selected: 0, tour }
    }
}

/// A popup that is closed leads back to the title, unless it has begun the game.
fn come_back(history: Res<History>, mut screen: ResMut<NextState<Screen>>, mut commands: Commands) {
    if history.edits.is_empty() {
        screen.set(Screen::Title);
    } else {
        commands.remove_resource::<Title>();
    }
}

fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    history: Res<History>,
    mut title: ResMut<Title>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let input = input.take();
    let Title { choices, selected, .. } = &mut *title;
    input.select(selected, choices.len());
    let chosen = match input.code() {
        KeyCode::Enter | KeyCode::Char(' ') => choices.get(*selected),
        key => choices.iter().find(|choice| KeyCode::Char(choice.key) == key),
    };
    match (chosen.map(|choice| choice.game.clone()), input.request(&actions)) {
        (Some(Some(Start::New(game))), _) => commands.trigger(game),
        (Some(Some(Start::Saved(launch))), _) => commands.insert_resource(*launch),
        (Some(Some(Start::Map)), _) => screen.set(Screen::Journey),
        (Some(None), _) => {
            commands.remove_resource::<Title>();
            screen.set(Screen::Board);
        }
        // A paste has made moves.
        _ if !history.edits.is_empty() => screen.set(Screen::Board),
        (_, Some(Request::Play(_) | Request::Ask(_) | Request::Use(_) | Request::Pause)) => {}
        (_, Some(request)) => commands.trigger(request),
        _ if let Input::Paste(text) = input => commands.trigger(Entered(text)),
        _ if let Some(words) = input.complaint() => _ = commands.write_message(Say::new(words)),
        _ => {}
    }
}

fn draw_tour(
    title: If<Res<Title>>,
    preferences: Res<Preferences>,
    mut faces: Query<(&Position, &mut Face)>,
    mut scene: ResMut<Scene>,
    mut clock: ResMut<Clock>,
) {
    let Some(last) = title.tour.len().checked_sub(1) else { return };
    let leaps = if preferences.no_animation { f32::MAX } else { clock.now.div_duration_f32(LEAP) };
    let leaps = leaps.min(last as f32);
    if leaps < last as f32 {
        let next = clock.now + LEAP / 4;
        clock.wake_at(next);
    }
    let visited = &title.tour[..=leaps as usize];
    for (square, mut face) in &mut faces {
        *face = Face::new("", if visited.contains(square) { Tone::Visited } else { Tone::Free });
    }
    let path = title.tour.clone();
    let piece = Some(Tone::Piece);
    *scene = Scene {
        path,
        leaps,
        full_length: last,
        trail: TrailMode::Whole,
        piece,
        ..Scene::default()
    };
}

fn draw(
    title: If<Res<Title>>,
    host: Res<Host>,
    actions: Res<Actions>,
    notice: Res<Notice>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let mut area = split(canvas.area())[1];
    let is_beside = area.x > 0;
    if is_beside {
        area.x = area.x.min(layout.outline().right() + 3);
        area = area.centered_vertically(ratatui::layout::Constraint::Length(22));
    }
    let mut rows = area.rows();
    if let Some(row) = rows.next_back() {
        let keys = [(Screen::Menu, "menu"), (Screen::Help, "help")]
            .map(|(screen, caption)| Button::offer(&actions, Request::Open(screen), caption));
        let quit = Button::offer(&actions, Request::Quit, "quit");
        Button::draw_row(keys.iter().chain([&quit]).flatten(), &mut canvas, *theme, row);
    }
    let logo = [LOGO.into()];
    let logo_room = Rect { height: 6, ..area }.intersection(area);
    match Sprite::fitting(&logo, logo_room) {
        Some(logo) if is_beside && host.name.is_none() && !theme.is_ascii => {
            logo.draw(
                &mut canvas,
                Rect { width: 30, ..logo_room },
                theme.accent(Tone::Piece),
                *theme,
            );
            rows.nth(6);
        }
        _ => {
            let name = host.name.as_ref().map_or("Knight's tour", |GameName(name)| name);
            let mut lines = wrapped(name, area.width, Style::new().bold());
            if is_beside {
                let about = format!("\n{}\n ", host.journey().words().about);
                lines.extend(wrapped(&about, area.width - 1, Style::new()).into_iter().take(10));
            }
            canvas.lines(rows.by_ref().take(lines.len()), &lines);
        }
    }
    for (index, choice) in title.choices.iter().enumerate() {
        let button = Button::new(
            &choice.key.to_string(),
            choice.caption,
            Input::Item(index, KeyCode::Enter),
        );
        let button = if index == title.selected { button.main() } else { button };
        let Some(row) = rows.next() else { return };
        button.draw(&mut canvas, *theme, row);
        let remark = choice.remark.lines().chain([""]).filter(|_| is_beside);
        for (line, row) in remark.zip(&mut rows) {
            canvas.line(row, &Line::styled(format!("    {}", printable(line)), Style::new().dim()));
        }
    }
    canvas.lines(rows, &wrapped(notice.0.as_deref().unwrap_or_default(), area.width, Style::new()));
}
