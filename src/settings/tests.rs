use tempfile::TempDir;

use super::*;

fn repository(settings: &str) -> (TempDir, Result<Settings>) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(FILE_NAME), settings).unwrap();
    fs::create_dir_all(folder.path().join("week 1/kim")).unwrap();
    std::os::unix::fs::symlink("/", folder.path().join("way-out")).unwrap();
    let found = Settings::discover(&folder.path().join("week 1/kim"));
    (folder, found)
}

#[test]
fn paths_are_taken_from_the_folder_of_the_file() {
    let (folder, settings) = repository("corpus = 'tests/corpus'\n[budget]\ntime = 2\ncases = 9");
    let settings = settings.unwrap();
    assert_eq!(
        settings.corpus,
        Some(folder.path().canonicalize().unwrap().join("tests/corpus"))
    );
    assert_eq!(settings.budget.time, Some(Duration::from_secs(2)));
    assert_eq!(settings.budget.cases, NonZeroU64::new(9));
}

#[test]
fn the_search_ends_at_the_top_of_a_repository() {
    let (folder, _) = repository("corpus = 'corpus'");
    fs::create_dir(folder.path().join("week 1/.git")).unwrap();
    assert_eq!(
        Settings::discover(&folder.path().join("week 1/kim"))
            .unwrap()
            .root,
        None
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, cause) in [
        ("\ncorpsu = 'x'", 2, "corpsu"),
        ("[budget]\nseed = 1\ncasse = 1", 3, "casse"),
        ("[budget]\ncases = 0", 2, "nonzero"),
        ("[budget]\ntime = -1", 2, "above 0"),
        ("shiny = 1\nformat = 2", 2, "reads format 1, not 2"),
        ("[expected-failures]\n'a.py' = 'wrong'", 2, "wrong-answer"),
        (
            "[expected-failures]\n'a.py' = 'none-found'",
            2,
            "not a way to fail",
        ),
        ("corpus = '../elsewhere'", 1, "outside"),
        ("corpus = 'missing/../../elsewhere'", 1, "outside"),
        ("paths = ['way-out/etc']", 1, "outside"),
        ("testlib = 'secret.txt'", 1, "testlib.h"),
    ] {
        let error = repository(text).1.unwrap_err().to_string();
        assert!(
            error.contains(&format!("line {line}: ")) && error.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn the_most_specific_pattern_wins() {
    let (folder, settings) = repository(
        "exclude = ['**/draft*']
        [problems]
        'week 1' = 'fire'
        'week 1/kim/*.py' = 'keys'
        'week 1/[BOJ] 불.py' = 'lights'",
    );
    let settings = settings.unwrap();
    let problem = |path: &str| settings.problem_of(&folder.path().join(path));
    assert_eq!(problem("week 1/kim/a.c"), Some("fire"));
    assert_eq!(problem("week 1/kim/a.py"), Some("keys"));
    assert_eq!(
        problem(&"week 1/[BOJ] 불.py".nfd().collect::<String>()),
        Some("lights")
    );
    assert_eq!(problem("week 10/a.py"), None);
    assert!(settings.excludes(&folder.path().join("week 1/drafts/a.py")));
    assert!(!settings.excludes(&folder.path().join("week 1/a.py")));
}
