//! The scripted actors of `world`, at the path that others still use.

pub(crate) use crate::world::scripted_actors::{ScriptedActors, Shot};
