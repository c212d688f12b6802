//! The full-screen game. Each screen is a plugin; [`session`] runs their `App`, and [`runner`] joins
//! that to a terminal.

mod animation;
mod board;
mod canvas;
mod clock;
mod ending;
mod faces;
mod filling;
mod help;
mod input;
mod map;
mod menu;
mod no_tour;
mod notice;
mod page;
mod palette;
mod panel;
mod pasting;
mod playing;
mod pointer;
mod popup;
mod preferences;
mod prompt;
mod record;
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

use super::{Host, Launch, effort, puzzle_text, recording, requests};
use crate::{puzzle::grading, rules::Variant, solver::Solver};
use runner::Runner;
use session::Session;
pub(crate) use theme::Theme;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((requests::game_plugin, effort::plugin, schedule::plugin, preferences::plugin, clock::plugin));
    app.add_plugins((notice::plugin, pointer::plugin, animation::plugin, faces::plugin, board::plugin, panel::plugin));
    app.add_plugins((
        playing::plugin,
        prompt::plugin,
        ending::plugin,
        filling::plugin,
        puzzle_text::plugin,
        grading::plugin,
    ));
    app.add_plugins((help::plugin, menu::plugin, saves::plugin, no_tour::plugin));
    app.add_plugins((recording::plugin, map::plugin, record::plugin));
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
