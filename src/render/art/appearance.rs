//! A kind's look, with its names looked up.

use glam::IVec3;

use super::{ModelId, SurfaceId};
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

impl Form {
    pub fn is_placeholder(self) -> bool {
        self == Self::Model(ModelId::placeholder())
    }
}

impl Appearance {
    pub fn of(kind: &Kind, catalog: &Catalog) -> Self {
        let placeholder = Form::Model(ModelId::placeholder());
        let Some(index) = catalog.position(kind.name()) else {
            return Self { form: placeholder, group: None, offset: IVec3::ZERO };
        };
        let entry = &catalog.entries()[index];
        let definition = entry.definition();
        let form = match &definition.look {
            Look::Surface(name) => SurfaceId::named(name).map(Form::Surface),
            Look::Wall(name) => ModelId::named(name)
                .map(|body| Form::Wall { body, post: ModelId::named(&format!("{name}-post")) }),
            Look::Model(name) => ModelId::named(name).map(Form::Model),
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
