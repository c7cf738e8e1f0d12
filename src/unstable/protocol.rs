//! Entry points into `protocol`.
