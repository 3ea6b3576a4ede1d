//! Legal inputs: all of them in order, and random ones whose size, walls and fires are each drawn in
//! a style of their own.

use std::cell::RefCell;

use rand::RngExt;

use super::input::{print_case, print_count, text};
use super::maze::{DEN, FIRE, FLOOR, Minutes, START, WALL, find, is_exit, is_unique, place, start};
use super::rules::Rules;
use crate::builtin::grid::{Grid, Position};
use crate::builtin::{Inputs, Random};

/// Every maze of up to 40 cells, which is more than any search gets through.
pub(super) fn enumerate(rules: &'static Rules) -> Inputs {
    let mazes = (1..=40)
        .flat_map(shapes)
        .flat_map(|(height, width)| empty_mazes(height, width, rules.has_den()))
        .flat_map(fillings);
    Box::new(mazes.map(|maze| text(rules, &[maze])))
}

/// The squarest first, since only those have an inside.
fn shapes(cells: usize) -> Vec<(usize, usize)> {
    let heights = (1..=cells).filter(|&height| cells.is_multiple_of(height));
    let mut shapes: Vec<_> = heights.map(|height| (height, cells / height)).collect();
    shapes.sort_by_key(|&(height, width)| height.abs_diff(width));
    shapes
}

/// Every placing of the walker and the den, with the walker inside first.
fn empty_mazes(height: usize, width: usize, has_den: bool) -> Vec<Grid> {
    let floor = Grid::from_fn(height, width, |_| FLOOR);
    let with = |maze: &Grid, cell| {
        let mut free: Vec<_> = maze.positions().filter(|&at| maze[at] == FLOOR).collect();
        free.sort_by_key(|&at| maze.on_border(at));
        let put = |at| {
            let mut maze = maze.clone();
            maze[at] = cell;
            maze
        };
        free.into_iter().map(put).collect::<Vec<_>>()
    };
    let mazes = with(&floor, START);
    if has_den {
        mazes.iter().flat_map(|maze| with(maze, DEN)).collect()
    } else {
        mazes
    }
}

/// Counts through floor, wall and fire on every other cell, like an odometer.
fn fillings(empty: Grid) -> impl Iterator<Item = Grid> {
    std::iter::successors(Some(empty), |maze| {
        let mut next = maze.clone();
        for cell in &mut next.cells {
            match *cell {
                FLOOR => *cell = WALL,
                WALL => *cell = FIRE,
                FIRE => {
                    *cell = FLOOR;
                    continue;
                }
                _ => continue,
            }
            return Some(next);
        }
        None
    })
}

/// A maze under construction, and the memory for building it.
#[derive(Default)]
pub(super) struct Swarm {
    pub maze: Grid,
    minutes: Minutes,
}

thread_local! {
    static SWARM: RefCell<Swarm> = RefCell::default();
}

pub(super) fn random(rules: &Rules, random: &mut Random, max_side: usize, output: &mut String) {
    let cases = match random.random_range(0..20) {
        _ if !rules.has_cases() => 1,
        0..8 => 1,
        8..14 => 2,
        14..19 => random.random_range(3..=4),
        _ => random.random_range(5..=12),
    };
    let mut max_side = rules
        .info
        .clamp(max_side)
        .min(match random.random_range(0..100) {
            0..20 => 4,
            20..55 => 6,
            55..85 => 9,
            85..96 => 14,
            96..99 => 24,
            _ => 40,
        });
    // What a large case leaves behind shows in a smaller one after it.
    let dwindling = random.random_bool(0.5);
    print_count(rules, cases, output);
    SWARM.with_borrow_mut(|swarm| {
        for _ in 0..cases {
            swarm.draw(rules, random, max_side);
            print_case(rules, &swarm.maze, output);
            if dwindling {
                max_side = swarm.maze.height.max(swarm.maze.width);
            }
        }
    });
}

fn anywhere(maze: &Grid, random: &mut Random) -> Position {
    (
        random.random_range(0..maze.height),
        random.random_range(0..maze.width),
    )
}

/// Off the border, if the maze has an inside.
fn inside(maze: &Grid, random: &mut Random) -> Position {
    let mut within = |side: usize| match side {
        ..3 => random.random_range(0..side),
        _ => random.random_range(1..side - 1),
    };
    (within(maze.height), within(maze.width))
}

/// Sets a cell unless the walker or the den is on it.
fn paint(maze: &mut Grid, at: Position, cell: u8) {
    if !is_unique(maze[at]) {
        maze[at] = cell;
    }
}

impl Swarm {
    /// A new maze with no side longer than `max_side`.
    pub(super) fn draw(&mut self, rules: &Rules, random: &mut Random, max_side: usize) {
        // Without an inside the walker starts on the border, and the answer is always 1.
        let min_side = if random.random_bool(0.12) {
            1
        } else {
            max_side.min(3)
        };
        let height = random.random_range(min_side..=max_side);
        let width = if random.random_bool(0.1) {
            height
        } else {
            random.random_range(min_side..=max_side)
        };
        let width = width.max(rules.info.min_side.div_ceil(height));
        self.maze.reset(height, width, FLOOR);

        let maze = &mut self.maze;
        let roams = random.random_bool(if rules.has_den() { 0.7 } else { 0.08 });
        let start = if roams {
            anywhere(maze, random)
        } else {
            inside(maze, random)
        };
        maze[start] = START;
        if rules.has_den() {
            place(maze, anywhere(maze, random), DEN);
        }
        self.build_walls(random, rules.has_den());
        self.light_fires(random);
    }

