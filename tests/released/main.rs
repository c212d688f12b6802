//! What released versions let people write and store. Nothing in this folder changes, but to add a release.

// `magic` is slow, so Cargo.toml makes it a test of its own.
#[allow(dead_code, reason = "only their tests run, not their `main`")]
mod examples {
    mod coins;
    mod front_end;
    mod locked_centre;
    mod portal;
    mod scripted_test;
    mod two_players;
}
mod stored;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support.rs"]
mod support;
