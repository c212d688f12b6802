//! Looks back on a game that has ended: how often the player took the fewest exits, and the move
//! that lost.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    Coaching, Tactic, Unasked,
    thinking::{CoachSystems, NoAnswer, Thinker},
};
use crate::{
    features::{jobs::insert_findings, puzzles::filling::Filling},
    game::{History, Outcome, Path, Position},
    rules::{Score, has_early_wins, has_own_verdict},
    solver::{Analyst, Diagnosis},
};

/// The review of a game that has ended. It is removed when the path changes.
#[derive(Resource)]
pub(crate) struct Review {
    pub words: String,
    /// The number of steps before the losing one, if a losing step was found.
    pub sound_steps: Option<usize>,
}

impl NoAnswer for Option<Review> {}

/// Reviews each tour game when it ends. Only front ends add this, so that a headless game does not
/// spend the time.
pub(crate) fn plugin(app: &mut App) {
    let is_tour = not(resource_exists::<Filling>).and_then(not(resource_exists::<Score>));
    let systems = (start.run_if(resource_changed::<Path>), insert_findings::<Review>);
    app.add_systems(Update, systems.chain().run_if(is_tour).in_set(CoachSystems::Prospect));
}

fn start(
    outcome: Res<Outcome>,
    history: Res<History>,
    mut thinker: Thinker<Option<Review>>,
    mut commands: Commands,
) {
    commands.remove_resource::<Review>();
    thinker.jobs.cancel();
    if outcome.is_over() && !history.shows_solution(&outcome) {
        thinker.start(Unasked, review);
    }
}

fn review(analyst: &mut Analyst, path: &[Position]) -> Option<Review> {
    if has_early_wins(analyst.app.world()) || has_own_verdict(analyst.app.world()) {
        return None;
    }
    let (tactic, deed) = match analyst.app.world().resource::<Coaching>().tactic {
        own @ (Tactic::Rim | Tactic::Systems) => (own, "kept to the lesson's method"),
        _ => (Tactic::Exits, "took the fewest exits"),
    };
    let (mut choices, mut fewest) = (0, 0);
    analyst.replay(path.get(..1)?, |board| {
        for &to in &path[1..] {
            let seen = tactic.choices(board);
            if seen.moves.len() > 1 {
                choices += 1;
                fewest += usize::from(seen.best().iter().any(|best| best.to == to));
            }
            _ = board.try_step(to);
        }
    });
    let mut words = Vec::from_iter(
        (choices > 0).then(|| format!("You {deed} at {fewest} of {choices} choices.")),
    );
    let mut sound_steps = None;
    if let Diagnosis::LostAt { step: step @ 1.., .. } =
        analyst.diagnose_within(path, Duration::from_secs(1))
    {
        words.push(format!(
            "Step {step}, {}, was the move that lost.",
            analyst.vocabulary().square(path[step - 1])
        ));
        sound_steps = Some(step - 1);
    }
    (!words.is_empty()).then(|| Review { words: words.join(" "), sound_steps })
}
