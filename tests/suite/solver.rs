//! The solver, held against the game and against brute force.

use knights_tour::prelude::*;
use proptest::prelude::*;

use crate::{random_boards::*, support::*};

#[test]
#[ignore = "slow"]
fn the_linked_walk_tours_from_every_square_of_the_chessboard() {
    for start in Size::default().positions() {
        let variant = board("8", |setup| setup.start = Some(start));
        let answer = Solver::new().method(Method::Linked).tour(&variant).unwrap();
        assert!(matches!(answer, Answer::Found(tour) if wins(&variant, &tour)), "{start}");
    }
}

#[test]
#[ignore = "slow"]
fn the_deepest_recursion_fits_on_a_small_stack() {
    let walk = || Solver::new().method(Method::Linked).tour(&plain("256")).unwrap();
    let answer =
        std::thread::Builder::new().stack_size(256 << 10).spawn(walk).unwrap().join().unwrap();
    assert!(matches!(answer, Answer::Found(tour) if tour.steps() == 65_536));
}

#[test]
#[ignore = "slow"]
fn a_knight_that_slides_is_toured_on_the_largest_boards() {
    for (size, start) in [("20", None), ("26", None), ("26", Some(Position::new(21, 4)))] {
        let slide = Rule::shipped("slide").unwrap();
        let variant = board(size, |setup| setup.start = start).with_rule(slide);
        let answer = Solver::new().tour(&variant).unwrap();
        assert!(matches!(answer, Answer::Found(tour) if wins(&variant, &tour)), "{size}");
    }
}

#[test]
fn a_solve_finishes_the_path_and_leaves_the_world_as_it_was() {
    let snapshot = |game: &Script| {
        let size = game.world().resource::<Grid>().size();
        (
            size.positions().map(|at| game.occupancy(at)).collect::<Vec<_>>(),
            game.path(),
            game.labels(),
        )
    };
    for method in [Method::Auto, Method::Linked, Method::Brute] {
        let mut game = played(&plain("5").with_rule(ends_lower()), "a5 c4 e5");
        let before = snapshot(&game);
        let answer =
            game.world_mut().run_system_cached_with(solve, Solver::new().method(method)).unwrap();
        assert_eq!(snapshot(&game), before);
        let Answer::Found(tour) = answer else { panic!("{answer:?}") };
        assert_eq!(
            game.send(Intent::Moves(tour.positions().skip(3).collect())).outcome(),
            &Outcome::Won(Closure::Open)
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    #[ignore = "slow"]
    fn every_method_lists_exactly_the_tours_of_brute_force(variant in variants(), seed in prop::option::of(any::<u64>())) {
        let expected = listed(brute(), &variant);
        for method in [Method::Linked, Method::Auto] {
            let solver = seed.into_iter().fold(Solver::new().method(method).threads(2), Solver::seed);
            prop_assert!(listed(solver.clone(), &variant) == expected, "{method:?}");
            match solver.tour(&variant).unwrap() {
                Answer::Found(tour) => prop_assert!(wins(&variant, &tour) && !expected.is_empty()),
                answer => prop_assert!(matches!(answer, Answer::Impossible(_)) && expected.is_empty(), "{answer:?}"),
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn listed_tours_win_when_played(variant in variants()) {
        for tour in Solver::new().threads(1).tours(&variant).unwrap().step_by(7).take(8) {
            prop_assert!(wins(&variant, &tour), "{tour:?}");
        }
    }
}
