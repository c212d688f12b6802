//! Runs the tests that the examples have.

#![expect(dead_code, reason = "each has a `main`")]

#[path = "../../docs/examples/coins.rs"]
mod coins;
#[path = "../../docs/examples/drawbridge.rs"]
mod drawbridge;
#[path = "../../docs/examples/front_end.rs"]
mod front_end;
#[path = "../../docs/examples/lamplighter.rs"]
mod lamplighter;
#[path = "../../docs/examples/locked_centre.rs"]
mod locked_centre;
#[path = "../../docs/examples/locked_centre_as_data.rs"]
mod locked_centre_as_data;
#[path = "../../docs/examples/magic.rs"]
mod magic;
#[path = "../../docs/examples/scripted_test.rs"]
mod scripted_test;
#[path = "../../docs/examples/two_players.rs"]
mod two_players;
