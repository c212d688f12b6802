//! Runs a frame whenever a key, a signal or a job's result comes, and otherwise sleeps.

use itertools::Itertools;
use std::{
    collections::{BTreeSet, VecDeque},
    io,
    sync::mpsc::{Receiver, Sender, channel},
    thread,
    time::{Duration, Instant},
};

use bevy_app::AppExit;
use crossterm::{
    clipboard::CopyToClipboard,
    event::{
        self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
    },
    execute, terminal,
};

use super::{
    canvas::Canvas,
    games::Games,
    input::Input,
    tty::{self, Tty},
};
use crate::{features::jobs::JobWaker, ui::signals};

/// The number of SIGHUP, which also stands for a terminal that has closed without sending it.
const HANG_UP: i32 = 1;

/// What wakes the runner: terminal input, a signal, a job or a timer.
enum Wake {
    /// Events that came at once.
    Burst(Vec<Event>),
    Signal(i32),
    /// A job has a result, or it is time for the next frame.
    Refresh,
}

/// Joins the games to the terminal.
pub(super) struct Runner {
    tty: Tty,
    waker: Sender<Wake>,
    wakes: Receiver<Wake>,
    _signals: signals::Listener,
    _reader: Reader,
}

impl Runner {
    /// Takes over the terminal and the process's signals.
    pub fn open() -> io::Result<Self> {
        let (waker, wakes) = channel();
        let wanted = signals::ENDING;
        #[cfg(unix)]
        let wanted = &[wanted, &[SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH]].concat();
        let forward = waker.clone();
        let _signals =
            signals::listen(wanted, move |signal| _ = forward.send(Wake::Signal(signal)))?;
        let _reader = Reader::start(waker.clone())?;
        Ok(Self { tty: Tty::open()?, waker, wakes, _signals, _reader })
    }

    pub fn waker(&self) -> JobWaker {
        let waker = self.waker.clone();
        JobWaker::new(move || {
            let _ = waker.send(Wake::Refresh);
        })
    }

    /// Runs `games` until one asks to exit, or a signal or Ctrl-C ends it with an error code.
    pub fn run(&mut self, games: &mut Games) -> io::Result<AppExit> {
        match self.frames(games) {
            Err(error) if tty::has_closed(&error) => Ok(ended_by(HANG_UP)),
            ended => ended,
        }
    }

    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix suspends"))]
    fn frames(&mut self, games: &mut Games) -> io::Result<AppExit> {
        let mut started = Instant::now();
        let mut input = Input::None;
        let mut events = VecDeque::new();
        loop {
            if let Some(exit) = games.frame(input.take(), window_size()?, started.elapsed()) {
                return Ok(exit);
            }
            if let Some(text) = games.take_text_to_copy() {
                // An old Windows console has no such command.
                _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
            }
            if events.is_empty() {
                match self.show_and_wait(games, started)? {
                    Wake::Burst(burst) => match as_paste(&burst, games.canvas().caret.is_some()) {
                        Some(text) => events.push_back(Event::Paste(text)),
                        None => events.extend(burst),
                    },
                    #[cfg(unix)]
                    Wake::Signal(SIGTSTP) => started += self.tty.suspend(false)?,
                    #[cfg(unix)]
                    Wake::Signal(SIGCONT) => self.tty.resume()?,
                    #[cfg(unix)]
                    Wake::Signal(SIGWINCH) => {}
                    Wake::Signal(signal) => return Ok(ended_by(signal)),
                    Wake::Refresh => {}
                }
            }
            let Some(event) = events.pop_front() else { continue };
            match control_letter(&event) {
                Some('c') => return Ok(ended_by(signal_hook::consts::SIGINT)),
                Some('l') => self.tty.resume()?,
                #[cfg(unix)]
                Some('z') => started += self.tty.suspend(true)?,
                // A line feed, which is what some terminals and pastes send for Enter.
                Some('j') => input = Input::key(KeyCode::Enter),
                Some('h') => input = Input::key(KeyCode::Backspace),
                _ => input = translate(event, games.canvas()),
            }
        }
    }

