//! Applies intents to the squares.

use bevy_ecs::{message::MessageCursor, prelude::*};

use super::{History, Intent, Moved, Refused, history::Edit};
use crate::{
    board::{Position, Square},
    rules::{Itinerary, Path, Referee, Refusal},
};

/// Where step 1 is fixed there is nothing to choose, so the game makes it.
pub(crate) fn place_on_start(world: &mut World) {
    let Some(start) = world.resource::<Itinerary>().0[0].filter(|_| world.resource::<Path>().is_empty()) else {
        return;
    };
    let placed = Referee::new(world).try_move(start);
    match placed {
        Ok(()) => {
            world.resource_mut::<History>().given = 1;
            world.write_message(Moved { to: Some(start), steps: 1 });
        }
        Err(refusal) => drop(world.write_message(Refused(refusal))),
    }
}

/// Exclusive, because each move is judged by the veto schedule on the board that the last one left.
pub(super) fn apply_intents(world: &mut World, mut cursor: Local<MessageCursor<Intent>>) {
    let intents: Vec<Intent> = cursor.read(world.resource::<Messages<Intent>>()).cloned().collect();
    for intent in intents {
        if let Err(refusal) = apply(world, intent) {
            world.write_message(Refused(refusal));
        }
    }
}

pub(crate) fn apply(world: &mut World, intent: Intent) -> Result<(), Refusal> {
    let (moved, result) = world.resource_scope(|world, mut history: Mut<History>| {
        let mut mover = Mover { referee: Referee::new(world), history: &mut history, moved: Vec::new() };
        let result = mover.apply(intent);
        (mover.moved, result)
    });
    world.write_message_batch(moved);
    result
}

struct Mover<'a> {
    referee: Referee<'a>,
    history: &'a mut History,
    moved: Vec<Moved>,
}

impl Mover<'_> {
    fn apply(&mut self, intent: Intent) -> Result<(), Refusal> {
        match intent {
            Intent::Move(target) => return self.step(target),
            Intent::Moves(targets) => return targets.into_iter().try_for_each(|target| self.step(target)),
            Intent::Label(label) => {
                let target = self.labelled(label)?;
                return self.step(target);
            }
            Intent::Replace(path) => self.replace(&path)?,
            Intent::Restart => self.replace(&[])?,
            Intent::Undo => {
                let edit = self.history.undo().ok_or(Refusal::NothingToUndo)?;
                retrace(&mut self.referee, edit.kept, &edit.removed);
            }
            Intent::Redo => {
                let edit = self.history.redo().ok_or(Refusal::NothingToRedo)?;
                retrace(&mut self.referee, edit.kept, &edit.added);
            }
        }
        self.report();
        Ok(())
    }

    fn open_moves(&mut self) -> Result<Vec<Square>, Refusal> {
        Some(self.referee.moves()).filter(|moves| !moves.is_empty()).ok_or(Refusal::GameOver)
    }

    /// The labels on the squares may be a move old by now, so they are counted afresh.
    fn labelled(&mut self, label: u32) -> Result<Position, Refusal> {
        let is_placed = !self.referee.path().is_empty();
        let found = (1..).zip(self.open_moves()?).find(|&(number, _)| is_placed && number == label);
        found.map(|(_, square)| square.position).ok_or(Refusal::NoSuchLabel(label))
    }

    fn step(&mut self, target: Position) -> Result<(), Refusal> {
        self.open_moves()?;
        let kept = self.referee.path().len();
        self.referee.try_move(target)?;
        self.history.record(Edit {
            kept,
            removed: Vec::new(),
            added: self.referee.path()[kept..].to_vec(),
            is_move: true,
        });
        self.report();
        Ok(())
    }

    fn replace(&mut self, path: &[Position]) -> Result<(), Refusal> {
        let given: Vec<_> = self.referee.positions().into_iter().take(self.history.given).collect();
        let path = if path.is_empty() { &given } else { path };
        let kept = self.referee.steps_shared_with(path);
        let removed = self.referee.path()[kept..].to_vec();
        if let Err(refusal) = self.referee.follow(path) {
            retrace(&mut self.referee, kept, &removed);
            return Err(refusal);
        }
        let added = self.referee.path()[kept..].to_vec();
        if added != removed {
            self.history.record(Edit { kept, removed, added, is_move: false });
        }
        Ok(())
    }

    fn report(&mut self) {
        let path = self.referee.path();
        self.moved.push(Moved { to: path.last().map(|square| square.position), steps: path.len() });
    }
}

/// Replays steps that were legal when first made. Rules depend only on the path, so they still are.
fn retrace(referee: &mut Referee, kept: usize, steps: &[Square]) {
    referee.retreat_to(kept);
    steps.iter().for_each(|&square| referee.arrive(square));
}
