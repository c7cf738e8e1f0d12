//! A game as a self-contained page.
