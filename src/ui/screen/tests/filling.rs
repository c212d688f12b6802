//! Filling a puzzle in, by keys alone and by mouse alone.

use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::rig::*;
use crate::{
    features::{puzzles::Puzzle, saves::SavedGame},
    game::Position,
    rules::{Rule, Variant},
    ui::screen::input::Input,
};

/// Its solution is `a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2`.
fn small_puzzle() -> Variant {
    let mut variant = board("3x4");
    let size = variant.setup.size;
    variant.setup.clues.extend(
        [("a3", 1), ("b1", 6), ("a2", 12)]
            .map(|(name, step)| (size.parse_square(name).unwrap(), step)),
    );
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
    rig.see("Easy puzzle")
        .keys("lll1")
        .see("1_")
        .keys("0")
        .see("4 of 12")
        .keys("j1\r")
        .see("1!")
        .keys("e")
        .miss("1!");
    rig.keys("k\r")
        .see("square for 11")
        .keys("d")
        .see("square for 9")
        .press(KeyCode::Tab)
        .keys("\r");
    for _ in 0..2 {
        rig.press(KeyCode::Tab).keys("\r");
    }
    rig.see("7 of 12").keys("w").see("No mistakes").keys("uu").see("5 of 12");
}

#[test]
fn by_mouse_a_puzzle_is_won_with_a_chain_a_ban_and_the_missing_steps() {
    let mut rig = Rig::new(&small_puzzle());
    assert!(rig.choose("a1 b3 d2").see("Chain a: 3 squares").see("and 2 links").dots() > 0);
    rig.choose("d2 c3").keys("-").choose("a2").see("3 of 12");
    assert!(
        SavedGame::of(rig.games.app.world())
            .to_string()
            .ends_with("note link b3 d2\nnote ban c3 a2\nend of save\n")
    );
    rig.choose("a3 c2 a1").see("7 of 12").choose("a2 c1 d3 b2").see("10 of 12");
    rig.choose("b2 c3")
        .click("7-8")
        .click("8")
        .click("mistakes")
        .see("8x")
        .send(Input::RightClick(rig_square("c3")))
        .miss("8x");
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
    Rig::new(&small_puzzle())
        .paste("set c2 2")
        .paste("ban c2 a1")
        .keys("w")
        .see("1 mistake")
        .miss("2x");
}

#[test]
fn a_puzzle_opens_with_its_start_in_hand_and_an_undo_goes_back_to_where_one_was() {
    let mut rig = Rig::new(&small_puzzle());
    rig.see("make it step 2")
        .choose("c2 a1")
        .see("square for 4")
        .keys("u")
        .see("square for 3")
        .keys("r")
        .see("square for 4");
    rig.keys("uu").choose("c2").see("4 of 12");
}

#[test]
fn a_drag_draws_and_takes_back_and_a_right_click_bans_or_erases() {
    let mut rig = Rig::new(&small_puzzle());
    rig.drag("a3 b2 c2 b2 a1 b3").see("6 of 12").send(Input::Drag(rig_square("a1"))).see("5 of 12");
    rig.send(Input::RightClick(rig_square("b3")))
        .see("✕")
        .send(Input::RightClick(rig_square("a1")))
        .see("4 of 12");
}

fn rig_square(name: &str) -> crate::game::Position {
    small_puzzle().setup.size.parse_square(name).unwrap()
}

#[test]
fn a_chain_keeps_its_name_when_an_older_one_is_numbered() {
    let mut rig = Rig::new(&small_puzzle());
    rig.paste("link c2 a1")
        .paste("link d3 b2")
        .see("a+1")
        .see("b+1")
        .paste("set c2 2")
        .miss("a+1")
        .see("b+1");
}

#[test]
fn zip_is_drawn_with_the_arrows_and_shows_no_steps() {
    let mut zip = board("3")
        .with_rule(Rule::shipped("order=a3,c3,b2,c1").unwrap())
        .with_rule(Rule::shipped("walls=b3:b2").unwrap());
    zip.setup.piece = crate::game::Piece::WAZIR;
    zip.setup.start = Some(crate::game::Position::new(0, 0));
    zip.setup.end = Some(crate::game::Position::new(2, 2));
    let mut rig = Rig::new(&zip);
    rig.see("Use the arrows")
        .miss("Missing")
        .keys("j")
        .see("2 of 9")
        .keys("k")
        .see("1 of 9")
        .keys("lj")
        .see("2 of 9");
    rig.keys("ljh").see("5 of 9").drag("c3").see("3 of 9").drag("c3 c2 b2 a2 a1 b1").see("Solved!");
}

