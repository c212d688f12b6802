//! `solve --explain`, and the hints and levels that rest on the same deductions.

use knights_tour::prelude::*;

use serde_json::Value;

use crate::support::*;

/// The techniques and the conclusions that `--explain` prints.
pub fn explained(options: &str, board: &str) -> (Ran, Vec<(String, Note)>) {
    let ran = run_on_file(&format!("solve --explain --format json --board file {options}"), board);
    let square =
        |pair: &Value| at(pair[0].as_u64().unwrap() as u16, pair[1].as_u64().unwrap() as u16);
    let deduction = |line: &str| {
        let object: Value = serde_json::from_str(line).unwrap();
        let note = match (&object["link"], &object["ban"]) {
            (Value::Array(pair), _) => Note::Link(square(&pair[0]), square(&pair[1])),
            (_, Value::Array(pair)) => Note::Ban(square(&pair[0]), square(&pair[1])),
            _ => Note::Set(square(&object["square"]), object["step"].as_u64().unwrap() as u32),
        };
        assert!(object["message"].as_str().unwrap().len() < 450, "{line}");
        (object["technique"].as_str().unwrap().to_owned(), note)
    };
    let deductions = ran.out.lines().map(deduction).collect();
    (ran, deductions)
}

#[test]
#[ignore = "slow"]
fn each_level_needs_its_own_techniques_and_the_chain_wins_the_game() {
    for (piece, size) in [("knight", "5"), ("knight", "8"), ("king", "6"), ("wazir", "7")] {
        for level in ["easy", "medium", "hard"] {
            let made =
                run(&format!("puzzle --piece {piece} --size {size} --level {level} --seed 3"));
            let (ran, deductions) = explained(&format!("--piece {piece}"), &made.out);
            assert!(
                ran.code == 0 && ran.err.contains(&format!("The level is {level}.")),
                "{piece} {level} {}",
                ran.err
            );
            assert_eq!(
                deductions.iter().any(|(technique, _)| technique == "trial"),
                level == "hard"
            );

            let mut game = Script::new(&made.err.parse::<Puzzle>().unwrap().variant()).unwrap();
            for (_, note) in deductions {
                assert!(!game.outcome().is_over());
                game.send(Intent::Note(note));
            }
            assert!(
                matches!(game.outcome(), Outcome::Won(_)) && game.refusals().is_empty(),
                "{piece} {level}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_hard_puzzle_needs_each_symmetric_pair_of_clues_but_those_of_its_ends() {
    for (side, seed) in [(5, 0), (6, 1), (8, 2)] {
        let board = run(&format!("puzzle --size {side} --level hard --seed {seed}")).out;
        let cells = Vec::from_iter(board.split_whitespace());
        let last = cells.iter().filter(|&&cell| cell != "#").count();
        let step = |index: usize| cells[index].parse::<usize>().ok();
        let is_end = |index| step(index) == Some(1) || step(index) == Some(last);
        let is_needed = |pair: [usize; 2]| {
            let mut rest = cells.clone();
            (rest[pair[0]], rest[pair[1]]) = (".", ".");
            let rows = rest.chunks(side).map(|row| row.join(",") + "\n");
            let said = explained("", &String::from_iter(rows)).0.err;
            said.contains("not unique") || said.contains("beyond hard")
        };
        let across = |index: usize| index - index % side + (side - 1 - index % side);
        let half_turn = |index: usize| side * side - 1 - index;
        let symmetries: [&dyn Fn(usize) -> usize; 3] =
            [&half_turn, &across, &|index| across(half_turn(index))];
        let fits = |image: &dyn Fn(usize) -> usize| {
            let clues = (0..cells.len()).filter(|&index| step(index).is_some());
            clues.map(|index| [index, image(index)]).all(|pair| {
                pair.into_iter().any(is_end) || (step(pair[1]).is_some() && is_needed(pair))
            })
        };
        assert!(symmetries.into_iter().any(fits), "{board}");
    }
}

#[test]
fn hints_alone_solve_a_puzzle_of_any_level_from_any_entries() {
    for level in ["easy", "medium", "hard"] {
        let id = run(&format!("puzzle --size 6 --level {level} --seed 9")).err;
        let typed =
            format!("1\nset c3 2\nset d4 30\nlink c2 d4\nban b2 d3\n{}", "hint\n".repeat(400));
        let ran = run_with(&format!("--describe --puzzle {id}"), typed);
        assert!(
            !ran.says("is a mistake").says("Congratulations").out.contains("No short deduction")
        );
    }
}

#[test]
fn what_cannot_be_explained_is_said() {
    run("solve --explain").fails(2, "needs a board with clues");
    run_on_file("solve --explain --board file", "1 . . .\n. . . .\n. . . .\n. . . .\n")
        .fails(1, "No tour exists");
    let ran = run_on_file("solve --explain --board file", "1 . . .\n. . . .\n. 6 . .\n");
    assert!(ran.says("1. Step 2 must link").code == 3 && ran.err.contains("not unique"), "{ran:?}");
}

#[test]
fn a_king_with_clues_is_a_hidoku_and_labels_go_past_nine() {
    assert_eq!(
        run_on_file("solve --board file --piece king --all", "1 . .\n9 . 4\n. 7 5\n").out,
        "1 2 3\n9 6 4\n8 7 5\n"
    );
    run_with("--piece 1,3+2,1 --describe", "d4\n16\n")
        .says("(1,2+1,3)-leaper")
        .says("16 is e1")
        .says("is on e1");
    run_with("--piece 0,1+0,2 --size 1x5 --rule no-crossing", "a1 c1 b1\n")
        .says("b1 (0 1) is not allowed");
    assert!(run("puzzle --piece king --size 5").err.starts_with('p'));
}

/// Clues go for as long as one solution is left.
#[test]
#[ignore = "slow"]
fn a_puzzle_beyond_hard_is_explained_by_its_routes() {
    let mut used = std::collections::BTreeSet::new();
    for seed in [5, 8] {
        let mut cells: Vec<String> =
            run(&format!("puzzle --piece king --size 7 --level hard --seed {seed}"))
                .out
                .split_whitespace()
                .map(String::from)
                .collect();
        let board =
            |cells: &[String]| cells.chunks(7).map(|row| row.join(",") + "\n").collect::<String>();
        for index in 0..cells.len() {
            let clue = std::mem::replace(&mut cells[index], ".".into());
            if clue != "."
                && (clue == "#"
                    || run_on_file(
                        "solve --limit 2 --piece king --board file --format moves",
                        board(&cells),
                    )
                    .out
                    .lines()
                    .count()
                        > 1)
            {
                cells[index] = clue;
            }
        }
        let (ran, deductions) = explained("--piece king", &board(&cells));
        assert_eq!(ran.code, 0, "{ran:?}");
        used.extend(deductions.into_iter().map(|(technique, _)| technique));
    }
    assert!(
        ["pocket", "corridor", "bottleneck"].iter().all(|&technique| used.contains(technique)),
        "{used:?}"
    );
}
