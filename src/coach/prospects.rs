//! What the coach finds out about a game before anyone asks: that it has no tour, or how long a
//! path it has.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    length::{BestLength, published_length},
    thinking::CoachSystems,
};
use crate::{
    engines::{Control, Reason},
    rules::{Panel, ScoreByLength, Variant, drop_vetoes_and_goals},
    solver::{JobWaker, Jobs, NoTour, Solver, find_tour, insert_findings},
};

/// No start can win, for this reason.
#[derive(Resource)]
pub(crate) struct Unwinnable(pub Reason);

const TIME: Duration = Duration::from_secs(1);

/// For a front end that tells the player. A headless game should not spend the time unasked.
pub(crate) fn plugin(app: &mut App) {
    let by_length = resource_exists::<ScoreByLength>;
    let start = (look_for_tour.run_if(not(by_length).and_then(has_stock_goal)), measure.run_if(by_length));
    let systems = (start.chain().run_if(run_once), insert_findings::<Unwinnable>, insert_findings::<BestLength>);
    app.add_systems(Update, systems.chain().in_set(CoachSystems::Prospect));
}

/// A rule that states a goal of its own may not be about tours at all.
fn has_stock_goal(panel: Res<Panel>) -> bool {
    !panel.has("Goal")
}

fn look_for_tour(variant: Res<Variant>, waker: Option<Res<JobWaker>>, mut jobs: Jobs<Option<Unwinnable>>) {
    // With no waker the first frame waits for this.
    let (variant, time) = (variant.clone(), if waker.is_some() { 10 * TIME } else { TIME });
    jobs.start(move |monitor| {
        let mut app = variant.build(|_| {}).ok()?;
        // They could make the search slow, and a board with no tour has none under them either.
        drop_vetoes_and_goals(app.world_mut());
        match find_tour(app.world_mut(), &Solver::new(), &Control::new(monitor, Some(time))) {
            Err(NoTour::Impossible(reason)) => Some(Unwinnable(reason)),
            _ => None,
        }
    });
}

fn measure(variant: Res<Variant>, mut jobs: Jobs<Option<BestLength>>, mut commands: Commands) {
    if let Some(best) = published_length(&variant) {
        return commands.insert_resource(best);
    }
    let variant = variant.clone();
    jobs.start(move |monitor| {
        let longest = Solver::new().threads(1).time_limit(TIME).monitored(monitor).longest(&variant).ok()?;
        Some(BestLength { moves: longest.path.steps().saturating_sub(1), is_proved: longest.is_proved })
    });
}
