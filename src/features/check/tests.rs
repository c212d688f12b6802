//! Wins every level, and measures what it takes to win.

use super::LevelReport;
use crate::{
    Script,
    engines::{
        Control, Dice, Graph, Monitor, Tour,
        deduction::{Technique, hardest_needed},
    },
    features::levels::{JourneyLevel, Pack},
    game::{Board, Closure, Intent, Position, Square},
    notation::Target,
    rules::BoardGraph,
    solver::{Answer, Solver, with_sheet},
};

/// Each way of playing that the stock levels teach, with the levels that reward it.
const METHODS: [(&str, &[usize]); 9] = [
    ("rim", &[2, 3, 4, 5]),
    ("exits", &[6, 7, 8, 9, 21, 22, 23, 24, 25, 36, 37, 38]),
    ("ties", &[10, 31]),
    ("colours", &[11, 12]),
    ("halves", &[13, 14, 15]),
    ("home", &[16, 17, 18, 19, 20, 33, 34, 35]),
    ("deduce", &[26, 27, 28, 29, 30, 48, 71, 72]),
    ("quadrants", &[32]),
    ("ahead", &[39, 40]),
];

#[test]
#[ignore = "slow"]
fn every_level_is_won_through_a_script() {
    for level in Pack::stock().levels() {
        let path = match level.variant.setup.target {
            Some(Target::Reach(_)) => Solver::new().longest(&level.variant).unwrap().path,
            Some(Target::Par(par)) => {
                let best = Solver::new().best_or_reason(&level.variant).unwrap().unwrap();
                assert_eq!((best.score, best.is_proved), (par, true), "{}", level.key);
                best.path
            }
            None if let Ok(Answer::Found(tour)) = Solver::new().tour(&level.variant) => tour,
            None => panic!("{} has no tour", level.key),
        };
        let mut game = Script::new(&level.variant).unwrap();
        let moves = path.positions().skip(game.path().len()).collect();
        assert!(
            game.send(Intent::Moves(moves)).outcome().is_win(),
            "{}: {:?}",
            level.key,
            game.outcome()
        );
    }
}

#[test]
fn a_path_that_ends_short_of_its_length_loses() {
    let level = Pack::stock().levels().find(|level| level.key == "uncrossed").unwrap();
    let mut game = Script::new(&level.variant).unwrap();
    while !game.outcome().is_over() {
        game.send(Intent::Label(1));
    }
    assert!(
        game.path().len() <= reach(&level).unwrap() && !game.outcome().is_win(),
        "{}",
        game.board()
    );
}

/// `cargo test method -- --ignored --nocapture` prints the shares, by which a chapter's levels are ordered.
#[test]
#[ignore = "slow"]
fn a_method_wins_far_more_often_than_careless_play() {
    for (method, number) in METHODS
        .into_iter()
        .flat_map(|(method, levels)| levels.iter().map(move |&level| (method, level)))
    {
        let level = Pack::stock().numbered(number).unwrap();
        let [careless, taught] = ["any", method].map(|method| share_won(&level, method));
        println!(
            "{:>2} {:<16} careless {careless:.2}, by the method {taught:.2}",
            level.number, level.key
        );
        assert!(
            taught >= 0.1 && taught >= 3.0 * careless,
            "{}: {careless} against {taught}",
            level.key
        );
    }
}

#[test]
#[ignore = "slow"]
fn each_rule_changes_the_answer_and_the_obvious_try_can_fail() {
    for level in Pack::stock()
        .levels()
        .take(77)
        .skip(40)
        .filter(|level| level.variant.setup.target.is_none())
    {
        let solutions =
            Vec::from_iter(Solver::new().threads(1).tours(&level.variant).unwrap().take(100));
        for rule in &level.variant.rules {
            let without = level.variant.without(rule);
            let others =
                Vec::from_iter(Solver::new().threads(1).tours(&without).unwrap().take(100));
            let loses_under_it = |other: &Tour| {
                let mut game = Script::new(&level.variant).unwrap();
                let moves = other.positions().skip(game.path().len()).collect();
                !game.send(Intent::Moves(moves)).outcome().is_win()
            };
            assert!(
                others.len() < solutions.len() || others.iter().any(loses_under_it),
                "{}",
                level.key
            );
        }
        let shows_a_mechanic = [41, 45, 49, 53, 57, 61, 64].contains(&level.number);
        assert!(shows_a_mechanic || share_won(&level, "exits") < 0.6, "{}", level.key);
    }
}

#[test]
#[ignore = "slow"]
fn the_newer_levels_have_one_solution_which_random_play_seldom_finds() {
    // The course and the finale are played on bare boards, which have many solutions.
    let is_puzzle = |level: &JourneyLevel| level.method.is_empty() && level.key != "homecoming";
    for level in Pack::stock().levels().skip(77).filter(is_puzzle) {
        let report = LevelReport::full(&level.variant, &Monitor::default()).unwrap();
        let report = serde_json::json!(report);
        let is_introduction =
            ["ice", "brakes", "way-out", "signpost", "the-rook"].contains(&&*level.key);
        assert!(report["ways"] == 1 || report["proved"] == true, "{}: {report}", level.key);
        assert!(
            is_introduction || report["random_wins"].as_f64() < Some(0.04),
            "{}: {report}",
            level.key
        );
    }
}

