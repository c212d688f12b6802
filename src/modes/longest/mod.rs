//! A game whose score is its path's length, where a rule has inserted [`ScoreByLength`].

mod coaching;

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::status::{ModeSystems, Status};
use crate::{
    board::Setup,
    coach::{CoachSystems, Coaching},
    game::{GameSystems, History, Outcome, Worksheet},
    jobs::{Jobs, insert_findings},
    notation::counted,
    rules::{BoardBuilt, ClueSquares, LONGEST_PATH, Panel, Path, Rule, ScoreByLength, Variant},
    solver::{Analyst, Solver},
};

pub(super) fn plugin(app: &mut App) {
    let by_length = resource_exists::<ScoreByLength>;
    app.add_observer(begin.run_if(by_length))
        // That there is no tour would be no news.
        .configure_sets(Update, CoachSystems::Prospect.run_if(not(by_length)))
        .add_systems(Update, describe.run_if(by_length).in_set(ModeSystems::Longest));
}

/// Finds the best length, for a front end to show. A headless game should not spend the time unasked.
pub(crate) fn measuring_plugin(app: &mut App) {
    let systems = (measure.run_if(run_once), insert_findings::<BestLength>).chain();
    app.add_systems(Update, systems.run_if(resource_exists::<ScoreByLength>).in_set(GameSystems::Labelling));
}

/// The same board with no demand on the tour's ends, scored by the path's length.
pub(crate) fn variant_of(variant: &Variant) -> Variant {
    let setup = Setup { end: None, closure: None, symmetry: None, ..variant.setup.clone() };
    Variant { setup, ..variant.clone() }.with_rule(Rule::longest_path())
}

fn begin(_: On<BoardBuilt>, mut coaching: ResMut<Coaching>) {
    coaching.advisers.push(coaching::advise);
    coaching.survey = Analyst::survey_lengths;
}

/// The most moves that any path is known to have.
#[derive(Resource, Clone, Copy, Debug)]
struct BestLength {
    moves: usize,
    is_proved: bool,
}

/// The knight's longest uncrossed paths on square boards, from OEIS A003192. They are a mark for the
/// player to aim at; the solver never reads them.
fn published_length(variant: &Variant) -> Option<BestLength> {
    const FROM_3X3: [usize; 12] = [2, 5, 10, 17, 24, 35, 47, 61, 76, 94, 113, 135];
    let size = variant.setup.size;
    let rules = variant.rules.iter().map(|rule| rule.name()).filter(|&name| name != LONGEST_PATH);
    let is_classic = variant.setup == Setup::new(size) && size.rows() == size.cols() && rules.eq(["no-crossing"]);
    let moves = *FROM_3X3.get(usize::from(size.rows()).checked_sub(3)?).filter(|_| is_classic)?;
    Some(BestLength { moves, is_proved: true })
}

fn measure(variant: Res<Variant>, mut jobs: Jobs<Option<BestLength>>, mut commands: Commands) {
    if let Some(best) = published_length(&variant) {
        return commands.insert_resource(best);
    }
    let variant = variant.clone();
    jobs.start(move |stop| {
        let solver = Solver::new().threads(1).time_limit(Duration::from_secs(1)).cancel_on(stop);
        let longest = solver.longest(&variant).ok()?;
        Some(BestLength { moves: longest.path.steps().saturating_sub(1), is_proved: longest.is_proved })
    });
}

fn describe(
    path: Res<Path>,
    clues: Res<ClueSquares>,
    worksheet: Res<Worksheet>,
    history: Res<History>,
    outcome: Res<Outcome>,
    panel: Res<Panel>,
    best: Option<Res<BestLength>>,
    mut status: ResMut<Status>,
) {
    if !panel.has("Goal") {
        status.goal = vec!["Make the longest path that you can.".into()];
    }
    status.demands.retain(|demand| *demand != Rule::longest_path().summary());
    status.outlooks = [["furthest", "short"], ["Furthest", "Short"]];
    status.usual_steps = Some(clues.steps() / 2);
    let length = path.len().saturating_sub(1);
    status.length = Some(length);
    let moves = worksheet.filled().saturating_sub(1);
    status.progress = counted(moves, "move");
    let mut comparison = String::new();
    if let Some(best) = best {
        // The player's own path is known too.
        let most = best.moves.max(length);
        status.progress += &format!("; best known: {most}");
        status.share = moves as f32 / most.max(1) as f32;
        comparison = format!(" The best known is {most}.");
        if best.is_proved
            && best.moves + 1 == path.len()
            && *outcome == Outcome::Stuck
            && !history.shows_solution(&outcome)
        {
            comparison = " No path is longer!".into();
            status.headline = Some("A longest path!");
        }
    }
    if *outcome == Outcome::Stuck {
        status.ending =
            Some(format!("No move is left. Your path scores {length}, its length.{comparison} {}", status.score));
    }
}
