//! The full-screen game, through the real binary in a pseudo-terminal.

use insta::assert_snapshot;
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
    let mut command = command(PROGRAM, home.path(), "");
    command.env(variable, value);
    let mut pty = Pty::spawn(command, 80, 24);
    pty.see("Welcome");
    (home, pty)
}

#[test]
fn a_whole_tour_is_won_by_keys() {
    let (home, mut pty) = start("");
    assert_snapshot!("welcome", pty.text());
    let (tour, mut script) = (path_of_grid(OPEN_TOUR), played(&Variant::default(), "a8"));
    pty.send("\r");
    for &square in &tour[1..] {
        pty.send(&(script.labels().iter().position(|&labelled| labelled == square).unwrap() + 1).to_string());
        script.send(Intent::Move(square));
    }
    assert_snapshot!("won", pty.see("Congratulations").text());
    assert_eq!(pty.send("q").exit_code(), 0);
    assert_eq!(Pty::game(home.path(), "--resume").see("no unfinished game").exit_code(), 2);
}

#[test]
fn the_mouse_the_arrows_and_the_prompt_all_move() {
    let (_home, mut pty) = start("");
    let (x, y) = pty.find(">");
    pty.send(&format!("\x1B[<0;{};{}M", x + 6, y + 1)).see("1 of 64");
    pty.send("j\x1B[Bl\r").see("2 of 64").send(":a5\r").see("3 of 64");
    pty.send(":b8\r").see("b8 (0 1) has already been");
    assert_snapshot!("playing", pty.send("ave").see("means move").text());
}

#[test]
fn the_coach_explains_rewinds_and_solves_and_all_can_be_undone() {
    let (_home, mut pty) = start("");
    assert_snapshot!("lost", pty.send(":c2 d4 b3 a1\r").see("No move is left").text());
    pty.send("w").see("lost at step 3").send("b").see("2 of 64");
    assert_snapshot!("verdicts", pty.send("o").see("1+").text());
    pty.send("t").see("Hint:").send("\r").see("3 of 64").send("s").see("Here is a solution");
    pty.send("u").see(" 3 of 64").send("uu").see(" 4 of 64").send("R").see(" 0 of 64").send("u").see(" 4 of 64");
}

#[test]
fn the_menu_starts_a_new_game_and_the_old_one_is_kept() {
    let (_home, mut pty) = start("");
    assert_snapshot!("help", pty.send("\r1?").see("How to play").text());
    assert_snapshot!("menu", pty.send("xnjhhjljl").see("closed tour").text());
    pty.send("\r").see("0 of 36").see("wazir").send("c").see("2 of 64");
}

#[test]
fn the_menu_offers_puzzles_and_they_are_coached_and_saved_like_any_game() {
    let (home, mut pty) = start("");
    pty.send("nh")
        .see("daily puzzle")
        .send("lljhhh")
        .see("easy puzzle")
        .see("5x5")
        .send("\r")
        .see("Next clue")
        .see("puzzle's ID");
    pty.send("t").see("Hint:").send("\r").see(" 2 of ").send("s").see("Here is a solution");
    pty.send("u").see(" 2 of ").send("n").see("easy puzzle").send("qs").see("Here is a solution").send("q").exit_code();
    Pty::game(home.path(), "--resume").see(" 2 of ").see("Next clue");
}

#[test]
fn the_board_follows_a_resize_and_scrolls_when_it_must() {
    let (_home, mut pty) = start("--size 26 --start a26");
    assert!(!pty.text().contains("\n 25"));
    pty.send(&"j".repeat(25)).see("\n 25");
    pty.resize(467, 145)
        .until("a larger board", |pty| pty.text().lines().position(|line| line.contains(" 25 ")) > Some(120));
    for (cols, rows) in [(7, 2), (1, 1), (3, 40), (200, 3), (64, 16), (30, 9)] {
        let seen = pty.raw.len();
        pty.resize(cols.max(2), rows.max(2)).until("a new frame", |pty| pty.raw.len() > seen).send("?xnq:x\x7F\x7Fve");
    }
    assert_eq!(pty.send("q").exit_code(), 0);
}

#[test]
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
    assert_snapshot!("no_color", pty.send("\r12").see("3 of 64").text());
    assert!(!String::from_utf8_lossy(&pty.raw).contains("8;5;"));
    let (x, y) = pty.find(" K  ");
    assert!(pty.screen().cell(y, x + 1).unwrap().inverse());

    let (_home, mut pty) = start_with("LANG", "C");
    assert!(pty.send("\r?").see("How to play").raw.is_ascii());
    assert!(start("--ascii").1.raw.is_ascii());
}

