//! Which parts of a layout are whole lines, and which are printed as blocks.

use crate::format::{End, Expr, Item, Repeat};

pub(super) fn ends_line(items: &[Item]) -> bool {
    match items.last() {
        Some(Item::Literal(text)) => text.ends_with('\n'),
        Some(Item::Repeat(repeat)) => is_lines(repeat),
        Some(Item::Choice(_, kinds)) => kinds.iter().all(|kind| ends_line(kind)),
        Some(Item::UnlessZero(_, body)) => ends_line(body),
        Some(Item::Value(_)) | None => false,
    }
}

pub(super) fn is_lines(repeat: &Repeat) -> bool {
    repeat.separator.is_empty() && ends_line(&repeat.body)
}

/// Whether the repeat's body is printed under a heading, rather than as its first and last turns.
pub(super) fn is_block(repeat: &Repeat) -> bool {
    let is_on_line = |item: &Item| match item {
        Item::Literal(text) => !text.contains('\n'),
        Item::Repeat(inner) => {
            !is_lines(inner) && !matches!(&inner.end, End::Last(last) if uses_bare_index(last))
        }
        Item::Value(_) => true,
        Item::Choice(..) | Item::UnlessZero(..) => item.as_either().is_some(),
    };
    let is_one_line = match repeat.body.split_last() {
        Some((Item::Literal(end), rest)) => {
            end.matches('\n').count() == 1 && !rest.is_empty() && rest.iter().all(is_on_line)
        }
        _ => false,
    };
    is_lines(repeat) && (repeat.is_cases || !is_one_line)
}

fn uses_bare_index(expr: &Expr) -> bool {
    match expr {
        Expr::Index(_) => true,
        Expr::Binary(_, left, right) => uses_bare_index(left) || uses_bare_index(right),
        _ => false,
    }
}
