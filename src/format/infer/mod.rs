//! Working out a format from examples.
