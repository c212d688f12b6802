//! One game after another. Bevy cannot unload a plugin, so each game is an `App` of its own, and
//! this hands the screen on from one to the next.

use std::{mem, time::Duration};

use bevy_app::AppExit;
use ratatui::layout::Size;

use super::{
    clipboard::ToCopy,
    editor::{self, ToEdit},
    game::start_game,
    panel::LastFrameTime,
    playing::Trial,
    preferences::Preferences,
    prelude::*,
    prompt::Prompt,
    square_names::{Naming, SquareName},
    watch::{self, ToWatch},
};
use crate::{
    features::{
        editor::Document,
        host::{Audience, Host, Launch},
        jobs::JobWaker,
        puzzles::filling::Filling,
        record::ShareLine,
        saves,
        status::Status,
        storage::{Home, settings},
    },
    game::{History, IntentCursor, Piece, Position},
    notation::{Setup, printable},
    rules::Sight,
    solver::Solver,
    ui::requests::cannot_start,
};

/// The running app, and those that are suspended under it. It does not use the terminal, so a test
/// can drive it as the runner does.
pub(super) struct Games {
    pub app: App,
    /// The suspended apps: a game under the solver's watch or the editor, and the editor under a
    /// trial game.
    waiting: Vec<App>,
    /// The square that the mouse was last pressed on or dragged to.
    dragged: Option<Position>,
    square_name: SquareName,
    /// The text that was last copied. It is printed at exit, because the copy may not have worked.
    copied: Option<String>,
    host: Host,
}

impl Games {
    pub fn new(mut app: App, host: &Host, theme: Theme, waker: Option<JobWaker>) -> Self {
        app.insert_resource(theme)
            .insert_resource(host.home.clone())
            .insert_resource(settings::load::<Preferences>(&host.home));
        if let Some(waker) = waker {
            app.insert_resource(waker);
        }
        Self {
            app,
            waiting: Vec::new(),
            dragged: None,
            square_name: SquareName::default(),
            copied: None,
            host: host.clone(),
        }
    }

    pub fn canvas(&self) -> &Canvas {
        self.app.world().resource()
    }

