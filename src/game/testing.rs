//! What the tests of the games' saves and replays share.

use std::path::Path;

use super::{Game, Playback, Replay, RestoreError};

/// The replay at `path`, played to its end.
pub fn watched<G: Game>(path: &Path) -> Playback<G> {
    let mut playback = Replay::load(path).unwrap().play();
    while !playback.is_over() {
        playback.tick();
    }
    playback
}

/// Has copies of `game` `resume` its state with each number in turn replaced by each of `numbers`
/// that its type can hold. Returns how many refused, and those that did not.
pub fn with_a_number_changed<G: Game>(
    game: &G,
    numbers: &[i128],
    resume: fn(&mut G, G::Snapshot) -> Result<(), RestoreError>,
) -> (usize, Vec<G>) {
    let text = serde_json::to_string(game.snapshot()).unwrap();
    let (mut refused, mut resumed) = (0, Vec::new());
    for (start, _) in text.match_indices([':', '[', ',']) {
        let (before, rest) = text.split_at(start + 1);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let texts = numbers.iter().map(|number| format!("{before}{number}{after}"));
        for state in texts.filter_map(|text| serde_json::from_str(&text).ok()) {
            let mut twin = game.clone();
            match resume(&mut twin, state) {
                Ok(()) => resumed.push(twin),
                Err(_) => refused += 1,
            }
        }
    }
    (refused, resumed)
}
