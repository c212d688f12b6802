//! Goes on from one leg of a drill to the next.

use std::time::Duration;

use super::prelude::*;
use crate::{
    features::{
        drills::NextLeg,
        host::{Host, Launch},
    },
    game::GameSystems,
    ui::requests::hand_over,
};

/// How long the shortest route is shown after a leg that was over par. The drill's clock is stopped
/// meanwhile.
const TIME_TO_SEE: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    let is_between_legs = resource_exists::<NextLeg>;
    app.add_systems(
        Update,
        skip_route
            .run_if(is_between_legs)
            .after(ScreenSystems::FirstKeys)
            .before(Screen::Board)
            .in_set(GameSystems::Input)
            .run_if(in_state(Screen::Board)),
    )
    .add_systems(PostUpdate, go_on.run_if(is_between_legs).in_set(Screen::Board));
}

/// Stops showing the route at any key or click, and consumes that input.
fn skip_route(mut input: ResMut<Input>, mut next: ResMut<NextLeg>) {
    next.shows_route &= !input.take().is_press();
}

fn go_on(
    next: Res<NextLeg>,
    host: Res<Host>,
    mut due: Local<Option<Duration>>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    let due = *due.get_or_insert(clock.now + TIME_TO_SEE);
    if next.shows_route && clock.now < due {
        clock.wake_at(due);
    } else {
        hand_over(Launch::leg(next.drill.clone(), &host), &mut commands);
    }
}
