//! `solve --watch`: the linked walk, shown a few moves at a time.

mod walker;

use std::time::Duration;

use bevy_app::AppExit;

use super::{
    board, inspector,
    preferences::{self, Preferences},
    prelude::*,
    schedule,
    sidebar::draw_sidebar,
};
use crate::{
    features::jobs::JobWaker,
    game::{Board, Occupancy},
    notation::{counted, grouped},
    rules::{ClueSquares, RuleActions, Variant, Vocabulary},
    solver::{NoTour, Solver},
    ui::{actions::FrontEnd, requests::Pacing},
};
use walker::{Snapshot, Walker};

/// The speeds, in steps made or taken back a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FRAMES_A_SECOND: u32 = 30;

/// Asks for the game to be set aside, to watch the walk on this variant.
#[derive(Resource)]
pub(super) struct ToWatch(pub Variant);

/// How the walk stands, and how fast it goes.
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
    let variant = Solver::scatter_rules(variant, rand::random());
    let mut app = variant
        .and_then(|variant| variant.build_with(plugin))
        .map_err(|error| error.to_string())?;
    app.insert_resource(Watch {
        solver,
        latest: Snapshot::default(),
        is_paused: false,
        speed: 3,
        due: Duration::ZERO,
    });
    Ok(app)
}

fn plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, preferences::plugin, board::plugin, inspector::plugin))
        .add_observer(pace)
        .insert_resource(Actions::new(FrontEnd::Watch, &RuleActions::default()))
        .init_resource::<Sidebar>()
        .add_systems(Update, listen.in_set(Screen::Board))
        .add_systems(
            Update,
            (start_walk.run_if(run_once), pace_walk, mirror_walk)
                .chain()
                .after(ScreenSystems::Adjust),
        )
        .add_systems(
            PostUpdate,
            (
                (set_scene, set_faces).in_set(ScreenSystems::Faces),
                write_panel.in_set(ScreenSystems::WritePanel),
            ),
        )
        .add_systems(PostUpdate, draw_sidebar.in_set(ScreenSystems::DrawPanel));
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

fn listen(mut input: ResMut<Input>, actions: Res<Actions>, mut commands: Commands) {
    let input = input.take();
    let request = match input.code() {
        KeyCode::Right | KeyCode::Enter => Some(Request::Watch(Pacing::Step)),
        KeyCode::Up => Some(Request::Watch(Pacing::Faster)),
        KeyCode::Down => Some(Request::Watch(Pacing::Slower)),
        KeyCode::Esc => Some(Request::Quit),
        _ => input.request(&actions),
    };
    if let Some(request) = request {
        commands.trigger(request);
    }
}

fn pace(
    request: On<Request>,
    mut watch: ResMut<Watch>,
    mut walker: If<ResMut<Walker>>,
    mut exit: MessageWriter<AppExit>,
) {
    match *request {
        Request::Watch(Pacing::Pause) => watch.is_paused ^= true,
        Request::Watch(Pacing::Step) => {
            watch.is_paused = true;
            walker.allow(1);
        }
        Request::Watch(Pacing::Faster) => watch.speed = (watch.speed + 1).min(SPEEDS.len() - 1),
        Request::Watch(Pacing::Slower) => watch.speed = watch.speed.saturating_sub(1),
        Request::Quit => {
            exit.write(AppExit::Success);
        }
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

/// Copies the walk's path onto the displayed board, since the walk runs in a separate world.
fn mirror_walk(world: &mut World) {
    let path = world.resource::<Watch>().latest.path.clone();
    _ = Board::new(world).follow(&path);
}

fn set_scene(
    watch: Res<Watch>,
    clues: Res<ClueSquares>,
    preferences: Res<Preferences>,
    mut scene: ResMut<Scene>,
) {
    let path = watch.latest.path.clone();
    *scene = Scene {
        leaps: path.len().saturating_sub(1) as f32,
        full_length: clues.steps(),
        trail: if watch.latest.is_tour { TrailMode::Whole } else { preferences.trail },
        piece: (!watch.latest.is_tour).then_some(Tone::Piece),
        focus: path.last().copied(),
        path,
        ..Scene::default()
    };
}

fn set_faces(theme: Res<Theme>, mut squares: Query<(&Occupancy, &mut Face)>) {
    for (occupancy, mut face) in &mut squares {
        face.set_if_neq(match occupancy.step() {
            _ if *occupancy == Occupancy::Hole => Face::new("#", Tone::Hole),
            None => Face::new(if theme.has_colour() { "" } else { "0" }, Tone::Free),
            Some(step) => Face::new(step.to_string(), Tone::Visited),
        });
    }
}

fn write_panel(
    mut sidebar: ResMut<Sidebar>,
    watch: Res<Watch>,
    vocabulary: Res<Vocabulary>,
    clues: Res<ClueSquares>,
    actions: Res<Actions>,
) {
    let now = &watch.latest;
    let state = match &now.ending {
        Some(Err(NoTour::Impossible(reason))) => {
            &format!("No tour exists: {}.", reason.words(&|at| vocabulary.square(at)))
        }
        Some(Err(NoTour::Halted(_))) => "The walk was stopped.",
        Some(Ok(())) => "The walk is over: it has found every tour.",
        None if now.is_tour => "A tour! Press space to look for the next.",
        None if watch.is_paused => "Paused.",
        None => "",
    };
    let counts = [
        format!("{} tried", counted(now.moves, "step")),
        format!("{} taken back", grouped(now.backtracks)),
        format!("{} found", counted(now.tours, "tour")),
        format!("{} a second", counted(SPEEDS[watch.speed], "step")),
    ];
    *sidebar = Sidebar {
        title: format!("The solver at work, {}", vocabulary.size),
        score: format!("{} of {} squares", now.path.len(), clues.steps()),
        progress: now.path.len() as f32 / clues.steps() as f32,
        details: vec![
            "It numbers each square that it lands on. \
             At a dead end it takes moves back, and tries another."
                .into(),
        ],
        message: format!("{}\n\n{state}", counts.join("\n")),
        buttons: actions.rows.iter().filter_map(Button::of).collect(),
        ..Sidebar::default()
    };
}
