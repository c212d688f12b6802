//! `--rule longest-path`: the path's length is the score, for a board that has no tour.

use bevy_app::App;

use super::seam::ScoreByLength;

pub(crate) const LONGEST_PATH: &str = "longest-path";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ScoreByLength);
}
