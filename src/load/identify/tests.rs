use super::*;

const FIRE: &str = "if c == 'J' or c in \"#F\": print('IMPOSSIBLE')";
const BUILDING_FIRE: &str = "if (c == '@' || c == '*') puts(\"IMPOSSIBLE\");";
const KEYS: &str = "if c == '$' or c == '*': pass";
const BLANK: &str = "int main() {}";

/// A name if it is certain, `one of` the candidates if they are exhaustive, else `maybe`.
fn identity(path: &str, source: &str) -> String {
    let repository = tempfile::tempdir().unwrap();
    std::fs::create_dir(repository.path().join(".git")).unwrap();
    match from_file(&repository.path().join(path), source, &Settings::default()) {
        Identity::BuiltIn(problem) => problem.info.name.to_owned(),
        Identity::Folder(folder) => folder.display().to_string(),
        Identity::Other(other) => other,
        Identity::Uncertain(Candidates {
            problems,
            exhaustive,
        }) => {
            let names = problems.iter().map(|problem| problem.info.name);
            [if exhaustive { "one of" } else { "maybe" }]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>()
                .join(" ")
        }
    }
}

fn assert_identities(table: &[(&str, &str, &str)]) {
    for &(path, source, expected) in table {
        assert_eq!(identity(path, source), expected, "{path}");
        assert_eq!(
            identity(&path.nfd().collect::<String>(), source),
            expected,
            "{path}, decomposed"
        );
    }
}

#[test]
fn the_layouts_that_people_use() {
    assert_identities(&[
        ("4179.py", BLANK, "fire"),
        ("BOJ_4179_불.java", FIRE, "fire"),
        ("백준/Gold/4179.\u{2005}불！/불！.cc", FIRE, "fire"),
        ("백준/Gold/4179.\u{2005}불！/불！.cc", BLANK, "fire"),
        ("9328/main.cpp", BLANK, "keys"),
        ("9328/kim/src/main/java/Main.java", BLANK, "keys"),
        ("19주차_불켜기.py", BLANK, "lights"),
        ("김철수_불 켜기.py", BLANK, "lights"),
        ("04000-04999/04179.cpp", BLANK, "fire"),
        ("2024/1203_p11967.js", BLANK, "lights"),
        ("[G1] 열쇠.kt", KEYS, "keys"),
        ("lights/wrong/counts_entered.py", BLANK, "lights"),
        ("uva/11624.cpp", FIRE, "multi-fire"),
    ]);
}

#[test]
fn other_problems_are_not_taken_for_ours() {
    assert_identities(&[
        ("14179.py", BLANK, "BOJ 14179"),
        ("41790.py", BLANK, "BOJ 41790"),
        ("141790.py", BLANK, "maybe"),
        ("11624.cpp", BLANK, "BOJ 11624"),
        ("1181A.cpp", BLANK, "Codeforces 1181"),
        ("1181/B2.cpp", BLANK, "Codeforces 1181"),
        ("1181_G4.cpp", BLANK, "BOJ 1181"),
        ("boj/1181A.cpp", BLANK, "BOJ 1181"),
        ("4179/1697.py", BLANK, "BOJ 1697"),
        ("SWEA/D4/4179.java", BLANK, "SWEA 4179"),
        ("boj/프로그래머스_9328.py", BLANK, "Programmers 9328"),
        ("14939_불_끄기.py", BLANK, "BOJ 14939"),
        ("구슬 탈출.py", BLANK, "maybe"),
        ("자물쇠와 열쇠.py", BLANK, "maybe"),
        ("9376_탈옥.py", KEYS, "BOJ 9376"),
        ("1027/Main.java", BLANK, "BOJ 1027"),
        ("2023_10/1027/Main.java", BLANK, "maybe"),
        ("2023_10/BOJ_1027.java", BLANK, "BOJ 1027"),
        ("fast_4179ms.py", BLANK, "maybe"),
        ("traffic_lights.py", BLANK, "maybe lights"),
        ("불켜기/치즈.py", BLANK, "maybe lights"),
        ("불켜기 외 2문제/치즈.py", BLANK, "maybe lights"),
    ]);
}

#[test]
fn the_source_settles_a_shared_title() {
    assert_identities(&[
        ("불.py", FIRE, "fire"),
        ("불.py", BUILDING_FIRE, "building-fire"),
        ("불.py", BLANK, "maybe fire building-fire"),
        ("fire.py", FIRE, "one of fire multi-fire"),
        ("4179.py", BUILDING_FIRE, "one of building-fire fire"),
    ]);
}

#[test]
fn the_source_speaks_where_the_path_does_not() {
    assert_identities(&[
        ("my.cpp", FIRE, "one of fire multi-fire"),
        ("my.cpp", KEYS, "maybe keys"),
        (
            "my.cpp",
            "// https://www.acmicpc.net/problem/11967",
            "lights",
        ),
        (
            "my.cpp",
            "// https://www.acmicpc.net/problem/119670",
            "maybe",
        ),
        ("my.py", &format!("# 백준 9328번 열쇠\n{KEYS}"), "keys"),
        ("Main.java", "public class BOJ_1697 {", "BOJ 1697"),
        ("my.cpp", "int visited[4179], lc[9328];", "maybe"),
    ]);
}

