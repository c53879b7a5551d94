//! The computer's sound device.

use std::num::NonZero;

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::synthesis::SAMPLES_PER_SECOND;

const RATE: NonZero<u32> = NonZero::new(SAMPLES_PER_SECOND).unwrap();
const MONO: NonZero<u16> = NonZero::<u16>::MIN;

pub struct Output(MixerDeviceSink);

impl Output {
    pub fn open() -> Option<Self> {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
        sink.log_on_drop(false);
        Some(Self(sink))
    }

    pub fn play(&self, samples: Vec<f32>) {
        self.0.mixer().add(SamplesBuffer::new(MONO, RATE, samples));
    }
}
