//! Finds the function that a site would call, and reads its signature.

use std::ops::Range;

use regex_lite::{Regex, escape};

use crate::run::judge::OnlineJudge;
use crate::run::language::Language;
use crate::run::source::{Source, pattern};

/// The name that Programmers calls.
const PROGRAMMERS_NAME: &str = "solution";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::run) struct Entry {
    pub(super) name: String,
    /// As they are written, without `self` and those that have a default.
    pub(super) parameters: Vec<String>,
    /// For each parameter of a script: a node type such as `ListNode[]`, or nothing.
    pub(super) kinds: Vec<String>,
    /// The same for its result, which may also be `void`, `bool` or `number`.
    pub(super) result: String,
}

/// Why a function-style source cannot be run.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::run) enum Unsupported {
    /// Its class is constructed with arguments.
    Design,
    /// It is neither a program nor a function that a driver can call.
    NoEntry,
    SeveralEntries(Vec<String>),
    Type(String),
    Library(String),
}

/// A function or a method. The ranges are in the source.
struct Definition<'a> {
    name: &'a str,
    is_private: bool,
    parameters: Range<usize>,
    /// Where its result's type is, among other words.
    result: Range<usize>,
    /// With the comments before it.
    whole: Range<usize>,
    body: Range<usize>,
}

impl Entry {
    /// `None` for an ordinary program. One that calls the function itself is taken for such, unless
    /// it reads no input and `judge` calls functions: those calls are then its author's own tests.
    pub(in crate::run) fn find(
        source: &Source,
        language: Language,
        judge: OnlineJudge,
    ) -> Result<Option<Self>, Unsupported> {
        let code = &source.outline.code;
        let definitions = match language {
            Language::Python | Language::Pypy => python_definitions(code),
            Language::Java | Language::Cpp => c_definitions(source),
            Language::Javascript => javascript_definitions(source),
            _ => Vec::new(),
        };
        let is_script = matches!(
            language,
            Language::Python | Language::Pypy | Language::Javascript
        );
        let is_wanted = judge.rules().calls_function;
        if definitions.is_empty() && !is_wanted {
            return Ok(None);
        }
        let reads_input = reads_input(code, language);
        let candidates = candidates(&definitions, code);
        let has_main = match is_script {
            true if candidates.is_empty() => {
                reads_input || pattern!(r"\b(?:print|write|log)\s*\(").is_match(code)
            }
            true => reads_input || is_called_from_outside(&candidates, &definitions, code),
            false => pattern!(r"\bmain\s*\(").is_match(code),
        };
        if has_main && (reads_input || !is_wanted || candidates.is_empty()) {
            return Ok(None);
        }
        let is_constructor = |it: &&Definition| ["Solution", "__init__"].contains(&it.name);
        let takes_arguments =
            |it: &Definition| !parameters(&code[it.parameters.clone()]).is_empty();
        if definitions
            .iter()
            .filter(is_constructor)
            .any(takes_arguments)
        {
            return Err(Unsupported::Design);
        }
        match &candidates[..] {
            [] if is_wanted => Err(Unsupported::NoEntry),
            [] => Ok(None),
            [only] => Self::of(only, source, language, is_script).map(Some),
            several => Err(Unsupported::SeveralEntries(
                several.iter().map(|it| it.name.to_owned()).collect(),
            )),
        }
    }

