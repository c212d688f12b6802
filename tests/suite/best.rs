//! Scores: `solve --best`, the par, and the coach that heads for it.

use serde_json::Value;
use tempfile::tempdir;

use crate::support::*;

/// The best score, and whether it is proved.
pub fn best(options: &str) -> Option<(i64, bool)> {
    let object: Value =
        serde_json::from_str(&run(&format!("solve --best --format json {options}")).out).ok()?;
    Some((object["score"].as_i64()?, object["proved"].as_bool()?))
}

#[test]
#[ignore = "slow"]
fn the_fewest_turns_are_the_proved_ones_and_check_agrees() {
    for [options, fewest, _] in rows(include_str!("../data/best.tsv")) {
        assert_eq!(best(options), Some((fewest.parse().unwrap(), true)), "{options}");
        run_with(&format!("check {options}"), run(&format!("solve --best {options}")).out)
            .says(&format!("It scores {fewest} turns."));
    }
}

#[test]
fn best_needs_a_score_and_a_length_is_one() {
    run("solve --best").fails(2, "needs a rule with a score");
    run("solve --best --size 4 --rule fewest-turns").fails(1, "No tour exists");
    assert_eq!(best("--size 4 --rule no-crossing"), Some((5, true)));
    assert_eq!(
        best("--size 4 --piece wazir --wrap cylinder --closed --rule fewest-turns"),
        Some((8, true))
    );
}

#[test]
fn the_game_shows_the_par_the_coach_heads_for_it_and_the_record_keeps_the_best() {
    let home = tempdir().unwrap();
    let play =
        |input: &str| run_at_home(home.path(), home.path(), "--describe --journey 74", input);
    play("a2\nhint\nwhy\n")
        .says("par 4")
        .says("No move wins from here: par 4 is out of reach")
        .says("The game was lost at step 2, a2");
    play("a2 a1 b1 b2 b3 c3 c2 c1 d1 d2 d3\n").says("it scores 6 turns, and the par is 4");
    play("hint\nb3 c3 d3 d2 c2 b2 a2 a1 b1 c1 d1\n")
        .says("b3, labelled 1, leads to a finish of 4 turns")
        .says("which is par");
    play("b3\n").says("Score: 0 turns; par 4");
    play("b3 c3 d3 d2 c2 b2 a2 a1 b1 c1 d1\n");
    play("b3\n").says("Score: 0 turns; your best 4; par 4");
}

#[test]
fn the_outlook_tells_the_moves_that_keep_the_best_score() {
    // Along the rows takes 4 turns, and along the columns 6.
    let ran =
        run_with("--size 3x4 --piece wazir --start a1 --end d3 --rule fewest-turns", "outlook\n");
    ran.says("Best: b1").says("Worse: a2");
}
