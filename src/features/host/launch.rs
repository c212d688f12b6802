//! Starts a game's `App`, for either front end.

use std::{io, mem, path::PathBuf};

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use super::{
    Host,
    plugins::game_plugin,
    unfinished::{Unfinished, UnfinishedGame},
};
use crate::{
    engines::{Control, Dice, Monitor, mix},
    features::{
        coach, course,
        drills::{self, Drill},
        levels::{Journey, JourneyLevel, LevelOrDaily, Mastered},
        puzzles::{Difficulty, PuzzleSpec},
        record::{self, MOST_STARS, Record},
        saves::{self, Checkpoint, Effort, GameNumber, Pause, SavedGame, StoringSystems},
        scores,
        status::{Describing, NextGame, Status},
        storage::Autosave,
    },
    game::{
        GameSystems, Geometry, Intent, Opening, Position, SetupError, play, read_intents,
        system_count,
    },
    notation::{Daily, Setup, counted},
    rules::{Rule, Say, Sight, Variant, rule_schedules},
    solver::{Answer, Solver},
};

/// Where a game's input comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    Screen,
    TypedLines,
    PipedLines,
    /// The game is only drawn or tried, and leaves no trace.
    Nobody,
}

/// A game to play. As a resource, it is the game that takes over after this frame.
#[derive(Resource, Clone)]
pub(crate) struct Launch {
    game: SavedGame,
    /// The autosave that it continues.
    file: Option<PathBuf>,
    /// Moves to make after the saved history is replayed.
    moves: Vec<Position>,
    /// Remarks to say in the first frame.
    remarks: Vec<String>,
    /// The drill run, if this game is one of its legs.
    drill: Option<Drill>,
}

impl Launch {
    pub fn new(variant: &Variant) -> Self {
        Self::unchecked(SavedGame::new(variant, None))
    }

    /// Launches `game` without checking that it is the level or the daily that its save names.
    pub fn unchecked(game: SavedGame) -> Self {
        Self { game, file: None, moves: Vec::new(), remarks: Vec::new(), drill: None }
    }

    /// The current leg of `drill`. Its moves are unlit, unless the player has asked for a sight.
    pub fn leg(drill: Drill, host: &Host) -> Result<Self, String> {
        let launch = Self::new(&drill.variant()?).seen(host.sight.unwrap_or(Sight::Unlit));
        Ok(Self { drill: Some(drill), ..launch })
    }

    pub fn seen(mut self, sight: Sight) -> Self {
        self.game.save.sight = Some(sight);
        self
    }

    pub fn level(level: &JourneyLevel) -> Self {
        Self::unchecked(SavedGame::of_level(
            level,
            &course::deal(level, &mut Dice::new(rand::random())),
        ))
    }

    /// Prepares the game that `next` asks for. `monitor` can cancel the making of a puzzle.
    pub fn of(next: NextGame, host: &Host, monitor: Monitor) -> Result<Self, String> {
        match next {
            NextGame::Tour(variant)
                if variant.kind_of_puzzle().is_some_and(Rule::places_itself) =>
            {
                let Setup { size, piece, .. } = variant.setup;
                if variant.setup != (Setup { piece, ..Setup::new(size) }) {
                    let name = variant.kind_of_puzzle().map_or("", Rule::name);
                    return Err(format!(
                        "the board has no marks of the rule {name}, which makes its own puzzles only on a plain board"
                    ));
                }
                let spec =
                    PuzzleSpec { size, piece, level: Difficulty::Easy, seed: rand::random() };
                Self::of(NextGame::Puzzle(spec, variant.rules), host, monitor)
            }
            NextGame::Tour(variant) => {
                Ok(Self::new(&Solver::scatter_rules(&variant, rand::random())?))
            }
            NextGame::Level(level) => Ok(Self::level(&level)),
            NextGame::Puzzle(spec, rules) => {
                Ok(Self::new(&spec.make_under(&rules, monitor).map_err(|error| error.to_string())?))
            }
            NextGame::Daily(daily) => Self::daily(daily, host),
            NextGame::Drill(kind, seed) => {
                host.rulebook.admit("the drills are made", &Variant::default())?;
                Self::leg(
                    Drill::new(kind, seed.unwrap_or_else(|| rand::random_range(0..1_000_000)))?,
                    host,
                )
            }
        }
    }

