//! Line mode: a prompt, a typed line, and the board printed again.

mod board;
mod lists;

use std::{
    io::{self, BufReader, IsTerminal, Stdin, Write},
    mem,
    time::Instant,
};

use bevy_app::{App, AppExit, PostUpdate, Update};
use bevy_ecs::prelude::*;

use super::{
    actions::{Actions, FrontEnd},
    puzzle_text::entries_picture,
    requests::{self, Request, hand_over},
    signals,
    typing::Typing,
};
use crate::{
    engines::Monitor,
    features::{
        coach::{Outlook, Review, Unwinnable},
        drills::{Drill, NextLeg},
        host::{Audience, Host, Launch},
        inspector,
        levels::LevelOrDaily,
        notes::{Worksheet, entries_changed},
        record::Earned,
        saves::{self, Effort, Pause},
        status::{GameName, NextGame, Status},
    },
    game::{Ended, GameSystems, Intent, IntentCursor, Outcome, Path},
    notation::{Lines, plain, printable},
    rules::{Naming, Panel, Say, Sight, Vocabulary},
};

/// The longest line that is read: room for a whole pasted tour many times over.
const LONGEST_LINE: usize = 1 << 16;
/// How many pieces of `LONGEST_LINE` bytes are skipped in search of a line's end, before reading
/// fails.
const ENDLESS: usize = 1 << 12;

/// How line mode shows the board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Narration {
    Picture,
    /// For screen readers.
    Sentences,
}

/// Standard input and output.
#[derive(Resource)]
pub(super) struct Console {
    narration: Narration,
    input: Lines<BufReader<Stdin>>,
    /// What the frame has to print.
    text: String,
    /// Whether the frame is to show the whole board, even if nothing has changed.
    wants_board: bool,
    /// Whether the player asked to see the board, which shows it even in a blind game.
    is_looking: bool,
    is_prompting: bool,
    /// The failure to read or write that ends the game.
    failure: Option<io::Error>,
}

impl Console {
    /// Adds `lines` to the frame's text. Control characters are escaped, because the lines may
    /// quote a file or the player.
    fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.text += &printable(line.as_ref());
            self.text.push('\n');
        }
    }

    /// Reads a line, or returns `None` at the end of the input. An overlong line is cut short.
    fn read(&mut self) -> io::Result<Option<String>> {
        let Some(line) = self.input.next().transpose()? else { return Ok(None) };
        let mut is_whole = line.len() <= LONGEST_LINE || line.ends_with('\n');
        for _ in 0..ENDLESS {
            if is_whole {
                return Ok(Some(line));
            }
            is_whole = self.input.next().transpose()?.is_none_or(|part| part.ends_with('\n'));
        }
        Err(io::Error::other("the input has a line with no end"))
    }
}

/// Plays `first`, and any games that the player goes on to.
pub(crate) fn play(
    first: &Launch,
    host: &Host,
    narration: Narration,
    monitor: &Monitor,
) -> io::Result<()> {
    let audience =
        if io::stdin().is_terminal() { Audience::TypedLines } else { Audience::PipedLines };
    let mut input = Lines::new(BufReader::new(io::stdin()), LONGEST_LINE);
    let mut launch = first.clone();
    loop {
        let mut app = launch.start(host, audience, plugin).map_err(io::Error::other)?;
        let actions = Actions::of_game(FrontEnd::Lines, app.world());
        let console = Console {
            narration,
            input,
            text: String::new(),
            wants_board: true,
            is_looking: false,
            is_prompting: false,
            failure: None,
        };
        app.insert_resource(actions).insert_resource(console);
        let is_lit = *app.world().resource::<Sight>() == Sight::Lit;
        let mut vocabulary = app.world_mut().resource_mut::<Vocabulary>();
        vocabulary.has_labels = is_lit;
        if narration == Narration::Sentences || !is_lit {
            vocabulary.naming = Naming::Chess;
        }
        while app.should_exit().is_none()
            && !monitor.is_cancelled()
            && !app.world().contains_resource::<Launch>()
        {
            app.update();
        }
        let world = app.world_mut();
        let console: Console = world.remove_resource().expect("it was inserted above");
        let Some(next) = world.remove_resource() else {
            if let Some(words) = saves::close(world).filter(|_| audience == Audience::TypedLines) {
                _ = writeln!(io::stdout(), "{}", printable(&words));
            }
            return console.failure.map_or(Ok(()), Err);
        };
        saves::leave(world);
        launch = next;
        // The next game keeps this reader, because its buffer may hold lines that are not used yet.
        input = console.input;
    }
}

