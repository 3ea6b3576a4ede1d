//! From a pasted text to strict inputs: where each starts and ends, and its case count.

use std::cell::OnceCell;

use super::cases::Case;
use super::labels::{self, LabelKind};
use super::lines::{Lines, Spelling, is_digits, is_number, starts_with_number};
use super::notes::{self, Notes};
use super::remarks::{Above, Count, MAX_TEXT_BYTES};
use super::{Claim, InputError, Layout, Reading};
use crate::format::Schema;

const MAX_INPUTS: usize = 1000;
/// How many lines may stand above an input that does not start with a number.
const MAX_TITLE_LINES: usize = 3;

pub(super) struct Reader<'a> {
    pub lines: Lines<'a>,
    pub layout: Option<Layout<'a>>,
    /// The layout of a case, if the input starts with a count of them.
    pub one_case: Option<Schema>,
    /// See [`Lines::packed`].
    pub packed: OnceCell<String>,
}

/// What has been read so far.
#[derive(Default)]
struct Found {
    inputs: Vec<String>,
    claims: Vec<Claim>,
    notes: Notes,
    /// How many things there were that an answer can belong to.
    answerable: usize,
}

pub(super) fn read(
    pasted: &str,
    layout: Option<Layout<'_>>,
    mut notes: Notes,
) -> Result<Reading, InputError> {
    let spelling = layout.map(|it| Spelling::of(it.schema)).unwrap_or_default();
    let visible = spelling.visible(pasted, &mut notes);
    let Some(known) = layout else {
        return read_any_layout(visible, &spelling, notes);
    };
    // What is legal but for its spacing is all input, whatever it looks like.
    if let Ok((input, end)) = known.schema.respace(&visible, 0, false)
        && visible[end..].trim().is_empty()
        && (known.validate)(input.as_bytes()).is_ok()
    {
        notes.add_spacing(pasted);
        return Ok(Reading::new(vec![input], &notes, Vec::new()));
    }
    let unbroken = spelling.without_written_breaks(pasted, &mut notes);
    let is_label = |_, line: &str| labels::is_fence(line) || labels::clear(line, true).is_some();
    let reader = Reader {
        lines: Lines::new(&unbroken, &spelling, true, is_label),
        layout,
        one_case: known.schema.one_case(),
        packed: OnceCell::new(),
    };
    let mut found = reader.read_all(reader.first_input(), notes)?;
    found.notes.add_spacing(pasted);
    Ok(Reading::new(found.inputs, &found.notes, found.claims))
}

fn read_any_layout(text: String, spelling: &Spelling, notes: Notes) -> Result<Reading, InputError> {
    let heading = labels::heading(&text);
    // A plain English word could well be input, unless the text has shown that it uses labels.
    let takes_plain_words = heading.is_some_and(|(_, line)| !labels::is_fence(line));
    let is_label = |index, line: &str| match labels::clear(line, takes_plain_words) {
        Some((LabelKind::Input, _)) => heading.is_some(),
        label => index > 0 && label.is_some() || labels::is_fence(line),
    };
    let reader = Reader {
        lines: Lines::new(&text, spelling, false, is_label),
        layout: None,
        one_case: None,
        packed: OnceCell::new(),
    };
    let lines = &reader.lines;
    let start = heading.map_or(0, |(index, _)| lines.all[index].start);
    let start = reader.skip_blanks(start);
    if start == lines.text.len() || lines.all.iter().all(|line| !line.is_label) {
        return Ok(Reading::new(vec![text.clone()], &notes, Vec::new()));
    }
    let found = reader.read_all(start, notes)?;
    Ok(Reading::new(found.inputs, &found.notes, found.claims))
}

