//! The pictures of a node. Each stands where it is sorted, and is drawn from there.

use glam::Vec2;

use super::SceneError;
use super::plane::{storey_z, upright_mask};
use super::scene::{Scene, showing_groups};
use super::text::{Class, Resources, commas, vector};
use super::tileset::Tileset;
use crate::render::{Piece, PieceRole, Showing};

impl Scene<'_> {
    /// Adds a node at `path` that holds `pieces`. Its parent is at `origin`.
    pub(super) fn add_picture(
        &mut self,
        path: &str,
        pieces: &[Piece],
        origin: Vec2,
        is_shown: bool,
    ) -> Result<(), SceneError> {
        self.nodes
            .add(path, "Node2D")
            .set_if(!is_shown, "visible", false)
            .set("y_sort_enabled", true);
        for (nth, piece) in pieces.iter().enumerate() {
            let (slot, image) = (self.tileset.sheets.add(&piece.image)?, &piece.image);
            let mut frames = (0..image.frames.len()).map(|frame| {
                let corner = slot.corner(frame);
                self.resources.inner(
                    "AtlasTexture",
                    format_args!("{:x}_{frame}", image.hash),
                    |it| {
                        it.set("atlas", Resources::reference(&Tileset::texture_id(slot.sheet)));
                        it.set(
                            "region",
                            format_args!(
                                "Rect2({}, {}, {}, {})",
                                corner.x, corner.y, image.size.x, image.size.y
                            ),
                        );
                    },
                )
            });
            let (class, key, value) = if image.frames.len() == 1 {
                ("Sprite2D", "texture", frames.next().unwrap_or_default())
            } else {
                let frames =
                    commas(frames.zip(&image.frames).map(|(texture, (_, milliseconds))| {
                        format!(
                            "{{\"duration\": {:?}, \"texture\": {texture}}}",
                            *milliseconds as f64 / 100.0
                        )
                    }));
                let all = self.resources.inner("SpriteFrames", format_args!("{:x}", image.hash), |it| {
                    it.set("animations", format_args!("[{{\"frames\": [{frames}], \"loop\": true, \"name\": &\"default\", \"speed\": 10.0}}]"));
                });
                ("AnimatedSprite2D", "sprite_frames", all)
            };
            // At one depth, it is drawn after the tiles, and a shadow before its owner.
            let depth = Vec2::Y * piece.depth as f32;
            let offset = piece.corner.as_vec2() + self.plane.storey_shift(piece.cell.level) - depth;
            let name = if piece.role == PieceRole::Shadow { "Shadow" } else { "Sprite" };
            let groups = showing_groups(piece.showing, false);
            (self.nodes.add_in_groups(
                &format!("{path}/{name}{}", nth + 1),
                Class::Engine(class),
                groups,
            ))
            .set_if(piece.showing == Showing::Uncovered, "visible", false)
            .set("light_mask", upright_mask(piece.cell.level))
            .set_if(piece.is_above, "z_index", storey_z(1))
            .set("position", vector(self.plane.middle(piece.cell) + depth - origin))
            .set(key, value)
            .set_if(image.frames.len() > 1, "autoplay", "\"default\"")
            .set("centered", false)
            .set("offset", vector(offset));
        }
        Ok(())
    }
}
