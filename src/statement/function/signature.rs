//! The arguments' types and lengths, as a layout of the notation. Also puts what a page calls
//! `nums[i]` and `nums.length` into that layout's terms.
//!
//! Within a sentence each variable is one Greek letter, since the reader of sentences would take a
//! name such as `digits` for a word.

use regex_lite::Captures;
use serde_json::Value as Json;

use super::page::Page;
use crate::spec::{self, regex};

const LETTERS: &str = "αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΦΨΩ";
/// Rows of a fixed width up to this are tuples, whose columns each have their own bounds.
const MAX_TUPLE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Integer,
    Decimal,
    Boolean,
    Character,
    Text,
}

struct Argument {
    name: String,
    letter: char,
    /// Of its innermost values.
    kind: Type,
    /// For each level of lists, its length once that is known.
    lengths: Vec<Option<String>>,
    /// The lengths of the examples' rows, example by example.
    widths: Vec<Vec<usize>>,
    /// If its rows are tuples: each column's letter, and what the page calls it.
    columns: Vec<(char, String)>,
    has_empty_string: bool,
    is_nodes: bool,
    /// For a binary tree, the variable that holds its shape.
    shape: Option<char>,
}

#[derive(Default)]
pub(super) struct Signature {
    arguments: Vec<Argument>,
    /// The variables' names, in the order of [`LETTERS`].
    names: Vec<String>,
    /// The lengths that no argument states, each with what the page calls it.
    hidden: Vec<(char, String)>,
    /// The equations that give the lengths of strings.
    string_lengths: Vec<String>,
}

impl Signature {
    /// `sentences` are the constraints and then the story. Without `uses_equations`, each list has
    /// a length of its own. `None` if an argument's type is not known, or is nested too deeply.
    pub fn of(page: &Page, sentences: &[String], uses_equations: bool) -> Option<Self> {
        let (mut own, text) = (Self::default(), sentences.join("\n"));
        for at in 0..page.examples.first()?.0.len() {
            let name = page
                .names
                .get(at)
                .cloned()
                .unwrap_or(format!("arg{}", at + 1));
            let values: Option<Vec<&Json>> = page
                .examples
                .iter()
                .map(|example| example.0.get(at))
                .collect();
            own.add_argument(name, &values?, &text)?;
        }
        for at in 0..own.arguments.len() {
            own.name_columns(at, sentences)?;
        }
        for sentence in sentences.iter().filter(|_| uses_equations) {
            let sentence = own.in_leetcode_terms(sentence);
            for part in regex!(r"[<>!]=?|, | and |\.$").split(&sentence) {
                own.equate(part)?;
            }
        }
        for at in 0..own.arguments.len() {
            own.complete_lengths(at, &text, uses_equations)?;
        }
        Some(own)
    }

