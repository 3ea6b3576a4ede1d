//! Gathers what the sentences say of the input: its lines, the values on them, and the rules on those.

mod naming;
mod subjects;

use super::names::{Name, names_in};
use crate::spec::regex;

/// Values that one phrase introduces: "two integers n and k", "n numbers", "the description of a road".
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub count: Option<String>,
    pub names: Vec<Name>,
    /// The subscripts of `a_0, ..., a_n`.
    pub run: Option<(String, String)>,
    pub about: String,
    pub is_text: bool,
    /// The statement names none of them.
    pub is_unnamed: bool,
    /// A rule speaks of all of them at once.
    pub has_rules: bool,
    /// It is called a matrix or a table, so a size gives its width.
    pub is_table: bool,
    /// A later sentence added it to its line, perhaps only to describe the others again.
    pub is_afterthought: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// How often it repeats. `?` if the statement does not say.
    pub repeat: Option<String>,
    pub groups: Vec<usize>,
    /// The kinds of query that it may be, as lines of a layout.
    pub kinds: Vec<String>,
    pub starts_case: bool,
    pub is_empty: bool,
    /// No sentence announced it. One only named values, or said what "each line" holds.
    pub is_implied: bool,
    /// The last sentence that gave it a value, or else the one that announced it.
    sentence: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Force {
    /// If it cannot be used, its sentence is an unchecked guarantee.
    Stated,
    /// Another way to say the rule before it, if that cannot be used.
    Otherwise,
    /// Used only for a value that still lacks a bound.
    Default,
    /// The story suggests it. Used if the samples agree.
    Suggested,
}

#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub text: String,
    pub force: Force,
    pub sentence: usize,
    /// The rule with `@` for its subject, if the sentence did not name one.
    pub template: Option<String>,
    /// The groups that `@` stands for, and how many lines had been described.
    subjects: Vec<usize>,
    line: usize,
    /// The words that the sentence has for its subject, such as "the weights".
    pub noun: String,
}

#[derive(Debug, Default)]
pub(super) struct Outline {
    pub lines: Vec<Line>,
    pub groups: Vec<Group>,
    pub claims: Vec<Claim>,
    /// The sentences that were not wholly understood.
    pub unread: Vec<usize>,
    pub has_cases: bool,
    /// The line that ends the input, or `EOF`.
    pub until: Option<String>,
    /// How many lines the input, or a test case, is said to have.
    pub line_count: Option<String>,
    /// The lines of a layout that the statement draws, such as `A_1 ... A_N`.
    pub drawn: Vec<String>,
    /// What the characters of a grid stand for, such as `"#" a wall`.
    legend: Vec<String>,
    /// The words that the story defines, such as "lucky".
    terms: Vec<String>,
    /// The unknown words that describe a value, each with its sentence.
    epithets: Vec<(String, usize)>,
    /// The sentence that is being read.
    sentence: usize,
    /// The groups that a sentence without a subject speaks of.
    topic: Vec<usize>,
    noun: String,
    /// The next group may say more about the last one.
    is_refining: bool,
    /// The kind of query that is being described.
    tag: Option<String>,
}

