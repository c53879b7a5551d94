//! Merging what one window changed into the settings that another has written meanwhile.

use serde_json::Value;

use super::Settings;

/// `theirs`, with each value that differs between `base` and `mine` as it is in `mine`.
pub(super) fn merge(
    base: &Settings,
    mine: &Settings,
    theirs: &Settings,
) -> serde_json::Result<Settings> {
    let mut fields = serde_json::to_value(theirs)?;
    apply_changes(&serde_json::to_value(base)?, serde_json::to_value(mine)?, &mut fields);
    let mut merged: Settings = serde_json::from_value(fields)?;

    merged.recent.clone_from(&theirs.recent);
    merged.recent.retain(|path| mine.recent.contains(path) || !base.recent.contains(path));
    let is_newest = |path| mine.recent.first() == Some(path) && base.recent.first() != Some(path);
    let opened = mine.recent.iter().filter(|path| is_newest(path) || !base.recent.contains(path));
    opened.rev().for_each(|path| merged.note_recent(path));
    Ok(merged)
}

fn apply_changes(base: &Value, mine: Value, theirs: &mut Value) {
    match (mine, theirs) {
        (mine, _) if mine == *base => {}
        (Value::Object(mine), Value::Object(theirs)) => {
            for (name, value) in mine {
                apply_changes(&base[&name], value, theirs.entry(&name).or_insert(Value::Null));
            }
        }
        (mine, theirs) => *theirs = mine,
    }
}
