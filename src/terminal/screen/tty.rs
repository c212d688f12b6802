//! The one owner of raw mode. Every way out of the full screen passes through here.

use std::{
    io::{self, IsTerminal},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::Sender,
    },
};

use crossterm::{cursor, event, execute, terminal};
use ratatui::{Terminal, backend::CrosstermBackend, layout::Size};

use super::{bursts, canvas::Canvas, output::Output};
use crate::terminal::signals;

/// What wakes the runner.
pub(super) enum Wake {
    Input(event::Event),
    /// Events that came at once.
    Burst(Vec<event::Event>),
    /// Another thread has a result, or the picture must be drawn anew.
    Refresh,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resume,
    /// The process is to end with this exit code.
    Terminate(u8),
}

pub(super) const INTERRUPTED: u8 = 130;
pub(super) const HUNG_UP: u8 = 129;

static IS_RAW: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, restored on drop and on a panic.
pub(super) struct Tty {
    /// It is `None` only while this is dropped.
    terminal: Option<Terminal<CrosstermBackend<Output>>>,
    _signals: signals::Listener,
    _reader: platform::Reader,
}

impl Tty {
    /// Takes the terminal over, and sends its input and the process's signals to `wake`.
    pub fn open(wake: &Sender<Wake>) -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        let tty = Self {
            terminal: Some(Terminal::new(CrosstermBackend::new(Output::default()))?),
            _signals: platform::forward_signals(wake.clone())?,
            _reader: platform::Reader::start(wake.clone())?,
        };
        enter()?;
        Ok(tty)
    }

    pub fn has_hung_up() -> bool {
        !io::stdin().is_terminal()
    }

    /// A write to a terminal that is closing fails a moment before the hang-up shows.
    pub fn is_closed_by(error: &io::Error) -> bool {
        #[cfg(unix)]
        return error.raw_os_error() == Some(libc::EIO);
        #[cfg(not(unix))]
        return error.kind() == io::ErrorKind::BrokenPipe;
    }

    pub fn size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }

    pub fn show(&mut self, canvas: &Canvas) -> io::Result<()> {
        // After a panic on another thread, the screen is the user's again.
        let Some(terminal) = self.terminal.as_mut().filter(|_| IS_RAW.load(SeqCst)) else { return Ok(()) };
        terminal.draw(|frame| {
            // If the window has changed since, another frame is on its way.
            if frame.area() == canvas.area() {
                frame.buffer_mut().content.clone_from(&canvas.buffer.content);
            }
            if let Some(caret) = canvas.caret {
                frame.set_cursor_position(caret);
            }
        })?;
        Ok(())
    }

    /// Hands the terminal back, and stops until `fg`. In raw mode Ctrl-Z is only a key, so it is
    /// for this process to stop the `whole_job`, such as a script that started it. Gives the time away.
    #[cfg(unix)]
    pub fn suspend(&mut self, whole_job: bool) -> io::Result<std::time::Duration> {
        let left = std::time::Instant::now();
        restore();
        signals::suspend(whole_job);
        self.resume().map(|()| left.elapsed())
    }

    /// Sets the terminal up again, whatever became of it, so that the next frame is drawn whole.
    pub fn resume(&mut self) -> io::Result<()> {
        // crossterm would otherwise take its own word that raw mode is still on.
        terminal::disable_raw_mode()?;
        enter()?;
        if let Some(terminal) = &mut self.terminal {
            terminal.swap_buffers();
        }
        Ok(())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
        // ratatui shows a cursor that it hid when it is dropped, and panics if the terminal is gone.
        if self.terminal.as_mut().is_some_and(|terminal| terminal.show_cursor().is_err()) {
            std::mem::forget(self.terminal.take());
        }
    }
}

fn enter() -> io::Result<()> {
    IS_RAW.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    #[cfg(target_os = "linux")]
    keep_interrupt_key()?;
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        event::EnableMouseCapture
    )?;
    // An old Windows console has no bracketed paste, and plays well without.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Has Ctrl-C send its signal in raw mode too. No half of an escape sequence can then swallow it, and it reaches a
