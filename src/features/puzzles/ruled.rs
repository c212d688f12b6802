//! Makes a puzzle under rules: finds a tour that obeys them, lets those that can place themselves
//! cover it with items, and then takes clues away, and after them items, for as long as the level's
//! deductions still solve it.

use super::{
    Difficulty, PuzzleError, PuzzleSpec, making::NODE_BUDGET, ruled_tour::RuledTour, taste::varied,
};
use crate::{
    engines::{Control, Dice, Monitor, Tour, circuit::Circuit, deduction::Technique, search},
    game::{ChangingBoard, Size},
    notation::Setup,
    rules::{
        BoardDemands, BoardGraph, LineGame, Rule, ScoreByLength, Variant, has_early_wins,
        has_own_verdict, has_vetoes_or_goals,
    },
    solver::{Answer, Solver, compile_problem},
};
use bevy_ecs::world::World;

/// After this many tours, the best puzzle so far is accepted. If there is none, up to `TOURS` are
/// tried.
const TOURS_FOR_A_GOOD_ONE: usize = 8;
const TOURS: usize = 60;
/// The nodes that all the searches for tours may take, which a rule's systems can make slow. Work
/// is counted and not timed, so that the seed alone decides the puzzle.
const MOST_NODES: u64 = 1_000_000;

pub(super) fn make(
    spec: PuzzleSpec,
    rules: &[Rule],
    monitor: Monitor,
) -> Result<Variant, PuzzleError> {
    if spec.size.longest_side() > Size::LONGEST_PUZZLE_SIDE {
        return Err(PuzzleError::TooBig(spec.size));
    }
    let bare = Variant::new(Setup { piece: spec.piece, ..Setup::new(spec.size) });
    let whole = rules.iter().cloned().fold(bare, Variant::with_rule);
    let fixed = whole.before_placing();
    let is_line = fixed.build()?.world().contains_resource::<LineGame>();

    let searching = Control::new(monitor.limited_to(MOST_NODES), None);
    let control = Control::new(monitor, None);
    let mut dice = Dice::on_stream(spec.seed, spec.level as u64);
    let mut best = None;
    let mut has_other_level = false;
    for attempt in 0..TOURS {
        if searching.check().is_err() || (best.is_some() && attempt >= TOURS_FOR_A_GOOD_ONE) {
            break;
        }
        let draft = match random_tour(&fixed, &mut dice, &searching) {
            Ok(tour) => Some(RuledTour::new(&whole, &tour, &mut dice, &control)?),
            // A rule that has yet to place itself may bring the leaps that a tour needs.
            Err(PuzzleError::NoTour(_)) if could_add_leaps(&whole, &fixed, &mut dice) => None,
            Err(error) if attempt == 0 => return Err(error),
            Err(_) => break,
        };
        // A rule's items may break the tour. Then it is placed as for a game, and another tour is
        // found.
        let mut draft = match draft.filter(RuledTour::is_obeyed) {
            Some(draft) => draft,
            None => {
                let placed = Solver::scatter_rules(&whole, dice.word())?;
                let Ok(tour) = random_tour(&placed, &mut dice, &searching) else { continue };
                RuledTour::new(&placed, &tour, &mut dice, &control)?
            }
        };
        let Some(needed) = thin(&mut draft, spec, is_line, &mut dice) else { continue };
        if Difficulty::of(needed) != spec.level {
            has_other_level = true;
            continue;
        }
        let shortfall = draft.shortfall();
        let puzzle = without_given_ends(draft.puzzle());
        if best.as_ref().is_none_or(|&(least, _)| shortfall < least)
            && each_rule_matters(&puzzle, &whole, draft.tour(), &control)
        {
            best = Some((shortfall, puzzle));
            if shortfall == 0 {
                break;
            }
        }
    }
    let cause = "none turned up in which the rules decide the solution; try another size or piece";
    match best {
        Some((_, puzzle)) => puzzle.check_rules(&control).map(|()| puzzle).map_err(Into::into),
        None if has_other_level => Err(PuzzleError::NotFound(spec.size, spec.level)),
        None => Err(PuzzleError::NoneUnderRules(cause.into())),
    }
}

/// The puzzle without the start and the end, if its rules fix those anyway.
fn without_given_ends(puzzle: Variant) -> Variant {
    let mut bare = puzzle.clone();
    bare.setup.start = None;
    bare.setup.end = None;
    if bare.is_like(&puzzle) { bare } else { puzzle }
}

/// Whether placing the unplaced rules of `whole` adds a leap to the board of `fixed`, or changes
/// its squares.
fn could_add_leaps(whole: &Variant, fixed: &Variant, dice: &mut Dice) -> bool {
    let placed = Solver::scatter_rules(whole, dice.word()).and_then(|placed| placed.graph());
    let (Ok(placed), Ok(bare)) = (placed, fixed.graph()) else { return false };
    let is_new = |from: usize| placed.neighbours[from].iter().any(|&to| !bare.adjacent(from, to));
    placed.positions != bare.positions || (0..bare.len()).any(is_new)
}

