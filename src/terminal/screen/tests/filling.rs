//! Filling a puzzle in, by keys alone and by mouse alone.

use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::rig::*;
use crate::{puzzle::Puzzle, rules::Variant, storage::SavedGame, terminal::screen::input::Input};

/// Its solution is `a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2`.
fn small_puzzle() -> Variant {
    let mut variant = board("3x4");
    let size = variant.setup.size;
    variant
        .setup
        .clues
        .extend([("a3", 1), ("b1", 6), ("a2", 12)].map(|(name, step)| (size.parse_square(name).unwrap(), step)));
    variant
}

impl Rig {
    fn choose(&mut self, squares: &str) -> &mut Self {
        for name in squares.split(' ') {
            self.send(Input::Square(self.square(name)));
        }
        self
    }
}

#[test]
fn by_keys_a_step_goes_on_any_square_and_a_run_goes_on_from_any_number() {
    let mut rig = Rig::new(&small_puzzle());
    rig.see("Easy puzzle").keys("lll1").see("1_").keys("0").see("4 of 12").keys("j1\r").see("1!").keys("e").miss("1!");
    rig.keys("k\r").see("square for 11").keys("d").see("square for 9").press(KeyCode::Tab).keys("\r");
    for _ in 0..2 {
        rig.press(KeyCode::Tab).keys("\r");
    }
    rig.see("7 of 12").keys("w").see("No mistakes").keys("uu").see("5 of 12");
}

#[test]
fn by_mouse_a_puzzle_is_won_with_a_chain_a_ban_and_the_missing_steps() {
    let mut rig = Rig::new(&small_puzzle());
    assert!(rig.choose("a1 b3 d2").see("a+2").dots() > 0);
    rig.choose("d2 c3").click("ban").choose("a2").see("3 of 12");
    assert!(
        SavedGame::of(rig.games.app.world()).to_string().ends_with("note link b3 d2\nnote ban c3 a2\nend of save\n")
    );
    rig.choose("a3 c2 a1").see("7 of 12").choose("a2 c1 d3 b2").see("10 of 12");
    rig.choose("b2 c3").click("8").click("mistakes").see("8x").click("erase").miss("8x");
    rig.choose("c3 b1 c3 d1").see("Solved!").see("1 hint");
}

#[test]
fn a_hint_takes_three_presses_and_the_id_is_there_at_any_time() {
    let id = "k17b1j693fqdtjm70by5qkkfbmsq";
    let mut rig = Rig::new(&id.parse::<Puzzle>().unwrap().variant());
    rig.keys("t").see("Where can step 3 go?").see("12 of 32");
    assert_snapshot!("reason", rig.keys("t").see("12 of 32").text());
    rig.keys("t").see("13 of 32").keys("i").see(id);
}

#[test]
fn a_digit_that_could_begin_a_longer_label_waits_for_the_rest() {
    let mut variant = Variant::default();
    variant.setup.piece = "1,2+1,3".parse().unwrap();
    let mut rig = Rig::new(&variant);
    assert_eq!(rig.paste("d4").keys("1").steps(), 1);
    rig.keys("6\r").paste("e1").see("e1 has already");
    assert_eq!(rig.keys("u2").steps(), 2);
}

#[test]
fn a_step_that_is_too_high_is_refused_whole() {
    let mut rig = Rig::new(&small_puzzle());
    rig.keys("l5").see("5_").keys("0").see("No tour of this board").see("50.").see("3 of 12");
}

#[test]
fn a_wrong_ban_marks_no_right_square_as_wrong() {
    Rig::new(&small_puzzle()).paste("set c2 2").paste("ban c2 a1").keys("w").see("1 mistake").miss("2x");
}
