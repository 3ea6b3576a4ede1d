//! `explain`, as text and in a real browser.

use std::path::PathBuf;

use serde_json::Value;

use crate::browser::Browser;
use crate::common::{Workspace, stderr, stdout};
use crate::{MAZE, assert_has, run};

const BUILDINGS: &str = "2\n3 4\n*B**\n*$a*\n****\nb\n2 3\n$*A\n**$\n0\n";

fn page(workspace: &Workspace, problem: &str, input: &str) -> PathBuf {
    run(
        workspace,
        &format!("explain {problem} --format html --output {problem}.html"),
        input,
        0,
    );
    workspace.path().join(format!("{problem}.html"))
}

fn text_of(browser: &mut Browser, id: &str) -> String {
    let text = browser.eval(&format!("document.getElementById('{id}').innerText"));
    text.as_str().unwrap().to_owned()
}

/// The class and text of every cell under `root`.
fn cells(browser: &mut Browser, root: &str) -> Value {
    browser.eval(&format!(
        "[...{root}.querySelectorAll('td')].map(cell => cell.classList[0] + ' ' + cell.textContent)"
    ))
}

#[test]
fn text_shows_each_case_or_the_one_asked_for() {
    let workspace = Workspace::new();
    let both = stdout(&run(&workspace, "explain keys", BUILDINGS, 0));
    assert!(
        both.starts_with("Case 1 of 2, answer: 1\n") && !both.contains('\x1b'),
        "{both}"
    );
    let second = stdout(&run(&workspace, "explain keys --case 2", BUILDINGS, 0));
    assert!(
        second.starts_with("Case 2 of 2, answer: 2\n") && both.ends_with(&second),
        "{second}"
    );
    assert_has(
        &stderr(&run(&workspace, "explain keys --case 3", BUILDINGS, 2)),
        "the last case is 2",
    );
}

#[test]
fn every_problem_is_drawn_within_80_columns() {
    let workspace = Workspace::new();
    for problem in banrye::Problem::all() {
        for (shape, input) in problem.extremes(1, 50).take(2) {
            let text = stdout(&run(
                &workspace,
                &format!("explain {} --case 1", problem.name()),
                input,
                0,
            ));
            assert_has(&text, "Showing rows");
            assert!(
                text.lines().all(|line| line.chars().count() <= 80),
                "{shape}\n{text}"
            );
        }
    }
}

#[test]
fn the_page_plays_and_steps_with_the_keyboard() {
    let workspace = Workspace::new();
    let Some(mut browser) = Browser::open(&page(&workspace, "fire", MAZE)) else {
        return;
    };
    // The page opens on the last step. As the script unpacks it, it is the figure for `noscript`.
    let still = "new DOMParser().parseFromString(document.querySelector('noscript').textContent, 'text/html')";
    assert_eq!(cells(&mut browser, "panels"), cells(&mut browser, still));
    let ending =
        "document.querySelector('#events li:last-child').textContent.replace(/^\\d+: /, '')";
    let said = format!("document.getElementById('player').innerText.split({ending}).length - 1");
    assert_eq!(browser.eval(&said), 1, "the last sentence is said once");
    // The check's page has the same style for its pictures.
    browser.eval("document.querySelector('#panels caption').append('long '.repeat(20))");
    let cell =
        browser.eval("document.querySelector('#panels td').getBoundingClientRect().toJSON()");
    let side = |name: &str| cell[name].as_f64().unwrap().round();
    assert_eq!(
        side("width"),
        side("height"),
        "a long caption stretches no cell"
    );
    let last = text_of(&mut browser, "counter");
    // The test takes the timer's place.
    browser.eval("window.setInterval = (frame) => (window.frame = frame, 1); document.getElementById('play').click()");
    assert!(text_of(&mut browser, "counter").starts_with("0 / "));
    assert_eq!(text_of(&mut browser, "play"), "Pause");
    browser.eval("for (let count = 0; count < 20; count++) window.frame()");
    assert_eq!(
        [
            text_of(&mut browser, "counter"),
            text_of(&mut browser, "play")
        ],
        [last, "Play".into()]
    );

    browser.press("Home");
    let start = cells(&mut browser, "panels");
    for (key, step) in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("ArrowLeft", 1),
        ("Home", 0),
    ] {
        browser.press(key);
        assert!(
            text_of(&mut browser, "counter").starts_with(&format!("{step} / ")),
            "{key}"
        );
        assert_eq!(cells(&mut browser, "panels") == start, step == 0);
    }

    browser.press("End");
    assert_eq!(cells(&mut browser, "panels"), cells(&mut browser, still));
    assert_eq!(
        browser.eval("performance.getEntriesByType('resource').length"),
        0
    );

    let colour = "getComputedStyle(document.querySelector('td')).backgroundColor";
    browser.prefer_colours("light");
    let light = browser.eval(colour);
    browser.prefer_colours("dark");
    assert_ne!(browser.eval(colour), light);

    browser.go_to(&page(&workspace, "keys", BUILDINGS));
    browser.press("BracketRight");
    assert_eq!(text_of(&mut browser, "title"), "Case 2 of 2, answer: 2");

    // A corridor down the middle of a long maze: the view starts at the exit, then follows him.
    let mut rows = vec!["#.#\n"; 1000];
    (rows[0], rows[1]) = ("###\n", "#J#\n");
    browser.go_to(&page(
        &workspace,
        "fire",
        &format!("1000 3\n{}", rows.concat()),
    ));
    let last_row = "Number(document.querySelector('tr:last-child th').textContent)";
    assert_eq!(browser.eval(last_row), 1000);
    browser.press("KeyW");
    assert_eq!(browser.eval(last_row), 992);
    browser.eval("step.value = 700; step.dispatchEvent(new Event('input'))");
    let far = browser.eval(last_row).as_u64().unwrap();
    assert!((700..720).contains(&far), "{far}");
    assert_has(&text_of(&mut browser, "panels"), "700");
}
