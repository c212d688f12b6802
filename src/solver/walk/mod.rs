//! The linked walk, and the questions that it answers. [`recursion`] is the walk itself.

mod early_win;
mod first;
mod following;
mod guide;
mod listing;
mod methods;
mod recursion;
mod retreats;

pub(super) use early_win::first_win;
pub(super) use first::first_tour;
pub(super) use listing::list;
pub(super) use methods::{is_distinct, on_worlds, walk_by};
pub(super) use recursion::{Guide, Visitor, walk};
pub(super) use retreats::first_tour_with_retreats;
