//! Stands in for `src/lib.rs` under `cargo mutants`. A feature mounts one problem's parser, solver,
//! references and quick tests, so that a mutant rebuilds about a thousand lines.

#![allow(unused, unexpected_cfgs)]

#[macro_use]
mod locale;

mod input {
    mod error;
    #[cfg(all(test, feature = "scanner"))]
    mod quick_tests;
    mod scanner;

    pub use error::InputError;
    pub(crate) use scanner::{Field, Scanner, describe};

    pub(crate) mod pasted {
        use super::Field;

        include!("layout.rs");
    }
}

mod problems {
    mod bit_rows;
    mod grid;
    #[cfg(test)]
    mod quick;

    use std::time::Duration;

    use crate::input::pasted::Layout;

    include!("info.rs");

    #[cfg(feature = "fire")]
    mod fire {
        mod input;
        mod maze;
        #[cfg(test)]
        mod quick_tests;
        mod rules;
        mod solve;
    }

    #[cfg(feature = "keys")]
    mod keys {
        mod input;
        #[cfg(test)]
        mod quick_tests;
        #[path = "../../../reference/keys.rs"]
        mod reference;
        mod solve;
    }

    #[cfg(feature = "lights")]
    mod lights {
        mod input;
        #[cfg(test)]
        mod quick_tests;
        #[path = "../../../reference/lights.rs"]
        mod reference;
        mod solve;
    }
}
