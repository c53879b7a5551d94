//! A picture that can be zoomed and scrolled, with frames and anchors drawn over it.

use std::sync::Arc;

use egui::{Color32, ColorImage, Painter, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind};
use egui::{Shape as Drawing, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::texture::{FULL_UV, PIXEL_ART};
use crate::app::theme;
use crate::catalog::{Bitmap, Frame, Shape, Sprite, Strip};

const PADDING: f32 = 10.0;
const MOST_FITTED_ZOOM: f32 = 6.0;
const MOST_ZOOM: f32 = 16.0;
/// A picture with a longer side than this is shown at less than its own detail.
const MOST_TEXTURE_SIDE: usize = 4096;

#[derive(Default)]
pub struct SheetView {
    shown: Option<(Arc<Bitmap>, TextureHandle)>,
    /// Unless it is made to fit.
    zoom: Option<f32>,
}

/// Where the picture lies on screen, and what the mouse does there.
pub struct SheetCanvas {
    corner: Pos2,
    pub zoom: f32,
    pub response: Response,
    pub painter: Painter,
}

impl SheetView {
    pub fn show(&mut self, ui: &mut Ui, bitmap: &Arc<Bitmap>, height: f32) -> SheetCanvas {
        if self.shown.as_ref().is_none_or(|(shown, _)| !Arc::ptr_eq(shown, bitmap)) {
            (self.shown, self.zoom) = (Some((bitmap.clone(), texture(ui, bitmap))), None);
        }
        let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        ui.painter().rect_filled(well, 6, ui.visuals().extreme_bg_color);
        let size = Vec2::from(bitmap.size().map(|side| side as f32));
        let fitting = (well.shrink(PADDING).size() / size).min_elem();
        let fitting = if fitting >= 1.0 { fitting.floor().min(MOST_FITTED_ZOOM) } else { fitting };
        let zoom = self.zoom.unwrap_or(fitting);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(well));
        let area = ScrollArea::both().id_salt("sheet").auto_shrink(false);
        let canvas = area.show(&mut inside, |ui| {
            let room = (size * zoom + Vec2::splat(2.0 * PADDING)).max(ui.available_size());
            let (all, response) = ui.allocate_exact_size(room, Sense::click_and_drag());
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Sheet"));
            let rect = Rect::from_min_size((all.center() - size * zoom / 2.0).round(), size * zoom);
            ui.painter().rect_filled(rect, 0, ui.visuals().widgets.inactive.bg_fill);
            self.shown
                .as_ref()
                .inspect(|it| _ = ui.painter().image(it.1.id(), rect, FULL_UV, Color32::WHITE));
            let response = response.on_hover_cursor(egui::CursorIcon::Crosshair);
            SheetCanvas { corner: rect.min, zoom, response, painter: ui.painter().clone() }
        });
        let buttons = [
            (icon::MAGNIFYING_GLASS_PLUS, "Enlarge the sheet", 2.0),
            (icon::MAGNIFYING_GLASS_MINUS, "Reduce the sheet", 0.5),
        ];
        for ((symbol, name, factor), nth) in buttons.into_iter().zip([0.0, 1.0]) {
            let place = Rect::from_min_size(
                well.right_top() + vec2(-36.0, 4.0 + 24.0 * nth),
                Vec2::splat(22.0),
            );
            if ui
                .place(place, |ui: &mut Ui| theme::icon_button(ui, symbol, name, false, 22.0))
                .clicked()
            {
                self.zoom = Some((zoom * factor).min(MOST_ZOOM)).filter(|&zoom| zoom > fitting);
            }
        }
        canvas.inner
    }
}

fn texture(ui: &Ui, bitmap: &Bitmap) -> TextureHandle {
    let [width, height] = bitmap.size();
    let most = ui.input(|input| input.max_texture_side).min(MOST_TEXTURE_SIDE);
    let stride = (width.max(height) as usize).div_ceil(most);
    let row = |y| (0..width).step_by(stride).map(move |x| bitmap.pixel(x, y));
    let pixels = Vec::from_iter((0..height).step_by(stride).flat_map(row));
    let size = [width, height].map(|side| (side as usize).div_ceil(stride));
    ui.ctx().load_texture(
        "sheet",
        ColorImage::from_rgba_unmultiplied(size, pixels.as_flattened()),
        PIXEL_ART,
    )
}

impl SheetCanvas {
    pub fn rect(&self, frame: Frame) -> Rect {
        let [x, y, width, height] =
            [frame.x, frame.y, frame.width, frame.height].map(|it| it as f32 * self.zoom);
        Rect::from_min_size(self.corner + vec2(x, y), vec2(width, height))
    }

    pub fn is_in_view(&self, frame: Frame) -> bool {
        self.painter.clip_rect().intersects(self.rect(frame))
    }

    /// The pixel of the picture that a button is down on, or has just been let go on.
    pub fn pressed(&self) -> Option<Vec2> {
        Some((self.response.interact_pointer_pos()? - self.corner) / self.zoom)
    }

    /// Whether that is in `frame`.
    pub fn is_pressed(&self, frame: Frame) -> bool {
        self.response.interact_pointer_pos().is_some_and(|at| self.rect(frame).contains(at))
    }

    pub fn outline(&self, frame: Frame) {
        self.stroke(frame, theme::GOLD.gamma_multiply(0.6));
    }

    /// Shows where a frame lies that isn't used.
    pub fn faint_outline(&self, frame: Frame) {
        self.stroke(frame, Color32::from_black_alpha(90));
    }

    fn stroke(&self, frame: Frame, colour: Color32) {
        self.painter.rect_stroke(self.rect(frame), 0, (1.0, colour), StrokeKind::Middle);
    }

    pub fn dim(&self, frame: Frame) {
        self.painter.rect_filled(self.rect(frame), 0, Color32::from_black_alpha(190));
    }

    /// Outlines each frame of `strips` with the cell that it would stand on. If `moves_anchor`, a
    /// press on one of them sets the anchor of `sprite`.
    pub fn frames(&self, strips: &[Strip], sprite: &mut Sprite, moves_anchor: bool) {
        let frames = strips
            .iter()
            .flat_map(|strip| (0..strip.count).map(move |nth| (strip, strip.frame(nth))));
        for (strip, frame) in frames.filter(|(_, frame)| self.is_in_view(*frame)) {
            self.outline(frame);
            let (rect, offset) = (self.rect(frame), Vec2::from(strip.offset.map(f32::from)));
            if sprite.shape == Shape::Texture || strip.rotated {
                continue;
            }
            if let Some(at) = self.pressed().filter(|_| moves_anchor && self.is_pressed(frame)) {
                let at = (at - vec2(frame.x as f32, frame.y as f32) + offset).round();
                sprite.anchor = [at.x as i16, at.y as i16];
            }
            if rect.width() >= 24.0 {
                let foot =
                    rect.min + (Vec2::from(sprite.anchor.map(f32::from)) - offset) * self.zoom;
                let half_cell = f32::from(sprite.cell_pixels) * self.zoom / 2.0;
                let corners = [vec2(-1.0, 0.0), vec2(0.0, -0.5), vec2(1.0, 0.0), vec2(0.0, 0.5)];
                let corners = corners.map(|corner| foot + corner * half_cell).to_vec();
                self.painter
                    .add(Drawing::closed_line(corners, (1.0, Color32::from_white_alpha(110))));
                self.painter.circle(foot, 3.0, theme::GOLD, (1.0, Color32::BLACK));
            }
        }
    }
}
