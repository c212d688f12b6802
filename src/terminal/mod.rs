//! The front ends: systems that turn input into intents, and draw what the game made of them.

mod actions;
mod description;
mod effort;
mod launch;
mod line;
mod lists;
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
    use bevy_app::{App, PostUpdate, Update};
    use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

    use crate::rules::{Rule, Variant};

    /// How many pairs of a frame's systems conflict with no order between them.
    fn ambiguities(plugin: impl FnOnce(&mut App)) -> usize {
        let mut app = Variant::default().with_rule(Rule::no_crossing()).build(plugin).unwrap();
        let conflicts = |world: &mut World, schedule: &mut Schedule| {
            schedule.initialize(world).unwrap();
            schedule.graph().conflicting_systems().len()
        };
        let frame = [Update.intern(), PostUpdate.intern()];
        frame.into_iter().filter_map(|label| app.world_mut().try_schedule_scope(label, conflicts).ok()).sum()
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
