//! Which problem a file solves.
