//! Plays sounds on the system's output, or with none, silently drops them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::output::Output;
use super::{Sound, Sounds, synthesis};
use crate::random::Random;

/// Between two of one sound, or a battle would be a buzz.
const LEAST_GAP: Duration = Duration::from_millis(90);

pub struct Speaker {
    /// Opened for the first sound, so that the editor leaves the device alone.
    output: OnceCell<Option<Output>>,
    last_played: BTreeMap<Sound, Instant>,
    random: Random,
}

impl Speaker {
    pub fn new() -> Self {
        let random = Random::with_stream(0, 0);
        Self { output: OnceCell::new(), last_played: BTreeMap::new(), random }
    }

    /// `volume` is in percent.
    pub fn play(&mut self, sounds: Sounds, volume: u8) {
        for sound in sounds.into_iter().filter(|_| volume > 0) {
            let Some(output) = self.output.get_or_init(Output::open) else { return };
            if self.last_played.get(&sound).is_none_or(|then| then.elapsed() >= LEAST_GAP) {
                self.last_played.insert(sound, Instant::now());
                let mut samples = synthesis::samples(sound, &mut self.random);
                // Loudness is heard about as the square root of the gain.
                let gain = (f32::from(volume.min(100)) / 100.0).powi(2);
                samples.iter_mut().for_each(|sample| *sample *= gain);
                output.play(samples);
            }
        }
    }
}
