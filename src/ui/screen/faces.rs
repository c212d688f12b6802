//! Decides how the game's board looks: each square's face, the path, and the piece in its leap.

use crate::game::GameSystems;
use std::time::Duration;

use bevy_ecs::{query::QueryData, system::SystemParam};

use super::{
    board::Stroke, landings::OnTheWay, playing::Pointer, preferences::Preferences, prelude::*,
};
use crate::{
    features::{
        coach::{Blamed, Cited, Exits, Hinted, Outlook, ShownLeaps, Warned},
        puzzles::filling::Filling,
        status::Status,
    },
    game::{
        Closure, History, Intent, MoveLabel, Moved, Occupancy, Outcome, Path, Piece, Position,
        Square,
    },
    notation::{Colour, counted},
    rules::{Clue, ClueSquares, Ending, LineGame, Score, Sight, Vocabulary},
};

pub(super) fn plugin(app: &mut App) {
    let animate = (begin_animation.run_if(on_message::<Moved>), advance_animation);
    app.init_resource::<Animation>()
        .add_systems(Update, skip_animation.before(GameSystems::Input))
        .add_systems(PostUpdate, animate.chain().in_set(ScreenSystems::Follow))
        .add_systems(
            PostUpdate,
            (choose_labels, set_scene, set_faces).chain().in_set(ScreenSystems::Faces),
        );
}

/// Decides whether moves have number labels. They have none if they are not lit, if the arrows
/// steer the piece, or if the board has numbers of its own to confuse them with.
fn choose_labels(
    status: Res<Status>,
    piece: Res<Piece>,
    clues: Res<ClueSquares>,
    sight: Res<Sight>,
    mut vocabulary: ResMut<Vocabulary>,
) {
    vocabulary.has_labels = *sight == Sight::Lit
        && !piece.is_steered()
        && !status.marks.has_numbers()
        && !clues.go_past_start();
}

/// What a square's face depends on.
#[derive(QueryData)]
struct Facts {
    position: &'static Position,
    occupancy: &'static Occupancy,
    label: &'static MoveLabel,
    clue: Option<&'static Clue>,
    outlook: Option<&'static Outlook>,
    exits: Option<&'static Exits>,
    way: Option<&'static OnTheWay>,
    is_hinted: Has<Hinted>,
    is_cited: Has<Cited>,
}

/// The game as it is to be shown, which may be a position in its past.
#[derive(SystemParam)]
struct View<'w, 's> {
    path: Res<'w, Path>,
    clues: Res<'w, ClueSquares>,
    ending: Res<'w, Ending>,
    outcome: Res<'w, Outcome>,
    preferences: Res<'w, Preferences>,
    animation: Res<'w, Animation>,
    clock: Res<'w, Clock>,
    theme: Res<'w, Theme>,
    layout: Res<'w, BoardLayout>,
    status: Res<'w, Status>,
    vocabulary: Res<'w, Vocabulary>,
    sight: Res<'w, Sight>,
    hinted: Query<'w, 's, &'static Hinted>,
    line: Option<Res<'w, LineGame>>,
    filling: Option<Res<'w, Filling>>,
    blamed: Query<'w, 's, &'static Occupancy, With<Blamed>>,
}

