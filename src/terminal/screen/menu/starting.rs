//! Starts the game that was asked for. A puzzle is first made by a job, so that the screen still answers.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::text::Line;

use super::choices::Wanted;
use crate::{
    puzzle::PuzzleError,
    rules::{Rulebook, Say, Variant},
    solver::{Job, JobWaker},
    storage::Home,
    terminal::{
        Launch,
        requests::Screen,
        screen::{canvas::Canvas, input::Input, popup::Popup, schedule::ScreenSystems, theme::Theme, watch::ToWatch},
    },
};

type PuzzleJob = Job<Result<Launch, PuzzleError>>;

pub(super) fn plugin(app: &mut App) {
    let is_making = || resource_equals(Screen::Making);
    app.add_message::<Wanted>()
        .add_systems(Update, (start, await_puzzle.run_if(is_making())).chain().in_set(ScreenSystems::Open))
        .add_systems(PostUpdate, draw.run_if(is_making()).in_set(ScreenSystems::DrawPopup));
}

fn start(
    mut wanted: MessageReader<Wanted>,
    (current, home, rulebook): (Res<Variant>, Res<Home>, Res<Rulebook>),
    waker: Option<Res<JobWaker>>,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    for wanted in wanted.read() {
        *screen = Screen::Board;
        match wanted.clone() {
            Wanted::Tour(variant) => commands.insert_resource(Launch::new(&variant)),
            Wanted::Watch(variant) => commands.insert_resource(ToWatch(variant)),
            Wanted::Puzzle(spec) => {
                commands.spawn(PuzzleJob::start(waker.as_deref(), move |monitor| {
                    Ok(Launch::new(&spec.make(monitor)?.variant()))
                }));
                *screen = Screen::Making;
            }
            Wanted::Daily(day) if current.day() == Some(day) => {}
            Wanted::Daily(day) => {
                let (home, rulebook) = (home.clone(), rulebook.clone());
                commands.spawn(PuzzleJob::start(waker.as_deref(), move |monitor| {
                    Launch::daily(day, &home, &rulebook, monitor)
                }));
                *screen = Screen::Making;
            }
        }
    }
}

fn await_puzzle(
    job: Single<(Entity, &mut PuzzleJob)>,
    (mut input, mut screen): (ResMut<Input>, ResMut<Screen>),
    mut commands: Commands,
) {
    let (entity, mut job) = job.into_inner();
    match job.finish() {
        Some(Ok(launch)) => commands.insert_resource(launch),
        Some(Err(error)) => _ = commands.write_message(Say::new(format!("That game cannot start: {error}."))),
        None if matches!(input.take().plain_key(), Some(KeyCode::Esc | KeyCode::Char('q'))) => {}
        None => return,
    }
    commands.entity(entity).despawn();
    *screen = Screen::Board;
}

fn draw(theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let room = Popup { title: "New game", width: 24, height: 1, buttons: Vec::new() }.draw(&mut canvas, *theme);
    canvas.line(room, &Line::raw("Making the puzzle..."));
}
