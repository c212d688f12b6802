//! Mistyped keys and stray clicks, which must not cost the player anything.

use crossterm::event::KeyCode;

use super::rig::*;
use crate::{
    features::{notes::Worksheet, record::Record, saves::Effort, storage::Home},
    game::Piece,
    notation::Day,
    rules::Variant,
    ui::screen::input::Input,
};

impl Rig {
    /// Types keys with no time between them.
    fn type_fast(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.frame(Input::key(KeyCode::Char(key)));
        }
        self.send(Input::None)
    }

    fn step_on(&self, name: &str) -> u32 {
        let world = self.games.app.world();
        world.resource::<Worksheet>().steps
            [world.resource::<Variant>().setup.size.index(self.square(name))]
    }
}

#[test]
fn a_squares_name_moves_there_or_does_nothing() {
    let mut rig = Rig::new(&Variant::default());
    assert_eq!(rig.type_fast("d4").type_fast("f5").step_on("f5"), 2);
    assert_eq!(rig.type_fast("b3").see("not a knight's move").steps(), 2);
    assert_eq!(rig.type_fast("h6").step_on("h6"), 3);
    assert_eq!(rig.keys("g8\r").step_on("g8"), 4);
    assert_eq!(rig.games.app.world().resource::<Effort>().hints, 0);
    assert_eq!(Rig::new(&board("12")).type_fast("a12").step_on("a12"), 1);
}

#[test]
fn a_solution_is_shown_only_at_the_second_press() {
    let mut rig = Rig::new(&Variant::default());
    assert_eq!(rig.keys("\rs").press(KeyCode::Tab).keys("s").see("Show a solution?").steps(), 1);
    let mut rig = Rig::new(&board("5"));
    assert_eq!(rig.keys("\rs").see("Show a solution?").keys("1s").steps(), 2);
    assert_eq!(rig.keys("s").steps(), 25);
}

#[test]
fn one_undo_takes_back_a_drag_or_a_return_to_the_checkpoint() {
    let mut variant = board("4");
    variant.setup.piece = Piece::WAZIR;
    let mut rig = Rig::new(&variant);
    assert_eq!(rig.paste("a1").keys("M").drag("a2 a3 a4 b4").steps(), 5);
    assert_eq!(rig.keys("u").steps(), 1);
    assert_eq!(rig.keys("r").paste("c4").keys("B").steps(), 1);
    assert_eq!(rig.keys("u").steps(), 6);
    assert_eq!(rig.keys("u").steps(), 5);
}

#[test]
fn the_prompt_is_empty_in_the_next_game() {
    Rig::new(&Variant::default()).keys(":level 4\r:level 5\r").miss("understand").see("The notch");
}

#[test]
fn a_key_that_means_nothing_says_so() {
    Rig::new(&Variant::default()).keys("г").see("alphabet").keys("U").see("Caps");
    Rig::bare(tempfile::tempdir().unwrap()).keys("г").see("does nothing");
}

#[test]
fn a_number_goes_to_the_square_under_the_mouse() {
    let mut variant = board("5");
    variant.setup.clues.extend(
        [("a1", 1), ("c3", 25)]
            .map(|(name, step)| (variant.setup.size.parse_square(name).unwrap(), step)),
    );
    let mut rig = Rig::new(&variant);
    rig.drag("b3").send(Input::Hover(Rig::new(&variant).square("e5"))).keys("11");
    assert_eq!([rig.step_on("b3"), rig.step_on("e5")], [2, 11]);
}

#[test]
fn a_level_earns_no_star_on_the_day_that_its_solution_was_shown() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("level 1").keys("ss").paste("level 1");
    let tour = tour_of(rig.games.app.world().resource());
    rig.paste(&tour.join(" ")).see("No star");
    let home = Home { directory: Some(rig.home.path().into()), former: None };
    let standing =
        Record::read(&home).standing(Day::today(), &crate::features::levels::Pack::stock());
    assert_eq!((standing.wins, standing.journey[0].stars), (1, 0));
}

#[test]
fn a_dailys_clock_goes_on_though_no_move_was_made() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("D").now += std::time::Duration::from_secs(90);
    rig.send(Input::None).games.last_word();
    let mut rig = rig.restarted();
    assert!(rig.keys("D").games.app.world().resource::<Effort>().time.as_secs() >= 90);
}

#[test]
fn a_hint_that_takes_a_line_back_takes_the_piece_along() {
    let mut rig = Rig::new(&Variant::default());
    let zip = crate::Script::load("knights-tour level 2\nrule zip\n\n1 . 2\n3 . .\n. . 4\n", &[])
        .unwrap();
    rig.paste(&zip.world().resource::<Variant>().id()).press(KeyCode::Right).press(KeyCode::Down);
    rig.keys("t").see("mistake").keys("t").press(KeyCode::Right);
    assert_eq!([rig.step_on("b2"), rig.step_on("c3")], [0, 3]);
}

#[test]
fn a_tide_shows_its_whole_range_in_a_small_square() {
    let tide = crate::rules::Rule::shipped("tides=c3:9-11").unwrap();
    Rig::new(&Variant::default().with_rule(tide)).see("9-11");
}

#[test]
fn what_was_copied_is_printed_at_the_end() {
    let mut rig = Rig::new(&Variant::default());
    let id = rig.keys("y").games.take_text_to_copy().unwrap().to_owned();
    assert!(rig.games.last_word().contains(&id));
}
