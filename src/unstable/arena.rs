//! Entry points into `arena`.
