//! A scripted system test: moves go in, and the board, the refusals and the outcome come out.
//!
//! Run it with `cargo test --example scripted_test`.

use knights_tour::prelude::*;

/// What the system under test keeps.
#[derive(Resource, Default)]
struct Mistakes(usize);

/// The system under test.
fn count_mistakes(mut refused: MessageReader<Refused>, mut mistakes: ResMut<Mistakes>) {
    mistakes.0 += refused.read().count();
}

fn plugin(app: &mut App) {
    app.init_resource::<Mistakes>()
        .add_systems(Update, count_mistakes.after(GameSystems::Movement));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Script::with_plugins(&Variant::default(), plugin)?;
    game.play("a8 a7 c7")?;
    println!("{}Mistakes: {}", game.board(), game.world().resource::<Mistakes>().0);
    Ok(())
}

#[test]
fn a_wrong_move_is_counted_and_changes_nothing() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Script::with_plugins(&Variant::default(), plugin)?;
    let before = game.play("a8")?.board();

    game.play("a7")?;

    assert_eq!(game.refusals(), [Refusal::NotALeap(Position::new(1, 0))]);
    assert_eq!(game.world().resource::<Mistakes>().0, 1);
    assert_eq!(game.board(), before);
    assert_eq!(game.send(Intent::Undo).outcome(), &Outcome::Placing);
    Ok(())
}

#[test]
fn a_wrong_move_is_refused_and_the_right_ones_win() -> Result<(), Box<dyn std::error::Error>> {
    let size: Size = "3x4".parse()?;
    let mut game = Script::new(&Variant::new(Setup::new(size)))?;

    game.play("a3 a2")?;
    assert_eq!(game.refusals(), [Refusal::NotALeap(size.parse_square("a2")?)]);

    game.play_legal("c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2")?;
    assert!(game.outcome().is_win());
    Ok(())
}

#[test]
fn one_system_is_tested_alone() -> Result<(), Box<dyn std::error::Error>> {
    fn stay_on_top(mut candidates: ResMut<Candidates>) {
        candidates.strike("it is too low", |to| to.position.row > 2);
    }
    let mut game = Script::new(&Variant::default())?;

    let world = game.arrange("a8 c7")?;
    world.run_system_cached(stay_on_top)?;
    assert_eq!(world.resource::<Candidates>().allowed().count(), 3);

    assert_eq!(game.labels(), []);
    game.world_mut().run_system_cached(label_moves)?;
    assert_eq!(game.labels().len(), 5);
    Ok(())
}