/// Fails if the world's rules leave no puzzle to make, whatever the board.
pub(crate) fn is_about_tours(world: &World) -> Result<(), PuzzleError> {
    let cause = if world.contains_resource::<ChangingBoard>() {
        format!(
            "the rule {} changes the board during a game",
            world.resource::<Variant>().foreign_rules()
        )
    } else if has_early_wins(world) || world.contains_resource::<ScoreByLength>() {
        "their goal is not a full tour".into()
    } else if has_own_verdict(world) {
        let rules = world.resource::<Variant>().foreign_rules();
        format!("the rule {rules} gives a verdict of its own")
    } else {
        return Ok(());
    };
    Err(PuzzleError::NoneUnderRules(cause))
}

fn random_tour(variant: &Variant, dice: &mut Dice, control: &Control) -> Result<Tour, PuzzleError> {
    let none = |cause: &str| Err(PuzzleError::NoneUnderRules(cause.into()));
    let app = variant.build()?;
    is_about_tours(app.world())?;
    // Tries the plain search first, because its work is measured in nodes and its tours vary more
    // than the solver's, which hug the edges.
    if let Ok(problem) = compile_problem(app.world())
        && !problem.has_rules
        && problem.symmetry.is_none()
        && search::can_hold(&problem)
        && let Ok(Some(tour)) =
            search::find(&Circuit::of(&problem), dice.word(), NODE_BUDGET, &control.apart())
    {
        let is_free =
            !problem.has_data() && problem.closure.is_none() && problem.pins().next().is_none();
        let tour = if is_free { varied(&problem.graph, tour, dice) } else { tour };
        return Ok(problem.graph.tour_of(&tour));
    }
    let solver = Solver::new().threads(1).seed(dice.word()).monitored(control.monitor.clone());
    match solver.tour(variant)? {
        Answer::Found(tour) => Ok(tour),
        Answer::Impossible(reason) => Err(PuzzleError::NoTour(reason)),
        Answer::GaveUp => none("no tour that they decide was found"),
    }
}

/// Takes spare clues and items out of `draft`, and gives the hardest technique that it then needs.
fn thin(
    draft: &mut RuledTour,
    spec: PuzzleSpec,
    is_line: bool,
    dice: &mut Dice,
) -> Option<Technique> {
    let hardest = match spec.level {
        Difficulty::Easy => Technique::LastFew,
        Difficulty::Medium => Technique::NoFit,
        Difficulty::Hard => Technique::Trial,
    };

    // Limits the gap between clues, so that a person has numbers to count from.
    let gap = match spec.level {
        _ if is_line => usize::MAX,
        Difficulty::Easy => 12,
        _ => 16,
    };
    draft.open_a_forbidden_way(hardest, dice);
    // A line puzzle is better with no numbers, so it does not keep the images of its end clues.
    draft.thin_clues(hardest, gap, !is_line, dice)?;
    if is_line {
        draft.give_ends_without_numbers();
    }
    draft.thin_items(hardest, dice)?;
    // Limits the marks, because a fuller board is hard to read. A line's walls take no room.
    if !is_line {
        draft.trade_items_for_clues(spec.size.area() / 3, hardest, dice)?;
    }
    if spec.level == Difficulty::Hard {
        while draft.thin_clues(Technique::Trial, usize::MAX, !is_line, dice)? {}
        draft.thin_items(Technique::Trial, dice)?;
    }
    draft.needed(Technique::Trial)
}

/// Whether, without any one rule, `solution` is no longer the only one. A rule that was `asked` for
/// as it is, and forbids nothing, is excused.
fn each_rule_matters(
    puzzle: &Variant,
    asked: &Variant,
    solution: &Tour,
    control: &Control,
) -> bool {
    puzzle.rules.iter().zip(&asked.rules).all(|(rule, asked)| {
        if rule.is_puzzle() {
            return true;
        }
        let solver = Solver::new().threads(1).monitored(control.monitor.limited_to(MOST_NODES));
        let Ok(tours) = solver.tours(&puzzle.without(rule)) else { return true };
        let tours: Vec<Tour> = tours.take(2).collect();
        !matches!(&tours[..], [only] if only.positions().eq(solution.positions()))
            || (!asked.places_itself() && forbids_nothing(&puzzle.setup, rule.clone()))
    })
}

fn forbids_nothing(setup: &Setup, rule: Rule) -> bool {
    let bare = Variant::new(Setup { piece: setup.piece, ..Setup::new(setup.size) });
    let (Ok(graph), Ok(app)) = (bare.graph(), bare.with_rule(rule).build()) else { return false };
    let ruled = &app.world().resource::<BoardGraph>().0;
    let keeps_leaps =
        |from: usize| graph.neighbours[from].iter().all(|&to| ruled.leaps_to(from, to));
    !has_vetoes_or_goals(app.world())
        && !app.world().resource::<BoardDemands>().0.has_locks()
        && ruled.len() == graph.len()
        && (0..graph.len()).all(keeps_leaps)
}
