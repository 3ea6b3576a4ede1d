//! The best input so far, and the one way to replace it.
//!
//! A pass asks "does this still fail?", but a [`Shrinker`] is asked for candidates. The passes are
//! `async` only so that the compiler keeps their place between two candidates. There is no runtime
//! and no thread.

use std::cell::Cell;
use std::collections::HashSet;
use std::future::poll_fn;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::repair::repair;
use crate::format::{Parsed, Schema, size};
use crate::input::{Shrinker, Size};
use crate::shrink::repair::Direction;

/// Inputs of up to so many bytes are shrunk without giving up on any pass.
const SMALL_BYTES: usize = 400;
const FEW_ELEMENTS: usize = 16;
/// A pass over a larger input gives up after about so many bytes of candidates in vain.
const MAX_WASTED_BYTES: usize = 64 << 10;
const MIN_MISSES: usize = 4;
const MAX_MISSES: usize = 32;
const MAX_BYTES_OF_A_PASS: usize = 8 << 20;
const MIN_ATTEMPTS_OF_A_PASS: usize = 48;

pub(super) struct State<'a> {
    pub schema: &'a Schema,
    pub best: Rc<Parsed>,
    pub size: Size,
    /// Whether a candidate need not be smaller.
    pub takes_equal_bulk: bool,
    /// Hashes of the candidates so far.
    seen: HashSet<u64>,
    channel: &'a Channel,
}

impl<'a> State<'a> {
    pub(super) fn new(schema: &'a Schema, best: Parsed, size: Size, channel: &'a Channel) -> Self {
        Self {
            schema,
            best: Rc::new(best),
            size,
            takes_equal_bulk: false,
            seen: HashSet::new(),
            channel,
        }
    }

    pub(super) fn is_small(&self) -> bool {
        self.size.side <= SMALL_BYTES
    }

    pub(super) fn has_large_grid(&self) -> bool {
        !self.is_small() && self.schema.grids().next().is_some()
    }

    /// Small, or a few very long numbers.
    pub(super) fn has_few_elements(&self) -> bool {
        self.is_small() || self.size.elements <= FEW_ELEMENTS
    }

    /// Whether a pass should stop after so many attempts in a row have failed.
    pub(super) fn gives_up(&self, misses: usize) -> bool {
        let allowed = (MAX_WASTED_BYTES / self.size.side.max(1)).clamp(MIN_MISSES, MAX_MISSES);
        !self.is_small() && misses >= allowed
    }

    /// Whether a pass has had its share of attempts, even if they still succeed. Each may gain a few
    /// bytes of a megabyte.
    pub(super) fn has_tried_enough(&self, attempts: usize) -> bool {
        attempts >= (MAX_BYTES_OF_A_PASS / self.size.side.max(1)).max(MIN_ATTEMPTS_OF_A_PASS)
    }

    pub(super) fn copy(&self) -> Parsed {
        Parsed::clone(&self.best)
    }

    /// Repairs an edited input and proposes it, if it is then legal, smaller and new. Returns
    /// whether it became the best.
    pub(super) async fn attempt(&mut self, edited: Parsed) -> bool {
        let schema = self.schema;
        let is_legal = schema.check(&edited).is_ok();
        for direction in [Direction::Down, Direction::Up] {
            let text = match direction {
                Direction::Down if is_legal => schema.write(&edited),
                _ if !is_legal && let Some(it) = repair(schema, edited.clone(), direction) => {
                    schema.write(&it)
                }
                _ => continue,
            };
            let size = size(&text);
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
            let is_wanted =
                size < self.size || self.takes_equal_bulk && size.bulk() == self.size.bulk();
            if !is_wanted || size.elements == 0 || !self.seen.insert(hash) {
                continue;
            }
            // Repair has checked the constraints. Only reading finds a value that looks like a
            // sentinel, or a list that lacks its stated length.
            let Some(input) = self.schema.read_back(&text) else {
                continue;
            };
            if self.channel.still_fails(text).await {
                (self.best, self.size) = (Rc::new(input), size);
                return true;
            }
        }
        false
    }
}

/// What the passes and the caller hand to each other.
#[derive(Default)]
pub(super) struct Channel {
    candidate: Cell<Option<String>>,
    is_accepted: Cell<bool>,
    pub walk_seed: Cell<Option<u64>>,
}

impl Channel {
    /// Pauses until the caller has tried the candidate.
    pub(super) async fn still_fails(&self, candidate: String) -> bool {
        self.is_accepted.set(false);
        let mut unsent = Some(candidate);
        poll_fn(|_| match unsent.take() {
            Some(candidate) => {
                self.candidate.set(Some(candidate));
                Poll::Pending
            }
            None => Poll::Ready(self.is_accepted.get()),
        })
        .await
    }
}

pub(super) struct Coroutine {
    channel: Rc<Channel>,
    /// `None` once they have ended.
    passes: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Coroutine {
    pub(super) fn new<F: Future<Output = ()> + 'static>(
        start: impl FnOnce(Rc<Channel>) -> F,
    ) -> Self {
        let channel = Rc::<Channel>::default();
        let passes = Box::pin(start(Rc::clone(&channel)));
        Self {
            channel,
            passes: Some(passes),
        }
    }
}

impl Shrinker for Coroutine {
    fn propose(&mut self) -> Option<String> {
        let mut context = Context::from_waker(Waker::noop());
        if self.passes.as_mut()?.as_mut().poll(&mut context).is_ready() {
            self.passes = None;
        }
        self.channel.candidate.take()
    }

    fn accept(&mut self) {
        self.channel.is_accepted.set(true);
    }

    fn walk(&mut self, seed: u64) -> bool {
        self.channel.walk_seed.set(Some(seed));
        true
    }
}
