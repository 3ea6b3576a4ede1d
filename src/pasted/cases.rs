//! Reading one case, and saying where and why there is none.

use super::inputs::{Reader, unexpected};
use super::lines::{is_number, starts_with_number};
use super::{InputError, Layout, notes};
use crate::format::Schema;
use crate::locale::Phrase;

/// A legal case, or a whole input if that has no case count.
pub(super) struct Case {
    pub text: String,
    /// In the cleaned text, just after its last character.
    pub end: usize,
    pub note: Option<Phrase>,
}

impl Reader<'_> {
    fn schema<'s>(&'s self, layout: Layout<'s>) -> &'s Schema {
        self.one_case.as_ref().unwrap_or(layout.schema)
    }

    /// What makes a case a whole input.
    fn count_line(&self) -> &'static str {
        if self.has_own_count() { "1\n" } else { "" }
    }

    pub(super) fn is_legal(&self, case: &str) -> bool {
        let input = format!("{}{case}", self.count_line());
        let checked = self.layout.map(|it| (it.validate)(input.as_bytes()));
        // The format may ask for more cases than one.
        !matches!(checked, Some(Err(error)) if error.line > self.count_line().lines().count())
    }

    /// The cleaned text and the packed one, up to the next label.
    fn spellings(&self, offset: usize) -> impl Iterator<Item = &str> {
        let packed = std::iter::once_with(|| self.packed.get_or_init(|| self.lines.packed()));
        let limit = self.lines.limit(offset);
        (std::iter::once(&self.lines.text).chain(packed)).map(move |text| &text[..limit])
    }

    pub(super) fn case(&self, offset: usize) -> Option<Case> {
        let cleaned = &self.lines.text[..self.lines.limit(offset)];
        let case = |text, end: usize, note| Case {
            text,
            end: offset + cleaned[offset..end].trim_end().len(),
            note,
        };
        let Some(layout) = self.layout else {
            return Some(case(trimmed(&cleaned[offset..]), cleaned.len(), None));
        };
        let read = |text: &str, ignores_line_breaks| {
            let offset = Some(offset).filter(|&offset| text.is_char_boundary(offset))?;
            let read = self
                .schema(layout)
                .respace(text, offset, ignores_line_breaks);
            read.ok().filter(|(input, _)| self.is_legal(input))
        };
        if let Some((text, end)) = self.spellings(offset).find_map(|text| read(text, false)) {
            let words = |text: &str| text.split_whitespace().count();
            let is_spaced = words(&text) < words(&cleaned[offset..end]);
            return Some(case(text, end, is_spaced.then_some(notes::SPACED_CELLS)));
        }
        let (text, end) = read(cleaned, true)?;
        let case = case(text, end, Some(notes::LINE_BREAKS));
        self.has_fair_line_breaks(&cleaned[offset..case.end], &case)
            .then_some(case)
    }

    /// Lines may be joined or split, but a mix of both means that a number is missing somewhere.
    fn has_fair_line_breaks(&self, pasted: &str, case: &Case) -> bool {
        let (given, exact) = (line_ends(pasted), line_ends(&case.text));
        let within =
            |few: &[usize], many: &[usize]| few.iter().all(|end| many.binary_search(end).is_ok());
        let ends_its_line = given.len() == 1 || self.lines.rest(case.end).trim().is_empty();
        // A lone number under a line that is too short is more likely the answer.
        let ends_in_answer = pasted
            .trim_end()
            .rsplit_once('\n')
            .is_some_and(|(above, last)| {
                let above = above.trim_end().lines().last().unwrap_or_default();
                self.has_one_word_answers()
                    && is_number(last.trim())
                    && starts_with_number(above)
                    && above.trim().contains(' ')
            });
        ends_its_line && !ends_in_answer && (within(&given, &exact) || within(&exact, &given))
    }

    /// Why there is no case here. Of several ways to read it, the one that came furthest says.
    pub(super) fn case_error(&self, offset: usize) -> InputError {
        let layout = self
            .layout
            .expect("any text is an input of an unknown layout");
        let (schema, count_line) = (self.schema(layout), self.count_line());
        let cleaned = &self.lines.text[..self.lines.limit(offset)];
        let is_one_line = !cleaned[offset..].trim().contains('\n');
        let drafts = self.spellings(offset).filter_map(|text| {
            text.get(offset..)?;
            Some(match schema.respace(text, offset, is_one_line) {
                Ok((draft, _)) => format!("{}\n", draft.trim_end()),
                Err(_) => squeezed(&text[offset..]),
            })
        });
        let errors = drafts.map(|draft| {
            let input = format!("{count_line}{draft}");
            (
                self.strict_error(layout, offset, &input, count_line.len()),
                draft,
            )
        });
        let ((_, mut error), draft) = errors
            .max_by_key(|error| error.0.0)
            .expect("there is a draft");
        let (sizes, rows) = draft.split_once('\n').unwrap_or_default();
        if let [first, second] = sizes.split(' ').collect::<Vec<_>>()[..]
            && let Ok((swapped, _)) = schema.respace(&format!("{second} {first}\n{rows}"), 0, false)
            && !starts_with_number(rows)
            && self.is_legal(&swapped)
        {
            error.cause += &tr!(
                "; the sizes are swapped: the grid fits `{second} {first}`, not `{first} {second}`",
                ". 크기의 순서가 바뀌었습니다. 격자는 `{first} {second}`이(가) 아니라 `{second} {first}`에 맞습니다"
            );
        }
        error
    }

    /// Why the line is no case count.
    pub(super) fn count_error(&self, offset: usize) -> InputError {
        let layout = self.layout.expect("only a layout has a count");
        self.strict_error(layout, offset, &squeezed(self.lines.rest(offset)), 0)
            .1
    }

    /// The strict parser's objection to `input`, with its offset in the cleaned text. Apart from
    /// spacing and its first `added` bytes, `input` is the text from `offset` on.
    fn strict_error(
        &self,
        layout: Layout<'_>,
        offset: usize,
        input: &str,
        added: usize,
    ) -> (usize, InputError) {
        let limit = self.lines.limit(offset);
        let Err(InputError {
            line,
            column,
            cause,
        }) = (layout.validate)(input.as_bytes())
        else {
            return (
                offset,
                self.lines
                    .error(offset, unexpected(self.lines.rest(offset))),
            );
        };
        let line_start: usize = input
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum();
        let within = input[line_start..].char_indices().nth(column - 1);
        let at = within
            .map_or(input.len(), |(within, _)| line_start + within)
            .max(added);
        let is_visible = |&(_, character): &(usize, char)| !character.is_whitespace();
        let before = input[added..at].char_indices().filter(is_visible).count();
        let mut visible = self.lines.text[offset..limit]
            .char_indices()
            .filter(is_visible);
        let place = if input[at..].starts_with(char::is_whitespace) && before > 0 {
            visible
                .nth(before - 1)
                .map(|(place, last)| place + last.len_utf8())
        } else {
            visible.nth(before).map(|(place, _)| place)
        };
        let place = place.map_or(limit, |place| offset + place);
        (place, self.lines.error(place, cause))
    }
}

/// With single spaces, and no blank line.
fn squeezed(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

/// For each line that is not blank, how many visible characters there are up to its end.
fn line_ends(text: &str) -> Vec<usize> {
    let lengths = text
        .lines()
        .map(|line| line.split_whitespace().map(str::len).sum::<usize>());
    let ends = lengths.filter(|&length| length > 0).scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    ends.collect()
}

/// Without the blanks at the ends of lines, and the blank lines and the rule below the input.
fn trimmed(text: &str) -> String {
    let text: String = text
        .lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect();
    let is_rule = |line: &str| {
        line.len() >= 3
            && ['-', '=', '_']
                .iter()
                .any(|&mark| line.chars().all(|it| it == mark))
    };
    let above_rule = text
        .trim_end()
        .rsplit_once("\n\n")
        .filter(|(_, last)| is_rule(last));
    format!(
        "{}\n",
        above_rule.map_or(&*text, |(above, _)| above).trim_end()
    )
}
