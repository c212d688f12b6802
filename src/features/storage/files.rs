//! Reads files within a bound, and replaces them atomically. Every error names its file.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Turns an error into "cannot *verb* *path*: *cause*", of the same kind.
pub(crate) fn naming(verb: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}

/// Reads a file of at most 16 MiB. No board file or save comes near that, and a device such as
/// `/dev/zero` would never end.
pub(crate) fn read_small(path: &Path) -> io::Result<Vec<u8>> {
    const BOUND: u64 = 16 << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(BOUND + 1).read_to_end(&mut bytes))
        .map_err(naming("read", path))?;
    if bytes.len() as u64 > BOUND {
        return Err(naming("read", path)(io::Error::other("it is larger than 16 MiB")));
    }
    Ok(bytes)
}

/// Waits until `file` is on the disk, where that can be asked: on macOS, a network share refuses.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => Ok(()),
        synced => synced,
    }
}

/// What a path refers to, after its links are followed.
pub(crate) enum Destination {
    /// A stream that this process already has open, by its number: `/dev/stdout` is 1.
    Stream(u32),
    /// This file, which need not exist. A link is written through, not replaced.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        const MOST_LINKS: usize = 40;
        let mut path = path.to_path_buf();
        for _ in 0..MOST_LINKS {
            let directory = fs::canonicalize(directory_of(&path))?;
            // Linux shows a descriptor as a link to its file, which must not be followed.
            if (directory == Path::new("/dev/fd")
                || (directory.starts_with("/proc") && directory.ends_with("fd")))
                && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok())
            {
                return Ok(Self::Stream(number));
            }
            let Ok(target) = fs::read_link(&path) else { return Ok(Self::File(path)) };
            path = directory.join(target);
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

const DRAFT_PREFIX: &str = ".knights-tour-";

/// Removes the temporary files that killed writers left, if their names have `tag` after the
/// prefix. A running writer holds a lock on its file.
pub(crate) fn remove_abandoned_drafts(directory: &Path, tag: &str) {
    let prefix = format!("{DRAFT_PREFIX}{tag}");
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) && entry.path().is_file() {
            remove_unless_locked(&entry.path());
        }
    }
}

pub(crate) fn remove_unless_locked(path: &Path) {
    if let Ok(file) = File::open(path)
        && file.try_lock().is_ok()
    {
        let _ = fs::remove_file(path);
    }
}

/// A file's new content, written beside it. The old content stays until `commit`.
pub(crate) struct Replacement {
    draft: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        Self::create(path).map_err(naming("write", path))
    }

    /// Replaces the file with `text`, and waits for the disk.
    pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
        let mut file = Self::begin(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    }

    fn create(path: &Path) -> io::Result<Self> {
        let Destination::File(target) = Destination::of(path)? else {
            return Err(io::Error::other("it is an open stream, not a file"));
        };
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, or no ordinary file"));
        }
        // Only this target's drafts are cleared: over a network, a neighbour's lock may not show.
        let mut name = DefaultHasher::new();
        target.file_name().hash(&mut name);
        let tag = format!("{:016x}-", name.finish());
        remove_abandoned_drafts(directory_of(&target), &tag);
        // Opened as any new file is, so that it gets the usual permissions.
        let draft = tempfile::Builder::new()
            .prefix(&format!("{DRAFT_PREFIX}{tag}"))
            .make_in(directory_of(&target), |path| File::create_new(path))?;
        // Ignores a failure to lock. Where locks do not work, no draft is removed as abandoned
        // either.
        let _ = draft.as_file().try_lock();
        if let Some(old) = existing {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { draft, target })
    }

    /// A handle through which another thread can write the draft.
    pub fn handle(&self) -> io::Result<File> {
        self.draft.as_file().try_clone().map_err(naming("write", &self.target))
    }

    pub fn would_replace(&self) -> bool {
        self.target.exists()
    }

    pub fn commit(self) -> io::Result<()> {
        sync(self.draft.as_file()).map_err(naming("write", &self.target))?;
        let directory = directory_of(&self.target).to_owned();
        self.commit_unsynced()?;
        // A rename lasts through a power cut only once its directory is synced. Not every system
        // can do that, and the file is in place either way.
        _ = File::open(directory).and_then(|directory| directory.sync_all());
        Ok(())
    }

    /// Commits without waiting for the disk.
    pub fn commit_unsynced(self) -> io::Result<()> {
        // On Windows, `persist` cannot replace a file that is open, and `rename` can.
        let (_locked, mut path) = self.draft.into_parts();
        fs::rename(&path, &self.target).map_err(naming("write", &self.target))?;
        path.disable_cleanup(true);
        Ok(())
    }

    /// Commits to the target's name with `.partial` added, and gives that name.
    pub fn set_aside(mut self) -> io::Result<PathBuf> {
        self.target.as_mut_os_string().push(".partial");
        let name = self.target.clone();
        self.commit_unsynced().map(|()| name)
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
