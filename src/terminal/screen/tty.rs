//! The one owner of raw mode. Every way out of the full screen passes through here.

use std::{
    io::{self, BufWriter, Stdout},
    sync::{
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::Sender,
    },
    thread,
};

use bevy_ecs::prelude::*;
use crossterm::{cursor, event, execute, terminal};
use ratatui::{Frame, Terminal, backend::CrosstermBackend};

/// What wakes the runner.
pub(super) enum Wake {
    Input(event::Event),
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
const HUNG_UP: u8 = 129;

static IS_RAW: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, restored on drop and on a panic.
#[derive(Resource)]
pub(super) struct Tty {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
}

impl Tty {
    /// Takes the terminal over, and sends its input and the process's signals to `wake`.
    pub fn open(wake: &Sender<Wake>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        #[cfg(unix)]
        unix::forward_signals(wake)?;
        let tty =
            Self { terminal: Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))? };
        enter()?;
        let wake = wake.clone();
        thread::spawn(move || while wake.send(event::read().map_or(Wake::Terminate(HUNG_UP), Wake::Input)).is_ok() {});
        Ok(tty)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        // After a panic on another thread, the screen is the user's again.
        if IS_RAW.load(SeqCst) {
            self.terminal.draw(render).map(drop)
        } else {
            Err(io::Error::other("a rule panicked"))
        }
    }

    /// Hands the terminal back, and stops until `fg`.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.resume()
    }

    /// Sets the terminal up again, whatever became of it, so that the next frame is drawn whole.
    pub fn resume(&mut self) -> io::Result<()> {
        // crossterm would otherwise take its own word that raw mode is still on.
        terminal::disable_raw_mode()?;
        enter()?;
        self.terminal.swap_buffers();
        Ok(())
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
        // ratatui shows a cursor that it hid when it is dropped, and panics if the terminal is gone.
        if self.terminal.show_cursor().is_err() {
            std::process::exit(HUNG_UP.into());
        }
    }
}

fn enter() -> io::Result<()> {
    IS_RAW.store(true, SeqCst);
    terminal::enable_raw_mode()?;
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

/// Each part is tried whatever became of the others.
fn restore() {
    if IS_RAW.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod unix {
    use std::{io, sync::mpsc::Sender, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::{consts::*, iterator::Signals};

    use super::{HUNG_UP, Wake};

    pub fn forward_signals(wake: &Sender<Wake>) -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?;
        let (on_signal, on_hang_up) = (wake.clone(), wake.clone());
        thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                on_signal.send(match signal {
                    SIGTSTP => Wake::Suspend,
                    SIGCONT => Wake::Resume,
                    _ => Wake::Terminate(128 + signal as u8),
                })
            })
        });
        // SIGHUP does not always come, and crossterm spins for ever on a closed terminal.
        thread::spawn(move || {
            let input = io::stdin();
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            watched[0].revents().contains(PollFlags::HUP).then(|| on_hang_up.send(Wake::Terminate(HUNG_UP)))
        });
        Ok(())
    }
}
