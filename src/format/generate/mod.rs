//! Legal inputs of a format: random, enumerated, mutated and at the limits.
