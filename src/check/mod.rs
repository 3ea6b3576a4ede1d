//! Regression tests for a repository of solutions.
