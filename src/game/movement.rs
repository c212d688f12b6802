//! Moves the piece: the one system of the game that writes `Occupancy`, the `Path` and the notes.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    Cause, History, Moved, Notes, Refused, Worksheet,
    history::Edit,
    labelling::Labels,
    notes::Noted,
    planning::{Operation, Operations, replacement},
    schedule::{Turn, TurnSystems},
};
use crate::{
    board::{Grid, Note, Occupancy, Position, Square},
    rules::{BoardGraph, ClueSquares, NextStep, Path, Refusal, Target},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .init_resource::<Notes>()
        .add_message::<Noted>()
        .add_systems(Turn, move_piece.in_set(TurnSystems::Move));
}

fn move_piece(mut operations: ResMut<Operations>, mut mover: Mover, mut refused: MessageWriter<Refused>) {
    let Some(operation) = operations.0.pop_front() else { return };
    if let Err(refusal) = mover.apply(operation, &mut operations) {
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
    notes: ResMut<'w, Notes>,
    graph: Res<'w, BoardGraph>,
    clues: Res<'w, ClueSquares>,
    moved: MessageWriter<'w, Moved>,
    noted: MessageWriter<'w, Noted>,
    /// A replacement between its `Cut` and its `Commit`.
    replacement: Local<'s, Option<Edit>>,
}

impl Mover<'_, '_> {
    fn apply(&mut self, operation: Operation, rest: &mut Operations) -> Result<(), Refusal> {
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
            Operation::Undo => return self.undo(),
            Operation::Redo => return self.redo(),
            Operation::Note(note) => return self.note(note),
            Operation::Cut(kept, cause) => {
                *self.replacement = Some(Edit::cutting(cause, &self.path, kept));
                self.rewrite(kept, &[]);
                return Ok(());
            }
            Operation::Commit => self.commit_replacement(),
            Operation::Complete => {
                if let Some(whole) =
                    self.worksheet().whole_path(&self.graph.0).filter(|whole| whole.len() > self.path.len())
                {
                    rest.0 = replacement(&self.path, &whole, self.history.given, Cause::Completion);
                }
                return Ok(());
            }
        }
        self.report_move();
        Ok(())
    }

    fn report_move(&mut self) {
        self.moved.write(Moved { to: self.path.last().map(|square| square.position), steps: self.path.len() });
    }

    fn worksheet(&self) -> Worksheet {
        Worksheet::new(&self.graph.0, &self.clues, &self.path, &self.notes)
    }

    /// Makes a move of the player's, which can be undone on its own.
    fn play(&mut self, target: Position) -> Result<(), Refusal> {
        let mut edit = Edit::cutting(Cause::Move, &self.path, self.path.len());
        self.enter(target)?;
        edit.added = self.path[edit.kept..].to_vec();
        self.history.record(edit);
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        for index in self.history.undo().ok_or(Refusal::NothingToUndo)?.rev() {
            let Edit { kept, removed, notes, .. } = self.history.edits[index].clone();
            self.restore(kept, &removed, notes.map(|notes| notes[0].clone()));
        }
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        for index in self.history.redo().ok_or(Refusal::NothingToRedo)? {
            let Edit { kept, added, notes, .. } = self.history.edits[index].clone();
            self.restore(kept, &added, notes.map(|notes| notes[1].clone()));
        }
        Ok(())
    }

    /// Puts one side of an edit in place, and reports whatever that changes.
    fn restore(&mut self, kept: usize, steps: &[Square], notes: Option<Notes>) {
        if self.path[kept..] != *steps {
            self.rewrite(kept, steps);
            self.report_move();
        }
        if let Some(notes) = notes {
            *self.notes = notes;
            self.noted.write(Noted);
        }
    }

    fn note(&mut self, note: Note) -> Result<(), Refusal> {
        let (mut notes, mut kept) = (self.notes.clone(), self.path.len());
        // To the player a move is an entry like any other. So to change one, the piece goes back to
        // just before it, and the moves from there on become notes.
        if let Note::Set(square, _) | Note::Erase(square) = note
            && let Some(index) = self.path.iter().position(|made| made.position == square)
            && note != Note::Set(square, index as u32 + 1)
            && self.clues.step_of(square).is_none()
        {
            for (made, step) in self.path.iter().zip(1..).skip(index) {
                notes.add(Note::Set(made.position, step), &self.graph.0, &self.clues)?;
            }
            kept = index;
        }
        notes.add(note, &self.graph.0, &self.clues)?;
        let change = (notes != *self.notes).then(|| Box::new([self.notes.clone(), notes.clone()]));
        self.history.record(Edit { notes: change, ..Edit::cutting(Cause::Note(note), &self.path, kept) });
        self.restore(kept, &[], Some(notes));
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
        if edit.cause == Cause::Restart && !self.notes.is_empty() {
            edit.notes = Some(Box::new([std::mem::take(&mut *self.notes), Notes::default()]));
            self.noted.write(Noted);
        }
        self.history.record(edit);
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
