//! The layout that passages describe.

use super::passages::{Passage, listed_before};
use super::sentences::{AMOUNT, SMALL_NUMBER, small_number};
use crate::format::Kind;
use crate::infer::outline::{Count, Field, Hint, Line, Part, Shape};
use crate::spec::regex;

/// More values than this without names are a list.
const MAX_UNNAMED_COLUMNS: usize = 4;

/// A line of input, as far as its passage tells.
pub(in super::super) struct Description<'a> {
    pub passage: &'a Passage,
    pub hint: Hint,
    /// The length of its string, as written.
    pub string_length: Option<String>,
}

pub(in super::super) struct Descriptions<'a> {
    pub lines: Vec<Description<'a>>,
    /// How many cases or rows there are, if the prose speaks of a sentinel or of the end of the file.
    open_count: Option<Count>,
}

impl<'a> Descriptions<'a> {
    pub(in super::super) fn of(passages: &'a [Passage]) -> Self {
        let mut this = Self {
            lines: Vec::new(),
            open_count: None,
        };
        for passage in passages {
            let text = passage.text();
            let sentinel = sentinel(&text);
            let is_open = regex!(r"여러 ?(개의|줄)? ?(테스트|줄)|EOF|파일의 끝|end of (the )?(file|input)|(several|multiple) test").is_match(&text);
            let is_preface = is_open && passage.rows.is_none() && !passage.starts_case;
            let is_aside = passage.names.is_empty()
                && (is_preface || sentinel.is_some())
                && passage.rows.is_none();
            this.open_count = sentinel
                .or(this.open_count.take())
                .or(is_open.then_some(Count::Rest));
            if !is_aside && !passage.clauses.is_empty() {
                this.describe(passage, &text);
            }
        }
        this
    }

    fn describe(&mut self, passage: &'a Passage, text: &str) {
        let rows = passage.rows.as_ref().and_then(|rows| self.count(rows));
        let characters = regex!(
            r"({AMOUNT}) ?(?:개의? ?(?:문자[^열]|알파벳|글자)|characters)|길이가? ({AMOUNT})(?:인|의|짜리)|of length ({AMOUNT})"
        );
        let string_length = characters
            .captures(text)
            .and_then(|found| found.iter().skip(1).flatten().next());
        let string_length = string_length
            .map(|length| length.as_str().to_owned())
            .filter(|_| is_text(text));
        let lists = regex!(
            r"\.\.\. ?,? ?\w_(?:\{{(?:\w,)?)?(\w(?:[-+]\d)?)|(?:길이가? )?({AMOUNT}|{SMALL_NUMBER}) ?(?:개|명|[인의] (?:수열|순열|배열)|(?:[a-z-]+ ){{0,2}}(?:integers|numbers|words|strings))(의? ?(?:줄|이상|이하|미만|[를가] ?넘))?"
        );
        let mut lengths = lists
            .captures_iter(text)
            .filter(|found| found.get(3).is_none());
        let length = lengths.find_map(|found| self.count(found.get(1).or(found.get(2))?.as_str()));
        let is_at_most =
            regex!(r"(최대|at most|up to) ?[\d^{{}}*]+ ?(개|integers|numbers)").is_match(text);
        let length = length.map(|count| {
            if is_at_most && matches!(count, Count::Exactly(_)) {
                Count::Rest
            } else {
                count
            }
        });
        let is_one_each = regex!(r"하나씩|한 ?개씩|one per line").is_match(text)
            || (length == rows && !regex!(r"_\{{|개씩|각 줄|[Ee]ach").is_match(text));
        let names = passage.names.len();
        let has_blanks = regex!(r"문장|(및|[과와,]) 공백(\S* 이루어|,|[과와])|공백[을이] 포함[한할된될]|(and|contain) spaces").is_match(text);
        let shape = match length {
            _ if has_blanks && names <= 1 => Some(Shape::Text),
            _ if string_length.is_some() && names <= 1 => Some(Shape::Columns(1)),
            Some(Count::Exactly(1)) => (names > 0).then_some(Shape::Columns(names)),
            Some(Count::Exactly(width))
                if width == names || (names == 0 && width <= MAX_UNNAMED_COLUMNS) =>
            {
                Some(Shape::Columns(width))
            }
            Some(count) if names <= 1 && !(rows.is_some() && is_one_each) => {
                Some(Shape::List { head: 0, count })
            }
            _ if names == 1
                && passage.rows.is_none()
                && passage.names[0].mention.subscript == "i" =>
            {
                self.last_count()
                    .map(|count| Shape::List { head: 0, count })
            }
            _ => (names > 0).then_some(Shape::Columns(names)),
        };
        self.lines.push(Description {
            passage,
            hint: Hint {
                is_single: passage.rows.is_none()
                    && shape.is_some()
                    && !passage.starts_case
                    && self.open_count.is_none(),
                rows,
                shape,
            },
            string_length,
        });
    }

