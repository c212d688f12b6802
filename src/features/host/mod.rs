//! The program that runs the games: what it offers, and how it starts or resumes one.

mod launch;
mod loading;
mod packs;
mod plugins;
mod program;
mod unfinished;

pub(crate) use launch::{Audience, Launch};
pub use plugins::KnightsTourPlugins;
pub(crate) use program::Host;
pub(crate) use unfinished::{Unfinished, UnfinishedGame};
