//! What the editor draws over the world: the selection, the highlight, notes and the map's border.

use egui::{Shape, Ui};

use crate::app::editor::EditorContext;
use crate::app::editor::form::color32;
use crate::app::editor::overlay::{self, Marks};
use crate::edit::{Editor, HighlightKind};
use crate::grid::{Area, Cell, Colour, Direction, Grid, STOREY_HEIGHT};
use crate::render::{Mark, Point, Stage, View};

const GOLD: Colour = Colour::from_hex(0xffd75a);
const RED: Colour = Colour::from_hex(0xff5a5a);
const GREY: Colour = Colour::from_hex(0x9a93b8);
const WHITE: Colour = Colour::from_hex(0xffffff);
const BLUE: Colour = Colour::from_hex(0x6cc4ff);
const PARCHMENT: Colour = Colour::from_hex(0xf0dcaa);
const CLIFF: Colour = Colour::from_hex(0xff9a4a);
const BORDER: Colour = Colour::from_hex(0x5d5590);

/// With more cells than this in view, the steps in the ground go unmarked.
const MOST_CONTOURED: i32 = 9000;
/// Below this zoom a cell is too small to mark.
const LEAST_ZOOM: f32 = 0.125;

pub fn add(stage: &mut Stage, cx: &EditorContext) {
    let (editor, analysis, camera) = (cx.editor(), &cx.screen.analysis, &cx.screen.viewport.camera);
    let map = editor.draft().grid().area();
    let map = if cx.top_level().is_some() { map.on(editor.level()) } else { map };
    let seen = cx.screen.viewport.cells_in_view_on(map.levels()).intersection(map);
    let Some(seen) = seen.filter(|_| cx.screen.viewport.scale() >= LEAST_ZOOM) else { return };
    let marks = &mut Marks::within(seen);
    if cx.top_level().is_none() {
        // Nearly all of the others would lie under a roof.
        border(marks, map.on(0), seen);
        highlight(marks, editor, seen);
        return marks.list.iter().for_each(|&(mark, colour)| stage.add_mark(mark, colour));
    }
    cx.screen.sidebar.mark(marks, cx.layout().sidebar, editor);
    border(marks, map, seen);
    if camera.view() == View::TopDown {
        contours(marks, editor.draft().grid(), seen);
    }
    marks.region(editor.selection(), BLUE, true);
    if let Some(cell) = editor.inspected() {
        marks.region(&Area::from(cell).into(), WHITE, false);
    }
    highlight(marks, editor, seen);
    overlay::add(marks, editor, analysis);
    // A text shows as itself.
    let (objects, notes) = (editor.drafted_objects(), editor.draft().notes().iter());
    for note in notes.filter(|note| seen.contains(note.cell) && !objects.notes.contains(note)) {
        marks.add(note.cell, Mark::Note(note.cell), PARCHMENT);
    }
    marks.list.iter().for_each(|&(mark, colour)| stage.add_mark(mark, colour));
}

/// From too far for marks, the bounds of the selection and of a stroke that isn't previewed.
pub fn draw_bounds(ui: &Ui, cx: &EditorContext) {
    let (editor, viewport) = (cx.editor(), &cx.screen.viewport);
    let all = [(editor.selection().bounds(), BLUE), (editor.unpreviewed_area(), GOLD)];
    for (area, colour) in all.into_iter().filter(|_| viewport.scale() < LEAST_ZOOM) {
        let Some(area) = area else { continue };
        let (min, max) = (area.min(), area.max().offset(1, 1));
        let z = (editor.level() * STOREY_HEIGHT) as f32;
        let corners = [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]];
        let points =
            corners.map(|[x, y]| viewport.to_screen(Point { x: x as f32, y: y as f32, z }));
        let outline = Shape::closed_line(points.into(), (2.0, color32(colour)));
        ui.painter_at(viewport.rect()).add(outline);
    }
}

fn highlight(marks: &mut Marks, editor: &Editor, seen: Area) {
    if let Some(highlight) = editor.highlight() {
        let colour = match highlight.kind {
            HighlightKind::Build => GOLD,
            HighlightKind::Erase => RED,
            HighlightKind::Pick => WHITE,
            HighlightKind::Refused => GREY,
        };
        // What is built shows as itself, and needs no fill.
        let filled = highlight.kind != HighlightKind::Build || !editor.is_dragging();
        marks.region(&highlight.cells, colour, filled);
        for side in highlight.sides.iter().filter(|side| seen.grown(1).contains(side.cell)) {
            marks.list.push((Mark::Border(side.cell, side.direction), colour));
        }
    }
}

fn border(marks: &mut Marks, map: Area, seen: Area) {
    let (min, max) = (map.min(), map.max());
    let rows = [
        (Direction::North, min, Cell { x: max.x, ..min }),
        (Direction::East, Cell { x: max.x, ..min }, max),
        (Direction::South, Cell { x: min.x, ..max }, max),
        (Direction::West, min, Cell { x: min.x, ..max }),
    ];
    for (side, from, to) in rows {
        for cell in Area::spanning(from, to).intersection(seen).into_iter().flat_map(Area::cells) {
            marks.add(cell, Mark::Border(cell, side), BORDER);
        }
    }
}

/// From above, nothing else shows where the ground steps down.
fn contours(marks: &mut Marks, grid: &Grid, seen: Area) {
    for cell in seen.cells().filter(|_| seen.width() * seen.height() <= MOST_CONTOURED) {
        let elevation = grid.block(cell).elevation();
        for side in Direction::ALL.into_iter().filter(|_| elevation > 0) {
            let beyond = grid.block(cell.step(side));
            if beyond.has_ground() && beyond.elevation() < elevation {
                let is_cliff = elevation - beyond.elevation() > 1;
                marks.add(cell, Mark::Border(cell, side), if is_cliff { CLIFF } else { PARCHMENT });
            }
        }
    }
}
