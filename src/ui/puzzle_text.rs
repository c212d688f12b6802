//! A puzzle's entries in words, for `look`, `gaps` and line mode.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{picture::table, requests::Request};
use crate::{
    engines::Vertex,
    features::{
        coach::sheet_of,
        notes::{ChainPlace, InConflict, Worksheet},
        status::Status,
    },
    game::{Grid, Position, Square},
    notation::{BoardMarks, listed, missing_runs},
    rules::{BoardGraph, Clue, Say, Variant, Vocabulary},
};

/// Answers `look`, `gaps` and `id`.
pub(super) fn answer(
    request: On<Request>,
    text: PuzzleText,
    variant: Res<Variant>,
    mut say: MessageWriter<Say>,
) {
    say.write(Say::new(match *request {
        Request::Look(square) => text.look(square),
        Request::ListGaps => text.gaps(),
        Request::ShowId => format!("This puzzle's ID: {}", variant.id()),
        _ => return,
    }));
}

/// The board with every number that is known.
pub(crate) fn entries_picture(world: &World) -> String {
    let grid = world.resource::<Grid>();
    let graph = &world.resource::<BoardGraph>().0;
    let mut marks = BoardMarks::of(world);
    marks.lock_only([]);
    let cell = |square: Square| {
        let Some(vertex) = graph.vertex(square.position) else { return "#".into() };
        let text = match world.resource::<Worksheet>().steps[vertex] {
            0 => world
                .get::<ChainPlace>(square.entity)
                // Braces keep a chain's letter from being mistaken for the letter of a key.
                .map(|place| format!("{{{}}}", place.sign()))
                .unwrap_or_default(),
            step if world.get::<Clue>(square.entity).is_some() => format!("[{step}]"),
            step => step.to_string(),
        };
        let cell = marks.after(&text, square.position);
        if cell.is_empty() { ".".into() } else { cell }
    };
    table(grid.size(), &Vec::from_iter(grid.squares().map(cell)), 0, &marks)
}

#[derive(SystemParam)]
pub(super) struct PuzzleText<'w, 's> {
    graph: Res<'w, BoardGraph>,
    grid: Res<'w, Grid>,
    pub worksheet: Res<'w, Worksheet>,
    pub vocabulary: Res<'w, Vocabulary>,
    squares: Query<'w, 's, (Has<Clue>, Option<&'static ChainPlace>, Has<InConflict>)>,
    pub status: Res<'w, Status>,
}

impl PuzzleText<'_, '_> {
    fn name(&self, square: Vertex) -> String {
        self.vocabulary.square(self.graph.0.positions[square])
    }

    /// Whether `square` holds a clue, its place in a chain, and whether it is in conflict.
    fn facts(&self, square: Vertex) -> (bool, Option<&ChainPlace>, bool) {
        let entity = self.grid.entity(self.graph.0.positions[square]);
        entity.and_then(|entity| self.squares.get(entity).ok()).unwrap_or_default()
    }

    fn content(&self, square: Vertex) -> String {
        match (self.worksheet.steps[square], self.facts(square)) {
            (0, (_, Some(place), _)) => {
                let steps = place
                    .steps
                    .map(|[lower, higher]| format!(", step {lower} or {higher}"))
                    .unwrap_or_default();
                format!(
                    "{} chain {}{steps}",
                    if place.is_end { "an end of" } else { "inside" },
                    place.name()
                )
            }
            (0, _) => "empty".into(),
            (step, (true, ..)) => format!("clue {step}"),
            (step, _) => format!("step {step}"),
        }
    }

