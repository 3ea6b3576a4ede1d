//! A function's arguments with their lengths, as a layout of the notation. Also puts what a page
//! calls `nums[i]` and `nums.length` into that layout's terms.

use regex_lite::Captures;

use super::argument::Argument;
use super::page::Page;
use crate::spec::{self, regex};

/// What stands for the variables until [`Signature::reveal`].
const LETTERS: std::ops::RangeInclusive<char> = 'α'..='ω';
/// Rows of a fixed width up to this are tuples, whose columns each have their own bounds.
const MAX_TUPLE: usize = 4;

#[derive(Default)]
pub(super) struct Signature {
    arguments: Vec<Argument>,
    /// Each variable's letter and name.
    variables: Vec<(char, String)>,
    /// The lengths that no argument states, each with what the page calls it.
    hidden: Vec<(char, String)>,
    /// The equations that give the lengths of strings.
    string_lengths: Vec<String>,
}

impl Signature {
    /// Lists share a length where one of `equations` says so. `None` if an argument has no layout.
    pub fn of(page: &Page, sentences: &[String], equations: &[String]) -> Option<Self> {
        let (mut own, text) = (Self::default(), sentences.join("\n"));
        for at in 0..page.examples.first()?.0.len() {
            let name = page.names.get(at).cloned();
            let name = name.unwrap_or(format!("arg{}", at + 1));
            let values: Option<Vec<_>> = page.examples.iter().map(|it| it.0.get(at)).collect();
            let mut argument = Argument::of(name, &values?, &text)?;
            argument.letter = own.variable(&argument.name)?;
            if argument.is_tree {
                argument.depth = own.variable(&format!("{}Depth", argument.name))?;
            }
            own.arguments.push(argument);
        }
        for at in 0..own.arguments.len() {
            own.name_columns(at, sentences)?;
        }
        for sentence in equations {
            let sentence = own.in_leetcode_terms(sentence);
            for part in regex!(r"[<>!]=?|, | and |\.$").split(&sentence) {
                own.equate(part)?;
            }
        }
        let text = own.in_leetcode_terms(&text);
        for at in 0..own.arguments.len() {
            own.complete_lengths(at, &text)?;
        }
        Some(own)
    }

