//! What follows a win: the game to play next, and a picture of the tour to keep.

use std::{fs::File, io};

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{input::Input, menu::Wanted, playing::steps_up_to, pointer::Pointer, schedule::ScreenSystems};
use crate::{
    board::{Closure, Piece, Setup, Size, Tour},
    engines::theorem_against,
    game::{Moved, Outcome},
    journey::Stage,
    notation::{SvgMarks, write_svg},
    puzzle::{Grade, Level, PuzzleSpec},
    rules::{BoardGraph, Path, Rulebook, Say, Variant},
    storage::files::naming,
    terminal::{
        prose::Prose,
        requests::{FrontEndSystems, Request, Screen, requested},
    },
};

/// After a win, the game that Enter starts, and its caption.
#[derive(Resource, Default)]
pub(super) struct Sequel(pub Option<(String, Wanted)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sequel>()
        .add_systems(Update, play_sequel.run_if(resource_equals(Screen::Board)).in_set(ScreenSystems::Intercept))
        .add_systems(Update, export.run_if(requested(Request::Export)).in_set(FrontEndSystems::Adjust))
        .add_systems(Update, suggest_sequel.run_if(on_message::<Moved>).in_set(ScreenSystems::Follow));
}

fn suggest_sequel(prose: Prose, rulebook: Res<Rulebook>, grade: Option<Res<Grade>>, mut sequel: ResMut<Sequel>) {
    let is_earned = matches!(*prose.outcome, Outcome::Won(_)) && !prose.is_solution_shown();
    sequel.0 = match prose.stage() {
        Some(stage) => prose.outcome.is_over().then(|| on_the_journey(stage, &prose)).flatten(),
        None if is_earned => sequel_to(&prose, &rulebook, grade.map_or(Level::Easy, |grade| grade.0)),
        None => None,
    };
}

/// After a win the next level, and otherwise this one with a clean slate.
fn on_the_journey(stage: &Stage, prose: &Prose) -> Option<(String, Wanted)> {
    if prose.outcome.is_win() && !prose.is_solution_shown() {
        let next = Stage::numbered(stage.number + 1)?;
        return Some((format!("next: {}", next.title), Wanted::Tour(next.variant.clone())));
    }
    // In a puzzle, Enter goes on filling it in.
    (prose.outcome.is_win() || !prose.clues.is_puzzle())
        .then(|| ("try afresh".into(), Wanted::Tour(stage.variant.clone())))
}

/// One notch harder: the same board closed, a larger board, and at last a puzzle.
fn sequel_to(prose: &Prose, rulebook: &Rulebook, level: Level) -> Option<(String, Wanted)> {
    let (variant, size) = (&*prose.variant, prose.vocabulary.size);
    let tour = |setup: Setup| Wanted::Tour(Variant { setup, ..variant.clone() });
    let puzzle = |size| Wanted::Puzzle(PuzzleSpec { size, piece: variant.setup.piece, level, seed: rand::random() });
    let is_plain = Variant::new(variant.setup.clone()).is_plain();
    let can_close = is_plain && theorem_against(size, [None; 2], Some(Closure::Closed)).is_none();
    if prose.clues.is_puzzle() && rulebook.admit_puzzles().is_ok() {
        let size = if size.longest_side() <= Size::LONGEST_PUZZLE_SIDE { size } else { Size::default() };
        return Some(("next: another puzzle".into(), puzzle(size)));
    }
    if *prose.outcome == Outcome::Won(Closure::Open) && can_close {
        return Some((
            "next: a closed tour".into(),
            tour(Setup { closure: Some(Closure::Closed), ..Setup::new(size) }),
        ));
    }
    let side = (size.longest_side() + 1).max(5);
    if side <= 8 || rulebook.admit_puzzles().is_err() || variant.setup.piece != Piece::KNIGHT {
        let larger = Size::new(side, side).ok().filter(|_| side <= Size::LONGEST_PLAYED_SIDE)?;
        return Some((format!("next: {larger}"), tour(Setup { piece: variant.setup.piece, ..Setup::new(larger) })));
    }
    Some(("next: a puzzle".into(), puzzle(Size::new(6, 6).ok()?)))
}

fn play_sequel(
    mut input: ResMut<Input>,
    sequel: Res<Sequel>,
    pointer: Res<Pointer>,
    path: Res<Path>,
    mut commands: Commands,
) {
    if let Some((_, wanted)) = &sequel.0
        && input.plain_key() == Some(KeyCode::Enter)
        && steps_up_to(pointer.square, &path).is_none()
    {
        commands.write_message(wanted.clone());
        input.take();
    }
}

fn export(graph: Res<BoardGraph>, path: Res<Path>, outcome: Res<Outcome>, mut say: MessageWriter<Say>) {
    let tour = graph.0.tour(path.positions(), *outcome == Outcome::Won(Closure::Closed));
    say.write(Say::new(match write_picture(&tour) {
        Ok(name) => format!("Saved as {name}."),
        Err(error) => format!("Not saved: {error}."),
    }));
}

/// Writes to the first free name in the current directory, and gives that name.
fn write_picture(tour: &Tour) -> io::Result<String> {
    let mut number = 1;
    loop {
        let name = format!("tour-{}-{number}.svg", tour.size());
        match File::create_new(&name).and_then(|mut file| write_svg(tour, &SvgMarks::default(), &mut file)) {
            Ok(()) => return Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(naming("write", name.as_ref())(error)),
        }
    }
}
