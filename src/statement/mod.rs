//! Reads a problem's page into a spec and samples.

/// A saved web page carries its styles and scripts.
pub(crate) const MAX_STATEMENT_BYTES: u64 = 4 * crate::files::MEGABYTE;

/// What a page says.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The text of a spec, which parses. It has the limits, the judge and the rules for outputs,
    /// and a mark on each guess and each unchecked guarantee.
    pub spec: String,
    pub samples: Vec<Sample>,
    /// The problem's address.
    pub url: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// `more_samples` are inputs from elsewhere, which the spec accepts too. `None` if the page describes
/// no input and there are no samples.
pub(crate) fn read(page: &str, more_samples: &[String]) -> Option<Statement> {
    Some(Statement {
        spec: crate::draft::from_statement(page, more_samples)?.text,
        samples: Vec::new(),
        url: None,
    })
}
