//! Holds every answer against a naive search, on levels that mix rules, clues, endings and targets.

mod naive;

use std::{ops::Range, panic::catch_unwind, path::Path};

use itertools::Itertools;
use knights_tour::{Dice, Intent, Position, Question, Script};
use serde_json::Value;

use crate::{
    pty::Pty,
    support::{Ran, run_in, run_on_file},
};
use naive::{At, Mix};

#[test]
fn every_answer_is_right_on_a_few_mixed_levels() {
    check_levels(0..8);
}

#[test]
#[ignore = "slow"]
fn every_answer_is_right_on_thousands_of_mixed_levels() {
    check_levels(8..2000);
}

fn check_levels(seeds: Range<u64>) {
    let check = |parity| {
        seeds
            .clone()
            .filter(move |seed| seed % 2 == parity)
            .map(|seed| (seed, catch_unwind(|| check_level(seed))))
            .collect_vec()
    };
    let results = std::thread::scope(|scope| {
        let odd = scope.spawn(|| check(1));
        check(0).into_iter().chain(odd.join().unwrap()).collect_vec()
    });
    let wrong =
        results.iter().filter(|(_, result)| result.is_err()).map(|(seed, _)| seed).collect_vec();
    assert!(wrong.is_empty(), "{} levels have a wrong answer: seeds {wrong:?}", wrong.len());
    let winnable = results.iter().filter(|(_, result)| matches!(result, Ok(Some(true)))).count();
    assert!(3 * winnable > seeds.count(), "only {winnable} levels can be won");
}

/// Says whether the level can be won, unless the game refuses its options as contradictory.
fn check_level(seed: u64) -> Option<bool> {
    let mix = Mix::random(seed);
    let text = mix.level_file();
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("level.txt"), &text).unwrap();
    Script::load(&text, &[]).ok()?;
    let level = Level { wins: mix.wins(), mix, text, directory: directory.path() };

    let mut dice = Dice::new(seed);
    for _ in 0..3 {
        let path = level.random_opening(&mut dice);
        level.check_hint(&path);
        level.check_why(&path);
        level.check_outlooks(&path);
    }
    level.check_report();
    // A terminal is slow to start.
    if seed < 24 || seed.is_multiple_of(10) {
        level.check_editor();
    }
    level.check_picture();
    level.check_solve();
    level.check_explanation();
    Some(!level.wins.is_empty())
}

struct Level<'a> {
    mix: Mix,
    wins: Vec<Vec<At>>,
    text: String,
    directory: &'a Path,
}

fn path_of(game: &Script) -> Vec<At> {
    game.path().iter().map(|at| (at.row.into(), at.col.into())).collect()
}

fn square_in(json: &Value) -> At {
    (json[0].as_i64().unwrap() as i32, json[1].as_i64().unwrap() as i32)
}

