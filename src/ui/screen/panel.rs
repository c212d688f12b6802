//! The text beside the game's board: how it stands, what was said, and what can be done.

use std::time::Duration;

use super::{
    board::legend,
    playing::{Pointer, Trial, steps_up_to},
    preferences::Preferences,
    prelude::*,
    sidebar::Notice,
    sidebar::draw_sidebar,
    title::Title,
};
use crate::{
    features::{
        coach::{Blamed, Question, Review, Thinking, Unasked, Warned},
        levels::Journey,
        notes::entries_changed,
        puzzles::filling::Filling,
        record::{Earned, clock_time},
        saves::{Checkpoint, Effort, Pause},
        status::{NextGame, Status},
    },
    game::{Ended, GameSystems, History, Intent, Occupancy, Outcome, Path, Piece},
    notation::{Setup, counted},
    rules::{ClueSquares, Ending, Panel, Say, Sight, Vocabulary},
    ui::requests::Toggle,
};

pub(super) fn plugin(app: &mut App) {
    let is_own_win = |status: Res<Status>| status.is_own_win;
    let write = (
        forget_notice.run_if(entries_changed()),
        take_notice,
        // A win clears the notice, so that the last hint is not shown with the result.
        forget_notice.run_if(not(run_once).and_eager(on_message::<Ended>).and_eager(is_own_win)),
        write_standing,
        write_goal,
        write_message,
        write_offers,
        show_the_past,
        show_clock,
    );
    let draw = (keep_six_keys, draw_sidebar).chain();
    app.init_resource::<Sidebar>()
        .init_resource::<Notice>()
        .add_systems(Update, count_time.before(GameSystems::Input))
        .add_systems(PostUpdate, write.chain().in_set(ScreenSystems::WritePanel))
        .add_systems(
            PostUpdate,
            draw.run_if(not(in_state(Screen::Title))).in_set(ScreenSystems::DrawPanel),
        );
}

/// Limits the panel to six keys. It keeps the offers, help and quit, and drops the other buttons
/// from the end.
fn keep_six_keys(mut sidebar: ResMut<Sidebar>) {
    let Sidebar { offers, buttons, .. } = &mut *sidebar;
    buttons.retain(|button| offers.iter().all(|offer| offer.input != button.input));
    while buttons.len() > 2 && offers.len() + buttons.len() > 6 {
        buttons.remove(buttons.len() - 3);
    }
}

/// Adds the goal, the rules that need saying, and a legend for any mark that is only a sign.
fn write_goal(
    status: Res<Status>,
    outcome: Res<Outcome>,
    filling: Option<Res<Filling>>,
    ending: Res<Ending>,
    setup: Res<Setup>,
    faces: Query<&Face>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut sidebar: ResMut<Sidebar>,
) {
    if outcome.is_win() {
        return;
    }
    if filling.is_none() {
        sidebar.details.extend([&status.goal[..], &status.demands].concat());
    }
    sidebar.details.extend(legend(&status.marks, faces, &layout, *theme));
    // A puzzle lists only demands that its board cannot show: closure, symmetry and joined edges.
    if filling.is_some()
        && (ending.closure.is_some() || ending.symmetry.is_some() || setup.wrap.is_some())
    {
        sidebar.details.extend(status.demands.clone());
    }
    sidebar.details.extend(status.reminders.clone());
}

fn forget_notice(mut notice: ResMut<Notice>) {
    notice.0 = None;
}

fn take_notice(mut said: MessageReader<Say>, mut notice: ResMut<Notice>) {
    let sentences: Vec<_> = said.read().map(Say::text).collect();
    if !sentences.is_empty() {
        notice.0 = Some(sentences.join("\n"));
    }
}

