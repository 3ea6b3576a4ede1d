//! Mistakes in spreading the fire.

use super::program::{NEVER, Program, RIGHT, SPREAD, Spread, Step, sweep_in_place};
use crate::builtin::Mistake;
use crate::builtin::fire::maze::{DEN, FIRE, FLOOR, WALL, find_all};
use crate::builtin::fire::rules::Variant;
use crate::builtin::grid::{Grid, Position};

/// Floor to the fire, and closed to a walker who enters only `.`.
const EMBER: u8 = b'f';

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    Vec::from(mistakes! { V::phrase;
        "one-fire-only":
            wrong "The {hazard} spreads from only one of the cells where it starts."
                  "{hazard}이 시작하는 여러 칸 가운데 한 칸에서만 퍼집니다.",
            mend  "There may be none or many: put them all in the queue before the search."
                  "시작 칸은 없을 수도, 여러 개일 수도 있습니다. 탐색 전에 모두 큐에 넣으세요.",
            programs![
                { read: |maze| Some(keep_last(maze, FLOOR)) },
                { read: |maze| Some(keep_last(maze, WALL)) },
                { read: |maze| Some(keep_last(maze, EMBER)), enters: avoids_embers },
                { read: |maze| Some(keep_first(maze, FLOOR)) },
                { read: |maze| Some(keep_first(maze, WALL)) },
                { read: |maze| Some(keep_first(maze, EMBER)), enters: avoids_embers },
                // Without any fire, the one position is never set.
                { read: |maze| has_fire(&maze).then(|| keep_last(maze, FLOOR)) },
                { read: |maze| has_fire(&maze).then(|| keep_last(maze, WALL)) },
                { read: |maze| has_fire(&maze).then(|| keep_last(maze, EMBER)), enters: avoids_embers },
                // Or it stays (0, 0).
                { read: |maze| corner_by_default(keep_last(maze, FLOOR)) },
                { read: |maze| corner_by_default(keep_last(maze, WALL)) },
                { read: |maze| corner_by_default(keep_last(maze, EMBER)), enters: avoids_embers },
            ];
        "fire-through-walls":
            wrong "The {hazard} passes through walls."
                  "{hazard}이 벽을 통과합니다.",
            mend  "Test for walls in the {hazard}'s search too."
                  "{hazard}의 탐색에서도 벽을 검사하세요.",
            programs![{ spread: Spread { stopped_by: &[DEN], ..SPREAD } }];
        "fire-too-fast":
            wrong "The {hazard} spreads more than one step in a minute."
                  "{hazard}이 1분에 한 칸보다 멀리 퍼집니다.",
            mend  "Each minute, spread only from the cells that were reached before that minute."
                  "매분, 그 전까지 닿아 있던 칸에서만 퍼뜨리세요.",
            programs![
                // Empties the queue before he moves.
                { spread: Spread { arrival: |_| 1, ..SPREAD } },
                { after_spread: sweep_in_place },
            ];
        "fire-spreads-per-cell":
            wrong "The {hazard} spreads once for every cell that {walker} tries, not once a minute."
                  "{hazard}이 1분에 한 번이 아니라 {walker}의 칸을 꺼낼 때마다 퍼집니다.",
            mend  "Move all of his cells of one minute before the {hazard} spreads again."
                  "같은 시각의 칸을 모두 옮긴 뒤에 {hazard}을 다시 퍼뜨리세요.",
            programs![in every order { enters: |step| step.turn < step.fire() }];
        "fire-spreads-one-cell":
            wrong "Each minute the {hazard} spreads from only one of its cells."
                  "매분 {hazard}이 한 칸에서만 퍼집니다.",
            mend  "Each minute, take as many cells from the queue as it held when the minute began."
                  "매분, 그 분이 시작될 때 큐에 있던 개수만큼 꺼내세요.",
            programs![in every order
                { spread: Spread { arrival: |hop| hop.turn, ..SPREAD } },
                // One cell from each queue in turn.
                { spread: Spread { arrival: |hop| hop.turn, ..SPREAD }, enters: |step| step.turn < step.fire() },
            ];
        "fire-stands-still":
            wrong "The {hazard} does not spread on from the cells that it reaches."
                  "{hazard}이 새로 닿은 칸에서 더 퍼지지 않습니다.",
            mend  "Put every cell that it reaches in its queue."
                  "{hazard}이 닿은 칸을 모두 큐에 넣으세요.",
            programs![
                { spread: Spread { arrival: |_| NEVER, ..SPREAD } },
                { spread: Spread { arrival: |hop| if hop.minute == 0 { 1 } else { NEVER }, ..SPREAD } },
            ];
        "stops-with-the-fire":
            wrong "The search ends when the {hazard} has nowhere left to go."
                  "{hazard}이 더 퍼질 곳이 없으면 탐색이 끝납니다.",
            mend  "Go on for as long as {walker} can move, even if the {hazard}'s queue is empty."
                  "{hazard}의 큐가 비어도 {walker}가 움직일 수 있는 동안 계속하세요.",
            programs![
                { leaves: |step| step.at_exit() && step.minute <= step.scene.last_burn },
                { enters: |step| step.is_ahead() && step.minute <= step.scene.last_burn + 1 },
            ];
    })
}

fn avoids_embers(step: &Step<'_>) -> bool {
    step.is_ahead() && step.scene.maze[step.at] != EMBER
}

fn has_fire(maze: &Grid) -> bool {
    maze.cells.contains(&FIRE)
}

fn keep_first(maze: Grid, others: u8) -> Grid {
    let kept = find_all(&maze, FIRE).next();
    keep(maze, kept, others)
}

fn keep_last(maze: Grid, others: u8) -> Grid {
    let kept = find_all(&maze, FIRE).last();
    keep(maze, kept, others)
}

fn keep(mut maze: Grid, kept: Option<Position>, others: u8) -> Grid {
    for at in maze.positions() {
        if maze[at] == FIRE && Some(at) != kept {
            maze[at] = others;
        }
    }
    maze
}

fn corner_by_default(mut maze: Grid) -> Option<Grid> {
    if !has_fire(&maze) {
        // What a fire on the walker or the den does depends on the details.
        maze[(0, 0)] = matches!(maze[(0, 0)], FLOOR | WALL).then_some(FIRE)?;
    }
    Some(maze)
}
