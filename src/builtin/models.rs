//! What the tables of mistakes and features share. The effect of a mistake can depend on the order of
//! a search, which nobody can predict.

use super::grid::Position;

/// One mistake for each row: its id, what is wrong and how to mend it in English and in Korean, and
/// its models. `phrase` makes the words, unless they follow a `=`.
macro_rules! mistakes {
    ($phrase:expr; $(
        $id:literal:
        wrong $wrong:literal $wrong_korean:literal,
        mend $($mend:literal $mend_korean:literal)? $(= $shared:expr)?,
        $models:expr;
    )+) => {
        [$(Mistake {
            id: $id,
            wrong: $phrase($wrong, $wrong_korean),
            mend: $($phrase($mend, $mend_korean))? $($shared)?,
            models: $models,
        }),+]
    };
}

/// One model for each call. The input becomes the call's first argument.
macro_rules! models {
    ($($($function:ident)::+ ($($argument:expr),* $(,)?)),+ $(,)?) => {
        &[$(|input| $($function)::+(input, $($argument),*)),+]
    };
}

/// The right `Behaviour`, with these parts exchanged.
macro_rules! right_but {
    ($($part:ident: $value:expr),+) => { Behaviour { $($part: $value,)+ ..RIGHT } };
}

/// One feature for each row. `phrase` makes its words, and `holds` tests an input with the row's test.
macro_rules! features {
    ($phrase:expr, $holds:expr; $($id:literal, $english:literal, $korean:literal, $test:expr;)+) => {
        [$(Feature { id: $id, when: $phrase($english, $korean), holds: |input| $holds(input, $test) }),+]
    };
}

/// The order in which a program tries the neighbours of a cell.
#[derive(Clone, Copy)]
pub(super) struct Steps(pub &'static [(isize, isize)]);

const UP: (isize, isize) = (-1, 0);
const DOWN: (isize, isize) = (1, 0);
const LEFT: (isize, isize) = (0, -1);
const RIGHT: (isize, isize) = (0, 1);

/// The orders that people's `dx` and `dy` tables tend to give.
pub(super) const USUAL_STEPS: [Steps; 8] = [
    Steps(&[UP, DOWN, LEFT, RIGHT]),
    Steps(&[RIGHT, LEFT, DOWN, UP]),
    Steps(&[DOWN, UP, RIGHT, LEFT]),
    Steps(&[LEFT, RIGHT, UP, DOWN]),
    Steps(&[UP, RIGHT, DOWN, LEFT]),
    Steps(&[RIGHT, DOWN, LEFT, UP]),
    Steps(&[DOWN, RIGHT, UP, LEFT]),
    Steps(&[LEFT, UP, RIGHT, DOWN]),
];

impl Steps {
    /// The neighbours of a cell that lie within `height` and `width`.
    pub(super) fn from(
        self,
        (row, column): Position,
        height: usize,
        width: usize,
    ) -> impl Iterator<Item = Position> {
        self.0
            .iter()
            .map(move |&(down, right)| {
                (
                    row.wrapping_add_signed(down),
                    column.wrapping_add_signed(right),
                )
            })
            .filter(move |&(row, column)| row < height && column < width)
    }
}

/// The answer that every order gives, if they all give the same.
pub(super) fn unanimous(mut answers: impl Iterator<Item = usize>) -> Option<usize> {
    let first = answers.next()?;
    answers.all(|answer| answer == first).then_some(first)
}
