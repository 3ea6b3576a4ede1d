//! What the pictures show and say.

use super::lines;
use crate::picture::{Label, Picture};
use crate::problems::Problem;
use crate::problems::fire::{FIRE, FLOOD};

/// Each panel on one line, with `/` between its rows.
fn panels(picture: &Picture) -> Vec<String> {
    let label = |label| match label {
        Label::Symbol(symbol) => symbol.to_string(),
        Label::Number(number) => number.to_string(),
        Label::Marked(symbol, number) => format!("{symbol}{number}"),
    };
    let rows = picture.panels.iter().map(|panel| {
        let labels: Vec<_> = panel.cells.iter().map(|cell| label(cell.label)).collect();
        let rows: Vec<_> = labels
            .chunks(picture.width)
            .map(|row| row.join(" "))
            .collect();
        rows.join("/")
    });
    rows.collect()
}

#[test]
fn a_route() {
    let picture = &FIRE.pictures(&lines("4 4/####/#JF#/#..#/#..#"))[0];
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
    let picture = &FIRE.pictures(&lines("3 3/###/#J./##F"))[0];
    assert_eq!(panels(picture), ["# # #/# 2 1/# # F", "# # #/# J !1/# # F"]);
    assert!(picture.summary[0].contains("both reach row 2, column 3 in minute 1"));
    assert_eq!(
        picture.summary[1],
        "Jihoon has no way that stays ahead of the fire: IMPOSSIBLE."
    );
}

#[test]
fn a_den_and_no_water() {
    let picture = &FLOOD.pictures(&lines("1 3/S.D"))[0];
    assert_eq!(panels(picture), ["S . D", "S >1 D2"]);
    assert_eq!(
        picture.summary,
        [
            "The hedgehog reaches the den in minute 2.",
            "No water ever reaches these cells, so they stay safe."
        ]
    );
}