    /// Launches a saved game. It counts as the level or the daily that it names only if its board
    /// and rules match.
    pub fn loading(mut game: SavedGame, host: &Host) -> Self {
        let level = host.level_of(&game);
        // Takes the target from the level, because older saves lack it and the pack's author may
        // have changed it.
        if let Some(level) = &level {
            game.take_target_of(&level.variant);
        }
        let is_as_named = match &game.save.level_or_daily {
            None => true,
            Some(LevelOrDaily::Daily(daily)) => daily.could_be(game.variant()),
            Some(_) => level.is_some(),
        };
        let mut launch = Self::unchecked(game);
        if !is_as_named {
            // Forgets a daily's name but keeps a level's, since the level's pack may come back.
            launch
                .game
                .save
                .level_or_daily
                .take_if(|named| matches!(named, LevelOrDaily::Daily(_)));
            launch
                .remarks
                .push("This is not the level or the daily that its save names, so it is an ordinary game.".into());
        }
        launch
    }

    pub fn resuming(unfinished: UnfinishedGame, host: &Host) -> Self {
        Self { file: Some(unfinished.file), ..Self::loading(unfinished.game, host) }
    }

    /// Resumes the latest saved game that opens. Newer saves that do not open are reported and
    /// kept.
    pub fn latest(host: &Host) -> Result<Self, String> {
        host.tidy();
        let unfinished = Unfinished::of(host);
        let (latest, passed_over) = unfinished.latest();
        let Some(mut launch) = latest.map(|game| Self::resuming(game, host)) else {
            let mut causes: Vec<String> = passed_over.iter().map(io::Error::to_string).collect();
            if let count @ 1.. = unfinished.open_elsewhere.len() {
                let verb = if count == 1 { "is" } else { "are" };
                causes.push(format!("{} {verb} open in another game", counted(count, "save")));
            }
            let causes =
                if causes.is_empty() { String::new() } else { format!(": {}", causes.join("; ")) };
            return Err(format!("there is no unfinished game to resume{causes}"));
        };
        launch.remarks.extend(
            passed_over
                .iter()
                .map(|error| format!("A newer save was passed over and kept: {error}.")),
        );
        Ok(launch)
    }

    /// Launches `daily` as the player left it: solved, begun, or new.
    fn daily(daily: Daily, host: &Host) -> Result<Self, String> {
        host.admit_dailies()?;
        let level_or_daily = LevelOrDaily::Daily(daily);
        let variant = daily.variant();
        let mut launch = Self::unchecked(SavedGame::new(&variant, Some(level_or_daily.clone())));
        let unfinished = Unfinished::of(host);
        if let Some(entry) = Record::read(&host.home).solved(daily)
            && let Ok(Answer::Found(tour)) = Solver::new().tour(&variant)
        {
            launch.game.save.used = entry.effort().counts();
            // The game makes step 1 itself.
            launch.moves = tour.positions().skip(1).collect();
            launch.remarks.push(format!("You solved this on {}.", entry.date));
        } else if let Some((game, file)) = unfinished
            .latest_for(&level_or_daily)
            .filter(|(game, _)| daily.could_be(game.variant()))
        {
            launch = Self { file: Some(file), ..Self::unchecked(game) };
        } else if unfinished.is_open_elsewhere(&level_or_daily) {
            return Err(format!(
                "the {} of {} is open in another game: go on there, or quit that first",
                daily.noun(),
                daily.day()
            ));
        }
        Ok(launch)
    }

    pub fn playing(self, moves: Vec<Position>) -> Self {
        Self { moves, ..self }
    }

    /// Builds the game, its coach and its modes, with `plugin`. Its first frame replays the saved
    /// history.
    pub fn build(&self, host: &Host, plugin: impl FnOnce(&mut App)) -> Result<App, SetupError> {
        let save = &self.game.save;
        self.game.variant().check_board_is_fixed(&Control::default())?;
        let mut app = self.game.variant().build_with(|app| {
            host.add_modes(app.add_plugins(game_plugin), &self.game);
            if let Some(number) = save.game {
                app.insert_resource(GameNumber(number));
            }
            plugin(app);
        })?;
        let replay = replay.run_if(resource_exists::<Replay>).after(Opening).before(read_intents);
        app.add_systems(Update, replay.in_set(GameSystems::Movement));
        app.insert_resource(Pause(save.is_paused)).insert_resource(Replay {
            intents: self.game.intents(),
            effort: self
                .drill
                .as_ref()
                .map_or(Effort::from_counts(save.used), |drill| drill.effort),
            checkpoint: Checkpoint(save.checkpoint.filter(|&edits| edits <= save.changes.len())),
        });
        if !self.moves.is_empty() {
            app.world_mut().write_message(Intent::Moves(self.moves.clone()));
        }
        app.world_mut().write_message_batch(self.remarks.iter().map(Say::new));
        Ok(app)
    }

