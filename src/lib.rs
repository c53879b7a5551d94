//! An isometric dungeon tile engine with a map editor.
//!
//! | To | Start at |
//! |---|---|
//! | Load, save or make a map | [`dungeon::Dungeon`], [`format::read`], [`generate::Recipe`] |
//! | Register kinds of your own | [`catalog`] |
//! | Change blocks and open doors | [`grid`] |
//! | Ask for paths and reach | [`path`] |
//! | Ask what can be seen | [`sight`] |
//! | Find what is wrong with a map | [`check::check`] |
//! | Draw | [`render`] and, with the `gpu` feature, `gpu::Painter` |
//!
//! A program that follows these pages keeps working in later releases, unless users gain by a
//! change, whose upgrade step is then in `CHANGELOG.md`. What the pages hide may change freely.
//! Every file that a release has stored opens, whole, in every later one.

#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, unused_imports, reason = "what only the window uses is checked with it")
)]

pub mod file;

mod random;

mod words;

mod font;

pub mod grid;

pub mod catalog;

#[cfg(test)]
mod sketch;

pub mod path;

pub mod sight;

pub mod dungeon;

#[doc(hidden)]
pub mod world;

pub mod check;

pub mod generate;

#[doc(hidden)]
pub mod edit;

pub mod render;

pub mod format;

#[doc(hidden)]
pub mod import;

#[cfg(any(feature = "gpu", feature = "wgpu"))]
pub mod gpu;

#[doc(hidden)]
pub mod game;

// All that the engine may use of `game`.
use game::registry as games;

#[doc(hidden)]
pub mod publish;

#[cfg(any(feature = "app", all(feature = "player", target_family = "wasm")))]
mod app;

#[doc(hidden)]
#[cfg(feature = "app")]
pub use app::HeadlessApp;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod cli;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
