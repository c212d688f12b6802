//! Rules that change the board during a game, held against a naive search, and other traps that a
//! rule's author could fall into.

use itertools::Itertools;
use knights_tour::prelude::*;

use crate::support::*;

fn king_on(size: &str, plugin: fn(&mut App)) -> Variant {
    let variant = board(size, |setup| setup.piece = "king".parse().unwrap());
    variant.with_rule(Rule::new("mine", plugin))
}

fn distance(one: Position, other: Position) -> u16 {
    one.row.abs_diff(other.row).max(one.col.abs_diff(other.col))
}

/// Holds the solver, the coach and `check` against a naive search. `is_left` says whether a square is
/// still to be visited after a path, and `is_move` whether the path may go on to it.
fn assert_obeyed(
    variant: &Variant,
    is_left: impl Fn(&[Position], Position) -> bool,
    is_move: impl Fn(&[Position], Position) -> bool,
) {
    let size = variant.setup().size;
    let (mut open, mut wins, mut longest) = (vec![Vec::new()], Vec::new(), 0);
    while let Some(path) = open.pop() {
        let left =
            size.positions().filter(|to| !path.contains(to) && is_left(&path, *to)).collect_vec();
        let moves = left.iter().filter(|&&to| path.is_empty() || is_move(&path, to));
        open.extend(moves.map(|&to| [&path[..], &[to]].concat()));
        longest = path.len().max(longest);
        wins.extend(left.is_empty().then_some(path));
    }
    assert!(!wins.is_empty());

    let listed = Solver::new().tours(variant).unwrap().map(|win| win.positions().collect_vec());
    assert_eq!(listed.sorted().collect_vec(), wins.iter().cloned().sorted().collect_vec());
    assert_eq!(Solver::new().count(variant).unwrap().unwrap().to_u128(), Some(wins.len() as u128));
    assert_eq!(Solver::new().longest(variant).unwrap().path.steps(), longest);
    let mut game = Script::new(variant).unwrap();
    while !game.outcome().is_over() {
        let hint = game.ask(Question::Hint);
        game.play_legal(hint.split([' ', ',']).nth(1).unwrap()).unwrap();
    }
    assert!(game.outcome().is_win() && wins.contains(&game.path()), "{}", game.board());
    assert_eq!(Script::audit(variant), Ok(()));
}

#[test]
#[ignore = "slow"]
fn a_floor_that_crumbles_is_obeyed() {
    /// The square that a step has made a hole of.
    #[derive(Component)]
    struct Crumbled(Entity);
    fn plugin(app: &mut App) {
        app.add_observer(
            |step: On<StepTaken>,
             below: Query<&Down>,
             mut squares: Query<&mut Occupancy>,
             mut commands: Commands| {
                if let Ok(&Down(below)) = below.get(step.entity)
                    && squares.get(below) == Ok(&Occupancy::Free)
                {
                    *squares.get_mut(below).unwrap() = Occupancy::Hole;
                    commands.entity(step.entity).insert(Crumbled(below));
                }
            },
        );
        app.add_observer(
            |step: On<StepTakenBack>, crumbled: Query<&Crumbled>, mut commands: Commands| {
                if let Ok(&Crumbled(below)) = crumbled.get(step.entity) {
                    commands.entity(below).insert(Occupancy::Free);
                    commands.entity(step.entity).remove::<Crumbled>();
                }
            },
        );
    }
    let variant = king_on("3", plugin);
    let is_left = |path: &[Position], to: Position| {
        !to.offset(-1, 0).is_some_and(|above| path.contains(&above))
    };
    assert_obeyed(&variant, is_left, |path, to| distance(path[path.len() - 1], to) == 1);

    assert!(played(&variant, "a3").screen(80, 24).contains('#'));
    let error = variant.puzzle(Difficulty::Easy, 0).unwrap_err().to_string();
    assert!(error.contains("the rule mine changes the board"), "{error}");
}

