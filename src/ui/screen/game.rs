//! Puts the screens of a game together.

use bevy_app::App;

use super::{
    blindfold, board, clipboard, drilling, editor, export, faces, filling, help, inspector,
    landings, map, menu, moving, panel, pause, playing, popups, preferences, prompt, saves,
    schedule, title,
};
use crate::{
    features::{
        host::{Audience, Host, Launch},
        puzzles::filling::Filling,
    },
    ui::{
        actions::{Actions, FrontEnd},
        requests,
    },
};

pub(in crate::ui) fn plugin(app: &mut App) {
    let frame = (requests::plugin, schedule::plugin, preferences::plugin);
    let game = (
        playing::plugin,
        landings::plugin,
        faces::plugin,
        board::plugin,
        panel::plugin,
        pause::plugin,
        blindfold::plugin,
        drilling::plugin,
    );
    let screens = (
        prompt::plugin,
        help::plugin,
        menu::plugin,
        saves::plugin,
        map::plugin,
        inspector::plugin,
        popups::plugin,
        title::plugin,
    );
    app.add_plugins((frame, game, screens))
        .add_observer(export::export)
        .add_observer(clipboard::copy)
        .add_observer(prompt::take_text)
        .add_observer(editor::open_copy);
}

/// Adds the keys, faces and panel lines of the game's mode, which is known only once the board is
/// built.
pub(in crate::ui) fn add_controls(app: &mut App) {
    let front_end = if app.world().contains_resource::<Filling>() {
        filling::plugin(app);
        FrontEnd::Puzzle
    } else {
        moving::plugin(app);
        FrontEnd::Tour
    };
    app.insert_resource(Actions::of_game(front_end, app.world()));
}

pub(super) fn start_game(launch: &Launch, host: &Host, audience: Audience) -> Result<App, String> {
    let mut app = launch.start(host, audience, plugin)?;
    add_controls(&mut app);
    Ok(app)
}
