//! What outlives a game, and its policy: starting and resuming, saving, recording, stars and streaks.

mod host;
mod launch;
mod packs;
mod recording;
mod saving;
mod standing;
mod streak;
mod unfinished;

pub(crate) use host::Host;
pub(crate) use launch::{Audience, Launch};
pub(crate) use recording::{Earned, ShareLine};
pub(crate) use saving::{SessionSystems, leave};
pub(crate) use standing::{DailyResult, MOST_STARS, Standing, clock_time};
pub(crate) use streak::Streak;
pub(crate) use unfinished::{Unfinished, UnfinishedGame};
