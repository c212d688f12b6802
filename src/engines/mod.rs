//! The fast searches: plain graphs in, answers out. Nothing here knows of Bevy, or of rules.

mod abilities;
pub(crate) mod anneal;
pub(crate) mod best;
mod bits;
mod branching;
pub(crate) mod circuit;
pub(crate) mod construct;
mod control;
pub(crate) mod count;
pub(crate) mod deduction;
pub(crate) mod fold;
pub(crate) mod list;
mod locks;
pub(crate) mod longest;
mod obstruction;
mod problem;
mod reason;
mod rectangle;
pub(crate) mod reversal;
pub(crate) mod search;
mod sink;
mod step_set;

pub(crate) use abilities::Engine;
pub(crate) use control::{Control, Halt, Monitor, Progress, on_threads};
pub(crate) use locks::Locks;
pub(crate) use obstruction::obstruction;
pub(crate) use problem::Problem;
pub(crate) use reason::Reason;
pub(crate) use rectangle::theorem_against;
pub(crate) use sink::{Shard, Sink, Sinks};
