//! The new kinds on a small map beside a hero, as the renderer draws them.

use egui::{Align2, ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, vec2};

use crate::app::texture;
use crate::catalog::{Catalog, Definition, Group};
use crate::dungeon::{Ambient, Dungeon};
use crate::edit::art::Import;
use crate::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
use crate::render::{Camera, Cutaway, Point, Renderer, Stage, Style, View};

const SIZE: [u32; 2] = [super::SHEET_WIDTH as u32, 210];
/// The cells along each side of the map.
const SIDE: i32 = 5;

#[derive(Default)]
pub(super) struct SampleView {
    renderer: Renderer,
    turns: i32,
    view: View,
    /// What the texture shows.
    drawn: Option<Inputs>,
    texture: Option<TextureHandle>,
}

/// All that the picture depends on.
#[derive(PartialEq)]
struct Inputs {
    /// Or why there are none, which is shown in place of the picture.
    kinds: Result<Vec<Definition>, String>,
    turns: i32,
    view: View,
}

impl SampleView {
    /// How many kinds it shows.
    pub fn kinds(&self) -> usize {
        self.drawn.as_ref().and_then(|drawn| drawn.kinds.as_ref().ok()).map_or(0, Vec::len)
    }

    fn inputs(&self, import: &Import) -> Inputs {
        let kinds = import.kinds("").map_err(|cause| cause.to_string());
        Inputs { kinds, turns: self.turns, view: self.view }
    }

    pub fn is_stale(&self, import: &Import) -> bool {
        self.drawn != Some(self.inputs(import))
    }

    /// Renders it again if anything has changed, and says whether so.
    pub fn update(&mut self, ctx: &Context, import: &Import) -> bool {
        let is_stale = self.is_stale(import);
        if is_stale {
            self.drawn = Some(self.inputs(import));
            let picture = import.preview_catalog().ok().map(|catalog| self.render(catalog));
            self.texture =
                picture.map(|it| ctx.load_texture("preview", it, TextureOptions::NEAREST));
        }
        is_stale
    }

    fn render(&mut self, catalog: Catalog) -> ColorImage {
        let dungeon = sample_map(catalog);
        let mut camera = Camera::new(SIZE[0], SIZE[1]);
        camera.set_view(self.view);
        camera.turn(self.turns);
        camera.look_at(Point::above(Cell::new(SIDE / 2, SIDE / 2), 18.0));
        let mut style = Style::default();
        (style.cutaway, style.markers) = (Cutaway::None, true);
        style.lighting = dungeon.ambient() != Ambient::Day;
        let stage = Stage::new(&dungeon).styled(style);
        texture::from_picture(&self.renderer.scene(&stage, &camera).to_picture())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(SIZE.map(|side| side as f32).into(), Sense::hover());
        ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color);
        if let Some(Inputs { kinds: Err(cause), .. }) = &self.drawn {
            let cause = egui::RichText::new(cause).color(ui.visuals().warn_fg_color);
            ui.place(rect.shrink(24.0), egui::Label::new(cause));
        }
        let Some(texture) = &self.texture else { return };
        egui::Image::new(texture).corner_radius(6).paint_at(ui, rect);
        let slot = |corner: Align2| -> Rect {
            corner.align_size_within_rect(vec2(78.0, 22.0), rect.shrink(6.0))
        };
        if ui.place(slot(Align2::LEFT_BOTTOM), egui::Button::new("Turn")).clicked() {
            self.turns += 1;
        }
        let (other, name) = match self.view {
            View::Isometric => (View::TopDown, "Top-down"),
            View::TopDown => (View::Isometric, "Isometric"),
        };
        if ui.place(slot(Align2::RIGHT_BOTTOM), egui::Button::new(name)).clicked() {
            self.view = other;
        }
    }
}

/// A map that shows the kinds of `catalog` that aren't built in.
fn sample_map(catalog: Catalog) -> Dungeon {
    let new = &catalog.entries()[Catalog::built_in().entries().len()..];
    let (first, plain) = (new[0].definition(), |group| catalog.first_of(group).clone());
    let mut kinds = new.iter().map(|entry| entry.kind().clone()).cycle();
    let size = Size::new(SIDE, SIDE).expect("a small size");
    let mut grid = Grid::filled(size, GridBlock::default().with(Zone::Bottom, plain(Group::Floor)));
    let step = usize::from(first.footprint.across);
    match first.group.zone() {
        Some(Zone::Bottom) => {
            for (cell, kind) in size.area().cells().zip(kinds) {
                grid.set(cell, GridBlock::default().with(Zone::Bottom, kind));
            }
        }
        Some(zone) if first.footprint.across.max(first.footprint.along) > 1 => {
            kinds.next().map(|kind| grid.place(Cell::new(1, 1), zone, kind));
        }
        Some(zone) => {
            let cells = [(2, 2), (3, 1), (1, 3), (0, 4), (4, 0)].into_iter().take(new.len());
            for (cell, kind) in cells.zip(kinds) {
                grid.place(cell.into(), zone, kind);
            }
        }
        None => {
            let edges = |at| {
                [(at, Cell::new(at, 1), Direction::North), (at, Cell::new(1, at), Direction::West)]
            };
            for (along, cell, side) in (1..SIDE).flat_map(edges) {
                let shows = if first.group == Group::Wall {
                    (along as usize - 1).is_multiple_of(step)
                } else {
                    along == 2
                };
                if first.group == Group::Fixture
                    || first.group == Group::Door && !(2..2 + step as i32).contains(&along)
                {
                    grid.place(cell, side, plain(Group::Wall));
                }
                if let Some(kind) = shows.then(|| kinds.next()).flatten() {
                    grid.place(cell, side, kind);
                }
            }
        }
    }
    grid.place(Cell::new(SIDE - 1, SIDE - 2), Zone::Center, plain(Group::Figure));
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_ambient(if first.light.is_some() { Ambient::Dusk } else { Ambient::Day });
    dungeon.set_catalog(catalog);
    dungeon
}
