//! The one way to do slow work beside a game: on a thread that wakes the game when it is done.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, channel},
    },
    thread,
};

use bevy_ecs::prelude::*;

use crate::engines::Monitor;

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
    monitor: Monitor,
    result: Mutex<Receiver<thread::Result<T>>>,
    is_in_background: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, which must heed its monitor.
    pub fn start(waker: Option<&JobWaker>, work: impl FnOnce(Monitor) -> T + Send + 'static) -> Self {
        let ((sender, result), monitor) = (channel(), Monitor::default());
        let job = Self { monitor: monitor.clone(), result: Mutex::new(result), is_in_background: waker.is_some() };
        let waker = waker.cloned();
        thread::spawn(move || {
            let is_awaited = sender.send(catch_unwind(AssertUnwindSafe(|| work(monitor)))).is_ok();
            if let Some(waker) = waker.filter(|_| is_awaited) {
                waker.wake();
            }
        });
        job
    }

    /// The result, once, if it is ready. With no waker it waits. A panic of the work is passed on.
    pub fn finish(&mut self) -> Option<T> {
        let result = self.result.get_mut().ok()?;
        let ended = if self.is_in_background { result.try_recv().ok()? } else { result.recv().ok()? };
        Some(ended.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl<T: Send + 'static> Drop for Job<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
