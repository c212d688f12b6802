//! The menu, the prompt, saved games and settings.

use crossterm::event::KeyCode;
use insta::assert_snapshot;

use super::rig::*;
use crate::{features::saves::SavedGame, rules::Variant};

#[test]
fn the_menu_reaches_sizes_pieces_and_wrapping_by_keys_or_by_mouse() {
    let mut rig = Rig::new(&Variant::default());
    assert_snapshot!("menu", rig.keys("njhhjljljl").text());
    rig.keys("\r").see("0 of 36").see("wazir").see("edges are").see("must be closed");
    rig.click("menu").click("cylinder").click("Enter  start").see("Opposite edges");
    rig.click("menu").click("Puzzle  ").click("Enter  start").see("Easy puzzle, 6x6");
}

#[test]
fn the_menu_starts_a_game_under_a_rule_and_a_zip() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("nklllllll").see("keys").keys("\r").see("A door opens");
    rig.keys("n2kl").see("zip").keys("\r").see("Zip, 6x6");
    rig.keys("nkl").see("signpost").keys("\r").see("Signpost, 6x6");
}

#[test]
fn a_piece_that_cannot_tour_the_chosen_board_is_said_to_have_no_tour() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("njjll\r").see("No tour").see("no series of moves").keys("\x1Bnjjl\r").see("No tour");
}

#[test]
fn the_help_lists_the_actions_and_a_click_on_one_takes_it() {
    let mut rig = Rig::new(&Variant::default());
    assert_snapshot!("help", rig.keys("\r?").text());
    rig.click("more keys").click("change the colours").see("Theme: paper");
}

#[test]
fn the_prompt_edits_as_a_line_does_and_remembers() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys(":8").press(KeyCode::Home).keys("a").see(":a8").keys("\r").see("1 of 64");
    rig.keys(":undo\rn\r:")
        .press(KeyCode::Up)
        .see(":undo")
        .press(KeyCode::Up)
        .keys("\r")
        .see("1 of 64");
}

#[test]
fn a_paste_plays_whatever_check_reads_and_opens_an_id_or_a_save() {
    let boxed = "Found it!\r\n+--+--+--+--+\r\n| 1| 4| 7|10|\r\n|12| 9| 2| 5|\r\n| 3| 6|11| 8|\r\n";
    Rig::new(&board("3x4")).paste("d1").paste(boxed).see("Congratulations");
    Rig::new(&Variant::default()).paste(boxed).see("12 of 12");
    Rig::new(&board("3x4"))
        .keys(":")
        .paste("[(1,1), (2,3), (3,1), (1,2),\n (2,4), (3,2), (1,3), (3,4)]")
        .see("8 of 12");
    Rig::new(&Variant::default())
        .paste("a8 c7")
        .paste("e8 g7 e6")
        .see("5 of 64")
        .paste("a8 c7 e8 g7 e6 d8")
        .see("6 of 64");

    let mut rig = Rig::new(&Variant::default());
    let save = SavedGame::of(rig.paste("a1 b3").games.app.world()).to_string();
    rig.paste("k17b1j693fqdtjm70by5qkkfbmsq\n").see("puzzle, 6x6");
    rig.paste("k17b1j693fqdtjm70by5qkkfbmsr").see("a character is").paste(&save).see("2 of 64");
    rig.paste("what is this?").see("I do not understand");
}

#[test]
fn saved_games_are_listed_continued_and_deleted() {
    let mut rig = Rig::new(&board("6"));
    rig.keys("\r1t").keys("n\r\r1\x1Bs");
    let mut rig = Rig::bare(rig.ended());
    let today = time::UtcDateTime::now().year().to_string();
    rig.see("8x8, 2 of 64").keys("1c").see("6x6 knight").see("2 of 36").see(&today);
    rig.keys("dn")
        .see("8x8 knight")
        .keys("dy")
        .miss("8x8 knight")
        .click("6x6 knight")
        .see("2 of 36");
    assert!(SavedGame::of(rig.games.app.world()).to_string().contains("hints 1"));
}

#[test]
fn settings_last_and_their_damage_costs_only_them() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("aTnjhh\r\r");
    let mut rig = rig.restarted();
    let settings = |rig: &Rig| rig.home.path().join("settings.json");
    rig.see("0    1    2").keys("n").see("6x6").keys("\x1BT").see("Theme: wood");

    std::fs::write(settings(&rig), "{\"version\": 1, \"theme\": [").unwrap();
    let mut rig = rig.restarted();
    rig.see("a    b    c").see("settings are").keys("a");
    assert_eq!(std::fs::read_to_string(settings(&rig)).unwrap(), "{\"version\": 1, \"theme\": [");

    // A setting that another running game has changed meanwhile is kept.
    std::fs::write(settings(&rig), "{}").unwrap();
    let mut rig = rig.restarted();
    std::fs::write(settings(&rig), "{\"clock\": true}").unwrap();
    rig.keys("a");
    assert!(std::fs::read_to_string(settings(&rig)).unwrap().contains("\"clock\": true"));

    std::fs::write(settings(&rig), "{\"version\": 2}").unwrap();
    let mut rig = rig.restarted();
    rig.keys("a").see("from a newer").see("0    1    2");
    assert_eq!(std::fs::read_to_string(settings(&rig)).unwrap(), "{\"version\": 2}");
}

#[test]
fn the_settings_of_the_second_release_are_read_and_written_back_whole() {
    let released = include_str!("../../../../tests/released/second/state/settings.json");
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), released).unwrap();
    let mut rig = Rig::with(&Variant::default(), FULL_COLOUR, home);
    rig.see("0    1    2").paste("a8 c7").see("(1)").keys("T").see("Theme: clear").keys("TTT");
    let written = std::fs::read_to_string(rig.home.path().join("settings.json")).unwrap();
    assert!(released.lines().all(|line| written.contains(line.trim_end_matches(','))), "{written}");
}