#[test]
fn a_dumb_terminal_gets_line_mode() {
    let (_home, mut pty) = start_with("TERM", "dumb");
    assert_eq!(pty.see("Place the knight").send("\x03").exit_code(), 130);
    assert!(!pty.raw.contains(&0x1B));
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (way, code) in [("q", 0), ("\x03", 130), ("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let (_home, mut pty) = start("");
        assert!(!pty.is_restored());
        if way.len() == 1 {
            pty.send(way);
        } else {
            signal(way, pty.id());
        }
        assert_eq!((pty.exit_code(), pty.is_restored()), (code, true), "{way:?}");
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let home = tempdir().unwrap();
    let mut shell = Pty::spawn(command("/bin/sh", home.path(), "-i"), 80, 24);
    shell.send(&format!("{PROGRAM}\n")).see("Welcome").send("\r").see("1 of 64");
    assert!(shell.send("\x1A").see("Stopped").is_restored());
    shell.send("fg\n").see("1 of 64").send("1").see("2 of 64").send("q").see("The game is saved");
}

#[test]
fn a_closed_terminal_ends_the_process() {
    let home = tempdir().unwrap();
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut child = pair.slave.spawn_command(command(PROGRAM, home.path(), "")).unwrap();
    assert!(std::io::Read::read(&mut pair.master.try_clone_reader().unwrap(), &mut [0; 64]).unwrap() > 0);
    drop(pair);
    assert_ne!(child.wait().unwrap().exit_code(), 101);
}

/// Runs itself in a terminal, as a program whose rule panics on the first move.
#[test]
fn a_panic_restores_the_terminal_and_can_be_read() {
    if std::env::var_os("PLAY_A_BROKEN_RULE").is_some() {
        let broken = Rule::new("broken", |app| {
            app.add_systems(Veto, |path: Res<Path>| assert!(path.is_empty(), "the rule broke"));
        });
        Cli::new().install(broken).run_with(["play"]);
        return;
    }
    for key in ["\r", "t"] {
        let (home, arguments) = (tempdir().unwrap(), "--nocapture a_panic_restores_the_terminal");
        let mut command = command(std::env::current_exe().unwrap(), home.path(), arguments);
        command.env("PLAY_A_BROKEN_RULE", "1");
        let mut pty = Pty::spawn(command, 80, 40);
        assert_eq!((pty.see("Welcome").send(key).exit_code(), pty.is_restored()), (101, true));
        assert!(pty.text().contains("the rule broke"), "{}", pty.text());
    }
}

#[test]
fn a_killed_game_resumes_with_its_history_and_not_while_it_runs() {
    let (home, mut pty) = start("--size 6 --closed");
    pty.send("\r111u").see("3 of 36");
    pty.send("v").see("(1)");
    assert_eq!(Pty::game(home.path(), "--resume").see("no unfinished game").exit_code(), 2);
    signal("KILL", pty.id());
    pty.exit_code();
    Pty::game(home.path(), "").see("press c to continue").see("3 of").send("\rq").exit_code();
    let mut resumed = Pty::game(home.path(), "");
    resumed
        .see("press c to continue")
        .send("c")
        .see("Continue a game")
        .see("8x8 knight, 1 of")
        .send("j\r")
        .see("must be closed");
    resumed.send("r").see("4 of 36").send("uuuu").see("0 of 36").send("rr").see("2 of 36").send("q").exit_code();
    Pty::game(home.path(), "--resume").see("2 of 36");
}

#[test]
fn a_game_goes_on_where_it_cannot_be_saved() {
    let (_home, mut pty) = start_with("HOME", "/dev/null");
    pty.send("\r").see("not being saved").send("1").see("2 of 64");
}

#[test]
fn the_walk_is_watched_step_by_step_and_to_its_end() {
    let (_home, mut pty) = start("solve --watch --size 3x4 --start a3 --method brute");
    pty.send("s").see("Paused").send("+++++++ ").see("A tour!");
    assert_snapshot!("watch", pty.text());
    pty.send("s").until("a step back", |pty| pty.text().contains("Paused") && !pty.text().contains(" 12 "));
    pty.send(" ").see("A tour!").send(" ").see("The walk is over");
    assert_eq!((pty.send("q").exit_code(), pty.is_restored()), (0, true));
    run("solve --watch").fails(2, "needs a terminal");
}
