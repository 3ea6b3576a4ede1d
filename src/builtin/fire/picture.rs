//! What explains a maze: its picture, and the features that may tell failures from passes.

use super::input::mazes;
use super::maze::{Arrivals, DEN, FIRE, Minutes, NEVER, START, WALL, find, find_all, start};
use super::rules::{Rules, Variant};
use crate::builtin::Feature;
use crate::builtin::grid::{Grid, Position};
use crate::picture::{Cell, Label, Panel, Picture, Tone};

const ON_ROUTE: char = '>';
const CUT_OFF: char = '!';

/// A cell that the walker could have entered at `minute`, but for the fire.
struct Cutoff {
    at: Position,
    minute: u32,
}

struct Story<'a> {
    rules: &'a Rules,
    maze: &'a Grid,
    arrivals: Arrivals,
    route: Vec<Position>,
    /// Where the fire blocks the route that would be shortest without it, if that costs him.
    cutoff: Option<Cutoff>,
}

pub(super) fn draw(rules: &Rules, maze: &Grid) -> Picture {
    let arrivals = Arrivals::of(maze);
    let story = Story {
        rules,
        maze,
        route: (arrivals.exit).map_or_else(Vec::new, |exit| arrivals.walker.route(maze, exit)),
        cutoff: cutoff(maze, &arrivals),
        arrivals,
    };
    let (events, summary) = story.words();
    let cut_at = story.cutoff.as_ref().map(|cutoff| cutoff.at);
    let focus = [story.arrivals.exit, cut_at, Some(start(maze))];
    let (walker, hazard) = rules.names();
    Picture {
        height: maze.height,
        width: maze.width,
        panels: vec![story.fire_panel(), story.walker_panel()],
        focus: focus.into_iter().flatten().collect(),
        last_step: story.last_step(),
        events,
        legend: tr!(
            "Numbers are minutes of arrival. {ON_ROUTE} is the route of {walker}, {CUT_OFF} is where the {hazard} cuts him off.",
            "숫자는 도착 시각(분)입니다. {ON_ROUTE} 표시는 {walker}의 경로, {CUT_OFF} 표시는 {hazard}에 막히는 칸입니다."
        ),
        summary,
    }
}

fn cutoff(maze: &Grid, arrivals: &Arrivals) -> Option<Cutoff> {
    let mut unhindered = Minutes::default();
    unhindered.search(maze, [start(maze)], |_, _| true);
    let exit = unhindered.exit(maze)?;
    if arrivals.answer() == Some(unhindered.at(exit) + 1) {
        return None;
    }
    let route = unhindered.route(maze, exit).into_iter().zip(0..);
    let mut steps = route.map(|(at, minute)| Cutoff { at, minute });
    steps.find(|step| arrivals.fire.at(step.at) <= step.minute)
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn place_name((row, column): Position) -> String {
    let (row, column) = (row + 1, column + 1);
    tr!("row {row}, column {column}", "{row}행 {column}열")
}

impl Story<'_> {
    fn last_step(&self) -> u32 {
        let Arrivals { fire, walker, .. } = &self.arrivals;
        fire.last().max(walker.last() + 1)
    }

    /// Every cell that `minutes` reaches shows its minute, and the sources keep their symbol.
    fn panel(&self, title: &str, minutes: &Minutes, source: u8, tone: Tone) -> Panel {
        let cell = |at| {
            let plain = char::from(self.rules.symbol(self.maze[at]));
            let (label, tone, step) = match (self.maze[at], minutes.at(at)) {
                (WALL, _) => (Label::Symbol(plain), Tone::Wall, 0),
                (cell, _) if cell == source => (Label::Symbol(plain), tone, 0),
                (FIRE, _) => (Label::Symbol(plain), Tone::Danger, 0),
                (_, NEVER) => (Label::Symbol(plain), Tone::Plain, 0),
                (_, minute) => (Label::Number(minute), tone, minute),
            };
            Cell {
                plain,
                label,
                tone,
                step,
            }
        };
        Panel {
            title: capitalized(title),
            cells: self.maze.positions().map(cell).collect(),
        }
    }

    fn fire_panel(&self) -> Panel {
        self.panel(
            self.rules.names().1,
            &self.arrivals.fire,
            FIRE,
            Tone::Danger,
        )
    }

    fn walker_panel(&self) -> Panel {
        let title = self.rules.names().0;
        let mut panel = self.panel(title, &self.arrivals.walker, START, Tone::Reached);
        let mut mark = |(row, column): Position, symbol, step, tone| {
            let cell = &mut panel.cells[row * self.maze.width + column];
            let symbol = if cell.plain == char::from(DEN) {
                cell.plain
            } else {
                symbol
            };
            (cell.label, cell.tone, cell.step) = (Label::Marked(symbol, step), tone, step);
        };
        let den = find(self.maze, DEN).filter(|_| self.arrivals.exit.is_some());
        for (&at, minute) in self.route.iter().chain(&den).zip(0..).skip(1) {
            mark(at, ON_ROUTE, minute, Tone::Highlight);
        }
        if let Some(Cutoff { at, minute }) = self.cutoff {
            mark(at, CUT_OFF, minute, Tone::Danger);
        }
        panel
    }

    /// The events and the summary, which tell the same story.
    fn words(&self) -> (Vec<(u32, String)>, Vec<String>) {
        let blocked = self
            .cutoff
            .as_ref()
            .map(|cutoff| (cutoff.minute, self.blocked(cutoff)));
        let end = (self.arrivals.answer()).unwrap_or_else(|| self.arrivals.walker.last() + 1);
        let events: Vec<_> = blocked.into_iter().chain([(end, self.ending())]).collect();
        let mut summary: Vec<_> = events.iter().map(|(_, text)| text.clone()).collect();
        summary.extend(self.unreached());
        (events, summary)
    }

    fn blocked(&self, &Cutoff { at, minute }: &Cutoff) -> String {
        let (walker, hazard) = self.rules.names();
        let (place, fire) = (place_name(at), self.arrivals.fire.at(at));
        if fire == minute {
            tr!(
                "On the shortest way, {walker} and the {hazard} both reach {place} in minute {minute}, and a tie goes to the {hazard}.",
                "가장 짧은 길에서는 {walker}와 {hazard}이 {minute}분에 {place}에 함께 닿는데, 동시에 닿으면 {hazard}이 먼저입니다."
            )
        } else {
            tr!(
                "On the shortest way, {walker} would reach {place} in minute {minute}, but the {hazard} is there from minute {fire}.",
                "가장 짧은 길로는 {walker}가 {minute}분에 {place}에 닿지만, 그 칸에는 {fire}분부터 {hazard}이 있습니다."
            )
        }
    }

    fn ending(&self) -> String {
        let (walker, hazard) = self.rules.names();
        let trapped = self.rules.trapped;
        let exit = self
            .arrivals
            .exit
            .map(|exit| (place_name(exit), self.arrivals.walker.at(exit)));
        capitalized(&match exit {
            Some((_, minute)) if self.rules.has_den() => tr!(
                "{walker} reaches the den in minute {}.",
                "{walker}는 {}분에 굴에 닿습니다.",
                minute + 1
            ),
            Some((_, 0)) => tr!(
                "{walker} starts on the border and steps out in minute 1, which nothing can stop.",
                "{walker}는 가장자리에서 시작해 1분에 밖으로 나갑니다. 이 걸음은 막을 수 없습니다."
            ),
            Some((place, minute)) => tr!(
                "{walker} reaches the border at {place} in minute {minute}, and steps out in minute {}.",
                "{walker}는 {minute}분에 가장자리인 {place}에 닿고, {}분에 밖으로 나갑니다.",
                minute + 1
            ),
            None if self.cutoff.is_some() => tr!(
                "{walker} has no way that stays ahead of the {hazard}: {trapped}.",
                "{walker}가 {hazard}보다 앞서 갈 수 있는 길은 없습니다: {trapped}."
            ),
            None => tr!(
                "{walker} is walled off, with or without the {hazard}: {trapped}.",
                "{walker}는 {hazard}과 상관없이 길이 막혀 있습니다: {trapped}."
            ),
        })
    }

    /// Says so when the route is safe only because the fire never reaches it.
    fn unreached(&self) -> Option<String> {
        let hazard = self.rules.names().1;
        let never = self.route.len() > 1 && self.arrivals.fire.at(self.route[0]) == NEVER;
        never.then(|| {
            tr!(
                "No {hazard} ever reaches these cells, so they stay safe.",
                "이 칸들에는 {hazard}이 끝내 닿지 않으므로 계속 안전합니다."
            )
        })
    }
}