pub(super) fn plugin(app: &mut App) {
    let has_news = || entries_changed().or_eager(|console: Res<Console>| console.wants_board);
    let is_new = |drill: Option<Res<Drill>>| drill.is_none_or(|drill| drill.is_on_first_leg());
    let can_see =
        |sight: Res<Sight>, console: Res<Console>| *sight != Sight::Blind || console.is_looking;
    let show = (
        (welcome, lists::tell_rules).chain().run_if(run_once.and_then(is_new)),
        tell_leg.run_if(run_once.and_then(resource_exists::<Drill>)),
        board::path_lines.pipe(tell).run_if(has_news().and_then(not(is_noting))),
        board::tell_changed_marks,
        entries_picture.pipe(board::tell_notes).run_if(has_news().and_then(can_see)),
        tell_panel.run_if(has_news().or_eager(resource_changed::<Panel>)),
        tell_ending.run_if(has_news().or_eager(resource_added::<Earned>).and_then(not(is_noting))),
        tell_no_tour.run_if(resource_added::<Unwinnable>),
        repeat_what_was_said,
        lists::list_outlooks.run_if(any_match_filter::<Added<Outlook>>),
        tell_review.run_if(resource_exists_and_changed::<Review>),
        tell_earned.run_if(resource_exists_and_changed::<Earned>),
        tell_next_level.run_if(on_message::<Ended>),
        start_next_leg,
        prompt.run_if(not(resource_exists::<Launch>)),
        print,
    );
    // Output runs in `PostUpdate`, so that whatever a rule says in `Update` is printed before the
    // game waits for a line.
    app.add_plugins((requests::plugin, inspector::plugin))
        .add_observer(start_game)
        .add_observer(lists::answer)
        .add_systems(Update, listen.in_set(GameSystems::Input))
        .add_systems(PostUpdate, show.chain().in_set(GameSystems::Drawing));
}

fn start_game(next: On<NextGame>, host: Res<Host>, mut commands: Commands) {
    hand_over(Launch::of(next.clone(), &host, Monitor::default()), &mut commands);
}

fn start_next_leg(next: If<Res<NextLeg>>, host: Res<Host>, mut commands: Commands) {
    hand_over(Launch::leg(next.drill.clone(), &host), &mut commands);
}

fn tell_leg(status: Res<Status>, mut console: ResMut<Console>) {
    console.lines(&status.advice);
}

/// Reads and submits a line, if the last frame printed a prompt.
fn listen(
    mut console: ResMut<Console>,
    mut effort: ResMut<Effort>,
    mut pause: ResMut<Pause>,
    mut typing: Typing,
) {
    if !mem::take(&mut console.is_prompting) {
        return;
    }
    let asked = Instant::now();
    signals::take_continuation();
    let line = console.read().unwrap_or_else(|error| {
        console.failure = Some(error);
        None
    });
    // The wait counts as playing time, unless the game was paused or the process suspended.
    if !signals::take_continuation() && !pause.0 {
        effort.time += asked.elapsed();
    }
    pause.set_if_neq(Pause(false));
    // Ends the prompt's line, unless a terminal did so by echoing the Enter key.
    if line.is_none() || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        console.lines([""]);
    }
    match line {
        Some(line) if line.len() > LONGEST_LINE => {
            typing.say("That line is too long to be a move.")
        }
        Some(line) => typing.submit(&plain(&line)),
        None => typing.commands.trigger(Request::Quit),
    }
}

fn welcome(
    status: Res<Status>,
    level_or_daily: Option<Res<LevelOrDaily>>,
    name: Option<Res<GameName>>,
    drill: Option<Res<Drill>>,
    mut console: ResMut<Console>,
) {
    let name = name.as_ref().map_or("the knight's tour", |name| &name.0);
    console.lines([format!("Welcome to {name}! Type help to see what you can do.")]);
    console.lines(level_or_daily.map(|_| &status.title));
    console.lines(status.advice.as_ref().filter(|_| drill.is_none()));
}

