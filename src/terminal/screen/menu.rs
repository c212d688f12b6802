//! The new-game menu.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{
    canvas::Canvas,
    input::Input,
    page::popup,
    preferences::{Kind, Preferences},
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    board::{Closure, Piece, Setup, Size},
    puzzle::{Level, Puzzle, PuzzleError, PuzzleSpec},
    rules::{Rule, Rulebook, Say, Variant},
    solver::{Job, JobWaker},
    terminal::{
        Launch,
        requests::{Request, Screen, requested},
    },
};

type PuzzleJob = Job<Result<Puzzle, PuzzleError>>;

pub(super) fn plugin(app: &mut App) {
    let (is_open, is_making) = (|| resource_equals(Screen::Menu), || resource_equals(Screen::Making));
    app.add_systems(Update, open.run_if(requested(Request::Open(Screen::Menu))).in_set(ScreenSystems::Open))
        .add_systems(Update, (listen.run_if(is_open()), await_puzzle.run_if(is_making())).in_set(ScreenSystems::Listen))
        .add_systems(
            Update,
            (draw.run_if(is_open()), draw_making.run_if(is_making())).in_set(ScreenSystems::DrawPopup),
        );
}

fn open(preferences: Res<Preferences>, variant: Res<Variant>, rulebook: Res<Rulebook>, mut commands: Commands) {
    commands.insert_resource(Menu::new(preferences.kind, &variant, &rulebook));
}

fn listen(
    (mut input, mut screen): (ResMut<Input>, ResMut<Screen>),
    (mut menu, mut preferences): (ResMut<Menu>, ResMut<Preferences>),
    (rulebook, waker): (Res<Rulebook>, Option<Res<JobWaker>>),
    mut commands: Commands,
) {
    let rows = menu.rows().len();
    match input.take().in_list(&mut menu.selected, rows) {
        Some(KeyCode::Esc) => *screen = Screen::Board,
        Some(KeyCode::Enter) => {
            preferences.kind = menu.kind();
            if let Some(spec) = menu.puzzle() {
                commands.spawn(PuzzleJob::start(waker.as_deref(), move |monitor| spec.make(monitor)));
                *screen = Screen::Making;
            } else {
                commands.insert_resource(Launch::new(&menu.tour(&rulebook)));
                *screen = Screen::Board;
            }
        }
        Some(key @ (KeyCode::Left | KeyCode::Right)) => menu.turn(key == KeyCode::Right),
        _ => {}
    }
}

fn await_puzzle(
    job: Single<(Entity, &mut PuzzleJob)>,
    mut input: ResMut<Input>,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    let (entity, mut job) = job.into_inner();
    match job.finish() {
        Some(Ok(puzzle)) => commands.insert_resource(Launch::puzzle(&puzzle)),
        Some(Err(error)) => _ = commands.write_message(Say::new(format!("That game cannot start: {error}."))),
        None if matches!(input.take().plain_key(), Some(KeyCode::Esc | KeyCode::Char('q'))) => {}
        None => return,
    }
    commands.entity(entity).despawn();
    *screen = Screen::Board;
}

fn draw(menu: Res<Menu>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    popup(&mut canvas, *theme, "New game", &menu.lines(), 0, Some(menu.selected));
}

fn draw_making(theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    popup(&mut canvas, *theme, "New game", &["Making the puzzle... Esc cancels".into()], 0, None);
}

/// A row of the menu: one of some values.
struct Choice<T> {
    values: Vec<T>,
    index: usize,
}

impl<T: PartialEq> Choice<T> {
    /// The `usual` values, set to `current`, which is added if it is not among them.
    fn new(usual: impl IntoIterator<Item = T>, current: T) -> Self {
        let mut values: Vec<T> = usual.into_iter().collect();
        let index = values.iter().position(|value| *value == current).unwrap_or(values.len());
        values.extend((index == values.len()).then_some(current));
        Self { values, index }
    }

    fn value(&self) -> &T {
        &self.values[self.index]
    }

    fn turn(&mut self, is_forward: bool) {
        self.index = (self.index + if is_forward { 1 } else { self.values.len() - 1 }) % self.values.len();
    }
}

#[derive(Clone, Copy)]
enum Row {
    Kind,
    Size,
    PuzzleSize,
    Piece,
    Goal,
    Rule,
}

#[derive(Resource)]
struct Menu {
    pub selected: usize,
    kind: Choice<Kind>,
    size: Choice<Size>,
    puzzle_size: Choice<Size>,
    piece: Choice<Piece>,
    goal: Choice<Option<Closure>>,
    rule: Choice<Option<String>>,
}

