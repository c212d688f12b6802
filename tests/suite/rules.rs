//! The rule seam, used from outside the crate.

use knights_tour::prelude::*;

use crate::{random_boards::*, support::*};

fn keep_off(name: &'static str, row: u16) -> Rule {
    Rule::new(name, move |app| {
        app.add_systems(Veto, move |mut candidates: ResMut<Candidates>| {
            candidates.strike(name, |to| to.position.row == row)
        });
    })
}

#[test]
fn a_veto_removes_labels_gives_its_reason_and_can_end_the_game() {
    let variant = Variant::default().with_rule(keep_off("wet paint", 1));
    let game = played(&variant, "a7 a8 c7");
    let vetoed = |square| Refusal::Vetoed { square, reason: "wet paint".into() };
    assert_eq!(game.refusals(), [vetoed(at(1, 0)), vetoed(at(1, 2))]);
    assert_eq!(game.labels(), [at(2, 1)]);
    assert_eq!(played(&variant.with_rule(keep_off("ice", 2)), "a8").outcome(), &Outcome::Stuck);
}

#[test]
fn the_order_of_installation_never_shows() {
    let plugin = |name| {
        move |app: &mut App| {
            app.add_systems(Veto, move |mut candidates: ResMut<Candidates>| {
                candidates.strike(name, |to| to.position.row == 0)
            });
        }
    };
    for (first, second) in [("ice", "mud"), ("mud", "ice")] {
        let variant =
            Variant::default().with_rule(Rule::new("a", plugin(first))).with_rule(Rule::new("b", plugin(second)));
        assert_eq!(played(&variant, "a8").refusals(), [Refusal::Vetoed { square: at(0, 0), reason: "ice".into() }]);
    }
}

#[test]
fn a_goal_turns_a_full_board_into_a_loss_that_says_why() {
    let game = played(&plain("3x4").with_rule(ends_lower()), "a2 c1 d3 b2 d1 c3 b1 d2 b3 a1 c2 a3");
    assert_eq!(game.outcome(), &Outcome::MissedGoal("the tour ends above its start".into()));
}

#[test]
fn pieces_leap_over_holes_and_round_joined_edges() {
    let holed = played(&board("3", |setup| setup.holes.extend([at(0, 1), at(1, 0), at(1, 1), at(2, 1)])), "a3 b1");
    assert_eq!((holed.labels(), holed.refusals()), (vec![at(1, 2)], &[Refusal::Hole(at(2, 1))][..]));
    let cylinder = board("8", |setup| setup.wrap = Some(Wrap::Cylinder));
    assert_eq!(played(&cylinder, "a8").labels(), [at(1, 2), at(1, 6), at(2, 1), at(2, 7)]);
    let small_torus = board("2", |setup| setup.wrap = Some(Wrap::Torus));
    assert_eq!(played(&small_torus, "a2").labels(), [at(0, 1), at(1, 0)]);
}

#[test]
fn a_leap_exists_while_either_route_does() {
    fn cut(grid: Res<Grid>, mut commands: Commands) {
        commands.entity(grid.entity(at(0, 0)).unwrap()).remove::<Right>();
        commands.entity(grid.entity(at(1, 0)).unwrap()).remove::<Right>();
    }
    let walled = Variant::default().with_rule(Rule::new("wall", |app| {
        app.add_systems(Geometry, cut.in_set(GeometrySystems::Reshape));
    }));
    assert_eq!(played(&walled, "a8").labels(), [at(2, 1)]);
}

#[test]
fn a_refusal_names_the_clue_that_it_breaks() {
    let mut game = played(&board("8", |setup| setup.clues.extend([(at(1, 2), 4), (at(3, 3), 3)])), "a8 c7 b6 d7");
    let expected = [
        Refusal::Reserved { square: at(1, 2), step: 4 },
        Refusal::ClueDue { square: at(1, 3), step: 3, due: at(3, 3) },
    ];
    assert_eq!(game.refusals(), expected);
    assert_eq!(game.play("d5").unwrap().labels(), [at(1, 2)]);
}

#[test]
fn a_crossing_is_refused_until_the_crossed_move_is_undone() {
    let mut game = played(&Variant::default().with_rule(Rule::no_crossing()), "a1 b3 c1 a2");
    assert_eq!(game.refusals(), [Refusal::Vetoed { square: at(6, 0), reason: "the path may not cross itself".into() }]);
    game.send(Intent::Restart).play("b3 c1 a2").unwrap();
    assert_eq!(game.path().len(), 3);
}

#[test]
fn a_veto_from_outside_is_consulted_by_the_default_solver() {
    let variant = plain("4x5").with_rule(fickle());
    let tours = listed(Solver::new(), &variant);
    assert!(!tours.is_empty() && tours.len() < 164);
    assert_eq!(tours, listed(brute(), &variant));
}
