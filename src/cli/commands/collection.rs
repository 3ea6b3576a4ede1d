//! `banrye collection`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cli::{Status, terminal};
use crate::error::{Error, IoContext, Result};
use crate::files::is_same_file;
use crate::home::{self, Contents};
use crate::load::files::collection;
use crate::load::settings::UserSettings;
use crate::report::printable;

/// Get the collection of Baekjoon problems, or show which one is in use
#[derive(clap::Args)]
#[command(after_help = "\
The collection, testcase-ac/testcase-ac, has right programs, generators and tests for thousands of
problems. With it, a file named for its problem's number needs no flag.

Examples:
  banrye collection clone
  banrye hunt 1697.cpp")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Clone it with git and remember it; again, to update it
    Clone {
        /// Where to put it [default: the one in use, or banrye's data folder]
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
        /// A fork or a mirror to clone [default: testcase-ac/testcase-ac on GitHub]
        #[arg(long)]
        url: Option<String>,
    },
    /// Remember a clone that you have
    Use {
        /// The clone
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Stop using it; its files stay
    Forget,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    if let Some(Action::Forget) = arguments.action
        && let Some(aside) = UserSettings::set_aside_if_damaged()?
    {
        let aside = aside.display();
        terminal::note(&tr!(
            "the damaged settings are now in {aside}",
            "손상된 설정 파일을 {aside}(으)로 옮겼습니다"
        ));
    }
    let mut settings = UserSettings::read()?;
    match arguments.action {
        Some(Action::Clone { folder, url }) => {
            let usual = home::folder_for(Contents::Data)?.join("collection");
            let folder = folder.or(settings.collection()).unwrap_or(usual);
            clone_or_update(url.as_deref(), &folder)?;
            remember(&mut settings, &folder)?;
        }
        Some(Action::Use { folder }) => remember(&mut settings, &folder)?,
        Some(Action::Forget) => settings.set_collection(None)?,
        None => {}
    }
    terminal::print(&printable(&match settings.collection() {
        Some(folder) => {
            let (count, folder) = (collection::count_problems(&folder), folder.display());
            tr!(
                "The collection is {folder}. Problems: {count}.\n",
                "문제 모음은 {folder}에 있습니다. 문제 수: {count}개.\n"
            )
        }
        None => tr!(
            "No collection is in use. `banrye collection clone` gets it.\n",
            "사용 중인 문제 모음이 없습니다. `banrye collection clone`으로 받을 수 있습니다.\n"
        ),
    }))?;
    Ok(Status::Fine)
}

fn remember(settings: &mut UserSettings, folder: &Path) -> Result<()> {
    let resolved = folder.canonicalize().at(folder)?;
    if collection::count_problems(&resolved) == 0 {
        let folder = folder.display();
        return Err(Error::Usage(tr!(
            "{folder} has no folder named for a problem's number, so it is no collection",
            "{folder}에는 문제 번호로 된 폴더가 없어 문제 모음이 아닙니다"
        )));
    }
    settings.set_collection(Some(&resolved))
}

fn clone_or_update(url: Option<&str>, folder: &Path) -> Result<()> {
    let mut git = Command::new("git");
    if folder.join(".git").exists() && collection::count_problems(folder) > 0 {
        url.map(|url| require_origin(folder, url)).transpose()?;
        git.arg("-C").arg(folder).args(["pull", "--ff-only"]);
    } else {
        git.args([
            "clone",
            "--depth",
            "1",
            "--",
            url.unwrap_or(collection::URL),
        ])
        .arg(folder);
    }
    let status = git.stdout(Stdio::from(std::io::stderr())).status();
    if status.doing("git")?.success() {
        return Ok(());
    }
    Err(Error::Unavailable(tr!(
        "git could not get the collection, for the reason above",
        "위의 이유로 git이 문제 모음을 받지 못했습니다"
    )))
}

fn require_origin(folder: &Path, url: &str) -> Result<()> {
    let mut git = Command::new("git");
    git.arg("-C")
        .arg(folder)
        .args(["config", "remote.origin.url"]);
    let origin = String::from_utf8_lossy(&git.output().doing("git")?.stdout).into_owned();
    let (origin, folder) = (origin.trim(), folder.display());
    let [one, other] = [origin, url].map(|it| it.trim_end_matches('/').trim_end_matches(".git"));
    if one == other || is_same_file(Path::new(origin), Path::new(url)) {
        return Ok(());
    }
    Err(Error::Usage(tr!(
        "{folder} is a clone of {origin}. To clone {url}, name a new folder for it: banrye collection clone DIR --url URL",
        "{folder}은(는) {origin}의 복제본입니다. {url}을(를) 받으려면 새 폴더를 지정하세요: banrye collection clone 폴더 --url 주소"
    )))
}
