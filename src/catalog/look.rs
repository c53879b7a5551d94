//! Where the palette lists a kind, and how it is drawn.

use serde::{Deserialize, Serialize};

use super::{RoofLook, Sprite, TileId};
use crate::grid::Zone;

/// A section of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Group {
    /// Ground, and what lies flat on it.
    Floor,
    /// Walls of any height.
    Wall,
    /// Doors and other ways through a wall.
    Door,
    /// What is fixed to a wall: torches, signs, banners.
    Fixture,
    /// Furniture and other things that stand indoors.
    Prop,
    /// Trees, rocks and other things that stand outdoors.
    Nature,
    /// Heroes and creatures.
    Figure,
    /// What a player builds to shoot.
    Tower,
    /// What hangs above.
    Hanging,
    /// Marks for the designer.
    Marker,
    /// What covers a building.
    Roof,
}

impl Group {
    /// The zone that its kinds go in, or `None` where they go on a side.
    pub fn zone(self) -> Option<Zone> {
        match self {
            Self::Floor => Some(Zone::Bottom),
            Self::Wall | Self::Door | Self::Fixture => None,
            Self::Prop | Self::Nature | Self::Figure | Self::Tower => Some(Zone::Center),
            Self::Hanging | Self::Marker | Self::Roof => Some(Zone::Top),
        }
    }
}

/// How a kind is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Look {
    /// As the built-in ground surface of this name.
    Surface(String),
    /// As the built-in wall of this name.
    Wall(String),
    /// As the built-in box model of this name.
    Model(String),
    /// As a roof, whose shape follows from the cells that it covers.
    Roof(RoofLook),
    /// From the user's own picture.
    Sprite(Sprite),
    /// From the [`TerrainSet`](super::TerrainSet) that lists it, which another kind's sprite holds.
    Terrain,
    /// As a tile of the dungeon's Tiled tilesets, which has this title.
    #[doc(hidden)]
    Tile(TileId, String),
}

impl Look {
    pub(crate) fn sprite(&self) -> Option<&Sprite> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    pub(crate) fn sprite_mut(&mut self) -> Option<&mut Sprite> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    /// The paths of its pictures.
    pub(crate) fn images(&self) -> impl Iterator<Item = &String> {
        self.sprite().into_iter().flat_map(Sprite::images)
    }

    pub(crate) fn images_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.sprite_mut().into_iter().flat_map(Sprite::images_mut)
    }
}