#[test]
fn a_switch_that_adds_a_leap_makes_a_board_with_no_tour_winnable() {
    fn plugin(app: &mut App) {
        // Once three steps are made, every square leads to the centre.
        app.add_observer(|step: On<StepTaken>, grid: Res<Grid>, mut all: Query<&mut Leaps>| {
            for mut leaps in all.iter_mut().filter(|_| step.step == 3) {
                leaps.0.extend(grid.entity(at(1, 1)));
            }
        });
        app.add_observer(|step: On<StepTakenBack>, mut all: Query<&mut Leaps>| {
            for mut leaps in all.iter_mut().filter(|_| step.step == 3) {
                leaps.0.pop();
            }
        });
    }
    let is_move = |path: &[Position], to| {
        is_knights_move(path[path.len() - 1], to) || (path.len() >= 3 && to == at(1, 1))
    };
    assert_obeyed(&plain("3").with_rule(Rule::new("mine", plugin)), |_, _| true, is_move);
}

#[test]
#[ignore = "slow"]
fn rule_data_that_comes_and_goes_is_obeyed() {
    fn plugin(app: &mut App) {
        // After a step in the top row, the next may not go down.
        app.add_observer(
            |step: On<StepTaken>, squares: Query<&Position>, mut commands: Commands| {
                if squares.get(step.entity).unwrap().row == 0 && step.step.is_multiple_of(2) {
                    commands
                        .entity(step.entity)
                        .insert(BlockedLeaps::new(|to| to.row > 0, "not down"));
                }
            },
        );
        app.add_observer(|step: On<StepTakenBack>, mut commands: Commands| {
            _ = commands.entity(step.entity).remove::<BlockedLeaps>()
        });
    }
    let is_move = |path: &[Position], to: Position| {
        let from = path[path.len() - 1];
        distance(from, to) == 1 && !(from.row == 0 && path.len().is_multiple_of(2) && to.row > 0)
    };
    assert_obeyed(&king_on("2x4", plugin), |_, _| true, is_move);
}

#[test]
fn a_rule_that_only_keeps_its_own_state_still_gets_the_solvers_reasoning() {
    #[derive(Component)]
    struct Trodden;
    let rule = Rule::new("mine", |app| {
        app.add_observer(|step: On<StepTaken>, mut commands: Commands| {
            _ = commands.entity(step.entity).insert(Trodden)
        });
        app.add_observer(|step: On<StepTakenBack>, mut commands: Commands| {
            _ = commands.entity(step.entity).remove::<Trodden>()
        });
    });
    let odd_loop = board("7", |setup| setup.closure = Some(Closure::Closed)).with_rule(rule);
    assert!(matches!(Solver::new().tour(&odd_loop), Ok(Answer::Impossible(_))));
}

#[test]
fn a_rule_that_fills_a_hole_is_refused_by_name() {
    let fill = |_: On<StepTaken>, grid: Res<Grid>, mut commands: Commands| {
        _ = commands.entity(grid.entity(at(0, 0)).unwrap()).insert(Occupancy::Free)
    };
    let variant = board("5", |setup| _ = setup.holes.insert(at(0, 0)));
    let error = Solver::new()
        .tour(&variant.with_rule(Rule::new("mine", move |app| _ = app.add_observer(fill))))
        .unwrap_err();
    assert!(error.to_string().starts_with("the rule mine is faulty: it fills a hole"), "{error}");
}

#[test]
fn a_maze_whose_exit_has_become_a_hole_is_lost() {
    let blast = |to: Occupancy| {
        move |step: u32, grid: &Grid, commands: &mut Commands| {
            if step == 2 {
                commands.entity(grid.entity(at(0, 2)).unwrap()).insert(to);
            }
        }
    };
    let bomb = Rule::new("bomb", move |app| {
        app.add_observer(move |on: On<StepTaken>, grid: Res<Grid>, mut commands: Commands| {
            blast(Occupancy::Hole)(on.step, &grid, &mut commands)
        });
        app.add_observer(move |on: On<StepTakenBack>, grid: Res<Grid>, mut commands: Commands| {
            blast(Occupancy::Free)(on.step, &grid, &mut commands)
        });
    });
    let mut game =
        Script::load_installed("knights-tour level 2\npiece wazir\n\nS . O\n", &[bomb], ())
            .unwrap();
    assert_eq!(
        game.play_legal("b1").unwrap().outcome(),
        &Outcome::MissedGoal("the exit is gone".into())
    );
}

