//! Inputs at the limits. None is more work than a judge's real data, which has two million cells.

use super::generate::Swarm;
use super::input::text;
use super::maze::{DEN, FIRE, FLOOR, START, WALL, place};
use super::rules::{Rules, Variant};
use crate::builtin::grid::{Grid, Position};
use crate::builtin::{Extreme, Random};

pub(super) fn all<V: Variant>() -> Vec<Extreme> {
    macro_rules! extreme {
        ($name:literal, $shape:expr) => {
            ($name, |random, side| build(V::RULES, $shape, random, side))
        };
    }
    let mut extremes: Vec<Extreme> = vec![
        extreme!("longest-route", |side, _| serpentine(side)),
        extreme!("open-room", |side, _| open_room(side)),
        extreme!("most-fires", |side, _| most_fires(side)),
        extreme!("one-row", |side, _| one_row(side)),
        extreme!("one-column", |side, _| one_row(side).transposed()),
        extreme!("wide-corridor", |side, _| corridor(side)),
        extreme!("tall-corridor", |side, _| corridor(side).transposed()),
        extreme!("longest-chase", |side, _| chase(side).transposed()),
        extreme!("rubble", rubble),
        ("most-cases", |random, side| {
            most_cases(V::RULES, random, side)
        }),
        extreme!("fires-in-line", |side, _| fires_in_line(side)),
    ];
    extremes.retain(|extreme| extreme.0 != "most-cases" || V::RULES.has_cases());
    extremes
}

/// A maze with one way out, which becomes the den where the rules have one.
pub(super) struct Shape {
    pub maze: Grid,
    exit: Position,
}

impl Shape {
    fn new(mut maze: Grid, start: Position, exit: Position) -> Self {
        maze[exit] = FLOOR;
        maze[start] = START;
        Self { maze, exit }
    }

    fn transposed(self) -> Self {
        Self {
            maze: self.maze.transposed(),
            exit: (self.exit.1, self.exit.0),
        }
    }
}

fn build(
    rules: &Rules,
    shape: fn(usize, &mut Random) -> Shape,
    random: &mut Random,
    side: usize,
) -> String {
    // The shapes need an inside to be what their names say.
    let Shape { mut maze, exit } = if side < 5 {
        one_row(side)
    } else {
        shape(side, random)
    };
    if rules.has_den() {
        place(&mut maze, exit, DEN);
    }
    text(rules, &[maze])
}

/// A walled room whose inside is drawn by `cell`.
fn room(height: usize, width: usize, mut cell: impl FnMut(Position) -> u8) -> Grid {
    Grid::from_fn(height, width, |at @ (row, column)| {
        let inside = (1..height - 1).contains(&row) && (1..width - 1).contains(&column);
        if inside { cell(at) } else { WALL }
    })
}

/// Half a million steps and no fire: small distance types, a small "infinity", deep recursion.
fn serpentine(side: usize) -> Shape {
    let bend = |row: usize| {
        if row % 4 == 2 || row % 4 == 1 {
            side - 2
        } else {
            1
        }
    };
    let maze = room(side, side, |(row, column)| {
        if row % 2 == 1 || column == bend(row) {
            FLOOR
        } else {
            WALL
        }
    });
    Shape::new(maze, (1, 2), (side - 1, bend(side - 2)))
}

/// The serpentine with the fire one step behind him all the way.
fn chase(side: usize) -> Shape {
    let mut shape = serpentine(side);
    shape.maze[(1, 1)] = FIRE;
    shape
}

/// Countless shortest routes to every cell, which swamp a search that marks cells when popped.
fn open_room(side: usize) -> Shape {
    let mut maze = room(side, side, |_| FLOOR);
    maze[(1, 1)] = FIRE;
    Shape::new(maze, (side / 2, side / 2), (side - 1, side - 2))
}

/// The longest queue, for lists popped from the front and queues of a fixed size.
fn most_fires(side: usize) -> Shape {
    let mut maze = room(side, side, |(row, column)| match side - row {
        2 => FLOOR,
        3 => WALL,
        _ if (row + column) % 4 == 0 => FLOOR,
        _ => FIRE,
    });
    maze[(side - 2, 1)] = FIRE;
    Shape::new(maze, (side - 2, 2), (side - 2, side - 1))
}

/// A winding corridor, lined with fires, leads to a hall. Half of the fires are nearer to the hall
/// than all before them, so a search per fire covers it again. A quarter of the full height is
/// enough for that to time out.
fn fires_in_line(side: usize) -> Shape {
    let height = side.min(250);
    let maze = room(height, side, |(row, column)| {
        let turn = if row / 3 % 2 == 1 { side - 2 } else { 1 };
        match row % 3 {
            _ if row > height / 6 * 3 || column == turn => FLOOR,
            0 => WALL,
            1 => FIRE,
            _ => FLOOR,
        }
    });
    let exit = (height - 1, side / 2 + height / 3);
    Shape::new(maze, (height - 2, side / 2), exit)
}

fn one_row(side: usize) -> Shape {
    Shape::new(Grid::from_fn(1, side, |_| FLOOR), (0, side - 1), (0, 0))
}

/// The longest side at little cost, for arrays that are too short one way.
fn corridor(side: usize) -> Shape {
    let mut maze = room(3, side, |_| FLOOR);
    maze[(1, 1)] = FIRE;
    Shape::new(maze, (1, 2), (1, side - 1))
}

/// Random walls, and fires that he only just beats to the far corner.
fn rubble(side: usize, random: &mut Random) -> Shape {
    let mut swarm = Swarm::default();
    swarm.maze = room(side, side, |_| FLOOR);
    swarm.scatter(random, WALL, 0.2);
    let (middle, last) = (side / 2, side - 2);
    // Neither end may be walled in by chance.
    for along in middle.max(last.saturating_sub(8))..=last {
        swarm.maze[(along, last)] = FLOOR;
    }
    for along in middle..=last.min(middle + 8) {
        swarm.maze[(middle, along)] = FLOOR;
    }
    let exit = (side - 1, last);
    swarm.maze = Shape::new(swarm.maze, (middle, middle), exit).maze;
    for lead in 1..=3 {
        swarm.race(random, lead);
    }
    Shape {
        maze: swarm.maze,
        exit,
    }
}

/// Large before small, for state that is left over and for costly resets.
fn most_cases(rules: &Rules, random: &mut Random, side: usize) -> String {
    let (cases, mut swarm) = (rules.format.cases.map_or(1, |it| it.max), Swarm::default());
    let draw = |left: usize| {
        swarm.draw(rules, random, side.min(left + 2));
        swarm.maze.clone()
    };
    text(rules, &Vec::from_iter((1..=cases).rev().map(draw)))
}
