//! Breaks each intent into operations, of which a turn makes one.

use std::collections::VecDeque;

use bevy_app::App;
use bevy_ecs::{message::MessageCursor, prelude::*};

use super::{
    Cause, History, Intent, Notes, Refused,
    schedule::{Turn, TurnSystems},
};
use crate::{
    board::{Note, Position},
    rules::{ClueSquares, Path, Refusal, RuleActions},
};

/// The most that one turn does to the path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    /// Nothing, so that the empty board is judged.
    Begin,
    /// The game's own move to a fixed start.
    Place(Position),
    Move(Position),
    Label(u32),
    Undo,
    Redo,
    /// Cuts the path back to this many steps. All up to `Commit` is one change, or none.
    Cut(usize, Cause),
    Commit,
    Note(Note),
    /// Plays the notes, if they number every square.
    Complete,
}

/// What is left of the intent in hand.
#[derive(Resource, Default)]
pub(super) struct Operations(pub VecDeque<Operation>);

/// How far the intents have been read.
#[derive(Resource, Default)]
pub(crate) struct IntentQueue(MessageCursor<Intent>);

impl IntentQueue {
    /// Whether an intent has yet to be applied, as one does that was sent late in the frame.
    pub fn is_waiting(&self, intents: &Messages<Intent>) -> bool {
        !self.0.is_empty(intents)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Operations>()
        .init_resource::<IntentQueue>()
        .add_systems(Turn, plan_intent.run_if(is_between_intents).in_set(TurnSystems::Plan));
}

fn is_between_intents(operations: Res<Operations>) -> bool {
    operations.0.is_empty()
}

/// Where step 1 is fixed there is nothing to choose, so the game makes it.
pub(super) fn plan_opening(clues: Res<ClueSquares>, mut operations: ResMut<Operations>) {
    operations.0.push_back(Operation::Begin);
    if let Some(start) = clues.0[0] {
        operations.0.push_back(Operation::Place(start));
    }
}

fn plan_intent(
    mut queue: ResMut<IntentQueue>,
    intents: Res<Messages<Intent>>,
    path: Res<Path>,
    notes: Res<Notes>,
    history: Res<History>,
    actions: Res<RuleActions>,
    mut operations: ResMut<Operations>,
    mut commands: Commands,
) {
    let Some(intent) = queue.0.read(&intents).next() else { return };
    let replace = |whole: &[Position]| replacement(&path, whole, history.given, Cause::Replacement);
    // With notes on the board, a move may be the last thing that they lacked.
    let moving = |operation| [operation, Operation::Complete].into_iter().take(if notes.is_empty() { 1 } else { 2 });
    operations.0 = match intent {
        Intent::Move(target) => moving(Operation::Move(*target)).collect(),
        Intent::Label(label) => moving(Operation::Label(*label)).collect(),
        Intent::Moves(targets) => targets.iter().flat_map(|&target| moving(Operation::Move(target))).collect(),
        Intent::Note(note) => [Operation::Note(*note), Operation::Complete].into(),
        Intent::Undo => [Operation::Undo].into(),
        Intent::Redo => [Operation::Redo].into(),
        Intent::Restart => replacement(&path, &[], history.given, Cause::Restart),
        Intent::Replace(whole) => replace(whole),
        Intent::Keep(steps, _) if *steps > path.len() => {
            commands.write_message(Refused(Refusal::NoSuchStep(*steps)));
            return;
        }
        Intent::Keep(steps, added) => replace(&[&path.positions()[..*steps], added].concat()),
        Intent::Action(word) => {
            match actions.0.iter().find(|(action, _)| action.word == word.to_lowercase()) {
                Some(&(_, system)) => commands.run_system(system),
                None => {
                    commands.write_message(Refused(Refusal::NoSuchAction(word.clone())));
                }
            }
            return;
        }
    };
}

/// Steps that the two paths share stay, and so do the `given` ones if the new path is empty.
pub(super) fn replacement(path: &Path, whole: &[Position], given: usize, cause: Cause) -> VecDeque<Operation> {
    let shared = path.iter().zip(whole).take_while(|(made, wanted)| made.position == **wanted).count();
    let kept = if whole.is_empty() { given } else { shared };
    let moves = whole[shared..].iter().map(|&target| Operation::Move(target));
    [Operation::Cut(kept, cause)].into_iter().chain(moves).chain([Operation::Commit]).collect()
}
