//! A game from its first move to its end, and the coach.

use std::time::Duration;

use bevy_ecs::prelude::{Commands, IntoScheduleConfigs, Res};
use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::rig::*;
use crate::{
    game::{Closure, Geometry, GeometrySystems, Grid},
    notation::Mark,
    rules::{Action, AppExtRules, Panel, Rule, Say, Variant},
    ui::screen::input::Input,
};

#[test]
fn a_win_is_replayed_and_then_shows_what_it_cost_and_what_comes_next() {
    let tour = tour_of(&board("5"));
    let mut rig = Rig::new(&board("5"));
    rig.keys("m").paste(&tour[..24].join(" ")).keys("turm");
    rig.now = Duration::from_secs(83);
    rig.frame(Input::key(KeyCode::Char('1')));
    assert!(rig.games.alarm().is_some_and(|next| next < Duration::from_millis(83_100)));
    assert_snapshot!(
        "won",
        rig.send(Input::None).miss(" 17 ").see("Time 1:23, 1 hint.").miss("open").text()
    );
    rig.click("the numbers").see(" 17 ").keys("\r").see("0 of 36");
}

#[test]
fn a_closed_tour_is_celebrated_and_an_open_one_leads_to_it() {
    let with = |closure| {
        let mut variant = board("6");
        variant.setup.closure = Some(closure);
        tour_of(&variant).join(" ")
    };
    let mut rig = Rig::new(&board("6"));
    rig.paste(&with(Closure::Open)).click("next: a closed tour").see("must be closed");
    rig.paste(&with(Closure::Closed)).see("A closed tour!");
}

#[test]
fn a_loss_keeps_its_score_whatever_is_pressed() {
    let mut rig = Rig::new(&Variant::default());
    assert_snapshot!("lost", rig.paste("c2 d4 b3 a1").text());
    for key in "1\rtrvT".chars() {
        rig.keys(&key.to_string()).see("4 of 64 squares");
    }
}

#[test]
fn why_shows_the_position_that_it_speaks_of_until_a_key_is_pressed() {
    let mut rig = Rig::new(&Variant::default());
    assert_snapshot!(
        "why",
        rig.paste("c2 d4 b3 c1 e2").keys("w").see("lost at step 3, b3:").see("○").text()
    );
    rig.see("Step 3 of your 5");
    assert_eq!(rig.keys("1").miss("○").steps(), 5);
    assert_eq!(rig.keys("w").click("play on from before it").steps(), 2);
    rig.keys("t")
        .see("Hint:")
        .keys("\r")
        .see("3 of 64")
        .keys("ss")
        .see("Here is a solution")
        .keys("u")
        .see("3 of 64");
}

#[test]
fn messages_name_squares_as_the_edges_do() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("a8").paste("a7").see("a7 is not").keys("a").paste("a7").see("1,0 is not");
}

#[test]
fn where_length_is_the_goal_the_coach_aims_at_the_longest_path() {
    let mut rig = Rig::new(&board("4").with_rule(Rule::shipped("no-crossing").unwrap()));
    rig.see("best known: 5");
    for _ in 0..6 {
        rig.keys("t").see("Hint:").keys("\r");
    }
    rig.see("5 moves; best known: 5").see("A longest path!");
}

#[test]
fn a_board_with_no_tour_says_so_first_and_offers_the_longest_path() {
    let mut rig = Rig::new(&board("4"));
    rig.see("No tour")
        .click("play for the longest path")
        .see("best known: 14")
        .see("Make the longest path");
    Rig::new(&board("4")).keys("\x1B\r1w").see("cannot be won at all");
}

#[test]
fn a_click_on_a_visited_square_offers_to_go_back_to_it() {
    let mut rig = Rig::new(&Variant::default());
    let second = Input::Square(rig.square("c7"));
    assert_eq!(rig.paste("a8 c7 e8 g7").send(second.clone()).see("go back to step 2").steps(), 4);
    assert_eq!(rig.send(second).steps(), 2);
    assert_eq!(rig.click("undo").steps(), 4);
    assert_eq!(rig.send(Input::Square(rig.square("h5"))).steps(), 5);
}

