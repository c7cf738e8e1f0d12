//! A player's tools over the engine.
