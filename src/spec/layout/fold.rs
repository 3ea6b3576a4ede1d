//! Turns dots, and the turns written out around them, into repeats.

use super::node::{Cell, Ending, Loop, Node, Sequence, height};
use super::unify::{next_turn, unify};
use crate::spec::error::{Cause, Limit, SpecError};
use crate::spec::limits::MAX_LAYOUT_DEPTH;
use crate::spec::scope::is_index_letter;
use crate::spec::term::{Head, Term};

/// The most values on a line, or lines, that one turn may have. A longer turn needs a block.
const MAX_TURN_CELLS: usize = 32;
/// Without dots, `x_1 y_1 x_2 y_2` are four names, and `A_1 A_2 A_3` is a list.
const MIN_TURNS_WITHOUT_DOTS: usize = 3;

/// A repeat, and the cells that it replaces.
struct Fold {
    repeat: Loop,
    start: usize,
    end: usize,
}

pub(super) fn fold_lines(mut cells: Vec<Cell>) -> Result<Vec<Cell>, SpecError> {
    cells.dedup_by(|next, previous| {
        matches!((&previous.node, &next.node), (Node::Dots, Node::Dots))
    });
    for cell in &mut cells {
        if let Node::Line(line, _) = &mut cell.node {
            fold(line)?;
        }
    }
    let mut lines = Sequence {
        cells,
        after: String::new(),
    };
    fold(&mut lines)?;
    Ok(lines.cells)
}

fn fold(sequence: &mut Sequence) -> Result<(), SpecError> {
    loop {
        let dots: Vec<usize> = (0..sequence.cells.len())
            .filter(|&at| matches!(sequence.cells[at].node, Node::Dots))
            .collect();
        let Some(&first) = dots.first() else { break };
        let found = (dots
            .iter()
            .find_map(|&at| between_turns(&sequence.cells, at)))
        .or_else(|| dots.iter().find_map(|&at| until_mark(sequence, at)))
        .ok_or_else(|| Cause::UnmatchedDots.at(sequence.cells[first].line))?;
        replace(&mut sequence.cells, found)?;
    }
    for start in 0..sequence.cells.len() {
        if let Some(found) = written_out(&sequence.cells, start) {
            replace(&mut sequence.cells, found)?;
        }
    }
    Ok(())
}

fn replace(cells: &mut Vec<Cell>, Fold { repeat, start, end }: Fold) -> Result<(), SpecError> {
    let (before, line) = (cells[start].before.clone(), cells[start].line);
    if height(&repeat.body) >= MAX_LAYOUT_DEPTH {
        return Err(Cause::TooLarge(Limit::LayoutDepth).at(line));
    }
    cells.splice(
        start..end,
        [Cell {
            before,
            node: Node::Loop(Box::new(repeat)),
            line,
        }],
    );
    Ok(())
}

fn last_index(repeat: &Loop) -> Option<&Term> {
    match &repeat.ending {
        Ending::Last(last) => Some(last),
        _ => None,
    }
}

/// `A_1 A_2 ... A_{N-1} A_N`.
fn between_turns(cells: &[Cell], dots: usize) -> Option<Fold> {
    (1..=dots.min(MAX_TURN_CELLS)).find_map(|size| {
        let (earlier, later) = (
            &cells[dots - size..dots],
            cells.get(dots + 1..dots + 1 + size)?,
        );
        let repeat = unify(earlier, later).or_else(|| single_turn(earlier, later))?;
        let mut found = Fold {
            repeat,
            start: dots - size,
            end: dots + 1 + size,
        };
        found.repeat.separator = separator_around(&cells[dots].before, &later[0].before);
        extend_backward(&mut found, cells, size, later);
        extend_forward(&mut found, cells, size);
        skip_typical_turn(&mut found, cells, size);
        Some(found)
    })
}

/// `A_1 ... A_i ... A_N`.
fn skip_typical_turn(found: &mut Fold, cells: &[Cell], size: usize) {
    if last_index(&found.repeat)
        .and_then(Term::plain_name)
        .is_some_and(is_index_letter)
        && let Some(
            [
                Cell {
                    node: Node::Dots, ..
                },
                last @ ..,
            ],
        ) = cells.get(found.end..=found.end + size)
        && let Some(longer) = unify(&cells[found.start..found.start + size], last)
    {
        (found.repeat.ending, found.repeat.body) = (longer.ending, longer.body);
        found.end += size + 1;
    }
}

