//! Runs the judge on the game's position, as a job.

use std::sync::{Arc, Mutex};

use bevy_ecs::{prelude::*, system::SystemParam};

use super::judge::Judge;
use crate::{
    board::Position,
    rules::{Path, Variant, Vocabulary},
    solver::Jobs,
};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CoachSystems {
    /// Between input and movement, so that an answer can move the piece in the same frame.
    Answer,
    Prospect,
    /// After the outcome: what was said of the last position is taken back.
    Forget,
    Overlay,
    Warn,
}

/// On the entity of a job that the coach is busy with.
#[derive(Component)]
pub(crate) struct Thinking;

/// The last win that any job found, so that hints in succession follow one tour; and whether
/// it is the only one.
#[derive(Resource, Clone, Default)]
pub(super) struct KnownWin(Arc<Mutex<(Option<Win>, bool)>>);

type Win = Arc<[Position]>;

#[derive(SystemParam)]
pub(super) struct Thinker<'w, 's, T: Send + 'static> {
    variant: Res<'w, Variant>,
    path: Res<'w, Path>,
    vocabulary: Res<'w, Vocabulary>,
    known_win: Res<'w, KnownWin>,
    pub jobs: Jobs<'w, 's, T>,
}

impl<T: Default + Send + 'static> Thinker<'_, '_, T> {
    /// Starts a job with `tag`, which runs `work` on the path as it stands.
    pub fn start(&mut self, tag: impl Bundle, work: impl FnOnce(&mut Judge, &[Position]) -> T + Send + 'static) {
        let (variant, path) = (self.variant.clone(), self.path.positions());
        let (vocabulary, KnownWin(known_win)) = (self.vocabulary.clone(), self.known_win.clone());
        let mut job = self.jobs.start(move |monitor| {
            // The game itself was built from this variant, so this does not fail.
            let Ok(mut judge) = Judge::new(&variant, monitor) else { return T::default() };
            judge.app.insert_resource(vocabulary);
            (judge.known_win, judge.is_win_unique) = known_win.lock().map(|win| win.clone()).unwrap_or_default();
            let result = work(&mut judge, &path);
            if let Ok(mut win) = known_win.lock() {
                *win = (judge.known_win, judge.is_win_unique);
            }
            result
        });
        job.insert((Thinking, tag));
    }
}
