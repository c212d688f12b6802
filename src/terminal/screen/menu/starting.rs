//! Starts the game that was asked for. A puzzle is first made by a job, so that the screen still answers.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::text::Line;

use super::choices::Wanted;
use crate::{
    rules::{Rulebook, Say, Variant},
    solver::Jobs,
    storage::Home,
    terminal::{
        Launch,
        requests::Screen,
        screen::{canvas::Canvas, input::Input, popup::Popup, schedule::ScreenSystems, theme::Theme, watch::ToWatch},
    },
};

type PuzzleJobs<'w, 's> = Jobs<'w, 's, Result<Launch, String>>;

pub(super) fn plugin(app: &mut App) {
    let is_making = || resource_equals(Screen::Making);
    app.add_message::<Wanted>()
        .add_systems(Update, (start, await_puzzle.run_if(is_making())).chain().in_set(ScreenSystems::Open))
        .add_systems(PostUpdate, draw.run_if(is_making()).in_set(ScreenSystems::DrawPopup));
}

fn start(
    mut wanted: MessageReader<Wanted>,
    current: Res<Variant>,
    home: Res<Home>,
    rulebook: Res<Rulebook>,
    mut jobs: PuzzleJobs,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    for wanted in wanted.read() {
        *screen = Screen::Board;
        match wanted.clone() {
            Wanted::Tour(variant) => commands.insert_resource(Launch::new(&variant)),
            Wanted::Watch(variant) => commands.insert_resource(ToWatch(variant)),
            Wanted::Puzzle(spec) => {
                jobs.start(move |monitor| {
                    Ok(Launch::new(&spec.make(monitor).map_err(|error| error.to_string())?.variant()))
                });
                *screen = Screen::Making;
            }
            Wanted::Daily(day) if current.day() == Some(day) => {}
            Wanted::Daily(day) => {
                let (home, rulebook) = (home.clone(), rulebook.clone());
                jobs.start(move |monitor| Launch::daily(day, &home, &rulebook, monitor));
                *screen = Screen::Making;
            }
        }
    }
}

fn await_puzzle(mut jobs: PuzzleJobs, mut input: ResMut<Input>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let made = jobs.finished().next();
    match made {
        Some(Ok(launch)) => commands.insert_resource(launch),
        Some(Err(error)) => {
            commands.write_message(Say::new(format!("That game cannot start: {error}.")));
        }
        None if matches!(input.take().plain_key(), Some(KeyCode::Esc | KeyCode::Char('q'))) => jobs.cancel(),
        None => return,
    }
    *screen = Screen::Board;
}

fn draw(theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let room = Popup { title: "New game", width: 24, height: 1, buttons: Vec::new() }.draw(&mut canvas, *theme);
    canvas.line(room, &Line::raw("Making the puzzle..."));
}
