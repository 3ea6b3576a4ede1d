//! What tells fire and its relatives apart.

use std::fmt::Write;

use super::maze::{DEN, FIRE, FLOOR, START, WALL};
use crate::builtin::{Info, Limits};
use crate::input::Field;
#[cfg(any(test, feature = "fuzzing"))]
use crate::locale::{Phrase, is_korean};

#[path = "../../../reference/building_fire.rs"]
mod building_fire;
#[path = "../../../reference/fire.rs"]
mod fire;
#[path = "../../../reference/flood.rs"]
mod flood;
#[path = "../../../reference/multi_fire.rs"]
mod multi_fire;

pub(super) struct Rules {
    pub info: Info,
    pub spec: &'static str,
    pub format: Format,
    /// The output when there is no way out.
    pub trapped: &'static str,
    /// In English and in Korean, where the particles after it rely on a final vowel.
    #[cfg(any(test, feature = "fuzzing"))]
    pub walker: [&'static str; 2],
    /// In English and in Korean, where the particles after it rely on a final ㄹ.
    #[cfg(any(test, feature = "fuzzing"))]
    pub hazard: [&'static str; 2],
    pub reference: fn(&str) -> String,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub cases: Option<Field>,
    pub height: Field,
    pub width: Field,
    pub width_first: bool,
    /// Floor, wall, fire, the walker and, if that is his goal, the den.
    pub symbols: &'static str,
}

/// Rules as a type, for the tables of plain functions that cannot capture them.
pub(super) trait Variant {
    const RULES: &'static Rules;

    /// Fills in `{walker}`, `{hazard}` and `{trapped}`, for tables that are built once.
    #[cfg(any(test, feature = "fuzzing"))]
    fn phrase(english: &str, korean: &str) -> Phrase {
        let fill = |template: &str, language: usize| {
            template
                .replace("{walker}", Self::RULES.walker[language])
                .replace("{hazard}", Self::RULES.hazard[language])
                .replace("{trapped}", Self::RULES.trapped)
                .leak()
        };
        Phrase::new(fill(english, 0), fill(korean, 1))
    }
}

const FIRE_FORMAT: Format = Format {
    cases: None,
    height: Field::new("R", 1, 1000),
    width: Field::new("C", 1, 1000),
    width_first: false,
    symbols: ".#FJ",
};
const CASES: Option<Field> = Some(Field::new("T", 1, 100));

pub(super) struct Fire;

impl Variant for Fire {
    const RULES: &'static Rules = &Rules {
        info: Info {
            name: "fire",
            number: 4179,
            titles: &["불!", "불！", "불", "fire!"],
            samples: &[
                "4 4\n####\n#JF#\n#..#\n#..#\n",
                "3 3\n###\n#J#\n#F#\n",
                "5 5\n#####\n#FJ.#\n###.#\n###.#\n###.#\n",
            ],
            source_literals: &["IMPOSSIBLE", "J", "F"],
            ..FIRE_FORMAT.info()
        },
        format: FIRE_FORMAT,
        trapped: "IMPOSSIBLE",
        #[cfg(any(test, feature = "fuzzing"))]
        walker: ["Jihoon", "지훈이"],
        #[cfg(any(test, feature = "fuzzing"))]
        hazard: ["fire", "불"],
        reference: fire::answer,
        spec: include_str!("../specs/fire.txt"),
    };
}

pub(super) struct MultiFire;

impl Variant for MultiFire {
    const RULES: &'static Rules = &{
        let format = Format {
            cases: CASES,
            ..FIRE_FORMAT
        };
        Rules {
            info: Info {
                name: "multi-fire",
                number: 11624,
                judge: "UVa",
                titles: &["uva11624", "uva 11624"],
                samples: &[
                    "2\n4 4\n####\n#JF#\n#..#\n#..#\n3 3\n###\n#J.\n#.F\n",
                    "1\n4 4\n####\n#JF#\n#..#\n#..#\n",
                    "1\n3 3\n###\n#J#\n#F#\n",
                ],
                source_literals: Fire::RULES.info.source_literals,
                ..format.info()
            },
            format,
            #[cfg(any(test, feature = "fuzzing"))]
            walker: ["Joe", "조"],
            reference: multi_fire::answer,
            spec: include_str!("../specs/multi-fire.txt"),
            ..*Fire::RULES
        }
    };
}

