//! The settings file. A field that cannot be read costs only that setting, and stays in the file.

use std::io::{self, Write};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    Home,
    files::{Replacement, naming, read_small},
};
use crate::notation::decode;

const NAME: &str = "settings.json";
const VERSION: u64 = 1;

/// Reads the settings as a JSON object. A missing or empty file gives an empty one, and any other
/// content is an error.
pub(crate) fn read(home: &Home) -> io::Result<Value> {
    let Some(path) = home.directory.as_ref().map(|directory| directory.join(NAME)) else {
        return Ok(json!({}));
    };
    let text = if path.is_file() { decode(&read_small(&path)?) } else { String::new() };
    if text.trim().is_empty() {
        return Ok(json!({}));
    }
    let fields = serde_json::from_str(&text).map_err(io::Error::other);
    fields.map(Value::Object).map_err(naming("read", &path))
}

/// Loads the settings. A field that is missing or not understood gets its default.
pub(crate) fn load<T: Serialize + DeserializeOwned + Default>(home: &Home) -> T {
    let file = read(home).unwrap_or_default();
    let mut known = json!(T::default());
    for field in fields(&known) {
        let mut tried = known.clone();
        if let Some((slot, value)) = tried.pointer_mut(&field).zip(file.pointer(&field)) {
            slot.clone_from(value);
        }
        if T::deserialize(&tried).is_ok() {
            known = tried;
        }
    }
    T::deserialize(known).unwrap_or_default()
}

/// Writes only the fields that have changed from `old` to `new`, since another game may have
/// changed the rest. A file that cannot be read is left as it is.
pub(crate) fn store<T: Serialize>(home: &Home, old: &T, new: &T) -> io::Result<()> {
    let mut stored = read(home)?;
    if stored["version"].as_u64() > Some(VERSION) {
        return Err(io::Error::other(format!("{NAME} is from a newer release")));
    }
    update(&mut stored, &json!(old), &json!(new));
    stored["version"] = VERSION.into();
    let mut file = Replacement::begin(&home.prepare(NAME)?)?;
    writeln!(file, "{stored:#}")?;
    file.commit_unsynced()
}

/// Writes into `stored` what differs between `old` and `new`, and what it lacks.
fn update(stored: &mut Value, old: &Value, new: &Value) {
    match (stored, new) {
        (Value::Object(stored), Value::Object(new)) => {
            for (key, value) in new {
                update(stored.entry(key).or_insert(value.clone()), &old[key], value);
            }
        }
        (stored, _) if old != new => stored.clone_from(new),
        _ => {}
    }
}

/// The JSON pointer to each value that has no fields of its own.
fn fields(value: &Value) -> Vec<String> {
    let Some(object) = value.as_object().filter(|object| !object.is_empty()) else {
        return vec![String::new()];
    };
    object
        .iter()
        .flat_map(|(key, value)| fields(value).into_iter().map(move |rest| format!("/{key}{rest}")))
        .collect()
}
