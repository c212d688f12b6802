//! The system tests, as one program so that they link once.

mod any_board;
mod board_files;
mod check;
mod coach;
mod command_line;
mod count;
mod game;
mod line_mode;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod pty;
mod puzzles;
mod random_boards;
mod rules;
mod saves;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod screenshot;
mod solver;
mod support;
