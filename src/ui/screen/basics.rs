//! The imports for modules that cannot use the prelude, because it re-exports their own items.

pub(super) use bevy_app::{App, PostUpdate, Update};
pub(super) use bevy_ecs::prelude::*;
pub(super) use bevy_state::prelude::*;
pub(super) use crossterm::event::KeyCode;
pub(super) use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

pub(super) use super::{
    canvas::Canvas,
    input::Input,
    theme::{Theme, Tone},
};
pub(super) use crate::ui::{
    actions::Actions,
    requests::{Request, Screen},
};
