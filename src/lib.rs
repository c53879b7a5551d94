//! An isometric dungeon tile engine with a map editor.
//!
//! A [`grid::Grid`] of blocks feeds a pathfinder, a renderer and an editor. Each module uses
//! only those listed before it; `docs/architecture.md` has the map.

pub mod file;

mod random;

pub mod grid;

pub mod catalog;

#[cfg(test)]
mod sketch;

pub mod path;

pub mod sight;

pub mod dungeon;

pub mod game;

pub mod check;

pub mod generate;

#[doc(hidden)]
pub mod edit;

pub mod render;

pub mod format;

#[cfg(feature = "gpu")]
pub mod gpu;

#[cfg(feature = "app")]
mod app;

#[doc(hidden)]
pub mod cli;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
