//! The terminal in raw mode. Every way out of the full screen passes through here.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use crossterm::{cursor, event, execute, queue, terminal};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
};

use super::canvas::Canvas;
#[cfg(unix)]
use crate::ui::signals;

static IS_RAW: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, restored on drop and on a panic.
#[derive(Default)]
pub(super) struct Tty {
    /// What is on the screen, so that only the changes need to be written.
    shown: Buffer,
}

impl Tty {
    pub fn open() -> io::Result<Self> {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        // If `enter` fails half way, dropping this restores the terminal.
        let tty = Self::default();
        enter()?;
        Ok(tty)
    }

    pub fn show(&mut self, canvas: &Canvas) -> io::Result<()> {
        // Draws nothing once a panic on another thread has restored the terminal.
        if !IS_RAW.load(SeqCst) {
            return Ok(());
        }
        let mut frame = Vec::new();
        let mut backend = CrosstermBackend::new(&mut frame);
        if self.shown.area != canvas.area() {
            backend.clear()?;
            self.shown = Buffer::empty(canvas.area());
        }
        backend.draw(self.shown.diff(&canvas.buffer).into_iter())?;
        self.shown.clone_from(&canvas.buffer);
        match canvas.caret {
            Some(caret) => queue!(frame, cursor::Show, cursor::MoveTo(caret.x, caret.y))?,
            None => queue!(frame, cursor::Hide)?,
        }
        let mut out = io::stdout().lock();
        out.write_all(with_basic_codes(&String::from_utf8_lossy(&frame)).as_bytes())?;
        out.flush()
    }

    /// Restores the terminal, stops the process until `fg`, and returns how long it was stopped.
    /// `whole_job` also stops the process group, such as a script that started the game, because in
    /// raw mode Ctrl-Z sends no signal.
    #[cfg(unix)]
    pub fn suspend(&mut self, whole_job: bool) -> io::Result<std::time::Duration> {
        let left = std::time::Instant::now();
        restore();
        signals::suspend(whole_job);
        self.resume().map(|()| left.elapsed())
    }

    /// Sets the terminal up again, whatever became of it, so that the next frame is drawn whole.
    pub fn resume(&mut self) -> io::Result<()> {
        // Leaves raw mode first, because crossterm does not enter it while it thinks that it is on.
        terminal::disable_raw_mode()?;
        self.shown = Buffer::default();
        enter()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Whether `error` means that the terminal has closed. A write to one that is closing fails a
/// moment before the hang-up shows.
pub(super) fn has_closed(error: &io::Error) -> bool {
    #[cfg(unix)]
    let is_closing = error.raw_os_error() == Some(libc::EIO);
    #[cfg(not(unix))]
    let is_closing = error.kind() == io::ErrorKind::BrokenPipe;
    is_closing || !io::stdin().is_terminal()
}

fn enter() -> io::Result<()> {
    IS_RAW.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    #[cfg(target_os = "linux")]
    keep_interrupt_key()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
    // An old Windows console has no bracketed paste, and plays well without.
    let _ = execute!(io::stdout(), event::EnableBracketedPaste);
    Ok(())
}

/// Makes Ctrl-C send SIGINT in raw mode too. An unfinished escape sequence then cannot swallow it,
/// and it reaches a script that started the game.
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

/// Restores the terminal. Each step is tried even if an earlier one fails.
fn restore() {
    if IS_RAW.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Rewrites the sixteen basic colours. crossterm writes them in the codes for 256, which a terminal
/// with only sixteen lacks.
fn with_basic_codes(frame: &str) -> String {
    let rewrite = |sequence: &str| {
        let (parameters, text) = sequence.split_once('m')?;
        let numbers: Vec<u8> =
            parameters.split(';').map(|number| number.parse::<u8>().ok()).collect::<Option<_>>()?;
        let mut rest = &numbers[..];
        let mut codes = Vec::new();
        while let [code, after @ ..] = rest {
            let (code, after) = match (code, after) {
                (38 | 48, [5, colour @ 0..8, after @ ..]) => (code - 8 + colour, after),
                (38 | 48, [5, colour @ 8..16, after @ ..]) => (code + 44 + colour, after),
                (38 | 48, _) => return None,
                _ => (*code, after),
            };
            codes.push(code.to_string());
            rest = after;
        }
        Some(format!("{}m{text}", codes.join(";")))
    };
    let mut parts = frame.split("\x1B[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |frame, part| frame + "\x1B[" + rewrite(part).as_deref().unwrap_or(part))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_basic_colours_are_rewritten() {
        let others = "\x1B[38;2;38;5;1m\x1B[38;5;200m\x1B[3;4H38;5;1m";
        let frame = format!("\x1B[38;5;1;48;5;15mK\x1B[39;48;5;0m{others}");
        assert_eq!(super::with_basic_codes(&frame), format!("\x1B[31;107mK\x1B[39;40m{others}"));
    }
}
