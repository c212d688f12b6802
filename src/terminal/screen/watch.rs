//! `solve --watch`: the linked walk on a thread of its own, shown a few nodes at a time.

use std::{
    io,
    sync::{
        Mutex,
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use bevy_app::{AppExit, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{
    board_view::{BoardView, Face},
    input::as_key,
    page::{self, Panel},
    runner::{self, Input, Pace, Runner, present},
    theme::{Theme, Tone},
    tty::Wake,
};
use crate::{
    board::{Grid, Occupancy, Position, Size},
    notation::grouped,
    rules::Variant,
    solver::{Halt, Listed, Sight, Solver},
};

/// Changes a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FRAMES_A_SECOND: u32 = 30;

/// The walk's own squares and counts, at one moment.
#[derive(Clone, Default)]
struct Snapshot {
    squares: Vec<Occupancy>,
    nodes: u64,
    backtracks: u64,
    tours: u64,
    is_tour: bool,
    ending: Option<Listed>,
}

#[derive(Resource)]
struct Watch {
    size: Size,
    latest: Snapshot,
    snapshots: Mutex<Receiver<Snapshot>>,
    /// Lets the walk make so many more changes.
    allowances: Sender<u32>,
    is_walking: bool,
    is_paused: bool,
    speed: usize,
    due: Instant,
    board: BoardView,
}

/// Shows the walk until the user leaves, and gives the exit that they chose.
pub(crate) fn watch(solver: Solver, variant: &Variant, theme: Theme) -> io::Result<AppExit> {
    let mut app = variant.build(runner::plugin).map_err(io::Error::other)?;
    let mut runner = Runner::open()?;
    let ((allowances, allowed), (report, snapshots)) = (channel(), channel());
    let latest = Snapshot { squares: squares_of(app.world()), ..Snapshot::default() };
    let (waker, own_variant, blank) = (runner.waker.clone(), variant.clone(), latest.clone());
    let report = move |snapshot| report.send(snapshot).is_ok() && waker.send(Wake::Refresh).is_ok();
    std::thread::spawn(move || walk(&solver, &own_variant, blank, allowed, report));
    let watch = Watch {
        size: variant.setup.size,
        latest,
        snapshots: Mutex::new(snapshots),
        allowances,
        is_walking: false,
        is_paused: false,
        speed: 3,
        // The board of zeros stays for a moment.
        due: Instant::now() + Duration::from_millis(600),
        board: BoardView::default(),
    };
    app.insert_resource(watch).insert_resource(theme).add_systems(Update, (read_keys, pace_walk, draw).chain());
    runner.run(&mut app)
}

fn squares_of(world: &World) -> Vec<Occupancy> {
    world.resource::<Grid>().squares().filter_map(|square| world.get(square.entity).copied()).collect()
}

/// Runs the walk, which waits inside its recursion whenever its allowance is spent.
fn walk(
    solver: &Solver,
    variant: &Variant,
    blank: Snapshot,
    allowed: Receiver<u32>,
    report: impl Fn(Snapshot) -> bool + Clone + Send + 'static,
) {
    let Ok(mut allowance) = allowed.recv() else { return };
    let (counts, last_counts) = channel();
    let (mut now, on_the_way) = (blank.clone(), report.clone());
    let observe = move |sight: Sight, world: &World| {
        now.is_tour = sight == Sight::Toured;
        *match sight {
            Sight::Arrived => &mut now.nodes,
            Sight::Retreated => &mut now.backtracks,
            Sight::Toured => &mut now.tours,
        } += 1;
        allowance -= 1;
        if allowance == 0 || now.is_tour {
            let is_watched = on_the_way(Snapshot { squares: squares_of(world), ..now.clone() });
            allowance = allowed.recv().ok().filter(|_| is_watched).ok_or(Halt::Cancelled)?;
        }
        if now.nodes == now.backtracks {
            let _ = counts.send(now.clone());
        }
        Ok(())
    };
    let ending = solver.watch(variant, Box::new(observe)).ok();
    report(Snapshot { ending, ..last_counts.try_iter().last().unwrap_or(blank) });
}

impl Watch {
    fn allow(&mut self, changes: u32) {
        if !self.is_walking && self.latest.ending.is_none() {
            self.is_walking = self.allowances.send(changes).is_ok();
        }
    }
}

fn read_keys(mut inputs: MessageReader<Input>, mut watch: ResMut<Watch>, mut exit: MessageWriter<AppExit>) {
    for key in inputs.read().filter_map(|Input(event)| as_key(event)) {
        match key {
            KeyCode::Char(' ' | 'p') => watch.is_paused ^= true,
            KeyCode::Char('s' | '.') | KeyCode::Right | KeyCode::Enter => {
                watch.is_paused = true;
                watch.allow(1);
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => watch.speed = (watch.speed + 1).min(SPEEDS.len() - 1),
            KeyCode::Char('-') | KeyCode::Down => watch.speed = watch.speed.saturating_sub(1),
            KeyCode::Char('q') | KeyCode::Esc => drop(exit.write(AppExit::Success)),
            _ => {}
        }
    }
}

fn pace_walk(mut watch: ResMut<Watch>, mut pace: ResMut<Pace>) {
    if let Some(snapshot) = watch.snapshots.get_mut().ok().and_then(|snapshots| snapshots.try_iter().last()) {
        watch.is_paused |= snapshot.is_tour;
        (watch.latest, watch.is_walking) = (snapshot, false);
    }
    let speed = SPEEDS[watch.speed];
    let changes = speed.div_ceil(FRAMES_A_SECOND);
    if !watch.is_paused && !watch.is_walking && Instant::now() >= watch.due {
        watch.due = Instant::now() + Duration::from_secs(changes.into()) / speed;
        watch.allow(changes);
    }
    pace.alarm = (!watch.is_paused && !watch.is_walking && watch.latest.ending.is_none()).then_some(watch.due);
}

fn draw(world: &mut World) {
    present(world, |world, frame| {
        let theme = *world.resource::<Theme>();
        let watch = &mut *world.resource_mut::<Watch>();
        let (size, now) = (watch.size, &watch.latest);
        let face = |square: Position| {
            let (text, tone) = match now.squares[size.index(square)] {
                Occupancy::Free => ("0".into(), Tone::Free),
                Occupancy::Hole => ("#".into(), Tone::Hole),
                Occupancy::Knight(step) => (step.to_string(), Tone::Knight),
                Occupancy::Visited(step) => (step.to_string(), Tone::Legal),
            };
            Face { text, tone, has_cursor: false }
        };
        let head = size.positions().find(|&square| matches!(now.squares[size.index(square)], Occupancy::Knight(_)));
        let [board_room, panel_room] = page::split(frame.area());
        watch.board = watch.board.fit(
            size,
            board_room,
            if size.area() < 100 { 3 } else { 4 },
            head.unwrap_or(Position::new(0, 0)),
        );
        watch.board.draw(frame.buffer_mut(), theme, false, face);

        let counts = [
            ("Nodes", now.nodes),
            ("Backtracks", now.backtracks),
            ("Tours", now.tours),
            ("Steps a second", SPEEDS[watch.speed].into()),
        ];
        let message = match &now.ending {
            Some(Listed::Impossible(reason)) => &format!("No tour exists: {reason}."),
            Some(Listed::Halted(_)) => "Stopped at the time limit.",
            Some(Listed::All) => "The walk is over: it has found every tour.",
            None if now.is_tour => "A tour! Press space to look for the next.",
            None if watch.is_paused => "Paused.",
            None => "",
        };
        let panel = Panel {
            title: format!("The linked walk, {size}"),
            status: counts.map(|(name, count)| format!("{name:<15}{:>14}", grouped(count))).into(),
            message,
            keys: vec![("space", "pause"), ("s", "one step"), ("+", "faster"), ("-", "slower"), ("q", "quit")],
        };
        panel.draw(frame, panel_room, &watch.board);
        page::finish(frame, theme);
    });
}
