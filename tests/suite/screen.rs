//! The full-screen game, through the real binary in a pseudo-terminal.

use knights_tour::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::{pty::*, support::*};

fn start(arguments: &str) -> (TempDir, Pty) {
    let home = tempdir().unwrap();
    let mut pty = Pty::game(home.path(), arguments);
    pty.see("quit");
    (home, pty)
}

fn start_with(variable: &str, value: &str) -> (TempDir, Pty) {
    let home = tempdir().unwrap();
    let mut command = command(PROGRAM, home.path(), "--size 8");
    command.env(variable, value);
    let mut pty = Pty::spawn(command, 80, 24);
    pty.see("knight");
    (home, pty)
}

#[test]
fn a_whole_tour_is_won_by_keys() {
    let (home, mut pty) = start("");
    pty.see("The classic game").send("1").see("0 of 64");
    let (tour, mut script) = (path_of_grid(OPEN_TOUR), played(&Variant::default(), "a8"));
    pty.send("\r");
    for &square in &tour[1..] {
        pty.send(
            &(script.labels().iter().position(|&labelled| labelled == square).unwrap() + 1)
                .to_string(),
        );
        script.send(Intent::Move(square));
    }
    pty.see("Congratulations")
        .send("x")
        .see("Saved as tour-8x8-1.svg")
        .send("x")
        .see("tour-8x8-2.svg");
    run_in(home.path(), "check tour-8x8-1.svg", "").says("A complete tour of 8x8");
    assert_eq!(pty.send("q").exit_code(), 0);
    assert_eq!(Pty::game(home.path(), "--resume").see("no unfinished game").exit_code(), 2);
}

#[test]
fn the_mouse_the_arrows_and_the_prompt_all_move() {
    let (_home, mut pty) = start("--size 8");
    let (x, y) = pty.find(">");
    pty.send(&format!("\x1B[<0;{};{}M", x + 6, y + 1)).see("1 of 64");
    pty.send("j\x1B[Bl\r").see("2 of 64").send(":a5\r").see("3 of 64");
    pty.send(":b8\r").see("b8 has already been");
}

#[test]
fn the_coach_the_puzzle_maker_and_the_watch_all_wake_the_game() {
    let (home, mut pty) = start("--size 8");
    pty.send("n2\r").see("Easy puzzle").send("t").see("Hint:").send("tt").see("Entered:");
    pty.send("W")
        .see("The solver at work")
        .see("2 steps tried")
        .send("q")
        .see("Easy puzzle")
        .send("q")
        .exit_code();
    Pty::game(home.path(), "--resume")
        .see("Easy puzzle")
        .send("u")
        .send("u")
        .see("nothing to undo");
}

#[test]
fn the_board_follows_a_resize_and_scrolls_when_it_must() {
    let (_home, mut pty) = start("--size 26 --start a26");
    assert!(!pty.text().contains("\n  1"));
    pty.send(&"j".repeat(25)).until("the last row", |pty| pty.text().contains("\n  1"));
    pty.resize(467, 145).until("a larger board", |pty| {
        pty.text().lines().position(|line| line.contains("  1 ") && line.contains(">")) > Some(120)
    });
    pty.resize(30, 9).see("1 of 676 squares");
    assert_eq!(pty.send("q").exit_code(), 0);
}

#[test]
#[ignore = "slow"]
fn a_long_paste_arrives_whole_bracketed_or_not() {
    let tour = run("solve --size 26 --format moves").out;
    assert!(tour.len() > 2048);
    for keys in [format!("\x1B[200~{tour}\x1B[201~"), format!(":{tour}")] {
        start("--size 26").1.send(&keys).see("Congratulations");
    }
}