fn write_standing(
    status: Res<Status>,
    outcome: Res<Outcome>,
    panel: Res<Panel>,
    actions: Res<Actions>,
    layout: Res<BoardLayout>,
    checkpoint: Res<Checkpoint>,
    trial: Option<Res<Trial>>,
    warned: Option<Res<Warned>>,
    journey: Option<Res<Journey>>,
    thinking: Query<&Thinking, Without<Unasked>>,
    mut sidebar: ResMut<Sidebar>,
) {
    *sidebar = Sidebar {
        title: status.title.clone(),
        score: status.progress.clone(),
        scoreboard: status.scoreboard.clone(),
        progress: status.share,
        details: panel.lines().collect(),
        headline: status
            .headline
            .map(|words| (words, Tone::Piece))
            .or(warned.map(|_| ("This game is lost", Tone::Losing))),
        buttons: actions.buttons(&outcome).filter_map(Button::of).collect(),
        ..Sidebar::default()
    };
    if let Some(journey) = journey {
        sidebar.place = journey.0.place();
        sidebar.title.clone_from(&journey.0.title);
    }
    if checkpoint.0.is_some() && !outcome.is_win() {
        sidebar
            .buttons
            .splice(..0, Button::offer(&actions, Request::ReturnToCheckpoint, "checkpoint"));
    }
    if trial.is_some() {
        sidebar.place = "Trying your level".into();
        sidebar.buttons.pop();
        sidebar.buttons.extend(Button::offer(&actions, Request::Quit, "the editor"));
    }
    if layout.is_scrolled() {
        sidebar.details.push("The arrows scroll the board.".into());
    }
    if !thinking.is_empty() && !outcome.is_win() {
        sidebar.details.push("The coach is thinking...".into());
    }
}

fn write_message(
    status: Res<Status>,
    outcome: Res<Outcome>,
    notice: Res<Notice>,
    effort: Res<Effort>,
    earned: Option<Res<Earned>>,
    review: Option<Res<Review>>,
    history: Res<History>,
    path: Res<Path>,
    vocabulary: Res<Vocabulary>,
    piece: Res<Piece>,
    sight: Res<Sight>,
    mut sidebar: ResMut<Sidebar>,
) {
    // Removes the summary from the ending, because the line above the message has its figures.
    let ending =
        status.ending.clone().unwrap_or_default().replace(&format!(" {}", status.summary), "");
    let review = review.as_ref().map(|review| &*review.words);
    let is_new = history.edits.is_empty();
    sidebar.message = match (notice.0.as_deref(), &*outcome) {
        (notice, _) if status.is_own_win => {
            let time = clock_time(effort.time.as_secs());
            let help = counted(effort.hints, "hint");
            let lines = earned
                .iter()
                .flat_map(|earned| &earned.0)
                .map(String::as_str)
                .chain(review)
                .chain(notice);
            format!("{ending}\n\nTime {time}, {help}.\n{}", Vec::from_iter(lines).join("\n"))
        }
        (Some(notice), Outcome::Won(_) | Outcome::Verdict { .. }) => format!("{ending} {notice}"),
        (Some(notice), _) => notice.into(),
        (_, Outcome::Stuck | Outcome::MissedGoal(_)) if let Some(review) = review => {
            format!("{ending} {review}")
        }
        (_, Outcome::Placing | Outcome::Playing) if let Some(advice) = &status.advice => {
            advice.clone()
        }
        (_, Outcome::Placing) if *sight == Sight::Blind => {
            "Type the square on which to start, such as b1.".into()
        }
        (_, Outcome::Playing) if path.len() == 1 && *sight != Sight::Lit => {
            "Type a square's name to move there.".into()
        }
        (_, Outcome::Placing) => {
            format!("Choose a square for the {}: click, or arrows and Enter.", vocabulary.piece)
        }
        (_, Outcome::Playing) if path.len() == 1 && piece.is_steered() => {
            "Move with the arrows, or drag.".into()
        }
        (_, Outcome::Playing) if is_new || path.len() == 1 => if vocabulary.has_labels {
            "Press a move's number, or click it."
        } else {
            "Click a move, or use Tab and Enter."
        }
        .into(),
        _ => ending,
    };
}

