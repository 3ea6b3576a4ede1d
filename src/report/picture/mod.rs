//! Pictures as text, as a figure for a report, and as a page that steps through them.

mod page;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;

use askama::Template;

use crate::picture::{Cell, Panel, Picture, Tone};
pub(crate) use page::Page;
pub(crate) use text::{events, text};

/// The style of [`html`], in light and dark. Every rule is under `.picture`.
pub(crate) const STYLE: &str = include_str!("../../../templates/picture.css");

const MAX_SIDE: usize = 20;

#[derive(Template)]
#[template(path = "picture.html", whitespace = "minimize")]
struct Figure<'a> {
    picture: &'a Picture,
    panels: Vec<(&'a str, Vec<&'a [Cell]>)>,
    caption: Option<String>,
}

/// A `<figure>` of the last step, with all text escaped. Large grids are cropped.
pub(crate) fn html(picture: &Picture) -> String {
    let window = Window::around_focus(picture, MAX_SIDE, MAX_SIDE);
    let panels = picture
        .panels
        .iter()
        .map(|panel| (panel.title.as_str(), window.cells(picture, panel)));
    let figure = Figure {
        picture,
        panels: panels.collect(),
        caption: window.caption(picture),
    };
    figure.to_string()
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Wall => "wall",
            Self::Danger => "danger",
            Self::Reached => "reached",
            Self::Highlight => "highlight",
            Self::Missed => "missed",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    /// At most `height` by `width` cells, centred on as much of the focus as fits.
    fn around_focus(picture: &Picture, height: usize, width: usize) -> Self {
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
    fn cells<'a>(&self, picture: &Picture, panel: &'a Panel) -> Vec<&'a [Cell]> {
        let rows = panel.cells.chunks(picture.width).skip(self.rows.start);
        rows.take(self.rows.len())
            .map(|row| &row[self.columns.clone()])
            .collect()
    }

    /// Which rows and columns show, unless all do.
    fn caption(&self, picture: &Picture) -> Option<String> {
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
