//! Listens for the process's signals for a while, and then lets them act as they did before.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    io,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

pub(crate) use platform::*;

/// The exit code that stands for `signal`.
pub(crate) fn exit_code(signal: i32) -> u8 {
    128 + signal as u8
}

/// Whether a SIGINT came from the terminal, and not from another program.
static WAS_CTRL_C: AtomicBool = AtomicBool::new(false);

/// Dies of SIGINT if Ctrl-C was pressed. A shell ends a loop or a script at Ctrl-C only if the
/// command dies of that signal.
pub(crate) fn die_of_ctrl_c() {
    if WAS_CTRL_C.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
}

/// Whether SIGINT had its default action before this module listened for it.
#[cfg(target_os = "linux")]
pub(crate) fn is_interrupt_ours() -> bool {
    fallbacks().get(&libc::SIGINT).is_some_and(|fallback| fallback.was == Disposition::Default)
}

/// A handler that does what the signal's default did, while nobody listens. It is needed because
/// signal-hook cannot take a handler back.
struct Fallback {
    listeners: usize,
    is_on: Arc<AtomicBool>,
    was: Disposition,
}

/// What a signal did before anybody listened for it.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can be asked"))]
enum Disposition {
    Default,
    Ignored,
    Handled,
}

fn fallbacks() -> MutexGuard<'static, BTreeMap<i32, Fallback>> {
    static FALLBACKS: Mutex<BTreeMap<i32, Fallback>> = Mutex::new(BTreeMap::new());
    FALLBACKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the listening when it is dropped.
pub(crate) struct Listener {
    signals: Vec<i32>,
    _forwarder: Forwarder,
}

/// Calls `on_signal`, on another thread, for each of these signals that comes.
pub(crate) fn listen(
    wanted: &[i32],
    on_signal: impl Fn(i32) + Send + 'static,
) -> io::Result<Listener> {
    let mut fallbacks = fallbacks();
    let mut signals = Vec::new();
    for &signal in wanted {
        if let Entry::Vacant(entry) = fallbacks.entry(signal) {
            let was = disposition(signal);
            let is_on = Arc::new(AtomicBool::new(true));
            if was == Disposition::Default {
                signal_hook::flag::register_conditional_default(signal, is_on.clone())?;
            }
            entry.insert(Fallback { listeners: 0, is_on, was });
        }
        // An ending signal that was ignored stays ignored: `nohup` ignores SIGHUP, and a shell
        // ignores SIGINT for a background job.
        if !(ENDING.contains(&signal) && fallbacks[&signal].was == Disposition::Ignored) {
            signals.push(signal);
        }
    }
    let forwarder = Forwarder::start(&signals, on_signal)?;
    for (_, fallback) in fallbacks.iter_mut().filter(|(signal, _)| signals.contains(signal)) {
        fallback.listeners += 1;
        fallback.is_on.store(false, SeqCst);
    }
    Ok(Listener { signals, _forwarder: forwarder })
}

impl Drop for Listener {
    fn drop(&mut self) {
        for (_, fallback) in
            fallbacks().iter_mut().filter(|(signal, _)| self.signals.contains(signal))
        {
            fallback.listeners -= 1;
            fallback.is_on.store(fallback.listeners == 0, SeqCst);
        }
    }
}

#[cfg(unix)]
mod platform {
    use std::{
        io, mem, ptr,
        sync::{
            Arc, LazyLock,
            atomic::{AtomicBool, Ordering::SeqCst},
        },
        thread,
    };