#[test]
fn a_rule_has_its_key_its_button_its_help_and_its_lines_and_the_buttons_stay() {
    let rule = Rule::new("chatty", |app| {
        let speak = |mut say: bevy_ecs::message::MessageWriter<Say>| {
            _ = say.write(Say::new("La la. ".repeat(200)))
        };
        app.add_action(Action::new("sing", "sing a song").key('u'), speak);
        app.world_mut().resource_mut::<Panel>().show("Mood", "good\x1B[2J");
    });
    let mut rig = Rig::new(&Variant::default().with_rule(rule));
    rig.see("Mood: good\\u{1b}[2J")
        .keys("?")
        .see("sing a song")
        .keys("u")
        .see("La la")
        .see("quit")
        .see("0 of 64");
    rig.paste("a8").miss("La la").click("sing").see("La la").keys(":undo\r").see("0 of 64");
}

#[test]
fn a_rule_is_explained_on_the_first_screen_and_its_marks_show_beside_labels() {
    fn mark_all(grid: Res<Grid>, mut commands: Commands) {
        for square in grid.squares() {
            commands.entity(square.entity).insert(Mark::new('$', "a coin"));
        }
    }
    let coins = Rule::new("coins", |app| {
        app.add_systems(Geometry, mark_all.in_set(GeometrySystems::Reshape));
    });
    let mut rig = Rig::new(
        &Variant::default().with_rule(coins.clone().describe("Every square has a coin to take.")),
    );
    rig.see("coin to take.").see("$ a coin").miss("the map").paste("a8");
    assert_eq!(rig.text().matches('$').count(), 63 + 1, "each free square's, and the legend's");
    rig.resize(80, 17).see("1$");
    Rig::new(&Variant::default().with_rule(coins.describe("Take it. ".repeat(60))))
        .see("... more under help");
}

#[test]
fn an_arrow_moves_the_wazir_and_a_drag_any_piece_and_going_back_undoes() {
    let mut variant = board("4");
    variant.setup.piece = crate::game::Piece::WAZIR;
    let mut rig = Rig::new(&variant);
    assert_eq!(
        [rig.keys("\rllj").steps(), rig.keys("k").steps(), rig.keys("k").steps()],
        [4, 3, 3]
    );
    let mut rig = Rig::new(&Variant::default());
    assert_eq!(rig.drag("a8 b8 c7 d7 e8").steps(), 3);
    assert_eq!(rig.send(Input::Drag(rig.square("c7"))).steps(), 2);
}

#[test]
fn a_drag_that_skips_squares_follows_the_pointer() {
    let mut variant = board("4");
    variant.setup.piece = crate::game::Piece::WAZIR;
    assert_eq!(Rig::new(&variant).drag("a4 d4 d2").steps(), 6);
}

#[test]
fn a_pasted_word_is_no_run_of_keys() {
    let mut rig = Rig::new(&Variant::default());
    assert_eq!(rig.paste("a8 c7").paste("us").see("I do not understand").steps(), 2);
}

#[test]
fn a_slide_shows_where_it_stops_and_that_square_can_be_clicked() {
    let mut rig = Rig::new(&Variant::default());
    let landing = Input::Square(rig.paste("level 85").see("○").see("←").square("a2"));
    assert_eq!(rig.send(landing).steps(), 5);
}

#[test]
fn where_the_board_has_numbers_the_moves_have_none_and_tab_reaches_them() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("level 47").keys("t").see("Hint:").miss("labelled").keys("2").see("does nothing");
    assert_eq!(rig.press(KeyCode::Tab).keys("\r").steps(), 2);
}

#[test]
fn a_hint_in_a_lost_game_shows_the_keys_for_why_and_rewind() {
    Rig::new(&Variant::default()).paste("c2 d4 b3").keys("t").see("w  ask why").see("b  rewind");
}
