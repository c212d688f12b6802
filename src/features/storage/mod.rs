//! What is kept on the disk: the player's directory, the settings, and files that are never left
//! half written.

mod autosave;
pub(crate) mod files;
pub(crate) mod settings;

use std::{fs, io, path::PathBuf};

use bevy_ecs::prelude::*;

pub(crate) use autosave::{Autosave, AutosaveFiles};
use files::naming;

/// The directory in which a program keeps its player's things.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Home {
    /// The directory's path, or `None` if the user has no home directory.
    pub directory: Option<PathBuf>,
    /// The stock directory, where older releases of a program with its own name saved their games.
    pub former: Option<PathBuf>,
}

impl Home {
    pub const STOCK_NAME: &str = "knights-tour";

    /// The platform's state directory for the program called `name`.
    pub fn of(name: &str) -> Self {
        let directory = |name| {
            // On Windows, uses `LOCALAPPDATA`, so that a test or a portable setup can move the
            // folder.
            if let Some(local) =
                std::env::var_os("LOCALAPPDATA").filter(|local| cfg!(windows) && !local.is_empty())
            {
                return Some(PathBuf::from(local).join(name).join("data"));
            }
            let project = directories::ProjectDirs::from("", "", name)?;
            Some(project.state_dir().unwrap_or(project.data_local_dir()).to_path_buf())
        };
        let own = directory(name);
        let stock = directory(Self::STOCK_NAME);
        Self { former: stock.filter(|stock| Some(stock) != own.as_ref()), directory: own }
    }

    /// The path for a file called `name`, in a directory that exists.
    pub fn prepare(&self, name: &str) -> io::Result<PathBuf> {
        let directory = self
            .directory
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home directory"))?;
        let mut builder = fs::DirBuilder::new();
        // Makes the directory private to its owner.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(directory).map_err(naming("create", directory))?;
        Ok(directory.join(name))
    }
}
