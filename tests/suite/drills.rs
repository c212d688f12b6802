//! The drills and the sights, in line mode.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use crate::support::*;

/// A column and a rank, from 0.
type At = (i32, i32);

fn name((col, rank): At) -> String {
    format!("{}{}", char::from(b'a' + col as u8), rank + 1)
}

/// The shortest routes of the gauntlet, by a search of the test's own.
fn gauntlet() -> Vec<Vec<At>> {
    let is_safe = |&(col, rank): &At| col != 3 && rank != 4 && (col - 3).abs() != (rank - 4).abs();
    let safe = (0..8)
        .rev()
        .cartesian_product((0..8).rev())
        .map(|(rank, col)| (col, rank))
        .filter(is_safe)
        .collect_vec();
    let route = |(&from, to): (&At, &At)| {
        let mut routes = BTreeMap::from([(from, Vec::new())]);
        let mut open = VecDeque::from([from]);
        while let Some(here) = open.pop_front() {
            for &next in
                safe.iter().filter(|next| ((next.0 - here.0) * (next.1 - here.1)).abs() == 2)
            {
                if !routes.contains_key(&next) {
                    routes.insert(next, [&routes[&here][..], &[next]].concat());
                    open.push_back(next);
                }
            }
        }
        routes[to].clone()
    };
    safe.iter().tuple_windows().map(route).collect()
}

#[test]
fn the_gauntlet_is_run_in_158_moves_and_the_record_keeps_its_time() {
    let home = tempfile::tempdir().unwrap();
    let moves =
        gauntlet().into_iter().map(|route| route.into_iter().map(name).join(" ")).join("\n");
    let ran = run_at_home(
        home.path(),
        home.path(),
        "--describe --drill gauntlet",
        format!("f7\n{moves}\n"),
    );
    ran.says("\nReach f8 from h8")
        .says("f7 is not allowed: the queen on d5 attacks it.")
        .says("That costs 2 seconds.")
        .says("with 158 moves. Par is 158.")
        .says("cost the most");
    assert_eq!(ran.out.matches("\nReach ").count(), 35);
    assert!(!ran.out.contains("Moves:"));
    run_at_home(home.path(), home.path(), "stats", "").says("Gauntlet: best 0:0");
}

#[test]
fn a_sprint_repeats_with_its_seed_shows_the_route_of_a_leg_over_par_and_ends_after_a_minute() {
    let play = |seed: u64, input: &str| {
        run_with(&format!("--describe --drill sprint --seed {seed}"), input).out
    };
    let first_leg =
        |out: &str| out.lines().find(|line| line.starts_with("Reach ")).unwrap().to_owned();
    assert_eq!(play(1, ""), play(1, ""));
    assert!((2..6).any(|seed| first_leg(&play(seed, "")) != first_leg(&play(1, ""))));

    // This path ends in a corner, stuck, unless it has met the flag.
    let stuck = play(1, "h3\nf2\ne4\ng3\nh1\n");
    assert!(
        stuck.contains("The shortest route has 2 moves: g1, ")
            && stuck.matches("\nReach ").count() == 2,
        "{stuck}"
    );
    assert!(play(1, &"a8\n".repeat(30)).contains("You scored 0"));
}

#[test]
fn a_tour_is_played_unlit_or_blind_and_a_look_costs_a_hint() {
    let directory = tempfile::tempdir().unwrap();
    let unlit = run_in(directory.path(), "--size 5 --sight unlit", "a1\n1\nb3\nsave game\n");
    unlit.says("no labels here").says("2   K");
    assert!(!unlit.out.contains("K   1") && !unlit.out.contains("1   1"), "{unlit:?}");
    run_in(directory.path(), "--describe --load game", "1\n").says("no labels here");

    let blind = run_in(directory.path(), "--size 5 --sight blind", "a1\nb3\n");
    assert!(blind.out.contains("The knight is on b3.") && !blind.out.contains('*'), "{blind:?}");
    run_in(directory.path(), "--size 5 --sight blind", "a1\nb3\nboard\nsave game\n").says("4 *");
    assert!(std::fs::read_to_string(directory.path().join("game")).unwrap().contains("hints 1"));
}