    fn add_argument(&mut self, name: String, examples: &[&Json], text: &str) -> Option<()> {
        let (mut leaves, mut depth) = (examples.to_vec(), 0);
        while leaves.first().is_some_and(|it| it.is_array()) {
            let lists: Option<Vec<_>> = leaves.iter().map(|it| it.as_array()).collect();
            (leaves, depth) = (lists?.into_iter().flatten().collect(), depth + 1);
        }
        let has_nulls = leaves.extract_if(.., |leaf| leaf.is_null()).count() > 0;
        let is_all = |test: fn(&Json) -> bool| leaves.iter().all(|leaf| test(leaf));
        let has_length = text.contains(&format!(
            "{name}{}.length",
            ["", "[i]", "[i][j]"].get(depth)?
        ));
        let kind = match () {
            _ if is_all(Json::is_i64) => Type::Integer,
            _ if is_all(Json::is_number) => Type::Decimal,
            _ if is_all(Json::is_boolean) => Type::Boolean,
            _ if is_all(|it| it.as_str().is_some_and(|it| it.chars().count() == 1))
                && !has_length
                && !text.contains("의 길이") =>
            {
                Type::Character
            }
            _ => is_all(Json::is_string).then_some(Type::Text)?,
        };
        let is_list = regex!(r"(?i)head|list|^l\d").is_match(&name);
        let is_nodes = has_nulls
            || regex!(r"(?i)node\.val|number of nodes").is_match(text)
                && depth > 0
                && (is_list || regex!(r"(?i)root|^[pq]$").is_match(&name));
        let is_tree = is_nodes && !is_list;
        (!is_tree || depth == 1).then_some(())?;
        let rows = |example: &&Json| {
            Vec::from_iter(
                example
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(|row| Some(row.as_array()?.len())),
            )
        };
        let argument = Argument {
            letter: self.variable(&name)?,
            shape: if is_tree {
                Some(self.variable(&format!("{name}Depth"))?)
            } else {
                None
            },
            lengths: vec![None; depth],
            widths: examples.iter().map(rows).collect(),
            columns: Vec::new(),
            has_empty_string: leaves.iter().any(|leaf| *leaf == ""),
            name,
            kind,
            is_nodes,
        };
        self.arguments.push(argument);
        Some(())
    }

    /// A new variable, named as closely to `wanted` as the notation allows.
    fn variable(&mut self, wanted: &str) -> Option<char> {
        let capital = |found: &Captures<'_>| found[1].to_uppercase();
        let mut name = regex!(r"[\W_]+(\w?)")
            .replace_all(wanted, capital)
            .into_owned();
        let is_usable = |name: &String| {
            let format = spec::parse(&format!("{name}\n1 <= {name} <= 2"));
            !["i", "j"].contains(&&**name) && format.is_ok_and(|it| it.variables.len() == 1)
        };
        if !is_usable(&name) {
            name = format!("the{}", regex!(r"^(\w)").replace(&name, capital));
        }
        while self.names.contains(&name) {
            name.push('2');
        }
        self.names.push(name);
        LETTERS.chars().nth(self.names.len() - 1)
    }

    fn hidden_length(&mut self, name: &str) -> Option<String> {
        let letter = self.variable(name)?;
        self.hidden.push((letter, name.to_owned()));
        Some(letter.to_string())
    }

    /// By a sentence such as `edges[i] = [u_i, v_i]`.
    fn name_columns(&mut self, at: usize, sentences: &[String]) -> Option<()> {
        let argument = &self.arguments[at];
        let tuple = regex!(r"(?:(\w+)\[\w\] ?= ?)?[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]");
        let in_sentence = |sentence: &String| {
            let is_korean = !sentence.is_ascii() && sentence.contains(&argument.name);
            let mut all = tuple.captures_iter(sentence);
            let found = all.find(|it| {
                it.get(1)
                    .map_or(is_korean, |name| name.as_str() == argument.name)
            })?;
            let names: Vec<String> = found[2]
                .split(',')
                .map(|name| name.trim().to_owned())
                .collect();
            (argument.fixed_width() == Some(names.len())).then_some(names)
        };
        for name in sentences.iter().find_map(in_sentence).unwrap_or_default() {
            let letter = self.variable(&regex!(r"_[ijk]$").replace(&name, ""))?;
            self.arguments[at].columns.push((letter, name));
            self.arguments[at].lengths[1] = Some(self.arguments[at].columns.len().to_string());
        }
        Some(())
    }

    /// The argument and the level of lists that a text such as `grid[i].length` measures.
    fn list_measured_by(&self, term: &str) -> Option<(usize, usize)> {
        let found = regex!(r"^(\w+)(\[\w\])?\.length$").captures(term)?;
        let at = self.arguments.iter().position(|it| it.name == found[1])?;
        let level = usize::from(found.get(2).is_some());
        (level < self.arguments[at].lengths.len()).then_some((at, level))
    }

