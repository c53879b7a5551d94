//! What moves in the world, in the games and behind the title: figures, bursts and lights, and the
//! clock that drives them. Uses no screen.

pub mod actors;
pub mod bursts;
pub mod clock;
pub mod lights;

use crate::render::Style;

/// How the world looks outside the editor.
pub fn style() -> Style {
    let mut style = Style::default();
    style.vignette = true;
    style
}

/// The real time. It wraps each hour, or flames would stutter once the seconds grew large.
pub fn seconds(ui: &egui::Ui) -> f32 {
    (ui.input(|input| input.time) % 3600.0) as f32
}
