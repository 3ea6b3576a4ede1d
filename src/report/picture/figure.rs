//! A picture as HTML that needs no script.

use askama::Template;

use super::window::Window;
use crate::picture::{Cell, Picture, Tone};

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
    pub(super) fn class(self) -> &'static str {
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