    /// Builds the game with `front_end` and the program's plugins, and with saving and the record
    /// where `audience` calls for them.
    pub fn start(
        &self,
        host: &Host,
        audience: Audience,
        front_end: fn(&mut App),
    ) -> Result<App, String> {
        self.game.variant().check_for_play()?;
        let mut has_hidden_rule = false;
        let app = self.build(host, |app| {
            self.add_storing(app, host, audience);
            front_end(app);
            let before = rule_systems(app);
            for plugin in &host.plugins {
                plugin(app);
            }
            has_hidden_rule = rule_systems(app) > before;
        });
        if has_hidden_rule {
            return Err(
                "a plugin changes the rules, which the coach and saves would miss: make it a Rule"
                    .into(),
            );
        }
        Ok(app?)
    }

    fn add_storing(&self, app: &mut App, host: &Host, audience: Audience) {
        let level_or_daily = app.world().get_resource::<LevelOrDaily>().cloned();
        app.insert_resource(host.clone())
            .insert_resource(host.home.clone())
            .init_resource::<Status>()
            .add_plugins((
                coach::prospects::plugin,
                coach::review::plugin,
                scores::measuring_plugin,
            ))
            .configure_sets(
                Update,
                (Describing, StoringSystems::Save, StoringSystems::Record, GameSystems::Drawing)
                    .chain(),
            );
        if let Some(drill) = &self.drill {
            // A leg is neither saved nor recorded by itself.
            app.insert_resource(drill.clone()).add_plugins(drills::plugin);
            return;
        } else if audience == Audience::Nobody {
            return;
        }
        if let Some(Journey(level)) = app.world().get_resource() {
            let record = Record::read(&host.home);
            let mastered = level.later().filter(|later| record.stars(later) == MOST_STARS);
            let mastered = Mastered(mastered.map(|later| later.index).collect());
            app.insert_resource(mastered);
        }
        if audience != Audience::PipedLines
            || self.file.is_some()
            || matches!(level_or_daily, Some(LevelOrDaily::Daily(_)))
        {
            app.add_plugins(saves::plugin);
        }
        if let Some(file) = &self.file {
            app.insert_resource(Autosave::resuming(file, &host.home));
        }
        // Piped games stay out of the player's record, unless they are a level or a daily.
        if audience != Audience::PipedLines || level_or_daily.is_some() {
            app.add_plugins(record::plugin).insert_resource(self.number());
        }
    }

    fn number(&self) -> GameNumber {
        let number = match self.game.save.game {
            Some(number) => return GameNumber(number),
            None if self.game.save.changes.is_empty() => rand::random(),
            // A save that has no number gets the same one whenever it is loaded.
            None => self.game.to_string().bytes().fold(0, |hash, byte| mix(hash, byte.into())),
        };
        // Keeps 53 bits, so that any reader of JSON holds the number exactly.
        GameNumber(number >> 11)
    }
}

fn rule_systems(app: &App) -> usize {
    rule_schedules()
        .into_iter()
        .chain([Geometry.intern()])
        .map(|label| system_count(app.world(), label))
        .sum()
}

/// A saved game's past, which the first frame plays again.
#[derive(Resource)]
struct Replay {
    intents: Vec<Intent>,
    effort: Effort,
    checkpoint: Checkpoint,
}

/// Replays a saved game, without counting undos or repeating what the rules said.
fn replay(world: &mut World) {
    let Some(Replay { intents, effort, checkpoint }) = world.remove_resource() else { return };
    let said = mem::take(&mut *world.resource_mut::<Messages<Say>>());
    for intent in intents {
        play(world, intent);
    }
    world.insert_resource(said);
    world.insert_resource(effort);
    world.insert_resource(checkpoint);
}
