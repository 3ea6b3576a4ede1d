//! Solutions that read `input.txt` or write `lightson.out` in place of the standard streams.

mod flow;

use std::cell::LazyCell;
use std::ops::Range;
use std::path::Path;

use self::flow::OpenedCode;
use super::{Source, pattern};
use crate::error::{IoContext, Result};
use crate::findings::build_warning::BuildWarning;
use crate::run::judge::OnlineJudge;

/// Plain file names in the working folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LocalFiles {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl LocalFiles {
    pub(in crate::run) fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.outputs.is_empty()
    }

    /// Makes each input name stand for standard input, unless a real file has that name.
    pub(in crate::run) fn supply(&self, folder: &Path) -> Result<()> {
        let paths = self.inputs.iter().map(|name| folder.join(name));
        paths
            .filter(|path| path.symlink_metadata().is_err())
            .try_for_each(|path| std::os::unix::fs::symlink("/dev/stdin", &path).at(path))
    }

    /// Adds the files that `source` names outside its `unused` parts. Paths on the author's machine are
    /// cut down to a name.
    pub(in crate::run) fn add_mentioned(
        &mut self,
        source: &mut Source,
        unused: &[Range<usize>],
        judge: OnlineJudge,
    ) {
        let mut warnings = Vec::new();
        let opened = LazyCell::new(|| OpenedCode::of(source));
        let strings: Vec<_> = (source.outline.strings.iter())
            .filter(|string| !unused.iter().any(|branch| branch.contains(&string.start)))
            .cloned()
            .collect();
        let mut edits = Vec::new();
        for string in &strings {
            let Some(mention) = Mention::at(source, string, || &opened) else {
                continue;
            };
            let mut path = source.text[string.clone()].to_owned();
            let mut names = vec![mention.name.clone()];
            if mention.name.starts_with('.') {
                // A suffix for a name that is given elsewhere, as in `setIO("lightson")`.
                let is_stem = |stem: &&Range<usize>| {
                    pattern!(r"^[\w-]{1,40}$").is_match(&source.text[(*stem).clone()])
                };
                let mut stems = Vec::from_iter(strings.iter().filter(is_stem));
                // The likeliest first. One or two letters are more likely a mode, such as "r".
                stems.sort_by_key(|stem| (!opened.may_open(stem.start, false), stem.len() < 3));
                let name =
                    |stem: &Range<usize>| format!("{}{}", &source.text[stem.clone()], mention.name);
                names = stems.into_iter().take(16).map(name).collect();
                path = names.first().cloned().unwrap_or(path);
            }
            let known = if mention.is_output {
                &mut self.outputs
            } else {
                &mut self.inputs
            };
            let new: Vec<_> = names
                .into_iter()
                .filter(|name| !known.contains(name))
                .collect();
            if !new.is_empty() {
                known.extend(new);
                warnings.push(mention.warning(path, source.line_at(string.start)));
            }
            edits.push((string.clone(), mention.rewritten));
        }
        source.edit(&edits);
        if !judge.rules().has_named_files {
            source.warnings.extend(warnings);
        }
    }
}

/// A string literal that names a file.
struct Mention {
    name: String,
    rewritten: String,
    is_output: bool,
    is_conditional: bool,
}

impl Mention {
    fn at<'a>(
        source: &Source,
        string: &Range<usize>,
        opened: impl FnOnce() -> &'a OpenedCode,
    ) -> Option<Self> {
        let (text, code) = (&source.text, &source.outline.code);
        let path = &text[string.clone()];
        let name = path.rsplit(['/', '\\']).next()?;
        if name.trim_matches('.').is_empty()
            || path.len() > 250
            || pattern!("^/(?:dev|proc|sys)/").is_match(path)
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
        let is_error_log = pattern!(r"(?:\bstderr\s*=|\bsetErr\b)[^;]*$").is_match(before)
            || pattern!(r"^[^;)]*,\s*stderr\s*\)").is_match(after);
        if is_error_log || !is_opened && !opened().may_open(string.start, path == name) {
            return None;
        }
        let is_written = pattern!(r#"^.\s*,\s*(?:["'][wa]|[\w |]*O_WRONLY)"#).is_match(after)
            || pattern!(r"ofstream|Writer|OutputStream|PrintStream|writeFile|[cC]reate\(")
                .is_match(before);
        let is_read = pattern!(r#"^.\s*,\s*["']r"#).is_match(after);
        let is_answer = pattern!(r"(?i)out|ans|res").is_match(name);
        let is_output = !is_read
            && (is_written || pattern!(r"(?i)^out|output\.|\.(?:out|output|ans)$").is_match(name));
        let context = deciding_lines(source, string.start);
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

    fn warning(&self, path: String, line: usize) -> BuildWarning {
        if self.is_output {
            BuildWarning::WritesFile { path, line }
        } else if self.is_conditional {
            BuildWarning::MayReadFile { path, line }
        } else {
            BuildWarning::ReadsFile { path, line }
        }
    }
}

/// The line at `offset`, with the nearby lines that decide whether and how it runs.
fn deciding_lines(source: &Source, offset: usize) -> String {
    let number = source.line_at(offset);
    let lines: Vec<_> = source
        .text
        .lines()
        .zip(source.outline.code.lines())
        .take(number + 1)
        .collect();
    let Some(&(own_text, own_code)) = lines.get(number - 1) else {
        return String::new();
    };
    let is_continuation = |code: &str| code.trim_start().starts_with(['?', ':', '.', '|', '&']);
    let mut text = own_text.to_owned();
    text.extend(
        lines
            .get(number)
            .filter(|(_, code)| is_continuation(code))
            .map(|&(text, _)| text),
    );
    for above in number.saturating_sub(3)..number - 1 {
        let (line, code) = lines[above];
        let is_unfinished = code.trim_end().ends_with(['?', ':', '=', '(', '{'])
            || is_continuation(lines[above + 1].1);
        let is_condition = pattern!(r"^[^#]*\b(?:if|else)\b[^;]*$").is_match(code);
        let sets_own_variable = flow::assigned_name(code)
            .is_some_and(|name| flow::names(own_code).any(|used| used == name));
        if is_unfinished || is_condition || sets_own_variable {
            text.push_str(line);
        }
    }
    text
}
