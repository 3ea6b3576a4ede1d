//! Why banrye could not do its job. A failing solution is a verdict, never an error.

use std::path::Path;
use std::{fmt, io};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Ends a command with exit status 2. Every text is ready to show and names the cause.
#[derive(Debug)]
pub(crate) enum Error {
    /// The flags, settings or input do not make sense.
    Usage(String),
    /// This machine lacks something, such as a compiler or a sandbox.
    #[cfg(feature = "cli")]
    Unavailable(String),
    /// The user's brute force, generator, validator or checker failed.
    #[cfg(feature = "cli")]
    Helper(String),
    /// banrye's own solver and reference disagree on `input`.
    #[cfg(feature = "cli")]
    Disagreement {
        message: String,
        input: String,
    },
    Io {
        subject: String,
        source: io::Error,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) => formatter.write_str(message),
            #[cfg(feature = "cli")]
            Self::Unavailable(message)
            | Self::Helper(message)
            | Self::Disagreement { message, .. } => formatter.write_str(message),
            Self::Io { subject, source } => write!(formatter, "{subject}: {source}"),
        }
    }
}

impl std::error::Error for Error {}

/// Names what an I/O error is about.
pub(crate) trait IoContext<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
    #[cfg(feature = "cli")]
    fn doing(self, action: &str) -> Result<T>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|source| Error::Io {
            subject: path.as_ref().display().to_string(),
            source: source.into(),
        })
    }

    #[cfg(feature = "cli")]
    fn doing(self, action: &str) -> Result<T> {
        self.map_err(|source| Error::Io {
            subject: action.to_owned(),
            source: source.into(),
        })
    }
}
