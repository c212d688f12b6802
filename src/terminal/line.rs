//! Line mode: a prompt, a typed line, and the board printed again.

use std::io::{self, IsTerminal, Write};

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;

use super::{
    autosave::Autosave,
    command::{self, Command, FrontEndSystems, Say},
    description::describe,
    prose,
    screen::Next,
    typed_lines::{Typed, read_line},
};
use crate::{
    board::{Closure, Grid, Piece, Tour},
    game::{self, History, Moved, Outcome},
    notation::{legend, picture},
    rules::{Compiled, Path},
    solver::tour_of,
};

const HELP: &str = "\
Give a square as its row and column (2 1) or by its chess name (b6, with a1 at
the bottom left), or give the number that labels a move. You can also type:
  undo, redo   take a move back, or make it again
  restart      clear the board (undo brings it back)
  hint         name a move that still wins
  why          name the step at which the game was lost, if it was
  rewind       go back to just before that step
  solve        show a solution (undo takes it away)
  save FILE    save the game, for --load
  board        show the board again
  quit         end the game";

/// What the frame has to print, and the first failure to read or write.
#[derive(Resource, Default)]
struct Console {
    text: String,
    has_started: bool,
    failure: Option<io::Error>,
}

impl Console {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((game::plugin, command::plugin))
        .init_resource::<Console>()
        .add_systems(Update, listen.in_set(FrontEndSystems::Listen))
        .add_systems(Update, (compose.pipe(print)).in_set(FrontEndSystems::Show));
}

/// How line mode shows the board.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Narration {
    Picture,
    /// For screen readers.
    Sentences,
}

pub(crate) fn play(first: &Next, narration: Narration) -> io::Result<()> {
    let mut app = first.game.start(plugin).map_err(io::Error::other)?;
    app.insert_resource(narration);
    if let Some(path) = &first.autosave {
        app.insert_resource(Autosave::resuming(path));
    }
    while app.should_exit().is_none() {
        app.update();
    }
    app.world_mut().resource_mut::<Console>().failure.take().map_or(Ok(()), Err)
}

/// Waits for a line. The first frame has none: it shows the welcome.
fn listen(
    mut console: ResMut<Console>,
    grid: Res<Grid>,
    path: Res<Path>,
    mut commands: MessageWriter<Command>,
    mut say: MessageWriter<Say>,
) {
    if !console.has_started {
        return;
    }
    let typed = read_line(&mut io::stdin().lock()).unwrap_or_else(|error| {
        console.failure = Some(error);
        Typed::End
    });
    // Unless a terminal echoed the Enter key, the prompt's line is still open.
    if typed == Typed::End || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        console.line("");
    }
    let parsed = match typed {
        Typed::Line(line) => Command::parse(&line, grid.size(), &path),
        Typed::TooLong => Err("That line is too long to be a move.".into()),
        Typed::End => Ok(Some(Command::Quit)),
    };
    match parsed {
        Ok(command) => drop(commands.write_batch(command)),
        Err(complaint) => drop(say.write(Say::new(complaint))),
    }
}

/// The frame's lines, and the prompt that follows them unless the game has ended.
fn compose(
    world: &World,
    mut moved: MessageReader<Moved>,
    mut said: MessageReader<Say>,
    mut commands: MessageReader<Command>,
) -> (Vec<String>, Option<String>) {
    let commands: Vec<_> = commands.read().collect();
    let is_first = !world.resource::<Console>().has_started;
    let (outcome, piece) = (world.resource::<Outcome>(), *world.resource::<Piece>());
    let mut lines = Vec::new();
    if is_first {
        lines.push("Welcome to the knight's tour! Type help to see what you can do.".into());
    }
    if is_first || commands.contains(&&Command::Help) {
        lines.push(prose::how_it_moves(piece));
        lines.extend(prose::goal(world));
    }
    if commands.contains(&&Command::Help) {
        lines.push(HELP.into());
    }
    let shows_board = moved.read().count() > 0 || is_first || commands.contains(&&Command::Board);
    if shows_board {
        let is_asked = is_first || commands.contains(&&Command::Board);
        match (world.resource(), outcome) {
            (Narration::Sentences, _) => lines.extend(describe(world, is_asked)),
            (Narration::Picture, Outcome::Won(_)) if world.resource::<History>().was_replaced() => {
                lines.push(format!("\n{}", played_tour(world).to_string().trim_end()));
            }
            (Narration::Picture, _) => {
                lines.extend([format!("\n{}", picture(world).trim_end())].into_iter().chain(legend(world)))
            }
        }
        lines.extend(prose::next_clue(world));
    }
    lines.extend(prose::ending(world).filter(|_| shows_board));
    lines.extend(said.read().map(|say| say.text().into()));
    if commands.contains(&&Command::Quit) {
        lines.extend((!outcome.is_over()).then(|| prose::score(world)));
        return (lines, None);
    }
    let prompt = match outcome {
        Outcome::Won(_) if !world.resource::<History>().was_replaced() => None,
        Outcome::Placing => Some(format!("Place the {piece} (row column, or a chess name): ")),
        Outcome::Playing => {
            Some(format!("Move {} (row column, chess name or label): ", world.resource::<Path>().len()))
        }
        Outcome::Won(_) => Some("Type undo, restart or quit: ".into()),
        _ => Some("Type undo, why, rewind, solve, restart or quit: ".into()),
    };
    (lines, prompt)
}

fn played_tour(world: &World) -> Tour {
    let path = world.resource::<Path>().iter().map(|square| square.position).collect();
    tour_of(&world.resource::<Compiled>().0, path, world.resource::<Outcome>() == &Outcome::Won(Closure::Closed))
}

fn print(
    In((lines, prompt)): In<(Vec<String>, Option<String>)>,
    mut console: ResMut<Console>,
    mut exit: MessageWriter<AppExit>,
) {
    console.has_started = true;
    lines.iter().for_each(|line| console.line(line));
    let text = std::mem::take(&mut console.text) + prompt.as_deref().unwrap_or_default();
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        console.failure = Some(error);
    }
    if prompt.is_none() || console.failure.is_some() {
        exit.write(AppExit::Success);
    }
}
