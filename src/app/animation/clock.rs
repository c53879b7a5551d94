//! Turns the time between frames into a game's fixed ticks.

use crate::world::TICKS_PER_SECOND;

/// After a longer gap than this, as when the window was hidden, the game doesn't catch up.
const MAX_GAP_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Clock {
    last: Option<f64>,
    /// Ticks that are due, short of a whole one.
    owed: f64,
    /// The seconds between the last two frames.
    pub elapsed: f32,
}

impl Clock {
    /// How many ticks are due at `now`, in seconds, when the game runs at `speed`.
    pub fn advance(&mut self, now: f64, speed: u32) -> u32 {
        let gap = (now - self.last.replace(now).unwrap_or(now)).clamp(0.0, MAX_GAP_SECONDS);
        self.elapsed = gap as f32;
        self.owed += gap * f64::from(TICKS_PER_SECOND * speed);
        let due = self.owed as u32;
        self.owed = self.owed.fract();
        due
    }
}
