//! Cuts the prose of an Input section into passages, each about one line or one run of rows.

use super::formulas::formulas;
use super::mentions::{Mention, is_amount, mentions};
use super::sentences::{AMOUNT, SMALL_NUMBER};
use crate::spec::regex;

/// A variable that a passage brings up for the first time.
#[derive(Clone, Debug)]
pub(in super::super) struct Name {
    pub mention: Mention,
    /// The words before it, such as "도시의 개수".
    pub description: String,
    /// How many values its sentence lists before it.
    pub position: usize,
    /// Whether it is told from its neighbours by a number, as `x_1` is from `x_2`.
    pub is_numbered: bool,
}

#[derive(Clone, Debug, Default)]
pub(in super::super) struct Passage {
    /// Sentences, or those parts of them that belong here.
    pub clauses: Vec<String>,
    pub names: Vec<Name>,
    /// How many rows there are, as written. Empty for rows whose number is not given.
    pub rows: Option<String>,
    /// Whether it is the first to describe a test case.
    pub starts_case: bool,
    /// Whether it has said that something is given, so that the next line needs a new passage.
    has_content: bool,
}

impl Passage {
    pub(in super::super) fn text(&self) -> String {
        self.clauses.join(" ")
    }

    pub(in super::super) fn is_about_input(&self) -> bool {
        self.has_content
            && (!self.names.is_empty() || regex!(r"줄|입력|주어|line|input").is_match(&self.text()))
    }
}

/// Words that point at a line.
#[derive(Debug, PartialEq, Eq)]
enum Marker {
    /// "둘째 줄", "the next line".
    Line,
    /// "N개의 줄", "the next N lines". The flag is for "next".
    Rows(String, bool),
    /// "각 줄", "each line".
    EachLine,
    /// "각 테스트 케이스", "each test case".
    EachCase,
}

fn markers(sentence: &str) -> Vec<(usize, Marker)> {
    let pattern = regex!(
        r"(?x)
        (?P<own>\b[ijk](?:\ ?\+\ ?\w+)*\ ?(?:번\ ?째|-?th)\ ?(?:줄|행|line))
        |(?P<until>{AMOUNT})\ ?(?:번\ ?째|째)?\ ?줄\ ?까지
        |(?P<line>(?:첫|둘|셋|넷|마지막|다음|아랫|이어지는|{SMALL_NUMBER}|{AMOUNT})\ ?(?:번\ ?째|째)\ ?(?:줄|행|라인)
            |(?:첫|마지막|다음|아랫|이어지는)\ ?(?:줄|행|라인)
            |(?i:first|second|third|fourth|next|following|last|final|only|single)\ line\b)
        |(?P<next>(?:다음|이후|이어서|이어지는|next|following)\ )?(?P<rows>{AMOUNT}|{SMALL_NUMBER})\ ?(?:(?:개의?\ ?)?(?:각\ )?(?:줄|행에)|(?:more\ |following\ )?lines)
        |(?P<case>각각?의?\ ?(?:테스트\ ?)?(?:케이스|데이터|테스트)|(?i:each)\ (?:test\ ?)?(?:case|test))
        |(?P<each>각각?의?\ ?줄|(?i:each)\ line|한\ ?줄에\ ?(?:하나|한\ ?개)씩)"
    );
    let mut found = Vec::new();
    for marker in pattern.captures_iter(sentence) {
        let start = marker.get(0).map_or(0, |whole| whole.start());
        if regex!(r"(최대|at most|up to) ?$").is_match(&sentence[..start]) {
            continue;
        }
        let text = |name| marker.name(name).map(|text| text.as_str().replace(' ', ""));
        found.extend(
            if let Some(last_line) = text("until") {
                // "둘째 줄부터 M+1번째 줄까지" are M lines.
                let count = regex!(r"\+\d$").replace(&last_line, "");
                Some(Marker::Rows(
                    if count == last_line {
                        format!("{count}-1")
                    } else {
                        count.into()
                    },
                    false,
                ))
            } else if let Some(count) = text("rows") {
                Some(Marker::Rows(count, marker.name("next").is_some()))
            } else {
                let kinds = [
                    ("line", Marker::Line),
                    ("case", Marker::EachCase),
                    ("each", Marker::EachLine),
                ];
                kinds
                    .into_iter()
                    .find(|kind| marker.name(kind.0).is_some())
                    .map(|kind| kind.1)
            }
            .map(|marker| (start, marker)),
        );
    }
    found
}

pub(in super::super) fn passages(sentences: &[String]) -> Vec<Passage> {
    let mut cutter = Cutter::default();
    for sentence in sentences {
        let mut start = 0;
        for (offset, marker) in markers(sentence) {
            let gives = says_given(&sentence[start..offset]);
            if cutter.starts_passage(&marker, gives) {
                // Words that only lead up to the marker go with it.
                let end = if gives { offset } else { start };
                cutter.add(&sentence[start..end]);
                cutter.done.push(std::mem::take(&mut cutter.current));
                start = end;
            }
            cutter.mark(marker, sentence);
        }
        cutter.add(&sentence[start..]);
    }
    cutter.done.push(cutter.current);
    cutter.done
}

