//! The picture of the kind in hand, and the form for its clips or its terrain's tiles.

use egui::{Ui, vec2};

use crate::app::kind_form::{SheetView, TerrainMarker, clips};
use crate::catalog::{Catalog, Definition, Frame, Strip};

/// A grid of more tiles than this isn't offered for marking.
const MAX_TILES: u32 = 1 << 16;

#[derive(Default)]
pub(super) struct FramesPanel {
    view: SheetView,
    marker: TerrainMarker,
    /// The place of the clip in hand.
    clip: usize,
    /// Whether a click adds a frame to it, rather than moving the anchor.
    adds_frames: bool,
    /// The frames of a terrain's tiles, which on a sheet with spacing are off any tight grid; and then
    /// that grid, row by row.
    cuts: Vec<Vec<Frame>>,
}

impl FramesPanel {
    /// The state of the clip in hand.
    pub fn state(&self, kind: &Definition) -> Option<String> {
        Some(kind.look.sprite()?.all_clips().get(self.clip)?.state.clone())
    }

    pub fn picture(&mut self, ui: &mut Ui, kind: &mut Definition, catalog: &Catalog, height: f32) {
        let stored = catalog.get(&kind.name);
        let shown = kind.look.sprite_mut().and_then(|sprite| {
            let (all, entry) = (clips::of(sprite), stored?);
            let tile = sprite.terrain.as_ref().and_then(|set| set.tiles.first()?.frames.first());
            let strip = tile.or_else(|| all.get(self.clip)?.frames.last())?.clone();
            let own = catalog.own_definition(entry);
            let at = own
                .look
                .sprite()?
                .picture_names()
                .iter()
                .position(|it| *it == sprite.image_of(&strip))?;
            Some((sprite, all, strip, entry.pictures().get(at)?))
        });
        let Some((sprite, mut all, last, bitmap)) = shown else {
            ui.allocate_space(vec2(ui.available_width(), height + 24.0));
            return;
        };
        let placement = self.view.show(ui, bitmap, height);
        if let Some(whole) = &sprite.terrain {
            // Tiles from other pictures have no place on this one.
            let (mut set, mut others) = (whole.clone(), whole.tiles.clone());
            set.tiles = others.extract_if(.., |tile| tile.frames[0].image == last.image).collect();
            if self.cuts.is_empty() {
                self.cuts = grid_of(last.frame(0), bitmap.size());
                self.cuts.insert(0, set.tiles.iter().map(|tile| tile.frames[0].frame(0)).collect());
            }
            let before = set.clone();
            self.marker.marks(&placement, &mut set, &self.cuts, Some(sprite));
            if set != before {
                set.tiles.iter_mut().for_each(|tile| tile.frames[0].image.clone_from(&last.image));
                set.tiles.extend(others);
                sprite.terrain = Some(set);
            }
            ui.allocate_space(vec2(0.0, 20.0));
            return;
        }
        let frames = &mut all[self.clip].frames;
        let here = Vec::from_iter(frames.iter().filter(|strip| strip.image == last.image).cloned());
        placement.frames(&here, sprite, !self.adds_frames);
        let pressed = placement.response.clicked() && self.adds_frames;
        let cuts = if pressed { grid_of(last.frame(0), bitmap.size()) } else { Vec::new() };
        if let Some(frame) = cuts.into_iter().flatten().find(|&frame| placement.is_pressed(frame)) {
            frames.push(Strip { x: frame.x, y: frame.y, count: 1, ..last });
            *frames = Strip::joined(frames.drain(..));
            clips::set(sprite, all);
        }
        ui.horizontal(|ui| {
            ui.weak("A click");
            ui.selectable_value(&mut self.adds_frames, false, "sets the anchor");
            ui.selectable_value(&mut self.adds_frames, true, "adds a frame");
        });
    }

    /// It gives the name of another kind, if the user asks for that.
    pub fn form(
        &mut self,
        ui: &mut Ui,
        kind: &mut Definition,
        catalog: &Catalog,
    ) -> Option<String> {
        let Some(sprite) = kind.look.sprite_mut() else {
            let holder = catalog.drawn_as(catalog.get(&kind.name)?).definition();
            if holder.name == kind.name {
                ui.weak("It has no picture of its own.");
                return None;
            }
            return ui
                .button(format!("Its tiles are with {}", holder.title()))
                .clicked()
                .then(|| holder.name.clone());
        };
        match &mut sprite.terrain {
            Some(set) => {
                self.marker.controls(ui, set, self.cuts.get(1..).unwrap_or_default(), false)
            }
            None => clips::show(ui, sprite, &mut self.clip, catalog),
        }
        None
    }
}

/// The frames of a picture of this size that are on the same grid as `frame`, row by row.
fn grid_of(frame: Frame, [width, height]: [u32; 2]) -> Vec<Vec<Frame>> {
    if (width / frame.width).saturating_mul(height / frame.height) > MAX_TILES {
        return vec![vec![frame]];
    }
    let starts = |at: u32, side: u32, whole: u32| {
        (at % side..(whole + 1).saturating_sub(side)).step_by(side as usize)
    };
    let row = |y| starts(frame.x, frame.width, width).map(|x| Frame { x, y, ..frame }).collect();
    starts(frame.y, frame.height, height).map(row).collect()
}
