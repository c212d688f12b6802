//! The whole game and its solver, on Bevy's ECS. This folder uses no other part of the crate.
//!
//! A player places a knight, and tries to land on every square once. A *rule* is a plugin that
//! changes that game, by forbidding some moves for example.
//!
//! If you are new to Bevy, read docs/learning.md first. Then read the files in this order:
//!
//! | File | What is in it |
//! |---|---|
//! | `squares.rs` | each square is an entity, linked to its four neighbours |
//! | `leaps.rs` | following those links gives the squares that the piece can leap to |
//! | `intent.rs` | what a player can ask for, and how the game says no |
//! | `schedules.rs` | where a rule's systems join in |
//! | `board.rs` | the one `step`, `step_back`, `legal_moves` and `judge` |
//! | `frame.rs` | the system that reads the intents, and plays a turn for each |
//! | `turn.rs` | the systems that move the piece, label the legal moves and detect the outcome |
//! | `history.rs` | undo, redo and restart |
//! | `walk.rs` | the solver: a recursion from square to square |
//! | `tests.rs` | a whole game and a whole search, on a bare `App` |
//!
//! `position.rs`, `piece.rs` and `outcome.rs` hold plain values, which you can look up as you meet
//! them.

mod board;
mod frame;
mod history;
mod intent;
mod leaps;
mod outcome;
mod piece;
mod position;
mod schedules;
mod squares;
#[cfg(test)]
mod tests;
mod turn;
mod walk;

use bevy_app::App;

pub(crate) use board::{Board, ChangingBoard, FixedStart, Moves, free_squares};
pub use board::{Path, StepTaken, StepTakenBack};
pub use frame::{Ended, GameSystems};
pub(crate) use frame::{IntentCursor, Opening, also_send, play, read_intents};
pub(crate) use history::{Edit, History, remember};
pub use intent::{Intent, Note, Refusal, Refused};
pub use leaps::LeapFinder;
pub(crate) use leaps::tidy_leaps;
pub(crate) use outcome::EndCause;
pub use outcome::{Closure, Outcome};
pub use piece::Piece;
pub(crate) use position::column_letters;
pub use position::{Position, SetupError, Size};
pub(crate) use schedules::system_count;
pub use schedules::{
    Candidates, ClosingVeto, EarlyWin, Geometry, GeometrySystems, Goal, Objections, Veto, WinClaims,
};
pub(crate) use squares::IsSquare;
pub use squares::{Down, Grid, Leaps, Left, MoveLabel, Occupancy, Right, Square, Up};
pub use turn::{Moved, Ruling, label_moves};
pub(crate) use turn::{ThisTurn, Turn, ask_rules, refuse};
pub(crate) use walk::{Guide, Visit, find_tours};

/// Adds a board of linked squares. That is all that the solver needs.
pub(crate) fn board_plugin(app: &mut App, size: Size) {
    squares::spawn_squares(app.world_mut(), size);
    app.add_plugins((schedules::plugin, leaps::plugin, board::plugin));
    // A rule's observers run in the solver's worlds too, and may ask for any of these.
    app.init_resource::<Outcome>()
        .add_message::<Intent>()
        .add_message::<Moved>()
        .add_message::<Ended>();
}

/// Adds the systems with which a player takes turns on that board.
pub(crate) fn play_plugin(app: &mut App) {
    app.add_plugins((turn::plugin, frame::plugin));
}
