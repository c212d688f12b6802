//! The system tests, as one program so that they link once.

mod any_board;
mod board_files;
mod command_line;
mod game;
mod line_mode;
mod random_boards;
mod rules;
mod solver;
mod support;
