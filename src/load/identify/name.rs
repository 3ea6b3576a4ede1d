//! What the name of a file or folder says.

use std::ops::RangeInclusive;
use std::path::{self, Path};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use crate::builtin::{self, BuiltIn, Info};
use crate::spec::regex;

pub(super) const BOJ: &str = "BOJ";

/// Each judge with the words by which people mark its problems.
const JUDGES: &[(&str, &[&str])] = &[
    (
        BOJ,
        &[
            "boj", "bj", "baekjoon", "baekjun", "beakjoon", "backjoon", "backjun", "acmicpc",
            "백준",
        ],
    ),
    ("UVa", &["uva"]),
    (
        "SWEA",
        &["swea", "swexpert", "swexpertacademy", "expert", "swacademy"],
    ),
    (
        "Programmers",
        &[
            "programmers",
            "programers",
            "pgs",
            "pg",
            "pgm",
            "prg",
            "프로그래머스",
        ],
    ),
    (
        "LeetCode",
        &["leetcode", "leet", "lc", "리트코드", "릿코드"],
    ),
    ("Codeforces", &["codeforces", "cf", "코드포스"]),
    ("JUNGOL", &["jungol", "jo", "정올"]),
    ("CodeUp", &["codeup", "코드업"]),
    ("Softeer", &["softeer", "소프티어"]),
    ("Codetree", &["codetree", "코드트리"]),
    ("goorm", &["goorm", "구름"]),
    ("AtCoder", &["atcoder"]),
    ("CSES", &["cses"]),
    ("POJ", &["poj"]),
    ("HDU", &["hdu"]),
    ("Luogu", &["luogu"]),
    ("Timus", &["timus"]),
];

/// Words that say nothing about which problem is meant.
const FILLERS: &[&str] = &[
    "main",
    "solution",
    "solutions",
    "sol",
    "solve",
    "code",
    "src",
    "java",
    "kotlin",
    "answer",
    "my",
    "problem",
    "week",
    "day",
    "gold",
    "platinum",
    "주차",
    "일차",
    "번",
    "문제",
    "풀이",
    "골드",
    "플래티넘",
];

const YEARS: RangeInclusive<u32> = 2010..=2039;

/// How many folders above a file are read when it is in no repository.
const LOOSE_DEPTH: usize = 3;

/// What one name, or the head of a source, says.
#[derive(Default)]
pub(super) struct Clue {
    pub numbers: Vec<Number>,
    pub titles: Vec<Title>,
    pub is_ascii: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    pub judge: Option<&'static str>,
}

impl Number {
    pub(super) fn built_in(&self) -> Option<&'static BuiltIn> {
        // UVa's numbers are taken on Baekjoon too, so they count only where UVa is named.
        let judge = self.judge.unwrap_or(BOJ);
        builtin::all()
            .find(|problem| (problem.info.judge, problem.info.number) == (judge, self.value))
    }

    /// A year, or a month and a day.
    pub(super) fn may_be_date(&self) -> bool {
        let (month, day) = (self.value / 100, self.value % 100);
        YEARS.contains(&self.value) || (10..=12).contains(&month) && (1..=31).contains(&day)
    }
}

pub(super) struct Title {
    pub problem: &'static BuiltIn,
    pub korean: bool,
    /// The name has no other word of substance.
    pub alone: bool,
}

impl Title {
    /// `traffic_lights.py` is not lights, while `김철수_불켜기.py` is.
    pub(super) fn is_convincing(&self) -> bool {
        self.alone || self.korean
    }
}

/// The words of the file's name and then of its folders, up to the top of its repository.
pub(super) struct Names {
    pub words: Vec<Vec<String>>,
    /// The file is `NUMBER. TITLE/TITLE.ext`, as the BaekjoonHub extension saves solutions.
    is_titled_twice: bool,
}

pub(super) fn names(path: &Path, root: Option<&Path>) -> Names {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let is_top = |folder: &Path| Some(folder) == root || folder.join(".git").exists();
    let depth = folder
        .ancestors()
        .position(is_top)
        .map_or(LOOSE_DEPTH, |top| top + 1);
    let folders = folder.ancestors().take(depth).filter_map(Path::file_name);
    let names: Vec<String> = (path.file_stem().into_iter().chain(folders))
        .map(|name| name.to_string_lossy().nfkc().collect::<String>())
        // The digits of a hidden folder, such as a temporary one, mean nothing.
        .filter(|name| !name.starts_with('.'))
        .collect();
    let repeats_file =
        |(number, title): (&str, &str)| number_in(number).is_some() && title == names[0];
    let mut all_words: Vec<_> = names.iter().map(|name| words(name)).collect();
    if all_words.iter().all(|words| judge_in(words).is_none())
        && let Some(mark) = judge_by_form(&names)
    {
        all_words[0].push(mark.to_owned());
    }
    Names {
        is_titled_twice: (names.get(1).and_then(|folder| folder.split_once(". ")))
            .is_some_and(repeats_file),
        words: all_words,
    }
}

/// The judge whose way of naming problems the path follows: `1181A`, `1181/A` or `abc300_a`.
fn judge_by_form(names: &[String]) -> Option<&'static str> {
    let codeforces = regex!(r"(?:^|/)[12]?\d{{3}}/?[A-H][12]?(?:$|[^A-Za-z\d])");
    let atcoder = regex!(r"(?i)\ba[brg]c[-_]?\d{{3}}(?:$|\D)");
    let forms = [(codeforces, "codeforces"), (atcoder, "atcoder")];
    let nearest = Vec::from_iter(names.iter().take(3).rev().map(String::as_str)).join("/");
    let form = forms.iter().find(|(form, _)| form.is_match(&nearest));
    form.map(|&(_, mark)| mark)
}

