//! `solve --explain`: the deductions that solve a board with clues, in order.

use std::io::{BufWriter, Write};

use serde_json::json;

use super::{Failure, board_options::Board, failure::note, output::Writer};
use crate::{
    engines::{
        Control, Graph, Halt, Monitor, Vertex,
        deduction::{Conclusion, Deduction, Sheet, Technique, deduction_to_tell, hardest_needed},
    },
    features::puzzles::Difficulty,
    notation::{counted, printable},
    rules::{BoardGraph, ClueSquares, has_early_wins},
    solver::{Answer, Solver, with_sheet},
};

const TOO_LARGE: &str =
    "--explain takes boards of up to 1,022 squares, with up to 64 moves from each";

pub(super) fn explain(
    board: &Board,
    solver: &Solver,
    as_json: bool,
    writer: Writer,
    monitor: Monitor,
) -> Result<(), Failure> {
    let mut app = board.variant.build().map_err(|error| board.blame(error))?;
    let graph = &*app.world().resource::<BoardGraph>().0.clone();
    let has_clues = app.world().resource::<ClueSquares>().0.iter().any(Option::is_some);
    if graph.len() > Sheet::MOST_SQUARES {
        return Err(TOO_LARGE.into());
    } else if has_early_wins(app.world()) {
        return Err(
            "--explain reasons about tours of a fixed board, and here a path can win in another way"
                .into(),
        );
    }
    let tour = match solver.tour(&board.variant)? {
        Answer::Found(tour) => tour,
        Answer::Impossible(reason) => return Err(Failure::no_tour(&reason)),
        Answer::GaveUp => return Err(Failure::halted(Halt::TimeLimit)),
    };
    if !has_clues && let Some(obstacle) = why_no_search(board, solver)? {
        return Err(format!(
            "--explain needs a board with clues or with one solution, and {obstacle}"
        )
        .into());
    }
    let mut solution = vec![0; graph.len()];
    for (step, square) in (1..).zip(tour.positions().filter_map(|square| graph.vertex(square))) {
        solution[square] = step;
    }

    let control = Control::new(monitor, None);
    let mut deductions = Vec::new();
    let mut obstacle = None;
    let mut hardest = None;
    let missing = with_sheet(app.world_mut(), |mut sheet| {
        hardest =
            hardest_needed(sheet.clone(), Technique::Trial, &control).map_err(Failure::halted)?;
        deduce_all(&mut sheet, None, &control, &mut deductions)?;
        if !sheet.is_full() {
            obstacle = why_no_search(board, solver)?;
        }
        if obstacle.is_none() {
            deduce_all(&mut sheet, Some(&solution), &control, &mut deductions)?;
        }
        Ok::<_, Failure>(sheet.missing().count())
    });
    let missing = missing.ok_or(TOO_LARGE)??;

    let has_other_numberings = !has_clues && solver.tours(&board.variant)?.nth(1).is_some();
    let mut out = BufWriter::new(writer);
    for (number, deduction) in (1..).zip(&deductions) {
        let name = &|square| graph.size.name(graph.positions[square]);
        let message = if deduction.technique() == Technique::Search && has_other_numberings {
            let step = deduction.conclusion.words(name);
            format!(
                "No step is given, so the one solution has several numberings. In one of them, {step}."
            )
        } else {
            deduction.reason(name)
        };
        if as_json {
            writeln!(out, "{}", as_object(deduction, &message, graph))?;
        } else {
            writeln!(out, "{number}. {}", printable(&message))?;
        }
    }
    out.flush()?;

    let made = counted(deductions.len(), "deduction");
    if let Some(obstacle) = obstacle {
        return Err(Failure::GaveUp(format!(
            "Stuck after {made}, with {} missing: {obstacle}.",
            counted(missing, "step")
        )));
    }
    let searches =
        deductions.iter().filter(|deduction| deduction.technique() == Technique::Search).count();
    let level = hardest.map_or("beyond hard", |hardest| Difficulty::of(hardest).word());
    let proof = match searches {
        0 => "which prove that the solution is unique".into(),
        _ => format!("{searches} of them by a search. The solution is unique"),
    };
    note(&format!("Solved in {made}, {proof}. The level is {level}."));
    Ok(())
}

fn deduce_all(
    sheet: &mut Sheet,
    solution: Option<&[u32]>,
    control: &Control,
    made: &mut Vec<Deduction>,
) -> Result<(), Failure> {
    while let Some(deduction) = deduction_to_tell(sheet, solution) {
        control.check().map_err(Failure::halted)?;
        if sheet.enter(deduction.conclusion).is_err() {
            break;
        }
        made.push(deduction);
    }
    Ok(())
}

/// Why no step can be taken from the solution, which is forced only if there is no other.
fn why_no_search(board: &Board, solver: &Solver) -> Result<Option<&'static str>, Failure> {
    let mut tours = solver.tours(&board.variant)?;
    let mut wins = Vec::new();
    let mut is_one = true;
    while is_one && let Some(win) = tours.next() {
        wins.push(Vec::from_iter(win.positions()));
        is_one = board.variant.is_one_solution(&wins);
    }
    Ok(match (is_one, tours.is_complete()) {
        (false, _) => Some("the solution is not unique"),
        (_, true) => None,
        _ => Some("the solution is not known to be unique"),
    })
}

fn as_object(deduction: &Deduction, message: &str, graph: &Graph) -> serde_json::Value {
    let at = |square: Vertex| [graph.positions[square].row, graph.positions[square].col];
    let mut object = json!({"technique": deduction.technique().word(), "message": message});
    match deduction.conclusion {
        Conclusion::Step(square, step) => {
            object["square"] = json!(at(square));
            object["step"] = json!(step);
        }
        Conclusion::Link(pair) => object["link"] = json!(pair.map(at)),
        Conclusion::Ban(pair) => object["ban"] = json!(pair.map(at)),
    }
    object
}