    fn of(
        definition: &Definition,
        source: &Source,
        language: Language,
        is_script: bool,
    ) -> Result<Self, Unsupported> {
        let code = &source.outline.code;
        // A Python annotation may be a string, which the outline has blanked.
        let written = if is_script { &source.text } else { code };
        let mut entry = Self {
            name: definition.name.to_owned(),
            parameters: parameters(&written[definition.parameters.clone()]),
            kinds: Vec::new(),
            result: String::new(),
        };
        // Programmers has only plain types, and supplies nothing.
        if entry.judge() == OnlineJudge::Programmers {
            let is_counted = language != Language::Javascript
                && !code[definition.parameters.clone()].contains(['*', '=']);
            entry.kinds = vec![
                String::new();
                if is_counted {
                    entry.parameters.len()
                } else {
                    0
                }
            ];
            return Ok(entry);
        }
        let text = &source.text[definition.whole.clone()];
        let documented = |form: &str| Some(Regex::new(form).ok()?.captures(text)?[1].to_owned());
        for parameter in &entry.parameters {
            let declared = match parameter.split_once(':').filter(|_| is_script) {
                Some((_, annotation)) => Some(annotation.to_owned()),
                None if is_script => documented(&format!(r":type {}:(.*)", escape(parameter)))
                    .or_else(|| {
                        documented(&format!(r"@param +\{{(.*)\}} +{}\b", escape(parameter)))
                    }),
                None => Some(pattern!(r"\w+\s*$").replace(parameter, "").into_owned()),
            };
            let declared = declared.unwrap_or_else(|| type_by_name(parameter, code).to_owned());
            entry.kinds.push(node_kind(&declared)?);
        }
        let result = Some(written[definition.result.clone()].trim().to_owned())
            .filter(|result| !result.is_empty())
            .or_else(|| documented(r"(?::rtype:|@returns? +\{)([^}\n]*)"));
        let returns_value = pattern!(r"\breturn[ \t]*[^\s;}]")
            .is_match(&code[definition.body.clone()])
            || code[..definition.body.start].trim_end().ends_with("=>");
        entry.result = match result.as_deref().map(str::trim) {
            Some(result) if pattern!(r"^(None|void)\b").is_match(result) => "void".to_owned(),
            Some("bool" | "boolean") => "bool".to_owned(),
            Some("number") => "number".to_owned(),
            Some(result) if is_script || result.contains("Node") => node_kind(result)?,
            None if !returns_value => "void".to_owned(),
            _ => String::new(),
        };
        let library = pattern!(r"\bnew ((?:Min|Max)?PriorityQueue|Queue|Deque)\b|\b(_)\.\w+\(");
        let mut used = library
            .captures_iter(code)
            .filter_map(|it| it.get(1).or(it.get(2)));
        match used.find(|name| language == Language::Javascript && !defines(code, name.as_str())) {
            Some(name) => Err(Unsupported::Library(name.as_str().to_owned())),
            None => Ok(entry),
        }
    }

    pub(in crate::run) fn judge(&self) -> OnlineJudge {
        match self.name == PROGRAMMERS_NAME {
            true => OnlineJudge::Programmers,
            false => OnlineJudge::Leetcode,
        }
    }
}

/// Whether the code has a class or a constant of this name.
pub(super) fn defines(code: &str, name: &str) -> bool {
    let form = format!(
        r"\b(?:class|struct|record|function|const|var|let)\s+{name}\b\s*[^\s*&\w]|\bclass\s+{name}\s+(?:extends|implements)\b"
    );
    Regex::new(&form).is_ok_and(|it| it.is_match(code))
}

fn reads_input(code: &str, language: Language) -> bool {
    match language {
        Language::Python | Language::Pypy => {
            // Solutions often keep this line from a template, and never use it.
            let code = pattern!(r"\binput\s*=\s*[\w.]*stdin\.readline\b").replace_all(code, "");
            pattern!(r"\b(?:(?:input|open)\s*\(|stdin\b|argv\b|fileinput\b|os\.read\b)")
                .is_match(&code)
        }
        Language::Javascript => {
            pattern!(r"\b(?:require\s*\(|process\s*\.|import\b)").is_match(code)
        }
        _ => pattern!(r"\b(?:System\s*\.\s*in|cin|f?scanf|stdin|getchar\w*|gets|read|argv)\b")
            .is_match(code),
    }
}

/// `solution`, or else the public functions with parameters that no other one calls.
fn candidates<'a>(all: &'a [Definition<'a>], code: &str) -> Vec<&'a Definition<'a>> {
    let is_open = |it: &&Definition| {
        let is_special = ["Solution", "main"].contains(&it.name) || it.name.starts_with('_');
        !it.is_private && !is_special && !parameters(&code[it.parameters.clone()]).is_empty()
    };
    if let Some(named) = all.iter().find(|it| it.name == PROGRAMMERS_NAME) {
        return vec![named];
    }
    let is_helper = |it: &Definition| {
        let mut others = all
            .iter()
            .filter(|other| other.name != it.name && other.name != "main");
        others.any(|other| has_word(&code[other.body.clone()], it.name))
    };
    let mut open: Vec<&Definition> = all.iter().filter(is_open).collect();
    // Of overloads, and of functions that all call each other, the first is the site's.
    let first = open.first().copied();
    open.retain(|it| !is_helper(it));
    open.dedup_by_key(|it| it.name);
    if open.is_empty() {
        Vec::from_iter(first)
    } else {
        open
    }
}

