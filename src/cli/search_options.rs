//! What every search shares: its limits, Ctrl-C, and a line of progress.

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{RecvTimeoutError, channel},
    },
    time::Duration,
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::solver::{Halt, Monitor, Solver};

#[derive(Args, Debug)]
#[command(next_help_heading = "Search options")]
pub(super) struct SearchOptions {
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("a time limit is a number of seconds above 0, like 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl SearchOptions {
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().threads(self.threads.unwrap_or(0).into());
        self.time_limit.into_iter().fold(solver, Solver::time_limit)
    }
}

/// Makes Ctrl-C end the process with its exit code, for a command with nothing to tidy.
pub(super) fn exit_on_interrupt() -> io::Result<()> {
    flag::register_conditional_shutdown(SIGINT, 130, Arc::new(AtomicBool::new(true))).map(drop)
}

/// Keeps an eye on a search from outside.
pub(super) struct Supervisor(pub Arc<Monitor>);

impl Supervisor {
    /// The first Ctrl-C cancels the search. A second ends the process, in case a write is blocked.
    pub fn new() -> io::Result<Self> {
        let monitor = Arc::<Monitor>::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, 130, monitor.cancelled.clone())?;
            flag::register(signal, monitor.cancelled.clone())?;
        }
        Ok(Self(monitor))
    }

    pub fn is_interrupted(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Why a search gave up.
    pub fn halt(&self) -> Halt {
        if self.is_interrupted() { Halt::Cancelled } else { Halt::TimeLimit }
    }

    /// Runs `work`. If it takes a while and standard error is a terminal, `status` is shown there.
    pub fn showing<T>(&self, status: impl Fn(&Monitor) -> String + Send, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        let (working, finished) = channel::<()>();
        let monitor = &*self.0;
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let bar = ProgressBar::new_spinner();
                while finished.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                    let total = monitor.total.load(Relaxed);
                    let template = if total > 0 { "[{bar:30}] {elapsed} {wide_msg}" } else { "{elapsed} {wide_msg}" };
                    let style =
                        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
                    bar.set_style(style.progress_chars("=> "));
                    bar.set_length(total);
                    bar.set_position(monitor.done.load(Relaxed));
                    bar.set_message(status(monitor));
                }
                bar.finish_and_clear();
            });
            let _working = working;
            work()
        })
    }
}
