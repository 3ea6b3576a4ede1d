use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::files::{collection, finish_input, samples};
use super::*;
use crate::error::Result;
use crate::findings::Trust;
use crate::findings::folder_warning::FolderWarning;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn empty_files(names: &str) -> TempDir {
    let files: Vec<(&str, &[u8])> =
        (names.split_whitespace().map(|name| (name, &b""[..]))).collect();
    folder_with(&files)
}

fn sources(folder: &Path) -> Sources {
    Sources {
        folder: Some(folder.to_owned()),
        ..Sources::default()
    }
}

fn read(folder: &TempDir) -> Result<Manifest> {
    Manifest::of(&sources(folder.path()))
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn warning_ids(problem: &Manifest) -> Vec<&str> {
    problem.warnings.iter().map(FolderWarning::id).collect()
}

#[test]
fn files_get_their_roles_by_name() {
    let problem = read(&empty_files(
        "correct_a.py correct_b.cpp rejected_x.cpp generator.py singlegen_big.py \
         singlegen_big.py.out a.init.in a.init.ans sample_1.in sample_1.out testcase_a.in.txt \
         testcase_a.out.txt testcase_b.txt notes.info validator.cpp validator \
         solution.py generator_util.h a.out",
    ))
    .unwrap();
    let right: Vec<String> = problem
        .right_programs
        .iter()
        .map(ProgramFile::name)
        .collect();
    assert_eq!(right, ["correct_b.cpp", "correct_a.py"]);
    let tests: Vec<_> = (problem.tests.iter())
        .map(|test| {
            (
                &*test.name,
                test.is_sample,
                test.answer.as_ref().map(|answer| name(&answer.path)),
            )
        })
        .collect();
    let expected = [
        ("sample_1.in", true, Some("sample_1.out")),
        ("a.init.in", false, Some("a.init.ans")),
        ("testcase_a.in.txt", false, Some("testcase_a.out.txt")),
        ("testcase_b.txt", false, None),
    ];
    assert_eq!(tests, expected);
    assert!(problem.single_generators[0].1.is_some());
    assert!(problem.validators.len() == 1 && problem.checker.is_none());
    assert_eq!(problem.generators.len(), 1);
    assert_eq!(problem.warnings, []);
}

#[test]
fn the_exact_name_wins() {
    let problem = read(&empty_files("checker.py checker_old.py")).unwrap();
    assert_eq!(warning_ids(&problem), ["shadowed-file"]);
    assert_eq!(problem.checker.unwrap().name(), "checker.py");
}

#[test]
fn a_file_without_effect_gets_a_warning() {
    for (names, id) in [
        ("correct_a.cs", "unsupported-language"),
        ("gen.py", "misnamed-file"),
        ("Validater.cpp", "misnamed-file"),
        ("generator2.py", "misnamed-file"),
        ("metadata.yaml.txt", "misnamed-file"),
        ("spec.md", "misnamed-file"),
        ("1.in 2.out", "answer-without-input"),
        ("1.in 1.out 1.ans", "shadowed-file"),
        ("metadata.yaml metadata.yml", "shadowed-file"),
        ("tests/1.in", "tests-in-subfolder"),
    ] {
        let problem = read(&empty_files(names)).unwrap();
        assert_eq!(warning_ids(&problem), [id], "{names}");
    }
}

#[test]
fn flags_replace_the_parts_of_a_folder() {
    let folder = empty_files("generator.py gen2.py sample_1.in tests/1.in tests/1.ans");
    fs::write(folder.path().join("metadata.yaml"), "timeLimitMs: 5").unwrap();
    let problem = Manifest::of(&Sources {
        generator: Some(folder.path().join("gen2.py")),
        samples: Some(folder.path().join("tests")),
        time_limit: Some(Duration::from_secs(3)),
        ..sources(folder.path())
    })
    .unwrap();
    assert_eq!(problem.generators[0].name(), "gen2.py");
    assert_eq!(problem.limits().limits.time, Duration::from_secs(3));
    assert_eq!(problem.tests.len(), 2);
    assert!(problem.tests[0].is_sample && problem.tests[0].answer.is_some());
    assert_eq!(problem.warnings, []);
}

#[test]
fn metadata_is_read_as_editors_save_it() {
    let text =
        "# 시간 제한과 메모리 제한\r\ntitle: 불\r\ntimeLimitMs: 500\r\nmemoryLimitMb: 64\r\n";
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, bytes) in [
        ("metadata.yaml", marked.as_bytes()),
        ("metadata.yaml", &encoding_rs::EUC_KR.encode(text).0),
        ("metadata.yml", &wide),
    ] {
        let problem = read(&folder_with(&[(file, bytes)])).unwrap();
        assert_eq!(problem.title.as_deref(), Some("불"));
        assert_eq!(problem.time_limit, Some(Duration::from_millis(500)));
        assert_eq!(problem.memory_limit_bytes, Some(64 << 20));
    }
    let problem = read(&empty_files("metadata.yaml")).unwrap();
    assert_eq!((problem.time_limit, problem.special_judge), (None, None));
}