fn write_offers(
    status: Res<Status>,
    outcome: Res<Outcome>,
    history: Res<History>,
    path: Res<Path>,
    pointer: Res<Pointer>,
    actions: Res<Actions>,
    warned: Option<Res<Warned>>,
    journey: Option<Res<Journey>>,
    filling: Option<Res<Filling>>,
    scene: Res<Scene>,
    review: Option<Res<Review>>,
    mut sidebar: ResMut<Sidebar>,
) {
    let enter = |caption: &str| Button::key(KeyCode::Enter, caption).main();
    let offer = |request, caption: &str| Button::offer(&actions, request, caption);
    let sequel = status.sequel.as_ref().map(|sequel| match sequel {
        NextGame::Level(level) if status.is_own_win => enter(&format!("next: {}", level.title)),
        NextGame::Level(_) => enter("try afresh"),
        NextGame::Tour(next) if next.setup.closure.is_some() => enter("next: a closed tour"),
        NextGame::Tour(next) => enter(&format!("next: {}", next.setup.size)),
        NextGame::Drill(..) => enter("run it again"),
        NextGame::Daily(daily) => enter(&format!("next: the {}", daily.noun())),
        _ if filling.is_some() => enter("next: another puzzle"),
        _ => enter("next: a puzzle"),
    });
    let map = offer(Request::Open(Screen::Journey), "the map").filter(|_| journey.is_some());
    let is_new = history.edits.is_empty();
    let offers = if !status.is_own_win
        && let Some(steps) = steps_up_to(pointer.square, &path)
    {
        [Some(enter(&format!("go back to step {steps}"))), None]
    } else if status.is_own_win || status.headline.is_some() {
        let numbers = offer(Request::Toggle(Toggle::StepNumbers), "the numbers")
            .filter(|_| scene.is_finished);
        [sequel, numbers.or(map)]
    } else if let Some(steps) = review.and_then(|review| review.sound_steps) {
        [
            offer(Request::Ask(Question::Rewind), &format!("go back to before step {}", steps + 1)),
            sequel,
        ]
    } else if warned.as_deref() == Some(&Warned::Earlier) {
        [
            offer(Request::Ask(Question::Why), "ask why").map(Button::main),
            offer(Request::Ask(Question::Rewind), "rewind"),
        ]
    } else if warned.is_some() && !outcome.is_over() {
        [
            offer(Request::Play(Intent::Undo), "take the move back").map(Button::main),
            offer(Request::Ask(Question::Why), "ask why"),
        ]
    } else if (outcome.is_over() && !is_new) || (journey.is_some() && is_new) {
        [sequel, map]
    } else {
        return;
    };
    sidebar.offers = offers.into_iter().flatten().collect();
}

/// While the coach explains a mistake, says which earlier position the board shows.
fn show_the_past(
    blamed: Single<&Occupancy, With<Blamed>>,
    path: Res<Path>,
    clues: Res<ClueSquares>,
    actions: Res<Actions>,
    mut sidebar: ResMut<Sidebar>,
) {
    let Some(step) = blamed.step() else { return };
    sidebar.score = format!("Step {step} of your {}", path.len());
    sidebar.progress = step as f32 / clues.steps() as f32;
    let rewind = Button::offer(&actions, Request::Ask(Question::Rewind), "play on from before it")
        .map(Button::main);
    let back = Button::key(KeyCode::Esc, "back to the present");
    sidebar.offers = rewind.into_iter().chain([back]).collect();
}

/// The time of the game's last frame. It is removed while the game is suspended, so that the time
/// away is not counted.
#[derive(Resource)]
pub(super) struct LastFrameTime(Duration);

/// Adds the time since the last frame to the playing time, unless the game is won, paused or under
/// the title.
fn count_time(
    clock: Res<Clock>,
    outcome: Res<Outcome>,
    pause: Res<Pause>,
    status: Res<Status>,
    title: Option<Res<Title>>,
    last: Option<Res<LastFrameTime>>,
    mut effort: ResMut<Effort>,
    mut commands: Commands,
) {
    if let Some(last) =
        last.filter(|_| !outcome.is_win() && !status.is_own_win && !pause.0 && title.is_none())
    {
        effort.time += clock.now.saturating_sub(last.0);
    }
    commands.insert_resource(LastFrameTime(clock.now));
}

fn show_clock(
    preferences: Res<Preferences>,
    status: Res<Status>,
    effort: Res<Effort>,
    outcome: Res<Outcome>,
    mut clock: ResMut<Clock>,
    mut sidebar: ResMut<Sidebar>,
) {
    if (preferences.clock || status.is_timed) && !outcome.is_win() && !status.is_own_win {
        let seconds = effort.time.as_secs();
        sidebar.time =
            clock_time(status.time_limit.map_or(seconds, |limit| limit.saturating_sub(seconds)));
        let next_second = clock.now + Duration::from_secs(effort.time.as_secs() + 1) - effort.time;
        clock.wake_at(next_second);
    }
}
