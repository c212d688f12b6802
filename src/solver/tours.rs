//! A listing as an iterator.

use std::sync::{
    Arc,
    mpsc::{Receiver, SyncSender, sync_channel},
};
use std::thread::JoinHandle;

use super::{
    Listed, Solver,
    audience::{Audience, Sink},
    control::{Halt, Monitor},
};
use crate::{
    board::{Closure, Position, SetupError, Size, Tour},
    rules::Variant,
};

/// Every tour of a variant, from [`Solver::tours`]. The search runs on other threads, a little
/// ahead of the reader, and ends when this is dropped.
#[derive(Debug)]
pub struct Tours {
    tours: Receiver<Tour>,
    search: Option<JoinHandle<Result<Listed, SetupError>>>,
    monitor: Arc<Monitor>,
    is_complete: bool,
}

impl Tours {
    pub(super) fn start(solver: &Solver, variant: &Variant) -> Result<Self, SetupError> {
        drop(variant.build(|_| {})?);
        let (sender, tours) = sync_channel(256);
        let monitor = Arc::<Monitor>::default();
        let (solver, variant) = (solver.clone().monitored(monitor.clone()), variant.clone());
        let search = std::thread::spawn(move || solver.list(&variant, Arc::new(sender)));
        Ok(Self { tours, search: Some(search), monitor, is_complete: false })
    }

    /// Whether every tour has been yielded, rather than some being left or the time running out.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Iterator for Tours {
    type Item = Tour;

    fn next(&mut self) -> Option<Tour> {
        self.tours.recv().ok().or_else(|| {
            let ended = self.search.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.is_complete = matches!(ended, Ok(Listed::All | Listed::Impossible(_)));
            None
        })
    }
}

impl Drop for Tours {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Audience for SyncSender<Tour> {
    fn sink(&self, size: Size, images: &[Vec<Position>]) -> Box<dyn Sink + '_> {
        let holes = size.positions().filter(|at| images[0].binary_search(at).is_err()).collect();
        Box::new(Forwarder { sender: self, size, holes: Arc::new(holes), images: images.to_vec() })
    }
}

struct Forwarder<'a> {
    sender: &'a SyncSender<Tour>,
    size: Size,
    holes: Arc<std::collections::BTreeSet<Position>>,
    images: Vec<Vec<Position>>,
}

impl Sink for Forwarder<'_> {
    fn take(&mut self, image: usize, path: &[u16], closure: Closure) -> Result<(), Halt> {
        let path: Vec<Position> = path.iter().map(|&square| self.images[image][usize::from(square)]).collect();
        self.sender
            .send(Tour::new(self.size, self.holes.clone(), path, closure == Closure::Closed))
            .map_err(|_| Halt::Enough)
    }

    fn flush(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}
