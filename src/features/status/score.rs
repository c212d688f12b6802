//! The words of a game with a score, a par or a reach.

use bevy_ecs::prelude::*;

use super::{
    Status,
    tour::{EarlyWins, stock_goal},
};
use crate::{
    features::scores::{OwnBest, Par, ScoreSoFar},
    game::{History, Outcome, Path},
    notation::Target,
    rules::{Panel, Score, length_beside_reach},
};

pub(super) fn describe_points(
    score: Res<Score>,
    so_far: Res<ScoreSoFar>,
    par: Option<Res<Par>>,
    own: Option<Res<OwnBest>>,
    wins: EarlyWins,
    target: Option<Res<Target>>,
    mut status: ResMut<Status>,
) {
    if let Some(&Target::Par(par)) = target.as_deref() {
        status.goal.push(format!("To win, make par: {}.", score.words(par)));
    }
    if let Some(par) = par.as_ref().filter(|par| wins.exist() && par.points > 0) {
        status.share = so_far.0 as f32 / par.points as f32;
    }
    let words = score.words(so_far.0);

    let mut parts = vec![format!("Score: {words}")];
    parts.extend(own.map(|own| format!("your best {}", own.0)));
    parts.extend(par.as_ref().map(|par| {
        format!("par {}{}", par.points, if par.is_firm { "" } else { " (not proved)" })
    }));
    status.scoreboard = Some(parts.join("; "));
    if status.is_own_win
        && let Some(ending) = &mut status.ending
    {
        let comparison = match par.map(|par| score.cost(so_far.0) - score.cost(par.points)) {
            Some(0) => ", which is par",
            Some(1..) => ", short of par",
            Some(_) => ", which beats par",
            None => "",
        };
        *ending += &format!(" It scores {words}{comparison}.");
    }
}

pub(super) fn describe_length(
    score: Res<Score>,
    so_far: Res<ScoreSoFar>,
    history: Res<History>,
    outcome: Res<Outcome>,
    panel: Res<Panel>,
    par: Option<Res<Par>>,
    own: Option<Res<OwnBest>>,
    mut status: ResMut<Status>,
) {
    status.goal = stock_goal("Make the longest path that you can.", &panel);
    let length = so_far.0;

    status.progress = score.words(length);
    status.scoreboard = own.map(|own| format!("Your best: {}", score.words(own.0)));
    let mut comparison = String::new();
    if let Some(par) = par {
        // The best known length includes the player's own path.
        let most = par.points.max(length);
        status.progress += &format!("; best known: {most}");
        status.share = length as f32 / most.max(1) as f32;
        comparison = format!(" The best known is {most}.");
        if par.is_firm
            && par.points == length
            && *outcome == Outcome::Stuck
            && !history.shows_solution(&outcome)
        {
            comparison = " No path is longer!".into();
            status.headline = Some("A longest path!");
        }
    }
    if *outcome == Outcome::Stuck {
        status.ending = Some(format!(
            "No move is left. Your path scores {length}, its length.{comparison} {}",
            status.summary
        ));
    }
}

pub(super) fn describe_reach(
    target: Res<Target>,
    path: Res<Path>,
    outcome: Res<Outcome>,
    mut status: ResMut<Status>,
) {
    let Target::Reach(reach) = *target else { return };
    let moves = path.len().saturating_sub(1);
    status.goal = vec![format!("Make at least {reach} moves before you are stuck.")];
    status.progress = format!("{moves} of {reach} moves");
    status.share = moves as f32 / reach as f32;
    if moves >= reach {
        status.advice = Some("That is long enough to win. Play on until no move is left.".into());
    }
    match &*outcome {
        Outcome::Verdict { words, .. } if status.is_own_win => {
            status.ending = Some(format!("Congratulations! {words}"))
        }
        Outcome::Stuck => {
            status.ending = Some(format!(
                "No move is left. Your path has {}.",
                length_beside_reach(moves, reach)
            ))
        }
        _ => {}
    }
}
