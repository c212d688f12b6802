//! The kinds of game, one plugin each. A mode tells the coach how to think, and puts its own words
//! into the [`Status`], so that nothing else has to ask which mode it is.

pub(crate) mod daily;
pub(crate) mod filling;
pub(crate) mod journey;
pub(crate) mod scored;
mod status;
mod tour;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::game::GameSystems;
pub(crate) use status::{ModeSystems, NextGame, Status};
pub(crate) use tour::how_it_moves;

/// The modes that follow from the board itself.
pub(crate) fn plugin(app: &mut App) {
    use ModeSystems::*;
    let in_order = (Tour, Scored, Filling, Occasion).chain().in_set(All);
    app.configure_sets(Update, (in_order, All.after(GameSystems::Drawing).run_if(resource_exists::<Status>)))
        .add_plugins((tour::plugin, scored::plugin, filling::plugin));
}
