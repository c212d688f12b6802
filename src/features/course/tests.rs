//! Tests the course with a simulated pupil who does only what the lessons say. The pupil shares no
//! code with the coach's tactics.

use itertools::Itertools;

use super::deal;
use crate::{
    Script,
    engines::Dice,
    features::levels::Pack,
    game::{Intent, Position},
    rules::{Question, Variant},
};

fn squares() -> impl Iterator<Item = Position> + Clone {
    (0..8).cartesian_product(0..8).map(|(row, col)| Position::new(row, col))
}

fn leaps(from: Position) -> impl Iterator<Item = Position> {
    squares().filter(move |to| from.row.abs_diff(to.row) * from.col.abs_diff(to.col) == 2)
}

/// The colour that the lessons paint on a square: red or yellow for a diamond.
fn colour(square: Position) -> u8 {
    b"rbgygyrbbrygygbr"[usize::from(square.row % 4 * 4 + square.col % 4)]
}

fn is_diamond(square: Position) -> bool {
    b"ry".contains(&colour(square))
}

#[derive(Clone, Copy, Default)]
struct Pupil {
    uses_systems: bool,
    end: Option<Position>,
    is_closed: bool,
}

impl Pupil {
    /// The moves that the lessons allow.
    fn moves(self, path: &[Position]) -> Vec<Position> {
        let free = |from| leaps(from).filter(|to| !path.contains(to)).collect_vec();
        let here = path[path.len() - 1];
        let ways_home = self.end.or(self.is_closed.then_some(path[0])).map(free);
        let quarter = |square: Position| (square.row / 4, square.col / 4);
        free(here).into_iter().min_set_by_key(|&to| {
            let leaves = self.uses_systems && colour(to) != colour(here);
            let from_centre = [to.row, to.col].map(|index| (2 * i32::from(index) - 7).pow(2));
            (
                self.end == Some(to) || ways_home == Some(vec![to]),
                leaves,
                leaves && self.end.map(colour) == Some(colour(to)),
                free(to).len().wrapping_sub(1),
                self.uses_systems && self.end.map(quarter) == Some(quarter(to)),
                -from_centre[0] - from_centre[1],
            )
        })
    }

    /// Whether it wins however it settles the ties that the lessons leave open.
    fn always_wins(self, path: &mut Vec<Position>) -> bool {
        let last = path[path.len() - 1];
        if path.len() == 64 {
            return self.end.is_none_or(|end| end == last)
                && (!self.is_closed || leaps(last).contains(&path[0]));
        }
        let moves = self.moves(path);
        !moves.is_empty()
            && moves.into_iter().all(|to| {
                path.push(to);
                let wins = self.always_wins(path);
                path.pop();
                wins
            })
    }

    /// The pupils for a closed tour: one for each end of the other shape that is a leap from
    /// `start`. A corner has no such end, so its pupil only keeps a way home free.
    fn for_closed_tour(start: Position) -> Vec<Self> {
        let ends = leaps(start).filter(|&end| is_diamond(end) != is_diamond(start));
        let pupils = ends.map(|end| Self { uses_systems: true, end: Some(end), is_closed: true });
        pupils.pad_using(1, |_| Self { is_closed: true, ..Self::default() }).collect()
    }

    fn plays(self, game: &mut Script) {
        while !game.outcome().is_over() {
            let next = self.moves(&game.path())[0];
            game.send(Intent::Move(next));
        }
        assert!(game.outcome().is_win(), "{}", game.board());
    }
}

#[test]
fn the_fewest_exits_and_the_systems_each_win_from_all_64_squares() {
    for (start, uses_systems) in squares().cartesian_product([false, true]) {
        assert!(
            Pupil { uses_systems, ..Pupil::default() }.always_wins(&mut vec![start]),
            "{start}"
        );
    }
}

#[test]
fn the_closed_tour_is_won_from_all_64_squares() {
    for start in squares() {
        assert!(
            Pupil::for_closed_tour(start).iter().all(|pupil| pupil.always_wins(&mut vec![start])),
            "{start}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_trick_works_for_any_two_squares_of_different_colour_and_shape() {
    let is_dark = |square: Position| (square.row + square.col).is_multiple_of(2);
    let pairs = squares().cartesian_product(squares());
    let pairs = pairs.filter(|&(start, end)| {
        is_dark(start) != is_dark(end) && is_diamond(start) != is_diamond(end)
    });
    let wins = pairs.filter(|&(start, end)| {
        Pupil { uses_systems: true, end: Some(end), is_closed: false }.always_wins(&mut vec![start])
    });
    assert_eq!(wins.count(), 64 * 16);
}

#[test]
fn the_pupil_wins_the_three_tests_as_they_are_dealt() {
    for (key, seed) in ["test-tour", "test-closed", "test-ends"].into_iter().cartesian_product(0..2)
    {
        let variant = deal(&Pack::stock().find(key).unwrap(), &mut Dice::new(seed));
        let pupil = match key {
            "test-tour" => Pupil::default(),
            "test-closed" => Pupil::for_closed_tour(variant.setup.start.unwrap())[0],
            _ => Pupil { uses_systems: true, end: variant.setup.end, is_closed: false },
        };
        pupil.plays(&mut Script::new(&variant).unwrap());
    }
}

/// At least 95% of hints must give the method's own reason, in games with some random moves.
#[test]
#[ignore = "slow"]
fn nearly_every_hint_on_the_chessboard_has_a_reason_that_a_person_could_find() {
    let (mut hints, mut reasoned) = (0, 0);
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let mut game = Script::new(&Variant::default()).unwrap();
        game.send(Intent::Move(squares().nth(dice.below(64)).unwrap()));
        while !game.outcome().is_over() {
            let hint = game.ask(Question::Hint);
            if !hint.starts_with("Hint: ") {
                game.send(Intent::Undo);
                continue;
            }
            hints += 1;
            reasoned += usize::from(hint.contains("still wins. It "));
            if dice.below(5) == 0 && game.path().len() < 55 {
                game.send(Intent::Label(1 + dice.below(game.labels().len()) as u32));
            } else {
                game.play_legal(&hint[6..8]).unwrap();
            }
        }
    }
    println!("{reasoned} of {hints}");
    assert!(100 * reasoned >= 95 * hints, "{reasoned} of {hints}");
}
