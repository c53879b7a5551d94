//! A kind on a small map, as the renderer draws it, playing the clip that is chosen.

use std::time::Duration;

use egui::{Align2, Button, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::menu;
use super::sample_map::{is_figure, sample_map};
use crate::app::{animation, texture};
use crate::catalog::{AnimationClip, Catalog, ClipTime, Entry};
use crate::dungeon::Ambient;
use crate::grid::{Cell, Direction};
use crate::render::{Camera, Cutaway, Figure, Point, Renderer, Stage, Style, View};

const FRAME_TIME: Duration = Duration::from_millis(33);
/// How long a clip that plays once rests before it plays again, in seconds.
const PAUSE: f32 = 0.6;

#[derive(Default)]
pub struct KindPreview {
    renderer: Renderer,
    turns: i32,
    view: View,
    /// The one that plays, if the kind has it.
    pub state: String,
    drawn: Option<(Inputs, Catalog, TextureHandle)>,
}

/// All that the picture depends on, but for the catalog.
#[derive(Clone, PartialEq)]
struct Inputs {
    kind: String,
    state: String,
    turns: i32,
    view: View,
    size: Vec2,
    seconds: f32,
}

impl KindPreview {
    /// Shows the kind called `name`, or in its place why there is none.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        catalog: &Catalog,
        name: Result<&str, String>,
        height: f32,
    ) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color);
        let entry = match name.map(|name| catalog.get(name)) {
            Ok(Some(entry)) => entry,
            Ok(None) => return,
            Err(cause) => {
                let cause = egui::RichText::new(cause).color(ui.visuals().warn_fg_color);
                ui.place(rect.shrink(24.0), egui::Label::new(cause));
                return;
            }
        };
        let frames = catalog.drawn_as(entry).frames();
        // Only a figure plays any clip. What is placed rests, is open or is cut away.
        let placed = [AnimationClip::OPEN, AnimationClip::CUT];
        let plays =
            |&(nth, it): &(_, &str)| nth == 0 || placed.contains(&it) || is_figure(entry, it);
        let states = frames.iter().flat_map(|frames| frames.states()).enumerate().filter(plays);
        let states = Vec::from_iter(states.map(|(_, state)| state));
        let state = states
            .iter()
            .find(|&&it| it == self.state)
            .or(states.first())
            .copied()
            .unwrap_or_default();
        let moves = frames.is_some_and(|it| it.sequences.iter().any(|it| it.steps.len() > 1));
        if moves {
            ui.ctx().request_repaint_after(FRAME_TIME);
        }
        let seconds = if moves { animation::seconds(ui) } else { 0.0 };
        let (kind, size) =
            (entry.kind().name().to_owned(), (rect.size() * ui.pixels_per_point()).round());
        let inputs = Inputs {
            kind,
            state: state.to_owned(),
            turns: self.turns,
            view: self.view,
            size,
            seconds,
        };
        if self.drawn.as_ref().is_none_or(|(old, drawn, _)| *old != inputs || !drawn.is(catalog)) {
            let picture =
                self.render(catalog, entry, &inputs, ui.pixels_per_point().round().max(1.0));
            self.drawn = Some((
                inputs,
                catalog.clone(),
                ui.ctx().load_texture("preview", picture, TextureOptions::NEAREST),
            ));
        }
        self.drawn
            .as_ref()
            .inspect(|it| egui::Image::new(&it.2).corner_radius(6).paint_at(ui, rect));
        self.buttons(ui, rect, &states, state);
    }

    fn render(
        &mut self,
        catalog: &Catalog,
        entry: &Entry,
        inputs: &Inputs,
        density: f32,
    ) -> egui::ColorImage {
        let dungeon = sample_map(catalog, entry, &inputs.state);
        let side = dungeon.grid().size().width() as f32;
        let mut camera = Camera::new(inputs.size.x as u32, inputs.size.y as u32);
        camera.set_view(self.view);
        camera.turn(self.turns);
        // A wall just fits at twice its size.
        let tallness = (f32::from(entry.definition().height) / 56.0).max(1.0).log2().ceil().exp2();
        camera.set_zoom(density * (2.0 / tallness).min(if side > 3.0 { 1.0 } else { 2.0 }));
        let is_on_side = entry.definition().group.zone().is_none();
        camera.look_at(Point {
            x: side / 2.0,
            y: side / 2.0,
            z: (f32::from(entry.definition().height) / 2.0).max(if is_on_side {
                46.0
            } else {
                16.0
            }),
        });
        let mut style = Style::default();
        style.cutaway =
            if inputs.state == AnimationClip::CUT { Cutaway::All } else { Cutaway::None };
        (style.markers, style.lighting) = (true, dungeon.ambient() != Ambient::Day);
        let mut stage = Stage::new(&dungeon).styled(style).at_time(inputs.seconds);
        if is_figure(entry, &inputs.state) {
            let frames = catalog.drawn_as(entry).frames();
            let once = frames
                .and_then(|it| Some(it.sequence(it.find(&inputs.state, Direction::South.into())?)));
            let length = catalog
                .clip_duration(&inputs.kind, &inputs.state)
                .filter(|_| once.is_some_and(|it| !it.loops));
            let seconds =
                length.map_or(inputs.seconds, |it| inputs.seconds % (it.as_secs_f32() + PAUSE));
            let figure = Figure::new(
                entry.kind().clone(),
                Point::above(Cell::new(1, 1), 0.0),
                Direction::South,
            );
            stage.add_figure(figure.playing(inputs.state.clone(), ClipTime::Seconds(seconds)));
        }
        texture::from_picture(&self.renderer.scene(&stage, &camera).to_picture())
    }

    fn buttons(&mut self, ui: &mut Ui, rect: Rect, states: &[&str], state: &str) {
        let slot =
            |corner: Align2| corner.align_size_within_rect(vec2(78.0, 22.0), rect.shrink(6.0));
        let (other, name) = match self.view {
            View::Isometric => (View::TopDown, "Top-down"),
            View::TopDown => (View::Isometric, "Isometric"),
        };
        let turns = ui.place(slot(Align2::LEFT_BOTTOM), Button::new("Turn")).clicked();
        let changes = ui.place(slot(Align2::RIGHT_BOTTOM), Button::new(name)).clicked();
        (self.turns, self.view) =
            (self.turns + i32::from(turns), if changes { other } else { self.view });
        let before = self.state.clone();
        if states.len() > 1 {
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(slot(Align2::LEFT_TOP)));
            menu(ui, "Clip to play", state, 78.0, |ui| {
                states
                    .iter()
                    .for_each(|&one| _ = ui.selectable_value(&mut self.state, one.to_owned(), one));
            });
        }
        if turns || changes || before != self.state {
            ui.ctx().request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use egui::Color32;

    use super::*;
    use crate::catalog::{Bitmap, Sources};

    #[test]
    fn whatever_stands_in_a_cell_plays_the_clip_that_is_chosen() {
        let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
        let sheet = image::RgbaImage::from_fn(16, 8, |x, _| if x < 8 { red } else { blue }.into());
        let sheet = Arc::new(Bitmap::from(sheet));
        for group in ["Figure", "Tower", "Prop"] {
            let text = format!(
                r#"#![enable(implicit_some)] [(name: "my:it", group: {group}, look: Sprite((
                image: "a.png", shape: Upright, anchor: (4, 8), clips: [
                    (state: "idle", frames: [(width: 8, height: 8)]),
                    (state: "strike", frames: [(x: 8, width: 8, height: 8)])])))]"#
            );
            let sources = Sources { kinds: ron::from_str(&text).unwrap(), ..Sources::default() };
            let catalog =
                Catalog::built_in().with_pictures(sources, [("a.png", &sheet)].into_iter());
            let shown = |state: &str| {
                let (kind, state, size) = ("my:it".into(), state.into(), vec2(300.0, 210.0));
                let inputs =
                    Inputs { kind, state, turns: 0, view: View::Isometric, size, seconds: 0.0 };
                let entry = catalog.get("my:it").unwrap();
                let pixels = KindPreview::default().render(&catalog, entry, &inputs, 1.0).pixels;
                [Color32::RED, Color32::BLUE].map(|colour| pixels.contains(&colour))
            };
            assert_eq!([shown("idle"), shown("strike")], [[true, false], [false, true]], "{group}");
        }
    }
}
