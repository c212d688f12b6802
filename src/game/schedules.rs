//! Where a rule joins in. A rule is a plugin that adds systems to these schedules. The game runs a
//! schedule when it has that question to ask, and reads the answer from a resource.
//!
//! | Schedule | Question | Answer |
//! |---|---|---|
//! | [`Geometry`] | What shape is the board? | the squares' components |
//! | [`Veto`], [`ClosingVeto`] | Which of these moves are forbidden, or forced? | [`Candidates`] |
//! | [`EarlyWin`] | Does this path end here, before the board is full? | [`WinClaims`] |
//! | [`Goal`] | The path has ended, but is that a loss after all? | [`Objections`] |
//!
//! An answer must depend only on the path, because undo and the solver come back to a position by
//! many routes.

use std::{borrow::Cow, collections::BTreeSet};

use bevy_app::{App, MainScheduleOrder, Startup};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use super::{Moves, Position, Refusal, Square};

pub(super) fn plugin(app: &mut App) {
    use GeometrySystems::*;
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_startup_after(Startup, Geometry);
    app.configure_sets(Geometry, (Options, Reshape, DeriveLeaps, EditLeaps).chain())
        .init_schedule(Veto)
        .init_schedule(ClosingVeto)
        .init_schedule(Goal)
        .init_schedule(EarlyWin)
        .init_resource::<Candidates>()
        .init_resource::<Objections>()
        .init_resource::<WinClaims>();
}

/// The schedule that shapes the board. It runs once, just after `Startup`. Each of its systems
/// must be in one of the [`GeometrySystems`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry;

/// The stages of [`Geometry`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometrySystems {
    /// The player's options take effect, such as the piece and the holes.
    Options,
    /// A rule changes the piece, makes holes, relinks squares, or puts components on them.
    Reshape,
    /// [`Leaps`](super::Leaps) are derived from the links and the piece.
    DeriveLeaps,
    /// A rule adds or removes single leaps. The holes are dug by now, and every rule's items placed.
    EditLeaps,
}

/// The schedule for systems that forbid moves, by striking [`Candidates`]. It runs whenever the
/// legal moves are needed, the placement included.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Veto;

/// The schedule for systems that forbid the leap from a path's end back to its start, which a
/// [`Veto`] never sees. The start is the only candidate. If it is struck, the path is open.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClosingVeto;

/// The schedule for systems that judge a path that has ended: by filling the board, or with a claim
/// in [`EarlyWin`], such as an exit makes. Raising [`Objections`] makes that end a loss.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal;

/// The schedule for systems that end a game with a win before the board is full, by a claim in
/// [`WinClaims`]. It is asked about the path after every step. [`Goal`] then has its say.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EarlyWin;

/// A rule's own words: a `&'static str` or a `String`.
///
/// Bevy runs a schedule's systems in no set order. So where two rules speak, their words are
/// sorted, and the order never shows.
type Words = Cow<'static, str>;

/// The squares that the piece could go to next, and what the rules say of them.
#[derive(Resource, Clone, Debug, Default)]
pub struct Candidates {
    /// Each square, with the reason if a rule has struck it.
    squares: Vec<(Square, Option<Words>)>,
    /// The squares that rules insist on, each with the reason.
    forced: Vec<(Square, Words)>,
}

