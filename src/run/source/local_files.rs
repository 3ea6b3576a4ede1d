//! Solutions that read `input.txt` or write `lightson.out` in place of the standard streams.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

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
        let sets_own_variable =
            assigned_name(code).is_some_and(|name| names(own_code).any(|used| used == name));
        if is_unfinished || is_condition || sets_own_variable {
            text.push_str(line);
        }
    }
    text
}

/// Through how many variables and functions a path is followed.
const MAX_STEPS: usize = 3;
const MAX_ARGUMENT_BYTES: usize = 400;

/// The arguments of calls that open files, and the assignments and calls that feed them.
struct OpenedCode(Vec<Range<usize>>);

/// A call or a function's definition.
struct Call<'a> {
    name: &'a str,
    arguments: Range<usize>,
    is_definition: bool,
}

impl OpenedCode {
    fn of(source: &Source) -> Self {
        let code = &source.outline.code;
        let calls = calls(code);
        let opener = pattern!(r"(?i)open|file|stream|path|read|writer|loadtxt|create");
        let mut ranges: Vec<_> = (calls.iter())
            .filter(|call| !call.is_definition && opener.is_match(call.name))
            .map(|call| call.arguments.clone())
            .collect();
        for _ in 0..MAX_STEPS {
            // The text, not the code: a name may stand in a template string.
            let used: HashSet<_> = ranges
                .iter()
                .flat_map(|range| names(&source.text[range.clone()]))
                .collect();
            let passes_on = |call: &&Call<'_>| {
                call.is_definition
                    && names(&code[call.arguments.clone()]).any(|name| used.contains(name))
            };
            let functions: HashSet<_> = calls
                .iter()
                .filter(passes_on)
                .map(|call| call.name)
                .collect();
            let feeding = calls
                .iter()
                .filter(|call| !call.is_definition && functions.contains(call.name));
            ranges.extend(feeding.map(|call| call.arguments.clone()));
            let assigns_used = |statement: &Range<usize>| {
                assigned_name(&code[statement.clone()]).is_some_and(|name| used.contains(name))
            };
            ranges.extend(statements(code).filter(assigns_used));
        }
        Self(ranges)
    }

    /// Whether to take the literal at `offset` for a file that is opened. A name without a folder
    /// always counts, since supplying that file does not change the source.
    fn may_open(&self, offset: usize, is_bare_name: bool) -> bool {
        let mut ranges = self.0.iter();
        ranges.any(|range| range.contains(&offset) || is_bare_name && !range.is_empty())
    }
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let words = code.split(is_separator);
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

/// The variable or macro that a statement sets.
fn assigned_name(statement: &str) -> Option<&str> {
    let assignment =
        pattern!(r"#\s*define\s+(\w+)|([^\s.*&(\[:=!<>]+)\s*(?:\[\w*\]|:[^=]+)?\s*[:+]?=[^=]");
    let found = assignment.captures(statement)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// Ends at a semicolon, or at a line break unless an operator carries it on.
fn statements(code: &str) -> impl Iterator<Item = Range<usize>> {
    let statement = pattern!(r"(?:[=?+(,]\s*\n|\n\s*[?:+.]|[^;\n])+");
    statement.find_iter(code).map(|found| found.range())
}

fn calls(code: &str) -> Vec<Call<'_>> {
    let head = pattern!(r"(?:\b(def|fun|func|fn|function)\s+)?(\w*fstream\s+\w+|\w+)\s*\(");
    let call = |found: regex_lite::Captures<'_>| {
        let (name, start) = (found.get(2)?.range(), found.get(0)?.end());
        let mut depth = 1;
        let length = code[start..]
            .bytes()
            .take(MAX_ARGUMENT_BYTES)
            .position(|byte| {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                depth == 0
            })?;
        let after = code[start + length + 1..].trim_start();
        let has_body = after.starts_with('{') || after.starts_with("throws");
        Some(Call {
            name: &code[name.clone()],
            arguments: start..start + length,
            is_definition: found.get(1).is_some()
                || has_body && !["if", "for", "while", "switch", "catch"].contains(&&code[name]),
        })
    };
    head.captures_iter(code).filter_map(call).collect()
}
