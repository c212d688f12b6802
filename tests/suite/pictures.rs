//! Rules that are drawn in a board's picture, and the ID of any level.

use std::{fs, path::Path};

use knights_tour::prelude::*;
use serde_json::Value;

use crate::{deductions::explained, support::*};

/// The lines of a save that say what `picture` was read as, but for its size.
fn read(picture: &str, rules: &[Rule]) -> String {
    let game = Script::load(picture, rules).unwrap_or_else(|error| panic!("{error}\n{picture}"));
    let save = SavedGame::of(game.world()).to_string().replace('"', "").replace("rule ", "");
    let is_option = |line: &&str| !line.starts_with("piece") && *line != "end of save";
    Vec::from_iter(save.lines().skip(2).filter(is_option)).join("; ")
}

fn level(header: &str, picture: &str) -> String {
    format!("knights-tour level 2\n{header}\n\n{picture}")
}

#[test]
fn each_sample_has_its_one_solution_and_is_played_as_a_puzzle() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pictures");
    for [name, options, solution] in
        rows(&fs::read_to_string(samples.join("expected.tsv")).unwrap())
    {
        let board = format!("--board {name} {options}");
        let solved = run_in(&samples, &format!("solve --all --format moves {board}"), "");
        assert_eq!(solved.out.trim(), solution, "{solved:?}");
        assert_eq!(run_in(&samples, &format!("check {board}"), solution).code, 0);
        let hinted = run_in(&samples, &format!("--describe {board}"), "hint\n".repeat(200));
        hinted.says("So ").says("Congratulations");
    }
}

#[test]
fn every_shipped_mechanic_is_read_from_its_marks() {
    for (picture, expected) in [
        ("S . .\n. . .\n. . E", "start a3; end c1"),
        ("@2 . .\n . . @1", "order c1,a2"),
        ("a . A\nb a B", "keys a2:c2,b1:c2,a1:c1"),
        ("a.A\n.>.", "arrows b1:right; keys a2:c2"),
        ("^ v .\n← . .", "arrows a2:up,b2:down,a1:left"),
        ("2-3 . .\n=K . .", "swap a1:king; tides a2:2-3"),
        ("w1 . .\n . . w1", "walls a2:c1"),
        ("Sa  .  .\n .  . 2:1-4A^", "clues c1=2; start a2; arrows c1:up; keys a2:c1; tides c1:1-4"),
        ("[1]@1 . .\n. . @2", "clues a2=1; order a2,c1"),
    ] {
        assert_eq!(read(picture, &[]), expected, "{picture}");
    }
}

#[test]
fn a_wall_is_the_same_however_it_is_typed_and_a_whole_line_is_only_a_frame() {
    for picture in [
        ".   . | .\n--\n.   .   .",
        ". .|.\n-\n. . .",
        ". . | .\n-\n. . .",
        "..|.\n-\n...",
        "+-------+\n| . .|. |\n+---    +\n| . . . |\n+-------+",
        "+--+--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+--+",
        "┌──┬──┬──┐\n│     │  │\n├──┼  ┼  ┤\n│        │\n└──┴──┴──┘",
    ] {
        assert_eq!(read(&level("piece wazir", picture), &[]), "walls a2:a1,b2:c2", "{picture}");
    }
    for picture in [". | . .\n. | . .", ". . .\n-----\n. . .", "|.|.|.|\n|-|-|-|\n|.|.|.|"] {
        assert_eq!(read(&level("piece wazir", picture), &[]), "", "{picture}");
    }
}

#[test]
fn what_line_mode_prints_reads_back() {
    for (header, picture) in [
        ("piece wazir", "S@1  a | .\n--\n .  Av  3-5\n@2   .   E"),
        ("piece knight", " . =K  w1 .\nw1  .   . #\n b  .   B ."),
        ("piece king", "1 .  @1\n. 4   .\n. . @2"),
        ("rule signpost", "1e sw\ne 4"),
    ] {
        let game = Script::load(&level(header, picture), &[]).unwrap();
        let printed = if picture.contains('4') { game.entries() } else { game.board() };
        assert_eq!(
            read(&level(header, &printed), &[]),
            read(&level(header, picture), &[]),
            "{printed}"
        );
    }
    let zip = Script::load(&level("rule zip", "1 . .\n. 2 .\n. . 3"), &[]).unwrap().entries();
    assert!(read(&level("rule zip", &zip), &[]).ends_with("zip a3,b2,c1"), "{zip}");
}

