//! Starts a job for each question, and acts on its reply.

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    marks::{Blamed, Cited, Hinted, Mistaken, clear},
    reply::{Question, Reply, reply},
    thinking::{CoachSystems, Thinker},
    tutor::{Lesson, PlayerEntries},
};
use crate::{
    board::{Grid, Position},
    game::{Intent, IntentQueue, Notes, Worksheet, entries_changed},
    rules::{Path, Say},
    solver::Jobs,
};

#[derive(Component, PartialEq)]
struct Asked(Question);

/// This frame's questions that need a job.
#[derive(Resource, Default)]
struct Unanswered(Vec<Question>);

pub(super) fn plugin(app: &mut App) {
    // A question that comes with a move is about the position after it, and waits a frame for that.
    let answer = (go_on_with_lesson, start_thinking, act_on_reply).chain().run_if(is_position_settled);
    let forget = (cancel_questions, clear::<Hinted>, clear::<Blamed>, clear::<Cited>, clear::<Mistaken>)
        .chain()
        .run_if(entries_changed());
    app.add_message::<Question>()
        .init_resource::<Lesson>()
        .init_resource::<Unanswered>()
        .add_systems(Update, answer.in_set(CoachSystems::Answer))
        .add_systems(Update, forget.in_set(CoachSystems::Forget));
}

fn is_position_settled(queue: Res<IntentQueue>, intents: Res<Messages<Intent>>) -> bool {
    !queue.is_waiting(&intents)
}

/// A hint that goes on from the last one needs no thought.
fn go_on_with_lesson(mut questions: MessageReader<Question>, mut speaker: Speaker, mut unanswered: ResMut<Unanswered>) {
    for &question in questions.read() {
        match speaker.lesson.0.pop_front_if(|_| question == Question::Hint) {
            Some(stage) => speaker.deliver(stage.into()),
            None => unanswered.0.push(question),
        }
    }
}

fn start_thinking(
    mut unanswered: ResMut<Unanswered>,
    asked: Query<&Asked>,
    mut thinker: Thinker<Reply>,
    worksheet: Res<Worksheet>,
    notes: Res<Notes>,
    path: Res<Path>,
) {
    for question in unanswered.0.drain(..).filter(|&question| !asked.iter().any(|asked| asked.0 == question)) {
        let entries = PlayerEntries { worksheet: worksheet.clone(), notes: notes.clone(), made: path.positions() };
        thinker.start(Asked(question), move |judge, _| reply(judge, question, &entries));
    }
}

fn act_on_reply(mut jobs: Jobs<Reply>, mut speaker: Speaker) {
    for reply in jobs.finished() {
        let changes_position = reply.intent.is_some();
        speaker.deliver(reply);
        // The other questions are about the position as it was.
        if changes_position {
            return;
        }
    }
}

#[derive(SystemParam)]
struct Speaker<'w, 's> {
    grid: Res<'w, Grid>,
    lesson: ResMut<'w, Lesson>,
    cited: Query<'w, 's, Entity, With<Cited>>,
    say: MessageWriter<'w, Say>,
    intents: MessageWriter<'w, Intent>,
    commands: Commands<'w, 's>,
}

impl Speaker<'_, '_> {
    fn deliver(&mut self, reply: Reply) {
        self.say.write_batch(reply.words.map(Say::new));
        self.intents.write_batch(reply.intent);
        if !reply.lesson.is_empty() {
            self.lesson.0 = reply.lesson.into();
        }
        for square in &self.cited {
            self.commands.entity(square).remove::<Cited>();
        }
        self.mark(reply.hinted, Hinted);
        self.mark(reply.blamed, Blamed);
        self.mark(reply.cited, Cited);
        self.mark(reply.mistaken, Mistaken);
    }

    fn mark(&mut self, squares: impl IntoIterator<Item = Position>, mark: impl Component + Copy) {
        for square in squares.into_iter().filter_map(|position| self.grid.entity(position)) {
            self.commands.entity(square).insert(mark);
        }
    }
}

fn cancel_questions(mut jobs: Jobs<Reply>, mut lesson: ResMut<Lesson>) {
    lesson.0.clear();
    jobs.cancel();
}
