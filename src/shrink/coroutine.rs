//! Turns shrinking code that asks "does this still fail?" into a [`Shrinker`] that is asked for
//! candidates.
//!
//! The passes are `async` only so that the compiler keeps their place between two candidates. There
//! is no runtime and no thread.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::input::Shrinker;

/// What the passes and the caller hand to each other.
#[derive(Default)]
pub(super) struct Channel {
    candidate: Cell<Option<String>>,
    is_accepted: Cell<bool>,
    pub has_skipped: Cell<bool>,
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

    fn has_skipped(&self) -> bool {
        self.channel.has_skipped.get()
    }
}
