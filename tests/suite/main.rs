//! The system tests, as one program so that they link once.

mod any_board;
mod audit;
mod best;
mod board_files;
mod changing;
mod check;
mod coach;
mod command_line;
mod count;
mod deductions;
mod drills;
mod engines;
mod examples;
mod foreign_rules;
mod game;
#[cfg(unix)]
mod hosting;
mod inspecting;
mod layout;
mod line_mode;
mod longest;
mod manual;
mod mazes;
#[cfg(unix)]
mod mixes;
mod notes;
mod options_count;
mod own_app;
mod packs;
mod pictures;
#[cfg(unix)]
mod pty;
mod puzzles;
mod random_boards;
mod reading;
mod record;
mod ruled_puzzles;
mod rules;
mod saves;
#[cfg(unix)]
mod screen;
mod scripting;
mod shipped;
mod solver;
mod stopping;
mod support;
mod symmetry;

// The shipped rules import `crate::prelude`.
use knights_tour::prelude;
