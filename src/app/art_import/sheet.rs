//! The picture with its slicing grid and anchors, and the fields that slice it.

use egui::{Color32, ColorImage, DragValue, Painter, Pos2, Rect, Sense, StrokeKind, TextureHandle};
use egui::{Shape as Drawing, Ui, Vec2, vec2};

use crate::app::texture::{FULL_UV, PIXEL_ART};
use crate::catalog::{Frame, Shape};
use crate::edit::art::{Import, ImportSettings, Slicing};

const HEIGHT: f32 = 200.0;
const PADDING: f32 = 10.0;
const MOST_ZOOM: f32 = 6.0;

#[derive(Default)]
pub(super) struct SheetView {
    texture: Option<TextureHandle>,
    /// Whether a click takes a frame in or out, rather than moving the anchor.
    picks_frames: bool,
}

/// Where the picture lies on screen.
#[derive(Clone, Copy)]
struct Placement {
    corner: Pos2,
    zoom: f32,
}

impl Placement {
    fn rect(self, frame: Frame) -> Rect {
        let [x, y, width, height] =
            [frame.x, frame.y, frame.width, frame.height].map(|it| it as f32 * self.zoom);
        Rect::from_min_size(self.corner + vec2(x, y), vec2(width, height))
    }
}

impl SheetView {
    pub fn show(&mut self, ui: &mut Ui, import: &mut Import) {
        slicing_row(ui, import);
        let has_anchor = import.settings().shape != Shape::Texture;
        let picks_frames = self.picks_frames || !has_anchor;
        let (well, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Sheet"));
        let placement = self.draw_picture(ui, well, import);
        let under = response.interact_pointer_pos().and_then(|pointer| {
            let mut frames = import.frames().map(|(frame, _)| frame);
            Some((frames.find(|&frame| placement.rect(frame).contains(pointer))?, pointer))
        });
        match under {
            Some((frame, _)) if picks_frames && response.clicked() => {
                import.choose_frames(|other, is_used| is_used != (other == frame));
            }
            Some((frame, pointer)) if !picks_frames => {
                let at = ((pointer - placement.rect(frame).min) / placement.zoom).round();
                let anchor = [at.x as i16, at.y as i16];
                import.set_settings(ImportSettings { anchor, ..import.settings().clone() });
            }
            _ => {}
        }
        draw_frames(ui, &ui.painter_at(well), placement, import);
        response.on_hover_cursor(egui::CursorIcon::Crosshair);

        ui.horizontal(|ui| {
            ui.weak("A click");
            if has_anchor {
                ui.selectable_value(&mut self.picks_frames, false, "sets the anchor");
            }
            self.picks_frames |= ui.selectable_label(picks_frames, "picks frames").clicked();
            if picks_frames {
                for (name, is_used) in [("All", true), ("None", false)] {
                    if ui.button(name).clicked() {
                        import.choose_frames(|_, _| is_used);
                    }
                }
            }
        });
    }

    fn draw_picture(&mut self, ui: &Ui, well: Rect, import: &Import) -> Placement {
        let [width, height] = import.sheet().size().map(|side| side as usize);
        let texture = self.texture.get_or_insert_with(|| {
            // A sheet can be larger than the largest texture.
            let stride = width.max(height).div_ceil(ui.input(|input| input.max_texture_side));
            let rows = import.sheet().rgba().as_chunks::<4>().0.chunks(width).step_by(stride);
            let kept: Vec<[u8; 4]> =
                rows.flat_map(|row| row.iter().step_by(stride)).copied().collect();
            let size = [width, height].map(|side| side.div_ceil(stride));
            let picture = ColorImage::from_rgba_unmultiplied(size, kept.as_flattened());
            ui.ctx().load_texture("sheet", picture, PIXEL_ART)
        });
        let size = vec2(width as f32, height as f32);
        let fitting = (well.shrink(PADDING).size() / size).min_elem();
        let zoom = if fitting >= 1.0 { fitting.floor().min(MOST_ZOOM) } else { fitting };
        let rect = Rect::from_min_size((well.center() - size * zoom / 2.0).round(), size * zoom);
        ui.painter().rect_filled(well, 6, ui.visuals().extreme_bg_color);
        ui.painter().rect_filled(rect, 0, ui.visuals().widgets.inactive.bg_fill);
        ui.painter().image(texture.id(), rect, FULL_UV, Color32::WHITE);
        Placement { corner: rect.min, zoom }
    }
}

fn draw_frames(ui: &Ui, painter: &Painter, placement: Placement, import: &Import) {
    let (settings, ink) = (import.settings(), ui.visuals().selection.stroke.color);
    let anchor = Vec2::from(settings.anchor.map(f32::from)) * placement.zoom;
    let half_cell = f32::from(settings.cell_pixels) * placement.zoom / 2.0;
    for (frame, is_used) in import.frames().take(4096) {
        let rect = placement.rect(frame);
        if !is_used {
            painter.rect_filled(rect, 0, Color32::from_black_alpha(190));
            continue;
        }
        painter.rect_stroke(rect, 0, (1.0, ink.gamma_multiply(0.6)), StrokeKind::Middle);
        if settings.shape != Shape::Texture && rect.width() >= 16.0 {
            // The cell that it would stand on.
            let foot = rect.min + anchor;
            let corners = [vec2(-1.0, 0.0), vec2(0.0, -0.5), vec2(1.0, 0.0), vec2(0.0, 0.5)];
            let corners = corners.map(|corner| foot + corner * half_cell).to_vec();
            painter.add(Drawing::closed_line(corners, (1.0, Color32::from_white_alpha(110))));
            painter.circle(foot, 3.0, ink, (1.0, Color32::BLACK));
        }
    }
}

fn slicing_row(ui: &mut Ui, import: &mut Import) {
    let (mut slicing, whole) = (import.slicing(), import.sheet().size());
    ui.horizontal(|ui| {
        for (axis, name) in ["Frame", "×"].into_iter().enumerate() {
            ui.label(name);
            let sides = Slicing::LEAST_SIDE.min(whole[axis])..=whole[axis];
            ui.add(DragValue::new(&mut slicing.size[axis]).speed(0.3).range(sides));
        }
        for (name, pixels) in [("Margin", &mut slicing.margin), ("Spacing", &mut slicing.spacing)] {
            ui.label(name);
            ui.add(DragValue::new(pixels).speed(0.1).range(0..=256));
        }
        if ui.button("One frame").on_hover_text("The whole picture is one thing.").clicked() {
            slicing = Slicing { size: whole, margin: 0, spacing: 0 };
        }
    });
    import.slice(slicing);
}
