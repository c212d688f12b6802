//! The board options, which are the same for every command.

use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::{Failure, failure::note};
use crate::{
    engines::Symmetry,
    features::{
        host::Host,
        levels::{Level, LevelFile},
        storage::files::read_small,
    },
    game::{Closure, Piece, SetupError, Size},
    notation::{Daily, Day, HoleMarks, Setup, Wrap, parse_squares},
    rules::{Origin, Rule, Rulebook, Score, Variant},
    solver::{Answer, Solver},
};

/// The options that a level of the journey leaves no room for.
pub(super) const SET_BY_A_LEVEL: [&str; 11] = [
    "size", "start", "end", "closed", "open", "symmetry", "piece", "holes", "board", "wrap", "rule",
];

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Board options")]
pub(super) struct BoardOptions {
    /// N or ROWSxCOLS [default: 8]
    #[arg(long, allow_negative_numbers = true)]
    pub size: Option<Size>,
    /// Start here: a chess name (b6) or row,column from 0 (2,1)
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// End here
    #[arg(long, value_name = "SQUARE")]
    pub end: Option<String>,
    /// The tour must end one move from its start
    #[arg(long, conflicts_with = "open")]
    pub closed: bool,
    /// The tour must not end one move from its start
    #[arg(long)]
    pub open: bool,
    /// The tour's diagram must be unchanged by a half turn, a quarter turn or a reflection
    #[arg(long, value_parser = one_of(Symmetry::ALL.map(Symmetry::word), Symmetry::from_word))]
    pub symmetry: Option<Symmetry>,
    /// knight, wazir, camel, zebra, giraffe, king, or legs A,B or A,B+C,D
    #[arg(long)]
    pub piece: Option<Piece>,
    /// Squares to leave out, like a1,c3
    #[arg(long, value_name = "SQUARES")]
    pub holes: Vec<String>,
    /// A picture of the board, with holes and numbered clues, or a level file
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub board: Option<PathBuf>,
    /// The characters that are holes in a board file or a checked grid; other marks are squares
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub hole_marks: Option<String>,
    /// Join the left and right edges, or both pairs
    #[arg(long, value_parser = one_of(Wrap::ALL.map(Wrap::word), Wrap::from_word))]
    pub wrap: Option<Wrap>,
    /// Add a rule; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    pub rule: Vec<String>,
    /// A level of the journey, by its number or its key, with its board and goal
    #[arg(long, value_name = "N|KEY", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = SET_BY_A_LEVEL)]
    pub journey: Option<String>,
    /// The journey is this folder's level files [default: the program's own]
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = SET_BY_A_LEVEL)]
    pub pack: Option<Option<PathBuf>>,
    /// The puzzle or level with this ID, today's with `daily` or `quick`, or an earlier day's by its date
    #[arg(long, value_name = "ID", conflicts_with_all = SET_BY_A_LEVEL)]
    #[arg(conflicts_with_all = ["journey", "pack"])]
    pub puzzle: Option<String>,
}

/// The daily that the text of `--puzzle` names, unless that is an ID.
pub(super) fn daily_named(text: &str) -> Result<Option<Daily>, String> {
    let past_day = |date: &str| match (date.parse::<Day>()?, Day::today()) {
        (day, today) if day > Day::latest() => {
            Err(format!("the puzzle of {day} is still to come: today is {today}"))
        }
        (day, _) => Ok(day),
    };
    Ok(match text {
        "daily" => Some(Daily::Full(Day::today())),
        "quick" => Some(Daily::Quick(Day::today())),
        _ if let Some(date) = text.strip_prefix("quick-") => Some(Daily::Quick(past_day(date)?)),
        _ if text.starts_with(|first: char| first.is_ascii_digit()) && text.contains('-') => {
            Some(Daily::Full(past_day(text)?))
        }
        _ => None,
    })
}

/// The level that the text of `--puzzle` names.
pub(super) fn puzzle_named(text: &str, host: &Host) -> Result<Level, String> {
    let variant = match daily_named(text)? {
        Some(daily) => host.admit_dailies().map(|()| daily.variant())?,
        None => Variant::of_id(text, &host.rulebook)?,
    };
    host.rulebook.admit("the level of this ID was made", &variant)?;
    Ok(variant.into())
}

/// Parses an option that is one of `words`, which the help then lists.
pub(super) fn one_of<T: Clone + Send + Sync + 'static>(
    words: impl Into<PossibleValuesParser>,
    read: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    words.into().try_map(move |word| read(&word).ok_or("unknown"))
}

/// The level that the options describe. It dereferences to that level.
#[derive(Clone)]
pub(super) struct Board {
    pub level: Level,
    /// Its file, for the errors that name a line.
    file: Option<(PathBuf, LevelFile)>,
}

impl std::ops::Deref for Board {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

impl BoardOptions {
    /// `host`, with the pack that the options name.
    pub fn host(&self, host: &Host) -> Result<Host, Failure> {
        let mut host = host.clone();
        if let Some(Some(path)) = &self.pack {
            host.pack = Some(host.open_pack(path)?);
        }
        Ok(host)
    }

    pub fn hole_marks(&self) -> HoleMarks {
        HoleMarks(self.hole_marks.clone())
    }

    /// The options' variant, on a rectangle of this size.
    pub fn on_plain_board(&self, size: Size, rulebook: &Rulebook) -> Result<Variant, SetupError> {
        self.apply_to(rulebook.variant(Setup::new(size)), rulebook)
    }