    /// Gives the lists in `n = a.length = b.length` one length.
    fn equate(&mut self, equation: &str) -> Option<()> {
        let terms: Vec<&str> = equation.split('=').map(str::trim).collect();
        let is_term = |term: &&str| regex!(r"^[\w.\[\]]+(?: ?[-+*] ?[\w.\[\]]+)*$").is_match(term);
        if terms.len() < 2
            || !terms.iter().all(is_term)
            || !terms.iter().any(|it| it.ends_with(".length"))
        {
            return Some(());
        }
        let lists: Vec<(usize, usize)> = terms
            .iter()
            .filter_map(|term| self.list_measured_by(term))
            .collect();
        let mut length = lists
            .iter()
            .find_map(|&(at, level)| self.arguments[at].lengths[level].clone());
        for term in terms.iter().filter(|term| !term.contains(['.', '['])) {
            let term = regex!(r"\b(\d+)([a-z])\b").replace(term, "$1*$2");
            for name in regex!(r"[A-Za-z]\w*")
                .find_iter(&term)
                .map(|name| name.as_str())
            {
                let is_known = self.arguments.iter().any(|it| it.name == name)
                    || self.hidden.iter().any(|it| it.1 == name);
                match &length {
                    _ if is_known => {}
                    // Another name for a length that has one.
                    Some(known) if known.chars().count() == 1 && name == term => {
                        self.hidden.push((known.chars().next()?, name.to_owned()))
                    }
                    _ => drop(self.hidden_length(name)?),
                }
            }
            let term = self.substitute(&term, usize::MAX);
            length.get_or_insert(if term.contains(['+', '-', '*']) {
                format!("({term})")
            } else {
                term
            });
        }
        for (at, level) in lists {
            if length.is_none() {
                length = Some(self.hidden_length(&self.arguments[at].length_name(level))?);
            }
            let own = &mut self.arguments[at].lengths[level];
            *own = own.take().or(length.clone());
        }
        let measures = terms
            .iter()
            .map(|term| self.substitute(term, 0))
            .filter(|term| term.starts_with('|') && !term.contains(','));
        let rules: Vec<String> = measures
            .filter_map(|term| Some(format!("{term} = {}", length.as_ref()?)))
            .collect();
        self.string_lengths.extend(rules);
        Some(())
    }

    fn complete_lengths(&mut self, at: usize, text: &str, uses_equations: bool) -> Option<()> {
        if self.arguments[at].lengths.first() == Some(&None) {
            self.arguments[at].lengths[0] =
                Some(self.hidden_length(&self.arguments[at].length_name(0))?);
        }
        let argument = &self.arguments[at];
        let [Some(outer), inner] = &argument.lengths[..] else {
            return Some(());
        };
        let is_bounded = self
            .in_leetcode_terms(text)
            .contains(&format!("{}[i].length", argument.name));
        let width = match inner {
            Some(stated) => stated.parse().ok(),
            None => argument
                .fixed_width()
                .filter(|_| !is_bounded || !uses_equations),
        };
        let is_rectangle = argument
            .widths
            .iter()
            .all(|rows| rows.iter().all(|row| *row == rows[0]));
        let (name, is_known) = (argument.name.clone(), inner.is_some());
        match width.filter(|&width| width <= MAX_TUPLE && outer.parse::<usize>().is_err()) {
            Some(width) => {
                for suffix in "ABCD".chars().take(width).skip(argument.columns.len()) {
                    let letter = self.variable(&format!("{name}{suffix}"))?;
                    self.arguments[at].columns.push((letter, String::new()));
                }
                self.arguments[at].lengths[1] = Some(width.to_string());
            }
            None if is_known => {}
            None if is_rectangle => {
                self.arguments[at].lengths[1] = Some(self.hidden_length(&format!("{name}Width"))?)
            }
            None => {
                self.arguments[at].lengths[1] =
                    Some(format!("{}_i", self.variable(&format!("{name}Width"))?))
            }
        }
        Some(())
    }

