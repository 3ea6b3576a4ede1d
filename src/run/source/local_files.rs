//! Solutions that read `input.txt` or write `lightson.out` in place of the standard streams.

use std::ops::Range;
use std::path::Path;

use super::{Source, pattern};
use crate::error::{IoContext, Result};
use crate::run::Language;

/// Plain file names in the working folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::run) struct LocalFiles {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl LocalFiles {
    pub(in crate::run) fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.outputs.is_empty()
    }

    /// Makes each input name stand for standard input, unless a real file has that name.
    pub(in crate::run) fn lay(&self, folder: &Path) -> Result<()> {
        let paths = self.inputs.iter().map(|name| folder.join(name));
        paths
            .filter(|path| path.symlink_metadata().is_err())
            .try_for_each(|path| std::os::unix::fs::symlink("/dev/stdin", &path).at(path))
    }
}

/// Notes the files that `source` names, and cuts paths on the author's machine down to a name.
pub(super) fn find(source: &mut Source) {
    let unused = unused_branches(source);
    let strings: Vec<_> = (source.outline.strings.iter())
        .filter(|string| !unused.iter().any(|branch| branch.contains(&string.start)))
        .cloned()
        .collect();
    let mut edits = Vec::new();
    for string in &strings {
        let Some(mention) = Mention::at(source, string) else {
            continue;
        };
        let names = if mention.name.starts_with('.') {
            // A suffix for a name that is given elsewhere, as in `setIO("lightson")`.
            let stems = strings
                .iter()
                .map(|stem| &source.text[stem.clone()])
                .filter(|stem| pattern!(r"^[\w-]{1,40}$").is_match(stem));
            stems
                .take(16)
                .map(|stem| format!("{stem}{}", mention.name))
                .collect()
        } else {
            vec![mention.name.clone()]
        };
        let known = if mention.is_output {
            &mut source.local_files.outputs
        } else {
            &mut source.local_files.inputs
        };
        let new: Vec<_> = names
            .into_iter()
            .filter(|name| !known.contains(name))
            .collect();
        if !new.is_empty() {
            known.extend(new);
            source
                .warnings
                .push(mention.warning(&source.text[string.clone()], source.line_at(string.start)));
        }
        edits.push((string.clone(), mention.rewritten));
    }
    source.edit(&edits);
}

/// A string literal that names a file.
struct Mention {
    name: String,
    rewritten: String,
    is_output: bool,
    is_conditional: bool,
}

