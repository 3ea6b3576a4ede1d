//! Mistakes in comparing the walker's minute with the fire's.

use super::program::{NEVER, Program, RIGHT, SPREAD, Spread, Step};
use crate::builtin::Mistake;
use crate::builtin::fire::maze::{DEN, START, WALL};
use crate::builtin::fire::rules::Variant;

/// A fire that enters only `.`. Alone that changes no answer, but it changes what a mistake does.
const NOT_THROUGH_THE_START: Spread = Spread {
    stopped_by: &[WALL, DEN, START],
    ..SPREAD
};

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    Vec::from(mistakes! { V::phrase;
        "unreached-cell-burns":
            wrong "A cell that the {hazard} never reaches counts as reached from minute 0."
                  "{hazard}이 끝내 닿지 않는 칸을 0분부터 {hazard}이 있는 칸으로 취급합니다.",
            mend  "Start the {hazard}'s minutes at infinity, or compare only where it has arrived."
                  "{hazard}의 도착 시각을 무한대로 초기화하거나, {hazard}이 닿은 칸에서만 비교하세요.",
            programs![
                { enters: beats_a_real_fire },
                // Compares only at the exits, so that even a start on the border is refused.
                { leaves: |step| step.at_exit() && beats_a_real_fire(step) },
                // Both again, after a patch for the input without any fire.
                { enters: |step| step.scene.last_burn < 0 || beats_a_real_fire(step) },
                { leaves: |step| step.at_exit() && (step.scene.last_burn < 0 || beats_a_real_fire(step)) },
                { spread: NOT_THROUGH_THE_START, enters: beats_a_real_fire },
                {
                    spread: NOT_THROUGH_THE_START,
                    enters: |step| step.scene.last_burn < 0 || beats_a_real_fire(step),
                },
            ];
        "tie-is-safe":
            wrong "The search lets {walker} enter a cell in the same minute as the {hazard}."
                  "{walker}가 {hazard}과 같은 시각에 칸에 들어갑니다.",
            mend  "Spread the {hazard} first, and enter only cells that it reaches later."
                  "{hazard}을 먼저 퍼뜨리고, {hazard}이 더 늦게 닿는 칸에만 들어가세요.",
            programs![
                { enters: |step| step.minute <= step.fire() },
                // One queue, filled in reading order: he beats the fires that are read after him.
                { enters: |step| step.is_ahead() || ties(step) && step.scene.burn(step.at).source > step.scene.start },
                // He moves first and is burnt afterwards, unless that move ended the search.
                { enters: |step| step.is_ahead() || ties(step) && step.at_exit() },
            ];
        "fire-one-minute-early":
            wrong "A cell counts as lost when the {hazard} reaches it one minute after {walker}."
                  "{walker}보다 {hazard}이 1분 늦게 닿는 칸도 못 가는 칸으로 취급합니다.",
            mend  "Count both from the same minute, and test the cell that he enters, not the one that he leaves."
                  "둘의 시각을 같은 값에서 세기 시작하고, 떠나는 칸이 아니라 들어가는 칸을 검사하세요.",
            programs![
                { enters: |step| step.minute + 1 < step.fire() },
                { spread: NOT_THROUGH_THE_START, enters: |step| step.minute + 1 < step.fire() },
                // Drops him when the cell that he stands on catches fire, the start included.
                { leaves: |step| step.at_exit() && step.minute + 1 < step.fire() },
            ];
        "fire-one-minute-late":
            wrong "The search lets {walker} enter a cell that the {hazard} reached a minute before."
                  "{hazard}이 1분 먼저 닿은 칸에 {walker}가 들어갑니다.",
            mend  "Compare the {hazard}'s minute with the minute in which he enters, not the one before."
                  "{hazard}의 도착 시각을 지금 칸의 시각이 아니라 다음 칸에 들어가는 시각과 비교하세요.",
            programs![
                { enters: |step| step.minute <= step.fire() + 1 },
                { enters: |step| step.minute <= step.fire() + 1 && step.fire() > 0 },
            ];
        "source-is-safe":
            wrong "A cell where the {hazard} starts counts as safe, since its minute 0 also means \"not reached\"."
                  "0이 \"닿지 않음\"도 뜻하기 때문에, {hazard}이 시작하는 칸을 안전한 칸으로 취급합니다.",
            mend  "Mark cells that are not reached with a value that is no minute, such as -1."
                  "닿지 않은 칸은 -1처럼 시각이 될 수 없는 값으로 표시하세요.",
            programs![
                { enters: |step| step.is_ahead() || step.fire() == 0 },
                // The fire comes back to the unmarked cell in minute 2.
                { enters: |step| step.is_ahead() || step.fire() == 0 && step.minute < 2 },
            ];
    })
}

fn beats_a_real_fire(step: &Step<'_>) -> bool {
    step.fire() != NEVER && step.is_ahead()
}

fn ties(step: &Step<'_>) -> bool {
    step.minute == step.fire()
}
