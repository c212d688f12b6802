//! The list of saved games, and the first screen's offer of the latest.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{canvas::Canvas, input::Input, page::popup, schedule::ScreenSystems, theme::Theme};
use crate::{
    rules::{Rulebook, Say},
    storage::{Home, Shelf, Shelved},
    terminal::{
        Launch,
        requests::{Request, Screen, requested},
    },
};

/// The summary of the latest unfinished game.
#[derive(Resource)]
pub(super) struct Offer(pub String);

#[derive(Resource)]
struct SaveList {
    games: Vec<Shelved>,
    selected: usize,
}

pub(super) fn plugin(app: &mut App) {
    let opening = (offer_latest.run_if(run_once), open.run_if(requested(Request::Open(Screen::Saves))));
    app.add_systems(Update, opening.in_set(ScreenSystems::Open))
        .add_systems(Update, listen.run_if(resource_equals(Screen::Saves)).in_set(ScreenSystems::Listen))
        .add_systems(Update, draw.run_if(resource_equals(Screen::Saves)).in_set(ScreenSystems::DrawPopup));
}

fn offer_latest(home: Res<Home>, rulebook: Res<Rulebook>, mut commands: Commands) {
    if let (Some(latest), _) = Shelf::of(&home, &rulebook).latest() {
        commands.insert_resource(Offer(latest.summary));
    }
}

fn open(home: Res<Home>, rulebook: Res<Rulebook>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let mut games = Vec::new();
    for game in Shelf::of(&home, &rulebook).games().take(15) {
        match game {
            Ok(game) => games.push(game),
            Err(error) => _ = commands.write_message(Say::new(format!("A save was left as it is: {error}."))),
        }
    }
    match games.len() {
        0 => _ = commands.write_message(Say::new("There is no other game to continue.")),
        1 => commands.insert_resource(Launch::resuming(games.remove(0))),
        _ => return commands.insert_resource(SaveList { games, selected: 0 }),
    }
    *screen = Screen::Board;
}

fn listen(mut input: ResMut<Input>, mut list: ResMut<SaveList>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let length = list.games.len();
    match input.take().in_list(&mut list.selected, length) {
        Some(KeyCode::Enter) => commands.insert_resource(Launch::resuming(list.games[list.selected].clone())),
        Some(KeyCode::Esc) => {}
        _ => return,
    }
    *screen = Screen::Board;
}

fn draw(list: Res<SaveList>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let lines: Vec<_> = list.games.iter().map(|game| game.summary.clone()).collect();
    popup(&mut canvas, *theme, "Continue a game", &lines, list.selected.saturating_sub(2) as u16, Some(list.selected));
}