fn set_scene(
    view: View,
    pointer: Res<Pointer>,
    score: Option<Res<Score>>,
    warned: Option<Res<Warned>>,
    shown: Res<ShownLeaps>,
    mut scene: ResMut<Scene>,
) {
    let is_by_length = score.is_some_and(|score| score.is_length);
    let mut path = view.path.positions();
    path.truncate(view.blamed_step().unwrap_or(usize::MAX));
    let focus = if pointer.is_shown { Some(pointer.square) } else { path.last().copied() };
    if view.is_at_rest_after_win() && *view.outcome == Outcome::Won(Closure::Closed) {
        path.push(path[0]);
    }
    let trail = match view.preferences.trail {
        // A game scored by length shows the whole path: it is short, and the player must avoid it.
        TrailMode::Tail if is_by_length => TrailMode::Whole,
        TrailMode::Tail if view.is_at_rest_after_win() || !shown.0.is_empty() => TrailMode::None,
        chosen => chosen,
    };
    let tone =
        if view.blamed_step().is_some() || warned.is_some() { Tone::Losing } else { Tone::Piece };
    *scene = Scene {
        leaps: view.animation.leaps(&view.clock).unwrap_or(path.len().saturating_sub(1) as f32),
        // In a game scored by length, a good path covers about half of the board.
        full_length: view.clues.steps() / if is_by_length { 2 } else { 1 },
        piece: (!view.is_at_rest_after_win()).then_some(tone),
        path,
        trail,
        focus,
        is_finished: view.shows_finished_line(),
        strokes: shown.0.iter().map(|&leap| (leap, Stroke::Shown)).collect(),
        has_pipe: view.has_pipe(),
        marks: view.status.marks.clone(),
    };
}

fn set_faces(mut squares: Query<(Facts, &mut Face)>, view: View, pointer: Res<Pointer>) {
    let steps_shown = view.steps_shown();
    for (facts, mut face) in &mut squares {
        let marked = |face: Face| face.marked(&view.status.marks, *facts.position, *view.theme);
        let mut new = match *facts.occupancy {
            Occupancy::Hole => Face::new("#", Tone::Hole),
            Occupancy::Knight(step) | Occupancy::Visited(step) if step as usize <= steps_shown => {
                let mut face = marked(view.visited(step));
                // A visited square hides its marks, as a key is picked up. A puzzle that is drawn
                // as a line keeps them, to show its waypoints.
                if !view.is_drawn_line() {
                    face.marks.clear();
                }
                face
            }
            _ => marked(view.free(&facts)),
        };
        if facts.is_cited && new.text.is_empty() {
            new.text = view.theme.pick("○", "o").into();
        }
        // Squares that the coach cites are lit only if no square is hinted, so a hint stands out.
        if facts.is_cited && view.hinted.is_empty() {
            new.tone = Tone::Lit;
        }
        new.has_pointer = pointer.is_shown && pointer.square == *facts.position;
        face.set_if_neq(new);
    }
}

impl View<'_, '_> {
    /// The step that the coach blames. While it explains that, the board shows the position just
    /// after it.
    fn blamed_step(&self) -> Option<usize> {
        self.blamed.iter().find_map(|occupancy| Some(occupancy.step()? as usize))
    }

    fn steps_shown(&self) -> usize {
        let flown = self.animation.leaps(&self.clock).filter(|_| self.animation.has_many_leaps());
        self.blamed_step().or(flown.map(|leaps| leaps as usize + 1)).unwrap_or(self.path.len())
    }

    /// Whether the path is a thick line, which then stands in for the visited squares' texts.
    fn has_pipe(&self) -> bool {
        self.line.is_some()
            && self.preferences.trail != TrailMode::None
            && self.filling.as_ref().is_none_or(|filling| !filling.has_numbers)
    }

    fn is_drawn_line(&self) -> bool {
        self.has_pipe() && self.filling.is_some()
    }

    /// Whether the thick line passes through `step`.
    fn is_piped(&self, step: usize) -> bool {
        let leaps = self.path[step.saturating_sub(2)..self.path.len().min(step + 1)].windows(2);
        let is_short = |leap: &[Square]| {
            let [from, to] = [leap[0].position, leap[1].position];
            from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 1
        };
        self.has_pipe() && leaps.into_iter().any(is_short)
    }

    fn is_won(&self) -> bool {
        matches!(*self.outcome, Outcome::Won(_))
    }

    fn is_at_rest_after_win(&self) -> bool {
        self.is_won() && !self.animation.is_replaying()
    }

