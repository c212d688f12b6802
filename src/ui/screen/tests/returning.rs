//! The journey's map, the daily puzzle and the record.

use insta::assert_snapshot;

use super::rig::*;
use crate::{
    features::{levels::LevelOrDaily, record::GameKind, saves::Effort},
    game::Outcome,
    notation::{Daily, Day},
    rules::Variant,
};

#[test]
fn the_journey_goes_from_the_title_through_a_win_to_the_next_level() {
    let mut rig = Rig::bare(tempfile::tempdir().unwrap());
    assert!(rig.see("The classic game").see("Today's puzzles").dots() > 100);
    rig.miss("Continue").keys("2").see("The ring").keys("1111111").see("3 stars!");
    rig.keys("\r").see("Corners first").paste("b1").see("That move loses");
    let mut rig = Rig::bare(rig.ended());
    assert_snapshot!("map", rig.keys("J").see(": 3 of ").see("Corners first").text());
    rig.keys("\x1BS").see("1 played, 1 won").see("Journey: 1 of");
}

#[test]
fn next_passes_over_a_level_that_has_three_stars() {
    let mut rig = Rig::new(&Variant::default());
    let corners = rig.paste("level 2").games.app.world().resource::<Variant>().clone();
    rig.paste(&tour_of(&corners).join(" ")).see("3 stars!");
    rig.paste("level 1").keys("1111111").see("next: The last stop");
}

#[test]
fn the_classic_game_is_one_key_from_the_title_and_a_returning_player_continues_it() {
    let mut rig = Rig::bare(tempfile::tempdir().unwrap());
    rig.keys("1").see("0 of 64").keys("\r1");
    Rig::bare(rig.ended()).see("Continue").keys("\r").see("2 of 64");
}

#[test]
fn a_pause_hides_the_board_and_stops_the_clock_and_a_save_keeps_it_and_the_checkpoint() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("\r1M11").see("4 of 64").keys("P").see("Paused").miss("4 of 64");
    let mut rig = Rig::bare(rig.ended());
    rig.keys("c").see("Paused").now += std::time::Duration::from_secs(600);
    assert_eq!(rig.keys("1").see("4 of 64").keys("B").steps(), 2);
    assert_eq!(rig.games.app.world().resource::<Effort>().time.as_secs(), 0);
    assert_eq!(rig.keys("ruuB").steps(), 2);
    rig.keys("u2B").see("No checkpoint");
}

#[test]
fn a_whole_path_that_is_typed_wins_a_level_with_clues() {
    let path = ":d3 e1 c2 a1 b3 d4 e2 c1 a2 b4 d5 c3 b5 a3 b1 d2 e4 c5 a4 b2 d1 e3 c4\r";
    Rig::new(&Variant::default()).paste("level 72").keys(path).see("3 stars!");
}

#[test]
fn the_daily_resumes_itself_and_leaves_its_line_on_the_terminal() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("n3").see("yet").keys("jh\r").see("Daily 2").keys("ttt");
    let mut rig = Rig::bare(rig.ended());
    rig.see("the daily").keys("1njh\r").see("Daily 2");
    let variant = rig.games.app.world().resource::<Variant>().clone();
    assert_eq!(
        rig.games.app.world().resource::<LevelOrDaily>(),
        &LevelOrDaily::Daily(Daily::Full(Day::today().earlier_by(1)))
    );
    rig.paste(&tour_of(&variant).join(" ")).see("Solved!").keys("njh").see("solved").miss("yet");
    assert!(rig.games.last_word().contains(", 1 hint, streak "));
}

#[test]
fn one_key_starts_the_quick_daily_or_the_next_level_and_the_map_opens_on_that() {
    let mut rig = Rig::new(&Variant::default());
    let variant = rig.keys("Q").see("Quick 2").games.app.world().resource::<Variant>().clone();
    rig.paste(&tour_of(&variant).join(" ")).see("Solved!");
    assert!(rig.games.last_word().contains("Knight's tour quick daily"));
    let mut rig = Rig::bare(rig.ended());
    rig.keys("jjj").see("streak is 1").see("The long one").keys("N").see("The ring");
    rig.paste("level 33").keys("J").see("The closed tour");
}

/// These names must not change, because players' record files contain them.
#[test]
fn the_kinds_of_game_keep_their_names() {
    for (keys, kind) in [
        ("njhhjjljl\r", "6x6 knight, closed, cylinder"),
        ("n2\r", "6x6 puzzle, easy"),
        ("n2kkl\r", "6x6 king puzzle, easy"),
        ("n2kl\r", "6x6 zip, easy"),
        ("N", "journey"),
    ] {
        let mut rig = Rig::new(&Variant::default());
        let world = rig.keys(keys).games.app.world_mut();
        assert_eq!(world.run_system_cached(|kind: GameKind| kind.key()).unwrap(), kind);
    }
}

#[test]
fn a_daily_that_is_left_stuck_remembers_that_its_solution_was_shown() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("daily").paste("solve").keys("u");
    while !rig.games.app.world().resource::<Outcome>().is_over() {
        rig.paste("1");
    }
    rig.paste("level 1").paste("daily");
    assert_eq!(rig.games.app.world().resource::<Effort>().solutions, 1);
}