#[test]
fn a_mark_that_makes_no_sense_is_refused_with_its_place() {
    for (options, picture, cause) in [
        ("", ". . .\n. $ .", "line 2, column 3: \"$\" is not a cell: no rule claims"),
        ("", "1↓ ↘\n. .", "line 1, column 4"),
        ("", "a . .\n. . .", "a on a2 is a key, and has no door"),
        ("", "@1 . .\n. . @3", "c1 has @3, where @2 is due"),
        ("", "S . .\n. . S", "line 2, column 5"),
        ("", ". . | .\n. .   .", "no move joins"),
        ("--piece wazir", ".    .\n  -\n.    .", "line 2, column 3: these dashes"),
        ("--rule zip", ". . .\n. 1 .", "two waypoints or more"),
        ("--rule zip --piece king", "1 .\n2 .", "disagree on the piece"),
        ("--rule signpost", "1e .\ne 4", "have no arrow"),
    ] {
        run_on_file(&format!("count --board file {options}"), picture).fails(2, cause);
    }
    run_on_file("--board file --rule zip", ". .\n. .").fails(2, "its marks in a board file");
}

#[test]
fn a_strangers_rule_names_its_marks_in_a_line() {
    let place = |In(value): In<String>, squares: NamedSquares, mut commands: Commands| {
        for name in value.split(',') {
            let late = (Mark::new('o', "late"), OpenOnSteps::new(3.., "it opens late"));
            commands.entity(squares.get(name)?.entity).insert(late);
        }
        Ok(())
    };
    let rule = Rule::new("late", |_| {}).placed_by("c3", place).drawn_as(&[("o", "")]);
    assert_eq!(read("o . a\n. o A", &[rule]), "keys c2:c1; late a2,b1");
}

#[test]
fn a_zip_with_several_solutions_is_still_a_puzzle_with_hints() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("zip"), "1 . .\n. 2 .\n. . 3").unwrap();
    let ran = run_in(directory.path(), "--describe --board zip --rule zip", "set b3 2\nhint\n");
    ran.says("Hint: c3");
}

#[test]
fn a_board_with_one_solution_and_no_clue_is_explained() {
    let (ran, deductions) = explained("--piece wazir", ". > .");
    assert!(ran.code == 0 && !deductions.is_empty(), "{ran:?}");
    explained("--piece wazir", ". . .").0.says("the one solution has several numberings");
    explained("--piece wazir", ". .\n. .").0.fails(2, "not unique");
}

#[test]
fn the_id_of_a_level_opens_its_board_and_goal() {
    let directory = tempfile::tempdir().unwrap();
    let short = level("rule no-crossing\nreach 2", "S . .\n. # .\n. . .");
    fs::write(directory.path().join("short.txt"), short).unwrap();
    let checked = run_in(directory.path(), "check --pack . --format json", "").out;
    let id = serde_json::from_str::<Value>(&checked).unwrap()["id"].as_str().unwrap().to_owned();
    run_with(&format!("--puzzle {id}"), "id\nb1 c3\n").says(&id).says("the goal was 2");
    run(&format!("--puzzle {}", &id[..id.len() - 1])).fails(2, "a character is wrong");
}

/// IDs open in every later release.
#[test]
fn an_id_of_format_m_is_read_as_it_was_written() {
    let id = "m2cbg9w82vzag4x54tqsnx8he6wft81c1xw00066qkr";
    run_with(&format!("--describe --puzzle {id}"), "id\n")
        .says(id)
        .says("a6 waypoint 7")
        .says("a2 wall towards b2");
}
