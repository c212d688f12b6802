//! Line mode's answers to words such as `help` and `journey`, for which the full screen has a page.

use bevy_ecs::prelude::*;

use super::Console;
use crate::{
    features::{
        coach::{Exits, Outlook, Overlays, exits_of_moves},
        inspector::{inspect_frame, inspect_square},
        levels::JourneyLevel,
        puzzles::filling::Filling,
        status::Status,
    },
    game::Position,
    notation::{Day, Target, counted},
    rules::{Say, Score, Vocabulary},
    ui::{
        actions::Actions,
        record_text::record_lines,
        requests::{PlayerProgress, Request, Screen, Toggle},
        test_source::test_source,
    },
};

pub(super) fn answer(request: On<Request>, mut console: ResMut<Console>, mut commands: Commands) {
    match *request {
        Request::ShowBoard => (console.wants_board, console.is_looking) = (true, true),
        Request::Open(Screen::Help) => {
            commands.run_system_cached(tell_rules);
            commands.run_system_cached(list_actions);
        }
        Request::Toggle(Toggle::Outlooks) => commands.run_system_cached(toggle_outlooks),
        Request::Inspect(square) => commands.run_system_cached_with(inspect, square),
        Request::WriteTest => commands.run_system_cached(list_test),
        Request::ListExits => commands.run_system_cached(list_exits),
        Request::Open(Screen::Journey) => commands.run_system_cached(list_levels),
        Request::Open(Screen::Record) => commands.run_system_cached(list_record),
        _ => {}
    }
}

pub(super) fn tell_rules(
    status: Res<Status>,
    filling: Option<Res<Filling>>,
    mut console: ResMut<Console>,
) {
    console.lines(status.rules());
    if filling.is_some() {
        console.lines([
            "Move in order, or fill it in anywhere: set, link, ban, erase, look, gaps, mistakes.",
        ]);
    }
}

fn list_actions(actions: Res<Actions>, mut console: ResMut<Console>) {
    console.lines([
        "Give a square as its row and column (2 1) or by its chess name (b6, with a1 at",
        "the bottom left), or give the number that labels a move. You can also type:",
    ]);
    console.lines(actions.rows.iter().map(|row| format!("  {:<18} {}", row.usage(), row.help)));
}

fn toggle_outlooks(mut overlays: ResMut<Overlays>, mut say: MessageWriter<Say>) {
    overlays.outlooks ^= true;
    say.write(Say::new(if overlays.outlooks {
        "The outlook is on: each position that it tells of counts as a hint."
    } else {
        "The outlook is off."
    }));
}

pub(super) fn list_outlooks(
    moves: Query<(&Position, &Outlook)>,
    vocabulary: Res<Vocabulary>,
    score: Option<Res<Score>>,
    target: Option<Res<Target>>,
    mut console: ResMut<Console>,
) {
    let titles = match score.filter(|_| target.is_none()) {
        Some(score) if score.is_length => ["Furthest", "Short", "Not known"],
        Some(_) => ["Best", "Worse", "Not known"],
        None => ["Still winning", "Losing", "Not known"],
    };
    for (title, wanted) in titles.iter().zip([Outlook::Wins, Outlook::Loses, Outlook::Unknown]) {
        let in_order = moves.iter().sort::<&Position>().filter(|&(_, &outlook)| outlook == wanted);
        let squares: Vec<String> = in_order.map(|(&square, _)| vocabulary.square(square)).collect();
        if !squares.is_empty() {
            console.lines([format!("{title}: {}.", squares.join(", "))]);
        }
    }
}

/// Lists each move's exits. It needs the whole world, because it tries each move under the rules.
fn list_exits(world: &mut World) {
    let mut moves = Vec::new();
    for (square, Exits(exits)) in exits_of_moves(world) {
        if let Some(&position) = world.get(square) {
            let name = world.resource::<Vocabulary>().square(position);
            moves.push(format!("{name}, {}", counted(exits, "exit")));
        }
    }
    let list = if moves.is_empty() { "No move is left.".into() } else { moves.join("; ") + "." };
    world.resource_mut::<Console>().lines([list]);
}

fn inspect(In(square): In<Position>, world: &mut World) {
    for section in inspect_square(world, square).into_iter().chain(inspect_frame(world)) {
        let mut console = world.resource_mut::<Console>();
        console.lines([section.title]);
        console.lines(section.lines.iter().map(|line| format!("  {line}")));
    }
}

fn list_test(world: &mut World) {
    let source = test_source(world);
    world.resource_mut::<Console>().lines(source.lines());
}

fn list_levels(progress: PlayerProgress, mut console: ResMut<Console>) {
    let record = progress.record();
    let level = |level: &JourneyLevel| match record.stars(level) {
        0 => format!("{} {}", level.number, level.title),
        stars => format!("{} {}, {}", level.number, level.title, counted(stars, "star")),
    };
    let pack = progress.pack();
    console.lines(
        [&pack.words().title, &pack.words().about].into_iter().filter(|line| !line.is_empty()),
    );
    for chapter in pack.chapters() {
        let levels: Vec<String> = chapter.iter().map(level).collect();
        console.lines([format!("{}: {}.", chapter[0].chapter, levels.join("; "))]);
    }
    let next = record
        .next_level(&pack)
        .map(|next| format!(", or next for {} {}", next.number, next.title))
        .unwrap_or_default();
    console.lines([format!("Type level and a number to play one{next}.")]);
}

fn list_record(progress: PlayerProgress, mut console: ResMut<Console>) {
    let record = progress.record();
    console.lines(record_lines(
        &record.standing(Day::today(), &progress.pack()),
        progress.host.has_dailies(),
    ));
    console.lines(record.faults);
}
