use std::os::unix::fs::symlink;

use super::*;

#[test]
fn only_ordinary_files_within_the_limit_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let [small, sparse, fifo] = ["small", "sparse", "fifo"].map(|name| folder.path().join(name));
    fs::write(&small, [b'x'; 1024]).unwrap();
    File::create(&sparse).unwrap().set_len(3 << 30).unwrap();
    let made = std::process::Command::new("mkfifo").arg(&fifo).status();
    assert!(made.unwrap().success());

    assert_eq!(read(&small, 1024).unwrap().len(), 1024);
    for (path, cause) in [
        (&*sparse, "sparse is larger than 32 MB"),
        (&*fifo, "fifo is not an ordinary file"),
        (Path::new("/dev/zero"), "zero is not an ordinary file"),
    ] {
        let error = read(path, 32 * MEGABYTE).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_link_may_lead_only_to_a_visible_file_of_its_repository() {
    let outer = tempfile::tempdir().unwrap();
    let at = |name: &str| outer.path().join(name);
    fs::create_dir_all(at("repo/.git")).unwrap();
    fs::create_dir_all(at("repo/week")).unwrap();
    for (number, (target, is_allowed)) in [
        ("repo/shared", true),
        ("repo/.git/config", false),
        ("private", false),
    ]
    .into_iter()
    .enumerate()
    {
        let link = at(&format!("repo/week/{number}"));
        fs::write(at(target), "").unwrap();
        symlink(at(target), &link).unwrap();
        assert_eq!(Contained::found(&link).is_ok(), is_allowed, "{target}");
    }
}

#[test]
fn an_output_is_refused_under_any_name_of_a_file_that_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("a.py"), "").unwrap();
    fs::write(at("old.json"), "").unwrap();
    fs::hard_link(at("a.py"), at("hard")).unwrap();
    symlink("a.py", at("soft")).unwrap();
    let is_refused = |name| refuse_overwrite("--output", &at(name), [at("a.py")]).is_err();
    assert_eq!(["./a.py", "hard", "soft"].map(is_refused), [true; 3]);
    assert_eq!(["old.json", "new.json"].map(is_refused), [false; 2]);
}

#[test]
fn files_are_created_all_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let count = || fs::read_dir(folder.path()).unwrap().count();
    fs::write(at("taken"), "mine").unwrap();
    // The second file exists, cannot be written, or appears while the first is put in place.
    for second in ["taken", "taken/below", "first"] {
        assert!(create_all(&[(at("first"), "1"), (at(second), "2")]).is_err());
        assert_eq!(count(), 1, "{second}");
    }
    create_all(&[(at("first"), "1"), (at("new/second"), "2")]).unwrap();
    let texts = ["taken", "first", "new/second"].map(|name| fs::read_to_string(at(name)).unwrap());
    assert_eq!(texts, ["mine", "1", "2"]);
}

#[test]
fn no_folder_link_or_relative_path_leads_out_of_the_repository() {
    let outer = tempfile::tempdir().unwrap();
    let at = |name: &str| outer.path().join(name);
    for folder in ["repo/.git", "repo/p/.cph", "repo/shared", "private/inner"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    for (link, target) in [("out", "../../private"), ("in", "../shared"), ("up", ".")] {
        symlink(target, at("repo/p").join(link)).unwrap();
    }
    let folder = Contained::named(&at("repo/p"));
    let absolute = at("private").display().to_string();
    for name in ["in", "in/new", "../shared", ".cph", "missing/file", "up/up"] {
        assert!(folder.join(name).is_ok(), "{name}");
    }
    for name in [
        "out",
        "out/inner",
        "../../private",
        "missing/../../..",
        "../.git",
        &absolute,
    ] {
        assert!(folder.join(name).is_err(), "{name}");
    }
    let cycle = (0..3).try_fold(folder, |folder, _| folder.join("up"));
    assert!(cycle.unwrap_err().to_string().contains("cycle"));
}

#[test]
fn brackets_are_bounded_in_yaml_but_not_in_its_blocks_of_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.yml");
    let brackets = "[".repeat(50_000);
    for (text, is_read) in [
        (
            format!("cases:\n  - in: |\n      {brackets}\n\n      {brackets}\n"),
            true,
        ),
        (format!("cases: {brackets}"), false),
        (format!("a: |\n  x\ncases: {brackets}"), false),
        (format!("a: [\nb: |\n  ,{brackets}"), false),
    ] {
        fs::write(&file, text).unwrap();
        match Contained::named(&file).read_yaml::<serde_norway::Value>(MEGABYTE) {
            Ok(_) => assert!(is_read),
            Err(error) => assert!(!is_read && error.to_string().contains("nested too deeply")),
        }
    }
}
