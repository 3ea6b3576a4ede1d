//! Pictures are well formed.

use super::{extremes, problems, randoms};
use crate::picture::Picture;

fn assert_well_formed(picture: &Picture, input: &str) {
    let Picture {
        height,
        width,
        last_step,
        ..
    } = *picture;
    assert!(!picture.panels.is_empty(), "{input}");
    for panel in &picture.panels {
        assert!(!panel.title.is_empty(), "{input}");
        assert_eq!(panel.cells.len(), height * width, "{input}");
        assert!(
            panel.cells.iter().all(|cell| cell.step <= last_step),
            "{input}"
        );
    }
    assert!(
        picture
            .focus
            .iter()
            .all(|&(row, column)| row < height && column < width),
        "{input}"
    );
    assert!(
        picture.events.is_sorted_by_key(|(step, _)| *step),
        "{input}"
    );
    assert!(
        picture.events.iter().all(|(step, _)| *step <= last_step),
        "{input}"
    );
    assert!(
        !picture.legend.is_empty() && !picture.summary.is_empty(),
        "{input}"
    );
}

#[test]
fn there_is_one_for_each_case() {
    for problem in problems() {
        let large = extremes(problem, 20).map(|(_, input)| input);
        for input in randoms(problem, 10, 12).take(200).chain(large) {
            let pictures = (problem.pictures)(&input);
            assert_eq!(pictures.len(), problem.size(&input).cases, "{input}");
            pictures
                .iter()
                .for_each(|picture| assert_well_formed(picture, &input));
            assert!(!(problem.describe)(&input).is_empty());
        }
    }
}