    /// Draws the canvas and waits for the next wake. If one is waiting already, it skips the
    /// drawing, which would be replaced at once.
    fn show_and_wait(&mut self, games: &Games, started: Instant) -> io::Result<Wake> {
        if let Ok(wake) = self.wakes.try_recv() {
            return Ok(wake);
        }
        self.tty.show(games.canvas())?;
        let left = games.alarm().unwrap_or(Duration::MAX).saturating_sub(started.elapsed());
        Ok(self.wakes.recv_timeout(left).unwrap_or(Wake::Refresh))
    }
}

/// A terminal that does not know its size, such as one on a serial line, says that it is 0x0.
fn window_size() -> io::Result<ratatui::layout::Size> {
    let size = terminal::size()?;
    Ok(if size.0 == 0 || size.1 == 0 { (80, 24) } else { size }.into())
}

fn ended_by(signal: i32) -> AppExit {
    AppExit::from_code(signals::exit_code(signal))
}

/// The letter, if the event is one with Ctrl.
fn control_letter(event: &Event) -> Option<char> {
    event.as_key_event().filter(|key| key.modifiers == KeyModifiers::CONTROL)?.code.as_char()
}

fn translate(event: Event, canvas: &Canvas) -> Input {
    match event {
        // At the prompt, Alt edits by words.
        Event::Key(key) if key.modifiers == KeyModifiers::ALT && canvas.caret.is_some() => {
            match key.code {
                KeyCode::Char('b' | 'd' | 'f') => {
                    Input::Key(KeyEvent::new(key.code, KeyModifiers::META))
                }
                KeyCode::Left | KeyCode::Right => {
                    Input::Key(KeyEvent::new(key.code, KeyModifiers::CONTROL))
                }
                KeyCode::Char(_) => Input::key(KeyCode::Esc),
                _ => Input::Key(key),
            }
        }
        // Esc followed quickly by a key arrives as that key with Alt. No action uses Alt, so this
        // is read as Esc. The Alt is kept, so that it can close a popup but not open the title.
        Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => {
            Input::Key(KeyEvent::new(KeyCode::Esc, KeyModifiers::ALT))
        }
        Event::Key(key) => Input::Key(key),
        Event::Paste(text) => Input::Paste(text),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => canvas.click(mouse.column, mouse.row),
            MouseEventKind::Down(MouseButton::Right) => canvas.right_click(mouse.column, mouse.row),
            MouseEventKind::Drag(MouseButton::Left) => canvas.drag(mouse.column, mouse.row),
            MouseEventKind::Moved => canvas.hover(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => Input::wheel(KeyCode::Up),
            MouseEventKind::ScrollDown => Input::wheel(KeyCode::Down),
            _ => Input::None,
        },
        _ => Input::None,
    }
}

/// Whether to keep `event`. Releases of mouse buttons and keys are dropped. The exception is a
/// character that is not on the keyboard, which Windows sends only as a release: it is turned into
/// a press. `held` has the characters whose keys are down.
fn counts(event: &mut Event, held: &mut BTreeSet<char>) -> bool {
    match event {
        Event::Key(key) => {
            let character = key.code.as_char().filter(|character| !character.is_ascii());
            if key.kind != KeyEventKind::Release {
                held.extend(character);
            } else if character.is_some_and(|character| !held.remove(&character)) {
                *key = key.code.into();
            }
            key.kind != KeyEventKind::Release
        }
        Event::Mouse(mouse) => !matches!(mouse.kind, MouseEventKind::Up(_)),
        _ => true,
    }
}

#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGQUIT, SIGTSTP, SIGWINCH};

/// A thread that reads the terminal. It stops when this is dropped, so that it takes no keys meant
/// for the next reader.
struct Reader {
    #[cfg(unix)]
    _running: io::PipeWriter,
    #[cfg(not(unix))]
    _running: Sender<()>,
}

