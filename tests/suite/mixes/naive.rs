//! Small levels that mix the shipped rules, and a naive search of them that shares no code with the
//! game.

use itertools::Itertools;
use knights_tour::Dice;

/// A row from the top, and a column.
pub type At = (i32, i32);

const PIECES: [&str; 3] = ["wazir", "king", "knight"];
const ARROWS: [(&str, At); 4] =
    [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))];
const COMPASS: [[&str; 3]; 3] = [["nw", "n", "ne"], ["w", "", "e"], ["sw", "s", "se"]];

#[derive(Default)]
pub struct Mix {
    rows: i32,
    cols: i32,
    piece: &'static str,
    holes: Vec<At>,
    pub start: Option<At>,
    end: Option<At>,
    pub is_closed: Option<bool>,
    clues: Vec<(At, usize)>,
    walls: Vec<[At; 2]>,
    arrows: Vec<(At, (&'static str, At))>,
    keys: Vec<[At; 2]>,
    order: Vec<At>,
    tides: Vec<(At, [usize; 2])>,
    swaps: Vec<(At, &'static str)>,
    guards: Vec<(At, &'static str)>,
    exit: Option<At>,
    zip: Vec<At>,
    signposts: Vec<(At, At)>,
    /// The rules that take no value.
    switches: Vec<&'static str>,
    pub par: Option<usize>,
    pub reach: Option<usize>,
}

fn minus(to: At, from: At) -> At {
    (to.0 - from.0, to.1 - from.1)
}

fn cross(one: At, other: At) -> i32 {
    one.0 * other.1 - one.1 * other.0
}

fn is_leap(piece: &str, from: At, to: At) -> bool {
    let (rows, cols) = minus(to, from);
    match piece {
        "wazir" => rows.abs() + cols.abs() == 1,
        "king" => rows.abs().max(cols.abs()) == 1,
        _ => (rows * cols).abs() == 2,
    }
}

/// The direction of a queen's move.
fn heading(from: At, to: At) -> Option<At> {
    let (rows, cols) = minus(to, from);
    (rows * cols == 0 || rows.abs() == cols.abs()).then_some((rows.signum(), cols.signum()))
}

impl Mix {
    /// The marks are laid along a long path, so that many levels can be won.
    pub fn random(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let piece = ["wazir", "wazir", "king", "king", "knight", "signpost"][dice.below(6)];
        let sizes = match piece {
            "wazir" => [(3, 3), (3, 4), (2, 4)],
            "knight" => [(3, 4), (4, 3), (3, 3)],
            _ => [(2, 3), (2, 4), (3, 3)],
        };
        let (rows, cols) = sizes[dice.below(3)];
        let mut mix = Self { rows, cols, piece, ..Self::default() };
        if dice.below(4) == 0 {
            mix.holes.push(mix.squares()[dice.below(mix.squares().len())]);
        }
        let walks = (0..40).map(|_| mix.random_walk(dice)).collect_vec();
        let path = walks.into_iter().max_by_key(Vec::len).unwrap();
        mix.add_marks(&path, dice);
        mix.add_goal(&path, dice);
        mix
    }

    fn random_walk(&self, dice: &mut Dice) -> Vec<At> {
        let mut path: Vec<At> = Vec::new();
        loop {
            let is_move = |&from: &At, to: At| match self.piece {
                "signpost" => heading(from, to).is_some(),
                piece => is_leap(piece, from, to),
            };
            let mut moves = self.squares();
            moves.retain(|&to| {
                !path.contains(&to) && path.last().is_none_or(|from| is_move(from, to))
            });
            if moves.is_empty() {
                return path;
            }
            path.push(moves[dice.below(moves.len())]);
        }
    }

    fn add_marks(&mut self, path: &[At], dice: &mut Dice) {
        let some = |dice: &mut Dice, count| {
            dice.pick(count, path.len()).into_iter().sorted().collect_vec()
        };
        if self.piece == "signpost" {
            self.holes
                .extend(self.squares().into_iter().filter(|at| !path.contains(at)).collect_vec());
            self.signposts =
                path.windows(2).map(|leap| (leap[0], heading(leap[0], leap[1]).unwrap())).collect();
        } else if self.piece == "wazir" && dice.below(6) == 0 {
            self.zip = vec![path[0], path[1 + dice.below(path.len() - 2)], path[path.len() - 1]];
        }
        for _ in 0..dice.below(4) {
            let [one, other] = some(dice, 2)[..] else { unreachable!() };
            let is_leaper = self.piece != "signpost";
            match dice.below(12) {
                11 => {
                    let kinds = ["queen", "rook", "bishop", "knight", "king", "pawn"];
                    self.guards = [one.min(1), other]
                        .into_iter()
                        .unique()
                        .take(1 + dice.below(2))
                        .map(|index| (path[index], kinds[dice.below(6)]))
                        .collect();
                }
                0 if is_leaper => {
                    let leaps = self
                        .squares()
                        .into_iter()
                        .array_combinations()
                        .filter(|&[from, to]| is_leap(self.piece, from, to))
                        .collect_vec();
                    self.walls = some(dice, 2)
                        .into_iter()
                        .map(|index| leaps[index % leaps.len()])
                        .unique()
                        .collect();
                }
                1 => self.arrows = vec![(path[one], ARROWS[dice.below(4)])],
                2 => self.keys = vec![[path[one], path[other]]],
                3 => self.order = vec![path[one], path[other]],
                4 => self.tides = vec![(path[one], [one.max(1), one + 1 + dice.below(3)])],
                5 if is_leaper => self.swaps = vec![(path[one], PIECES[dice.below(3)])],
                6 if is_leaper => self.switches.push("no-crossing"),
                7 if is_leaper => self.switches.push("slide"),
                8 if dice.below(3) == 0 => self.switches.push("whirl"),
                _ => {
                    self.clues = some(dice, 2)
                        .into_iter()
                        .skip(dice.below(2))
                        .map(|index| (path[index], index + 1))
                        .collect()
                }
            }
        }
    }

    fn add_goal(&mut self, path: &[At], dice: &mut Dice) {
        self.start = Some(path[0]).filter(|_| dice.below(3) > 0);
        match dice.below(8) {
            0 | 1 => self.exit = Some(path[1 + dice.below(path.len() - 1)]),
            2 | 3 => self.switches.push("fewest-turns"),
            4 => return self.reach = Some(2 + dice.below(path.len())),
            5 if dice.below(3) == 0 => self.switches.push("longest-path"),
            _ => {}
        }
        match dice.below(8) {
            0 | 1 => self.end = path.last().copied(),
            2 => self.is_closed = Some(true),
            3 => self.is_closed = Some(false),
            _ => {}
        }
        if self.has_points() && dice.below(3) > 0 {
            let best = self.wins().iter().map(|win| self.points(win)).min().unwrap_or(3);
            self.par = Some((best + dice.below(4)).saturating_sub(1));
        }
    }

    pub fn name(&self, (row, col): At) -> String {
        format!("{}{}", char::from(b'a' + col as u8), self.rows - row)
    }

    pub fn squares(&self) -> Vec<At> {
        (0..self.rows)
            .cartesian_product(0..self.cols)
            .filter(|at| !self.holes.contains(at))
            .collect()
    }

    pub fn level_file(&self) -> String {
        let name = |at: &At| self.name(*at);
        let pair = |pair: &[At; 2]| pair.iter().map(name).join(":");
        let compass = |(rows, cols): At| COMPASS[(rows + 1) as usize][(cols + 1) as usize];
        let lines = [
            ("piece ", self.piece.replace("signpost", "")),
            ("start ", self.start.iter().map(name).join("")),
            ("end ", self.end.iter().map(name).join("")),
            (
                "",
                self.is_closed
                    .iter()
                    .map(|&is_closed| if is_closed { "closed" } else { "open" })
                    .join(""),
            ),
            (
                "clues ",
                self.clues.iter().map(|(at, step)| format!("{}={step}", name(at))).join(" "),
            ),
            ("par ", self.par.iter().join("")),
            ("reach ", self.reach.iter().join("")),
            ("rule walls=", self.walls.iter().map(pair).join(",")),
            (
                "rule arrows=",
                self.arrows.iter().map(|(at, (word, _))| format!("{}:{word}", name(at))).join(","),
            ),
            ("rule keys=", self.keys.iter().map(pair).join(",")),
            ("rule order=", self.order.iter().map(name).join(",")),
            (
                "rule tides=",
                self.tides
                    .iter()
                    .map(|(at, [first, last])| format!("{}:{first}-{last}", name(at)))
                    .join(","),
            ),
            (
                "rule swap=",
                self.swaps.iter().map(|(at, piece)| format!("{}:{piece}", name(at))).join(","),
            ),
            (
                "rule guards=",
                self.guards.iter().map(|(at, kind)| format!("{}:{kind}", name(at))).join(","),
            ),
            ("rule exit=", self.exit.iter().map(name).join("")),
            ("rule zip=", self.zip.iter().map(name).join(",")),
            (
                "rule signpost=",
                self.signposts
                    .iter()
                    .map(|(at, way)| format!("{}:{}", name(at), compass(*way)))
                    .join(","),
            ),
            ("rule ", self.switches.iter().join("\nrule ")),
        ];
        let header = lines
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(key, value)| format!("{key}{value}\n"))
            .join("");
        let row = |row| {
            (0..self.cols)
                .map(|col| if self.holes.contains(&(row, col)) { "#" } else { "." })
                .join(" ")
        };
        format!("knights-tour level 2\n{header}\n{}\n", (0..self.rows).map(row).join("\n"))
    }

    fn has(&self, rule: &str) -> bool {
        self.switches.contains(&rule)
    }

    /// Whether it has a score other than the path's length.
    pub fn has_points(&self) -> bool {
        self.exit.is_some() || self.has("fewest-turns")
    }

    /// Whether it asks only for a long path, and sets no goal.
    pub fn is_about_length(&self) -> bool {
        self.reach.is_none()
            && (self.has("longest-path") || (self.has("no-crossing") && self.piece == "knight"))
    }

    pub fn gives_a_step(&self) -> bool {
        self.start.is_some() || !self.clues.is_empty() || !self.zip.is_empty()
    }

    pub fn can_win_early(&self) -> bool {
        self.exit.is_some() || self.reach.is_some()
    }

    /// Whether the piece may go from the end of `path` to `to`, whatever is on that square.
    fn may_leap(&self, path: &[At], to: At) -> bool {
        let from = path[path.len() - 1];
        let swapped = path.iter().rev().find_map(|at| self.swaps.iter().find(|swap| swap.0 == *at));
        let can_reach = match swapped.map_or(self.piece, |swap| swap.1) {
            "signpost" => {
                heading(from, to).is_some_and(|way| self.signposts.contains(&(from, way)))
            }
            piece => is_leap(piece, from, to),
        };
        let leap = minus(to, from);
        let from_centre = |(row, col): At| (2 * row + 1 - self.rows, 2 * col + 1 - self.cols);
        let parts = |[a, b]: [At; 2], [c, d]: [At; 2]| {
            cross(minus(b, a), minus(c, a)) * cross(minus(b, a), minus(d, a)) < 0
        };
        let crosses =
            |old: &[At]| parts([from, to], [old[0], old[1]]) && parts([old[0], old[1]], [from, to]);
        can_reach
            && !self.walls.iter().any(|wall| wall.contains(&from) && wall.contains(&to))
            && self
                .arrows
                .iter()
                .all(|&(at, (_, way))| at != from || way.0 * leap.0 + way.1 * leap.1 > 0)
            && (!self.has("whirl") || cross(from_centre(from), from_centre(to)) > 0)
            && !(self.has("no-crossing") && path.windows(2).any(crosses))
    }

    fn is_attacked(&self, path: &[At], to: At) -> bool {
        let standing = self.guards.iter().filter(|(at, _)| !path.contains(at)).collect_vec();
        standing.iter().filter(|(at, _)| *at != to).any(|&&(at, kind)| {
            let (rows, cols) = minus(to, at);
            let is_between = |other: At| {
                heading(at, other) == heading(at, to) && heading(other, to) == heading(at, to)
            };
            let is_clear = !standing.iter().any(|(other, _)| is_between(*other));
            match kind {
                "queen" => heading(at, to).is_some() && is_clear,
                "rook" => rows * cols == 0 && is_clear,
                "bishop" => rows.abs() == cols.abs() && is_clear,
                "pawn" => rows == 1 && cols.abs() == 1,
                leaper => is_leap(leaper, at, to),
            }
        })
    }

    fn may_enter(&self, path: &[At], to: At) -> bool {
        let step = path.len() + 1;
        let first = self.start.into_iter().chain(self.zip.first().copied()).map(|at| (at, 1));
        let mut orders = self
            .keys
            .iter()
            .map(|pair| &pair[..])
            .chain(self.order.windows(2))
            .chain(self.zip.windows(2));
        !path.contains(&to)
            && !self.is_attacked(path, to)
            && self.clues.iter().copied().chain(first).all(|(at, due)| (at == to) == (due == step))
            && orders.all(|pair| pair[1] != to || path.contains(&pair[0]))
            && self
                .tides
                .iter()
                .all(|&(at, [first, last])| at != to || (first..=last).contains(&step))
    }

    pub fn moves(&self, path: &[At]) -> Vec<At> {
        let mut moves = self.squares();
        let is_out = self.exit.is_some_and(|exit| path.contains(&exit));
        moves.retain(|&to| {
            !is_out && self.may_enter(path, to) && (path.is_empty() || self.may_leap(path, to))
        });
        if let [.., from, here] = path[..]
            && let Some(&ahead) =
                moves.iter().find(|&&to| self.has("slide") && minus(to, here) == minus(here, from))
        {
            return vec![ahead];
        }
        moves
    }

    /// The moves to an exit, or else the turns.
    pub fn points(&self, path: &[At]) -> usize {
        let again = if self.is_closed == Some(true) { &path[..2.min(path.len())] } else { &[] };
        let bends = path.iter().chain(again).tuple_windows();
        let turns = bends.filter(|&(&from, &at, &to)| minus(at, from) != minus(to, at)).count();
        if self.exit.is_some() { path.len() - 1 } else { turns }
    }

    /// Whether a path that has no move left would win, but for a par.
    pub fn is_finish(&self, path: &[At]) -> bool {
        let Some(&last) = path.last() else { return false };
        let mut ends = self.end.iter().chain(self.zip.last());
        match (self.reach, self.exit) {
            (Some(reach), _) => path.len() > reach,
            (_, Some(exit)) => last == exit,
            _ => {
                path.len() == self.squares().len()
                    && ends.all(|&end| end == last)
                    && self
                        .is_closed
                        .is_none_or(|is_closed| is_closed == self.may_leap(path, path[0]))
            }
        }
    }

    /// Every path that has no move left.
    pub fn ends(&self) -> Vec<Vec<At>> {
        let mut ends = Vec::new();
        let mut open = vec![Vec::new()];
        while let Some(path) = open.pop() {
            match &self.moves(&path)[..] {
                [] => ends.push(path),
                moves => open.extend(moves.iter().map(|&to| [&path[..], &[to]].concat())),
            }
        }
        ends
    }

    pub fn wins(&self) -> Vec<Vec<At>> {
        let wins = |path: &Vec<At>| {
            self.is_finish(path) && self.par.is_none_or(|par| self.points(path) <= par)
        };
        self.ends().into_iter().filter(wins).collect()
    }
}
