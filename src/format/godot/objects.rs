//! The objects that are off the grid, and the notes, as nodes.

use super::SceneError;
use super::fields::NodeIndex;
use super::plane::{CHARACTERS, storey_z};
use super::scene::Scene;
use super::text::{Class, Quoted, points, vector, vector_i};
use crate::dungeon::ObjectShape;

impl Scene<'_> {
    pub(super) fn add_objects(&mut self, index: &NodeIndex) -> Result<(), SceneError> {
        let (dungeon, plane) = (self.dungeon, self.plane);
        let pictures = self.baker.objects(dungeon);
        for ((nth, placed), pieces) in dungeon.placed_objects().enumerate().zip(pictures) {
            let (path, cell) = (index.object_path(nth), placed.nearest_cell());
            let origin = plane.point(placed.middle());
            let outline =
                Vec::from_iter(placed.outline().into_iter().map(|it| plane.point(it) - origin));
            let area =
                outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b));
            let has_area = area.sum::<f32>().abs() >= 1.0;
            let (class, scene) = match &placed.shape {
                ObjectShape::Picture(kind) => ("Node2D", self.user_scene(kind)),
                ObjectShape::Line(_) => ("Path2D", None),
                ObjectShape::Rectangle | ObjectShape::Ellipse | ObjectShape::Polygon(_)
                    if has_area =>
                {
                    ("Area2D", None)
                }
                _ => ("Marker2D", None),
            };
            let curve = (class == "Path2D").then(|| self.curve(&outline));
            let mut facts = vec![
                ("class", Quoted(&placed.class).to_string()),
                ("cell", vector_i([cell.x, cell.y].into())),
                ("storey", cell.level.to_string()),
                ("id", placed.id.to_string()),
                ("title", Quoted(&placed.name).to_string()),
            ];
            if let ObjectShape::Text(text) = &placed.shape {
                facts.push(("text", Quoted(text).to_string()));
            }
            let (is_instance, group) = (scene.is_some(), [&*placed.class]);
            let groups = if placed.class.is_empty() { &[][..] } else { &group };
            let mut node = self.nodes.add_in_groups(
                &path,
                scene.map_or(Class::Engine(class), Class::Instance),
                groups,
            );
            node.set_if(!placed.is_shown(), "visible", false)
                .set_if(cell.level != 0, "z_index", storey_z(cell.level))
                .set_if(class == "Node2D" && !is_instance, "y_sort_enabled", true)
                .set("position", vector(origin))
                .set_if(class == "Area2D", "collision_layer", 0)
                .set_if(class == "Area2D", "collision_mask", CHARACTERS);
            curve.into_iter().for_each(|curve| _ = node.set("curve", curve));
            index.describe(
                &mut node,
                facts,
                dungeon.fields_of_object(placed.object),
                "../../",
                is_instance,
            );
            if class == "Area2D" {
                self.nodes
                    .add(&format!("{path}/Shape"), "CollisionPolygon2D")
                    .set("polygon", points(outline));
            } else if !pieces.is_empty() && !is_instance {
                self.add_picture(&format!("{path}/Picture"), &pieces, origin, true)?;
            }
        }
        for (nth, note) in dungeon.notes().iter().enumerate() {
            (self.nodes.add_in_groups(&index.note_path(nth), Class::Engine("Marker2D"), &["note"]))
                .set("position", vector(plane.middle(note.cell)))
                .set("metadata/storey", note.cell.level)
                .set("metadata/text", Quoted(&note.text));
        }
        Ok(())
    }
}