/// script that started the game.
#[cfg(target_os = "linux")]
fn keep_interrupt_key() -> io::Result<()> {
    use rustix::termios::*;
    if !signals::is_interrupt_ours() || tcgetpgrp(io::stdin()) != Ok(rustix::process::getpgrp()) {
        return Ok(());
    }
    let mut modes = tcgetattr(io::stdin())?;
    modes.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
    modes.special_codes[SpecialCodeIndex::VSUSP] = 0;
    modes.special_codes[SpecialCodeIndex::VQUIT] = 0;
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// Each part is tried whatever became of the others.
fn restore() {
    if IS_RAW.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod platform {
    use std::{
        io::{self, PipeReader, PipeWriter},
        os::fd::AsRawFd,
        sync::mpsc::Sender,
        thread,
        time::Duration,
    };

    use crossterm::event;
    use filedescriptor::{POLLIN, poll, pollfd};
    use signal_hook::consts::*;

    use super::{HUNG_UP, Tty, Wake, bursts, signals};

    pub fn forward_signals(wake: Sender<Wake>) -> io::Result<signals::Listener> {
        signals::listen(&[signals::ENDING, &[SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH]].concat(), move |signal| {
            let _ = wake.send(match signal {
                SIGTSTP => Wake::Suspend,
                SIGCONT => Wake::Resume,
                SIGWINCH => Wake::Refresh,
                _ => Wake::Terminate(signals::exit_code(signal)),
            });
        })
    }

    /// A thread that reads the terminal until this is dropped, and so takes no key from whoever is next.
    pub struct Reader {
        _running: PipeWriter,
    }

    impl Reader {
        pub fn start(wake: Sender<Wake>) -> io::Result<Self> {
            let (dropped, running) = io::pipe()?;
            thread::Builder::new().spawn(move || {
                if read_until(&dropped, &wake).is_err() {
                    let _ = wake.send(Wake::Terminate(HUNG_UP));
                }
            })?;
            Ok(Self { _running: running })
        }
    }

    /// It does its own waiting, because crossterm's cannot be ended, and spins on a closed terminal.
    /// This `poll` uses `select` on macOS, where the system's `poll` does not work on a terminal.
    fn read_until(dropped: &PipeReader, wake: &Sender<Wake>) -> io::Result<()> {
        loop {
            let mut watched =
                [dropped.as_raw_fd(), io::stdin().as_raw_fd()].map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
            // A signal interrupts it, and the checks that follow are harmless then.
            let _ = poll(&mut watched, None);
            if watched[0].revents != 0 {
                return Ok(());
            }
            // SIGHUP does not always come.
            if Tty::has_hung_up() {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            while event::poll(Duration::from_millis(1))? {
                let _ = wake.send(Wake::Burst(bursts::read()?));
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::{
        io,
        sync::mpsc::{Receiver, Sender, TryRecvError, channel},
        thread,
        time::Duration,
    };

    use crossterm::event;

    use super::{HUNG_UP, Wake, bursts, signals};

    pub fn forward_signals(wake: Sender<Wake>) -> io::Result<signals::Listener> {
        signals::listen(signals::ENDING, move |signal| {
            let _ = wake.send(Wake::Terminate(signals::exit_code(signal)));
        })
    }

    /// A thread that reads the console until this is dropped, and so takes no key from whoever is next.
    pub struct Reader {
        _running: Sender<()>,
    }

    impl Reader {
        pub fn start(wake: Sender<Wake>) -> io::Result<Self> {
            let (running, dropped) = channel();
            thread::Builder::new().spawn(move || {
                if read_until(&dropped, &wake).is_err() {
                    let _ = wake.send(Wake::Terminate(HUNG_UP));
                }
            })?;
            Ok(Self { _running: running })
        }
    }

    fn read_until(dropped: &Receiver<()>, wake: &Sender<Wake>) -> io::Result<()> {
        loop {
            let has_event = event::poll(Duration::from_millis(250))?;
            if dropped.try_recv() == Err(TryRecvError::Disconnected) {
                return Ok(());
            }
            if has_event {
                let _ = wake.send(Wake::Burst(bursts::read()?));
            }
        }
    }
}
