//! A problem made of the user's files: programs, tests and a spec, given by flags or in a folder.

mod checker;
mod drawn;
mod generator;
mod helper;
mod helpers;
mod load;
mod oracle;
mod rules;
mod spec_file;
mod tests_on_disk;
mod validator;
mod verify;
mod vote;

pub(crate) use helper::Toolbox;
pub(crate) use load::{Purpose, adjust, load};
pub(crate) use spec_file::read_spec;
pub(crate) use vote::{Panel, TieFinder};
