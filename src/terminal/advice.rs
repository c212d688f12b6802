//! Puts the player's questions to the coach, on another thread, and acts on the answers.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, TryRecvError, channel},
    },
    thread::JoinHandle,
};

use bevy_ecs::prelude::*;

use super::command::{Command, Say};
use crate::{
    board::{Position, Size},
    coach::{Coach, Diagnosis, Verdict},
    game::{Intent, Moved},
    rules::{Path, Variant},
    solver::Monitor,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Hint,
    Why,
    Rewind,
    Solve,
    /// Which of the legal moves still win.
    Survey,
}

/// What the coach has said of the position as it stands.
#[derive(Default)]
pub(super) struct Advice {
    pub hint: Option<Position>,
    pub survey: Option<Vec<(Position, Verdict)>>,
    /// The step that lost the game.
    pub mistake: Option<Position>,
}

#[derive(Resource, Default)]
pub(super) struct Adviser {
    pub advice: Advice,
    /// Called from the coach's thread when an answer is ready. Without it the frame waits instead.
    pub wake: Option<Arc<dyn Fn() + Send + Sync>>,
    consultations: Vec<Consultation>,
    known_win: Option<Arc<[Position]>>,
}

struct Consultation {
    question: Question,
    monitor: Arc<Monitor>,
    /// Disconnects when the thread is done, even by a panic.
    done: Mutex<Receiver<()>>,
    thread: JoinHandle<Reply>,
}

#[derive(Default)]
struct Reply {
    words: Option<String>,
    intent: Option<Intent>,
    advice: Advice,
    known_win: Option<Arc<[Position]>>,
}

/// Calls its function when dropped.
struct OnExit(Option<Arc<dyn Fn() + Send + Sync>>);

impl Drop for OnExit {
    fn drop(&mut self) {
        self.0.iter().for_each(|wake| wake());
    }
}

impl Adviser {
    pub fn is_thinking(&self) -> bool {
        !self.consultations.is_empty()
    }

    pub fn ask(&mut self, question: Question, variant: &Variant, path: &Path) {
        if self.consultations.iter().any(|consultation| consultation.question == question) {
            return;
        }
        let (variant, path): (_, Vec<_>) = (variant.clone(), path.iter().map(|square| square.position).collect());
        let (monitor, known_win, wake) = (Arc::<Monitor>::default(), self.known_win.clone(), OnExit(self.wake.clone()));
        let ((working, done), watched) = (channel(), monitor.clone());
        let thread = std::thread::spawn(move || {
            // Dropped in this order, so that a woken frame finds the answer ready.
            let _guards = (working, wake);
            let Ok(mut coach) = Coach::new(&variant, watched) else { return Reply::default() };
            coach.known_win = known_win;
            let reply = answer(&mut coach, question, &path, variant.setup.size);
            Reply { known_win: coach.known_win, ..reply }
        });
        self.consultations.push(Consultation { question, monitor, done: Mutex::new(done), thread });
    }

    fn forget(&mut self) {
        self.consultations.drain(..).for_each(|consultation| consultation.monitor.cancel());
        self.advice = Advice::default();
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.forget();
    }
}

pub(super) fn consult(
    mut commands: MessageReader<Command>,
    (variant, path): (Res<Variant>, Res<Path>),
    mut adviser: ResMut<Adviser>,
    (mut say, mut intents): (MessageWriter<Say>, MessageWriter<Intent>),
) {
    let mut is_about_to_change = false;
    for command in commands.read() {
        match command {
            Command::Ask(question) => adviser.ask(*question, &variant, &path),
            Command::Play(_) => is_about_to_change = true,
            _ => {}
        }
    }
    let must_wait = adviser.wake.is_none();
    let is_done = |consultation: &mut Consultation| {
        !is_about_to_change
            && (must_wait
                || consultation.done.get_mut().is_ok_and(|done| done.try_recv() == Err(TryRecvError::Disconnected)))
    };
    // One a frame, since an answer may change the position that the others are about.
    let Some(consultation) = adviser.consultations.extract_if(.., is_done).next() else { return };
    let reply = consultation.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    say.write_batch(reply.words.map(Say::new));
    intents.write_batch(reply.intent);
    adviser.known_win = reply.known_win;
    let advice = &mut adviser.advice;
    (advice.hint, advice.mistake) = (reply.advice.hint.or(advice.hint), reply.advice.mistake.or(advice.mistake));
    advice.survey = reply.advice.survey.or(advice.survey.take());
    adviser.wake.iter().filter(|_| adviser.is_thinking()).for_each(|wake| wake());
}

