//! The READMEs and the manual say what is so.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::common::{Workspace, repository, stderr, stdout};

/// The fenced blocks of a page that are marked with `language`.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    let own = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    own.map(str::to_owned).collect()
}

/// In the output that a README shows, `…` stands for any text within a line.
#[test]
fn each_readme_starts_with_a_real_hunt() {
    for readme in ["README.md", "README.ko.md"] {
        let (texts, commands) = (blocks(readme, "text"), blocks(readme, "sh"));
        let (folder, arguments) = (commands[0].trim().strip_prefix("cd "))
            .and_then(|line| line.split_once(" && cargo run --release -- "))
            .unwrap();
        let folder = repository(folder);
        let page = arguments.split(' ').find(|word| word.ends_with(".txt"));
        let page = fs::read_to_string(folder.join(page.unwrap())).unwrap();
        assert!(page.contains(&texts[0]), "{readme} shows another page");

        let workspace = Workspace::new();
        let mut command = workspace.banrye();
        command.current_dir(folder).args(arguments.split(' '));
        let output = command.output().unwrap();
        let shown = regex_lite::escape(&texts[1]).replace('…', ".*");
        let is_shown = Regex::new(&format!("^{shown}$")).unwrap();
        let printed = stdout(&output);
        assert!(
            is_shown.is_match(&printed),
            "{readme} does not show:\n{printed}{}",
            stderr(&output)
        );
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = repository("docs").read_dir().unwrap();
    let others = ["README.md", "README.ko.md", "CHANGELOG.md"].map(repository);
    docs.map(|page| page.unwrap().path())
        .chain(others)
        .collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.into_iter().any(|line| {
        let mut slug = line.trim_start_matches(['#', ' ']).replace(' ', "-");
        slug.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        slug.to_lowercase() == anchor
    })
}

#[test]
fn every_link_and_every_path_in_src_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let source_path = Regex::new(r"`(src/[a-z_/.]+)`").unwrap();
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for found in link.captures_iter(&text) {
            let target = match &found[1] {
                "" => page.clone(),
                path => page.parent().unwrap().join(path),
            };
            let anchor = found.get(2).map(|anchor| anchor.as_str());
            if !target.exists() || anchor.is_some_and(|anchor| !has_heading(&target, anchor)) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
        // The other pages also speak of the user's own `src`.
        if page.ends_with("design.md") || page.ends_with("adding-a-problem.md") {
            let paths = source_path.captures_iter(&text);
            let missing = paths.filter(|found| !repository(&found[1]).exists());
            broken.extend(missing.map(|found| format!("{}: {}", page.display(), &found[1])));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
