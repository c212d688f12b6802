//! The fast searches: plain graphs in, answers out. Nothing here knows of Bevy, or of rules.

pub(crate) mod circuit;
mod clued;
pub(crate) mod construct;
mod control;
pub(crate) mod count;
pub(crate) mod list;
mod obstruction;
mod problem;
mod random;
mod reason;
mod rectangle;
pub(crate) mod search;
mod sink;

pub(crate) use clued::Clued;
pub(crate) use control::{Control, Halt, Monitor, on_threads};
pub(crate) use obstruction::obstruction;
pub(crate) use problem::Problem;
pub(crate) use random::{Random, mix};
pub(crate) use reason::Reason;
pub(crate) use rectangle::theorem_against;
pub(crate) use sink::{Shard, Sink, Sinks};
