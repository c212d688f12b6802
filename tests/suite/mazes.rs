//! Exits and slides, held against a search that only plays the game.

use knights_tour::prelude::*;
use proptest::prelude::*;

use crate::support::*;

/// A level of 3x4 with these marks, as far as they fall on different squares.
fn level(header: &str, marks: &[&str], seed: u64) -> Variant {
    let mut cells = ["."; 12];
    for (place, mark) in Dice::new(seed).pick(marks.len(), cells.len()).into_iter().zip(marks) {
        cells[place] = mark;
    }
    let picture = Vec::from_iter(cells.chunks(4).map(|row| row.join(" "))).join("\n");
    let text = format!("knights-tour level 2\n{header}\n\n{picture}\n");
    Script::load(&text, &[]).unwrap().world().resource::<Variant>().clone()
}

/// Every win from where `game` stands, by trying each label and undoing it.
fn wins_by_play(game: &mut Script) -> Vec<Vec<Position>> {
    if game.outcome().is_win() {
        return vec![game.path()];
    }
    let mut wins = Vec::new();
    for square in game.labels() {
        wins.extend(wins_by_play(game.send(Intent::Moves(vec![square]))));
        game.send(Intent::Undo);
    }
    wins.sort();
    wins
}

fn listed(variant: &Variant) -> Vec<Vec<Position>> {
    let tours = Solver::new().tours(variant).unwrap();
    let mut wins = Vec::from_iter(tours.map(|tour| Vec::from_iter(tour.positions())));
    wins.sort();
    wins
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    #[ignore = "slow"]
    fn a_mazes_wins_are_listed_and_counted_and_the_shortest_is_proved(
        piece in prop::sample::select(vec!["knight", "wazir", "wazir\nrule slide"]),
        marks in prop::sample::select(vec![["a", "A"], ["3-5", "#"], [">", "^"], ["#", "O"]]),
        seed: u64,
    ) {
        let variant = level(&format!("piece {piece}"), &["S", "O", marks[0], marks[1]], seed);
        let wins = wins_by_play(&mut Script::new(&variant).unwrap());
        prop_assert_eq!(&listed(&variant), &wins);
        let count = Solver::new().count(&variant).unwrap().unwrap();
        prop_assert_eq!(count.to_u128(), Some(wins.len() as u128));
        let best = match Solver::new().best(&variant).unwrap() {
            Answer::Found(best) if best.is_proved => Some(best.score),
            Answer::Impossible(_) => None,
            other => panic!("{other:?}"),
        };
        prop_assert_eq!(best, wins.iter().map(|win| win.len() as i64 - 1).min());
    }

    #[test]
    fn the_solver_slides_as_the_game_does(seed: u64) {
        let variant = level("piece wazir\nrule slide", &["S", "#"], seed);
        prop_assert_eq!(listed(&variant), wins_by_play(&mut Script::new(&variant).unwrap()));
    }
}

#[test]
fn a_slide_is_one_move_whether_or_not_its_steps_are_spelt_out() {
    let mut variant = board("3x4", |setup| setup.piece = Piece::WAZIR);
    variant = variant.with_rule(Rule::shipped("slide").unwrap());
    for moves in ["a3 b3 d2", "a3 b3 c3 d3 d2 d1"] {
        let mut game = Script::new(&variant).unwrap();
        game.enter(moves).unwrap();
        assert_eq!((game.path().len(), game.refusals()), (6, &[][..]), "{moves}");
    }
    assert_eq!(played(&variant, "a3 b3 d2").send(Intent::Undo).path().len(), 4);
}

#[test]
fn a_maze_says_its_goal_and_its_par_and_a_longer_way_out_loses() {
    let maze = "knights-tour level 2\npiece wazir\npar 2\n\nS . O\n. . .\n";
    let mut game = Script::load(maze, &[]).unwrap();
    let screen = game.screen(80, 24);
    assert!(screen.contains("exit") && !screen.contains("every square"), "{screen}");
    assert!(game.play("b2 c2").unwrap().outcome().is_win());
    assert!(!game.send(Intent::Restart).play("a1 b1 c1 c2").unwrap().outcome().is_win());
}

#[test]
fn a_goal_is_asked_at_the_exit() {
    fn collect_the_gems(path: Res<Path>, mut objections: ResMut<Objections>) {
        let has = |gem| path.iter().any(|square| square.position == gem);
        if !has(Position::new(1, 3)) || !has(Position::new(2, 2)) {
            objections.raise("a gem is left");
        }
    }
    let maze = crate::support::board("3x4", |setup| {
        setup.piece = Piece::WAZIR;
        setup.start = Some(Position::new(0, 0));
    });
    let maze = maze.with_rule(Rule::shipped("exit=d1").unwrap());
    let gems = maze
        .clone()
        .with_rule(Rule::new("gems", |app| _ = app.add_systems(Goal, collect_the_gems)));
    assert_eq!(
        [&maze, &gems].map(|variant| Solver::new().tours(variant).unwrap().count()),
        [38, 14]
    );

    let game = crate::support::played(&gems, "a2 a1 b1 c1 d1");
    assert_eq!(game.outcome(), &Outcome::MissedGoal("a gem is left".into()));
}

#[test]
fn every_command_takes_a_level_by_its_id_with_its_par() {
    use crate::support::{run, run_on_file, run_with};
    let level = "knights-tour level 2\npiece wazir\npar 3\n\nS . .\n. . O\n";
    let report: serde_json::Value =
        serde_json::from_str(&run_on_file("check --format json --pack file", level).out).unwrap();
    let id = report["id"].as_str().unwrap();
    assert_eq!(run(&format!("count --puzzle {id}")).out, "3\n");
    assert_eq!(run(&format!("solve --puzzle {id}")).code, 0);
    run_with(&format!("check --puzzle {id}"), "a2 a1 b1 b2 c2 c1").says("the par is 3");
    assert_eq!(run("count --puzzle 2026-12-21").out, "1\n");
}
