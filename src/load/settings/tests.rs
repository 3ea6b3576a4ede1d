use std::fs;
use std::num::NonZeroU64;
use std::time::Duration;

use tempfile::TempDir;

use super::*;

fn repository(settings: impl AsRef<[u8]>) -> (TempDir, Result<Settings>) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(FILE_NAME), settings).unwrap();
    fs::create_dir_all(folder.path().join("week 1/kim")).unwrap();
    fs::create_dir(folder.path().join(".hidden")).unwrap();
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
fn an_error_is_named_with_its_line() {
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
        ("include = ['way-out/usr']", 1, "outside"),
        ("include = ['.hidden']", 1, "not hidden"),
        ("include = ['missing']", 1, "exists"),
        ("[flags]\ncpp = ['-O1 -fplugin=./a.so']", 2, "-fplugin"),
        ("[flags]\ncpp = ['-I..']", 2, "-I.."),
        ("[flags]\ncxx = ['-O1']", 2, "not a language"),
        ("[problems]\na.py = 'fire'", 2, "needs quotes"),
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

#[test]
fn patterns_are_read_as_people_type_them() {
    for pattern in [
        r"'week 1\kim'",
        r"'.\week 1\*\*.py'",
        "'/week 1/'",
        "'.'",
        r"'week 1/kim/\[BOJ\] a.py'",
        r"'week 1\kim\[BOJ] a.py'",
    ] {
        let (folder, settings) = repository(format!("[problems]\n{pattern} = 4179"));
        let file = folder.path().join("week 1/kim/[BOJ] a.py");
        assert_eq!(
            settings.unwrap().problem_of(&file),
            Some("4179"),
            "{pattern}"
        );
    }
}

#[test]
fn the_file_may_be_in_any_usual_encoding() {
    let text = "# 주차별 문제\r\n[problems]\r\n'삼주차' = '불'\r\n";
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        marked.as_bytes(),
        &wide,
        &encoding_rs::EUC_KR.encode(text).0,
    ] {
        let (folder, settings) = repository(bytes);
        let file = folder.path().join("삼주차/a.py");
        assert_eq!(settings.unwrap().problem_of(&file), Some("불"));
    }
}

#[test]
fn the_settings_say_how_a_solution_is_built() {
    let (folder, settings) =
        repository("pypy = ['week 1']\ninclude = ['week 1']\n[flags]\ncpp = ['-DLOCAL -O1']");
    let settings = settings.unwrap();
    let options = |path: &str| settings.build_options(&folder.path().join(path));
    let languages = ["week 1/a.py", "week 1/a.c", "a.py"].map(|path| options(path).language);
    assert_eq!(languages, [Some(Language::Pypy), None, None]);

    let mut flags = crate::run::CompilerFlags::default();
    flags.add_trusted(Language::Cpp, "-DLOCAL");
    flags.add_trusted(Language::Cpp, "-O1");
    assert_eq!(options("a.cpp").flags, flags);
    let include = folder.path().canonicalize().unwrap().join("week 1");
    assert_eq!(options("a.cpp").include_folders, [include]);
}
