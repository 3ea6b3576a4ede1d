//! `banrye check` and `banrye merge`, as a maintainer and a CI job use them.

#[path = "../common/browser.rs"]
mod browser;
#[path = "../common/mod.rs"]
mod common;

mod discovery;
mod durability;
mod regressions;
mod reports;
mod repositories;
mod shards;
mod sharing;
mod tree;
