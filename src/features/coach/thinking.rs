//! Runs the analyst on the game's position as a job, and announces each answer that counts as help.

use crate::rules::Question;
use std::sync::{Arc, Mutex};

use bevy_app::App;
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    reply::{Reply, Survey},
    tactic::Tactic,
    tutor::PlayerEntries,
};
use crate::{
    engines::Monitor,
    features::jobs::Jobs,
    game::{Path, Position, SetupError, also_send},
    rules::{Variant, Vocabulary},
    solver::{Analyst, Known},
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CoachSystems {
    /// Answers questions. It runs between input and movement, so that an answer can move the piece
    /// in the same frame.
    Answer,
    Prospect,
    /// Clears the coach's marks and questions when the position changes. It runs after the outcome.
    Forget,
    Overlay,
    Warn,
}

/// The coach's settings. A lesson or a game with a score changes them to suit its goal.
#[derive(Resource, Clone)]
pub(crate) struct Coaching {
    /// The advisers, which are asked in turn. If none answers, the coach for tours does.
    pub advisers: Vec<Adviser>,
    pub survey: fn(&mut Analyst, &[Position]) -> Survey,
    /// The rules of thumb that hints follow.
    pub tactic: Tactic,
    /// The score to aim at, once that is known.
    pub par: Option<i64>,
}

type Adviser = fn(&mut Analyst, Question, &PlayerEntries) -> Option<Reply>;

/// The coach has given the player an answer that they asked for.
#[derive(Event, Message, Clone)]
pub(crate) struct Helped {
    pub is_solution: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Helped>().add_observer(also_send::<Helped>);
}

/// On the entity of a job that the coach is busy with.
#[derive(Component)]
pub(crate) struct Thinking;

/// What the jobs have found out, so that hints in succession follow one path.
#[derive(Resource, Clone, Default)]
pub(super) struct KnownWin(Arc<Mutex<Known>>);

#[derive(SystemParam)]
pub(super) struct Thinker<'w, 's, T: Send + 'static> {
    variant: Res<'w, Variant>,
    path: Res<'w, Path>,
    vocabulary: Res<'w, Vocabulary>,
    known_win: Res<'w, KnownWin>,
    coaching: Res<'w, Coaching>,
    pub jobs: Jobs<'w, 's, T>,
}

/// Provides a job's result for when a faulty rule prevents an answer that can be trusted.
pub(super) trait NoAnswer: Default {
    fn because_of(_: SetupError) -> Self {
        Self::default()
    }
}

impl NoAnswer for Survey {}

impl NoAnswer for Reply {
    fn because_of(fault: SetupError) -> Self {
        Self::saying(format!("The coach cannot judge this game: {fault}."))
    }
}

impl<T: NoAnswer + Send + 'static> Thinker<'_, '_, T> {
    /// Starts a job with `tag`, which runs `work` on the path as it stands.
    pub fn start(
        &mut self,
        tag: impl Bundle,
        work: impl FnOnce(&mut Analyst, &[Position]) -> T + Send + 'static,
    ) {
        let variant = self.variant.clone();
        let path = self.path.positions();
        let vocabulary = self.vocabulary.clone();
        let coaching = self.coaching.clone();
        let known_win = self.known_win.0.clone();
        let mut job = self.jobs.start(move |stop| {
            let mut analyst = match Analyst::new(&variant, Monitor::stopped_by(stop)) {
                Ok(analyst) => analyst,
                Err(fault) => return T::because_of(fault),
            };
            analyst.app.insert_resource(vocabulary).insert_resource(coaching);
            analyst.known = known_win.lock().map(|win| win.clone()).unwrap_or_default();
            let result = work(&mut analyst, &path);
            if let Ok(mut win) = known_win.lock() {
                *win = analyst.known;
            }
            variant.check_for_failure().map_or_else(T::because_of, |()| result)
        });
        job.insert((Thinking, tag));
    }
}
