//! Godot scenes: their files, and what real Godot makes of them.

mod files;
mod nodes;
mod project;
mod walking;
