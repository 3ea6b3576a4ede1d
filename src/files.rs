//! Reading files that may be huge, or that someone else has put in a repository.
