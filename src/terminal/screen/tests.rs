//! The screens, with no terminal: input goes in, and the canvas comes out.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::layout::Size;

use super::{input::Input, session::Session, theme::Theme};
use crate::{
    rules::{Rulebook, Variant},
    storage::Home,
    terminal::{Host, Launch},
};

#[test]
fn the_piece_stays_in_view_in_any_window_that_has_room_for_a_square() {
    let host = Host { rulebook: Rulebook::new(), home: Home::default(), plugins: Vec::new() };
    for (width, height) in [(7, 3), (9, 40), (200, 3), (64, 16), (30, 9)] {
        let launch = Launch::new(&Variant::default());
        let mut session = Session::playing(&launch, &host, super::plugin, Theme::fixed(), None).unwrap();
        for key in "jjj ?xnq".chars() {
            session.frame(Input::key(KeyCode::Char(key)), Size::new(width, height), Duration::ZERO);
        }
        let text: String = session.canvas().buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert!(text.contains(" K "), "{width}x{height}: {text}");
    }
}
