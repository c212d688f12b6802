//! Starts a job for each question, and acts on its reply.

use crate::rules::Question;
use std::collections::VecDeque;

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    marks::{Blamed, Cited, Hinted, Mistaken, ShownLeaps, clear},
    reply::Reply,
    thinking::{CoachSystems, Coaching, Helped, Thinker},
    tours,
    tutor::{PlayerEntries, explain_hint},
    warning::Warned,
};
use crate::{
    features::{
        jobs::Jobs,
        notes::{Worksheet, entries_changed},
        puzzles::filling::Filling,
    },
    game::{Grid, Intent, IntentCursor, Position},
    rules::Say,
};

#[derive(Component, PartialEq)]
struct Asked(Question);

/// The replies for the next presses of the hint key. They are dropped when the path or a note
/// changes.
#[derive(Resource, Default)]
struct Lesson(VecDeque<Reply>);

pub(super) fn plugin(app: &mut App) {
    // A question that comes with a move is about the position after it, and waits a frame for that.
    let answer = (take_questions, act_on_reply).chain().run_if(is_position_settled);
    let forget =
        (cancel_questions, clear::<Hinted>, clear::<Blamed>, clear::<Cited>, clear::<Mistaken>)
            .chain();
    app.init_resource::<Lesson>()
        .init_resource::<ShownLeaps>()
        .add_systems(Update, answer.in_set(CoachSystems::Answer))
        .add_systems(Update, forget.run_if(entries_changed()).in_set(CoachSystems::Forget));
}

fn is_position_settled(queue: Res<IntentCursor>, intents: Res<Messages<Intent>>) -> bool {
    !queue.is_waiting(&intents)
}

fn take_questions(
    mut questions: MessageReader<Question>,
    asked: Query<&Asked>,
    coaching: Res<Coaching>,
    worksheet: Res<Worksheet>,
    filling: Option<Res<Filling>>,
    mut thinker: Thinker<Reply>,
    mut speaker: Speaker,
) {
    for &question in questions.read() {
        // The next stage of the last hint is already known, so it needs no job and is not counted
        // as another hint.
        if let Some(reply) = speaker.lesson.0.pop_front_if(|_| question == Question::Hint) {
            speaker.deliver(reply);
        } else if asked.iter().all(|asked| asked.0 != question) {
            let mut advisers = coaching.advisers.clone();
            if filling.is_some() {
                advisers.insert(0, explain_hint);
            }
            let is_line = filling.as_ref().is_some_and(|filling| !filling.has_numbers);
            let worksheet = worksheet.clone();
            thinker.start(Asked(question), move |analyst, path| {
                let entries = PlayerEntries { worksheet, made: path.to_vec(), is_line };
                let advice = advisers.iter().find_map(|advise| advise(analyst, question, &entries));
                advice.unwrap_or_else(|| tours::advise(analyst, question, path))
            });
        }
    }
}

fn act_on_reply(mut jobs: Jobs<Reply>, mut speaker: Speaker) {
    for reply in jobs.finished() {
        let changes_position = !reply.intents.is_empty();
        speaker.commands.trigger(Helped { is_solution: reply.is_solution });
        speaker.deliver(reply);
        // Leaves the other replies undelivered, because they are about the position before this
        // change.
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
        self.intents.write_batch(reply.intents);
        if !reply.lesson.is_empty() {
            self.lesson.0 = reply.lesson.into();
        }
        for square in &self.cited {
            self.commands.entity(square).remove::<Cited>();
        }
        self.commands.insert_resource(ShownLeaps(reply.leaps));
        if reply.is_lost {
            self.commands.insert_resource(Warned::Earlier);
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

fn cancel_questions(mut jobs: Jobs<Reply>, mut lesson: ResMut<Lesson>, mut commands: Commands) {
    commands.insert_resource(ShownLeaps::default());
    commands.remove_resource::<Warned>();
    lesson.0.clear();
    jobs.cancel();
}
