//! A rule with a score, a voice and a key: coins lie on the diagonal, and lose value with each step.
//!
//! Play it with `cargo run --release --example coins`.

use knights_tour::prelude::*;

fn main() -> std::process::ExitCode {
    Cli::new().program("coins", "1.0.0").install(rule()).run()
}

fn rule() -> Rule {
    Rule::new("coins", plugin).describe("A coin is worth 100 less the step that takes it.")
}

fn plugin(app: &mut App) {
    app.add_systems(Geometry, scatter_coins.in_set(GeometrySystems::Reshape));
    app.add_systems(Update, keep_score.run_if(resource_changed::<Path>).in_set(GameSystems::Labelling));
    app.add_systems(Update, cheer.in_set(GameSystems::Labelling));
    app.add_action(Action::new("coins", "say how many coins are left").key('$'), count_coins);
}

#[derive(Component)]
struct Coin;

fn scatter_coins(grid: Res<Grid>, mut commands: Commands) {
    for square in grid.squares().filter(|square| square.position.row == square.position.col) {
        commands.entity(square.entity).insert((Coin, Mark::new('$', "a coin")));
    }
}

/// The score is worked out from the squares, so undo and saves get it right unasked.
fn keep_score(coins: Query<&Occupancy, With<Coin>>, mut panel: ResMut<Panel>) {
    let taken = coins.iter().filter_map(|coin| coin.step());
    panel.show("Score", taken.map(|step| 100u32.saturating_sub(step)).sum::<u32>());
}

fn cheer(coins: Query<&Occupancy, (With<Coin>, Changed<Occupancy>)>, mut say: MessageWriter<Say>) {
    if coins.iter().any(|coin| matches!(coin, Occupancy::Knight(_))) {
        say.write(Say::new("A coin!"));
    }
}

fn count_coins(coins: Query<&Occupancy, With<Coin>>, mut say: MessageWriter<Say>) {
    say.write(Say::new(format!("Coins left: {}.", coins.iter().filter(|coin| **coin == Occupancy::Free).count())));
}

#[test]
fn coins_score_until_they_are_undone() -> Result<(), Box<dyn std::error::Error>> {
    let panel = |game: &Script| game.world().resource::<Panel>().lines().collect::<Vec<_>>();
    let mut game = Script::new(&Variant::default().with_rule(rule()))?;
    game.play("a8 c7 d5")?.send(Intent::Action("coins".into()));
    assert_eq!(game.said(), ["A coin!", "A coin!", "Coins left: 6."]);
    assert_eq!(panel(&game), ["Score: 196"]);
    assert_eq!(panel(game.send(Intent::Undo)), ["Score: 99"]);
    Ok(())
}