impl Outline {
    /// Takes what `phrases.txt` makes of one sentence.
    pub fn add(&mut self, facts: &[String], sentence: usize) {
        self.sentence = sentence;
        self.noun.clear();
        for fact in facts {
            let (mark, argument) = fact.split_once(' ').unwrap_or((fact, ""));
            match mark {
                ".line" | ".lines" if matches!(argument, "" | "1") => self.start_line(None),
                // "The (i+1)-th line" is one of many, and "the (n+1)-th line" is not.
                ".lines" | ".row" if regex!(r"(\b|\d)i\b").is_match(argument) => self.refine_line(),
                ".row" if argument.contains('+') => self.start_line(None),
                ".lines" => self.start_line(Some(argument)),
                ".span" => self.start_line(Some(&span_length(argument))),
                ".next" => {
                    self.start_line(None);
                    self.line().is_implied = true;
                }
                ".row" => self.refine_line(),
                ".height" => self.line_count = Some(argument.to_owned()),
                ".table" => self
                    .groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.is_table = true),
                ".cases" => self.has_cases = true,
                ".case" => {
                    self.has_cases = true;
                    self.lines
                        .last_mut()
                        .into_iter()
                        .for_each(|line| line.starts_case = true);
                }

                ".again" => self.repeat_last_line(),
                ".rules" => self.tag = None,
                ".empty" => self.line().is_empty = true,
                ".until" => self.until = Some(argument.to_owned()),
                ".kind" => self.add_kind(argument),
                ".group" => self.start_group(),
                ".amount" if !self.variables().any(|name| name == argument) => {
                    self.add_values(argument)
                }
                ".count" | ".amount" => self.group().count = Some(argument.to_owned()),
                ".text" => self.group().is_text = true,
                ".value" => self.add_values(argument),
                ".about" => self
                    .groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.about += &format!(" {}", argument.to_lowercase())),
                ".those" | ".these" | ".all" | ".strings" | ".string" => {
                    self.find_topic(mark, argument)
                }
                ".term" => self.terms.push(argument.to_lowercase()),
                ".called" => self.epithets.push((argument.to_owned(), sentence)),
                ".legend" => self.legend.push(argument.to_owned()),
                ".unread" => self.unread.push(sentence),
                ".or" => self.claim(argument, Force::Otherwise),
                ".default" => self.claim(argument, Force::Default),
                ".maybe" => self.claim(argument, Force::Suggested),
                _ if mark.starts_with('.') => {}
                _ => self.claim(fact, Force::Stated),
            }
        }
    }

    fn claim(&mut self, text: &str, force: Force) {
        // "Integers a_i (1 <= i <= 2n)" says how many there are.
        if let Some(range) = regex!(r"^1 ?<= ?i ?<= ?([^<,]+)$").captures(text)
            && self.lines.last().is_some_and(|line| line.repeat.is_none())
            && let Some(group) = self.groups.last_mut()
            && matches!(&group.names[..], [name] if name.has_index)
        {
            group.count.get_or_insert(range[1].to_owned());
        }
        // The bounds that follow a kind of query are its own, if they name only its values.
        let kind = self.lines.last().and_then(|line| line.kinds.last());
        let is_own = |kind: &&String| {
            let words: Vec<&str> = kind.split(' ').collect();
            text.contains('<')
                && !text.contains("(")
                && names_in(text).any(|name| words.contains(&name.variable.as_str()))
        };
        let own = self.tag.as_ref().filter(|_| {
            force == Force::Stated
                && !text.starts_with("In a type")
                && kind.filter(is_own).is_some()
        });
        let (subjects, line, sentence) = (self.topic.clone(), self.lines.len(), self.sentence);
        let mut push = |text: String, force| {
            self.claims.push(Claim {
                text,
                force,
                sentence,
                template: None,
                subjects: subjects.clone(),
                noun: self.noun.clone(),
                line,
            })
        };
        // Without the blank, a minus is no bullet.
        let text = text
            .strip_prefix("- ")
            .map_or(text.to_owned(), |rest| format!("-{rest}"));
        match own {
            Some(tag) => {
                push(format!("In a type {tag} query, {text}"), force);
                push(text, Force::Default);
            }
            None => push(text, force),
        }
    }

    fn start_line(&mut self, repeat: Option<&str>) {
        self.lines.push(Line {
            repeat: repeat.map(str::to_owned),
            sentence: self.sentence,
            ..Line::default()
        });
        (self.is_refining, self.tag) = (false, None);
    }

    /// "Each line contains" goes on about the lines that were just announced, and "the i-th of them
    /// is a_i" about a list that was.
    fn refine_line(&mut self) {
        let is_open_list = |line: &Line| {
            let last = line.groups.last().map(|&group| &self.groups[group]);
            line.sentence == self.sentence
                && last.is_some_and(|last| last.names.is_empty() && last.count.is_some())
        };
        if self
            .lines
            .last()
            .is_none_or(|line| line.repeat.is_none() && !is_open_list(line))
        {
            self.start_line(Some("?"));
            self.line().is_implied = true;
        }
        self.is_refining = true;
    }

    /// "In the same format": the new line gets the values of the one before it, and their rules.
    fn repeat_last_line(&mut self) {
        let Some(before) = self.lines.iter().rposition(|line| !line.groups.is_empty()) else {
            return self.unread.push(self.sentence);
        };
        let (originals, first) = (self.lines[before].groups.clone(), self.groups.len());
        for &group in &originals {
            self.groups.push(self.groups[group].clone());
        }
        self.topic = (first..self.groups.len()).collect();
        self.line().groups = self.topic.clone();
        let own = self.claims.iter().filter(|claim| claim.line == before + 1);
        let copy = |claim: &Claim| Claim {
            subjects: (claim.subjects.iter())
                .filter_map(|subject| Some(first + originals.iter().position(|it| it == subject)?))
                .collect(),
            line: self.lines.len(),
            sentence: self.sentence,
            ..claim.clone()
        };
        let copies: Vec<Claim> = own.map(copy).collect();
        self.claims.extend(copies);
    }

    fn line(&mut self) -> &mut Line {
        if self.lines.is_empty() {
            self.start_line(None);
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    fn start_group(&mut self) {
        let sentence = self.sentence;
        let (last, is_later) = (
            self.line().groups.last().copied(),
            self.line().sentence != sentence,
        );
        if std::mem::take(&mut self.is_refining)
            && let Some(last) = last.filter(|&last| self.groups[last].names.is_empty())
        {
            self.line().sentence = sentence;
            self.topic = vec![last];
            return;
        }
        let is_afterthought = is_later && last.is_some();
        if !is_afterthought {
            self.line().sentence = sentence;
        }
        let group = self.groups.len();
        self.groups.push(Group {
            is_afterthought,
            ..Group::default()
        });
        self.line().groups.push(group);
        self.topic = vec![group];
    }

    fn group(&mut self) -> &mut Group {
        if self.groups.is_empty() {
            self.start_group();
        }
        let last = self.groups.len() - 1;
        &mut self.groups[last]
    }

    /// One name, a pair such as `(x_i, y_i)`, or a run such as `(a_1, ..., a_n)`.
    fn add_values(&mut self, text: &str) {
        let mut names: Vec<Name> = names_in(text).collect();
        if text.contains("...") && names.len() > 1 {
            // In "x, k, a_1, ..., a_k", the values before the list are a group of their own.
            let base = |name: &Name| {
                name.written
                    .split(['_', '['])
                    .next()
                    .unwrap_or_default()
                    .to_owned()
            };
            let plain = names[..names.len() - 2]
                .iter()
                .take_while(|name| name.written == name.variable)
                .count();
            let mut before = std::mem::take(&mut self.group().names);
            before.extend(names.drain(..plain));
            let own: Vec<Name> = before
                .extract_if(.., |name| names.iter().any(|own| base(own) == base(name)))
                .collect();
            names.splice(
                ..0,
                own.into_iter().filter(|name| name.written.ends_with("_1")),
            );
            if !before.is_empty() && self.group().run.is_none() {
                let count = self
                    .group()
                    .count
                    .take_if(|count| count.parse::<u8>().is_err());
                self.group().names = before;
                let topic = self.topic.clone();
                self.start_group();
                self.group().count = count;
                self.topic.splice(..0, topic);
            }
            let subscript = |name: &Name| {
                let inside = name
                    .written
                    .split_once(['_', '['])
                    .map_or("", |parts| parts.1)
                    .trim_matches(['{', '}', ']']);
                let last = inside.rsplit([',', '[']).next().unwrap_or_default().trim();
                last.strip_prefix(['i', 'j'])
                    .filter(|rest| !rest.is_empty() && rest.chars().all(char::is_alphanumeric))
                    .unwrap_or(last)
                    .to_owned()
            };
            self.group().run = Some((subscript(&names[0]), subscript(&names[names.len() - 1])));
            for name in &mut names {
                name.variable = base(name);
                (name.written, name.has_index) = (name.variable.clone(), true);
            }
        } else if self.group().run.is_some() {
            let group = self.group();
            // The list is complete, so another name starts another group.
            names.retain(|name| group.names.iter().all(|own| own.variable != name.variable));
            if names.is_empty() {
                return;
            }
            self.start_group();
        }
        let group = self.group();
        for name in names {
            if !group.names.iter().any(|own| own.variable == name.variable) {
                group.names.push(name);
            }
        }
    }

    /// `1 l_i r_i` or `add x`.
    fn add_kind(&mut self, text: &str) {
        let text = crate::spec::normalize(text);
        let Some((tag, rest)) = regex!(r"^([^\s\w]|\w+)\s*(.*)$")
            .captures(&text)
            .map(|found| (found[1].to_owned(), found[2].to_owned()))
        else {
            return;
        };
        // A quotation such as "a_i b_i" has no tag.
        if tag.contains('_') {
            return self.add_values(&text);
        }
        let value = |word: &str| match names_in(word).next() {
            Some(name) if !rest.contains("...") => name.variable,
            _ => word.to_owned(),
        };
        let head = if tag.parse::<u32>().is_ok() {
            tag.clone()
        } else {
            format!("\"{tag}\"")
        };
        let words: Vec<String> = std::iter::once(head.clone())
            .chain(
                rest.split([' ', ','])
                    .filter(|word| !["", "and"].contains(word))
                    .map(value),
            )
            .collect();
        // A name for the tag, as in "an integer t (1 <= t <= 2)", is no value of the layout.
        if self.line().repeat.is_none() && words.len() > 1 {
            self.start_line(Some("?"));
        }
        let replaced = if words.len() > 1 {
            std::mem::take(&mut self.line().groups)
        } else {
            Vec::new()
        };
        for group in replaced {
            let is_tag = |name: Name| {
                self.groups[group]
                    .names
                    .first()
                    .is_some_and(|own| own.variable == name.variable)
            };
            self.claims.retain(|claim| {
                !(names_in(&claim.text).any(is_tag)
                    || claim.text.contains('@') && claim.subjects == [group])
            });
            self.groups[group].names.clear();
        }
        let kinds = &mut self.line().kinds;
        if !kinds
            .iter()
            .any(|kind| kind.split(' ').next() == Some(&head))
        {
            kinds.push(words.join(" "));
        }
        self.tag = Some(tag);
    }
}

/// `N+2 to N+M+1` are `M` lines.
fn span_length(span: &str) -> String {
    let span = span.replace(' ', "");
    let (first, last) = span.split_once("to").unwrap_or_default();
    let mut terms: Vec<&str> = last.split('+').collect();
    let mut constant = 1;
    let mut subtracted = String::new();
    for term in first.split('+') {
        match (
            term.parse::<i32>(),
            terms.iter().position(|own| *own == term),
        ) {
            (Ok(number), _) => constant -= i64::from(number),
            (_, Some(at)) => drop(terms.remove(at)),
            _ => subtracted += &format!("-({term})"),
        }
    }
    terms.retain(|term| {
        term.parse::<i32>()
            .map(|number| constant += i64::from(number))
            .is_err()
    });
    let sum = format!("{}{subtracted}{constant:+}", terms.join("+"));
    sum.trim_start_matches('+')
        .trim_end_matches("+0")
        .to_owned()
}
