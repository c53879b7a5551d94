//! What a stroke costs in the editor's rules, on a large furnished dungeon.

use undercroft::edit::{Button, Command, Editor, Gesture, Options, Pointer, Tool};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::Size;

use crate::figures::{Figures, timed};

const STEPS: usize = 2000;

pub fn strokes(figures: &mut Figures) {
    let size = Size::new(1024, 1024).unwrap();
    let mut editor = Editor::new(Recipe::new(Style::Rooms, 1).generate(size).unwrap());
    for (tool, kind, size) in [
        (Tool::Paint, "wood", 1),
        (Tool::Paint, "wood", 16),
        (Tool::Paint, "hedge", 1),
        (Tool::Paint, "start", 1),
        (Tool::Raise, "riser", 16),
        (Tool::Scatter, "pine", 16),
    ] {
        let options = Options { kind: kind.into(), size, ..Options::default() };
        editor.run(Command::UseTool(tool)).unwrap();
        editor.run(Command::SetOptions(options.into())).unwrap();
        // A refusal, as for a start on void, costs its time too.
        let mut time = |gesture| timed(|| editor.run(Command::Pointer(gesture)).is_ok()).1;
        let mut times: Vec<f64> = (0..100).map(|at| time(Gesture::Hover(spiral(at)))).collect();
        times.push(time(Gesture::Press(spiral(0), Button::Primary)));
        times.extend((1..STEPS).map(|at| time(Gesture::Drag(spiral(at)))));
        let release = time(Gesture::Release);
        times.sort_by(f64::total_cmp);
        let what = format!("{}, {kind}, {size} wide", tool.title());
        let slow = times[times.len() * 99 / 100];
        figures.at_most(&format!("{what}: a step, 99th percentile"), slow, 4.0, "ms");
        figures.note(&format!("{what}: the release, after {STEPS} steps"), release, "ms");
        editor.run(Command::JumpTo(0)).unwrap();
    }
}

/// A path that goes about three cells a step, and never crosses itself.
fn spiral(step: usize) -> Pointer {
    let angle = (step as f32 + 20.0).sqrt();
    Pointer::at(512.0 + 6.0 * angle * angle.cos(), 512.0 + 6.0 * angle * angle.sin())
}
