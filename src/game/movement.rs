//! Moves the piece: the one system of the game that writes `Occupancy` and the `Path`.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    History, Moved, Refused,
    history::Edit,
    labelling::Labels,
    schedule::{Turn, TurnSystems},
    turn::{Operation, Operations},
};
use crate::{
    board::{Grid, Occupancy, Position, Square},
    rules::{NextStep, Path, Refusal, Target},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>().add_systems(Turn, move_piece.in_set(TurnSystems::Move));
}

fn move_piece(mut operations: ResMut<Operations>, mut mover: Mover, mut refused: MessageWriter<Refused>) {
    let Some(operation) = operations.0.pop_front() else { return };
    if let Err(refusal) = mover.apply(operation) {
        operations.0.clear();
        mover.abandon_replacement();
        refused.write(Refused(refusal));
    }
}

#[derive(SystemParam)]
struct Mover<'w, 's> {
    grid: Res<'w, Grid>,
    labels: Labels<'w, 's>,
    squares: Query<'w, 's, &'static mut Occupancy>,
    path: ResMut<'w, Path>,
    history: ResMut<'w, History>,
    moved: MessageWriter<'w, Moved>,
    /// A replacement between its `Cut` and its `Commit`.
    replacement: Local<'s, Option<Edit>>,
}

impl Mover<'_, '_> {
    fn apply(&mut self, operation: Operation) -> Result<(), Refusal> {
        match operation {
            Operation::Begin => return Ok(()),
            Operation::Place(start) => {
                self.enter(start)?;
                self.history.given = 1;
            }
            Operation::Move(target) if self.replacement.is_some() => return self.enter(target),
            Operation::Move(_) | Operation::Label(_) if !self.labels.allow_any(&self.path) => {
                return Err(Refusal::GameOver);
            }
            Operation::Move(target) => self.play(target)?,
            Operation::Label(label) => self.play(self.labels.find(label).ok_or(Refusal::NoSuchLabel(label))?)?,
            Operation::Undo => {
                let edit = self.history.undo().ok_or(Refusal::NothingToUndo)?.clone();
                self.rewrite(edit.kept, &edit.removed);
            }
            Operation::Redo => {
                let edit = self.history.redo().ok_or(Refusal::NothingToRedo)?.clone();
                self.rewrite(edit.kept, &edit.added);
            }
            Operation::Cut(kept) => {
                *self.replacement = Some(Edit { kept, removed: self.path[kept..].to_vec(), ..Edit::default() });
                self.rewrite(kept, &[]);
                return Ok(());
            }
            Operation::Commit => self.commit_replacement(),
        }
        self.moved.write(Moved { to: self.path.last().map(|square| square.position), steps: self.path.len() });
        Ok(())
    }

    /// Makes a move of the player's, which can be undone on its own.
    fn play(&mut self, target: Position) -> Result<(), Refusal> {
        let kept = self.path.len();
        self.enter(target)?;
        self.history.record(Edit { kept, removed: Vec::new(), added: self.path[kept..].to_vec(), is_move: true });
        Ok(())
    }

    fn enter(&mut self, position: Position) -> Result<(), Refusal> {
        let entity = self.grid.entity(position).ok_or(Refusal::OffBoard(position))?;
        if self.labels.allow(entity, &self.path) {
            self.rewrite(self.path.len(), &[Square { entity, position }]);
            return Ok(());
        }
        if let Some(refusal) = self.labels.refusal(entity) {
            return Err(refusal);
        }
        let occupancy = self.squares.get(entity).copied().unwrap_or_default();
        let step = NextStep { number: self.path.len() as u32 + 1, due: None };
        step.check(Target { position, occupancy, clue: None, is_in_reach: false })
    }

    fn commit_replacement(&mut self) {
        let Some(mut edit) = self.replacement.take() else { return };
        edit.added = self.path[edit.kept..].to_vec();
        if edit.added != edit.removed {
            self.history.record(edit);
        }
    }

    fn abandon_replacement(&mut self) {
        if let Some(edit) = self.replacement.take() {
            self.rewrite(edit.kept, &edit.removed);
        }
    }

    /// Keeps `kept` steps and adds these, unjudged. Rules depend only on the path, so steps that
    /// were legal when first made still are.
    fn rewrite(&mut self, kept: usize, added: &[Square]) {
        let mut write = |square: Square, value: Occupancy| {
            if let Ok(mut occupancy) = self.squares.get_mut(square.entity) {
                occupancy.set_if_neq(value);
            }
        };
        for square in self.path.0.splice(kept.., added.iter().copied()) {
            write(square, Occupancy::Free);
        }
        let last = self.path.len() as u32;
        for (index, &square) in self.path.iter().enumerate().skip(kept.saturating_sub(1)) {
            let step = index as u32 + 1;
            write(square, if step == last { Occupancy::Knight(step) } else { Occupancy::Visited(step) });
        }
    }
}
