//! What a player notes down ahead of the piece: steps, links and bans.

mod breaches;
mod worksheet;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::{
    engines::{Graph, Vertex},
    game::{
        Board, GameSystems, Grid, History, Intent, Note, Path, Position, Refusal, Refused,
        ThisTurn, Turn, refuse, remember,
    },
    rules::{AppExtRules, BoardGraph, Clue, ClueSquares, Vocabulary},
};
pub use worksheet::Guess;
pub(crate) use worksheet::{ChainPlace, InConflict, Worksheet, entries_changed};

/// On a square of which something is noted. A link or a ban is on both of its squares.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
pub(crate) struct Notes {
    pub step: Option<u32>,
    /// The linked squares, each with the number of the chain that the link was made in. The number
    /// gives the chain a stable name.
    pub links: BTreeMap<Position, usize>,
    pub bans: BTreeSet<Position>,
}

#[derive(Message)]
struct NotesChanged;

/// A square's notes before and after a change.
#[derive(Clone)]
struct NotesEdit {
    square: Entity,
    before: Notes,
    after: Notes,
}

/// What each edit of the game's [`History`] did to the notes, in the same order.
#[derive(Resource, Default)]
pub(crate) struct NotesHistory {
    edits: Vec<Vec<NotesEdit>>,
    this_turn: Vec<NotesEdit>,
}

impl NotesHistory {
    pub fn has_changes_at(&self, index: usize) -> bool {
        !self.edits[index].is_empty()
    }
}

pub(crate) fn plugin(app: &mut App) {
    let complete = (worksheet::fill_worksheet, play_if_complete).chain().run_if(could_be_complete);
    let write = (write_note.pipe(refuse), clear_on_restart, apply_edits).chain();
    app.inspect::<Notes>()
        .init_resource::<NotesHistory>()
        .add_message::<NotesChanged>()
        .add_systems(Turn, write.in_set(GameSystems::Movement))
        .add_systems(Turn, complete.after(GameSystems::Movement).before(remember))
        .add_systems(Turn, follow_history.after(remember).before(GameSystems::Labelling))
        .add_plugins(worksheet::plugin);
}

fn set_notes(square: Entity, notes: &Notes, commands: &mut Commands) {
    if *notes == Notes::default() {
        commands.entity(square).remove::<Notes>();
    } else {
        commands.entity(square).insert(notes.clone());
    }
    commands.write_message(NotesChanged);
}

fn apply_edits(history: Res<NotesHistory>, mut turn: ResMut<ThisTurn>, mut commands: Commands) {
    for edit in &history.this_turn {
        set_notes(edit.square, &edit.after, &mut commands);
        turn.is_undoable = true;
    }
}

/// Remembers, undoes and redoes the notes in step with the game's history.
fn follow_history(
    turn: Res<ThisTurn>,
    history: Res<History>,
    mut notes: ResMut<NotesHistory>,
    mut commands: Commands,
) {
    match turn.intent {
        _ if turn.refusal.is_some() => {}
        Intent::Undo => {
            for edit in &notes.edits[history.applied] {
                set_notes(edit.square, &edit.before, &mut commands);
            }
        }
        Intent::Redo => {
            for edit in &notes.edits[history.applied - 1] {
                set_notes(edit.square, &edit.after, &mut commands);
            }
        }
        _ if turn.is_undoable => {
            let edits = mem::take(&mut notes.this_turn);
            notes.edits.truncate(history.applied - 1);
            notes.edits.push(edits);
        }
        _ => {}
    }
}

fn clear_on_restart(
    turn: Res<ThisTurn>,
    noted: Query<(Entity, &Notes)>,
    mut history: ResMut<NotesHistory>,
) {
    if turn.intent == Intent::Restart {
        for (square, notes) in &noted {
            history.this_turn.push(NotesEdit {
                square,
                before: notes.clone(),
                after: Notes::default(),
            });
        }
    }
}

/// Whether the turn may have added the last thing that the notes lacked.
fn could_be_complete(turn: Res<ThisTurn>, noted: Query<&Notes>) -> bool {
    let has_entered = match turn.intent {
        Intent::Move(_) => turn.refusal.is_none(),
        Intent::Note(_) => turn.is_undoable,
        _ => false,
    };
    has_entered && !noted.is_empty()
}

/// Plays the entries as a path, under all the rules and in the same turn, once they number every
/// square. Notes win nothing until then.
fn play_if_complete(world: &mut World) {
    let graph = &world.resource::<BoardGraph>().0;
    let opening = world.resource::<Worksheet>().opening(graph);
    if opening.len() < graph.len() {
        return;
    }
    let played = Board::new(world).replace_path(&opening);
    if let Err(refusal) = played {
        world.write_message(Refused(refusal));
    }
}