impl Menu {
    pub fn new(kind: Kind, current: &Variant, rulebook: &Rulebook) -> Self {
        let optional = |rules: &[Rule]| -> Vec<String> {
            let names = rules.iter().map(|rule| rule.name().to_owned());
            names.filter(|name| rulebook.installed.iter().all(|rule| rule.name() != name)).collect()
        };
        let sizes = || [5, 6, 7, 8, 9, 10, 12, 16, 20, 26].into_iter().filter_map(|side| Size::new(side, side).ok());
        let suits_a_puzzle = |size: &Size| size.longest_side() <= Puzzle::LONGEST_SIDE;
        let size = current.setup.size;
        let puzzles = Level::ALL.map(Kind::Puzzle).into_iter().chain([Kind::Daily]);
        let kinds = [Kind::Tour].into_iter().chain(puzzles.filter(|_| rulebook.admit_puzzles().is_ok()));
        Self {
            selected: 0,
            kind: Choice::new(kinds, kind),
            size: Choice::new(sizes(), size),
            puzzle_size: Choice::new(
                sizes().filter(suits_a_puzzle),
                Some(size).filter(suits_a_puzzle).unwrap_or_default(),
            ),
            piece: Choice::new(Piece::NAMED.map(|(_, piece)| piece), current.setup.piece),
            goal: Choice::new([None, Some(Closure::Closed), Some(Closure::Open)], current.setup.closure),
            rule: Choice::new(
                [None].into_iter().chain(optional(&rulebook.known).into_iter().map(Some)),
                optional(&current.rules).pop(),
            ),
        }
    }

    pub fn kind(&self) -> Kind {
        *self.kind.value()
    }

    fn rows(&self) -> &'static [Row] {
        match self.kind() {
            Kind::Tour => &[Row::Kind, Row::Size, Row::Piece, Row::Goal, Row::Rule],
            Kind::Puzzle(_) => &[Row::Kind, Row::PuzzleSize],
            Kind::Daily => &[Row::Kind],
        }
    }

    fn turn(&mut self, is_forward: bool) {
        match self.rows()[self.selected] {
            Row::Kind => self.kind.turn(is_forward),
            Row::Size => self.size.turn(is_forward),
            Row::PuzzleSize => self.puzzle_size.turn(is_forward),
            Row::Piece => self.piece.turn(is_forward),
            Row::Goal => self.goal.turn(is_forward),
            Row::Rule => self.rule.turn(is_forward),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        const HEIGHT: usize = 6;
        let (kind, remark) = match self.kind() {
            Kind::Tour => ("free tour", ""),
            Kind::Puzzle(Level::Easy) => ("easy puzzle", "The numbers lead you move by move."),
            Kind::Puzzle(Level::Medium) => ("medium puzzle", "Think ahead, but never guess."),
            Kind::Puzzle(Level::Hard) => ("hard puzzle", "No clue is spare. Try, and undo."),
            Kind::Daily => ("daily puzzle", "The same for everyone today."),
        };
        let line = |row: &Row| {
            let (name, value) = match row {
                Row::Kind => ("Game", kind.into()),
                Row::Size => ("Size", self.size.value().to_string()),
                Row::PuzzleSize => ("Size", self.puzzle_size.value().to_string()),
                Row::Piece => ("Piece", self.piece.value().to_string()),
                Row::Goal => ("Goal", format!("{} tour", self.goal.value().map_or("any", Closure::word))),
                Row::Rule => ("Rule", self.rule.value().as_deref().unwrap_or("none").into()),
            };
            format!("{name:<8}< {value:^20} >")
        };
        // One height for every kind, so that the top row stays put.
        let mut lines: Vec<String> = self.rows().iter().map(line).chain([String::new(), remark.into()]).collect();
        lines.resize(HEIGHT, String::new());
        lines.push("arrows choose, Enter starts, Esc cancels".into());
        lines
    }

    /// The puzzle to make, if the choice is one.
    fn puzzle(&self) -> Option<PuzzleSpec> {
        match self.kind() {
            Kind::Tour => None,
            Kind::Puzzle(level) => Some(PuzzleSpec { size: *self.puzzle_size.value(), level, seed: rand::random() }),
            Kind::Daily => Some(PuzzleSpec::daily()),
        }
    }

    pub fn tour(&self, rulebook: &Rulebook) -> Variant {
        let mut setup = Setup::new(*self.size.value());
        (setup.piece, setup.closure) = (*self.piece.value(), *self.goal.value());
        let chosen = rulebook.known.iter().filter(|rule| Some(rule.name()) == self.rule.value().as_deref());
        rulebook.installed.iter().chain(chosen).cloned().fold(Variant::new(setup), Variant::with_rule)
    }
}
