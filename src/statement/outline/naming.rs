//! Completes an outline once all sentences are read: every value gets one name, and every rule its subjects.

use super::{Claim, Force, Outline};
use crate::spec::bind;
use crate::statement::names::{Name, names_in, rename};

impl Outline {
    /// Gives every group its names, and every claim its subjects.
    pub fn finish(&mut self) {
        // "A lucky number" is a rule if the story says what that is.
        let defined = self.epithets.iter().filter(|it| self.terms.contains(&it.0));
        self.unread.extend(defined.map(|it| it.1));
        self.apply_legend();
        self.join_groups();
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
            let groups = claim.subjects.iter().map(|&group| &self.groups[group]);
            let mut names: Vec<&str> = groups
                .flat_map(|group| group.names_for(&claim.noun))
                .map(|name| name.variable.as_str())
                .collect();
            // Points with weights are distinct by their coordinates.
            let is_coordinate = |name: &&str| name.starts_with(['x', 'y', 'z', 'X', 'Y', 'Z']);
            if claim.text == "distinct(@@)"
                && names.iter().copied().filter(is_coordinate).count() > 1
            {
                names.retain(is_coordinate);
            }
            let lines = match claim.force == Force::Suggested || names.is_empty() {
                true => vec![claim.text.clone()],
                false => bind(&claim.text, &names),
            };
            let template = (bind(&claim.text, &["x"]) != bind(&claim.text, &["y"]))
                .then(|| claim.text.clone());
            self.claims.extend(lines.into_iter().map(|text| Claim {
                text,
                template: template.clone(),
                ..claim.clone()
            }));
        }
    }

    /// Joins the groups of a line that speak of the same values: "four integers that describe a box: x, y, w,
    /// h", or "two integers u and v, a road from city u to city v".
    fn join_groups(&mut self) {
        let mut earlier: Vec<String> = Vec::new();
        for line in &mut self.lines {
            let names = line.groups.iter().flat_map(|&id| &self.groups[id].names);
            let names: Vec<String> = names.map(|name| name.variable.clone()).collect();
            let is_known = |name: &String| earlier.contains(name) || name == "i" || name == "j";
            if line.is_implied && !names.is_empty() && names.iter().all(is_known) {
                line.groups.clear();
            }
            earlier.extend(names);
            let mut at = 1;
            while let Some(&id) = line.groups.get(at) {
                let (before, group) = (&self.groups[line.groups[at - 1]], &self.groups[id]);
                let is_known = |name: &Name| {
                    let mut earlier = line.groups[..at]
                        .iter()
                        .flat_map(|&other| &self.groups[other].names);
                    earlier.any(|other| other.variable == name.variable)
                };
                let is_repetition = group.run.is_none() && group.names.iter().all(is_known);
                let names_them = group.count.is_none()
                    && before.count.as_ref().is_some_and(|count| match &group.run {
                        Some(run) => before.names.is_empty() && run.1 == *count,
                        None => {
                            *count == (before.names.len() + group.names.len()).to_string()
                                && before.is_text == group.is_text
                        }
                    });
                if group.names.is_empty() || !is_repetition && !names_them {
                    at += 1;
                    continue;
                }
                let (kept, other) = (line.groups[at - 1], std::mem::take(&mut self.groups[id]));
                line.groups.remove(at);
                if !is_repetition {
                    self.groups[kept].names.extend(other.names);
                    self.groups[kept].run = other.run;
                }
                let subjects = self.claims.iter_mut().flat_map(|claim| &mut claim.subjects);
                subjects
                    .filter(|subject| **subject == id)
                    .for_each(|subject| *subject = kept);
            }
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let names = self
            .groups
            .iter()
            .flat_map(|group| &group.names)
            .map(|name| name.variable.as_str());
        names.chain(
            (self
                .lines
                .iter()
                .flat_map(|line| &line.kinds)
                .chain(&self.drawn))
            .flat_map(|line| line.split([' ', '_'])),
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
                    && name.variable != "sum"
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
                .filter(|&group| {
                    self.groups[group].names.is_empty()
                        && self.lines.iter().any(|line| line.groups.contains(&group))
                })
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
            let (mut repeated, mut renamed) = (Vec::new(), Vec::new());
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
                    renamed.push((old, name.variable.clone()));
                }
            }
            // A list's length may be a value of its own line.
            for (&id, (old, new)) in line
                .groups
                .iter()
                .skip(1)
                .flat_map(|id| renamed.iter().map(move |it| (id, it)))
            {
                let group = &mut self.groups[id];
                for length in group
                    .count
                    .iter_mut()
                    .chain(group.run.as_mut().map(|run| &mut run.1))
                {
                    *length = rename(length, old, new);
                }
            }
            line.groups.retain(|group| !repeated.contains(group));
        }
    }
}