#[test]
fn no_color_and_a_plain_locale_are_honoured() {
    let (_home, mut pty) = start_with("NO_COLOR", "1");
    pty.send("m\r12").see("3 of 64");
    assert!(!String::from_utf8_lossy(&pty.raw).contains("8;5;"));
    let (x, y) = pty.find(" ♞ ");
    assert!(pty.screen().cell(y, x + 1).unwrap().inverse());

    let (_home, mut pty) = start_with("LANG", "C");
    assert!(pty.send("\r?").see("How to play").raw.is_ascii());
    assert!(start("--ascii").1.raw.is_ascii());
}

#[test]
fn a_dumb_terminal_gets_line_mode() {
    let (_home, mut pty) = start_with("TERM", "dumb");
    assert!(dies_of_ctrl_c(pty.see("Place the knight")));
    assert!(!pty.raw.contains(&0x1B));
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (way, code) in [("q", 0), ("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let (_home, mut pty) = start("--size 8");
        assert!(!pty.is_restored());
        if way.len() == 1 {
            pty.send(way);
        } else {
            signal(way, pty.id());
        }
        assert_eq!((pty.exit_code(), pty.is_restored()), (code, true), "{way:?}");
    }
}

fn dies_of_ctrl_c(pty: &mut Pty) -> bool {
    let ending = pty.send("\x03").ending();
    if cfg!(target_os = "linux") {
        ending.signal() == Some("Interrupt")
    } else {
        ending.exit_code() == 130
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_kills_the_game_even_inside_an_escape_sequence() {
    let (_home, mut pty) = start("--size 8");
    assert!(dies_of_ctrl_c(pty.send("\x1B[1")) && pty.is_restored());
}

#[test]
fn text_that_arrives_as_keys_runs_no_command() {
    let id = run("puzzle --size 5 --seed 1").err;
    let (home, mut pty) = start("--size 8");
    pty.send("xTsq exit").see("\"xTsq exit\"").send("a1 b3 c5").see("3 of 64");
    pty.send("\x08")
        .see("2 of 64")
        .send("\x1Bs1")
        .see("3 of 64")
        .send(id.trim())
        .see("Medium puzzle, 5x5");
    assert!(!home.path().join("tour-8x8-1.svg").exists());
}

#[test]
fn a_terminal_gets_the_colours_that_it_has() {
    let has = |name, value, code: &str| {
        String::from_utf8_lossy(&start_with(name, value).1.see("quit").raw).contains(code)
    };
    assert!(
        has("TERM", "xterm-kitty", "48;2;")
            && has("TERM", "foot", "48;2;")
            && has("FORCE_COLOR", "truecolor", "48;2;")
    );
    assert!(has("TERM", "linux", "47m") && !has("TERM", "linux", "8;5;"));
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let home = tempdir().unwrap();
    for line in [PROGRAM.into(), format!("sh -c '{PROGRAM}; true'")] {
        let mut shell = Pty::spawn(command("/bin/sh", home.path(), "-i"), 80, 24);
        shell
            .send(&format!("{line}\n"))
            .see("The classic game")
            .send("1")
            .see("0 of 64")
            .send("\r")
            .see("1 of 64");
        assert!(shell.send("\x1A").see("Stopped").is_restored());
        shell
            .send("fg\n")
            .see("1 of 64")
            .send("1")
            .see("2 of 64")
            .send("q")
            .see("The game is saved");
    }
}

#[test]
fn ctrl_z_is_ignored_where_no_shell_could_continue_the_game() {
    start("--size 8").1.send("\x1A\r").see("1 of 64");
}

#[test]
fn a_closed_terminal_ends_the_process() {
    let home = tempdir().unwrap();
    assert_eq!(hang_up_on(command(PROGRAM, home.path(), "")), 129);
}

#[test]
fn resume_passes_over_a_save_that_does_not_open_and_keeps_it() {
    let (home, mut pty) = start("--size 6");
    pty.send("\r1").see("2 of 36").send("q").exit_code();
    let beside = |name| saves(home.path())[0].with_file_name(name);
    let (damaged, draft) = (beside("game-9-damaged.txt"), beside(".knights-tour-Ab3dEf"));
    std::fs::write(&damaged, "knights-tour save 1\nsize 8x8\n").unwrap();
    std::fs::write(&draft, "left by a killed game").unwrap();
    Pty::game(home.path(), "--resume").see("2 of 36").see("A newer save");
    assert!(damaged.exists() && !draft.exists());
}

#[test]
fn a_look_at_the_solution_does_not_cost_the_game() {
    let (_home, mut pty) = start("--size 8");
    pty.send("\r1").see("2 of 64").send("ss").see("Here is a solution").send("n\r").see("0 of 64");
    pty.send("c\r").see("2 of 64");
}

#[test]
fn a_killed_game_resumes_with_its_history_and_not_while_it_runs() {
    let (home, mut pty) = start("--size 6 --closed");
    pty.send("\r111u").see("3 of 36");
    pty.send("T").see("Theme");
    assert_eq!(Pty::game(home.path(), "--resume").see("open in another game").exit_code(), 2);
    signal("KILL", pty.id());
    pty.exit_code();
    Pty::game(home.path(), "").see("6x6, 3 of").send("1").see("0 of 64").send("\rq").exit_code();
    let mut resumed = Pty::game(home.path(), "");
    resumed
        .see("8x8, 1 of")
        .send("1")
        .see("0 of 64")
        .send("c")
        .see("6x6 knight, closed")
        .send("j\r")
        .see("must be closed");
    resumed
        .send("r")
        .see("4 of 36")
        .send("uuuu")
        .see("0 of 36")
        .send("rr")
        .see("2 of 36")
        .send("q")
        .exit_code();
    Pty::game(home.path(), "--resume").see("2 of 36");
}

#[test]
fn a_game_goes_on_where_it_cannot_be_saved() {
    let (_home, mut pty) = start_with("HOME", "/dev/null");
    pty.send("\r").see("This game is not").send("1").see("2 of 64");
}

#[test]
fn the_walk_is_watched_step_by_step_and_to_its_end() {
    let (_home, mut pty) = start("solve --watch --size 3x4 --start a3 --method brute");
    pty.send("s").see("Paused").send("+++++++ ").see("A tour!");
    pty.see("12 steps tried").see("0 taken back").see("1 tour found");
    pty.send("s")
        .until("a step back", |pty| pty.text().contains("Paused") && !pty.text().contains("12 of"));
    pty.send(" ").see("A tour!").send(" ").see("The walk is over");
    assert_eq!((pty.send("q").exit_code(), pty.is_restored()), (0, true));
    run("solve --watch").fails(2, "needs a terminal");
}

#[test]
fn the_colour_variables_hold_under_ci_and_tmux_and_the_console_gets_ascii() {
    for variables in [
        [("CI", "true"), ("COLORTERM", "truecolor")],
        [("TERM", "tmux-256color"), ("COLORTERM", "truecolor")],
        [("CLICOLOR_FORCE", "1"), ("FORCE_COLOR", "truecolor")],
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut command = crate::pty::command(PROGRAM, home.path(), "--size 5");
        for (name, value) in variables {
            command.env(name, value);
        }
        let raw = Pty::spawn(command, 80, 24).see("quit").raw.clone();
        assert!(String::from_utf8_lossy(&raw).contains("48;2;"), "{variables:?}");
    }
    assert!(start_with("TERM", "linux").1.see("quit").text().is_ascii());
}

#[test]
fn a_terminal_of_no_size_gets_a_game() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::game(home.path(), "--size 5");
    pty.see("quit").forget_size().send("\r").see("1 of 25");
}

#[test]
fn line_mode_on_a_terminal_saves_its_game_in_a_private_directory() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    Pty::game(home.path(), "--describe --size 5").send("a1\nb3\nquit\n").see("The game is saved");
    let directory = crate::pty::saves(home.path())[0].parent().unwrap().metadata().unwrap();
    assert_eq!(directory.permissions().mode() & 0o777, 0o700);
    Pty::game(home.path(), "--describe --resume").see("2 of 25 visited");
}
