//! A frame. Bevy runs the schedule [`Update`] once a frame, and there the game plays a
//! [`Turn`] for each intent that has come.

use bevy_app::{App, Update};
use bevy_ecs::{message::MessageCursor, prelude::*};

use super::{
    FixedStart, History, Intent, Moved, Outcome, Path, StepTaken, StepTakenBack, ThisTurn, Turn,
    ask_rules, turn::detect_outcome,
};

/// The stages of a frame, in order. A rule's systems join them in [`Update`].
///
/// All of a frame's turns run within `Movement`. A turn's own schedule reuses the names `Movement`,
/// `Labelling` and `Outcome`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameSystems {
    /// Keys, clicks, typed lines and scripts become [`Intent`] messages.
    Input,
    /// The piece moves, or the intent is refused.
    Movement,
    /// The squares get their labels: the numbers of the legal moves, and whatever a rule shows.
    Labelling,
    /// A win or a loss is detected.
    Outcome,
    /// The part of `Outcome` in which a rule may replace the [`Outcome`] with one of its own. It
    /// runs only in the frame in which the game ends.
    Verdict,
    /// Front ends show the result. They decide nothing.
    Drawing,
}

/// The systems that open a game, in its first frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opening;

pub(super) fn plugin(app: &mut App) {
    use GameSystems as Set;

    let frame = (Set::Input, Set::Movement, Set::Labelling, Set::Outcome, Set::Drawing);
    app.configure_sets(Update, frame.chain());
    app.configure_sets(Update, Set::Verdict.run_if(has_just_ended).in_set(Set::Outcome));
    // A game opens by asking the rules, which may leave no square to start on.
    let open = (ask_rules, place_on_fixed_start, detect_outcome).chain().run_if(run_once);
    app.add_systems(
        Update,
        (
            (open.in_set(Opening), read_intents).chain().in_set(Set::Movement),
            announce_end.run_if(has_just_ended).after(Set::Verdict).in_set(Set::Outcome),
        ),
    );

    app.init_resource::<IntentCursor>()
        .init_resource::<History>()
        .add_observer(also_send::<StepTaken>)
        .add_observer(also_send::<StepTakenBack>)
        .add_observer(also_send::<Moved>)
        .add_observer(also_send::<Ended>);
}

/// Plays a turn for each intent that has been sent. It takes the whole world, in order to
/// run a schedule.
pub(crate) fn read_intents(world: &mut World) {
    while let Some(intent) = IntentCursor::next(world) {
        play(world, intent);
    }
}

/// Plays the turn of `intent`, or one for each of several moves, and says whether that was allowed.
pub(crate) fn play(world: &mut World, intent: Intent) -> bool {
    if let Intent::Moves(moves) = intent {
        return moves.into_iter().all(|to| play(world, Intent::Move(to)));
    }
    let path_before = world.resource::<Path>().to_vec();
    world.insert_resource(ThisTurn { intent, path_before, refusal: None, is_undoable: false });
    world.run_schedule(Turn);
    world.resource::<ThisTurn>().refusal.is_none()
}

/// Where the start is fixed there is nothing to choose, so the game makes that move, and forgets it
/// so that it cannot be undone.
fn place_on_fixed_start(world: &mut World) {
    if let Some(&FixedStart(start)) = world.get_resource() {
        play(world, Intent::Move(start.position));
        world.insert_resource(History::default());
    }
}

/// The game was won or lost.
#[derive(Event, Message, Clone, Debug, PartialEq, Eq)]
pub struct Ended(pub Outcome);

/// A run condition: whether the game is over, and has come to that in this frame.
fn has_just_ended(outcome: Res<Outcome>, mut moved: MessageReader<Moved>) -> bool {
    let has_moved = moved.read().count() > 0;
    outcome.is_over() && (has_moved || outcome.is_added())
}

fn announce_end(outcome: Res<Outcome>, mut commands: Commands) {
    commands.trigger(Ended(outcome.clone()));
}

/// An observer that sends an event on as a message. Observers hear an event at once; a message
/// waits for the systems that read it later in the frame.
pub(crate) fn also_send<E: Event + Message + Clone>(event: On<E>, mut messages: MessageWriter<E>) {
    messages.write(event.clone());
}

/// How far the intents have been read. It stands in for a `MessageReader`, which could not be held
/// while a turn has the whole world.
#[derive(Resource, Default)]
pub(crate) struct IntentCursor(MessageCursor<Intent>);

impl IntentCursor {
    fn next(world: &mut World) -> Option<Intent> {
        world.resource_scope(|world, mut cursor: Mut<Self>| {
            cursor.0.read(world.resource()).next().cloned()
        })
    }

    /// Whether an intent has yet to be played, as one has that was sent late in the frame.
    pub fn is_waiting(&self, intents: &Messages<Intent>) -> bool {
        !self.0.is_empty(intents)
    }
}
