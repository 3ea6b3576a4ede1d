//! Gathers what the sentences say of the input: its lines, the values on them, and the rules on those.

use crate::spec::{bind, regex};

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
}

/// A name as the statement writes it, such as `x_{i,2}`.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub written: String,
    /// Without its indices: `x2`.
    pub variable: String,
    pub has_index: bool,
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
    /// The groups that `@` stands for, and how many lines had been described.
    subjects: Vec<usize>,
    line: usize,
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
    /// The groups that a sentence without a subject speaks of.
    topic: Vec<usize>,
    /// The next group may say more about the last one.
    is_refining: bool,
    /// The kind of query that is being described.
    tag: Option<String>,
}

impl Group {
    /// `r_{i,1}, r_{i,2}, r_{i,3}` are one list, which the rules call `r_{i,j}`.
    fn join_numbered_names(&mut self) {
        let base = self
            .names
            .first()
            .and_then(|first| first.variable.strip_suffix('1'))
            .unwrap_or_default()
            .to_owned();
        let is_numbered = |(name, number): (&Name, usize)| {
            name.has_index && name.variable == format!("{base}{number}")
        };
        if self.names.len() > 2 && self.names.iter().zip(1..).all(is_numbered) {
            self.run = Some(("1".to_owned(), self.names.len().to_string()));
            self.names = names_in(&base).collect();
        }
    }
}

