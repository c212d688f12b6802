//! Makes a level unique: covers one solution with marks, and takes away each that is not needed.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Brush, Draft};
use crate::{
    engines::{Dice, Graph, Monitor, Tour},
    features::puzzles::thin,
    game::{Board, Position},
    notation::{Target, counted},
    rules::{Item, Rule, Rulebook, Score, score_of_path},
    solver::Solver,
};

/// The most search nodes for one proof of uniqueness. A mark stays if the proof needs more.
const NODES: u64 = 100_000;
/// The most tries, each of which removes marks in a new order. None begins after `PATIENCE`.
const TRIES: usize = 8;
const PATIENCE: Duration = Duration::from_millis(700);

/// One thing that could be added.
#[derive(PartialEq)]
enum Addition {
    Clue(Position, u32),
    Hole(Position),
    /// An item of the brush's rule.
    Mark(Item<Position>),
}

/// The draft with enough marks of `brush` added to leave one solution, and a sentence on what was
/// changed. That solution is the drawn path, if there is one, and otherwise `solution`.
pub(crate) fn make_unique(
    draft: &Draft,
    brush: &Brush,
    solution: &[Position],
    rulebook: &Rulebook,
    monitor: &Monitor,
) -> Result<(Draft, String), String> {
    let path = if draft.path.len() < 2 { solution } else { &draft.path };
    if path.len() < 2 {
        return Err("there is no solution to keep".into());
    }
    let rule = if let Brush::Marks(rule) = brush { Some(rule) } else { None };
    let mut dice = Dice::new(0);
    let mut maker = Maker::new(draft, rule, path, rulebook, &mut dice)?;
    maker.check_path()?;
    let all = vec![true; maker.additions.len()];
    if !maker.is_unique(&all, monitor) {
        return Err("the brush's marks leave other solutions, or break this one".into());
    }

    // The brush's own marks are tried last, so that they are what stays.
    let others = maker.additions.iter().filter(|added| !matches!(added, Addition::Mark(_))).count();
    let began = Instant::now();
    let tries = (0..TRIES).take_while(|&done| done == 0 || began.elapsed() < PATIENCE).map(|_| {
        let mut order = (0..all.len()).map(|index| vec![index]).collect_vec();
        let (first, last) = order.split_at_mut(others);
        dice.shuffle(first);
        dice.shuffle(last);
        let mut is_kept = all.clone();
        _ = thin(&mut is_kept, &order, |fewer| {
            (!monitor.is_cancelled()).then(|| maker.is_unique(fewer, monitor)).ok_or(())
        });
        is_kept
    });
    let count = |is_kept: &[bool]| is_kept.iter().filter(|&&is_kept| is_kept).count();
    let fewest = tries.min_by_key(|is_kept| (count(&is_kept[..others]), count(is_kept)));
    let made = maker.with(&fewest.unwrap_or(all));
    let words = changes(draft, &made, rule);
    Ok((made, words))
}

/// Says how the level that was `made` differs from the `draft`.
fn changes(draft: &Draft, made: &Draft, rule: Option<&Rule>) -> String {
    let tally = |draft: &Draft| {
        let marks = rule.map_or(0, |rule| draft.level.variant.items_of(rule).len());
        let setup = draft.setup();
        [
            ("clue", setup.clues.len()),
            ("hole", setup.holes.len()),
            ("mark", marks),
            ("start", setup.start.iter().len()),
        ]
    };
    let more = tally(made).into_iter().zip(tally(draft)).filter(|(now, before)| now.1 > before.1);
    let added = more.map(|((noun, now), (_, before))| counted(now - before, noun)).join(" and ");
    let mut words =
        if added.is_empty() { "No mark was needed.".into() } else { format!("Added {added}.") };
    if let Some(target) = made.setup().target.filter(|&target| Some(target) != draft.setup().target)
    {
        words += &format!(" The level now has {target}.");
    }
    words
}

struct Maker<'a> {
    base: Draft,
    rule: Option<&'a Rule>,
    /// Everything that could be added. The rule's items come last, in the order that its value
    /// needs.
    additions: Vec<Addition>,
    tour: Tour,
    is_maze: bool,
    rulebook: &'a Rulebook,
}

