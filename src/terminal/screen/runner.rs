//! Runs a frame whenever something happens, and otherwise sleeps.

use std::{
    io,
    sync::mpsc::{Receiver, Sender, channel},
    time::Instant,
};

use bevy_app::{App, AppExit};
use bevy_ecs::prelude::*;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::Frame;

use super::tty::{INTERRUPTED, Tty, Wake};

/// One key press, click, paste or resize. A frame has at most one, so each meets the board that the
/// last one left.
#[derive(Message)]
pub(super) struct Input(pub Event);

/// Lets another thread ask for a frame.
#[derive(Resource)]
pub(super) struct Waker(pub Sender<Wake>);

#[derive(Resource, Default)]
pub(super) struct Pace {
    /// When the next frame is due even if nothing happens.
    pub alarm: Option<Instant>,
    /// Whether more input is waiting, so that this frame's picture would not be seen.
    is_hurried: bool,
    failure: Option<io::Error>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Input>().init_resource::<Pace>();
}

/// Draws a frame with `render`, unless another is about to follow.
pub(super) fn present(world: &mut World, render: impl FnOnce(&mut World, &mut Frame)) {
    if !world.resource::<Pace>().is_hurried {
        let drawn = world.resource_scope(|world, mut tty: Mut<Tty>| tty.draw(|frame| render(world, frame)));
        world.resource_mut::<Pace>().failure = drawn.err();
    }
}

/// Lends the terminal to one app after another.
pub(super) struct Runner {
    tty: Option<Tty>,
    pub waker: Sender<Wake>,
    wakes: Receiver<Wake>,
    next: Option<Wake>,
}

impl Runner {
    pub fn open() -> io::Result<Self> {
        let (waker, wakes) = channel();
        Ok(Self { tty: Some(Tty::open(&waker)?), waker, wakes, next: None })
    }

    /// Runs `app` until it asks to exit, or a signal or Ctrl-C ends it with an error code.
    pub fn run(&mut self, app: &mut App) -> io::Result<AppExit> {
        app.insert_resource(self.tty.take().expect("the terminal came back from the last app"));
        app.insert_resource(Waker(self.waker.clone()));
        let exit = self.frames(app);
        self.tty = app.world_mut().remove_resource();
        app.world_mut().resource_mut::<Messages<AppExit>>().clear();
        exit
    }

    fn frames(&mut self, app: &mut App) -> io::Result<AppExit> {
        loop {
            self.next = self.next.take().or_else(|| self.wakes.try_iter().find(matters));
            app.world_mut().resource_mut::<Pace>().is_hurried = self.next.is_some();
            app.update();
            let mut pace = app.world_mut().resource_mut::<Pace>();
            let alarm = pace.alarm;
            pace.failure.take().map_or(Ok(()), Err)?;
            if let Some(exit) = app.should_exit() {
                return Ok(exit);
            }
            let wake = self.next.take().unwrap_or_else(|| self.wait(alarm));
            let mut tty = app.world_mut().resource_mut::<Tty>();
            match wake {
                Wake::Input(Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. })) => match code {
                    KeyCode::Char('c') => return Ok(AppExit::from_code(INTERRUPTED)),
                    #[cfg(unix)]
                    KeyCode::Char('z') => tty.suspend()?,
                    KeyCode::Char('l') => tty.resume()?,
                    // A line feed, which is what some terminals and pastes send for Enter.
                    KeyCode::Char('j') => drop(app.world_mut().write_message(Input(Event::Key(KeyCode::Enter.into())))),
                    _ => {}
                },
                Wake::Input(event) => drop(app.world_mut().write_message(Input(event))),
                #[cfg(unix)]
                Wake::Suspend => tty.suspend()?,
                #[cfg(unix)]
                Wake::Resume => tty.resume()?,
                Wake::Terminate(code) => return Ok(AppExit::from_code(code)),
                Wake::Refresh => {}
            }
        }
    }

    fn wait(&self, alarm: Option<Instant>) -> Wake {
        let next = || match alarm {
            Some(alarm) => self.wakes.recv_timeout(alarm.saturating_duration_since(Instant::now())).ok(),
            None => self.wakes.recv().ok(),
        };
        std::iter::from_fn(next).find(matters).unwrap_or(Wake::Refresh)
    }
}

/// Windows reports a key's release too, and a mouse reports every twitch.
fn matters(wake: &Wake) -> bool {
    match wake {
        Wake::Input(Event::Key(key)) => key.kind != KeyEventKind::Release,
        Wake::Input(Event::Mouse(mouse)) => {
            !matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_))
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_counts_when_pressed_and_not_when_released() {
        let key = |kind| Wake::Input(Event::Key(KeyEvent::new_with_kind(KeyCode::Char('1'), KeyModifiers::NONE, kind)));
        assert!(matters(&key(KeyEventKind::Press)) && !matters(&key(KeyEventKind::Release)));
    }
}
