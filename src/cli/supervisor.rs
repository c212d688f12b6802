//! Ends a command at its time limit or on a signal, whatever the command is doing.
//!
//! Slow work runs on another thread while this one waits. The clock or a signal sets the work's
//! flag, and nearly always the work then ends by itself. If it is blocked, or inside a slow rule,
//! it is left behind and the command finishes without it.

use std::{
    cell::Cell,
    io::{self, IsTerminal},
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{Arc, OnceLock, atomic::Ordering::Relaxed, mpsc::channel},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;
use crate::{
    engines::{Halt, Monitor},
    ui::signals::{self, Listener},
};

/// How long work has to end by itself.
const GRACE: Duration = Duration::from_millis(80);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Waits for a command's work, on the thread that made it.
pub(super) struct Supervisor {
    pub monitor: Monitor,
    deadline: Cell<Option<Instant>>,
    signal: Arc<OnceLock<i32>>,
    _listener: Listener,
}

impl Supervisor {
    pub fn new(time_limit: Option<Duration>) -> io::Result<Self> {
        let monitor = Monitor::default();
        let signal = Arc::new(OnceLock::new());
        let flag = monitor.clone();
        let first = signal.clone();
        let waiter = thread::current();
        let listener = signals::listen(signals::ENDING, move |signal| {
            first.get_or_init(|| signal);
            flag.cancel();
            waiter.unpark();
        })?;
        let deadline = Cell::new(time_limit.and_then(|limit| Instant::now().checked_add(limit)));
        Ok(Self { monitor, deadline, signal, _listener: listener })
    }

    /// Fails if a signal has come.
    pub fn heed_signal(&self) -> Result<(), Failure> {
        match self.signal.get() {
            Some(&signal) => Err(Failure::Signalled(signals::exit_code(signal))),
            None => Ok(()),
        }
    }

    /// The failure for work that stopped with no answer.
    pub fn halted(&self, halt: Halt) -> Failure {
        self.heed_signal().err().unwrap_or_else(|| Failure::halted(halt))
    }

    /// Runs a step of a command that has nothing to show if it is stopped.
    pub fn step<T: Send + 'static>(
        &self,
        work: impl FnOnce(Monitor) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let monitor = self.monitor.clone();
        let result = self.wait(None, GRACE, move || work(monitor))?;
        self.heed_signal()?;
        match result {
            Some(result) if result.is_ok() || !self.monitor.is_cancelled() => result,
            _ => Err(Failure::halted(Halt::TimeLimit)),
        }
    }

    /// Runs a search, and gives its result unless it was left behind. If it takes a while and
    /// standard error is a terminal, `status` is shown there.
    pub fn search<T: Send + 'static>(
        &self,
        status: Option<&dyn Fn() -> String>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Option<T>> {
        self.wait(status.filter(|_| io::stderr().is_terminal()), GRACE, work)
    }

    /// Writes out what a stopped search has found. Only a reader who has stalled makes this wait.
    pub fn deliver(
        &self,
        work: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) -> Result<(), Failure> {
        let written = self.wait(None, Duration::from_secs(1), work)?;
        Ok(written.ok_or("the reader of the output has stalled")??)
    }

    fn wait<T: Send + 'static>(
        &self,
        status: Option<&dyn Fn() -> String>,
        grace: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Option<T>> {
        let (sender, result) = channel();
        let waiter = thread::current();
        // As much stack as a main thread has.
        thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let _ = sender.send(catch_unwind(AssertUnwindSafe(work)));
            waiter.unpark();
        })?;
        let began = Instant::now();
        // It is first drawn by `show_progress`, and clears itself when it is dropped.
        let bar = status.map(|status| (ProgressBar::new_spinner(), status));
        let ended = loop {
            let mut pause = Duration::MAX;
            if let Some(deadline) = self.deadline.get() {
                pause = deadline.saturating_duration_since(Instant::now());
            }
            if pause.is_zero() {
                self.deadline.set(None);
                self.monitor.cancel();
            }
            if self.monitor.is_cancelled() {
                break result.recv_timeout(grace).ok();
            }
            if let Ok(ended) = result.try_recv() {
                break Some(ended);
            }
            if let Some((bar, status)) = &bar {
                if began.elapsed() >= PROGRESS_INTERVAL {
                    self.show_progress(bar, status());
                }
                pause = pause.min(PROGRESS_INTERVAL);
            }
            thread::park_timeout(pause);
        };
        Ok(ended.map(|ended| ended.unwrap_or_else(|panic| resume_unwind(panic))))
    }

    fn show_progress(&self, bar: &ProgressBar, status: String) {
        let total = self.monitor.progress.total.load(Relaxed);
        let template =
            if total > 0 { "[{bar:30}] {elapsed} {wide_msg}" } else { "{elapsed} {wide_msg}" };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_length(total);
        bar.set_position(self.monitor.progress.done.load(Relaxed));
        bar.set_message(status);
    }
}
