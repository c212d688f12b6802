//! `solve --explain`: the deductions that solve a board with clues, in order.

use std::io::{BufWriter, Write};

use serde_json::json;

use super::{Failure, board_options::Board, failure::note, output::Writer};
use crate::{
    board::{Graph, Vertex},
    engines::{
        Control, Halt, Monitor,
        deduction::{Conclusion, Deduction, Technique, deduce_all},
    },
    notation::{counted, printable},
    puzzle::{Level, blank_sheet},
    rules::{BoardGraph, ClueSquares},
    solver::{Answer, Solver},
};

pub(super) fn explain(
    board: &Board,
    solver: &Solver,
    as_json: bool,
    writer: Writer,
    monitor: Monitor,
) -> Result<(), Failure> {
    let app = board.variant.build(|_| {}).map_err(|error| board.blame(error))?;
    let (graph, clues) = (&*app.world().resource::<BoardGraph>().0, app.world().resource::<ClueSquares>());
    if clues.0.iter().all(Option::is_none) {
        return Err(Failure::Error("--explain needs a board with clues: give one with --board".into()));
    }
    let mut sheet = blank_sheet(graph, clues, *app.world().resource())
        .ok_or_else(|| Failure::Error("--explain takes boards of up to 1,022 squares".into()))?;
    match solver.tour(&board.variant)? {
        Answer::Found(_) => {}
        Answer::Impossible(reason) => return Err(Failure::no_tour(&reason)),
        Answer::GaveUp => return Err(Failure::halted(Halt::TimeLimit)),
    }
    let mut deductions = Vec::new();
    let control = Control::new(monitor, None);
    deduce_all(&mut sheet, Technique::Trial, &control, |deduction| deductions.push(deduction))
        .map_err(Failure::halted)?;

    let mut out = BufWriter::new(writer);
    for (number, deduction) in (1..).zip(&deductions) {
        let message = deduction.reason(&|square| graph.size.name(graph.positions[square]));
        if as_json {
            writeln!(out, "{}", as_object(deduction, &message, graph))?;
        } else {
            writeln!(out, "{number}. {}", printable(&message))?;
        }
    }
    out.flush()?;

    let made = counted(deductions.len(), "deduction");
    if sheet.is_full() {
        let level = Level::of(deductions.iter().map(Deduction::technique).max().unwrap_or(Technique::OnlySquare));
        note(&format!("Solved in {made}, which prove that the solution is unique. The level is {}.", level.word()));
        return Ok(());
    }
    let stuck = format!("Stuck after {made}, with {} missing", counted(sheet.missing().count(), "step"));
    let mut tours = solver.tours(&board.variant)?;
    Err(Failure::GaveUp(match (tours.by_ref().take(2).count(), tours.is_complete()) {
        (2, _) => format!("{stuck}: the solution is not unique."),
        (_, true) => format!("{stuck}: the solution is unique, but needs longer trials than these deductions make."),
        _ => format!("{stuck}."),
    }))
}

fn as_object(deduction: &Deduction, message: &str, graph: &Graph) -> serde_json::Value {
    let at = |square: Vertex| [graph.positions[square].row, graph.positions[square].col];
    let technique = deduction.technique().word();
    match deduction.conclusion {
        Conclusion::Step(square, step) => {
            json!({"technique": technique, "message": message, "square": at(square), "step": step})
        }
        Conclusion::Link(pair) => json!({"technique": technique, "message": message, "link": pair.map(at)}),
        Conclusion::Ban(pair) => json!({"technique": technique, "message": message, "ban": pair.map(at)}),
    }
}
