//! The settings file, `banrye.toml`.