    /// When the next frame is due even if nothing happens.
    pub fn alarm(&self) -> Option<Duration> {
        let world = self.app.world();
        let clock = world.resource::<Clock>();
        let has_intent = world
            .get_resource::<IntentCursor>()
            .is_some_and(|queue| queue.is_waiting(world.resource()));
        [has_intent.then_some(clock.now), clock.alarm, self.square_name.due]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn take_text_to_copy(&mut self) -> Option<&str> {
        let ToCopy(text) = self.app.world_mut().remove_resource()?;
        Some(self.copied.insert(text))
    }

    /// Runs one frame, and the first frame of any screen or game that it opens. Returns the exit if
    /// the program is to end.
    pub fn frame(&mut self, input: Input, size: Size, now: Duration) -> Option<AppExit> {
        for square in self.skipped_by(&input) {
            self.run_frame(Input::Drag(square), size, now);
        }
        let world = self.app.world();
        let is_on_board = world.contains_resource::<History>()
            && *world.resource::<State<Screen>>() == Screen::Board;
        let board = is_on_board.then(|| Naming {
            size: world.resource::<Setup>().size,
            is_puzzle: world.contains_resource::<Filling>(),
            is_typed: *world.resource::<Sight>() != Sight::Lit,
        });
        let mut inputs = self.square_name.feed(input, board, now);
        if inputs.is_empty() {
            inputs.push(Input::None);
        }
        inputs.into_iter().find_map(|input| self.run_frame(input, size, now))
    }

    /// The squares that a fast drag of the wazir has passed over since its last report.
    fn skipped_by(&mut self, input: &Input) -> Vec<Position> {
        let (&Input::Square(to) | &Input::Drag(to)) = input else { return Vec::new() };
        let is_line =
            matches!(input, Input::Drag(_)) && self.app.world().resource::<Piece>().is_steered();
        let Some(from) = self.dragged.replace(to).filter(|_| is_line) else { return Vec::new() };
        let [rows, cols] = [[from.row, to.row], [from.col, to.col]]
            .map(|[from, to]| i32::from(to) - i32::from(from));
        let length = rows.abs() + cols.abs();
        // The steps are along rows and columns, and stay close to the straight line from `from` to
        // `to`.
        let square = |step: i32| {
            let down = (2 * step * rows.abs() + length) / (2 * length);
            from.offset(down * rows.signum(), (step - down) * cols.signum())
        };
        (1..length).filter_map(square).collect()
    }

    fn run_frame(&mut self, input: Input, size: Size, now: Duration) -> Option<AppExit> {
        let world = self.app.world_mut();
        world.insert_resource(input);
        world.insert_resource(Clock { now, alarm: None });
        world.resource_mut::<Canvas>().buffer.resize(Rect::new(0, 0, size.width, size.height));
        self.app.update();
        let world = self.app.world_mut();
        let switched = if let Some(launch) = world.remove_resource::<Launch>() {
            self.start(&launch)
        } else if let Some(ToWatch(variant)) = world.remove_resource() {
            watch::start(Solver::new(), &variant).map(|watch| self.visit(watch))
        } else if let Some(document) = world.remove_resource::<ToEdit>() {
            editor::start(document.0, &self.host).map(|editor| self.visit(editor))
        } else if !matches!(world.resource(), NextState::<Screen>::Unchanged) {
            Ok(())
        } else if self.app.should_exit().is_some()
            && let Some(waiting) = self.waiting.pop()
        {
            let mut left = self.switch_to(waiting);
            editor::leave(left.world_mut(), self.app.world_mut());
            Ok(())
        } else {
            return self.app.should_exit();
        };
        if let Err(fault) = switched {
            self.app.world_mut().write_message(cannot_start(fault));
        }
        self.run_frame(Input::None, size, now)
    }

    /// Starts a game in place of the current one. A game started from the editor is an unrecorded
    /// trial, and the editor waits for it.
    fn start(&mut self, launch: &Launch) -> Result<(), String> {
        let is_editor = |app: &App| app.world().contains_resource::<Document>();
        let is_trial = self.waiting.iter().chain([&self.app]).any(is_editor);
        let audience = if is_trial { Audience::Nobody } else { Audience::Screen };
        let mut next = start_game(launch, &self.host, audience)?;
        if is_trial {
            next.insert_resource(Trial);
        }
        if is_editor(&self.app) {
            self.visit(next);
        } else {
            saves::leave(self.switch_to(next).world_mut());
        }
        Ok(())
    }

    /// Suspends the current app, and runs `next` until that ends.
    fn visit(&mut self, next: App) {
        let mut left = self.switch_to(next);
        left.world_mut().remove_resource::<LastFrameTime>();
        self.waiting.push(left);
    }

    /// Makes `next` the running app, and moves the resources that outlive a game into it. Returns
    /// the previous app.
    fn switch_to(&mut self, next: App) -> App {
        fn hand_on<R: Resource>(from: &mut World, to: &mut World) {
            if let Some(resource) = from.remove_resource::<R>() {
                to.insert_resource(resource);
            }
        }
        let mut last = mem::replace(&mut self.app, next);
        let from = last.world_mut();
        let to = self.app.world_mut();
        hand_on::<Theme>(from, to);
        hand_on::<Preferences>(from, to);
        hand_on::<Prompt>(from, to);
        hand_on::<JobWaker>(from, to);
        hand_on::<Home>(from, to);
        hand_on::<ShareLine>(from, to);
        last
    }

    /// Closes the drafts and the save, and returns the text to print once the terminal is restored.
    pub fn last_word(&mut self) -> String {
        let apps = self.waiting.iter_mut().chain([&mut self.app]);
        let drafts = apps.filter_map(|app| app.world_mut().get_resource_mut::<Document>()?.close());
        let mut words: String = drafts.map(|words| printable(&words) + "\n").collect();
        let world = self.waiting.first_mut().unwrap_or(&mut self.app).world_mut();
        let saved = saves::close(world);
        if world.get_resource::<History>().is_some_and(|history| !history.edits.is_empty()) {
            let status = world.resource::<Status>();
            let lines =
                [status.ending.as_ref().unwrap_or(&status.summary)].into_iter().chain(&saved);
            words.extend(lines.map(|line| printable(line) + "\n"));
        }
        let shared = world.get_resource().map(|ShareLine(line)| line);
        let copied = self.copied.as_ref().filter(|&copied| Some(copied) != shared);
        words.extend(copied.map(|copied| format!("Copied: {copied}\n")));
        words + &shared.map(|line| format!("{line}\n")).unwrap_or_default()
    }
}
