//! What the full screen shows in overlays and pages, as lists for line mode.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    record_text::record_lines,
    requests::{FrontEndSystems, Request, Screen, Toggle, requested},
};
use crate::{
    board::{Day, Position},
    coach::{Exits, Outlook, Overlays, exits_of_moves},
    journey::Stage,
    notation::counted,
    rules::{Say, ScoreByLength, Vocabulary},
    storage::{Home, Record},
};

pub(super) fn plugin(app: &mut App) {
    let lists = (
        list_outlooks.run_if(any_match_filter::<Added<Outlook>>),
        list_exits.run_if(requested(Request::ListExits)),
        list_levels.run_if(requested(Request::Open(Screen::Journey))),
        list_record.run_if(requested(Request::Open(Screen::Record))),
    );
    let toggle = toggle_outlooks.run_if(requested(Request::Toggle(Toggle::Outlooks)));
    app.add_systems(Update, toggle.in_set(FrontEndSystems::Adjust))
        .add_systems(Update, lists.chain().in_set(FrontEndSystems::Tell));
}

fn toggle_outlooks(mut overlays: ResMut<Overlays>, mut say: MessageWriter<Say>) {
    overlays.outlooks ^= true;
    say.write(Say::new(if overlays.outlooks {
        "The outlook is on: each move that you make with it counts as a hint."
    } else {
        "The outlook is off."
    }));
}

fn list_outlooks(
    moves: Query<(&Position, &Outlook)>,
    vocabulary: Res<Vocabulary>,
    by_length: Option<Res<ScoreByLength>>,
    mut say: MessageWriter<Say>,
) {
    let [good, bad] = if by_length.is_some() { ["Furthest", "Short"] } else { ["Still winning", "Losing"] };
    for (title, wanted) in [(good, Outlook::Wins), (bad, Outlook::Loses), ("Not known", Outlook::Unknown)] {
        let in_order = moves.iter().sort::<&Position>().filter(|&(_, &outlook)| outlook == wanted);
        let squares: Vec<String> = in_order.map(|(&square, _)| vocabulary.square(square)).collect();
        if !squares.is_empty() {
            say.write(Say::new(format!("{title}: {}.", squares.join(", "))));
        }
    }
}

/// Exclusive, because it walks one step ahead under the rules.
fn list_exits(world: &mut World) {
    let mut moves = Vec::new();
    for (square, Exits(exits)) in exits_of_moves(world) {
        if let Some(&position) = world.get(square) {
            moves.push(format!("{}, {}", world.resource::<Vocabulary>().square(position), counted(exits, "exit")));
        }
    }
    world.write_message(Say::new(if moves.is_empty() { "No move is left.".into() } else { moves.join("; ") + "." }));
}

fn list_levels(home: Res<Home>, mut say: MessageWriter<Say>) {
    let record = Record::read(&home);
    let level = |stage: &Stage| match record.stars(stage) {
        0 => format!("{} {}", stage.number, stage.title),
        stars => format!("{} {}, {}", stage.number, stage.title, counted(stars, "star")),
    };
    for chapter in Stage::chapters() {
        let levels: Vec<String> = chapter.iter().map(level).collect();
        say.write(Say::new(format!("{}: {}.", chapter[0].chapter, levels.join("; "))));
    }
    say.write(Say::new("To play one, start the game with --journey and its number."));
}

fn list_record(home: Res<Home>, mut say: MessageWriter<Say>) {
    let record = Record::read(&home);
    say.write_batch(record_lines(&record.standing(Day::today())).iter().chain(&record.faults).map(Say::new));
}
