//! Finds what Bevy would drop without a word: a command that fails, or an answer that is given in a
//! schedule where nobody reads it. Either would make the solver answer for other rules than those
//! that the author wrote.

use std::{cell::Cell, mem, panic::resume_unwind};

use bevy_app::{App, Last, Update};
use bevy_ecs::{
    component::ComponentId,
    error::{ErrorContext, FallbackErrorHandler},
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel, SystemWithAccess},
    system::{Adapt, AdapterSystem, RunSystemError, SystemAccess},
};
use disqualified::ShortName;

use super::{Points, Prune, Say, Scoring, Variant, rule_schedules};
use crate::game::{
    Candidates, ClosingVeto, EarlyWin, GameSystems, Goal, Objections, Outcome, SetupError, Veto,
    WinClaims,
};

thread_local! {
    /// The first failure that has not been reported yet. Bevy gives its error handlers no world,
    /// but each of our worlds stays on one thread.
    static FAILURE: Cell<Option<String>> = const { Cell::new(None) };
}

pub(crate) fn note_failure(words: String) {
    FAILURE.set(FAILURE.take().or(Some(words)));
}

pub(crate) fn take_failure() -> Option<String> {
    FAILURE.take()
}

/// Has an app note its failed commands and systems, and tell a player of them.
pub(super) fn plugin(app: &mut App) {
    // Some commands only log their failure. A program with a logger of its own sees those there.
    if log::set_logger(&FailureLog).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    app.insert_resource(FallbackErrorHandler(handle_error)).add_systems(Last, say_failure);
}

fn handle_error(mut error: BevyError, context: ErrorContext) {
    if let Some(panic) = error.take_payload() {
        resume_unwind(panic);
    }
    note_failure(format!("{} `{}` failed: {error}", context.kind(), context.name()));
}

struct FailureLog;

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("bevy_ecs::error")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            note_failure(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

fn say_failure(variant: Res<Variant>, mut say: MessageWriter<Say>) {
    if let Err(error) = variant.check_for_failure() {
        say.write(Say::new(format!("Something went wrong: {error}.")));
    }
}

impl Variant {
    /// Fails if a command or a system has failed on this thread since the last call.
    pub(crate) fn check_for_failure(&self) -> Result<(), SetupError> {
        let Some(words) = take_failure() else { return Ok(()) };
        // A backtrace may follow the first line.
        Err(self.fault(words.lines().next().unwrap_or_default().trim_end_matches('.')))
    }
}

/// Fails if a rule's system answers a question in a schedule that does not ask it.
pub(super) fn check_schedules(world: &mut World) -> Result<(), SetupError> {
    // What a system may write is known once it is initialised.
    world.resource_scope(|world, mut schedules: Mut<Schedules>| {
        for (_, schedule) in schedules.iter_mut() {
            if rule_schedules().contains(&schedule.label()) {
                report_skips(schedule);
            }
            schedule.graph_mut().systems.initialize(world);
        }
    });
    let strikes = [Veto.intern(), ClosingVeto.intern(), Prune.intern()];
    check_writers::<Candidates>(world, &strikes)?;
    check_writers::<Objections>(world, &[Goal.intern(), EarlyWin.intern()])?;
    check_writers::<WinClaims>(world, &[EarlyWin.intern()])?;
    check_writers::<Points>(world, &[Scoring.intern()])
}

/// Has each system of `schedule` fail where Bevy would skip it because of a `Single`. A veto that
/// is skipped forbids nothing.
fn report_skips(schedule: &mut Schedule) {
    struct FailOnSkip;
    impl Adapt<SystemWithAccess> for FailOnSkip {
        type In = ();
        type Out = ();

        fn adapt(
            &mut self,
            (): (),
            run: impl FnOnce(()) -> Result<(), RunSystemError>,
        ) -> Result<(), RunSystemError> {
            match run(()) {
                Err(RunSystemError::Skipped(skip))
                    if skip.param.shortname().to_string().starts_with("Single") =>
                {
                    let cause = format!(
                        "its {} does not match just one entity; if that is as meant, ask for an Option of it",
                        skip.param.shortname()
                    );
                    Err(RunSystemError::Failed(cause.into()))
                }
                other => other,
            }
        }
    }

    let systems = &mut schedule.graph_mut().systems;
    for key in Vec::from_iter(systems.iter().map(|(key, ..)| key)) {
        let Some(slot) = systems.get_mut(key) else { continue };
        let system = mem::replace(slot, SystemWithAccess::new(Box::new(ApplyDeferred)));
        let name = system.name();
        *slot = SystemWithAccess::new(Box::new(AdapterSystem::new(FailOnSkip, system, name)));
    }
}

/// Fails if a system writes an `R` anywhere but in its `homes`.
fn check_writers<R: Resource>(
    world: &World,
    homes: &[InternedScheduleLabel],
) -> Result<(), SetupError> {
    let misplaced = |place: String| {
        let answer = ShortName::of::<R>();
        let words = format!("{place} writes {answer}, which counts only in {:?}", homes[0]);
        Err(world.resource::<Variant>().fault(&words))
    };
    // The startup schedules have run already, and only objections count there.
    let answer = world.resource_ref::<R>();
    if answer.last_changed() != answer.added() && homes[0] != Goal.intern() {
        return misplaced("a system that builds the board".into());
    }
    for (_, schedule) in world.resource::<Schedules>().iter() {
        if !homes.contains(&schedule.label())
            && let Some(system) = writer_of(world.component_id::<R>(), schedule)
        {
            return misplaced(format!("its system {system} in {:?}", schedule.label()));
        }
    }
    Ok(())
}

/// The name of a system that asks to write this resource, in a schedule that has not yet run.
fn writer_of(resource: Option<ComponentId>, schedule: &Schedule) -> Option<String> {
    let resource = resource?;
    let systems = &schedule.graph().systems;
    systems.iter().find_map(|(key, system, _)| {
        let SystemAccess::Shared(access) = systems.get(key)?.access() else { return None };
        let access = access.combined_access();
        let is_writer = access.has_write(resource) && !access.has_write_all();
        is_writer.then(|| system.name().shortname().to_string())
    })
}

/// Whether a rule decides the [`Outcome`] in a game's frames, where no search can see it. The world
/// must be one with no game.
pub(crate) fn has_own_verdict(world: &World) -> bool {
    world.resource::<Schedules>().get(Update).is_some_and(|update| {
        update.graph().system_sets.contains(GameSystems::Verdict)
            || writer_of(world.component_id::<Outcome>(), update).is_some()
    })
}
