//! What the game adds to the engine.
