//! The rows of a grid and its key line, and what is most likely wrong when they do not fit.

use std::collections::BTreeSet;

use super::InputError;
use super::cases::Reader;
use super::heading::looks_like_row;
use super::labels::LabelKind;
use super::notes::Forgiven;
use super::words::{Cursor, characters, glyphs, is_number, quoted};

#[derive(Clone, Copy)]
pub(super) struct GridSize {
    pub height: usize,
    pub width: usize,
    pub width_first: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn rows(&mut self, size: GridSize) -> Result<(), InputError> {
        let GridSize { height, width, .. } = size;
        let grid = self.cursor.clone();
        for given in 0..height {
            let shares_line = !self.cursor.at_line_end();
            let first = self.cursor.find_word();
            let fits = first.is_some_and(|word| characters(word).count() == width);
            let is_row =
                |word: &str| fits || self.flowing && !is_number(word) || self.has_cells(word);
            if !first.is_some_and(is_row) {
                let cause = tr!(
                    "{height} rows announced, {given} given",
                    "{height}행이라고 했는데 {given}행만 있습니다"
                );
                return Err(self.cursor.error(cause));
            }
            if shares_line {
                self.notes.add(Forgiven::LineBreaks);
            }
            let row = self.cursor.clone();
            self.draft.start_line(row.line);
            if let Err(error) = self.row(width) {
                let swapped = || self.swapped_sizes(&grid, size).filter(|_| given == 0);
                return Err(self.other_problem(&grid).or_else(swapped).unwrap_or(error));
            }
            self.draft.text.push('\n');
        }
        Ok(())
    }

    fn has_cells(&self, word: &str) -> bool {
        let is_mark = |glyph: char| glyph.is_ascii_punctuation() && glyph != ':';
        looks_like_row(&self.cursor, self.cells) || characters(word).any(is_mark)
    }

    /// One word of `width` cells, or `width` words of one.
    fn row(&mut self, width: usize) -> Result<(), InputError> {
        let start = self.cursor.clone();
        let is_single = |word: &str| characters(word).count() == 1;
        let spaced = width > 1 && start.words_on_line().next().is_some_and(is_single);
        let (words, each) = if spaced { (width, 1) } else { (1, width) };
        for _ in 0..words {
            let word = self.cursor.word_on_line();
            let Some(word) = word.filter(|word| characters(word).count() == each) else {
                return Err(self.misfit(&start, width));
            };
            for (place, glyph) in glyphs(word) {
                let cell = self.cell(place, glyph)?;
                if cell != glyph {
                    self.notes.add(Forgiven::LowerCase);
                }
                self.draft.text.push(cell);
            }
        }
        if spaced {
            self.notes.add(Forgiven::SpacedCells);
        }
        let goes_on = self.cursor.words_on_line().next().is_some_and(is_single);
        if each == 1 && goes_on && !self.flowing {
            return Err(self.misfit(&start, width));
        }
        Ok(())
    }

