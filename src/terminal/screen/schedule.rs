//! The order in which the full screen's systems run, within a front end's parts of a frame.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;

use super::{
    canvas::{self, Canvas},
    clock::Clock,
    input::Input,
};
use crate::terminal::requests::{FrontEndSystems, Request, Screen};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ScreenSystems {
    /// A plugin takes an input that is its own business, before the board sees it.
    Intercept,
    /// The screen that has the keys takes the frame's input.
    Listen,
    /// A screen that was asked for gets ready.
    Open,
    /// What the screens remember catches up with the game.
    Follow,
    /// Each square gets its look. This and the rest are in `PostUpdate`: they only picture the game,
    /// and Bevy builds two small schedules sooner than one large one.
    Dress,
    DrawBoard,
    DrawPanel,
    /// Any screen that lies over the board.
    DrawPopup,
}

pub(super) fn plugin(app: &mut App) {
    use ScreenSystems::*;
    let listening = (Intercept, Listen, Open).chain().in_set(FrontEndSystems::Listen);
    app.init_resource::<Screen>()
        .init_resource::<Input>()
        .init_resource::<Canvas>()
        .init_resource::<Clock>()
        .configure_sets(Update, (listening, Follow.in_set(FrontEndSystems::Show)))
        .configure_sets(PostUpdate, (Dress, DrawBoard, DrawPanel, DrawPopup).chain())
        .add_systems(Update, open_screens.after(Listen).before(Open).in_set(FrontEndSystems::Listen))
        .add_systems(PostUpdate, canvas::clear.after(Dress).before(DrawBoard))
        .add_systems(PostUpdate, canvas::finish.after(DrawPopup));
    // Each input is for one plugin alone, and one popup is open at a time, so no order is needed here.
    for set in [Intercept, Listen, Open] {
        app.configure_sets(Update, set.ambiguous_with(set));
    }
    app.configure_sets(PostUpdate, DrawPopup.ambiguous_with(DrawPopup));
}

fn open_screens(mut requests: MessageReader<Request>, mut screen: ResMut<Screen>) {
    for request in requests.read() {
        if let Request::Open(wanted) = request {
            *screen = *wanted;
        }
    }
}