    /// Whether a won tour is shown as its line alone.
    fn shows_finished_line(&self) -> bool {
        self.is_won()
            && !self.preferences.step_numbers
            && !self.has_pipe()
            && self.layout.has_room_for_tour(*self.theme)
    }

    fn shows_numbers(&self) -> bool {
        self.preferences.step_numbers || self.is_won()
    }

    fn visited(&self, step: u32) -> Face {
        let text = match step {
            // The square has no text, because the piece or the line is drawn there.
            _ if step as usize == self.steps_shown() && !self.is_won() => String::new(),
            _ if self.shows_finished_line() => String::new(),
            _ if self.is_piped(step as usize) && !self.preferences.step_numbers => String::new(),
            1 if self.ending.closure.is_some() && !self.is_won() => {
                return Face::new("S", Tone::Visited).inked(Colour::Yellow);
            }
            _ if self.shows_numbers() => step.to_string(),
            _ => "*".into(),
        };
        Face::new(text, Tone::Visited)
    }

    fn free(&self, facts: &FactsItem) -> Face {
        // A move with an outlook is shown even in an unlit game, because the outlook costs a hint.
        let is_lit = *self.sight == Sight::Lit || facts.outlook.is_some();
        let is_present = is_lit && self.steps_shown() == self.path.len();
        match (facts.label.0.filter(|_| is_present), facts.clue) {
            _ if let Some(face) =
                facts.way.filter(|_| is_present).and_then(|way| self.on_the_way(way, facts)) =>
            {
                face
            }
            (Some(label), _) => self.labelled(label, facts),
            _ if facts.is_hinted => Face::new("", Tone::Lit),
            (_, Some(Clue(step))) => Face::new(format!("[{step}]"), Tone::Free),
            _ if self.ending.square == Some(*facts.position) => {
                Face::new("E", Tone::Free).inked(Colour::Yellow)
            }
            // Before the first move, squares have outlooks but no labels.
            _ => match facts.outlook {
                Some(Outlook::Wins) => Face::new("+", Tone::Legal),
                Some(Outlook::Loses) => Face::new("x", Tone::Losing),
                Some(Outlook::Unknown) => Face::new("?", Tone::Free),
                None => Face::default(),
            },
        }
    }

    /// The face of a square on a slide: an arrow, or a ring where the slide stops. In place of an
    /// arrow it returns `None` if there is a label, an outlook or a hint to show.
    fn on_the_way(&self, way: &OnTheWay, facts: &FactsItem) -> Option<Face> {
        let (from, to) = (self.path.last()?.position, way.first);
        let arrow = match (to.row.cmp(&from.row) as i8, to.col.cmp(&from.col) as i8) {
            _ if way.is_landing => return Some(Face::new(self.theme.pick("○", "o"), Tone::Legal)),
            _ if self.vocabulary.has_labels || facts.outlook.is_some() || facts.is_hinted => {
                return None;
            }
            (0, 1) => self.theme.pick("→", ">"),
            (0, _) => self.theme.pick("←", "<"),
            (1, 0) => self.theme.pick("↓", "v"),
            (_, 0) => self.theme.pick("↑", "^"),
            _ => return None,
        };
        Some(Face::new(format!(" {arrow} "), Tone::Free))
    }

    fn labelled(&self, label: u32, facts: &FactsItem) -> Face {
        let (sign, verdict, tone) = match facts.outlook {
            Some(Outlook::Wins) => ("+", "+ wins", Tone::Legal),
            Some(Outlook::Loses) => ("x", "x loses", Tone::Losing),
            Some(Outlook::Unknown) => ("?", "?", Tone::Legal),
            None => ("", "", Tone::Legal),
        };
        let tone = if facts.is_hinted { Tone::Lit } else { tone };
        // A label goes in parentheses while step numbers show, so that it is not taken for one.
        let number = match self.shows_numbers() {
            _ if !self.vocabulary.has_labels && self.ending.square == Some(*facts.position) => {
                "E".into()
            }
            _ if !self.vocabulary.has_labels && self.theme.has_colour() => String::new(),
            _ if !self.vocabulary.has_labels => self.theme.pick("○", "o").into(),
            true => format!("({label})"),
            false if self.ending.square == Some(*facts.position) => format!("{label} E"),
            false => label.to_string(),
        };
        let note = match (facts.exits, self.layout.inside.width >= 7) {
            (Some(Exits(exits)), true) => {
                format!("{sign} {}", counted(exits, "exit")).trim_start().into()
            }
            (Some(Exits(exits)), false) => format!("{}{exits}", self.theme.pick("→", "->")),
            (None, true) => verdict.into(),
            (None, false) => String::new(),
        };
        Face { text: number + sign, tone, note, ..Face::default() }
    }
}

