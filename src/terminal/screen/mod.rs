//! The full-screen game.

mod board_view;
mod commission;
mod drawing;
mod faces;
mod input;
mod menu;
mod page;
mod runner;
mod theme;
mod tty;
mod view;
mod watch;

use std::{io, sync::Arc};

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;

use super::{
    Rulebook,
    advice::Adviser,
    autosave::Autosave,
    command::{self, FrontEndSystems, Say},
    prose,
};
use crate::{
    board::Position,
    game::{self, History, Outcome},
};
use runner::Runner;
pub(crate) use theme::Theme;
use tty::Wake;
pub(crate) use view::Next;
use view::{Offer, Toggles, View};
pub(crate) use watch::watch;

pub(super) fn plugin(app: &mut App) {
    let listen = (input::read_input, input::collect_puzzle).chain();
    let show = (view::follow_game, view::follow_coach, faces::count_exits, drawing::draw).chain();
    app.add_plugins((game::plugin, command::plugin, runner::plugin))
        .init_resource::<View>()
        .init_resource::<faces::Exits>()
        .add_systems(Update, (listen.in_set(FrontEndSystems::Listen), show.in_set(FrontEndSystems::Show)));
}

/// Plays `first`, and any games that follow it from the menus. Gives the exit, and a last word for
/// the restored terminal.
pub(crate) fn play(first: &Next, rulebook: &Rulebook, theme: Theme) -> io::Result<(AppExit, String)> {
    let mut runner = Runner::open()?;
    let waker = runner.waker.clone();
    let start = |next: &Next, toggles: Toggles| {
        let mut app = next.game.start(plugin)?;
        let waker = waker.clone();
        app.world_mut().resource_mut::<Adviser>().wake = Some(Arc::new(move || drop(waker.send(Wake::Refresh))));
        app.insert_resource(View {
            toggles,
            cursor: Some(Position::new(0, 0)),
            greeting: next.greeting.clone(),
            ..View::default()
        })
        .insert_resource(next.autosave.as_deref().map(Autosave::resuming).unwrap_or_default())
        .insert_resource(rulebook.clone())
        .insert_resource(theme);
        Ok::<_, String>(app)
    };
    let mut app = start(first, Toggles::default()).map_err(io::Error::other)?;
    offer_latest_game(app.world_mut(), rulebook);
    loop {
        let exit = runner.run(&mut app)?;
        let world = app.world_mut();
        let Some(next) = world.remove_resource::<Next>() else { return Ok((exit, last_word(world))) };
        match start(&next, world.resource::<View>().toggles) {
            Ok(mut next) => {
                let mut autosave = world.remove_resource::<Autosave>().unwrap_or_default();
                if world.resource::<Outcome>().is_over() {
                    autosave.discard();
                } else if autosave.is_saved() {
                    next.insert_resource(Offer("the game that you left".into()));
                }
                app = next;
            }
            Err(fault) => drop(world.write_message(Say::new(format!("That game cannot start: {fault}.")))),
        }
    }
}

fn offer_latest_game(world: &mut World, rulebook: &Rulebook) {
    if world.resource::<History>().edits.is_empty() {
        match menu::unfinished_games(rulebook).next() {
            Some(Ok((line, _))) => world.insert_resource(Offer(line)),
            Some(Err(error)) => drop(world.write_message(Say::refused_save(&error))),
            None => {}
        }
    }
}

fn last_word(world: &World) -> String {
    if world.resource::<History>().edits.is_empty() {
        return String::new();
    }
    let saved =
        if world.resource::<Autosave>().is_saved() { "The game is saved: --resume continues it.\n" } else { "" };
    format!("{}\n{saved}", prose::ending(world).unwrap_or_else(|| prose::score(world)))
}
