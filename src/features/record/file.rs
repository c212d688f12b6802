//! The player's record: a line of JSON for each game that ended.
//!
//! Lines are only ever added. A file that is damaged, or from a newer release, is never written
//! again: what can be read of it counts, and new lines go to the next file.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    features::{
        levels::PackLevel,
        saves::Effort,
        storage::{
            Home,
            files::{naming, sync},
        },
    },
    notation::{Daily, Day, Lines},
};

const VERSION: u32 = 1;
/// The largest record file that is read. It has room for over a million games.
const MOST_BYTES: u64 = 256 << 20;
const LONGEST_LINE: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
}

/// One ending of a game. A game that is taken back and ends better has several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The game's number, which all endings of one game share.
    pub game: u64,
    pub date: Day,
    /// The minutes by which the player's clock was ahead of UTC. Without it, the date is in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<i16>,
    /// The kind of game, such as `6x6 knight, closed`.
    pub kind: String,
    pub won: bool,
    pub seconds: u64,
    pub hints: u64,
    pub undos: u64,
    /// How often a solution was shown.
    pub solutions: u64,
    /// The path's moves, where its length is the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// The score of a win, where the score is not the length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub less_is_better: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub journey: Option<String>,
    /// The hash of the level's board, rules and goal, unless it is a stock level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quick: Option<Day>,
    /// For a run of a drill, the version of that drill. Only runs of one version are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<u32>,
}

impl Entry {
    /// A win today that is of no level, daily or drill, and has no score.
    pub fn new(game: u64, kind: String, effort: Effort) -> Self {
        let [seconds, hints, undos, solutions] = effort.counts();
        Self {
            game,
            date: Day::today(),
            zone: Some(Day::zone()),
            kind,
            won: true,
            seconds,
            hints,
            undos,
            solutions,
            length: None,
            score: None,
            less_is_better: false,
            journey: None,
            content: None,
            daily: None,
            quick: None,
            drill: None,
        }
    }
    pub fn points(&self) -> Option<i64> {
        self.score.or(self.length.map(|length| length as i64))
    }

    /// Its points, turned so that more is better.
    pub fn merit(&self) -> Option<i64> {
        self.points()
            .map(|points| if self.less_is_better { points.saturating_neg() } else { points })
    }

    /// Whether it may set a best time or score.
    pub fn is_unaided(&self) -> bool {
        self.hints == 0 && self.solutions == 0
    }

    pub fn is_of(&self, level: &PackLevel) -> bool {
        self.journey.as_ref().is_some_and(|key| level.was_recorded_as(key, self.content))
    }

    pub fn puzzle(&self) -> Option<Daily> {
        self.daily.map(Daily::Full).or(self.quick.map(Daily::Quick))
    }

    pub fn effort(&self) -> Effort {
        Effort::from_counts([self.seconds, self.hints, self.undos, self.solutions])
    }
}

#[derive(Default)]
pub(crate) struct Record {
    pub entries: Vec<Entry>,
    /// A sentence for each file that could not be read whole.
    pub faults: Vec<String>,
    /// The file that takes the next entry.
    current: PathBuf,
}

impl Record {
    pub fn read(home: &Home) -> Self {
        let Some(directory) = &home.directory else { return Self::default() };
        // Reads even if the lock fails. At worst, it then sees half of a line that is being
        // written.
        let _lock =
            File::open(directory.join(LOCK)).inspect(|file| lock(|| file.try_lock_shared()));
        Self::read_from(directory)
    }

    /// Adds `entry` if `is_wanted` accepts the record, which is locked meanwhile. Gives the record
    /// as it is afterwards.
    pub fn add(
        home: &Home,
        entry: Entry,
        is_wanted: impl FnOnce(&Self) -> bool,
    ) -> io::Result<Self> {
        let path = home.prepare(LOCK)?;
        let guard = File::create(&path).map_err(naming("lock", &path))?;
        lock(|| guard.try_lock());
        let mut record = Self::read_from(path.parent().unwrap_or(&path));
        if is_wanted(&record) {
            append(&record.current, &entry).map_err(naming("write", &record.current))?;
            record.entries.push(entry);
        }
        Ok(record)
    }

    fn read_from(directory: &Path) -> Self {
        let names =
            directory.read_dir().into_iter().flatten().flatten().map(|file| file.file_name());
        let numbers = names.filter_map(|name| number_of(name.to_str()?));
        let mut record = Self::default();
        let mut current = 1;
        for number in numbers.sorted() {
            let path = directory.join(file_name(number));
            let takes_more = record.read_file(&path).unwrap_or_else(|fault| {
                record.faults.push(format!("{} {fault}. It is kept as it is.", path.display()));
                false
            });
            current = if takes_more { number } else { number + 1 };
        }
        Self { current: directory.join(file_name(current)), ..record }
    }

    /// Reads one file's entries, and says whether lines can be added to it. They cannot once it is
    /// large, or an editor has saved it as UTF-16.
    fn read_file(&mut self, path: &Path) -> Result<bool, String> {
        let unreadable = |error| format!("cannot be read: {error}");
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > MOST_BYTES {
            return Err(format!("is past the limit of {} MiB", MOST_BYTES >> 20));
        }
        let mut source = BufReader::new(file.take(length));
        let is_utf16 = matches!(source.fill_buf().map_err(unreadable)?, [0xFE | 0xFF, ..]);
        let mut verdict = Ok(!is_utf16 && length < MOST_BYTES / 2);
        let mut is_first = true;
        for (number, line) in (1..).zip(Lines::new(source, LONGEST_LINE)) {
            let line = line.map_err(unreadable)?;
            if line.trim().is_empty() {
                continue;
            }
            if let Ok(entry) = serde_json::from_str(&line) {
                self.entries.push(entry);
            } else {
                match serde_json::from_str(&line) {
                    Ok(Header { version }) if version > VERSION => {
                        return Err("is from a newer release".into());
                    }
                    Ok(_) if is_first => {}
                    _ => verdict = verdict.and(Err(format!("is damaged at line {number}"))),
                }
            }
            is_first = false;
        }
        verdict
    }
}

const LOCK: &str = "record.guard";

fn file_name(number: u32) -> String {
    format!("record-{number}.jsonl")
}

fn number_of(name: &str) -> Option<u32> {
    let number: u16 = name.strip_prefix("record-")?.strip_suffix(".jsonl")?.parse().ok()?;
    (name == file_name(number.into())).then_some(number.into())
}

/// Waits for a lock, but a second at most, since the holder may be a game that is suspended. Where
/// files cannot be locked, a line is still added in one write.
fn lock(try_lock: impl Fn() -> Result<(), TryLockError>) {
    for _ in 0..200 {
        let Err(TryLockError::WouldBlock) = try_lock() else { break };
        thread::sleep(Duration::from_millis(5));
    }
}

fn append(path: &Path, entry: &Entry) -> io::Result<()> {
    let mut file = File::options().create(true).read(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    let mut last = Vec::new();
    (&file).take(1).read_to_end(&mut last)?;
    let mut text = match last.first() {
        None => serde_json::to_string(&Header { version: VERSION })? + "\n",
        Some(b'\n') => String::new(),
        Some(_) => "\n".into(),
    };
    text += &(serde_json::to_string(entry)? + "\n");
    // Cuts the file back if the write fails, so that a full disk does not leave half a line.
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Opens the file again, because Windows cannot truncate through a handle that appends.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        return Err(error);
    }
    sync(&file)
}
