//! One game after another. Bevy cannot unload a plugin, so each game is an `App` of its own, and
//! this is the one owner of what outlives a game.

use std::{mem, time::Duration};

use bevy_app::{App, AppExit};
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use ratatui::layout::{Rect, Size};

use super::{canvas::Canvas, clock::Clock, input::Input, preferences::Preferences, theme::Theme, watch};
use crate::{
    game::IntentQueue,
    notation::printable,
    rules::{Say, Variant},
    solver::{JobWaker, Solver},
    storage::{Autosave, Shelf},
    terminal::{Host, Launch, actions::FrontEnd, prose::Prose},
};

/// It knows nothing of a terminal, so a test can drive it as the runner does.
pub(super) struct Session {
    pub app: App,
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
        app.insert_resource(theme).init_resource::<Preferences>();
        if let Some(waker) = waker {
            app.insert_resource(waker);
        }
        Self { app, host: host.clone(), screens }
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
        let Some(launch) = self.app.world_mut().remove_resource::<Launch>() else { return self.app.should_exit() };
        match start_game(&launch, &self.host, self.screens) {
            Ok(next) => self.switch_to(next),
            Err(fault) => _ = self.app.world_mut().write_message(Say::new(format!("That game cannot start: {fault}."))),
        }
        self.frame(Input::None, size, now)
    }

    fn switch_to(&mut self, next: App) {
        fn hand_on<R: Resource>(from: &mut World, to: &mut World) {
            if let Some(resource) = from.remove_resource::<R>() {
                to.insert_resource(resource);
            }
        }
        let mut last = mem::replace(&mut self.app, next);
        let (from, to) = (last.world_mut(), self.app.world_mut());
        hand_on::<Theme>(from, to);
        hand_on::<Preferences>(from, to);
        hand_on::<JobWaker>(from, to);
        from.resource_mut::<Autosave>().leave();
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
        self.app.world_mut().run_system_once(last_word).unwrap_or_default()
    }
}

fn start_game(launch: &Launch, host: &Host, screens: fn(&mut App)) -> Result<App, String> {
    let mut app = launch.start(host, FrontEnd::FullScreen, screens)?;
    app.init_resource::<Autosave>();
    Ok(app)
}
