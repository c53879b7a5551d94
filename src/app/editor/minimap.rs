//! The whole map in a corner, turned as the view is, with the view's outline on it.

use egui::emath::Rot2;
use egui::epaint::{Mesh, Vertex};
use egui::{Align2, Area, Color32, ColorImage, Context, Id, Pos2, Rect, Sense, Shape};
use egui::{TextureHandle, Ui, Vec2, pos2, vec2};

use super::EditorContext;
use crate::app::texture::PIXEL_ART;
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::grid::STOREY_HEIGHT;
use crate::render::{Camera, Point, View};

const SIZE: Vec2 = vec2(152.0, 96.0);
/// Of a larger map, the texture has only every second cell, or every fourth.
const MAX_TEXTURE_SIDE: usize = 512;
/// In a narrower view it would cover the view's controls.
const LEAST_VIEW_WIDTH: f32 = 470.0;
/// On a large map, the view's true outline is too small to find.
const LEAST_OUTLINE: Vec2 = vec2(12.0, 8.0);

/// The renderer's overview, as a texture.
#[derive(Default)]
pub struct Minimap {
    texture: Option<TextureHandle>,
    copied: Vec<u64>,
}

/// From cells to the minimap's points, and back.
struct Projection {
    middle: Vec2,
    centre: Pos2,
    turn: Rot2,
    scale: Vec2,
}

impl Projection {
    fn new(map: Vec2, rect: Rect, camera: &Camera) -> Self {
        let (eighths, squash) = if camera.view() == View::Isometric { (1, 0.5) } else { (0, 1.0) };
        let turn =
            Rot2::from_angle((2 * camera.turns() + eighths) as f32 * std::f32::consts::FRAC_PI_4);
        let span = (turn * map).abs().max((turn * vec2(map.x, -map.y)).abs()) * vec2(1.0, squash);
        let scale = (rect.size() / span).min_elem() * vec2(1.0, squash);
        Self { middle: map / 2.0, centre: rect.center(), turn, scale }
    }

    fn place(&self, cells: Vec2) -> Pos2 {
        self.centre + self.turn * (cells - self.middle) * self.scale
    }

    fn cells(&self, place: Pos2) -> Vec2 {
        self.middle + self.turn.inverse() * ((place - self.centre) / self.scale)
    }
}

pub fn show(cx: &mut EditorContext, dungeon: &Dungeon) {
    let view = cx.screen.viewport.rect();
    if !cx.layout().minimap {
        return;
    }
    let lift = if view.width() < LEAST_VIEW_WIDTH { 54.0 } else { 10.0 };
    let area = Area::new(Id::new("minimap")).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
    let area = area.fixed_pos(view.right_bottom() - vec2(10.0, lift));
    theme::float(&cx.egui.clone(), area, theme::floating(), |ui| draw(ui, cx, dungeon));
}

fn draw(ui: &mut Ui, cx: &mut EditorContext, dungeon: &Dungeon) {
    let (response, painter) = ui.allocate_painter(SIZE, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap"));
    let texture = updated_texture(ui.ctx(), cx, dungeon);
    let z = (cx.editor().level() * STOREY_HEIGHT) as f32;
    let size = dungeon.grid().size();
    let map = vec2(size.width() as f32, size.height() as f32);
    let camera = &mut cx.screen.viewport.camera;
    let projection = Projection::new(map, response.rect.shrink(2.0), camera);
    if let Some(pointer) = response.interact_pointer_pos() {
        let Vec2 { x, y } = projection.cells(pointer).clamp(Vec2::ZERO, map);
        camera.look_at(Point { x, y, z });
    }

    let corners = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
    let outline = corners.map(|uv| projection.place(uv.to_vec2() * map));
    painter.add(Shape::convex_polygon(outline.into(), theme::WELL, (1.0, theme::HOVERED)));
    let mut mesh = Mesh::with_texture(texture.id());
    let vertex = |(uv, pos)| Vertex { pos, uv, color: Color32::WHITE };
    mesh.vertices.extend(corners.into_iter().zip(outline).map(vertex));
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    painter.add(mesh);

    let northwards = (projection.place(vec2(map.x / 2.0, 0.0)) - projection.centre).normalized();
    let north = projection.place(vec2(map.x / 2.0, 0.0)) + northwards * 9.0;
    let at = response.rect.shrink(6.0).clamp(north);
    painter.circle_filled(at, 6.5, theme::PANEL);
    theme::paint_centred(&painter, at, "N", 11.0, theme::BRIGHT);

    let [from, to] = [[0.0; 2], camera.viewport().map(|side| side as f32)].map(|pixel| {
        let Point { x, y, .. } = camera.to_world(pixel, z);
        projection.place(vec2(x, y))
    });
    let seen = Rect::from_two_pos(from, to);
    let seen = Rect::from_center_size(seen.center(), seen.size().max(LEAST_OUTLINE));
    let seen = seen.intersect(response.rect);
    if seen.is_positive() {
        painter.rect_stroke(seen, 2, (1.0, theme::WELL), egui::StrokeKind::Outside);
        painter.rect_stroke(seen, 2, (1.0, theme::GOLD), egui::StrokeKind::Inside);
    }
}

/// The texture, with the rows that have changed sent again.
fn updated_texture(ctx: &Context, cx: &mut EditorContext, dungeon: &Dungeon) -> TextureHandle {
    let Minimap { texture, copied } = &mut cx.screen.minimap;
    let overview = cx.screen.viewport.renderer.overview(dungeon);
    let [width, height] = overview.size().to_array().map(|side| side as usize);
    // A power of two, so that each band begins with a row that is kept.
    let step = width.max(height).div_ceil(MAX_TEXTURE_SIDE).next_power_of_two();
    let size = [width, height].map(|side| side.div_ceil(step));
    texture.take_if(|texture| texture.size() != size);
    let texture = texture.get_or_insert_with(|| {
        copied.clear();
        ctx.load_texture("minimap", ColorImage::filled(size, Color32::TRANSPARENT), PIXEL_ART)
    });
    overview.copy_changes(copied, |row, pixels| {
        let kept = pixels.chunks(width).step_by(step).flat_map(|row| row.iter().step_by(step));
        let kept = Vec::from_iter(kept.copied());
        let size = [size[0], kept.len() / size[0]];
        let band = ColorImage::from_rgba_unmultiplied(size, kept.as_flattened());
        texture.set_partial([0, row / step], band, PIXEL_ART);
    });
    texture.clone()
}
