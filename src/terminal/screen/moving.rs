//! The controls of a game in which the piece is moved, one step after another.

use super::{help::Basics, kit::*, preferences::Preferences, prompt::Prompt};
use crate::{
    board::MoveLabel,
    coach::{Exits, Overlays},
    game::{GameSystems, Outcome},
    modes::Status,
    rules::Path,
    terminal::actions::FrontEnd,
};

const BASICS: &str = "\
Move by a label's digit, by a click, or by arrows (hjkl) and Enter. Choose a visited square to go back to it.
K you  * visited  (3) a move  # hole  S start  E end";

pub(super) fn plugin(app: &mut App) {
    let actions = Actions::new(FrontEnd::Tour, app.world().resource());
    let is_unwon = |outcome: Res<Outcome>| !outcome.is_win();
    app.insert_resource(actions)
        .insert_resource(Basics(BASICS))
        .add_systems(Update, begin_typing.in_set(BoardKeys::Mode))
        .add_systems(Update, choose_overlays.in_set(GameSystems::Labelling))
        .add_systems(PostUpdate, add_details.run_if(is_unwon).in_set(ScreenSystems::WriteMode));
}

/// A digit before the placement begins a square, and one that could begin a longer label waits for the rest.
fn begin_typing(
    mut input: ResMut<Input>,
    path: Res<Path>,
    labels: Query<&MoveLabel>,
    mut prompt: ResMut<Prompt>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(digit) = input.plain_key().and_then(|key| key.as_char()?.to_digit(10))
        && (path.is_empty() || labels.iter().any(|label| label.0 == Some(10 * digit)))
    {
        prompt.line = digit.to_string().into();
        screen.set(Screen::Prompt);
        input.take();
    }
}

fn choose_overlays(preferences: Res<Preferences>, mut overlays: ResMut<Overlays>) {
    overlays.set_if_neq(Overlays { outlooks: preferences.outlooks, exits: preferences.exits });
}

fn add_details(
    status: Res<Status>,
    overlays: Res<Overlays>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    exits: Query<(&MoveLabel, &Exits)>,
    mut sidebar: ResMut<Sidebar>,
) {
    if overlays.outlooks {
        let [good, bad] = status.outlooks[0];
        sidebar.details.push(format!("+ {good}   x {bad}   ? unknown"));
    }
    if overlays.exits && layout.has_notes() {
        sidebar.details.push("Under each move: how many exits it leaves.".into());
    } else if overlays.exits {
        // Squares of one line have no room for their exits.
        let mut exits: Vec<_> = exits.iter().filter_map(|(label, exits)| Some((label.0?, exits.0))).collect();
        exits.sort_unstable();
        let each: Vec<_> = exits.iter().map(|(label, exits)| format!("({label}) has {exits}")).collect();
        sidebar.details.push(format!("Exits: {}", each.join(", ")));
    }
    sidebar
        .details
        .extend(status.goal.iter().chain(&status.demands).cloned().chain(status.marks.legend(theme.is_ascii)));
}
