//! Making a level in the editor.

use std::fs;

use crossterm::event::KeyCode;
use tempfile::tempdir;

use super::rig::*;
use crate::{
    features::{
        editor::{Document, Draft},
        levels::Pack,
        record::Record,
        storage::Home,
    },
    notation::Day,
    rules::Variant,
};

const RING: &str = "knights-tour level 2\n# For a friend\ntitle Ring\n\nS . .\n. # .\n. . .\n";

fn editing(text: &str) -> Rig {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("level.txt"), text).unwrap();
    Rig::editing(directory, Some("level.txt"))
}

impl Rig {
    fn draft(&self) -> Draft {
        self.games.app.world().resource::<Document>().draft().clone()
    }
    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

#[test]
fn the_verdict_follows_each_stroke_and_each_undo() {
    let mut rig = editing(RING);
    rig.see("2 solutions").see("c2 or b1").click(" end").drag("c2").see("One solution");
    rig.drag("b3").see("No solution").keys("u").see("One solution").keys("u").see("2 solutions");
    rig.keys("r").see("One solution");
}

#[test]
fn a_file_is_saved_as_a_picture_with_its_header_and_comments() {
    let mut rig = editing(RING);
    rig.click(" keys").drag("c2").drag("b1").keys("w").see("Saved as");
    let saved = rig.file("level.txt");
    assert!(saved.starts_with("knights-tour level 2\n# For a friend\ntitle Ring\n\n"), "{saved}");
    assert!(saved.split_whitespace().rev().take(9).eq(". A . a # . . . S".split(' ')), "{saved}");
}

#[test]
fn another_file_is_replaced_only_after_a_question() {
    let mut rig = editing(RING);
    let other = rig.home.path().join("other.txt");
    fs::write(&other, "A letter").unwrap();
    let save = format!("save {}", other.display());
    assert_eq!(rig.paste(&save).keys("n").see("Not saved").file("other.txt"), "A letter");
    assert!(rig.paste(&save).keys("y").file("other.txt").contains("title Ring"));
}

#[test]
fn work_that_is_not_saved_comes_back() {
    let mut rig = editing(RING);
    rig.click(" end").drag("c2");
    let mut rig = Rig::editing(rig.ended(), Some("level.txt"));
    assert_eq!(rig.see("not saved").see("One solution").file("level.txt"), RING);
}

#[test]
fn one_key_makes_a_level_unique_with_the_brush_in_hand_and_around_a_drawn_path() {
    let open = "knights-tour level 2\npiece wazir\n\nS . .\n. . .\n. . .\n";
    editing(open).see("8 solutions").click(" walls").keys("U").see("One solution");

    let mut rig = editing(open);
    let path = "a3 b3 c3 c2 c1 b1 a1 a2 b2";
    rig.click(" path").drag(path).click(" clue").keys("U").see("One solution");
    rig.keys("p").paste(path).see("Solved!");
}

#[test]
fn a_trial_returns_to_the_editor_and_is_not_recorded() {
    let mut rig = editing(RING);
    rig.keys("p1111111").see("8 of 8").keys("q").see("2 solutions");
    let home = Home { directory: Some(rig.home.path().into()), former: None };
    assert_eq!(Record::read(&home).standing(Day::today(), &Pack::stock()).games, 0);
}

#[test]
fn a_zip_is_typed_in_by_its_waypoints_and_has_hints() {
    let mut rig = Rig::editing(tempdir().unwrap(), None);
    rig.paste("size 3").click(" zip").drag("a3").drag("b2").drag("c1").see("2 solutions");
    rig.press(KeyCode::Char('p')).see("Zip").keys("t").see("Hint: b3 still wins");
}

#[test]
fn a_copy_of_any_level_opens_in_the_editor() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("level 41")
        .keys("E")
        .see("The door")
        .see("One solution")
        .keys("q")
        .see("Keys and doors");
}

#[test]
fn a_second_level_is_never_saved_over_the_first() {
    let mut rig = editing(RING);
    rig.keys("n").drag("a1").keys("w").see(":save ");
    assert_eq!(rig.file("level.txt"), RING);
}

#[test]
fn an_old_draft_replaces_a_newer_file_only_after_a_question() {
    let mut rig = editing(RING);
    rig.click(" end").drag("c2");
    let (home, newer) = (rig.ended(), RING.replace("Ring", "Newer"));
    fs::write(home.path().join("level.txt"), &newer).unwrap();
    let mut rig = Rig::editing(home, Some("level.txt"));
    assert_eq!(rig.see("not saved").keys("w").see("Press y").keys("n").file("level.txt"), newer);
}

#[test]
fn whatever_is_shown_is_saved_and_opens_again() {
    let mut rig = editing("knights-tour level 2\nrule zip\n\n1 . .\n. . .\n. . 2\n");
    let shown = rig.keys("jl5\rw").draft();
    assert_eq!(shown.setup().clues.len(), 1);
    assert_eq!(Rig::editing(rig.ended(), Some("level.txt")).draft().level, shown.level);

    let mut rig = editing("knights-tour level 2\nreach 5\n\nS . . .\n. . . .\n. . . .\n");
    assert!(rig.click(" end").drag("b3").see("Reach is won").draft().setup().end.is_none());
}

#[test]
fn a_draft_that_does_not_open_is_named_and_kept() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("level-1.draft"), "knights-tour level 2\nreach 5\n\nS E\n").unwrap();
    let mut rig = Rig::editing(home, None);
    rig.see("A draft does not open");
    assert!(
        rig.home
            .path()
            .read_dir()
            .unwrap()
            .any(|file| file.unwrap().path().extension().unwrap() == "unread")
    );
}

#[test]
fn a_drawn_solution_stays_with_the_draft_and_out_of_the_file() {
    let mut rig = editing(RING);
    assert!(!rig.click(" path").drag("a3 c2 a1").keys("w").file("level.txt").contains("c2"));
    assert_eq!(rig.keys("u").draft().path.len(), 0, "one undo takes a drag back");
    rig.keys("r");
    assert_eq!(Rig::editing(rig.ended(), Some("level.txt")).draft().path.len(), 3);
}

#[test]
fn a_maze_is_made_unique_with_walls_alone_and_its_new_par_is_told() {
    let mut rig = editing("knights-tour level 2\npiece wazir\n\nS . .\n. . .\n. . O\n");
    rig.click(" walls").keys("U").see("One solution").see("par 4.");
    assert!(rig.draft().setup().holes.is_empty());
}

#[test]
fn an_id_that_was_wrapped_over_lines_can_be_pasted() {
    let id = Pack::stock().numbered(41).unwrap().variant.id();
    let mut rig = Rig::editing(tempdir().unwrap(), None);
    assert_eq!(rig.paste(&format!("{}\n{}\n", &id[..9], &id[9..])).draft().level.variant.id(), id);
}