    /// `N`, `N-1`, `2N` or a number.
    fn count(&self, amount: &str) -> Option<Count> {
        if let Some(number) = small_number(amount) {
            return Some(Count::Exactly(number));
        }
        let amount = amount.replace(' ', "");
        let parts = regex!(r"^(?:(\d)\*?)?([A-Za-z])([-+]\d)?$").captures(&amount)?;
        let field = self
            .lines
            .iter()
            .enumerate()
            .find_map(|(line, described)| {
                let mut names = described.passage.names.iter();
                let column = names.position(|name| name.mention.letters == parts[2])?;
                let is_single = described.hint.rows.is_none()
                    && matches!(described.hint.shape, Some(Shape::Columns(_)));
                is_single.then_some(Field {
                    line,
                    variant: 0,
                    column,
                })
            })?;
        Some(Count::Stated {
            field,
            times: parts
                .get(1)
                .and_then(|times| times.as_str().parse().ok())
                .unwrap_or(1),
            plus: parts
                .get(3)
                .and_then(|plus| plus.as_str().parse().ok())
                .unwrap_or(0),
        })
    }

    /// The first number of the latest single line, which most often counts what follows it.
    fn last_count(&self) -> Option<Count> {
        last_count(&self.lines)
    }

    pub(in super::super) fn hints(&self) -> Vec<Hint> {
        self.lines.iter().map(|line| line.hint.clone()).collect()
    }

    /// The likeliest outline. Where the prose says too little, this is a guess.
    pub(in super::super) fn outline(&self) -> Vec<Part> {
        let mut parts: Vec<Part> = (0..self.lines.len()).map(|id| self.part(id)).collect();
        let first_in_case = self.lines.iter().position(|line| line.passage.starts_case);
        let is_open = self.open_count.is_some() && matches!(parts[..], [Part::Line(_), ..]);
        let Some(first) = first_in_case.or(is_open.then_some(0)) else {
            return parts;
        };
        let count = last_count(&self.lines[..first]).or(self.open_count.clone());
        let (body, count) = (parts.split_off(first), count.unwrap_or(Count::Rest));
        parts.push(match &body[..] {
            [Part::Line(line) | Part::Rows(Count::Rest, line)] => Part::Rows(count, line.clone()),
            _ => Part::Cases(count, body),
        });
        parts
    }

    fn part(&self, id: usize) -> Part {
        let Description { passage, hint, .. } = &self.lines[id];
        let count = last_count(&self.lines[..id]);
        let first_clause = passage.clauses.first().map_or("", String::as_str);
        let is_list = passage.rows.is_none()
            && regex!(r"수열|배열|각 |들[이의]|sequence|array|elements").is_match(first_clause)
            && !passage.starts_case;
        let pair = regex!(r"(?:^| )({SMALL_NUMBER}) ")
            .captures_iter(first_clause)
            .filter(|found| {
                !regex!(r"^(번|줄)")
                    .is_match(&first_clause[found.get(0).map_or(0, |whole| whole.end())..])
            });
        let width = pair.last().and_then(|found| small_number(&found[1]));
        let shape = hint
            .shape
            .clone()
            .unwrap_or(match count.clone().filter(|_| is_list) {
                Some(count) => Shape::List { head: 0, count },
                None => Shape::Columns(width.unwrap_or(1 + listed_before(first_clause))),
            });
        let line = Line { id, shape };
        match (&hint.rows, &passage.rows) {
            (Some(rows), _) => Part::Rows(rows.clone(), line),
            (None, Some(_)) => Part::Rows(
                count.or(self.open_count.clone()).unwrap_or(Count::Rest),
                line,
            ),
            (None, None) => Part::Line(line),
        }
    }

    /// Whether the prose says enough to be believed over what a few samples suggest.
    pub(in super::super) fn is_complete(&self) -> bool {
        let has_sentinel = matches!(self.open_count, Some(Count::Until(_)));
        !self.lines.is_empty()
            && (has_sentinel || self.lines.iter().all(|line| line.hint.shape.is_some()))
    }

    /// What a field holds, for when no sample shows it.
    pub(in super::super) fn kind(&self, field: Field) -> Kind {
        let passage = self.lines[field.line].passage;
        let text = passage.text();
        let is_alone = passage.names.len() <= 1;
        let is_string = match passage.names.get(field.column) {
            Some(name)
                if regex!(r"(정수|자연수|수|길이|크기|integer|number|length)$")
                    .is_match(&name.description) =>
            {
                false
            }
            Some(name) if is_text(&name.description) => true,
            _ => is_alone && is_text(&text),
        };
        if is_string {
            Kind::String
        } else {
            Kind::Integer
        }
    }
}

fn last_count(lines: &[Description]) -> Option<Count> {
    let is_header = |line: &Description| {
        line.passage.rows.is_none() && !matches!(line.hint.shape, Some(Shape::List { .. }))
    };
    Some(Count::Stated {
        field: Field {
            line: lines.iter().rposition(is_header)?,
            ..Field::default()
        },
        times: 1,
        plus: 0,
    })
}

pub(in super::super) fn is_text(text: &str) -> bool {
    regex!(r"문자|단어|문장|알파벳|이름|\b(string|word|letters|characters)").is_match(text)
}

/// "입력의 마지막 줄에는 0이 두 개 주어진다", "The input ends with a line containing 0 0".
fn sentinel(text: &str) -> Option<Count> {
    let pattern = regex!(
        r#"(?:마지막|끝|ends with|terminated by|last line)[^<=.]*?[ "`']((?:0|-1)(?: (?:0|-1))*)\b["`']?(?:[이가] ?({SMALL_NUMBER}|\d) ?개)?"#
    );
    let found = pattern.captures(text)?;
    let times = found
        .get(2)
        .and_then(|times| small_number(times.as_str()))
        .unwrap_or(1);
    Some(Count::Until(vec![&found[1]; times].join(" ")))
}
