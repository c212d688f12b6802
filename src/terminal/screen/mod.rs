//! The full-screen game. Each screen is a plugin; [`session`] runs their `App`, and [`runner`] joins
//! that to a terminal.

mod board_view;
mod canvas;
mod clock;
mod faces;
mod help;
mod input;
mod menu;
mod notice;
mod page;
mod playing;
mod preferences;
mod prompt;
mod runner;
mod saves;
mod schedule;
mod session;
mod theme;
mod tty;
mod watch;

#[cfg(test)]
mod tests;

use std::io;

use bevy_app::{App, AppExit};

use super::{Host, Launch, requests};
use crate::{rules::Variant, solver::Solver};
use runner::Runner;
use session::Session;
pub(crate) use theme::Theme;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((requests::game_plugin, schedule::plugin, preferences::plugin, notice::plugin, faces::plugin));
    app.add_plugins((playing::plugin, prompt::plugin, help::plugin, menu::plugin, saves::plugin));
}

/// Plays `first`, and any games that follow it from the menus. Gives the exit, and a last word for
/// the restored terminal.
pub(crate) fn play(first: &Launch, host: &Host, theme: Theme) -> io::Result<(AppExit, String)> {
    let mut runner = Runner::open()?;
    let mut session = Session::playing(first, host, plugin, theme, Some(runner.waker())).map_err(io::Error::other)?;
    let exit = runner.run(&mut session)?;
    Ok((exit, session.last_word()))
}

/// Shows the walk until the user leaves, and gives the exit that they chose.
pub(crate) fn watch(solver: Solver, variant: &Variant, host: &Host, theme: Theme) -> io::Result<AppExit> {
    let mut runner = Runner::open()?;
    let session = Session::watching(solver, variant, host, plugin, theme, Some(runner.waker()));
    runner.run(&mut session.map_err(io::Error::other)?)
}
