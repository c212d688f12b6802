//! Finds, lists and counts tours: the solver's systems and the linked walk, and the choice of an
//! engine.

mod agreement;
mod analyst;
mod best;

mod count;
mod deducing;
mod longest;
mod narrow;
mod problem;
mod settings;
mod systems;
mod target;
mod tours;
mod walk;

use bevy_app::App;

use crate::{
    engines::{Control, Dice, Halt, Monitor, Sinks, Tour},
    game::{SetupError, Size},
    rules::{Score, Variant, has_own_verdict, has_vetoes_or_goals},
};
pub(crate) use agreement::{GameAndSolver, blame, first_disagreement};
pub(crate) use analyst::{Analyst, Diagnosis, Known, Winnability, missed_goal};
pub use best::Best;
pub(crate) use best::find_best;
pub use count::Count;
pub(crate) use deducing::with_sheet;
pub use longest::Longest;
use longest::find_longest;
pub(crate) use problem::compile_problem;
use problem::{has_data, problem_of};
pub use settings::{Method, Solver};
pub use systems::{Answer, solve};
pub(crate) use systems::{Listed, NoTour, find_tour};
pub use tours::Tours;
pub(crate) use walk::{WalkEvent, tour_on};

// The clock starts before the world is built, which takes a while on a large board.
impl Solver {
    /// One tour, or the reason why there is none.
    pub fn tour(&self, variant: &Variant) -> Result<Answer, SetupError> {
        Ok(Answer::of(self.tour_or_reason(variant)?, variant.setup.size))
    }

    pub(crate) fn tour_or_reason(
        &self,
        variant: &Variant,
    ) -> Result<Result<Tour, NoTour>, SetupError> {
        let (setup, control) = (&variant.setup, self.control());
        if self.method == Method::Auto
            && setup.size.longest_side() > Size::LONGEST_LINKED_SIDE
            && variant.is_plain()
            && setup.start.and(setup.end).is_none()
        {
            setup.check_bounds()?;
            return Ok(systems::construct_tour(setup, self, &control));
        }
        let mut app = self.app_for(variant, &control)?;
        let found = find_tour(app.world_mut(), self, control);
        variant.check_for_failure()?;
        // A rule's own verdict is no obstacle if it lets this win stand.
        if let Ok(tour) = &found
            && self.is_blind_to_verdict(&app)
            && !variant.outcome_in_play(&Vec::from_iter(tour.positions()))?.is_win()
        {
            return Err(unseen_verdict(variant));
        }
        Ok(found)
    }

    /// Every tour, each once. A tour is a numbering, so its reverse and its mirror images are other
    /// tours; but if tours must be closed, and no clue, veto or goal tells a loop's numberings
    /// apart, each loop comes once. Where a rule gives wins before the board is full, those are the
    /// tours.
    pub fn tours(&self, variant: &Variant) -> Result<Tours, SetupError> {
        drop(self.app_for_listing(variant, &self.control())?);
        Ok(Tours::start(self, variant))
    }

    /// How many tours [`tours`](Self::tours) would give, or `None` if that is past the limits of
    /// time and memory.
    pub fn count(&self, variant: &Variant) -> Result<Option<Count>, SetupError> {
        Ok(self.count_or_halt(variant)?.tours.ok())
    }

    pub(crate) fn count_or_halt(&self, variant: &Variant) -> Result<count::Counted, SetupError> {
        let control = self.control();
        let mut app = self.app_for_listing(variant, &control)?;
        let counted = count::count_tours(app.world_mut(), self, &control);
        variant.check_for_failure().map(|()| counted)
    }

    pub(crate) fn count_per_square(
        &self,
        variant: &Variant,
    ) -> Result<Result<Option<Vec<Count>>, Halt>, SetupError> {
        let control = self.control();
        Ok(count::count_per_square(
            self.app_for_listing(variant, &control)?.world(),
            self,
            &control,
        ))
    }

    /// The longest legal path, whatever the goals. With no time limit it looks for a minute.
    pub fn longest(&self, variant: &Variant) -> Result<Longest, SetupError> {
        let solver = self.clone().time_limit(self.time_limit.unwrap_or(longest::USUAL_TIME));
        let control = solver.control();
        let longest = find_longest(self.app_for(variant, &control)?.world_mut(), &solver, control);
        variant.check_for_failure().map(|()| longest)
    }

    /// The win with the best [`Score`](crate::Score). With no time limit it looks for a minute. It
    /// fails if the variant has no score.
    pub fn best(&self, variant: &Variant) -> Result<Answer<Best>, SetupError> {
        let best = match self.best_or_reason(variant)? {
            Ok(best) if variant.setup.target.is_some() => match variant.outcome_of(&best.path)? {
                Some(outcome) if outcome.is_win() => Ok(best),
                _ => Err(target::out_of_reach(&best, variant.score()?, variant.setup.target)),
            },
            other => other,
        };
        Ok(Answer::of(best, variant.setup.size))
    }