    /// Rewrites the other ways to speak of a length or an element as `x.length` and `x[i]`.
    pub fn in_leetcode_terms(&self, sentence: &str) -> String {
        let nodes = |part: &dyn Fn(&Argument) -> String| {
            let all = self.arguments.iter().filter(|it| it.is_nodes);
            all.map(part).collect::<Vec<_>>().join(", ")
        };
        let named = |name: &str| self.arguments.iter().find(|it| it.name == name);
        let count = |found: &Captures<'_>| match named(&found[1]) {
            Some(argument) => format!("{}.length", argument.name),
            None => {
                nodes(&|it| format!("{}{}.length", it.name, "[i]".repeat(it.lengths.len() - 1)))
            }
        };
        let value = |_: &Captures<'_>| {
            nodes(&|it| it.name.clone() + ["[i]", "[i][j]"][it.lengths.len() - 1])
        };
        let korean = |found: &Captures<'_>| {
            let Some(argument) = named(&found[1]) else {
                return found[0].to_owned();
            };
            let part = found.get(3).map_or("", |part| part.as_str());
            let levels = match (part, found.get(4).is_some()) {
                ("" | "행" | "세로", true) if found.get(2).is_none() || part.is_empty() => 0,
                ("", false) => return found[0].to_owned(),
                (_, true) => 1,
                (_, false) => argument.lengths.len().max(1),
            };
            let indices = ["", "[i]", "[i][j]"][levels];
            format!(
                "{}{indices}{}",
                argument.name,
                if found.get(4).is_some() {
                    ".length"
                } else {
                    ""
                }
            )
        };
        let mut text = regex!(r"\.(?:length|size)\(\)")
            .replace_all(sentence, ".length")
            .replace(" x 10", " * 10");
        if self.arguments.iter().any(|it| it.is_nodes) {
            let counts = regex!(
                r"[Tt]he (?:total )?number of (?:the )?nodes? (?:in|of) (?:the |each |both |a )?(?:given |binary |linked )*(\w+)(?: tree| list)?"
            );
            text = counts.replace_all(&text, count).into_owned();
            text = regex!(r"\b(?:List|Tree)?[Nn]ode\.val(?:ue)?\b")
                .replace_all(&text, value)
                .into_owned();
        }
        let parts = regex!(
            r"(?:배열 |문자열 )?\b(\w+)(?: 배열)?(?:의|에 있는|에 담긴)? (각 |모든 )?(?:(원소|요소|행|열|세로|가로)(?:\([^()]*\))?(?:의 | |들)?)?(길이|개수|크기)?(?:\([가-힣 ]*\))?"
        );
        text = if text.is_ascii() {
            text
        } else {
            parts.replace_all(&text, korean).into_owned()
        };
        let rewrites = [
            (regex!(r"\]의 길이"), "].length"),
            (
                regex!(r"^(\w+)[은는] 길이가? (.*)[인의] (?:배열|문자열)입니다"),
                "$1.length는 ${2}입니다",
            ),
            (regex!(r"^(\S+\.length) ?: "), "${1}는 "),
            (regex!(r"(\.length) ?\((?:= ?)?(\w)\)"), "$1 = $2"),
            (
                regex!(r"^(\S+\.length)(?: is |[은는] )(\w+)(?:입니다)?\.?$"),
                "$1 = $2",
            ),
        ];
        (rewrites.iter()).fold(text, |text, (form, new)| {
            form.replace_all(&text, *new).into_owned()
        })
    }

    /// Puts the variables' letters in a sentence. After `max_bare` names without an index, such a
    /// name is taken for a word.
    pub fn substitute(&self, sentence: &str, mut max_bare: usize) -> String {
        let reference =
            regex!(r#""[^"]*"|'[^' ]*'|`[^`]*`|([A-Za-z]\w*)((?:\[[^\[\]]*\])*)(\.length)?"#);
        let replace = |found: &Captures<'_>| {
            let name = found.get(1)?.as_str();
            let indices: Vec<String> = regex!(r"\[([^\]]*)\]")
                .captures_iter(&found[2])
                .map(|it| self.substitute(&it[1], usize::MAX))
                .collect();
            let is_length = found.get(3).is_some();
            let argument = self.arguments.iter().find(|it| it.name == name);
            if let Some(argument) = argument {
                if indices.is_empty() && !is_length {
                    max_bare = max_bare.checked_sub(1)?;
                }
                return argument.term(&indices, is_length);
            }
            let columns = self
                .arguments
                .iter()
                .flat_map(|it| &it.columns)
                .filter(|it| it.1 == name);
            let columns = columns.map(|it| {
                if is_length {
                    format!("|{}_i|", it.0)
                } else {
                    format!("{}_i", it.0)
                }
            });
            let hidden = self
                .hidden
                .iter()
                .filter(|it| it.1 == name)
                .map(|it| it.0.to_string());
            Some(columns.chain(hidden).collect::<Vec<_>>().join(", "))
                .filter(|all| !all.is_empty() && indices.is_empty())
        };
        let mut replace = replace;
        reference
            .replace_all(sentence, |found: &Captures<'_>| {
                replace(found).unwrap_or_else(|| found[0].to_owned())
            })
            .into_owned()
    }

    /// What "all the values" are: the nodes', or else those of the only list.
    pub fn subjects(&self) -> Vec<String> {
        let mut lists: Vec<&Argument> = self
            .arguments
            .iter()
            .filter(|it| !it.lengths.is_empty())
            .collect();
        if lists.len() > 1 {
            lists.retain(|it| it.is_nodes);
        }
        lists.into_iter().flat_map(Argument::letters).collect()
    }

    /// Puts the variables' names in place of their letters.
    pub fn reveal(&self, text: &str) -> String {
        // The notation reads `2n` as a product, but not `2nums`.
        let text = regex!(r"([\dα-ω])([α-ω])")
            .replace_all(text, "$1*$2")
            .replace("_i_", "_");
        let name = |letter: char| {
            LETTERS
                .chars()
                .position(|own| own == letter)
                .and_then(|at| self.names.get(at))
        };
        text.chars()
            .map(|letter| name(letter).cloned().unwrap_or(letter.to_string()))
            .collect()
    }

    /// The layout with the `argument:` lines, and the rules that the types give.
    pub fn layout(&self) -> (String, Vec<String>) {
        let mut lines: Vec<String> = self
            .hidden
            .iter()
            .map(|it| it.0.to_string())
            .filter(|it| !it.is_ascii())
            .collect();
        lines.sort();
        lines.dedup();
        // A list's length may be a later argument.
        let (values, lists): (Vec<_>, Vec<_>) =
            self.arguments.iter().partition(|it| it.lengths.is_empty());
        lines.extend(values.into_iter().chain(lists).map(Argument::layout));
        lines.extend(
            self.arguments
                .iter()
                .map(|it| format!("argument: {}", it.form())),
        );
        let rules = self
            .arguments
            .iter()
            .flat_map(Argument::rules)
            .chain(self.string_lengths.clone());
        (
            self.reveal(&lines.join("\n")),
            rules.map(|rule| self.reveal(&rule)).collect(),
        )
    }
}