    fn named(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|it| it.name == name)
    }

    /// A new variable, named as closely to `wanted` as the notation allows.
    fn variable(&mut self, wanted: &str) -> Option<char> {
        let capital = |found: &Captures<'_>| found[1].to_uppercase();
        let mut name = String::from(regex!(r"[\W_]+(\w?)").replace_all(wanted, capital));
        let trial = spec::parse(&format!("{name}\n1 <= {name} <= 2"));
        if name == "i" || name == "j" || !trial.is_ok_and(|it| it.variables.len() == 1) {
            name = format!("the{}", regex!(r"^(\w)").replace(&name, capital));
        }
        while self.variables.iter().any(|other| other.1 == name) {
            name.push('2');
        }
        let letter = { LETTERS }.nth(self.variables.len())?;
        self.variables.push((letter, name));
        Some(letter)
    }

    fn hidden_length(&mut self, name: &str) -> Option<String> {
        let letter = self.variable(name)?;
        self.hidden.push((letter, name.to_owned()));
        Some(letter.to_string())
    }

    fn own_length(&mut self, at: usize, level: usize) -> Option<String> {
        self.hidden_length(&(self.arguments[at].name.clone() + ["Length", "Width"][level]))
    }

    /// By a sentence such as `edges[i] = [u_i, v_i]`.
    fn name_columns(&mut self, at: usize, sentences: &[String]) -> Option<()> {
        let Argument { name, width, .. } = &self.arguments[at];
        let tuple = regex!(r"(?:(\w+)\[\w\] ?= ?)?[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]");
        let in_sentence = |sentence: &String| {
            let is_korean = !sentence.is_ascii() && sentence.contains(name);
            let is_own = |it: &Captures<'_>| it.get(1).map_or(is_korean, |it| it.as_str() == name);
            let list = tuple.captures_iter(sentence).find(is_own)?[2].replace(' ', "");
            (*width == Some(list.split(',').count())).then_some(list)
        };
        let list = sentences.iter().find_map(in_sentence).unwrap_or_default();
        for name in list.split_terminator(',') {
            let letter = self.variable(&regex!(r"_[ijk]$").replace(name, ""))?;
            let argument = &mut self.arguments[at];
            argument.columns.push((letter, name.to_owned()));
            argument.lengths[1] = argument.columns.len().to_string();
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

    /// Gives the lists and strings in `n = a.length = b.length` one length.
    fn equate(&mut self, equation: &str) -> Option<()> {
        let terms = || equation.split('=').map(str::trim);
        let is_term = |term| regex!(r"^[\w.\[\]]+(?: ?[-+*] ?[\w.\[\]]+)*$").is_match(term);
        if !equation.contains('=') || !equation.contains(".length") || !terms().all(is_term) {
            return Some(());
        }
        let lists = Vec::from_iter(terms().filter_map(|term| self.list_measured_by(term)));
        let known = |&(at, level): &(usize, usize)| self.arguments[at].lengths[level].clone();
        let mut length = lists.iter().map(known).find(|it| !it.is_empty());
        for term in terms().filter(|term| !term.contains(['.', '['])) {
            let term = regex!(r"\b(\d+)([a-z])\b").replace(term, "$1*$2");
            for name in regex!(r"[A-Za-z]\w*").find_iter(&term) {
                let name = name.as_str();
                match length.as_ref().and_then(|known| known.parse().ok()) {
                    _ if self.substitute(name, 1) != name => {}
                    // Another name for a length that has one.
                    Some(letter) if name == term => self.hidden.push((letter, name.to_owned())),
                    _ => drop(self.hidden_length(name)?),
                }
            }
            let term = self.substitute(&term, usize::MAX);
            let is_sum = term.contains(['+', '-', '*']);
            length.get_or_insert(if is_sum { format!("({term})") } else { term });
        }
        let length = match (length, lists.first()) {
            (Some(length), _) => length,
            (None, Some(&(at, level))) => self.own_length(at, level)?,
            (None, None) => return Some(()),
        };
        for (at, level) in lists {
            if self.arguments[at].lengths[level].is_empty() {
                self.arguments[at].lengths[level] = length.clone();
            }
        }
        for term in terms() {
            let term = self.substitute(term, 0);
            if term.starts_with('|') && !term.contains(',') {
                self.string_lengths.push(format!("{term} = {length}"));
            }
        }
        Some(())
    }

    fn complete_lengths(&mut self, at: usize, text: &str) -> Option<()> {
        if self.arguments[at].lengths.first() == Some(&String::new()) {
            self.arguments[at].lengths[0] = self.own_length(at, 0)?;
        }
        let argument = &self.arguments[at];
        let (name, [outer, inner]) = (argument.name.clone(), &argument.lengths[..]) else {
            return Some(());
        };
        let is_free = inner.is_empty() && !text.contains(&format!("{name}[i].length"));
        let width = inner.parse().ok().or(argument.width.filter(|_| is_free));
        let is_tuple = |&width: &usize| width <= MAX_TUPLE && outer.parse::<usize>().is_err();
        self.arguments[at].lengths[1] = match width.filter(is_tuple) {
            Some(width) => {
                for suffix in ('A'..).take(width).skip(argument.columns.len()) {
                    let letter = self.variable(&format!("{name}{suffix}"))?;
                    self.arguments[at].columns.push((letter, String::new()));
                }
                width.to_string()
            }
            None if !inner.is_empty() => return Some(()),
            None if argument.is_rectangle => self.own_length(at, 1)?,
            None => format!("{}_i", self.variable(&format!("{name}Width"))?),
        };
        Some(())
    }

    /// Rewrites the other ways to speak of a length or an element as `x.length` and `x[i]`.
    pub fn in_leetcode_terms(&self, sentence: &str) -> String {
        let nodes = |forms: [&str; 2]| {
            let all = self.arguments.iter().filter(|it| it.is_nodes);
            Vec::from_iter(all.map(|it| it.name.clone() + forms[it.lengths.len() - 1])).join(", ")
        };
        let count = |found: &Captures<'_>| match self.named(&found[1]) {
            Some(argument) => format!("{}.length", argument.name),
            None => nodes([".length", "[i].length"]),
        };
        let korean = |found: &Captures<'_>| {
            let part = found.get(3).map_or("", |part| part.as_str());
            let ending = match (self.named(&found[1]), part, found.get(4).is_some()) {
                (None, ..) | (_, "", false) => return found[0].to_owned(),
                (_, "", true) => ".length",
                (_, "행" | "세로", true) if found.get(2).is_none() => ".length",
                (_, _, true) => "[i].length",
                (Some(list), ..) => ["[i]", "[i]", "[i][j]"][list.lengths.len()],
            };
            found[1].to_owned() + ending
        };
        let mut text = sentence.to_owned();
        if self.arguments.iter().any(|it| it.is_nodes) {
            let counts = regex!(
                r"[Tt]he (?:total )?number of (?:the )?nodes? (?:in|of) (?:the |each |both |a )?(?:given |binary |linked )*(\w+)(?: tree| list)?"
            );
            let values = regex!(r"\b(?:List|Tree)?[Nn]ode\.val(?:ue)?\b");
            text = counts.replace_all(&text, count).into();
            text = values.replace_all(&text, nodes(["[i]", "[i][j]"])).into();
        }
        let parts = regex!(
            r"(?:배열 |문자열 )?\b(\w+)(?: 배열)?(?:의|에 있는|에 담긴)? (각 |모든 )?(?:(원소|요소|행|열|세로|가로)(?:\([^()]*\))?(?:의 | |들)?)?(길이|개수|크기)?(?:\([가-힣 ]*\))?"
        );
        text = parts.replace_all(&text, korean).into();
        let sized = regex!(r"^(\w+)[은는] 길이가? (.*)[인의] (?:배열|문자열)입니다");
        let stated = regex!(
            r"^(\S+\.length)(?: is |[은는] )(\w+(?:\.length)?)(?:입니다|[와과] 같습니다)?\.?$"
        );
        for (form, new) in [
            (regex!(r"\.(?:length|size)\(\)"), ".length"),
            (regex!(r" x 10\b"), " * 10"),
            (regex!(r"\]의 길이"), "].length"),
            (sized, "$1.length는 ${2}입니다"),
            (regex!(r"^(\S+\.length) ?: "), "${1}는 "),
            (regex!(r"(\.length) ?\((?:= ?)?(\w)\)"), "$1 = $2"),
            (stated, "$1 = $2"),
        ] {
            text = form.replace_all(&text, new).into();
        }
        text
    }

    /// Puts the variables' letters in a sentence. After `max_bare` names without an index, such a
    /// name is taken for a word.
    pub fn substitute(&self, sentence: &str, mut max_bare: usize) -> String {
        let mut term = |found: &Captures<'_>| {
            let (name, is_length) = (found.get(1)?.as_str(), found.get(3).is_some());
            if let Some(argument) = self.named(name) {
                max_bare = max_bare.checked_sub(usize::from(found[0] == *name))?;
                let indices = found[2].split_terminator(']');
                let indices = indices.map(|it| self.substitute(&it[1..], usize::MAX));
                return argument.term(indices.collect(), is_length);
            }
            let columns = self.arguments.iter().flat_map(|it| &it.columns);
            let form = if is_length { "|@_i|" } else { "@_i" };
            let all = (columns.map(|it| (it, form))).chain(self.hidden.iter().map(|it| (it, "@")));
            let own = all.filter(|(it, _)| it.1 == name && found[2].is_empty());
            let terms = own.map(|(it, form)| form.replace('@', &it.0.to_string()));
            terms.reduce(|list, next| list + ", " + &next)
        };
        let reference =
            regex!(r#""[^"]*"|'[^' ]*'|`[^`]*`|([A-Za-z]\w*)((?:\[[^\[\]]*\])*)(\.length)?"#);
        let replace = |found: &Captures<'_>| term(found).unwrap_or_else(|| found[0].to_owned());
        reference.replace_all(sentence, replace).into()
    }

    /// What "all the values" are: the nodes', or else those of the only list.
    pub fn subjects(&self) -> Vec<String> {
        let mut lists = Vec::from_iter(self.arguments.iter().filter(|it| !it.lengths.is_empty()));
        if lists.len() > 1 {
            lists.retain(|it| it.is_nodes);
        }
        lists.iter().flat_map(|it| it.each("@")).collect()
    }

    /// Puts the variables' names in place of their letters.
    pub fn reveal(&self, text: &str) -> String {
        // The notation reads `2n` as a product, but not `2nums`.
        let text = regex!(r"([\dα-ω])([α-ω])").replace_all(text, "$1*$2");
        let reveal = |text: String, (letter, name): &(char, String)| text.replace(*letter, name);
        (self.variables.iter()).fold(text.replace("_i_", "_"), reveal)
    }

    /// The layout, the `argument:` lines, and the rules that the types give.
    pub fn spec(&self) -> String {
        let is_hidden = |letter: &char| self.hidden.iter().any(|it| it.0 == *letter);
        let mut lines = Vec::from_iter(LETTERS.filter(is_hidden).map(String::from));
        // A list's length may be a later argument.
        let mut arguments = Vec::from_iter(&self.arguments);
        arguments.sort_by_key(|it| !it.lengths.is_empty());
        lines.extend(arguments.into_iter().map(Argument::layout));
        lines.extend(self.arguments.iter().flat_map(Argument::declarations));
        self.reveal(&[lines, self.string_lengths.clone()].concat().join("\n"))
    }
}
