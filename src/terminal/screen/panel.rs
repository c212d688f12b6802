//! The text beside the game's board: how it stands, what was said, and what can be done.

use bevy_app::{App, PostUpdate};
use bevy_ecs::{prelude::*, system::SystemParam};
use crossterm::event::KeyCode;

use super::{
    board::BoardLayout,
    canvas::Canvas,
    ending::Sequel,
    filling::Filling,
    input::Input,
    notice::Notice,
    page::{Button, Sidebar},
    playing::steps_up_to,
    pointer::Pointer,
    preferences::Preferences,
    saves::Offer,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    board::{Closure, MoveLabel, Occupancy},
    coach::{Blamed, Exits, Question, Thinking, Unasked, Warned},
    game::{Effort, Intent, Outcome},
    notation::counted,
    puzzle::{Grade, Level},
    storage::title_of,
    terminal::{
        actions::Actions,
        prose::Prose,
        record_text::clock_time,
        requests::{Request, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw.in_set(ScreenSystems::DrawPanel));
}

#[derive(SystemParam)]
struct Situation<'w, 's> {
    prose: Prose<'w, 's>,
    actions: Res<'w, Actions>,
    effort: Res<'w, Effort>,
    notice: Res<'w, Notice>,
    pointer: Res<'w, Pointer>,
    preferences: Res<'w, Preferences>,
    layout: Res<'w, BoardLayout>,
    offer: Option<Res<'w, Offer>>,
    grade: Option<Res<'w, Grade>>,
    filling: Filling<'w, 's>,
    sequel: Res<'w, Sequel>,
    warned: Option<Res<'w, Warned>>,
    blamed: Query<'w, 's, &'static Occupancy, With<Blamed>>,
    thinking: Query<'w, 's, &'static Thinking, Without<Unasked>>,
    exits: Query<'w, 's, (&'static MoveLabel, &'static Exits)>,
}

fn draw(situation: Situation, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let prose = &situation.prose;
    let kind = match situation.grade.as_deref() {
        Some(Grade(Level::Easy)) => "Easy puzzle",
        Some(Grade(Level::Medium)) => "Medium puzzle",
        Some(Grade(_)) => "Hard puzzle",
        None if prose.clues.is_puzzle() => "Puzzle",
        None => "Knight's tour",
    };
    let piece =
        if prose.vocabulary.piece == "knight" { String::new() } else { format!(", {}", prose.vocabulary.piece) };
    let (score, progress) = situation.standing();
    let sidebar = Sidebar {
        title: title_of(&prose.variant).unwrap_or_else(|| format!("{kind}, {}{piece}", prose.vocabulary.size)),
        score,
        progress,
        details: situation.details(),
        missing: if situation.is_filling() { prose.worksheet.missing() } else { Vec::new() },
        headline: situation.headline(),
        message: situation.message(),
        offers: situation.offers(),
        buttons: situation.actions.buttons(&prose.outcome).filter_map(Button::of).collect(),
    };
    sidebar.draw(&mut canvas, *theme, &situation.layout);
}

impl Situation<'_, '_> {
    fn is_own_win(&self) -> bool {
        self.prose.outcome.is_win() && !self.prose.is_solution_shown()
    }

    fn is_filling(&self) -> bool {
        self.prose.clues.is_puzzle() && !self.prose.outcome.is_win()
    }

    /// While the coach explains a mistake, the board shows the position just after it.
    fn standing(&self) -> (String, f32) {
        match self.blamed.iter().find_map(|occupancy| occupancy.step()) {
            Some(step) => (
                format!("Step {step} of your {}", self.prose.path.len()),
                step as f32 / self.prose.clues.steps() as f32,
            ),
            None => self.prose.standing(),
        }
    }

    fn details(&self) -> Vec<String> {
        let mut details: Vec<String> = self.prose.panel.lines().collect();
        if self.layout.is_scrolled() {
            details.push("The arrows scroll the board.".into());
        }
        if self.prose.outcome.is_win() {
            return details;
        }
        if !self.thinking.is_empty() {
            details.push("The coach is thinking...".into());
        }
        if self.is_filling() {
            return details.into_iter().chain(self.prose.demands()).chain(self.prose.legend()).collect();
        }
        if self.preferences.outlooks {
            details.push(self.prose.outlook_legend().into());
        }
        if self.preferences.exits {
            details.push(self.exits());
        }
        details.extend(self.prose.goal().into_iter().chain(self.prose.legend()));
        details
    }

    /// Squares of one line have no room for their exits, so those are listed here.
    fn exits(&self) -> String {
        if self.layout.has_notes() {
            return "Under each move: how many exits it leaves.".into();
        }
        let mut exits: Vec<_> = self.exits.iter().filter_map(|(label, exits)| Some((label.0?, exits.0))).collect();
        exits.sort_unstable();
        let each: Vec<_> = exits.iter().map(|(label, exits)| format!("({label}) has {exits}")).collect();
        format!("Exits: {}", each.join(", "))
    }

    fn headline(&self) -> Option<String> {
        match *self.prose.outcome {
            _ if self.prose.has_best_length() => Some("A longest path!".into()),
            _ if !self.is_own_win() => None,
            Outcome::Won(_) if self.prose.clues.is_puzzle() => Some("Solved!".into()),
            Outcome::Won(Closure::Closed) => Some("A closed tour!".into()),
            Outcome::Won(Closure::Open) => Some("A knight's tour!".into()),
            _ => None,
        }
    }

    fn message(&self) -> String {
        let (prose, notice) = (&self.prose, self.notice.0.as_deref());
        if self.is_own_win() {
            let Effort { time, hints, undos, .. } = *self.effort;
            let (time, hints, undos) = (clock_time(time.as_secs()), counted(hints, "hint"), counted(undos, "undo"));
            let effort = format!("Time {time}, {hints}, {undos}.");
            return format!("{}\n\n{effort}\n{}", prose.ending().unwrap_or_default(), notice.unwrap_or_default());
        }
        let (is_new, piece) = (prose.history.edits.is_empty(), &prose.vocabulary.piece);
        let welcome = if is_new { "Welcome! " } else { "" };
        match (notice, &*prose.outcome) {
            (Some(notice), outcome) if prose.is_solution_shown() || matches!(outcome, Outcome::Verdict { .. }) => {
                format!("{} {notice}", prose.ending().unwrap_or_default())
            }
            (Some(notice), _) => notice.into(),
            (_, Outcome::Playing) if prose.reach().is_some_and(|reach| prose.path.len() > reach) => {
                "That is long enough to win. Play on until no move is left.".into()
            }
            (_, Outcome::Placing | Outcome::Playing)
                if let Some(stage) = prose.stage().filter(|_| is_new || !self.is_filling()) =>
            {
                stage.lesson.into()
            }
            (_, Outcome::Placing | Outcome::Playing | Outcome::Stuck) if self.is_filling() => {
                self.filling.guidance(is_new)
            }
            (_, Outcome::Placing) => format!("{welcome}Choose a square for the {piece}: click, or arrows and Enter."),
            (_, Outcome::Playing) if is_new || prose.path.len() == 1 => {
                format!("{welcome}Press a move's number, or click it.")
            }
            _ => prose.ending().unwrap_or_default(),
        }
    }

    fn offers(&self) -> Vec<Button> {
        let enter = |caption: &str| Button::new("Enter", caption, Input::key(KeyCode::Enter)).main();
        let action = |request: Request, caption: &str| {
            let key = self.actions.rows().iter().find(|row| row.request().as_ref() == Some(&request))?.key?;
            Some(Button::new(&key.to_string(), caption, Input::Button(request)))
        };
        let offers = if self.is_filling() {
            Vec::new()
        } else if !self.blamed.is_empty() {
            let back = Button::new("Esc", "back to the present", Input::key(KeyCode::Esc));
            vec![action(Request::Ask(Question::Rewind), "play on from before it").map(Button::main), Some(back)]
        } else if let Some(steps) = steps_up_to(self.pointer.square, &self.prose.path) {
            vec![Some(enter(&format!("go back to step {steps}")))]
        } else if self.is_own_win() || self.prose.has_best_length() {
            let next = self.sequel.0.as_ref().map(|(caption, _)| enter(caption));
            let map = self.prose.stage().and(action(Request::Open(Screen::Journey), "the map"));
            vec![next, map.or(action(Request::Export, "save it as a picture"))]
        } else if self.warned.is_some() && !self.prose.outcome.is_over() {
            let undo = action(Request::Play(Intent::Undo), "take the move back");
            vec![undo, action(Request::Ask(Question::Rewind), "rewind; counts as a hint")]
        } else if self.prose.stage().is_some() {
            let is_underway = !self.prose.outcome.is_over() && !self.prose.history.edits.is_empty();
            let map = action(Request::Open(Screen::Journey), "the map").filter(|_| !is_underway);
            vec![self.sequel.0.as_ref().map(|(caption, _)| enter(caption)), map]
        } else if self.prose.history.edits.is_empty() {
            let saved = self.offer.as_deref().map(|Offer(game)| format!("continue {game}"));
            let saved = saved.and_then(|caption| action(Request::Open(Screen::Saves), &caption));
            let journey = action(Request::Open(Screen::Journey), "take the journey");
            let menu = action(Request::Open(Screen::Menu), "the daily, puzzles, boards");
            // A rule needs the room to explain itself, and one that is installed leaves no journey or puzzles.
            if self.prose.variant.rules.is_empty() { vec![saved, journey, menu] } else { vec![saved] }
        } else {
            Vec::new()
        };
        offers.into_iter().flatten().collect()
    }
}