impl Reader {
    fn start(wake: Sender<Wake>) -> io::Result<Self> {
        #[cfg(unix)]
        let (dropped, running) = io::pipe()?;
        #[cfg(not(unix))]
        let (running, dropped) = std::sync::mpsc::channel();
        thread::Builder::new().spawn(move || {
            let forward = || {
                let mut held = BTreeSet::new();
                while await_input(&dropped)? {
                    while event::poll(Duration::from_millis(1))? {
                        let mut burst = without_stray_sequences(read_burst()?);
                        burst.retain_mut(|event| counts(event, &mut held));
                        if !burst.is_empty() {
                            let _ = wake.send(Wake::Burst(burst));
                        }
                    }
                }
                io::Result::Ok(())
            };
            if forward().is_err() {
                let _ = wake.send(Wake::Signal(HANG_UP));
            }
        })?;
        Ok(Self { _running: running })
    }
}

/// Waits for input, and says whether to go on reading. crossterm's own waiting cannot be ended, and
/// spins on a closed terminal.
#[cfg(unix)]
fn await_input(dropped: &io::PipeReader) -> io::Result<bool> {
    use std::{io::IsTerminal, os::fd::AsRawFd};

    // This `poll` uses `select` on macOS, where the system's `poll` does not work on a terminal.
    use filedescriptor::{POLLIN, poll, pollfd};

    let mut watched = [dropped.as_raw_fd(), io::stdin().as_raw_fd()].map(|fd| pollfd {
        fd,
        events: POLLIN,
        revents: 0,
    });
    // An error is ignored: it means that a signal came, and the checks below are then harmless.
    let _ = poll(&mut watched, None);
    let is_wanted = watched[0].revents == 0;
    // Checks for a closed terminal, because SIGHUP does not always come.
    if is_wanted && !io::stdin().is_terminal() {
        Err(io::ErrorKind::UnexpectedEof.into())
    } else {
        Ok(is_wanted)
    }
}

#[cfg(not(unix))]
fn await_input(dropped: &std::sync::mpsc::Receiver<()>) -> io::Result<bool> {
    event::poll(Duration::from_millis(250))?;
    Ok(dropped.try_recv() != Err(std::sync::mpsc::TryRecvError::Disconnected))
}

/// Reads the event that is waiting, and the keys that follow it sooner than fingers could.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    // The first waits are short, so that a single key is not delayed.
    while matches!(burst.last(), Some(Event::Key(_)))
        && burst.len() < 1 << 20
        && event::poll(Duration::from_millis(if burst.len() < 3 { 1 } else { 15 }))?
    {
        burst.push(event::read()?);
    }
    Ok(burst)
}

/// Drops the rest of an escape sequence that has come as keys. crossterm reads two escapes as one
/// Esc, and many terminals send Alt and an arrow as an escape and the arrow's own sequence.
fn without_stray_sequences(burst: Vec<Event>) -> Vec<Event> {
    let character = |event: &Event| event.as_key_event()?.code.as_char();
    let mut events = burst.into_iter().peekable();
    let mut kept = Vec::new();
    while let Some(event) = events.next() {
        let is_escape = event.as_key_event().is_some_and(|key| key.code == KeyCode::Esc);

        let mut take = |is_wanted: fn(char) -> bool| {
            events
                .next_if(|next| character(next).is_some_and(is_wanted))
                .and_then(|next| character(&next))
        };
        if !is_escape || take(|c| matches!(c, '[' | 'O')).is_none() {
            kept.push(event);
            continue;
        }
        let parameters = std::iter::from_fn(|| take(|c| matches!(c, '0'..='?' | '['))).count();
        // An Esc before a mouse report was a real key press, so it is kept. The oldest kind of
        // report has three more characters to drop.
        if take(|_| true).is_some_and(|last| last.eq_ignore_ascii_case(&'M')) {
            kept.push(event);
            for _ in 0..if parameters == 0 { 3 } else { 0 } {
                take(|_| true);
            }
        }
    }
    kept
}

