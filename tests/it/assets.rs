//! Packs and pictures from memory.
