//! A problem made of the user's files: programs, tests and a spec, given by flags or in a folder.

mod checker;
mod generator;
mod helper;
mod load;
mod oracle;
mod template;
mod tests_on_disk;
mod validator;
mod verify;

pub(crate) use helper::Toolbox;
pub(crate) use load::{Purpose, adjust, load};
pub(crate) use template::write_template;
