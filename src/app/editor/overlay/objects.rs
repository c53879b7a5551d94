//! The outlines, names and handles of objects, drawn in points over the map.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};
use glam::DVec2;

use crate::app::editor::EditorContext;
use crate::app::theme;
use crate::dungeon::{ObjectShape, PlacedObject};
use crate::edit::Tool;
use crate::grid::STOREY_HEIGHT;
use crate::render::Point;

const PLAIN: Color32 = Color32::from_rgb(0x8c, 0xd8, 0xff);
const BLOCKING: Color32 = Color32::from_rgb(0xff, 0x8a, 0x6a);
/// Below this zoom, in points, only the selected object has its name.
const LEAST_ZOOM_FOR_NAMES: f32 = 0.45;
const HANDLE: f32 = 7.0;
/// In points, at the usual size.
const CELL_HEIGHT: f32 = 32.0;
const LABEL_WIDTH: f32 = 220.0;

pub fn draw_objects(ui: &Ui, cx: &EditorContext) {
    let (viewport, editor) = (&cx.screen.viewport, cx.editor());
    let (painter, has_tool) = (ui.painter_at(viewport.rect()), editor.tool() == Tool::Object);
    let z = (editor.level() * STOREY_HEIGHT) as f32;
    let to_screen = |at: DVec2| {
        let at = viewport.to_screen(Point { x: at.x as f32, y: at.y as f32, z });
        at.clamp(Pos2::new(-1e6, -1e6), Pos2::new(1e6, 1e6))
    };
    let (draft, level) = (editor.draft(), editor.level());
    let near = viewport.cells_in_view_on(level..=level);
    let near = near.grown((LABEL_WIDTH / (CELL_HEIGHT * viewport.scale())) as u16);
    let selected = editor.selected_object();
    let objects = editor.drafted_objects();
    for index in objects.shapes_near(near).filter(|&it| Some(it) != selected).chain(selected) {
        let Some(object) = draft.object(index).map(|it| draft.placed(it)) else { continue };
        let (is_selected, is_picture) = (
            editor.selected_object() == Some(index),
            matches!(object.shape, ObjectShape::Picture(_)),
        );
        // A picture shows as itself, and so does a room's label.
        let is_drawn = is_picture || object.room_number().is_some();
        let is_in_view = object.level == editor.level() && !cx.screen.shows_building;
        if !is_selected && (!object.is_shown() || is_drawn || !is_in_view) {
            continue;
        }
        let points = Vec::from_iter(object.outline().into_iter().map(to_screen));
        if !Rect::from_points(&points).expand(LABEL_WIDTH).intersects(viewport.rect()) {
            continue;
        }
        let own = if object.usage().blocks() { BLOCKING } else { PLAIN };
        let opacity = editor
            .draft()
            .details()
            .layers
            .state(object.object.layer)
            .map_or(1.0, |it| it.colour.w);
        let colour = if is_selected {
            theme::GOLD
        } else {
            own.gamma_multiply(opacity * if has_tool { 1.0 } else { 0.75 })
        };
        let is_text = matches!(object.shape, ObjectShape::Text(_));
        if !is_text || has_tool {
            outline(&painter, object, points, colour);
        }
        if is_selected || is_text || viewport.scale() >= LEAST_ZOOM_FOR_NAMES {
            label(&painter, object, to_screen(object.middle()), colour);
        }
        for at in object.handles().into_iter().filter(|_| is_selected && has_tool).map(to_screen) {
            let square = Rect::from_center_size(at, Vec2::splat(HANDLE));
            painter.rect(square, 1, theme::BRIGHT, (1.0, theme::WELL), egui::StrokeKind::Outside);
        }
    }
}

fn outline(painter: &Painter, object: PlacedObject, mut points: Vec<Pos2>, colour: Color32) {
    let edge = theme::WELL.gamma_multiply(0.7 * f32::from(colour.a()) / 255.0);
    points.dedup_by(|a, b| a.distance_sq(*b) < 1.0);
    if let [only] = points[..] {
        painter.circle(only, 4.0, colour, (1.5, edge));
        return;
    }
    let draw =
        if matches!(object.shape, ObjectShape::Line(_)) { Shape::line } else { Shape::closed_line };
    painter.extend([draw(points.clone(), (3.5, edge)), draw(points, (1.5, colour))]);
}

fn label(painter: &Painter, object: PlacedObject, at: Pos2, colour: Color32) {
    let (text, size, rise) = match &object.shape {
        ObjectShape::Text(text) => (text.as_str(), 14.0, 0.0),
        _ if object.name.is_empty() && object.class.is_empty() => return,
        _ => (object.title(), 11.0, 14.0),
    };
    let galley = painter.layout(text.to_owned(), FontId::proportional(size), colour, LABEL_WIDTH);
    let rect = Align2::CENTER_CENTER.anchor_size(at - vec2(0.0, rise), galley.size());
    painter.rect_filled(
        rect.expand2(vec2(4.0, 1.0)),
        4,
        theme::WELL.gamma_multiply(0.75 * f32::from(colour.a()) / 255.0),
    );
    painter.galley(rect.min, galley, colour);
}