#[test]
fn a_win_stays_and_is_set_beside_earlier_ones() {
    let mut rig = Rig::new(&small_puzzle());
    rig.frame(Input::key(KeyCode::Char('C'))).now = std::time::Duration::from_secs(70);
    rig.frame(Input::None).see("1:10").frame(Input::key(KeyCode::Char('C')));
    rig.paste("c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2").see("Solved!");
    rig.choose("c2 c2").keys("tj").see("another puzzle").miss("go back").see("Time 1:1");
    let mut rig = Rig::with(&small_puzzle(), FULL_COLOUR, rig.home);
    rig.paste("c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2").see("A new best! It was 1:1");
    let mut rig = Rig::with(&small_puzzle(), FULL_COLOUR, rig.home);
    rig.paste("c2 a1 b3 d2 b1 c3 d1 b2 d3").keys("ttt").see("Solved!").miss("Entered").miss("best");
}

#[test]
fn only_squares_that_the_rules_allow_are_offered_and_a_run_goes_on_past_a_clue() {
    let mut variant = small_puzzle().with_rule(Rule::shipped("swap=a2:king").unwrap());
    variant.setup.clues.insert(variant.setup.size.parse_square("a1").unwrap(), 3);
    let mut rig = Rig::new(&variant);
    // Of a3's neighbours only c2 is a knight's move away, and free.
    rig.press(KeyCode::Tab).keys("\r").see("square for 4").miss("not allowed");
    assert!(SavedGame::of(rig.games.app.world()).to_string().contains("note set c2 2"));
}

#[test]
fn the_hand_follows_a_move_that_is_typed() {
    Rig::new(&small_puzzle()).paste("c2").see("square for 3");
}

#[test]
fn a_drag_along_numbers_that_are_entered_erases_none() {
    for dragged in ["a4 b4 c4", "b4 c4"] {
        let mut variant = board("4");
        variant.setup.piece = "king".parse().unwrap();
        variant.setup.clues.extend([(Position::new(0, 0), 1), (Position::new(3, 0), 16)]);
        Rig::new(&variant).paste("set c4 3").paste("set d4 4").drag(dragged).see("5 of 16");
    }
}

#[test]
fn a_signposts_chains_are_joined_in_any_order_along_the_arrows() {
    let arrows = "a4:s,b4:s,c4:s,d4:s,a3:s,b3:e,c3:se,d3:n,a2:n,b2:ne,c2:n,d2:w,a1:ne,b1:n,c1:w";
    let mut signpost = board("4").with_rule(Rule::shipped(&format!("signpost={arrows}")).unwrap());
    signpost.setup.clues.insert(crate::game::Position::new(0, 0), 1);
    let mut rig = Rig::new(&signpost);
    // From c3 the arrow leads only to d2, and b2, which points at c3, is not offered.
    rig.keys("\x1B").choose("c3 b2").miss("1 link").keys("\x1B").choose("c3 d2 c2").see("2 links");
    rig.keys("\x1B").choose("a4 a2 a3 a1 b2 c3").see("8 of 16");
    rig.keys("y").see("Copied");
    let copied = rig.games.app.world().resource::<crate::ui::screen::clipboard::ToCopy>().0.clone();
    rig.paste(&copied).see("1 of 16").see("Signpost, 4x4");
}

#[test]
fn choosing_every_square_in_turn_wins_though_the_hand_goes_on_past_a_clue() {
    Rig::new(&small_puzzle()).choose("c2 a1 b3 d2 b1 c3 d1 b2 d3 c1").see("Solved!");
}

#[test]
fn a_typed_path_goes_on_from_the_entries_and_never_leaves_the_puzzle() {
    let mut rig = Rig::new(&small_puzzle());
    rig.paste("b3 d2 b1 c3").see("of 12").miss("of 64");
    let mut rig = Rig::new(&small_puzzle());
    rig.choose("c2 a1").paste("b3 d2 b1 c3 d1 b2 d3 c1 a2").see("Solved!");
}

#[test]
fn each_hint_in_a_zip_takes_the_line_on_and_draws_what_it_supposes() {
    let mut rig = Rig::new(&Variant::default());
    assert!(rig.paste("level 89").keys("t").see("Where can the line go").keys("t").dots() > 20);
    for squares in 2..12 {
        for _ in 0..4 {
            if !rig.text().contains(&format!(" {squares} of 36")) {
                rig.keys("t");
            }
        }
        rig.see(&format!(" {squares} of 36 squares")).miss("and 1 link");
    }
}
