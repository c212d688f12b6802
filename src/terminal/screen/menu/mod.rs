//! The new-game menu.

mod choices;
mod drawing;
mod starting;
mod state;

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{input::Input, preferences::Preferences, schedule::ScreenSystems};
use crate::{
    rules::{Rulebook, Variant},
    storage::{Home, Record},
    terminal::requests::{Request, Screen, requested},
};
use choices::Kind;
pub(super) use choices::{Choices, Wanted};
use state::Menu;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(starting::plugin)
        .add_systems(Update, open.run_if(requested(Request::Open(Screen::Menu))).in_set(ScreenSystems::Open))
        .add_systems(Update, listen.run_if(resource_equals(Screen::Menu)).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, drawing::draw.run_if(resource_equals(Screen::Menu)).in_set(ScreenSystems::DrawPopup));
}

fn open(preferences: Res<Preferences>, home: Res<Home>, rulebook: Res<Rulebook>, mut commands: Commands) {
    let mut choices = preferences.menu.clone();
    choices.days_ago = 0;
    if !Kind::all(&rulebook).contains(&choices.kind) {
        choices.kind = Kind::Tour;
    }
    commands.insert_resource(Menu { choices, selected: 0, record: Record::read(&home) });
}

fn listen(
    mut input: ResMut<Input>,
    mut screen: ResMut<Screen>,
    menu: ResMut<Menu>,
    mut preferences: ResMut<Preferences>,
    rulebook: Res<Rulebook>,
    current: Res<Variant>,
    mut commands: Commands,
) {
    let Menu { choices, selected, .. } = menu.into_inner();
    match input.take().in_list(selected, choices.rows().len()) {
        Some(KeyCode::Esc) => *screen = Screen::Board,
        Some(key @ (KeyCode::Left | KeyCode::Right)) => {
            choices.turn(choices.rows()[*selected], key == KeyCode::Right, &rulebook)
        }
        Some(KeyCode::Char(digit @ '1'..='9')) => {
            let tab = Kind::all(&rulebook).get(usize::from(digit as u8 - b'1'));
            (choices.kind, *selected) = (tab.copied().unwrap_or(choices.kind), 0);
        }
        Some(KeyCode::Enter) => {
            match choices.kind {
                Kind::Tour => commands.write_message(Wanted::Tour(choices.variant(&rulebook, &current))),
                Kind::Watch => commands.write_message(Wanted::Watch(choices.variant(&rulebook, &current))),
                Kind::Puzzle => commands.write_message(Wanted::Puzzle(choices.puzzle())),
                Kind::Daily => commands.write_message(Wanted::Daily(choices.day())),
                Kind::Id => commands.write_message(Request::Open(Screen::Prompt)),
                Kind::Journey => commands.write_message(Request::Open(Screen::Journey)),
                Kind::Record => commands.write_message(Request::Open(Screen::Record)),
                Kind::Saved => commands.write_message(Request::Open(Screen::Saves)),
            };
            preferences.menu = choices.clone();
        }
        _ => {}
    }
}