pub(super) fn all<V: Variant>() -> Vec<Feature> {
    let of_input = features! { V::phrase, |input, test: fn(usize) -> bool| test(mazes(V::RULES, input).len());
        "several-cases", "the input has several cases", "테스트 케이스가 여러 개일 때",
            |cases| cases > 1;
    };
    let of_a_case = features! { V::phrase, in_some_case::<V>;
        "not-square", "the height differs from the width", "높이와 너비가 다를 때",
            |maze| maze.height != maze.width;
        "wider-than-tall", "the grid is wider than it is tall", "너비가 높이보다 클 때",
            |maze| maze.height < maze.width;
        "taller-than-wide", "the grid is taller than it is wide", "높이가 너비보다 클 때",
            |maze| maze.height > maze.width;
        "one-line", "the grid is a single row or column", "격자가 한 행 또는 한 열일 때",
            |maze| maze.height.min(maze.width) == 1;
        "no-fire", "there is no {hazard}", "{hazard}이 없을 때",
            |maze| fires(maze) == 0;
        "some-fire", "there is {hazard}", "{hazard}이 있을 때",
            |maze| fires(maze) > 0;
        "several-fires", "the {hazard} starts in several cells", "{hazard}이 여러 칸에서 시작할 때",
            |maze| fires(maze) > 1;
        "start-on-border", "{walker} starts on the border", "{walker}가 가장자리에서 시작할 때",
            |maze| maze.on_border(start(maze));
        "start-beside-fire", "{walker} starts next to the {hazard}", "{walker}가 {hazard} 바로 옆에서 시작할 때",
            |maze| maze.neighbours(start(maze)).any(|at| maze[at] == FIRE);
        "start-never-burns", "the {hazard} never reaches the start", "{hazard}이 시작 칸에 끝내 닿지 않을 때",
            |maze| Arrivals::of(maze).fire.at(start(maze)) == NEVER;
        "no-way-out", "the answer is {trapped}", "정답이 {trapped}일 때",
            |maze| Arrivals::of(maze).exit.is_none();
        "way-out", "the answer is a number", "정답이 수일 때",
            |maze| Arrivals::of(maze).exit.is_some();
    };
    let of_input = of_input.into_iter().filter(|_| V::RULES.has_cases());
    of_input.chain(of_a_case).collect()
}

fn in_some_case<V: Variant>(input: &str, test: fn(&Grid) -> bool) -> bool {
    mazes(V::RULES, input).iter().any(test)
}

fn fires(maze: &Grid) -> usize {
    find_all(maze, FIRE).count()
}
