//! What a program in a problem folder is for, by its name.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Correct,
    Generator,
    SingleGenerator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    const ALL: [Self; 6] = [
        Self::Correct,
        Self::Generator,
        Self::SingleGenerator,
        Self::Validator,
        Self::Checker,
        Self::Interactor,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Generator => "generator",
            Self::SingleGenerator => "singlegen",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// Of a file named `ROLE.ext` or `ROLE_anything.ext`.
    pub(super) fn of(file_name: &str) -> Option<Self> {
        let first_word = stem(file_name).split('_').next()?;
        Self::ALL.into_iter().find(|role| role.name() == first_word)
    }

    /// The role that someone who chose this name probably meant.
    pub(super) fn suggested_by(file_name: &str) -> Option<Self> {
        let stem = stem(file_name).to_lowercase();
        let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next()?;
        match first_word {
            "brute" | "bruteforce" => Some(Self::Correct),
            "gen" => Some(Self::Generator),
            "val" => Some(Self::Validator),
            "chk" => Some(Self::Checker),
            _ => (Self::ALL.into_iter())
                .find(|role| strsim::damerau_levenshtein(first_word, role.name()) <= 2),
        }
    }
}

pub(super) fn stem(file_name: &str) -> &str {
    let stem = Path::new(file_name).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or(file_name)
}
