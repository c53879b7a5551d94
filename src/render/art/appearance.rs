//! A kind's look, with its names looked up.

use glam::IVec3;

use super::picture_sprite::thickness;
use crate::catalog::art::{ModelId, SurfaceId};
use crate::catalog::{
    Barrier, Catalog, Group, Look, RoofLook, Shape, Stance, TileKind, TileType, Usage,
};
use crate::grid::{Kind, Trait};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub form: Form,
    /// `None` for a kind that the catalog lacks.
    pub group: Option<Group>,
    /// To its side, to its front, and up.
    pub offset: IVec3,
    /// The thickness of a picture for a side that lies within its cell, and not astride the edge.
    pub inset: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Surface(SurfaceId),
    Wall {
        body: ModelId,
        post: Option<ModelId>,
    },
    Model(ModelId),
    Roof(RoofLook),
    /// The picture that the entry at this place in the catalog is drawn as.
    Picture(u32),
    Tile(TileKind),
    /// It only blocks.
    Nothing,
}

impl Form {
    pub fn post(self) -> Option<ModelId> {
        if let Self::Wall { post, .. } = self { post } else { None }
    }
}

impl Appearance {
    pub fn of(kind: &Kind, catalog: &Catalog) -> Self {
        let library = catalog.art();
        let placeholder = Form::Model(library.placeholder_model());
        let Some(index) = catalog.position(kind.name()) else {
            let form =
                if kind.name().parse::<Barrier>().is_ok() { Form::Nothing } else { placeholder };
            return Self { form, group: None, offset: IVec3::ZERO, inset: None };
        };
        let entry = &catalog.entries()[index];
        let drawn = catalog.drawn_as(entry);
        let definition = drawn.definition();
        let form = match &definition.look {
            Look::Surface(name) => library.surface(name).map(Form::Surface),
            Look::Wall(name) => {
                library.model(name).map(|body| Form::Wall { body, post: library.post(name) })
            }
            Look::Model(name) => library.model(name).map(Form::Model),
            &Look::Roof(look) => Some(Form::Roof(look)),
            Look::Sprite(_) => drawn.frames().map(|_| Form::Picture(index as u32)),
            Look::Terrain => None,
            &Look::Tile(id, _) => catalog.tile_picture(id).map(|_| {
                let named = catalog.tile(kind.name()).filter(|it| it.id.unflipped() == id);
                Form::Tile(named.unwrap_or(TileKind { id, tile_type: tile_type(kind) }))
            }),
        };
        let is_inset = definition.look.sprite().is_some_and(|it| it.shape == Shape::WallTile);
        Self {
            form: form.unwrap_or(placeholder),
            group: Some(entry.definition().group),
            inset: (is_inset && form.is_some()).then(|| thickness(definition)),
            offset: definition.offset.map(i32::from).into(),
        }
    }

    pub fn surface(self) -> Option<SurfaceId> {
        if let Form::Surface(surface) = self.form { Some(surface) } else { None }
    }
}

/// For a kind of the user's that looks like a tile.
fn tile_type(kind: &Kind) -> TileType {
    let stance = if kind.has(Trait::Ground) { Stance::Ground } else { Stance::Standing };
    TileType {
        stance,
        usage: if kind.has(Trait::BlocksWalking) { Usage::Solid } else { Usage::Plain },
    }
}
