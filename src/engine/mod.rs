//! The one interface for playing.
