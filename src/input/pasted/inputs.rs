//! From a pasted text to strict inputs: where each starts and ends, and its case count.

use super::cases::{Draft, Reader};
use super::heading::{self, looks_like_row};
use super::notes::{Forgiven, Notes};
use super::remarks::{self, Above, Count, at_case_count};
use super::words::{Cursor, is_number, offset};
use super::{Body, Claim, Description, Field, InputError, Reading};

const MAX_INPUTS: usize = 1000;
/// The count above several inputs of a problem that has one case per input.
const EXTRA_COUNT: Field = Field::new("T", 1, MAX_INPUTS);

/// What has been read so far.
#[derive(Default)]
struct Found {
    inputs: Vec<String>,
    claims: Vec<Claim>,
    cases: usize,
    /// The offset at which the last case ends.
    end: usize,
    more_follows: bool,
}

pub(super) fn read(
    problem: &Description<'_>,
    text: &str,
    notes: Notes,
) -> Result<Reading, InputError> {
    let cells = problem.layout.cells();
    let mut reader = Reader {
        problem,
        cells,
        cursor: Cursor::new(text, cells),
        draft: Draft::default(),
        notes,
        size_line: text,
        flowing: false,
        width: 0,
    };
    if !heading::skip(&mut reader.cursor, cells, &mut reader.notes) {
        return Err(reader.missing_size());
    }
    let (start, mut found) = (offset(text, reader.cursor.line), Found::default());
    loop {
        let announced = reader.input(&mut found)?;
        if !found.more_follows {
            break;
        }
        if !reader.at_next_input(announced) {
            return Err(reader.surplus(announced));
        }
        if found.inputs.len() >= MAX_INPUTS {
            return Err(reader.cursor.error(tr!(
                "there are more than {MAX_INPUTS} inputs",
                "입력이 {MAX_INPUTS}개보다 많습니다"
            )));
        }
        reader.notes.add(Forgiven::SeveralInputs);
    }
    reader.notes.add_spacing(text, &text[start..found.end]);
    Ok(Reading::new(found.inputs, reader.notes, found.claims))
}

impl Reader<'_> {
    /// Reads a case count, if there is one, and its cases with their remarks. Returns the count.
    fn input(&mut self, found: &mut Found) -> Result<Option<usize>, InputError> {
        let (problem, text, start) = (self.problem, self.cursor.text, self.cursor.line);
        let own_count = problem.layout.cases;
        let announced = self.case_count(own_count)?;
        let max_cases = announced.or(own_count.map(|field| field.max)).unwrap_or(1);
        if announced.is_some() {
            let above = self.above(0, Count::Unmet);
            remarks::skip(&mut self.cursor, above, &mut self.notes);
        }
        let mut given = 0;
        while given == 0 || found.more_follows && given < max_cases && self.may_be_at_case() {
            self.case()?;
            given += 1;
            if own_count.is_none() {
                let draft = std::mem::take(&mut self.draft);
                found.inputs.push(draft.validated(problem, text)?);
            }
            let count = match announced {
                None => Count::Absent,
                Some(announced) if given < announced => Count::Unmet,
                Some(_) => Count::Met,
            };
            self.after_case(found, count);
        }
        if found.more_follows && looks_like_row(&self.cursor, self.cells) {
            return Err(self.surplus(announced));
        }
        if let Some(announced) = announced.filter(|&announced| given < announced) {
            return Err(self.cursor.error(tr!(
                "{announced} cases announced, {given} given",
                "테스트 케이스가 {announced}개라고 했는데 {given}개만 있습니다"
            )));
        }
        if own_count.is_some() {
            let mut draft = std::mem::take(&mut self.draft);
            draft.put_count_first(given, start);
            found.inputs.push(draft.validated(problem, text)?);
        }
        Ok(announced)
    }

    /// Answers belong to the cases just above them.
    fn after_case(&mut self, found: &mut Found, count: Count) {
        found.cases += 1;
        found.end = self.cursor.offset();
        let above = self.above(found.cases, count);
        let remarks = remarks::skip(&mut self.cursor, above, &mut self.notes);
        found.more_follows = remarks.more_follows;
        if !remarks.claimed.is_empty() {
            found.claims.push(Claim {
                cases: found.cases.saturating_sub(remarks.claimed.len())..found.cases,
                answer: remarks.claimed.join(" "),
            });
        }
    }

    fn above(&self, cases: usize, count: Count) -> Above {
        Above {
            cells: self.cells,
            width: self.width,
            cases,
            count,
        }
    }

    fn may_be_at_case(&self) -> bool {
        !looks_like_row(&self.cursor, self.cells) && !at_case_count(&self.cursor, self.cells)
    }

    /// After an input with a case count, a case without one means that the count was wrong.
    fn at_next_input(&self, announced: Option<usize>) -> bool {
        let numbers = self.cursor.numbers_ahead(usize::MAX);
        let (at_size, at_count_and_size) = match self.problem.layout.body {
            Body::Grid { .. } => (numbers == 2, numbers == 3),
            Body::Switches { .. } => (numbers % 4 == 2, false),
        };
        let at_count = at_count_and_size || at_case_count(&self.cursor, self.cells);
        !self.cursor.in_mid_line && (at_count || at_size && announced.is_none())
    }

    /// Reads the case count if the text has one: three numbers come before the first row, not two.
    fn case_count(&mut self, own_count: Option<Field>) -> Result<Option<usize>, InputError> {
        let mut next = self.cursor.clone();
        next.skip_line();
        remarks::skip(
            &mut next,
            self.above(0, Count::Unmet),
            &mut Notes::default(),
        );
        let (here, below) = (self.cursor.numbers_ahead(5), next.numbers_ahead(3));
        let present = match self.problem.layout.body {
            Body::Switches { .. } if here == 4 => return Err(self.missing_size()),
            Body::Switches { .. } => here == 1 && below == 2,
            Body::Grid { .. } if here == 1 && below == 1 => {
                next.word();
                next.word().is_some_and(is_number)
            }
            Body::Grid { .. } => here == 3 || here == 1 && (below > 1 || own_count.is_some()),
        };
        match (present, own_count) {
            (true, None) => self.notes.add(Forgiven::ExtraCaseCount),
            (false, Some(_)) => self.notes.add(Forgiven::MissingCaseCount),
            _ => {}
        }
        let count = present.then(|| self.number(own_count.unwrap_or(EXTRA_COUNT)));
        count.transpose()
    }

    /// Why the text should have ended at the cursor.
    fn surplus(&mut self, announced: Option<usize>) -> InputError {
        self.cursor.find_word();
        let numbers = self.cursor.numbers_ahead(4);
        let cause = match announced {
            _ if !self.cursor.in_mid_line && looks_like_row(&self.cursor, self.cells) => tr!(
                "the grid has more rows than its size says",
                "격자의 행이 적힌 크기보다 많습니다"
            ),
            _ if numbers == 4 && self.cells.is_empty() => tr!(
                "there are more switches than announced",
                "스위치가 적힌 개수보다 많습니다"
            ),
            Some(count) if numbers == 2 => tr!(
                "there are more cases than the {count} announced; if another input starts here, give it a count of its own",
                "테스트 케이스가 적힌 {count}개보다 많습니다. 여기서 다른 입력이 시작된다면 그 개수도 적으세요"
            ),
            _ => return self.cursor.unexpected(&crate::input::describe(None)),
        };
        self.cursor.error(cause)
    }
}
