//! What follows a win: the game to play next, and a picture of the tour to keep.

use std::{fs::File, io};

use super::{kit::*, playing::steps_up_to, pointer::Pointer};
use crate::{
    board::{Closure, Tour},
    game::Outcome,
    modes::Status,
    notation::{SvgMarks, write_svg},
    rules::{BoardGraph, Path, Say},
    storage::files::naming,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export).add_systems(Update, (play_sequel, keep_win).chain().in_set(BoardKeys::Sequel));
}

fn play_sequel(
    mut input: ResMut<Input>,
    status: Res<Status>,
    pointer: Res<Pointer>,
    path: Res<Path>,
    mut commands: Commands,
) {
    if let Some((_, next)) = &status.sequel
        && input.plain_key() == Some(KeyCode::Enter)
        && (status.is_own_win || steps_up_to(pointer.square, &path).is_none())
    {
        commands.trigger(next.clone());
        input.take();
    }
}

/// A win stays until it is left on purpose: no stray click, arrow or question takes its place.
fn keep_win(mut input: ResMut<Input>, status: Res<Status>, actions: Res<Actions>) {
    let is_stray = match input.request(&actions) {
        Some(request) => matches!(request, Request::Ask(_) | Request::Use(_)),
        None => input.plain_key() != Some(KeyCode::F(1)),
    };
    if status.is_own_win && is_stray {
        input.take();
    }
}

fn export(
    request: On<Request>,
    graph: Res<BoardGraph>,
    path: Res<Path>,
    outcome: Res<Outcome>,
    status: Res<Status>,
    mut say: MessageWriter<Say>,
) {
    if *request != Request::Export {
        return;
    }
    let tour = graph.0.tour(path.positions(), *outcome == Outcome::Won(Closure::Closed));
    say.write(Say::new(match write_picture(&tour, &(&status.marks).into()) {
        Ok(name) => format!("Saved as {name}."),
        Err(error) => format!("Not saved: {error}."),
    }));
}

/// Writes to the first free name in the current directory, and gives that name.
fn write_picture(tour: &Tour, marks: &SvgMarks) -> io::Result<String> {
    let mut number = 1;
    loop {
        let name = format!("tour-{}-{number}.svg", tour.size());
        match File::create_new(&name).and_then(|mut file| write_svg(tour, marks, &mut file)) {
            Ok(()) => return Ok(name),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(naming("write", name.as_ref())(error)),
        }
    }
}