#[test]
fn a_mistyped_key_gets_a_warning_with_the_right_one() {
    let problem = read(&folder_with(&[("metadata.yaml", b"memoryLimitMB: 32")])).unwrap();
    let [FolderWarning::UnknownKey { suggestion, .. }] = &problem.warnings[..] else {
        panic!("{:?}", problem.warnings);
    };
    assert_eq!(suggestion.as_deref(), Some("memoryLimitMb"));
}

#[test]
fn in_the_collection_a_judge_is_special_only_if_it_says_so() {
    let clone = empty_files("testcase/boj/7/metadata.yaml");
    let folder = collection::folder_in_collection(clone.path(), 7).unwrap();
    let problem = Manifest::of(&sources(&folder)).unwrap();
    assert_eq!(problem.kind, Kind::Collection);
    assert_eq!((&*problem.name, problem.special_judge), ("7", Some(false)));
}

#[test]
fn a_test_is_read_as_it_looks() {
    for bytes in [
        &b"\xef\xbb\xbf2\r\n1 2\r\n\r\n"[..],
        "2\u{200b}\n1\u{a0}2\n\n".as_bytes(),
        b"\xff\xfe2\0\r\0\n\x001\0 \x002\0\r\0\n\0\r\0\n\0",
    ] {
        let folder = folder_with(&[("1.in", bytes), ("1.ans", bytes)]);
        let test = samples(&folder.path().join("1.in")).unwrap().remove(0);
        assert_eq!(test.input.read().unwrap(), "2\n1 2\n\n");
        assert_eq!(test.answer.unwrap().read().unwrap(), "2\n1 2\n\n");
    }
}

