//! The player's choices that last from game to game.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    coach::Overlays,
    puzzle::Level,
    terminal::requests::{FrontEndSystems, Request, Toggle},
};

#[derive(Resource, Clone, Copy, Default)]
pub(super) struct Preferences {
    pub chess_names: bool,
    pub step_numbers: bool,
    pub overlays: Overlays,
    pub kind: Kind,
}

/// What the menu starts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Tour,
    Puzzle(Level),
    Daily,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (toggle, apply.run_if(resource_changed::<Preferences>)).chain();
    app.add_systems(Update, systems.in_set(FrontEndSystems::PassOn));
}

fn toggle(mut requests: MessageReader<Request>, mut preferences: ResMut<Preferences>) {
    for request in requests.read() {
        match request {
            Request::Toggle(Toggle::ChessNames) => preferences.chess_names ^= true,
            Request::Toggle(Toggle::StepNumbers) => preferences.step_numbers ^= true,
            Request::Toggle(Toggle::Outlooks) => preferences.overlays.outlooks ^= true,
            Request::Toggle(Toggle::Exits) => preferences.overlays.exits ^= true,
            _ => {}
        }
    }
}

fn apply(preferences: Res<Preferences>, mut overlays: ResMut<Overlays>) {
    overlays.set_if_neq(preferences.overlays);
}
