//! How the board is drawn.

use std::time::Duration;

use crossterm::event::KeyCode;
use insta::assert_snapshot;
use termprofile::TermProfile;

use super::rig::*;
use crate::{
    rules::{Rule, Variant},
    ui::screen::{input::Input, theme::Theme},
};

const OPENING: &str = "a8 c7 e8 g7 e6 d8 b7 a5 c4 e3 f1 g3";

#[test]
fn the_path_has_a_tail_unless_more_or_less_is_asked_for_and_large_squares_have_pictures() {
    let mut rig = Rig::new(&Variant::default());
    assert_snapshot!("welcome", rig.text());
    assert_snapshot!("small", rig.paste(OPENING).text());
    let tail = rig.dots();
    assert!(
        tail > 0
            && rig.keys("p").dots() > 2 * tail
            && rig.keys("p").dots() == 0
            && rig.keys("p").dots() == tail
    );
    assert_snapshot!("large", rig.keys("oe").resize(120, 40).text());
}

#[test]
fn an_uncrossed_path_is_drawn_whole_at_any_size() {
    let uncrossed = "a8 c7 e8 g7 h5 g3 f1 d2 b1";
    let mut plain = Rig::new(&Variant::default());
    let whole = plain.paste(uncrossed).keys("p").dots();
    assert_eq!(
        Rig::new(&Variant::default().with_rule(Rule::shipped("no-crossing").unwrap()))
            .paste(uncrossed)
            .dots(),
        whole
    );
}

#[test]
fn no_line_hides_a_number() {
    for (width, height) in [(80, 24), (100, 30), (120, 40), (200, 55)] {
        let mut rig = Rig::new(&Variant::default());
        rig.resize(width, height).keys("vp").paste(&tour_of(&Variant::default())[..60].join(" "));
        let digits = |rig: &Rig| {
            rig.text()
                .lines()
                .map(|line| {
                    line.chars().take(usize::from(width) - 45).filter(char::is_ascii_digit).count()
                })
                .sum::<usize>()
        };
        let with_lines = digits(&rig);
        assert!(rig.dots() > 0 && rig.keys("p").dots() == 0);
        assert_eq!(with_lines, digits(&rig));
    }
}

#[test]
fn the_game_is_playable_with_no_colour_and_in_ascii() {
    let theme = Theme { colours: TermProfile::NoColor, is_ascii: true, ..FULL_COLOUR };
    let mut rig = Rig::with(&Variant::default(), theme, tempfile::tempdir().unwrap());
    assert_snapshot!("plainest", rig.paste(OPENING).keys("oe").text());
    assert!(rig.resize(200, 55).keys("n").text().is_ascii());
}

#[test]
fn a_leap_is_animated_unless_that_is_off_and_a_key_never_waits_for_it() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("\r").frame(Input::key(KeyCode::Char('1')));
    let taking_off = rig.text();
    rig.now += Duration::from_millis(40);
    assert_ne!(rig.frame(Input::None).text(), taking_off);
    assert!(rig.games.alarm().is_some());
    assert_eq!(rig.frame(Input::key(KeyCode::Char('1'))).steps(), 3);
    rig.keys("m").frame(Input::key(KeyCode::Char('1')));
    assert_eq!((rig.steps(), rig.games.alarm()), (4, None));
}

#[test]
fn the_piece_and_the_way_out_stay_in_view_in_small_windows() {
    for (width, height) in [(12, 4), (14, 40), (200, 4), (64, 16), (30, 9)] {
        let mut rig = Rig::new(&board("26"));
        rig.resize(width, height).paste("m13").keys("?\x1Bn\x1Bc:x\x1Bve").see("♞").see("quit");
    }
}

#[test]
fn every_screen_can_be_drawn_in_any_window() {
    use crate::ui::requests::Screen::{self, *};
    let screens = [Board, Help, Menu, Saves, Prompt, Journey, Record, Inspector, Title];
    for (keys, screen) in ["", "?", "n", "c", ":", "J", "S", "I", "\x1B"].into_iter().zip(screens) {
        let mut rig = Rig::new(&Variant::default());
        rig.paste("c2 d4 b3").keys("mn\r").keys(keys);
        assert_eq!(*rig.games.app.world().resource::<bevy_state::state::State<Screen>>(), screen);
        for (width, height) in [0, 1, 2, 5, 9, 17, 63]
            .into_iter()
            .flat_map(|width| [0, 1, 2, 3, 6, 16].map(|height| (width, height)))
        {
            assert_eq!(
                rig.resize(width, height).buffer().content.len(),
                usize::from(width * height)
            );
        }
    }
}
