//! Sound through the browser's Web Audio.

use wasm_bindgen::JsValue;
use web_sys::AudioContext;

use super::synthesis::SAMPLES_PER_SECOND;

pub struct Output(AudioContext);

impl Output {
    pub fn open() -> Option<Self> {
        AudioContext::new().ok().map(Self)
    }

    /// A sound that the browser refuses is dropped.
    pub fn play(&self, samples: Vec<f32>) {
        _ = self.start(&samples);
    }

    fn start(&self, samples: &[f32]) -> Result<(), JsValue> {
        // A browser suspends it until the player has clicked, and a phone while it is locked.
        _ = self.0.resume()?;
        let buffer = self.0.create_buffer(1, samples.len() as u32, SAMPLES_PER_SECOND as f32)?;
        buffer.copy_to_channel(samples, 0)?;
        let source = self.0.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.0.destination())?;
        source.start()
    }
}
