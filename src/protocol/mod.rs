//! UCCI and UCI as text.