#[test]
fn the_settings_and_the_draft_of_the_fourth_release_open() {
    let settings = include_str!("../../../../tests/released/fourth/state/settings.json");
    let name = "level-1798758436218508-19684.draft";
    let state = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fourth/state");
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), settings).unwrap();
    std::fs::copy(format!("{state}/{name}"), home.path().join(name)).unwrap();

    let mut rig = Rig::with(&Variant::default(), FULL_COLOUR, home);
    rig.keys("T").see("Theme: wood").keys("TTT");
    let written = std::fs::read_to_string(rig.home.path().join("settings.json")).unwrap();
    assert!(settings.lines().all(|line| written.contains(line.trim_end_matches(','))), "{written}");

    let editor = Rig::editing(rig.ended(), None);
    let holes = ["a5", "c5", "c4"].map(|name| editor.square(name));
    let document = editor.games.app.world().resource::<crate::features::editor::Document>();
    assert_eq!(document.draft().level.variant.setup.holes, holes.into());
}

#[test]
fn the_inspector_follows_leaps_and_shows_a_move_as_it_is_made() {
    let mut rig = Rig::new(&board("8"));
    let text = rig.paste("a1").keys("I1").text();
    assert!(
        text.contains("b3 is entity")
            && text.contains("* MoveLabel(Some(1))")
            && text.contains("Face"),
        "{text}"
    );
    assert!(rig.keys("\r").text().contains("* Occupancy::Knight(2)"));
    assert!(rig.press(KeyCode::Tab).text().contains("move_piece"));
    assert!(!rig.keys("l\r").text().contains("take_step"));
    assert_eq!(rig.keys("u:redo\rIu\x1B").steps(), 1);
    assert!(!rig.text().contains("entity"));
}

#[test]
fn a_setting_that_is_not_understood_costs_no_other_and_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("settings.json");
    std::fs::write(
        &file,
        r#"{"version":1,"trail":"spiral","numbered_edges":true,"menu":{"later":7,"goal":"x"},"sound":"on"}"#,
    )
    .unwrap();
    let mut rig = Rig::with(&Variant::default(), FULL_COLOUR, home);
    rig.see("0    1    2").keys("v");
    let written = std::fs::read_to_string(file).unwrap();
    for kept in [
        r#""trail": "spiral""#,
        r#""later": 7"#,
        r#""goal": "x""#,
        r#""sound": "on""#,
        r#""step_numbers": true"#,
    ] {
        assert!(written.contains(kept), "{written}");
    }
}

#[test]
fn the_program_can_be_ended_while_the_solver_is_watched() {
    let mut rig = Rig::new(&Variant::default());
    rig.games.app.insert_resource(crate::features::jobs::JobWaker::new(|| {}));
    rig.keys("\r")
        .frame(crate::ui::screen::input::Input::key(KeyCode::Char('W')))
        .see("The solver at work");
    assert!(rig.games.last_word().contains("The game is saved"));
}

#[test]
fn a_failing_autosave_is_told_for_as_long_as_it_fails() {
    let mut rig = Rig::new(&Variant::default());
    std::fs::remove_dir(rig.home.path()).unwrap();
    std::fs::write(rig.home.path(), "a file is in the way").unwrap();
    rig.keys("\r11").see("not being saved");
    assert!(rig.games.last_word().contains("is not saved"));
    std::fs::remove_file(rig.home.path()).unwrap();
    rig.keys("1").miss("not being saved");
}

#[test]
fn a_pasted_board_opens_as_a_game() {
    let mut rig = Rig::new(&Variant::default());
    rig.paste("1 . .\n. # 8\n. . .\n").see("3x3").see("2 of 8");
    rig.paste("1 . 2\n3 . .\n. . 4\n").see("Zip, 3x3");
    rig.paste("2x2:1ce4ag").see("Signpost, 2x2");
    rig.paste("knights-tour level 2\ntitle Pasted\n\nS . .\n. # .\n. . .\n").see("Pasted");
}

#[test]
fn escape_leads_to_the_title_and_the_game_waits_under_it() {
    let mut rig = Rig::new(&board("6"));
    rig.keys("\r1\x1B")
        .see("The classic game")
        .see("Zip")
        .see("Signpost")
        .keys("n\x1B")
        .see("Continue");
    assert_eq!(rig.keys("\r").see("2 of 36").steps(), 2);
    rig.keys("\x1B4").see("Zip, 5x5").keys("\x1B\x1B5").see("Signpost, 5x5");
}

#[test]
fn a_word_takes_the_key_that_the_settings_give_it() {
    let home = tempfile::tempdir().unwrap();
    let keys = r#"{"keys": {"undo": "t", "hint": "z", "fly": "f", "redo": "ctrl-r"}}"#;
    std::fs::write(home.path().join("settings.json"), keys).unwrap();
    let mut rig = Rig::with(&Variant::default(), FULL_COLOUR, home);
    rig.read("no such word").read("one character").see("t  undo").see("z  hint");
    assert_eq!(rig.paste("a8 c7").keys("t").steps(), 1);
    rig.keys("z").see("Hint:").keys("?").see("z  hint       name a move");
    rig.keys("\x1BN").see("The ring").see("t  undo");
}

#[test]
fn the_first_page_of_help_fits_the_screen_in_every_kind_of_game() {
    for level in [1, 26, 85, 89, 96, 107] {
        Rig::new(&Variant::default())
            .paste(&format!("level {level}"))
            .keys("?")
            .see("more keys")
            .miss("PgDn");
    }
}
