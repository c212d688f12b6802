//! The new-game menu: its tabs, its rows, and a picture of how the chosen piece moves.

use super::{
    choices::{Choices, Kind},
    editor,
    preferences::Preferences,
    prelude::*,
    title::Title,
    watch::ToWatch,
    widgets::rest_of,
};
use crate::{
    engines::{Monitor, leaps_by_arithmetic},
    features::{
        host::{Host, Launch},
        jobs::Jobs,
        levels::LevelOrDaily,
        puzzles::Difficulty,
        record::{Record, clock_time},
        status::{NextGame, how_it_moves},
    },
    game::{Piece, Position},
    notation::{Daily, Day, printable},
    rules::{Rulebook, Variant},
    ui::requests::hand_over,
};

const FORM_WIDTH: u16 = 32;

#[derive(Component)]
struct Menu {
    choices: Choices,
    tabs: Vec<Kind>,
    /// The index of the row whose value the left and right arrows change. The tabs are row 0.
    selected: usize,
    record: Record,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_next)
        .add_observer(watch_solver)
        .add_systems(OnEnter(Screen::Menu), open)
        .add_systems(Update, (listen.in_set(Screen::Menu), await_puzzle.in_set(Screen::Making)))
        .add_systems(PostUpdate, (draw.in_set(Screen::Menu), draw_making.in_set(Screen::Making)));
}

fn open(preferences: Res<Preferences>, host: Res<Host>, mut commands: Commands) {
    let mut choices = preferences.menu.clone();
    choices.days_ago = 0;
    choices.sight = host.sight.unwrap_or(choices.sight);
    let tabs = Kind::all(&host);
    if !tabs.contains(&choices.kind) {
        choices.kind = tabs[0];
    }
    commands.spawn((
        Menu { choices, tabs, selected: 0, record: Record::read(&host.home) },
        DespawnOnExit(Screen::Menu),
    ));
}

fn listen(
    input: Res<Input>,
    mut screen: ResMut<NextState<Screen>>,
    mut menu: Single<&mut Menu>,
    mut preferences: ResMut<Preferences>,
    rulebook: Res<Rulebook>,
    current: Res<Variant>,
    host: Res<Host>,
    mut commands: Commands,
) {
    let Menu { choices, tabs, selected, .. } = &mut **menu;
    input.select(selected, choices.rows().len());
    let row = choices.rows()[*selected];
    match input.code() {
        KeyCode::Left => choices.turn(row, -1, tabs, &rulebook),
        KeyCode::Right => choices.turn(row, 1, tabs, &rulebook),
        KeyCode::Char(digit @ '1'..='9') => {
            choices.kind =
                tabs.get(usize::from(digit as u8 - b'1')).copied().unwrap_or(choices.kind);
            *selected = 0;
        }
        KeyCode::Enter => {
            screen.set(Screen::Board);
            match choices.kind {
                Kind::Tour => {
                    let launch = Launch::of(
                        NextGame::Tour(choices.variant(&rulebook, &current)),
                        &host,
                        Monitor::default(),
                    );
                    hand_over(launch.map(|launch| launch.seen(choices.sight)), &mut commands)
                }
                Kind::Edit => commands.run_system_cached(editor::open_draft),
                Kind::Puzzle => commands.trigger(choices.puzzle(&rulebook, &current)),
                Kind::Daily => commands.trigger(NextGame::Daily(choices.daily())),
            }
            preferences.menu = choices.clone();
        }
        _ => {}
    }
}

fn draw(
    menu: Single<&Menu>,
    rulebook: Res<Rulebook>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let theme = *theme;
    let choices = &menu.choices;
    let start = if choices.rows().len() > 1 { "start" } else { "open" };
    let buttons = vec![
        Button::key(KeyCode::Enter, start).main(),
        Button::new(theme.pick("↑↓", "jk"), "row", Input::key(KeyCode::Down)),
        Button::new(theme.pick("←→", "hl"), "change", Input::key(KeyCode::Right)),
    ];
    let room = Popup { title: "New game", width: 64, height: 12, buttons }.draw(&mut canvas, theme);
    let form = Rect { width: FORM_WIDTH.min(room.width), ..room };
    draw_tabs(&mut canvas, theme, Rect { height: room.height.min(1), ..room }, &menu);
    let mut rows = form.rows().skip(2);
    for ((index, &choice), row) in choices.rows().iter().enumerate().skip(1).zip(&mut rows) {
        draw_row(
            &mut canvas,
            theme,
            row,
            index,
            index == menu.selected,
            choices.show(choice, &rulebook),
        );
    }
    let remark = wrapped(&remark(&menu, &rulebook), form.width, Style::new().dim());
    canvas.lines(rows.skip(usize::from(choices.rows().len() > 1)), &remark);
    if let Some(piece) = choices.piece(&rulebook) {
        draw_moves(&mut canvas, theme, room, piece);
    }
}

fn draw_tabs(canvas: &mut Canvas, theme: Theme, mut row: Rect, menu: &Menu) {
    for (index, &kind) in menu.tabs.iter().enumerate() {
        let (text, style) = match (kind == menu.choices.kind, menu.selected == 0) {
            (true, true) => (format!("<{}>", kind.title()), theme.chosen()),
            (true, false) => (format!(" {} ", kind.title()), theme.key().underlined()),
            (false, _) => (format!(" {} ", kind.title()), Style::new()),
        };
        let input = Input::Item(0, KeyCode::Char(char::from(b'1' + index as u8)));
        row = rest_of(row, canvas.clickable_line(row, &Line::styled(text, style), input) + 1);
    }
}

