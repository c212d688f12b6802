//! A date, as saves and the record write it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use time::{
    Date, OffsetDateTime,
    macros::{format_description, offset},
};

/// A date, written `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Day(pub Date);

/// One of a day's two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Daily {
    Full(Day),
    Quick(Day),
}

impl Daily {
    pub fn day(self) -> Day {
        let (Self::Full(day) | Self::Quick(day)) = self;
        day
    }

    pub fn noun(self) -> &'static str {
        if matches!(self, Self::Quick(_)) { "quick daily" } else { "daily" }
    }
}

/// The player's own time, or UTC where the system does not say.
fn now() -> OffsetDateTime {
    OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc())
}

impl Day {
    pub fn time_left() -> String {
        let now = now();
        format!("New dailies in {}h {:02}m.", 23 - now.hour(), 59 - now.minute())
    }

    pub fn today() -> Self {
        Self(now().date())
    }

    /// The latest day that has begun anywhere. A friend further east may have shared its puzzle.
    pub fn latest() -> Self {
        Self(OffsetDateTime::now_utc().to_offset(offset!(+14)).date())
    }

    /// How many minutes the player's clock is ahead of UTC.
    pub fn zone() -> i16 {
        now().offset().whole_minutes()
    }

    pub fn earlier_by(self, days: u16) -> Self {
        Self(self.0.saturating_sub(time::Duration::days(days.into())))
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = format_description!("[year]-[month padding:none]-[day padding:none]");
        Date::parse(text, form)
            .map(Self)
            .map_err(|_| format!("{text:?} is not a date like 2027-01-31"))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