/// The burst's text, if it looks like pasted words or squares, since some terminals send a paste as
/// keys. Keys from a script are not a paste: they are few, repeated or all digits, or go to a
/// prompt.
fn as_paste(burst: &[Event], has_prompt: bool) -> Option<String> {
    let keys = burst.iter().filter_map(Event::as_key_event);
    let characters = keys.map(|key| match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char(character), false) => Some(character),
        _ => None,
    });
    let text: String = characters.collect::<Option<_>>()?;
    if text.starts_with(':') || (has_prompt && !text.trim_end().contains('\n')) {
        return None;
    }
    let letters: BTreeSet<char> =
        text.chars().filter(|&c| c.is_alphabetic() && !"hjkl".contains(c)).collect();
    let numbers =
        text.split([' ', ',', '\t']).filter(|word| word.contains(char::is_numeric)).count();
    // One repeated letter is not a word, because scripts send such runs, as in `uuuu`.
    let word = text.trim_end();
    let is_word = word.len() >= 3
        && word.chars().all(char::is_alphabetic)
        && !letters.is_empty()
        && !word.chars().all_equal();
    (is_word || letters.len() >= 4 || (letters.len() >= 2 && text.len() >= 12) || numbers >= 2)
        .then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_counts_once_whether_it_is_pressed_or_comes_only_as_a_release() {
        use KeyEventKind::{Press, Release};
        let mut held = BTreeSet::new();
        let events = [('1', Press), ('1', Release), ('é', Press), ('é', Release), ('↘', Release)];
        let counted = events.map(|(character, kind)| {
            let key = KeyEvent::new_with_kind(KeyCode::Char(character), KeyModifiers::NONE, kind);
            counts(&mut Event::Key(key), &mut held)
        });
        assert_eq!(counted, [true, false, true, false, true]);
    }

    #[test]
    fn alt_and_backspace_is_an_edit_at_the_prompt_and_an_escape_elsewhere() {
        let key = KeyEvent::new(KeyCode::Backspace, KeyModifiers::ALT);
        let mut canvas = Canvas::default();
        assert_eq!(translate(Event::Key(key), &canvas).code(), KeyCode::Esc);
        canvas.caret = Some((0, 0).into());
        assert_eq!(translate(Event::Key(key), &canvas), Input::Key(key));
    }

    #[test]
    fn the_rest_of_an_escape_sequence_is_no_run_of_keys() {
        let keys = |text: &str| {
            let key =
                |c| Event::Key(if c == '\x1B' { KeyCode::Esc } else { KeyCode::Char(c) }.into());
            Vec::from_iter(text.chars().map(key))
        };
        for rest in ["[D", "OA", "[1;5C", "[<35;12;4M", "[[A", "[3~", "[MC12"] {
            assert_eq!(
                without_stray_sequences(keys(&format!("1\x1B{rest}u"))),
                keys(if rest.contains('M') { "1\x1Bu" } else { "1u" }),
                "{rest}"
            );
        }
        assert_eq!(without_stray_sequences(keys("[D\x1Bq")), keys("[D\x1Bq"));
    }

    fn is_paste(text: &str, has_prompt: bool) -> bool {
        let key = |c| Event::Key(if c == '\r' { KeyCode::Enter } else { KeyCode::Char(c) }.into());
        as_paste(&Vec::from_iter(text.chars().map(key)), has_prompt).is_some()
    }

    #[test]
    fn text_is_a_paste_and_a_scripts_keys_are_not() {
        for text in [
            "p1x7s2mq04tv9",
            "solve",
            "hint\r",
            "Zip",
            "a1 b3",
            "1 4 7\r6 0 2\r",
            "https://example.org",
        ] {
            assert!(is_paste(text, false), "{text}");
        }
        for keys in ["q", "uuuu", "\r12312312312312u", "jjllkh\rq", ":save game\r", "n5\r"] {
            assert!(!is_paste(keys, false), "{keys}");
        }
        assert!(!is_paste("solve\r", true) && is_paste("solve\rquit", true));
    }
}
