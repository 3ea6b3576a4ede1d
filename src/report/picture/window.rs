//! The part of a large picture that is shown.

use std::ops::Range;

use crate::picture::{Cell, Panel, Picture};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    /// At most `height` by `width` cells, centred on as much of the focus as fits.
    pub(super) fn around_focus(picture: &Picture, height: usize, width: usize) -> Self {
        let (row, column) = picture.focus.first().copied().unwrap_or_default();
        let (mut rows, mut columns) = (row..row + 1, column..column + 1);
        let with =
            |span: &Range<usize>, index: usize| span.start.min(index)..span.end.max(index + 1);
        for &(row, column) in &picture.focus {
            let wider = (with(&rows, row), with(&columns, column));
            if wider.0.len() <= height && wider.1.len() <= width {
                (rows, columns) = wider;
            }
        }
        Self {
            rows: centred(&rows, height, picture.height),
            columns: centred(&columns, width, picture.width),
        }
    }

    /// The visible cells of a panel, row by row.
    pub(super) fn cells<'a>(&self, picture: &Picture, panel: &'a Panel) -> Vec<&'a [Cell]> {
        let rows = panel.cells.chunks(picture.width).skip(self.rows.start);
        rows.take(self.rows.len())
            .map(|row| &row[self.columns.clone()])
            .collect()
    }

    /// Which rows and columns show, unless all do.
    pub(super) fn caption(&self, picture: &Picture) -> Option<String> {
        let Picture { height, width, .. } = *picture;
        let (top, bottom) = (self.rows.start + 1, self.rows.end);
        let (left, right) = (self.columns.start + 1, self.columns.end);
        (self.rows.len() < height || self.columns.len() < width).then(|| {
            tr!(
                "Showing rows {top}-{bottom} of {height}, columns {left}-{right} of {width}.",
                "{height}행 중 {top}-{bottom}행, {width}열 중 {left}-{right}열만 표시합니다."
            )
        })
    }
}

fn centred(span: &Range<usize>, length: usize, total: usize) -> Range<usize> {
    let length = length.min(total);
    let margin = length.saturating_sub(span.len()) / 2;
    let start = span.start.saturating_sub(margin).min(total - length);
    start..start + length
}