impl<'a> Maker<'a> {
    fn new(
        draft: &Draft,
        rule: Option<&'a Rule>,
        path: &[Position],
        rulebook: &'a Rulebook,
        dice: &mut Dice,
    ) -> Result<Self, String> {
        let mut base = draft.clone();
        base.path.clear();
        let variant = draft.variant(rulebook);
        let size = variant.setup.size;
        let is_maze = variant.has_early_wins();
        // Fixes the start, except where clues or a rule that is a kind of puzzle will fix the ends.
        if is_maze || rule.is_some_and(|rule| !rule.is_puzzle()) {
            base.level.variant.setup.start.get_or_insert(path[0]);
        }
        let board = Graph::new(size, path.iter().copied().sorted().collect(), |_| Vec::new());
        let tour = board.tour(path.to_vec(), false);
        let mut items = rule.map(|rule| rule.items_along(&tour, dice)).unwrap_or_default();

        // Also offers clues in a tour, or holes in a maze, in case the brush's marks are not
        // enough.
        let off_path =
            size.positions().filter(|at| !path.contains(at) && !variant.setup.holes.contains(at));
        let mut additions = Vec::new();
        if !is_maze {
            off_path.for_each(|square| base.dig_hole(square));
            additions
                .extend(path.iter().zip(1..).map(|(&square, step)| Addition::Clue(square, step)));
        } else if rule.is_some_and(|rule| rule.shape().is_edge) {
            items = unused_leaps(&*variant.graph()?, path);
        } else {
            additions.extend(off_path.map(Addition::Hole));
        }
        additions.extend(items.into_iter().map(Addition::Mark));
        Ok(Self { base, rule, additions, tour, is_maze, rulebook })
    }

    fn with(&self, is_kept: &[bool]) -> Draft {
        let mut draft = self.base.clone();
        let variant = &mut draft.level.variant;
        if let Some(rule) = self.rule {
            let own = variant.items_of(rule);
            let mut items = own.clone();
            items.retain(|item| !self.additions.contains(&Addition::Mark(item.clone())));
            items.extend(self.additions.iter().zip(is_kept).filter_map(|(addition, &is_kept)| {
                match addition {
                    Addition::Mark(item) if is_kept || own.contains(item) => Some(item.clone()),
                    _ => None,
                }
            }));
            *variant = variant.with_items(rule, &items);
        }
        for (addition, _) in self.additions.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept) {
            match *addition {
                Addition::Clue(square, step) => {
                    _ = draft.level.variant.setup.clues.insert(square, step)
                }
                Addition::Hole(square) => draft.dig_hole(square),
                Addition::Mark(_) => {}
            }
        }
        draft
    }

    /// Fails, in the rules' words, unless the path wins. A maze with no target, or with a par that
    /// the path misses, gets the path's score as its par.
    fn check_path(&mut self) -> Result<(), String> {
        let marks =
            self.additions.iter().map(|added| matches!(added, Addition::Mark(_))).collect_vec();
        let mut variant = self.with(&marks).variant(self.rulebook);
        let old_par =
            variant.setup.target.take_if(|target| self.is_maze && matches!(target, Target::Par(_)));
        let mut app = variant.build()?;
        let mut board = Board::new(app.world_mut());
        let refusal = board.follow(&self.tour.positions().collect_vec()).err();
        let has_won = board.has_won();
        drop(board);
        if let Some(refusal) = refusal {
            let words = refusal.words(app.world());
            return Err(format!("the path breaks a rule: {}", words.trim_end_matches('.')));
        } else if !has_won {
            return Err("the path does not win".into());
        }
        let points = score_of_path(app.world_mut());
        if let Some(score) = app.world().get_resource::<Score>()
            && self.is_maze
            && variant.setup.target.is_none()
            && old_par.is_none_or(|par| score.cost(points) > score.cost(par.number()))
        {
            self.base.level.variant.setup.target = Some(Target::par(points));
        }
        Ok(())
    }

    fn is_unique(&self, is_kept: &[bool], monitor: &Monitor) -> bool {
        let solver = Solver::new().threads(1).monitored(monitor.limited_to(NODES));
        let Ok(mut tours) = solver.tours(&self.with(is_kept).variant(self.rulebook)) else {
            return false;
        };
        tours.next().is_some_and(|first| first.positions().eq(self.tour.positions()))
            && tours.next().is_none()
            && tours.is_complete()
    }
}

/// An item for each leap of `graph` that leaves a square of `path`, and that the path does not make.
fn unused_leaps(graph: &Graph, path: &[Position]) -> Vec<Item<Position>> {
    let sorted = |one: Position, other: Position| vec![one.min(other), one.max(other)];
    let made = path.iter().tuple_windows().map(|(&from, &to)| sorted(from, to)).collect_vec();
    let leaps = path.iter().filter_map(|&square| graph.vertex(square)).flat_map(|from| {
        graph.neighbours[from]
            .iter()
            .map(move |&to| sorted(graph.positions[from], graph.positions[to]))
    });
    leaps
        .filter(|leap| !made.contains(leap))
        .sorted()
        .dedup()
        .map(|leap| Item::new(leap, ""))
        .collect()
}