impl Level<'_> {
    #[track_caller]
    fn expect(&self, is_right: bool, path: &[At], answer: impl std::fmt::Debug) {
        assert!(
            is_right,
            "{}after \"{}\", with {} wins: {answer:?}",
            self.text,
            self.names(path),
            self.wins.len()
        );
    }

    fn names(&self, path: &[At]) -> String {
        path.iter().map(|&at| self.mix.name(at)).join(" ")
    }

    /// The squares that `words` name, in order.
    fn squares_in(&self, words: &str) -> Vec<At> {
        let square = |word| self.mix.squares().into_iter().find(|&at| self.mix.name(at) == word);
        words.split(|c: char| !c.is_alphanumeric()).filter_map(square).collect()
    }

    fn run(&self, command: &str, input: &str) -> Ran {
        run_in(self.directory, &format!("{command} level.txt"), input)
    }

    fn can_win(&self, path: &[At]) -> bool {
        self.wins.iter().any(|win| win.starts_with(path))
    }

    /// The best score of any way on from `path`, turned so that less is better.
    fn least_cost(&self, path: &[At]) -> Option<i64> {
        let ends = self.mix.ends().into_iter().filter(|end| end.starts_with(path));
        if self.mix.has_points() {
            ends.filter(|end| self.mix.is_finish(end)).map(|end| self.mix.points(&end) as i64).min()
        } else {
            ends.map(|end| 1 - end.len() as i64).min()
        }
    }

    /// Whether the coach should recommend `next`: it wins or, where there is a score but no target,
    /// it keeps the best score.
    fn is_good(&self, path: &[At], next: At) -> bool {
        let after = [path, &[next]].concat();
        if self.mix.is_about_length() || (self.mix.has_points() && self.mix.par.is_none()) {
            self.least_cost(&after).is_some_and(|cost| Some(cost) == self.least_cost(path))
        } else {
            self.can_win(&after)
        }
    }

    /// Plays random moves, and checks the game's legal moves and its outcome on the way.
    fn random_opening(&self, dice: &mut Dice) -> Vec<At> {
        let mut game = self.game(&[]);
        let length = dice.below(self.mix.squares().len());
        loop {
            let path = path_of(&game);
            let moves = self.mix.moves(&path);
            let labels =
                game.labels().iter().map(|at| (at.row.into(), at.col.into())).collect_vec();
            self.expect(path.is_empty() || labels == moves, &path, &labels);
            self.expect(
                game.outcome().is_win() == self.wins.contains(&path),
                &path,
                game.outcome(),
            );
            if moves.is_empty() || path.len() >= length {
                return path;
            }
            let (row, col) = moves[dice.below(moves.len())];
            game.send(Intent::Move(Position::new(row as u16, col as u16)));
            self.expect(game.path().len() > path.len(), &path, game.said());
        }
    }

    fn game(&self, path: &[At]) -> Script {
        let mut game = Script::load(&self.text, &[]).unwrap();
        while let Some(&next) = path.get(game.path().len()) {
            let before = game.path().len();
            self.expect(
                game.play(&self.mix.name(next)).unwrap().path().len() > before,
                path,
                "refused",
            );
        }
        game
    }

    fn check_hint(&self, path: &[At]) {
        let mut game = self.game(path);
        if game.outcome().is_over() {
            return;
        }
        let hint = game.ask(Question::Hint);
        if hint.contains("is a mistake") {
            self.expect(self.wins.len() == 1 && !self.can_win(path), path, &hint);
        } else if hint.contains("Ask again") {
            self.expect(self.wins.len() == 1 && self.can_win(path), path, &hint);
        } else if hint.starts_with("Hint: ") {
            return self.expect(self.is_good(path, self.squares_in(&hint)[0]), path, &hint);
        } else {
            let says_lost =
                hint.starts_with("No move wins") || hint.contains("cannot be won at all");
            return self.expect(says_lost && !self.can_win(path), path, &hint);
        }

        // A puzzle's hints, if they are followed, win it.
        for _ in 0..20 * self.mix.squares().len() {
            let hint = game.ask(Question::Hint);
            if hint.starts_with("Hint: move to") {
                game.play(&self.names(&self.squares_in(&hint))).unwrap();
            }
            if game.outcome().is_win() {
                return self.expect(self.wins.contains(&path_of(&game)), path, game.said());
            }
        }
        self.expect(false, path, game.said());
    }

    fn check_why(&self, path: &[At]) {
        let why = self.game(path).ask(Question::Why);
        let step = why
            .split_once("step ")
            .and_then(|(_, rest)| rest.split(',').next()?.parse::<usize>().ok());
        let is_right = match step {
            Some(step) if why.starts_with("The game was lost") => {
                self.can_win(&path[..step - 1]) && !self.can_win(&path[..step])
            }
            Some(step) if why.starts_with("Before step") => {
                let is_lost = self.mix.par.or(self.mix.reach).is_some() && !self.can_win(path);
                self.least_cost(&path[..step - 1]) < self.least_cost(&path[..step]) && !is_lost
            }
            _ if why.starts_with("No step has") => self.least_cost(path) == self.least_cost(&[]),
            _ if why.starts_with("Nothing has gone wrong") => self.can_win(path),
            _ => why.contains("cannot be won at all") && self.wins.is_empty(),
        };
        self.expect(is_right, path, why);
    }

    fn check_outlooks(&self, path: &[At]) {
        let given = self.game(&[]).path().len();
        if path.is_empty() || self.mix.moves(path).is_empty() {
            return;
        }
        let out =
            self.run("play --board", &format!("{}\noutlook\n", self.names(&path[given..]))).out;
        let listed = |titles: &[&str]| {
            let lines =
                out.lines().filter(|line| titles.iter().any(|title| line.starts_with(title)));
            lines.flat_map(|line| self.squares_in(line)).collect_vec()
        };
        let expected = self.mix.moves(path).into_iter().partition(|&next| self.is_good(path, next));
        let told = (
            listed(&["Still winning:", "Best:", "Furthest:"]),
            listed(&["Losing:", "Worse:", "Short:"]),
        );
        self.expect(told == expected, path, told);
    }

    /// How many wins a report should count. Under `closed`, a loop may count once or many times.
    fn ways(&self) -> Option<usize> {
        Some(self.wins.len()).filter(|&ways| ways < 1000 && self.mix.is_closed != Some(true))
    }

    /// Whether no step is given, and the wins are one line that is drawn in both directions.
    fn is_one_reversible_line(&self) -> bool {
        !self.mix.gives_a_step()
            && matches!(&self.wins[..], [one, other] if one.iter().eq(other.iter().rev()))
    }

    fn solutions(&self) -> Option<usize> {
        self.ways().map(|ways| if self.is_one_reversible_line() { 1 } else { ways })
    }

    fn check_report(&self) {
        let report: Value =
            serde_json::from_str(&self.run("check --format json --pack", "").out).unwrap();
        self.expect(report["winnable"] == !self.wins.is_empty(), &[], &report);
        self.expect(
            report["all_ways"] == false
                || self.solutions().is_none_or(|ways| report["ways"] == ways),
            &[],
            &report,
        );
        if let Some(best) = report["best"].as_i64().filter(|&best| best > 0) {
            self.expect(Some(best) == self.least_cost(&[]).map(i64::abs), &[], &report);
        }
        let count = self.run("count --board", "").out;
        self.expect(self.ways().is_none_or(|ways| count.trim() == ways.to_string()), &[], count);
    }

    fn check_editor(&self) {
        let mut editor = Pty::game(self.directory, "edit level.txt");
        let screen = editor
            .until("a verdict", |pty| {
                pty.text().contains("quit") && !pty.text().contains("thinking")
            })
            .text();
        let is_right = match self.solutions() {
            _ if self.wins.is_empty() => screen.contains("No solution"),
            _ if screen.contains("It can be won") || screen.contains("At least") => true,
            Some(1) => screen.contains("One solution"),
            Some(ways) => screen.contains(&format!(" {ways} solutions")),
            None => screen.contains("solution") && !screen.contains("No solution"),
        };
        self.expect(is_right, &[], screen);
    }

    /// The board that line mode prints, under the header's lines that it does not show, is the level.
    fn check_picture(&self) {
        let shown = [
            "start",
            "end",
            "clues",
            "rule walls",
            "rule arrows",
            "rule keys",
            "rule order",
            "rule tides",
            "rule swap",
            "rule guards",
            "rule exit",
        ];
        let header = self.text.split("\n\n").next().unwrap().lines();
        let header = header.filter(|line| !shown.iter().any(|key| line.starts_with(key)));
        let header = header.map(|line| line.split('=').next().unwrap()).join("\n");
        let game = self.game(&[]);
        // A Zip's or a Signpost's own end is drawn, and a header with a reach allows none.
        let has_own_end = self.mix.reach.is_some() && game.board().contains('E');
        // Two rules' waypoints look alike, so such a picture is refused.
        if has_own_end || (self.text.contains("rule zip") && self.text.contains("rule order")) {
            return;
        }
        let copy = format!("{header}\n\n{}", game.board());
        let ran = run_on_file("count --board file", &copy);
        self.expect(
            ran.out == self.run("count --board", "").out,
            &[],
            format_args!("\n{copy}{ran:?}"),
        );
    }

    fn check_solve(&self) {
        let solved = self.run("solve --format json --board", "");
        self.expect(solved.code == i32::from(self.wins.is_empty()), &[], &solved);
        if self.mix.has_points() {
            let best = self.run("solve --best --format json --board", "");
            let score = serde_json::from_str::<Value>(&best.out)
                .ok()
                .and_then(|best| best["score"].as_i64());
            self.expect(score == self.least_cost(&[]), &[], &best);
            self.expect(best.err.contains("A win") != self.wins.is_empty(), &[], &best);
        }
    }

    /// Each deduction must hold of every win.
    fn check_explanation(&self) {
        let explained = self.run("solve --explain --format json --board", "");
        let is_right = match explained.code {
            0 => self.wins.len() == 1,
            1 => self.wins.is_empty(),
            2 => self.wins.len() > 1 || self.mix.can_win_early(),
            _ => self.wins.len() > 1,
        };
        // A loop with no start is one solution, however it is numbered.
        if self.is_one_reversible_line()
            || (self.mix.is_closed == Some(true) && self.mix.start.is_none())
        {
            return;
        }
        self.expect(is_right, &[], &explained);
        for line in explained.out.lines() {
            let deduction: Value = serde_json::from_str(line).unwrap();
            let holds = |win: &Vec<At>| {
                let place = |square: &Value| win.iter().position(|&own| own == square_in(square));
                let are_joined = |pair: &Value| {
                    place(&pair[0])
                        .zip(place(&pair[1]))
                        .is_some_and(|(one, other)| one.abs_diff(other) == 1)
                };
                match deduction["step"].as_u64() {
                    Some(step) => place(&deduction["square"]) == Some(step as usize - 1),
                    None if deduction["link"].is_array() => are_joined(&deduction["link"]),
                    None => !are_joined(&deduction["ban"]),
                }
            };
            self.expect(self.wins.iter().all(holds), &[], line);
        }
    }
}