    /// Letter case is forgiven only where it carries no meaning.
    fn cell(&self, place: &str, glyph: char) -> Result<char, InputError> {
        let mut spellings = [glyph, glyph.to_ascii_uppercase()].into_iter();
        spellings
            .find(|&cell| self.cells.contains(cell))
            .ok_or_else(|| {
                let (name, glyph) = (self.problem.name, glyph.escape_debug());
                let cells = self.cells.replace("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "A-Z");
                let cells = cells.replace("abcdefghijklmnopqrstuvwxyz", "a-z");
                let cause = tr!(
                    "`{glyph}` is not a cell of {name}, whose cells are {cells}",
                    "`{glyph}`은(는) {name} 문제의 칸이 아닙니다. 쓸 수 있는 칸: {cells}"
                );
                self.cursor.error_at(place, cause)
            })
    }

    /// Why the row at `start` is not `width` cells.
    fn misfit(&self, start: &Cursor<'a>, width: usize) -> InputError {
        let words = start
            .words_on_line()
            .take(if self.flowing { 1 } else { usize::MAX });
        let mut row = words.clone().flat_map(glyphs);
        let stray = row
            .clone()
            .find_map(|(place, glyph)| self.cell(place, glyph).err());
        if let Some(error) = stray {
            return error;
        }
        let end_of = |word: &'a str| &word[word.len()..];
        let cells = row.clone().count();
        if cells == width {
            let gap = words.map(end_of).next().unwrap_or(start.line);
            let cause = tr!(
                "this row is broken here; is a cell missing?",
                "행이 여기서 끊겨 있습니다. 칸이 빠지지 않았나요?"
            );
            return start.error_at(gap, cause);
        }
        let place = row.nth(width).map(|(place, _)| place);
        let place = place.or_else(|| words.map(end_of).last());
        let noun = if cells == 1 { "cell" } else { "cells" };
        let cause = tr!(
            "this row has {cells} {noun}, not {width}",
            "이 행은 {width}칸이어야 하는데 {cells}칸입니다"
        );
        start.error_at(place.unwrap_or(start.line), cause)
    }

    fn swapped_sizes(&self, grid: &Cursor<'a>, size: GridSize) -> Option<InputError> {
        let GridSize { height, width, .. } = size;
        let fitting = row_texts(grid, self.flowing)
            .take(width)
            .filter(|row| characters(row).count() == height);
        if height == width || fitting.count() < width {
            return None;
        }
        let said = if size.width_first {
            tr!(
                "{width} {height}, and the width comes first",
                "{width} {height}입니다. 너비를 먼저 적습니다"
            )
        } else {
            tr!(
                "{height} by {width}, and the rows come first",
                "{height} × {width}입니다. 행의 수를 먼저 적습니다"
            )
        };
        let cause = tr!(
            "the sizes are swapped: the grid is {width} by {height} (rows by columns), but this line says {said}",
            "크기의 순서가 바뀌었습니다. 격자는 {width} × {height}(행 × 열)인데 이 줄은 {said}"
        );
        Some(grid.error_at(self.size_line, cause))
    }

    /// Recognises a grid that is made of another problem's cells.
    fn other_problem(&self, grid: &Cursor<'a>) -> Option<InputError> {
        let is_foreign = |glyph: &char| !self.cells.contains(glyph.to_ascii_uppercase());
        let rows = row_texts(grid, self.flowing).take_while(|row| !row.contains(':'));
        let all = rows.flat_map(glyphs);
        let (place, _) = all.clone().find(|(_, glyph)| is_foreign(glyph))?;
        let used: BTreeSet<char> = all.map(|(_, glyph)| glyph).collect();
        let owner = (self.problem.problem_with_cells)(&Vec::from_iter(used.clone()))?;
        let foreign: Vec<String> = used
            .into_iter()
            .filter(is_foreign)
            .map(|glyph| format!("`{glyph}`"))
            .collect();
        let (last, others) = foreign.split_last()?;
        let (others, name) = (others.join(", "), self.problem.name);
        let cause = if others.is_empty() {
            tr!(
                "{last} is a cell of {owner}, not of {name}",
                "{last}은(는) {name} 문제가 아니라 {owner} 문제의 칸입니다"
            )
        } else {
            tr!(
                "{others} and {last} are cells of {owner}, not of {name}",
                "{others}, {last}은(는) {name} 문제가 아니라 {owner} 문제의 칸입니다"
            )
        };
        Some(grid.error_at(place, cause))
    }

    pub(super) fn key_line(&mut self, width: usize) -> Result<(), InputError> {
        if !self.cursor.at_line_end() {
            self.notes.add(Forgiven::LineBreaks);
        }
        let wanted = tr!("the keys held (a to z), or 0", "가진 열쇠(a~z)나 0");
        let start = self.cursor.clone();
        let is_keys = |word: &&str| characters(word).all(|key| key.is_ascii_lowercase());
        let is_none = |word: &&str| characters(word).eq(['0']);
        let first = self
            .cursor
            .word()
            .filter(|word| is_keys(word) || is_none(word));
        let first = first.ok_or_else(|| start.unexpected(&wanted))?;
        self.draft.start_line(first);
        self.draft.text.extend(characters(first));
        let is_single_key = |word: &&str| is_keys(word) && characters(word).count() == 1;
        while is_single_key(&first)
            && let Some(key) = self.cursor.words_on_line().next().filter(is_single_key)
        {
            self.cursor.word_on_line();
            self.draft.text.extend(characters(key));
            self.notes.add(Forgiven::SpacedKeys);
        }
        self.draft.text.push('\n');

        let mut ahead = self.cursor.clone();
        let next = ahead.find_word();
        let could_be_row = characters(first).count() == width && next.as_ref().is_some_and(is_none);
        let is_label = LabelKind::of_word(first).is_some_and(LabelKind::may_be_right);
        let could_be_label = is_label && next.is_some() && ahead.numbers_ahead(2) < 2;
        if could_be_row || could_be_label {
            let word = quoted(first);
            let cause = tr!(
                "{word} may or may not be the keys held; if it is, remove what follows it",
                "{word}이(가) 가진 열쇠인지 분명하지 않습니다. 열쇠가 맞다면 그 뒤의 내용을 지우세요"
            );
            return Err(start.error_at(first, cause));
        }
        Ok(())
    }
}

/// The rows from `grid` to the next number, whatever their length.
fn row_texts<'a>(
    grid: &Cursor<'a>,
    flowing: bool,
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let mut ahead = grid.clone();
    std::iter::from_fn(move || {
        let word = ahead.find_word().filter(|word| !is_number(word))?;
        if flowing {
            ahead.word_on_line();
            return Some(word);
        }
        let line = ahead.line;
        while ahead.word_on_line().is_some() {}
        Some(&line[..line.len() - ahead.line.len()])
    })
}
