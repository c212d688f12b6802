//! The drills. A run is a series of games, one for each leg, and the [`Drill`] is handed on from one
//! to the next.

mod legs;

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use itertools::Itertools;

use crate::{
    engines::Dice,
    features::{
        coach::ShownLeaps,
        record::{DRILL_VERSION, Earned, Entry, Record, clock_time},
        saves::{Effort, StoringSystems},
        status::{DrillKind, NextGame, Status},
        storage::Home,
    },
    game::{Outcome, Path, Position, Refusal, Refused, SetupError},
    notation::{capitalised, counted},
    rules::{Say, Sight, Variant, Vocabulary},
};
use legs::Leg;

const SPRINT_SECONDS: u64 = 60;
/// What a refused move adds to the clock.
const PENALTY: Duration = Duration::from_secs(2);

/// A run of a drill, as it stood when the current leg began.
#[derive(Resource, Clone)]
pub(crate) struct Drill {
    kind: DrillKind,
    seed: u64,
    /// The finished legs, the current one, and any that are known to follow.
    legs: Vec<Leg>,
    results: Vec<LegResult>,
    pub effort: Effort,
}

#[derive(Clone)]
struct LegResult {
    time: Duration,
    moves: usize,
    is_won: bool,
}

/// The leg has ended, and the front end is to go on with this run.
#[derive(Resource)]
pub(crate) struct NextLeg {
    pub drill: Drill,
    /// Whether the shortest route is being shown, which needs a moment to be seen.
    pub shows_route: bool,
}

/// The run has ended, with these words.
#[derive(Resource)]
struct RunOver {
    words: String,
    is_best: bool,
}

impl Drill {
    pub fn new(kind: DrillKind, seed: u64) -> Result<Self, SetupError> {
        let legs = match kind {
            DrillKind::Gauntlet => Leg::of_gauntlet()?,
            DrillKind::Sprint => {
                vec![Leg::of_sprint(Position::new(7, 6), 0, &mut Dice::new(seed))?]
            }
        };
        Ok(Self { kind, seed, legs, results: Vec::new(), effort: Effort::default() })
    }

    pub fn variant(&self) -> Result<Variant, SetupError> {
        self.leg().variant()
    }

    pub fn is_on_first_leg(&self) -> bool {
        self.results.is_empty()
    }

    fn leg(&self) -> &Leg {
        &self.legs[self.results.len().min(self.legs.len() - 1)]
    }

    fn wins(&self) -> usize {
        self.results.iter().filter(|result| result.is_won).count()
    }

    fn moves(&self) -> usize {
        self.results.iter().map(|result| result.moves).sum()
    }

    /// The kind of leg that took longest on average, and that time.
    fn dearest_kind(&self) -> Option<(&str, Duration)> {
        let times =
            self.legs.iter().zip(&self.results).map(|(leg, result)| (&*leg.kind, result.time));
        let average = |(kind, times): (_, Vec<Duration>)| {
            (kind, times.iter().sum::<Duration>() / times.len() as u32)
        };
        times.into_group_map().into_iter().map(average).max_by_key(|&(kind, time)| (time, kind))
    }
}

/// Runs one leg of a drill. The world must have the [`Drill`].
pub(crate) fn plugin(app: &mut App) {
    let is_running = not(resource_exists::<NextLeg>).and_then(not(resource_exists::<RunOver>));
    let systems = ((keep_time, end_leg).chain().run_if(is_running), describe);
    app.add_systems(Update, systems.chain().in_set(StoringSystems::Record));
}

/// Holds the clock at zero until the player tries a move, and adds the penalty for a wrong move.
/// Choosing a visited square, as a double click does, costs nothing.
fn keep_time(
    drill: Res<Drill>,
    path: Res<Path>,
    mut refused: MessageReader<Refused>,
    mut has_begun: Local<bool>,
    mut effort: ResMut<Effort>,
    mut say: MessageWriter<Say>,
) {
    if drill.is_on_first_leg() && !*has_begun {
        effort.time = Duration::ZERO;
    }
    let is_wrong = |Refused(refusal): &&Refused| {
        matches!(refusal, Refusal::NotALeap(_) | Refusal::Vetoed { .. })
    };
    let has_slipped = refused.read().filter(is_wrong).count() > 0;
    *has_begun |= has_slipped || path.len() > 1;
    if has_slipped {
        effort.time += PENALTY;
        say.write(Say::new(format!("That costs {} seconds.", PENALTY.as_secs())));
    }
}

fn end_leg(
    drill: Res<Drill>,
    outcome: Res<Outcome>,
    path: Res<Path>,
    vocabulary: Res<Vocabulary>,
    mut effort: ResMut<Effort>,
    mut commands: Commands,
) -> Result {
    let limit = Duration::from_secs(SPRINT_SECONDS);
    if drill.kind == DrillKind::Sprint && effort.time >= limit {
        effort.time = limit;
        commands.run_system_cached(end_run);
        return Ok(());
    } else if !outcome.is_over() {
        return Ok(());
    }

    let leg = drill.leg();
    // A stuck piece goes on from the flag, and the leg's par is added to its moves.
    let carried = if *outcome == Outcome::Stuck { leg.par() } else { 0 };
    let moves = path.len() - 1 + carried;
    effort.time += PENALTY * carried as u32;
    let mut next = Drill { effort: *effort, ..drill.clone() };
    next.results.push(LegResult {
        time: effort.time.saturating_sub(drill.effort.time),
        moves,
        is_won: outcome.is_win(),
    });
    if drill.kind == DrillKind::Sprint {
        let mut dice = Dice::on_stream(drill.seed, next.results.len() as u64);
        next.legs.push(Leg::of_sprint(leg.flag(), next.wins(), &mut dice)?);
    }
    if !outcome.is_win() {
        let route = leg.route.iter().map(|&square| vocabulary.square(square)).join(", ");
        commands.write_message(Say::new(format!(
            "The shortest route has {}: {route}.",
            counted(leg.par(), "move")
        )));
        commands.insert_resource(ShownLeaps(leg.route.array_windows().copied().collect()));
    }
    if next.results.len() == next.legs.len() {
        commands.insert_resource(next);
        commands.run_system_cached(end_run);
    } else {
        commands.insert_resource(NextLeg { drill: next, shows_route: !outcome.is_win() });
    }
    Ok(())
}

