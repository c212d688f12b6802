//! Finds out that a game has no tour, before anyone asks.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::thinking::CoachSystems;
use crate::{
    engines::{Control, Monitor, Reason},
    features::jobs::{JobWaker, Jobs, insert_findings},
    rules::{Panel, Variant, drop_vetoes_and_goals, has_early_wins, has_own_verdict},
    solver::{NoTour, Solver, find_tour},
};

/// The reason why the game cannot be won from any start.
#[derive(Resource)]
pub(crate) struct Unwinnable(pub Reason);

/// Searches once, in the background, for proof that the game has no tour. Only front ends add this,
/// so that a headless game does not spend the time.
pub(crate) fn plugin(app: &mut App) {
    let systems =
        (look_for_tour.run_if(run_once.and_then(has_stock_goal)), insert_findings::<Unwinnable>);
    app.add_systems(Update, systems.chain().in_set(CoachSystems::Prospect));
}

/// Whether no rule shows a goal of its own in the panel. Such a goal may not be a tour at all.
fn has_stock_goal(panel: Res<Panel>) -> bool {
    !panel.has("Goal")
}

fn look_for_tour(
    variant: Res<Variant>,
    waker: Option<Res<JobWaker>>,
    mut jobs: Jobs<Option<Unwinnable>>,
) {
    // The time limit is short when there is no waker, because the first frame then waits for the
    // job.
    let time = Duration::from_secs(if waker.is_some() { 10 } else { 1 });
    let variant = variant.clone();
    jobs.start(move |stop| {
        let control = Control::new(Monitor::stopped_by(stop), Some(time));
        variant.check_rules(&control).ok()?;
        let mut app = variant.build().ok()?;
        if has_early_wins(app.world()) || has_own_verdict(app.world()) {
            return None;
        }
        // Drops vetoes and goals, which could slow the search. A board that has no tour without
        // them has none with them.
        drop_vetoes_and_goals(app.world_mut());
        match find_tour(app.world_mut(), &Solver::new(), control) {
            Err(NoTour::Impossible(reason)) => Some(Unwinnable(reason)),
            _ => None,
        }
    });
}
