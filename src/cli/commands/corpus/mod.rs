//! `banrye corpus`.

mod add;
mod export;
mod verify;

use std::path::PathBuf;

use super::problem_argument::OwnFlags;
use crate::builtin;
use crate::cli::{Status, terminal};
use crate::corpus::{self, Entry, Folder};
use crate::error::{IoContext, Result};
use crate::home::Home;
use crate::load::Purpose;
use crate::load::settings::Settings;
use crate::report::{columns, printable};

/// Look after the inputs that are tried first on every solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye corpus list fire
  banrye corpus add fire tie.txt --name tie-at-the-exit --why 'A tie goes to the fire'
  banrye corpus verify --corpus tests/corpus")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// Work on this folder alone [default: the built-in corpus and your own, which is the
    /// folder that banrye.toml names, or else one in BANRYE_HOME]
    #[arg(long, global = true, value_name = "DIR")]
    corpus: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the entries, each with what it is kept for
    #[command(
        after_help = "Examples:\n  banrye corpus list\n  banrye corpus list keys --corpus tests/corpus"
    )]
    List(Selection),
    Add(Box<add::Arguments>),
    Export(Box<export::Arguments>),
    /// Hold every entry to the problem's rules and right programs; exit with 1 if one is bad
    #[command(
        after_help = "Examples:\n  banrye corpus verify\n  banrye corpus verify fire --corpus tests/corpus"
    )]
    Verify(Selection),
}

#[derive(clap::Args)]
struct Selection {
    /// A name, number or Korean title, a problem folder or a spec [default: all]
    #[arg(value_name = "P")]
    problem: Option<String>,
    #[command(flatten)]
    own: OwnFlags,
}

/// The corpus that a command works on.
struct Location {
    root: PathBuf,
    with_built_in: bool,
}

/// The entries of one problem from one location.
struct Section {
    problem: String,
    /// The folder's path, or that they are built in.
    origin: String,
    entries: Vec<Entry>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let location = Location::choose(arguments.corpus)?;
    match arguments.action {
        Action::List(selection) => list(&location.sections(&selection)?),
        Action::Add(arguments) => add::run(*arguments, &location),
        Action::Export(arguments) => export::run(&arguments, &location),
        Action::Verify(selection) => verify::run(&location.sections(&selection)?, &selection),
    }
}

impl Location {
    fn choose(given: Option<PathBuf>) -> Result<Self> {
        if let Some(root) = given {
            return Ok(Self {
                root,
                with_built_in: false,
            });
        }
        let here = std::env::current_dir().at(".")?;
        let root = match Settings::discover(&here)?.corpus {
            Some(root) => root,
            None => Home::locate()?.folder("corpus")?,
        };
        Ok(Self {
            root,
            with_built_in: true,
        })
    }

    fn sections(&self, selection: &Selection) -> Result<Vec<Section>> {
        let folder = Folder::open(&self.root)?;
        let mut sections = Vec::new();
        if self.with_built_in {
            sections.extend(builtin::all().map(|problem| Section {
                problem: problem.info.name.to_owned(),
                origin: tr!("built in", "내장"),
                entries: corpus::embedded(problem.info.name),
            }));
        } else {
            // A mistyped path must not pass for an empty corpus.
            self.root.metadata().at(&self.root)?;
        }
        for problem in folder.problems()? {
            sections.push(Section {
                origin: self.root.join(&problem).display().to_string(),
                entries: folder.read(&problem)?,
                problem,
            });
        }
        if let Some(mut name) = selection.problem.clone() {
            if !sections.iter().any(|section| section.problem == name) {
                let problem = selection.own.load(&name, None, Purpose::Validate)?;
                name = problem.label.name;
            }
            sections.retain(|section| section.problem == name);
        }
        sections.retain(|section| !section.entries.is_empty());
        if sections.is_empty() {
            let root = self.root.display();
            terminal::note(&tr!(
                "{root} has no entries; one is a file PROBLEM/NAME.in",
                "{root}에 항목이 없습니다. 항목은 문제/이름.in 파일입니다"
            ));
        }
        Ok(sections)
    }
}

fn list(sections: &[Section]) -> Result<Status> {
    let sections = sections.iter().map(|section| {
        let rows = (section.entries.iter()).map(|it| [format!("  {}", it.name), it.why.clone()]);
        format!(
            "{} ({})\n{}",
            section.problem,
            section.origin,
            columns(rows)
        )
    });
    terminal::print(&printable(&sections.collect::<Vec<_>>().join("\n")))?;
    Ok(Status::Fine)
}
