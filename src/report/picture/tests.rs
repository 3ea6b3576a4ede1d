use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::picture::{Cell, Label, Panel, Picture, Tone};

/// Two panels whose cells are numbered in reading order.
fn numbered(height: usize, width: usize, title: &str) -> Picture {
    let cell = |step| Cell {
        plain: '.',
        label: Label::Number(step),
        tone: Tone::Reached,
        step,
    };
    let last_step = (height * width) as u32 - 1;
    let panel = Panel {
        title: title.to_owned(),
        cells: (0..=last_step).map(cell).collect(),
    };
    Picture {
        height,
        width,
        panels: vec![panel.clone(), panel],
        focus: Vec::new(),
        last_step,
        events: Vec::new(),
        legend: "Legend.".to_owned(),
        summary: vec!["Summary.".to_owned()],
    }
}

fn plain(picture: &Picture) -> String {
    strip_str(&text(picture)).to_string()
}

#[test]
fn panels_stand_side_by_side_under_korean_titles() {
    let expected =
        "도착 시각    도착 시각\n0 1 2        0 1 2\n3 4 5        3 4 5\n\nLegend.\nSummary.\n";
    assert_eq!(plain(&numbered(2, 3, "도착 시각")), expected);
}

#[test]
fn wide_panels_are_stacked() {
    let text = plain(&numbered(1, 20, "Title"));
    assert_eq!(text.lines().filter(|line| *line == "Title").count(), 2);
    assert!(!text.contains("Showing"));
}

#[test]
fn a_large_grid_is_cropped_to_as_much_of_the_focus_as_fits() {
    let mut picture = numbered(300, 300, "Title");
    picture.focus = vec![(150, 299), (0, 0), (160, 290)];
    picture.summary = vec!["긴 문장 ".repeat(40)];
    let text = plain(&picture);
    assert!(
        text.contains("Showing rows 147-166 of 300, columns 289-300 of 300."),
        "{text}"
    );
    assert!(text.contains(" 45299\n") && text.contains(" 48290 "));
    assert!(text.lines().all(|line| line.width() <= 80));
}

#[test]
fn a_long_story_keeps_its_start_and_its_end() {
    let mut picture = numbered(10, 10, "Title");
    picture.events = (0..100)
        .map(|step| (step, format!("event {step}")))
        .collect();
    let story = events(&picture);
    assert!(story.starts_with(" 0  event 0\n") && story.ends_with("99  event 99\n"));
    assert!(story.contains("14  event 14\n(70 more)\n85  event 85\n"));
}

#[test]
fn markup_in_a_picture_stays_text() {
    let markup = "</script><b>";
    let mut picture = numbered(1, 1, markup);
    picture.summary = vec![markup.to_owned()];
    picture.panels[0].cells[0].label = Label::Symbol('<');
    let figure = html(&picture);
    assert!(
        figure.contains(r#"<td class="reached">&#60;</td>"#),
        "{figure}"
    );
    let mut page = Page::new(markup.to_owned());
    page.add(markup.to_owned(), picture);
    let page = page.to_string();
    assert!(!page.contains("<b>"));
    assert_eq!(page.matches("</script>").count(), 2);
}
