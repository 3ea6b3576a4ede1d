//! Mistakes in leaving the maze, and in printing the answer.

use super::program::{Choice, Program, RIGHT, SPREAD, Spread, Step};
use crate::builtin::Mistake;
use crate::builtin::fire::maze::WALL;
use crate::builtin::fire::rules::Variant;

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    let rules = V::RULES;
    let mut mistakes = if rules.has_den() {
        at_the_den::<V>()
    } else {
        at_the_border::<V>()
    };
    mistakes.extend(mistakes! { V::phrase;
        "wrong-word":
            wrong "Where there is no way, it prints something other than {trapped}."
                  "길이 없을 때 {trapped} 대신 다른 것을 출력합니다.",
            mend  "Copy the word from the statement: every letter and its case count."
                  "문제에 적힌 단어를 그대로 복사하세요. 철자와 대소문자가 모두 같아야 합니다.",
            programs![
                { word: str::to_lowercase },
                { word: |word| word[..1].to_owned() + &word[1..].to_lowercase() },
                { word: |word| word.replace("SS", "S").replace('K', "C") },
                { word: |word| word.replace("IBLE", "IBE").replace("KT", "CT") },
                { word: |word| word.replace("IBLE", "ABLE").replace("US", "AS") },
                { word: |word| word.replace("BLE", "BEL").replace("KAK", "KAT") },
                { word: |word| word.replace("IBLE", "BILE").replace("KTUS", "TKUS") },
                { word: |word| word.replace("IMP", "INP").replace("KAKTUS", "IMPOSSIBLE") },
                { word: |_| "-1".to_owned() },
                { word: |_| "0".to_owned() },
                { word: |_| String::new() },
            ];
    });
    mistakes
}

fn at_the_border<V: Variant>() -> Vec<Mistake> {
    Vec::from(mistakes! { V::phrase;
        "exit-off-by-one":
            wrong "The minutes of an escape are off by one."
                  "탈출 시간이 1만큼 어긋납니다.",
            mend  "Print the steps to the border cell, plus one for stepping out."
                  "가장자리 칸까지의 걸음 수에, 밖으로 나가는 한 걸음을 더해 출력하세요.",
            programs![
                { number: |minutes| Some(minutes - 1) },
                { number: |minutes| Some(minutes + 1) },
                // A start on the border is handled apart, or its 0 is taken for no way out.
                { number: |minutes| Some((minutes - 1).max(1)) },
                { number: |minutes| Some(minutes + i64::from(minutes > 1)) },
                { number: |minutes| (minutes > 1).then_some(minutes - 1) },
            ];
        "border-start-missed":
            wrong "It goes wrong when {walker} starts on the border."
                  "{walker}가 가장자리에서 시작하는 경우를 놓칩니다.",
            mend  "Test for the border when a cell leaves the queue, so that the start gives 1."
                  "칸을 큐에서 꺼낼 때 가장자리인지 검사하세요. 그러면 시작 칸에서 1이 나옵니다.",
            programs![
                { leaves: leaves_after_a_step },
                { leaves: leaves_after_a_step, marks_start: false },
                { number: |minutes| Some(if minutes == 1 { 0 } else { minutes }) },
                { number: |minutes| (minutes > 1).then_some(minutes) },
            ];
        "edge-missed":
            wrong "Some of the four edges do not count as a way out."
                  "네 변 가운데 일부를 출구로 보지 않습니다.",
            mend  "He can leave from the first and the last row, and from the first and the last column."
                  "첫 행, 마지막 행, 첫 열, 마지막 열 모두에서 나갈 수 있습니다.",
            programs![
                { leaves: |step| on_edges(step, b"UL") },
                { leaves: |step| on_edges(step, b"DR") },
                { leaves: |step| on_edges(step, b"DLR") },
                { leaves: |step| on_edges(step, b"ULR") },
                { leaves: |step| on_edges(step, b"UDR") },
                { leaves: |step| on_edges(step, b"UDL") },
            ];
        "burning-exit-taken":
            wrong "A border cell counts as a way out even if the {hazard} is there first."
                  "{hazard}이 먼저 닿은 가장자리 칸도 출구로 봅니다.",
            mend  "Test for the {hazard} before testing for the border."
                  "가장자리인지 보기 전에 {hazard}부터 검사하세요.",
            programs![
                { enters: |step| step.is_ahead() || step.at_exit() },
                { enters: |step| step.is_ahead() || step.at_exit() && step.fire() > 0 },
            ];
        "not-the-nearest-exit":
            wrong "It prints the minutes to an exit that is not the nearest."
                  "가장 가까운 출구가 아닌 다른 출구까지의 시간을 출력합니다.",
            mend  "Stop at the first exit that leaves the queue, or take the least over all exits."
                  "큐에서 처음 나온 출구에서 멈추거나, 모든 출구 가운데 최솟값을 고르세요.",
            programs![{ choice: Choice::Last }, { choice: Choice::FirstInReadingOrder }];
    })
}

fn at_the_den<V: Variant>() -> Vec<Mistake> {
    const INTO_THE_DEN: Spread = Spread {
        stopped_by: &[WALL],
        ..SPREAD
    };
    Vec::from(mistakes! { V::phrase;
        "exit-off-by-one":
            wrong "The minutes to the den are off by one."
                  "굴까지의 시간이 1만큼 어긋납니다.",
            mend  "Count the start as minute 0, and the step into the den as the last."
                  "시작 칸을 0분으로 세고, 굴에 들어가는 걸음까지만 세세요.",
            programs![
                { number: |minutes| Some(minutes - 1) },
                { number: |minutes| Some(minutes + 1) },
            ];
        "water-enters-den":
            wrong "The water flows into the den."
                  "물이 굴로 흘러 들어갑니다.",
            mend  "The den stops the water as a rock does."
                  "굴은 돌과 마찬가지로 물을 막습니다.",
            programs![
                { spread: INTO_THE_DEN, leaves: |step| step.at_exit() && den_is_dry(step) },
                // He may enter it all the same, but the water runs on through it.
                { spread: INTO_THE_DEN },
            ];
    })
}

fn leaves_after_a_step(step: &Step<'_>) -> bool {
    step.minute > 0 && step.at_exit()
}

fn on_edges(step: &Step<'_>, edges: &[u8]) -> bool {
    let ((row, column), maze) = (step.at, step.scene.maze);
    edges.iter().any(|edge| match edge {
        b'U' => row == 0,
        b'D' => row + 1 == maze.height,
        b'L' => column == 0,
        _ => column + 1 == maze.width,
    })
}

fn den_is_dry(step: &Step<'_>) -> bool {
    (step.scene.den).is_some_and(|den| step.minute + 1 < step.scene.burn(den).minute)
}