    /// The board that the options describe.
    pub fn resolve(&self, host: &Host) -> Result<Board, Failure> {
        if self.hole_marks.is_some() && self.board.is_none() {
            return Err("--hole-marks says how to read a picture, so it needs --board".into());
        }
        self.resolve_for_text(host)
    }

    /// The board, for a command that reads a text of its own, to which `--hole-marks` may apply.
    pub fn resolve_for_text(&self, host: &Host) -> Result<Board, Failure> {
        if let Some(wanted) = &self.journey {
            return Ok(Board {
                level: self.host(host)?.journey().find(wanted)?.level.clone(),
                file: None,
            });
        } else if let Some(text) = &self.puzzle {
            return Ok(Board { level: puzzle_named(text, host)?, file: None });
        } else if self.pack.is_some() {
            return Err("--pack needs --journey here, with the number of a level".into());
        }
        let rulebook = &host.rulebook;
        let Some(path) = &self.board else {
            let variant = self.on_plain_board(self.size.unwrap_or_default(), rulebook)?;
            return Ok(Board { level: variant.into(), file: None });
        };
        let in_file = |fault| format!("{}: {fault}", path.display());
        let file =
            LevelFile::read_with(&read_small(path)?, rulebook, &self.hole_marks(), &self.rule)
                .map_err(in_file)?;
        let Level { variant, about } = file.level.clone();
        // Named again with the options' rules, the file's keep their squares.
        let own = variant
            .rules
            .iter()
            .filter(|rule| file.rules.iter().any(|(name, _)| name == rule.name()));
        let options =
            Self { rule: own.map(Rule::option).chain(self.rule.clone()).collect(), ..self.clone() };

        let variant = options.apply_to(variant, rulebook)?;
        let marks = if file.rules.is_empty() { Vec::new() } else { variant.first_marks().tally() };
        note(&format!("Read {} as {}", path.display(), file.board.description(&marks)));
        if let Some(misfit) = file.board.misfit
            && has_no_tour(&variant)
        {
            return Err(format!("{} may have been misread, since {misfit}", path.display()).into());
        }
        Ok(Board { level: Level { variant, about }, file: Some((path.clone(), file)) })
    }

    /// Adds all but the size and the board file to `variant`.
    pub fn apply_to(
        &self,
        mut variant: Variant,
        rulebook: &Rulebook,
    ) -> Result<Variant, SetupError> {
        let setup = &mut variant.setup;
        let size = setup.size;
        let in_option = |flag| move |error| SetupError::new(format!("{flag}: {error}"));
        if let Some(start) = &self.start {
            setup.start = Some(size.parse_square(start).map_err(in_option("--start"))?);
        }
        if let Some(end) = &self.end {
            setup.end = Some(size.parse_square(end).map_err(in_option("--end"))?);
        }
        for holes in self.holes.iter().filter(|&holes| holes != "none") {
            setup.holes.extend(parse_squares(holes, size).map_err(in_option("--holes"))?);
        }
        setup.closure =
            (self.closed || self.open).then_some(Closure::of(self.closed)).or(setup.closure);
        setup.piece = self.piece.unwrap_or(setup.piece);
        setup.symmetry = self.symmetry.or(setup.symmetry);
        setup.wrap = self.wrap.or(setup.wrap);

        if self.piece.is_some() {
            variant.origin = Origin::OptionsWithPiece;
        }
        Ok(rulebook.find_options(&self.rule)?.into_iter().fold(variant, Variant::with_rule))
    }
}

/// Whether a short search proves that a board has no tour, where one is asked for.
fn has_no_tour(variant: &Variant) -> bool {
    let solver = Solver::new().time_limit(std::time::Duration::from_secs(2));
    !variant.score().is_ok_and(|score| score.is_some_and(|score| score.is_length))
        && matches!(solver.tour(variant), Ok(Answer::Impossible(_)))
}

impl Board {
    /// The variant, once it is known to build and to be small enough to show.
    pub fn for_the_screen(&self) -> Result<Variant, Failure> {
        self.variant.check_for_play()?;
        // A bare rectangle always builds, and the first frame would wait for this.
        if self.variant.setup != Setup::new(self.variant.setup.size)
            || !self.variant.rules.is_empty()
        {
            self.variant.graph().map_err(|error| self.blame(error))?;
        }
        Ok(self.variant.clone())
    }

    /// Has `seed` place each rule that has no value and can choose one, and says what it chose.
    pub fn placed_by(mut self, seed: Option<u64>) -> Result<Self, Failure> {
        // A picture that lacks its puzzle's marks is a slip.
        if self.file.is_some() && self.variant.kind_of_puzzle().is_some() {
            return Ok(self);
        }
        let seed = seed.unwrap_or(0);
        let placed =
            Solver::scatter_rules(&self.variant, seed).map_err(|error| self.blame(error))?;
        for (rule, _) in
            placed.rules.iter().zip(&self.variant.rules).filter(|(_, was)| was.places_itself())
        {
            note(&format!("Seed {seed} places {}.", rule.option()));
        }
        self.level.variant = placed;
        Ok(self)
    }

    pub fn score(&self) -> Result<Option<Score>, Failure> {
        self.variant.score().map_err(|error| self.blame(error))
    }

    /// Puts the board file, and the line at fault, before an error in building the board.
    pub fn blame(&self, error: SetupError) -> Failure {
        Failure::Error(match &self.file {
            Some((path, file)) => format!("{}: {}", path.display(), file.blame(error)),
            None => error.to_string(),
        })
    }
}
