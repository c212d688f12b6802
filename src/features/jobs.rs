//! The one way to do slow work beside a game: on a thread that wakes the game when it is done.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, channel},
    },
    thread,
};

use bevy_ecs::{prelude::*, system::SystemParam};

/// Set when the work is to stop.
pub(crate) type StopFlag = Arc<AtomicBool>;

/// Lets the coach think in the background. Without this resource, the frame in which a
/// [`Question`](crate::Question) is asked waits for the answer.
#[derive(Resource, Clone)]
pub struct JobWaker(Arc<dyn Fn() + Send + Sync>);

impl JobWaker {
    /// `wake` is called from another thread when an answer is ready for the next frame. An app that
    /// runs frames all the time can do nothing there.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub(crate) fn wake(&self) {
        self.0();
    }
}

impl fmt::Debug for JobWaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JobWaker")
    }
}

/// Work on another thread. Dropping it, as despawning its entity does, cancels the work.
#[derive(Component)]
pub(crate) struct Job<T: Send + 'static> {
    stop: StopFlag,
    result: Mutex<Receiver<thread::Result<T>>>,
    is_in_background: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work` on a new thread. The work must return soon after its stop flag is set.
    pub fn start(
        waker: Option<&JobWaker>,
        work: impl FnOnce(StopFlag) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let stop = StopFlag::default();
        let job = Self {
            stop: stop.clone(),
            result: Mutex::new(result),
            is_in_background: waker.is_some(),
        };
        let waker = waker.cloned();
        thread::spawn(move || {
            let is_awaited = sender.send(catch_unwind(AssertUnwindSafe(|| work(stop)))).is_ok();
            if let Some(waker) = waker.filter(|_| is_awaited) {
                waker.wake();
            }
        });
        job
    }

    /// Takes the result if it is ready, or waits for it if the job has no waker. If the work
    /// panicked, the panic resumes here.
    pub fn finish(&mut self) -> Option<T> {
        let result = self.result.get_mut().ok()?;
        let ended =
            if self.is_in_background { result.try_recv().ok()? } else { result.recv().ok()? };
        Some(ended.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Waits for the result, unless that has been taken.
    pub fn wait(mut self) -> Option<T> {
        self.is_in_background = false;
        self.finish()
    }
}

impl<T: Send + 'static> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

/// The jobs whose result is a `T`. Each is an entity for as long as it runs.
#[derive(SystemParam)]
pub(crate) struct Jobs<'w, 's, T: Send + 'static> {
    running: Query<'w, 's, (Entity, &'static mut Job<T>)>,
    waker: Option<Res<'w, JobWaker>>,
    commands: Commands<'w, 's>,
}

impl<T: Send + 'static> Jobs<'_, '_, T> {
    /// Starts `work`, and gives its entity.
    pub fn start(
        &mut self,
        work: impl FnOnce(StopFlag) -> T + Send + 'static,
    ) -> EntityCommands<'_> {
        self.commands.spawn(Job::start(self.waker.as_deref(), work))
    }

    /// The result of each job that has ended. Those that are taken are despawned.
    pub fn finished(&mut self) -> impl Iterator<Item = T> {
        self.running.iter_mut().filter_map(|(entity, mut job)| {
            let result = job.finish()?;
            self.commands.entity(entity).despawn();
            Some(result)
        })
    }

    pub fn cancel(&mut self) {
        for (entity, _) in &self.running {
            self.commands.entity(entity).despawn();
        }
    }
}

/// Inserts the result of each finished job as a resource, unless that result is `None`.
pub(crate) fn insert_findings<R: Resource>(mut jobs: Jobs<Option<R>>, mut commands: Commands) {
    for finding in jobs.finished().flatten() {
        commands.insert_resource(finding);
    }
}
