//! A turn. Each [`Intent`] runs the schedule [`Turn`] once: its systems move the piece, ask the
//! rules about the new position, label the legal moves and detect the outcome.

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use super::{
    Board, Candidates, GameSystems, Grid, History, Intent, MoveLabel, Outcome, Path, Position,
    Refusal, Refused, Square,
    board::{Occupancies, check_free, step},
    history::{remember, replace_path, undo_or_redo},
};

/// The schedule that runs once for each intent. A frame may have any number of turns.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn;

/// Puts the systems of a turn in their order.
pub(super) fn plugin(app: &mut App) {
    // Each of these three looks at the intent, and does nothing unless it is one of its own.
    let movement = (move_piece.pipe(refuse), replace_path.pipe(refuse), undo_or_redo.pipe(refuse));
    app.configure_sets(
        Turn,
        (GameSystems::Movement, GameSystems::Labelling, GameSystems::Outcome).chain(),
    );
    // `chain` runs the systems in the order written. The sets let other plugins add theirs between.
    app.init_resource::<Ruling>().add_message::<Refused>().add_systems(
        Turn,
        (
            (movement, take_forced_steps).chain().in_set(GameSystems::Movement),
            remember.after(GameSystems::Movement),
            announce_move,
            ask_rules,
            label_moves.run_if(on_message::<Moved>).in_set(GameSystems::Labelling),
            detect_outcome.run_if(on_message::<Moved>).in_set(GameSystems::Outcome),
        )
            .chain(),
    );
}

/// What the systems of the current turn share. [`play`](super::play) inserts it.
#[derive(Resource)]
pub(crate) struct ThisTurn {
    pub intent: Intent,
    /// The path as the turn found it.
    pub path_before: Vec<Square>,
    pub refusal: Option<Refusal>,
    /// Whether the turn has changed something that an undo should take back.
    pub is_undoable: bool,
}

/// What the rules say of the position. `ask_rules` writes it as the game opens and late in each
/// turn, so the next turn's move is checked against it.
#[derive(Resource, Default)]
pub struct Ruling {
    /// The legal moves, and the vetoed ones with their reasons.
    pub(crate) candidates: Candidates,
    /// The win or the loss, if the path has ended.
    final_outcome: Option<Outcome>,
}

/// Movement: makes the move that the intent asks for, or says why it cannot.
fn move_piece(
    mut turn: ResMut<ThisTurn>,
    ruling: Res<Ruling>,
    outcome: Res<Outcome>,
    history: Res<History>,
    grid: Res<Grid>,
    labels: Query<(&Position, &MoveLabel)>,
    mut path: ResMut<Path>,
    mut squares: Occupancies,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let position = match turn.intent {
        // A rule may force further steps after a move: see `take_forced_steps`. A typed path may
        // list those too, so naming one is ignored, not refused.
        Intent::Move(to) if history.was_forced(to) => return Ok(()),
        Intent::Move(_) | Intent::Label(_) if outcome.is_over() => return Err(Refusal::GameOver),
        Intent::Move(to) => to,
        Intent::Label(wanted) => {
            let labelled = labels.iter().find(|(_, label)| label.0 == Some(wanted));
            *labelled.ok_or(Refusal::NoSuchLabel(wanted))?.0
        }
        _ => return Ok(()),
    };
    check_free(position, grid.entity(position).and_then(|square| squares.get(square).ok()))?;
    let to = ruling.candidates.check(position)?;
    let taken = step(&mut path, &mut squares, to);
    commands.trigger(taken);
    // The history keeps the square, since a label means nothing later.
    turn.intent = Intent::Move(position);
    Ok(())
}

/// Takes the result of a system that is piped into it, and reports it if it is a refusal.
pub(crate) fn refuse(
    In(result): In<Result<(), Refusal>>,
    mut turn: ResMut<ThisTurn>,
    mut refused: MessageWriter<Refused>,
) {
    if let Err(refusal) = result {
        refused.write(Refused(refusal.clone()));
        turn.refusal = Some(refusal);
    }
}

/// Takes any steps that a rule forces after a move, as a slide on ice does.
fn take_forced_steps(world: &mut World) {
    let ThisTurn { intent, refusal, .. } = world.resource();
    let is_move =
        matches!(intent, Intent::Move(_) | Intent::Replace(_) | Intent::Keep(..) | Intent::Restart);
    if is_move && refusal.is_none() {
        let mut board = Board::new(world);
        while let Some(to) = board.forced_step() {
            board.step(to);
        }
    }
}

/// Asks the rules which moves are legal now, and whether the path has ended.
///
/// It is an *exclusive* system, one that takes the whole world, because the rules that it runs are
/// systems too.
pub(crate) fn ask_rules(world: &mut World) {
    let mut board = Board::new(world);
    let ruling = Ruling { candidates: board.candidates(), final_outcome: board.judge() };
    drop(board);
    world.insert_resource(ruling);
}

/// Labelling: numbers the legal moves from 1, and clears every other label.
pub fn label_moves(
    ruling: Res<Ruling>,
    path: Res<Path>,
    mut squares: Query<(Entity, &mut MoveLabel)>,
) {
    // Nearly any square can be the start, so starts get no labels.
    let moves = if path.is_empty() { Default::default() } else { ruling.candidates.moves() };
    for (square, mut label) in &mut squares {
        let index = moves.iter().position(|to| to.entity == square);
        label.set_if_neq(MoveLabel(index.map(|index| index as u32 + 1)));
    }
}

/// Win and loss: says how the game stands.
pub(super) fn detect_outcome(ruling: Res<Ruling>, path: Res<Path>, mut outcome: ResMut<Outcome>) {
    outcome.set_if_neq(match &ruling.final_outcome {
        Some(end) => end.clone(),
        None if ruling.candidates.moves().is_empty() => Outcome::Stuck,
        None if path.is_empty() => Outcome::Placing,
        None => Outcome::Playing,
    });
}

/// The path has changed: by a move, an undo, a redo, a restart or a replacement. It comes after the
/// [`StepTakenBack`](super::StepTakenBack) and [`StepTaken`](super::StepTaken) of that change. It
/// is also sent when a rule's action changes the legal moves.
#[derive(Event, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the piece is now, unless the board is empty.
    pub to: Option<Position>,
    /// How many squares the path has now.
    pub steps: usize,
}

/// Triggers [`Moved`]. The observer [`also_send`](super::also_send) repeats it as a message, which
/// labelling and the outcome wait for.
fn announce_move(turn: Res<ThisTurn>, path: Res<Path>, mut commands: Commands) {
    if path[..] != turn.path_before {
        let to = path.last().map(|square| square.position);
        commands.trigger(Moved { to, steps: path.len() });
    }
}
