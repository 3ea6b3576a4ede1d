//! The text above an input, and how a row of cells is told from text.

use super::labels::{COLONS, LabelKind};
use super::notes::{Forgiven, Notes};
use super::words::{Cursor, Prefix, characters, is_number};

/// More text than this in one stretch is the wrong file, not a remark.
pub(super) const MAX_TEXT_BYTES: usize = 64 << 10;

/// Whether the rest of the cursor's line could be a row of a grid, perhaps with a slip in it.
pub(super) fn looks_like_row(cursor: &Cursor<'_>, cells: &str) -> bool {
    let mut words = cursor.words_on_line();
    let glyphs = words.clone().flat_map(characters);
    let total = glyphs.clone().count();
    let marks = glyphs
        .clone()
        .filter(|&glyph| !glyph.is_alphabetic() && cells.contains(glyph));
    let is_prose = |glyph: char| glyph.is_numeric() || glyph.is_alphabetic() && !glyph.is_ascii();
    let one_word = words.clone().nth(1).is_none();
    let all_cells = glyphs
        .clone()
        .all(|glyph| cells.contains(glyph.to_ascii_uppercase()));
    let in_pieces = !one_word && words.any(|word| characters(word).nth(1).is_some());
    total > 0
        && LabelKind::at_start(cursor.line).is_none()
        && cursor.line.trim_end() != "*/"
        && !glyphs.clone().any(is_prose)
        && (all_cells && !in_pieces || 2 * marks.count() >= total)
}

/// Whether the cursor is at the numbers that start an input or a case, not at `1 번 반례`.
pub(super) fn at_numbers(cursor: &Cursor<'_>) -> bool {
    let mut words = cursor.words_on_line();
    let is_korean = |word: &str| word.starts_with(|first| matches!(first, '가'..='힣'));
    words.next().is_some_and(is_number) && !words.next().is_some_and(is_korean)
}

/// Moves to the first number of the input. Returns false at a row of cells or the end of the text.
pub(super) fn skip(cursor: &mut Cursor<'_>, cells: &str, notes: &mut Notes) -> bool {
    while cursor.next_line() && cursor.offset() <= MAX_TEXT_BYTES {
        if at_numbers(cursor) {
            return true;
        }
        if let Some(inside) = inside_comment(cursor, cells) {
            notes.add(Forgiven::Prefix);
            *cursor = inside;
            return true;
        }
        notes.add(Forgiven::OtherText);
        if let Some(after) = after_input_label(cursor) {
            *cursor = after;
            return true;
        }
        let is_title = cursor.line.trim_end().chars().all(char::is_alphabetic);
        if !is_title && looks_like_row(cursor, cells) && !heads_numbers(cursor) {
            return false;
        }
    }
    false
}

/// Whether a line such as `#####` is a rule above the input: the next line starts the input, and
/// with a size.
fn heads_numbers(cursor: &Cursor<'_>) -> bool {
    let mut ahead = cursor.clone();
    let mut glyphs = characters(cursor.line);
    let first = glyphs.next();
    glyphs.all(|glyph| Some(glyph) == first) && ahead.next_line() && !is_bare_row(&ahead)
}

fn is_bare_row(cursor: &Cursor<'_>) -> bool {
    !at_numbers(cursor) && LabelKind::at_start(cursor.line).is_none()
}

/// The cursor past the comment mark, if this line and the next are an input inside a comment.
fn inside_comment<'a>(cursor: &Cursor<'a>, cells: &str) -> Option<Cursor<'a>> {
    let prefix = Prefix::of(cursor.line)?;
    let mut inside = cursor.clone();
    inside.line = prefix.strip(cursor.line)?;
    if !at_numbers(&inside) {
        return None;
    }
    let mut next = cursor.clone();
    next.next_line();
    inside.prefix = Some(prefix);
    if next.line.is_empty() || inside.words_on_line().nth(2).is_some() && !at_numbers(&next) {
        return (inside.numbers_ahead(2) == 2).then_some(inside);
    }
    prefix.strip(next.line)?;
    next = inside.clone();
    next.next_line();
    (at_numbers(&next) || looks_like_row(&next, cells)).then_some(inside)
}

/// The cursor past the label in `Input: 4 5`.
pub(super) fn after_input_label<'a>(cursor: &Cursor<'a>) -> Option<Cursor<'a>> {
    let (LabelKind::Input, rest) = LabelKind::at_start(cursor.line)? else {
        return None;
    };
    let mut after = cursor.clone();
    after.line = rest.split_once(COLONS)?.1;
    let is_comment = Prefix::of(cursor.line).is_some();
    (!is_comment && at_numbers(&after)).then_some(after)
}
