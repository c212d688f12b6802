//! The title screen: a tour that draws itself, and a list of games to choose from. It is drawn over
//! a game, which waits.

use std::time::Duration;

use super::{
    board::{Sprite, draw_solid, split},
    preferences::Preferences,
    prelude::*,
    prompt::Entered,
    sidebar::Notice,
};
use crate::{
    features::{
        host::{Host, Launch, Unfinished},
        levels::{COURSE, Pack},
        puzzles::{Difficulty, PuzzleSpec},
        record::Record,
        status::{DrillKind, GameName, NextGame, Status},
    },
    game::{History, Piece, Position, Size},
    notation::{Daily, Day, Setup, capitalised},
    rules::{Rule, Say, Variant},
    solver::{Answer, Solver},
};

const LOGO: &str = "#.#.#..#.###..##.#.#.###.#..## #.#.##.#..#..#...#.#..#..#.#.. \
    ##..#.##..#..#.#.###..#.....#. #.#.#..#..#..#.#.#.#..#......# #.#.#..#.###..##.#.#..#....##. . \
    ###..#..#.#.##. .#..#.#.#.#.#.# .#..#.#.#.#.##. .#..#.#.#.#.#.# .#...#..###.#.#";
const LEAP: Duration = Duration::from_millis(140);

/// In the world while the title is open, or a popup that was opened from it.
#[derive(Resource, Default)]
pub(super) struct Title {
    choices: Vec<Choice>,
    selected: usize,
    /// The tour that draws itself. A game with a name of its own shows its board instead.
    tour: Vec<Position>,
    opened: Duration,
}

/// Present while the game under the title is the start-up default, which the player has not chosen.
#[derive(Resource)]
struct Unchosen;

struct Choice {
    key: char,
    caption: String,
    remark: String,
    start: Start,
}

#[derive(Clone)]
enum Start {
    /// The game under the title.
    Waiting,
    New(NextGame),
    Saved(Box<Launch>),
    Map,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Board), come_back.run_if(resource_exists::<Title>))
        .add_systems(OnEnter(Screen::Title), open)
        .add_systems(Update, listen.in_set(Screen::Title))
        .add_systems(PostUpdate, (draw_tour, draw).chain().in_set(Screen::Title));
}

pub(super) fn begin_on_title(game: &mut App) {
    game.init_resource::<Title>().insert_resource(Unchosen);
}

fn open(
    mut notice: ResMut<Notice>,
    earlier: Option<Res<Title>>,
    host: Res<Host>,
    status: Res<Status>,
    unchosen: Option<Res<Unchosen>>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let mut title = Title {
        opened: earlier.as_ref().map_or(clock.now, |title| title.opened),
        ..Title::default()
    };
    // Clears the game's notice, so that the title does not show it.
    if earlier.is_none() {
        notice.0 = None;
    }
    if unchosen.is_none() {
        title.offer(
            'c',
            "Continue",
            format!("{}: {}", status.title, status.progress),
            Start::Waiting,
        );
    } else if let Some(saved) = Unfinished::of(&host).latest().0 {
        let remark = format!("{}, {}", saved.short_name, saved.progress);
        title.offer('c', "Continue", remark, Start::Saved(Launch::resuming(saved, &host).into()));
    }
    title.offer_games(&host, unchosen.is_some());
    commands.insert_resource(title);
}

impl Title {
    fn offer(&mut self, key: char, caption: &str, remark: String, start: Start) {
        self.choices.push(Choice { key, caption: caption.into(), remark, start });
    }

    /// Adds the choices of game. If `is_unchosen`, the first one opens the game under the title.
    fn offer_games(&mut self, host: &Host, is_unchosen: bool) {
        let first = |start| if is_unchosen { Start::Waiting } else { start };
        let record = Record::read(&host.home);
        let pack = host.journey();
        let next = record.next_level(&pack);
        let place = next.as_ref().map_or("Every star is yours".into(), |level| level.place());
        let journey = next.map_or(Start::Map, |level| Start::New(NextGame::Level(level)));
        if host.is_own_game {
            self.offer('1', "Play", place, first(journey));
            return self.offer(
                '2',
                "The levels",
                format!("{} in all", pack.levels().len()),
                Start::Map,
            );
        }

        if host.has_bare_games() {
            let classic = Start::New(NextGame::Tour(host.rulebook.variant(Setup::default())));
            self.offer('1', "The classic game", "Land on all 64 squares".into(), first(classic));
        }
        if host.has_dailies() {
            self.offer_course(&record);
        }
        self.offer('2', "The journey", place, journey);
        if host.has_dailies() {
            self.offer_dailies(&record);
            self.offer_puzzles(host);
            for (key, kind) in ('6'..).zip([DrillKind::Sprint, DrillKind::Gauntlet]) {
                self.offer(
                    key,
                    &capitalised(kind.word()),
                    kind.summary().into(),
                    Start::New(NextGame::Drill(kind, None)),
                );
            }
        }
        if let Ok(Answer::Found(tour)) =
            Solver::new().seed(Day::today().seed()).tour(&Variant::default())
        {
            self.tour = tour.positions().collect();
        }
    }

