//! Saying what went wrong. A wrong diagnosis is worse than none, so every claim is tested.

mod catalogue;
mod observe;
mod probe;
mod sanitizer;

pub(crate) use sanitizer::with_sanitizers;

use super::confirm::Conviction;
use super::worker::Worker;
use super::{Diagnosis, Verdict};
use crate::error::Result;
use crate::run::{End, Outcome};
use probe::Probes;

const UNSTABLE: &str = "unstable-output";

pub(super) fn diagnose(
    worker: &mut Worker<'_>,
    conviction: &Conviction,
    seed: u64,
) -> Result<Option<Diagnosis>> {
    if let Some(other) = &conviction.other_outcome {
        return Ok(Some(unstable(&conviction.outcome, other)));
    }
    let mut probes = Probes::take(worker, conviction, seed)?;
    if conviction.verdict != Verdict::RuntimeError
        && let Some(diagnosis) = observe::presentation(&probes)
    {
        return Ok(Some(diagnosis));
    }
    if let Some(model) = worker.task.model()
        && let Some(diagnosis) = catalogue::name_mistake(worker, model, &mut probes)?
    {
        return Ok(Some(diagnosis));
    }
    Ok(observe::pattern(&probes, worker.task.model()))
}

fn unstable(one: &Outcome, other: &Outcome) -> Diagnosis {
    let show = |outcome: &Outcome| match outcome.end {
        End::Exited(0) => {
            let output = String::from_utf8_lossy(&outcome.stdout);
            let tokens: Vec<&str> = output.split_whitespace().take(20).collect();
            format!(
                "`{}`",
                tokens.join(" ").chars().take(60).collect::<String>()
            )
        }
        _ => tr!("a crash", "비정상 종료"),
    };
    let (one, other) = (show(one), show(other));
    let text = tr!(
        "The output changes from run to run: the same input gave {one} and {other}.\nLook for memory that is read before it is set, the order of a hash table, or randomness.",
        "실행할 때마다 출력이 달라집니다. 같은 입력에서 {one}, {other}이(가) 나왔습니다.\n초기화하지 않은 메모리, 해시 테이블의 순서, 난수를 확인하세요."
    );
    Diagnosis {
        id: UNSTABLE.to_owned(),
        text,
    }
}
