//! Longest paths and loops, and the boards on which a search could stall.

use knights_tour::prelude::*;

use crate::support::*;

fn in_data(options: &str) -> String {
    options.replace("boards/", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/boards/"))
}

#[test]
#[ignore = "slow"]
fn the_published_lengths_are_proved() {
    let is_slow = |options: &str| {
        options.contains("no-crossing")
            && (8..=14).any(|side| options.contains(&format!("{side}x{side}")))
    };
    for [options, moves, _] in
        rows(include_str!("../data/longest.tsv")).filter(|[options, ..]| !is_slow(options))
    {
        let ran = run(&format!("solve --longest --format moves {}", in_data(options)));
        let said = ran.err.replace(',', "");
        assert!(
            said.contains(&format!(" of {moves} moves")) && said.contains("proved"),
            "{options}: {said}"
        );
        let checked = run_with(&format!("check --format json {}", in_data(options)), ran.out);
        assert!(checked.out.contains("\"legal\":true"), "{options}: {checked:?}");
    }
}

#[test]
#[ignore = "slow"]
fn narrow_boards_are_refuted() {
    run(&in_data("solve --board boards/four150.txt --start dn2")).fails(1, "No tour exists");
    run(&in_data("solve --board boards/four250.txt --closed")).fails(1, "No tour exists");
}

#[test]
#[ignore = "slow"]
fn large_boards_with_many_clues_are_solved() {
    for name in ["clues14", "clues30"] {
        let board = in_data(&format!("--board boards/{name}.txt"));
        run_with(&format!("check {board}"), run(&format!("solve {board}")).out)
            .says("A complete tour");
    }
}

/// Never the same leap twice running.
pub fn restless() -> Rule {
    fn veto(path: Res<Path>, mut candidates: ResMut<Candidates>) {
        let [.., before, here] = path[..] else { return };
        let before = before.position;
        let here = here.position;
        candidates.strike("that leap was just made", |to| {
            to.position.row + before.row == 2 * here.row
                && to.position.col + before.col == 2 * here.col
        });
    }
    Rule::new("restless", |app| {
        app.add_systems(Veto, veto);
    })
}

#[test]
#[ignore = "slow"]
fn a_large_board_is_toured_under_a_veto() {
    for size in ["40", "100"] {
        let answer = Solver::new().tour(&plain(size).with_rule(restless())).unwrap();
        let Answer::Found(tour) = answer else { panic!("{answer:?}") };
        let path: Vec<_> = tour.positions().collect();
        let leap = |from: Position, to: Position| {
            (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col))
        };
        assert_eq!(
            path.iter().collect::<std::collections::BTreeSet<_>>().len(),
            tour.size().area()
        );
        assert!(path.windows(2).all(|pair| is_knights_move(pair[0], pair[1])));
        assert!(path.windows(3).all(|run| leap(run[0], run[1]) != leap(run[1], run[2])));
    }
}

#[test]
#[ignore = "slow"]
fn a_board_too_wide_for_a_proof_gets_a_legal_path_that_is_not_called_proved() {
    let variant = plain("16").with_rule(Rule::shipped("no-crossing").unwrap());
    let longest =
        Solver::new().time_limit(std::time::Duration::from_secs(2)).longest(&variant).unwrap();
    let mut game = Script::new(&variant).unwrap();
    game.send(Intent::Moves(longest.path.positions().collect()));
    assert!(
        !longest.is_proved && game.refusals().is_empty() && game.path().len() > 2,
        "{}",
        game.board()
    );
}