/// Prints lines piped from a system that takes `&World`, and so cannot write to the console.
fn tell(In(lines): In<Vec<String>>, mut console: ResMut<Console>) {
    console.lines(lines);
}

/// Whether an unfinished puzzle has notes. If so, its entries are shown instead of the path.
fn is_noting(worksheet: Res<Worksheet>, outcome: Res<Outcome>) -> bool {
    worksheet.has_notes()
        && !matches!(*outcome, Outcome::Won(_) | Outcome::MissedGoal(_) | Outcome::Verdict { .. })
}

fn tell_panel(panel: Res<Panel>, status: Res<Status>, mut console: ResMut<Console>) {
    console.lines(panel.lines().chain(status.scoreboard.clone()));
}

fn tell_ending(status: Res<Status>, mut console: ResMut<Console>) {
    console.lines(&status.ending);
}

fn tell_review(review: Res<Review>, mut console: ResMut<Console>) {
    console.lines([&review.words]);
}

fn tell_earned(earned: Res<Earned>, mut console: ResMut<Console>) {
    console.lines(&earned.0);
}

fn tell_next_level(status: Res<Status>, mut console: ResMut<Console>) {
    if let Some(next) = status.next_level() {
        console.lines([format!("Next is --journey {}: {}.", next.number, next.title)]);
    }
}

fn tell_no_tour(
    unwinnable: Res<Unwinnable>,
    vocabulary: Res<Vocabulary>,
    mut console: ResMut<Console>,
) {
    let reason = unwinnable.0.words(&|square| vocabulary.square(square));
    console.lines([format!(
        "No tour exists: {reason}. With --rule longest-path, the goal is the longest path."
    )]);
}

fn repeat_what_was_said(mut said: MessageReader<Say>, mut console: ResMut<Console>) {
    console.lines(said.read().map(Say::text));
}

/// Asks for the next line, unless the game has ended or a rule has a move of its own to make.
fn prompt(
    status: Res<Status>,
    outcome: Res<Outcome>,
    path: Res<Path>,
    vocabulary: Res<Vocabulary>,
    mut is_explained: Local<bool>,
    worksheet: Res<Worksheet>,
    queue: Res<IntentCursor>,
    intents: Res<Messages<Intent>>,
    mut exits: ResMut<Messages<AppExit>>,
    mut console: ResMut<Console>,
) {
    if !exits.is_empty() {
        if !outcome.is_over() {
            console.lines([&status.summary]);
        }
        return;
    }
    let prompt = match *outcome {
        _ if queue.is_waiting(&intents) => return,
        _ if status.next_level().is_some() => "Type next, map or quit: ".into(),
        _ if status.is_own_win => {
            exits.write(AppExit::Success);
            return;
        }
        _ if outcome.is_win() => "Type undo, restart or quit: ".into(),
        _ if worksheet.has_notes() => "Entry: ".into(),
        Outcome::Placing => {
            format!("Place the {} (row column, or a chess name): ", vocabulary.piece)
        }
        Outcome::Playing if !vocabulary.has_labels => format!("Move {}: ", path.len()),
        Outcome::Playing if !mem::replace(&mut *is_explained, true) => {
            let how = match console.narration {
                Narration::Picture => {
                    "The numbers label the legal moves. Type a label, or a square."
                }
                Narration::Sentences => "Type a move's number, or its square.",
            };
            console.lines([how, "The start is step 1, so move 1 makes step 2."]);
            format!("Move {}: ", path.len())
        }
        Outcome::Playing if console.narration == Narration::Sentences => {
            format!("Move {}: ", path.len())
        }
        Outcome::Playing => format!("Move {} (row column, chess name or label): ", path.len()),
        _ => "Type undo, why, rewind, solve, restart or quit: ".into(),
    };
    console.text += &printable(&prompt);
    console.is_prompting = true;
}

fn print(mut console: ResMut<Console>, mut exit: MessageWriter<AppExit>) {
    (console.wants_board, console.is_looking) = (false, false);
    let text = mem::take(&mut console.text);
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        console.failure = Some(error);
    }
    if console.failure.is_some() {
        exit.write(AppExit::Success);
    }
}
