//! A kind's look, with its names looked up.

use glam::IVec3;

use super::picture_sprite::thickness;
use crate::catalog::art::{ModelId, SurfaceId};
use crate::catalog::{Catalog, Group, Look, Shape};
use crate::grid::Kind;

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
    /// The picture that the entry at this place in the catalog is drawn as.
    Picture(u32),
}

impl Appearance {
    pub fn of(kind: &Kind, catalog: &Catalog) -> Self {
        let library = catalog.art();
        let placeholder = Form::Model(library.placeholder_model());
        let Some(index) = catalog.position(kind.name()) else {
            return Self { form: placeholder, group: None, offset: IVec3::ZERO, inset: None };
        };
        let entry = &catalog.entries()[index];
        let drawn = catalog.drawn_as(entry);
        let definition = drawn.definition();
        let form = match &definition.look {
            Look::Surface(name) => library.surface(name).map(Form::Surface),
            Look::Wall(name) => library
                .model(name)
                .map(|body| Form::Wall { body, post: library.model(&format!("{name}-post")) }),
            Look::Model(name) => library.model(name).map(Form::Model),
            Look::Sprite(_) => drawn.frames().map(|_| Form::Picture(index as u32)),
            Look::Terrain => None,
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
