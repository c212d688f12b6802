//! Finds the legal moves and numbers them. Movement and loss detection read these labels.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};

use super::schedule::{Turn, TurnSystems};
use crate::{
    board::{Clue, Grid, Leaps, MoveLabel, Occupancy, Position, Square, Tile},
    rules::{Candidates, ClueSquares, NextStep, Path, Refusal, Target, Veto},
};

/// Why the piece may not go to a square that is in its reach.
#[derive(Component, Default)]
pub(super) struct Barred(Option<Refusal>);

/// The squares one leap from the piece or, before the placement, all of them.
#[derive(Resource, Default)]
struct Reach(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    let labelling = (find_reach, offer_moves, run_vetoes.run_if(has_candidates), label_moves).chain();
    app.init_resource::<Reach>()
        .register_required_components::<Tile, Barred>()
        .add_systems(Turn, labelling.run_if(resource_changed::<Path>).in_set(TurnSystems::Label));
}

fn find_reach(
    path: Res<Path>,
    grid: Res<Grid>,
    leaps: Query<&Leaps>,
    mut reach: ResMut<Reach>,
    mut squares: Query<(&mut MoveLabel, &mut Barred)>,
) {
    for entity in reach.0.drain(..) {
        if let Ok((mut label, mut barred)) = squares.get_mut(entity) {
            label.set_if_neq(MoveLabel(None));
            barred.0 = None;
        }
    }
    match path.last() {
        Some(here) => reach.0.extend(leaps.get(here.entity).iter().flat_map(|leaps| &leaps.0)),
        None => reach.0.extend(grid.squares().map(|square| square.entity)),
    }
}

fn offer_moves(
    reach: Res<Reach>,
    path: Res<Path>,
    clues: Res<ClueSquares>,
    mut squares: Query<(&Position, &Occupancy, Option<&Clue>, &mut Barred)>,
    mut candidates: ResMut<Candidates>,
) {
    let step = NextStep::after(path.len(), &clues);
    for &entity in &reach.0 {
        let Ok((&position, &occupancy, clue, mut barred)) = squares.get_mut(entity) else { continue };
        match step.check(Target { position, occupancy, clue: clue.copied(), is_in_reach: true }) {
            Ok(()) => candidates.offer(Square { entity, position }),
            Err(refusal) => barred.0 = Some(refusal),
        }
    }
}

fn has_candidates(candidates: Res<Candidates>) -> bool {
    !candidates.is_empty()
}

fn run_vetoes(world: &mut World) {
    world.run_schedule(Veto);
}

fn label_moves(path: Res<Path>, mut candidates: ResMut<Candidates>, mut squares: Query<(&mut MoveLabel, &mut Barred)>) {
    let mut numbers = 1..;
    for (square, refusal) in candidates.take() {
        let Ok((mut label, mut barred)) = squares.get_mut(square.entity) else { continue };
        // Nearly any square can be the start, so starts go unlabelled.
        if refusal.is_none() && !path.is_empty() {
            label.0 = numbers.next();
        }
        barred.0 = refusal;
    }
}

/// What the labels say of the next move.
#[derive(SystemParam)]
pub(super) struct Labels<'w, 's> {
    reach: Res<'w, Reach>,
    squares: Query<'w, 's, (&'static Position, &'static MoveLabel, &'static Barred)>,
}

impl Labels<'_, '_> {
    /// Whether the piece may go to `square`: if it is labelled or, for the placement, not barred.
    pub fn allow(&self, square: Entity, path: &Path) -> bool {
        let Ok((_, label, barred)) = self.squares.get(square) else { return false };
        if path.is_empty() { barred.0.is_none() } else { label.0.is_some() }
    }

    pub fn allow_any(&self, path: &Path) -> bool {
        self.reach.0.iter().any(|&square| self.allow(square, path))
    }

    /// Why a square that is in reach is not allowed.
    pub fn refusal(&self, square: Entity) -> Option<Refusal> {
        self.squares.get(square).ok()?.2.0.clone()
    }

    pub fn find(&self, number: u32) -> Option<Position> {
        let mut in_reach = self.reach.0.iter().filter_map(|&square| self.squares.get(square).ok());
        in_reach.find(|(_, label, _)| label.0 == Some(number)).map(|(&position, ..)| position)
    }
}
