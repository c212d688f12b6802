//! The journey, the daily puzzle and the record, through the real program.

use std::{fs, path::PathBuf, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

const RING: &str = "1\n1\n1\n1\n1\n1\n1\n";

struct Player(TempDir);

impl Player {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> Ran {
        run_at_home(self.0.path(), self.0.path(), arguments, input)
    }

    fn stats(&self) -> Value {
        serde_json::from_str(&self.run("stats --format json", "").out).unwrap()
    }

    /// The program's files whose names end so.
    fn files(&self, ending: &str) -> Vec<PathBuf> {
        let (mut found, mut directories) = (Vec::new(), vec![self.0.path().to_path_buf()]);
        while let Some(directory) = directories.pop() {
            for path in directory.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    directories.push(path);
                } else if path.to_string_lossy().ends_with(ending) {
                    found.push(path);
                }
            }
        }
        found
    }
}

#[test]
fn stars_fall_with_the_help_taken_and_the_best_stay() {
    let player = Player::new();
    let stars_after = |input: &str, words: &str| {
        player.run("--journey 1", input).says("Level 1: The ring").says(words);
        player.stats()["journey"][0]["stars"].clone()
    };
    assert_eq!(stars_after("solve\n", "Here is a solution"), 0);
    assert_eq!(stars_after(&format!("solve\nundo\n{RING}"), "No star"), 0);
    assert_eq!(stars_after(RING, "No star"), 0, "a new game on the same day earns none");
    for file in player.files(".jsonl") {
        let today = time::OffsetDateTime::now_utc().date().to_string();
        std::fs::write(
            &file,
            std::fs::read_to_string(&file).unwrap().replace(&today, "2020-01-01"),
        )
        .unwrap();
    }
    let hints = "hint\n1\n".repeat(4);
    assert_eq!(stars_after(&format!("{hints}1\n1\n1\n"), "1 star of 3"), 1);
    assert_eq!(stars_after(&format!("hint\n{RING}"), "2 stars of 3"), 2);
    assert_eq!(stars_after(&format!("1\nundo\n{RING}"), "3 stars!"), 3);
    assert_eq!(stars_after(&format!("hint\n{RING}"), "Your best, 3, stays."), 3);
    player
        .run("--journey 1", &format!("stats\n{RING}"))
        .says("Journey: 1 of ")
        .says("Next is --journey 2");
    player.run("--describe", "journey\n").says("1 The ring, 3 stars; 2 Corners first; 78 ");
    assert_eq!(
        player.stats()["journey"][1],
        json!({"level": 2, "title": "Corners first", "stars": 0})
    );
}

#[test]
#[ignore = "slow"]
fn every_answer_of_the_coach_is_help_and_a_move_taken_back_costs_no_star() {
    let stars = |input: &str| {
        let player = Player::new();
        player.run("--describe --journey 1", &format!("{input}{RING}"));
        player.stats()["journey"][0]["stars"].clone()
    };
    for asked in ["outlook\noutlook\n", "why\n", "rewind\n", "mistakes\n"] {
        assert_eq!(stars(asked), 2, "{asked}");
    }
    for taken_back in ["b3\nerase b3\n", "b3\nset b3 5\nerase b3\n", "b3\nrestart\n"] {
        assert_eq!(stars(taken_back), 3, "{taken_back}");
    }
    assert_eq!(stars("undo\nrestart\nerase b3\nexits\n"), 3);
}

#[test]
#[ignore = "slow"]
fn a_game_is_one_win_however_often_its_save_is_loaded() {
    let player = Player::new();
    player.run("--journey 1", &format!("{}save new\n1\n", &RING[2..])).says("3 stars!");
    let new = fs::read_to_string(player.0.path().join("new")).unwrap();
    let old: String = new.split_inclusive('\n').filter(|line| !line.starts_with("game ")).collect();
    fs::write(player.0.path().join("old"), old.replace("save 3", "save 2")).unwrap();
    for (file, wins) in [("new", 1), ("new", 1), ("old", 2), ("old", 2)] {
        player
            .run(&format!("--load {file}"), &format!("undo\nredo\nsave {file}-again\n1\n"))
            .says("Congratulations");
        player.run(&format!("--load {file}-again"), "1\n").says("Congratulations");
        assert_eq!(player.stats()["wins"], wins);
    }
}

#[test]
fn a_save_is_a_daily_or_a_level_only_if_its_board_and_rules_are_those() {
    let player = Player::new();
    let ring = "size 3x3\nholes b2\nstart a1";
    for (lines, moves) in [
        ("size 1x1\ndaily 2026-12-21", "a1"),
        ("size 1x1\njourney ring", "a1"),
        (&format!("{ring}\nrule \"longest-path\"\njourney ring"), RING),
    ] {
        fs::write(
            player.0.path().join("game"),
            format!("knights-tour save 2\n{lines}\nend of save\n"),
        )
        .unwrap();
        player.run("--load game", moves).says("an ordinary game").says("Congratulations");
    }
    assert_eq!(player.stats()["games"], 0);
}