fn end_run(
    drill: Res<Drill>,
    effort: Res<Effort>,
    sight: Res<Sight>,
    home: Res<Home>,
    mut commands: Commands,
) {
    let mut kind = drill.kind.word().to_owned();
    kind.extend((*sight != Sight::Unlit).then(|| format!(", {}", sight.word())));
    let (words, score) = match drill.kind {
        DrillKind::Sprint => {
            let legs = counted(drill.results.len(), "leg");
            (
                format!("You scored {}, by making par in that many of your {legs}.", drill.wins()),
                Some(drill.wins() as i64),
            )
        }
        DrillKind::Gauntlet => {
            let par: usize = drill.legs.iter().map(Leg::par).sum();
            (
                format!(
                    "You ran the gauntlet in {}, with {} moves. Par is {par}.",
                    clock_time(effort.time.as_secs()),
                    drill.moves()
                ),
                None,
            )
        }
    };
    let earlier = Record::read(&home).drills().into_iter().find(|standing| standing.kind == kind);
    let is_best = effort.hints == 0
        && earlier.as_ref().is_some_and(|earlier| {
            score
                .map_or((effort.time.as_secs() as i64) < earlier.best, |score| score > earlier.best)
        });
    let mut lines = Vec::from_iter(
        earlier.map(|earlier| format!("Your best before this: {}.", earlier.words(earlier.best))),
    );
    lines.extend(drill.dearest_kind().map(|(kind, time)| {
        format!("{} cost the most: {:.1} seconds each.", capitalised(kind), time.as_secs_f32())
    }));
    lines.extend(
        (drill.kind == DrillKind::Sprint)
            .then(|| format!("--seed {} repeats this run.", drill.seed)),
    );

    let entry = Entry {
        score,
        drill: Some(DRILL_VERSION),
        ..Entry::new(rand::random::<u64>() >> 11, kind, *effort)
    };
    lines.extend(
        Record::add(&home, entry, |_| true)
            .err()
            .map(|error| format!("This run was not recorded: {error}.")),
    );
    commands.insert_resource(Earned(lines));
    commands.insert_resource(RunOver { words, is_best });
}

/// Replaces the leg's `Status` with one that describes the whole run.
fn describe(
    drill: Res<Drill>,
    over: Option<Res<RunOver>>,
    next: Option<Res<NextLeg>>,
    vocabulary: Res<Vocabulary>,
    path: Res<Path>,
    mut effort: ResMut<Effort>,
    mut status: ResMut<Status>,
) {
    // Stops the clock between two legs.
    if let Some(next) = &next {
        effort.time = next.drill.effort.time;
    }
    let leg = drill.leg();
    let [start, flag] = [leg.route[0], leg.flag()].map(|square| vocabulary.size.name(square));
    let done = drill.results.len();
    let (progress, share, time_limit) = match drill.kind {
        DrillKind::Sprint => (
            format!("Score: {}", drill.wins()),
            1.0 - effort.time.as_secs_f32() / SPRINT_SECONDS as f32,
            Some(SPRINT_SECONDS),
        ),
        DrillKind::Gauntlet => {
            let progress =
                format!("{done} of {} legs, {}", drill.legs.len(), counted(drill.moves(), "move"));
            (progress, done as f32 / drill.legs.len() as f32, None)
        }
    };
    *status = Status {
        title: capitalised(drill.kind.word()),
        how_it_moves: status.how_it_moves.take(),
        goal: vec![drill.kind.summary().into()],
        reminders: [
            leg.has_guards().then_some("You cannot land where a guard attacks, or take one."),
            drill
                .is_on_first_leg()
                .then_some("Type or click squares. The clock starts with your first move."),
        ]
        .into_iter()
        .flatten()
        .map(String::from)
        .collect(),
        scoreboard: (over.is_none() && path.len() > 1)
            .then(|| format!("To {flag}: {} made, par {}", path.len() - 1, leg.par())),
        rule_words: vec![
            "You cannot land where a guard attacks, take one, or use a square twice in a leg."
                .into(),
        ],
        marks: std::mem::take(&mut status.marks),
        advice: Some(format!("Reach {flag} from {start} in {}.", counted(leg.par(), "move"))),
        summary: format!("The run stops after {}.", counted(done, "leg")),
        ending: over
            .as_ref()
            .map(|over| over.words.clone())
            .or(next.map(|next| if next.shows_route { "Over par." } else { "Par." }.into())),
        headline: over
            .as_ref()
            .map(|over| if over.is_best { "A new best!" } else { "The run is over" }),
        is_own_win: over.is_some(),
        sequel: over.map(|_| NextGame::Drill(drill.kind, None)),
        is_timed: true,
        progress,
        share,
        time_limit,
        ..Status::default()
    };
}
