//! One level's scene, and the order of its nodes.

use rustc_hash::FxHashSet;

use super::SceneError;
use super::fields::NodeIndex;
use super::plane::{Plane, storey_z};
use super::text::{Class, Nodes, Quoted, Resources, cell_with_level, commas, float};
use super::tileset::Tileset;
use super::walkways::Walkways;
use crate::dungeon::Dungeon;
use crate::format::Progress;
use crate::format::actors::Actor;
use crate::format::collision::Collision;
use crate::format::lights::PlacedLight;
use crate::format::solid_cells::SolidCells;
use crate::grid::{Cell, Trait};
use crate::path::{Mover, Pathfinder};
use crate::render::{PieceBaker, Showing};

pub(super) struct Scene<'a> {
    pub dungeon: &'a Dungeon,
    pub plane: Plane,
    pub tileset: &'a mut Tileset,
    pub baker: PieceBaker,
    pub lights: Vec<PlacedLight<'a>>,
    pub resources: Resources,
    pub nodes: Nodes,
}

/// The groups by which the map's script finds what to hide when it shows a building's inside.
pub(super) fn showing_groups(showing: Showing, is_roof: bool) -> &'static [&'static str] {
    match showing {
        Showing::Uncovered => &["undercroft_uncovered"],
        Showing::Always if !is_roof => &[],
        _ => &["undercroft_covered"],
    }
}

impl<'a> Scene<'a> {
    /// The id of the tileset among its resources. It sorts before the others.
    pub const TILESET: &'static str = "1_tiles";

    pub fn new(dungeon: &'a Dungeon, plane: Plane, tileset: &'a mut Tileset) -> Self {
        let (baker, (resources, nodes)) =
            (PieceBaker::new(dungeon, plane.lens), Default::default());
        let lights = PlacedLight::all_in(dungeon, dungeon.grid().area()).collect();
        Self { dungeon, plane, tileset, baker, lights, resources, nodes }
    }

    /// The path of the node called `name` on a storey. Those of level 0 are the root's children.
    pub fn in_storey(level: i32, name: &str) -> String {
        if level == 0 { name.to_owned() } else { format!("Storey{level}/{name}") }
    }

    pub fn build(&mut self, script: &str, progress: &Progress) -> Result<(), SceneError> {
        let (dungeon, grid) = (self.dungeon, self.dungeon.grid());
        let (collision, actors) = (Collision::of(dungeon), Actor::all(dungeon));
        let jumps = Vec::from_iter(Pathfinder::new(collision.grid(), Mover::Walker).landings());
        let jumps = Vec::from_iter(jumps.into_iter().filter(|it| collision.is_walkable(it.0)));
        let index = NodeIndex::new(dungeon, &actors);
        self.add_root(script, &jumps, &index);

        let parts = FxHashSet::from_iter(actors.iter().flat_map(|it| grid.whole(it.place)));
        let anchors = FxHashSet::from_iter(actors.iter().map(|it| it.place));
        let (solid, mut doorways) = (SolidCells::of(dungeon), Vec::new());
        let levels = [0].into_iter().chain(grid.levels().filter(|&level| level != 0));
        for (nth, level) in levels.enumerate() {
            if level != 0 {
                (self.nodes.add(&format!("Storey{level}"), "Node2D"))
                    .set("z_index", storey_z(level))
                    .set("y_sort_enabled", true)
                    .set("metadata/storey", level);
            }
            let progress = progress.part(nth, grid.storey_count());
            let is_node = |place| parts.contains(&place);
            self.add_layers(level, &collision, is_node, &progress)?;
            let walkways = Walkways::of(&collision, level);
            self.add_collision(&walkways);
            self.add_navigation(&walkways, &jumps);
            self.add_occluders(level, &solid);
            self.add_lights(level, |place| anchors.contains(&place));
            doorways.extend(walkways.doorways);
        }
        self.nodes.add("Objects", "Node2D").set("y_sort_enabled", true);
        self.add_actors(&actors, &doorways, &index)?;
        self.add_objects(&index)?;
        self.add_routes(&index);
        self.add_ambient();
        Ok(())
    }

    fn add_root(&mut self, script: &str, jumps: &[(Cell, Cell)], index: &NodeIndex) {
        let (dungeon, plane, grid) = (self.dungeon, self.plane, self.dungeon.grid());
        self.resources.file(Self::TILESET, "TileSet", &self.tileset.file_name());
        let script = self.resources.file("2_script", "Script", script);
        let start = grid.find(Trait::Start).next().map(|(place, _)| place.cell);
        let start =
            start.or_else(|| Pathfinder::new(grid, Mover::Walker).center_of_largest_region());
        let jumps = jumps
            .iter()
            .map(|&(from, to)| format!("{}: {}", cell_with_level(from), cell_with_level(to)));
        let mut root =
            self.nodes.add_in_groups(Nodes::ROOT, Class::Engine("Node2D"), &["undercroft_map"]);
        root.set("y_sort_enabled", true)
            .set("texture_filter", 1)
            .set("script", script)
            .set("title", Quoted(dungeon.name()))
            .set("story", Quoted(dungeon.story()))
            .set("start", cell_with_level(start.unwrap_or_default()))
            .set("storey_height", float(-plane.storey_shift(1).y))
            .set("navigation_stride", float(plane.navigation_stride()))
            .set("teleporters", format_args!("{{{}}}", commas(jumps)));
        index.describe(&mut root, Vec::new(), dungeon.fields(), "", false);
    }
}