#[test]
#[ignore = "slow"]
fn what_solve_prints_wins_each_level() {
    let player = Player::new();
    let levels = player.stats()["journey"].as_array().unwrap().len();
    // These draw their squares by lot in each game.
    let dealt = [111, 112, 113, 114, 121];
    for level in (1..=levels).filter(|level| !dealt.contains(level)) {
        let moves = player.run(&format!("solve --journey {level} --format moves"), "").out;
        player.run(&format!("--journey {level}"), &moves.replace(' ', "\n")).says("3 stars!");
    }
    player.run("stats", "").says(&format!("{} of {levels} levels", levels - dealt.len()));
    run(&format!("solve --journey {}", levels + 1)).fails(2, &format!("1 to {levels}"));
    run("count --journey 1 --size 5").fails(2, "--size");
    run_with("check --journey 1", run("solve --journey 1").out)
        .says("A complete tour of 3x3 with 1 hole");
}

#[test]
fn an_early_level_says_at_once_that_a_move_has_lost() {
    let warnings = |moves: &str| {
        Player::new().run("--journey 2", moves).out.matches("That move loses").count()
    };
    assert_eq!([warnings("c2\n"), warnings("b1\n"), warnings("b1\n1\n")], [0, 1, 1]);
}

#[test]
fn a_game_from_a_pipe_is_not_recorded() {
    let player = Player::new();
    player.run("--size 3 --holes b2 --start a1", RING).says("Congratulations");
    assert_eq!((player.stats()["games"].clone(), player.files("jsonl")), (json!(0), Vec::new()));
}

#[test]
fn a_daily_resumes_itself_with_its_hints_and_stays_solved() {
    let (player, play) = (Player::new(), "--describe --puzzle 2026-12-21");
    fs::write(player.0.path().join("board"), run("puzzle --daily 2026-12-21").out).unwrap();
    let solution = player.run("solve --board board --format moves", "").out;
    let moves: Vec<_> = solution.split_whitespace().skip(1).collect();

    player.run(play, "mistakes").says("Daily 2026-12-21, easy");
    player.run(play, &moves[..2].join("\n"));
    assert_eq!(player.files(".txt").len(), 1);
    player
        .run(play, &moves[2..].join("\n"))
        .says("daily #22 (easy): 0:0")
        .says("Play it: knights-tour --puzzle 2026-12-21")
        .says(", 1 hint, streak");
    player.run(play, "").says("You solved this on").says(", 1 hint, streak");
    assert_eq!((player.stats()["games"].clone(), player.files(".txt")), (json!(1), Vec::new()));
    player.run("--puzzle 9999-01-01", "").fails(2, "still to come");
    player.run("--puzzle 2026-02-30", "").fails(2, "not a date");
}

#[test]
fn a_daily_that_another_game_has_open_is_not_begun_again() {
    let player = Player::new();
    player.run("--puzzle 2026-01-05", "hint\n");
    let lock = fs::File::create(player.files(".txt")[0].with_extension("lock")).unwrap();
    lock.lock().unwrap();
    player.run("--puzzle 2026-01-05", "hint\n").fails(2, "open in another game");
    assert_eq!(player.files(".txt").len(), 1);
}

#[test]
fn a_look_at_the_dailys_solution_outlasts_the_game() {
    let (player, play) = (Player::new(), "--puzzle 2026-12-21");
    player.run(play, "solve").says("Here is a solution");
    player.run(play, &"hint\n".repeat(400)).says("solution seen");
}

#[test]
fn games_that_end_at_once_are_all_recorded() {
    let player = Player::new();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| player.run("--journey 1", RING).says("3 stars!").code);
        }
    });
    assert_eq!((player.stats()["wins"].clone(), player.files("jsonl").len()), (json!(8), 1));
}

#[test]
fn a_damaged_or_newer_record_is_named_and_kept_and_the_next_game_still_counts() {
    type Harm = fn(String) -> String;
    let harms: [(Harm, &str, u64); 3] = [
        (|text| text + "{\"game\":7,\"da", "is damaged at line 3", 2),
        (|_| "\0\u{1}".into(), "is damaged at line 1", 1),
        (|text| text.replace("\"version\":1", "\"version\":2"), "is from a newer release", 1),
    ];
    for (harm, fault, wins) in harms {
        let player = Player::new();
        player.run("--journey 1", RING);
        let file = player.files("jsonl").remove(0);
        let harmed = harm(fs::read_to_string(&file).unwrap());
        fs::write(&file, &harmed).unwrap();

        player.run("--journey 1", RING).says(&format!("record-1.jsonl {fault}"));

        assert!(player.run("stats", "").err.contains(fault));
        assert_eq!(
            (player.stats()["wins"].clone(), fs::read_to_string(&file).unwrap()),
            (json!(wins), harmed)
        );
    }
}

#[test]
fn a_hostile_record_reaches_neither_the_terminal_nor_the_memory() {
    let home = tempfile::tempdir().unwrap();
    let stats = || run_at_home(home.path(), home.path(), "stats --format json", "");
    run_at_home(home.path(), home.path(), "--journey 1", "b3 c1 a2 c3 b1 a3 c2\n");
    let mut folder = home.path().to_owned();
    while !folder.join("record-1.jsonl").exists() {
        folder = folder.read_dir().unwrap().next().unwrap().unwrap().path();
    }
    let file = folder.join("record-1.jsonl");
    let text =
        std::fs::read_to_string(&file).unwrap().replace("\"kind\":\"", "\"kind\":\"\u{9B}\u{202E}");
    std::fs::write(&file, text).unwrap();
    assert!(stats().says("\\u009b\\u202e").out.is_ascii());
    std::fs::File::options().write(true).open(file).unwrap().set_len(300 << 20).unwrap();
    assert!(stats().err.contains("past the limit of 256 MiB"));
}
