//! The imports that every screen needs.

pub(super) use super::{
    basics::*,
    board::{BoardLayout, Face, Scene, TrailMode},
    schedule::{Clock, ScreenSystems},
    sidebar::Sidebar,
    widgets::{Button, Popup, Scroll, wrapped},
};