impl Reader<'_> {
    pub(super) fn has_one_word_answers(&self) -> bool {
        self.layout.is_some_and(|it| it.has_one_word_answers)
    }

    pub(super) fn has_own_count(&self) -> bool {
        self.one_case.is_some()
    }

    pub(super) fn skip_blanks(&self, offset: usize) -> usize {
        self.lines.text.len() - self.lines.text[offset..].trim_start().len()
    }

    /// Where the input starts, below any titles and prose. If none does, where it should.
    fn first_input(&self) -> usize {
        let starts = self.lines.all.iter().map(|line| line.start);
        let mut starts = (starts.take_while(|&start| start <= MAX_TEXT_BYTES))
            .filter(|&start| !self.lines.rest(start).trim().is_empty());
        let is_numbers = |&start: &usize| starts_with_number(self.lines.rest(start));
        let found = if self.lines.spelling.starts_with_number {
            starts.find(is_numbers)
        } else {
            let mut titles = starts.take(MAX_TITLE_LINES + 1);
            titles.find(|&start| self.case(start).is_some() || is_numbers(&start))
        };
        let has_input =
            |&start: &usize| self.lines.spelling.starts_with_number || self.case(start).is_some();
        self.skip_blanks(found.filter(has_input).unwrap_or(0))
    }

    fn read_all(&self, mut start: usize, notes: Notes) -> Result<Found, InputError> {
        let mut found = Found {
            notes,
            ..Found::default()
        };
        if self.lines.text.trim().is_empty() {
            return Err(self
                .lines
                .error(0, tr!("the input is empty", "입력이 비어 있습니다")));
        }
        for line in &self.lines.all[..=self.lines.index(start)] {
            let is_title = line.start + self.lines.rest(line.start).len() < start;
            let is_text = line.is_label || is_title && !line.unmarked.trim().is_empty();
            found.notes.add_if(is_text, notes::OTHER_TEXT);
        }
        while let Some(next) = self.input_with_or_without_count(start, &mut found)? {
            if found.inputs.len() >= MAX_INPUTS {
                let cause = tr!(
                    "there are more than {MAX_INPUTS} inputs",
                    "입력이 {MAX_INPUTS}개보다 많습니다"
                );
                return Err(self.lines.error(next, cause));
            }
            found.notes.add(notes::SEVERAL_INPUTS);
            start = next;
        }
        Ok(found)
    }

    /// A count may be missing or extra. If neither reading holds, the one that came further says why.
    fn input_with_or_without_count(
        &self,
        start: usize,
        found: &mut Found,
    ) -> Result<Option<usize>, InputError> {
        let (line, has_own_count) = (self.lines.rest(start), self.has_own_count());
        let first = line.split(' ').next().unwrap_or_default();
        let count = first
            .parse()
            .ok()
            .filter(|count| *count > 0 && is_digits(first));
        let is_alone = line.trim() == first;
        let is_last_line = self.skip_blanks(start + line.len()) == self.lines.text.len();
        // With answers of any length, a count too many could be a misreading of almost anything.
        let may_be_extra = self.has_one_word_answers() && (is_alone || is_last_line);
        let counts = match count {
            Some(_) if has_own_count && is_alone => vec![count],
            Some(_) if has_own_count || may_be_extra && self.case(start).is_none() => {
                vec![count, None]
            }
            None if has_own_count => return Err(self.count_error(start)),
            _ => vec![None],
        };
        let mut errors = Vec::new();
        for count in counts {
            let before = (found.inputs.len(), found.claims.len(), found.answerable);
            let notes = found.notes.clone();
            let skipped = if count.is_some() { first.len() } else { 0 };
            match self.input(start, start + skipped, count, found) {
                Ok(next) => return Ok(next),
                Err(error) => errors.push(error),
            }
            found.inputs.truncate(before.0);
            found.claims.truncate(before.1);
            (found.answerable, found.notes) = (before.2, notes);
        }
        let furthest = errors.into_iter().max_by_key(|it| (it.line, it.column));
        Err(furthest.expect("one reading was tried"))
    }

    /// Reads the cases from `offset` on, with their remarks. Returns where another input starts.
    fn input(
        &self,
        start: usize,
        offset: usize,
        count: Option<usize>,
        found: &mut Found,
    ) -> Result<Option<usize>, InputError> {
        let has_own_count = self.has_own_count();
        found
            .notes
            .add_if(has_own_count && count.is_none(), notes::MISSING_COUNT);
        found
            .notes
            .add_if(!has_own_count && count.is_some(), notes::EXTRA_COUNT);
        let (mut next, mut cases, mut answers) = (Some(offset), Vec::new(), Vec::new());
        let mut has_label = false;
        if count.is_some() {
            self.lines.add_notes(start..offset, &mut found.notes);
            let above = Above {
                case: "",
                answerable: 0,
                count: Count::Unmet,
            };
            next = self.remarks(offset, above, &mut found.notes)?.next;
        }
        let goes_on = |given: usize, next: usize| match count {
            Some(count) => given < count,
            None => given == 0 || has_own_count && self.case(next).is_some(),
        };
        while let Some(offset) = next.filter(|&next| goes_on(cases.len(), next)) {
            let case = self.case(offset).ok_or_else(|| self.case_error(offset))?;
            self.refuse_a_spare_row(&case)?;
            case.note.into_iter().for_each(|note| found.notes.add(note));
            if self.layout.is_some() {
                self.lines.add_notes(offset..case.end, &mut found.notes);
            }
            let is_answerable = self.has_one_word_answers() || !has_own_count || cases.is_empty();
            found.answerable += usize::from(is_answerable);
            let above = Above {
                case: &case.text,
                answerable: found.answerable,
                count: match count {
                    None => Count::Absent,
                    Some(count) if cases.len() + 1 < count => Count::Unmet,
                    Some(_) => Count::Met,
                },
            };
            let remarks = self.remarks(case.end, above, &mut found.notes)?;
            answers.push((found.answerable, remarks.claimed));
            (next, has_label) = (remarks.next, remarks.has_label);
            cases.push(case.text);
        }
        self.add_claims(answers, found);
        let given = cases.len();
        if let Some(count) = count.filter(|&count| given < count) {
            let cause = tr!(
                "{count} cases announced, {given} given",
                "테스트 케이스가 {count}개라고 했는데 {given}개만 있습니다"
            );
            return Err(self.lines.error(self.lines.text.len(), cause));
        }
        if let Some(next) = next.filter(|_| !has_label) {
            self.refuse_surplus(next, count, &cases[0])?;
        }
        match self.layout.filter(|_| has_own_count) {
            Some(layout) => {
                let input = format!("{given}\n{}", cases.concat());
                // Each case is legal, so the count or a sum over the cases is at fault.
                (layout.validate)(input.as_bytes())
                    .map_err(|it| self.lines.error(start, it.cause))?;
                found.inputs.push(input);
            }
            None => found.inputs.extend(cases),
        }
        Ok(next)
    }

    /// Answers belong to the cases just above them.
    fn add_claims(&self, answers: Vec<(usize, Vec<String>)>, found: &mut Found) {
        for (end, words) in answers.into_iter().filter(|(_, words)| !words.is_empty()) {
            let covered = if self.has_one_word_answers() {
                words.len()
            } else {
                1
            };
            let (cases, answer) = (end.saturating_sub(covered)..end, words.join(" "));
            match found.claims.last_mut().filter(|last| last.cases.end == end) {
                Some(last) => last.answer += &format!(" {answer}"),
                None => found.claims.push(Claim { cases, answer }),
            }
            found.notes.add(notes::ANSWER);
        }
    }

    /// After an input comes nothing but another one that starts as it did.
    fn refuse_surplus(
        &self,
        next: usize,
        count: Option<usize>,
        case: &str,
    ) -> Result<(), InputError> {
        let line = self.lines.rest(next);
        let words = |text: &str| {
            text.lines()
                .next()
                .unwrap_or(text)
                .split_whitespace()
                .count()
        };
        let (before, whole) = (
            &self.lines.text[..next],
            &self.lines.all[self.lines.index(next)],
        );
        let is_mid_line = !before[whole.start..].trim().is_empty();
        let is_case =
            starts_with_number(line) && words(line) == words(case) || self.case(next).is_some();
        let cause = match count {
            _ if is_mid_line => unexpected(line),
            _ if self.has_one_word_answers() && self.is_count(next) => return Ok(()),
            _ if !is_case || !self.has_one_word_answers() => unexpected(line),
            None => return Ok(()),
            Some(count) => tr!(
                "there are more cases than the {count} announced; if another input starts here, give it a count of its own",
                "테스트 케이스가 적힌 {count}개보다 많습니다. 여기서 다른 입력이 시작된다면 그 개수도 적으세요"
            ),
        };
        Err(self.lines.error(next, cause))
    }

    /// Under a grid, `ab` and then `0` may be its last line and an answer, or a row too many and
    /// its last line.
    fn refuse_a_spare_row(&self, case: &Case) -> Result<(), InputError> {
        let below = self.lines.rest(self.skip_blanks(case.end)).trim();
        let mut lines = case.text.lines().rev();
        let (Some(last), Some(row)) = (lines.next(), lines.next()) else {
            return Ok(());
        };
        let other = || {
            format!(
                "{}{below}\n",
                &case.text[..case.text.len() - last.len() - 1]
            )
        };
        let is_row = last.len() == row.len() && !starts_with_number(last);
        if !is_row || !is_number(below) || !self.has_one_word_answers() || !self.is_legal(&other())
        {
            return Ok(());
        }
        let cause = tr!(
            "`{last}` may or may not be a row of the grid; remove it or the `{below}` under it",
            "`{last}`이(가) 격자의 행인지 분명하지 않습니다. 이 줄이나 그 아래의 `{below}`을(를) 지우세요"
        );
        Err(self
            .lines
            .error(self.lines.all[self.lines.index(case.end)].start, cause))
    }

    /// Whether a lone number stands here, above a case.
    pub(super) fn is_count(&self, offset: usize) -> bool {
        let line = self.lines.rest(offset);
        let below = self.lines.all[self.lines.index(offset) + 1..].iter();
        let below = below.filter(|line| !line.unmarked.trim().is_empty());
        let mut starts = below.take(MAX_TITLE_LINES + 2).map(|line| line.start);
        is_digits(line.trim())
            && (starts.find(|&start| starts_with_number(self.lines.rest(start))))
                .is_some_and(|start| self.case(start).is_some())
    }
}

pub(super) fn unexpected(line: &str) -> String {
    let shown: String = line.trim().chars().take(24).collect();
    tr!(
        "expected the end of the input, found `{shown}`; is there more than the sizes announce?",
        "입력의 끝 자리에 `{shown}`이(가) 있습니다. 적힌 크기보다 내용이 많지 않나요?"
    )
}
