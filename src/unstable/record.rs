//! Entry points into `record`.
