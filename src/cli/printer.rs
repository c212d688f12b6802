//! Prints a listing: each thread fills a buffer of whole tours, and they take turns to write.

use std::{
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::output::Output;
use crate::{
    board::{Closure, Position, Size},
    notation::{BulkEncoder, TourFormat},
    solver::{Audience, Halt, Sink},
};

/// Large enough to make writes rare, and small enough to stay in a core's cache.
const BUFFER: usize = 1 << 17;

pub(super) struct Printer {
    format: TourFormat,
    limit: u64,
    outlet: Mutex<Outlet>,
}

struct Outlet {
    output: Output,
    tally: Tally,
    failure: Option<io::Error>,
}

/// The tours written so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub tours: u64,
    pub closed: u64,
}

impl Printer {
    pub fn new(output: Output, format: TourFormat, limit: Option<u64>) -> Self {
        let outlet = Outlet { output, tally: Tally::default(), failure: None };
        Self { format, limit: limit.unwrap_or(u64::MAX), outlet: Mutex::new(outlet) }
    }

    fn outlet(&self) -> MutexGuard<'_, Outlet> {
        self.outlet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tally(&self) -> Tally {
        self.outlet().tally
    }

    /// Hands the output back, unless a write to it failed.
    pub fn take_output(&self) -> io::Result<Output> {
        let mut outlet = self.outlet();
        outlet.failure.take().map_or(Ok(std::mem::replace(&mut outlet.output, Output::Stdout)), Err)
    }
}

impl Audience for Printer {
    fn sink(&self, size: Size, images: &[Vec<Position>]) -> Box<dyn Sink + '_> {
        let encoders: Vec<_> = images.iter().map(|squares| BulkEncoder::new(self.format, size, squares)).collect();
        let lengths = [Closure::Closed, Closure::Open].map(|closure| encoders[0].length(images[0].len(), closure));
        let text = vec![0; BUFFER + lengths[0].max(lengths[1]) + BulkEncoder::SLACK];
        Box::new(Batch { printer: self, encoders, lengths, text, used: 0, closures: Vec::new() })
    }
}

struct Batch<'a> {
    printer: &'a Printer,
    encoders: Vec<BulkEncoder>,
    /// The length of a closed tour's text, and of an open one's.
    lengths: [usize; 2],
    text: Vec<u8>,
    used: usize,
    closures: Vec<Closure>,
}

impl Sink for Batch<'_> {
    fn take(&mut self, image: usize, path: &[u16], closure: Closure) -> Result<(), Halt> {
        self.encoders[image].encode(path, closure, &mut self.text[self.used..]);
        self.used += self.lengths[usize::from(closure == Closure::Open)];
        self.closures.push(closure);
        if self.used >= BUFFER { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Halt> {
        let mut outlet = self.printer.outlet();
        let wanted = self.printer.limit - outlet.tally.tours;
        let tours = self.closures.len().min(usize::try_from(wanted).unwrap_or(usize::MAX));
        let closed = self.closures[..tours].iter().filter(|&&closure| closure == Closure::Closed).count();
        self.closures.clear();
        self.used = 0;
        if tours > 0 && outlet.failure.is_none() {
            let start = if outlet.tally.tours == 0 { self.encoders[0].lead_in() } else { 0 };
            let text = &self.text[start..closed * self.lengths[0] + (tours - closed) * self.lengths[1]];
            outlet.failure = outlet.output.write_all(text).err();
            outlet.tally.tours += tours as u64;
            outlet.tally.closed += closed as u64;
        }
        if outlet.failure.is_some() || outlet.tally.tours == self.printer.limit { Err(Halt::Enough) } else { Ok(()) }
    }
}
