//! What a rule's systems read and write.

use std::borrow::Cow;

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use crate::board::Square;

/// The schedule for systems that forbid moves. It runs whenever legal moves are needed, the
/// placement included, and its systems strike [`Candidates`].
///
/// A veto must depend only on the [`Path`] (or the squares' `Occupancy`) and on fixed data: undo
/// and the solver revisit positions in any order.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Veto;

/// The schedule for systems that judge a full board. One that raises [`Objections`] turns the win
/// into a loss. Like a veto, a goal must depend only on the path and on fixed data.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal;

/// The squares visited so far, in order. It dereferences to a slice, whose last square is the
/// piece's, and is empty before the placement.
#[derive(Resource, Debug, Default)]
pub struct Path(pub(super) Vec<Square>);

impl std::ops::Deref for Path {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.0
    }
}

/// The squares that the piece could go to next, for [`Veto`] systems to strike.
#[derive(Resource, Debug, Default)]
pub struct Candidates(pub(super) Vec<(Square, Option<Cow<'static, str>>)>);

impl Candidates {
    /// Forbids each candidate for which `is_forbidden` holds. A player who tries one reads
    /// "*square* is not allowed: *reason*."
    pub fn strike(&mut self, reason: impl Into<Cow<'static, str>>, mut is_forbidden: impl FnMut(Square) -> bool) {
        let reason = reason.into();
        for (square, struck) in &mut self.0 {
            // Of two reasons the alphabetically first stands, so the order of rules never shows.
            if struck.as_ref().is_none_or(|other| reason < *other) && is_forbidden(*square) {
                *struck = Some(reason.clone());
            }
        }
    }
}

/// How a rule says no to a whole board: to a full one in [`Goal`], or in
/// [`Geometry`](crate::Geometry) to options that it cannot work with.
#[derive(Resource, Debug, Default)]
pub struct Objections(Vec<Cow<'static, str>>);

impl Objections {
    /// Rejects the board, with a reason that the player reads.
    pub fn raise(&mut self, reason: impl Into<Cow<'static, str>>) {
        self.0.push(reason.into());
    }

    /// Takes all reasons as one clause, sorted so that the order of rules never shows.
    pub(super) fn take(&mut self) -> Option<String> {
        self.0.sort();
        self.0.dedup();
        let reasons = std::mem::take(&mut self.0);
        (!reasons.is_empty()).then(|| reasons.join("; "))
    }
}

/// Inserted by a rule that leaves no full tour. The game then asks for a long path, and ends with
/// the path's length as a score rather than as a loss.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct ScoreByLength;