#[test]
fn items_are_placed_before_the_rules_own_systems_edit_the_leaps() {
    #[derive(Component)]
    struct Sink;
    fn place(In(items): In<Vec<Item>>, mut commands: Commands) -> Result<(), String> {
        commands.entity(items[0].squares[0].entity).insert(Sink);
        Ok(())
    }
    let cut = |mut sinks: Query<&mut Leaps, With<Sink>>| {
        sinks.iter_mut().for_each(|mut leaps| leaps.0.clear())
    };
    let rule = Rule::new("sink", move |app| {
        _ = app.add_systems(Geometry, cut.in_set(GeometrySystems::EditLeaps))
    });
    let variant = plain("5").with_rule(rule.placed_by("a1", place).with_value("a1").unwrap());
    assert_eq!(Solver::new().tours(&variant).unwrap().count(), 304);
}

#[test]
fn a_veto_whose_single_matches_nothing_is_not_skipped_silently() {
    #[derive(Component)]
    struct Lamp;
    let veto =
        |_: Single<&Lamp>, mut candidates: ResMut<Candidates>| candidates.strike("dark", |_| true);
    let variant =
        plain("3x4").with_rule(Rule::new("mine", move |app| _ = app.add_systems(Veto, veto)));
    let error = Solver::new().count(&variant).unwrap_err().to_string();
    assert!(error.starts_with("the rule mine") && error.contains("Single<&Lamp>"), "{error}");
}

#[test]
fn a_game_in_which_an_action_opened_a_move_is_saved_whole() {
    #[derive(Resource, Default)]
    struct IsOpen(bool);
    let rule = Rule::new("lever", |app| {
        let veto = |is_open: Res<IsOpen>, mut moves: ResMut<Candidates>| {
            moves.strike("shut", |to| !is_open.0 && to.position == at(1, 2))
        };
        app.init_resource::<IsOpen>().add_systems(Veto, veto);
        app.add_action(Action::new("pull", "pull the lever"), |mut is_open: ResMut<IsOpen>| {
            is_open.0 ^= true
        });
    });
    let mut game = played(&Variant::default().with_rule(rule.clone()), "a8 b6");
    game.enter("pull").unwrap();
    assert!(SavedGame::of(game.world()).to_string().starts_with("knights-tour save 2"));

    game.send(Intent::Undo)
        .play_legal("c7")
        .unwrap()
        .enter("pull")
        .unwrap()
        .play_legal("e8")
        .unwrap();
    let loaded = Script::load(&SavedGame::of(game.world()).to_string(), &[rule]).unwrap();
    assert_eq!((loaded.path(), loaded.refusals()), (game.path(), &[][..]));
}

#[test]
fn a_loop_is_one_solution_whatever_rule_sees_its_numberings() {
    let ring = "knights-tour level 2\nclosed\nrule slide\n\n. . .\n. # .\n. . .\n";
    run_on_file("check --pack file", ring).says("can be won in 1 way");
    assert_eq!(run_on_file("solve --explain --board file", ring).code, 0);
}

#[test]
fn a_test_can_have_the_rules_in_force_as_the_program_has_them() {
    let never = Rule::new("never", |app| {
        _ = app.add_systems(Goal, |mut objections: ResMut<Objections>| objections.raise("never"))
    });
    let (ring, tour) = ("S . .\n. # .\n. . .\n", "c2 a1 b3 c1 a2 c3 b1");
    let mut game = Script::load_installed(ring, &[never], ()).unwrap();
    assert!(!game.play_legal(tour).unwrap().outcome().is_win());
    assert_eq!(
        game.play_legal("a1").err().unwrap(),
        "The game is over: undo or restart to play on."
    );
}

#[test]
fn an_exit_goes_with_another_rules_score() {
    let maze = "knights-tour level 2\npiece wazir\nrule fewest-turns\n\nS . .\n. . .\n. . O\n";
    assert!(run_on_file("solve --best --board file", maze).err.contains("A win with 1 turn"));
}

#[test]
fn a_label_on_the_edge_shows_its_caption() {
    let label = |grid: Res<Grid>, mut commands: Commands| {
        let mark = Mark::new('=', "a sum").captioned("65").beside_row();
        commands.entity(grid.entity(at(0, 0)).unwrap()).with_child(mark);
    };
    let variant = plain("5").with_rule(Rule::new("mine", move |app| {
        _ = app.add_systems(Geometry, label.in_set(GeometrySystems::Reshape))
    }));
    assert!(Script::new(&variant).unwrap().screen(80, 24).contains("65"));
}
