//! A day's puzzle.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;

use super::status::{ModeSystems, Status};
use crate::notation::Day;

#[derive(Resource, Clone, Copy)]
pub(crate) struct Daily(pub Day);

impl Plugin for Daily {
    fn build(&self, app: &mut App) {
        app.insert_resource(*self).add_systems(Update, describe.in_set(ModeSystems::Occasion));
    }
}

fn describe(daily: Res<Daily>, mut status: ResMut<Status>) {
    let level = daily.0.level().word();
    status.name = Some(format!("Daily {}, {level}", daily.0));
    status.short_name = "the daily".into();
    status.kind = format!("daily, {level}");
}