impl Candidates {
    /// Every candidate in reading order, whether or not another rule has struck it.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.squares.iter().map(|&(square, _)| square)
    }

    /// Forbids each candidate for which `is_forbidden` holds. A player who tries one reads
    /// "*square* is not allowed: *reason*."
    pub fn strike(
        &mut self,
        reason: impl Into<Cow<'static, str>>,
        mut is_forbidden: impl FnMut(Square) -> bool,
    ) {
        let reason = reason.into();
        self.strike_each(|square| is_forbidden(square).then(|| reason.clone()));
    }

    /// Makes the step to `square` the only legal one, and has the game take it as part of the
    /// player's move. It has no effect if `square` is no candidate, or if any rule strikes it.
    pub fn force(&mut self, reason: impl Into<Cow<'static, str>>, square: Square) {
        self.forced.push((square, reason.into()));
    }

    /// Forbids each candidate for which `reason_against` gives a reason.
    pub(crate) fn strike_each(&mut self, mut reason_against: impl FnMut(Square) -> Option<Words>) {
        for (square, struck) in &mut self.squares {
            if let Some(reason) = reason_against(*square) {
                keep_first(struck, reason);
            }
        }
    }

    /// Makes `moves` the candidates, with none struck or forced.
    pub(crate) fn offer(&mut self, moves: &[Square]) {
        self.squares.clear();
        self.forced.clear();
        self.squares.extend(moves.iter().map(|&square| (square, None)));
    }

    /// Once all the rules have spoken: if a forced square is still allowed, strikes the others.
    pub(super) fn settle(&mut self) {
        let Self { squares, forced } = self;
        forced.retain(|(square, _)| squares.contains(&(*square, None)));
        let Some(reason) = forced.iter().map(|(_, reason)| reason).min() else { return };
        for (square, struck) in squares {
            if !forced.iter().any(|(forced, _)| forced == square) {
                struck.get_or_insert_with(|| reason.clone());
            }
        }
    }

    /// The candidates that are not struck, in reading order.
    pub fn allowed(&self) -> impl Iterator<Item = Square> {
        self.squares.iter().filter(|(_, struck)| struck.is_none()).map(|&(square, _)| square)
    }

    /// The same as a list.
    pub(crate) fn moves(&self) -> Moves {
        self.allowed().collect()
    }

    pub(super) fn has_forced(&self) -> bool {
        !self.forced.is_empty()
    }

    /// The candidate at `position`, unless there is none or it is struck.
    pub(super) fn check(&self, position: Position) -> Result<Square, Refusal> {
        match self.squares.iter().find(|(square, _)| square.position == position) {
            Some(&(square, None)) => Ok(square),
            Some((_, Some(reason))) => {
                Err(Refusal::Vetoed { square: position, reason: reason.to_string() })
            }
            None => Err(Refusal::NotALeap(position)),
        }
    }
}

/// How a rule says no to a win, in [`Goal`]; or in [`Geometry`], to options that it cannot work with.
#[derive(Resource, Debug, Default)]
pub struct Objections(BTreeSet<Words>);

impl Objections {
    /// Rejects the win or the board, with a reason that the player reads.
    pub fn raise(&mut self, reason: impl Into<Cow<'static, str>>) {
        self.0.insert(reason.into());
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// All the reasons as one clause, if there are any.
    pub(crate) fn words(&self) -> Option<String> {
        let reasons: Vec<&str> = self.0.iter().map(|reason| reason.as_ref()).collect();
        (!reasons.is_empty()).then(|| reasons.join("; "))
    }
}

/// How a system in [`EarlyWin`] says that the path has won.
#[derive(Resource, Debug, Default)]
pub struct WinClaims(Option<Words>);

impl WinClaims {
    /// The game is won, in these words. No move can follow.
    pub fn claim(&mut self, words: impl Into<Cow<'static, str>>) {
        keep_first(&mut self.0, words.into());
    }

    pub(super) fn take(&mut self) -> Option<String> {
        self.0.take().map(String::from)
    }
}

/// Puts `words` into `slot`, unless what is there comes first in the alphabet.
fn keep_first(slot: &mut Option<Words>, words: Words) {
    if slot.as_ref().is_none_or(|kept| words < *kept) {
        *slot = Some(words);
    }
}

/// How many systems have been added to a schedule.
pub(crate) fn system_count(world: &World, label: impl ScheduleLabel) -> usize {
    world.resource::<Schedules>().get(label).map_or(0, |schedule| schedule.graph().systems.len())
}
