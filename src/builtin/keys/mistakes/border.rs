//! Mistakes about where the border is.

use super::programs::entering_at;
use crate::builtin::Mistake;
use crate::locale::Phrase;

pub(super) const EDGE_MISSED: Mistake = Mistake {
    id: "edge-missed",
    wrong: Phrase::new(
        "One side of the building is never tried for entrances.",
        "빌딩의 한쪽 변에서는 입구를 찾지 않습니다.",
    ),
    mend: Phrase::new(
        "Try the first and last row and the first and last column, corners included.",
        "첫 행과 마지막 행, 첫 열과 마지막 열을 모서리까지 모두 살펴보세요.",
    ),
    models: &[
        |input| entering_at(input, |r, c, _, w| r == 0 || c == 0 || c == w - 1),
        |input| entering_at(input, |r, c, h, _| r == 0 || c == 0 || r == h - 1),
        |input| entering_at(input, |r, c, h, w| c == 0 || r == h - 1 || c == w - 1),
        |input| entering_at(input, |r, c, h, w| r == 0 || r == h - 1 || c == w - 1),
        |input| entering_at(input, |r, c, _, _| r == 0 || c == 0),
        // The loops over the other sides leave the corners to the missing one.
        |input| {
            entering_at(input, |r, c, h, w| {
                r < h - 1 && (r == 0 || c == 0 || c == w - 1)
            })
        },
        |input| {
            entering_at(input, |r, c, h, w| {
                c < w - 1 && (r == 0 || c == 0 || r == h - 1)
            })
        },
        |input| {
            entering_at(input, |r, c, h, w| {
                r > 0 && (c == 0 || r == h - 1 || c == w - 1)
            })
        },
        |input| {
            entering_at(input, |r, c, h, w| {
                c > 0 && (r == 0 || r == h - 1 || c == w - 1)
            })
        },
    ],
};

pub(super) const COORDINATES_SWAPPED: Mistake = Mistake {
    id: "edge-coordinates-swapped",
    wrong: Phrase::new(
        "h and w are mixed up where the border is found.",
        "가장자리를 찾을 때 h와 w를 바꿔 썼습니다.",
    ),
    mend: Phrase::new(
        "The last row is h - 1, and the last column is w - 1.",
        "마지막 행은 h - 1, 마지막 열은 w - 1입니다.",
    ),
    models: &[
        |input| {
            entering_at(input, |r, c, h, w| {
                r == 0 || c == 0 || r == w - 1 || c == h - 1
            })
        },
        |input| {
            entering_at(input, |r, c, h, _| {
                r == 0 || c == 0 || r == h - 1 || c == h - 1
            })
        },
        |input| {
            entering_at(input, |r, c, _, w| {
                r == 0 || c == 0 || r == w - 1 || c == w - 1
            })
        },
        // The right sides, in loops of each other's length.
        |input| {
            entering_at(input, |r, c, h, w| {
                (r == 0 || r == h - 1) && c < h || (c == 0 || c == w - 1) && r < w
            })
        },
        // The border of the building turned over.
        |input| {
            entering_at(input, |r, c, h, w| {
                r < w && c < h && (r == 0 || c == 0 || r == w - 1 || c == h - 1)
            })
        },
    ],
};