    /// The best path, whether or not it makes the variant's target.
    pub(crate) fn best_or_reason(
        &self,
        variant: &Variant,
    ) -> Result<Result<Best, NoTour>, SetupError> {
        let solver = self.clone().time_limit(self.time_limit.unwrap_or(longest::USUAL_TIME));
        let control = solver.control();
        let mut app = self.app_for(variant, &control)?;
        if self.is_blind_to_verdict(&app) {
            return Err(unseen_verdict(variant));
        } else if !app.world().contains_resource::<Score>() {
            return Err(SetupError::new("no rule gives this game a score"));
        }
        let best = find_best(app.world_mut(), &solver, control);
        variant.check_for_failure().map(|()| best)
    }

    pub(crate) fn list(&self, variant: &Variant, sinks: &dyn Sinks) -> Result<Listed, SetupError> {
        let control = self.control();
        let mut app = self.app_for_listing(variant, &control)?;
        let listed = systems::list_tours(app.world_mut(), self, sinks, &control);
        variant.check_for_failure().map(|()| listed)
    }

    /// A world to search, once the rules have passed their check.
    fn app_for(&self, variant: &Variant, control: &Control) -> Result<App, SetupError> {
        if !self.is_unchecked {
            variant.check_rules(control)?;
        }
        variant.build()
    }

    fn is_blind_to_verdict(&self, app: &App) -> bool {
        !self.is_unchecked && has_own_verdict(app.world())
    }

    fn app_for_listing(&self, variant: &Variant, control: &Control) -> Result<App, SetupError> {
        let app = self.app_for(variant, control)?;
        if self.is_blind_to_verdict(&app) {
            return Err(unseen_verdict(variant));
        }
        if self.is_distinct && (has_vetoes_or_goals(app.world()) || has_data(app.world())) {
            let cause = "--distinct does not go with a rule that forbids moves or judges tours";
            return Err(SetupError::new(format!(
                "{cause}: a tour that is turned or reversed may break it"
            )));
        }
        Ok(app)
    }

    /// Runs the linked walk, and shows `watcher` each change.
    pub(crate) fn watch(
        &self,
        variant: &Variant,
        watcher: walk::Watcher,
    ) -> Result<Listed, SetupError> {
        let mut app = self.clone().unchecked().app_for_listing(variant, &self.control())?;
        let problem = problem_of(app.world(), self).map_err(NoTour::Impossible);
        Ok(problem.and_then(|problem| {
            walk::watch(app.world_mut(), &problem, self, watcher).map_err(NoTour::Halted)
        }))
    }

    /// Gives a value to each rule that has none and can choose its own, all along one tour.
    pub(crate) fn scatter_rules(variant: &Variant, seed: u64) -> Result<Variant, SetupError> {
        let unplaced = Vec::from_iter(variant.rules.iter().filter(|rule| rule.places_itself()));
        let Some(first) = unplaced.first() else { return Ok(variant.clone()) };
        let mut placed = variant.before_placing();
        let bare = placed.without_target();
        // Work is counted, not timed, so that the seed alone decides.
        let limited = || Monitor::default().limited_to(200_000);
        let solver = || Self::new().unchecked().seed(seed).threads(1).monitored(limited());
        let path = match solver().tour(&bare)? {
            Answer::Found(tour) => tour,
            _ => solver().longest(&bare)?.path,
        };
        if path.steps() < 4 {
            return Err(SetupError::new(format!(
                "the rule {} finds no room on this board",
                first.name()
            )));
        }
        let mut dice = Dice::new(seed);
        let count = (path.steps().isqrt() * 2 / 3).max(2);
        for rule in unplaced {
            let items = rule.items_along(&path, &mut dice);
            let mut chosen =
                dice.pick(if rule.is_puzzle() { items.len() } else { count }, items.len());
            chosen.sort_unstable();
            let chosen = chosen.into_iter().map(|index| &items[index]);
            placed = placed.with_rule(rule.with_items(chosen, path.size()));
        }
        Ok(placed)
    }

    /// The board before any tour: all zeros.
    pub(crate) fn untoured(variant: &Variant) -> Result<Tour, SetupError> {
        Ok(variant.graph()?.tour(Vec::new(), false))
    }
}

fn unseen_verdict(variant: &Variant) -> SetupError {
    SetupError::new(format!(
        "the rule {} gives a verdict of its own in Update, which no search can see; a system in \
         Goal or EarlyWin would be seen",
        variant.foreign_rules()
    ))
}
