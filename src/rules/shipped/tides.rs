//! `tides=c3:5-12`: the square is open on steps 5 to 12 only.

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("tides", plugin)
        .describe("A tide is open for only a few steps.")
        .placed_by("c3:5-12", place)
        .shaped(Shape::square().with_word([]))
        .scattered_by(scatter)
        .drawn_by(read)
}

fn plugin(app: &mut App) {
    app.add_systems(Update, ebb.run_if(resource_changed::<Path>).in_set(GameSystems::Labelling));
}

/// The first and the last step on which a square is open. It is beside that square's mark.
#[derive(Component)]
struct Tide(u32, u32);

fn place(In(items): In<Vec<Item>>, mut commands: Commands) -> Result<(), String> {
    for item in &items {
        let (tide, range) = (item.squares[0], &*item.word);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (Ok(first @ 1..), Ok(last)) = (first.trim().parse::<u32>(), last.trim().parse::<u32>())
        else {
            return Err(format!("{range:?} is not a range of steps, which count from 1"));
        };
        if first > last {
            return Err(format!("the range {first}-{last} is empty"));
        }
        commands
            .entity(tide.entity)
            .with_child((Tide(first, last), Mark::named(&format!("{first}-{last}"), "tide")))
            .insert(OpenOnSteps::new(
                first..=last,
                format!("it is open on steps {first} to {last} only"),
            ));
    }
    Ok(())
}

/// Draws the water falling until a tide's first step, and back in full after its last.
fn ebb(path: Res<Path>, clues: Query<&Clue>, mut tides: Query<(&Tide, &mut Mark)>) {
    let next = path.len() as u32 + 1;
    // A puzzle is filled in, in any order, so it has no next step.
    let is_puzzle = clues.iter().any(|clue| clue.0 > 1);
    for (&Tide(first, last), mut mark) in &mut tides {
        let (depth, words) = match next {
            _ if is_puzzle => (0.5, format!("{first}-{last}")),
            _ if next < first => (
                0.5 + 0.4 * (first - next) as f32 / first as f32,
                format!("in {}-{}", first - next + 1, last - next + 1),
            ),
            _ if next <= last => (0.0, format!("{} left", last - next + 1)),
            _ => (1.0, "gone".into()),
        };
        let sizes = (4..=16).step_by(2).flat_map(|rows| [(rows, rows), (rows, rows + 1)]);
        let pictures = sizes.map(|(rows, cols)| water(rows, cols, depth));
        *mark = mark.clone().coloured(Colour::Blue).pictured(pictures).captioned(words);
    }
}

/// A picture of water with white crests, which at a `depth` of 0 is only a strip.
fn water(rows: usize, cols: usize, depth: f32) -> String {
    let surface = ((rows - 3) as f32 * (1.0 - depth)).round() as usize;
    let pixel = |row: usize, col: usize| match surface + col / 2 % 2 {
        _ if row + 1 == rows && col == cols / 2 => '@',
        _ if row + 2 >= rows => '#',
        crest if row == crest => '*',
        crest if row > crest => '#',
        _ => '.',
    };
    let line = |row| (0..cols).map(|col| pixel(row, col)).collect::<String>() + " ";
    (0..rows).map(line).collect()
}

fn scatter(tour: &Tour, dice: &mut Dice) -> Vec<String> {
    let path: Vec<Position> = tour.positions().collect();
    let width = 2 + path.len() / 7;
    let mut tides = Vec::new();
    for place in 0..path.len() {
        let first = 1 + place.saturating_sub(dice.below(width));
        tides.push(format!(
            "{}:{first}-{}",
            tour.size().name(path[place]),
            path.len().min(first + width - 1)
        ));
    }
    tides
}

fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let tides = picture.take(|mark| {
        let (first, last) = mark.split_once('-')?;
        Some((first.parse::<u32>().ok()?, last.parse::<u32>().ok()?))
    });
    Ok(tides
        .into_iter()
        .map(|(square, (first, last))| format!("{square}:{first}-{last}"))
        .collect())
}
