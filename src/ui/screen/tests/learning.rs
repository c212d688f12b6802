//! The coach's reasons, the signs of trouble, the review and the course.

use super::rig::*;
use crate::{features::levels::Pack, rules::Variant};

impl Rig {
    /// The panel's words, as one line.
    fn words(&self) -> String {
        let panel = self
            .text()
            .lines()
            .map(|line| line.chars().skip(46).collect::<String>() + " ")
            .collect::<String>();
        panel.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn read(&mut self, words: &str) -> &mut Self {
        assert!(self.words().contains(words), "no {words:?} in:\n{}", self.text());
        self
    }

    pub fn level(&mut self, key: &str) -> &mut Self {
        self.paste(&format!("level {}", Pack::stock().find(key).unwrap().number))
    }

    pub fn variant(&self) -> Variant {
        self.games.app.world().resource::<Variant>().clone()
    }
}

#[test]
fn a_hint_gives_the_reason_that_a_person_could_have_found() {
    for (path, reason) in [
        ("f7", "h8, labelled 2, still wins. It has one way in left, so take it now."),
        ("a1", "still wins. It ties for the fewest exits, 5."),
        ("b1", "a3, labelled 1, still wins. It leaves the fewest exits, 3."),
        ("a1 b3", "3, and is further from the centre"),
    ] {
        assert!(Rig::new(&Variant::default()).paste(path).keys("t").read(reason).dots() > 0);
    }
}

#[test]
fn a_square_with_one_way_in_is_marked_and_one_that_is_cut_off_is_too() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("e3").miss("!").paste("c2").see("!").keys("!").miss("!").keys("!");
    rig.paste("d4 b3").miss(" x").paste("c5").see(" x");
}

#[test]
fn a_lost_game_is_reviewed_and_one_key_goes_back_to_the_move_that_lost() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("c2 d4 b3 a1")
        .read("fewest exits at 1 of 3 choices. Step 3, b3, was the move that lost.");
    assert_eq!(rig.click("go back to before step 3").steps(), 2);
}

#[test]
fn a_lesson_says_when_a_move_leaves_its_method_even_if_it_still_wins() {
    let mut rig = Rig::bare(tempfile::tempdir().unwrap());
    rig.keys("L").see("Round the rim").level("exits").see("3 exits");
    rig.level("chessboard")
        .paste("c3")
        .read("That still wins, but a3 had 3 exits, and this had 7.");
    rig.keys("u").paste("a3").miss("still wins");
    rig.level("quadrants")
        .paste("c7 a6")
        .read("still wins, but")
        .read("would have stayed in the system");
}

#[test]
fn a_test_has_no_aids_keeps_its_squares_when_it_is_continued_and_is_recorded() {
    let mut rig = Rig::new(&Variant::default());
    let variant = rig.keys("e").level("test-ends").variant();
    let tour = tour_of(&variant);
    rig.paste(&tour[..40].join(" ")).miss("!").miss("exit");
    assert_eq!(rig.keys("t").miss("Hint").keys("o").miss("wins").keys("ss").steps(), 40);

    let mut rig = Rig::bare(rig.ended());
    assert_eq!(rig.keys("c").see("The tests, 3 of").variant().setup, variant.setup);
    rig.paste(&tour.join(" ")).see("3 stars!").keys("J").see("The course: 3 of");
}

#[test]
fn a_slides_exits_are_counted_where_it_stops() {
    // From b1, the slide up ends on b3 with a way to each side, and the others end in corners.
    let text = "knights-tour level 2\npiece wazir\nrule slide\n\n. . .\n. . .\n. S .";
    let mut level = crate::Script::load(text, &[]).unwrap();
    let exits = crate::features::coach::exits_of_moves(level.world_mut());
    assert_eq!(exits.iter().map(|(_, exits)| exits.0).max(), Some(2));
}

#[test]
fn the_main_road_is_at_least_half_the_knights_and_ends_with_an_ending_on_the_chessboard() {
    let road = Vec::from_iter(Pack::stock().road(0));
    let is_knights = |variant: &Variant| {
        variant.setup.piece == Default::default() && variant.kind_of_puzzle().is_none()
    };
    assert!(2 * road.iter().filter(|level| is_knights(&level.variant)).count() >= road.len());

    let mut rig = Rig::new(&Variant::default());
    rig.level(&road[road.len() - 1].key).paste(&tour_of(&Variant::default()).join(" "));
    rig.read("This is the end of the road. You won 1 of its").miss("next:");
}