#[test]
fn a_heading_left_from_another_solution_accuses_nobody() {
    assert_identities(&[
        (
            "1697.py",
            "# https://www.acmicpc.net/problem/4179",
            "BOJ 1697",
        ),
        (
            "11967.py",
            "# https://www.acmicpc.net/problem/1697",
            "maybe lights",
        ),
        (
            "1697/main.py",
            "# https://www.acmicpc.net/problem/4179",
            "maybe fire",
        ),
        (
            "my.py",
            "# https://www.acmicpc.net/problem/4179",
            "maybe fire",
        ),
    ]);
}

/// The folder's number and the confidence in it, with a small collection.
fn in_collection(path: &str, source: &str) -> String {
    let repository = tempfile::tempdir().unwrap();
    std::fs::create_dir(repository.path().join(".git")).unwrap();
    for (number, title) in [
        (1012, "유기농 배추"),
        (1399, "보물의 위치"),
        (2018, "수들의 합 5"),
        (2048, "Hello, 2048!"),
        (12100, "2048 (Easy)"),
    ] {
        let folder = repository.path().join(format!("boj/{number}"));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("metadata.yaml"), format!("title: {title}")).unwrap();
    }
    let mut settings = Settings::default();
    settings.collection = Some(repository.path().to_owned());
    let path = repository.path().join(path);
    let identity = from_file(&path, source, &settings);
    let name = match &identity {
        Identity::Folder(folder) => folder.file_name().unwrap().to_str().unwrap(),
        Identity::BuiltIn(problem) => problem.info.name,
        Identity::Other(_) | Identity::Uncertain(_) => return "none".to_owned(),
    };
    match confidence(&identity, &path, source, &settings) {
        Confidence::Confirmed => format!("{name} confirmed"),
        Confidence::Guessed { .. } => format!("{name} guessed"),
        Confidence::Contradicted { title } => format!("{name} is {title}"),
    }
}

#[test]
fn a_title_settles_which_number_is_the_problem() {
    for (path, expected) in [
        (
            "백준/Silver/1012. 유기농 배추/유기농 배추.py",
            "1012 confirmed",
        ),
        ("2024/1012_유기농배추.py", "1012 confirmed"),
        ("2024/1012 유기농 배추/Main.java", "1012 confirmed"),
        ("12100_2048(Easy).py", "12100 confirmed"),
        ("12100/2048 Easy.py", "12100 confirmed"),
        (
            "Gold/12100.\u{2005}2048\u{2005}（Easy）/2048\u{2005}（Easy）.cc",
            "12100 confirmed",
        ),
        ("1012_유기농 배추/1399.py", "1399 guessed"),
        ("1012_boj_1399.py", "1399 guessed"),
        ("2024/1012/치즈.py", "none"),
        ("프로그래머스/2/12100. 2048 (Easy)/2048 (Easy).py", "none"),
    ] {
        assert_eq!(in_collection(path, BLANK), expected, "{path}");
    }
}

#[test]
fn a_number_alone_is_a_guess_and_another_title_speaks_against_it() {
    for (path, source, expected) in [
        ("kim/1399_wrong.cpp", BLANK, "1399 guessed"),
        ("김철수/1399.cpp", BLANK, "1399 guessed"),
        ("1399.cpp", "// boj.kr/1399", "1399 confirmed"),
        ("my.cpp", "// boj.kr/1399", "1399 guessed"),
        ("1399_보물의 위치/kim.cpp", BLANK, "1399 confirmed"),
        ("1399_단어 수학.cpp", BLANK, "1399 is 보물의 위치"),
        ("KAKAO/[2018_BLIND]_캐시.py", BLANK, "2018 is 수들의 합 5"),
        ("4179.py", BLANK, "fire confirmed"),
        ("4179_김철수.py", FIRE, "fire confirmed"),
        ("4179_단어 수학.py", BLANK, "fire guessed"),
    ] {
        assert_eq!(in_collection(path, source), expected, "{path}");
    }
}

#[test]
fn the_judge_is_named_by_the_path_or_by_a_link_to_the_problem() {
    use OnlineJudge::{Atcoder, Baekjoon, Codeforces, Other};

    let repository = tempfile::tempdir().unwrap();
    std::fs::create_dir(repository.path().join(".git")).unwrap();
    for (path, source, judge) in [
        ("백준/1000.py", "", Some(Baekjoon)),
        ("1181A.cpp", "", Some(Codeforces)),
        ("abc300/a/main.py", "", Some(Atcoder)),
        ("swea/1000.py", "", Some(Other)),
        (
            "a.py",
            "# https://atcoder.jp/contests/dp/tasks/dp_a",
            Some(Atcoder),
        ),
        ("a.py", "# https://codeforces.com/blog/entry/1", None),
    ] {
        let path = repository.path().join(path);
        assert_eq!(
            judge_of(&path, source, &Settings::default()),
            judge,
            "{path:?}"
        );
    }
}
