//! Copies a game's ID, or a daily's line to share, by way of the terminal.

use super::prelude::*;
use crate::{
    features::{levels::LevelOrDaily, record::ShareLine, status::Status},
    rules::{Say, Variant},
};

/// Text for the runner to hand to the terminal's clipboard.
#[derive(Resource)]
pub(super) struct ToCopy(pub String);

pub(super) fn copy(
    request: On<Request>,
    variant: Res<Variant>,
    named: Option<Res<LevelOrDaily>>,
    share_line: Option<Res<ShareLine>>,
    status: Res<Status>,
    mut commands: Commands,
) {
    if *request != Request::Copy {
        return;
    }
    let text = match share_line {
        Some(line)
            if matches!(named.as_deref(), Some(LevelOrDaily::Daily(_))) && status.is_own_win =>
        {
            line.0.clone()
        }
        _ => variant.id(),
    };
    // The text is shown too, because a terminal does not report whether the copy worked.
    commands.write_message(Say::new(format!("Copied, and printed when you quit: {text}")));
    commands.insert_resource(ToCopy(text));
}