    fn offer_course(&mut self, record: &Record) {
        if let Some(lesson) = record.next_lesson().or_else(|| Pack::stock().road(COURSE).next()) {
            let remark = format!("Tour the chessboard from any square. Next: {}", lesson.title);
            self.offer('L', "Learn the tour", remark, Start::New(NextGame::Level(lesson)));
        }
    }

    fn offer_dailies(&mut self, record: &Record) {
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
        self.offer('3', "Today's puzzles", remark, Start::New(daily));
    }

    fn offer_puzzles(&mut self, host: &Host) {
        let kinds = host.rulebook.known.iter().filter(|rule| rule.is_puzzle() && !rule.is_foreign);
        for (key, kind) in ('4'..).zip(kinds) {
            let companion = kind.usual_companion().and_then(|name| Rule::shipped(name).ok());
            let size = Size::new(5, 5).unwrap_or_default();
            let puzzle = PuzzleSpec {
                size,
                piece: Piece::default(),
                level: Difficulty::Easy,
                seed: rand::random(),
            };
            let game =
                NextGame::Puzzle(puzzle, [kind.clone()].into_iter().chain(companion).collect());
            self.offer(key, &capitalised(kind.name()), kind.description.clone(), Start::New(game));
        }
    }
}

/// Returns to the title when a popup that was opened from it closes.
fn come_back(mut screen: ResMut<NextState<Screen>>) {
    screen.set(Screen::Title);
}

fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    history: Res<History>,
    unchosen: Option<Res<Unchosen>>,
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
    let has_pasted_moves = unchosen.is_some() && !history.edits.is_empty();
    let start = chosen.map(|choice| choice.start.clone());
    match (start.or(has_pasted_moves.then_some(Start::Waiting)), input.request(&actions)) {
        (Some(Start::New(game)), _) => commands.trigger(game),
        (Some(Start::Saved(launch)), _) => commands.insert_resource(*launch),
        (Some(Start::Map), _) => screen.set(Screen::Journey),
        (Some(Start::Waiting), _) => {
            commands.remove_resource::<Title>();
            commands.remove_resource::<Unchosen>();
            screen.set(Screen::Board);
        }
        (_, Some(Request::Play(_) | Request::Ask(_) | Request::Use(_) | Request::Pause)) => {}
        (_, Some(request)) => commands.trigger(request),
        _ if let Input::Paste(text) = input => commands.trigger(Entered(text)),
        _ if let Some(words) = input.complaint() => _ = commands.write_message(Say::new(words)),
        _ => {}
    }
}

fn tour_layout(screen: Rect, theme: Theme) -> BoardLayout {
    BoardLayout::default().fit(
        Size::default(),
        split(screen)[0],
        [0; 2],
        3,
        Position::new(0, 0),
        theme,
    )
}

/// Covers the waiting game with a chessboard, on which the tour draws itself.
fn draw_tour(
    title: If<Res<Title>>,
    preferences: Res<Preferences>,
    theme: Res<Theme>,
    mut clock: ResMut<Clock>,
    mut canvas: ResMut<Canvas>,
) {
    let screen = canvas.area();
    canvas.on_click(screen, Input::None);
    let Some(last) = title.tour.len().checked_sub(1) else { return };
    canvas.fill(screen, Style::new());
    let layout = tour_layout(screen, *theme);
    let elapsed = clock.now.saturating_sub(title.opened);
    let leaps = if preferences.no_animation { f32::MAX } else { elapsed.div_duration_f32(LEAP) };
    if leaps < last as f32 {
        let next = clock.now + LEAP / 4;
        clock.wake_at(next);
    }
    let has_line = layout.has_room_for_tour(*theme);
    for (step, &square) in title.tour.iter().enumerate() {
        let Some(cell) = layout.cell(square) else { continue };
        canvas.fill(cell, theme.square(Tone::Visited, layout.is_dark(square)));
        if !has_line && step as f32 <= leaps {
            canvas.put(cell.x, layout.text_row(cell), &format!("{:>3}", step + 1), Style::new());
        }
    }
    if has_line {
        draw_solid(&mut canvas, &layout, None, &title.tour, leaps.min(last as f32), *theme);
    }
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
    let layout = if title.tour.is_empty() { *layout } else { tour_layout(canvas.area(), *theme) };
    let mut area = split(canvas.area())[1];
    let is_beside = area.x > 0;
    if is_beside {
        area.x = area.x.min(layout.outline().right() + 3);
        area = area.centered_vertically(ratatui::layout::Constraint::Length(23));
    } else {
        // A narrow window gives the choices the whole screen, as they do not fit under the board.
        area = canvas.area();
        canvas.fill(area, Style::new());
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
    for ((index, choice), row) in title.choices.iter().enumerate().zip(&mut rows) {
        let button = Button::new(
            &choice.key.to_string(),
            &choice.caption,
            Input::Item(index, KeyCode::Enter),
        );
        let button = if index == title.selected { button.main() } else { button };
        button.draw(&mut canvas, *theme, row);
    }
    let remark = title.choices.get(title.selected).map_or("", |choice| &choice.remark);
    let mut lines = wrapped(remark, area.width.saturating_sub(1), Style::new().dim());
    lines.extend(wrapped(notice.0.as_deref().unwrap_or_default(), area.width, Style::new()));
    canvas.lines(rows.skip(1), &lines);
}
