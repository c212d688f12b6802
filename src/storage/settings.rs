//! The settings file. Whatever is wrong with it costs only the settings.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Home,
    files::{Replacement, read_small},
};
use crate::notation::decode;

const NAME: &str = "settings.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    #[serde(flatten)]
    settings: T,
}

fn read<T: DeserializeOwned>(home: &Home) -> Option<File<T>> {
    serde_json::from_str(&decode(&read_small(&home.directory.as_ref()?.join(NAME)).ok()?)).ok()
}

/// The defaults, if the file is missing, damaged or from a newer release.
pub(crate) fn load<T: DeserializeOwned + Default>(home: &Home) -> T {
    read(home).filter(|file| file.version == VERSION).map(|file| file.settings).unwrap_or_default()
}

pub(crate) fn store(home: &Home, settings: &impl Serialize) -> io::Result<()> {
    if read::<serde_json::Value>(home).is_some_and(|file| file.version > VERSION) {
        return Err(io::Error::other(format!("{NAME} is from a newer release")));
    }
    let mut file = Replacement::begin(&home.prepare(NAME)?)?;
    file.write_all((serde_json::to_string_pretty(&File { version: VERSION, settings })? + "\n").as_bytes())?;
    file.commit_unsynced()
}
