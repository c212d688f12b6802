//! What a player can ask for in either front end, and the observers that pass it on.

use std::path::PathBuf;

use bevy_app::{App, AppExit};
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_state::state::States;

use super::puzzle_text;
use crate::{
    engines::Tour,
    features::{
        coach::{Helped, Question},
        host::{Host, Launch},
        levels::{COURSE, Journey, JourneyLevel, Pack},
        record::Record,
        saves::{Pause, SavedGame, return_to_checkpoint, set_checkpoint, undo_or_redo_stride},
        status::{NextGame, Status},
    },
    game::{Closure, Intent, Outcome, Path, Position},
    notation::{Daily, Day},
    rules::{BoardGraph, Say, Sight},
};

/// What a key, a button or a typed word asks for. Each observer acts on those that concern it.
#[derive(Event, Clone, Debug, PartialEq)]
pub(super) enum Request {
    Play(Intent),
    Ask(Question),
    Save(PathBuf),
    /// Write the path as a picture.
    Export,
    /// Give the game so far as a Rust test.
    WriteTest,
    Inspect(Position),
    ShowBoard,
    ShowId,
    /// Put the ID, or the line to share, on the clipboard.
    Copy,
    Look(Position),
    ListGaps,
    ListExits,
    Use(Tool),
    Open(Screen),
    SetCheckpoint,
    ReturnToCheckpoint,
    Pause,
    WatchSolver,
    /// Open a copy of the game in the editor.
    EditCopy,
    Edit(EditAction),
    NextLevel,
    NextLesson,
    Level(usize),
    Daily,
    QuickDaily,
    Toggle(Toggle),
    Watch(Pacing),
    Quit,
}

/// The screen that receives input. All but `Board` are drawn over the board. Each value is also the
/// set of the systems that run while that screen is open.
#[derive(States, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    #[default]
    Board,
    Prompt,
    Help,
    Menu,
    Making,
    Saves,
    NoTour,
    Journey,
    Record,
    Inspector,
    Title,
}

/// A preference to switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Toggle {
    ChessNames,
    StepNumbers,
    Outlooks,
    Exits,
    Trouble,
    Trail,
    Theme,
    Animation,
    Clock,
}

/// A tool for filling in a puzzle on the full screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Link,
    Ban,
    Erase,
    Reverse,
}

/// A control for the speed at which the solver is watched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pacing {
    Pause,
    Step,
    Faster,
    Slower,
}

/// What the editor does for a key or a button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditAction {
    Undo,
    Redo,
    /// Add this many rows and columns. Negative numbers remove them.
    Resize(i16, i16),
    NextPiece,
    /// Open the prompt with this word in it, for the author to complete.
    Type(&'static str),
    MakeUnique,
    ShowSolution,
    Play,
    Save,
    Clear,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_on)
        .add_observer(choose_game)
        .add_observer(charge_for_look)
        .add_observer(puzzle_text::answer);
}

fn pass_on(request: On<Request>, world: &World, mut commands: Commands) {
    match &*request {
        Request::Play(intent @ (Intent::Undo | Intent::Redo)) => {
            commands.run_system_cached_with(undo_or_redo_stride, intent.clone())
        }
        Request::Play(intent) => _ = commands.write_message(intent.clone()),
        Request::Ask(question) => _ = commands.write_message(*question),
        Request::Quit => _ = commands.write_message(AppExit::Success),
        Request::SetCheckpoint => commands.run_system_cached(set_checkpoint),
        Request::ReturnToCheckpoint => commands.run_system_cached(return_to_checkpoint),
        Request::Pause => {
            commands.insert_resource(Pause(true));
            commands.write_message(Say::new("Paused: the clock stands until you go on."));
        }
        Request::Save(path) => {
            commands.write_message(Say::new(match SavedGame::of(world).write(path) {
                Ok(()) => format!("Saved to {}; --load continues it.", path.display()),
                Err(error) => format!("Not saved: {error}."),
            }));
        }
        _ => {}
    }
}

/// Counts a look at the board as a hint, in a game that is played blind.
fn charge_for_look(
    request: On<Request>,
    sight: Res<Sight>,
    outcome: Res<Outcome>,
    mut commands: Commands,
) {
    if *request == Request::ShowBoard && *sight == Sight::Blind && !outcome.is_over() {
        commands.trigger(Helped { is_solution: false });
    }
}

/// The path as a tour, to be printed or drawn.
pub(super) fn path_as_tour(world: &World) -> Tour {
    let is_closed = world.resource::<Outcome>() == &Outcome::Won(Closure::Closed);
    world.resource::<BoardGraph>().0.tour(world.resource::<Path>().positions(), is_closed)
}

/// Where the player is in the journey, and their record.
#[derive(SystemParam)]
pub(super) struct PlayerProgress<'w> {
    pub host: Res<'w, Host>,
    journey: Option<Res<'w, Journey>>,
}

impl PlayerProgress<'_> {
    pub fn level(&self) -> Option<&JourneyLevel> {
        self.journey.as_ref().map(|journey| &journey.0)
    }

    /// The current level's pack, which may come from a save, or else the host's journey.
    pub fn pack(&self) -> Pack {
        self.level().map_or_else(|| self.host.journey(), |level| level.pack.clone())
    }

    pub fn record(&self) -> Record {
        Record::read(&self.host.home)
    }
}

fn choose_game(
    request: On<Request>,
    progress: PlayerProgress,
    status: Res<Status>,
    mut commands: Commands,
) {
    let next = match *request {
        Request::NextLevel => {
            let unfinished = || {
                let record = progress.record();
                let is_lesson = progress.level().is_some_and(|level| level.road() == COURSE);
                is_lesson
                    .then(|| record.next_lesson())
                    .flatten()
                    .or_else(|| record.next_level(&progress.pack()))
            };
            let next = status.next_level().cloned().or_else(unfinished);
            next.map(NextGame::Level).ok_or(Say::new("Every level has its three stars!"))
        }
        Request::NextLesson => progress
            .record()
            .next_lesson()
            .map(NextGame::Level)
            .ok_or(Say::new("Every lesson has its three stars!")),
        Request::Level(number) => {
            progress.pack().numbered(number).map(NextGame::Level).map_err(cannot_start)
        }
        Request::Daily => Ok(NextGame::Daily(Daily::Full(Day::today()))),
        Request::QuickDaily => Ok(NextGame::Daily(Daily::Quick(Day::today()))),
        _ => return,
    };
    match next {
        Ok(next) => commands.trigger(next),
        Err(words) => _ = commands.write_message(words),
    }
}

/// Starts the launched game after this frame, or tells the player why it cannot start.
pub(super) fn hand_over(launch: Result<Launch, String>, commands: &mut Commands) {
    match launch {
        Ok(launch) => commands.insert_resource(launch),
        Err(fault) => _ = commands.write_message(cannot_start(fault)),
    }
}

pub(super) fn cannot_start(fault: String) -> Say {
    Say::new(format!("That game cannot start: {fault}."))
}
