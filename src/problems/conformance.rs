//! What every problem must satisfy.
