//! Saves, the record, the journey's keys and the dailies. The settings are pinned by a test of the
//! screen.

use std::{fs, path::Path};

use knights_tour::SavedGame;
use tempfile::tempdir;
use time::{Date, Month};
#[cfg(target_os = "linux")]
use {
    serde_json::{Value, json},
    tempfile::TempDir,
};

use crate::support::*;

const SECOND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/second");
const THIRD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/third");

const FOURTH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fourth");

fn play_on(save: &str, typed: &str) -> Ran {
    run_in(Path::new(SECOND), &format!("--describe --load {save}"), typed)
}

#[test]
fn each_save_opens_with_its_whole_history() {
    let saves = [
        (
            "../first/plain.save",
            "redo\nundo\nundo\nundo\n",
            ["c2. 1 of 64", "e1. 2 of 64", "d4. 3 of 64"],
        ),
        ("../first/options.save", "undo\nundo\n", ["c5. 3 of 40", "a1. 1 of 40", "must be closed"]),
        ("../first/puzzle.save", "redo\n", ["d6. 4 of 32", "step 21 on a6", "f2. 32 of 32"]),
        ("../first/rule.save", "undo\n", ["c5. 3 of 36", "b3. 2 of 36", "may not cross"]),
        ("journey.save", "redo\n", ["Level 12", "d2. 4 of 23", "e4. 5 of 23"]),
        ("king.save", "redo\n", ["The king is on b2. 2 of 25", "b3. 3 of 25", "diagonally"]),
        ("leaps.save", "undo\n", ["c1. 3 of 36", "a half turn", "(1,2+1,3)-leaper is on b3"]),
        (
            "notes.save",
            "redo\n",
            ["step 5 on c5, step 9 on d3", "Banned: b4 with d3", "d3 is empty"],
        ),
    ];
    for (save, typed, expected) in saves {
        let ran = play_on(save, typed);
        for words in expected {
            ran.says(words);
        }
    }
}

#[test]
fn each_save_of_the_second_release_keeps_every_line() {
    for name in ["journey.save", "king.save", "leaps.save", "notes.save"] {
        let text = fs::read_to_string(Path::new(SECOND).join(name)).unwrap();
        assert!(
            SavedGame::parse(&text, &[]).unwrap().to_string().lines().eq(text.lines()),
            "{name}"
        );

        let directory = tempdir().unwrap();
        let copy = directory.path().join("copy");
        play_on(name, &format!("save {}\n", copy.display()));
        let copy = fs::read_to_string(copy).unwrap();
        assert!(
            text.lines().skip(1).all(|line| copy.lines().any(|copied| copied == line)),
            "{copy}"
        );
    }
}

/// A home directory with a release's state in it.
#[cfg(target_os = "linux")]
fn old_home(release: &str) -> TempDir {
    let home = tempdir().unwrap();
    let state = home.path().join(".local/state/knights-tour");
    fs::create_dir_all(&state).unwrap();
    for file in Path::new(release).join("state").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), state.join(file.file_name())).unwrap();
    }
    home
}

