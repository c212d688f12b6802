//! Marks that the coach keeps on every legal move while the player wants them.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    marks::{Exits, Outlook, clear},
    reply::Survey,
    thinking::{CoachSystems, Coaching, Helped, Thinker},
};
use crate::{
    features::jobs::Jobs,
    game::{Grid, Path},
    rules::in_sandbox,
};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Overlays {
    pub outlooks: bool,
    pub exits: bool,
}

/// A lesson's override of the player's settings for the aids, such as exit counts.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Aids {
    ExitsShown,
    /// No exit counts, outlooks or signs of trouble are shown, and the coach cannot be asked.
    Withheld,
}

pub(super) fn plugin(app: &mut App) {
    let renew = (
        cancel_survey,
        clear::<Outlook>,
        clear::<Exits>,
        start_survey.run_if(|overlays: Res<Overlays>| overlays.outlooks),
        count_exits.run_if(|overlays: Res<Overlays>| overlays.exits),
    );
    let is_stale = resource_changed::<Path>.or_eager(resource_changed::<Overlays>);
    let systems = (renew.chain().run_if(is_stale), finish_survey).chain();
    app.init_resource::<Overlays>().add_systems(Update, systems.in_set(CoachSystems::Overlay));
}

fn cancel_survey(mut surveys: Jobs<Survey>) {
    surveys.cancel();
}

fn start_survey(mut thinker: Thinker<Survey>, coaching: Res<Coaching>) {
    thinker.start((), coaching.survey);
}

fn finish_survey(mut surveys: Jobs<Survey>, grid: Res<Grid>, mut commands: Commands) {
    for survey in surveys.finished().filter(|survey| !survey.is_empty()) {
        commands.trigger(Helped { is_solution: false });
        for (position, outlook) in survey {
            if let Some(square) = grid.entity(position) {
                commands.entity(square).insert(outlook);
            }
        }
    }
}

fn count_exits(world: &mut World) {
    let exits = exits_of_moves(world);
    world.insert_batch(exits);
}

/// How many legal moves each legal move leaves.
pub(crate) fn exits_of_moves(world: &mut World) -> Vec<(Entity, Exits)> {
    let path = world.resource::<Path>().positions();
    let exits = in_sandbox(world, |board| {
        board.follow(&path).ok()?;
        let mut exits = Vec::new();
        for square in board.legal_moves() {
            exits.push((square.position, Exits(super::tactic::exits_after(board, square).len())));
        }
        Some(exits)
    });
    let grid = world.resource::<Grid>();
    exits.into_iter().flatten().filter_map(|(at, exits)| Some((grid.entity(at)?, exits))).collect()
}
