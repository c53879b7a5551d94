//! A dungeon in play.