#[test]
#[cfg(target_os = "linux")]
fn the_record_keeps_its_games_and_stars() {
    let home = old_home(SECOND);
    let ran = run_at_home(home.path(), home.path(), "stats --format json", "");
    let stats: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(ran.err, "");
    assert_eq!(
        ["games", "wins", "dailies", "longest_streak"].map(|field| &stats[field]),
        [5, 5, 1, 1]
    );
    assert_eq!([0, 2, 8].map(|index| &stats["journey"][index]["stars"]), [3, 3, 2]);
    let best = json!({"kind": "5x5 knight", "games": 1, "wins": 1, "best_seconds": 1, "longest_path": null});
    assert!(stats["kinds"].as_array().unwrap().contains(&best), "{stats}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_third_releases_record_keeps_its_stars_in_the_journey_and_in_a_pack() {
    let home = old_home(THIRD);
    let stats = |options: &str| -> Value {
        let arguments = format!("stats --format json {options}");
        serde_json::from_str(&run_at_home(home.path(), Path::new(THIRD), &arguments, "").out)
            .unwrap()
    };
    let stock = stats("");
    assert_eq!([&stock["wins"], &stock["quick_dailies"]], [5, 1]);
    assert_eq!([40, 57].map(|index| &stock["journey"][index]["stars"]), [3, 2]);
    let orchard = stats("--pack orchard");
    assert_eq!([0, 1, 2].map(|index| &orchard["journey"][index]["stars"]), [3, 3, 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_daily_that_was_begun_is_resumed() {
    for arguments in ["--describe --resume", "--describe --puzzle 2026-12-21"] {
        let home = old_home(SECOND);
        run_at_home(home.path(), home.path(), arguments, "")
            .says("Daily 2026-12-21, easy")
            .says("step 39 on e2");
    }
}

#[test]
#[ignore = "slow"]
fn the_journeys_levels_keep_their_numbers_and_keys() {
    let keys = "ring corners rim corridor notch exits middle thirty six ties colours odd-one-out halves crossing \
        half-board loop six-closed exit-door long-loop way-home cross diamond heart courtyard castle clue \
        two-ways hidoku both-ends long-gaps chessboard quadrants closed rook-to-rook hundred wazir torus gnu \
        uncrossed spiral door detour key-room two-keys in-order lane so-near zip wall corridors cell \
        far-walls arrow back-door off-the-edge source tide wait hurry odd-tide centre islands and-back \
        round spiral-in whirlpool locked-lanes one-way-key timetable changing-tide high-water signposts \
        vault straight pillars diagonals straightest \
        last-stop hooks garden two-locks keyring ice brakes rink way-out errand moat one-line \
        crossroads pillared-hall four-numbers estuary signpost detours junction stables slalom \
        frozen-lock ford cloister one-way-streets escape dismount glacier long-line heist \
        grand-tour";
    let directory = tempdir().unwrap();
    for (number, key) in (1..).zip(keys.split_whitespace()) {
        run_in(directory.path(), &format!("--journey {number}"), "save game\n");
        let save = fs::read_to_string(directory.path().join("game")).unwrap();
        assert!(save.contains(&format!("\njourney {key}\n")), "{save}");
    }
}

fn checksum(text: &str) -> u64 {
    // FNV-1a
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The expected sums are of the IDs of the third release's puzzles.
#[test]
#[ignore = "slow"]
fn the_dailies_from_30_november_2026_to_10_january_2027_are_as_released() {
    let first = Date::from_calendar_date(2026, Month::November, 30).ok();
    let mut ids = String::new();
    let mut quick_ids = String::new();
    for date in std::iter::successors(first, |date| date.next_day()).take(42) {
        ids += &run(&format!("puzzle --daily {date}")).err;
        quick_ids += &run(&format!("puzzle --quick {date}")).err;
    }
    assert_eq!(checksum(&ids), 0x947b_b951_cf93_1e22);
    assert_eq!(checksum(&quick_ids), 0x56be_587d_ef70_fdba);
}

#[test]
fn a_saved_daily_of_a_date_outside_the_table_keeps_its_own_board_and_progress() {
    let save = fs::read_to_string(Path::new(THIRD).join("quick.save")).unwrap();
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("game"), save.replace("2026-12-28", "2026-10-05")).unwrap();
    run_in(directory.path(), "--describe --load game", "").says("Quick 2026-10-05").says("6 of 25");
}

#[test]
fn each_save_of_the_third_release_opens_as_what_it_was() {
    let directory = tempdir().unwrap();
    let orchard = serde_json::to_string(&Path::new(THIRD).join("orchard")).unwrap();
    for (name, words) in [
        ("level.save", ["Level 70", "5 of 15"]),
        ("pack.save", ["Level 3", "of 25"]),
        ("quick.save", ["Quick 2026-12-28", "of 25"]),
        ("rules.save", ["Rule swap", "9 of 36"]),
        ("whirl.save", ["Rule whirl", "10 of 64"]),
    ] {
        let save = fs::read_to_string(Path::new(THIRD).join(name)).unwrap();
        fs::write(directory.path().join(name), save.replace("\"FOLDER\"", &orchard)).unwrap();
        run_in(directory.path(), &format!("--describe --load {name}"), "")
            .says(words[0])
            .says(words[1]);
    }
}

#[test]
fn each_save_of_the_fourth_release_opens_as_what_it_was_and_keeps_every_line() {
    for (name, typed, words) in [
        ("checkpoint.save", "return\n", ["c5. 3 of 36", "b3. 2 of 36"]),
        ("maze.save", "redo\n", ["Fetch the key first.", "is on b1"]),
        ("quick.save", "", ["Quick 2026-12-31", "step 19 on b2"]),
        ("signpost.save", "", ["Buoys", "step 15 on d4"]),
        ("slide.save", "", ["The rink", "is on a6"]),
    ] {
        let directory = tempdir().unwrap();
        let text = fs::read_to_string(Path::new(FOURTH).join(name)).unwrap();
        fs::write(directory.path().join("old"), &text).unwrap();
        run_in(directory.path(), "--describe --load old", format!("save new\n{typed}"))
            .says(words[0])
            .says(words[1]);
        let new = fs::read_to_string(directory.path().join("new")).unwrap();
        assert!(text.lines().skip(1).all(|line| new.lines().any(|kept| kept == line)), "{new}");
    }
}

#[test]
fn each_id_of_the_fourth_release_is_won_by_the_path_that_won_it() {
    let ids = fs::read_to_string(Path::new(FOURTH).join("ids.tsv")).unwrap();
    for (id, path) in ids.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let ran = run_in(Path::new(FOURTH), &format!("check --puzzle {id}"), path);
        assert_eq!(ran.code, 0, "{id}: {}", ran.out);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_fourth_releases_state_keeps_its_stars_and_its_paused_game() {
    let home = old_home(FOURTH);
    let run = |arguments: &str| run_at_home(home.path(), Path::new(FOURTH), arguments, "");
    let stats = |options: &str| -> Value {
        serde_json::from_str(&run(&format!("stats --format json {options}")).out).unwrap()
    };
    let stock = stats("");
    assert_eq!([85, 95, 107].map(|index| &stock["journey"][index]["stars"]), [3, 3, 3]);
    let harbour = stats("--pack harbour");
    assert_eq!([0, 1, 2, 3].map(|index| &harbour["journey"][index]["stars"]), [3, 3, 3, 0]);
    run("--describe --puzzle quick-2026-12-31").says("step 19 on b2");
}
