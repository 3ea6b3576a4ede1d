//! Programs that are a command line: `--cmd`, and a package's programs with scripts of their own.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{Error, IoContext, Result};
use crate::run::build::{BuildContext, CacheEntry, CacheKey};
use crate::run::language::Language;
use crate::run::launch::{Launch, Role, args};
use crate::run::toolchain::probe::installation_folders;

const OPERATORS: [char; 7] = ['|', '&', ';', '<', '>', '(', ')'];
const EXPANSIONS: [char; 7] = ['$', '`', '*', '?', '~', '=', '\n'];

pub(super) struct Command {
    words: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    readable: Vec<PathBuf>,
    /// Where it starts, if not in its scratch folder.
    folder: Option<PathBuf>,
    _build: Option<CacheEntry>,
}

impl Command {
    pub(super) fn add_to(&self, launch: &mut Launch) {
        launch.push(&self.words);
        launch.environment.extend_from_slice(&self.environment);
        launch.readable.extend_from_slice(&self.readable);
        launch.folder = self.folder.clone().map(Into::into);
        launch.limits.role = Role::Tool;
    }
}

/// Runs `build`, if it is among the files, and gives the command `run`. The inner error is what `build` said.
pub(super) fn build_by_scripts(
    context: &BuildContext,
    files: &[(String, Vec<u8>)],
) -> Result<Result<Command, String>> {
    let files = Vec::from_iter(files.iter().map(|(name, contents)| (&**name, &**contents)));
    let toolchain = context.toolchain(Language::C.description().tool)?;
    let entry = context.cached(CacheKey::new(), &toolchain, &files, |directory| {
        directory.make_programs_executable()?;
        let script = directory.folder().join("build");
        directory.first_to_succeed([Vec::from_iter(script.exists().then(|| args![&script]))])
    })?;
    Ok(entry.result.clone().map(|_| Command {
        words: args![entry.path().join("run")],
        environment: Vec::new(),
        readable: vec![entry.path().to_owned()],
        folder: None,
        _build: Some(entry),
    }))
}

/// `--cmd` runs in the user's current folder, and may read what its words name.
pub(super) fn resolve(context: &BuildContext, line: &str) -> Result<Command> {
    let mut words = shlex::split(line)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| {
            Error::Usage(tr!(
                "--cmd is empty or has an unclosed quote: {line}",
                "--cmd가 비었거나 따옴표가 닫히지 않았습니다: {line}"
            ))
        })?;
    let folder = env::current_dir().at(".")?;
    let (mut readable, mut environment, mut search) = (Vec::new(), Vec::new(), Vec::new());

    // A word may itself be a command line, as after `sh -c`, or a list, as after `-cp`.
    let is_separator = |character: char| {
        character.is_whitespace() || OPERATORS.contains(&character) || "=:'\"".contains(character)
    };
    let pieces = words
        .iter()
        .flat_map(|word| word.split(is_separator).chain([word.as_str()]));
    for piece in pieces.filter(|piece| !piece.trim_matches('/').is_empty()) {
        let named = piece
            .strip_prefix("~/")
            .and_then(|rest| Some(env::home_dir()?.join(rest)));
        readable.extend(
            folder
                .join(named.as_deref().unwrap_or(Path::new(piece)))
                .canonicalize(),
        );
        let mut tools = Language::ALL
            .iter()
            .map(|language| language.description().tool);
        let tool =
            tools.find(|tool| tool.programs.contains(&piece) || tool.companions.contains(&piece));
        if let Some(toolchain) = tool.and_then(|tool| context.toolchain(tool).ok()) {
            // Ahead of any shim, which needs the user's files to work.
            search.extend(
                toolchain
                    .runtime
                    .parent()
                    .filter(|folder| folder.join(piece).exists())
                    .map(Path::to_owned),
            );
            readable.extend_from_slice(&toolchain.readable);
            environment.extend(
                toolchain
                    .environment
                    .iter()
                    .map(|(name, value)| (name.into(), value.into())),
            );
        } else if let Ok(program) = which::which(piece) {
            readable.extend(installation_folders(&program));
        }
    }
    readable.sort();
    readable.dedup();
    search.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let search = env::join_paths(search).unwrap_or_default();

    let is_shell_syntax = |word: &String| word.contains(OPERATORS) || word.contains(EXPANSIONS);
    let program = which::which_in(&words[0], Some(&search), &folder);
    let words = if words.iter().any(is_shell_syntax)
        || program.is_err() && ["exit", "exec"].contains(&words[0].as_str())
    {
        environment.extend(env::home_dir().map(|home| ("HOME".into(), home.into())));
        args!["/bin/sh", "-c", line]
    } else {
        let name = words.remove(0);
        let program: PathBuf = program.map_err(|_| {
            Error::Unavailable(tr!(
                "--cmd: {name} was not found, or is not executable",
                "--cmd: {name}을(를) 찾을 수 없거나 실행할 수 없습니다"
            ))
        })?;
        args![program, ..words]
    };
    environment.push(("PATH".into(), search));
    Ok(Command {
        words,
        environment,
        readable,
        folder: Some(folder),
        _build: None,
    })
}
