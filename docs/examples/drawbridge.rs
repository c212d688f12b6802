//! A rule that changes the board during the game: a switch lowers a bridge between the top corners.
//!
//! Play it with `cargo run --release --example drawbridge -- --size 3 --rule switch=b1`. The centre of
//! 3x3 is out of a knight's reach, so try `--holes b2` too.

use knights_tour::prelude::*;

fn main() -> std::process::ExitCode {
    Cli::new().register(rule()).run()
}

fn rule() -> Rule {
    Rule::new("switch", plugin)
        .describe("Landing on the switch lowers a bridge between the top corners.")
        .placed_by("b1", place_switches)
        .drawn_as(&[("!", "")])
}

fn plugin(app: &mut App) {
    app.add_observer(lower_bridge).add_observer(raise_bridge);
}

/// The two squares that a switch joins.
#[derive(Component)]
struct Switch([Entity; 2]);

fn place_switches(
    In(items): In<Vec<Item>>,
    grid: Res<Grid>,
    mut commands: Commands,
) -> Result<(), String> {
    let corner = |col| grid.entity(Position::new(0, col)).ok_or("there is no such corner");
    let ends = [corner(0)?, corner(grid.size().cols() - 1)?];
    for item in items {
        let mark = Mark::new('!', "a switch").coloured(Colour::Orange);
        commands.entity(item.squares[0].entity).insert(Switch(ends)).with_child(mark);
    }
    Ok(())
}

fn lower_bridge(
    step: On<StepTaken>,
    switches: Query<&Switch>,
    mut leaps: Query<&mut Leaps>,
) -> Result {
    if let Ok(&Switch([left, right])) = switches.get(step.entity) {
        leaps.get_mut(left)?.0.push(right);
        leaps.get_mut(right)?.0.push(left);
    }
    Ok(())
}

fn raise_bridge(
    step: On<StepTakenBack>,
    switches: Query<&Switch>,
    mut leaps: Query<&mut Leaps>,
) -> Result {
    if let Ok(&Switch([left, right])) = switches.get(step.entity) {
        leaps.get_mut(left)?.0.pop();
        leaps.get_mut(right)?.0.pop();
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn the_bridge_is_down_only_after_the_switch() -> Result<(), Box<dyn std::error::Error>> {
    let level = "S . .\n. # .\n. ! .\n";
    let mut game = Script::load_installed(level, &[rule()], ())?;
    assert!(game.play_legal("c3").is_err());

    let mut game = Script::load_installed(
        "knights-tour level 2\nstart b1\n\n. . .\n. # .\n. ! .\n",
        &[rule()],
        (),
    )?;
    game.play_legal("a3 c3")?;
    Script::audit(game.world().resource())?;
    Ok(())
}
