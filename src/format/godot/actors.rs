//! Doors, figures and the other elements that act, as nodes.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::SceneError;
use super::fields::{Facts, NodeIndex};
use super::lighting::joined;
use super::navigation::Link;
use super::plane::{storey_mask, storey_z};
use super::scene::Scene;
use super::text::{Class, Quoted, vector, vector_i};
use super::walkways::Doorway;
use crate::format::actors::Actor;
use crate::grid::{Element, Place, Side, Trait};

fn opens(element: &Element) -> bool {
    [Trait::Door, Trait::Container, Trait::Switch].into_iter().any(|one| element.has(one))
}

impl Scene<'_> {
    pub(super) fn add_actors(
        &mut self,
        actors: &[Actor],
        doorways: &[Doorway],
        index: &NodeIndex,
    ) -> Result<(), SceneError> {
        let (dungeon, grid) = (self.dungeon, self.dungeon.grid());
        let mut toggled = dungeon.clone();
        for actor in actors.iter().filter(|it| opens(it.element)) {
            toggled.grid_mut().alter(actor.place, |it| it.with_open(!actor.element.is_open()));
        }
        let places = Vec::from_iter(actors.iter().map(|it| it.place));
        let [pictures, others] = [dungeon, &toggled].map(|it| self.baker.elements(it, &places));
        let lights = FxHashMap::from_iter(self.lights.iter().map(|it| it.place).zip(0..));
        let mut ways = FxHashMap::<Place, Vec<&Doorway>>::default();
        for way in doorways {
            for side in grid.crossed_sides(way.side.cell, way.side.direction) {
                let doors = grid
                    .elements_at(side.cell)
                    .filter(|(at, it)| at.zone == side.zone() && it.has(Trait::Door));
                let anchors = doors.filter_map(|(place, _)| grid.whole(place).first().copied());
                anchors.for_each(|anchor| ways.entry(anchor).or_default().push(way));
            }
        }

        for (nth, actor @ &Actor { place, element, .. }) in actors.iter().enumerate() {
            let (path, origin) = (index.actor_path(nth), self.plane.middle(place.cell));
            let (ways, is_open) = (ways.remove(&place).unwrap_or_default(), element.is_open());
            let is_locked = element.is_locked() || ways.iter().any(|it| it.is_locked);
            let scene = self.user_scene(element.kind().name());
            let is_instance = scene.is_some();
            let has_picture = !is_instance && pictures[nth].len() + others[nth].len() > 0;
            let class = scene.map_or(
                Class::Engine(if has_picture { "Node2D" } else { "Marker2D" }),
                Class::Instance,
            );
            let traits = element.kind().traits();
            let names = Vec::from_iter(traits.iter().map(|it| format!("{it:?}")));
            let mut groups = vec![element.kind().name()];
            groups.extend(names.iter().map(String::as_str));
            traits.custom().for_each(|name| groups.push(name));
            let facts = self.facts(actor, is_locked);
            let mut node = self.nodes.add_in_groups(&path, class, &groups);
            node.set_if(element.properties().starts_hidden, "visible", false)
                .set_if(place.cell.level != 0, "z_index", storey_z(place.cell.level))
                .set_if(!is_instance, "y_sort_enabled", true)
                .set("position", vector(origin));
            index.describe(&mut node, facts, dungeon.fields_of(element), "../../", is_instance);

            if has_picture && opens(element) {
                let [closed, open] =
                    if is_open { [&others, &pictures] } else { [&pictures, &others] };
                self.add_picture(&format!("{path}/Closed"), &closed[nth], origin, !is_open)?;
                self.add_picture(&format!("{path}/Open"), &open[nth], origin, is_open)?;
            } else if has_picture {
                self.add_picture(&format!("{path}/Picture"), &pictures[nth], origin, true)?;
            }
            if element.has(Trait::Door) && place.zone.side().is_some() {
                self.add_doorway(&format!("{path}/Doorway"), actor, &ways, is_locked);
            }
            if let Some(&light) = lights.get(&place) {
                self.add_light(&format!("{path}/MapLight"), light, origin);
            }
        }
        Ok(())
    }

    /// A reference to the user's scene for the kind called `name`, or for one that stands in for it.
    pub(super) fn user_scene(&mut self, name: &str) -> Option<String> {
        let path = self.dungeon.catalog().godot_scene(name)?;
        Some(self.resources.packed_scene(&path.trim().replace('\\', "/")))
    }

    fn facts(&mut self, &Actor { place, element, .. }: &Actor, is_locked: bool) -> Facts {
        let (properties, cell) = (element.properties(), place.cell);
        let height = self.plane.lift(self.baker.standing_height(self.dungeon, cell)).round();
        let mut facts = vec![
            ("class", Quoted(element.kind().name()).to_string()),
            ("cell", vector_i([cell.x, cell.y].into())),
            ("storey", cell.level.to_string()),
            ("floor_height", format!("{:?}", height - self.plane.storey_shift(cell.level).y + 0.0)),
            ("facing", format!("\"{:?}\"", element.facing_in(place.zone)).to_lowercase()),
        ];
        facts
            .extend(place.zone.side().map(|side| ("side", format!("\"{side:?}\"").to_lowercase())));
        if opens(element) {
            facts.extend([
                ("is_open", element.is_open().to_string()),
                ("is_locked", is_locked.to_string()),
            ]);
        }
        let leads_to = properties.leads_to.as_ref();
        let texts = [
            ("id", properties.id.as_ref()),
            ("text", properties.text.as_ref()),
            ("lock", properties.lock.as_ref()),
            ("key", properties.key.as_ref()),
            ("item", properties.item.as_ref()),
            ("leads_to", leads_to.and_then(|it| it.file.as_ref())),
            ("arrives_at", leads_to.and_then(|it| it.marker.as_ref())),
        ];
        facts
            .extend(texts.into_iter().filter_map(|(key, it)| Some((key, Quoted(it?).to_string()))));
        facts.extend(properties.gold.map(|gold| ("gold", gold.to_string())));
        facts
    }

    /// What a door stops: bodies and paths while it is locked, and light while it is closed.
    fn add_doorway(&mut self, path: &str, door: &Actor, ways: &[&Doorway], is_locked: bool) {
        let (plane, dungeon, level) = (self.plane, self.dungeon, door.place.cell.level);
        let origin = plane.middle(door.place.cell);
        self.nodes.add(path, "Node2D").set("modulate", "Color(1, 1, 1, 0)");
        if !ways.is_empty() {
            let layers =
                ways.iter().flat_map(|it| [it.side.cell, it.to]).map(|it| storey_mask(it.level));
            self.add_body(&format!("{path}/Body"), layers.fold(0, |all, it| all | it));
            let ends = ways
                .iter()
                .flat_map(|it| it.side.corners())
                .map(|it| plane.point(it.corner()) - origin);
            self.add_segments(&format!("{path}/Body/Shape"), ends.collect(), is_locked);
        }
        for (nth, way) in (1..).zip(ways) {
            let link = if is_locked { Link::Locked } else { Link::Step };
            self.add_link(&format!("{path}/Link{nth}"), [way.side.cell, way.to], origin, link);
        }
        let sides = dungeon.grid().whole(door.place).into_iter().filter_map(Side::of);
        let lines = joined(sides.filter(|_| door.element.has(Trait::BlocksSight)).map(|side| {
            let shift =
                origin + Vec2::Y * plane.lift(self.edge_height(side.cell, side.direction) as f32);
            dungeon.contours().edge(side).ends.map(|end| plane.point(end) - shift)
        }));
        for (nth, line) in (1..).zip(lines) {
            self.add_occluder(
                &format!("{path}/Occluder{nth}"),
                line,
                level,
                !door.element.is_open(),
            );
        }
    }
}