fn draw_row(
    canvas: &mut Canvas,
    theme: Theme,
    row: Rect,
    index: usize,
    is_selected: bool,
    (name, value): (&str, String),
) {
    const NAME_WIDTH: u16 = 10;
    let field = Span::styled(
        format!(" < {:^16.16} > ", printable(&value)),
        if is_selected { theme.chosen() } else { Style::new() },
    );
    canvas.line(row, &Line::from_iter([Span::raw(format!(" {name:<9}")), field]));
    canvas.on_click(row, Input::Item(index, KeyCode::Right));
    canvas.on_click(Rect { width: NAME_WIDTH + 5, ..row }, Input::Item(index, KeyCode::Left));
    canvas.on_click(Rect { width: NAME_WIDTH, ..row }, Input::Item(index, KeyCode::Null));
}

/// What the menu says under the rows.
fn remark(Menu { choices, record, .. }: &Menu, rulebook: &Rulebook) -> String {
    let words = match choices.kind {
        Kind::Tour => return how_it_moves(choices.piece(rulebook).unwrap_or_default()),
        Kind::Daily => return remark_on_daily(choices.daily(), record),
        Kind::Edit => {
            "Make a level of your own. The solver tells you, as you draw, whether it can be won."
        }
        Kind::Puzzle if let Some(rule) = choices.kind_of_puzzle(rulebook) => {
            return rule.description;
        }
        Kind::Puzzle => match choices.level {
            Difficulty::Easy => {
                "Some squares show their step, and exactly one tour fits. \
                 A look at the neighbours is enough."
            }
            Difficulty::Medium => "Count the moves between the numbers, but never guess.",
            Difficulty::Hard => "The clues are few. Try a link, and follow it a few steps.",
        },
    };
    words.into()
}

fn remark_on_daily(daily: Daily, record: &Record) -> String {
    let solved = match record.solved(daily) {
        Some(entry) => format!("solved in {}", clock_time(entry.seconds)),
        None => "not solved yet".into(),
    };
    let streak = record.streak(Day::today());
    let advice = streak.advice.map(|advice| advice + " ").unwrap_or_default();
    format!(
        "The same for everyone. {}'s is {}, and {solved}.\nYour streak: {}. {advice}{}",
        daily.day().0.weekday(),
        daily.flavour(),
        streak.days,
        Day::time_left()
    )
}

/// Draws a small board to the right of the form, with the piece in the middle and its moves around
/// it.
fn draw_moves(canvas: &mut Canvas, theme: Theme, room: Rect, piece: Piece) {
    const REACH: u16 = 4;
    let middle = Position::new(REACH, REACH);
    let side = 2 * REACH + 1;
    let sign = format!(" {} ", piece.look().text(theme.is_ascii));
    for place in Rect::new(0, 0, side, side).positions() {
        let row = place.y;
        let col = place.x;
        let square = Position::new(row, col);
        let (text, tone) = match square {
            _ if square == middle => (&*sign, Tone::Piece),
            _ if leaps_by_arithmetic(piece, middle).any(|to| to == square) => {
                (theme.pick(" ● ", " o "), Tone::Legal)
            }
            _ => (if theme.has_colour() { "   " } else { " . " }, Tone::Free),
        };
        let cell =
            Rect::new(room.x + FORM_WIDTH + 3 + 3 * col, room.y + 2 + row, 3, 1).intersection(room);
        canvas.line(cell, &Line::styled(text, theme.square(tone, (row + col) % 2 == 1)));
    }
}

/// Starts the solver's watch on the menu's board. The current board is not used, because that would
/// reveal a level's solution.
fn watch_solver(
    request: On<Request>,
    preferences: Res<Preferences>,
    rulebook: Res<Rulebook>,
    current: Res<Variant>,
    mut commands: Commands,
) {
    if *request == Request::WatchSolver {
        commands.insert_resource(ToWatch(preferences.menu.variant(&rulebook, &current)));
    }
}

/// The job that makes a puzzle.
type Making<'w, 's> = Jobs<'w, 's, Result<Launch, String>>;

/// Starts the game that was asked for. A puzzle is made in a background job, so that the screen
/// stays responsive.
fn start_next(
    next: On<NextGame>,
    current: Option<Res<LevelOrDaily>>,
    host: Res<Host>,
    mut jobs: Making,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    screen.set(Screen::Board);
    match next.clone() {
        NextGame::Daily(daily) if current.as_deref() == Some(&LevelOrDaily::Daily(daily)) => {
            commands.remove_resource::<Title>()
        }
        next @ (NextGame::Tour(_) | NextGame::Level(_) | NextGame::Drill(..)) => {
            hand_over(Launch::of(next, &host, Monitor::default()), &mut commands)
        }
        next => {
            let host = host.clone();
            // Leaving the screen despawns the job, which cancels it.
            jobs.start(move |stop| Launch::of(next, &host, Monitor::stopped_by(stop)))
                .insert(DespawnOnExit(Screen::Making));
            screen.set(Screen::Making);
        }
    }
}

fn await_puzzle(mut jobs: Making, mut screen: ResMut<NextState<Screen>>, mut commands: Commands) {
    if let Some(made) = jobs.finished().next() {
        hand_over(made, &mut commands);
        screen.set(Screen::Board);
    }
}

fn draw_making(theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let room = Popup { title: "New game", width: 24, height: 1, buttons: Vec::new() }
        .draw(&mut canvas, *theme);
    canvas.line(room, &Line::raw("Making the puzzle..."));
}