pub(super) struct BuildingFire;

impl Variant for BuildingFire {
    const RULES: &'static Rules = &{
        let format = Format {
            cases: CASES,
            height: Field::new("h", 1, 1000),
            width: Field::new("w", 1, 1000),
            width_first: true,
            symbols: ".#*@",
        };
        Rules {
            info: Info {
                name: "building-fire",
                number: 5427,
                titles: &["불"],
                samples: &[
                    "2\n4 3\n####\n#*@.\n####\n3 3\n###\n#@#\n#*#\n",
                    "1\n4 4\n####\n#@*#\n#..#\n#..#\n",
                    "1\n3 3\n###\n#@#\n#*#\n",
                ],
                source_literals: &["IMPOSSIBLE", "@", "*"],
                ..format.info()
            },
            format,
            #[cfg(any(test, feature = "fuzzing"))]
            walker: ["Sanggeun", "상근이"],
            reference: building_fire::answer,
            spec: include_str!("../specs/building-fire.txt"),
            ..*Fire::RULES
        }
    };
}

pub(super) struct Flood;

impl Variant for Flood {
    const RULES: &'static Rules = &{
        let format = Format {
            height: Field::new("R", 1, 50),
            width: Field::new("C", 1, 50),
            symbols: ".X*SD",
            ..FIRE_FORMAT
        };
        Rules {
            info: Info {
                name: "flood",
                number: 3055,
                titles: &["탈출", "slikar"],
                limits: Limits::new(1, 128),
                // The hedgehog and the den need a cell each.
                min_side: 2,
                samples: &[
                    "3 3\nD.*\n...\n.S.\n",
                    "3 3\nD.*\n...\n..S\n",
                    "3 6\nD...*.\n.X.X..\n....S.\n",
                ],
                source_literals: &["KAKTUS"],
                ..format.info()
            },
            format,
            trapped: "KAKTUS",
            #[cfg(any(test, feature = "fuzzing"))]
            walker: ["the hedgehog", "고슴도치"],
            #[cfg(any(test, feature = "fuzzing"))]
            hazard: ["water", "물"],
            reference: flood::answer,
            spec: include_str!("../specs/flood.txt"),
        }
    };
}

impl Format {
    /// The facts that follow from the format, with the usual judge and limits.
    const fn info(self) -> Info {
        let max_cases = match self.cases {
            Some(cases) => cases.max,
            None => 1,
        };
        let case_bytes = "1000 1000\n".len() + self.height.max * (self.width.max + 1);
        Info {
            name: "",
            number: 0,
            judge: "BOJ",
            titles: &[],
            limits: Limits::new(1, 256),
            min_side: 1,
            max_side: self.height.max,
            max_bytes: "100\n".len() + max_cases * case_bytes,
            samples: &[],
            source_literals: &[],
        }
    }
}

impl Rules {
    /// Whether the goal is a den rather than the outside.
    pub(super) fn has_den(&self) -> bool {
        self.format.symbols.len() == 5
    }

    pub(super) fn has_cases(&self) -> bool {
        self.format.cases.is_some()
    }

    /// How this problem writes a cell of a maze.
    pub(super) fn symbol(&self, cell: u8) -> u8 {
        self.format.symbols.as_bytes()[match cell {
            FLOOR => 0,
            WALL => 1,
            FIRE => 2,
            START => 3,
            _ => 4,
        }]
    }

    /// The inverse of [`Self::symbol`].
    pub(super) fn cell(&self, symbol: u8) -> Option<u8> {
        let index = self.format.symbols.bytes().position(|own| own == symbol)?;
        Some([FLOOR, WALL, FIRE, START, DEN][index])
    }

    pub(super) fn print_answer(&self, minutes: Option<u32>, output: &mut String) {
        // Writing to a string cannot fail.
        let _ = match minutes {
            Some(minutes) => writeln!(output, "{minutes}"),
            None => writeln!(output, "{}", self.trapped),
        };
    }
}

#[cfg(any(test, feature = "fuzzing"))]
impl Rules {
    /// The walker and the hazard in the language of messages.
    pub(super) fn names(&self) -> (&'static str, &'static str) {
        let language = usize::from(is_korean());
        (self.walker[language], self.hazard[language])
    }
}
