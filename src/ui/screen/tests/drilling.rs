//! The drills, the sights and the guards on the full screen.

use std::time::Duration;

use crossterm::event::KeyCode;

use super::rig::*;
use crate::{features::record::GameKind, rules::Variant, solver::Solver, ui::screen::input::Input};

#[test]
fn a_sprint_gets_harder_each_leg_follows_in_the_same_frame_and_the_end_shows_the_best() {
    let mut rig = Rig::bare(tempfile::tempdir().unwrap());
    rig.keys("6").see("1:00");
    let mut pars = Vec::new();
    for won in 1..=11 {
        // The solver confirms each leg's par under the leg's rules.
        let best = Solver::new().best_or_reason(&rig.variant().without_target()).unwrap().unwrap();
        rig.read(&format!("in {} moves", best.score));
        pars.push((best.score, rig.variant().rules.len()));
        for square in best.path.positions().skip(1) {
            rig.frame(Input::Square(square));
        }
        rig.see(&format!("Score: {won}"));
    }
    assert!(pars[0] == (2, 1) && pars[4].0 > 2 && pars[10].1 > 1, "{pars:?}");

    rig.now += Duration::from_secs(60);
    rig.frame(Input::None).read("You scored 11").read("cost the most").keys("\r").see("Score: 0");
    let leg = Solver::new().best_or_reason(&rig.variant().without_target()).unwrap().unwrap();
    rig.frame(Input::Square(leg.path.positions().nth(1).unwrap()));
    rig.now += Duration::from_secs(60);
    rig.frame(Input::None)
        .read("Your best before this: 11.")
        .keys("S")
        .see("Sprint: best 11; lately 11, 0");
}

#[test]
fn in_the_gauntlet_squares_are_typed_and_a_leg_over_par_shows_its_route() {
    let mut rig = Rig::bare(tempfile::tempdir().unwrap());
    rig.keys("7").read("Reach f8 from h8 in 2 moves").miss("attacked");
    let mut type_in = |text: &str| {
        for key in text.chars() {
            rig.frame(Input::key(KeyCode::Char(key)));
        }
        rig.text()
    };
    assert!(type_in("f7").contains("the line of attack"));
    assert!(type_in("ag6f8").contains("Reach e8"));
    assert!(type_in("g6f4e2g3f1h2g4f6e8").contains("shortest"));
    assert!(type_in("x").contains("Reach c8"));
    rig.paste("f6h7f8g6e7c8").see("Gauntlet").read("Reach b8");
}

#[test]
fn a_blind_game_shows_only_the_square_and_has_a_best_of_its_own() {
    let mut rig = Rig::new(&Variant::default());
    rig.keys("nkkll").see("blind").keys("\r").paste("a1").paste("b3").see("  b3").miss("a    b");
    rig.keys("x").miss("svg").keys(":test\r").miss("game_1");
    rig.keys(" ").see("a    b").paste("c5").miss("a    b").see("  c5");
    let kind = rig.games.app.world_mut().run_system_cached(|kind: GameKind| kind.key());
    assert_eq!(kind.unwrap(), "8x8 knight, blind");
    Rig::bare(rig.ended()).keys("c").see("  c5").miss("a    b").level("blindfold").see("  ?");
}
