//! What the tests of the games' saves and replays share.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Game, Playback, Replay};

/// The replay at `path`, played to its end.
pub fn watched<G: Game>(path: &Path) -> Playback<G> {
    let mut playback = Replay::load(path).unwrap().play();
    while !playback.is_over() {
        playback.tick();
    }
    playback
}

/// `state` with each of its numbers in turn replaced by each of `numbers` that its type can hold.
pub fn with_a_number_changed<S: Serialize + DeserializeOwned>(
    state: &S,
    numbers: &[i128],
) -> Vec<S> {
    let (text, mut states) = (serde_json::to_string(state).unwrap(), Vec::new());
    for (start, _) in text.match_indices([':', '[', ',']) {
        let (before, rest) = text.split_at(start + 1);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let texts = numbers.iter().map(|number| format!("{before}{number}{after}"));
        states.extend(texts.filter_map(|text| serde_json::from_str(&text).ok()));
    }
    states
}
