//! `solve --watch`: the linked walk, shown a few moves at a time.

mod walker;

use std::time::Duration;

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{
    board_view::{BoardView, Face},
    canvas::Canvas,
    clock::Clock,
    input::Input,
    page::{self, Sidebar},
    schedule::{self, ScreenSystems},
    theme::{Theme, Tone},
};
use crate::{
    board::{Grid, Occupancy, Position, Tile},
    game::Outcome,
    notation::grouped,
    rules::{RuleActions, Variant, Vocabulary},
    solver::{JobWaker, NoTour, Solver},
    terminal::{
        actions::{Actions, FrontEnd},
        requests::{self, Pacing, Request},
    },
};
use walker::{Snapshot, Walker};

/// Changes a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FRAMES_A_SECOND: u32 = 30;

#[derive(Resource)]
struct Watch {
    solver: Solver,
    latest: Snapshot,
    is_paused: bool,
    speed: usize,
    /// When the walk may go on.
    due: Duration,
}

/// An app that shows the walk on `variant`.
pub(super) fn start(solver: Solver, variant: &Variant) -> Result<App, String> {
    let mut app = variant.build(plugin).map_err(|error| error.to_string())?;
    app.insert_resource(Watch { solver, latest: Snapshot::default(), is_paused: false, speed: 3, due: Duration::ZERO });
    Ok(app)
}

fn plugin(app: &mut App) {
    app.add_plugins((requests::plugin, schedule::plugin))
        .insert_resource(Actions::new(FrontEnd::Watch, &RuleActions::default()))
        .init_resource::<BoardView>()
        .register_required_components::<Tile, Face>()
        .add_systems(Update, (start_walk.run_if(run_once), listen).chain().in_set(ScreenSystems::Listen))
        .add_systems(Update, pace_walk.in_set(ScreenSystems::Follow))
        .add_systems(Update, dress_squares.in_set(ScreenSystems::Dress))
        .add_systems(Update, (draw_board, draw_panel).chain().in_set(ScreenSystems::DrawPage));
}

fn start_walk(
    mut watch: ResMut<Watch>,
    variant: Res<Variant>,
    waker: Res<JobWaker>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    commands.insert_resource(Walker::start(watch.solver.clone(), variant.clone(), &waker));
    // The empty board stays for a moment.
    watch.due = clock.now + Duration::from_millis(600);
}

fn listen(
    (mut input, actions): (ResMut<Input>, Res<Actions>),
    (mut watch, mut walker): (ResMut<Watch>, ResMut<Walker>),
    mut exit: MessageWriter<AppExit>,
) {
    let input = input.take();
    let request = match (&input, input.plain_key()) {
        (Input::Button(request), _) => Some(request.clone()),
        (_, Some(KeyCode::Char(key))) => actions.by_key(key),
        (_, Some(KeyCode::Right | KeyCode::Enter)) => Some(Request::Watch(Pacing::Step)),
        (_, Some(KeyCode::Up)) => Some(Request::Watch(Pacing::Faster)),
        (_, Some(KeyCode::Down)) => Some(Request::Watch(Pacing::Slower)),
        (_, Some(KeyCode::Esc)) => Some(Request::Quit),
        _ => None,
    };
    match request {
        Some(Request::Watch(Pacing::Pause)) => watch.is_paused ^= true,
        Some(Request::Watch(Pacing::Step)) => {
            watch.is_paused = true;
            walker.allow(1);
        }
        Some(Request::Watch(Pacing::Faster)) => watch.speed = (watch.speed + 1).min(SPEEDS.len() - 1),
        Some(Request::Watch(Pacing::Slower)) => watch.speed = watch.speed.saturating_sub(1),
        Some(Request::Quit) => _ = exit.write(AppExit::Success),
        _ => {}
    }
}

fn pace_walk(mut watch: ResMut<Watch>, mut walker: ResMut<Walker>, mut clock: ResMut<Clock>) {
    if let Some(snapshot) = walker.news() {
        watch.is_paused |= snapshot.is_tour;
        watch.latest = snapshot;
    }
    if watch.is_paused || walker.is_walking || watch.latest.ending.is_some() {
        return;
    }
    if clock.now < watch.due {
        return clock.wake_at(watch.due);
    }
    let speed = SPEEDS[watch.speed];
    let changes = speed.div_ceil(FRAMES_A_SECOND);
    watch.due = clock.now + Duration::from_secs(changes.into()) / speed;
    walker.allow(changes);
}

fn dress_squares(watch: Res<Watch>, mut squares: Query<(&Position, &Occupancy, &mut Face)>) {
    let path = &watch.latest.path;
    for (position, occupancy, mut face) in &mut squares {
        let (text, tone) = match path.iter().position(|square| square == position) {
            _ if *occupancy == Occupancy::Hole => ("#".into(), Tone::Hole),
            None => ("0".into(), Tone::Free),
            Some(index) => ((index + 1).to_string(), if index + 1 == path.len() { Tone::Knight } else { Tone::Legal }),
        };
        face.set_if_neq(Face { text, tone, has_cursor: false });
    }
}

fn draw_board(
    (mut view, mut canvas): (ResMut<BoardView>, ResMut<Canvas>),
    (grid, faces, watch, theme): (Res<Grid>, Query<&Face>, Res<Watch>, Res<Theme>),
) {
    let (size, head) = (grid.size(), watch.latest.path.last().copied().unwrap_or(Position::new(0, 0)));
    *view = view.fit(size, page::split(canvas.area())[0], if size.area() < 100 { 3 } else { 4 }, head);
    let face = |square| grid.entity(square).and_then(|entity| faces.get(entity).ok()).cloned().unwrap_or_default();
    view.draw(&mut canvas, *theme, false, face);
}

fn draw_panel(
    (view, mut canvas): (Res<BoardView>, ResMut<Canvas>),
    (watch, vocabulary, actions): (Res<Watch>, Res<Vocabulary>, Res<Actions>),
) {
    let now = &watch.latest;
    let counts = [
        ("Nodes", now.moves),
        ("Backtracks", now.backtracks),
        ("Tours", now.tours),
        ("Steps a second", SPEEDS[watch.speed].into()),
    ];
    let message = match &now.ending {
        Some(Err(NoTour::Impossible(reason))) => {
            &format!("No tour exists: {}.", reason.words(|at| vocabulary.square(at)))
        }
        Some(Err(NoTour::Halted(_))) => "The walk was stopped.",
        Some(Ok(())) => "The walk is over: it has found every tour.",
        None if now.is_tour => "A tour! Press space to look for the next.",
        None if watch.is_paused => "Paused.",
        None => "",
    };
    let key_name = |key| if key == ' ' { "space".into() } else { String::from(key) };
    let sidebar = Sidebar {
        title: format!("The linked walk, {}", vocabulary.size),
        status: counts.map(|(name, count)| format!("{name:<15}{:>14}", grouped(count))).into(),
        message,
        keys: actions.buttons(&Outcome::Playing).filter_map(|row| Some((key_name(row.key?), &*row.word))).collect(),
    };
    let room = page::split(canvas.area())[1];
    sidebar.draw(&mut canvas, room, &view);
}
