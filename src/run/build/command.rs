//! `--cmd`: runs in the user's current folder, and may read what its words name.

use std::env;
use std::path::{Path, PathBuf};

use super::{Site, words};
use crate::error::{Error, IoContext, Result};
use crate::run::program::Artifact;
use crate::run::toolchain::{Toolchain, installation_folders};

const OPERATORS: [char; 7] = ['|', '&', ';', '<', '>', '(', ')'];
const EXPANSIONS: [char; 7] = ['$', '`', '*', '?', '~', '=', '\n'];

pub(super) fn resolve(site: &Site, line: &str) -> Result<Artifact> {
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
        if let Some(toolchain) =
            Toolchain::language_of(piece).and_then(|language| site.toolchain(language).ok())
        {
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
        words!["/bin/sh", "-c", line]
    } else {
        let name = words.remove(0);
        let program: PathBuf = program.map_err(|_| {
            Error::Unavailable(tr!(
                "--cmd: {name} was not found, or is not executable",
                "--cmd: {name}을(를) 찾을 수 없거나 실행할 수 없습니다"
            ))
        })?;
        words![program, ..words]
    };
    environment.push(("PATH".into(), search));
    Ok(Artifact::Command {
        words,
        environment,
        readable,
        folder,
    })
}
