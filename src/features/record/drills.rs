//! The runs of the drills that the record holds.

use itertools::Itertools;
use serde::Serialize;

use super::{Record, clock_time};

/// The drills' version. Raise it when a drill changes so much that earlier runs do not compare.
pub(crate) const DRILL_VERSION: u32 = 1;

/// The unaided runs of one drill under one sight. Each is a score, or else a time in seconds.
#[derive(Serialize)]
pub(crate) struct DrillStanding {
    pub kind: String,
    pub is_timed: bool,
    pub runs: usize,
    pub best: i64,
    /// The last five results at most, the oldest first.
    pub latest: Vec<i64>,
}

impl Record {
    pub fn drills(&self) -> Vec<DrillStanding> {
        let runs =
            self.entries.iter().filter(|run| run.drill == Some(DRILL_VERSION) && run.is_unaided());
        let standing = |(kind, runs): (&String, Vec<&super::Entry>)| {
            let is_timed = runs[0].score.is_none();
            let results =
                runs.iter().map(|run| run.score.unwrap_or(run.seconds as i64)).collect_vec();
            let best = if is_timed { results.iter().min() } else { results.iter().max() };
            let latest = results[results.len().saturating_sub(5)..].to_vec();
            Some(DrillStanding {
                kind: kind.clone(),
                is_timed,
                runs: runs.len(),
                best: *best?,
                latest,
            })
        };
        runs.into_group_map_by(|run| &run.kind)
            .into_iter()
            .sorted_by_key(|&(kind, _)| kind)
            .filter_map(standing)
            .collect()
    }
}

impl DrillStanding {
    pub fn words(&self, result: i64) -> String {
        if self.is_timed { clock_time(result as u64) } else { result.to_string() }
    }
}
