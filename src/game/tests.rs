//! The game and the solver on a bare `App`, with nothing from the rest of the crate.

use std::ops::ControlFlow;

use bevy_ecs::{prelude::*, system::RunSystemOnce};

use super::*;

/// A game on 3x4, after its first frame.
fn new_game(rule: fn(&mut App)) -> App {
    let mut app = App::new();
    board_plugin(&mut app, Size::new(3, 4).unwrap());
    app.add_plugins((play_plugin, rule)).update();
    app
}

fn send(app: &mut App, intent: Intent) {
    app.world_mut().write_message(intent);
    app.update();
}

fn moves(squares: &[(u16, u16)]) -> Intent {
    Intent::Moves(squares.iter().map(|&(row, col)| Position::new(row, col)).collect())
}

fn label_at(app: &App, row: u16, col: u16) -> Option<u32> {
    let square = app.world().resource::<Grid>().entity(Position::new(row, col))?;
    app.world().get::<MoveLabel>(square)?.0
}

fn count_wins(app: &mut App) -> usize {
    let mut wins = 0;
    let mut count = |_: &mut Board, visit: Visit| {
        wins += usize::from(matches!(visit, Visit::Win));
        ControlFlow::Continue(())
    };
    _ = app.world_mut().run_system_once_with(find_tours, Guide(&mut count)).unwrap();
    wins
}

#[test]
fn a_knight_is_placed_sees_its_moves_numbered_and_tours_the_board() {
    let mut app = new_game(|_| {});
    send(&mut app, Intent::Move(Position::new(0, 0)));
    assert_eq!([label_at(&app, 1, 2), label_at(&app, 2, 1)], [Some(1), Some(2)]);

    send(&mut app, Intent::Label(1));
    send(
        &mut app,
        moves(&[(2, 0), (0, 1), (1, 3), (2, 1), (0, 2), (2, 3), (1, 1), (0, 3), (2, 2)]),
    );
    assert_eq!(app.world().resource::<Outcome>(), &Outcome::Playing);
    send(&mut app, Intent::Label(1));
    assert_eq!(app.world().resource::<Outcome>(), &Outcome::Won(Closure::Open));
}

#[test]
fn a_move_that_is_no_leap_is_refused_and_undo_takes_a_move_back() {
    let mut app = new_game(|_| {});
    send(&mut app, moves(&[(0, 0), (1, 2), (1, 1)]));
    let refusal = &app.world().resource::<ThisTurn>().refusal;
    assert_eq!(refusal, &Some(Refusal::NotALeap(Position::new(1, 1))));

    send(&mut app, Intent::Undo);
    assert_eq!(app.world().resource::<Path>().positions(), [Position::new(0, 0)]);
    assert_eq!(label_at(&app, 1, 2), Some(1));
}

#[test]
fn the_walk_finds_all_16_tours_of_3x4() {
    assert_eq!(count_wins(&mut new_game(|_| {})), 16);
}

#[test]
fn a_goal_is_asked_about_a_claimed_win_in_play_and_in_the_walk() {
    fn win_on_step_two(path: Res<Path>, mut claims: ResMut<WinClaims>) {
        if path.len() == 2 {
            claims.claim("That will do.");
        }
    }
    fn end_on_top(path: Res<Path>, mut objections: ResMut<Objections>) {
        if path[1].position.row > 0 {
            objections.raise("it must end on the top row");
        }
    }
    let mut app = new_game(|app| {
        app.add_systems(EarlyWin, win_on_step_two).add_systems(Goal, end_on_top);
    });
    // Ten leaps land on the top row.
    assert_eq!(count_wins(&mut app), 10);
    send(&mut app, moves(&[(0, 0), (1, 2)]));
    let missed = Outcome::MissedGoal("it must end on the top row".into());
    assert_eq!(app.world().resource::<Outcome>(), &missed);
}