#[test]
fn what_cannot_be_hunted_is_refused_with_the_reason() {
    let nested = format!("title: {}{}", "[".repeat(50_000), "]".repeat(50_000));
    for (file, contents, reason) in [
        ("metadata.yaml", "outputOnly: true", "output-only"),
        ("interactor.pas", "", "interactive"),
        ("metadata.yaml", "timeLimitMs: soon", "timeLimitMs"),
        ("metadata.yaml", &nested, "nested too deeply"),
    ] {
        let error = read(&folder_with(&[(file, contents.as_bytes())])).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_huge_test_is_refused_by_name() {
    for (file, reason) in [
        ("big.in", "big.in is larger than 32 MB"),
        ("big.out", "big.out is larger than 128 MB"),
    ] {
        let folder = empty_files("big.in");
        let huge = fs::File::create(folder.path().join(file)).unwrap();
        huge.set_len(3 << 30).unwrap();
        let error = read(&folder).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn no_file_with_a_role_may_link_out_of_the_tree() {
    let outside = empty_files("private");
    for file in ["2.in", "1.out", "correct.c", "metadata.yaml", "spec.txt"] {
        let folder = empty_files("1.in");
        let link = folder.path().join(file);
        std::os::unix::fs::symlink(outside.path().join("private"), link).unwrap();
        let error = read(&folder).unwrap_err().to_string();
        assert!(error.contains(&format!("{file} is a link out")), "{error}");
    }
}

#[test]
fn the_digest_follows_the_files_and_the_rules() {
    let folder = empty_files("correct.py 1.in");
    let digest = |sources: &Sources| Manifest::of(sources).unwrap().digest().unwrap();
    let mut sources = sources(folder.path());
    let first = digest(&sources);
    fs::write(folder.path().join("solution.py"), "").unwrap();
    assert_eq!(digest(&sources), first);
    fs::write(folder.path().join("1.in"), "1").unwrap();
    let second = digest(&sources);
    sources.ignore_case = true;
    assert!(first != second && second != digest(&sources));
}

#[test]
fn trimming_keeps_leading_blanks_and_inner_empty_lines() {
    assert_eq!(finish_input(" a \r\n\r\nb\t\n\n".into(), true), " a\n\nb\n");
}

#[test]
fn a_program_is_trusted_by_where_it_comes_from() {
    let top = empty_files(
        "own/correct.py testcase/boj/7/correct.py package/problem.yaml package/data/secret/1.in \
         package/data/secret/1.ans \
         package/submissions/accepted/a.py",
    );
    for (folder, trust) in [
        ("own", Trust::Folder),
        ("testcase/boj/7", Trust::ThirdParty),
        ("package", Trust::Jury),
    ] {
        let mut sources = sources(&top.path().join(folder));
        let first = |sources: &Sources| Manifest::of(sources).unwrap().right_programs[0].trust;
        assert_eq!(first(&sources), trust);
        sources.brute = Some(top.path().join("own/correct.py"));
        assert_eq!(first(&sources), Trust::User);
    }
}

#[test]
fn no_folder_of_a_package_or_of_tests_may_link_out_of_the_tree() {
    let outside = empty_files("1.in 1.ans sample/1.in sample/1.ans");
    for name in "data data/secret data/secret/a output_validators input_validators submissions test test/a .cph".split(' ') {
        let folder = empty_files("problem.yaml a.py");
        let link = folder.path().join(name);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(outside.path(), link).unwrap();
        let samples = folder.path().join("data/sample");
fs::create_dir_all(&samples).unwrap();
for name in ["1.in", "1.ans"] {
fs::write(samples.join(name), "").unwrap();
}
        let beside = files::TestStore::beside(&folder.path().join("a.py"));
        let error = beside.and_then(|_| read(&folder)).unwrap_err().to_string();
        assert!(error.contains("is a link out"), "{name}: {error}");
    }
}

#[test]
fn the_readers_open_files_only_through_the_rule_for_links() {
    let readers = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/load/files");
    for entry in ignore::Walk::new(readers)
        .flatten()
        .filter(|it| it.path().is_file())
    {
        let source = fs::read_to_string(entry.path()).unwrap();
        for call in [
            "fs::read",
            "files::read",
            "File::open",
            "serde_norway::from_",
        ] {
            assert!(
                !source.contains(call),
                "{call} in {}",
                entry.path().display()
            );
        }
    }
}

#[test]
fn limits_come_from_a_flag_then_the_spec_then_the_metadata_with_the_judges_bonus() {
    use crate::problem::LimitBasis::{Baekjoon, Default, Exact};
    use crate::run::OnlineJudge;

    let second = Some(Duration::from_secs(1));
    for (flag, judge, spec, metadata, expected) in [
        (None, None, "", "", (2, Default)),
        (None, None, "", "timeLimitMs: 4000", (4, Baekjoon)),
        (
            None,
            Some(OnlineJudge::Atcoder),
            "",
            "timeLimitMs: 4000",
            (4, Exact),
        ),
        (
            None,
            None,
            "time limit: 3 s",
            "timeLimitMs: 4000",
            (3, Exact),
        ),
        (second, None, "time limit: 3 s", "", (1, Exact)),
        (second, None, "judge: baekjoon", "", (1, Baekjoon)),
    ] {
        let spec = format!("N\n1 <= N <= 9\n{spec}");
        let folder = folder_with(&[
            ("spec.txt", spec.as_bytes()),
            ("metadata.yaml", metadata.as_bytes()),
        ]);
        let sources = Sources {
            time_limit: flag,
            judge,
            ..sources(folder.path())
        };
        let stated = Manifest::of(&sources).unwrap().limits();
        assert_eq!(
            (stated.limits.time.as_secs(), stated.time),
            expected,
            "{spec} {metadata}"
        );
        assert_eq!(stated.limits.memory_bytes, 1024 << 20);
    }
}

/// The tests that a source gets from its folder, as `input:answer`.
fn tests_beside(folder: &TempDir, source: &str) -> String {
    let store = files::TestStore::beside(&folder.path().join(source)).unwrap();
    let tests = store.map_or(Vec::new(), |store| store.tests().unwrap());
    let pair = |test: &files::Test| {
        let names: Vec<&str> = test.contents().map(|it| name(&it.path)).collect();
        names.join(":")
    };
    tests.iter().map(pair).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_source_gets_its_own_tests_under_any_tools_names() {
    for (names, source, expected) in [
        (
            "in_1.txt out_1.txt input.txt output.txt",
            "main.py",
            "in_1.txt:out_1.txt",
        ),
        (
            "a_input0.txt a_output0.txt b_input0.txt b_output0.txt",
            "a.cpp",
            "a_input0.txt:a_output0.txt",
        ),
        ("A1.IN a1.Out", "a.cpp", "A1.IN:a1.Out"),
        (
            "test/IN_1.TXT test/out_1.txt test/2.In.txt test/2.ANS.txt",
            "a.c",
            "2.In.txt:2.ANS.txt IN_1.TXT:out_1.txt",
        ),
        ("test/x.in test/X.in test/x.out", "a.c", "x.in:x.out X.in"),
        ("a.py a.in a.out", "b.py", ""),
        ("a.py a.in a.out 1.in 1.out", "b.py", "1.in:1.out"),
        (
            "a.py test/a1.in test/a1.out test/b1.in test/b1.out",
            "b.py",
            "b1.in:b1.out",
        ),
        ("a.py a.in a.out", "a_slow.py", "a.in:a.out"),
    ] {
        let folder = empty_files(&format!("{names} {source}"));
        assert_eq!(tests_beside(&folder, source), expected, "{names}");
    }
}

#[test]
fn a_named_input_finds_its_answer_but_no_executable() {
    let folder = folder_with(&[
        ("in_1.txt", b"1"),
        ("out_1.txt", b"2"),
        ("a.in", b"1"),
        ("a.out", b"\x7fELF\x02\0"),
    ]);
    let has_answer = |name| {
        samples(&folder.path().join(name)).unwrap()[0]
            .answer
            .is_some()
    };
    assert_eq!(["in_1.txt", "a.in"].map(has_answer), [true, false]);
    assert_eq!(tests_beside(&folder, "a.c"), "in_1.txt:out_1.txt");
}

#[test]
fn a_test_in_an_unknown_encoding_is_read_rightly_or_refused() {
    let korean = encoding_rs::EUC_KR.encode("2 가나다\n").0;
    for (bytes, text) in [
        (&b"2\xa03\n"[..], "2 3\n"),
        (b"2\0 \x003\0\n\0", "2 3\n"),
        (&korean, "2 가나다\n"),
    ] {
        let folder = folder_with(&[("1.in", bytes)]);
        match samples(&folder.path().join("1.in")).unwrap()[0]
            .input
            .read()
        {
            Ok(read) => assert_eq!(read, text),
            Err(error) => assert!(
                text.is_ascii() && error.to_string().contains("1.in"),
                "{error}"
            ),
        }
    }
}

#[test]
fn saves_at_the_same_time_all_arrive_and_a_record_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_with(&[("a.prob", br#"{"tests": []}"#)]);
    let record = folder.path().join("a.prob");
    fs::set_permissions(&record, fs::Permissions::from_mode(0o600)).unwrap();
    let fresh = files::TestStore::new_for(&folder.path().join("a.py")).unwrap();
    for store in [&fresh, &files::TestStore::named(&record)] {
        std::thread::scope(|scope| {
            for number in 0..4 {
                scope.spawn(move || store.save(&format!("{number}\n"), Some("0\n")).unwrap());
            }
        });
        let tests = store.tests().unwrap();
        assert!(tests.len() == 4 && tests.iter().all(|test| test.is_saved && !test.is_sample));
    }
    assert_eq!(
        record.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}
