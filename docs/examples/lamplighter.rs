//! A whole game of its own: find the way out before the lamp runs dry.
//!
//! Play it with `cargo run --release --example lamplighter`.

use knights_tour::prelude::*;

fn main() -> std::process::ExitCode {
    Cli::new().program("lamplighter", "1.0.0").install(rule()).pack("cellars", LEVELS).run()
}

fn rule() -> Rule {
    Rule::new("oil", plugin)
        .describe("Each move burns one drop of oil, and a can holds three.")
        .placed_by("c3", place_cans)
        .drawn_as(&[("$", "")])
}

fn plugin(app: &mut App) {
    let lamp = Mark::new('L', "you").pictured(["..#.. .###. #***# #***# .###."]);
    app.insert_resource(Piece::WAZIR).insert_resource(PieceName::new("lamp").drawn_as(lamp));
    // Placing the lamp is a step too, which leaves it three drops.
    app.world_mut().spawn(Lamp { oil: 4 });
    app.add_observer(burn).add_observer(unburn).add_systems(Veto, go_dark);
    app.add_systems(Update, show_oil.in_set(GameSystems::Labelling));
}

#[derive(Component)]
struct Lamp {
    oil: i32,
}

#[derive(Component)]
struct Can;

fn place_cans(In(cans): In<Vec<Item>>, mut commands: Commands) -> Result<(), String> {
    for can in cans {
        let picture = Mark::new('$', "a can of oil").coloured(Colour::Orange).captioned("+3");
        let picture = picture.pictured([".##.. ##### ##@## #####"]);
        commands.entity(can.squares[0].entity).insert(Can).with_child(picture);
    }
    Ok(())
}

/// What a step onto `square` does to the oil.
fn gain(square: Entity, cans: &Query<&Can>) -> i32 {
    if cans.contains(square) { 3 - 1 } else { -1 }
}

fn burn(step: On<StepTaken>, cans: Query<&Can>, mut lamp: Single<&mut Lamp>) {
    lamp.oil += gain(step.entity, &cans);
}

/// Undo and the solver both take steps back, so this keeps the lamp right for both.
fn unburn(step: On<StepTakenBack>, cans: Query<&Can>, mut lamp: Single<&mut Lamp>) {
    lamp.oil -= gain(step.entity, &cans);
}

fn go_dark(lamp: Single<&Lamp>, mut candidates: ResMut<Candidates>) {
    candidates.strike("the lamp has gone out", |_| lamp.oil == 0);
}

fn show_oil(lamp: Single<&Lamp>, mut panel: ResMut<Panel>) {
    panel.show("Oil", lamp.oil);
}

const LEVELS: &[(&str, &str)] = &[
    ("about", "knights-tour pack 1\ntitle Lamplighter\nabout Get out before the lamp runs dry."),
    ("1-stairs", "knights-tour level 2\n\n. # . S\n. . . .\nO . . $"),
    ("2-pantry", "knights-tour level 2\n\n. S . $\n. # . .\n. . # .\nO . $ ."),
    ("3-boiler", "knights-tour level 2\n\n$ . . . .\n. S # # $\n. . . . #\n$ . . . O"),
    ("4-vaults", "knights-tour level 2\n\n. $ $ . .\n. $ . . S\n. # # . #\n# . . . $\nO . . . ."),
    (
        "5-crypt",
        "knights-tour level 2\n\n$ . $ # O .\n. . . . . #\n$ . . . . .\n. # . $ . .\n# . $ . # S",
    ),
];

#[test]
#[ignore = "slow"]
fn each_level_takes_a_detour_for_oil() -> Result<(), Box<dyn std::error::Error>> {
    for (&(name, level), moves) in LEVELS[1..].iter().zip([5, 8, 9, 15, 17]) {
        let game = Script::load(level, &[rule()])?;
        let variant = game.world().resource::<Variant>();
        let Answer::Found(best) = Solver::new().best(variant)? else { panic!("{name} is lost") };
        assert_eq!((best.score, best.is_proved), (moves, true), "{name}");
    }
    Ok(())
}

#[test]
fn the_lamp_goes_out_and_an_undo_lights_it() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Script::load(LEVELS[1].1, &[rule()])?;
    assert!(game.play("c3 c2 b2")?.outcome().is_over());
    assert!(game.send(Intent::Undo).send(Intent::Undo).play("c2 c1")?.outcome().is_over());
    assert!(game.send(Intent::Restart).play("d2 d1 c1 b1 a1")?.outcome().is_win());
    Ok(())
}
