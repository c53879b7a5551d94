//! Marking a terrain's tiles: by clicking their corners and edges, or by laying a template over them.

use egui::{Color32, DragValue, PointerButton, Pos2, RichText, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{SheetCanvas, grid, menu, named, remove_button, row, text_field};
use crate::catalog::{Frame, MarkedParts, Shape, Sprite, TerrainSet, TerrainTile};
use crate::import::TerrainTemplate;

const COLOURS: [Color32; 6] = [
    Color32::from_rgb(0x7c, 0xe0, 0x5a),
    Color32::from_rgb(0x4a, 0xb0, 0xff),
    Color32::from_rgb(0xff, 0x9f, 0x4a),
    Color32::from_rgb(0xe0, 0x70, 0xff),
    Color32::from_rgb(0xff, 0xe8, 0x5a),
    Color32::from_rgb(0xff, 0x64, 0x64),
];
/// From a tile's middle to each of its marks, to the east and the south.
const PLACES: [[f32; 2]; 8] = [
    [0.0, -1.0],
    [1.0, -1.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [0.0, 1.0],
    [-1.0, 1.0],
    [-1.0, 0.0],
    [-1.0, -1.0],
];
/// How far out marks are drawn, as a share of the way to the tile's border.
const INSET: f32 = 0.66;

#[derive(Default)]
pub struct TerrainMarker {
    /// The place among the terrains of the one that a click marks.
    brush: usize,
    /// What a click marks, once the user has chosen.
    parts: Option<MarkedParts>,
    /// The tile that was last clicked.
    tile: Option<Frame>,
    /// The column and the row that a template's top left is laid on.
    corner: [usize; 2],
}

fn colour(mark: u8) -> Color32 {
    COLOURS[usize::from(mark - 1) % COLOURS.len()]
}

fn first_frame(tile: &TerrainTile) -> Option<Frame> {
    tile.frames.first().map(|strip| strip.frame(0))
}

impl TerrainMarker {
    fn parts(&self, set: &TerrainSet) -> MarkedParts {
        self.parts.unwrap_or(if set.tiles.is_empty() {
            MarkedParts::Corners
        } else {
            set.marked_parts()
        })
    }

    /// The terrains of `set`, and the ways to mark its tiles, which lie on `cuts`. Terrains that are
    /// kinds already are renamed and deleted as kinds, so only `are_new` ones can be here.
    pub fn controls(
        &mut self,
        ui: &mut Ui,
        set: &mut TerrainSet,
        cuts: &[Vec<Frame>],
        are_new: bool,
    ) {
        self.terrains(ui, set, are_new);
        grid(ui, "terrain", |ui| {
            row(ui, "Marks", |ui, _| {
                for (parts, name) in [
                    (MarkedParts::Corners, "Corners"),
                    (MarkedParts::Edges, "Edges"),
                    (MarkedParts::Both, "Both"),
                ] {
                    if ui.selectable_label(self.parts(set) == parts, name).clicked() {
                        self.parts = Some(parts);
                    }
                }
            });
            row(ui, "Template", |ui, _| {
                menu(ui, "Lay a template", "Lay one…", 100.0, |ui| {
                    for template in
                        TerrainTemplate::all().iter().filter(|it| ui.button(&it.name).clicked())
                    {
                        let painted = set.terrains[self.brush].clone();
                        template.lay(set, cuts, self.corner, self.brush as u8 + 1);
                        self.brush = set.terrains.iter().position(|it| *it == painted).unwrap_or(0);
                        self.parts = Some(template.parts);
                    }
                });
                ui.add(
                    DragValue::new(&mut self.corner[0])
                        .speed(0.05)
                        .range(0..=4096)
                        .prefix("column "),
                );
                ui.add(
                    DragValue::new(&mut self.corner[1]).speed(0.05).range(0..=4096).prefix("row "),
                );
            });
            if let Some(tile) = set.tiles.iter_mut().find(|tile| first_frame(tile) == self.tile) {
                row(ui, "Weight", |ui, _| {
                    let field = DragValue::new(&mut tile.weight)
                        .speed(0.02)
                        .range(0.0..=TerrainSet::MAX_WEIGHT);
                    named(ui.add(field), "Weight of the tile");
                    ui.weak("of the last tile clicked");
                });
                row(ui, "Alone", |ui, _| {
                    let button = egui::Button::new("It joins nothing");
                    let about = "Keeps the tile with no marks, for a piece with no neighbour.";
                    if ui.add_enabled(tile.marks != [0; 8], button).on_hover_text(about).clicked() {
                        tile.marks = [0; 8];
                    }
                });
            }
        });
        ui.weak("Click a tile's corners to mark them, or its middle for all. Right-click clears.");
    }

    fn terrains(&mut self, ui: &mut Ui, set: &mut TerrainSet, are_new: bool) {
        let mut order = Vec::from_iter(0..set.terrains.len());
        self.brush = self.brush.min(order.len() - 1);
        for at in 0..set.terrains.len() {
            ui.horizontal(|ui| {
                let (name, dot) =
                    (set.terrains[at].clone(), RichText::new("⏺").color(colour(at as u8 + 1)));
                named(ui.selectable_value(&mut self.brush, at, dot), &format!("Mark with {name}"));
                match are_new {
                    true => {
                        _ = text_field(
                            ui,
                            &format!("Terrain {}", at + 1),
                            &mut set.terrains[at],
                            130.0,
                        )
                    }
                    false => _ = ui.label(&name),
                }
                let is_last = at + 1 == set.terrains.len();
                if is_last {
                    ui.weak("takes the borders");
                } else if named(
                    ui.small_button(icon::ARROW_DOWN),
                    &format!("Let {name} take the border"),
                )
                .clicked()
                {
                    order.swap(at, at + 1);
                }
                if are_new && set.terrains.len() > 1 && remove_button(ui, &format!("Remove {name}"))
                {
                    // Its marks go, and its tiles stay.
                    let marks = set.tiles.iter_mut().flat_map(|tile| &mut tile.marks);
                    marks.filter(|mark| usize::from(**mark) == at + 1).for_each(|mark| *mark = 0);
                    order.remove(at);
                }
            });
        }
        set.reorder(&order);
        self.brush = order.iter().position(|&at| at == self.brush).unwrap_or(0);
        if are_new
            && set.terrains.len() < TerrainSet::MAX_TERRAINS
            && ui.button("Add a terrain").clicked()
        {
            self.brush = set.terrains.len();
            set.terrains.push(format!("terrain-{}", set.terrains.len() + 1));
        }
    }

    /// Draws the marks of the tiles among `cuts`, and changes those that are clicked. `sprite` says
    /// where a tile's diamond is, if it has one.
    pub fn marks(
        &mut self,
        sheet: &SheetCanvas,
        set: &mut TerrainSet,
        cuts: &[Vec<Frame>],
        sprite: Option<&Sprite>,
    ) {
        let diamond = sprite.filter(|it| it.shape != Shape::Texture);
        let spot = |frame: Frame, [east, south]: [f32; 2]| -> Pos2 {
            let rect = sheet.rect(frame);
            let Some(sprite) = diamond else {
                return rect.center() + vec2(east, south) * rect.size() * INSET / 2.0;
            };
            let reach = f32::from(sprite.cell_pixels) / 4.0 * INSET;
            rect.min
                + (Vec2::from(sprite.anchor.map(f32::from))
                    + vec2(east - south, (east + south) / 2.0) * reach)
                    * sheet.zoom
        };
        let parts = self.parts(set);
        let pressed = cuts.iter().flatten().copied().find(|&frame| sheet.is_pressed(frame));
        if let Some((frame, pointer)) = pressed.zip(sheet.response.interact_pointer_pos()) {
            let button = PointerButton::Secondary;
            let clears = sheet
                .response
                .ctx
                .input(|it| it.pointer.button_down(button) || it.pointer.button_released(button));
            let options = (0..8).filter(|&at| parts.include(at)).map(|at| (Some(at), PLACES[at]));
            let distance = |option: &(_, [f32; 2])| spot(frame, option.1).distance(pointer);
            let nearest = options
                .chain([(None, [0.0; 2])])
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let at =
                set.tiles.iter().position(|tile| first_frame(tile) == Some(frame)).unwrap_or_else(
                    || {
                        set.tiles.push(TerrainTile::new([0; 8], vec![frame.into()]));
                        set.tiles.len() - 1
                    },
                );
            let is_meant = |place: usize| {
                nearest
                    .is_some_and(|it| it.0.map_or(clears || parts.include(place), |it| it == place))
            };
            for place in (0..8).filter(|&place| is_meant(place)) {
                set.tiles[at].marks[place] = if clears { 0 } else { self.brush as u8 + 1 };
            }
            if set.tiles[at].marks == [0; 8] {
                set.tiles.remove(at);
            }
            (self.tile, self.parts) = (Some(frame), Some(parts));
        }
        cuts.iter().flatten().for_each(|&frame| sheet.faint_outline(frame));
        for (tile, frame) in set.tiles.iter().filter_map(|tile| Some((tile, first_frame(tile)?))) {
            let radius = (sheet.rect(frame).width() / 14.0).clamp(1.5, 6.0);
            sheet.outline(frame);
            for (place, mark) in PLACES.into_iter().zip(tile.marks).filter(|it| it.1 > 0) {
                sheet.painter.circle(
                    spot(frame, place),
                    radius,
                    colour(mark),
                    (1.0, Color32::BLACK),
                );
            }
        }
    }
}
