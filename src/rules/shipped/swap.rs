//! `swap=c3:king,e5:knight`: from that square on, until the next such square, the piece is the one
//! named.
//!
//! The piece depends on the path, so this is no data. Each square gets the leaps of every piece,
//! and a veto strikes those of the others.

use std::collections::HashMap;

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("swap", plugin)
        .describe("Land on a piece, and you become that piece.")
        .placed_by("c3:king,e5:knight", place)
        .shaped(Shape::square().with_word([]))
        .scattered_by(scatter)
        .drawn_as(&[
            ("=N", "knight"),
            ("=K", "king"),
            ("=W", "wazir"),
            ("=C", "camel"),
            ("=Z", "zebra"),
            ("=G", "giraffe"),
        ])
}

fn plugin(app: &mut App) {
    app.add_systems(Veto, strike_other_pieces).add_systems(ClosingVeto, strike_other_pieces);
    app.add_systems(
        Update,
        show_piece.run_if(resource_changed::<Path>).in_set(GameSystems::Labelling),
    );
}

#[derive(Resource)]
struct Swaps {
    first: Piece,
    squares: HashMap<Entity, Piece>,
    /// For each leap, from and to, the pieces that can make it.
    leapers: HashMap<[Entity; 2], Vec<Piece>>,
}

impl Swaps {
    fn piece(&self, path: &Path) -> Piece {
        path.iter()
            .rev()
            .find_map(|square| self.squares.get(&square.entity).copied())
            .unwrap_or(self.first)
    }
}

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    finder: LeapFinder,
    first: Res<Piece>,
    mut leaps: Query<&mut Leaps>,
    mut commands: Commands,
) -> Result<(), String> {
    let mut swaps = Swaps { first: *first, squares: HashMap::new(), leapers: HashMap::new() };
    let mut pieces = vec![*first];
    for item in &items {
        let (square, name) = (item.squares[0], &item.word);
        let piece: Piece = name.parse().map_err(|error: SetupError| error.to_string())?;
        if swaps.squares.insert(square.entity, piece).is_some() {
            return Err(format!("{} is in it twice", squares.name(square)));
        }
        if !pieces.contains(&piece) {
            pieces.push(piece);
        }
        let sign = if piece == Piece::KNIGHT {
            "=N".into()
        } else {
            format!("={:.1}", name.to_uppercase())
        };
        let mark = Mark::named(&sign, format!("swap to the {piece}")).coloured(Colour::Pink);
        commands.entity(square.entity).with_child(mark.pictured(piece.pictures()).captioned(piece));
    }
    for piece in pieces {
        for (from, targets) in finder.leaps_of(piece) {
            for &to in &targets {
                swaps.leapers.entry([from, to]).or_default().push(piece);
            }
            if let (Ok(mut leaps), true) = (leaps.get_mut(from), piece != *first) {
                leaps.0.extend(targets);
            }
        }
    }
    commands.insert_resource(swaps);
    Ok(())
}

fn strike_other_pieces(path: Res<Path>, swaps: If<Res<Swaps>>, mut candidates: ResMut<Candidates>) {
    let Some(here) = path.last() else { return };
    let piece = swaps.piece(&path);
    candidates.strike(format!("the piece is now the {piece}"), |to| {
        swaps
            .leapers
            .get(&[here.entity, to.entity])
            .is_some_and(|leapers| !leapers.contains(&piece))
    });
}

/// The piece's name and picture follow the resource.
fn show_piece(
    path: Res<Path>,
    swaps: If<Res<Swaps>>,
    mut piece: ResMut<Piece>,
    mut panel: ResMut<Panel>,
) {
    piece.set_if_neq(swaps.piece(&path));
    panel.show("Piece", *piece);
}

/// Unlike other rules' values, this one breaks the tour. But a king's moves leave many others.
fn scatter(tour: &Tour, dice: &mut Dice) -> Vec<String> {
    let names: Vec<String> = tour.positions().map(|square| tour.size().name(square)).collect();
    let swaps = dice.pick(2, names.len()).into_iter().zip(["king", "knight"]);
    swaps.map(|(place, piece)| format!("{}:{piece}", names[place])).collect()
}
