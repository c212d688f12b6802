//! `Script::audit` on rules that are broken in each way, and on the shipped ones.

use std::process::ExitCode;

use knights_tour::prelude::*;

use crate::support::*;

fn finding(rule: Rule) -> String {
    Script::audit(&plain("3x7").with_rule(Rule::shipped("walls=a1:b3").unwrap()).with_rule(rule))
        .unwrap_err()
        .to_string()
}

fn counter() -> Rule {
    let veto = |mut calls: Local<u32>, mut candidates: ResMut<Candidates>| {
        *calls += 1;
        candidates.strike("it is unlucky", |_| calls.is_multiple_of(300));
    };
    Rule::new("counter", move |app| _ = app.add_systems(Veto, veto))
}

#[derive(Resource, Default)]
struct Steps(usize);

fn no_late_top_row(steps: Res<Steps>, mut candidates: ResMut<Candidates>) {
    candidates.strike("it is too late for the top row", |to| steps.0 >= 2 && to.position.row == 0);
}

fn kept_in_update() -> Rule {
    Rule::new("tally", |app| {
        let count = |path: Res<Path>, mut steps: ResMut<Steps>| steps.0 = path.len();
        app.init_resource::<Steps>().add_systems(Veto, no_late_top_row);
        app.add_systems(Update, count.in_set(GameSystems::Labelling));
    })
}

#[test]
#[ignore = "slow"]
fn a_counter_in_a_veto_is_found() {
    let text = finding(counter());
    assert!(
        text.starts_with("the rule counter is faulty")
            && text.contains("not always have the same moves"),
        "{text}"
    );
}

#[test]
#[ignore = "slow"]
fn a_resource_kept_in_update_is_found_with_a_short_script() {
    let text = finding(kept_in_update());
    assert!(
        text.starts_with("the rule tally is faulty") && text.contains("the game allows"),
        "{text}"
    );
    assert!(text.split('"').nth(1).unwrap().split(' ').count() <= 4, "{text}");
}

#[test]
#[ignore = "slow"]
fn a_prune_that_strikes_a_win_is_found() {
    let prune = |path: Res<Path>, mut candidates: ResMut<Candidates>| {
        candidates.strike("hopeless", |_| path.len() == 2)
    };
    let text = finding(Rule::new("hasty", move |app| _ = app.add_systems(Prune, prune)));
    assert!(text.starts_with("the rule hasty is faulty") && text.contains("Prune"), "{text}");
    assert_eq!(text.split('"').nth(1).unwrap().split(' ').count(), 3, "{text}");
}

#[test]
#[ignore = "slow"]
fn state_that_a_save_loses_is_found() {
    #[derive(Resource, Default)]
    struct Undone(bool);
    let text = finding(Rule::new("grudge", |app| {
        let judge = |undone: Res<Undone>, mut outcome: ResMut<Outcome>| {
            *outcome = Outcome::loss(format!("{}", undone.0))
        };
        app.init_resource::<Undone>().add_systems(Update, judge.in_set(GameSystems::Verdict));
        app.add_observer(|_: On<StepTakenBack>, mut undone: ResMut<Undone>| undone.0 = true);
    }));
    assert!(
        text.starts_with("the rule grudge is faulty") && text.contains("saved and loaded"),
        "{text}"
    );
}

#[test]
fn a_board_with_no_tour_and_a_rule_that_places_itself_wrongly_are_found() {
    assert!(
        Script::audit(&plain("4").with_rule(Rule::shipped("keys").unwrap()))
            .unwrap_err()
            .to_string()
            .starts_with("an audit needs a board with tours")
    );
    let place = |In(value): In<String>, squares: NamedSquares, mut commands: Commands| {
        for item in value.split(',') {
            let (square, step) = squares.split(item)?;
            commands
                .entity(square.entity)
                .insert(OpenOnSteps::new(step.parse(), "it is not its turn"));
        }
        Ok(())
    };
    let from_zero = |tour: &Tour, _: &mut Dice| {
        tour.positions()
            .enumerate()
            .map(|(index, square)| format!("{}:{index}", tour.size().name(square)))
            .collect()
    };
    let rule = Rule::new("turns", |_| {}).placed_by("c3:5", place).scattered_by(from_zero);
    assert!(
        Script::audit(&plain("5").with_rule(rule))
            .unwrap_err()
            .to_string()
            .starts_with("a rule placed itself")
    );
}

#[test]
#[ignore = "slow"]
fn every_shipped_rule_passes() {
    let options = "no-crossing longest-path fewest-turns whirl order keys walls arrows tides swap=c3:king,e5:knight slide exit=e5 zip signpost guards=e5:pawn";
    for option in options.split(' ') {
        let variant = board("5", |setup| {
            if option == "slide" {
                setup.piece = Piece::WAZIR;
            }
            if option == "whirl" {
                setup.piece = "king".parse().unwrap();
                setup.holes.insert(at(2, 2));
            }
        });
        assert_eq!(
            Script::audit(&variant.with_rule(Rule::shipped(option).unwrap())),
            Ok(()),
            "{option}"
        );
    }
}

#[test]
fn a_search_stops_under_a_rule_that_keeps_state() {
    for (rule, command) in [(counter(), "count"), (kept_in_update(), "solve")] {
        assert_eq!(Cli::new().install(rule).run_with([command, "--size", "5"]), ExitCode::from(2));
    }
}
