//! Building and running other people's programs. Nothing here knows a problem.
//!
//! A [`Builder`] turns a source file into a [`Program`], and a [`ProcessExecutor`] feeds it inputs.
//! Every compiler and every program is started by a supervisor, which confines it, limits it and
//! ends it. All that is special to one language is in its file in `language`.

mod build;
mod builder;
mod fresh;
mod function;
mod includes;
mod judge;
mod language;
mod launch;
mod program;
mod relay;
mod resident;
mod sandbox;
mod scratch;
mod source;
mod stub;
mod supervisor;
mod system;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod toolchain;
mod usage;
mod variant;

pub(crate) use builder::{BuildOptions, Builder, CompilerFlags, JudgeSetup, PackageProgram};
pub(crate) use function::function_judge;
pub(crate) use judge::OnlineJudge;
pub(crate) use language::Language;
pub(crate) use program::{Build, FasterRuntime, Program};
pub(crate) use relay::Call;
pub(crate) use resident::ProcessExecutor;
pub(crate) use sandbox::Sandbox;
pub(crate) use source::read_source;
pub(crate) use supervisor::init;