fn write_note(
    turn: Res<ThisTurn>,
    noted: Query<(&Position, &Notes)>,
    grid: Res<Grid>,
    graph: Res<BoardGraph>,
    clues: Res<ClueSquares>,
    path: Res<Path>,
    vocabulary: Res<Vocabulary>,
    mut history: ResMut<NotesHistory>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let Intent::Note(note) = turn.intent else { return Ok(()) };
    let notes = noted.iter().map(|(&square, notes)| (square, notes.clone())).collect();
    let mut notebook = Notebook { notes, graph: &graph.0, clues: &clues, vocabulary: &vocabulary };
    let mut kept = path.len();
    // To the player a move is an entry like any other. So to change one, the piece goes back to
    // just before it, and the moves from there on become notes.
    if let Note::Set(square, _) | Note::Erase(square) = note
        && let Some(index) = path.iter().position(|made| made.position == square)
        && note != Note::Set(square, index as u32 + 1)
        && clues.step_of(square).is_none()
    {
        for (made, step) in path.iter().zip(1..).skip(index) {
            notebook.write(Note::Set(made.position, step))?;
        }
        kept = index;
    }
    notebook.write(note)?;

    commands.queue(move |world: &mut World| Board::new(world).step_back_to(kept));
    for (position, after) in notebook.notes {
        let Some(square) = grid.entity(position) else { continue };
        let before = noted.get(square).map(|(_, notes)| notes.clone()).unwrap_or_default();
        if before != after {
            history.this_turn.push(NotesEdit { square, before, after });
        }
    }
    Ok(())
}

/// A copy of the squares' notes, so that a refused note leaves nothing behind.
struct Notebook<'a> {
    notes: BTreeMap<Position, Notes>,
    graph: &'a Graph,
    clues: &'a ClueSquares,
    vocabulary: &'a Vocabulary,
}

impl Notebook<'_> {
    fn on(&mut self, square: Position) -> &mut Notes {
        self.notes.entry(square).or_default()
    }

    /// Writes `note`, and refuses it only if it could never be right. A note that conflicts with
    /// others is kept, and shown.
    fn write(&mut self, note: Note) -> Result<(), Refusal> {
        match note {
            Note::Set(square, step) => {
                self.vertex(square)?;
                match self.clues.step_of(square) {
                    Some(clue) if clue != step => {
                        return Err(Refusal::Vetoed { square, reason: Clue(clue).reason() });
                    }
                    Some(_) => {}
                    None if (1..=self.graph.len() as u32).contains(&step) => {
                        self.on(square).step = Some(step)
                    }
                    None => {
                        return Err(Refusal::Other(format!(
                            "No tour of this board has a step {step}."
                        )));
                    }
                }
            }
            Note::Link(one, other) if self.on(one).links.contains_key(&other) => {}
            Note::Link(one, other) => {
                self.check_leap(one, other)?;
                self.check_link(one.min(other), one.max(other))?;
                let joined = [one, other]
                    .into_iter()
                    .filter_map(|square| self.on(square).links.values().copied().min())
                    .min();
                let newest = self.notes.values().flat_map(|notes| notes.links.values()).max();
                let chain = joined.unwrap_or(newest.map_or(0, |newest| newest + 1));
                for (square, partner) in [(one, other), (other, one)] {
                    self.on(square).links.insert(partner, chain);
                    self.on(square).bans.remove(&partner);
                }
            }
            Note::Ban(one, other) => {
                self.check_leap(one, other)?;
                for (square, partner) in [(one, other), (other, one)] {
                    self.on(square).links.remove(&partner);
                    self.on(square).bans.insert(partner);
                }
            }
            Note::Erase(square) => {
                self.vertex(square)?;
                *self.on(square) = Notes::default();
                for notes in self.notes.values_mut() {
                    notes.links.remove(&square);
                    notes.bans.remove(&square);
                }
            }
        }
        Ok(())
    }

    fn vertex(&self, square: Position) -> Result<Vertex, Refusal> {
        let fault = if self.graph.size.contains(square) {
            Refusal::Hole(square)
        } else {
            Refusal::OffBoard(square)
        };
        self.graph.vertex(square).ok_or(fault)
    }

    fn check_leap(&self, one: Position, other: Position) -> Result<(), Refusal> {
        if self.graph.adjacent(self.vertex(one)?, self.vertex(other)?) {
            Ok(())
        } else {
            Err(Refusal::NotALeap(other))
        }
    }

    fn check_link(&mut self, one: Position, other: Position) -> Result<(), Refusal> {
        if let Some(full) =
            [one, other].into_iter().find(|&square| self.on(square).links.len() == 2)
        {
            let full = self.vocabulary.square(full);
            return Err(Refusal::Other(format!("{full} has two links already.")));
        }
        let mut before = one;
        let mut end = one;
        while let Some(&next) = self.on(end).links.keys().find(|&&next| next != before) {
            before = end;
            end = next;
        }
        if end == other {
            let [one, other] = [one, other].map(|square| self.vocabulary.square(square));
            return Err(Refusal::Other(format!("Linking {one} to {other} would close a loop.")));
        }
        Ok(())
    }
}
