//! The journey's map, the daily puzzle and the record.

use insta::assert_snapshot;

use super::rig::*;
use crate::{
    notation::{Day, Occasion},
    rules::Variant,
};

#[test]
fn the_journey_goes_from_the_first_screen_through_a_win_to_the_next_level() {
    let mut rig = Rig::new(&Variant::default());
    rig.click("take the journey")
        .see("0 of 120 stars")
        .keys("\r")
        .see("Level 1: The ring")
        .keys("\r")
        .see("A knight leaps");
    rig.keys("11111111").see("3 stars!").click("next: Corners first").see("Level 2").paste("b1").see("That lost");
    rig.click("rewind; counts").miss("rewind; counts").see("Rewound").paste("b1");
    let mut rig = rig.restarted();
    assert_snapshot!("map", rig.keys("J").see("3 of 120 stars").see("2. Corners first").text());
    rig.keys("j").see("7. From the middle").keys("\x1BS").see("1 played, 1 won").see("1 of 40 levels");
}

#[test]
fn the_daily_resumes_itself_and_leaves_its_line_on_the_terminal() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("n3").see("not solved yet").keys("jh\r").see("Daily 2").keys("ttt");
    let mut rig = rig.restarted();
    rig.see("continue the daily").keys("njh\r").see("Daily 2");
    let variant = rig.games.app.world().resource::<Variant>().clone();
    assert_eq!(rig.games.app.world().resource::<Occasion>(), &Occasion::Daily(Day::today().earlier_by(1)));
    rig.paste(&tour_of(&variant).join(" ")).see("Solved!").keys("njh").see("solved in");
    assert!(rig.games.last_word().contains(", 1 hint, streak "));
}
