//! `check`: judges tours, however they were written, and the levels of a pack.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufReader, BufWriter, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{
    Failure,
    board_options::{Board, BoardOptions},
    failure::note,
    output::{self, Writer},
};
use crate::{
    engines::Monitor,
    features::{
        check::{Checkers, Finder, Found, LevelReport, Report, Unreadable},
        host::Host,
        levels::Pack,
        saves::{Save, SavedGame},
        storage::files::naming,
    },
    game::{self, SetupError, Size},
    notation::{
        KnownBoard, LONGEST_TOUR, Lines, Passages, Reading, SvgMarks, TourFormat, counted, grouped,
        parse_squares, printable, printable_json, write_svg, write_tour,
    },
    rules::{Rulebook, Variant},
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour solve --closed | knights-tour check
  echo c2 d4 b3 c1 | knights-tour check --format json")]
pub(super) struct CheckArgs {
    /// A grid of step numbers, a list of squares or a saved game [default: standard input]
    file: Option<PathBuf>,
    /// Give the verdict, or convert or draw the tour
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    board: BoardOptions,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Format {
    Text,
    Json,
    Grid,
    Moves,
    Svg,
}

impl CheckArgs {
    pub fn run(&self, host: &Host, monitor: Monitor) -> Result<(), Failure> {
        if self.board.pack.is_some() && self.board.journey.is_none() {
            if self.file.is_some() || !matches!(self.format, Format::Text | Format::Json) {
                return Err(
                    "to check a tour of a pack's level, give its number with --journey".into()
                );
            }
            let pack = self.board.host(host)?.journey();
            return check_pack(&pack, self.format == Format::Json, &monitor);
        }
        let boards = BoardChoice::new(host, &self.board)?;
        let path = self.file.as_deref().filter(|&path| path != "-");
        if path.is_none() && io::stdin().is_terminal() {
            note("Paste a tour, then end the input (Ctrl-D, or Ctrl-Z on Windows).");
        }
        let unreadable = &naming("read", path.unwrap_or(Path::new("standard input")));
        let source: Box<dyn Read> = match path {
            Some(path) => Box::new(File::open(path).map_err(unreadable)?),
            None => Box::new(io::stdin()),
        };
        let mut lines = Lines::new(BufReader::with_capacity(1 << 16, source), LONGEST_TOUR);
        let mut out = BufWriter::new(Writer::stdout().stopped_by(monitor));
        let mut tally = Tally::default();

        // The first line that is not empty tells a saved game from a tour.
        let mut opening = Vec::new();
        for line in lines.by_ref().take(1000) {
            opening.push(line.map_err(unreadable)?);
            if !opening[opening.len() - 1].trim().is_empty() {
                break;
            }
        }
        let is_save = opening.last().is_some_and(|line| Save::is_save(line));
        let lines = opening.into_iter().map(Ok).chain(lines);
        if is_save {
            let text: io::Result<String> = lines.take(1 << 20).collect();
            tally.tours = 1;
            self.tell(&boards.report_on_save(&text.map_err(unreadable)?)?, &mut tally, &mut out)?;
        } else {
            let mut finder = Finder::new(Passages::new(lines, boards.known.clone()));
            let variant_for = &|reading: &Reading| boards.variant_for(reading);
            while let Some(found) = finder.next(variant_for).map_err(unreadable)? {
                tally.tours += 1;
                tally.is_many |= finder.has_more();
                if tally.is_many && self.format == Format::Svg {
                    return Err("--format svg draws one tour, and the input has several".into());
                }
                match boards.report(found, &mut finder.checkers) {
                    Ok(report) => self.tell(&report, &mut tally, &mut out)?,
                    Err(Failure::Error(fault)) if tally.is_many => {
                        out.flush()?;
                        tally.unread += 1;
                        Failure::Error(tally.label() + &fault).report();
                    }
                    Err(failure) => return Err(failure),
                }
            }
        }
        out.flush()?;
        tally.conclude()
    }

    /// Writes out one tour's verdict, or the tour itself with the verdict on standard error.
    fn tell(&self, report: &Report, tally: &mut Tally, out: &mut impl Write) -> io::Result<()> {
        tally.right += u64::from(report.wins());
        let mut lines = Vec::new();
        if report.reading.description != tally.last_reading {
            tally.last_reading.clone_from(&report.reading.description);
            lines.push(format!("Read as {}.", tally.last_reading));
        }
        if self.format == Format::Text || !tally.is_many || !report.wins() {
            lines.push(tally.label() + &report.verdict());
        }
        match self.format {
            Format::Text => return writeln!(out, "{}", lines.join("\n")),
            Format::Json => {
                let json = serde_json::to_string(&report.json())?;
                return writeln!(out, "{}", printable_json(&json));
            }
            Format::Grid if tally.tours > 1 => write!(out, "\n{}", report.legal)?,
            Format::Grid => write_tour(&report.legal, TourFormat::Grid, out)?,
            Format::Moves => write_tour(&report.legal, TourFormat::Moves, out)?,
            Format::Svg => {
                let bad_step = report.bad_step.map(|step| (step, report.reading.steps[step - 1]));
                let marks =
                    SvgMarks { numbers: &report.beyond(), bad_step, ..(&report.marks).into() };
                write_svg(&report.legal, &marks, out)?;
            }
        }
        for line in lines {
            note(&line);
        }
        if report.bad_step.is_some() && self.format != Format::Svg {
            let steps = counted(report.legal.steps(), "step");
            note(&format!("Only the {steps} before that were converted."));
        }
        Ok(())
    }
}

/// What has been checked so far.
#[derive(Default)]
struct Tally {
    tours: u64,
    right: u64,
    unread: u64,
    is_many: bool,
    /// How the last tour was read, which is not said again for the next.
    last_reading: String,
}

impl Tally {
    fn label(&self) -> String {
        if self.is_many { format!("Tour {}: ", self.tours) } else { String::new() }
    }

    fn conclude(self) -> Result<(), Failure> {
        let Self { tours, right, unread, .. } = self;
        if self.is_many {
            note(&format!(
                "Checked {}: {} right, {} not.",
                counted(tours, "tour"),
                grouped(right),
                grouped(tours - right)
            ));
        }
        if tours == 0 {
            Err("no tour was found in the input: give a grid of step numbers, or a list of squares"
                .into())
        } else if unread > 0 {
            Err(format!("{} could not be read", counted(unread, "tour")).into())
        } else if right < tours {
            Err(Failure::No(String::new()))
        } else {
            Ok(())
        }
    }
}

/// Chooses the board on which a tour is judged, from the options and the text itself.
struct BoardChoice<'a> {
    rulebook: &'a Rulebook,
    options: &'a BoardOptions,
    /// The board, if the options give its size.
    board: Option<Board>,
    known: KnownBoard,
    /// Whether the holes are those of the text, since the options name none.
    infers_holes: bool,
}

impl<'a> BoardChoice<'a> {
    fn new(host: &'a Host, options: &'a BoardOptions) -> Result<Self, Failure> {
        let is_drawn =
            options.board.is_some() || options.journey.is_some() || options.puzzle.is_some();
        let mut known = KnownBoard { size: None, holes: 0, marks: options.hole_marks() };
        let mut board = None;
        if is_drawn || options.size.is_some() {
            let setup = &board.insert(options.resolve_for_text(host)?).variant.setup;
            known.size = Some(setup.size);
            known.holes = setup.holes.len();
        } else if let Ok(holes) = parse_squares(&options.holes.join(" "), Size::new(256, 256)?) {
            // The size is not known yet, but the holes can be counted on any board that has them.
            known.holes = holes.len();
        }
        let infers_holes = !is_drawn && options.holes.is_empty();
        Ok(Self { rulebook: &host.rulebook, options, board, known, infers_holes })
    }

    fn variant_for(&self, reading: &Reading) -> Result<Variant, SetupError> {
        let mut variant = match &self.board {
            Some(board) => board.variant.clone(),
            None => self.options.on_plain_board(reading.size, self.rulebook)?,
        };
        if self.infers_holes {
            variant.setup.holes.clone_from(&reading.holes);
        }
        Ok(variant)
    }

    fn report(&self, found: Found, checkers: &mut Checkers) -> Result<Report, Failure> {
        let mut tour = found.tour.map_err(|unreadable| match (unreadable, &self.board) {
            (Unreadable::Text(fault), _) => fault.into(),
            (Unreadable::Board(error), Some(board)) => board.blame(error),
            (Unreadable::Board(error), None) => error.into(),
        })?;
        if !tour.reading.holes.is_empty() && self.infers_holes && self.options.hole_marks.is_none()
        {
            tour.reading.description +=
                " (if its holes are only unvisited squares, give --holes none)";
        }
        let marks = self.marks_that_make_a_tour(&tour.reading, checkers);
        let mut report = Report::new(tour, found.lines, checkers)?;
        if let Some(marks) = marks {
            report.message += &format!(
                " If its marks are holes, it is a complete tour: give --hole-marks '{marks}'."
            );
        }
        Ok(report)
    }

    /// The marks with which, as holes, an unfinished path would win.
    fn marks_that_make_a_tour(&self, reading: &Reading, checkers: &mut Checkers) -> Option<String> {
        let Reading { size, holes, marked, steps, .. } = reading;
        if marked.is_empty()
            || !self.infers_holes
            || holes.len() + marked.len() + steps.len() < size.area()
        {
            return None;
        }
        let (squares, marks): (Vec<_>, BTreeSet<_>) = marked.iter().copied().unzip();
        let mut holed = reading.clone();
        holed.holes.extend(squares);
        let variant = self.variant_for(&holed).ok()?;
        let tour = checkers.check(holed, variant).ok()?;
        let usual = if holes.is_empty() { "" } else { "#" };
        let given = self.options.hole_marks.as_deref().unwrap_or(usual);
        let wins = tour.is_tour() && tour.findings.missed_goal.is_none();
        wins.then(|| given.chars().chain(marks).collect())
    }

    fn report_on_save(&self, text: &str) -> Result<Report, Failure> {
        let refused = |fault| format!("cannot load the saved game: {fault}");
        let saved = SavedGame::parse(text, &self.rulebook.known)
            .map_err(|error| refused(error.to_string()))?;
        let app = saved.replay(|_| {}).map_err(refused)?;
        let Variant { setup, rules, origin, .. } = saved.variant().clone();
        let size = setup.size;
        if self.known.size.is_some_and(|known| known != size) {
            return Err(refused(format!(
                "it is {size}, which is not the size that the options give"
            ))
            .into());
        }
        let steps = app.world().resource::<game::Path>().iter().map(|square| Some(square.position));
        let reading = Reading::new(format!("a saved game on {size}"), size, steps.collect());
        // As with every other option, a rule's value that is given takes the place of the save's.
        let own = rules.into_iter().fold(self.rulebook.variant(setup), Variant::with_rule);
        let variant = Variant { origin, ..self.options.apply_to(own, self.rulebook)? };
        let checkers = &mut Checkers::default();
        Ok(Report::new(checkers.check(reading, variant)?, [1, text.lines().count()], checkers)?)
    }
}

/// `check --pack`: one verdict a level.
fn check_pack(pack: &Pack, as_json: bool, monitor: &Monitor) -> Result<(), Failure> {
    let mut verdicts = Vec::new();
    for level in pack.levels() {
        let report = LevelReport::full(&level.variant, monitor)?;
        // A report that was cut short is not true of its level.
        if monitor.is_cancelled() {
            return Err(Failure::GaveUp(String::new()));
        }
        let line = if as_json {
            let mut object = json!(report);
            object["id"] = level.variant.id().into();
            object["level"] = level.number.into();
            object["key"] = level.key.rsplit('/').next().into();
            object["title"] = level.title.as_str().into();
            object.to_string()
        } else {
            printable(&format!("{} {}: {}.", level.number, level.title, report.words()))
        };
        output::print(&(line + "\n"))?;
        verdicts.push(report.winnable);
    }
    let levels_that_are = |verdict| verdicts.iter().filter(|&&own| own == verdict).count();
    match [levels_that_are(Some(false)), levels_that_are(None)] {
        [0, 0] => Ok(()),
        [0, unknown] => Err(Failure::GaveUp(format!("Gave up on {}.", counted(unknown, "level")))),
        [lost, _] => Err(Failure::No(format!("{} cannot be won.", counted(lost, "level")))),
    }
}
