//! One game after another. Bevy cannot unload a plugin, so each game is an `App` of its own, and
//! this is the one owner of what outlives a game.

use std::{mem, time::Duration};

use bevy_app::{App, AppExit};
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use ratatui::layout::{Rect, Size};

use super::{
    canvas::Canvas,
    clock::Clock,
    input::Input,
    preferences::Preferences,
    prompt::Prompt,
    theme::Theme,
    watch::{self, ToWatch},
};
use crate::{
    game::IntentQueue,
    notation::printable,
    rules::{Say, Variant},
    solver::{JobWaker, Solver},
    storage::{Autosave, Home, Shelf, settings},
    terminal::{
        Host, Launch,
        actions::FrontEnd,
        prose::Prose,
        recording::{Recorder, ShareLine},
    },
};

/// It knows nothing of a terminal, so a test can drive it as the runner does.
pub(super) struct Session {
    pub app: App,
    /// The game that waits while the solver is watched.
    waiting: Option<App>,
    host: Host,
    screens: fn(&mut App),
}

impl Session {
    pub fn playing(
        first: &Launch,
        host: &Host,
        screens: fn(&mut App),
        theme: Theme,
        waker: Option<JobWaker>,
    ) -> Result<Self, String> {
        Shelf::tidy(&host.home);
        Ok(Self::new(start_game(first, host, screens)?, host, screens, theme, waker))
    }

    pub fn watching(
        solver: Solver,
        variant: &Variant,
        host: &Host,
        screens: fn(&mut App),
        theme: Theme,
        waker: Option<JobWaker>,
    ) -> Result<Self, String> {
        Ok(Self::new(watch::start(solver, variant)?, host, screens, theme, waker))
    }

    fn new(mut app: App, host: &Host, screens: fn(&mut App), theme: Theme, waker: Option<JobWaker>) -> Self {
        app.insert_resource(theme)
            .insert_resource(host.home.clone())
            .insert_resource(settings::load::<Preferences>(&host.home));
        if let Some(waker) = waker {
            app.insert_resource(waker);
        }
        Self { app, waiting: None, host: host.clone(), screens }
    }

    pub fn canvas(&self) -> &Canvas {
        self.app.world().resource()
    }

    /// When the next frame is due even if nothing happens.
    pub fn alarm(&self) -> Option<Duration> {
        let world = self.app.world();
        let clock = world.resource::<Clock>();
        let has_intent = world.get_resource::<IntentQueue>().is_some_and(|queue| queue.is_waiting(world.resource()));
        if has_intent { Some(clock.now) } else { clock.alarm }
    }

    /// Runs one frame, and the first of any game that it starts. Gives the exit if it was the last.
    pub fn frame(&mut self, input: Input, size: Size, now: Duration) -> Option<AppExit> {
        let world = self.app.world_mut();
        world.insert_resource(input);
        world.insert_resource(Clock { now, alarm: None });
        world.resource_mut::<Canvas>().buffer.resize(Rect::new(0, 0, size.width, size.height));
        self.app.update();
        let world = self.app.world_mut();
        let switched = if let Some(launch) = world.remove_resource::<Launch>() {
            start_game(&launch, &self.host, self.screens)
                .map(|next| self.switch_to(next).world_mut().resource_mut::<Autosave>().leave())
        } else if let Some(ToWatch(variant)) = world.remove_resource() {
            watch::start(Solver::new(), &variant).map(|next| self.waiting = Some(self.switch_to(next)))
        } else if let Some(game) = self.waiting.take_if(|_| self.app.should_exit().is_some()) {
            drop(self.switch_to(game));
            Ok(())
        } else {
            return self.app.should_exit();
        };
        if let Err(fault) = switched {
            self.app.world_mut().write_message(Say::new(format!("That game cannot start: {fault}.")));
        }
        self.frame(Input::None, size, now)
    }

    /// Hands on all that outlives a game, and gives the app that was left.
    fn switch_to(&mut self, next: App) -> App {
        fn hand_on<R: Resource>(from: &mut World, to: &mut World) {
            if let Some(resource) = from.remove_resource::<R>() {
                to.insert_resource(resource);
            }
        }
        let mut last = mem::replace(&mut self.app, next);
        let (from, to) = (last.world_mut(), self.app.world_mut());
        hand_on::<Theme>(from, to);
        hand_on::<Preferences>(from, to);
        hand_on::<Prompt>(from, to);
        hand_on::<JobWaker>(from, to);
        hand_on::<Home>(from, to);
        hand_on::<ShareLine>(from, to);
        last
    }

    /// What is left on the terminal after a game.
    pub fn last_word(&mut self) -> String {
        let last_word = |prose: Prose, autosave: Res<Autosave>| {
            if prose.history.edits.is_empty() {
                return String::new();
            }
            let saved = if autosave.is_saved() { "The game is saved: --resume continues it.\n" } else { "" };
            format!("{}\n{saved}", printable(&prose.ending().unwrap_or_else(|| prose.score())))
        };
        let share = self.app.world().get_resource().map(|ShareLine(line)| format!("{line}\n"));
        self.app.world_mut().run_system_once(last_word).unwrap_or_default() + &share.unwrap_or_default()
    }
}

fn start_game(launch: &Launch, host: &Host, screens: fn(&mut App)) -> Result<App, String> {
    let mut app = launch.start(host, FrontEnd::Tour, screens)?;
    app.init_resource::<Autosave>().init_resource::<Recorder>();
    Ok(app)
}
