//! `slide`: the piece repeats its last leap for as long as that is legal.

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("slide", |app| {
        _ = app.insert_resource(Ground::new(Colour::Cyan, "╱╱")).add_systems(Veto, slide_on)
    })
    .describe("The piece slides on until something stops it.")
}

fn slide_on(path: Res<Path>, setup: Res<Setup>, mut candidates: ResMut<Candidates>) {
    let [.., from, here] = path[..] else { return };
    // Over a joined edge it is the same leap.
    let rows = if setup.wrap == Some(Wrap::Torus) { setup.size.rows() } else { u16::MAX };
    let cols = if setup.wrap.is_some() { setup.size.cols() } else { u16::MAX };
    let is_ahead = |to: &Square| {
        let [from, here, to] = [from, here, *to].map(|square| square.position);
        (from.row + to.row).abs_diff(2 * here.row).is_multiple_of(rows)
            && (from.col + to.col).abs_diff(2 * here.col).is_multiple_of(cols)
    };
    let ahead = candidates.iter().find(is_ahead);
    if let Some(ahead) = ahead {
        candidates.force("the piece is still sliding", ahead);
    }
}