impl Argument {
    fn fixed_width(&self) -> Option<usize> {
        let mut widths = self.widths.iter().flatten();
        widths
            .next()
            .copied()
            .filter(|first| widths.all(|width| width == first))
    }

    fn length_name(&self, level: usize) -> String {
        format!("{}{}", self.name, ["Length", "Width"][level])
    }

    fn letters(&self) -> Vec<String> {
        match self.columns.is_empty() {
            true => vec![self.letter.to_string()],
            false => self
                .columns
                .iter()
                .map(|column| column.0.to_string())
                .collect(),
        }
    }

    /// What `name[indices]` is in the notation, or its length.
    fn term(&self, indices: &[String], is_length: bool) -> Option<String> {
        let depth = self.lengths.len();
        if is_length && indices.len() < depth {
            return self.lengths[indices.len()].clone();
        }
        let (mut letters, mut indices) = (self.letters(), indices.to_vec());
        // The notation counts a string's characters from 1.
        if let Some(last) = indices
            .get_mut(depth)
            .filter(|last| !["i", "j"].contains(&last.as_str()))
        {
            *last = last
                .parse()
                .map_or(format!("{last}+1"), |index: usize| (index + 1).to_string());
        }
        if !self.columns.is_empty() && indices.len() > 1 {
            if let Ok(column) = indices.remove(1).parse::<usize>() {
                letters = vec![letters.get(column)?.clone()];
            }
        } else if self.columns.is_empty() && indices.len() < depth {
            indices.clear();
        }
        let subscript = match &indices[..] {
            [] => String::new(),
            [index] if index.chars().count() == 1 => format!("_{index}"),
            _ => format!("_{{{}}}", indices.join(",")),
        };
        let bar = if is_length { "|" } else { "" };
        (!is_length || self.kind == Type::Text).then_some(())?;
        Some(
            letters
                .iter()
                .map(|letter| format!("{bar}{letter}{subscript}{bar}"))
                .collect::<Vec<_>>()
                .join(", "),
        )
    }

