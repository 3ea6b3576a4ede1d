//! Pictures as text, as a figure for a report, and as a page that steps through them.

mod figure;
mod page;
#[cfg(test)]
mod tests;
mod text;
mod window;

pub(crate) use figure::{STYLE, html};
pub(crate) use page::Page;
pub(crate) use text::{events, text};
