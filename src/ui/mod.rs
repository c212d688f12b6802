//! The two front ends, the full [`screen`] and [`line`] mode, and what they share.
//!
//! Their systems turn input into intents, and draw the result. They contain no rules of the game.

mod actions;
mod line;
mod picture;
mod puzzle_text;
mod record_text;
mod requests;
mod screen;
pub(crate) mod signals;
mod test_source;
mod typing;

pub(crate) use line::{Narration, play as play_lines};
pub(crate) use picture::picture;
pub(crate) use puzzle_text::entries_picture;
pub(crate) use record_text::record_lines;
pub(crate) use screen::{Theme, edit, play as play_screen, text_of_screen, watch};
pub(crate) use typing::type_line;

#[cfg(test)]
mod tests {
    use bevy_app::{App, PostUpdate, Update};
    use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

    use crate::features::{
        host::{Audience, Host, Launch},
        status::NextGame,
    };

    /// The systems of a frame that conflict with no order between them, on a level of the journey.
    fn ambiguities(level: usize, front_end: fn(&mut App), mode: fn(&mut App)) -> Vec<String> {
        let host = Host::new(Default::default());
        let launch = Launch::of(
            NextGame::Level(host.journey().numbered(level).unwrap()),
            &host,
            Default::default(),
        );
        let mut app = launch.unwrap().start(&host, Audience::Screen, front_end).unwrap();
        mode(&mut app);
        let conflicts = |world: &mut World, schedule: &mut Schedule| {
            schedule.initialize(world).unwrap();
            let name = |wanted| {
                let mut systems = schedule.systems().unwrap();
                systems.find(|&(key, _)| key == wanted).unwrap().1.name()
            };
            let pairs = schedule.graph().conflicting_systems().iter();
            Vec::from_iter(pairs.map(|pair| format!("{} and {}", name(pair.0), name(pair.1))))
        };
        let frame = [Update.intern(), PostUpdate.intern()];
        frame
            .into_iter()
            .flat_map(|label| app.world_mut().schedule_scope(label, conflicts))
            .collect()
    }

    #[test]
    fn no_two_systems_of_a_frame_are_ambiguous() {
        // A tour, a puzzle and a longest path.
        for level in [1, 26, 39] {
            assert_eq!(ambiguities(level, super::line::plugin, |_| {}), [""; 0]);
            assert_eq!(
                ambiguities(level, super::screen::game::plugin, super::screen::game::add_controls),
                [""; 0]
            );
        }
    }

    #[test]
    fn a_system_with_no_place_in_the_frame_would_be_noticed() {
        let stray = |app: &mut App| {
            app.add_systems(Update, |_: Query<&mut crate::game::Occupancy>| {});
        };
        assert!(!ambiguities(1, super::line::plugin, stray).is_empty());
    }
}
