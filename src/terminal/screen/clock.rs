//! Time, as a resource. Whatever moves asks for its next frame; otherwise the runner sleeps.

use std::time::Duration;

use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
pub(super) struct Clock {
    /// When this frame began, counted from the start of the session.
    pub now: Duration,
    /// When the next frame is due even if nothing happens.
    pub alarm: Option<Duration>,
}

impl Clock {
    pub fn wake_at(&mut self, time: Duration) {
        self.alarm = Some(self.alarm.map_or(time, |alarm| alarm.min(time)));
    }
}
