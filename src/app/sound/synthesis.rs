//! Makes a sound's samples from its recipe: a few voices that glide and die away.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Sound;
use crate::file;
use crate::random::Random;

pub const SAMPLES_PER_SECOND: u32 = 44_100;
/// A voice that began at once would click.
const ATTACK_SECONDS: f32 = 0.002;
/// No two soundings are quite alike: their pitch differs by up to this many percent.
const DETUNING: i32 = 6;

static RECIPES: LazyLock<BTreeMap<Sound, Vec<Voice>>> =
    LazyLock::new(|| file::asset!("sounds.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Voice {
    wave: Wave,
    from_hertz: f32,
    to_hertz: f32,
    #[serde(default)]
    delay: f32,
    seconds: f32,
    gain: f32,
}

#[derive(Deserialize)]
enum Wave {
    Sine,
    Saw,
    /// Its pitch is where it is cut off.
    Noise,
}

/// One channel, from -1 to 1.
pub fn samples(sound: Sound, random: &mut Random) -> Vec<f32> {
    let pitch = 1.0 + random.range(-DETUNING..=DETUNING) as f32 / 100.0;
    let (rate, mut mix) = (SAMPLES_PER_SECOND as f32, Vec::new());
    for voice in &RECIPES[&sound] {
        let [first, count] = [voice.delay, voice.seconds].map(|seconds| (seconds * rate) as usize);
        mix.resize(mix.len().max(first + count), 0.0);
        let (mut phase, mut rumble) = (0.0_f32, 0.0);
        for (index, sample) in mix[first..][..count].iter_mut().enumerate() {
            let share = index as f32 / count as f32;
            let hertz = pitch * voice.from_hertz * (voice.to_hertz / voice.from_hertz).powf(share);
            phase = (phase + hertz / rate).fract();
            let value = match voice.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Saw => phase * 2.0 - 1.0,
                Wave::Noise => {
                    let white = random.range(-1000..=1000) as f32 / 1000.0;
                    rumble += (white - rumble) * (1.0 - (-TAU * hertz / rate).exp());
                    rumble
                }
            };
            let attack = (index as f32 / rate / ATTACK_SECONDS).min(1.0);
            *sample += value * voice.gain * attack * (1.0 - share).powi(3);
        }
    }
    mix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_and_audible_and_neither_clips_nor_clicks() {
        use Sound::*;
        for sound in [Step, Door, Shot, Blow, Coin, Lever, Magic, Alarm, Chime, Horn, Blast, Clang]
        {
            let all = samples(sound, &mut Random::new(1));
            let peak = all.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.7).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(all.len() < SAMPLES_PER_SECOND as usize / 2, "{sound:?}");
            assert!(all[0].abs() + all[all.len() - 1].abs() < 0.001, "{sound:?}");
        }
    }

    #[test]
    fn a_coin_rings_far_higher_than_a_step_thuds() {
        let crossings_per_sample = |sound| {
            let all = samples(sound, &mut Random::new(1));
            all.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32 / all.len() as f32
        };
        assert!(crossings_per_sample(Sound::Coin) > 3.0 * crossings_per_sample(Sound::Step));
    }
}