impl Mention {
    fn at(source: &Source, string: &Range<usize>) -> Option<Self> {
        let (text, code) = (&source.text, &source.outline.code);
        let path = &text[string.clone()];
        let name = path.rsplit(['/', '\\']).next()?;
        if name.trim_matches('.').is_empty()
            || path.len() > 250
            || path.starts_with("/dev/")
            || path.contains('\n')
            || name.contains(['%', '{', '\0'])
        {
            return None;
        }
        let before = &code[code[..string.start].rfind('\n').map_or(0, |end| end + 1)..string.start];
        let after = text[string.end..].lines().next().unwrap_or_default();
        let is_opened = pattern!(r#"(?:\b(?:f?open|freopen|Open|File|FileInputStream|FileReader|readFileSync|createReadStream|read_to_string)|\b[io]fstream\s+\w+)\s*\(\s*r?["'`]$"#).is_match(before);
        let is_file_name =
            pattern!(r"(?i)\.(?:txt|in|inp|input|dat|out|output|ans)$").is_match(name);
        if !(is_opened || is_file_name) || before.trim_start().starts_with("#include") {
            return None;
        }
        let is_written = pattern!(r#"^.\s*,\s*(?:["'][wa]|[\w |]*O_WRONLY)"#).is_match(after)
            || pattern!(r"ofstream|Writer|OutputStream|PrintStream|writeFile|[cC]reate\(")
                .is_match(before);
        let is_read = pattern!(r#"^.\s*,\s*["']r"#).is_match(after);
        let is_answer = pattern!(r"(?i)out|ans|res").is_match(name);
        let is_output = !is_read
            && (is_written || pattern!(r"(?i)^out|output\.|\.(?:out|output|ans)$").is_match(name));
        let context = surrounding_lines(source, string.start);
        let is_for_another_system =
            cfg!(target_os = "linux") && pattern!(r"\.platform\b").is_match(&context);
        if is_for_another_system || context.contains("ONLINE_JUDGE") || is_output && !is_answer {
            return None;
        }
        // What is appended to a folder keeps its slash: `__dirname + "/input.txt"`.
        let folder = match pattern!(r"^\$?\{[^}]*\}").find(path) {
            Some(placeholder) => format!("{}/", placeholder.as_str()),
            None if pattern!(r#"\+\s*r?["'`]$"#).is_match(before)
                && path.starts_with(['/', '\\']) =>
            {
                "/".to_owned()
            }
            None => String::new(),
        };
        Some(Self {
            name: name.to_owned(),
            rewritten: folder + name,
            is_output,
            is_conditional: context.contains("/dev/stdin") || context.contains("exists"),
        })
    }

    fn warning(&self, path: &str, line: usize) -> String {
        if self.is_output {
            tr!(
                "line {line} writes to the file \"{path}\"; that was taken as the output here, but the judge reads only standard output",
                "{line}번째 줄에서 \"{path}\" 파일에 씁니다. 여기서는 그 내용을 출력으로 보았지만 채점기는 표준 출력만 읽습니다"
            )
        } else if self.is_conditional {
            tr!(
                "line {line} may read the file \"{path}\"; the input was supplied under that name too, but the judge gives only standard input",
                "{line}번째 줄에서 \"{path}\" 파일을 읽을 수도 있습니다. 여기서는 그 이름으로도 입력을 주었지만 채점기는 표준 입력만 줍니다"
            )
        } else {
            tr!(
                "line {line} reads the file \"{path}\"; the input was supplied under that name here, but the judge gives only standard input",
                "{line}번째 줄에서 \"{path}\" 파일을 읽습니다. 여기서는 그 이름으로 입력을 주었지만 채점기는 표준 입력만 줍니다"
            )
        }
    }
}

/// The line at `offset` and its neighbours, with their strings but without lines that are comments.
fn surrounding_lines(source: &Source, offset: usize) -> String {
    let line = source.line_at(offset);
    let lines = source
        .text
        .lines()
        .zip(source.outline.code.lines())
        .skip(line.saturating_sub(3))
        .take(4);
    lines
        .filter(|(_, code)| !code.trim().is_empty() && !code.trim_start().starts_with('#'))
        .map(|(text, _)| text)
        .collect()
}

/// The branches of simple preprocessor conditions that the judge does not compile.
fn unused_branches(source: &Source) -> Vec<Range<usize>> {
    if !matches!(source.language, Language::C | Language::Cpp) {
        return Vec::new();
    }
    let mut defined = vec![
        "ONLINE_JUDGE".to_owned(),
        "BOJ".to_owned(),
        "__linux__".to_owned(),
        "__GNUC__".to_owned(),
        "1".to_owned(),
    ];
    // For each open condition: whether it holds, if that is known, and where its branch began.
    let mut open: Vec<(Option<bool>, usize)> = Vec::new();
    let mut unused = Vec::new();
    for found in pattern!(r"(?m)^[ \t]*#[ \t]*(\w+)(.*)").captures_iter(&source.outline.code) {
        let (directive, at) = (&found[1], found.get(0).map_or(0, |line| line.start()));
        match directive {
            "define" if open.iter().all(|&(holds, _)| holds != Some(false)) => {
                defined.extend(found[2].split_whitespace().next().map(str::to_owned));
            }
            "if" | "ifdef" | "ifndef" => {
                let test = pattern!(r"^\s*(!?)\s*(?:defined)?\s*\(?\s*(\w+)\s*\)?\s*$")
                    .captures(&found[2]);
                let holds = test.map(|test| {
                    defined.iter().any(|name| *name == test[2])
                        == (test[1].is_empty() && directive != "ifndef")
                });
                open.push((holds, at));
            }
            "else" | "elif" | "endif" => {
                let Some((holds, start)) = open.pop() else {
                    continue;
                };
                if holds == Some(false) {
                    unused.push(start..at);
                }
                if directive != "endif" {
                    open.push((
                        holds
                            .filter(|&held| held || directive == "else")
                            .map(|held| !held),
                        at,
                    ));
                }
            }
            _ => {}
        }
    }
    unused
}
