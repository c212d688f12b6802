//! Reads files within a bound, and replaces them atomically. Every error names its file.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Turns an error into "cannot *verb* *path*: *cause*", of the same kind.
pub(crate) fn naming(verb: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}

/// Reads a board file or a save. Neither comes near the bound, and a device has no end.
pub(crate) fn read_small(path: &Path) -> io::Result<Vec<u8>> {
    const BOUND: u64 = 16 << 20;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(BOUND + 1).read_to_end(&mut bytes)).map_err(naming("read", path))?;
    if bytes.len() as u64 > BOUND {
        return Err(naming("read", path)(io::Error::other("it is larger than 16 MiB")));
    }
    Ok(bytes)
}

/// A file's new content, written beside it. The old content stays until `commit`.
pub(crate) struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        // A link is written through, not replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let directory = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let existing = fs::metadata(&target).ok();
        let create = || {
            if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
                return Err(io::Error::other("it is read-only, or no ordinary file"));
            }
            fs::metadata(directory)?;
            // Opened as any new file is, so that it gets the usual permissions.
            let draft =
                tempfile::Builder::new().prefix(".knights-tour-").make_in(directory, |path| File::create_new(path))?;
            existing.map(|old| draft.as_file().set_permissions(old.permissions())).transpose()?;
            Ok(draft)
        };
        Ok(Self { draft: create().map_err(naming("write", path))?, target })
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_data().map_err(naming("write", &self.target))?;
        self.commit_unsynced()
    }

    /// Commits without waiting for the disk.
    pub fn commit_unsynced(self) -> io::Result<()> {
        self.draft.persist(&self.target).map(drop).map_err(|failed| naming("write", &self.target)(failed.error))
    }

    /// Commits to the target's name with `.partial` added, and gives that name.
    pub fn set_aside(mut self) -> io::Result<PathBuf> {
        self.target.as_mut_os_string().push(".partial");
        let name = self.target.clone();
        self.commit().map(|()| name)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file().write(bytes).map_err(naming("write", &self.target))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
