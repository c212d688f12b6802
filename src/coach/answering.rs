//! Starts a job for each question, and acts on its reply.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    marks::{Blamed, Cited, Hinted, clear},
    reply::{Question, Reply, reply},
    thinking::{CoachSystems, Thinker},
};
use crate::{
    board::Grid,
    game::{Intent, IntentQueue, Moved},
    rules::Say,
    solver::Job,
};

#[derive(Component, PartialEq)]
struct Asked(Question);

pub(super) fn plugin(app: &mut App) {
    // A question that comes with a move is about the position after it, and waits a frame for that.
    let answer = (start_thinking, act_on_reply).chain().run_if(is_position_settled);
    let forget =
        (cancel_questions, clear::<Hinted>, clear::<Blamed>, clear::<Cited>).chain().run_if(on_message::<Moved>);
    app.add_message::<Question>()
        .add_systems(Update, answer.in_set(CoachSystems::Answer))
        .add_systems(Update, forget.in_set(CoachSystems::Forget));
}

fn is_position_settled(queue: Res<IntentQueue>, intents: Res<Messages<Intent>>) -> bool {
    !queue.is_waiting(&intents)
}

fn start_thinking(mut questions: MessageReader<Question>, asked: Query<&Asked>, mut thinker: Thinker) {
    for &question in questions.read() {
        if !asked.iter().any(|asked| asked.0 == question) {
            thinker.start(Asked(question), move |judge, path| reply(judge, question, path));
        }
    }
}

fn act_on_reply(
    mut jobs: Query<(Entity, &mut Job<Reply>)>,
    grid: Res<Grid>,
    (mut say, mut intents): (MessageWriter<Say>, MessageWriter<Intent>),
    mut commands: Commands,
) {
    for (entity, mut job) in &mut jobs {
        let Some(reply) = job.finish() else { continue };
        commands.entity(entity).despawn();
        say.write_batch(reply.words.map(Say::new));
        if let Some(square) = reply.hinted.and_then(|position| grid.entity(position)) {
            commands.entity(square).insert(Hinted);
        }
        if let Some(square) = reply.blamed.and_then(|position| grid.entity(position)) {
            commands.entity(square).insert(Blamed);
        }
        for square in reply.cited.into_iter().filter_map(|position| grid.entity(position)) {
            commands.entity(square).insert(Cited);
        }
        // The other questions are about a position that this one changes.
        if let Some(intent) = reply.intent {
            intents.write(intent);
            return;
        }
    }
}

fn cancel_questions(jobs: Query<Entity, With<Asked>>, mut commands: Commands) {
    for job in &jobs {
        commands.entity(job).despawn();
    }
}
