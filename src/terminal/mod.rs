//! The front ends: systems that turn input into intents, and draw what the game made of them.

mod actions;
mod description;
mod effort;
mod launch;
mod line;
mod prose;
mod puzzle_text;
mod record_text;
mod recording;
mod requests;
mod screen;
pub(crate) mod signals;
mod typed_lines;
mod typing;

pub(crate) use launch::{Host, Launch};
pub(crate) use line::{Narration, play as play_lines};
pub(crate) use record_text::record_lines;
pub(crate) use screen::{Theme, play as play_screen, watch};

#[cfg(test)]
mod tests {
    use bevy_app::{App, Update};
    use bevy_ecs::prelude::*;

    use crate::rules::{Rule, Variant};

    /// How many pairs of a frame's systems conflict with no order between them.
    fn ambiguities(plugin: impl FnOnce(&mut App)) -> usize {
        let mut app = Variant::default().with_rule(Rule::no_crossing()).build(plugin).unwrap();
        app.world_mut().schedule_scope(Update, |world, frame| {
            frame.initialize(world).unwrap();
            frame.graph().conflicting_systems().len()
        })
    }

    #[test]
    fn no_two_systems_of_a_frame_are_ambiguous() {
        assert_eq!(ambiguities(super::line::plugin), 0);
        assert_eq!(ambiguities(super::screen::plugin), 0);
    }

    #[test]
    fn a_system_with_no_place_in_the_frame_would_be_noticed() {
        let stray = |app: &mut App| {
            app.add_plugins(super::line::plugin).add_systems(Update, |_: Query<&mut crate::Occupancy>| {});
        };
        assert!(ambiguities(stray) > 0);
    }
}
