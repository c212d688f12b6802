//! Changes to the whole path: undo, redo, a restart and a replacement. The history is a list of
//! edits, one for each turn that changed something.

use bevy_ecs::prelude::*;

use super::{Board, Intent, Outcome, Path, Position, Refusal, Square, ThisTurn};

#[derive(Resource, Debug, Default)]
pub(crate) struct History {
    /// Every edit, oldest first, the undone ones included.
    pub edits: Vec<Edit>,
    /// How many of the edits are in effect. The rest can be redone.
    pub applied: usize,
}

/// What one turn did to the path: the first `kept` steps stayed, and `added` replaced `removed`.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub intent: Intent,
    pub kept: usize,
    pub removed: Vec<Square>,
    pub added: Vec<Square>,
}

/// Adds the turn to the history if it changed anything. What was undone can then no longer be
/// redone.
pub(crate) fn remember(mut turn: ResMut<ThisTurn>, path: Res<Path>, mut history: ResMut<History>) {
    if matches!(turn.intent, Intent::Undo | Intent::Redo) {
        return;
    }
    // A plugin may have set this already, as a puzzle's notes do.
    turn.is_undoable |= path[..] != turn.path_before;
    if !turn.is_undoable {
        return;
    }
    let kept = path.iter().zip(&turn.path_before).take_while(|(now, before)| now == before).count();
    let applied = history.applied;
    history.edits.truncate(applied);
    history.edits.push(Edit {
        intent: turn.intent.clone(),
        kept,
        removed: turn.path_before[kept..].to_vec(),
        added: path[kept..].to_vec(),
    });
    history.applied += 1;
}

/// Takes the last edit back, or makes the next one again. Its steps were legal, so no rule is
/// asked.
pub(super) fn undo_or_redo(world: &mut World) -> Result<(), Refusal> {
    let intent = world.resource::<ThisTurn>().intent.clone();
    let mut history = world.resource_mut::<History>();
    let (kept, steps) = match intent {
        Intent::Undo => {
            history.applied = history.applied.checked_sub(1).ok_or(Refusal::NothingToUndo)?;
            let edit = &history.edits[history.applied];
            (edit.kept, edit.removed.clone())
        }
        Intent::Redo => {
            let edit = history.edits.get(history.applied).ok_or(Refusal::NothingToRedo)?.clone();
            history.applied += 1;
            (edit.kept, edit.added)
        }
        _ => return Ok(()),
    };
    let mut board = Board::new(world);
    board.step_back_to(kept);
    for square in steps {
        board.step(square);
    }
    Ok(())
}

/// Puts another path in place of the player's, if the rules allow each of its steps.
pub(super) fn replace_path(world: &mut World) -> Result<(), Refusal> {
    let whole = match &world.resource::<ThisTurn>().intent {
        Intent::Restart => Vec::new(),
        Intent::Replace(whole) => whole.clone(),
        Intent::Keep(steps, added) => {
            let path = world.resource::<Path>().positions();
            [path.get(..*steps).ok_or(Refusal::NoSuchStep(*steps))?, added].concat()
        }
        _ => return Ok(()),
    };
    Board::new(world).replace_path(&whole)
}

impl History {
    /// Whether the last move went on to `position` by a forced step.
    pub(super) fn was_forced(&self, position: Position) -> bool {
        let Some(edit) = self.edits[..self.applied].last() else { return false };
        matches!(edit.intent, Intent::Move(_))
            && edit.added.iter().skip(1).any(|square| square.position == position)
    }

    /// Whether the game has ended with a path that was handed over whole, not played move by move.
    pub fn shows_solution(&self, outcome: &Outcome) -> bool {
        let last = self.edits[..self.applied].iter().rfind(|edit| edit.added != edit.removed);
        outcome.is_over()
            && last.is_some_and(|edit| matches!(edit.intent, Intent::Replace(_) | Intent::Keep(..)))
    }
}
