//! A layout as it was written: values, text and dots, and the repeats that the dots turn into.

use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::prelude::*;
use winnow::token::{none_of, one_of};

use crate::spec::error::Cause;
use crate::spec::grammar::{self, symbol};
use crate::spec::term::{Head, Term};
use crate::spec::token::{self, Parsed};

/// Cells side by side on a line, or lines below each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Sequence {
    pub cells: Vec<Cell>,
    /// The text after the last cell.
    pub after: String,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// The text between the previous cell and this one.
    pub before: String,
    pub node: Node,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Value(Term),
    Dots,
    /// With a term, the line is absent when that term is 0.
    Line(Sequence, Option<Term>),
    Loop(Box<Loop>),
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub first: Term,
    pub ending: Ending,
    pub separator: String,
    pub body: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(super) enum Ending {
    Last(Term),
    Sentinel(String),
    Open,
}

impl Cell {
    pub fn children(&self) -> &[Cell] {
        match &self.node {
            Node::Line(line, _) => &line.cells,
            Node::Loop(inner) => &inner.body,
            Node::Value(_) | Node::Dots => &[],
        }
    }

    pub fn values(&self) -> Vec<&Term> {
        match &self.node {
            Node::Value(term) => vec![term],
            _ => self.children().iter().flat_map(Self::values).collect(),
        }
    }

    pub fn first_value(&self) -> Option<&Term> {
        match &self.node {
            Node::Value(term) => Some(term),
            _ => self.children().first()?.first_value(),
        }
    }

    /// Changes every term: the values, and the bounds and conditions around them.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Term)) {
        let (terms, children): (Vec<&mut Term>, &mut [Cell]) = match &mut self.node {
            Node::Value(term) => (vec![term], &mut []),
            Node::Dots => return,
            Node::Line(line, condition) => (condition.iter_mut().collect(), &mut line.cells),
            Node::Loop(inner) => match &mut inner.ending {
                Ending::Last(last) => (vec![&mut inner.first, last], &mut inner.body),
                _ => (vec![&mut inner.first], &mut inner.body),
            },
        };
        terms.into_iter().for_each(|term| term.rewrite(change));
        children.iter_mut().for_each(|cell| cell.rewrite(change));
    }
}

/// How many levels of repeats the cells hold.
pub(super) fn height(cells: &[Cell]) -> usize {
    let own =
        |cell: &Cell| height(cell.children()) + usize::from(matches!(cell.node, Node::Loop(_)));
    cells.iter().map(own).max().unwrap_or(0)
}

#[derive(Clone)]
enum Piece {
    Value(Term),
    Dots,
    Text(String),
    Condition(Term),
}

/// Reads one normalized line. `None` means that it is not a line of a layout.
pub(super) fn read_line(text: &str, line: usize) -> Result<Option<Cell>, Cause> {
    let cell = |node| Cell {
        before: String::new(),
        node,
        line,
    };
    if text.chars().all(|character| ".:* ・".contains(character)) && text != "*" {
        return Ok(Some(cell(Node::Dots)));
    }
    let Some(pieces): Option<Vec<Piece>> = grammar::whole(text, repeat(0.., piece))? else {
        return Ok(None);
    };
    let (mut sequence, mut condition) = (Sequence::default(), None);
    for piece in pieces {
        if let Piece::Value(term) | Piece::Condition(term) = &piece {
            grammar::check_depth(term)?;
        }
        let node = match piece {
            _ if condition.is_some() => return Ok(None),
            Piece::Value(term) => Node::Value(term),
            Piece::Dots => Node::Dots,
            Piece::Text(text) => {
                sequence.after += &text;
                continue;
            }
            Piece::Condition(term) => {
                condition = Some(term);
                continue;
            }
        };
        let repeats_dots = matches!(
            (&node, sequence.cells.last()),
            (
                Node::Dots,
                Some(Cell {
                    node: Node::Dots,
                    ..
                })
            )
        );
        let before = std::mem::take(&mut sequence.after);
        if !(repeats_dots && before.trim().is_empty()) {
            sequence.cells.push(Cell {
                before,
                ..cell(node)
            });
        }
    }
    Ok(Some(cell(Node::Line(sequence, condition))))
}

fn piece(input: &mut &str) -> Parsed<Piece> {
    let positive = alt((
        (symbol(">"), symbol("0")),
        (symbol("!="), symbol("0")),
        (symbol(">="), symbol("1")),
    ));
    let condition = delimited(
        (symbol("("), "if "),
        grammar::term,
        (opt(positive), symbol(")"), space0),
    );
    let punctuation = none_of(|character: char| {
        character.is_alphabetic() || "_\\\"'`{}^|<>=".contains(character)
    });
    alt((
        condition.map(Piece::Condition),
        "...".value(Piece::Dots),
        token::quoted.map(Piece::Text),
        value.map(Piece::Value),
        punctuation.map(|character: char| Piece::Text(character.into())),
    ))
    .parse_next(input)
}

/// A name with its subscripts, which may also be written `m(1, 2)`.
fn value(input: &mut &str) -> Parsed<Term> {
    let mut term = grammar::reference(input)?;
    if term.parts.is_empty()
        && let Some((_, subscripts, _)) =
            opt(('(', grammar::terms, one_of(')'))).parse_next(input)?
    {
        term = Head::Name(term.name().unwrap_or_default().to_owned()).of(subscripts);
    }
    Ok(term)
}
