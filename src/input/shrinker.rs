//! The interface between whatever proposes smaller inputs and the loop that tries them.

/// Shrinks one input. It keeps the parsed form of the best input so far.
pub(crate) trait Shrinker {
    /// The next candidate, boldest first. `None` once nothing more is worth trying on the best input.
    fn propose(&mut self) -> Option<String>;

    /// The last candidate failed too, and is now the best input. Without this call, it passed.
    fn accept(&mut self);
}
