//! The words of a puzzle.

use bevy_ecs::prelude::*;

use super::{NextGame, Status, tour::unless_knight};
use crate::{
    features::{
        notes::Worksheet,
        puzzles::{Difficulty, Grade, PuzzleSpec, filling::Filling},
    },
    game::{Outcome, Size},
    notation::{capitalised, counted},
    rules::{BoardDemands, BoardGraph, Rule, Variant, Vocabulary},
};

pub(super) fn describe(
    variant: Res<Variant>,
    vocabulary: Res<Vocabulary>,
    outcome: Res<Outcome>,
    grade: Option<Res<Grade>>,
    filling: Res<Filling>,
    worksheet: Res<Worksheet>,
    graph: Res<BoardGraph>,
    demands: Res<BoardDemands>,
    mut status: ResMut<Status>,
) {
    let level = grade.map(|grade| grade.0);
    let title = match level {
        Some(Difficulty::Easy) => "Easy puzzle",
        Some(Difficulty::Medium) => "Medium puzzle",
        Some(_) => "Hard puzzle",
        None => "Puzzle",
    };
    let size = vocabulary.size;
    let level_word = level.map(|level| format!(", {}", level.word())).unwrap_or_default();
    status.title = match &filling.name {
        Some(name) => format!("{}, {size}{level_word}", capitalised(name)),
        None => format!("{title}, {size}{}", unless_knight(", ", &vocabulary.piece)),
    };
    // Omits how the piece moves in a Zip or a Signpost, whose own rule says that.
    status.how_it_moves.take_if(|_| filling.name.is_some());
    if filling.has_numbers {
        status.goal.push("Reach each [clue] on the step that it shows.".into());
    }
    // Shows a door as locked only while its key has no step, since a puzzle's steps are entered in
    // any order.
    let locked = demands.0.orders.iter().filter(|order| worksheet.steps[order.key] == 0);
    status.marks.lock_only(locked.map(|order| graph.0.positions[order.door]));
    let [numbered, linked] = worksheet.leaps();
    status.share = (numbered + linked) as f32 / (worksheet.steps.len().max(2) - 1) as f32;
    if linked > 0 {
        status.progress += &format!(" and {}", counted(linked, "link"));
    }

    if status.is_own_win && matches!(*outcome, Outcome::Won(_)) {
        status.headline = Some("Solved!");
        let size =
            if size.longest_side() <= Size::LONGEST_PUZZLE_SIDE { size } else { Size::default() };
        let next = PuzzleSpec {
            size,
            piece: variant.setup.piece,
            level: level.unwrap_or(Difficulty::Easy),
            seed: rand::random(),
        };
        let rules = variant.rules.iter().cloned().map(Rule::for_another_board).collect();
        status.sequel = Some(NextGame::Puzzle(next, rules));
    }
}