fn says_given(clause: &str) -> bool {
    let gives = regex!(
        r"주어|입력[된되하한받으]|들어[오온]|나[오온]|있[다고으습]|이다|[가이,] $|contain|given|consist|there (is|are)|\bha(s|ve)\b"
    );
    // "각 테스트 케이스는 두 줄로 이루어져 있다" only announces lines.
    let announces = regex!(
        r"^각.{{0,12}}[는은] ([두세네] ?(개의 )?줄(로|에 걸쳐)|다음과 같이) ?\S+( 있다)?\.?$|consists of \w+ lines\.?$"
    );
    gives.is_match(clause) && !announces.is_match(clause.trim())
}

#[derive(Default)]
struct Cutter {
    done: Vec<Passage>,
    current: Passage,
    has_cases: bool,
}

impl Cutter {
    fn starts_passage(&self, marker: &Marker, gives: bool) -> bool {
        let is_new = match marker {
            Marker::Line => true,
            Marker::Rows(count, is_next) => *is_next || self.current.rows.as_ref() != Some(count),
            Marker::EachLine => self.current.rows.is_none() && !gives,
            Marker::EachCase => !self.has_cases && self.current.rows.is_none(),
        };
        is_new && (self.current.has_content || gives)
    }

    fn mark(&mut self, marker: Marker, sentence: &str) {
        let passage = &mut self.current;
        match marker {
            Marker::Rows(..) if passage.starts_case && !says_given(sentence) => {}
            Marker::Rows(count, _) if passage.rows.as_ref().is_none_or(String::is_empty) => {
                passage.rows = Some(count)
            }
            Marker::EachLine => drop(passage.rows.get_or_insert_default()),
            Marker::Line if regex!(r"줄 ?부터").is_match(sentence) && !passage.starts_case => {
                passage.rows.get_or_insert_default();
            }
            Marker::EachCase if !self.has_cases && passage.rows.is_none() => {
                (self.has_cases, passage.starts_case) = (true, true);
            }
            _ => {}
        }
    }

    fn add(&mut self, clause: &str) {
        if clause.trim().is_empty() {
            return;
        }
        // Later sentences explain the values, and their new letters are for the explanation alone.
        let explains = self.current.has_content
            && !self.current.names.is_empty()
            && (!says_given(clause) || regex!(r"경우|의미|\b(means|guaranteed)").is_match(clause));
        self.current.has_content |= says_given(clause);
        let formulas = formulas(clause);
        let all = mentions(clause);
        let is_in_formula = |mention: &&Mention| {
            formulas
                .iter()
                .any(|place| place.contains(&mention.place.start))
        };
        // In "S의 길이 N" and "the length of S", the line does not hold S.
        let is_owner = |mention: &Mention| {
            regex!(r"^([과와,] ?\w)*의 ").is_match(&clause[mention.place.end..])
                || regex!(r"\bof (the \w+ )?$").is_match(&clause[..mention.place.start])
        };
        // Names that only a formula has come last, since their order there says little.
        let outside = all.iter().filter(|mention| {
            !is_in_formula(mention) && !is_amount(clause, mention) && !is_owner(mention)
        });
        let has_dots = clause.contains("...");
        for mention in outside.chain(all.iter().filter(is_in_formula)) {
            let is_numbered = mention.is_numbered() && !has_dots;
            let passages = self.done.iter().chain([&self.current]);
            let is_known = passages.flat_map(|passage| &passage.names).any(|name| {
                name.mention.letters == mention.letters
                    && !(name.is_numbered
                        && is_numbered
                        && name.mention.subscript != mention.subscript)
            });
            let is_counter = mention.is_index()
                && !regex!(r"\bi(, ?|[과와] | and | )j ?[가이,(]").is_match(clause)
                && !regex!(r"\bi ?\(\d").is_match(clause);
            if !is_known && !is_counter && (!explains || is_in_formula(&mention)) {
                let before = &clause[..mention.place.start];
                let description = regex!(r"(\S+ ){{0,3}}\S* ?$")
                    .find(before)
                    .map_or("", |words| words.as_str());
                self.current.names.push(Name {
                    mention: mention.clone(),
                    description: description.trim().to_owned(),
                    position: listed_before(before),
                    is_numbered,
                });
            }
        }
        self.current.clauses.push(clause.trim().to_owned());
    }
}

/// How many items of a list such as "A의 수와 B의 수, 그리고 C" this text has finished.
pub(super) fn listed_before(text: &str) -> usize {
    let text = regex!(r"\([^()]*\)").replace_all(text, "");
    regex!(r"[과와],? |[^고며에쳐],| and ")
        .find_iter(&text)
        .count()
}