fn reach(level: &JourneyLevel) -> Option<usize> {
    if let Some(Target::Reach(moves)) = level.variant.setup.target { Some(moves) } else { None }
}

fn share_won(level: &JourneyLevel, method: &str) -> f64 {
    const GAMES: u32 = 200;
    let mut app = level.variant.build().unwrap();
    let graph = app.world().resource::<BoardGraph>().0.clone();
    if method == "deduce" {
        let control = Control::new(Monitor::default(), None);
        let needed =
            with_sheet(app.world_mut(), |sheet| hardest_needed(sheet, Technique::NoFit, &control))
                .unwrap();
        return f64::from(needed.unwrap().is_some());
    }
    let player = Player { level, method, graph: &graph };
    let mut dice = Dice::new(1);
    let mut board = Board::new(app.world_mut());
    let wins = (0..GAMES).filter(|_| player.plays_and_wins(&mut board, &mut dice)).count();
    wins as f64 / f64::from(GAMES)
}

struct Player<'a> {
    level: &'a JourneyLevel,
    method: &'a str,
    graph: &'a Graph,
}

impl Player<'_> {
    fn plays_and_wins(&self, board: &mut Board, dice: &mut Dice) -> bool {
        board.step_back_to(0);
        loop {
            let mut moves = board.legal_moves();
            dice.shuffle(&mut moves);
            let Some(best) = moves.into_iter().min_by_key(|&to| self.dislike(board, to)) else {
                break;
            };
            board.step(best);
        }
        board.has_won()
    }

    /// Ranks a move under the player's method. The move with the lowest rank is made, and earlier
    /// numbers decide first.
    fn dislike(&self, board: &mut Board, to: Square) -> [i32; 3] {
        let path = board.path().positions();
        let at = to.position;
        let setup = &self.level.variant.setup;
        board.step(to);
        let exits = Some(board.legal_moves().len() as i32).filter(|&exits| exits > 0).unwrap_or(99);
        let is_shut_in = reach(self.level)
            .is_some_and(|reach| !goes_on(board, reach.saturating_sub(path.len()).min(4)));
        board.step_back();
        let neighbours = |square| &self.graph.neighbours[self.graph.vertex(square).unwrap()];
        match (self.method, path.last()) {
            ("any", _) | ("quadrants" | "home", None) => [0; 3],
            ("rim", _) => [neighbours(at).len() as i32, 0, 0],
            ("exits", _) | ("colours", Some(_)) => [exits, 0, 0],
            ("ties", _) => {
                let off_centre =
                    |index: u16, side: u16| (2 * i32::from(index) + 1 - i32::from(side)).pow(2);
                [
                    exits,
                    -off_centre(at.row, setup.size.rows()) - off_centre(at.col, setup.size.cols()),
                    0,
                ]
            }
            ("colours", None) => {
                let alike = self
                    .graph
                    .positions
                    .iter()
                    .filter(|&&other| setup.size.is_dark(other) == setup.size.is_dark(at));
                [-(alike.count() as i32), 0, 0]
            }
            ("halves", from) => {
                let is_inner = |square: &Position| matches!(square.row, 1 | 2);
                let is_early = is_inner(&at)
                    && from.is_none_or(is_inner)
                    && 2 * path.len() != self.graph.len();
                [is_early.into(), exits, 0]
            }
            ("quadrants", Some(from)) => {
                let pattern =
                    |at: &Position| b"abcdcdabbadcdcba"[usize::from(at.row % 4 * 4 + at.col % 4)];
                let quarter = |at: &Position| (at.row / 4, at.col / 4);
                [
                    (pattern(&at) != pattern(from)).into(),
                    (quarter(&at) != quarter(from)).into(),
                    exits,
                ]
            }
            ("home", Some(_)) => {
                let home = setup.end.unwrap_or(path[0]);
                let doors = neighbours(home).iter().map(|&door| self.graph.positions[door]);
                let doors: Vec<_> = doors.filter(|door| !path.contains(door)).collect();
                let leads_home = setup.closure == Some(Closure::Closed) && doors.contains(&at);
                [(at == home || doors == [at]).into(), exits + i32::from(leads_home), 0]
            }
            ("ahead", _) => [is_shut_in.into(), exits, 0],
            (other, _) => panic!("no player knows the method {other}"),
        }
    }
}

fn goes_on(board: &mut Board, moves: usize) -> bool {
    moves == 0
        || board.legal_moves().into_iter().any(|to| {
            board.step(to);
            let found = goes_on(board, moves - 1);
            board.step_back();
            found
        })
}
