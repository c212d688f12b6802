//! What every screen is made with.

pub(super) use super::{
    basics::*,
    board::{BoardLayout, Face, Scene, TrailMode},
    schedule::{Clock, ScreenSystems},
    sidebar::Sidebar,
    widgets::{Button, Popup, Scroll, wrapped},
};
