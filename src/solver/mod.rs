//! Finds, lists and counts tours: the solver's systems, the linked walk, and the compiled engines.

mod audience;
mod circuit;
mod clued;
mod construct;
mod control;
mod count;
mod list;
mod longest;
mod obstruction;
mod problem;
mod rectangle;
mod search;
mod systems;
mod tours;
mod walk;

use std::{num::NonZeroUsize, sync::Arc, time::Duration};

use bevy_ecs::{prelude::*, system::RunSystemOnce};

use crate::{
    board::{SetupError, Size, Tour},
    rules::{Compiled, Variant},
};
pub(crate) use audience::{Audience, Shard, Sink};
pub(crate) use clued::Clued;
pub(crate) use control::{Control, Halt, Monitor, seeded};
pub use count::Count;
pub use longest::Longest;
pub(crate) use problem::tour_of;
pub use systems::solve;
pub(crate) use systems::{EXHAUSTED, Listed, Sight};
pub use tours::Tours;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever is fastest and still honours the rules.
    #[default]
    Auto,
    /// The linked walk, trying the square with the fewest exits first and cutting off dead branches.
    Linked,
    /// The linked walk on one thread, in reading order, with no pruning.
    Brute,
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Here is a tour.
    Found(Tour),
    /// It is proved that there is none, for this reason.
    Impossible(String),
    /// The time ran out, and there may or may not be one.
    GaveUp,
}

/// The solver's settings. Each question builds a world of the variant and runs a solver system on it.
///
/// ```
/// use knights_tour::{Answer, Setup, Size, Solver, Variant};
///
/// let board = Variant::new(Setup::new(Size::new(5, 5)?));
/// assert!(matches!(Solver::new().seed(7).tour(&board)?, Answer::Found(_)));
/// assert_eq!(Solver::new().tours(&board)?.count(), 1728);
/// # Ok::<(), knights_tour::SetupError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    method: Method,
    seed: Option<u64>,
    threads: Option<NonZeroUsize>,
    time_limit: Option<Duration>,
    memory: Option<u64>,
    /// Whether the memory was asked for, in which case even a count that looks hopeless is tried.
    is_memory_chosen: bool,
    shard: Option<Shard>,
    monitor: Arc<Monitor>,
}

impl Solver {
    /// [`Method::Auto`] on every core, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches by this method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Varies the order of the search. The same seed gives the same tour.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Uses at most this many threads; 0 means every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Gives up on a question after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Lets a count's tables take this many bytes. The default is 2 GiB.
    pub fn memory(self, bytes: u64) -> Self {
        self.memory_within(bytes, true)
    }

    pub(crate) fn memory_within(self, bytes: u64, is_memory_chosen: bool) -> Self {
        Self { memory: Some(bytes), is_memory_chosen, ..self }
    }

    pub(crate) fn shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    pub(crate) fn monitored(self, monitor: Arc<Monitor>) -> Self {
        Self { monitor, ..self }
    }

    /// One tour, or the reason why there is none.
    pub fn tour(&self, variant: &Variant) -> Result<Answer, SetupError> {
        let setup = &variant.setup;
        if self.method == Method::Auto
            && setup.size.longest_side() > Size::LONGEST_LINKED_SIDE
            && variant.is_plain()
            && setup.start.and(setup.end).is_none()
        {
            setup.check_bounds()?;
            return Ok(systems::construct_tour(setup, self));
        }
        run(variant, solve, self.clone())
    }

    /// Every tour, each once. A tour is a numbering, so its reverse and its mirror images are other
    /// tours; but if tours must be closed, and no clue, veto or goal tells a loop's numberings
    /// apart, each loop comes once.
    pub fn tours(&self, variant: &Variant) -> Result<Tours, SetupError> {
        Tours::start(self, variant)
    }

    /// How many tours [`tours`](Self::tours) would give, or `None` if that is past the limits of
    /// time and memory.
    pub fn count(&self, variant: &Variant) -> Result<Option<Count>, SetupError> {
        Ok(self.count_or_halt(variant)?.tours.ok())
    }

    pub(crate) fn count_or_halt(&self, variant: &Variant) -> Result<count::Counted, SetupError> {
        run(variant, count::count_tours, self.clone())
    }

    /// The longest legal path, whatever the goals. With no time limit it looks for a minute.
    pub fn longest(&self, variant: &Variant) -> Result<Longest, SetupError> {
        run(variant, longest::find_longest, self.clone())
    }

    pub(crate) fn list(&self, variant: &Variant, audience: Arc<dyn Audience>) -> Result<Listed, SetupError> {
        run(variant, systems::list_tours, (self.clone(), audience))
    }

    pub(crate) fn watch(&self, variant: &Variant, watcher: systems::Watcher) -> Result<Listed, SetupError> {
        run(variant, systems::show_walk, (self.clone(), watcher))
    }

    /// The board before any tour: all zeros.
    pub(crate) fn untoured(variant: &Variant) -> Result<Tour, SetupError> {
        Ok(tour_of(&variant.build(|_| {})?.world().resource::<Compiled>().0, Vec::new(), false))
    }

    fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(1024)
    }

    fn part(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn control(&self) -> Control {
        Control::new(self.monitor.clone(), self.time_limit)
    }
}

fn run<I: 'static, O: 'static, M>(
    variant: &Variant,
    system: impl IntoSystem<In<I>, O, M>,
    input: I,
) -> Result<O, SetupError> {
    let mut app = variant.build(|_| {})?;
    Ok(app.world_mut().run_system_once_with(system, input).expect("the solver's systems need only the world"))
}
