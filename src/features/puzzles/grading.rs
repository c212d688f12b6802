//! Grades the difficulty of the game's board.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::Difficulty;
use crate::{
    engines::{
        Control, Monitor,
        deduction::{Technique, hardest_needed},
    },
    features::jobs::{Jobs, insert_findings},
    game::GameSystems,
    rules::Variant,
    solver::with_sheet,
};

/// The difficulty of a puzzle that the deductions solve.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Grade(pub Difficulty);

pub(crate) fn plugin(app: &mut App) {
    let systems = (start.run_if(run_once), insert_findings::<Grade>).chain();
    app.add_systems(Update, systems.in_set(GameSystems::Labelling));
}

/// The difficulty of `variant`, or `None` if the deductions that make puzzles do not solve it.
pub(crate) fn grade(variant: &Variant, monitor: Monitor) -> Option<Difficulty> {
    let control = Control::new(monitor, None);
    let needed = with_sheet(variant.build().ok()?.world_mut(), |sheet| {
        hardest_needed(sheet, Technique::Trial, &control)
    });
    Some(Difficulty::of(needed?.ok()??))
}

fn start(variant: Res<Variant>, mut jobs: Jobs<Option<Grade>>) {
    let variant = variant.clone();
    jobs.start(move |stop| grade(&variant, Monitor::stopped_by(stop)).map(Grade));
}
