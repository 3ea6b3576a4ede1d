mod answers;
mod any_layout;
mod built_in;
#[cfg(feature = "cli")]
mod specs;
