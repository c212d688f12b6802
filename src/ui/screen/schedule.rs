//! The full screen's frame: which screen has the keys, the order of the systems, and the time.

use std::time::Duration;

use bevy_app::{MainScheduleOrder, PreUpdate};
use bevy_state::state::setup_state_transitions_in_world;

use super::{basics::*, canvas};
use crate::game::GameSystems;

/// The full screen's parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ScreenSystems {
    /// The systems that hide or freeze the board are offered the input first.
    FirstKeys,
    /// The game's mode, a tour or a puzzle, is offered the input before the board's own keys.
    ModeKeys,
    /// The preferences take effect.
    Adjust,
    /// The pointer and the animation catch up with the game. This set and the later ones run in
    /// `PostUpdate`, because all of `Update` is then done, and because Bevy builds two small
    /// schedules faster than one large one.
    Follow,
    /// Each square gets its [`Face`](super::board::Face). From here on, all is part of
    /// [`GameSystems::Drawing`].
    Faces,
    /// The mode changes the faces.
    ModeFaces,
    DrawBoard,
    WritePanel,
    /// The mode adds its lines to the panel.
    ModePanel,
    DrawPanel,
}

pub(super) fn plugin(app: &mut App) {
    use {Screen::*, ScreenSystems::*};
    // Sets up states without `StatesPlugin`, because a rule may add that plugin and Bevy refuses a
    // second copy.
    setup_state_transitions_in_world(app.world_mut());
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(PreUpdate, StateTransition);
    app.init_state::<Screen>().add_observer(open_screen);
    for screen in
        [Board, Prompt, Help, Menu, Making, Saves, NoTour, Journey, Record, Title, Inspector]
    {
        app.configure_sets(Update, screen.run_if(in_state(screen)));
        app.configure_sets(PostUpdate, screen.run_if(in_state(screen)));
    }
    let screens = || {
        (Board, Prompt, Help, Menu, Making, Saves, NoTour, Journey, Record, Title, Inspector)
            .chain()
    };
    let drawing = (Faces, ModeFaces, DrawBoard, WritePanel, ModePanel, DrawPanel, screens());
    app.init_resource::<Input>()
        .init_resource::<Canvas>()
        .init_resource::<Clock>()
        .configure_sets(Update, (screens(), Adjust).chain().in_set(GameSystems::Input))
        .configure_sets(Update, ModeKeys.in_set(Board))
        .configure_sets(
            Update,
            FirstKeys.run_if(in_state(Board)).before(Board).in_set(GameSystems::Input),
        )
        .configure_sets(PostUpdate, (Follow, GameSystems::Drawing).chain())
        .configure_sets(PostUpdate, drawing.chain().in_set(GameSystems::Drawing))
        .add_systems(Update, close_popup.after(Inspector).before(Adjust))
        .add_systems(
            PostUpdate,
            (canvas::clear.before(Faces), canvas::finish.after(Inspector))
                .in_set(GameSystems::Drawing),
        );
}

fn open_screen(request: On<Request>, mut screen: ResMut<NextState<Screen>>) {
    if let Request::Open(wanted) = *request {
        screen.set(wanted);
    }
}

/// Esc or `q` leads back to the board, unless a screen has taken the key.
fn close_popup(input: Res<Input>, mut screen: ResMut<NextState<Screen>>) {
    if matches!(input.code(), KeyCode::Esc | KeyCode::Char('q')) {
        screen.set(Screen::Board);
    }
}

/// The frame's time. An animation asks here for its next frame; otherwise the runner sleeps.
#[derive(Resource, Default)]
pub(super) struct Clock {
    /// When this frame began, counted from the start of the program.
    pub now: Duration,
    /// When the next frame is due even if nothing happens.
    pub alarm: Option<Duration>,
}

impl Clock {
    pub fn wake_at(&mut self, time: Duration) {
        self.alarm = Some(self.alarm.map_or(time, |alarm| alarm.min(time)));
    }
}
