//! The editor's screen. Its world has the squares of the largest board and shows only those that
//! the draft has, so that no edit has to rebuild the app.

mod controls;
mod drawing;

use bevy_app::AppExit;

use super::{
    board, help, help::Basics, playing::Pointer, preferences, prelude::*, prompt, schedule,
};
use crate::{
    engines::Monitor,
    features::{
        check::LevelReport,
        coach::Helped,
        editor::{Brush, Document, Draft},
        host::Host,
        jobs::{JobWaker, Jobs},
        levels::Journey,
        status::Status,
    },
    game::{Piece, Position, Size},
    notation::Setup,
    rules::{RuleActions, Say, Variant, Vocabulary},
    ui::actions::FrontEnd,
};

/// Asks for the game to be set aside, and for the editor to open this document.
#[derive(Resource)]
pub(super) struct ToEdit(pub Document);

use super::playing::Trial;

/// The editor's state apart from the document: the brush, any open question, and what is shown.
#[derive(Resource, Default)]
struct Desk {
    palette: Vec<Brush>,
    brush: usize,
    /// The squares chosen so far for a mark that has several, or that waits for its text.
    chosen: Vec<Position>,
    question: Option<Question>,
    /// The draft that is on the screen, and the verdict on it once that has come.
    shown: Option<Draft>,
    verdict: Option<LevelReport>,
    /// Whether a path on the draft is drawn as a thick line.
    is_line: bool,
    shows_solution: bool,
    /// Whether the solver may have given the draft's solution away.
    has_told: bool,
    /// The message in reply to the last input.
    notice: String,
}

/// A question that the author's next input answers.
enum Question {
    /// The text of the mark that is being placed on the chosen squares.
    MarkText,
    /// Whether to replace this file.
    Replace(std::path::PathBuf),
}

/// The result of making a draft unique: the new draft and a message, or the reason for failure.
type Made = Result<(Draft, String), String>;

/// Present if the editor was opened on a copy of the game that was being played.
#[derive(Resource)]
struct IsCopy;

/// An app that edits `document`.
pub(super) fn start(document: Document, host: &Host) -> Result<App, String> {
    let mut app = Variant::new(Setup::new(Size::LARGEST_PLAYED)).build_with(plugin)?;
    let notice = document.remark.clone();
    if document.file.is_none() && document.is_saved() && *document.draft() != Draft::blank() {
        app.insert_resource(IsCopy);
    }
    app.insert_resource(Desk {
        palette: Brush::palette(&host.rulebook),
        notice,
        ..Desk::default()
    })
    .insert_resource(document)
    .insert_resource(host.clone());
    Ok(app)
}

fn plugin(app: &mut App) {
    let follow = (take_results, follow_draft, keep_writing).chain();
    app.add_plugins((
        schedule::plugin,
        preferences::plugin,
        board::plugin,
        prompt::plugin,
        help::plugin,
    ))
    .insert_resource(Actions::new(FrontEnd::Editor, &RuleActions::default()))
    .insert_resource(Pointer { square: Position::new(0, 0), is_shown: true })
    .insert_resource(Basics(|_| controls::BASICS.into()))
    .init_resource::<Status>()
    .add_plugins((controls::plugin, drawing::plugin))
    .add_systems(Update, (follow, take_verdict).chain().after(ScreenSystems::Adjust));
}

/// Opens the editor on a copy of the game. If the game is a trial of a draft, ends it instead,
/// which returns to the editor.
pub(super) fn open_copy(
    request: On<Request>,
    variant: Res<Variant>,
    journey: Option<Res<Journey>>,
    trial: Option<Res<Trial>>,
    host: Res<Host>,
    mut commands: Commands,
) {
    if *request == Request::EditCopy && trial.is_some() {
        commands.write_message(AppExit::Success);
    } else if *request == Request::EditCopy {
        let level =
            journey.map_or_else(|| variant.clone().into(), |journey| journey.0.level.clone());
        commands.insert_resource(ToEdit(Document::of(Draft::of(&level), &host)));
    }
}

pub(super) fn open_draft(host: Res<Host>, trial: Option<Res<Trial>>, mut commands: Commands) {
    match trial {
        Some(_) => _ = commands.write_message(AppExit::Success),
        None => commands.insert_resource(ToEdit(Document::latest(&host))),
    }
}

/// If `left` is an editor's world, closes its document and tells `game` what became of the draft.
/// If the editor may have revealed the game's solution, that counts as help.
pub(super) fn leave(left: &mut World, game: &mut World) {
    let Some(mut document) = left.get_resource_mut::<Document>() else { return };
    game.write_message_batch(document.close().map(Say::new));
    if left.contains_resource::<IsCopy>() && left.resource::<Desk>().has_told {
        game.trigger(Helped { is_solution: true });
    }
}

fn take_results(
    mut made: Jobs<Made>,
    mut said: MessageReader<Say>,
    mut document: ResMut<Document>,
    mut desk: ResMut<Desk>,
) {
    for say in said.read() {
        desk.notice = say.text().into();
    }
    for made in made.finished() {
        desk.notice = match made {
            Ok((draft, words)) => {
                document.change(draft);
                words
            }
            Err(cause) => format!("It cannot be made unique: {cause}."),
        };
    }
}

/// After a change, shows the draft's board, and has the solver judge it in the background.
fn follow_draft(
    document: Res<Document>,
    host: Res<Host>,
    mut desk: ResMut<Desk>,
    mut verdicts: Jobs<LevelReport>,
    mut made: Jobs<Made>,
    mut status: ResMut<Status>,
    mut vocabulary: ResMut<Vocabulary>,
    mut piece: ResMut<Piece>,
    mut setup: ResMut<Setup>,
    mut pointer: ResMut<Pointer>,
) {
    if desk.shown.as_ref() == Some(document.draft()) {
        return;
    }
    let variant = desk.shown.insert(document.draft().clone()).variant(&host.rulebook);
    (status.marks, *piece, desk.is_line) = variant.first_look();
    let size = variant.setup.size;
    vocabulary.size = size;
    setup.clone_from(&variant.setup);
    let Position { row, col } = pointer.square;
    pointer.square = Position::new(row.min(size.rows() - 1), col.min(size.cols() - 1));
    desk.verdict = None;
    made.cancel();
    verdicts.cancel();
    verdicts.start(move |stop| LevelReport::quick(&variant, &Monitor::stopped_by(stop)));
}

fn take_verdict(mut verdicts: Jobs<LevelReport>, mut desk: ResMut<Desk>) {
    if let Some(verdict) = verdicts.finished().next() {
        desk.verdict = Some(verdict);
    }
}

fn keep_writing(
    waker: Option<Res<JobWaker>>,
    mut document: ResMut<Document>,
    mut desk: ResMut<Desk>,
) {
    if let Some(fault) = document.keep_writing(waker.as_deref()).filter(|_| desk.notice.is_empty())
    {
        desk.notice = format!("No draft is being kept: {fault}.");
    }
}