impl Names {
    /// The nearest first.
    pub(super) fn clues(&self) -> Vec<Clue> {
        if !self.is_titled_twice {
            return clues_in(&self.words);
        }
        // Nothing in such a title counts, be it a number, as in "2048 (Easy)", or a judge's name.
        let judge = self.words[2..].iter().find_map(|words| judge_in(words));
        let value = number_in(&self.words[1][0]);
        vec![Clue {
            numbers: Vec::from_iter(value.map(|value| Number { value, judge })),
            ..Clue::default()
        }]
    }

    /// The nearest judge that is named.
    pub(super) fn judge(&self) -> Option<&'static str> {
        self.words.iter().find_map(|words| judge_in(words))
    }

    pub(super) fn may_be_baekjoon(&self) -> bool {
        self.judge().is_none_or(|judge| judge == BOJ)
    }
}

fn clues_in(names: &[Vec<String>]) -> Vec<Clue> {
    let judge = names.iter().find_map(|words| judge_in(words));
    let file_is_nameless = names
        .first()
        .is_some_and(|words| words.iter().all(|word| is_filler(word)));
    let read = |(depth, words): (usize, &Vec<String>)| {
        let mut numbers = numbers_in(words, judge);
        let marked = judge_in(words).is_some();
        let is_range = numbers.len() > 1 && numbers.iter().any(|number| number.value % 100 == 0);
        let above = names.iter().skip(depth + 1).take(2).flatten();
        let is_in_year = above
            .filter_map(|word| number_in(word))
            .any(|value| YEARS.contains(&value));
        if depth > 0 && is_range {
            numbers.clear();
        } else if !marked && (is_in_year || depth > usize::from(file_is_nameless)) {
            numbers.retain(|number| !number.may_be_date());
        }
        let ours =
            judge.is_none_or(|judge| builtin::all().any(|problem| problem.info.judge == judge));
        Clue {
            numbers,
            titles: if ours { titles_in(words) } else { Vec::new() },
            is_ascii: words.iter().all(|word| word.is_ascii()),
        }
    };
    names.iter().enumerate().map(read).collect()
}

/// Runs of digits, of Latin letters and of other letters, in lower case. Compatibility
/// normalization joins decomposed Hangul and turns `！` and U+2005 into their plain forms.
pub(super) fn words(text: &str) -> Vec<String> {
    let kind = |character: char| (character.is_ascii_digit(), character.is_ascii());
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for character in text.nfkc() {
        if character.is_alphanumeric() {
            let continues = previous.is_alphanumeric() && kind(previous) == kind(character);
            match words.last_mut().filter(|_| continues) {
                Some(word) => word.extend(character.to_lowercase()),
                None => words.push(character.to_lowercase().collect()),
            }
        }
        previous = character;
    }
    words
}

pub(super) fn judge_named(word: &str) -> Option<&'static str> {
    JUDGES
        .iter()
        .find(|(_, marks)| marks.contains(&word))
        .map(|&(judge, _)| judge)
}

/// A name that has two judges in it says nothing.
fn judge_in(words: &[String]) -> Option<&'static str> {
    let mut judges = words.iter().filter_map(|word| judge_named(word));
    let first = judges.next()?;
    judges.all(|judge| judge == first).then_some(first)
}

/// Four or five digits, as on Baekjoon, where `04179` is padded and `0312` is a date.
pub(super) fn number_in(word: &str) -> Option<u32> {
    word.parse()
        .ok()
        .filter(|&value| value >= 1000 && word.len() <= 5)
}

fn numbers_in(words: &[String], judge: Option<&'static str>) -> Vec<Number> {
    let is_measure = |index: usize| {
        words
            .get(index + 1)
            .is_some_and(|unit| ["ms", "kb"].contains(&unit.as_str()))
    };
    let mut numbers: Vec<Number> = (0..words.len())
        .filter(|&index| !is_measure(index))
        .filter_map(|index| {
            Some(Number {
                value: number_in(&words[index])?,
                judge,
            })
        })
        .collect();
    numbers.dedup();
    numbers
}

pub(super) fn is_filler(word: &str) -> bool {
    word.len() == 1
        || word.bytes().all(|byte| byte.is_ascii_digit())
        || FILLERS.contains(&word)
        || judge_named(word).is_some()
}

/// A title counts as whole words only, however it is spaced: 불켜기 is not 불, and 불 켜기 is 불켜기.
fn titles_in(name: &[String]) -> Vec<Title> {
    static SPELLINGS: LazyLock<Vec<(&BuiltIn, Vec<String>)>> = LazyLock::new(|| {
        let spell = |info: &Info| {
            info.titles
                .iter()
                .chain([&info.name])
                .map(|title| words(title).concat())
                .collect()
        };
        builtin::all()
            .map(|problem| (problem, spell(problem.info)))
            .collect()
    });
    let substance: Vec<&str> = name
        .iter()
        .map(String::as_str)
        .filter(|word| !is_filler(word))
        .collect();
    let best = |&(problem, ref titles): &(&'static BuiltIn, Vec<String>)| {
        let found = titles.iter().filter_map(|title| {
            let length = (0..substance.len())
                .find_map(|start| words_spelling(title, &substance[start..]))?;
            Some(Title {
                problem,
                korean: !title.is_ascii(),
                alone: length == substance.len(),
            })
        });
        found.max_by_key(|title| (title.korean, title.alone))
    };
    SPELLINGS.iter().filter_map(best).collect()
}

/// How many of the first `words` make up `title`.
pub(super) fn words_spelling(mut title: &str, words: &[impl AsRef<str>]) -> Option<usize> {
    for (count, word) in (1..).zip(words) {
        title = title.strip_prefix(word.as_ref())?;
        if title.is_empty() {
            return Some(count);
        }
    }
    None
}
