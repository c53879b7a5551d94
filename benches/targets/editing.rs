//! What a stroke costs the UI thread on a large furnished dungeon, with routes and lints live.

use std::hint::black_box;

use undercroft::dungeon::Dungeon;
use undercroft::edit::{
    BackgroundAnalysis, Button, Command, Editor, Gesture, Options, Pointer, Tool,
};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Cell, Size, Trait};
use undercroft::path::Route;
use undercroft::render::{Camera, Mark, Point, Renderer, Stage};

use crate::figures::{Figures, on_this_thread};

const VIEW: [f32; 2] = [1920.0, 1080.0];
const STROKES: usize = 12;
/// A press, the moves, and a release, which sets the lints going.
const STEPS_PER_STROKE: usize = 50;
const RUNS: usize = 3;
const PARTS: [&str; 4] = ["pick", "edit", "workers", "scene"];

struct Screen {
    editor: Editor,
    live: BackgroundAnalysis,
    renderer: Renderer,
    camera: Camera,
}

pub fn strokes(figures: &mut Figures) {
    let mut camera = Camera::new(VIEW[0] as u32, VIEW[1] as u32);
    camera.look_at(Point::above(Cell::new(512, 512), 0.0));
    let (editor, live) = (Editor::new(dungeon()), BackgroundAnalysis::new(|| ()));
    let mut screen = Screen { editor, live, renderer: Renderer::new(), camera };
    for (tool, kind, size, zoom) in [
        (Tool::Paint, "wood", 1, 1.0),
        (Tool::Paint, "wood", 16, 1.0),
        (Tool::Paint, "brick-wall", 1, 1.0),
        (Tool::Paint, "torch", 1, 1.0),
        (Tool::Paint, "brazier", 1, 1.0),
        (Tool::Raise, "riser", 3, 1.0),
        (Tool::Scatter, "pine", 16, 1.0),
        (Tool::Paint, "wood", 1, 0.5),
        (Tool::Paint, "brick-wall", 1, 0.5),
    ] {
        let options = Options { kind: kind.into(), size, ..Options::default() };
        screen.editor.run(Command::UseTool(tool)).unwrap();
        screen.editor.run(Command::SetOptions(options.into())).unwrap();
        screen.camera.set_zoom(zoom);
        // Each step counts at its quickest, when other programs disturbed it least.
        let total = |step: &[f64; 4]| step.iter().sum::<f64>();
        let quicker = |(a, b)| if total(&a) < total(&b) { a } else { b };
        let runs = (0..RUNS).map(|_| screen.paint());
        let mut steps = runs.reduce(|a, b| a.into_iter().zip(b).map(quicker).collect()).unwrap();
        steps.sort_by(|a, b| total(a).total_cmp(&total(b)));

        let what = format!("{}, {kind}, {size} wide, zoom {zoom}", tool.definition().title);
        let slow = steps[steps.len() * 99 / 100];
        figures.at_most(&format!("{what}: 99th percentile"), total(&slow), 4.0, "ms");
        let parts =
            Vec::from_iter(PARTS.iter().zip(slow).map(|(part, ms)| format!("{part} {ms:.2}")));
        println!("    of which {}", parts.join(", "));
        figures.note("  median", total(&steps[steps.len() / 2]), "ms");
    }
}

/// Rooms, with their own route and another from corner to corner.
fn dungeon() -> Dungeon {
    let size = Size::new(1024, 1024).unwrap();
    let mut dungeon = Recipe::new(Style::Rooms, 1).generate(size).unwrap();
    let doors = Vec::from_iter(dungeon.grid().find(Trait::Door).map(|(door, _)| door.cell));
    dungeon.routes_mut().push(Route::new("across", vec![doors[0], doors[doors.len() - 1]]));
    dungeon
}

impl Screen {
    /// Paints all the strokes on the map as it was opened, and times the [`PARTS`] of each step.
    fn paint(&mut self) -> Vec<[f64; 4]> {
        self.editor.run(Command::JumpTo(0)).unwrap();
        self.live.follow(&self.editor);
        self.live.wait();
        self.draw();
        let steps = (0..STROKES * STEPS_PER_STROKE).map(|step| self.step(step)).collect();
        assert!(self.editor.history().position() > 0, "the strokes painted nothing");
        steps
    }

    fn step(&mut self, step: usize) -> [f64; 4] {
        // Loops all over the view, at up to 45 pixels a step.
        let sway = |axis: usize, pace: f32| VIEW[axis] * (0.5 + 0.45 * (step as f32 * pace).sin());
        let at = [sway(0, 0.043), sway(1, 0.059)];
        let (pick, picking) = on_this_thread(|| {
            self.renderer.pick(&Stage::new(self.editor.dungeon()), &self.camera, at)
        });
        let pointer = Pointer { element: pick.place, ..Pointer::at(pick.ground.x, pick.ground.y) };
        let gesture = match (step + 1) % STEPS_PER_STROKE {
            0 => Gesture::Release,
            1 => Gesture::Press(pointer, Button::Primary),
            _ => Gesture::Drag(pointer),
        };
        // A refusal, as for a torch with no wall, costs its time too.
        let editing = on_this_thread(|| self.editor.run(Command::Pointer(gesture)).is_ok()).1;
        let handing = on_this_thread(|| self.live.follow(&self.editor)).1;
        [picking, editing, handing, on_this_thread(|| self.draw()).1]
    }

    /// Builds the scene, with a mark for every step of every route: more than the editor adds.
    fn draw(&mut self) {
        let mut stage = Stage::new(self.editor.draft());
        for (index, route) in self.editor.draft().routes().iter().enumerate() {
            let legs = self.live.trace(index).into_iter().flat_map(|trace| trace.legs());
            for pair in legs.flat_map(|leg| leg.cells().windows(2)) {
                stage.add_mark(Mark::Step(pair[0], pair[1]), route.colour);
            }
        }
        black_box(self.renderer.scene(&stage, &self.camera));
    }
}
