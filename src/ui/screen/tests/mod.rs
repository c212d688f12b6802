//! The screens, with no terminal: input goes in, and the canvas comes out.

mod board;
mod drilling;
mod editing;
mod filling;
mod film;
mod getting_around;
mod learning;
mod playing;
mod returning;
mod rig;
mod slips;
