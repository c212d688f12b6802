//! What ran in a frame. Bevy counts a tick for each system that it runs, and stamps the system with
//! it, so nothing is traced: the stamps are read afterwards.

use bevy_ecs::{
    change_detection::Tick, message::MessageCursor, prelude::*, system::SystemChangeTick,
};
use disqualified::ShortName;

use super::Section;
use crate::{
    game::{Intent, Outcome, Path},
    rules::Say,
};

/// The last frame that had an intent, or in which the path changed.
#[derive(Resource, Default)]
pub(super) struct LastFrame {
    ticks: [Tick; 2],
    intents: Vec<Intent>,
    /// The systems that ran: each one's last tick, its schedule or other means of running, and its
    /// name.
    runs: Vec<(Tick, String, String)>,
    messages: Vec<String>,
    said: Vec<String>,
    outcome: Option<Outcome>,
}

pub(super) fn remember(
    world: &World,
    ticks: SystemChangeTick,
    mut intents: Local<MessageCursor<Intent>>,
    mut said: MessageReader<Say>,
    mut commands: Commands,
) {
    let intents: Vec<Intent> =
        world.get_resource().map(|all| intents.read(all).cloned().collect()).unwrap_or_default();
    let said = said.read().map(|say| format!("Say({:?})", say.text()));
    let mut frame =
        LastFrame { ticks: [ticks.last_run(), ticks.this_run()], intents, ..LastFrame::default() };
    if frame.intents.is_empty() && !frame.includes(world.resource_ref::<Path>().last_changed()) {
        said.last();
        return;
    }
    frame.said = said.collect();
    frame.runs = runs(world).filter(|&(tick, ..)| frame.includes(tick)).collect();
    frame.runs.sort_by_key(|&(tick, ..)| tick.get().wrapping_sub(ticks.last_run().get()));
    frame.messages = resources_like(world, "Messages")
        .filter(|(_, [_, changed])| frame.includes(*changed))
        .map(|it| it.0)
        .collect();
    frame.outcome = world.get_resource().cloned();
    commands.insert_resource(frame);
}

/// Every system and observer that has ever run.
fn runs(world: &World) -> impl Iterator<Item = (Tick, String, String)> {
    let mut runs = Vec::new();
    for (label, schedule) in world.resource::<Schedules>().iter() {
        for (_, system) in schedule.systems().into_iter().flatten() {
            runs.push((system.get_last_run(), format!("{label:?}"), system.name().as_string()));
        }
    }
    // Finds the runs of observers and cached systems by their change ticks: Bevy writes to an
    // observer when it runs it, and inserts a cached system's resource anew.
    let observers = world.iter_entities().filter_map(|entity| entity.get_ref::<Observer>());
    let observers = observers.filter(|observer| observer.last_changed() != observer.added());
    runs.extend(observers.map(|observer| {
        (observer.last_changed(), "observer".into(), observer.system_name().as_string())
    }));
    runs.extend(
        resources_like(world, "CachedSystemId")
            .map(|(name, [added, _])| (added, "on demand".into(), name)),
    );
    runs.into_iter()
}

/// For each resource of the type `generic<T>`: the name of `T`, and when it was added and last
/// changed.
fn resources_like(world: &World, generic: &str) -> impl Iterator<Item = (String, [Tick; 2])> {
    world.iter_resources().filter_map(move |(id, info, _)| {
        let name = info.name();
        let ticks = world.get_resource_change_ticks_by_id(id)?;
        let (_, argument) = name.split_once('<').filter(|(outer, _)| outer.ends_with(generic))?;
        Some((argument.strip_suffix('>')?.into(), [ticks.added, ticks.changed]))
    })
}

/// A type's or a function's name without its modules.
pub(super) fn short(name: &str) -> String {
    ShortName(name).to_string()
}

impl LastFrame {
    pub fn includes(&self, tick: Tick) -> bool {
        let [before, end] = self.ticks.map(|tick| tick.get());
        (1..=end.wrapping_sub(before)).contains(&tick.get().wrapping_sub(before))
    }

    pub fn sections(&self) -> Vec<Section> {
        let section = |title: &str, lines: Vec<String>| Section { title: title.into(), lines };
        let told = Vec::from_iter(
            self.runs
                .iter()
                .filter(|(.., name)| !name.starts_with("bevy_") && !name.contains("bevy_state::")),
        );
        let runs = told.chunk_by(|one, next| one.1 == next.1).map(|group| {
            format!(
                "{}: {}",
                group[0].1,
                Vec::from_iter(group.iter().map(|(.., name)| short(name))).join(", ")
            )
        });
        let messages = self.messages.iter().map(|name| short(name)).filter(|name| name != "Say");
        let mut sections = vec![
            section("Intent", self.intents.iter().map(|intent| format!("{intent:?}")).collect()),
            section("What ran, in order", runs.collect()),
            section("Messages", messages.chain(self.said.clone()).collect()),
            section("Outcome", self.outcome.iter().map(|outcome| format!("{outcome:?}")).collect()),
        ];
        sections.retain(|section| !section.lines.is_empty());
        sections
    }
}