fn is_called_from_outside(candidates: &[&Definition], all: &[Definition], code: &str) -> bool {
    let calls =
        pattern!(r"(\bclass\s+|\bdef\s+|\bfunction\s+|\.)?\b(\w+)\s*\(").captures_iter(code);
    calls.filter(|call| call.get(1).is_none()).any(|call| {
        let at = call.get(0).map_or(0, |whole| whole.start());
        (&call[2] == "Solution" || candidates.iter().any(|it| it.name == &call[2]))
            && !all.iter().any(|it| it.body.contains(&at))
    })
}

fn has_word(code: &str, word: &str) -> bool {
    code.split(|it: char| !it.is_alphanumeric() && it != '_')
        .any(|own| own == word)
}

fn parameters(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = list.split(|next| {
        depth += i32::from("<[{".contains(next)) - i32::from(">]}".contains(next));
        next == ',' && depth == 0
    });
    let is_given = |part: &&str| !["", "self", "cls", "void"].contains(part) && !part.contains('=');
    parts
        .map(str::trim)
        .filter(is_given)
        .map(str::to_owned)
        .collect()
}

/// The site's own names tell the nodes of a source that has no types.
fn type_by_name(parameter: &str, code: &str) -> &'static str {
    let is = |names: &Regex, field| names.is_match(parameter) && code.contains(field);
    if is(pattern!(r"^(?:(?:sub)?[rR]oot\d?|[pq]|t\d)$"), ".left") {
        "TreeNode"
    } else if is(pattern!(r"^(?:head|l\d|list\d)$"), ".next") {
        "ListNode"
    } else if is(pattern!(r"^lists$"), ".next") {
        "ListNode[]"
    } else {
        ""
    }
}

fn node_kind(declared: &str) -> Result<String, Unsupported> {
    const PLAIN: &str = "List ArrayList Array Optional Sequence Tuple Set Union None String Integer \
                         Long Float Double Boolean Character Number";
    let classes = pattern!(r"\b_?[A-Z][a-z]\w+")
        .find_iter(declared)
        .map(|it| it.as_str());
    let mut kind = String::new();
    for class in classes.filter(|class| !has_word(PLAIN, class)) {
        if !["ListNode", "TreeNode"].contains(&class) {
            return Err(Unsupported::Type(class.to_owned()));
        }
        let depth = pattern!(r"\b[Ll]ist\[|\[\]").find_iter(declared).count();
        kind = class.to_owned() + &"[]".repeat(depth);
    }
    Ok(kind)
}

/// `solution`, or the methods of the last `class Solution`.
fn python_definitions(code: &str) -> Vec<Definition<'_>> {
    let last = |form: &Regex| form.find_iter(code).last().map(|it| it.range());
    let function = last(pattern!(
        r"(?m)^(?:def +solution\b|solution *=).*(?:\n(?:[ \t)].*)?)*"
    ));
    let class = || last(pattern!(r"(?m)^class +Solution\b.*(?:\n(?:[ \t].*)?)*"));
    let Some(range) = function.or_else(class) else {
        return Vec::new();
    };
    let form = pattern!(
        r"(?m)^([ \t]*)def +(\w+) *\(([^)]*)\)\s*(?:->([^:]*))?:|^()(solution) *= *lambda\b([^:]*):"
    );
    let mut all: Vec<Definition> = Vec::new();
    let mut indent = None;
    for found in form.captures_iter(&code[range.clone()]) {
        let part = |group: usize| {
            let part = found
                .get(group)
                .or(found.get(group + 4))
                .map_or(0..0, |it| it.range());
            range.start + part.start..range.start + part.end
        };
        if *indent.get_or_insert(part(1).len()) != part(1).len() {
            continue;
        }
        if let Some(previous) = all.last_mut() {
            (previous.body.end, previous.whole.end) = (part(0).start, part(0).start);
        }
        all.push(Definition {
            name: &code[part(2)],
            is_private: false,
            parameters: part(3),
            result: part(4),
            whole: part(0).start..range.end,
            body: part(0).end..range.end,
        });
    }
    all
}