impl Outline {
    /// Takes what `phrases.txt` makes of one sentence.
    pub fn add(&mut self, facts: &[String], sentence: usize) {
        for fact in facts {
            let (mark, argument) = fact.split_once(' ').unwrap_or((fact, ""));
            match mark {
                ".line" | ".lines" if matches!(argument, "" | "1") => self.start_line(None),
                ".lines" => self.start_line(Some(argument.trim_end_matches("+1-1"))),
                ".row" => self.refine_line(),
                ".cases" => self.has_cases = true,
                ".case" => {
                    self.has_cases = true;
                    self.lines
                        .last_mut()
                        .into_iter()
                        .for_each(|line| line.starts_case = true);
                }
                ".same" => self.copy_line(),
                ".rules" => self.tag = None,
                ".empty" => self.line().is_empty = true,
                ".until" => self.until = Some(argument.to_owned()),
                ".kind" => self.add_kind(argument),
                ".group" => self.start_group(),
                ".count" => self.group().count = Some(argument.to_owned()),
                ".text" => self.group().is_text = true,
                ".value" => self.add_values(argument),
                ".about" => self
                    .groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.about += &format!(" {}", argument.to_lowercase())),
                ".those" => self.find_topic(argument),
                ".these" => {
                    self.topic = self
                        .lines
                        .last()
                        .map(|line| line.groups.clone())
                        .unwrap_or_default()
                }
                ".all" => {
                    self.topic = (0..self.groups.len())
                        .filter(|&group| !self.groups[group].is_text)
                        .collect()
                }
                ".strings" => {
                    self.topic = (0..self.groups.len())
                        .filter(|&group| self.groups[group].is_text)
                        .collect()
                }
                ".unread" => self.unread.push(sentence),
                ".or" => self.claim(argument, Force::Otherwise, sentence),
                ".default" => self.claim(argument, Force::Default, sentence),
                ".maybe" => self.claim(argument, Force::Suggested, sentence),
                _ if mark.starts_with('.') => {}
                _ => self.claim(fact, Force::Stated, sentence),
            }
        }
    }

    fn claim(&mut self, text: &str, force: Force, sentence: usize) {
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
        let (subjects, line) = (self.topic.clone(), self.lines.len());
        let mut push = |text: String, force| {
            self.claims.push(Claim {
                text,
                force,
                sentence,
                subjects: subjects.clone(),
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
            ..Line::default()
        });
        (self.is_refining, self.tag) = (false, None);
    }

    /// "Each line contains" goes on about the lines that were just announced.
    fn refine_line(&mut self) {
        if self.lines.last().is_none_or(|line| line.repeat.is_none()) {
            self.start_line(Some("?"));
        }
        self.is_refining = true;
    }

    fn line(&mut self) -> &mut Line {
        if self.lines.is_empty() {
            self.start_line(None);
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    /// Gives the line the values and the rules of the one before it.
    fn copy_line(&mut self) {
        let Some(earlier) = self.lines.len().checked_sub(2) else {
            return;
        };
        let (old, first) = (self.lines[earlier].groups.clone(), self.groups.len());
        for &group in &old {
            self.start_group();
            *self.group() = self.groups[group].clone();
        }
        let own = self.claims.iter().filter(|claim| claim.line == earlier + 1);
        let moved = |group: &usize| {
            old.iter()
                .position(|own| own == group)
                .map_or(*group, |at| first + at)
        };
        let copies: Vec<Claim> = own
            .map(|claim| Claim {
                subjects: claim.subjects.iter().map(moved).collect(),
                line: earlier + 2,
                ..claim.clone()
            })
            .collect();
        self.claims.extend(copies);
    }

    fn start_group(&mut self) {
        let own = self.line().groups.clone();
        if std::mem::take(&mut self.is_refining)
            && let [only] = own[..]
            && self.groups[only].names.is_empty()
        {
            self.topic = own;
            return;
        }
        let group = self.groups.len();
        self.groups.push(Group::default());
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
        let group = self.group();
        if let (true, [first, .., last]) = (text.contains("..."), &names[..]) {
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
            group.run = Some((subscript(first), subscript(last)));
            for name in &mut names {
                name.variable = name
                    .written
                    .split(['_', '['])
                    .next()
                    .unwrap_or_default()
                    .to_owned();
                (name.written, name.has_index) = (name.variable.clone(), true);
            }
            group.names.clear();
        } else if group.run.is_some() {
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

    /// "The weights" are the last values whose description has that word.
    fn find_topic(&mut self, words: &str) {
        let words = words.to_lowercase();
        let stem = |word: &'_ str| word.trim_end_matches('s').to_owned();
        let score = |group: &Group| {
            words
                .split(' ')
                .filter(|word| group.about.contains(&stem(word)))
                .count()
        };
        let head = stem(words.rsplit(' ').next().unwrap_or_default());
        let own = (0..self.groups.len()).filter(|&group| self.groups[group].about.contains(&head));
        let own: Vec<usize> = own.collect();
        let best = own.iter().map(|&group| score(&self.groups[group])).max();
        self.topic = own
            .into_iter()
            .filter(|&group| Some(score(&self.groups[group])) == best)
            .collect();
        // In "the number of coins" and "the coins' values", the coins are the list.
        let is_count = |group: &usize| {
            ["number of", "개수", "의 수"]
                .iter()
                .any(|word| self.groups[*group].about.contains(word))
        };
        if !self.topic.iter().all(is_count) {
            self.topic = self
                .topic
                .iter()
                .copied()
                .filter(|group| !is_count(group))
                .collect();
        }
    }

    /// Gives every group its names, and every claim its subjects.
    pub fn finish(&mut self) {
        self.groups.iter_mut().for_each(Group::join_numbered_names);
        self.replace_lengths();
        self.adopt_names();
        self.separate_names();
        let mut taken: Vec<String> = self.variables().map(str::to_owned).collect();
        taken.extend(
            self.claims
                .iter()
                .flat_map(|claim| names_in(&claim.text))
                .map(|name| name.variable),
        );
        for group in self
            .groups
            .iter_mut()
            .filter(|group| group.names.is_empty())
        {
            let letters = if group.is_text {
                "STUVWXYZ"
            } else {
                "ABCDEFGH"
            };
            let mut all = (0..).flat_map(|primes| {
                letters
                    .chars()
                    .map(move |letter| format!("{letter}{}", "'".repeat(primes)))
            });
            let name = all.find(|name| !taken.contains(name)).unwrap_or_default();
            (group.names, group.is_unnamed) = (names_in(&name).collect(), true);
            taken.push(name);
        }
        for claim in std::mem::take(&mut self.claims) {
            for &group in claim
                .subjects
                .iter()
                .filter(|_| claim.text.contains('@') && claim.text.contains('<'))
            {
                self.groups[group].has_rules |= claim.force == Force::Stated;
            }
            let names = claim
                .subjects
                .iter()
                .flat_map(|&group| &self.groups[group].names);
            let names: Vec<&str> = names.map(|name| name.variable.as_str()).collect();
            let lines = match claim.force {
                Force::Suggested => vec![claim.text.clone()],
                _ => bind(&claim.text, &names),
            };
            if lines.is_empty()
                && claim.force == Force::Stated
                && !claim.text.starts_with("integer(")
            {
                self.unread.push(claim.sentence);
            }
            self.claims.extend(lines.into_iter().map(|text| Claim {
                text,
                ..claim.clone()
            }));
        }
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        let names = self
            .groups
            .iter()
            .flat_map(|group| &group.names)
            .map(|name| name.variable.as_str());
        names.chain(
            self.lines
                .iter()
                .flat_map(|line| &line.kinds)
                .flat_map(|kind| kind.split(' ')),
        )
    }

    /// In "a string of length n", n may be no value of the input but a name for the length.
    fn replace_lengths(&mut self) {
        for at in 0..self.claims.len() {
            let claim = self.claims[at].clone();
            let Some((length, name)) = claim
                .text
                .split_once("| = ")
                .filter(|parts| parts.1.len() == 1 && parts.1.contains(char::is_alphabetic))
            else {
                continue;
            };
            if !self.lines.is_empty() && !self.variables().any(|variable| variable == name) {
                for other in self
                    .claims
                    .iter_mut()
                    .filter(|other| names_in(&other.text).any(|own| own.written == name))
                {
                    other.text = rename(&other.text, name, &format!("{length}|"));
                    other.subjects.clone_from(&claim.subjects);
                }
            }
        }
    }

    /// In "n integers (1 <= a_i <= 9)", only the bounds name the values.
    fn adopt_names(&mut self) {
        let compared = |claim: &&Claim| {
            claim.force == Force::Stated
                && claim.text.contains(['<', '>'])
                && !claim.text.starts_with("In a type")
        };
        let claims: Vec<Claim> = self.claims.iter().filter(compared).cloned().collect();
        for claims in claims.chunk_by(|one, next| one.sentence == next.sentence) {
            let is_known = |name: &str| {
                ["i", "j"].contains(&name)
                    || self.variables().any(|own| {
                        own.trim_end_matches(|last: char| last.is_ascii_digit()) == name
                            || own == name
                    })
            };
            let mut names: Vec<Name> = Vec::new();
            for name in claims.iter().flat_map(|claim| names_in(&claim.text)) {
                let base = name.written.split('_').next().unwrap_or_default();
                if !is_known(&name.variable)
                    && !is_known(base)
                    && !name.variable.split_inclusive(|_| true).all(is_known)
                    && !names.iter().any(|own| own.variable == name.variable)
                {
                    names.push(name);
                }
            }
            let near = self.lines[..claims[0].line]
                .last()
                .into_iter()
                .flat_map(|line| line.groups.clone());
            let mut unnamed: Vec<usize> = near
                .chain(0..self.groups.len())
                .filter(|&group| self.groups[group].names.is_empty())
                .collect();
            unnamed.dedup();
            let is_alone = |group| self.lines.iter().any(|line| line.groups == [group]);
            for group in unnamed
                .into_iter()
                .map(|group| (group, is_alone(group)))
                .collect::<Vec<_>>()
            {
                let (is_alone, group) = (group.1, &mut self.groups[group.0]);
                let takes_all = group
                    .count
                    .as_ref()
                    .map_or(is_alone, |count| *count == names.len().to_string());
                let count = if takes_all {
                    names.len()
                } else {
                    names.len().min(1)
                };
                if group.names.is_empty() {
                    group.names = names.drain(..count).collect();
                }
            }
        }
    }

    /// A name that comes again on its line is the same value. On a later line it is another.
    fn separate_names(&mut self) {
        let mut earlier: Vec<String> = Vec::new();
        let all: Vec<String> = self.variables().map(str::to_owned).collect();
        for (at, line) in self.lines.iter_mut().enumerate() {
            let mut later: Vec<String> = Vec::new();
            let mut repeated = Vec::new();
            for &id in line.groups.iter().rev() {
                let names = &mut self.groups[id].names;
                if !names.is_empty() && names.iter().all(|name| later.contains(&name.variable)) {
                    repeated.push(id);
                    continue;
                }
                later.extend(names.iter().map(|name| name.variable.clone()));
                for name in names {
                    let old = name.variable.clone();
                    while earlier.contains(&name.variable) {
                        name.variable.push('\'');
                    }
                    // `x_{i,2}`, and a `c_0` beside a list `c`, get names without subscripts.
                    let base = name.written.split('_').next().unwrap_or_default();
                    let is_flattened =
                        base != old && (name.has_index || all.iter().any(|other| other == base));
                    for claim in self.claims.iter_mut().filter(|claim| claim.line > at) {
                        claim.text = rename(&claim.text, &old, &name.variable);
                        if is_flattened {
                            claim.text = claim.text.replace(&name.written, &name.variable);
                        }
                    }
                    if is_flattened || old != name.variable {
                        name.written.clone_from(&name.variable);
                    }
                    earlier.push(name.variable.clone());
                }
            }
            line.groups.retain(|group| !repeated.contains(group));
        }
    }
}

/// The names in a formula. Those of functions and those in subscripts and sets are left out.
pub(super) fn names_in(formula: &str) -> impl Iterator<Item = Name> {
    let formula = formula.split(" in ").next().unwrap_or_default();
    let names = regex!(
        r#""[^"]*"|([A-Za-zα-ω][A-Za-z\d]*'*)((?:_\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|_\w+|\[[^\]]*\])*)( ?[({{])?"#
    );
    names.captures_iter(formula).filter_map(|found| {
        let base = found.get(1)?.as_str();
        (found.get(3).is_none() || base.len() < 3).then_some(())?;
        let parts = found[2]
            .split(['_', '{', '}', ',', '[', ']'])
            .map(str::trim);
        let (mut variable, mut has_index) = (base.to_owned(), false);
        for part in parts {
            if part.len() <= 2 && part.contains(['i', 'j', 'k']) {
                variable += part.trim_matches(['i', 'j', 'k']);
                has_index = true;
            } else if part.chars().all(char::is_alphanumeric) {
                variable += part;
            } else {
                has_index = true;
            }
        }
        Some(Name {
            written: format!("{base}{}", &found[2]),
            variable,
            has_index,
        })
    })
}

/// Replaces a name where it stands as a word of a formula.
pub(super) fn rename(formula: &str, old: &str, new: &str) -> String {
    let (formula, set) = formula.split_at(formula.find(" in ").unwrap_or(formula.len()));
    let words = regex!(r"^In a type \S+ query|_?[A-Za-z][A-Za-z\d]*'*");
    let replace = |found: &regex_lite::Captures<'_>| match &found[0] {
        word if word == old => new.to_owned(),
        word => word.to_owned(),
    };
    words.replace_all(formula, replace).into_owned() + set
}