const LEAP: Duration = Duration::from_millis(130);
const REPLAY_LEAP: Duration = Duration::from_millis(45);
const LONGEST_REPLAY: Duration = Duration::from_secs(4);
const FRAME: Duration = Duration::from_millis(16);

/// How far along its path the piece is drawn. The game itself never waits for this.
#[derive(Resource, Default)]
struct Animation(Option<Flight>);

struct Flight {
    /// How many of the path's leaps are drawn at the start of the flight, and at its end.
    leaps: [f32; 2],
    began: Duration,
    lasts: Duration,
    /// Whether it replays a win, and not only the last move.
    is_replay: bool,
}

impl Animation {
    /// How many leaps are drawn at this time, or `None` if the piece is at rest.
    fn leaps(&self, clock: &Clock) -> Option<f32> {
        let Flight { leaps: [first, last], began, lasts, is_replay } = *self.0.as_ref()?;
        let time = clock.now.saturating_sub(began).div_duration_f32(lasts).min(1.0);
        // A move starts fast and lands softly.
        let left = if is_replay { 1.0 - time } else { (1.0 - time).powi(2) };
        Some(last - (last - first) * left)
    }

    fn has_many_leaps(&self) -> bool {
        self.0.as_ref().is_some_and(|Flight { leaps: [first, last], .. }| last - first > 1.0)
    }

    fn is_replaying(&self) -> bool {
        self.0.as_ref().is_some_and(|flight| flight.is_replay)
    }
}

/// Ends the animation at a key or a click. The input is not consumed, so it also has its usual effect.
fn skip_animation(input: Res<Input>, mut animation: ResMut<Animation>) {
    if !matches!(*input, Input::None | Input::Hover(_)) {
        animation.0 = None;
    }
}

fn begin_animation(
    path: Res<Path>,
    outcome: Res<Outcome>,
    history: Res<History>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut steps_before: Local<usize>,
    mut animation: ResMut<Animation>,
) {
    let before = std::mem::replace(&mut *steps_before, path.len());
    // A move has several leaps if a rule forces some.
    let is_one_move = history.edits[..history.applied].last().is_some_and(|edit| {
        matches!(edit.intent, Intent::Move(_)) && edit.kept == before && before < path.len()
    });
    let is_replay = matches!(*outcome, Outcome::Won(_));
    let first = if is_replay { 0 } else { before.saturating_sub(1) };
    let last = path.len().saturating_sub(1);
    let lasts = match last.saturating_sub(first) as u32 {
        leaps if is_replay => (REPLAY_LEAP * leaps).min(LONGEST_REPLAY),
        leaps => LEAP + REPLAY_LEAP * leaps.saturating_sub(1).min(12),
    };
    let is_shown = !preferences.no_animation && first < last && (is_replay || is_one_move);
    let leaps = [first as f32, last as f32];
    animation.0 = is_shown.then_some(Flight { leaps, began: clock.now, lasts, is_replay });
}

fn advance_animation(mut animation: ResMut<Animation>, mut clock: ResMut<Clock>) {
    animation.0.take_if(|flight| clock.now >= flight.began + flight.lasts);
    if animation.0.is_some() {
        let next = clock.now + FRAME;
        clock.wake_at(next);
    }
}
