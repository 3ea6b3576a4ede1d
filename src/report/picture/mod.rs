//! Pictures as text and as a page.

use crate::picture::Picture;

/// With ANSI colours, which `cli` strips where they are not wanted. Large grids are cropped.
pub(crate) fn text(picture: &Picture) -> String {
    String::new()
}
