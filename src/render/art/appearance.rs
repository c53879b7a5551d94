//! A kind's look, with its names looked up.

use glam::IVec3;

use crate::catalog::art::{ModelId, SurfaceId};
use crate::catalog::{Catalog, Group, Look};
use crate::grid::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub form: Form,
    /// `None` for a kind that the catalog lacks.
    pub group: Option<Group>,
    /// To its side, to its front, and up.
    pub offset: IVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Surface(SurfaceId),
    Wall {
        body: ModelId,
        post: Option<ModelId>,
    },
    Model(ModelId),
    /// The picture of the entry at this place in the catalog.
    Picture(usize),
}

impl Appearance {
    pub fn of(kind: &Kind, catalog: &Catalog) -> Self {
        let library = catalog.art();
        let placeholder = Form::Model(library.placeholder_model());
        let Some(index) = catalog.position(kind.name()) else {
            return Self { form: placeholder, group: None, offset: IVec3::ZERO };
        };
        let entry = &catalog.entries()[index];
        let definition = entry.definition();
        let form = match &definition.look {
            Look::Surface(name) => library.surface(name).map(Form::Surface),
            Look::Wall(name) => library
                .model(name)
                .map(|body| Form::Wall { body, post: library.model(&format!("{name}-post")) }),
            Look::Model(name) => library.model(name).map(Form::Model),
            Look::Sprite(_) => entry.picture().map(|_| Form::Picture(index)),
        };
        Self {
            form: form.unwrap_or(placeholder),
            group: Some(definition.group),
            offset: definition.offset.map(i32::from).into(),
        }
    }

    pub fn surface(self) -> Option<SurfaceId> {
        if let Form::Surface(surface) = self.form { Some(surface) } else { None }
    }
}