    use signal_hook::{
        consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGXFSZ},
        iterator::{Handle, SignalsInfo, exfiltrator::WithRawSiginfo},
    };

    use super::Disposition;

    /// The signals that ask a command to end.
    pub(crate) const ENDING: &[i32] = &[SIGINT, SIGTERM, SIGHUP];

    /// Whether the process was stopped and continued since the last call.
    pub(crate) fn take_continuation() -> bool {
        static CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| flag_of(SIGCONT));
        CONTINUED.swap(false, SeqCst)
    }

    fn flag_of(signal: i32) -> Arc<AtomicBool> {
        let flag = Arc::<AtomicBool>::default();
        let _ = signal_hook::flag::register(signal, flag.clone());
        flag
    }

    /// A thread that passes signals on, until this is dropped.
    pub(super) struct Forwarder(Handle);

    impl Forwarder {
        pub fn start(
            signals: &[i32],
            on_signal: impl Fn(i32) + Send + 'static,
        ) -> io::Result<Self> {
            // With a handler, a write past `ulimit -f` fails as on a full disk, and does not kill
            // the process.
            if disposition(SIGXFSZ) == Disposition::Default {
                flag_of(SIGXFSZ);
            }
            let mut signals = SignalsInfo::<WithRawSiginfo>::new(signals)?;
            let handle = signals.handle();
            thread::Builder::new().spawn(move || {
                for signal in &mut signals {
                    #[cfg(target_os = "linux")]
                    super::WAS_CTRL_C.fetch_or(
                        signal.si_signo == SIGINT && signal.si_code == libc::SI_KERNEL,
                        SeqCst,
                    );
                    on_signal(signal.si_signo);
                }
            })?;
            Ok(Self(handle))
        }
    }

    impl Drop for Forwarder {
        fn drop(&mut self) {
            self.0.close();
        }
    }

    pub(super) fn disposition(signal: i32) -> Disposition {
        match with_handler(signal, None, || ()) {
            libc::SIG_DFL => Disposition::Default,
            libc::SIG_IGN => Disposition::Ignored,
            _ => Disposition::Handled,
        }
    }

    /// Stops until `fg`, as the terminal's own Ctrl-Z would. The system does not stop a process
    /// that has no shell to continue it, and then this returns at once.
    pub(crate) fn suspend(whole_job: bool) {
        // A single signal stops the whole job, because `fg` could come between two. If it arrives
        // only after the handler is restored, the handler stops this process alone.
        with_handler(SIGTSTP, Some(libc::SIG_DFL), || {
            if whole_job {
                let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
            } else {
                let _ = signal_hook::low_level::raise(SIGTSTP);
            }
        });
    }

    /// Runs `work`, with `handler` (only ever `SIG_DFL`) in force if one is given, and gives
    /// the usual handler. No safe interface can read a handler or bring the default back.
    #[expect(unsafe_code)]
    fn with_handler(
        signal: i32,
        handler: Option<libc::sighandler_t>,
        work: impl FnOnce(),
    ) -> libc::sighandler_t {
        // SAFETY: `sigaction` is plain data, for which zeros are valid. The only actions installed
        // are the default, which runs no code, and the one that the system itself has just
        // reported.
        unsafe {
            let mut usual: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut usual);
            let Some(handler) = handler else { return usual.sa_sigaction };
            let mut temporary: libc::sigaction = mem::zeroed();
            temporary.sa_sigaction = handler;
            libc::sigaction(signal, &temporary, ptr::null_mut());
            work();
            libc::sigaction(signal, &usual, ptr::null_mut());
            usual.sa_sigaction
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::{
        io,
        sync::{
            Arc,
            atomic::{AtomicUsize, Ordering::SeqCst},
            mpsc::{RecvTimeoutError, Sender, channel},
        },
        thread,
        time::Duration,
    };

    use signal_hook::consts::{SIGINT, SIGTERM};

    use super::Disposition;

    /// The signals that ask a command to end.
    pub(crate) const ENDING: &[i32] = &[SIGINT, SIGTERM];

    pub(crate) fn take_continuation() -> bool {
        false
    }

    pub(super) fn disposition(_: i32) -> Disposition {
        Disposition::Default
    }

    /// A thread that passes signals on, until this is dropped. Here a signal can only set a flag,
    /// so it polls.
    pub(super) struct Forwarder {
        _running: Sender<()>,
    }

    impl Forwarder {
        pub fn start(
            signals: &[i32],
            on_signal: impl Fn(i32) + Send + 'static,
        ) -> io::Result<Self> {
            let (running, dropped) = channel();
            let latest = Arc::new(AtomicUsize::new(0));
            for &signal in signals {
                signal_hook::flag::register_usize(signal, latest.clone(), signal as usize)?;
            }
            thread::Builder::new().spawn(move || {
                while dropped.recv_timeout(Duration::from_millis(50))
                    == Err(RecvTimeoutError::Timeout)
                {
                    match latest.swap(0, SeqCst) {
                        0 => {}
                        signal => on_signal(signal as i32),
                    }
                }
            })?;
            Ok(Self { _running: running })
        }
    }
}
