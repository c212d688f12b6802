//! Where results are written: standard output, or a file that is replaced only when whole.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::terminal::files::{Replacement, naming};

pub(super) enum Output {
    Stdout,
    /// A device or a named pipe, which cannot be replaced.
    Special(File, PathBuf),
    File(Replacement),
}

impl Output {
    /// Opens the destination at once, so that a bad one is reported before any search.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else { return Ok(Self::Stdout) };
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            let file = File::options().write(true).open(path).map_err(naming("write", path))?;
            return Ok(Self::Special(file, path.into()));
        }
        Replacement::begin(path).map(Self::File)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::File(file) = self { file.commit() } else { Ok(()) }
    }

    /// Keeps an interrupted file under another name, and gives that name.
    pub fn set_aside(mut self) -> io::Result<Option<PathBuf>> {
        self.flush()?;
        if let Self::File(file) = self { file.set_aside().map(Some) } else { Ok(None) }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes).map_err(naming("write", Path::new("standard output"))),
            Self::Special(file, path) => file.write(bytes).map_err(naming("write", path)),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().flush().map_err(naming("write", Path::new("standard output"))),
            Self::Special(..) | Self::File(_) => Ok(()),
        }
    }
}

/// Writes a whole result to standard output.
pub(super) fn print(text: &str) -> io::Result<()> {
    Output::Stdout.write_all(text.as_bytes())?;
    Output::Stdout.finish()
}
