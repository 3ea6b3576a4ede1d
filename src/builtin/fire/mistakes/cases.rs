//! Mistakes that show only from the second case on.

use std::collections::HashMap;

use super::program::{Burn, Minute, NEVER, Program, RIGHT, Scene, Walk};
use crate::builtin::Mistake;
use crate::builtin::fire::rules::{Rules, Variant};
use crate::builtin::grid::{Grid, Position};

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    let rules = V::RULES;
    if !rules.has_cases() {
        return Vec::new();
    }
    let by_order: &[fn(&str) -> Option<String>] = programs![in every order
        { kept: &[Kept::Visited] },
        { kept: &[Kept::Visited, Kept::Burns] },
        { kept: &[Kept::Queue] },
        { kept: &[Kept::QueueWithMinutes] },
        { kept: &[Kept::Queue, Kept::FireQueue] },
    ];
    let others: &[fn(&str) -> Option<String>] = programs![
        { kept: &[Kept::Burns] },
        { kept: &[Kept::Fires] },
        { kept: &[Kept::FireQueue] },
        { kept: &[Kept::LastAnswer] },
        { kept: &[Kept::LeastAnswer] },
        { print: |rules, output| once_escaped(rules, &output, |line| line != rules.trapped) },
    ];
    Vec::from(mistakes! { V::phrase;
        "stale-state":
            wrong "Something from one case is left over in the next."
                  "앞 테스트 케이스의 값이 다음 케이스에 남아 있습니다.",
            mend  "Reset the queues, the visited marks, the minutes and the answer for every case."
                  "케이스마다 큐, 방문 표시, 도착 시각, 답을 모두 초기화하세요.",
            [others, by_order].concat().leak();
        "stops-after-an-escape":
            wrong "The program ends at the first escape, before the remaining cases."
                  "첫 탈출에서 프로그램이 끝나 남은 케이스를 풀지 않습니다.",
            mend  "Leave only the search, not the program."
                  "프로그램이 아니라 탐색만 끝내세요.",
            programs![{ print: |rules, output| once_escaped(rules, &output, |_| false) }];
        "answers-run-together":
            wrong "No line break follows an answer."
                  "답 뒤에 줄바꿈이 없습니다.",
            mend  "Print each answer on a line of its own."
                  "답을 한 줄에 하나씩 출력하세요.",
            programs![
                { print: |_, output| output.replace('\n', "") },
                { print: |rules, output| output.replace(&format!("{}\n", rules.trapped), rules.trapped) },
                {
                    print: |rules, output| {
                        output.replace('\n', "").replace(rules.trapped, &format!("{}\n", rules.trapped))
                    }
                },
            ];
    })
}

/// The output up to the first escape, and after it only the lines that are `still_printed`.
fn once_escaped(rules: &Rules, output: &str, still_printed: impl Fn(&str) -> bool) -> String {
    let mut escaped = false;
    let printed = output.lines().filter(|&line| {
        let shown = !escaped || still_printed(line);
        escaped |= line != rules.trapped;
        shown
    });
    printed.flat_map(|line| [line, "\n"]).collect()
}

/// What a program fails to reset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kept {
    Visited,
    /// The fire's minutes.
    Burns,
    /// The list of the cells where the fire starts.
    Fires,
    /// The fire's frontier, in a program that takes a minute at a time.
    FireQueue,
    /// The walker's queue, in a program that counts the minutes apart from it.
    Queue,
    QueueWithMinutes,
    /// Printed again when there is no way out.
    LastAnswer,
    LeastAnswer,
}

#[derive(Default)]
pub(super) struct Leftovers {
    kept: &'static [Kept],
    visited: Vec<Position>,
    burns: HashMap<Position, Burn>,
    fires: Vec<Position>,
    queue: Vec<(Position, Minute)>,
    answer: Option<Minute>,
}

impl Leftovers {
    pub(super) fn new(kept: &'static [Kept]) -> Self {
        Self {
            kept,
            ..Self::default()
        }
    }

    /// `None` if the walker is left outside the new grid, where anything may happen.
    pub(super) fn restore(
        &self,
        maze: &Grid,
        fires: &mut Vec<Position>,
        burns: &mut [Burn],
        walk: &mut Walk,
    ) -> Option<()> {
        let index = |(row, column): Position| {
            (row < maze.height && column < maze.width).then_some(row * maze.width + column)
        };
        for index in self.visited.iter().copied().filter_map(index) {
            walk.visited[index] = true;
        }
        for (&at, &burn) in &self.burns {
            if let Some(index) = index(at) {
                burns[index] = burn;
            }
        }
        fires.splice(
            0..0,
            self.fires.iter().copied().filter(|&at| index(at).is_some()),
        );
        walk.pending.extend(&self.queue);
        self.queue
            .iter()
            .all(|&(at, _)| index(at).is_some())
            .then_some(())
    }

    pub(super) fn keep(&mut self, scene: &Scene<'_>, fires: Vec<Position>, walk: Walk) {
        let burns = || scene.maze.positions().map(|at| (at, scene.burn(at)));
        for kept in self.kept {
            match kept {
                Kept::Visited => {
                    let marks = scene.maze.positions().zip(&walk.visited);
                    self.visited
                        .extend(marks.filter_map(|(at, &mark)| mark.then_some(at)));
                }
                Kept::Burns => self
                    .burns
                    .extend(burns().filter(|(_, burn)| burn.minute != NEVER)),
                Kept::Fires => self.fires.extend(&fires),
                Kept::FireQueue => {
                    let frontier = burns().filter(|(_, burn)| burn.minute == walk.minute + 1);
                    self.fires = frontier.map(|(at, _)| at).collect();
                }
                Kept::Queue => self.queue = walk.pending.iter().map(|&(at, _)| (at, 0)).collect(),
                Kept::QueueWithMinutes => self.queue = walk.pending.iter().copied().collect(),
                Kept::LastAnswer | Kept::LeastAnswer => {}
            }
        }
        for cells in [&mut self.visited, &mut self.fires] {
            cells.sort_unstable();
            cells.dedup();
        }
    }

    pub(super) fn answer(&mut self, minutes: Option<Minute>) -> Option<Minute> {
        self.answer = match self.kept {
            [Kept::LastAnswer] => minutes.or(self.answer),
            [Kept::LeastAnswer] => minutes.into_iter().chain(self.answer).min(),
            _ => minutes,
        };
        self.answer
    }
}
