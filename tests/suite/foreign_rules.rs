//! A stranger's rule gets the right answer, or a refusal that names it.

use std::{
    process::ExitCode,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use knights_tour::prelude::*;

use crate::support::*;

fn under(size: &str, plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Variant {
    plain(size).with_rule(Rule::new("mine", plugin))
}

fn count(variant: &Variant) -> Result<u128, String> {
    let count = Solver::new().count(variant).map_err(|error| error.to_string())?;
    Ok(count.unwrap().to_u128().unwrap())
}

#[track_caller]
fn assert_refused(variant: &Variant, cause: &str) {
    let error = count(variant).unwrap_err();
    assert!(error.starts_with("the rule mine") && error.contains(cause), "{error}");
}

/// The exit code of a command under `rule`, and the file that it writes.
fn output_of(rule: Rule, arguments: &str) -> (ExitCode, String) {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("out");
    let arguments = arguments.split(' ').chain(["--output", file.to_str().unwrap()]);
    let code = Cli::new().install(rule).run_with(arguments);
    (code, std::fs::read_to_string(file).unwrap_or_default())
}

/// The sum of the steps that were made on the top row.
#[derive(Resource, Default)]
struct TopSteps(u32);

fn observe_top_steps(app: &mut App) {
    fn add(step: On<StepTaken>, squares: Query<&Position>, mut sum: ResMut<TopSteps>) {
        sum.0 += step.step * u32::from(squares.get(step.entity).unwrap().row == 0);
    }
    app.init_resource::<TopSteps>().add_observer(add);
}

fn observe_both_ways(app: &mut App) {
    fn subtract(step: On<StepTakenBack>, squares: Query<&Position>, mut sum: ResMut<TopSteps>) {
        sum.0 -= step.step * u32::from(squares.get(step.entity).unwrap().row == 0);
    }
    observe_top_steps(app);
    app.add_observer(subtract);
}

fn top_steps_of_each_tour() -> Vec<u32> {
    let sum = |tour: Tour| {
        (1..).zip(tour.positions()).filter(|(_, at)| at.row == 0).map(|(step, _)| step).sum()
    };
    Solver::new().tours(&plain("3x4")).unwrap().map(sum).collect()
}

fn keep_the_top_early(sum: Res<TopSteps>, mut objections: ResMut<Objections>) {
    if sum.0 > 25 {
        objections.raise("the top row came too late");
    }
}

#[test]
#[ignore = "slow"]
fn a_goal_that_reads_what_observers_keep_is_counted_rightly() {
    let variant = under("3x4", |app| {
        _ = app.add_plugins(observe_both_ways).add_systems(Goal, keep_the_top_early)
    });
    let expected = top_steps_of_each_tour().into_iter().filter(|&sum| sum <= 25).count();
    assert!((1..16).contains(&expected));
    assert_eq!(count(&variant), Ok(expected as u128));
    assert_eq!(Script::audit(&variant), Ok(()));
}

fn score_top_steps(app: &mut App) {
    let add = |sum: Res<TopSteps>, mut points: ResMut<Points>| points.add(sum.0 as i32);
    app.insert_resource(Score::most("points")).add_systems(Scoring, add);
}

#[test]
fn a_score_that_reads_what_observers_keep_has_the_right_best() {
    let rule = Rule::new("mine", |app| _ = app.add_plugins((observe_both_ways, score_top_steps)));
    let best = top_steps_of_each_tour().into_iter().max().unwrap();
    let (_, json) = output_of(rule, "solve --size 3x4 --best --format json");
    assert!(json.contains(&format!(r#""score":{best},"proved":true"#)), "{json}");
}

#[test]
fn state_that_an_undo_or_a_search_leaves_wrong_is_refused() {
    let forgetful = under("3x4", |app| _ = app.add_plugins((observe_top_steps, score_top_steps)));
    assert_refused(&forgetful, "the game scores");
    assert!(Script::audit(&forgetful).is_err());

    let kept_in_update = under("3x4", |app| {
        let update = |path: Res<Path>, mut sum: ResMut<TopSteps>| sum.0 = 9 * path.len() as u32;
        app.init_resource::<TopSteps>().add_systems(Goal, keep_the_top_early);
        app.add_systems(Update, update.in_set(GameSystems::Labelling));
    });
    assert_refused(&kept_in_update, "the solver has won, but the game has not");
    let words = played(&kept_in_update, "a3").ask(Question::Why);
    assert!(words.starts_with("The coach cannot judge this game: the rule mine"), "{words}");
}

#[test]
fn a_verdict_of_a_rules_own_is_refused_unless_the_tour_stands() {
    let ruling = |outcome: Outcome| {
        under("3x4", move |app| {
            let verdict = outcome.clone();
            let rule = move |mut outcome: ResMut<Outcome>| *outcome = verdict.clone();
            app.add_systems(Update, rule.in_set(GameSystems::Verdict));
        })
    };
    assert_refused(&ruling(Outcome::loss("No.")), "no search can see");
    assert!(Solver::new().tour(&ruling(Outcome::loss("No."))).is_err());
    assert!(matches!(Solver::new().tour(&ruling(Outcome::win("Yes."))), Ok(Answer::Found(_))));
}

#[test]
fn an_answer_in_the_wrong_schedule_is_refused() {
    fn strike(mut candidates: ResMut<Candidates>) {
        candidates.strike("no", |_| true);
    }
    fn object(mut objections: ResMut<Objections>) {
        objections.raise("no");
    }
    type Slip = fn(&mut App);
    let slips: [(Slip, &str); 6] = [
        (|app| _ = app.add_systems(Goal, strike), "strike in Goal writes Candidates"),
        (|app| _ = app.add_systems(Update, strike), "strike in Update"),
        (|app| _ = app.add_systems(Startup, strike), "builds the board writes Candidates"),
        (|app| _ = app.add_systems(Veto, object), "object in Veto writes Objections"),
        (|app| _ = app.add_systems(Goal, |_: ResMut<WinClaims>| {}), "only in EarlyWin"),
        (|app| _ = app.add_systems(Veto, |_: ResMut<Points>| {}), "only in Scoring"),
    ];
    for (plugin, cause) in slips {
        assert_refused(&under("3x4", plugin), cause);
        assert!(Script::new(&under("3x4", plugin)).is_err());
    }
}

#[test]
fn a_command_that_fails_is_named() {
    #[derive(Resource)]
    struct Missing;
    fn fail(mut commands: Commands) {
        commands.run_system_cached(|_: Res<Missing>| {});
    }
    let reshaping =
        under("3x4", |app| _ = app.add_systems(Geometry, fail.in_set(GeometrySystems::Reshape)));
    assert_refused(&reshaping, "Missing");
    assert_refused(&under("3x4", |app| _ = app.add_systems(Goal, fail)), "Missing");
    assert_refused(&under("3x4", |app| _ = app.add_systems(Veto, |_: Res<Missing>| {})), "Missing");

    let game = Script::new(&under("3x4", |app| _ = app.add_systems(Update, fail)));
    let said = game.unwrap().play("a1").unwrap().said().join(" ");
    assert!(said.contains("the rule mine is faulty"), "{said}");
}

#[test]
fn a_board_that_differs_from_build_to_build_is_refused() {
    fn dig(grid: Res<Grid>, mut commands: Commands) {
        static BUILDS: AtomicU16 = AtomicU16::new(0);
        let hole = grid.entity(at(0, BUILDS.fetch_add(1, Relaxed) % 4)).unwrap();
        commands.entity(hole).insert(Occupancy::Hole);
    }
    let variant =
        under("3x4", |app| _ = app.add_systems(Geometry, dig.in_set(GeometrySystems::Reshape)));
    assert_refused(&variant, "another board each time");
    assert!(Script::new(&variant).is_err());
}

#[test]
fn check_refuses_what_the_game_does_under_a_veto_that_compares_the_candidates() {
    fn only_the_first(path: Res<Path>, mut candidates: ResMut<Candidates>) {
        let mut is_later = false;
        candidates.strike("it is not the first", |_| {
            std::mem::replace(&mut is_later, true) && !path.is_empty()
        });
    }
    let rule = Rule::new("mine", |app| _ = app.add_systems(Veto, only_the_first));
    let tour = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2";
    assert!(!played(&plain("3x4").with_rule(rule.clone()), tour).refusals().is_empty());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tour).unwrap();
    let code = Cli::new().install(rule).run_with(["check", file.path().to_str().unwrap()]);
    assert_eq!(code, ExitCode::from(1));
}

#[test]
fn another_entity_with_a_squares_position_is_no_square() {
    let variant = under("3x4", |app| {
        app.world_mut().spawn((at(0, 0), Occupancy::Free));
        app.add_systems(Veto, || {});
    });
    assert_eq!(count(&variant), Ok(16));
    let mut game = played(&variant, "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2");
    assert!(game.outcome().is_win() && game.screen(80, 24).contains("12 of 12"));
    assert_eq!(game.send(Intent::Undo).labels().len(), 1);
}

#[test]
#[ignore = "slow"]
fn the_best_of_very_large_points_is_the_true_best() {
    let formulas: [fn(i32) -> i32; 3] = [
        |small| 1_000_000_000 + small,
        |small| 100_000_000 * small,
        |small| (small % 2) * 2_000_000_000 + small,
    ];
    for formula in formulas {
        let points = move |from: Position, to: Position| {
            formula(i32::from(from.row * 7 + from.col * 3 + to.row * to.col) % 11)
        };
        let rule = Rule::new("mine", move |app| {
            let place = move |grid: Res<Grid>, mut commands: Commands| {
                for from in grid.squares() {
                    commands
                        .entity(from.entity)
                        .insert(LeapPoints::new(move |to| points(from.position, to)));
                }
            };
            app.insert_resource(Score::most("points"));
            app.add_systems(Geometry, place.in_set(GeometrySystems::Reshape));
        });
        let score = |tour: Tour| {
            let leaps = tour.positions().zip(tour.positions().skip(1));
            leaps.map(|(from, to)| i64::from(points(from, to))).sum::<i64>()
        };
        let best = Solver::new().tours(&plain("4x5")).unwrap().map(score).max().unwrap();
        let (_, json) = output_of(rule, "solve --size 4x5 --best --format json");
        assert!(json.contains(&format!(r#""score":{best},"proved":true"#)), "{best} {json}");
    }
}

#[test]
fn a_board_whose_tours_need_a_rule_that_places_itself_is_not_said_to_have_none() {
    let ran = run("puzzle --size 4 --rule swap --level easy --seed 1");
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_eq!(run_on_file("count --board file", ran.out).out, "1\n");
}

/// The solver guesses such a veto's pattern, and the veto still has the last word.
#[test]
#[ignore = "slow"]
fn a_veto_that_times_many_squares_is_solved() {
    let tides = Vec::from_iter((1..).zip(path_of_grid(OPEN_TOUR)).step_by(7));
    let rule = Rule::new("timed", move |app| {
        let tides = tides.clone();
        app.add_systems(Veto, move |path: Res<Path>, mut candidates: ResMut<Candidates>| {
            for &(step, square) in &tides {
                let is_shut = path.len().abs_diff(step) > 3;
                candidates.strike("it is shut", |to| to.position == square && is_shut);
            }
        });
    });
    let variant = Variant::default().with_rule(rule);
    let Ok(Answer::Found(tour)) = Solver::new().tour(&variant) else { panic!("no tour") };
    assert!(wins(&variant, &tour));
}
