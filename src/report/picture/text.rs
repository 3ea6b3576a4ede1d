//! A picture for a terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::Window;
use crate::picture::{Cell, Panel, Picture, Tone};

/// Leaves room to indent the picture on a screen of 80 columns.
const WIDTH: usize = 76;
const MAX_ROWS: usize = 20;
const GUTTER: usize = 4;
const MAX_EVENTS: usize = 30;

/// With ANSI colours, which `cli` strips where they are not wanted. Large grids are cropped.
pub(crate) fn text(picture: &Picture) -> String {
    let (window, blocks) = widest_fit(picture);
    let total: usize = blocks.iter().map(|block| block.width + GUTTER).sum();
    let abreast = if total <= WIDTH + GUTTER {
        blocks.len().max(1)
    } else {
        1
    };
    let mut text = String::new();
    for blocks in blocks.chunks(abreast) {
        for index in 0..=window.rows.len() {
            let parts: Vec<&str> = blocks
                .iter()
                .map(|block| block.lines[index].as_str())
                .collect();
            text += parts.join(&" ".repeat(GUTTER)).trim_end();
            text.push('\n');
        }
        text.push('\n');
    }
    let caption = window.caption(picture);
    for paragraph in caption
        .iter()
        .chain([&picture.legend])
        .chain(&picture.summary)
    {
        text += &wrapped(paragraph, 0);
    }
    text
}

/// What happens at which step. Of a long story, the start and the end.
pub(crate) fn events(picture: &Picture) -> String {
    let digits = picture.last_step.to_string().len();
    let left_out = picture.events.len().saturating_sub(MAX_EVENTS);
    let gap = MAX_EVENTS / 2..MAX_EVENTS / 2 + left_out;
    let mut text = String::new();
    for (index, (step, event)) in picture.events.iter().enumerate() {
        if !gap.contains(&index) {
            text += &format!("{step:>digits$}  {}", wrapped(event, digits + 2));
        } else if index == gap.start {
            text += &tr!("({left_out} more)\n", "({left_out}개 생략)\n");
        }
    }
    text
}

/// A panel as lines of equal width, its title first.
struct Block {
    lines: Vec<String>,
    width: usize,
    grid_width: usize,
}

/// Labels grow with the distance walked, so how many columns fit depends on which they are.
fn widest_fit(picture: &Picture) -> (Window, Vec<Block>) {
    let mut columns = picture.width.min(WIDTH / 2);
    loop {
        let window = Window::around_focus(picture, MAX_ROWS, columns);
        let blocks: Vec<Block> = picture
            .panels
            .iter()
            .map(|panel| block(picture, panel, &window))
            .collect();
        if columns <= 1 || blocks.iter().all(|block| block.grid_width <= WIDTH) {
            return (window, blocks);
        }
        columns -= 1;
    }
}

fn block(picture: &Picture, panel: &Panel, window: &Window) -> Block {
    let rows = window.cells(picture, panel);
    let label_width = |cell: &Cell| cell.label.to_string().width();
    let cell_width = rows
        .iter()
        .copied()
        .flatten()
        .map(label_width)
        .max()
        .unwrap_or(1);
    let grid_width = (window.columns.len() * (cell_width + 1)).saturating_sub(1);
    let width = grid_width.max(panel.title.width());
    let bold = Style::new().bold();
    let mut lines = vec![format!(
        "{bold}{}{bold:#}{}",
        panel.title,
        " ".repeat(width - panel.title.width())
    )];
    for row in rows {
        let cells = row.iter().map(|cell| {
            let (style, padding) = (style(cell.tone), " ".repeat(cell_width - label_width(cell)));
            format!("{padding}{style}{}{style:#}", cell.label)
        });
        lines.push(cells.collect::<Vec<_>>().join(" ") + &" ".repeat(width - grid_width));
    }
    Block {
        lines,
        width,
        grid_width,
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Wall => Style::new().dimmed(),
        Tone::Danger => AnsiColor::Red.on_default(),
        Tone::Reached => AnsiColor::Cyan.on_default(),
        Tone::Highlight => AnsiColor::Green.on_default().bold(),
        Tone::Missed => AnsiColor::Magenta.on_default().bold(),
    }
}

/// A paragraph in lines that fit, all but the first indented.
fn wrapped(paragraph: &str, indent: usize) -> String {
    let mut text = String::new();
    for line in paragraph.lines() {
        let mut used = indent;
        for (index, word) in line.split(' ').enumerate() {
            if index > 0 && used + 1 + word.width() > WIDTH {
                text += &format!("\n{:indent$}", "");
                used = indent;
            } else if index > 0 {
                text.push(' ');
                used += 1;
            }
            text += word;
            used += word.width();
        }
        text.push('\n');
    }
    text
}