/// `A_1 ... A_1`, as in the first row of a triangle.
fn single_turn(earlier: &[Cell], later: &[Cell]) -> Option<Loop> {
    if !earlier
        .iter()
        .flat_map(Cell::values)
        .eq(later.iter().flat_map(Cell::values))
    {
        return None;
    }
    let mut repeat = unify(earlier, &next_turn(earlier))?;
    repeat.ending = Ending::Last(repeat.first.clone());
    Some(repeat)
}

fn separator_around(left: &str, right: &str) -> String {
    if left.trim() == right.trim() {
        return if left.len() >= right.len() {
            left
        } else {
            right
        }
        .to_owned();
    }
    let blank = if left.ends_with(' ') { " " } else { "" };
    match (left.trim_end().strip_suffix(','), right.strip_prefix(',')) {
        (Some(_), Some(right)) => format!("{left}{}", right.trim_start()),
        _ => format!("{}{blank}{}", left.trim_end(), right.trim_start()),
    }
}

fn extend_backward(found: &mut Fold, cells: &[Cell], size: usize, later: &[Cell]) {
    while let Some(start) = found.start.checked_sub(size)
        && let Some(longer) = unify(&cells[start..found.start], later)
        && found.repeat.first.offset_from(&longer.first) == Some(1)
    {
        found
            .repeat
            .separator
            .clone_from(&cells[found.start].before);
        (found.repeat.first, found.repeat.body, found.start) = (longer.first, longer.body, start);
    }
}

fn extend_forward(found: &mut Fold, cells: &[Cell], size: usize) {
    while let Some(next) = cells.get(found.end..found.end + size)
        && let Some(longer) = unify(&cells[found.start..found.start + size], next)
        && let (Some(last), Some(previous)) = (last_index(&longer), last_index(&found.repeat))
        && last.offset_from(previous) == Some(1)
    {
        (found.repeat.ending, found.repeat.body) = (longer.ending, longer.body);
        found.end += size;
    }
}

/// `A_1 ... -1`, or lines up to `0 0` or `EOF`.
fn until_mark(sequence: &mut Sequence, dots: usize) -> Option<Fold> {
    let cells = &sequence.cells;
    let subscripts = |cell: &Cell| {
        let parts = cell.first_value()?.parts.iter();
        Some(
            parts
                .filter(|part| !matches!(part.head, Head::Turn(_)))
                .cloned()
                .collect::<Vec<_>>(),
        )
    };
    let shared = subscripts(cells[..dots].last()?)?;
    let size = cells[..dots]
        .iter()
        .rev()
        .take_while(|cell| subscripts(cell).as_ref() == Some(&shared))
        .count();
    let later = next_turn(&cells[dots - size..dots]);
    let repeat = unify(&cells[dots - size..dots], &later)?;
    let mut found = Fold {
        repeat,
        start: dots - size,
        end: dots + 1,
    };
    found.repeat.separator.clone_from(&cells[dots].before);
    extend_backward(&mut found, cells, size, &later);

    if let Some(Node::Line(mark, None)) = cells.get(dots + 1).map(|cell| &cell.node) {
        found.end += 1;
        found.repeat.ending = match mark.cells.as_slice() {
            [] => Ending::Sentinel(format!("{}\n", mark.after)),
            [only] if only.first_value() == Some(&Term::named("EOF")) => Ending::Open,
            _ => return None,
        };
        return Some(found);
    }
    let following = match sequence.cells.get_mut(dots + 1) {
        Some(next) => &mut next.before,
        None => &mut sequence.after,
    };
    let rest = following.strip_prefix(found.repeat.separator.as_str())?;
    let (sentinel, blanks) = rest.split_at(rest.trim_end().len());
    found.repeat.ending = Ending::Sentinel((!sentinel.is_empty()).then(|| sentinel.to_owned())?);
    *following = blanks.to_owned();
    Some(found)
}

/// `A_1 A_2 A_3`.
fn written_out(cells: &[Cell], start: usize) -> Option<Fold> {
    let cells_left = cells.len().checked_sub(start)?;
    (1..=MAX_TURN_CELLS.min(cells_left / MIN_TURNS_WITHOUT_DOTS)).find_map(|size| {
        let second = &cells[start + size..start + 2 * size];
        let mut repeat = unify(&cells[start..start + size], second)?;
        repeat.first.as_integer()?;
        last_index(&repeat)?
            .offset_from(&repeat.first)
            .filter(|&step| step == 1)?;
        repeat.separator.clone_from(&second[0].before);
        let mut found = Fold {
            repeat,
            start,
            end: start + 2 * size,
        };
        extend_forward(&mut found, cells, size);
        (found.end - start >= MIN_TURNS_WITHOUT_DOTS * size).then_some(found)
    })
}
