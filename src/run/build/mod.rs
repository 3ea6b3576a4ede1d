//! Running compilers and keeping what they make. Nothing here knows a language.

mod built;
mod cache;
mod context;
mod directory;

pub(super) use self::built::{Artifact, Built};
pub(super) use self::cache::{BuildResult, CacheEntry, CacheKey, copy_tree, list_files};
pub(super) use self::context::BuildContext;
pub(super) use self::directory::BuildDirectory;
