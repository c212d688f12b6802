//! The game so far, as the source of a Rust test on `Script`.

use bevy_ecs::prelude::*;

use super::{entries_picture, picture};
use crate::{
    features::{
        notes::Worksheet,
        saves::{Change, SavedGame},
    },
    game::{Outcome, Position, Size},
    notation::write_note,
    rules::Rule,
};

pub(super) fn test_source(world: &World) -> String {
    let game = SavedGame::of(world);
    let save = &game.save;
    let size = game.save.setup.size;
    let level = game.variant().level_file();
    let mut body = vec![
        rules_line(&game.variant().rules),
        format!("let level = {};", literal(&level)),
        format!(
            "let {}game = Script::load(level, &rules)?;",
            if save.changes.is_empty() { "" } else { "mut " }
        ),
    ];
    let are_moves =
        |one: &Change, next: &Change| matches!((one, next), (Change::Move(_), Change::Move(_)));
    body.extend(
        save.changes
            .chunk_by(are_moves)
            .flat_map(|run| run.chunks(24))
            .map(|run| statement(run, size)),
    );
    body.extend(std::iter::repeat_n("game.send(Intent::Undo);".into(), save.undone));
    let has_notes = world.resource::<Worksheet>().has_notes();
    let (method, shown) =
        if has_notes { ("entries", entries_picture(world)) } else { ("board", picture(world)) };
    body.push(format!("let {method} = {};", literal(&shown)));
    body.push(format!("assert_eq!(game.{method}(), {method});"));
    body.push(match world.resource::<Outcome>() {
        Outcome::Won(closure) => {
            format!("assert_eq!(game.outcome(), &Outcome::Won(Closure::{closure:?}));")
        }
        Outcome::MissedGoal(why) => {
            format!("assert_eq!(game.outcome(), &Outcome::MissedGoal({why:?}.into()));")
        }
        Outcome::Verdict { is_win, words } => {
            format!(
                "assert_eq!(game.outcome(), &Outcome::{}({words:?}));",
                if *is_win { "win" } else { "loss" }
            )
        }
        plain => format!("assert_eq!(game.outcome(), &Outcome::{plain:?});"),
    });
    let head = "#[test]\nfn the_game_so_far() -> Result<(), Box<dyn std::error::Error>> {\n    \
                use knights_tour::prelude::*;";
    format!("{head}\n\n    {}\n    Ok(())\n}}\n", body.join("\n    "))
}

fn rules_line(rules: &[Rule]) -> String {
    match &Vec::from_iter(rules.iter().filter(|rule| rule.is_foreign).map(Rule::name))[..] {
        [] => "let rules = [];".into(),
        own => format!("let rules = [/* FILL IN: your {own:?} */];"),
    }
}

/// The statement that makes one change, or a run of moves.
fn statement(run: &[Change], size: Size) -> String {
    let position = |at: &Position| format!("Position::new({}, {})", at.row, at.col);
    match &run[0] {
        Change::Move(_) => {
            let names = run.iter().filter_map(|change| {
                if let Change::Move(to) = change { Some(size.name(*to)) } else { None }
            });
            format!("game.play({:?})?;", Vec::from_iter(names).join(" "))
        }
        Change::Note(note) => format!("game.enter({:?})?;", write_note(*note, size)),
        Change::Restart => "game.send(Intent::Restart);".into(),
        Change::Replace { kept, added } => {
            format!(
                "game.send(Intent::Keep({kept}, vec![{}]));",
                Vec::from_iter(added.iter().map(position)).join(", ")
            )
        }
    }
}

/// A Rust expression for `text`, with one string literal per line so that a board stays aligned.
fn literal(text: &str) -> String {
    let lines: String =
        text.split_inclusive('\n').map(|line| format!("        {line:?},\n")).collect();
    format!("concat!(\n{lines}    )")
}
