//! Saved games: their text format, the state that they hold, and when they are autosaved.

mod checkpoint;
mod effort;
mod format;
mod saved_game;
mod strides;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::Helped,
        jobs::JobWaker,
        levels::LevelOrDaily,
        notes::entries_changed,
        storage::{Autosave, Home},
    },
    game::{History, Outcome},
    rules::Panel,
};
pub(crate) use checkpoint::{Checkpoint, return_to_checkpoint, set_checkpoint};
pub(crate) use effort::{Effort, Pause};
pub(crate) use format::{Change, Save};
pub use saved_game::SavedGame;
pub(crate) use saved_game::{GameNumber, LostLevel};
pub(crate) use strides::{Strides, undo_or_redo_stride};

/// The systems that write to the disk, once the frame's game is settled and put into words.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StoringSystems {
    Save,
    Record,
}

/// Adds what a save holds besides the moves and the notes.
pub(crate) fn game_plugin(app: &mut App) {
    app.add_plugins((effort::plugin, checkpoint::plugin, strides::plugin));
}

/// Saves the game whenever it changes.
pub(crate) fn plugin(app: &mut App) {
    let is_marked = resource_changed::<Checkpoint>.or_eager(resource_changed::<Pause>);
    let has_news = entries_changed()
        .or_eager(on_message::<Helped>)
        .or_eager(is_marked.and_eager(not(run_once)));
    let systems = (SavedGame::with_path_of_pack.pipe(save).run_if(has_news), keep_writing);
    app.init_resource::<Autosave>()
        .add_systems(Update, systems.chain().in_set(StoringSystems::Save));
}

fn save(
    In(mut game): In<SavedGame>,
    history: Res<History>,
    outcome: Res<Outcome>,
    effort: Res<Effort>,
    home: Res<Home>,
    mut autosave: ResMut<Autosave>,
) {
    let is_daily = matches!(game.save.level_or_daily, Some(LevelOrDaily::Daily(_)));
    if history.shows_solution(&outcome) {
        // The file keeps the player's own game, and the fact that they looked.
        game.save.drop_last_replacement();
    } else if outcome.is_win() {
        return autosave.delete();
    } else {
        // A daily is kept until it is solved, and with it the help that it has had.
        autosave.is_finished = outcome.is_over() && !is_daily;
    }
    // A daily's time and help count even before its first entry.
    let is_begun_daily = is_daily && effort.counts() != [0; 4];
    if game.save.changes.is_empty() && !is_begun_daily && !autosave.has_file() {
        return;
    }
    autosave.write(move || game.to_string(), &home);
}

/// Starts the autosave's next write, and shows the fault in the panel for as long as saving fails.
fn keep_writing(
    waker: Option<Res<JobWaker>>,
    mut autosave: ResMut<Autosave>,
    mut panel: ResMut<Panel>,
    mut shown: Local<Option<String>>,
) {
    autosave.keep_writing(waker.as_deref());
    if *shown != autosave.fault {
        shown.clone_from(&autosave.fault);
        panel.show("This game is not being saved", shown.as_deref().unwrap_or_default());
    }
}

/// Saves a game that the player leaves for another, or deletes its save if they played it to its
/// end.
pub(crate) fn leave(game: &mut World) {
    close(game);
    if let Some(mut autosave) = game.get_resource_mut::<Autosave>().filter(|own| own.is_finished) {
        autosave.delete();
    }
}

/// Saves a game that is being left, with the time since its last move, and waits for the disk. Gives
/// a sentence on what became of it, if there is a save.
pub(crate) fn close(game: &mut World) -> Option<String> {
    game.get_resource::<Autosave>()?;
    _ = game.run_system_cached(SavedGame::with_path_of_pack.pipe(save));
    let mut autosave = game.resource_mut::<Autosave>();
    autosave.flush();
    match &autosave.fault {
        Some(fault) => Some(format!("The game is not saved: {fault}.")),
        None => autosave.has_file().then(|| "The game is saved: --resume continues it.".into()),
    }
}