/// Each outermost block in `range`, with the code between it and the statement before it.
fn blocks(source: &Source, range: Range<usize>) -> Vec<(Range<usize>, Range<usize>)> {
    let (code, mut at, mut all) = (&source.outline.code, range.start, Vec::new());
    while let Some(open) = code.get(at..range.end).and_then(|rest| rest.find('{')) {
        let open = at + open;
        let start = code[at..open].rfind(';').map_or(at, |end| at + end + 1);
        let close = source.outline.end_of_block(open);
        all.push((start..open, open + 1..close));
        at = close + 1;
    }
    all
}

/// The methods of `class Solution`, or else the free function `solution`.
fn c_definitions(source: &Source) -> Vec<Definition<'_>> {
    let code = &source.outline.code;
    if !code.contains("olution") {
        return Vec::new();
    }
    let outer = blocks(source, 0..code.len());
    let is_class = |head: &Range<usize>| {
        pattern!(r"\b(?:class|struct)\s+Solution\b").is_match(&code[head.clone()])
    };
    let class = outer
        .iter()
        .find(|(head, _)| is_class(head))
        .map(|it| it.1.clone());
    let has_labels =
        class.is_some() && pattern!(r"\bclass\s+Solution\b[\s\S]*\bpublic\s*:").is_match(code);
    let members = class.clone().map_or(outer, |body| blocks(source, body));
    let form = pattern!(
        r"([^\n:]*(?:::[^\n:]*)*?)\b(\w+)\s*\(([^()]*)\)\s*(?:const\b|noexcept\b|throws\b|->|:|$)"
    );
    let definitions = members.into_iter().filter_map(|(head, body)| {
        let found = form.captures(&code[head.clone()])?;
        let part = |group| {
            found
                .get(group)
                .map_or(0..0, |it| head.start + it.start()..head.start + it.end())
        };
        let before = &code[class.as_ref().map_or(0, |it| it.start)..head.end];
        let label = pattern!(r"\b(public|private|protected)\s*:")
            .captures_iter(before)
            .last();
        Some(Definition {
            name: &code[part(2)],
            is_private: has_word(&found[1], "private")
                || label.map_or(has_labels, |it| &it[1] != "public"),
            parameters: part(3),
            result: part(1),
            whole: head.start..body.end,
            body,
        })
    });
    definitions
        .filter(|it| class.is_some() || it.name == PROGRAMMERS_NAME)
        .collect()
}

/// The functions at the top level.
fn javascript_definitions(source: &Source) -> Vec<Definition<'_>> {
    let code = &source.outline.code;
    let form = pattern!(
        r"\b(?:function\s+(\w+)\s*|(\w+)\s*=\s*(?:function\s*\w*\s*)?)(?:\(([^()]*)\)\s*(?:=>\s*\{?|\{)|(\w+)\s*=>\s*\{?)"
    );
    let blocks = blocks(source, 0..code.len());
    let mut all: Vec<Definition> = Vec::new();
    for found in form.captures_iter(code) {
        let part = |group: usize| {
            found
                .get(group)
                .or(found.get(group + 1))
                .map_or(0..0, |it| it.range())
        };
        let Range { start, end } = part(0);
        if blocks.iter().any(|(_, body)| body.contains(&start)) {
            continue;
        }
        let block = blocks.iter().find(|(_, body)| body.start == end);
        let body = block.map_or(end..end + code[end..].find('\n').unwrap_or(0), |it| {
            it.1.clone()
        });
        all.push(Definition {
            name: &code[part(1)],
            // A design problem's methods are assigned to a prototype.
            is_private: code[..start].ends_with('.'),
            parameters: part(3),
            result: 0..0,
            whole: all.last().map_or(0, |it| it.body.end.min(start))..body.end,
            body,
        });
    }
    all
}