    fn build_walls(&mut self, random: &mut Random, has_den: bool) {
        match random.random_range(0..10) {
            0 => {}
            1..6 => {
                let density = random.random_range(0.05..0.45);
                self.scatter(random, WALL, density);
            }
            6..8 => self.dig_tunnels(random),
            _ => self.build_baffles(random),
        }
        if !has_den && random.random_bool(0.55) {
            self.fence(random);
        }
    }

    pub(super) fn scatter(&mut self, random: &mut Random, cell: u8, density: f64) {
        for old in &mut self.maze.cells {
            if !is_unique(*old) && random.random_bool(density) {
                *old = cell;
            }
        }
    }

    /// Solid rock, and a few wandering tunnels from the start.
    fn dig_tunnels(&mut self, random: &mut Random) {
        self.scatter(random, WALL, 1.0);
        let maze = &mut self.maze;
        for _ in 0..random.random_range(1..=3) {
            let (mut at, mut way) = (start(maze), 0);
            for _ in 0..maze.cells.len() / 2 + 2 {
                if random.random_bool(0.5) {
                    way = random.random_range(0..4);
                }
                at = maze.neighbours(at).nth(way).unwrap_or(at);
                paint(maze, at, FLOOR);
            }
        }
    }

    /// Walls across the maze with a gap or two each, which make routes wind.
    fn build_baffles(&mut self, random: &mut Random) {
        let maze = &mut self.maze;
        let upright = random.random_bool(0.5);
        let turn = |(a, b)| if upright { (b, a) } else { (a, b) };
        let (lines, length) = turn((maze.height, maze.width));
        for line in (random.random_range(1..=2)..lines).step_by(random.random_range(2..=3)) {
            let gaps = [(); 2].map(|()| random.random_range(0..length));
            let gaps = &gaps[..random.random_range(1..=2)];
            for along in (0..length).filter(|along| !gaps.contains(along)) {
                paint(maze, turn((line, along)), WALL);
            }
        }
    }

    /// Walls up the border but for a few exits.
    fn fence(&mut self, random: &mut Random) {
        let maze = &mut self.maze;
        for at in maze.positions() {
            if maze.on_border(at) {
                paint(maze, at, WALL);
            }
        }
        for _ in 0..random.random_range(1..=3) {
            let (row, column) = inside(maze, random);
            let edges = [
                (0, column),
                (row, 0),
                (maze.height - 1, column),
                (row, maze.width - 1),
            ];
            paint(maze, edges[random.random_range(0..4)], FLOOR);
        }
    }

    fn light_fires(&mut self, random: &mut Random) {
        match random.random_range(0..20) {
            0..2 => {}
            2..7 => {
                for _ in 0..random.random_range(1..=3) {
                    let at = anywhere(&self.maze, random);
                    paint(&mut self.maze, at, FIRE);
                }
            }
            7..9 => {
                let density = random.random_range(0.02..0.3);
                self.scatter(random, FIRE, density);
            }
            9..11 => self.wall_in_a_fire(random),
            _ => {
                for _ in 0..random.random_range(1..=3) {
                    let lead = [-1, 0, 0, 1, 1, 2][random.random_range(0..6)];
                    self.race(random, lead);
                }
            }
        }
    }

    fn wall_in_a_fire(&mut self, random: &mut Random) {
        let maze = &mut self.maze;
        let at = anywhere(maze, random);
        paint(maze, at, FIRE);
        for beside in maze.neighbours(at) {
            paint(maze, beside, WALL);
        }
    }

    /// Lights a fire that reaches an exit `lead` minutes after the walker, where there is room for
    /// one. A tie anywhere on his way is also a tie at the exit, so exits are enough.
    pub(super) fn race(&mut self, random: &mut Random, lead: i32) {
        let Self { maze, minutes } = self;
        minutes.search(maze, [start(maze)], |_, _| true);
        let den = find(maze, DEN);
        let exits = minutes.reached.iter().filter(|&&at| is_exit(maze, den, at));
        let nearest = if random.random_bool(0.6) { 1 } else { 4 };
        let Some(&exit) = pick(exits.take(nearest), random) else {
            return;
        };
        let distance = minutes.at(exit).saturating_add_signed(lead);
        minutes.search(maze, [exit], |_, minute| minute <= distance);
        let spots = minutes.reached.iter();
        let spots = spots.filter(|&&at| minutes.at(at) == distance && maze[at] == FLOOR);
        if let Some(&at) = pick(spots, random) {
            maze[at] = FIRE;
        }
    }
}

fn pick<T>(mut items: impl Iterator<Item = T> + Clone, random: &mut Random) -> Option<T> {
    let count = items.clone().count();
    items.nth(random.random_range(0..count.max(1)))
}