    fn look(&self, position: Position) -> String {
        let Some(square) = self.graph.0.vertex(position) else {
            return format!("{} is a hole.", self.vocabulary.square(position));
        };
        let steps = &self.worksheet.steps;
        let marked = |lead: &str, position| {
            let words = self.status.marks.spoken(position, self.grid.size());
            words.map(|words| format!("{lead} {words}")).unwrap_or_default()
        };
        let sheet = sheet_of(&self.graph.0, &self.worksheet);
        let mut groups = [
            ("Linked to", Vec::new()),
            ("Open ways", Vec::new()),
            ("Banned", Vec::new()),
            ("Ruled out", Vec::new()),
        ];
        for &other in &self.graph.0.neighbours[square] {
            let pair = [square.min(other), square.max(other)];
            let follows =
                steps[square] > 0 && steps[other] > 0 && steps[square].abs_diff(steps[other]) == 1;
            let group = match &sheet {
                _ if follows || self.worksheet.links.contains(&pair) => 0,
                _ if self.worksheet.bans.contains(&pair) => 2,
                Some(sheet) if sheet.ways(square).all(|way| way != other) => 3,
                _ => 1,
            };
            let mark = marked(",", self.graph.0.positions[other]);
            groups[group].1.push(format!("{}, {}{mark}", self.name(other), self.content(other)));
        }
        let lists = groups
            .iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(title, list)| format!(" {title}: {}.", list.join("; ")));
        format!(
            "{} is {}{}.{}",
            self.name(square),
            self.content(square),
            marked(", and marked:", position),
            lists.collect::<String>()
        )
    }

    /// Each run of missing steps, with the numbers on either side.
    pub fn gaps(&self) -> String {
        let steps = &self.worksheet.steps;
        let side = |word: &str, step: u32| {
            let square = steps.iter().position(|&own| own == step && step > 0)?;
            Some(format!(", {word} {step} on {}", self.name(square)))
        };
        let mut gaps = Vec::new();
        for (first, last) in missing_runs(&self.worksheet.missing()) {
            let mut gap =
                if first == last { first.to_string() } else { format!("{first} to {last}") };
            gap.extend(side("after", first - 1));
            gap.extend(side("before", last + 1));
            gaps.push(gap);
        }
        if gaps.is_empty() {
            "No step is missing.".into()
        } else {
            format!("Missing: {}.", gaps.join("; "))
        }
    }

    /// All that is on the board, as lists.
    pub fn in_full(&self) -> [Option<String>; 4] {
        let marks = self.status.marks.listed(self.grid.size());
        [
            self.steps_in_order("Clues", true),
            marks,
            self.steps_in_order("Entered", false),
            Some(self.gaps()),
        ]
    }

    fn steps_in_order(&self, title: &str, of_clues: bool) -> Option<String> {
        let numbered = self.worksheet.steps.iter().zip(0..);
        let mut steps: Vec<_> = numbered
            .filter(|&(&step, square)| step > 0 && self.facts(square).0 == of_clues)
            .collect();
        steps.sort();
        listed(
            title,
            steps.into_iter().map(|(step, square)| format!("step {step} on {}", self.name(square))),
        )
    }

    /// The links and bans that the numbers do not show.
    pub fn open_pairs(&self) -> [Option<String>; 2] {
        let is_open =
            |pair: &&[Vertex; 2]| pair.iter().any(|&square| self.worksheet.steps[square] == 0);
        let words =
            |&[one, other]: &[Vertex; 2]| format!("{} with {}", self.name(one), self.name(other));
        [
            listed("Linked", self.worksheet.links.iter().filter(is_open).map(words)),
            listed("Banned", self.worksheet.bans.iter().filter(is_open).map(words)),
        ]
    }

    pub fn conflicts(&self) -> Option<String> {
        listed(
            "In conflict",
            (0..self.graph.0.len())
                .filter(|&square| self.facts(square).2)
                .map(|square| self.name(square)),
        )
    }

    /// Describes the squares whose content differs from `before`, and then updates `before`.
    pub fn changes(&self, before: &mut Vec<String>) -> Option<String> {
        let now: Vec<String> = (0..self.graph.0.len()).map(|square| self.content(square)).collect();
        let changed = (0..now.len())
            .filter(|&square| before.get(square).is_some_and(|was| *was != now[square]));
        let words = listed(
            "Now",
            changed.map(|square| format!("{} is {}", self.name(square), now[square])),
        );
        *before = now;
        words
    }
}
