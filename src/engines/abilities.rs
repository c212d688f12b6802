//! Which engine honours which kind of data. One that does not must decline the problem, and the
//! linked walk, which honours all, takes it. A new kind does not compile until each has chosen.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DataKind {
    OneWayLeaps,
    OpensAfter,
    OpenOnSteps,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Engine {
    Search,
    Anneal,
    List,
    Construct,
    Count,
    Fold,
    Longest,
}

impl Engine {
    pub fn honours(self, kind: DataKind) -> bool {
        use {DataKind::*, Engine::*};
        match (self, kind) {
            (Search | Anneal | List, OneWayLeaps | OpensAfter | OpenOnSteps) => true,
            (Construct | Count | Fold | Longest, OneWayLeaps | OpensAfter | OpenOnSteps) => false,
        }
    }
}
