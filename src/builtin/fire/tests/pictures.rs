//! What the pictures show and say.

use crate::builtin::fire::{FIRE, FLOOD};
use crate::builtin::testing::{labels, lines};
use crate::picture::Picture;

fn panels(picture: &Picture) -> [String; 2] {
    [0, 1].map(|panel| labels(picture, panel))
}

#[test]
fn a_route() {
    let picture = &(FIRE.pictures)(&lines("4 4/####/#JF#/#..#/#..#"))[0];
    assert_eq!(
        panels(picture),
        [
            "# # # #/# 1 F #/# 2 1 #/# 3 2 #",
            "# # # #/# J F #/# >1 . #/# >2 . #"
        ]
    );
    assert_eq!(picture.focus, [(3, 1), (1, 1)]);
    assert_eq!(
        picture.summary,
        ["Jihoon reaches the border at row 4, column 2 in minute 2, and steps out in minute 3."]
    );
}

#[test]
fn a_tie() {
    let picture = &(FIRE.pictures)(&lines("3 3/###/#J./##F"))[0];
    assert_eq!(panels(picture), ["# # #/# 2 1/# # F", "# # #/# J !1/# # F"]);
    assert!(picture.summary[0].contains("both reach row 2, column 3 in minute 1"));
    assert_eq!(
        picture.summary[1],
        "Jihoon has no way that stays ahead of the fire: IMPOSSIBLE."
    );
}

#[test]
fn a_den_and_no_water() {
    let picture = &(FLOOD.pictures)(&lines("1 3/S.D"))[0];
    assert_eq!(panels(picture), ["S . D", "S >1 D2"]);
    assert_eq!(
        picture.summary,
        [
            "The hedgehog reaches the den in minute 2.",
            "No water ever reaches these cells, so they stay safe."
        ]
    );
}
