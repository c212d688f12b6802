//! What a player can ask for in any front end, and the systems that pass it on.

use std::path::PathBuf;

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;

use crate::{
    board::Position,
    coach::{self, Question},
    game::{self, Effort, GameSystems, History, Intent, entries_changed},
    journey,
    rules::{Say, Variant},
    storage::{Autosave, SavedGame, save_after_moves},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Request {
    Play(Intent),
    Ask(Question),
    Save(PathBuf),
    /// Write the path as a picture.
    Export,
    ShowBoard,
    ShowId,
    Look(Position),
    ListGaps,
    ListExits,
    Use(Tool),
    Open(Screen),
    Toggle(Toggle),
    Watch(Pacing),
    Quit,
}

/// As a resource, the screen that has the keys. All but the board are drawn over the board.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Toggle {
    ChessNames,
    StepNumbers,
    Outlooks,
    Exits,
    Trail,
    Theme,
    Animation,
}

/// For filling in a puzzle on the full screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Link,
    Ban,
    Erase,
    Reverse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pacing {
    Pause,
    Step,
    Faster,
    Slower,
}

/// Where a front end's own systems go.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrontEndSystems {
    /// Input becomes requests.
    Listen,
    /// Requests that are the front end's own business take effect.
    Adjust,
    /// Requests become intents and questions.
    PassOn,
    /// The game and the rules have had their turn, and the front end adds what it has to say.
    Tell,
    Show,
}

/// The requests and their order in a frame, for any front end.
pub(super) fn plugin(app: &mut App) {
    use FrontEndSystems::*;
    // A rule's systems in `Drawing` may still speak, so what they say is shown in the same frame.
    app.add_message::<Request>()
        .configure_sets(Update, ((Listen, Adjust, PassOn).in_set(GameSystems::Input), Tell.after(GameSystems::Drawing)))
        .configure_sets(Update, (Listen, Adjust, PassOn, Tell, Show).chain())
        // Each request is for one of its systems alone.
        .configure_sets(Update, Adjust.ambiguous_with(Adjust));
}

/// The game, its coach and its saves, for a front end that plays.
pub(super) fn game_plugin(app: &mut App) {
    let autosave = save_after_moves.run_if(
        entries_changed()
            .or_eager(on_message::<Question>)
            .or_eager(on_message::<AppExit>)
            .and_then(resource_exists::<Autosave>),
    );
    app.add_plugins((plugin, game::plugin, coach::plugin, coach::prospects::plugin, journey::plugin))
        .add_systems(Update, (pass_on, save_on_request).chain().in_set(FrontEndSystems::PassOn))
        .add_systems(Update, autosave.in_set(GameSystems::Drawing));
}

/// A run condition: whether `wanted` has just been asked for.
pub(super) fn requested(wanted: Request) -> impl FnMut(MessageReader<Request>) -> bool {
    move |mut requests| requests.read().filter(|&request| *request == wanted).count() > 0
}

fn pass_on(
    mut requests: MessageReader<Request>,
    mut intents: MessageWriter<Intent>,
    mut questions: MessageWriter<Question>,
    mut exit: MessageWriter<AppExit>,
) {
    for request in requests.read() {
        match request {
            Request::Play(intent) => {
                intents.write(intent.clone());
            }
            Request::Ask(question) => {
                questions.write(*question);
            }
            Request::Quit => {
                exit.write(AppExit::Success);
            }
            _ => {}
        }
    }
}

fn save_on_request(
    mut requests: MessageReader<Request>,
    variant: Res<Variant>,
    history: Res<History>,
    effort: Res<Effort>,
    mut say: MessageWriter<Say>,
) {
    for request in requests.read() {
        let Request::Save(path) = request else { continue };
        say.write(Say::new(match SavedGame::with_history(&variant, &history, *effort).write(path) {
            Ok(()) => format!("Saved to {}; --load continues it.", path.display()),
            Err(error) => format!("Not saved: {error}."),
        }));
    }
}
