//! Starts a game's `App`, for either front end.

use std::{fmt, path::PathBuf};

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use super::actions::{Actions, FrontEnd};
use crate::{
    board::{Day, Geometry, Occasion, Position},
    coach::Warnings,
    engines::Monitor,
    game::Intent,
    journey::Stage,
    rules::{ClueSquares, Goal, PluginFn, Prune, Rulebook, Say, Variant, Veto, system_count},
    solver::{Answer, Solver},
    storage::{Autosave, Home, Record, SavedGame, Shelf, Shelved, check_size},
};

/// What the program that runs the games brings to each.
#[derive(Clone)]
pub(crate) struct Host {
    pub rulebook: Rulebook,
    pub home: Home,
    pub plugins: Vec<PluginFn>,
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("rulebook", &self.rulebook).finish_non_exhaustive()
    }
}

/// A game to play. As a resource, it is the game that takes over after this frame.
#[derive(Resource, Clone)]
pub(crate) struct Launch {
    game: SavedGame,
    /// The autosave that it continues.
    file: Option<PathBuf>,
    /// Made after the saved history.
    moves: Vec<Position>,
    /// Said in the first frame.
    pub remarks: Vec<String>,
}

impl Launch {
    pub fn new(variant: &Variant) -> Self {
        Self::loading(SavedGame::new(variant))
    }

    pub fn loading(game: SavedGame) -> Self {
        Self { game, file: None, moves: Vec::new(), remarks: Vec::new() }
    }

    pub fn resuming(shelved: Shelved) -> Self {
        Self { file: Some(shelved.file), ..Self::loading(shelved.game) }
    }

    /// That day's puzzle as the player left it: solved, begun, or new.
    pub fn daily(day: Day, home: &Home, rulebook: &Rulebook, monitor: Monitor) -> Result<Self, String> {
        let (record, shelf) = (Record::read(home), Shelf::of(home, rulebook));
        let solved = record.solved(day);
        let is_begun = |shelved: &Shelved| shelved.game.variant().day() == Some(day);
        if let (None, Some(shelved)) = (solved, shelf.games().flatten().find(is_begun)) {
            return Ok(Self::resuming(shelved));
        }
        if solved.is_none() && shelf.is_open_elsewhere(day) {
            return Err(format!("the daily of {day} is open in another game: go on there, or quit that first"));
        }
        let puzzle = day.puzzle().make(monitor).map_err(|error| error.to_string())?;
        let variant = Variant { occasion: Some(Occasion::Daily(day)), ..puzzle.variant() };
        let mut launch = Self::new(&variant);
        if let Some(entry) = solved
            && let Ok(Answer::Found(tour)) = Solver::new().tour(&variant)
        {
            launch.game.save.used = entry.effort().counts();
            // The game makes step 1 itself.
            launch.moves = tour.positions().skip(1).collect();
            launch.remarks.push(format!("You solved this on {}.", entry.date));
        }
        Ok(launch)
    }

    pub fn playing(self, moves: Vec<Position>) -> Self {
        Self { moves, ..self }
    }

    /// Builds the game with a front end's `plugin`. Its first frame replays the saved history.
    pub(super) fn start(&self, host: &Host, front_end: FrontEnd, plugin: fn(&mut App)) -> Result<App, String> {
        check_size(self.game.variant().setup.size)?;
        let mut has_hidden_rule = false;
        let plugins = |app: &mut App| {
            plugin(app);
            let before = rule_systems(app);
            for plugin in &host.plugins {
                plugin(app);
            }
            has_hidden_rule = rule_systems(app) > before;
        };
        let mut app = self.game.variant().build(plugins).map_err(|error| error.to_string())?;
        if has_hidden_rule {
            return Err("a plugin changes the rules, which the coach and saves would miss: make it a Rule".into());
        }
        let is_puzzle = app.world().resource::<ClueSquares>().is_puzzle();
        let front_end = if front_end == FrontEnd::Tour && is_puzzle { FrontEnd::Puzzle } else { front_end };
        let actions = Actions::new(front_end, app.world().resource());
        app.insert_resource(actions).insert_resource(host.rulebook.clone()).insert_resource(host.home.clone());
        if let Some(file) = &self.file {
            app.insert_resource(Autosave::resuming(file, &host.home));
        }
        if Stage::of(self.game.variant()).is_some_and(|stage| stage.warns) {
            app.insert_resource(Warnings);
        }
        app.insert_resource(self.game.effort());
        app.world_mut().write_message_batch(self.game.intents());
        app.world_mut().write_message(Intent::Moves(self.moves.clone()));
        app.world_mut().write_message_batch(self.remarks.iter().map(Say::new));
        Ok(app)
    }
}

fn rule_systems(app: &App) -> usize {
    let schedules = [Geometry.intern(), Veto.intern(), Prune.intern(), Goal.intern()];
    schedules.into_iter().map(|label| system_count(app.world(), label)).sum()
}