    fn layout(&self) -> String {
        let length = |level: usize| self.lengths[level].as_deref().unwrap_or_default();
        let last = |length: &str| {
            length
                .parse()
                .map_or(format!("{length}-1"), |count: i64| (count - 1).to_string())
        };
        let letter = self.letter;
        let row = |index: &str| match self.lengths.len() {
            2 if self.columns.is_empty() => {
                let width = length(1).replace("_i", &format!("_{{{index}}}"));
                let lead = if width == length(1) {
                    String::new()
                } else {
                    format!("{width} ")
                };
                let dots = if self.kind == Type::Character && lead.is_empty() {
                    "..."
                } else {
                    " ... "
                };
                format!(
                    "{lead}{letter}_{{{index},0}}{dots}{letter}_{{{index},{}}}",
                    last(&width)
                )
            }
            _ => {
                let letters = self
                    .letters()
                    .into_iter()
                    .chain(self.shape.map(String::from));
                letters
                    .map(|letter| format!("{letter}_{{{index}}}"))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        };
        match self.lengths.len() {
            0 => letter.to_string(),
            1 if self.shape.is_none() && self.kind != Type::Text => {
                format!("{} ... {}", row("0"), row(&last(length(0))))
            }
            _ => format!("{}\n...\n{}", row("0"), row(&last(length(0)))),
        }
    }

    fn form(&self) -> String {
        match (self.shape, &self.columns[..]) {
            (Some(shape), _) => format!("tree({}, {shape})", self.letter),
            (None, []) => (self.lengths.iter()).fold(self.letter.to_string(), |inner, _| {
                format!("[{inner}, ...]")
            }),
            (None, _) => format!("[[{}], ...]", self.letters().join(", ")),
        }
    }

    fn rules(&self) -> Vec<String> {
        let rule = |letter: String| match self.kind {
            Type::Integer => format!("integer({letter})"),
            Type::Decimal => format!("decimal({letter})"),
            Type::Boolean => format!("{letter} in {{true, false}}"),
            Type::Character => format!("character({letter})"),
            Type::Text => format!("string({letter})"),
        };
        let shape = (self.shape.zip(self.lengths.first().cloned().flatten()))
            .map(|(shape, count)| format!("0 <= {shape}_i < {count}"));
        let empty = self
            .letters()
            .into_iter()
            .filter(|_| self.has_empty_string)
            .map(|letter| format!("0 <= |{letter}|"));
        self.letters()
            .into_iter()
            .map(rule)
            .chain(shape)
            .chain(empty)
            .collect()
    }
}