pub(super) fn forget_after_moves(mut moved: MessageReader<Moved>, mut adviser: ResMut<Adviser>) {
    if moved.read().count() > 0 {
        adviser.forget();
    }
}

const UNKNOWN: &str = "The coach ran out of time, and does not know whether a win remains.";

fn answer(coach: &mut Coach, question: Question, path: &[Position], size: Size) -> Reply {
    let say = |words: &str| Reply { words: Some(words.into()), ..Reply::default() };
    if question == Question::Survey {
        return Reply { advice: Advice { survey: Some(coach.survey(path)), ..Advice::default() }, ..Reply::default() };
    }
    if question == Question::Hint {
        return match coach.verdict(path) {
            Verdict::Winning(win) if win.len() == path.len() => say("The tour is complete."),
            Verdict::Winning(win) => {
                let hint = win[path.len()];
                let label = coach.moves(path).into_iter().zip(1..).find(|&(to, _)| to == hint && !path.is_empty());
                let label = label.map(|(_, label)| format!(", move {label},")).unwrap_or_default();
                Reply {
                    advice: Advice { hint: Some(hint), ..Advice::default() },
                    ..say(&format!("Hint: {}{label} still wins.", size.spell(hint)))
                }
            }
            Verdict::Lost(reason) if path.is_empty() => say(&no_tour(reason)),
            Verdict::Lost(_) => say("No move wins from here. Ask why, or rewind."),
            Verdict::Unknown => say(UNKNOWN),
        };
    }
    let (kept, mistake) = match coach.diagnose(path) {
        Diagnosis::Winnable if question == Question::Solve => (path.len(), String::new()),
        Diagnosis::Winnable => return say("Nothing has gone wrong: this game can still be won."),
        Diagnosis::Unknown => return say(UNKNOWN),
        Diagnosis::LostSomewhere => {
            return say("No win remains, but the coach ran out of time, and does not know since when.");
        }
        Diagnosis::LostAt { step: 0, reason } => return say(&no_tour(reason)),
        Diagnosis::LostAt { step, reason } => {
            let reason = reason.unwrap_or_else(|| "every way on from there fails".into());
            (step - 1, format!("The game was lost at step {step}, {}: {reason}.", size.spell(path[step - 1])))
        }
    };
    if question == Question::Why {
        return Reply { advice: Advice { mistake: Some(path[kept]), ..Advice::default() }, ..say(&mistake) };
    }
    match (coach.verdict(&path[..kept]), question) {
        (Verdict::Lost(reason), _) => say(&no_tour(reason)),
        (_, Question::Rewind) => Reply {
            intent: Some(Intent::Replace(path[..kept].into())),
            ..say(&format!("{mistake} Rewound to just before it."))
        },
        (Verdict::Winning(win), _) => {
            let words = (kept < path.len())
                .then(|| format!("It leaves your path at step {}, where the game was lost.", kept + 1));
            Reply { intent: Some(Intent::Replace(win.to_vec())), words, ..Reply::default() }
        }
        (Verdict::Unknown, _) => say(UNKNOWN),
    }
}

fn no_tour(reason: Option<String>) -> String {
    format!("This game cannot be won at all: {}.", reason.as_deref().unwrap_or("it has no tour"))
}
